"""The one reader of grids, for every command. It tells one body from a list of them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeAlias

import numpy as np

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body, unnest
from magic_algebra.core.errors import InputError, LimitError
from magic_algebra.core.shapes import Shape
from magic_algebra.formats.bulk import Bulk, FlatList
from magic_algebra.formats.contents import Content, Text, Workbook
from magic_algebra.formats.entries import Damage, Entry
from magic_algebra.formats.fitting import GUESSED_EDGES
from magic_algebra.formats.frames import Frame, adds_up, hold_the_same_numbers
from magic_algebra.formats.grids import Grid, body_of, grid_of_body, grid_of_cells, require_full
from magic_algebra.formats.readers import CellReader, Reader, Sample
from magic_algebra.formats.rows import Row, Splitting, SureError, notes_on_skipped
from magic_algebra.formats.sources import Source, decode, inline_text, opened
from magic_algebra.formats.workbooks import SIGNATURE

__all__ = ["GridLike", "Listed", "Path", "one_or_several", "read_body", "read_grid", "several"]

Path: TypeAlias = "str | os.PathLike[str]"
GridLike: TypeAlias = "Path | Grid | Body | Iterable[object]"

_HEAD_BYTES = 200_000
_STREAMED_HEAD_BYTES = 4_096
_REREAD_CELLS = 100_000
_WHAT_A_GRID_IS = '. A grid is a file, - for standard input, or text like "8 1 6; 3 5 7; 4 9 2"'


class Listed(NamedTuple):
    """The entries of a list, as they come, and the reader for their cells."""

    entries: Iterator[Entry | Damage | Bulk]
    cells: CellReader


class _Found(NamedTuple):
    """What an argument holds. With ``lines``, it is a list that comes as a stream, and ``content`` is its beginning."""

    content: Content
    lines: Iterator[str] | None = None


def _is_list(sample: Sample) -> bool:
    """Is this a list, and no single body with a fault? In one unbroken block, that takes two bodies."""
    sound, entries = sample.sound, sample.entries
    if len(entries) < 2 or not sound:
        return False
    first = sound[0]
    if len(first.rows) == 1:  # a square that lacks a row looks the same
        return len(entries) > len(first.texts) or any(adds_up(entry.texts, entry.shape) for entry in sound)
    is_unbroken = len(entries) == 2 and entries[1].line == first.rows[-1].line + 1
    return len(sound) > 1 or not is_unbroken


def _has_two_that_add_up(sample: Sample) -> bool:
    return sum(adds_up(entry.texts, entry.shape) for entry in sample.sound) > 1


def _is_plainly_a_list(sample: Sample) -> bool:
    """Can the beginning of a long text tell? Its bodies repeat their numbers, or add up and join into no larger one."""
    sound = sample.sound
    if not sound or len(sound) <= sound[0].shape.order:
        return False
    if all(hold_the_same_numbers(entry.texts, sound[0].texts) for entry in sound[1:3]):
        return True
    shape = sound[0].shape
    larger = Shape(shape.order, shape.dim + 1)
    groups = [sound[i : i + shape.order] for i in range(0, len(sound), shape.order)]
    joining = sum(adds_up([text for entry in group for text in entry.texts], larger) for group in groups)
    return 2 * joining < len(groups) and any(adds_up(entry.texts, entry.shape) for entry in sound)


def _streams(source: Source, head: Text, reader: Reader, each: bool) -> bool:
    """Is the source a list that is to be read as it comes?"""
    if not head.goes_by_lines:
        return False
    sample = reader.sample(head, each)
    if each:
        return bool(sample.sound)
    if _is_plainly_a_list(sample):
        return True
    return _is_list(sample) and len(sample.sound) > 1 and source.is_longer_than(limits.FILE_BYTES.most)


def _look_into(source: Source, reader: Reader, each: bool) -> _Found:
    if source.beginning(len(SIGNATURE)) == SIGNATURE:
        return _Found(Workbook(source.whole()))
    is_guessed = reader.encoding is None
    for length in (_STREAMED_HEAD_BYTES, _HEAD_BYTES) if each else (_HEAD_BYTES,):
        if len(source.beginning(length)) == length:
            head = Text(source.first_lines(length, reader.encoding), reader.delimiter, is_guessed)
            if _streams(source, head, reader, each):
                return _Found(head, source.lines(reader.encoding))
    return _Found(Text(decode(source.whole(), reader.encoding), reader.delimiter, is_guessed))


@contextmanager
def _found_in(argument: Path, reader: Reader, each: bool = False) -> Iterator[_Found]:
    if (text := inline_text(argument)) is not None:
        yield _Found(Text(text, reader.delimiter))
        return
    with opened(argument, _WHAT_A_GRID_IS) as source:
        yield _look_into(source, reader, each)


def _listed(found: _Found, reader: Reader, each: bool) -> Listed:
    content, lines = found
    sample = reader.sample(content, each)
    splitting = next(islice(content.splittings(each=True), sample.place, None))
    cells = reader.cell_reader(content, splitting)
    if lines is None or not isinstance(content, Text):
        return Listed(reader.entries(splitting, each), cells)

    def split(some: Iterable[str]) -> Splitting:
        return next(islice(content.splittings_of(some), sample.place, None))

    first = sample.sound[0]
    if splitting.delimiter and first.rows[0].cells == first.texts and first.shape.order > 1 and not reader.blanks:
        flat = FlatList(first.shape, splitting.delimiter, first.line, split, partial(reader.entries, each=each))
        return Listed(flat.entries(lines), cells)
    return Listed(reader.entries(split(lines), each), cells)


def _other_reading(grid: Grid, content: Content, reader: Reader) -> tuple[str, ...]:
    """What --each would find in place of this one body."""
    if grid.shape.dim == 2 and grid.shape.size > _REREAD_CELLS:
        return ()
    with suppress(InputError):
        sound = reader.sample(content, each=True, most=2).sound
        if len(sound) > 1 and sound[0].shape == grid.shape:
            return ("Further bodies follow it; --each checks them all.",)
        if len(sound) > 1:
            part = sound[0].shape
            parts = f"{grid.shape.size // part.size:,} {part.noun}s of {part.extent}"
            return (f"It can also be read as {parts}; --each checks them one by one.",)
    return ()


def _as_one_entry(listed: Listed, entry: Entry) -> Grid:
    return listed.cells.grid(Frame(entry.shape, entry.texts, (*notes_on_skipped(entry.skipped), *entry.notes)))


def _full_grid_or_list(found: _Found, reader: Reader) -> Grid | Listed:
    try:
        grid = reader.one(found.content).grid
        require_full(grid)
    except InputError as error:
        if isinstance(error, LimitError) and error.cell_index is None:
            raise
        sample = reader.sample(found.content, each=False)
        if isinstance(error, SureError) and error.cell_index is None and not _has_two_that_add_up(sample):
            raise
        if _is_list(sample):
            return _listed(found, reader, each=False)
        if len(sample.entries) == len(sample.sound) == 1:
            return _as_one_entry(_listed(found, reader, each=False), sample.sound[0])
        raise _naming_each(error, sample) from None
    return grid.noting(*_other_reading(grid, found.content, reader))


def _naming_each(error: InputError, sample: Sample) -> InputError:
    if len(sample.sound) < 2 or error.cell_index is not None:
        return error
    return InputError(f"{error}. If each line is a {sample.sound[0].shape}, give --each")


def _as_list(found: _Found, reader: Reader) -> Listed:
    """The list; or a list of one, if the blocks are no bodies but the whole is."""
    if found.lines is not None or len(reader.sample(found.content, each=True).sound) > 1:
        return _listed(found, reader, each=True)
    try:
        _, frame, cells = reader.one(found.content)
    except InputError:
        if len(reader.sample(found.content, each=True).entries) < 2:
            raise
        return _listed(found, reader, each=True)
    return Listed(iter([Entry([Row(1, [])], frame.shape, frame.texts, frame.notes)]), cells)


@contextmanager
def several(argument: Path, reader: Reader) -> Iterator[Listed]:
    """The list in a file or a text, even where it could be one body."""
    with _found_in(argument, reader, each=True) as found:
        yield _as_list(found, reader)


@contextmanager
def one_or_several(argument: Path, reader: Reader) -> Iterator[Grid | Listed]:
    """The one full body that a file or a text holds, or else its list."""
    with _found_in(argument, reader) as found:
        yield _full_grid_or_list(found, reader) if found.lines is None else _listed(found, reader, each=False)


def _only_grid(found: _Found, reader: Reader) -> Grid:
    too_many = InputError("this holds several bodies, and one is needed here. Only check takes a list")
    if found.lines is not None:
        raise too_many
    try:
        grid = reader.one(found.content).grid
    except (SureError, LimitError):
        raise
    except InputError as error:
        sample = reader.sample(found.content, each=False)
        if error.cell_index is None and _is_list(sample) and len(sample.sound) > 1:
            raise too_many from None
        raise
    if GUESSED_EDGES in grid.notes and len(reader.sample(found.content, each=False).sound) > 1:
        raise too_many
    return grid


def read_grid(
    source: GridLike,
    *,
    delimiter: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    blank: str | Iterable[str] = (),
    order: int | None = None,
    dim: int | None = None,
    encoding: str | None = None,
) -> Grid:
    """Read inline text, a file, ``-`` for standard input, ``@name``, nested lists, an array or a matrix.

    The options settle what the text leaves open: the ``delimiter`` between cells, the ``decimal`` mark,
    whether there is a ``header``, further marks for a ``blank``, the ``order`` among empty margins, the
    ``dim`` of cells in one sequence, and the ``encoding`` of a file.

    >>> print(read_grid("3,2,7\\n,?,\\n,,"))
    3 2 7; * ? *; * * *
    """
    if isinstance(source, Grid):
        return source
    if isinstance(source, Body):
        return grid_of_body(source)
    reader = Reader.of(
        delimiter=delimiter, decimal=decimal, header=header, blank=blank, order=order, dim=dim, encoding=encoding
    )
    if isinstance(source, str | os.PathLike):
        with _found_in(source, reader) as found:
            return _only_grid(found, reader)
    shape, items = unnest(source)
    if reader.blanks:
        items = [None if str(item) in reader.blanks else item for item in items]
    return grid_of_cells(shape, items)


def read_body(source: GridLike) -> Body:
    """Read a grid that has no blanks.

    >>> read_body("@loshu")
    Body([[4, 9, 2], [3, 5, 7], [8, 1, 6]])
    """
    if isinstance(source, Body):
        return source
    if type(source) is np.ndarray and source.dtype.kind == "i":
        return Body(source)
    return body_of(read_grid(source))
