"""The explorer without a terminal: lines from standard input, each answered as it comes."""

import sys

from magic_algebra.cli.console import tell
from magic_algebra.cli.explorer.session import Session
from magic_algebra.core.errors import InputError, clip

__all__ = ["run_script"]

_ANSWERS = (0, 1, 3)  # the exit codes of yes, no and undecided


def _next_line() -> str:
    """The next line, or nothing at the end. It leaves the later ones to a command that asks, such as ``play``."""
    line = sys.stdin.readline()
    if "\ufffd" in line or "\0" in line:
        raise InputError("the explorer reads UTF-8, and this script is saved in another encoding. Save it as UTF-8")
    return line


def run_script(session: Session, echo: bool) -> int:
    """Run every line. The exit code is that of the last one that got no answer, or else 0."""
    if sys.stdin is None:
        return 0
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    exit_code = 0
    separator = ""
    while not session.is_over and (line := _next_line()):
        if not line.strip():
            continue
        if echo or sys.stdout.isatty():
            sys.stdout.write(f"{separator}{session.standing}> {line.strip()}\n")
            sys.stdout.flush()
            separator = "\n"
        if (outcome := session.run(line)) not in _ANSWERS:
            tell(f"No answer to the line {clip(line.strip(), 55)}.")
            exit_code = outcome
        sys.stdout.flush()  # if nobody reads any more, this ends the script
    return exit_code
