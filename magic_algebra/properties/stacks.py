"""Many bodies of one shape at once: which of them have the same properties, and their canonical forms."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from magic_algebra.core.bodies import Array
from magic_algebra.core.kinds import KINDS, Family, Rule, applies, families
from magic_algebra.core.patterns import bent_diagonals, border_depths, halves_and_blocks
from magic_algebra.core.primes import is_prime
from magic_algebra.core.shapes import Shape
from magic_algebra.core.symmetries import cell_maps, comes_before

__all__ = ["LARGEST_CELL", "Mask", "Stack", "can_stack"]

Mask = NDArray[np.bool_]

LARGEST_CELL = 10**15  # so that no sum of cells overflows, even times the order
_MOST_CELLS = 1_000
_MOST_DIMENSIONS = 4
_PAIRED_CELLS = 12  # four bits each, and the other masks take 15 of the 63


def can_stack(shape: Shape) -> bool:
    """Are the tables of lines and symmetries small enough for this shape?"""
    return shape.order > 1 and shape.size <= _MOST_CELLS and shape.dim <= _MOST_DIMENSIONS


def _places(groups: Iterable[Family]) -> list[Array]:
    """For each family, the places of its cells in reading order: a row for each group."""
    return [
        np.array([list(map(family.shape.index, family.cells(start))) for start in product(*family.starts)])
        for family in groups
    ]


@lru_cache(maxsize=64)
def _places_of_rule(shape: Shape, rule: Rule) -> list[Array]:
    return _places(families(shape, frozenset({rule})))


@lru_cache(maxsize=16)
def _magic_lines(shape: Shape) -> Array:
    return np.concatenate([places for rule in KINDS["magic"] for places in _places_of_rule(shape, rule)])


@lru_cache(maxsize=16)
def _franklin_groups(shape: Shape) -> tuple[list[Array], list[Array]]:
    return _places(bent_diagonals(shape)), _places(halves_and_blocks(shape))


_cell_maps = lru_cache(maxsize=16)(cell_maps)


def _all_equal(rows: Array) -> Mask:
    """For each column, are its entries the same?"""
    return np.asarray((rows == rows[0]).all(axis=0))


@dataclass(frozen=True)
class Stack:
    """Bodies of whole numbers up to ``LARGEST_CELL``: a row for each, in reading order."""

    shape: Shape
    cells: Array

    @cached_property
    def _by_cell(self) -> Array:
        return np.ascontiguousarray(self.cells.T)

    @cached_property
    def line_sums(self) -> Array:
        """The sum of each first row."""
        return np.asarray(self._by_cell[: self.shape.order].sum(axis=0))

    def _have_their_share(self, groups: Iterable[Array]) -> Mask:
        found = np.ones(len(self.cells), bool)
        for places in groups:
            sums = self._by_cell[places].sum(axis=1)
            found &= (sums * self.shape.order == self.line_sums * places.shape[1]).all(axis=0)
        return found

    @cached_property
    def _obeyed(self) -> dict[Rule, Mask]:
        rules = {rule for kind in KINDS if applies(kind, self.shape) for rule in KINDS[kind]}
        return {rule: self._have_their_share(_places_of_rule(self.shape, rule)) for rule in Rule if rule in rules}

    @property
    def _are_magic(self) -> Mask:
        return np.asarray(np.all([self._obeyed[rule] for rule in KINDS["magic"]], axis=0))

    @cached_property
    def _sorted(self) -> Array:
        return np.sort(self.cells, axis=1)

    def _count_from(self, first: int) -> Mask:
        """Which bodies hold this number and those that follow it, each once?"""
        return np.asarray((self._sorted == np.arange(first, first + self.shape.size)).all(axis=1))

    def _are_prime(self) -> Mask:
        found = np.asarray(self._sorted[:, 0] >= 2)
        candidates = self.cells[found]
        primes = [x for x in np.unique(candidates).tolist() if is_prime(x)]
        found[found] = np.isin(candidates, primes).all(axis=1)
        return found

    def _are_antimagic(self) -> Mask:
        sums = np.sort(self._by_cell[_magic_lines(self.shape)].sum(axis=1), axis=0)
        return np.asarray(self._count_from(1) & (np.diff(sums, axis=0) == 1).all(axis=0))

    def _are_bordered(self) -> Mask:
        n, d = self.shape.order, self.shape.dim
        found = self._are_magic & (n > 2)
        for depth in border_depths(n)[1:]:
            inner = Shape(n - 2 * depth, d)
            within = np.arange(self.shape.size).reshape((n,) * d)[(slice(depth, n - depth),) * d]
            cells = self.cells[found][:, within.ravel()]
            found[found] = Stack(inner, cells)._have_their_share([_magic_lines(inner)]) if inner.order > 1 else True
        return found

    def _franklin_properties(self) -> list[Mask]:
        if self.shape.dim != 2 or self.shape.order % 2:
            return []
        return [self._have_their_share(groups) for groups in _franklin_groups(self.shape)]

    def _may_be_rare(self) -> Mask:
        """Which may be bimagic or multiplicative? These sums and products wrap round at 2^64, so none is missed."""
        lines = self._by_cell[_magic_lines(self.shape)]
        return (self._are_magic & _all_equal((lines * lines).sum(axis=1))) | _all_equal(lines.prod(axis=1))

    def _pairings(self) -> list[Mask]:
        """Where the complements of the first cells lie. Their places in a magic square settle its Dudeney group."""
        if self.shape != Shape(4):
            return []
        ascending = np.argsort(self.cells, axis=1)
        ranks = np.argsort(ascending, axis=1)
        partners = np.take_along_axis(ascending, 15 - ranks[:, :_PAIRED_CELLS], axis=1)
        has_group = self._are_magic & (self._count_from(1) | self._count_from(0))
        return [has_group & (places >> bit & 1 == 1) for places in partners.T for bit in range(4)]

    def signatures(self) -> Array:
        """A number for each body, which two share only if they have the same properties and Dudeney group.

        It is negative, and that body's alone, where a property needs more than 64 bits to decide.
        """
        masks = [
            *self._obeyed.values(),
            self._count_from(1),
            np.diff(self._sorted, axis=1).all(axis=1),
            self._are_prime(),
            self._are_bordered(),
            self._are_antimagic(),
            *self._franklin_properties(),
            *self._pairings(),
        ]
        bits = np.sum([mask.astype(np.int64) << place for place, mask in enumerate(masks)], axis=0)
        return np.where(self._may_be_rare(), -1 - np.arange(len(self.cells)), bits)

    def may_have_recipes(self) -> Mask:
        """Which hold consecutive numbers, of which the lowest n go on by one move, as in a body built by jumps?"""
        n = self.shape.order
        walked = np.argsort(self.cells, axis=1)[:, :n]
        found = self._count_from(1) | self._count_from(0)
        for coordinates in np.unravel_index(walked, (n,) * self.shape.dim):
            found &= _all_equal(np.diff(coordinates, axis=1).T % n)
        return found

    @cached_property
    def least_images(self) -> Array:
        """The canonical form of each body."""
        least = self.cells.copy()
        for places in _cell_maps(self.shape)[1:]:
            image = self.cells[:, places]
            is_less = comes_before(image, least)
            least[is_less] = image[is_less]
        return least
