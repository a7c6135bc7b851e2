"""Counting the magic and semimagic squares of order 5 by sets, which is far faster than cell by cell.

The series are the sets of five numbers with the right sum. Split the numbers into rows, and again into
columns that meet each row once. Each such pair of splits is 120 * 120 semimagic squares. Series that meet
each row and column once are possible diagonals; two of them fit when the permutation from one to the other
is an involution with one fixed point, and then they stand for 16 magic squares. Transposing halves the work,
and so does complementing where the numbers are symmetric. With givens, the squares that were spared in these ways
are looked at together with the one that is visited.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from math import factorial

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.shapes import Shape
from magic_algebra.jobs.executors import Stop
from magic_algebra.jobs.kernels import compiled
from magic_algebra.search.backtracking import Backtracking
from magic_algebra.search.keys import given_sets_key, sets_key
from magic_algebra.search.plans import make_plan
from magic_algebra.search.problems import Problem
from magic_algebra.search.sets_givens import INVOLUTIONS, ORDERS, Givens, are_symmetric, givens_of

__all__ = ["BySets", "by_sets"]

_MIDDLE = 1 << 12
_ALL = (1 << 25) - 1
_NORMAL_SERIES = 1394
_NORMAL_SECONDS = 10
_SECONDS_WITH_EQUATIONS = 25
_SETUP_SECONDS = 0.2


def _fit(first: Sequence[int], second: Sequence[int]) -> bool:
    """Is the permutation from one order to the other an involution with one fixed point?"""
    turn = dict(zip(first, second, strict=True))
    fixed_points = [x for x, y in turn.items() if x == y]
    return len(fixed_points) == 1 and all(turn[y] == x for x, y in turn.items())


@cache
def _fits() -> Array:
    """The kernel's table: for each order of five rows, a mask of those that it fits, and one of itself."""
    table = np.zeros((5**4, 4), np.uint64)
    numbers = {order: number for number, order in enumerate(ORDERS)}
    for order, number in numbers.items():
        bits = sum(1 << numbers[tuple(turn[x] for x in order)] for turn in INVOLUTIONS) | 1 << 128 + number
        table[np.ravel_multi_index(order[:4], (5,) * 4)] = [bits >> 64 * word & 2**64 - 1 for word in range(4)]
    return table.view(np.int64)


def _splits(series: Sequence[int], left: int) -> Iterator[tuple[int, ...]]:
    """The ways to share the numbers that are left among series. Each next one holds the least number."""
    if not left:
        yield ()
    for one in series:
        if one & left & -left:
            yield from ((one, *rest) for rest in _splits([s for s in series if not s & one], left ^ one))


def _meeting_once(series: Sequence[int], lines: Sequence[int]) -> list[int]:
    return [one for one in series if all((one & line).bit_count() == 1 for line in lines)]


def _diagonal_pairs(
    rows: Sequence[int], columns: Sequence[int], crossing: Sequence[int]
) -> list[tuple[list[int], ...]]:
    """The pairs of the series that cross the rows which can be the two diagonals, each as its row in each column."""
    orders = [
        [next(k for k, row in enumerate(rows) if row & diagonal & column) for column in columns]
        for diagonal in _meeting_once(crossing, columns)
    ]
    return [pair for pair in combinations(orders, 2) if _fit(*pair)]


