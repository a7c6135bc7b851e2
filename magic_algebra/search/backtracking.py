"""The general engine: a plan run by the kernel, or by its plain twin, in independent parts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.jobs.executors import Stop
from magic_algebra.jobs.kernels import compiled
from magic_algebra.search.estimates import estimate
from magic_algebra.search.keys import backtracking_key
from magic_algebra.search.plans import Plan, Row

if TYPE_CHECKING:
    from magic_algebra.search.search_kernel import Tables

__all__ = ["Backtracking", "Batch", "plain_search"]

_NODES_A_SECOND = 60_000_000
_PLAIN_COST = 150_000
_BUDGET = 1_500_000
_PLAIN_BUDGET = 5_000
_PLAIN_SLOWDOWN = 100
_MOST_SAVING = 48  # times, by breaking symmetries
_BATCH_CELLS = 1 << 15


class Batch(NamedTuple):
    """What a short stretch of a search found: how many bodies, the places of their numbers, and its nodes."""

    solutions: int
    places: Array
    nodes: int
    last: bool


def _allowed(places: Sequence[int], steps: Sequence[int], inequalities: Sequence[tuple[int, int]]) -> Sequence[int]:
    """The places whose step leaves each base + weight * step at 0 or more."""
    for base, weight in inequalities:
        places = [place for place in places if base + weight * steps[place] >= 0]
    return places


def plain_search(plan: Plan, prefix: Sequence[int] = ()) -> Iterator[tuple[int, ...] | None]:
    """The kernel's twin, for any size of number. Yields the places of each solution, and None for each node."""
    steps, distinct = plan.problem.steps, plan.problem.domain.distinct
    place_of = {step: place for place, step in enumerate(steps)}
    places = [-1] * (plan.problem.shape.size + 1)
    for cell, place in plan.fixed:
        places[cell] = place

    def base_of(row: Row) -> int:
        return row.constant + sum(weight * steps[places[cell]] for cell, weight in row.terms)

    def below(depth: int, used: frozenset[int]) -> Iterator[tuple[int, ...] | None]:
        if depth == len(plan.levels):
            yield tuple(places[:-1])
            return
        level = plan.levels[depth]
        bases = [base_of(row) for row in level.follow]
        least = places[plan.above[level.cell]] + 1
        choices = [prefix[depth]] if depth < len(prefix) else range(least, len(steps))
        for place in _allowed(choices, steps, [(base_of(row), row.weight) for row in level.inequalities]):
            yield None
            new = {level.cell: place}
            for row, base in zip(level.follow, bases, strict=True):
                value, rest = divmod(base + row.weight * steps[place], row.divisor)
                if rest or value not in place_of:
                    break
                new[row.cell] = place_of[value]
            else:
                taken = used.union(new.values())
                for cell, spot in new.items():
                    places[cell] = spot
                clash = distinct and len(taken) < len(used) + len(new)
                if not clash and all(spot > places[plan.above[cell]] for cell, spot in new.items()):
                    yield from below(depth + 1, taken)

    return below(0, frozenset(place for _, place in plan.fixed))


