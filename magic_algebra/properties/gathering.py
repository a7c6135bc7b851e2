"""From the entries of a list to its bodies, stacked up where they are of one sort."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from magic_algebra.core.bodies import Body
from magic_algebra.core.errors import InputError
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import Decimals
from magic_algebra.formats.bulk import WHOLE_NUMBER, Bulk
from magic_algebra.formats.entries import Damage, Entry
from magic_algebra.formats.frames import Frame
from magic_algebra.formats.grids import body_of
from magic_algebra.formats.readers import CellReader
from magic_algebra.formats.reading import Listed
from magic_algebra.properties.stacks import LARGEST_CELL, Stack, can_stack

__all__ = ["Bodies", "gather"]

_STACKED_CELLS = 25_000
_WHOLE_NUMBERS = re.compile(f"(?:{WHOLE_NUMBER},)*+")


class Bodies(NamedTuple):
    """Bodies that follow each other: a stack, which is to be divided by the ``denominator``, or a single one.

    ``lines`` tells where each begins. ``noted`` has, by their places, the entries around which something was left out.
    """

    lines: Sequence[int]
    noted: Mapping[int, Entry]
    cells: Stack | Body
    denominator: int = 1
    decimals: Decimals = False

    def body(self, place: int) -> Body:
        """The body at a place."""
        if isinstance(self.cells, Body):
            return self.cells
        body = Body.from_flat(self.cells.shape, self.cells.cells[place].copy())
        return body if self.denominator == 1 else body / self.denominator


class _Single(NamedTuple):
    entry: Entry
    body: Body
    decimals: Decimals


class _Sort(NamedTuple):
    """What the bodies of a stack share."""

    denominator: int
    decimals: Decimals


def _of_entries(entries: Sequence[Entry], cells: Stack | Body) -> Bodies:
    noted = {place: entry for place, entry in enumerate(entries) if entry.notes or entry.skipped}
    return Bodies([entry.line for entry in entries], noted, cells)


def _of_bulk(bulk: Bulk) -> Iterator[Bodies]:
    if can_stack(bulk.shape):
        yield Bodies(range(bulk.line, bulk.line + len(bulk.cells)), {}, Stack(bulk.shape, bulk.cells))
    else:
        yield from (
            Bodies([line], {}, Body.from_flat(bulk.shape, row)) for line, row in enumerate(bulk.cells, bulk.line)
        )


def _as_whole_numbers(entries: list[Entry]) -> Bodies | None:
    """Entries of one shape, read in one go; None unless each cell is a short whole number."""
    shape = entries[0].shape
    text = ",".join([",".join(entry.texts) for entry in entries]) + ","
    if not (can_stack(shape) and text.count(",") == len(entries) * shape.size and _WHOLE_NUMBERS.fullmatch(text)):
        return None
    return _of_entries(entries, Stack(shape, np.fromstring(text, np.int64, sep=",").reshape(len(entries), -1)))


def _read_alone(entry: Entry, cells: CellReader) -> _Single | Damage:
    try:
        grid = cells.grid(Frame(entry.shape, entry.texts))
        return _Single(entry._replace(notes=(*entry.notes, *grid.notes)), body_of(grid), grid.decimals)
    except InputError as error:
        return Damage(entry.line_of(error.cell_index or 0), str(error).partition("\n")[0])


def _sort_of(single: _Single | Damage) -> _Sort | None:
    """None for what goes into no stack."""
    if isinstance(single, Damage) or not can_stack(single.body.shape):
        return None
    array, denominator = single.body.scaled()
    return _Sort(denominator, single.decimals) if array.dtype == np.int64 and abs(array).max() <= LARGEST_CELL else None


def _unstacked(single: _Single | Damage) -> Bodies | Damage:
    if isinstance(single, Damage):
        return single
    return _of_entries([single.entry], single.body)._replace(decimals=single.decimals)


def _one_by_one(entries: list[Entry], cells: CellReader) -> Iterator[Bodies | Damage]:
    for sort, group in groupby((_read_alone(entry, cells) for entry in entries), _sort_of):
        if sort is None:
            yield from map(_unstacked, group)
            continue
        singles = [single for single in group if isinstance(single, _Single)]
        stack = Stack(entries[0].shape, np.array([single.body.scaled()[0].ravel() for single in singles]))
        bodies = _of_entries([single.entry for single in singles], stack)
        yield bodies._replace(denominator=sort.denominator, decimals=sort.decimals)


def _runs(parts: Iterable[Entry | Damage | Bulk]) -> Iterator[list[Entry] | Damage | Bulk]:
    """Entries of one shape come together: few at first, so that the first rows show at once."""
    run: list[Entry] = []
    shape: Shape | None = None
    longest = 1
    for part in parts:
        if run and not (isinstance(part, Entry) and part.shape == shape):
            yield run
            run = []
        if not isinstance(part, Entry):
            yield part
            continue
        run.append(part)
        shape = part.shape
        if len(run) >= longest:
            yield run
            run, longest = [], max(1, min(2 * longest, _STACKED_CELLS // len(part.texts)))
    if run:
        yield run


def gather(listed: Listed) -> Iterator[Bodies | Damage]:
    """The bodies of a list, in its order."""
    for run in _runs(listed.entries):
        if isinstance(run, Damage):
            yield run
        elif isinstance(run, Bulk):
            yield from _of_bulk(run)
        elif whole := _as_whole_numbers(run):
            yield whole
        else:
            yield from _one_by_one(run, listed.cells)
