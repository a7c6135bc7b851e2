"""What to show of a counterexample: its cells that the claim names, and where the claim fails."""

from collections.abc import Sequence
from typing import cast

from magic_algebra.claims.facts import CellAt, InParticular, MoveBy, Residues, Sides, WrongLine
from magic_algebra.claims.jump_bodies import JumpBody
from magic_algebra.claims.verdicts import Counterexample
from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Rational, ratio, residue
from magic_algebra.core.kinds import KINDS
from magic_algebra.core.kinds import applies as is_defined
from magic_algebra.core.shapes import Cell
from magic_algebra.core.sums import wrong_lines
from magic_algebra.jumps.modular import nearest_zero
from magic_algebra.language.evaluation import Subject, constant, evaluate
from magic_algebra.language.functions.cells import CONTENT, cell_at
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import Apply, Binding, Sort, Term, applies, subterms
from magic_algebra.language.unknowns import is_residue

__all__ = ["contrast", "counterexample_from"]


def _coordinates(place: Term, subject: Subject) -> Sequence[int]:
    return cast("Sequence[int]", evaluate(place, subject))


def _failing_part(formula: Term, subject: Subject) -> Term:
    """What a false formula comes down to: its conclusion, and in ``all(...)`` the first instance that is false."""
    if isinstance(formula, Apply) and applies(formula, "implies"):
        return _failing_part(formula.args[1], subject)
    if isinstance(formula, Binding) and applies(formula, "and"):
        return _failing_part(next(arg for arg in formula.args if not evaluate(arg, subject)), subject)
    return formula


def _marked(formula: Term, subject: Subject) -> tuple[Cell, ...]:
    """The cells that it names, unless those are all."""
    terms = list(subterms(formula))
    places = [term.args[0] for term in terms if term.function is CONTENT]
    places += [term for term in terms if applies(term, "pos")]
    cells = tuple(dict.fromkeys(cell_at(_coordinates(place, subject)) for place in places))
    return cells if len(cells) < subject.shape.size else ()


def _has_binder(formula: Term) -> bool:
    return any(isinstance(term, Binding) and applies(term, "and") for term in subterms(formula))


def counterexample_from(statement: Statement, subject: Subject) -> Counterexample:
    """The body, or its recipe alone if it is large, with the cells that the claim names."""
    formula, shape = statement.formula, subject.shape
    marked = _marked(_failing_part(formula, subject) if _has_binder(formula) else formula, subject)
    further = {name: Body.from_flat(shape, subject.further(name).values) for name in statement.further_bodies}
    parameters = {name: subject.letter(name) for name in statement.parameters}
    if isinstance(subject, JumpBody):
        body = None if subject.is_large else subject.recipe.body()
        return Counterexample(shape, body, subject.recipe, marked, further, parameters)
    return Counterexample(shape, Body.from_flat(shape, subject.values), None, marked, further, parameters)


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


def _number(term: Term, subject: Subject) -> Rational:
    value, modulus = cast("Rational", evaluate(term, subject)), subject.domain.modulus
    return residue(value, modulus) if modulus is not None and is_residue(term) else ratio(value)


def _side(side: Term, other: Term, subject: Subject) -> Rational | Fact:
    if side.sort is Sort.NUMBER:
        return _number(side, subject)
    n, coordinates, cells = subject.shape.order, _coordinates(side, subject), _cells_in(side, subject)
    if cells is None:
        cells = _cells_in(other, subject)
    if cells == 1:
        return CellAt(tuple((x - 1) % n for x in coordinates))
    residues = tuple(x % n for x in coordinates)
    return MoveBy(tuple(nearest_zero(residues, n))) if cells == 0 else Residues(residues, n)


def _wrong_line(kind: str, argument: Term, subject: Subject) -> WrongLine | None:
    shape = subject.shape
    if subject.domain.modulus is not None or not is_defined(kind, shape) or shape.size > limits.JUMP_CELLS.most:
        return None
    values = cast("Sequence[Rational]", evaluate(argument, subject))
    first_sum = ratio(sum(values[: shape.order]))
    return WrongLine(argument, first_sum, next(wrong_lines(Body.from_flat(shape, values), KINDS[kind], first_sum)))


def _values_in(formula: Term, subject: Subject) -> Fact | None:
    if not isinstance(formula, Apply) or formula.function.signs is None:
        return None
    args = formula.args
    if formula.function.name in KINDS:
        return _wrong_line(formula.function.name, args[0], subject)
    if any(arg.sort is Sort.BODY for arg in args):
        return None
    return Sides(tuple((side, _side(side, other, subject)) for side, other in zip(args, args[::-1], strict=True)))


def contrast(statement: Statement, subject: Subject) -> Fact | None:
    """What the counterexample makes of a plain comparison or a kind, perhaps after ``implies`` or in ``all``."""
    part = _failing_part(statement.formula, subject)
    values = _values_in(part, subject)
    is_instance = _has_binder(statement.formula) and not _has_binder(part)
    return InParticular(part, values) if is_instance else values
