"""Bodies that are written cell by cell: in one line, in one column, numbered, or as a list of clues."""

import re

from magic_algebra.core import limits
from magic_algebra.core.errors import clip
from magic_algebra.core.shapes import Cell, Shape, cell_name
from magic_algebra.core.values import plural
from magic_algebra.formats.frames import Frame, Wishes, adds_up, flat_shape, flat_shapes
from magic_algebra.formats.rows import AmbiguousError, Row, SureError, is_number, notes_on_skipped

__all__ = ["from_clues", "from_sequence", "is_numbering"]

_COUNTER = re.compile(r"[0-9]{1,9}")
_CLUE_HEADER = re.compile(r"(?i)(plane )?(row|r|i) (column|col|c|j) (value|val|v|number|clue)")
_FEWEST_NUMBERED = 8


def is_numbering(labels: list[str]) -> bool:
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


def _numbered(rows: list[Row], wishes: Wishes) -> Frame | None:
    if len(rows) < _FEWEST_NUMBERED or wishes.order == 2 or wishes.header is False:
        return None
    if not is_numbering([row.cells[0] for row in rows]):
        return None
    frame = _flat([row.cells[1] for row in rows], wishes, "numbered cells")
    if frame is None:
        raise AmbiguousError(
            f"this is a numbered sequence of {len(rows):,} cells, and they fill no square or cube"
            f"{' of the size asked for' if wishes.order or wishes.dim else ''}. For several bodies, give their --order"
        )
    return frame.noting("Left out the numbers in the first column.")


def _sequence(rows: list[Row], wishes: Wishes) -> Frame | None:
    widths = {len(row.cells) for row in rows}
    if len(rows) == 1:
        return _flat(rows[0].cells, wishes, "one line")
    if widths == {1}:
        return _flat([row.cells[0] for row in rows], wishes, "one column")
    return _numbered(rows, wishes) if widths == {2} else None


def from_sequence(rows: list[Row], wishes: Wishes) -> Frame | None:
    """The body whose cells stand in one line, one column, or beside their numbers; perhaps below a header or size."""
    frame = _sequence(rows, wishes)
    if frame or len(rows) < 2 or len(head := list(filter(None, rows[0].cells))) > 2:
        return frame
    is_size = len(set(head)) == 1 and bool(_COUNTER.fullmatch(head[0]))
    if not is_size and any(map(is_number, head)):
        return None
    frame = _sequence(rows[1:], wishes._replace(order=wishes.order or int(head[0])) if is_size else wishes)
    return frame.noting(*notes_on_skipped([" ".join(head)])) if frame and all(frame.texts) else None


def _places(clues: list[Row]) -> list[Cell] | None:
    """The cells that the clues name, counted from 1 or from 0; None if these rows are no clues."""
    if len({len(clue.cells) for clue in clues}) != 1 or len(clues[0].cells) < 3:
        return None
    if not all(_COUNTER.fullmatch(text) for clue in clues for text in clue.cells[:-1]):
        return None
    places = [tuple(map(int, clue.cells[:-1])) for clue in clues]
    first = min(1, min(map(min, places)))
    return [tuple(x - first for x in place) for place in places]


def _filled_in(shape: Shape, cells: list[Cell], clues: list[Row]) -> list[str]:
    limits.LINEAR_CELLS.require(shape.size)
    given: dict[Cell, str] = {}
    for cell, clue in zip(cells, clues, strict=True):
        value = clue.cells[-1]
        if max(cell) >= shape.order:
            raise SureError(f"line {clue.line}: the clue for {cell_name(cell)} lies outside a {shape}")
        if given.setdefault(cell, value) != value:
            raise SureError(
                f"line {clue.line}: the clues give {cell_name(cell)} as {clip(given[cell])} and {clip(value)}"
            )
    return [given.get(cell, "*") for cell in shape.cells()]


def _announces(head: Row, clues: list[Row], cells: list[Cell]) -> bool:
    """Does the first line give the order and the number of these clues? ``3 3`` may give the size of a square."""
    order, count = map(int, head.cells)
    are_inside = max(map(max, cells)) < order
    width = len(clues[0].cells)
    if width == order == count and len(clues) % order == 0:
        texts = [text for clue in clues for text in clue.cells]
        return are_inside and len(clues) == count and not adds_up(texts, Shape(order))
    if count != len(clues) and are_inside and width == 3:
        raise SureError(f"the first line announces {plural(count, 'clue')}, but {len(clues):,} follow")
    return count == len(clues) and (are_inside or (width == 3 and len(clues) != order))


def from_clues(rows: list[Row], wishes: Wishes) -> Frame | None:
    """The grid for lines of row, column and value: below a header that says so, or below the order and their number."""
    if len(rows) < 2 or wishes.header is False:
        return None
    head, *clues = rows
    is_named = bool(_CLUE_HEADER.fullmatch(" ".join(head.cells)))
    if not is_named and not (len(head.cells) == 2 and all(map(_COUNTER.fullmatch, head.cells))):
        return None
    cells = _places(clues)
    if cells is None or not (is_named or _announces(head, clues, cells)):
        return None
    notes = [f"Read {plural(len(clues), 'line')} as clues, each a place and a value."]
    order = wishes.order if is_named else int(head.cells[0])
    if order is None:
        order = max(3, 1 + max(map(max, cells)))
        notes.append("They do not show where the grid ends; --order says so.")
    shape = Shape(order, len(cells[0]))
    return Frame(shape, _filled_in(shape, cells, clues), tuple(notes))
