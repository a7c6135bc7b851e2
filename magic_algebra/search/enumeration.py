"""Listing and counting the solutions of a problem."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from magic_algebra.constructions.constructing import build
from magic_algebra.core import limits
from magic_algebra.core.bodies import Array
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import CheckError, LimitError
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import SUM
from magic_algebra.core.kinds import describe, rules_of
from magic_algebra.jobs.executors import Task
from magic_algebra.jobs.runner import Effort, scattered
from magic_algebra.jobs.streams import in_order
from magic_algebra.jumps.criterion import why_no_jumps
from magic_algebra.jumps.named import symmetric_recipe
from magic_algebra.search.annealing import annealed
from magic_algebra.search.backtracking import Backtracking
from magic_algebra.search.counts import Count, Method, run_count
from magic_algebra.search.estimates import estimate
from magic_algebra.search.keys import count_job
from magic_algebra.search.plans import all_symmetries, make_plan
from magic_algebra.search.problems import Problem
from magic_algebra.search.resuming import begun_search
from magic_algebra.search.sets import by_sets

__all__ = ["count_solutions", "rechecked", "require_reach", "solution_batches", "stretches"]

_BATCH_CELLS = 1 << 20
_ENDLESS_SECONDS = 10**8
_ANNEALING_TRIES = 1_000
_SMALL_BODY = 27


def _sets_for(problem: Problem) -> Task | None:
    return None if problem.domain.where else by_sets(problem)


def require_reach(problem: Problem, force: bool, advice: str = "", seconds_a_body: float = 0) -> None:
    """Refuse a problem whose complete search is hopeless, if so much time goes into each body besides."""
    if force or (not seconds_a_body and _sets_for(problem)) or problem.obstacle:
        return
    job = f"going through all {describe(problem.shape, problem.domain.kinds)}"
    limit = limits.FREE_CELLS if problem.domain.distinct else limits.FREE_CELLS_WITH_REPEATS
    if problem.choices > limit.most:
        raise LimitError(
            f"{job} is out of reach: {problem.choices} cells can be chosen freely. {advice}--force starts it anyway"
        )
    engine = Backtracking(make_plan(problem))
    seconds = engine.sampled_seconds if problem.domain.givens else engine.seconds
    if seconds_a_body:
        seconds += seconds_a_body * estimate(engine.plan).bodies
    limits.require_patience(job, seconds, force, advice)


def _counting_task(problem: Problem, effort: Effort) -> Method | Fact:
    """By sets where that applies, else by backtracking; or the obstacle that leaves nothing to count."""
    require_reach(problem, effort.force)
    if begun := begun_search(problem, effort):
        return Method("backtracking", begun)
    if sets := _sets_for(problem):
        return Method("sets", sets)
    return problem.obstacle or Method("backtracking", Backtracking(make_plan(problem)))


def count_solutions(problem: Problem, effort: Effort) -> Count:
    """The count; past the timeout, that of the parts which are done."""
    return run_count(problem.domain, count_job(problem), lambda: _counting_task(problem, effort), effort).counted


def _are_solutions(problem: Problem, places: Array) -> Array:
    """For each row, whether every equation and inequality adds up, with no number twice."""
    shape, steps = problem.shape, problem.steps
    forms = [*problem.constraints, *problem.inequalities]
    reach = max(sum(abs(w.numerator) for w in form.values()) for form in forms) * shape.order * (steps[-1] + 1)
    values = np.array(steps, np.int64 if reach < 2**62 else object)[places.T]
    known = dict(zip(shape.cells(), values, strict=True)) | {SUM: values[: shape.order].sum(axis=0)}
    sound = (np.diff(np.sort(places)) != 0).all(axis=1) if problem.domain.distinct else np.ones(len(places), bool)
    for form in problem.constraints:
        sound &= form.at(known) == 0
    for form in problem.inequalities:
        sound &= form.at(known) >= 0
    return np.asarray(sound)


def rechecked(problem: Problem, places: Array) -> Array:
    """The solutions, once every equation has been added up afresh and no number found twice."""
    if len(places) and not _are_solutions(problem, places).all():
        raise CheckError("a body that the search found failed its check")
    return places


def _least_images(places: Array, group: Array) -> Array:
    """Each body's least image in reading order."""
    images = places[:, group]
    alive = np.ones(images.shape[:2], bool)
    for cell in range(places.shape[1]):
        column = np.where(alive, images[:, :, cell], np.iinfo(places.dtype).max)
        alive &= column == column.min(axis=1, keepdims=True)
        if alive.sum() == len(places):
            break
    return np.asarray(images[np.arange(len(places)), alive.argmax(axis=1)])


def _starts(engine: Backtracking) -> Iterator[Array | None]:
    """Bodies that may be solutions: by jumps, by a construction, then by local search. None comes between tries."""
    problem = engine.plan.problem
    shape, kinds = problem.shape, problem.domain.kinds
    begins_evenly = problem.steps[: shape.size] == tuple(range(shape.size))
    may_build = problem.domain.distinct and begins_evenly
    if may_build and shape.size > _SMALL_BODY and not why_no_jumps(shape, rules_of(kinds)):
        yield np.asarray(symmetric_recipe(shape, rules_of(kinds)).body().to_numpy().ravel() - 1)
    if engine.seconds <= _ENDLESS_SECONDS:
        return
    if may_build and (body := build(shape.order, shape.dim, kinds).body) is not None:
        yield np.asarray(body.to_numpy().ravel() - 1)
    yield from islice(annealed(problem), _ANNEALING_TRIES)


def _first_solution(engine: Backtracking, deadline: Deadline) -> Array | None:
    """A solution to start from, where backtracking alone might take for ever to reach one."""
    problem = engine.plan.problem
    for places in _starts(engine):
        deadline.check()
        if places is not None:
            maps = all_symmetries(problem.shape) if problem.inequalities else None
            images = places[None] if maps is None else places[maps]
            if len(found := images[_are_solutions(problem, images)]):
                return np.asarray(found[0])
    return None


def stretches(problem: Problem, deadline: Deadline, classes: bool = False, threads: int = 1) -> Iterator[Array]:
    """The solutions that each short stretch of the search finds, which may be none."""
    if problem.obstacle:
        return
    plan = make_plan(problem)
    engine = Backtracking(plan)
    known = _first_solution(engine, deadline)
    width = max(1, _BATCH_CELLS // plan.group.size)
    prefixes = map(engine.prefix, scattered(engine.parts)) if known is None else engine.prefixes_around(known)
    for batch in in_order(map(engine.batches, prefixes), threads):
        found = rechecked(problem, batch.places)
        for first in range(0, max(len(found), 1), width):
            some = found[first : first + width]
            yield _least_images(some, plan.group) if classes else plan.images(some)
        deadline.check()


def solution_batches(problem: Problem, deadline: Deadline, classes: bool = False, threads: int = 1) -> Iterator[Array]:
    """All solutions in a reproducible order, a few at a time: one row of places in the set for each.

    With ``classes``, each comes alone for its images under the symmetries that the plan breaks.
    """
    return filter(len, stretches(problem, deadline, classes, threads))
