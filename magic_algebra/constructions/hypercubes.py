"""Constructions for even orders that work in every dimension. Each returns the numbers 1..n^d as an array."""

from collections.abc import Callable
from functools import reduce

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.shapes import Shape
from magic_algebra.jumps.named import symmetric_recipe

__all__ = ["by_complementing", "by_mirrored_blocks", "odd_body", "with_halves_reversed"]


def _spread(combine: Callable[[Array, Array], Array], vectors: list[Array]) -> Array:
    """Combine one vector for each axis over all cells."""
    return reduce(combine, np.meshgrid(*vectors, indexing="ij", sparse=True))


def odd_body(shape: Shape) -> Array:
    """The associative body of the universal recipe."""
    return symmetric_recipe(shape, frozenset()).body().scaled()[0]


def by_complementing(shape: Shape) -> Array:
    """Order 4k: count through the cells, and complement where an odd number of coordinates is 1 or 2 mod 4."""
    numbers = np.arange(1, shape.size + 1).reshape((shape.order,) * shape.dim)
    inner = (np.arange(shape.order) + 1) % 4 >= 2
    np.subtract(shape.size + 1, numbers, out=numbers, where=_spread(np.not_equal, [inner] * shape.dim))
    return numbers


def with_halves_reversed(array: Array) -> Array:
    """An associative body of even order with the second half of each axis reversed, which makes it pandiagonal."""
    n = len(array)
    return np.asarray(array[np.ix_(*[np.r_[: n // 2, n - 1 : n // 2 - 1 : -1]] * array.ndim)])


def by_mirrored_blocks(shape: Shape) -> Array:
    """Order 2m with m odd: the 2^d mirror cells of each cell of an odd body share a block of 2^d numbers.

    A block hands out its numbers by one of m patterns, and each line meets each pattern once, in two cells that
    differ along one axis. Patterns from 3 on cancel in pairs. Patterns 0 to 2 add up to a constant plus the
    parity of the cell's halves, so their two cells add up alike too. The diagonals meet pattern 0 only, in
    opposite cells, and there it is balanced.
    """
    n, d, m = shape.order, shape.dim, shape.order // 2
    size, corner = 2**d, np.arange(2**d)
    patterns = np.where(np.arange(m)[:, None] % 2, corner, size - 1 - corner)
    patterns[:3] = corner, corner ^ size // 2, size - 2 - 2 * (corner % (size // 2)) + np.bitwise_count(corner) % 2
    turns = [1, -1] * (d // 2)  # one unit for each axis, and they add up to 0
    if d % 2:
        turns[:2] = 1, 1, -2
    pattern = _spread(np.add, [turn * np.arange(m) for turn in turns]) % m
    base, numbers = (odd_body(Shape(m, d)) - 1) * size + 1, np.empty((n,) * d, np.int64)
    for number, halves in enumerate(Shape(2, d).cells()):
        part = tuple(slice(n - 1, m - 1, -1) if half else slice(m) for half in halves)
        numbers[part] = base + patterns[:, number][pattern]
    return numbers
