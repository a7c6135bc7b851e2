"""Files that commands write. None is replaced until its successor is whole, and none by mistake."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import combinations
from pathlib import Path
from typing import TextIO

from magic_algebra.core.errors import InputError

__all__ = [
    "is_same_file",
    "names_a_terminal",
    "require_apart",
    "require_writable",
    "would_replace",
    "write_bytes",
    "writing",
]


def _open_descriptor(path: Path) -> int | None:
    """The descriptor, open already, that a path such as /dev/stdout or /dev/fd/3 stands for."""
    numbered = [int(path.name)] if path.parent.name == "fd" and path.name.isdecimal() else []
    for descriptor in (1, 2, *numbered):
        with suppress(OSError, OverflowError):
            if path.stat().st_ino and os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def would_replace(path: Path) -> bool:
    """Is there a file that writing to this path would take the place of?"""
    return path.is_file() and _open_descriptor(path) is None


def names_a_terminal(path: Path) -> bool:
    """Does a path such as /dev/stdout lead to the screen?"""
    descriptor = _open_descriptor(path)
    return descriptor is not None and os.isatty(descriptor)


def _is_standard_input(path: str | Path) -> bool:
    try:
        return os.path.isfile(path) and os.path.samestat(os.stat(path), os.fstat(0))
    except OSError:
        return False


def is_same_file(one: str | Path, other: str | Path) -> bool:
    """Do two names mean one file, be it through links, or one that is yet to be made? The first may be ``-``."""
    if one == "-":
        return _is_standard_input(other)
    if os.path.exists(one) and os.path.exists(other):
        return os.path.isfile(one) and os.path.samefile(one, other)
    return os.path.realpath(one) == os.path.realpath(other)


def require_apart(files: Mapping[str, str | Path | None]) -> None:
    """Refuse files, each under the name of its role, of which one would overwrite another."""
    named = [(role, path) for role, path in files.items() if path is not None and path != Path("-")]
    for (role, path), (other_role, other) in combinations(named, 2):
        if is_same_file(path, other):
            raise InputError(
                f"{role} and {other_role} are the same file, {other}, so one would be lost. Name two files"
            )


def require_writable(path: Path) -> None:
    """Fail now, and not after the work, where a path cannot be written."""
    try:
        path.stat()
    except FileNotFoundError:
        if not Path(os.path.realpath(path)).parent.is_dir():
            raise OSError(errno.ENOENT, "no such folder", str(path)) from None
        return
    if path.is_dir():
        raise OSError(errno.EISDIR, "it is a folder", str(path))
    if would_replace(path) and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only", str(path))


@contextmanager
def _draft_for(path: Path) -> Iterator[Path | int]:
    """What to open in place of a path. A draft takes the place of the file once it is whole."""
    require_writable(path)
    if (descriptor := _open_descriptor(path)) is not None:
        yield os.dup(descriptor)
        return
    if path.exists() and not path.is_file():  # a pipe or a device is written as it is
        yield path
        return
    target = Path(os.path.realpath(path))
    try:
        folder = tempfile.TemporaryDirectory(dir=target.parent, prefix=".writing-")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    with folder:
        draft = Path(folder.name, "draft")
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)


@contextmanager
def writing(path: Path) -> Iterator[TextIO]:
    """Open a file for text, so that a failed write leaves what was there whole."""
    with _draft_for(path) as draft, open(draft, "w", encoding="utf-8") as file:
        yield file


def write_bytes(path: Path, content: bytes) -> None:
    """Write a binary file with the same care."""
    with _draft_for(path) as draft, open(draft, "wb") as file:
        file.write(content)
