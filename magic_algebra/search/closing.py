"""Finishing a body whose lines are nearly right, by a short search that closes one line after another.

It takes the equations as they stand and eliminates nothing, so it costs far less to set up than a plan.
"""

from __future__ import annotations

from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from math import inf, log
from random import Random
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.forms import Form
from magic_algebra.core.shapes import Cell
from magic_algebra.jobs.kernels import compiled

if TYPE_CHECKING:
    from magic_algebra.search.annealing_kernel import Incidence

__all__ = ["Equations", "Finisher"]

_STEPS = 1_000_000
_NEAR = 6
_ORDERS = 200
_ORDER_CELLS = 250  # about so many cells are ordered afresh before each search


@dataclass(frozen=True, eq=False)
class Equations:
    """Equations in numbered cells: for each cell its weight in each of its equations, and their constant terms."""

    weights: Sequence[dict[int, int]]
    constants: Array

    @classmethod
    def of(cls, forms: Sequence[Form], cells: Sequence[Cell]) -> Equations:
        """From forms in these cells, with whole weights."""
        weights: dict[Cell, dict[int, int]] = {cell: {} for cell in cells}
        for line, form in enumerate(forms):
            for cell, weight in form.items():
                if isinstance(cell, tuple):
                    weights[cell][line] = int(weight)
        return cls(list(weights.values()), np.array([form.constant for form in forms], np.int64))

    @property
    def size(self) -> int:
        """The number of cells."""
        return len(self.weights)

    @cached_property
    def incidence(self) -> Incidence:
        """The weights as the kernels read them."""
        from magic_algebra.search.annealing_kernel import Incidence

        entries = [entry for weights in self.weights for entry in weights.items()]
        lines, weights = np.array(entries, np.int64).reshape(-1, 2).T.copy()
        return Incidence(np.cumsum([0, *map(len, self.weights)]), lines, weights)

    @cached_property
    def lines(self) -> list[set[int]]:
        """The cells of each equation."""
        lines: list[set[int]] = [set() for _ in self.constants]
        for cell, weights in enumerate(self.weights):
            for line in weights:
                lines[line].add(cell)
        return lines

    def errors(self, numbers: Array) -> Array:
        """By how much each equation fails with these numbers in the cells."""
        starts, lines, weights = self.incidence
        errors = self.constants.copy()
        np.add.at(errors, lines, weights * np.repeat(numbers, np.diff(starts)))
        return errors

    def rests(self, least: int, greatest: int) -> Array:
        """For each weight, the least and the most that the later cells can add to its equation."""
        rests, later = [], [(0, 0)] * len(self.constants)
        for weights in reversed(self.weights):
            for line, weight in reversed(weights.items()):
                rests.append(later[line])
                low, high = sorted((weight * least, weight * greatest))
                later[line] = later[line][0] + low, later[line][1] + high
        return np.array(rests[::-1], np.int64).reshape(-1, 2)


class _Order(NamedTuple):
    """An order of the cells, and the logarithm of the nodes that a search in that order visits for each solution."""

    cost: float
    cells: list[int]


def _closing_order(equations: Equations, values: Array, random: Random) -> _Order:
    """Fill the line with about the fewest open cells, again and again. Each call breaks the ties differently.

    The model: a line that closes has a sum anywhere in a range as wide as the numbers.
    """
    lines, blur = [set(line) for line in equations.lines], random.choice((1, 2))
    order, nodes, odds = list[int](), [0.0], log(values[-1] - values[0] + 1)

    def length(line: Set[int]) -> float:
        return len(line) + blur * random.random() if len(line) > 1 else 0

    def urgency(cell: int) -> float:
        return sum(3.0 ** -len(lines[line]) for line in equations.weights[cell])

    while any(lines):
        shortest = min((line for line in lines if line), key=length)
        for cell in sorted(shortest, key=urgency, reverse=True):
            for line in equations.weights[cell]:
                lines[line].remove(cell)
            closed = sum(1 for line in equations.weights[cell] if not lines[line])
            nodes.append(nodes[-1] + log(len(values) - len(order)) - closed * odds)
            order.append(cell)
    order += [cell for cell, weights in enumerate(equations.weights) if not weights]
    return _Order(float(np.logaddexp.reduce(nodes)) - nodes[-1], order)


class Finisher:
    """Short searches for a solution, in the best order of cells so far. The first ones each try further orders.

    ``exhausted`` says that one of them has tried everything in vain; ``came_near``, that one left few cells open.
    """

    def __init__(self, equations: Equations, values: Array) -> None:
        self._equations, self._values = equations, values
        self._random, self._orders_left = Random(0), _ORDERS
        self._order = _Order(inf, [])
        self.exhausted = self.came_near = False

    def _improve_order(self) -> None:
        equations, values = self._equations, self._values
        fresh = min(self._orders_left, 1 + _ORDER_CELLS // equations.size)
        self._orders_left -= fresh
        best = min([self._order, *(_closing_order(equations, values, self._random) for _ in range(fresh))])
        if best is not self._order:
            self._order = best
            self._ordered = Equations([equations.weights[cell] for cell in best.cells], equations.constants)
            self._rests = self._ordered.rests(int(values[0]), int(values[-1]))

    def finish(self, places: Array) -> Array | None:
        """The places of a solution, from a search that tries these first; None if it finds none soon."""
        from magic_algebra.search.annealing_kernel import EXHAUSTED, finish

        self._improve_order()
        order = self._order.cells
        pool = self._values[np.concatenate([places[order], places[len(order) :]])]
        filled = compiled(finish)(self._ordered.incidence, self._rests, self._equations.constants, pool, _STEPS)
        self.exhausted = filled == EXHAUSTED
        self.came_near |= filled >= len(order) - _NEAR
        return np.searchsorted(self._values, pool[np.argsort(order)]) if filled == len(order) else None