@dataclass(frozen=True)
class BySets:
    """The count as a task, with one part for each row through the middle number."""

    steps: tuple[int, ...]
    diagonals: bool
    givens: Givens | None = None

    @cached_property
    def _series(self) -> Array:
        sets = np.array(list(combinations(range(25), 5)))
        sums = np.array(self.steps, np.int64 if self.steps[-1] < 2**58 else object)[sets].sum(axis=1)
        return np.sort((1 << sets[sums * 5 == sum(self.steps)]).sum(axis=1)).astype(np.int32)

    def _rank(self, series: int) -> int:
        """Orders the series; where the numbers are symmetric, a series and its complement rank alike."""
        return min(series, self._complement(series))

    def _complement(self, series: int) -> int:
        return int(f"{series:025b}"[::-1], 2) if self._symmetric else series

    @cached_property
    def _symmetric(self) -> bool:
        return are_symmetric(self.steps)

    @cached_property
    def _middle_rows(self) -> list[int]:
        return [series for series in self._series.tolist() if series & _MIDDLE and series == self._rank(series)]

    @property
    def parts(self) -> int:
        """The number of parts."""
        return len(self._middle_rows)

    @property
    def key(self) -> str:
        """Names the count."""
        if self.givens is None:
            return sets_key(self.steps, self.diagonals)
        return given_sets_key(self.steps, self.diagonals, self.givens.clues, self.givens.conditions)

    @property
    def seconds(self) -> float:
        """A rough estimate for the whole count on one core. It grows steeply with the number of series."""
        normal = _SECONDS_WITH_EQUATIONS if self.givens and self.givens.conditions else _NORMAL_SECONDS
        return _SETUP_SECONDS + normal * (len(self._series) / _NORMAL_SERIES) ** 6

    def _weight(self, row: int, column: int) -> int:
        """Of a square and its transpose, only the one whose middle row ranks lower is visited."""
        rank = self._rank(column)
        if rank == row:
            return 1
        return 2 if rank > row else 0

    def second_rows(self, row: int) -> list[int]:
        """The rows that can follow: those with the least number that is left."""
        series = self._series
        return list(series[(series & row == 0) & (series & (~row & row + 1) != 0)].tolist())

    def _plain_finishes(self, rows: Sequence[int], columns: Sequence[int], crossing: Sequence[int]) -> int:
        """What one split into rows and columns counts for, before its weight."""
        if not self.diagonals:
            return self.givens.semimagic_views(rows, columns) if self.givens else 1
        pairs = _diagonal_pairs(rows, columns, crossing)
        if self.givens is None:
            return len(pairs)
        places = [(row & column).bit_length() - 1 for row in rows for column in columns]
        return sum(self.givens.magic_images(places, *pair) for pair in pairs)

    def plain_count(self, row: int, second: int) -> int:
        """The twin of ``fast_counts``, for one second row."""
        total, series = 0, self._series.tolist()
        for rest in _splits([s for s in series if not s & (row | second)], _ALL ^ row ^ second):
            rows = (row, second, *rest)
            crossing = _meeting_once(series, rows)
            for columns in _splits(crossing, _ALL):
                weight = self._weight(row, next(column for column in columns if column & _MIDDLE))
                total += weight * self._plain_finishes(rows, columns, crossing)
        return total

    def _crossing(self, row: int) -> tuple[Array, Array]:
        """The series that meet a row once, and the starts of their groups, as in the kernel's ``Crossing``."""
        from magic_algebra.search.sets_kernel import WEIGHT_SHIFT

        crossing = self._series[np.bitwise_count(self._series & row) == 1]
        numbers = np.array([_MIDDLE, *(1 << x for x in range(25) if (row ^ _MIDDLE) >> x & 1)])
        groups = np.argmax((crossing & row)[:, None] == numbers, axis=1)
        weights = [self._weight(row, column) for column in crossing[groups == 0].tolist()]
        crossing[groups == 0] |= np.array(weights, np.int32) << WEIGHT_SHIFT
        return crossing[np.argsort(groups, kind="stable")], np.searchsorted(np.sort(groups), np.arange(6))

    def fast_counts(self, row: int) -> Iterator[int]:
        """For each second row, the weighted number of ways to finish the square, up to the order of its lines."""
        from magic_algebra.search.sets_kernel import NO_ROOM, count_splits

        crossing, starts = self._crossing(row)
        apart = self._series[self._series & row == 0]
        fits = _fits() if self.diagonals else _fits()[:0]
        images = self.givens.images if self.givens and self.diagonals else None
        sharing = self.givens.sharing if self.givens and not self.diagonals else None
        for second in self.second_rows(row):
            count = compiled(count_splits)(row, second, apart, crossing, starts, fits, images, sharing)
            yield self.plain_count(row, second) if count == NO_ROOM else count

    def run(self, part: int, stop: Stop) -> int | None:
        """The number of squares that a part stands for."""
        row, total = self._middle_rows[part], 0
        for count in self.fast_counts(row):
            if stop.is_set():
                return None
            total += count
        if self._complement(row) != row:  # the part stands for its complement too
            total *= 2
        if self.givens is None:
            return total * (16 if self.diagonals else factorial(5) ** 2)
        return total // self.givens.views * (1 if self.diagonals else self.givens.line_orders)


def by_sets(problem: Problem) -> BySets | None:
    """The count by sets, for magic or semimagic squares of order 5 on 25 numbers, unless backtracking is faster.

    Magic squares may have any givens, and semimagic ones given cells.
    """
    is_plain = set(problem.domain.kinds) <= {"semimagic", "magic"} and problem.domain.distinct
    if problem.shape != Shape(5) or len(problem.numbers) != 25 or not is_plain:
        return None
    may_be_impossible = problem.domain.givens or sum(problem.steps) % 5 != 0  # else elimination has nothing to find
    if may_be_impossible and problem.obstacle:
        return None
    diagonals, givens = "magic" in problem.domain.kinds, givens_of(problem)
    if givens is None or (givens.conditions and not diagonals):
        return None
    if not givens.clues and not givens.conditions:
        return BySets(problem.steps, diagonals)
    task = BySets(problem.steps, diagonals, givens)
    return task if task.seconds < Backtracking(make_plan(problem)).seconds else None
