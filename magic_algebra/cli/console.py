"""The standard streams, which may be closed, cut off by their reader, or in an encoding of the system's choice."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from textwrap import fill

__all__ = [
    "prepare_streams",
    "reads_a_terminal",
    "tell",
    "tell_raw",
    "until_the_pipe_closes",
    "write_binary",
    "write_in_utf8",
]


class _ClosedOutput(io.TextIOBase):
    """Stands in for a standard output that the shell closed."""

    def write(self, text: str) -> int:
        raise OSError(errno.EBADF, "standard output is closed")


def prepare_streams() -> None:
    """Make both streams safe to write to, and buffer what is not for a terminal."""
    if sys.stdout is None:
        sys.stdout = _ClosedOutput()
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115 (it lasts as long as the process)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            by_line = stream.isatty() or stream is sys.stderr
            stream.reconfigure(errors="backslashreplace", write_through=False, line_buffering=by_line)


def reads_a_terminal() -> bool:
    """Does standard input come from a keyboard?"""
    return sys.stdin is not None and sys.stdin.isatty()


def write_in_utf8() -> None:
    """Switch standard output to UTF-8, for a format that other programs read."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def write_binary(content: bytes) -> None:
    """Write bytes to standard output."""
    sys.stdout.write("")  # fails as it should if the stream is closed
    sys.stdout.flush()
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


@contextmanager
def until_the_pipe_closes() -> Iterator[None]:
    """Stop writing, in silence, when the reader has seen enough. Windows reports that as EINVAL."""
    try:
        yield
    except OSError as error:
        if not isinstance(error, BrokenPipeError) and (error.errno != errno.EINVAL or error.filename):
            raise


def tell_raw(text: str) -> None:
    """Write to standard error. That nobody listens there changes no result."""
    with suppress(OSError):
        sys.stderr.write(text)
        sys.stderr.flush()


def tell(message: str) -> None:
    """Write a message to standard error. Its first line is wrapped; the others point at a place, and stay."""
    first, *pointer = message.split("\n")
    tell_raw("\n".join([fill(first, 79, break_long_words=False, break_on_hyphens=False), *pointer]) + "\n")
