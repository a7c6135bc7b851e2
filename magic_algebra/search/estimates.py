"""How large a search is, from many random paths through its plan (after Knuth). The same plan gets the same figures."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.search.plans import Level, Plan, Row

__all__ = ["Estimate", "estimate"]

_PATHS = 2000
_ENDLESS = 1e200


class Estimate(NamedTuple):
    """The nodes that a count visits, and the bodies that it finds, their images included."""

    nodes: float
    bodies: float


class _Paths:
    """Partial bodies in steps, one to a row. A last column, below every step, stands for no cell."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._random = np.random.default_rng(0)
        self._steps = np.array(plan.problem.steps, np.int64 if plan.fits_int64 else object)
        self._values = np.full((_PATHS, len(plan.above) + 1), -1, self._steps.dtype)
        for cell, place in plan.fixed:
            self._values[:, cell] = self._steps[place]

    def _base(self, row: Row) -> Array:
        start = np.full(_PATHS, row.constant, self._steps.dtype)
        return sum((weight * self._values[:, cell] for cell, weight in row.terms), start)

    def choose(self, level: Level) -> Array:
        """Give each path a random choice among those that the rows allow. Returns how many there were."""
        top = self._plan.problem.steps[-1]
        low, high = self._values[:, self._plan.above[level.cell]] + 1, np.full(_PATHS, top, self._steps.dtype)
        for row in level.rows:
            base = self._base(row)
            sides = [(base, row.weight)]
            if row.count:
                sides.append((row.count * top * row.divisor - base, -row.weight))
            for room, weight in sides:
                if weight > 0:
                    low = np.maximum(low, -(room // weight))
                else:
                    high = np.minimum(high, room // -weight)
        first = np.searchsorted(self._steps, low)
        widths = np.maximum(np.searchsorted(self._steps, high, side="right") - first, 0)
        places = first + self._random.integers(np.maximum(widths, 1))
        self._values[:, level.cell] = self._steps[np.minimum(places, len(self._steps) - 1)]
        return np.asarray(widths)

    def follow(self, level: Level) -> Array:
        """Fill the cells that follow. Returns which paths stand."""
        values, stands = self._values, np.ones(_PATHS, bool)
        for row in level.follow:
            total = self._base(row) + row.weight * values[:, level.cell]
            places = np.minimum(np.searchsorted(self._steps, total // row.divisor), len(self._steps) - 1)
            values[:, row.cell] = self._steps[places]
            stands &= values[:, row.cell] * row.divisor == total
            stands &= values[:, row.cell] > values[:, self._plan.above[row.cell]]
        if self._plan.problem.domain.distinct:
            for cell in (level.cell, *(row.cell for row in level.follow)):
                stands &= (values == values[:, [cell]]).sum(axis=1) == 1
        return stands

    def redraw(self, weights: Array) -> None:
        """Go on with paths that are drawn by these weights."""
        self._values = self._values[self._random.choice(_PATHS, _PATHS, p=weights / weights.sum())]


@lru_cache(maxsize=8)
def estimate(plan: Plan) -> Estimate:
    """Mostly within a factor of two. Where bodies are very rare, it sees none."""
    paths, nodes, standing = _Paths(plan), 0.0, 1.0
    for level in plan.levels:
        widths = paths.choose(level)
        is_counted_at_once = level is plan.levels[-1] and plan.ends_in_a_run
        nodes += standing * (1 if is_counted_at_once else 1 + float(widths.mean()))
        weights = widths * paths.follow(level)
        standing = min(standing * float(weights.mean()), _ENDLESS)
        if not standing:
            break
        paths.redraw(weights)
    return Estimate(nodes, standing * len(plan.group))