@dataclass(frozen=True)
class Backtracking:
    """A plan as a task. Each part fixes the numbers of the first levels, and counts whole orbits."""

    plan: Plan

    @property
    def expected_nodes(self) -> float:
        """The size of the search, by which it is split."""
        plan = self.plan
        return plan.cost if plan.problem.domain.distinct else min(plan.cost, estimate(plan).nodes)

    @cached_property
    def _prefix_length(self) -> int:
        plan, size, nodes, length = self.plan, len(self.plan.problem.steps), self.expected_nodes, 0
        while length < len(plan.levels) - 1 and size ** (length + 1) <= min(100_000, nodes / 20_000):
            length += 1
        return length

    @property
    def parts(self) -> int:
        """The number of parts."""
        return int(len(self.plan.problem.steps) ** self._prefix_length)

    @property
    def key(self) -> str:
        """Names the plan and its split."""
        return backtracking_key(self.plan, self.parts)

    def prefix(self, part: int) -> list[int]:
        """The places that a part fixes."""
        size = len(self.plan.problem.steps)
        return [part // size**level % size for level in reversed(range(self._prefix_length))]

    def prefixes_around(self, solution: Array) -> Iterator[list[int]]:
        """Another split of the whole search: a known solution first, then what differs from it ever earlier."""
        plan = self.plan
        images = solution[plan.group]
        floors = np.pad(images, ((0, 0), (0, 1)), constant_values=-1)[:, plan.above]
        ordered = (images > floors).all(axis=1)
        path = images[ordered.argmax()][[level.cell for level in plan.levels]].tolist()
        yield path
        for depth in reversed(range(len(path))):
            yield from ([*path[:depth], place] for place in range(len(plan.problem.steps)) if place != path[depth])

    @cached_property
    def suits_kernel(self) -> bool:
        """False where the twin is to run the plan: for a tiny job, or past 64 bits."""
        plan = self.plan
        return bool(plan.levels) and plan.cost * len(plan.above) >= _PLAIN_COST and plan.fits_int64

    @cached_property
    def _tables(self) -> Tables:
        from magic_algebra.search.tables import tables_of

        return tables_of(self.plan)

    def _seconds_for(self, nodes: float) -> float:
        return nodes / _NODES_A_SECOND * (1 if self.suits_kernel else _PLAIN_SLOWDOWN)

    @property
    def _modelled_nodes(self) -> float:
        """The plan's own estimate, less what the symmetry saves."""
        return self.plan.cost / min(len(self.plan.group), _MOST_SAVING)

    @property
    def seconds(self) -> float:
        """A rough estimate for the whole search on one core. The plan's model knows no repeats or inequalities."""
        plan = self.plan
        if plan.problem.inequalities or not plan.problem.domain.distinct:
            return self.sampled_seconds
        return self._seconds_for(self._modelled_nodes)

    @property
    def sampled_seconds(self) -> float:
        """The same from random paths, which takes a moment. The twin heeds no bounds, so the model suits it better."""
        return self._seconds_for(estimate(self.plan).nodes if self.suits_kernel else self._modelled_nodes)

    @property
    def stretch(self) -> int:
        """The nodes after which a batch ends at the latest."""
        return _BUDGET * 25 // max(25, len(self.plan.above)) if self.suits_kernel else _PLAIN_BUDGET

    def _plain_batches(self, prefix: Sequence[int], room: int | None, stretch: int) -> Iterator[Batch]:
        cells, nodes = len(self.plan.above), 0
        found: list[tuple[int, ...]] = []
        for solution in plain_search(self.plan, prefix):
            if solution is None:
                nodes += 1
            else:
                found.append(solution)
            if nodes == stretch or (room and len(found) == room):
                yield Batch(len(found), np.array(found, np.int32).reshape(-1, cells), nodes, last=False)
                found, nodes = [], 0
        yield Batch(len(found), np.array(found, np.int32).reshape(-1, cells), nodes, last=True)

    def _kernel_batches(self, prefix: Sequence[int], room: int | None, stretch: int) -> Iterator[Batch]:
        from magic_algebra.search.search_kernel import search
        from magic_algebra.search.tables import first_state

        state, cells = first_state(self.plan, self._tables, prefix), len(self.plan.above)
        if room is None:
            room = _BATCH_CELLS // cells + 1
        over = False
        while not over:
            found = np.empty((room, cells), np.int32)
            count, nodes, over = compiled(search)(self._tables, state, found, stretch)
            yield Batch(count, found[:count], nodes, over)

    def batches(self, prefix: Sequence[int] = (), room: int | None = None, stretch: int = 0) -> Iterator[Batch]:
        """The search below a prefix in short stretches, with up to ``room`` bodies each; 0 only counts."""
        if self.suits_kernel:
            return self._kernel_batches(prefix, room, stretch or self.stretch)
        return self._plain_batches(prefix, room, stretch or self.stretch)

    def run(self, part: int, stop: Stop) -> int | None:
        """The number of bodies in a part."""
        count = 0
        for batch in self.batches(self.prefix(part), room=0):
            if stop.is_set():
                return None
            count += batch.solutions
        return count * len(self.plan.group)
