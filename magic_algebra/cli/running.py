"""Running one command, and how each way of ending becomes an exit code."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from typing import NamedTuple

from typer.core import TyperGroup

from magic_algebra.cli.console import tell, until_the_pipe_closes
from magic_algebra.core.clock import TimeUpError
from magic_algebra.core.errors import InputError

__all__ = ["INTERRUPTED", "call", "exit_code_of", "shielded"]

INTERRUPTED = 130


def shielded(argument: str) -> str:
    """A value that starts with a minus sign gets a space before it, so that it is not taken for a flag."""
    is_value = re.match(r"-[^-]|--+[^\w-]", argument) and not re.fullmatch(r"-[A-Za-z][A-Za-z-]*", argument)
    return " " + argument if is_value else argument


class _Failure(NamedTuple):
    message: str
    exit_code: int


def _foreseen_failure(error: Exception) -> _Failure | None:
    """What to say about an error, unless it is a fault of our own."""
    if isinstance(error, TimeUpError):
        from magic_algebra.views.notices import NO_RESULT_IN_TIME

        return _Failure(NO_RESULT_IN_TIME, 3)
    if isinstance(error, InputError):
        return _Failure(f"Error: {error}", 2)
    if isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        return _Failure(f"I/O error: {place}{error.strerror or error}", 74)
    if isinstance(error, MemoryError):
        return _Failure("Error: this needs more memory than the machine has; try a smaller size", 2)
    if hasattr(error, "format_message"):  # a usage error, whose class typer does not export
        path = getattr(getattr(error, "ctx", None), "command_path", "magic-algebra")
        message = error.format_message()
        quotes = "Put a grid or a claim in quotes. " if "extra argument" in message else ""
        return _Failure(f"Error: {message}\n{quotes}See {path} --help.", 2)
    return None


def call(parser: TyperGroup, arguments: Iterable[str]) -> int:
    """Parse the arguments, and call the command that they name."""
    return int(parser.main(list(map(shielded, arguments)), prog_name="magic-algebra", standalone_mode=False) or 0)


def exit_code_of(work: Callable[[], int]) -> int:
    """What the work returns. An error becomes a message and its code."""
    status = 0
    try:
        with until_the_pipe_closes():
            status = work()
            sys.stdout.flush()
    except SystemExit as stop:  # typer exits with 1 when its own output, such as the help, meets a closed pipe
        if not isinstance(stop.__context__, BrokenPipeError):
            raise
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if failure := _foreseen_failure(error):
            tell(failure.message)
            return failure.exit_code
        if os.environ.get("MAGIC_ALGEBRA_DEBUG"):
            raise
        tell(f"This is a fault in magic-algebra, not in your input: {error!r}. Please report it with the command.")
        return 70
    return status
