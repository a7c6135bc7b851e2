"""Writing a list that may be empty, or cut short by its timeout."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from threading import Timer

from magic_algebra.cli.console import tell
from magic_algebra.cli.output import Output
from magic_algebra.core.clock import TimeUpError

__all__ = ["write_list"]

_PATIENCE = 8


def _first(chunks: Iterator[str]) -> str | None:
    reminder = Timer(_PATIENCE, tell, ["Still searching for a first result. --timeout limits the wait."])
    reminder.daemon = True
    reminder.start()
    try:
        return next(filter(None, chunks), None)
    finally:
        reminder.cancel()


def write_list(output: Output, chunks: Iterable[str], if_empty: Callable[[], str]) -> int:
    """Write the chunks as they come, and return the exit code. What was found before a timeout is kept."""
    status = 0

    def until_time_is_up() -> Iterator[str]:
        nonlocal status
        try:
            yield from chunks
        except TimeUpError:
            tell("The time ran out, so this list is partial.")
            status = 3

    rest = until_time_is_up()
    if (first := _first(rest)) is not None:
        output.write(chain([first], rest))
        return status
    output.spare_file("There is nothing to list")
    says_why = not status and output.form == "text"
    output.write(output.styled(output.screen.wrap(if_empty())) if says_why else ())
    return status
