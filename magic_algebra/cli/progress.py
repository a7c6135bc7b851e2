"""Progress of a long count, on standard error."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from magic_algebra.cli.console import tell, tell_raw

if TYPE_CHECKING:
    from magic_algebra.jobs.runner import Effort

__all__ = ["clear_progress", "watched_effort"]

_BAR = 24


class _Meter:
    """A bar on a terminal, and elsewhere a line now and then. Short counts show neither."""

    def __init__(self) -> None:
        self._every = 0.2 if sys.stderr.isatty() else 2.0
        self._last = (-1, -1)
        self._began, self._first, self._shown = monotonic(), 0, monotonic()

    def __call__(self, done: int, parts: int) -> None:
        now = monotonic()
        if parts != self._last[1] or done < self._last[0]:
            self._began, self._first = now, done
        self._last = done, parts
        if now - self._shown < self._every or not parts:
            return
        self._shown, fresh = now, done - self._first
        seconds = (now - self._began) * (parts - done) / fresh if fresh else None
        left = f", about {timedelta(seconds=round(min(seconds, 1e13)))} left" if seconds is not None else ""
        line = f"{done:,} of {parts:,} parts{left}"
        if sys.stderr.isatty():
            tell_raw(f"\r[{'#' * (_BAR * done // parts):{_BAR}}] {line:<50}"[:80])
        else:
            tell(line)
            self._every = min(2 * self._every, 60)


def clear_progress() -> None:
    """Wipe the bar, before a result is printed."""
    if sys.stderr.isatty():
        tell_raw("\r" + " " * 79 + "\r")


@contextmanager
def watched_effort(
    jobs: int | None, checkpoint: Path | None, scheduler: str | None, timeout: float | None, force: bool
) -> Iterator[Effort]:
    """The effort that the flags ask for, with progress shown while it lasts."""
    from magic_algebra.jobs.runner import Effort

    try:
        yield Effort(
            jobs=jobs, checkpoint=checkpoint, scheduler=scheduler, timeout=timeout, force=force, progress=_Meter()
        )
    except KeyboardInterrupt:
        clear_progress()
        tell("Stopped, so any count is partial." + (" The same command resumes it." if checkpoint else ""))
        raise
    finally:
        clear_progress()
