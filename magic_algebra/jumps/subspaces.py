"""The Moebius sum over the subspaces of F_p^d, visiting few of them.

A subspace of dimension k is its echelon form: the identity and d - k further columns. Weights do not change
when columns are permuted or negated (or scaled, where all rows of units weigh the same), so only multisets
of columns are visited, each counted with its arrangements. Subspaces of more than half the dimension are
weighed through their orthogonal complements, from a table of hyperplane weights.
"""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, product
from math import comb, gcd
from threading import Lock
from typing import NamedTuple

import numpy as np

from magic_algebra.core.errors import LimitError
from magic_algebra.jobs.executors import Stop
from magic_algebra.jobs.kernels import compiled
from magic_algebra.jumps.checkpoint_keys import task_key
from magic_algebra.jumps.subspace_kernel import Ints, Levels, weigh_subspaces
from magic_algebra.jumps.weights import Weighing

__all__ = ["MoebiusSum", "estimate_seconds", "has_room"]

_INTERPRETED = 150_000
_PART_WORK = 100_000_000
_TABLE_ENTRIES = 40_000_000
_building = Lock()


def _base(weighing: Weighing) -> int:
    """The number of classes of entries: zero or not, or else each size up to sign."""
    return 2 if weighing.is_uniform else weighing.p // 2 + 1


def _level(weighing: Weighing, entries: Ints) -> Ints:
    residues = entries % weighing.p
    return np.minimum(residues, 1 if weighing.is_uniform else weighing.p - residues)


def _index(digits: Ints, base: int) -> Ints:
    return np.asarray(digits @ base ** np.arange(digits.shape[-1] - 1, -1, -1))


def _grid(values: range, length: int) -> Ints:
    return np.array(list(product(values, repeat=length)), np.int64).reshape(len(values) ** length, length)


@dataclass(frozen=True)
class _Tables:
    """By the digits of a projective point: its weight, and that of its hyperplane, in multiples of ``unit``."""

    unit: int
    total: int
    points: Ints
    hyperplanes: Ints


def _tables(weighing: Weighing) -> _Tables:
    with _building:
        return _build_tables(weighing)


