"""The hints by which Lean gets rid of each sum: a closed form, or the few points at which its addend is not 0."""

from collections import Counter

from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.symbolic.forms import CONSTANT
from magic_algebra.checker.symbolic.guards import Guard
from magic_algebra.views.lean_orders.duties import counts, with_parts
from magic_algebra.views.lean_orders.functions import guard_of, index_of, name_of, sums_as_far_as, value_of
from magic_algebra.views.lean_orders.syntax import NOTHING, Both, Index, Sum, Term, Variable

__all__ = ["hinted"]

_MOST_POINTS = 4


def _fixed_values(guard: Guard, name: str) -> list[Polynomial]:
    """What the guard sets a variable equal to."""
    inequalities = [x for x in guard if not x.modulus]
    uppers = {x.solved_for(name) for x in inequalities if x.weight_of(name) < 0}
    return [x.solved_for(name) for x in inequalities if x.weight_of(name) > 0 and x.solved_for(name) in uppers]


def _points(variable: Variable, addend: Term, context: Guard) -> tuple[Index, ...]:
    """A few values of the variable, away from which the addend is 0; none if there seem to be no such."""
    pieces = value_of(addend, context).part(CONSTANT).pieces
    waiting = [_fixed_values(piece.guard + context, name_of(variable)) for piece in pieces]
    if not all(waiting):
        return ()
    found = []
    while waiting:
        ((commonest, _),) = Counter(value for values in waiting for value in values).most_common(1)
        found.append(index_of(commonest))
        waiting = [values for values in waiting if commonest not in values]
    return tuple(found) if len(found) <= _MOST_POINTS else ()


def hinted(term: Term, context: Guard) -> Term:
    """The term with hints for all its sums, which are right wherever the context holds."""
    if not isinstance(term, Sum):
        return with_parts(term, lambda part: hinted(part, context))
    span, within = term.span, guard_of(Both(*term.span.bounds), context)
    constant = sums_as_far_as(span, term.addend, context)
    points = _points(span.variable, counts(term.addend), within)
    counted = NOTHING if points else sums_as_far_as(span, counts(term.addend), context)
    return Sum(span, hinted(term.addend, within), constant, counted, points)
