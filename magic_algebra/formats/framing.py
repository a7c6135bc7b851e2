"""Finding the grid among rows of text: past titles, index headers and empty margins."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isqrt

from magic_algebra.core import limits
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import plural
from magic_algebra.formats.markup import Rows

__all__ = ["AmbiguousError", "Frame", "Framer", "is_word"]

_WORD = re.compile(r"[^\W\d_]{4,}|[A-Z][a-z]{2}|[^\W\d_]{2,}[:.]|^[^\W\d_] *=|[^\W\d_]:")
_NO_WORDS = re.compile(r"(?i)sqrt|null|none|nan\b|x{2,}")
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


def _is_index(labels: list[str]) -> bool:
    """Do the labels count: 0 1 2, or 1 2 3, A B C, col1 col2 col3?"""
    if len(labels) < 2 or max(map(len, labels)) > 40:
        return False
    parts = [re.fullmatch(r"(\D*?)([0-9]{1,9}|(?<![A-Za-z])[A-Za-z])(\W*)", label) for label in labels]
    if not all(parts) or len({(part[1], part[3]) for part in parts if part}) > 1 or labels[0].startswith("-"):
        return False
    places = [int(part[2]) if part[2].isdigit() else ord(part[2].lower()) - 96 for part in parts if part]
    return places[0] in (0, 1) and places == list(range(places[0], places[0] + len(places)))


def _span(flags: Sequence[object]) -> range:
    """From the first to the last that is true."""
    places = [i for i, flag in enumerate(flags) if flag]
    return range(places[0], places[-1] + 1) if places else range(0)


def _columns(rows: Rows) -> range:
    spans = list(filter(None, map(_span, rows)))
    return range(min(s.start for s in spans), max(s.stop for s in spans)) if spans else range(0)


def _dimension(order: int, rows: int) -> int | None:
    dim, count = 2, order
    while count < rows and order > 1:
        dim, count = dim + 1, count * order
    return dim if count == rows else None


def _without_spare_rows(rows: Rows, order: int, titled: bool) -> Rows | None:
    """The rows with just enough empty ones dropped to fill a body of this order."""
    if _dimension(order, len(rows)):
        return rows
    used, wanted = [row for row in rows if any(row)], order
    while wanted < len(used) and order > 1:
        wanted *= order
    if wanted == len(used):
        return used
    if not len(used) < wanted <= len(rows):
        return None
    filled = _span(list(map(any, rows)))
    if len(filled) <= wanted:
        first = min(filled.start, len(rows) - wanted) if titled else max(0, filled.stop - wanted)
        return rows[first : first + wanted]
    planes = [row for i, row in enumerate(rows) if i % (order + 1) < order]
    return planes if not any(map(any, rows[order :: order + 1])) and _dimension(order, len(planes)) else None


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


def _skipped(lines: list[str]) -> list[str]:
    lines = [line for line in lines if not re.match(r"(?i)(plane|layer)\b", line)]
    more = f", and {len(lines) - _NOTED_LINES} more" * (len(lines) > _NOTED_LINES)
    return [f"Skipped the text {', '.join(map(clip, lines[:_NOTED_LINES]))}{more}."] * bool(lines)


@dataclass(frozen=True)
class Framer:
    """Finds a grid. With ``pad``, short rows are filled with blanks; a ``sheet`` has no edges of its own."""

    pad: bool
    header: bool | None = None
    order: int | None = None
    sheet: bool = False

    def _fit(self, rows: Rows, titled: bool = False) -> Frame | None:
        """The body that the rows fill: as they are, else with one axis trimmed, else with both."""
        lengths = {len(row) for row in rows if any(row) or self.pad}
        if not lengths or (not self.pad and len(lengths) > 1 and len({_span(row).stop for row in rows}) > 1):
            return None
        widest, used = max(lengths), _columns(rows)
        orders = [n for n in (widest, *range(max(len(used), min(3, widest), 1), widest)) if self.order in (None, n)]
        for order in sorted(orders, key=lambda n: (not _dimension(n, len(rows)), n != widest)):
            if (kept := _without_spare_rows(rows, order, titled)) is not None:
                left = max(0, used.stop - order)
                limits.WRITTEN_CELLS.require(order * len(kept))
                short = [k for k, row in enumerate(kept, 1) if len(row) < left + order and any(row) and not self.sheet]
                texts = [cell for row in kept for cell in (row[left:] + [""] * order)[:order]]
                frame = Frame(Shape(order, _dimension(order, len(kept)) or 2), texts)
                return frame.noting(*(f"Row {k} is short, so it was filled up with blanks." for k in short[:1]))
        return None

    def _fit_sheet(self, rows: Rows, titled: bool) -> Frame | None:
        """A sheet's grid is what is filled in, grown to a square of order 3 or more; from A1 on, if that holds it."""
        down, across = _span(list(map(any, rows))), _columns(rows)
        inner = [(row + [""] * across.stop)[across.start : across.stop] for row in rows[down.start : down.stop]]
        full = all(map(all, inner))
        if not inner or ((len(across) > 2 or full) and (frame := self._fit(inner))):
            return frame if inner else None
        order = self.order or max(len(down), len(across), 3)
        if max(len(down), len(across)) > order or order**2 > limits.LINEAR_CELLS.most:
            return None
        top, left = (0, 0) if max(down.stop, across.stop) <= order and not titled else (down.start, across.start)
        left = 0 if across.stop <= order else left
        texts = [cell for row in (rows[top:] + [[]] * order)[:order] for cell in (row[left:] + [""] * order)[:order]]
        return Frame(Shape(order), texts, ("The sheet does not show where the grid ends; --order says so.",))

    def _strip_prose(self, rows: Rows) -> tuple[Rows, list[str]]:
        """The rows without titles, labels and notes in the margin. A row of values is never dropped."""
        dropped = []
        if self.pad:
            edge = _columns([[cell if not is_word(cell) else "" for cell in row] for row in rows]).stop
            noted = [row for row in rows if any(row[edge:]) and any(cell and not is_word(cell) for cell in row[:edge])]
            dropped += [cell for row in noted for cell in row[edge:] if cell]
            rows = [row[:edge] if row in noted else row for row in rows] if noted else rows
        kept = []
        for row in rows:
            words = sum(map(is_word, row))
            values = sum(map(bool, row)) - words
            if (
                words
                and (values <= 1 if self.pad or len(row) < 2 else is_word(row[0]) or words >= values)
                and not (self.pad and values and re.fullmatch(r"(?i)(row|line|zeile) *\d+\W*", row[0]))
            ):
                dropped.append(" ".join(filter(None, row)))
            else:
                kept.append(row)
        return kept, dropped

    def _labelled(self, rows: Rows, had_words: bool) -> list[tuple[str, Rows]]:
        """The readings in which a first row, a first column, or both, are labels."""
        rows = rows[_span(list(map(any, rows))).start :]
        if self.header is False or len(rows) < 2:
            return []
        top, forced = rows[0][: _span(rows[0]).stop], self.header and not had_words

        def counts_down(part: Rows) -> bool:
            return _is_index([row[0] for row in part if any(row)])

        free_corner = not top or not top[0] or is_word(top[0]) or top[0] in "#/\\" or len(top) < len(rows[1])
        both = (_is_index(top[1:]) or _is_index(top)) and counts_down(rows[1:]) and free_corner and len(rows[1]) > 3
        readings = [
            ("row and column", both, [row[1:] for row in rows[1:]]),
            ("row", forced or _is_index(top), rows[1:]),
            ("column", counts_down(rows), [row[1:] for row in rows]),
            ("row and column", forced, [row[1:] for row in rows[1:]]),
        ]
        return [(name, rest) for name, fits, rest in readings if fits]

    def _last_resorts(self, rows: Rows, kept: Rows) -> Frame | None:
        used = [row for row in kept if any(row)]
        if len(used) == 1 and len(used[0]) >= 9 and isqrt(len(used[0])) ** 2 == len(used[0]):
            return Frame(Shape(isqrt(len(used[0]))), used[0], ("Read the one line as a square, row by row.",))
        if (
            self.header is not False and len(used) > 3 and all(re.search(r"[^\W\d_]", cell) for cell in used[0] if cell)
        ):  # Q1, or x y z
            rest = kept[kept.index(used[0]) + 1 :]
            if frame := self._fit(rest, titled=True):
                return frame.noting(*_skipped([" ".join(filter(None, used[0]))]))
        # Perhaps the prose was in a cell after all; then reading that cell will say so.
        return replace(self, pad=False)._fit(rows) if used and len(rows) != len(kept) else None

    def find(self, rows: Rows) -> Frame:
        """The grid in these rows."""
        kept, prose = self._strip_prose(rows)
        fit, notes = self._fit_sheet if self.sheet else self._fit, _skipped(prose)
        plain = fit(kept, bool(prose))
        for labels, rest in self._labelled(kept, len(kept) < len(rows) and plain is not None):
            frame = self._fit(rest, titled=True)
            if frame is None or frame.shape.order == 1:
                continue
            guessed = self.sheet and plain is not None and bool(plain.notes)
            if plain and not self.header and labels != "row and column" and not guessed:
                if self.sheet or len(plain.texts) == sum(map(len, kept)):
                    break
                raise AmbiguousError(
                    f"the first {labels} can be read as labels, or as cells of a {plain.shape}. Choose with --header "
                    "or --no-header"
                )
            other = f", not as cells of a {plain.shape} (--no-header reads them so)" if plain else ""
            return frame.noting(*notes, f"Read the first {labels} as labels{other}.")
        if (found := plain or self._last_resorts(rows, kept)) is None:
            if self.order and (other_size := replace(self, order=None)._fit(kept)):
                raise AmbiguousError(f"--order {self.order} does not fit the grid, which is a {other_size.shape}")
            raise _complaint(kept)
        if found.shape.order == 1 and prose:
            raise InputError(f"found no grid, only the text {clip(prose[0])} and one cell")
        return found.noting(*notes)
