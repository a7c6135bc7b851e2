"""The one time limit.

A search looks at its ``Deadline`` now and then, so that it can hand back what it has found. Nothing depends on
that, though: each entry point gives its work to ``Deadline.run`` or ``Deadline.stream``, which stop waiting for it.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from math import inf
from time import monotonic
from typing import TypeVar

from magic_algebra.core.background import Background
from magic_algebra.core.errors import InputError

__all__ = ["Deadline", "TimeUpError"]

Item = TypeVar("Item")
_GRACE_SECONDS = 0.4  # for a search that has seen the time to hand back its findings


class TimeUpError(Exception):
    """The time ran out. Whoever set the deadline turns this into "undecided"."""


class Deadline:
    """A moment so many seconds from now; None is never."""

    def __init__(self, seconds: float | None) -> None:
        if seconds is not None and not seconds >= 0:
            raise InputError(f"the timeout is a number of seconds from 0 up, got {seconds}")
        self._end = inf if seconds is None else monotonic() + seconds

    @property
    def left(self) -> float:
        """The seconds that remain."""
        return max(0.0, self._end - monotonic())

    @property
    def timeout(self) -> float | None:
        """The same as an argument for a further call; None is never."""
        return None if self._end == inf else self.left

    def check(self) -> None:
        """Raise ``TimeUpError`` once the moment has come."""
        if monotonic() >= self._end:
            raise TimeUpError

    def within(self, seconds: float) -> Deadline:
        """This deadline, or an earlier one so many seconds from now."""
        return Deadline(min(seconds, self.left))

    def stream(self, items: Iterable[Item], ahead: int = 16) -> Generator[Item, None, None]:
        """The items as they come. Just after the deadline, whatever makes them is halted with ``TimeUpError``.

        Up to ``ahead`` of them are made before they are asked for. Small items flow faster with more.
        """
        if self._end == inf:
            yield from items
            return
        cutoff = self._end + _GRACE_SECONDS
        if monotonic() >= cutoff:
            raise TimeUpError
        with closing(Background(items, cutoff, ahead)) as background:
            yield from background
            if not background.exhausted:
                raise TimeUpError

    def run(self, work: Callable[[], Item]) -> Item:
        """What the work returns, under the same rule as ``stream``.

        >>> Deadline(60).run(lambda: 6 * 7)
        42
        """

        def outcome() -> Iterator[Item]:
            yield work()

        (result,) = self.stream(outcome())
        return result
