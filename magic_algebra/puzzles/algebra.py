"""The linear algebra of a puzzle: blanks in terms of givens, and what the givens must satisfy."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from sympy import Add, Rational, Symbol

from magic_algebra.checker.wording import with_article
from magic_algebra.core.bodies import Body
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import CheckError
from magic_algebra.core.facts import Step, written
from magic_algebra.core.forms import ONE, SUM, Form, Variable, ratio, variables_of
from magic_algebra.core.kinds import Kinds
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import Value, is_rational, is_zero, listing, pretty, sentence, tidy
from magic_algebra.linear.elimination import eliminate, system
from magic_algebra.linear.spaces import MEAN, parameter_names
from magic_algebra.puzzles.letters import TooHardError, solve_letters
from magic_algebra.puzzles.statement import Answer, Puzzle, letters_in, put

__all__ = [
    "Reduction",
    "clash_reason",
    "disagreeing_lines",
    "division_reason",
    "evaluate",
    "family_answer",
    "free_symbols",
    "least_clash",
    "linear_form",
    "reduce",
]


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
    """The value as a form in its letters, each under the name "=x"; None if it is not linear and rational."""
    if isinstance(value, int) or not hasattr(value, "as_coefficients_dict"):
        return Form.lift(value)
    terms = value.as_coefficients_dict().items()
    if not all(part == 1 or part.is_Symbol for part, _ in terms):
        return None
    return Form((ONE if part == 1 else f"={part.name}", ratio(int(w.p), int(w.q))) for part, w in terms)


@dataclass(frozen=True)
class Reduction:
    """The equations, solved for the blanks first. Blanks that are left over, and the line sum, are free."""

    shape: Shape
    kinds: Kinds
    known: tuple[Variable, ...]
    solved: Mapping[Variable, Form]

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

    def parameters(self, taken: Iterable[str]) -> dict[Variable, str]:
        """New names for what is free. M, the mean of a line, stands for the line sum."""
        avoid = set(taken)
        mean: dict[Variable, str] = {SUM: MEAN} if SUM in self.free and MEAN not in avoid else {}
        rest = [variable for variable in self.free if variable not in mean]
        return mean | dict(zip(rest, parameter_names(len(rest), avoid), strict=True))


def reduce(shape: Shape, kinds: Kinds, known: Iterable[Variable]) -> Reduction:
    """Eliminate, and check that the result satisfies every equation."""
    given = dict.fromkeys(known)
    blanks: list[Variable] = [cell for cell in reversed(list(shape.cells())) if cell not in given]
    lines = [equation.form for equation in system(shape, kinds)]
    solved = eliminate(lines, [*blanks, *[SUM] * (SUM not in given), *given])
    if any(line.substitute(solved) for line in lines):
        raise CheckError("the general solution failed its check")
    return Reduction(shape, kinds, tuple(given), solved)


def family_answer(
    puzzle: Puzzle, reduction: Reduction, letters: Mapping[str, Value], free: Mapping[Variable, Value]
) -> Answer:
    """The body for these values of the letters and of what is free."""
    values = {variable: put(value, letters) for variable, value in puzzle.knowns.items()} | dict(free)
    *cells, line_sum = (values[v] if v in values else evaluate(reduction.form(v), values) for v in reduction.variables)
    return Answer(Body.from_flat(puzzle.shape, cells), line_sum, letters)


def free_symbols(puzzle: Puzzle, reduction: Reduction) -> dict[Variable, Value]:
    """What is free, in terms of the new parameters."""
    names = reduction.parameters(puzzle.letters)
    return {v: Symbol(name) * (puzzle.shape.order if v == SUM else 1) for v, name in names.items()}


def least_clash(puzzle: Puzzle, reduction: Reduction, deadline: Deadline) -> tuple[tuple[Variable, ...], Form | None]:
    """Givens that cannot all hold, of which none can be dropped; and the relation that they break, if it is one."""
    knowns = puzzle.knowns
    for relation in reduction.relations:
        if not letters_in(knowns[v] for v in relation) and not is_zero(evaluate(relation, knowns)):
            return tuple(v for v in knowns if v in relation), relation
    clash = [v for v in knowns if any(v in relation for relation in reduction.relations)]
    for variable in list(clash):
        rest = [other for other in clash if other != variable]
        equations = [evaluate(relation, knowns) for relation in reduce(puzzle.shape, puzzle.kinds, rest).relations]
        try:
            if all(puzzle.zero_denominator(case) is not None for case in solve_letters(equations, deadline)):
                clash = rest
        except TooHardError:
            continue
    return tuple(clash), None


def disagreeing_lines(puzzle: Puzzle) -> list[Step]:
    """Two lines of given numbers whose sums differ, as steps; nothing if there are none."""
    knowns, sums = puzzle.knowns, dict[Value, Step]()
    for line in system(puzzle.shape, puzzle.kinds):
        if line.form[SUM] == -1 and all(is_rational(knowns.get(cell)) for cell in line.cells):
            total = evaluate(line.form + Form.of(SUM), knowns)
            text = f"{sentence(with_article(line.name))} adds up to {pretty(total, puzzle.grid.decimals)}."
            sums.setdefault(total, written(text, "line-sum"))
    return list(sums.values())[:2] if len(sums) > 1 else []


def division_reason(puzzle: Puzzle, cases: Iterable[Mapping[str, Value]]) -> str:
    """Why the only values of the letters that would fit are no solution."""
    ways = []
    for letters in cases:
        values = listing(f"{name} = {pretty(x, puzzle.grid.decimals)}" for name, x in letters.items())
        denominator = pretty(puzzle.zero_denominator(letters))
        ways.append(f"{values or 'this line sum'}, and then the denominator {denominator} is 0")
    return f"the clues need {'; or '.join(ways)}"


def clash_reason(puzzle: Puzzle, clash: Iterable[Variable], relation: Form | None) -> str:
    """The clash in a sentence."""
    decimals, knowns = puzzle.grid.decimals, puzzle.knowns
    clues = listing(f"{Form.of(v)} = {pretty(knowns[v], decimals)}" for v in clash)
    if relation is None:
        return f"the clues {clues} cannot all hold, for any real values of the letters"
    relation = relation.primitive()
    sides = (pretty(evaluate(side, knowns), decimals) for side in relation.sides())
    body = f"{' '.join(puzzle.kinds)} {puzzle.shape.noun}"
    return (
        f"the clues {clues} cannot all hold: every {body} has {pretty(relation.equation())}, but here that says "
        f"{' = '.join(sides)}"
    )
