"""Writing a list that may be empty, or cut short by its timeout."""

import sys
from collections.abc import Callable, Iterable, Iterator
from threading import Timer

from magic_algebra.cli.output import Output
from magic_algebra.core.clock import TimeUpError

__all__ = ["write_list"]

_PATIENCE = 8


def write_list(output: Output, chunks: Iterable[str], if_empty: Callable[[], str]) -> int:
    """Write the chunks as they come, and return the exit code. What was found before a timeout is kept."""
    status = 0

    def guarded() -> Iterator[str]:
        nonlocal status
        empty = True
        reminder = Timer(
            _PATIENCE, sys.stderr.write, ["Still searching for a first result. --timeout limits the wait.\n"]
        )
        reminder.daemon = True
        reminder.start()
        try:
            for chunk in chunks:
                if empty:
                    reminder.cancel()
                empty = False
                yield chunk
        except TimeUpError:
            sys.stderr.write("The time ran out, so this list is partial.\n")
            status = 3
        finally:
            reminder.cancel()
        if empty and not status and output.form == "text":
            yield from output.styled(output.screen.wrap(if_empty()))

    output.write(guarded())
    return status
