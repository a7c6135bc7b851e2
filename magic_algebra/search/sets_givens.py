"""Givens for the count by sets, which visits one square of order 5 for many: how many of those meet the givens?

A magic square stands for 32 images: its rows and columns can be ordered in 8 ways that keep both diagonals, and then
it can be mirrored and transposed. Where the numbers are symmetric, the complement of each is an image too. A semimagic
square stands for all orders of its lines, so there it only matters which of the given numbers share a line.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import permutations
from math import factorial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.forms import SUM, Form
from magic_algebra.core.shapes import Shape
from magic_algebra.search.plans import Placed
from magic_algebra.search.problems import Problem

if TYPE_CHECKING:
    from magic_algebra.search.sets_kernel import Images, Sharing

__all__ = ["INVOLUTIONS", "ORDERS", "Givens", "are_symmetric", "givens_of"]

ORDERS = list(permutations(range(5)))
INVOLUTIONS = [
    turn for turn in ORDERS if all(turn[turn[x]] == x for x in range(5)) and sum(turn[x] == x for x in range(5)) == 1
]
_SQUARE = Shape(5)


class _Condition(NamedTuple):
    """An equation in the steps of the cells, with a weight for each of the 25."""

    weights: tuple[int, ...]
    constant: int


def are_symmetric(steps: Sequence[int]) -> bool:
    """Is the complement of each step one of them too?"""
    return all(x + y == steps[-1] for x, y in zip(steps, reversed(steps), strict=True))


def _arrangement(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """Where the number of each row and column goes, for two diagonals that fit. Each names its row in each column."""
    turn = dict(zip(first, second, strict=True))
    outer, inner = (row for row in range(5) if row < turn[row])
    (middle,) = (row for row in range(5) if row == turn[row])
    rows = [outer, inner, middle, turn[inner], turn[outer]]
    return [5 * rows.index(row) + rows.index(first[column]) for row in range(5) for column in range(5)]


@cache
def _arrangements() -> Array:
    """The same for the kernel, by the code of one diagonal and the number of the other."""
    table, numbers = np.zeros((5**4, len(ORDERS), 25), np.uint8), {order: k for k, order in enumerate(ORDERS)}
    for first in ORDERS:
        code = np.ravel_multi_index(first[:4], (5,) * 4)
        for turn in INVOLUTIONS:
            second = tuple(turn[row] for row in first)
            table[code, numbers[second]] = _arrangement(first, second)
    return table


def _magic_maps() -> Iterator[Array]:
    """For each of the 32 images, the cell from which each cell takes its number."""
    for order in ORDERS:
        if all(order[k] + order[4 - k] == 4 for k in range(5)):
            moved = np.arange(25).reshape(5, 5)[np.ix_(order, order)]
            for image in (moved, moved[::-1]):
                yield image.ravel()
                yield image.T.ravel()


@dataclass(frozen=True)
class Givens:
    """Given cells and further equations, for the squares on these steps."""

    steps: tuple[int, ...]
    clues: tuple[Placed, ...]
    conditions: tuple[_Condition, ...]

    @property
    def views(self) -> int:
        """In how many ways a square is looked at: as it is and transposed, and likewise its complement."""
        return 4 if are_symmetric(self.steps) else 2

    @cached_property
    def _sources(self) -> Array:
        """For each image, where each cell takes its number: from 25 on, in the complement."""
        maps = np.array(list(_magic_maps()))
        return np.concatenate([maps, maps + 25]) if self.views == 4 else maps

    def magic_images(self, places: Sequence[int], first: Sequence[int], second: Sequence[int]) -> int:
        """How many images meet the givens, for the places in the rows and columns, and two diagonals that fit."""
        square = np.array(places)[np.argsort(_arrangement(first, second))]
        images = np.concatenate([square, 24 - square])[self._sources]
        for cell, place in self.clues:
            images = images[images[:, cell] == place]
        for weights, constant in self.conditions:
            images = images[np.array(self.steps)[images] @ weights + constant == 0]
        return len(images)

    @cached_property
    def images(self) -> Images:
        """The kernel's tables for magic squares."""
        from magic_algebra.search.sets_kernel import Images

        bits = np.uint64(1) << np.arange(len(self._sources), dtype=np.uint64)
        moves = np.zeros((len(self.clues), 50), np.uint64)
        for row, clue in zip(moves, self.clues, strict=True):
            np.bitwise_or.at(row, self._sources[:, clue.cell], bits)
        weights = np.array([condition.weights for condition in self.conditions], np.int64).reshape(-1, 25)
        conditions, cells = np.nonzero(weights)
        return Images(
            every=int(bits.sum().astype(np.int64)),
            arrangements=_arrangements(),
            places=np.array([clue.place for clue in self.clues], np.int64),
            moves=moves.view(np.int64),
            steps=np.array(self.steps if self.conditions else (), np.int64),
            starts=np.searchsorted(conditions, np.arange(len(weights) + 1)),
            sources=np.ascontiguousarray(self._sources[:, cells]),
            weights=weights[conditions, cells],
            constants=np.array([condition.constant for condition in self.conditions], np.int64),
        )

    @cached_property
    def _shared(self) -> list[tuple[list[int], list[int]]]:
        """For each view, the masks of the given numbers in each row, and in each column."""
        views = []
        for places in (range(25), range(24, -1, -1))[: self.views // 2]:
            grid = np.zeros(25, np.int64)
            for cell, place in self.clues:
                grid[cell] = 1 << places[place]
            rows, columns = (grid.reshape(5, 5).sum(axis=axis).tolist() for axis in (1, 0))
            views += [(rows, columns), (columns, rows)]
        return views

    @property
    def line_orders(self) -> int:
        """In how many ways the rows and the columns without a given cell can be ordered."""
        rows, columns = self._shared[0]
        return factorial(rows.count(0)) * factorial(columns.count(0))

    def semimagic_views(self, rows: Sequence[int], columns: Sequence[int]) -> int:
        """In how many views these series share the given numbers as the given cells do."""

        def share(lines: Sequence[int], wanted: Sequence[int]) -> bool:
            return sorted(line & sum(wanted) for line in lines) == sorted(wanted)

        return sum(1 for across, down in self._shared if share(rows, across) and share(columns, down))

    @cached_property
    def sharing(self) -> Sharing:
        """The kernel's tables for semimagic squares."""
        from magic_algebra.search.sets_kernel import Sharing

        rows, columns = np.array(self._shared, np.int64).transpose(1, 0, 2).copy()
        return Sharing(rows.sum(axis=1), rows, columns)


def givens_of(problem: Problem) -> Givens | None:
    """The givens of a problem on 25 numbers that has no obstacle; None if they are too large for the kernel."""
    steps, clues, conditions = problem.steps, set[Placed](), set[_Condition]()
    for given in problem.conditions:
        form = given.substitute({SUM: Form.lift(sum(steps) // 5)}).primitive()
        cells = [cell for cell in _SQUARE.cells() if cell in form]
        if len(cells) == 1:
            clues.add(Placed(_SQUARE.index(cells[0]), steps.index(-form.constant // form[cells[0]])))
        elif cells:
            if sum(abs(weight.numerator) for weight in form.values()) * steps[-1] >= 2**62:
                return None
            conditions.add(_Condition(tuple(int(form.get(cell, 0)) for cell in _SQUARE.cells()), int(form.constant)))
    return Givens(steps, tuple(sorted(clues)), tuple(sorted(conditions)))
