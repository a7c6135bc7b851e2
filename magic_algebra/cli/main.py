"""The entry point: the table of commands, and how each way of ending becomes an exit code."""

import gc
import logging
import os
import re
import signal
import sys
import threading
from collections.abc import Callable
from typing import Annotated, NoReturn

import typer

from magic_algebra.cli import basis, build, census, check, claim, discover, jumps, play, prove, puzzle, solve, verify
from magic_algebra.cli.console import prepare_streams, tell, until_the_pipe_closes
from magic_algebra.cli.enumerate import enumerate_bodies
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
Build one                  magic-algebra build --order 4 --dim 3
Ask what one is            magic-algebra check @durer
Play                       magic-algebra play

magic-algebra --help lists all commands, and each has its own --help.
"""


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

    command: Callable[..., int]
    group = typer.Typer(
        rich_markup_mode=None,
        help="Check, list and count jump combinations.\n\n\b\nExample:\n  magic-algebra jumps list --order 5 --classes",
    )
    for name, command in (
        ("check", jumps.check),
        ("list", jumps.listing),
        ("count", census.count),
        ("locate", jumps.locate),
    ):
        group.command(name)(command)
    for command in (prove.prove, basis.basis, solve.solve, claim.claim, discover.discover, verify.verify):
        app.command()(command)
    app.command("enumerate")(enumerate_bodies)
    for command in (build.build, check.check, puzzle.puzzle, play.play):
        app.command()(command)
    app.add_typer(group, name="jumps")
    return app


def _shielded(argument: str) -> str:
    """A value that starts with a minus sign gets a space before it, so that it is not taken for a flag."""
    is_value = re.match(r"-[^-]|--+[^\w-]", argument) and not re.fullmatch(r"-[A-Za-z][A-Za-z-]*", argument)
    return " " + argument if is_value else argument


def _complain(message: str, code: int) -> int:
    tell(message)
    return code


def run(arguments: list[str]) -> int:
    """Run one command, and return its exit code."""
    status = 0
    try:
        with until_the_pipe_closes():
            status = _application()(list(map(_shielded, arguments)), prog_name="magic-algebra", standalone_mode=False)
            sys.stdout.flush()
    except TimeUpError:
        return _complain("The time ran out before there was any result.", 3)
    except SystemExit as stop:  # typer exits with 1 when its own output, such as the help, meets a closed pipe
        if not isinstance(stop.__context__, BrokenPipeError):
            raise
    except KeyboardInterrupt:
        return 130
    except InputError as error:
        return _complain(f"Error: {error}", 2)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _complain(f"I/O error: {place}{error.strerror or error}", 74)
    except MemoryError:
        return _complain("Error: this needs more memory than the machine has; try a smaller size", 2)
    except Exception as error:
        if hasattr(error, "format_message"):  # a usage error, whose class typer does not export
            path = getattr(getattr(error, "ctx", None), "command_path", "magic-algebra")
            return _complain(f"Error: {error.format_message()}\nSee {path} --help.", 2)
        if os.environ.get("MAGIC_ALGEBRA_DEBUG"):
            raise
        return _complain(
            f"This is a fault in magic-algebra, not in your input: {error!r}. Please report it with the command.", 70
        )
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