@lru_cache(maxsize=2)
def _build_tables(weighing: Weighing) -> _Tables:
    p, d, base = weighing.p, weighing.dim, _base(weighing)
    rows = sorted({tuple(sorted((1, *rest))) for rest in combinations_with_replacement(range(base), d - 1)})
    weights = [weighing.weight(row) for row in rows]
    unit = gcd(*weights) or 1
    if max(weights) // unit * p ** (d - 1 + d // 2) >= 2**62:
        raise LimitError("the weights of this count do not fit the 64-bit kernel")
    digits = np.indices((2,) + (base,) * (d - 1), np.int32).reshape(d, -1).T
    # Points are looked up with their first non-zero digit 1; the other entries are never read.
    row_of = np.searchsorted(_index(np.array(rows), base), _index(np.sort(digits), base)).clip(max=len(rows) - 1)
    points = np.array([weight // unit for weight in weights])[row_of]
    middle = _grid(range(1, p), d - 2)
    heads = (base ** (d - 2) + _index(_level(weighing, middle), base)) * base
    levels = _level(weighing, np.arange(p))
    total = sum(int(points[heads + level].sum()) for level in levels)
    hyperplanes = []
    for first, *between, last in rows:
        solved = (first + middle @ np.array(between, np.int64)) * pow(last, -1, p) % p
        hyperplanes.append(points[heads + levels[solved]].sum())
    return _Tables(unit * (p - 1), total, points, np.array(hyperplanes)[row_of])


def whole_space(weighing: Weighing) -> int:
    """The term of the whole space."""
    tables = _tables(weighing)
    return int((tables.unit * tables.total) ** weighing.dim)


@dataclass(frozen=True)
class Layer:
    """The terms of all subspaces of dimension k or, if ``dual``, of their complements, in parts."""

    weighing: Weighing
    k: int
    dual: bool

    @property
    def _length(self) -> int:
        return self.weighing.dim - self.k

    @property
    def orbit(self) -> int:
        """The number of multiples of a non-zero column that weigh the same."""
        return self.weighing.p - 1 if self.weighing.is_uniform else 2

    @property
    def columns(self) -> int:
        """The number of different columns."""
        return int(self.weighing.p**self.k - 1) // self.orbit + 1

    @property
    def words(self) -> int:
        """The number of projective points in a subspace."""
        return int(self.weighing.p**self.k - 1) // (self.weighing.p - 1)

    def _multisets(self, length: int, first: int = 0) -> int:
        return comb(self.columns - first + length - 1, length)

    def _work(self, length: int) -> int:
        p, d = self.weighing.p, self.weighing.dim
        live = self.words if self.dual else (p - 1) ** (d - 2) // p ** max(0, self._length - 1)
        return self._multisets(length) * int(live + 10)

    @property
    def work(self) -> int:
        """About how many table entries are added up."""
        return self._work(self._length)

    @cached_property
    def _prefix_length(self) -> int:
        return next(fixed for fixed in range(1, self._length + 1) if self._work(self._length - fixed) <= _PART_WORK)

    @cached_property
    def parts(self) -> int:
        """One part for each way to begin the multiset."""
        return self._multisets(self._prefix_length)

    def _prefix(self, part: int) -> Ints:
        """The multiset with this number, in ascending order."""
        prefix, first = [], 0
        for length in range(self._prefix_length, 0, -1):
            later = self._multisets(length, first) - part
            first = bisect_right(range(self.columns), -later, key=lambda c: -self._multisets(length, c)) - 1
            part = self._multisets(length, first) - later
            prefix.append(first)
        return np.array(prefix)

    def _tally(self, part: int, table: Ints) -> dict[int, int]:
        """For each total of table entries, how many subspaces of the part have it."""
        levels, slots, sizes, heads = _columns(self)
        kernel = weigh_subspaces if self.work < _INTERPRETED else compiled(weigh_subspaces)
        prefix, base, sparse = self._prefix(part), _base(self.weighing), not self.dual
        room = 1024
        while True:
            totals, counts = np.zeros(room, np.int64), np.zeros(room, np.int64)
            if kernel(prefix, self._length, levels, slots, sizes, base, heads, table, sparse, totals, counts):
                used = counts > 0
                return dict(zip(totals[used].tolist(), counts[used].tolist(), strict=True))
            room *= 16

    def total(self, part: int) -> int:
        """The sum of the terms in one part."""
        p, d, tables = self.weighing.p, self.weighing.dim, _tables(self.weighing)
        tally = self._tally(part, tables.hyperplanes if self.dual else tables.points)
        weights = list(tally)
        if self.dual:  # a point outside the complement lies in p^(k-1) fewer of these hyperplanes
            weights = [(tables.total + p * x - self.words * tables.total) // p**self.k for x in weights]
        codim = self.k if self.dual else d - self.k
        terms = sum(count * weight**d for count, weight in zip(tally.values(), weights, strict=True))
        return int((-1) ** codim * p ** comb(codim, 2) * tables.unit**d * terms)


class _Columns(NamedTuple):
    """The digits of each word in each column, the columns' slots and sizes, and the words' leading digits."""

    levels: Levels
    slots: Ints
    sizes: Ints
    heads: Ints


@lru_cache(maxsize=16)
def _columns(layer: Layer) -> _Columns:
    weighing, k = layer.weighing, layer.k
    vectors = _grid(range(weighing.p), k)
    leading = vectors[np.arange(len(vectors)), (vectors > 0).argmax(axis=1)]
    words, columns = vectors[leading == 1], vectors[leading < _base(weighing)]
    heights = np.where(columns > 0, np.arange(1, k + 1), 0).max(axis=1)
    tallest_first = np.argsort(-heights, kind="stable")
    columns, heights = columns[tallest_first], heights[tallest_first]
    heads = _index(_level(weighing, words), _base(weighing))
    if not layer.dual:
        heads[(words == 0).any(axis=1)] = -1
    levels = _level(weighing, columns @ words.T).astype(np.int32)
    return _Columns(levels, k - heights + 1, np.where(heights > 0, layer.orbit, 1), heads)


def layers(weighing: Weighing) -> list[Layer]:
    """The layers that, with the whole space, make up the sum."""
    d = weighing.dim
    found = []
    for k in range(1, d // 2 + 1):
        found.append(Layer(weighing, k, dual=False))
        if 2 * k < d:
            found.append(Layer(weighing, k, dual=True))
    return found


@dataclass(frozen=True)
class MoebiusSum:
    """The whole sum as one task, so that its progress foretells its end. The first part is the whole space."""

    weighing: Weighing

    @cached_property
    def _layers(self) -> list[Layer]:
        return layers(self.weighing)

    @property
    def parts(self) -> int:
        """The parts of all layers, and one more."""
        return 1 + sum(layer.parts for layer in self._layers)

    @property
    def key(self) -> str:
        """Names the sum and its split."""
        return task_key(self.weighing, [layer.parts for layer in self._layers])

    def run(self, part: int, stop: Stop) -> int:
        """The sum of the terms in one part."""
        for layer in self._layers:
            if 0 < part <= layer.parts:
                return layer.total(part - 1)
            part -= layer.parts
        return whole_space(self.weighing)


def estimate_seconds(weighing: Weighing) -> int | float:
    """About how long the sum takes on one core."""
    p, d, base = weighing.p, weighing.dim, _base(weighing)
    rows = comb(base + d - 2, d - 1)
    preparing = rows * (20_000 + 10 * (p - 1) ** (d - 2) + 5 * weighing.lifting_work) + 40 * d * base ** (d - 1)
    if d > 30:  # the largest layer alone is then far past all patience, and slow even to estimate
        return int(p ** (d * d // 8))
    nanoseconds: int = preparing + sum(layer.work for layer in layers(weighing))
    return nanoseconds / 10**9 if nanoseconds < 10**100 else nanoseconds // 10**9


def has_room(weighing: Weighing) -> bool:
    """Do the tables of the sum fit in memory, and its tallies in 64 bits?"""
    p, d = weighing.p, weighing.dim
    widest = Layer(weighing, d // 2, dual=False)
    entries = max(2 * d * _base(weighing) ** (d - 1), d * (p - 1) ** (d - 2), widest.columns * widest.words)
    return bool(entries <= _TABLE_ENTRIES and 4 * d * p ** (d * d // 4) < 2**63 and p**weighing.k * d < 2**62)
