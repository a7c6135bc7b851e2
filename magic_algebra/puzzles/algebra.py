"""The linear algebra of a puzzle: blanks in terms of givens, and what the givens must satisfy."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from sympy import Add, Rational, S

from magic_algebra.core.bodies import Body
from magic_algebra.core.errors import CheckError
from magic_algebra.core.forms import ONE, SUM, Form, Variable, ratio, variables_in, variables_of
from magic_algebra.core.kinds import Kinds
from magic_algebra.core.shapes import TOP_LEFT, TOP_RIGHT, Shape
from magic_algebra.core.values import Value, is_rational, tidy
from magic_algebra.linear.elimination import eliminate, system
from magic_algebra.puzzles.general_form import has_general_form
from magic_algebra.puzzles.statement import Answer, Puzzle, put

__all__ = [
    "Reduction",
    "evaluate",
    "family_answer",
    "givens_fix_sum",
    "independent",
    "letter_of",
    "letter_variable",
    "linear_form",
    "reduce",
    "reduction_of",
]


def letter_variable(name: str) -> str:
    """The variable for one of the user's letters. Its mark keeps the letter S apart from ``SUM``."""
    return f"={name}"


def letter_of(variable: str) -> str:
    """The user's letter that such a variable stands for."""
    return variable.removeprefix("=")


def evaluate(form: Form, values: Mapping[Variable, Value]) -> Value:
    """The form at exact values."""
    numeric = ratio(sum((w * values[v] for v, w in form.items() if v != ONE and is_rational(values[v])), form.constant))
    others = [
        Rational(w.numerator, w.denominator) * values[v]
        for v, w in form.items()
        if v != ONE and not is_rational(values[v])
    ]
    return tidy(Add(Rational(numeric.numerator, numeric.denominator), *others)) if others else numeric


def linear_form(value: Value) -> Form | None:
    """The value as a form in its letters, each as its ``letter_variable``; None if it is not linear and rational."""
    if isinstance(value, int) or not hasattr(value, "as_coefficients_dict"):
        return Form.lift(value)
    terms = value.as_coefficients_dict().items()
    if not all(part == 1 or part.is_Symbol for part, _ in terms):
        return None
    return Form((ONE if part == 1 else letter_variable(part.name), ratio(int(w.p), int(w.q))) for part, w in terms)


@dataclass(frozen=True)
class Reduction:
    """The equations, solved for the blanks first. Blanks that are left over, and the line sum, are free."""

    shape: Shape
    kinds: Kinds
    known: tuple[Variable, ...]
    solved: Mapping[Variable, Form]
    conditions: tuple[Form, ...] = ()

    @property
    def is_contradictory(self) -> bool:
        """Do the conditions contradict the lines, whatever is given?"""
        return ONE in self.solved

    @cached_property
    def variables(self) -> list[Variable]:
        """The cells, then the line sum."""
        return variables_of(self.shape)

    @cached_property
    def free(self) -> list[Variable]:
        """What can be chosen at will."""
        taken = {*self.known, *self.solved}
        return [variable for variable in self.variables if variable not in taken]

    @cached_property
    def relations(self) -> list[Form]:
        """What the givens must satisfy. Each is a row of an echelon form, so no given in it is idle."""
        return sorted((Form.of(v) - self.solved[v] for v in self.known if v in self.solved), key=len)

    def form(self, variable: Variable) -> Form:
        """A variable in terms of the givens and what is free."""
        return self.solved[variable] if variable in self.solved else Form.of(variable)

    def fixes(self, variable: Variable) -> bool:
        """Does a variable follow from the givens alone?"""
        return self._settled.issuperset(self.form(variable))

    @cached_property
    def _settled(self) -> set[Variable]:
        return {*self.known, ONE}


def reduce(shape: Shape, kinds: Kinds, known: Iterable[Variable], conditions: tuple[Form, ...] = ()) -> Reduction:
    """Eliminate, and check that the result satisfies every equation. The ``conditions`` are further ones."""
    given = dict.fromkeys(known)
    blanks: list[Variable] = [cell for cell in reversed(list(shape.cells())) if cell not in given]
    if has_general_form(shape, kinds):  # what stays free is what the form (13) has parameters for
        blanks.sort(key=lambda cell: cell in (TOP_LEFT, TOP_RIGHT))
    if SUM not in given:
        blanks.append(SUM)
    lines = [*(equation.form for equation in system(shape, kinds)), *conditions]
    solved = eliminate(lines, [*blanks, *given])
    if any(line.substitute(solved) for line in lines):
        raise CheckError("the general solution failed its check")
    return Reduction(shape, kinds, tuple(given), solved, conditions)


def reduction_of(puzzle: Puzzle, known: Iterable[Variable] | None = None) -> Reduction:
    """The reduction for all clues of a puzzle, or for these."""
    return reduce(puzzle.shape, puzzle.kinds, puzzle.knowns if known is None else known, puzzle.equations)


def family_answer(
    puzzle: Puzzle, reduction: Reduction, letters: Mapping[str, Value], free: Mapping[Variable, Value]
) -> Answer:
    """The body for these values of the letters and of what is free."""
    values = {variable: put(value, letters) for variable, value in puzzle.knowns.items()} | dict(free)
    *cells, line_sum = (values[v] if v in values else evaluate(reduction.form(v), values) for v in reduction.variables)
    return Answer(Body.from_flat(puzzle.shape, cells), line_sum, letters)


def _monomials(value: Value) -> Form:
    terms = (S.One * value).as_coefficients_dict().items()
    return Form((ONE if part == 1 else str(part), ratio(int(w.p), int(w.q))) for part, w in terms)


def independent(zeros: Iterable[Value | Form]) -> Iterator[int]:
    """The places of the equations that are no sum of multiples of earlier ones, up to the first contradiction."""
    kept: list[Form] = []
    for place, zero in enumerate(zeros):
        form = zero if isinstance(zero, Form) else _monomials(zero)
        if not form:
            continue
        solved = eliminate([*kept, form], variables_in([*kept, form]))
        if len(solved) > len(kept):
            kept.append(form)
            yield place
        if ONE in solved:
            return


def givens_fix_sum(puzzle: Puzzle) -> bool:
    """Does the line sum follow from the clues that are plain numbers?"""
    numeric = [variable for variable, value in puzzle.knowns.items() if is_rational(value)]
    return SUM not in reduction_of(puzzle, numeric).free
