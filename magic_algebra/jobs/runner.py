"""Adding up the parts of long counts, with progress, a time limit and a checkpoint."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from itertools import count
from math import gcd
from time import monotonic

from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import InputError
from magic_algebra.jobs.checkpoints import Checkpoint
from magic_algebra.jobs.cluster import Cluster
from magic_algebra.jobs.executors import Amount, Executor, PartValue, Task, Threads, count_cores

__all__ = ["Effort", "Runner", "Total", "scattered"]

_SAVE_SECONDS = 0.25


@dataclass(frozen=True, kw_only=True)
class Effort:
    """How a long count may run.

    ``jobs`` is the number of local threads (default: all cores), ``checkpoint`` a file to resume from,
    ``scheduler`` the address of a Dask cluster, ``timeout`` in seconds, and ``force`` starts a count that is
    estimated to be out of reach. ``progress`` is called with the parts done and the parts in all.
    """

    jobs: int | None = None
    checkpoint: str | os.PathLike[str] | None = None
    scheduler: str | None = None
    timeout: float | None = None
    force: bool = False
    progress: Callable[[int, int], None] | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise InputError(f"--jobs is a number of threads from 1 up, got {self.jobs}")
        limits.THREADS.require(self.jobs or 1)

    @property
    def threads(self) -> int:
        """The number of local threads to use."""
        return self.jobs or count_cores()

    def require_one_piece(self, work: str) -> None:
        """Refuse what only a count in parts can honour."""
        if self.checkpoint or self.scheduler:
            raise InputError(f"{work} is worked out in one piece, so it takes neither --checkpoint nor --scheduler")


@dataclass
class Total:
    """The sum over the parts that are done: a ``value``, or for a task that counts by name, the ``named`` counts."""

    parts: int
    done: int = 0
    value: int = 0
    named: Counter[str] = field(default_factory=Counter)

    def add(self, amount: Amount) -> None:
        """Take in one more part."""
        self.done += 1
        if isinstance(amount, int):
            self.value += amount
        else:
            self.named.update(amount)
            limits.TALLY.require(len(self.named))

    @property
    def complete(self) -> bool:
        """Are all parts done?"""
        return self.done == self.parts


def scattered(size: int) -> Iterator[int]:
    """All of ``range(size)``, in a fixed order that jumps about by the golden ratio."""
    step = next(step for step in count(size * 6180339887498949 // 10**16) if gcd(step, size) == 1)
    return (k * step % size for k in range(size))


class Runner(ExitStack):
    """Runs the tasks of one job, as a context manager. ``job_key`` ties a checkpoint to the job."""

    def __init__(self, job_key: str, effort: Effort, deadline: Deadline) -> None:
        super().__init__()
        self._effort = effort
        self.deadline = deadline
        self._executor: Executor = Cluster(effort.scheduler, deadline) if effort.scheduler else Threads(effort.threads)
        self.callback(self._executor.close)
        self._checkpoint = None
        if effort.checkpoint is not None:
            try:
                self._checkpoint = self.enter_context(closing(Checkpoint(effort.checkpoint, job_key)))
            except BaseException:
                self.close()
                raise

    def total(self, task: Task) -> Total:
        """Add up the parts. They run in a scattered order, so that early progress predicts the rest."""
        key, parts = task.key, task.parts
        known = self._checkpoint.load(key) if self._checkpoint else {}
        total = Total(parts)
        for amount in known.values():
            total.add(amount)
        saved_at = monotonic()
        unsaved: list[PartValue] = []
        waiting = (part for part in scattered(parts) if part not in known)
        report = self._effort.progress or (lambda _done, _parts: None)
        report(total.done, parts)
        try:
            results = self.deadline.stream(self._executor.results(task, waiting))
            with suppress(TimeUpError), closing(results):
                for result in results:
                    if result is not None:
                        total.add(result.value)
                        unsaved.append(result)
                    report(total.done, parts)
                    if monotonic() - saved_at > _SAVE_SECONDS:
                        self._save(key, unsaved)
                        saved_at = monotonic()
                    self.deadline.check()
        finally:
            self._save(key, unsaved)
        return total

    def _save(self, key: str, unsaved: list[PartValue]) -> None:
        if self._checkpoint and unsaved:
            self._checkpoint.save(key, unsaved)
        unsaved.clear()
