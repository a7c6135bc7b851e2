"""Where the parts of a count run: the interface, and local threads."""

import os
from collections.abc import Generator, Iterator
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import NamedTuple, Protocol, TypeAlias

__all__ = ["TICK", "Amount", "Executor", "PartValue", "Results", "Stop", "Task", "Threads", "count_cores"]

TICK = 0.1

# What a part comes to: one count, or several by name.
Amount: TypeAlias = int | dict[str, int]


class PartValue(NamedTuple):
    """A finished part of a count."""

    part: int
    value: Amount


Results = Generator[PartValue | None, None, None]


class Stop(Protocol):
    """A signal that a part looks at now and then, such as a ``threading.Event``."""

    def is_set(self) -> bool:
        """Is the part no longer wanted?"""


class Task(Protocol):
    """A count in independent parts, whose values add up. It can be pickled."""

    @property
    def key(self) -> str:
        """Names the task and its split: the same key means the same parts."""

    @property
    def parts(self) -> int:
        """The number of parts."""

    def run(self, part: int, stop: Stop) -> Amount | None:
        """The value of a part, or None if ``stop`` was set before it was done."""


class Executor(Protocol):
    """Runs parts somewhere."""

    def results(self, task: Task, parts: Iterator[int]) -> Results:
        """Each part once with its value, in any order; None at least every tenth of a second while waiting."""

    def close(self) -> None:
        """Let go of whatever it holds."""


def count_cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Crew:
    """What the threads of one task share. Each reports its finished parts, any error, and None when it ends."""

    def __init__(self, task: Task, parts: Iterator[int]) -> None:
        self._task = task
        self._parts = parts
        self._turn = Lock()
        self.stop = Event()
        self.reports: SimpleQueue[PartValue | BaseException | None] = SimpleQueue()

    def work(self) -> None:
        try:
            while not self.stop.is_set():
                with self._turn:
                    part = next(self._parts, None)
                if part is None or (value := self._task.run(part, self.stop)) is None:
                    break
                self.reports.put(PartValue(part, value))
        except BaseException as error:
            self.reports.put(error)
        self.reports.put(None)


class Threads:
    """Local threads. Kernels release the interpreter lock, so each thread keeps a core busy."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs

    def results(self, task: Task, parts: Iterator[int]) -> Results:
        crew = _Crew(task, parts)
        working = min(self._jobs, task.parts)
        for _ in range(working):
            Thread(target=crew.work, daemon=True).start()
        try:
            while working:
                try:
                    report = crew.reports.get(timeout=TICK)
                except Empty:
                    yield None
                    continue
                if isinstance(report, BaseException):
                    raise report
                if report is None:
                    working -= 1
                yield report
        finally:
            crew.stop.set()

    def close(self) -> None:
        """Threads end with their task."""
