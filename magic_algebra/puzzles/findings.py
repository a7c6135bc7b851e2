"""What the engines of ``solve`` are asked for, and what they hand back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.clock import Deadline
from magic_algebra.core.facts import Fact, Step
from magic_algebra.core.forms import Variable
from magic_algebra.core.reasons import Evidence
from magic_algebra.core.values import Value
from magic_algebra.jobs.runner import Effort
from magic_algebra.puzzles.asks import Ask
from magic_algebra.puzzles.statement import Answer, Puzzle, Status

if TYPE_CHECKING:
    from magic_algebra.search.counts import Count

__all__ = ["Findings", "Possible", "Wishes", "merge", "values_in"]

Item = TypeVar("Item")
Possible: TypeAlias = "set[Value] | None"  # all the values of something that is asked; None if they are not known
_ALWAYS_KEPT = 50


@dataclass(frozen=True)
class Wishes:
    """How far to go: how many solutions to keep, whether to count them, and with what effort."""

    keep: int
    count: bool
    deadline: Deadline
    effort: Effort

    @property
    def enough(self) -> int:
        """How many solutions to look for. It takes two to tell one from several."""
        return max(self.keep, 2)

    @property
    def every_solution(self) -> bool:
        """Must all solutions be visited, to count or to keep them?"""
        return self.count or self.keep >= limits.SOLUTIONS.most

    @property
    def effort_left(self) -> Effort:
        """The effort, with the time that remains."""
        return replace(self.effort, timeout=self.deadline.timeout)

    def counts_in_parts(self, is_quick: bool) -> bool:
        """Is the count a job of its own, which can be resumed or spread over a cluster?"""
        return self.count and bool(self.effort.checkpoint or self.effort.scheduler or not is_quick)

    def in_time(self, solutions: Iterable[Item], share: float = 1) -> Iterator[Item]:
        """The first few solutions, and the others for as long as this share of the remaining time lasts."""
        deadline = self.deadline.within(share * self.deadline.left)
        for place, solution in enumerate(solutions):
            if place >= _ALWAYS_KEPT and not deadline.left:
                return
            yield solution


@dataclass
class Findings:
    """What one engine found out. ``values`` has an entry for each ask.

    ``samples`` are further solutions that are not shown, but may tell that something varies. With
    ``has_fixed_sum``, the engine knows that all solutions have one line sum. Its reason and steps may need some cells,
    or the line sum, to be deduced first: it ``rests_on`` those.
    """

    answers: list[Answer] = field(default_factory=list)
    count: int | None = None
    values: list[Possible] = field(default_factory=list)
    parameters: Sequence[str] = ()
    example: Body | None = None
    reason: Fact | None = None
    evidence: Evidence | None = None
    steps: list[Step] = field(default_factory=list)
    clash: tuple[Variable, ...] = ()
    partial_count: int | None = None
    samples: Sequence[Answer] = ()
    has_fixed_sum: bool = False
    rests_on: Sequence[Variable] | None = None

    @classmethod
    def impossible(cls, puzzle: Puzzle, reason: Fact) -> Findings:
        """No solution, by algebra alone."""
        return cls(count=0, values=[set() for _ in puzzle.asks], reason=reason, evidence="symbolic")

    @classmethod
    def undecided(cls, puzzle: Puzzle, reason: Fact) -> Findings:
        """No verdict."""
        return cls(values=[None for _ in puzzle.asks], reason=reason)

    def with_count(self, counted: Count) -> Findings:
        """The same with a count of all solutions, or with what it had reached."""
        if counted.complete:
            return replace(self, count=counted.count, evidence="exhaustive")
        return replace(self, count=None, partial_count=counted.count)

    @property
    def has_every_answer(self) -> bool:
        """Were the solutions counted, and all of them kept?"""
        return self.count is not None and self.count <= len(self.answers)

    @property
    def status(self) -> Status:
        """The verdict."""
        if self.parameters:
            return "family"
        if len({answer.body for answer in self.answers[:_ALWAYS_KEPT]}) > 1:
            return "several"
        if self.count is None:
            return "undecided"
        if self.count == 0:
            return "none"
        return "unique" if self.count == 1 else "several"


def values_in(answers: Iterable[Answer], ask: Ask) -> Possible:
    """The values of an ask in these answers; None if one cannot be worked out."""
    values = {answer.value_of(ask) for answer in answers}
    return None if None in values else values


def _joint_count(parts: Sequence[Findings], answers: Sequence[Answer]) -> int | None:
    """The number of different bodies; None if a part is uncounted, or may share bodies that were not kept."""
    counts = [part.count for part in parts if part.count is not None]
    if len(counts) < len(parts):
        return None
    shared = len(answers) - len({answer.body for answer in answers})
    if shared and sum(counts) > len(answers):
        return None
    return sum(counts) - shared


def merge(parts: Sequence[Findings]) -> Findings:
    """The findings of all cases of the letters together."""
    live = [part for part in parts if part.count != 0] or parts[:1]
    if len(live) == 1:
        return live[0]
    answers = [answer for part in live for answer in part.answers]
    columns = zip(*(part.values for part in live), strict=True)
    return replace(
        max(live, key=lambda part: len(part.parameters)),
        answers=answers,
        count=_joint_count(live, answers),
        values=[None if None in column else set().union(*column) for column in columns],
        samples=[sample for part in live for sample in part.samples],
        has_fixed_sum=False,
        reason=next((part.reason for part in live if part.reason), None),
    )
