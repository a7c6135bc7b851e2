"""The groups of cells behind Franklin's squares and bordered bodies."""

from collections.abc import Iterator
from itertools import product

from magic_algebra.core.kinds import Family, Member, Rule
from magic_algebra.core.shapes import Cell, Shape

__all__ = ["bent_diagonals", "border_depths", "halves_and_blocks"]


def _both_ways(shape: Shape, starts: tuple[range, range], stencil: list[Cell]) -> Iterator[Family]:
    """The stencil at each start, and the same with rows and columns exchanged."""
    yield Family(Rule.BLOCKS, shape, starts, tuple(Member(1, step) for step in stencil))
    yield Family(Rule.BLOCKS, shape, starts[::-1], tuple(Member(1, step[::-1]) for step in stencil))


def bent_diagonals(shape: Shape) -> Iterator[Family]:
    """Franklin's bent diagonals in a square of even order, shifted and wrapped."""
    n = shape.order
    for sign in (1, -1):
        yield from _both_ways(shape, (range(n), range(1)), [(sign * min(k, n - 1 - k), k) for k in range(n)])


def halves_and_blocks(shape: Shape) -> Iterator[Family]:
    """The first half of each row and column of such a square, and its wrapped 2x2 blocks."""
    n = shape.order
    yield from _both_ways(shape, (range(n), range(1)), [(0, k) for k in range(n // 2)])
    yield from _both_ways(shape, (range(n), range(n)), list(product((0, 1), repeat=2)))


def border_depths(order: int) -> range:
    """How many borders may be peeled off a bordered body: down to order 1, or from order 6 down to 4."""
    return range((order + 1) // 2 if order % 2 or order == 4 else order // 2 - 1)
