"""Long stretches of flat bodies in whole numbers, read by numpy in one go. ``find_entries`` is the plain twin."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, groupby, islice
from typing import NamedTuple

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.shapes import Shape
from magic_algebra.formats.entries import Damage, Entry
from magic_algebra.formats.rows import Row, Splitting

__all__ = ["WHOLE_NUMBER", "Bulk", "FlatList"]

WHOLE_NUMBER = "-?[0-9]{1,15}+"
_STRETCH_CELLS = 25_000
_FEWEST_LINES = 300  # more than a layout is chosen from


class Bulk(NamedTuple):
    """Bodies on lines that follow each other from ``line`` on, with a row of ``cells`` for each."""

    line: int
    shape: Shape
    cells: Array


class _Stretch(NamedTuple):
    line: int
    lines: list[str]
    is_clean: bool


def _between_clean_ones(stretches: Iterator[_Stretch]) -> Iterator[_Stretch]:
    """Only those stay clean whose neighbours are, so that the plain reader sees what surrounds a fault."""
    was_clean, current = False, next(stretches, None)
    while current is not None:
        following = next(stretches, None) if was_clean and current.is_clean else None
        yield current._replace(is_clean=following is not None and following.is_clean)
        was_clean, current = current.is_clean, following or next(stretches, None)


class FlatList(NamedTuple):
    """A list with one body a line, of which the first stands on ``first_line``.

    The plain reader is ``split`` and then ``find``.
    """

    shape: Shape
    delimiter: str
    first_line: int
    split: Callable[[Iterable[str]], Splitting]
    find: Callable[[Splitting], Iterator[Entry | Damage]]

    def _stretches(self, lines: Iterator[str]) -> Iterator[_Stretch]:
        mark = " ++" if self.delimiter == " " else f"{re.escape(self.delimiter)} ?+"
        clean = re.compile(rf"(?: *+{WHOLE_NUMBER}(?:{mark}{WHOLE_NUMBER}){{{self.shape.size - 1}}} *+\n)*+")
        line, length = self.first_line, _FEWEST_LINES  # short at first, so that the first rows show soon
        while taken := list(islice(lines, length)):
            yield _Stretch(line, taken, bool(clean.fullmatch("\n".join(taken) + "\n")))
            line += len(taken)
            length = max(_FEWEST_LINES, min(2 * length, _STRETCH_CELLS // self.shape.size))

    def _bulk(self, stretch: _Stretch) -> Bulk:
        cells = np.fromstring(" ".join(stretch.lines).replace(self.delimiter, " "), np.int64, sep=" ")
        return Bulk(stretch.line, self.shape, cells.reshape(len(stretch.lines), self.shape.size))

    def _plainly(self, preamble: list[str], stretches: Iterator[_Stretch]) -> Iterator[Entry | Damage]:
        """The entries of some stretches, read as if they stood right below the titles of the list."""
        first = next(stretches)
        splitting = self.split(chain(preamble, first.lines, chain.from_iterable(later.lines for later in stretches)))
        shift = first.line - self.first_line
        if not shift:
            yield from self.find(splitting)
            return
        shifted = (Row(row.line + shift, *row[1:]) for row in splitting.rows)
        for entry in self.find(splitting._replace(rows=shifted)):
            if entry.line >= first.line:
                yield entry._replace(skipped=()) if isinstance(entry, Entry) and entry.line == first.line else entry

    def entries(self, lines: Iterator[str]) -> Iterator[Entry | Damage | Bulk]:
        """The entries of the whole list, as they come."""
        preamble = list(islice(lines, self.first_line - 1))
        for is_clean, stretches in groupby(_between_clean_ones(self._stretches(lines)), lambda s: s.is_clean):
            read = partial(map, self._bulk) if is_clean else partial(self._plainly, preamble)
            yield from read(stretches)
