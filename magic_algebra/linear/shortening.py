"""A basis of a lattice with small entries, and a small point of the lattice once it is shifted.

Each vector loses whole multiples of the others for as long as that shortens it, so the lattice stays the same.
sympy's LLL works in Python fractions, and takes minutes where this takes a second.
"""

from collections.abc import Sequence

import numpy as np

from magic_algebra.core.bodies import Array

__all__ = ["short_basis", "short_point"]


def _matrix(rows: Sequence[Sequence[int]]) -> Array:
    """In int64 if a few times the greatest squared length fits. No step makes a vector longer."""
    longest = max(sum(x * x for x in row) for row in rows)
    return np.array(rows, np.int64 if longest < 2**60 else object)


def _shorten(vectors: Array, products: Array, which: int, by: Array) -> bool:
    """Shorten one vector by those at the places ``by``, and keep the scalar products up to date. Did it change?"""
    lengths, before = products[by, by], products[which, which]
    while len(by):
        overlaps = products[which, by]
        times = (2 * overlaps + lengths) // (2 * lengths)
        gains = times * (2 * overlaps - times * lengths)
        best = int(np.argmax(gains))
        if gains[best] <= 0:
            break
        for table in (vectors, products, products.T):
            table[which] -= times[best] * table[by[best]]
    return bool(products[which, which] < before)


def _leading_plus(vector: list[int]) -> list[int]:
    return vector if next(filter(None, vector)) > 0 else [-x for x in vector]


def short_basis(basis: Sequence[Sequence[int]]) -> list[list[int]]:
    """A basis of the same lattice, in which no vector gets shorter by adding or subtracting another.

    >>> short_basis([[1, 1], [7, 9]])
    [[1, 1], [1, -1]]
    """
    if not basis:
        return []
    vectors, places = _matrix(basis), np.arange(len(basis))
    products = vectors @ vectors.T
    changed = True
    while changed:
        changes = [_shorten(vectors, products, which, np.delete(places, which)) for which in range(len(basis))]
        changed = any(changes)
    return list(map(_leading_plus, vectors.tolist()))


def short_point(point: Sequence[int], basis: Sequence[Sequence[int]]) -> list[int]:
    """The point, moved by whole multiples of the basis until no single vector brings it nearer to zero.

    >>> short_point([10, 13], [[1, 1]])
    [-2, 1]
    """
    vectors = _matrix([point, *basis])
    _shorten(vectors, vectors @ vectors.T, 0, np.arange(1, len(vectors)))
    return list(map(int, vectors[0]))
