"""A count of bodies, and how a task becomes one."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.core.kinds import Kinds
from magic_algebra.core.reasons import Evidence
from magic_algebra.core.shapes import Shape
from magic_algebra.jobs.executors import Task
from magic_algebra.jobs.runner import Effort, Runner
from magic_algebra.language.domain import Domain
from magic_algebra.language.terms import Sort, Term
from magic_algebra.search.facts import CountNotBegun, NothingToCount

__all__ = [
    "BODIES",
    "CLASSES",
    "UNDEFINED",
    "Count",
    "Method",
    "Outcome",
    "complete_count",
    "count_at_once",
    "count_not_begun",
    "run_count",
    "with_tally",
]

# What a task may count by name, besides each value of a tallied term. True is 1 there, and false is 0.
BODIES, CLASSES, UNDEFINED = "bodies", "classes", "undefined"


@dataclass(frozen=True)
class Count(Drawn):
    """How many bodies there are. A count that is not ``complete`` covers ``done`` of its ``parts`` only.

    ``classes`` counts them up to rotation and reflection; it is None for a partial count, and where that is too much
    work. ``tally`` says how many of them have each value of the term ``tallied``, which divides by zero on
    ``undefined`` of them. The ``evidence`` is "solver" for a count from a formula.
    """

    shape: Shape
    kinds: Kinds
    count: int
    done: int
    parts: int
    method: str
    classes: int | None = None
    domain: Domain | None = field(default=None, repr=False)
    tallied: str | None = None
    tally: dict[Rational, int] | None = field(default=None, hash=False)
    undefined: int = 0
    evidence: Evidence = "exhaustive"

    @property
    def complete(self) -> bool:
        """Were all parts counted?"""
        return self.done == self.parts


class Method(NamedTuple):
    """A task, and what a result calls it."""

    name: str
    task: Task


class Outcome(NamedTuple):
    """A count, and what its task counted by name."""

    counted: Count
    named: Counter[str]


def count_at_once(domain: Domain, count: int, method: Fact | str) -> Count:
    """A count that needed no task."""
    return Count(domain.shape, domain.kinds, count, done=0, parts=0, method=str(method), domain=domain)


def count_not_begun(domain: Domain) -> Count:
    """The partial count for which there was no time at all."""
    return replace(count_at_once(domain, 0, CountNotBegun()), parts=1)


def complete_count(counted: Count) -> int:
    """The number of bodies, for work to which a partial count is of no use. Raises ``TimeUpError`` for one."""
    if not counted.complete:
        raise TimeUpError
    return counted.count


def run_count(domain: Domain, job: str, prepare: Callable[[], Method | Fact], effort: Effort) -> Outcome:
    """Add up the task that is prepared. A fact in its place says why there is no body."""
    deadline = Deadline(effort.timeout)
    try:
        method = deadline.run(prepare)
        runner = Runner(job, effort, deadline)
    except TimeUpError:
        return Outcome(count_not_begun(domain), Counter())
    with runner:
        if isinstance(method, Fact):
            return Outcome(count_at_once(domain, 0, NothingToCount(method)), Counter())
        total = runner.total(method.task)
    counted = Count(domain.shape, domain.kinds, total.value, total.done, total.parts, method.name, domain=domain)
    return Outcome(counted, total.named)


def _value(name: str, tallied: Term) -> Rational:
    return name == "1" if tallied.sort is Sort.TRUTH else ratio(Fraction(name))


def with_tally(outcome: Outcome, tallied: Term | None) -> Count:
    """The count of a task that counts by name."""
    counted, named = outcome.counted, +outcome.named
    bodies, classes, undefined = named.pop(BODIES, 0), named.pop(CLASSES, None), named.pop(UNDEFINED, 0)
    counted = replace(counted, count=bodies, classes=classes if counted.complete else None)
    if tallied is None:
        return counted
    tally = dict(sorted((_value(name, tallied), times) for name, times in named.items()))
    return replace(counted, tallied=str(tallied), tally=tally, undefined=undefined)
