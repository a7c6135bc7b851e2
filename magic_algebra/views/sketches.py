"""A square in a border, cell by cell. Its marks are characters, so that one key serves every format."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from magic_algebra.core.reasons import Border, Figure
from magic_algebra.core.shapes import Cell

__all__ = ["BLOCKED", "NEW", "OUTSIDE", "Sketch", "Spot", "sketch", "sketch_width"]

NEW = "[{}]"
BLOCKED = ">{}<"
OUTSIDE = "~"
_EMPTY = "."
_MARK_WIDTH = 2
_FRAME_WIDTH = 2
_LEAST_DIGITS = 2  # so that a grid keeps its size from 9 to 10


class Spot(NamedTuple):
    """What stands in a cell of the square or of its border, with its mark."""

    text: str
    role: Literal["plain", "new", "blocked", "empty", "outside"]


class Sketch(NamedTuple):
    """The spots by row and column. Those from 0 to n - 1 are the square's, and the rest are the border."""

    label: str
    n: int
    rows: range
    columns: range
    spots: Mapping[Cell, Spot]
    cell_width: int


def _cell_width(digits: int) -> int:
    return max(digits, _LEAST_DIGITS) + _MARK_WIDTH


def sketch_width(n: int, border: Border, digits: int) -> int:
    """The characters in a line of a sketch whose numbers have at most these digits."""
    return len(border.columns(n)) * _cell_width(digits) + _FRAME_WIDTH


def _spot(figure: Figure, cell: Cell, text: str) -> Spot:
    is_inside = all(0 <= x < figure.shape.order for x in cell)
    if not text:
        return Spot(_EMPTY, "empty") if is_inside else Spot(OUTSIDE, "outside")
    if cell in figure.blocked:
        return Spot(BLOCKED.format(text), "blocked")
    if cell in figure.marked:
        return Spot(NEW.format(text), "new")
    return Spot(text, "plain" if is_inside else "outside")


def sketch(figure: Figure) -> Sketch | None:
    """The sketch of a figure that has a border; None for any other."""
    n, border, texts = figure.shape.order, figure.border, figure.content
    if border is None or not isinstance(texts, Mapping):
        return None
    rows, columns = border.rows(n), border.columns(n)
    spots: dict[Cell, Spot] = {(i, j): _spot(figure, (i, j), texts.get((i, j), "")) for i in rows for j in columns}
    digits = max(map(len, texts.values()), default=0)
    return Sketch(figure.caption, n, rows, columns, spots, _cell_width(digits))
