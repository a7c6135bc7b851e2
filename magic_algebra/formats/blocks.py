"""The blocks of cells in a text: runs of rows between titles, size lines, rules and empty lines."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from math import isqrt

from magic_algebra.core import limits
from magic_algebra.core.shapes import Shape
from magic_algebra.formats.edges import is_bare_square, trimmings
from magic_algebra.formats.fitting import span
from magic_algebra.formats.frames import Wishes, adds_up, flat_shapes, hold_the_same_numbers
from magic_algebra.formats.rows import Row, Splitting, as_line, is_number, is_printed_title, is_text

__all__ = ["Block", "continues_columns", "find_blocks", "size_given"]

_SIZE = re.compile(r"(?:(?:[A-Z]{2,}|(?i:n|order|ordnung|size)) )?([0-9]{1,9})(?: ?[ x×] ?\1)*")  # 3, 3 3, 3x3, SQ 3
_WHOLE_NUMBERS = re.compile(r"(-?[0-9]++)++")  # without what parts them
_ENDS = (["0"], ["-1"])  # the last line of a contest's input
_TAG = re.compile(r"[^\W\d]\w*( \S+)?|\S+")
_FURTHER_COLUMNS = re.compile(r"(?i)(columns? |\[,)(?!1\b)\d")
_LONG_BLOCK = 64
_END = Row(0, [])


@dataclass
class Block:
    """Rows that stand together, with the ``titles`` above them. The last block has the ``footers`` below it.

    ``gap`` counts the lines since the block before. ``size`` is the order that a size line gave.
    """

    rows: list[Row] = field(default_factory=list)
    titles: list[Row] = field(default_factory=list)
    gap: int = 0
    size: int | None = None
    notes: tuple[str, ...] = ()
    footers: list[Row] = field(default_factory=list)

    @cached_property
    def width(self) -> int:
        """The commonest length of a row; among equals, one that a flat square has, or else the greatest."""
        lengths = Counter([len(row.cells) for row in self.rows])
        return max(lengths, key=lambda length: (lengths[length], length >= 9 and isqrt(length) ** 2 == length, length))

    @property
    def stands_apart(self) -> bool:
        """Does it begin a body of its own?"""
        return self.size is not None or self.rows[0].opens

    @property
    def skipped(self) -> list[str]:
        """The text around it."""
        return [as_line(row.cells) for row in self.titles + self.footers]


def continues_columns(cells: list[str]) -> bool:
    """Is this a title such as "Columns 14 through 20", under which a wide grid goes on?"""
    return bool(_FURTHER_COLUMNS.match(" ".join(cells[:2])))


def _filled(row: Row) -> Row:
    """The row from its first cell to its last. Sheets and CSV pad each row to the width of the widest."""
    cells = row.cells
    if not cells or (cells[0] and cells[-1]):
        return row
    used = span(cells)
    return row._replace(cells=cells[used.start : used.stop])


def size_given(cells: list[str], below: list[str]) -> int | None:
    """The order that a line gives, perhaps with the magic constant, if the row below fits it or holds such a body."""
    if len(cells) >= len(below):
        return None
    if cells == [str(len(below)), str(Shape(len(below)).magic_constant)]:
        return len(below)
    size = _SIZE.fullmatch(" ".join(cells))
    order = int(size[1]) if size else 0
    fits = order == len(below) or any(shape.order == order for shape in flat_shapes(len(below), Wishes()))
    return order if order > 1 and fits else None


def _counts_on(cells: list[str], last: Block) -> bool:
    """Is this lone number the next after the title of the block before, which was no size?"""
    if last.size is not None or not last.titles or not last.rows:
        return False
    before = last.titles[-1].cells
    return len(before) == 1 and before[0].isdecimal() and len(before[0]) < 10 and cells == [str(int(before[0]) + 1)]


def _is_title(cells: list[str], above: list[Row], below: list[str], pad: bool) -> bool:
    """Is this text or a tag? A line of the usual width that is mostly numbers is a row, even with a word in it."""
    if is_printed_title(cells) or (not below and cells in _ENDS):
        return True
    is_usual = len(cells) == len(below) or (bool(above) and len(cells) == len(above[-1].cells))
    if is_usual and 2 * sum(map(is_number, cells)) > len(cells):
        return False
    if is_text(cells, below, pad):
        return True
    is_between_bodies = not above or len(above) % len(above[-1].cells) == 0
    return is_between_bodies and len(cells) < len(below) and bool(_TAG.fullmatch(" ".join(cells)))


def _is_over(rows: list[Row], row: Row) -> bool:
    """Do the rows end before this one, without a gap? Full squares do, if the width changes or they are many."""
    width = len(rows[-1].cells)
    limits.WRITTEN_CELLS.require(len(rows) * width)
    if row.opens or (rows[0].opens and row.line != rows[0].line):
        return True
    if len(rows) % width or len(rows[0].cells) != width:
        return False
    return len(row.cells) != width or len(rows) >= max(_LONG_BLOCK, 2 * width)


def _with_next(rows: Iterable[Row]) -> Iterator[tuple[Row, Row, int]]:
    """Each row that holds something, with the next such row and the number of empty ones before it."""
    waiting, empty_before, empty = None, 0, 0
    for row in map(_filled, rows):
        if not row.cells and not row.flaw:
            empty += 1
            continue
        if waiting is not None:
            yield waiting, row, empty_before
        waiting, empty_before, empty = row, empty, 0
    if waiting is not None:
        yield waiting, _END, empty_before


def _runs(splitting: Splitting) -> Iterator[Block]:
    """The rows between gaps. A line with a flaw is a block of its own. The last block may have titles alone."""
    block, is_first = Block(), True
    for row, below, empty in _with_next(splitting.rows):
        rows, cells = block.rows, row.cells
        goes_on = bool(rows) and not (empty or row.flaw or rows[0].flaw or _is_over(rows, row))
        if goes_on and len(cells) == len(rows[-1].cells) > 1 and _WHOLE_NUMBERS.fullmatch("".join(cells)):
            rows.append(row)  # as the tests below would have it, but sooner
            continue
        size = None if _counts_on(cells, block) else size_given(cells, below.cells)
        is_title = bool(size) or (bool(cells) and _is_title(cells, rows if goes_on else [], below.cells, splitting.pad))
        if size and is_first and [len(above.cells) for above in rows] == [1]:  # the number of bodies
            block.titles.append(rows.pop())
        if rows and (is_title or not goes_on):
            yield block
            block, is_first = Block(), False
        block.gap += empty + is_title
        block.size = size or block.size
        (block.titles if is_title else block.rows).append(row)
    yield block


def _joined(above: Block, below: Block) -> Block | None:
    """The two as one, if the lower holds only text, further columns, rows that the upper lacks, or its totals."""
    if not below.rows:
        return replace(above, footers=below.titles)
    if above.rows[0].flaw or below.rows[0].flaw:
        return None
    if len(above.rows) == len(below.rows) and any(continues_columns(title.cells) for title in below.titles):
        rows = [
            left._replace(cells=left.cells + right.cells) for left, right in zip(above.rows, below.rows, strict=True)
        ]
        return replace(above, rows=rows)
    if below.titles or below.stands_apart or above.rows[0].opens or not below.gap:
        return None
    is_full = len(above.rows) >= above.width
    if len(above.rows) > above.width or (is_full and len(below.rows) > 1):
        return None
    if len(_side_by_side(above)) > 1:
        return None
    both = replace(above, rows=above.rows + below.rows)
    lacks_them = len(both.rows) <= above.width == below.width
    return both if lacks_them or (len(below.rows) == 1 and _trimmed(both, above.width + 1) is not both) else None


def _mended(blocks: Iterable[Block]) -> Iterator[Block]:
    above = None
    for block in blocks:
        joined = _joined(above, block) if above else None
        if above and not joined:
            yield above
        above = joined or block
    if above and above.rows:
        yield above


def _trimmed(block: Block, most_rows: int, forced: bool = False) -> Block:
    """The block without labels, totals or a margin, if that leaves a square. Else the block itself."""
    texts = [row.cells for row in block.rows]
    if len(texts) > most_rows or (not forced and is_bare_square(texts)):
        return block
    is_square = all(len(cells) == len(texts) for cells in texts)
    for what, rest, is_sure, first_row in trimmings(texts, forced):
        if (is_sure or forced or not is_square) and len(rest) > 1 and all(len(cells) == len(rest) for cells in rest):
            kept = block.rows[first_row : first_row + len(rest)]
            rows = [Row(row.line, cells) for row, cells in zip(kept, rest, strict=True)]
            return replace(block, rows=rows, notes=(f"Read the {what}.",))
    return block


def _is_spaced_in_groups(rows: list[Row], order: int) -> bool:
    """Is there more space after every so many cells than between the others?"""
    between: list[int] = []
    within: list[int] = []
    for row in rows:
        for place, space in enumerate(re.findall(r"\s+", row.written.strip().expandtabs()), 1):
            (within if place % order else between).append(len(space))
    return bool(between and within) and min(between) > min(within)


def _add_up_as_planes(squares: list[list[Row]], block: Block) -> bool:
    """Are these the planes of a cube? Flat images of one square may add up so, but hold the same numbers."""
    order = len(block.rows)
    texts = [cell for square in squares for row in square for cell in row.cells]
    are_images = hold_the_same_numbers(block.rows[0].cells, block.rows[1].cells)
    return order > 2 and not are_images and adds_up(texts, Shape(order, 3))


def _side_by_side(block: Block) -> list[Block]:
    """The squares in a block, if wider spaces, bars or empty columns part them, or if they add up as a cube."""
    rows = block.rows
    order, width = len(rows), len(rows[0].cells)
    if order < 2 or width < 2 * order or any(len(row.cells) != width for row in rows):
        return [block]
    are_parting = [all(row.cells[column] in ("", "|") for row in rows) for column in range(width)]
    gap = len(list(takewhile(bool, are_parting[order:])))
    lefts = range(0, width, order + gap)
    if lefts[-1] + order != width or not all(all(are_parting[left - gap : left]) for left in lefts[1:]):
        return [block]
    squares = [[Row(row.line, row.cells[left : left + order]) for row in rows] for left in lefts]
    if not (gap or _is_spaced_in_groups(rows, order) or _add_up_as_planes(squares, block)):
        return [block]
    first = replace(block, rows=squares[0], notes=("Read the squares that stand side by side from left to right.",))
    return [first, *map(Block, squares[1:])]


def find_blocks(splitting: Splitting, wishes: Wishes) -> Iterator[Block]:
    """The blocks, as they come, without what stands at their edges. A long one comes in parts, with no gap between."""
    for block in _mended(_runs(splitting)):
        if block.rows[0].flaw or block.rows[0].opens:
            yield block
        elif wishes.header is False or wishes.order == block.width == len(block.rows):
            yield from _side_by_side(block)
        else:
            yield from _side_by_side(_trimmed(block, block.width + 2, bool(wishes.header) and not block.titles))
