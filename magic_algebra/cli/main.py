"""The entry point: the table of commands, and how each way of ending becomes an exit code."""

import gc
import logging
import os
import re
import signal
import sys
import threading
from collections.abc import Callable
from typing import Annotated, NamedTuple, NoReturn

import typer

from magic_algebra.cli import (
    basis,
    build,
    census,
    check,
    claim,
    discover,
    jump_lists,
    jumps,
    play,
    prove,
    puzzle,
    solve,
    verify,
)
from magic_algebra.cli.console import prepare_streams, tell, until_the_pipe_closes
from magic_algebra.cli.enumerate import enumerate_bodies
from magic_algebra.cli.find import find
from magic_algebra.cli.groups import spread_groups
from magic_algebra.core.clock import TimeUpError
from magic_algebra.core.errors import InputError

__all__ = ["main", "run"]

TOUR = """\
magic-algebra: exact mathematics of magic squares, cubes and hypercubes

Read a checked proof       magic-algebra prove lemma-2
Complete a square          magic-algebra solve "? * *; * * 47; * 63 *"
See which jumps work       magic-algebra jumps list --dim 3 --classes
Count them                 magic-algebra jumps count --dim 3
Test a claim               magic-algebra claim "corners = S" --order 3..6
Find the best one          magic-algebra find --numbers primes:200 --minimize S
Build one                  magic-algebra build --order 4 --dim 3
Ask what one is            magic-algebra check @durer
Play                       magic-algebra play

magic-algebra --help lists all commands, and each has its own --help.
"""

_COMMANDS: dict[str, Callable[..., int]] = {
    "prove": prove.prove,
    "basis": basis.basis,
    "solve": solve.solve,
    "claim": claim.claim,
    "find": find,
    "discover": discover.discover,
    "verify": verify.verify,
    "enumerate": enumerate_bodies,
    "build": build.build,
    "check": check.check,
    "puzzle": puzzle.puzzle,
    "play": play.play,
}
_JUMP_COMMANDS: dict[str, Callable[..., int]] = {
    "check": jumps.check,
    "list": jump_lists.listing,
    "count": census.count,
    "locate": jumps.locate,
}


def _application() -> typer.Typer:
    app = typer.Typer(
        rich_markup_mode=None, pretty_exceptions_enable=False, context_settings={"help_option_names": ["--help", "-h"]}
    )

    @app.callback(invoke_without_command=True)
    def tour(
        context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False
    ) -> None:
        """Exact mathematics of magic squares, cubes and hypercubes.

        \b
        Example:
          magic-algebra prove lemma-2
        """
        if version:
            from importlib.metadata import version as version_of

            sys.stdout.write(f"magic-algebra {version_of('magic-algebra')}\n")
        elif context.invoked_subcommand is None:
            sys.stdout.write(TOUR)

    group = typer.Typer(
        rich_markup_mode=None,
        help="Check, list and count jump combinations.\n\n\b\nExample:\n  magic-algebra jumps list --order 5 --classes",
    )
    for name, command in _JUMP_COMMANDS.items():
        group.command(name)(spread_groups(command))
    for name, command in _COMMANDS.items():
        app.command(name)(spread_groups(command))
    app.add_typer(group, name="jumps")
    return app


def _shielded(argument: str) -> str:
    """A value that starts with a minus sign gets a space before it, so that it is not taken for a flag."""
    is_value = re.match(r"-[^-]|--+[^\w-]", argument) and not re.fullmatch(r"-[A-Za-z][A-Za-z-]*", argument)
    return " " + argument if is_value else argument


class _Failure(NamedTuple):
    message: str
    exit_code: int


def _foreseen_failure(error: Exception) -> _Failure | None:
    """What to say about an error, unless it is a fault of our own."""
    if isinstance(error, TimeUpError):
        return _Failure("The time ran out before there was any result.", 3)
    if isinstance(error, InputError):
        return _Failure(f"Error: {error}", 2)
    if isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        return _Failure(f"I/O error: {place}{error.strerror or error}", 74)
    if isinstance(error, MemoryError):
        return _Failure("Error: this needs more memory than the machine has; try a smaller size", 2)
    if hasattr(error, "format_message"):  # a usage error, whose class typer does not export
        path = getattr(getattr(error, "ctx", None), "command_path", "magic-algebra")
        return _Failure(f"Error: {error.format_message()}\nSee {path} --help.", 2)
    return None


def run(arguments: list[str]) -> int:
    """Run one command, and return its exit code."""
    status = 0
    try:
        with until_the_pipe_closes():
            status = _application()(list(map(_shielded, arguments)), prog_name="magic-algebra", standalone_mode=False)
            sys.stdout.flush()
    except SystemExit as stop:  # typer exits with 1 when its own output, such as the help, meets a closed pipe
        if not isinstance(stop.__context__, BrokenPipeError):
            raise
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if failure := _foreseen_failure(error):
            tell(failure.message)
            return failure.exit_code
        if os.environ.get("MAGIC_ALGEBRA_DEBUG"):
            raise
        tell(f"This is a fault in magic-algebra, not in your input: {error!r}. Please report it with the command.")
        return 70
    return int(status or 0)


class _Terminated(BaseException):
    """A signal asked the process to end. Unwinding first removes the drafts of files."""


def _terminate(number: int, _frame: object) -> NoReturn:
    raise _Terminated(number)


def _run_until_terminated(arguments: list[str]) -> int:
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _terminate)
    try:
        return run(arguments)
    except _Terminated as stop:
        signal.signal(stop.args[0], signal.SIG_DFL)
        signal.raise_signal(stop.args[0])
        raise


def main() -> NoReturn:
    """Run the command line."""
    gc.set_threshold(200_000)  # importing sympy and numba makes many objects and no garbage
    sys.set_int_max_str_digits(1_000_000)
    prepare_streams()
    log = logging.getLogger("magic_algebra")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    status = _run_until_terminated(sys.argv[1:])
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except OSError:  # a closed pipe or a full disk would fail again, noisily, at exit
        os._exit(status)
    if threading.active_count() > 1:  # do not wait for a thread that is still compiling or solving
        os._exit(status)
    gc.freeze()  # the last collection would take longer than many a command
    sys.exit(status)
