"""The entries of a list: blocks cut into bodies, as they come."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import NamedTuple

from magic_algebra.core.errors import clip
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import plural
from magic_algebra.formats.blocks import Block, find_blocks
from magic_algebra.formats.edges import is_index
from magic_algebra.formats.frames import Wishes, adds_up, dimension_of, flat_shape, flat_shapes, hold_the_same_numbers
from magic_algebra.formats.rows import Row, Splitting
from magic_algebra.formats.sequences import is_numbering

__all__ = ["Damage", "Entry", "find_entries"]

_SAMPLED_ROWS = 200
_SAMPLED_BODIES = 12
_ALL = slice(None)
_LEFT_OUT = {(1, None): "first", (None, -1): "last", (1, -1): "first and the last"}


class Entry(NamedTuple):
    """The rows of one body in a list, and its cell texts in reading order, with what was left out around it."""

    rows: Sequence[Row]
    shape: Shape
    texts: list[str]
    notes: tuple[str, ...] = ()
    skipped: Sequence[str] = ()

    @property
    def line(self) -> int:
        """Where it begins."""
        return self.rows[0].line

    def line_of(self, index: int) -> int:
        """The line of the cell at a place in reading order."""
        return self.rows[index * len(self.rows) // self.shape.size].line


class Damage(NamedTuple):
    """An entry that cannot be read."""

    line: int
    reason: str


class _Layout(NamedTuple):
    """How a list writes a body: row by row, or flat in some ``columns`` of one line."""

    shape: Shape
    is_flat: bool
    columns: slice = _ALL

    def bodies(self, sample: list[Block]) -> list[list[str]]:
        """The cell texts of the first bodies, if the blocks are read so."""
        if self.is_flat:
            return [row.cells[self.columns] for block in sample for row in block.rows][:_SAMPLED_BODIES]
        entries = (entry.texts for entry in _stacked_entries(sample, self.shape) if isinstance(entry, Entry))
        return list(islice(entries, _SAMPLED_BODIES))


class _Evidence(NamedTuple):
    """What speaks for a layout, the weightiest first."""

    most_add_up: bool
    some_add_up: bool
    parts_differ: bool


def _evidence_for(layout: _Layout, sample: list[Block]) -> _Evidence:
    """The images of one square may add up as a cube by chance, but then its planes hold the same numbers."""
    bodies = layout.bodies(sample)
    adding_up = [texts for texts in bodies if adds_up(texts, layout.shape)]
    if not adding_up:
        return _Evidence(False, False, False)
    part = layout.shape.size // layout.shape.order
    repeating = sum(hold_the_same_numbers(texts[:part], texts[part : 2 * part]) for texts in adding_up)
    return _Evidence(2 * len(adding_up) >= len(bodies), True, layout.is_flat or 2 * repeating < len(adding_up))


def _layouts(width: int, rows: int, wishes: Wishes, each: bool) -> list[_Layout]:
    """The ways in which so many rows can hold bodies, the largest body first. ``each`` takes a lone cube apart."""
    layouts = [_Layout(shape, True) for shape in flat_shapes(width, wishes)][::-1]
    dim = 2
    while width > 1 and (dim == 2 or dim <= (wishes.dim or 0) or width ** (dim - 1) * (2 if each else 1) <= rows):
        if wishes.allow(Shape(width, dim)):
            layouts.insert(0, _Layout(Shape(width, dim), False))
        dim += 1
    return layouts


def _layouts_beside_a_column(width: int, wishes: Wishes) -> list[_Layout]:
    """Flat bodies after a number or a name, or before their sum."""
    return [
        _Layout(shape, True, slice(*ends))
        for ends in _LEFT_OUT
        for shape in list(flat_shapes(len(range(width)[slice(*ends)]), wishes))[::-1]
    ]


def _choose_layout(sample: list[Block], wishes: Wishes, each: bool) -> _Layout | None:
    """The largest body that adds up. If none does, what a numbering, a size line or the gaps suggest."""
    first = sample[0]
    layouts = _layouts(first.width, sum(len(block.rows) for block in sample), wishes, each)
    beside_a_column = _layouts_beside_a_column(first.width, wishes)
    candidates = layouts + beside_a_column
    if len(candidates) > 1:
        evidence, best = max(((_evidence_for(layout, sample), layout) for layout in candidates), key=itemgetter(0))
        if evidence.some_add_up:
            return best
    if beside_a_column and len(first.rows) > 2 and is_numbering([row.cells[0] for row in first.rows]):
        return beside_a_column[0]
    layouts = [layout for layout in layouts if layout.shape.order == first.size] or layouts
    stands_apart = len(first.rows) == first.width and (len(sample) > 1 or not each)
    by_preference = sorted(layouts, key=lambda layout: (layout.is_flat == stands_apart, layout.shape.dim))
    return by_preference[0] if by_preference else None


def _stacked(rows: list[Row], shape: Shape) -> Entry | Damage:
    for row in rows:
        if len(row.cells) != shape.order:
            return Damage(row.line, f"this row has {plural(len(row.cells), 'cell')}; a {shape} needs {shape.order}")
    needed = shape.size // shape.order
    if len(rows) != needed:
        return Damage(rows[0].line, f"this entry has {plural(len(rows), 'row')}; a {shape} needs {needed}")
    return Entry(rows, shape, [cell for row in rows for cell in row.cells])


def _noted(entry: Entry | Damage, blocks: Sequence[Block]) -> Entry | Damage:
    """The entry with what was left out around the blocks that begin in it."""
    if isinstance(entry, Damage) or not any(block.notes or block.titles or block.footers for block in blocks):
        return entry
    notes = dict.fromkeys(chain(entry.notes, *(block.notes for block in blocks)))
    return entry._replace(notes=tuple(notes), skipped=[line for block in blocks for line in block.skipped])


def _planes(rows: list[Row], order: int) -> list[list[Row]]:
    """The rows of a block, square by square. One with a row too many stays whole."""
    return [rows] if len(rows) < 2 * order else [rows[i : i + order] for i in range(0, len(rows), order)]


def _stacked_entries(blocks: Iterable[Block], shape: Shape) -> Iterator[Entry | Damage]:
    """A body ends when it has all its planes, or at a gap that is wider than that between the first two planes."""
    rows: list[Row] = []
    begun: list[Block] = []
    planes, inner_gap = 0, None
    for block in blocks:
        inner_gap = block.gap if rows and inner_gap is None else inner_gap
        if rows and (block.stands_apart or block.gap > (inner_gap or 0)):
            yield _stacked(rows, shape)
            rows, begun, planes = [], [], 0
        begun.append(block)
        for plane in _planes(block.rows, shape.order):
            rows += plane
            planes += 1
            if planes * shape.order**2 == shape.size:
                yield _noted(_stacked(rows, shape), begun)
                rows, begun, planes = [], [], 0
    if rows:
        yield _stacked(rows, shape)


def _of_another_length(row: Row, layout: _Layout, width: int, wishes: Wishes) -> Entry | Damage:
    """A line among flat bodies that is longer or shorter. It is a body if it adds up, or holds 1, 2, 3 and so on."""
    texts = row.cells[layout.columns]
    shape = flat_shape(texts, wishes)
    if shape and (adds_up(texts, shape) or set(texts) == set(map(str, range(1, shape.size + 1)))):
        return Entry((row,), shape, texts)
    return Damage(row.line, f"this line has {plural(len(row.cells), 'cell')}; a {layout.shape} here has {width}")


def _flat_rows(rows: list[Row], layout: _Layout, width: int, wishes: Wishes) -> list[Entry | Damage]:
    shape, columns = layout.shape, layout.columns
    notes = () if columns == _ALL else (f"Left out the {_LEFT_OUT[columns.start, columns.stop]} column.",)
    return [
        Entry((row,), shape, row.cells[columns], notes)
        if len(row.cells) == width
        else _of_another_length(row, layout, width, wishes)
        for row in rows
    ]


def _without_header(block: Block, wishes: Wishes) -> Block:
    """The first block of flat bodies, without a first line that counts the columns from 0."""
    top, *rest = block.rows
    is_header = wishes.header or (wishes.header is None and top.cells[0] == "0" and is_index(top.cells))
    return Block(rest, [top], footers=block.footers) if is_header and rest and not block.titles else block


def _flat_entries(blocks: Iterator[Block], layout: _Layout, wishes: Wishes) -> Iterator[Entry | Damage]:
    """A body for each line. Text that is wedged between two of them is damage, unless the list has titles."""
    first = next(blocks)
    width = first.width
    has_titles = any(len(title.cells) < width - 1 for title in first.titles)
    for place, block in enumerate(chain([_without_header(first, wishes)], blocks)):
        if place and not has_titles and block.gap == len(block.titles):
            wedged = [title for title in block.titles if len(title.cells) != width]
            yield from (Damage(title.line, f"{clip(' '.join(title.cells))} is no body") for title in wedged)
        head, *rest = _flat_rows(block.rows, layout, width, wishes)
        yield _noted(head, [block])
        yield from rest


def _cell_by_cell(blocks: Iterable[Block], shape: Shape) -> Iterator[Entry | Damage]:
    """Bodies that follow each other with one cell on a line, perhaps beside its number."""
    rows = (row for block in blocks for row in block.rows)
    while taken := list(islice(rows, shape.size)):
        if len(taken) == shape.size:
            yield Entry(taken, shape, [row.cells[-1] for row in taken])
        else:
            yield Damage(taken[0].line, f"this entry has {plural(len(taken), 'cell')}; a {shape} needs {shape.size}")


def _unwanted(block: Block, wishes: Wishes) -> Damage:
    asked = [f"{flag} {size}" for flag, size in (("--order", wishes.order), ("--dim", wishes.dim)) if size]
    found = f"found {plural(len(block.rows), 'row')} of {plural(block.width, 'cell')}"
    return Damage(block.rows[0].line, f"{found}, which is no body{' for ' if asked else ''}{' and '.join(asked)}")


def _entries_of_one_width(blocks: Iterator[Block], wishes: Wishes, each: bool) -> Iterator[Entry | Damage]:
    sample: list[Block] = []
    rows = 0
    for block in blocks:
        sample.append(block)
        rows += len(block.rows)
        if rows >= _SAMPLED_ROWS:
            break
    every = chain(sample, blocks)
    if wishes.order and sample[0].width <= 2 < wishes.order and rows >= min(wishes.order**2, _SAMPLED_ROWS):
        return _cell_by_cell(every, Shape(wishes.order, wishes.dim or 2))
    layout = _choose_layout(sample, wishes, each)
    if layout is None:
        return (_unwanted(block, wishes) for block in every)
    return _flat_entries(every, layout, wishes) if layout.is_flat else _stacked_entries(every, layout.shape)


def _run_of(block: Block) -> int | None:
    """Blocks of one width share a layout. None for one that has a flaw, or is a whole body on a line."""
    first, rows = block.rows[0], len(block.rows)
    is_whole = first.opens and (rows < 2 * block.width or dimension_of(block.width, rows) is not None)
    return None if first.flaw or is_whole else block.width


def _entry_alone(block: Block, wishes: Wishes) -> Entry | Damage:
    if flaw := block.rows[0].flaw:
        return Damage(block.rows[0].line, flaw)
    shape = Shape(block.width, dimension_of(block.width, len(block.rows)) or 2)
    return _noted(_stacked(block.rows, shape), [block]) if wishes.allow(shape) else _unwanted(block, wishes)


def find_entries(splitting: Splitting, wishes: Wishes, each: bool) -> Iterator[Entry | Damage]:
    """The entries of a list. With ``each``, rows that could also be one body are taken apart."""
    for width, blocks in groupby(find_blocks(splitting, wishes), _run_of):
        if width is None:
            yield from (_entry_alone(block, wishes) for block in blocks)
        else:
            yield from _entries_of_one_width(blocks, wishes, each)
