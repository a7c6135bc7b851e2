"""Listing and counting all bodies on a set of numbers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from magic_algebra.core import limits
from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import CheckError, LimitError
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import SUM
from magic_algebra.core.kinds import Kinds, describe, rules_of
from magic_algebra.core.shapes import Shape
from magic_algebra.core.symmetries import count_symmetries
from magic_algebra.formats.numbers import NumberSet
from magic_algebra.jobs.executors import Task
from magic_algebra.jobs.runner import Effort, Runner, scattered
from magic_algebra.jobs.streams import in_order
from magic_algebra.jumps.criterion import why_no_jumps
from magic_algebra.jumps.named import symmetric_recipe
from magic_algebra.search.annealing import annealed
from magic_algebra.search.backtracking import Backtracking
from magic_algebra.search.facts import CountNotBegun, NothingToCount
from magic_algebra.search.keys import count_job
from magic_algebra.search.plans import make_plan
from magic_algebra.search.problems import Problem, make_problem
from magic_algebra.search.sets import by_sets

__all__ = [
    "Count",
    "count_bodies",
    "count_solutions",
    "enumerate_bodies",
    "rechecked",
    "require_reach",
    "solution_batches",
]

_BATCH_CELLS = 1 << 20
_ENDLESS_SECONDS = 10**8
_ANNEALING_TRIES = 1_000
_SMALL_BODY = 27
_MOST_CHOICES = 30  # with more, planning alone would take seconds


@dataclass(frozen=True)
class Count(Drawn):
    """How many bodies there are. A count that is not ``complete`` covers ``done`` of its ``parts`` only."""

    shape: Shape
    kinds: Kinds
    count: int
    done: int
    parts: int
    method: str

    @property
    def complete(self) -> bool:
        """Were all parts counted?"""
        return self.done == self.parts

    @property
    def classes(self) -> int | None:
        """The count up to rotation and reflection; None while it is partial."""
        return self.count // count_symmetries(self.shape) if self.complete else None


def require_reach(problem: Problem, force: bool, advice: str = "") -> None:
    """Refuse a problem whose complete search is hopeless."""
    if force or by_sets(problem) or problem.obstacle:
        return
    job = f"going through all {describe(problem.shape, problem.domain.kinds)}"
    if problem.choices > _MOST_CHOICES:
        raise LimitError(
            f"{job} is out of reach: {problem.choices} cells can be chosen freely. {advice}--force starts it anyway"
        )
    limits.require_patience(job, Backtracking(make_plan(problem)).seconds, force, advice)


def _counting_task(problem: Problem, force: bool) -> Task | Fact:
    """By sets where that applies, else by backtracking; or the obstacle that leaves nothing to count."""
    require_reach(problem, force)
    if sets := by_sets(problem):
        return sets
    return problem.obstacle or Backtracking(make_plan(problem))


def count_solutions(problem: Problem, effort: Effort) -> Count:
    """The count; past the timeout, that of the parts which are done."""
    shape, kinds, deadline = problem.shape, problem.domain.kinds, Deadline(effort.timeout)
    try:
        task = deadline.run(lambda: _counting_task(problem, effort.force))
        runner = Runner(count_job(problem), effort, deadline)
    except TimeUpError:
        return Count(shape, kinds, 0, done=0, parts=1, method=str(CountNotBegun()))
    with runner:
        if isinstance(task, Fact):
            return Count(shape, kinds, 0, done=0, parts=0, method=str(NothingToCount(task)))
        tally = runner.total(task)
    method = "backtracking" if isinstance(task, Backtracking) else "sets"
    return Count(shape, kinds, tally.value, tally.done, tally.parts, method)


def rechecked(problem: Problem, places: Array) -> Array:
    """The solutions, once every equation has been added up afresh and no number found twice."""
    shape, steps = problem.shape, problem.steps
    forms = problem.constraints
    reach = max(sum(abs(w.numerator) for w in form.values()) for form in forms) * shape.order * (steps[-1] + 1)
    values = np.array(steps, np.int64 if reach < 2**62 else object)[places.T]
    known = dict(zip(shape.cells(), values, strict=True)) | {SUM: values[: shape.order].sum(axis=0)}
    repeated = problem.domain.distinct and (np.diff(np.sort(places)) == 0).any()
    if repeated or any(np.asarray(form.at(known)).any() for form in forms):
        raise CheckError("a body that the search found failed its check")
    return places


def _least_images(places: Array, group: Array) -> Array:
    """Each body's least image in reading order."""
    images = places[:, group]
    alive = np.ones(images.shape[:2], bool)
    for cell in range(places.shape[1]):
        column = np.where(alive, images[:, :, cell], np.iinfo(np.int32).max)
        alive &= column == column.min(axis=1, keepdims=True)
        if alive.sum() == len(places):
            break
    return np.asarray(images[np.arange(len(places)), alive.argmax(axis=1)])


