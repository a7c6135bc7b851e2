"""The general engine: a plan run by the kernel, or by its plain twin, in independent parts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.jobs.executors import Stop
from magic_algebra.jobs.kernels import compiled
from magic_algebra.search.plans import Plan

__all__ = ["Backtracking", "Batch", "plain_search"]

_PLAIN_COST = 150_000
_BUDGET = 1_500_000
_PLAIN_BUDGET = 5_000
_TABLE = 1 << 22
_BATCH_CELLS = 1 << 15


class Batch(NamedTuple):
    """What a short stretch of a search found: how many bodies, the places of their numbers, and its nodes."""

    solutions: int
    places: Array
    nodes: int
    last: bool


def plain_search(plan: Plan, prefix: Sequence[int] = ()) -> Iterator[tuple[int, ...] | None]:
    """The kernel's twin, for any size of number. Yields the places of each solution, and None for each node."""
    problem, steps = plan.problem, plan.problem.steps
    place_of = {step: place for place, step in enumerate(steps)}
    places = [-1] * (problem.shape.size + 1)
    for cell, place in plan.fixed:
        places[cell] = place

    def below(depth: int, used: frozenset[int]) -> Iterator[tuple[int, ...] | None]:
        if depth == len(plan.levels):
            yield tuple(places[:-1])
            return
        level = plan.levels[depth]
        bases = [row.constant + sum(weight * steps[places[c]] for c, weight in row.terms) for row in level.follow]
        for place in [prefix[depth]] if depth < len(prefix) else range(places[plan.above[level.cell]] + 1, len(steps)):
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
                distinct = not problem.domain.distinct or len(taken) == len(used) + len(new)
                if distinct and all(spot > places[plan.above[cell]] for cell, spot in new.items()):
                    yield from below(depth + 1, taken)

    return below(0, frozenset(place for _, place in plan.fixed))


