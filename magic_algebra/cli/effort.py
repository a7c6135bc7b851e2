"""The flags for a long count, and its progress on standard error."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated

from typer import Option

from magic_algebra.cli.console import tell, tell_raw
from magic_algebra.cli.options import Timeout
from magic_algebra.core.clock import Deadline

if TYPE_CHECKING:
    from magic_algebra.jobs.runner import Effort

__all__ = ["EffortFlags", "clear_progress"]

Force = Annotated[bool, Option("--force", help="Start a job that is estimated to be out of reach.")]
Jobs = Annotated[int | None, Option("--jobs", metavar="N", help="Local threads. Default: all cores.")]
Checkpoint = Annotated[
    Path | None, Option("--checkpoint", metavar="FILE", help="Keep finished parts of a count here, and resume from it.")
]
Scheduler = Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="Run the count on this Dask cluster.")]

_BAR = 24
_LONGEST_SECONDS = 1e13  # a timedelta holds little more


class _Meter:
    """A bar on a terminal, and elsewhere a line now and then. Short counts show neither.

    Work that has only one part shows how long it has taken.
    """

    def __init__(self) -> None:
        self._every = 0.2 if sys.stderr.isatty() else 2.0
        self._created = self._began = self._shown = monotonic()
        self._done_at_first = 0
        self._done = self._parts = -1

    def __call__(self, done: int, parts: int) -> None:
        now = monotonic()
        if parts != self._parts or done < self._done:  # another count has begun
            self._began, self._done_at_first = now, done
        self._done, self._parts = done, parts
        if now - self._shown < self._every or not parts:
            return
        self._shown = now
        if parts == 1:
            if elapsed := timedelta(seconds=int(now - self._created)):
                self._show(f"Still working, {elapsed} so far")
            return
        line = f"{done:,} of {parts:,} parts"
        if done_since := done - self._done_at_first:
            seconds = (now - self._began) * (parts - done) / done_since
            line += f", about {timedelta(seconds=round(min(seconds, _LONGEST_SECONDS)))} left"
        self._show(line, bar=f"[{'#' * (_BAR * done // parts):{_BAR}}] ")

    def _show(self, line: str, bar: str = "") -> None:
        if sys.stderr.isatty():
            tell_raw(f"\r{bar + line:<78}"[:80])
        else:
            tell(line)
            self._every = min(2 * self._every, 60)


def clear_progress() -> None:
    """Wipe the bar, before a result is printed."""
    if sys.stderr.isatty():
        tell_raw("\r" + " " * 79 + "\r")


@dataclass(frozen=True)
class EffortFlags:
    """How a long count may run."""

    timeout: Timeout = None
    force: Force = False
    jobs: Jobs = None
    checkpoint: Checkpoint = None
    scheduler: Scheduler = None

    @contextmanager
    def watched(self, deadline: Deadline, stopped: str = "Stopped, so any count is partial.") -> Iterator[Effort]:
        """The effort for the time that is left, with progress shown while it lasts. Ctrl-C is told as ``stopped``."""
        from magic_algebra.jobs.runner import Effort

        try:
            yield Effort(
                jobs=self.jobs,
                checkpoint=self.checkpoint,
                scheduler=self.scheduler,
                timeout=deadline.timeout,
                force=self.force,
                progress=_Meter(),
            )
        except KeyboardInterrupt:
            clear_progress()
            tell(f"{stopped} The same command resumes it." if self.checkpoint else stopped)
            raise
        finally:
            clear_progress()
