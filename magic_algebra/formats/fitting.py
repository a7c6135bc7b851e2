"""Fitting rows to the shape of a body. Empty rows and cells are dropped or added only to reach one."""

from collections.abc import Sequence
from dataclasses import dataclass

from magic_algebra.core import limits
from magic_algebra.core.shapes import Shape
from magic_algebra.formats.frames import Frame, dimension_of
from magic_algebra.formats.rows import AmbiguousError, Texts

__all__ = ["GUESSED_EDGES", "Fitter", "filled_columns", "filled_rows", "span"]

_FILLED_PART = "That is what is filled in on the sheet; if the grid has empty edges too, give --order."
GUESSED_EDGES = "The sheet does not show where the grid ends; --order says so."


def span(flags: Sequence[object]) -> range:
    """From the first to the last that is true."""
    places = [i for i, flag in enumerate(flags) if flag]
    return range(places[0], places[-1] + 1) if places else range(0)


def filled_rows(rows: Texts) -> range:
    """From the first to the last row that holds something."""
    return span(list(map(any, rows)))


def filled_columns(rows: Texts) -> range:
    """The same for columns."""
    spans = list(filter(None, map(span, rows)))
    return range(min(s.start for s in spans), max(s.stop for s in spans)) if spans else range(0)


def _window(row: list[str], left: int, width: int) -> list[str]:
    """So many cells from a column on, with blanks where the row ends early."""
    return (row[left:] + [""] * width)[:width]


def _cut(rows: Texts, left: int, width: int) -> list[str]:
    """The cell texts of the rows within a window, in reading order."""
    return [cell for row in rows for cell in _window(row, left, width)]


def _rows_for(order: int, least: int) -> int:
    """The fewest rows, but at least so many, that a body of this order can have. Order 1 has one row."""
    rows = order
    while rows < least and order > 1:
        rows *= order
    return rows


def _without_gaps(rows: Texts, order: int) -> Texts | None:
    """The rows of planes that stand one empty row apart."""
    if any(map(any, rows[order :: order + 1])):
        return None
    planes = [row for i, row in enumerate(rows) if i % (order + 1) < order]
    return planes if dimension_of(order, len(planes)) else None


def _without_spare_rows(rows: Texts, order: int, titled: bool) -> Texts | None:
    """The rows with just enough empty ones dropped to fill a body of this order."""
    if dimension_of(order, len(rows)):
        return rows
    used = [row for row in rows if any(row)]
    wanted = _rows_for(order, len(used))
    if wanted == len(used):
        return used
    if not len(used) < wanted <= len(rows):
        return None
    filled = filled_rows(rows)
    if len(filled) > wanted:
        return _without_gaps(rows, order)
    # Empty rows below a title set it apart. Without a title, those at the top belong to the grid.
    first = min(filled.start, len(rows) - wanted) if titled else max(0, filled.stop - wanted)
    return rows[first : first + wanted]


@dataclass(frozen=True)
class Fitter:
    """Fits rows to a body, of the ``order`` if one is given. With ``pad``, short rows are filled with blanks."""

    pad: bool
    order: int | None = None

    def _widest(self, rows: Texts) -> int | None:
        """The length of the longest row; None if there is none, or if the rows are ragged and may not be padded."""
        lengths = {len(row) for row in rows if any(row) or self.pad}
        if not self.pad and len(lengths) > 1 and len({span(row).stop for row in rows}) > 1:
            return None
        return max(lengths, default=None)

    def _orders(self, height: int, widest: int, filled_width: int) -> list[int]:
        """The orders to try: first those that need no row dropped, and among equals the one that keeps every column."""
        narrowest = max(filled_width, min(3, widest), 1)
        orders = [n for n in (widest, *range(narrowest, widest)) if self.order in (None, n)]
        return sorted(orders, key=lambda n: dimension_of(n, height) is None)

    def _framed(self, rows: Texts, order: int, left: int) -> Frame:
        limits.WRITTEN_CELLS.require(order * len(rows))
        frame = Frame(Shape(order, dimension_of(order, len(rows)) or 2), _cut(rows, left, order))
        short = [number for number, row in enumerate(rows, 1) if len(row) < left + order and any(row)]
        if short:
            return frame.noting(f"Row {short[0]} is short, so it was filled up with blanks.")
        return frame

    def fit(self, rows: Texts, titled: bool = False) -> Frame | None:
        """The body that the rows fill: as they are, else with one axis trimmed, else with both."""
        widest = self._widest(rows)
        if widest is None:
            return None
        across = filled_columns(rows)
        for order in self._orders(len(rows), widest, len(across)):
            kept = _without_spare_rows(rows, order, titled)
            if kept is not None:
                return self._framed(kept, order, left=max(0, across.stop - order))
        return None

    def fit_sheet(self, rows: Texts, titled: bool) -> Frame | None:
        """A sheet's grid is what is filled in, or else a square around that."""
        down, across = filled_rows(rows), filled_columns(rows)
        if not down:
            return None
        inner = [_window(row, across.start, len(across)) for row in rows[down.start : down.stop]]
        if len(across) == len(down) == 2 and all(map(all, inner)) and self.order is None:
            raise AmbiguousError(
                "the four cells can be read as a square of order 2, or as part of a larger one whose other cells are "
                "empty. Choose with --order"
            )
        stands_alone = len(across) > 2 or all(map(all, inner))
        if stands_alone and (frame := self.fit(inner)):
            is_a_puzzle = self.order is None and any(text in ("", "?") for text in frame.texts)
            return frame.noting(_FILLED_PART) if is_a_puzzle else frame
        return self._grown(rows, down, across, titled)

    def _grown(self, rows: Texts, down: range, across: range, titled: bool) -> Frame | None:
        """The square of order 3 or more around what is filled in; from A1 on, if that holds it."""
        extent = max(len(down), len(across))
        order = self.order or max(extent, 3)
        if extent > order or order**2 > limits.LINEAR_CELLS.most:
            return None
        top = 0 if max(down.stop, across.stop) <= order and not titled else down.start
        left = 0 if across.stop <= order else across.start
        square = (rows[top:] + [[]] * order)[:order]
        return Frame(Shape(order), _cut(square, left, order), (GUESSED_EDGES,))
