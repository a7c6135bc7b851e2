"""The bodies that meet the equations of a domain mod a prime: how many there are, and all of them."""

from collections.abc import Iterator, Sequence
from math import prod

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.forms import variables_in
from magic_algebra.language.domain import Domain
from magic_algebra.linear.systems import cell_forms

__all__ = ["count_residues", "residue_batches"]

_BATCH_CELLS = 1 << 18


def _prime_of(domain: Domain) -> int:
    if domain.modulus is None:
        raise ValueError("only a domain with a modulus has residues")
    return domain.modulus


def count_residues(domain: Domain) -> int:
    """How many bodies meet the lines and the givens. ``where`` and ``distinct`` are left aside.

    >>> from magic_algebra.core.shapes import Shape
    >>> count_residues(Domain(Shape(4), modulus=2))
    512
    """
    cells = cell_forms(domain)
    return 0 if cells is None else int(_prime_of(domain) ** len(variables_in(cells.values())))


def _boxes(free: int, prime: int) -> Iterator[list[range]]:
    """Boxes that hold each choice of the free cells once: all below 1, then the others below 2, below 4, ..."""
    yield [range(1)] * free
    low = 1
    while low < prime:
        high = min(2 * low, prime)
        for first_large in reversed(range(free)):
            yield [range(low)] * first_large + [range(low, high)] + [range(high)] * (free - first_large - 1)
        low = high


def _points(box: Sequence[range], most: int) -> Iterator[Array]:
    """The points of a box as rows, in arrays of at most so many."""
    size = prod(map(len, box))
    for first in range(0, size, most):
        numbers = np.arange(first, min(first + most, size), dtype=np.int64)
        points = np.empty((len(numbers), len(box)), np.int64)
        for axis, side in reversed(list(enumerate(box))):
            numbers, digits = np.divmod(numbers, len(side))
            points[:, axis] = side.start + digits
        yield points


def residue_batches(domain: Domain) -> Iterator[Array]:
    """The bodies that ``count_residues`` counts, each a row of cell values. Those with small free cells come first.

    The arrays hold Python integers where the prime is too large for sums of products in int64.
    """
    prime, cells = _prime_of(domain), cell_forms(domain)
    if cells is None:
        return
    forms = list(cells.values())
    free = variables_in(forms)
    dtype = np.int64 if (len(free) + 1) * prime**2 < 2**63 else object
    weights = np.array([[form.get(cell, 0) for form in forms] for cell in free], dtype).reshape(len(free), len(forms))
    constants = np.array([form.constant for form in forms], dtype)
    for box in _boxes(len(free), prime):
        for points in _points(box, max(1, _BATCH_CELLS // len(forms))):
            yield (points.astype(dtype) @ weights + constants) % prime
