"""Checking a list of bodies as it comes, in batches."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from magic_algebra.core.bodies import Body
from magic_algebra.core.forms import ratio
from magic_algebra.core.kinds import HAS_EVERY_KIND, Kinds, read_kinds
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import Value
from magic_algebra.formats.entries import Damage
from magic_algebra.formats.reading import Listed
from magic_algebra.properties.checking import Profile, Report
from magic_algebra.properties.gathering import Bodies, gather

__all__ = ["Batch", "Damaged", "list_kinds", "survey"]


class Damaged(NamedTuple):
    """An entry that cannot be read, with its number in the list."""

    number: int
    line: int
    reason: str


@dataclass(frozen=True)
class Batch:
    """Checked entries, numbered from ``first``. ``sorts`` has for each the place of its profile in ``profiles``."""

    first: int
    read: Bodies
    kinds: Kinds
    profiles: Sequence[Profile]
    sorts: Sequence[int]

    def report(self, place: int) -> Report:
        """Everything about the body at a place in the batch."""
        return Report(self.read.body(place), self.kinds)

    @property
    def numbers(self) -> range:
        """The numbers of the entries in the whole list."""
        return range(self.first, self.first + len(self.sorts))

    @cached_property
    def line_sums(self) -> list[Value]:
        """The line sums, which mean something for the bodies that hold."""
        bodies, denominator = self.read.cells, self.read.denominator
        if isinstance(bodies, Body):
            return [self.report(0).line_sum]
        sums: list[Value] = bodies.line_sums.tolist()
        return sums if denominator == 1 else [ratio(total, denominator) for total in sums]

    def counted(self) -> Iterator[tuple[Profile, int]]:
        """Each profile, with the number of its bodies."""
        return ((self.profiles[sort], times) for sort, times in Counter(self.sorts).items())


class _Profiles:
    """Bodies with one signature have one profile, so the plain methods need see only the first of them."""

    def __init__(self, kinds: Kinds) -> None:
        self._kinds = kinds
        self._known: dict[tuple[Shape, bool, int], Profile] = {}

    def _of_body(self, read: Bodies, place: int) -> Profile:
        return Profile.of(Report(read.body(place), self._kinds))

    def batch(self, first: int, read: Bodies) -> Batch:
        if isinstance(read.cells, Body):
            return Batch(first, read, self._kinds, [self._of_body(read, 0)], [0])
        signatures, places, sorts = np.unique(read.cells.signatures(), return_index=True, return_inverse=True)
        profiles = []
        for signature, place in zip(signatures.tolist(), places.tolist(), strict=True):
            key = (read.cells.shape, read.denominator == 1, signature)
            profiles.append(self._known.get(key) or self._of_body(read, place))
            if signature >= 0:
                self._known[key] = profiles[-1]
        return Batch(first, read, self._kinds, profiles, sorts.tolist())


def list_kinds(kind: str | Iterable[str]) -> Kinds:
    """The kinds to check a list for. A body for whose shape one is not defined is not of that kind."""
    return read_kinds(kind, HAS_EVERY_KIND)


def survey(listed: Listed, kinds: Kinds) -> Iterator[Batch | Damaged]:
    """Check the entries of a list, in their order."""
    profiles, number = _Profiles(kinds), 1
    for read in gather(listed):
        if isinstance(read, Damage):
            yield Damaged(number, *read)
            number += 1
        else:
            yield profiles.batch(number, read)
            number += len(read.lines)
