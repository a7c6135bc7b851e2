"""The one reader of grids, for every command. It tells one body from a list of them."""

from __future__ import annotations

import os
import re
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
from magic_algebra.formats.readers import CellReader, One, Reader, Sample
from magic_algebra.formats.rows import Row, Splitting, SureError, notes_on_skipped
from magic_algebra.formats.sources import Source, decode, inline_text, opened
from magic_algebra.formats.workbooks import SIGNATURE

__all__ = ["GridLike", "Listed", "Path", "as_list", "one_or_several", "read_body", "read_grid"]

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
        are_alike = len(sound) > 1 and hold_the_same_numbers(first.texts, sound[1].texts)
        return are_alike or len(entries) > len(first.texts) or any(adds_up(entry.texts, entry.shape) for entry in sound)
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


def _may_be_one_body(data: bytes, first: Entry) -> bool:
    """Are there about as many lines with digits as a body has rows, with room for some text above each plane?"""
    width = len(first.rows[0].cells)
    if width < 3 or first.notes:  # a sequence, or rows that are not as they were written
        return True
    lines = sum(1 for _ in re.finditer(rb"[0-9][^\r\n]*", data))
    rows = width
    while rows + 3 * (rows // width + 3) < lines:
        rows *= width
    return rows <= lines


def _streams(source: Source, head: Text, reader: Reader, each: bool) -> bool:
    """Is the source a list that is to be read as it comes?"""
    if not head.goes_by_lines:
        return False
    sample = reader.sample(head, each)
    if each:  # a few rows that do not add up may be clues
        is_long = len(head.text) > _STREAMED_HEAD_BYTES
        return _has_two_that_add_up(sample) or (is_long and any(entry.shape.order > 2 for entry in sample.sound))
    if _is_plainly_a_list(sample):
        return True
    if not _is_list(sample) or len(sample.sound) < 2:
        return False
    return source.is_longer_than(limits.FILE_BYTES.most) or not _may_be_one_body(source.whole(), sample.sound[0])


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


def _listed(found: _Found, reader: Reader, sample: Sample, each: bool) -> Listed:
    """The whole list of which this is the sample."""
    content, lines = found
    splitting = next(islice(content.splittings(each=True), sample.place, None))
    if lines is None or not isinstance(content, Text):
        return Listed(reader.entries(splitting, each), sample.cells)

    def split(some: Iterable[str]) -> Splitting:
        return next(islice(content.splittings_of(some), sample.place, None))

    first = sample.sound[0]
    if splitting.delimiter and first.rows[0].cells == first.texts and first.shape.order > 1 and not reader.blanks:
        flat = FlatList(first.shape, splitting.delimiter, first.line, split, partial(reader.entries, each=each))
        return Listed(flat.entries(lines), sample.cells)
    return Listed(reader.entries(split(lines), each), sample.cells)


def _other_reading(one: One, content: Content, reader: Reader) -> list[str]:
    """What --each would find in place of this one body."""
    shape = one.frame.shape
    if one.frame.is_cell_by_cell or (shape.dim == 2 and shape.size > _REREAD_CELLS):
        return []
    with suppress(InputError):
        sound = reader.sample(content, each=True, most=2).sound
        if len(sound) > 1 and sound[0].shape == shape:
            return ["Further bodies follow it; --each checks them all."]
        if len(sound) > 1:
            part = sound[0].shape
            parts = f"{shape.size // part.size:,} {part.noun}s of {part.extent}"
            return [f"It can also be read as {parts}; --each checks them one by one."]
    return []


def _is_rather_a_list(one: One, content: Content, reader: Reader) -> bool:
    """Is the one body not of the size asked for, or made of blocks that are no planes and do not add up?"""
    frame = one.frame
    if not reader.wishes.allow(frame.shape):
        return _is_list(reader.sample(content, each=False))
    if frame.is_cell_by_cell or frame.shape.dim == 2 or adds_up(frame.texts, frame.shape):
        return False
    sample = reader.sample(content, each=True)
    return 0 < len(sample.sound) < len(sample.entries) and _is_list(sample)


def _without_one_body(found: _Found, reader: Reader, error: InputError) -> One | Listed:
    """What is left when the text is no full body: a list, its only entry, or the error."""
    if isinstance(error, LimitError) and error.cell_index is None:
        raise error
    sample = reader.sample(found.content, each=False)
    is_sure = isinstance(error, SureError) and error.cell_index is None
    if is_sure and not (_has_two_that_add_up(sample) or (reader.wishes.order and len(sample.sound) > 1)):
        raise error
    if _is_list(sample):
        return _listed(found, reader, sample, each=False)
    if len(sample.entries) == len(sample.sound) == 1:
        (entry,) = sample.sound
        frame = Frame(entry.shape, entry.texts, (*notes_on_skipped(entry.skipped), *entry.notes))
        return One(sample.cells.grid(frame), frame, sample.cells)
    if len(sample.sound) > 1 and error.cell_index is None:
        raise InputError(f"{error}. If each line is a {sample.sound[0].shape}, give --each")
    raise error


def _settled(one: One, found: _Found, reader: Reader) -> One | Listed:
    """The body with a note on its other reading, unless it has blanks or is rather a list."""
    try:
        if not one.frame.is_cell_by_cell:  # the blanks among clues are no sign of a list
            require_full(one.grid)
    except InputError as error:
        return _without_one_body(found, reader, error)
    if _is_rather_a_list(one, found.content, reader):
        return _listed(found, reader, reader.sample(found.content, each=True), each=True)
    require_full(one.grid)
    notes = _other_reading(one, found.content, reader)
    return One(one.grid.noting(*notes), one.frame.noting(*notes), one.cells)


def _one_or_list(found: _Found, reader: Reader) -> One | Listed:
    try:
        one = reader.one(found.content)
    except InputError as error:
        return _without_one_body(found, reader, error)
    return _settled(one, found, reader)


def _list_or_one(found: _Found, reader: Reader) -> One | Listed:
    """The list; but one body where its blocks are none."""
    sample = reader.sample(found.content, each=True)
    try:
        one = reader.one(found.content)
    except InputError:
        if len(sample.entries) < 2 and not sample.sound:
            raise
        return _listed(found, reader, sample, each=True)
    if len(sample.sound) > 1 and not one.frame.is_cell_by_cell:
        return _listed(found, reader, sample, each=True)
    return _settled(one, found, reader)


@contextmanager
def one_or_several(argument: Path, reader: Reader, each: bool) -> Iterator[One | Listed]:
    """The one full body that a file or a text holds, or its list. Where both fit, ``each`` chooses the list."""
    with _found_in(argument, reader, each) as found:
        if found.lines is not None:
            yield _listed(found, reader, reader.sample(found.content, each), each)
        else:
            yield _list_or_one(found, reader) if each else _one_or_list(found, reader)


def as_list(read: One | Listed) -> Listed:
    """One body as a list of one."""
    if isinstance(read, Listed):
        return read
    return Listed(iter([Entry([Row(1, [])], read.frame.shape, read.frame.texts, read.frame.notes)]), read.cells)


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
