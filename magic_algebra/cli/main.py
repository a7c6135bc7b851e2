"""The entry point, and how the process begins and ends."""

import gc
import logging
import os
import signal
import sys
import threading
from functools import cache
from typing import NoReturn

from typer.core import TyperGroup

from magic_algebra.cli.commands import COMMANDS, command_line
from magic_algebra.cli.console import prepare_streams
from magic_algebra.cli.explore import explore
from magic_algebra.cli.running import call, exit_code_of

__all__ = ["main", "run"]


@cache
def _parser() -> TyperGroup:
    return command_line({**COMMANDS, "explore": explore})


def run(arguments: list[str]) -> int:
    """Run one command, and return its exit code."""
    return exit_code_of(lambda: call(_parser(), arguments))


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
