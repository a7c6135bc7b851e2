"""Bodies that are written cell by cell: in one line, in one column, numbered, or as a list of clues."""

import re

from magic_algebra.core import limits
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.shapes import Cell, Shape, cell_name
from magic_algebra.core.values import plural
from magic_algebra.formats.frames import Frame, Wishes, adds_up, flat_shape, flat_shapes
from magic_algebra.formats.rows import Row

__all__ = ["from_clues", "from_sequence"]

_COUNTER = re.compile(r"[0-9]{1,9}")
_CLUE_HEADER = re.compile(r"(?i)(plane )?(row|r|i) (column|col|c|j) (value|val|v|number|clue)")
_FEWEST_NUMBERED = 8


def _is_numbering(labels: list[str]) -> bool:
    """Do the labels count up, from any number?"""
    counters = [label.rstrip(".:)") for label in labels]
    if not all(map(_COUNTER.fullmatch, counters)):
        return False
    return all(int(counter) == number for number, counter in enumerate(counters, int(counters[0])))


def _flat(texts: list[str], wishes: Wishes, what: str) -> Frame | None:
    shape = flat_shape(texts, wishes)
    if shape is None:
        return None
    others = [f" --dim {other.dim} reads a {other}." for other in flat_shapes(len(texts), wishes) if other != shape]
    return Frame(shape, texts, (f"Read the {what} as a {shape.noun}, row by row.{''.join(others)}",))


def from_sequence(rows: list[Row], wishes: Wishes) -> Frame | None:
    """The body whose cells stand in one line, in one column, or in a column beside their numbers."""
    widths = {len(row.cells) for row in rows}
    if len(rows) == 1:
        return _flat(rows[0].cells, wishes, "one line")
    if widths == {1}:
        return _flat([row.cells[0] for row in rows], wishes, "one column")
    if widths != {2} or len(rows) < _FEWEST_NUMBERED or wishes.order == 2 or wishes.header is False:
        return None
    if not _is_numbering([row.cells[0] for row in rows]):
        return None
    frame = _flat([row.cells[1] for row in rows], wishes, "numbered cells")
    if frame is None:
        raise InputError(
            f"this is a numbered sequence of {len(rows):,} cells, and they fill no square or cube"
            f"{' of the size asked for' if wishes.order or wishes.dim else ''}. --no-header reads the numbers as cells"
        )
    return frame.noting("Left out the numbers in the first column.")


def _places(clues: list[Row], order: int) -> list[Cell] | None:
    """The cells that the clues name, counted from 1 or from 0; None if these rows are no clues."""
    if len({len(clue.cells) for clue in clues}) != 1 or len(clues[0].cells) < 3:
        return None
    if not all(_COUNTER.fullmatch(text) for clue in clues for text in clue.cells[:-1]):
        return None
    places = [tuple(map(int, clue.cells[:-1])) for clue in clues]
    first = min(1, min(map(min, places)))
    cells = [tuple(x - first for x in place) for place in places]
    return cells if max(map(max, cells)) < order else None


def _filled_in(shape: Shape, cells: list[Cell], clues: list[Row]) -> list[str]:
    limits.LINEAR_CELLS.require(shape.size)
    given: dict[Cell, str] = {}
    for cell, clue in zip(cells, clues, strict=True):
        value = clue.cells[-1]
        if given.setdefault(cell, value) != value:
            raise InputError(
                f"line {clue.line}: the clues give {cell_name(cell)} as {clip(given[cell])} and {clip(value)}"
            )
    return [given.get(cell, "*") for cell in shape.cells()]


def _announced(head: Row, clues: list[Row], order: int) -> bool:
    """Does the first line give the number of these clues? ``3 3`` above a square that adds up gives its size."""
    count = int(head.cells[1])
    is_square = len(clues) == len(clues[0].cells) == order == count
    if is_square and adds_up([text for clue in clues for text in clue.cells], Shape(order)):
        return False
    if count != len(clues) and len(clues[0].cells) == 3 and order > 3:
        raise InputError(f"the first line announces {plural(count, 'clue')}, but {len(clues):,} follow")
    return count == len(clues)


def from_clues(rows: list[Row], wishes: Wishes) -> Frame | None:
    """The grid for lines of row, column and value: below a header that says so, or below the order and their number."""
    if len(rows) < 2 or wishes.header is False:
        return None
    head, *clues = rows
    is_named = bool(_CLUE_HEADER.fullmatch(" ".join(head.cells)))
    if not is_named and not (len(head.cells) == 2 and all(map(_COUNTER.fullmatch, head.cells))):
        return None
    order = (wishes.order or limits.ORDER.most) if is_named else int(head.cells[0])
    cells = _places(clues, order)
    if cells is None or not (is_named or _announced(head, clues, order)):
        return None
    notes = [f"Read {plural(len(clues), 'line')} as clues, each a place and a value."]
    if is_named and not wishes.order:
        order = max(3, 1 + max(map(max, cells)))
        notes.append("They do not show where the grid ends; --order says so.")
    shape = Shape(order, len(cells[0]))
    return Frame(shape, _filled_in(shape, cells, clues), tuple(notes))
