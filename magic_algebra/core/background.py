"""Work on a thread of its own, which its caller can give up on, even in the middle of a call to sympy."""

import ctypes
import sys
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import TIMEOUT_MAX, Event, Thread
from time import monotonic
from traceback import walk_stack
from types import FrameType
from typing import Generic, TypeVar

__all__ = ["Background", "is_delicate"]

Item = TypeVar("Item")
_TICK = 0.05  # waits are short, since a thread that waits sees neither Ctrl-C on Windows nor a halt
_UNWINDING_SECONDS = 1  # then it is halted again, as a finalizer may have swallowed the exception
_DELICATE = ("importlib", "numba")  # an import or a compile that is cut short may fail for good


def is_delicate(top: FrameType | None) -> bool:
    """Is the thread with this frame on top doing something that must not be cut short?"""
    frames = () if top is None else walk_stack(top)
    return any(frame.f_globals.get("__name__", "").startswith(_DELICATE) for frame, _ in frames)


@dataclass(frozen=True)
class _End:
    """No more items come, perhaps because of an error."""

    error: BaseException | None = None


class Background(Generic[Item]):
    """Makes the items on another thread, up to so many ``ahead`` of their reader.

    The work is halted when this is closed, or at the ``cutoff`` on the monotonic clock. A watcher sees to that,
    since the reader may itself be halted before it can.
    """

    def __init__(self, items: Iterable[Item], cutoff: float, ahead: int) -> None:
        self.exhausted = False
        self._cutoff, self._ahead = cutoff, ahead
        self._unwanted, self._has_room = Event(), Event()
        self._made: SimpleQueue[Item | _End] = SimpleQueue()
        self._thread = Thread(target=self._make, args=(items,), daemon=True)
        self._watcher = Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def _make(self, items: Iterable[Item]) -> None:
        try:
            for item in items:
                self._hand_over(item)
                if self._unwanted.is_set():
                    break
            if isinstance(items, Generator):
                items.close()
            self._hand_over(_End())
        except BaseException as error:
            self._hand_over(_End(error))

    def _hand_over(self, item: Item | _End) -> None:
        while not self._unwanted.is_set() and self._made.qsize() >= self._ahead:
            self._has_room.wait(_TICK)
            self._has_room.clear()
        if not self._unwanted.is_set():
            self._made.put(item)

    def __iter__(self) -> Iterator[Item]:
        """The items that come before the cutoff. An error in making them is raised here."""
        while monotonic() < self._cutoff:
            try:
                item = self._made.get(timeout=_TICK)
            except Empty:
                continue
            if self._made.qsize() == self._ahead // 2:  # waking the thread for each item would halve the speed
                self._has_room.set()
            if not isinstance(item, _End):
                yield item
                continue
            if item.error is not None:
                raise item.error
            self.exhausted = True
            return

    def close(self) -> None:
        """Have the work halted if it still runs. That is waited for only a moment."""
        self._unwanted.set()
        self._has_room.set()
        if not sys.is_finalizing():
            self._watcher.join(2 * _TICK)

    def _watch(self) -> None:
        """Start the thread, and in the end raise ``SystemExit`` in it, so that it unwinds as it would on Ctrl-C."""
        try:
            self._thread.start()
        except RuntimeError as error:  # the system has no room for a thread
            self._made.put(_End(error))
            return
        self._unwanted.wait(min(self._cutoff - monotonic(), TIMEOUT_MAX))
        self._unwanted.set()
        self._thread.join(_TICK)  # it ends by itself if it has another item by then
        while self._thread.is_alive():
            if not self._is_delicate():
                thread = ctypes.c_ulong(self._thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(SystemExit))
            self._thread.join(_UNWINDING_SECONDS)

    def _is_delicate(self) -> bool:
        top = sys._current_frames().get(self._thread.ident or 0)
        return self._thread.is_alive() and is_delicate(top)
