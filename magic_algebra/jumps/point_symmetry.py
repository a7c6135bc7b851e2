"""Is the highest number of a jump body always opposite 1? Decided for any shape, without the census."""

from typing import NamedTuple

from magic_algebra.core.errors import CheckError
from magic_algebra.core.kinds import Rule
from magic_algebra.core.shapes import Shape
from magic_algebra.jumps.criterion import broken_rule, model_row
from magic_algebra.jumps.modular import Vector, prime_powers
from magic_algebra.jumps.named import moves_from_row
from magic_algebra.jumps.recipes import Recipe

__all__ = ["lopsided_recipe"]


class _Lopsided(NamedTuple):
    """A first row of A, and an offset of the centre's first digit that it allows."""

    row: Vector
    offset: int


def _lopsided_row(shape: Shape, rules: frozenset[Rule]) -> _Lopsided | None:
    """Let q be the full power of a prime p in n. If q divides no signed sum of the row, the offset may be n/p."""
    n, d = shape.order, shape.dim
    if Rule.DIAGONALS not in rules:
        return _Lopsided(model_row(d, rules), 1)
    if Rule.SLICE_DIAGONALS in rules and d > 2:
        # All subset sums of a row differ, but for one pair of complements: that pair is forced only if q < 2^d.
        roomy = [p for p, k in prime_powers(n) if p**k > 2**d]
        row = model_row(d, rules)
    else:
        roomy = [p for p, k in prime_powers(n) if p**k > d + 1]
        row = model_row(d, rules | {Rule.BROKEN_DIAGONALS})
    return _Lopsided(row, n // roomy[0]) if roomy else None


def lopsided_recipe(shape: Shape, rules: frozenset[Rule]) -> Recipe | None:
    """A recipe under the rules whose highest number is not opposite 1, or None if there is none.

    The shape must have valid jumps.
    """
    n, d = shape.order, shape.dim
    if Rule.MIRROR in rules or n == 1:
        return None
    found = _lopsided_row(shape, rules)
    if found is None:
        return None
    if d <= 12 and broken_rule(found.row, n, rules):
        raise CheckError(f"the model row {found.row} is not valid at order {n}")
    moves = moves_from_row(shape, found.row)
    return Recipe(moves, moves.start_for([found.offset] + [0] * (d - 1)))
