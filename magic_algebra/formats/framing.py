"""Finding the grid among rows of text: past titles, index headers and empty margins."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from math import isqrt
from typing import NamedTuple

from magic_algebra.core import limits
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import plural
from magic_algebra.formats.markup import Rows

__all__ = ["AmbiguousError", "Frame", "Framer", "is_word"]

_WORD = re.compile(r"[^\W\d_]{4,}|[A-Z][a-z]{2}|[^\W\d_]{2,}[:.]|^[^\W\d_] *=|[^\W\d_]:")
_NO_WORDS = re.compile(r"(?i)sqrt|null|none|nan\b|x{2,}")
_INDEX = re.compile(r"(?P<prefix>\D*?)(?P<counter>[0-9]{1,9}|(?<![A-Za-z])[A-Za-z])(?P<suffix>\W*)")
_ROW_LABEL = re.compile(r"(?i)(row|line|zeile) *\d+\W*")
_PLANE_LABEL = re.compile(r"(?i)(plane|layer)\b")
_LETTER = re.compile(r"[^\W\d_]")
_NOTED_LINES = 3


class AmbiguousError(InputError):
    """Two readings fit. The message names both, and the flag that chooses."""


@dataclass(frozen=True)
class Frame:
    """The cell texts in reading order, with notes on what was left out or added."""

    shape: Shape
    texts: list[str]
    notes: tuple[str, ...] = ()

    def noting(self, *notes: str) -> "Frame":
        """The frame with these notes first."""
        return replace(self, notes=(*notes, *self.notes))


def is_word(text: str) -> bool:
    """Is this prose, rather than a value? Up to three small letters in a row are a product."""
    return not text.isdigit() and bool(_WORD.search(_NO_WORDS.sub("", text)))


def _counter_value(counter: str) -> int:
    return int(counter) if counter.isdigit() else ord(counter.lower()) - ord("a") + 1


def _is_index(labels: list[str]) -> bool:
    """Do the labels count: 0 1 2, or 1 2 3, A B C, col1 col2 col3?"""
    if len(labels) < 2 or max(map(len, labels)) > 40 or labels[0].startswith("-"):
        return False
    parts = list(filter(None, map(_INDEX.fullmatch, labels)))
    if len(parts) < len(labels) or len({(part["prefix"], part["suffix"]) for part in parts}) > 1:
        return False
    places = [_counter_value(part["counter"]) for part in parts]
    return places[0] in (0, 1) and places == list(range(places[0], places[0] + len(places)))


def _counts_down(rows: Rows) -> bool:
    """Is the first column an index?"""
    return _is_index([row[0] for row in rows if any(row)])


def _has_two_indices(top: list[str], below: Rows) -> bool:
    """Do both the first row and the first column count, with no value in the corner between them?"""
    if len(below[0]) <= 3 or not (_is_index(top[1:]) or _is_index(top)) or not _counts_down(below):
        return False
    corner = top[0]
    return not corner or is_word(corner) or corner in "#/\\" or len(top) < len(below[0])


def _span(flags: Sequence[object]) -> range:
    """From the first to the last that is true."""
    places = [i for i, flag in enumerate(flags) if flag]
    return range(places[0], places[-1] + 1) if places else range(0)


def _filled_rows(rows: Rows) -> range:
    return _span(list(map(any, rows)))


def _filled_columns(rows: Rows) -> range:
    spans = list(filter(None, map(_span, rows)))
    return range(min(s.start for s in spans), max(s.stop for s in spans)) if spans else range(0)


def _window(row: list[str], left: int, width: int) -> list[str]:
    """So many cells from a column on, with blanks where the row ends early."""
    return (row[left:] + [""] * width)[:width]


def _cut(rows: Rows, left: int, width: int) -> list[str]:
    """The cell texts of the rows within a window, in reading order."""
    return [cell for row in rows for cell in _window(row, left, width)]


def _without_first_column(rows: Rows) -> Rows:
    return [row[1:] for row in rows]


def _as_line(row: list[str]) -> str:
    return " ".join(filter(None, row))


def _rows_for(order: int, least: int) -> int:
    """The fewest rows, but at least so many, that a body of this order can have. Order 1 has one row."""
    rows = order
    while rows < least and order > 1:
        rows *= order
    return rows


def _dimension(order: int, rows: int) -> int | None:
    """The dimension of the body of this order that has so many rows, if there is one."""
    dim, count = 2, order
    while count < rows and order > 1:
        dim, count = dim + 1, count * order
    return dim if count == rows else None


def _without_gaps(rows: Rows, order: int) -> Rows | None:
    """The rows of planes that stand one empty row apart."""
    if any(map(any, rows[order :: order + 1])):
        return None
    planes = [row for i, row in enumerate(rows) if i % (order + 1) < order]
    return planes if _dimension(order, len(planes)) else None


def _without_spare_rows(rows: Rows, order: int, titled: bool) -> Rows | None:
    """The rows with just enough empty ones dropped to fill a body of this order."""
    if _dimension(order, len(rows)):
        return rows
    used = [row for row in rows if any(row)]
    wanted = _rows_for(order, len(used))
    if wanted == len(used):
        return used
    if not len(used) < wanted <= len(rows):
        return None
    filled = _filled_rows(rows)
    if len(filled) > wanted:
        return _without_gaps(rows, order)
    # Empty rows below a title set it apart. Without a title, those at the top belong to the grid.
    first = min(filled.start, len(rows) - wanted) if titled else max(0, filled.stop - wanted)
    return rows[first : first + wanted]


def _without_margin_notes(rows: Rows) -> tuple[Rows, list[str]]:
    """The rows without the prose that stands to the right of all values, and that prose."""
    values = [["" if is_word(cell) else cell for cell in row] for row in rows]
    edge = _filled_columns(values).stop
    kept: Rows = []
    notes: list[str] = []
    for row, its_values in zip(rows, values, strict=True):
        if any(row[edge:]) and any(its_values):
            kept.append(row[:edge])
            notes += filter(None, row[edge:])
        else:
            kept.append(row)
    return kept, notes


def _complaint(rows: Rows) -> InputError:
    rows = [row for row in rows if any(row)]
    if not rows:
        return InputError('found no grid. Write one like "8 1 6; 3 5 7; 4 9 2", with * for a blank')
    widths = Counter(map(len, rows))
    order = len(rows) if len(rows) in widths else widths.most_common(1)[0][0]
    for number, row in enumerate(rows, 1):
        if len(row) != order:
            return InputError(
                f"row {number} has {plural(len(row), 'cell')}; an order-{order} square needs {order}. Write * for a "
                "blank"
            )
    found = f"found {plural(len(rows), 'row')} of {plural(order, 'cell')}"
    if order == 1:
        return InputError(f"{found}. Put spaces or commas between the cells, or name another mark with --delimiter")
    return InputError(
        f"{found}, but a square needs {order} rows, and a cube {order**2}. On one line, put ; between the rows"
    )


def _notes_on_skipped(prose: list[str]) -> list[str]:
    lines = [line for line in prose if not _PLANE_LABEL.match(line)]
    if not lines:
        return []
    quoted = ", ".join(map(clip, lines[:_NOTED_LINES]))
    more = f", and {len(lines) - _NOTED_LINES} more" if len(lines) > _NOTED_LINES else ""
    return [f"Skipped the text {quoted}{more}."]


def _from_one_line(used: Rows) -> Frame | None:
    if len(used) != 1:
        return None
    (line,) = used
    order = isqrt(len(line))
    if order < 3 or order**2 != len(line):
        return None
    return Frame(Shape(order), line, ("Read the one line as a square, row by row.",))


class _Labels(Enum):
    """Where labels stand. The value completes "the first ..."."""

    ROW = "row"
    COLUMN = "column"
    BOTH = "row and column"


class _Labelled(NamedTuple):
    """A reading with labels, and the rows that are left without them."""

    labels: _Labels
    rest: Rows


@dataclass(frozen=True)
class Framer:
    """Finds a grid. With ``pad``, short rows are filled with blanks; a ``sheet`` has no edges of its own."""

    pad: bool
    header: bool | None = None
    order: int | None = None
    sheet: bool = False

    def _widest(self, rows: Rows) -> int | None:
        """The length of the longest row; None if there is none, or if the rows are ragged and may not be padded."""
        lengths = {len(row) for row in rows if any(row) or self.pad}
        if not self.pad and len(lengths) > 1 and len({_span(row).stop for row in rows}) > 1:
            return None
        return max(lengths, default=None)

    def _orders(self, height: int, widest: int, filled_width: int) -> list[int]:
        """The orders to try: first those that need no row dropped, and among equals the one that keeps every column."""
        narrowest = max(filled_width, min(3, widest), 1)
        orders = [n for n in (widest, *range(narrowest, widest)) if self.order in (None, n)]
        return sorted(orders, key=lambda n: _dimension(n, height) is None)

    def _framed(self, rows: Rows, order: int, left: int) -> Frame:
        limits.WRITTEN_CELLS.require(order * len(rows))
        frame = Frame(Shape(order, _dimension(order, len(rows)) or 2), _cut(rows, left, order))
        short = [number for number, row in enumerate(rows, 1) if len(row) < left + order and any(row)]
        if short and not self.sheet:
            return frame.noting(f"Row {short[0]} is short, so it was filled up with blanks.")
        return frame

    def _fit(self, rows: Rows, titled: bool = False) -> Frame | None:
        """The body that the rows fill: as they are, else with one axis trimmed, else with both."""
        widest = self._widest(rows)
        if widest is None:
            return None
        across = _filled_columns(rows)
        for order in self._orders(len(rows), widest, len(across)):
            kept = _without_spare_rows(rows, order, titled)
            if kept is not None:
                return self._framed(kept, order, left=max(0, across.stop - order))
        return None

    def _fit_sheet(self, rows: Rows, titled: bool) -> Frame | None:
        """A sheet's grid is what is filled in, or else a square around that."""
        down, across = _filled_rows(rows), _filled_columns(rows)
        if not down:
            return None
        inner = [_window(row, across.start, len(across)) for row in rows[down.start : down.stop]]
        stands_alone = len(across) > 2 or all(map(all, inner))
        if stands_alone and (frame := self._fit(inner)):
            return frame
        return self._grown(rows, down, across, titled)

    def _grown(self, rows: Rows, down: range, across: range, titled: bool) -> Frame | None:
        """The square of order 3 or more around what is filled in; from A1 on, if that holds it."""
        extent = max(len(down), len(across))
        order = self.order or max(extent, 3)
        if extent > order or order**2 > limits.LINEAR_CELLS.most:
            return None
        top = 0 if max(down.stop, across.stop) <= order and not titled else down.start
        left = 0 if across.stop <= order else across.start
        square = (rows[top:] + [[]] * order)[:order]
        note = "The sheet does not show where the grid ends; --order says so."
        return Frame(Shape(order), _cut(square, left, order), (note,))

    def _is_prose(self, row: list[str]) -> bool:
        words = len(list(filter(is_word, row)))
        if not words:
            return False
        values = len(row) - row.count("") - words
        if not self.pad:
            return is_word(row[0]) or words >= values
        return values == 0 or (values == 1 and not _ROW_LABEL.fullmatch(row[0]))

    def _strip_prose(self, rows: Rows) -> tuple[Rows, list[str]]:
        """The rows without titles, labels and notes in the margin, and those texts. A row of values always stays."""
        prose: list[str] = []
        if self.pad:
            rows, prose = _without_margin_notes(rows)
        kept = []
        for row in rows:
            if self._is_prose(row):
                prose.append(_as_line(row))
            else:
                kept.append(row)
        return kept, prose

    def _labelled(self, rows: Rows, header_dropped: bool) -> Iterator[_Labelled]:
        """The readings in which a first row, a first column, or both, are labels."""
        rows = rows[_filled_rows(rows).start :]
        if self.header is False or len(rows) < 2:
            return
        top, below = rows[0][: _span(rows[0]).stop], rows[1:]
        forced = self.header and not header_dropped
        if _has_two_indices(top, below):
            yield _Labelled(_Labels.BOTH, _without_first_column(below))
        if forced or _is_index(top):
            yield _Labelled(_Labels.ROW, below)
        if _counts_down(rows):
            yield _Labelled(_Labels.COLUMN, _without_first_column(rows))
        if forced:
            yield _Labelled(_Labels.BOTH, _without_first_column(below))

    def _labels_win(self, labels: _Labels, plain: Frame, rows: Rows) -> bool:
        """Choose between a reading with labels and the ``plain`` one, or ask the user to."""
        if self.header or labels is _Labels.BOTH:
            return True
        if self.sheet:
            return bool(plain.notes)  # a sheet's frame has a note only if its edges were guessed
        if len(plain.texts) == sum(map(len, rows)):
            return False
        raise AmbiguousError(
            f"the first {labels.value} can be read as labels, or as cells of a {plain.shape}. Choose with --header "
            "or --no-header"
        )

    def _past_labels(self, rows: Rows, plain: Frame | None, header_dropped: bool) -> Frame | None:
        """The grid beside the labels, if there are any."""
        for labels, rest in self._labelled(rows, header_dropped):
            frame = self._fit(rest, titled=True)
            if frame is None or frame.shape.order == 1:
                continue
            if plain and not self._labels_win(labels, plain, rows):
                return None
            other = f", not as cells of a {plain.shape} (--no-header reads them so)" if plain else ""
            return frame.noting(f"Read the first {labels.value} as labels{other}.")
        return None

    def _below_names(self, rows: Rows, used: Rows) -> Frame | None:
        """The grid below a row of short names, such as Q1 or x y z."""
        if self.header is False or len(used) <= 3:
            return None
        names = used[0]
        if not all(_LETTER.search(cell) for cell in names if cell):
            return None
        frame = self._fit(rows[rows.index(names) + 1 :], titled=True)
        return frame.noting(*_notes_on_skipped([_as_line(names)])) if frame else None

    def _last_resorts(self, rows: Rows, kept: Rows) -> Frame | None:
        used = [row for row in kept if any(row)]
        if frame := _from_one_line(used) or self._below_names(kept, used):
            return frame
        # Perhaps the prose was in a cell after all; then reading that cell will say so.
        return replace(self, pad=False)._fit(rows) if used and len(rows) != len(kept) else None

    def _misfit(self, rows: Rows) -> InputError:
        if self.order and (other_size := replace(self, order=None)._fit(rows)):
            return AmbiguousError(f"--order {self.order} does not fit the grid, which is a {other_size.shape}")
        return _complaint(rows)

    def find(self, rows: Rows) -> Frame:
        """The grid in these rows."""
        kept, prose = self._strip_prose(rows)
        fit = self._fit_sheet if self.sheet else self._fit
        plain = fit(kept, titled=bool(prose))
        header_dropped = len(kept) < len(rows) and plain is not None
        found = self._past_labels(kept, plain, header_dropped) or plain or self._last_resorts(rows, kept)
        if found is None:
            raise self._misfit(kept)
        if found.shape.order == 1 and prose:
            raise InputError(f"found no grid, only the text {clip(prose[0])} and one cell")
        return found.noting(*_notes_on_skipped(prose))
