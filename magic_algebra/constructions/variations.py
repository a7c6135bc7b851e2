"""Random relatives of a normal body. The same seed always gives the same one, so the order of the draws matters."""

from math import gcd
from random import Random

import numpy as np

from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.kinds import Kinds
from magic_algebra.core.sums import is_kind

__all__ = ["turned", "varied"]


def _mirrored_order(n: int, random: Random) -> Array:
    """An order of 0..n-1 that keeps opposite coordinates opposite."""
    lower = [random.choice((x, n - 1 - x)) for x in random.sample(range(n // 2), n // 2)]
    middle = [n // 2] if n % 2 else []
    return np.array([*lower, *middle, *(n - 1 - x for x in reversed(lower))])


def _reorderings(n: int, d: int, random: Random) -> list[list[Array]]:
    """Three new orders for the coordinates of each axis: mirrored; stretched and shifted; stretched from the middle."""
    mirrored = _mirrored_order(n, random)
    unit = random.choice([x for x in range(1, n + 1) if gcd(x, n) == 1])
    stretched = unit * (np.arange(n) - n // 2) + n // 2
    shifted = [(stretched + random.randrange(n)) % n for _ in range(d)]
    return [[mirrored] * d, shifted, [stretched % n] * d]


def _random_image(array: Array, random: Random) -> Array:
    axes = range(array.ndim)
    transposed = array.transpose(random.sample(axes, len(axes)))
    return np.flip(transposed, tuple(axis for axis in axes if random.getrandbits(1)))


def turned(body: Body, seed: int) -> Body:
    """A rotation or reflection, in which the method that built the body still shows."""
    random = Random(seed)
    _reorderings(body.order, body.dim, random)  # these draws come first for every seed
    return Body.from_flat(body.shape, _random_image(body.scaled()[0], random))


def varied(body: Body, kinds: Kinds, seed: int) -> Body:
    """The body with its lines reordered, where that keeps the kinds; then turned, and perhaps complemented."""
    random, array = Random(seed), body.scaled()[0]
    for axes in _reorderings(body.order, body.dim, random):
        reordered = array[np.ix_(*axes)]
        if is_kind(Body.from_flat(body.shape, reordered), *kinds):
            array = reordered
    array = _random_image(array, random)
    if random.getrandbits(1):
        array = body.shape.size + 1 - array
    return Body.from_flat(body.shape, array)
