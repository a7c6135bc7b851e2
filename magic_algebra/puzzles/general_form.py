"""The form (13) of Theorem 2: every magic square of order 3 in terms of M, A and B."""

from collections.abc import Container, Mapping
from functools import cache
from itertools import count
from typing import NamedTuple

from magic_algebra.core.bodies import Body
from magic_algebra.core.forms import SUM, Form, Variable
from magic_algebra.core.kinds import Kinds, Rule, rules_of
from magic_algebra.core.shapes import CENTRE, SQUARE, TOP_LEFT, TOP_RIGHT, Cell, Shape, cell_name
from magic_algebra.core.values import Value, show, tidy
from magic_algebra.linear.spaces import general_forms

__all__ = ["USUAL_NAMES", "FormNames", "form_names", "has_general_form", "written_out"]


class FormNames(NamedTuple):
    """What M, A and B are called: the centre, and how far the top corners lie above it."""

    mean: str
    left: str
    right: str

    def in_cells(self) -> dict[str, Form]:
        """Each of the three in terms of the cells."""
        centre = Form.of(CENTRE)
        return {self.mean: centre, self.left: Form.of(TOP_LEFT) - centre, self.right: Form.of(TOP_RIGHT) - centre}

    def definitions(self, product: bool) -> dict[str, str]:
        """The same as text. Where lines multiply, a corner is a multiple of the centre."""
        centre, sign = cell_name(CENTRE), "/" if product else "-"
        left, right = (f"{cell_name(corner)} {sign} {centre}" for corner in (TOP_LEFT, TOP_RIGHT))
        return {self.mean: centre, self.left: left, self.right: right}

    def values_in(self, body: Body) -> dict[str, Value]:
        """What the three are in a magic square."""
        centre = body[CENTRE]
        return {self.mean: centre, self.left: tidy(body[TOP_LEFT] - centre), self.right: tidy(body[TOP_RIGHT] - centre)}


USUAL_NAMES = FormNames("M", "A", "B")


def has_general_form(shape: Shape, kinds: Kinds) -> bool:
    """Are these bodies magic squares of order 3?"""
    return shape == SQUARE and Rule.DIAGONALS in rules_of(kinds)


def _what_the_givens_say(givens: Mapping[Cell, Value]) -> set[str]:
    """Those of M, A and B that the givens use just as (13) does."""
    if CENTRE not in givens:
        return set()
    centre = givens[CENTRE]
    found = {USUAL_NAMES.mean: centre}
    for name, corner in ((USUAL_NAMES.left, TOP_LEFT), (USUAL_NAMES.right, TOP_RIGHT)):
        if corner in givens:
            found[name] = tidy(givens[corner] - centre)
    return {name for name, value in found.items() if show(value) == name}


def form_names(givens: Mapping[Cell, Value], letters: Container[str]) -> FormNames:
    """M, A and B. One that the user's letters take for something else gets a number.

    >>> form_names({}, {"A", "x"})
    FormNames(mean='M', left='A1', right='B')
    """
    agreed = _what_the_givens_say(givens)

    def unused(name: str) -> str:
        if name not in letters or name in agreed:
            return name
        return next(f"{name}{k}" for k in count(1) if f"{name}{k}" not in letters)

    return FormNames(*map(unused, USUAL_NAMES))


@cache
def written_out(names: FormNames) -> Mapping[Variable, Form]:
    """Each cell and the line sum in terms of the three, as elimination finds them.

    >>> print(written_out(USUAL_NAMES)[0, 1])
    M - A - B
    """
    mean = Form.of(names.mean)
    free: dict[Variable, Form] = {
        SUM: 3 * mean,
        TOP_LEFT: mean + Form.of(names.left),
        TOP_RIGHT: mean + Form.of(names.right),
    }
    forms = {v: form.substitute(free) for v, form in (general_forms(SQUARE, ("magic",)) or {}).items()}
    return {v: Form((name, form[name]) for name in names if name in form) for v, form in forms.items()}
