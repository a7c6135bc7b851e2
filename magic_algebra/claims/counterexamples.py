"""What to show of a counterexample: its cells that the claim names, and where the claim fails."""

from collections.abc import Sequence
from typing import cast

from magic_algebra.claims.facts import CellAt, MoveBy, Residues, Sides, WrongLine
from magic_algebra.claims.jump_bodies import JumpBody
from magic_algebra.claims.verdicts import Counterexample
from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.core.kinds import KINDS
from magic_algebra.core.kinds import applies as is_defined
from magic_algebra.core.sums import wrong_lines
from magic_algebra.jumps.modular import nearest_zero
from magic_algebra.language.evaluation import Subject, constant, evaluate
from magic_algebra.language.functions.cells import CONTENT, cell_at
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import Apply, Sort, Term, applies, subterms

__all__ = ["contrast", "counterexample_from"]


def _coordinates(place: Term, subject: Subject) -> Sequence[int]:
    return cast("Sequence[int]", evaluate(place, subject))


def counterexample_from(statement: Statement, subject: Subject) -> Counterexample:
    """The body, or its recipe alone if it is large, with the cells that the claim names."""
    terms = list(subterms(statement.formula))
    places = [term.args[0] for term in terms if term.function is CONTENT]
    places += [term for term in terms if applies(term, "pos")]
    marked = tuple(dict.fromkeys(cell_at(_coordinates(place, subject)) for place in places))
    if isinstance(subject, JumpBody):
        return Counterexample(
            subject.shape, None if subject.is_large else subject.recipe.body(), subject.recipe, marked
        )
    return Counterexample(subject.shape, Body.from_flat(subject.shape, subject.values), None, marked)


def _cells_in(place: Term, subject: Subject) -> Rational | None:
    """How many cells a position adds up, net: 1 makes a cell, and 0 a move. None for bare coordinates."""
    if not isinstance(place, Apply) or applies(place, "()"):
        return None
    if not applies(place, "+", "-", "*"):
        return 0 if applies(place, "step", "block") else 1
    counts = [_cells_in(arg, subject) for arg in place.args if arg.sort is Sort.PLACE]
    known = [count for count in counts if count is not None]
    factors = [constant(arg, subject.domain) or 0 for arg in place.args if arg.sort is Sort.NUMBER]
    factor = -1 if applies(place, "-") else next(iter(factors), 1)
    return factor * sum(known) if known else None


def _side(side: Term, other: Term, subject: Subject) -> Rational | Fact:
    if side.sort is Sort.NUMBER:
        return ratio(cast("Rational", evaluate(side, subject)))
    n, coordinates, cells = subject.shape.order, _coordinates(side, subject), _cells_in(side, subject)
    if cells is None:
        cells = _cells_in(other, subject)
    if cells == 1:
        return CellAt(tuple((x - 1) % n for x in coordinates))
    residues = tuple(x % n for x in coordinates)
    return MoveBy(tuple(nearest_zero(residues, n))) if cells == 0 else Residues(residues, n)


def _wrong_line(kind: str, argument: Term, subject: Subject) -> WrongLine | None:
    shape = subject.shape
    if not is_defined(kind, shape) or shape.size > limits.JUMP_CELLS.most:
        return None
    values = cast("Sequence[Rational]", evaluate(argument, subject))
    first_sum = ratio(sum(values[: shape.order]))
    return WrongLine(argument, first_sum, next(wrong_lines(Body.from_flat(shape, values), KINDS[kind], first_sum)))


def contrast(statement: Statement, subject: Subject) -> Fact | None:
    """For a plain comparison or a kind, perhaps after ``implies``, what the counterexample makes of it."""
    formula = statement.formula
    if isinstance(formula, Apply) and statement.hypothesis is not None:
        formula = formula.args[1]
    if not isinstance(formula, Apply) or formula.function.signs is None:
        return None
    if formula.function.name in KINDS:
        return _wrong_line(formula.function.name, formula.args[0], subject)
    if len(formula.args) != 2 or formula.args[0].sort is Sort.BODY:
        return None
    left, right = formula.args
    return Sides(((left, _side(left, right, subject)), (right, _side(right, left, subject))))
