"""The classical constructions of squares. Each returns the numbers 1..n^2 as an array."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from magic_algebra.constructions.hypercubes import by_complementing, with_halves_reversed
from magic_algebra.core.bodies import Array
from magic_algebra.core.shapes import Shape
from magic_algebra.jumps.named import named_moves
from magic_algebra.jumps.recipes import Moves, Recipe

__all__ = ["bordered", "lozenge", "lux", "matlab", "most_perfect", "product_of", "relabelled", "siamese", "strachey"]


def siamese(n: int) -> Array:
    """Odd order: up and right from the middle of the top row, and down when blocked."""
    moves, start = named_moves("siamese", n)
    return Recipe(moves, start or ()).body().scaled()[0]


def lozenge(n: int) -> Array:
    """Odd order: the odd numbers form a diamond, filled along its rising diagonals from the left corner."""
    row, column = np.ogrid[:n, :n]
    return np.asarray(n * ((row + column - n // 2) % n) + (column - row + n // 2) % n + 1)


def strachey(n: int) -> Array:
    """Order 4k+2: four Siamese quarters, with some columns exchanged between the upper and the lower half."""
    small, m, k = siamese(n // 2), n // 2, n // 4
    square = np.block([[small, small + 2 * m * m], [small + 3 * m * m, small + m * m]])
    exchanged = np.zeros((m, n), bool)
    exchanged[:, :k] = exchanged[:, n - k + 1 :] = True
    exchanged[k, 0], exchanged[k, k] = False, True
    upper, lower = square[:m], square[m:]
    upper[exchanged], lower[exchanged] = lower[exchanged], upper[exchanged]
    return square


def lux(n: int) -> Array:
    """Order 4k+2: each cell of a Siamese square becomes a 2x2 block, filled in the shape of an L, a U or an X."""
    m, k = n // 2, n // 4
    shapes = np.array([[[4, 1], [2, 3]], [[1, 4], [2, 3]], [[1, 4], [3, 2]]])
    letters = np.repeat(np.clip(np.arange(m) - k, 0, 2)[:, None], m, axis=1)
    letters[k, k], letters[k + 1, k] = 1, 0
    blocks = 4 * (siamese(m) - 1)[:, :, None, None] + shapes[letters]
    return np.asarray(blocks.swapaxes(1, 2).reshape(n, n))


def matlab(n: int) -> Array:
    """What MATLAB's ``magic(n)`` gives."""
    if n % 2:
        return siamese(n)
    return strachey(n) if n % 4 else n * n + 1 - by_complementing(Shape(n))


def product_of(outer: Array, inner: Array) -> Array:
    """Each cell of the outer body becomes a copy of the inner one, raised by what comes before it."""
    return np.asarray(np.kron(outer - 1, np.full(inner.shape, inner.size)) + np.tile(inner, outer.shape))


def _balanced(sizes: Sequence[int], count: int, rest: int, positives: int) -> Iterator[list[int]]:
    """Choices of so many of the sizes, so many of them positive, that add up to ``-rest``."""
    for chosen in combinations(sizes, count):
        for plus in combinations(chosen, positives):
            if 2 * sum(plus) - sum(chosen) == -rest:
                yield [x if x in plus else -x for x in chosen]


class _Border(NamedTuple):
    """A border's top row (corners first) and left side. Rank k is the k-th lowest number, -k the k-th highest."""

    top: list[int]
    side: list[int]


@cache
def _first_even_border(n: int) -> _Border:
    """The border of order 6 or 8, by search."""
    sizes = range(1, 2 * n - 1)
    return next(
        _Border([p, q, *top], side)
        for p, q in permutations(sizes, 2)
        for top in _balanced([x for x in sizes if x not in (p, q)], n - 2, p + q, n // 2 - 2)
        for side in _balanced([x for x in sizes if x not in (p, q, *map(abs, top))], n - 2, p - q, n // 2 - 1)
    )


def _border(n: int) -> _Border:
    if n % 2:
        top = [n - 1, n + 1, *range(n + 2, 2 * n - 2, 2), *range(-1, 1 - n, -2)]
        return _Border(top, [-n, *range(2, n - 1, 2), *range(-n - 3, 1 - 2 * n, -2)])
    first = 6 if n % 4 else 8
    top, side = map(list, _first_even_border(first))
    for k in range(2 * first - 1, 2 * n - 1, 8):  # four more cells on each side, from eight more ranks
        top += [k, -k - 1, -k - 2, k + 3]
        side += [k + 4, -k - 5, -k - 6, k + 7]
    return _Border(top, side)


def bordered(n: int) -> Array:
    """Any order but 2: a core of order 1 or 4 in borders whose opposite cells are complements."""
    square, total = np.empty((n, n), np.int64), n * n + 1
    core = 1 if n % 2 else 4
    margin = (n - core) // 2
    square[margin : n - margin, margin : n - margin] = matlab(core) + (n * n - core * core) // 2
    for depth in range(margin):
        ring = square[depth : n - depth, depth : n - depth]
        below = (n * n - ring.size) // 2
        top, side = (
            np.where(ranks > 0, below + ranks, total - below + ranks) for ranks in map(np.array, _border(len(ring)))
        )
        ring[0, 0], ring[0, -1] = top[:2]
        ring[0, 1:-1], ring[1:-1, 0] = top[2:], side
        ring[-1, -1], ring[-1, 0] = total - top[:2]
        ring[-1, 1:-1], ring[1:-1, -1] = total - top[2:], total - side
    return square


def most_perfect(n: int) -> Array:
    """Order 4k: both digits run through 0..n-1 with the second half reversed, complemented in every other line."""
    run = with_halves_reversed(np.arange(n))
    digit = np.where(np.arange(n)[:, None] % 2, n - 1 - run, run)
    return np.asarray(n * digit + digit.T + 1)


def relabelled(n: int) -> Array:
    """Odd multiples of 3 from 9 up, pandiagonal and associative.

    With the digit rows (1, 2) and (1, -2), a broken diagonal meets one class of digits mod 3. So the digits are
    relabelled, symmetrically about the middle, in such a way that the three classes add up alike.
    """
    m, half = n // 3, n // 2
    zero_sum = [1, 2, -3] if m % 4 == 3 else [1, 2, 6, -4, -5]
    for k in range(max(map(abs, zero_sum)) + 1, m + 1, 4):
        zero_sum += [k, -k - 1, -k - 2, k + 3]
    others = sorted(set(range(-half, half + 1)) - {*zero_sum, *(-x for x in zero_sum)})
    labels = np.empty(n, np.int64)
    labels[0::3], labels[1::3], labels[2::3] = zero_sum, others, [-x for x in reversed(zero_sum)]
    quarter = pow(4, -1, n)
    moves = Moves.from_block(Shape(n), [(2 * quarter, quarter), (2 * quarter, -quarter)])
    return Recipe(moves, moves.start_for()).body((labels + half).tolist()).scaled()[0]