def _first_solution(engine: Backtracking, deadline: Deadline) -> Array | None:
    """A solution to start from, where backtracking alone might take for ever to reach one."""
    problem = engine.plan.problem
    shape, rules = problem.shape, rules_of(problem.domain.kinds)
    is_plain = problem.has_normal_steps and not problem.domain.givens
    if shape.size > _SMALL_BODY and is_plain and not why_no_jumps(shape, rules):
        return np.asarray(symmetric_recipe(shape, rules).body().to_numpy().ravel() - 1)
    if engine.seconds <= _ENDLESS_SECONDS:
        return None
    for places in islice(annealed(problem), _ANNEALING_TRIES):
        deadline.check()
        if places is not None:
            return places
    return None


def solution_batches(problem: Problem, deadline: Deadline, classes: bool = False, threads: int = 1) -> Iterator[Array]:
    """All solutions in a reproducible order, a few at a time: one row of places in the set for each."""
    if problem.obstacle:
        return
    plan = make_plan(problem)
    if classes and len(plan.group) < count_symmetries(problem.shape):
        raise LimitError(f"a {problem.shape} has too many symmetries to list one body of each class")
    engine = Backtracking(plan)
    known = _first_solution(engine, deadline)
    width = max(1, _BATCH_CELLS // plan.group.size)
    prefixes = map(engine.prefix, scattered(engine.parts)) if known is None else engine.prefixes_around(known)
    for batch in in_order(map(engine.batches, prefixes), threads):
        found = rechecked(problem, batch.places) if batch.solutions else batch.places
        for first in range(0, len(found), width):
            some = found[first : first + width]
            yield _least_images(some, plan.group) if classes else some[:, plan.group].reshape(-1, problem.shape.size)
        deadline.check()


def enumerate_bodies(
    order: int = 3,
    dim: int = 2,
    kind: str | Iterable[str] = "magic",
    *,
    numbers: NumberSet | None = None,
    classes: bool = False,
    timeout: float | None = None,
) -> Iterator[Body]:
    """Stream every body on a set of numbers, 1..n^d by default, in constant memory and a reproducible order.

    With ``classes``, the least image of each class comes alone. Raises ``TimeUpError`` past the timeout.

    >>> list(enumerate_bodies(3, classes=True))
    [Body([[2, 7, 6], [9, 5, 1], [4, 3, 8]])]
    """
    problem = make_problem(order, dim, kind, numbers)
    deadline = Deadline(timeout)
    batches = deadline.stream(solution_batches(problem, deadline, classes, Effort().threads))
    return (problem.body(places) for batch in batches for places in batch)


def count_bodies(
    order: int = 3,
    dim: int = 2,
    kind: str | Iterable[str] = "magic",
    *,
    numbers: NumberSet | None = None,
    effort: Effort | None = None,
) -> Count:
    """Count the bodies on a set of numbers, 1..n^d by default, on all cores.

    >>> count_bodies(3, numbers="1..17:2").count
    8
    """
    return count_solutions(make_problem(order, dim, kind, numbers), effort or Effort())
