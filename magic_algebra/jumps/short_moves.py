"""Every valid combination within a reach, once, with no long wait for the first. This serves one order and all.

A sweep through the classes of the box makes the list complete. Wherever it finds nothing, the local search gets a turn.
What that finds ahead of the sweep is listed at once, and remembered until the sweep comes by.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice, pairwise
from math import gcd
from random import Random
from typing import Generic, Protocol, TypeVar

from magic_algebra.core.clock import Deadline
from magic_algebra.jobs.runner import scattered
from magic_algebra.jumps.boxes import Box, Label, Vectors
from magic_algebra.jumps.local_search import Goal, proposals
from magic_algebra.jumps.modular import Matrix, extend, identity

__all__ = ["Judge", "Judged", "ShortMoves"]

Verdict = TypeVar("Verdict", covariant=True)
_SMALL_BOX = 200_000  # combinations
_SHORT_SWEEP = 200_000  # classes
_REMEMBERED = 100_000
_STEPS_A_TURN = 200  # of the local search
_WORK_A_TURN = 10_000  # of the sweep, where a class counts as d^3


class Judge(Protocol[Verdict]):
    """What decides on vectors in a notation. It has the last word, so a wrong proposal does no harm."""

    @property
    def notation(self) -> str:
        """How to read the vectors."""

    @property
    def goal(self) -> Goal:
        """What the local search should aim at."""

    @property
    def sieve(self) -> int:
        """A number mod which all valid vectors have an A of units; 1 if none is known."""

    def hunches(self, reach: int) -> Iterator[Vectors | None]:
        """Proposals of its own, if it has any. None is a step without one."""

    def verdict(self, vectors: Vectors) -> Verdict | None:
        """None if the vectors are not valid, and else something that serves for all their mirror images."""

    def representative(self, vectors: Vectors) -> Vectors:
        """The one mirror image of valid vectors that stands for their class."""


@dataclass(frozen=True)
class Judged(Generic[Verdict]):
    """Valid vectors, with the verdict on their class."""

    vectors: Vectors
    verdict: Verdict = field(compare=False)


@dataclass(frozen=True)
class ShortMoves(Generic[Verdict]):
    """The valid combinations in a box; with ``classes``, one of each set of mirror images."""

    box: Box
    judge: Judge[Verdict]
    classes: bool
    deadline: Deadline

    @property
    def dim(self) -> int:
        """The dimension."""
        return self.box.dim

    def _judged(self, vectors: Vectors) -> Judged[Verdict] | None:
        self.deadline.check()
        verdict = self.judge.verdict(vectors)
        return None if verdict is None else Judged(vectors, verdict)

    def _as_listed(self, found: Judged[Verdict]) -> Judged[Verdict]:
        return Judged(self.judge.representative(found.vectors), found.verdict) if self.classes else found

    def _one_by_one(self) -> Iterator[Judged[Verdict]]:
        """A small box needs no search. Its scattered order mixes the classes."""
        judged = cache(lambda label: self._judged(self.box.member(label)))
        for number in scattered(self.box.size):
            vectors = self.box.numbered(number)
            if member := judged(self.box.label(vectors)):
                found = Judged(vectors, member.verdict)
                if self._as_listed(found) == found:
                    yield found

    def _is_hopeless(self, rows: Matrix) -> bool:
        """Do these first rows of the table rule out an A of units?

        The later columns of A span what is orthogonal to the first rows of J. So that must not vanish in any place.
        """
        if (n := self.judge.sieve) == 1:
            return False
        columns: Matrix | None = identity(self.dim)
        for k, row in enumerate(rows):
            differences = [later - earlier for earlier, later in pairwise((0, *row))]
            columns = columns and extend(columns, k, differences if self.judge.notation == "step" else row, n)
        return columns is None or any(gcd(n, *place) != 1 for place in zip(*columns[len(rows) :], strict=True))

    def _early(self, proposed: Iterator[Vectors | None], swept: Label, ahead: set[Label]) -> Iterator[Judged[Verdict]]:
        """One turn of the local search. The classes that it brings up are added to those known ahead of the sweep."""
        for vectors in filter(None, proposed):
            label = self.box.label(vectors)
            if label > swept and label not in ahead:
                ahead.add(label)
                if found := self._judged(vectors):
                    yield found

    def _one_of_each_class(self) -> Iterator[Judged[Verdict]]:
        sweep = self.box.labels(self._is_hopeless)
        proposed = proposals(self.box, self.judge.notation, self.judge.goal)
        hunches = self.judge.hunches(self.box.reach)
        ahead: set[Label] = set()
        while stretch := list(islice(sweep, max(1, _WORK_A_TURN // self.dim**3))):
            self.deadline.check()
            is_barren = True
            for label in stretch:
                if label in ahead:
                    ahead.remove(label)
                elif len(label) == self.dim and (found := self._judged(self.box.member(label))):
                    is_barren = False
                    yield found
            if is_barren and len(ahead) < _REMEMBERED:
                turn = chain(islice(proposed, _STEPS_A_TURN), islice(hunches, max(1, _STEPS_A_TURN // self.dim)))
                yield from self._early(turn, stretch[-1], ahead)

    def _class_by_class(self) -> Iterator[Judged[Verdict]]:
        for found in self._one_of_each_class():
            if self.classes:
                yield self._as_listed(found)
                continue
            for image in self.box.mirror_images(found.vectors):
                self.deadline.check()
                yield Judged(image, found.verdict)

    def stream(self) -> Iterator[Judged[Verdict]]:
        """Each once, in a reproducible order and in bounded memory."""
        return self._one_by_one() if self.box.size <= _SMALL_BOX else self._class_by_class()

    def ends_if_short(self) -> bool:
        """Does the sweep soon come to its end?"""
        return next(islice(self.box.labels(lambda rows: False), _SHORT_SWEEP, None), None) is None

    def draw(self, random: Random) -> Judged[Verdict] | None:
        """One try at a random combination. All classes have the same size, so they too have the same chance."""
        found = self._judged(self.box.numbered(random.randrange(self.box.size)))
        return None if found is None else self._as_listed(found)
