"""Checking a list of bodies as it comes, in batches."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from magic_algebra.core.bodies import Body
from magic_algebra.core.errors import InputError
from magic_algebra.core.forms import ratio
from magic_algebra.core.kinds import Kinds, read_kinds
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import Decimals, Value
from magic_algebra.formats.entries import Damage, Entry
from magic_algebra.formats.frames import Frame
from magic_algebra.formats.grids import body_of
from magic_algebra.formats.readers import CellReader
from magic_algebra.formats.reading import Listed
from magic_algebra.properties.checking import Profile, Report
from magic_algebra.properties.stacks import LARGEST_CELL, Stack, can_stack

__all__ = ["Batch", "Bodies", "Damaged", "list_kinds", "survey"]

_BATCH_CELLS = 25_000
_WHOLE_NUMBERS = re.compile(r"(?:-?[0-9]{1,15}+,)*+")
_HAS_EVERY_KIND = Shape(4)


class Damaged(NamedTuple):
    """An entry that cannot be read, with its number in the list."""

    number: int
    line: int
    reason: str


class Bodies(NamedTuple):
    """Entries that follow each other, and their bodies: a stack, to be divided by a denominator, or a single one."""

    entries: Sequence[Entry]
    bodies: Stack | Body
    denominator: int = 1
    decimals: Decimals = False

    def body(self, place: int) -> Body:
        if isinstance(self.bodies, Body):
            return self.bodies
        body = Body.from_flat(self.bodies.shape, self.bodies.cells[place].copy())
        return body if self.denominator == 1 else body / self.denominator


@dataclass(frozen=True)
class Batch:
    """Checked entries, numbered from ``first``. ``sorts`` has for each the place of its profile in ``profiles``."""

    first: int
    read: Bodies
    kinds: Kinds
    profiles: Sequence[Profile]
    sorts: Sequence[int]

    def report(self, place: int) -> Report:
        """Everything about the body at a place in the batch."""
        return Report(self.read.body(place), self.kinds)

    @property
    def numbers(self) -> range:
        """The numbers of the entries in the whole list."""
        return range(self.first, self.first + len(self.sorts))

    @cached_property
    def line_sums(self) -> list[Value]:
        """The line sums, which mean something for the bodies that hold."""
        _, bodies, denominator, _ = self.read
        if isinstance(bodies, Body):
            return [self.report(0).line_sum]
        sums: list[Value] = bodies.line_sums.tolist()
        return sums if denominator == 1 else [ratio(total, denominator) for total in sums]

    def counted(self) -> Iterator[tuple[Profile, int]]:
        """Each profile, with the number of its bodies."""
        return ((self.profiles[sort], times) for sort, times in Counter(self.sorts).items())


def _chunks(entries: Iterator[Entry | Damage]) -> Iterator[list[Entry | Damage]]:
    """Short lists first, so that the first rows show at once."""
    length = 1
    while chunk := list(islice(entries, length)):
        yield chunk
        cells = len(chunk[-1].texts) if isinstance(chunk[-1], Entry) else 1
        length = max(1, min(2 * length, _BATCH_CELLS // cells))


def _as_whole_numbers(entries: list[Entry]) -> Bodies | None:
    """Entries of one shape, read in one go; None unless each cell is a short whole number."""
    shape = entries[0].shape
    text = ",".join([",".join(entry.texts) for entry in entries]) + ","
    if not (can_stack(shape) and text.count(",") == len(entries) * shape.size and _WHOLE_NUMBERS.fullmatch(text)):
        return None
    return Bodies(entries, Stack(shape, np.fromstring(text, np.int64, sep=",").reshape(len(entries), -1)))


def _read_alone(entry: Entry, cells: CellReader) -> Bodies | Damage:
    try:
        grid = cells.grid(Frame(entry.shape, entry.texts))
        body = body_of(grid)
    except InputError as error:
        return Damage(entry.line_of(error.cell_index or 0), str(error).partition("\n")[0])
    entry = entry._replace(notes=(*entry.notes, *grid.notes))
    array, denominator = body.scaled()
    if can_stack(body.shape) and array.dtype == np.int64 and abs(array).max() <= LARGEST_CELL:
        return Bodies([entry], Stack(body.shape, array.reshape(1, -1)), denominator, grid.decimals)
    return Bodies([entry], body, 1, grid.decimals)


def _stacked_up(singles: Iterable[Bodies | Damage]) -> Iterator[Bodies | Damage]:
    """Neighbours that were read one by one, joined where they are of one sort."""
    waiting: list[tuple[Bodies, Stack]] = []

    def joined() -> Iterator[Bodies]:
        if waiting:
            first, stack = waiting[0]
            cells = np.concatenate([stack.cells for _, stack in waiting])
            yield first._replace(entries=[read.entries[0] for read, _ in waiting], bodies=Stack(stack.shape, cells))
            waiting.clear()

    for single in singles:
        if isinstance(single, Damage) or isinstance(single.bodies, Body):
            yield from joined()
            yield single
            continue
        if waiting and (single.denominator, single.decimals) != (waiting[0][0].denominator, waiting[0][0].decimals):
            yield from joined()
        waiting.append((single, single.bodies))
    yield from joined()


def _read(listed: Listed) -> Iterator[Bodies | Damage]:
    for chunk in _chunks(listed.entries):
        for _, alike in groupby(chunk, lambda entry: entry.shape if isinstance(entry, Entry) else None):
            group = list(alike)
            entries = [entry for entry in group if isinstance(entry, Entry)]
            if not entries:
                yield from (entry for entry in group if isinstance(entry, Damage))
            elif whole := _as_whole_numbers(entries):
                yield whole
            else:
                yield from _stacked_up(_read_alone(entry, listed.cells) for entry in entries)


class _Profiles:
    """Bodies with one signature have one profile, so the plain methods need see only the first of them."""

    def __init__(self, kinds: Kinds) -> None:
        self._kinds = kinds
        self._known: dict[tuple[Shape, bool, int], Profile] = {}

    def _of_body(self, read: Bodies, place: int) -> Profile:
        return Profile.of(Report(read.body(place), self._kinds))

    def batch(self, first: int, read: Bodies) -> Batch:
        if isinstance(read.bodies, Body):
            return Batch(first, read, self._kinds, [self._of_body(read, 0)], [0])
        signatures, places, sorts = np.unique(read.bodies.signatures(), return_index=True, return_inverse=True)
        profiles = []
        for signature, place in zip(signatures.tolist(), places.tolist(), strict=True):
            key = (read.bodies.shape, read.denominator == 1, signature)
            profiles.append(self._known.get(key) or self._of_body(read, place))
            if signature >= 0:
                self._known[key] = profiles[-1]
        return Batch(first, read, self._kinds, profiles, sorts.tolist())


def list_kinds(kind: str | Iterable[str]) -> Kinds:
    """The kinds to check a list for. A body for whose shape one is not defined is not of that kind."""
    return read_kinds(kind, _HAS_EVERY_KIND)


def survey(listed: Listed, kinds: Kinds) -> Iterator[Batch | Damaged]:
    """Check the entries of a list, in their order."""
    profiles, number = _Profiles(kinds), 1
    for read in _read(listed):
        if isinstance(read, Damage):
            yield Damaged(number, *read)
            number += 1
        else:
            yield profiles.batch(number, read)
            number += len(read.entries)
