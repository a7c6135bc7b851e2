"""Work on a thread of its own, which its caller can give up on, even in the middle of a call to sympy."""

import ctypes
import sys
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Event, Thread
from time import monotonic
from traceback import walk_stack
from typing import Generic, TypeVar

__all__ = ["Background"]

Item = TypeVar("Item")
_TICK = 0.05  # waits are short, since a thread that waits sees neither Ctrl-C on Windows nor a halt
_DELICATE = ("importlib", "numba")  # an import or a compile that is cut short may fail for good


@dataclass(frozen=True)
class _End:
    """No more items come, perhaps because of an error."""

    error: BaseException | None = None


class Background(Generic[Item]):
    """Makes the items on another thread, up to so many ``ahead`` of their reader. Close it when done."""

    def __init__(self, items: Iterable[Item], ahead: int) -> None:
        self.exhausted = False
        self._wanted = True
        self._ahead, self._has_room = ahead, Event()
        self._made: SimpleQueue[Item | _End] = SimpleQueue()
        self._thread = Thread(target=self._make, args=(items,), daemon=True)
        self._thread.start()

    def _make(self, items: Iterable[Item]) -> None:
        try:
            for item in items:
                self._hand_over(item)
                if not self._wanted:
                    break
            if isinstance(items, Generator):
                items.close()
            self._hand_over(_End())
        except BaseException as error:
            self._hand_over(_End(error))

    def _hand_over(self, item: Item | _End) -> None:
        while self._wanted and self._made.qsize() >= self._ahead:
            self._has_room.wait(_TICK)
            self._has_room.clear()
        self._made.put(item)

    def items_until(self, cutoff: float) -> Iterator[Item]:
        """The items that come before this reading of the monotonic clock. An error in making them is raised here."""
        while monotonic() < cutoff:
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
        """Halt the work if it still runs. That is waited for only a moment."""
        self._wanted = False
        self._has_room.set()
        if sys.is_finalizing():
            return
        self._thread.join(_TICK)  # it ends by itself if it has another item by then
        if self._thread.is_alive():
            Thread(target=self._halt, daemon=True).start()
            self._thread.join(_TICK)

    def _halt(self) -> None:
        """Raise ``SystemExit`` in the thread, which then unwinds as it would on Ctrl-C."""
        while self._is_delicate():
            self._thread.join(_TICK)
        if self._thread.is_alive():
            thread = ctypes.c_ulong(self._thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(SystemExit))

    def _is_delicate(self) -> bool:
        top = sys._current_frames().get(self._thread.ident or 0)
        if top is None or not self._thread.is_alive():
            return False
        return any(frame.f_globals.get("__name__", "").startswith(_DELICATE) for frame, _ in walk_stack(top))
