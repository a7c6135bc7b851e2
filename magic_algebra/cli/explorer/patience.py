"""What a process that lives on owes its libraries: they load once, ahead of need, and Ctrl-C never breaks them."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread, Timer, current_thread, main_thread
from types import FrameType

from magic_algebra.core.background import is_delicate

__all__ = ["WarmUp", "careful_interrupts"]

_RETRY_SECONDS = 0.05


def _warm_up() -> None:
    """Answer two small questions unseen. What goes wrong here will be told when a real one meets it."""
    with suppress(Exception):
        from magic_algebra.claims.deciding import claim
        from magic_algebra.puzzles.solving import solve

        for result in (claim("a11 + a33 = 2a22"), claim("a11 = a33"), solve("x * *; * ? 2; * 1 *")):
            str(result)


class WarmUp:
    """Loads the libraries while the first line is typed."""

    def __init__(self) -> None:
        self._thread = Thread(target=_warm_up, daemon=True)

    def start(self) -> None:
        """Begin, unless it has begun."""
        if self._thread.ident is None:
            self._thread.start()

    def wait(self) -> None:
        """Call this before using the library, as two threads must not import it at once."""
        self.start()
        self._thread.join()


@contextmanager
def careful_interrupts() -> Iterator[None]:
    """Put Ctrl-C off until an import or a compile is over. One that is cut short would spoil every later line."""
    if current_thread() is not main_thread() or signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        yield
        return
    retries: list[Timer] = []

    def interrupt(number: int, frame: FrameType | None) -> None:
        if not is_delicate(frame):
            raise KeyboardInterrupt
        retries.append(Timer(_RETRY_SECONDS, signal.raise_signal, [number]))
        retries[-1].start()

    usual = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        for retry in retries:
            retry.cancel()
        signal.signal(signal.SIGINT, usual)
