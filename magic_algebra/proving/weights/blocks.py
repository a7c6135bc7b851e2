"""Weights for most-perfect squares, which are worked out and not guessed.

Give the cell a[i,j] the sign of (-1)^(i+j). A 2x2 block then adds nothing to the signed sum of any row or column, and
the blocks can make up every count of the cells of which that is true. Pairs n/2 apart mend those signed sums first.
"""

from collections.abc import Iterator

from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.checker.symbolic.comparisons import is_multiple
from magic_algebra.checker.symbolic.forms import Unknown, coordinates, inside
from magic_algebra.checker.symbolic.goals import Goal
from magic_algebra.checker.symbolic.groups import Groups
from magic_algebra.checker.symbolic.guards import ONE, N, at_least, between
from magic_algebra.checker.symbolic.piecewise import Piecewise
from magic_algebra.checker.symbolic.summation import summed
from magic_algebra.checker.symbolic.weights import Weighting, Weights
from magic_algebra.core.kinds import Rule

__all__ = ["block_weights"]

_ROW, _COLUMN = coordinates(2)
_ALONG = "@along"
_PAIRS, _BLOCKS = Groups(Rule.HALF_DIAGONALS, 2), Groups(Rule.BLOCKS, 2)


def _signed_sum(counts: Piecewise, name: str, last: Polynomial, first_sign_at: Polynomial) -> Piecewise:
    """The counts added up along one axis from 1 to ``last``, with signs that alternate, and are + at one place."""
    along = letter(_ALONG)
    sign = is_multiple(Piecewise.of(along - first_sign_at), 2).times(2) - Piecewise.of(1)
    return summed(counts.substituted({name: along}) * sign * Piecewise.where(*between(ONE, along, last)), [_ALONG])


def _weightings(body: str, counts: Piecewise, goal: Goal) -> Iterator[Weighting]:
    context = goal.setting.context + inside((_ROW, _COLUMN))
    pairs = Piecewise()
    for across, along in ((_ROW, _COLUMN), (_COLUMN, _ROW)):
        in_half_an_edge = Piecewise.where(at_least(ONE, letter(along)), at_least(N, letter(across).times(2)))
        mending = (_signed_sum(counts, along, N, ONE) * in_half_an_edge).within(context)
        pairs, counts = pairs + mending, (counts - _PAIRS.spread(mending)).within(context)
    for name in (_ROW, _COLUMN):
        counts = _signed_sum(counts, name, letter(name), letter(name)).within(context)
    yield Weighting(body, _PAIRS, pairs)
    yield Weighting(body, _BLOCKS, counts)


def block_weights(goal: Goal) -> Weights:
    """For a goal about most-perfect squares: weights that count the cells as it does, if any do."""
    parts = {body: goal.form.part(Unknown(body)) for body, rules in goal.rules.items() if Rule.BLOCKS in rules}
    found = (weighting for body, counts in parts.items() for weighting in _weightings(body, counts, goal))
    return Weights(tuple(weighting for weighting in found if weighting.weight))