@dataclass(frozen=True)
class Backtracking:
    """A plan as a task. Each part fixes the numbers of the first levels, and counts whole orbits."""

    plan: Plan

    @cached_property
    def _prefix_length(self) -> int:
        size, length = len(self.plan.problem.steps), 0
        while length < len(self.plan.levels) - 1 and size ** (length + 1) <= min(100_000, self.plan.cost / 20_000):
            length += 1
        return length

    @property
    def parts(self) -> int:
        """The number of parts."""
        return int(len(self.plan.problem.steps) ** self._prefix_length)

    @property
    def key(self) -> str:
        """Names the plan and its split."""
        plan = self.plan
        facts = plan.problem.steps, plan.fixed, plan.levels, plan.above, self.parts
        return "backtracking/1 " + sha256(repr(facts).encode()).hexdigest()[:32]

    def prefix(self, part: int) -> list[int]:
        """The places that a part fixes."""
        size = len(self.plan.problem.steps)
        return [part // size**level % size for level in reversed(range(self._prefix_length))]

    def prefixes_around(self, solution: Array) -> Iterator[list[int]]:
        """Another split of the whole search: a known solution first, then what differs from it ever earlier."""
        plan = self.plan
        images = solution[plan.group]
        ordered = (images > np.pad(images, ((0, 0), (0, 1)), constant_values=-1)[:, plan.above]).all(axis=1)
        path = images[ordered.argmax()][[level.cell for level in plan.levels]].tolist()
        yield path
        for depth in reversed(range(len(path))):
            yield from ([*path[:depth], place] for place in range(len(plan.problem.steps)) if place != path[depth])

    @cached_property
    def _tables(self) -> tuple[Array, ...] | None:
        """The plan as arrays; None where the twin is to run it: a tiny job, or one past 64 bits."""
        plan, steps = self.plan, self.plan.problem.steps
        levels, rows, terms, reach = [], list[tuple[int, ...]](), list[tuple[int, int]](), 0
        for level in plan.levels:
            levels.append(
                (level.cell, len(rows), len(rows) + len(level.follow), len(rows) + len(level.follow + level.bounds))
            )
            for row in level.follow + level.bounds:
                rows.append(
                    (
                        row.cell,
                        row.count,
                        row.divisor,
                        row.constant,
                        row.weight,
                        len(terms),
                        len(terms) + len(row.terms),
                    )
                )
                terms += row.terms
                weights = abs(row.weight) + row.count * row.divisor + sum(abs(weight) for _, weight in row.terms)
                reach = max(reach, abs(row.constant) + weights * (steps[-1] + row.count))
        if (
            not plan.problem.domain.distinct
            or not levels
            or plan.cost * len(plan.above) < _PLAIN_COST
            or max(reach, steps[-1]) >= 2**62
        ):
            return None
        at_least = np.searchsorted(steps, np.arange(steps[-1] + 2 if steps[-1] < _TABLE else 0))
        shaped = (np.array(table, np.int64).reshape(-1, width) for table, width in ((levels, 4), (rows, 7), (terms, 2)))
        return *shaped, np.array(plan.above, np.int64), np.array(steps, np.int64), at_least.astype(np.int64)

    @property
    def seconds(self) -> float:
        """A rough estimate for the whole search on one core."""
        return self.plan.seconds * (1 if self._tables else 100)

    @property
    def stretch(self) -> int:
        """The nodes after which a batch ends at the latest."""
        return _BUDGET * 25 // max(25, len(self.plan.above)) if self._tables else _PLAIN_BUDGET

    def _plain_batches(self, prefix: Sequence[int], stretch: int) -> Iterator[Batch]:
        found, nodes = [], 0
        for solution in plain_search(self.plan, prefix):
            nodes += solution is None
            found += [solution] if solution else []
            if nodes == stretch:
                yield Batch(len(found), np.array(found, np.int32).reshape(-1, len(self.plan.above)), nodes, False)
                found, nodes = [], 0
        yield Batch(len(found), np.array(found, np.int32).reshape(-1, len(self.plan.above)), nodes, True)

    def batches(self, prefix: Sequence[int] = (), room: int | None = None, stretch: int = 0) -> Iterator[Batch]:
        """The search below a prefix in short stretches, with up to ``room`` bodies each; 0 only counts."""
        if self._tables is None:
            yield from self._plain_batches(prefix, stretch or self.stretch)
            return
        from magic_algebra.search.search_kernel import search

        plan, steps, cells = self.plan, self.plan.problem.steps, len(self.plan.above)
        places, values = np.full(cells + 1, -1, np.int64), np.zeros(cells, np.int64)
        unused = np.arange((len(steps) + 63) // 64 * 64) < len(steps)
        for cell, place in plan.fixed:
            places[cell], values[cell], unused[place] = place, steps[place], False
        free = np.tile(np.packbits(unused, bitorder="little").view("<i8"), (len(plan.levels), 1))
        state = np.zeros((len(plan.levels) + 1, 4), np.int64)
        state[-1, 1] = 1
        if len(steps) < 63:
            state[0, 3] = sum(1 << len(steps) - 1 - int(place) for place in np.flatnonzero(unused))
        arrays = (
            *self._tables,
            np.array(prefix, np.int64),
            state,
            free,
            places,
            values,
            np.zeros(len(self._tables[1]), np.int64),
        )
        over = False
        while not over:
            found = np.empty((_BATCH_CELLS // cells + 1 if room is None else room, cells), np.int32)
            count, nodes, over = compiled(search)(*arrays, found, stretch or self.stretch)
            yield Batch(count, found[:count], nodes, over)

    def run(self, part: int, stop: Stop) -> int | None:
        """The number of bodies in a part."""
        count = 0
        for batch in self.batches(self.prefix(part), room=0):
            if stop.is_set():
                return None
            count += batch.solutions
        return count * len(self.plan.group)
