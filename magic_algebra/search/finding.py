"""A few solutions of a problem, by the engine that suits it: backtracking, local search, then CP-SAT."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.forms import Form
from magic_algebra.jobs.runner import Effort, scattered
from magic_algebra.search.annealing import Patience, annealed
from magic_algebra.search.backtracking import Backtracking
from magic_algebra.search.enumeration import rechecked, solution_batches
from magic_algebra.search.plans import make_plan
from magic_algebra.search.problems import Problem
from magic_algebra.solvers.cpsat import LARGEST, Model
from magic_algebra.solvers.errors import UnfitError

__all__ = ["PLANNED_CHOICES", "Found", "find", "is_quick", "reachable_places"]

PLANNED_CHOICES = 16
_QUICK_SECONDS = 1.5
_PATIENT_SECONDS = 20
_BATCHES = 25
_PER_PART = 2
_TURN = 10
_NEAR_TRIES = 2_000
_RESTARTS = 100
_MOST_FROM_SOLVER = 100


@dataclass
class Found:
    """Solutions as places in the set. ``complete`` says that there are no others; ``solver``, on CP-SAT's word."""

    solutions: dict[tuple[int, ...], None] = field(default_factory=dict)
    complete: bool = False
    solver: bool = False

    def add(self, rows: Array) -> None:
        """Keep those that are new, in the order in which they came."""
        self.solutions.update(dict.fromkeys(map(tuple, rows.tolist())))


class _Dive(NamedTuple):
    """A search of so many nodes, with the choices after the first fixed to the ``later`` places."""

    later: tuple[int, ...]
    nodes: int


def _seconds(problem: Problem) -> float:
    if problem.obstacle:
        return 0
    return Backtracking(make_plan(problem)).seconds if problem.choices <= PLANNED_CHOICES else float("inf")


def is_quick(problem: Problem) -> bool:
    """Is going through all solutions expected to take a moment only?"""
    return _seconds(problem) < _QUICK_SECONDS


def _patience(problem: Problem, seconds: float) -> Patience:
    """Local search that comes near is a better bet than CP-SAT, but not than a complete search that soon ends."""
    tries = 100 + problem.shape.size**2 // 200
    return Patience(tries, tries + _NEAR_TRIES if seconds >= _PATIENT_SECONDS else tries)


def _glimpses(problem: Problem, seconds: float) -> Iterator[Array]:
    """What short dives into scattered parts find, in turns with what local search finds."""
    nothing = np.empty((0, problem.shape.size), np.int32)
    tries = annealed(problem, _patience(problem, seconds))
    local = (nothing if places is None else places[None] for places in tries)
    if problem.choices <= PLANNED_CHOICES:
        engine, nodes = Backtracking(make_plan(problem)), 0
        for part in islice(scattered(engine.parts), 40 * _BATCHES):
            for batch in islice(engine.batches(engine.prefix(part), room=2), _PER_PART):
                nodes += batch.nodes
                yield engine.plan.images(batch.places)
                yield from islice(local, _TURN * batch.nodes // engine.stretch)
            if nodes > _BATCHES * engine.stretch:
                break
    yield from local


def _ask_solver(problem: Problem, found: Found, wanted: int, deadline: Deadline) -> None:
    steps = problem.steps
    model = Model(problem.shape, problem.constraints, steps, distinct=problem.domain.distinct)
    for places in found.solutions:
        model.exclude([steps[place] for place in places])
    while len(found.solutions) < wanted:
        if (values := model.solve(deadline)) is None:
            found.complete = found.solver = True
            return
        found.add(rechecked(problem, np.searchsorted(steps, values)[None]))
        model.exclude(values)


def _gather(problem: Problem, seconds: float, found: Found, wanted: int, deadline: Deadline) -> None:
    """Try the engines in turn, until enough is found or one of them has seen all. Raises ``TimeUpError``."""
    deadline.check()
    if seconds >= _QUICK_SECONDS:
        for rows in _glimpses(problem, seconds):
            found.add(rechecked(problem, rows[:wanted]))
            if len(found.solutions) >= wanted:
                return
            deadline.check()
    if seconds >= _PATIENT_SECONDS and problem.steps[-1] < LARGEST and wanted <= _MOST_FROM_SOLVER:
        with suppress(UnfitError):  # then our own search takes over
            _ask_solver(problem, found, wanted, deadline)
            return
    for rows in solution_batches(problem, deadline, threads=Effort().threads):
        found.add(rows[: wanted + 1])
        if len(found.solutions) >= wanted:
            return
    found.complete = True


def find(problem: Problem, wanted: int, deadline: Deadline) -> Found:
    """At least so many solutions, or all there are, or as many as turn up before the deadline."""
    found, seconds = Found(), _seconds(problem)
    with suppress(TimeUpError):
        _gather(problem, seconds, found, wanted, deadline)
    return found


def _dives(engine: Backtracking) -> Iterator[_Dive]:
    """A short dive from the start, short ones from scattered later choices, and at last a long one from the start.

    A search in order can spend long below one barren choice, which the restarts get round.
    """
    size, depth = len(engine.plan.problem.steps), min(len(engine.plan.levels), 3) - 1
    short = max(1, engine.stretch // _RESTARTS)
    yield _Dive((), short)
    if depth:
        for number in islice(scattered(size**depth), _RESTARTS):
            yield _Dive(tuple(map(int, np.unravel_index(number, (size,) * depth))), short)
    yield _Dive((), engine.stretch)


def _witness(engine: Backtracking, place: int) -> Array | None:
    """A solution with this first choice, no rows if there is none, or None if a short search does not tell."""
    for dive in _dives(engine):
        batch = next(engine.batches([place, *dive.later], room=1, stretch=dive.nodes))
        if batch.solutions or (batch.last and not dive.later):
            return batch.places[:1]
    return None


def reachable_places(problem: Problem, cell: int, known: Sequence[int], deadline: Deadline) -> set[int] | None:
    """Every place whose number can stand in a cell, by a witness or a search for each; None if time runs out."""
    reached, refuted = set(known), set[int]()
    if problem.choices <= PLANNED_CHOICES:
        engine, witnesses = Backtracking(make_plan(problem, first=cell)), []
        for place in set(range(len(problem.steps))) - reached:
            if (witness := _witness(engine, place)) is not None:
                witnesses += witness.tolist()
                if not len(witness):
                    refuted.add(place)
            if not deadline.left:
                return None
        if witnesses:
            reached.update(rechecked(problem, np.array(witnesses))[:, cell].tolist())
    for place in sorted(set(range(len(problem.steps))) - reached - refuted):
        given = Form.of(problem.shape.cell(cell)) - problem.numbers[place]
        found = find(problem.with_givens(given), 1, deadline)
        if found.solutions:
            reached.add(place)
        elif not found.complete:
            return None
    return reached
