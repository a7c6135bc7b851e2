"""The space of the bodies of a kind: its dimension, a basis and the general form."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import count, islice

from magic_algebra.core.bodies import Body
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import InputError
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import ONE, SUM, Form, Rational, Variable, variables_of
from magic_algebra.core.kinds import Kinds, describe, read_kinds, rules_of
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.sums import first_sum, wrong_lines
from magic_algebra.core.values import Value, exact, form_value, tidy
from magic_algebra.formats.grids import GridLike, read_body
from magic_algebra.language.domain import Domain
from magic_algebra.linear.elimination import eliminate, system

__all__ = ["MEAN", "Space", "WrongSum", "basis", "forms_of", "general_forms", "parameter_names"]

MEAN = "M"


def parameter_names(how_many: int, taken: Iterable[str] = ()) -> list[str]:
    """Names for new parameters: A, B, ... while they are few, else t1, t2, ..."""
    avoid = set(taken)
    letters = [letter for letter in "ABCDFGHJKL" if letter not in avoid]
    if how_many <= len(letters):
        return letters[:how_many]
    numbered = (f"t{k}" for k in count(1))
    return list(islice((name for name in numbered if name not in avoid), how_many))


def general_forms(shape: Shape, kinds: Kinds, extra: Iterable[Form] = ()) -> dict[Variable, Form] | None:
    """Each cell, and ``SUM``, in terms of the free ones among them; None if the extra equations cannot hold."""
    lines = [equation.form for equation in system(shape, kinds)]
    top_corners = shape.corners()[:2]
    order: list[Variable] = [cell for cell in reversed(list(shape.cells())) if cell not in top_corners]
    order += [*reversed(top_corners), SUM]
    solved = eliminate([*lines, *extra], order)
    if ONE in solved:
        return None
    return {v: solved[v] if v in solved else Form.of(v) for v in variables_of(shape)}


def forms_of(domain: Domain) -> dict[Variable, Form] | None:
    """The general forms that the equations of a domain leave; None if they contradict each other."""
    return general_forms(domain.shape, domain.kinds, (condition.form for condition in domain.conditions))


@dataclass(frozen=True)
class WrongSum(Fact):
    """A line that does not add up to what it should."""

    line: str
    total: Value
    wanted: Value


@dataclass(frozen=True, repr=False)
class Space(Drawn):
    """All real bodies of a shape and kind.

    The first parameter, M, is the mean of the cells and multiplies the body of ones. Each other parameter
    says how far its free cell lies above M.
    """

    shape: Shape
    kinds: Kinds
    parameters: tuple[str, ...]
    free_cells: tuple[Cell, ...]
    forms: Mapping[Cell, Form]

    @property
    def dimension(self) -> int:
        """The number of parameters."""
        return len(self.parameters)

    @property
    def general(self) -> Body:
        """The body in the parameters that every body of the space is a case of."""
        return Body.from_flat(self.shape, map(form_value, self.forms.values()))

    def vectors(self) -> Iterator[list[Rational]]:
        """The basis as flat lists, one for each parameter."""
        columns: dict[Variable, list[tuple[int, Rational]]] = {name: [] for name in self.parameters}
        for index, form in enumerate(self.forms.values()):
            for name, weight in form.items():
                columns[name].append((index, weight))
        for entries in columns.values():
            vector: list[Rational] = [0] * self.shape.size
            for index, weight in entries:
                vector[index] = weight
            yield vector

    @property
    def basis(self) -> tuple[Body, ...]:
        """The basis bodies, one for each parameter."""
        return tuple(Body.from_flat(self.shape, vector) for vector in self.vectors())

    def member(self, coefficients: Sequence[object]) -> Body:
        """The body with these values for the parameters."""
        if len(coefficients) != self.dimension:
            raise InputError(f"this space has {self.dimension} parameters, got {len(coefficients)} values")
        values = dict(zip(self.parameters, map(exact, coefficients), strict=True))
        return Body.from_flat(self.shape, (form.at(values) for form in self.forms.values()))

    def why_outside(self, body: Body) -> str | None:
        """Why a body of this shape is not in the space, or None if it is."""
        if body.shape != self.shape:
            raise InputError(f"this is a {body.shape}, but the space is of {describe(self.shape, self.kinds)}")
        line = next(wrong_lines(body, rules_of(self.kinds), first_sum(body)), None)
        return None if line is None else str(WrongSum(line.name, line.sum, line.wanted))

    def express(self, grid: GridLike) -> tuple[Value, ...]:
        """The coefficients of a body in the basis."""
        body = read_body(grid)
        if reason := self.why_outside(body):
            raise InputError(f"the {body.shape.noun} is not {' and '.join(self.kinds)}: {reason}")
        mean = tidy(first_sum(body) * Fraction(1, body.order))
        return (mean, *(tidy(body[cell] - mean) for cell in self.free_cells))

    def __repr__(self) -> str:
        return f"<Space of {describe(self.shape, self.kinds)}: dimension {self.dimension}>"


@lru_cache(maxsize=8)
def _space(domain: Domain) -> Space:
    # The body of ones is of every kind, so the space is its multiples plus the null space at S = 0.
    shape, forms = domain.shape, forms_of(domain) or {}
    free = [cell for cell in shape.cells() if forms[cell] == {cell: 1}]
    names: dict[Variable, str] = dict(zip(free, parameter_names(len(free)), strict=True))
    named = {
        cell: Form([(MEAN, 1), *((names[v], forms[cell][v]) for v in sorted(set(forms[cell]) - {SUM}))])
        for cell in shape.cells()
    }
    return Space(shape, domain.kinds, (MEAN, *names.values()), tuple(free), named)


def basis(order: int = 3, dim: int = 2, kind: str | Iterable[str] = "magic") -> Space:
    """The space of the bodies of a kind, from one sparse elimination.

    >>> space = basis(3)
    >>> space.dimension, space.express("8 1 6; 3 5 7; 4 9 2")
    (3, (5, 3, 1))
    """
    shape = Shape(order, dim)
    return _space(Domain(shape, read_kinds(kind, shape)))
