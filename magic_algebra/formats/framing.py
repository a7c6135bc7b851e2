"""Finding one body among rows. ``find_frame`` tries the rules in the order in which the manual gives them."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.values import plural
from magic_algebra.formats.blocks import Block, continues_columns, find_blocks, size_given
from magic_algebra.formats.edges import Trimmed, has_names_on_top, names_totals, trimmings
from magic_algebra.formats.fitting import GUESSED_EDGES, Fitter, filled_columns, filled_rows, span
from magic_algebra.formats.frames import Frame, Wishes, dimension_of
from magic_algebra.formats.rows import (
    AmbiguousError,
    Row,
    Splitting,
    Texts,
    as_line,
    is_text,
    is_word,
    notes_on_skipped,
)
from magic_algebra.formats.sequences import from_clues, from_sequence

__all__ = ["find_frame"]

_COMMON_FACTOR = re.compile(r"\s*1\.0+e[-+]\d+ \*\s*")


def _without_margin_notes(rows: list[Row]) -> tuple[list[Row], list[str]]:
    """The rows without the prose that stands to the right of all values, and that prose."""
    values = [["" if is_word(cell) else cell for cell in row.cells] for row in rows]
    edge = filled_columns(values).stop
    kept: list[Row] = []
    notes: list[str] = []
    for row, its_values in zip(rows, values, strict=True):
        if any(row.cells[edge:]) and any(its_values):
            kept.append(row._replace(cells=row.cells[:edge]))
            notes += filter(None, row.cells[edge:])
        else:
            kept.append(row)
    return kept, notes


def _begins_with_its_size(rows: list[Row]) -> bool:
    """Is the first row a short one such as SQ,3, with just the rows of such a body below it?"""
    order = size_given(rows[0].cells, rows[1].cells) if len(rows) > 3 else None
    return order is not None and len(rows[1].cells) == order and dimension_of(order, len(rows) - 1) is not None


def _misfit(rows: Texts) -> InputError:
    """Why these rows are no body."""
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
    if order == len(rows) + 1 > 3 and len({row[-1] for row in rows}) == 1 and rows[0][-1].isdigit():
        return InputError(f"{found}. If the last column holds totals, leave it out; solve takes --sum {rows[0][-1]}")
    if empty := [number for number, column in enumerate(zip(*rows, strict=True), 1) if not any(column)]:
        found += f", with nothing in column {empty[0]}"
    advice = ". On one line, put ; between the rows" if len(rows) == 1 else ""
    return InputError(f"{found}, but a square needs {order} rows, and a cube {order**2}{advice}")


@dataclass(frozen=True)
class _Page:
    """All the rows of a text, sorted into those of ``cells`` and those of ``text``."""

    splitting: Splitting
    wishes: Wishes
    rows: list[Row]
    cells: list[Row]
    text: list[Row]
    margin_notes: list[str]

    @classmethod
    def of(cls, splitting: Splitting, wishes: Wishes) -> "_Page":
        rows = [row for row in splitting.rows if row.cells]
        inner, margin_notes = _without_margin_notes(rows) if splitting.pad else (rows, [])
        cells: list[Row] = []
        text: list[Row] = []
        for row, below in pairwise([*inner, Row(0, [])]):
            (text if is_text(row.cells, below.cells, splitting.pad) else cells).append(row)
        if _begins_with_its_size(cells):
            text = sorted([*text, cells.pop(0)])
        return cls(splitting, wishes, rows, cells, text, margin_notes)

    @cached_property
    def texts(self) -> Texts:
        return [row.cells for row in self.cells]

    @property
    def fitter(self) -> Fitter:
        return Fitter(self.splitting.pad, self.wishes.order)

    @property
    def skipped(self) -> list[str]:
        return [*self.margin_notes, *(as_line(row.cells) for row in self.text)]

    def cell_by_cell(self) -> Frame | None:
        """A list of clues, or a sequence."""
        used = [row for row in self.cells if any(row.cells)]
        header = [row for row in self.text[-1:] if used and row.line < used[0].line]
        clues = from_clues(used, self.wishes) or from_clues([*header, *used], self.wishes)
        frame = clues or from_sequence(used, self.wishes)
        return frame and replace(frame, is_cell_by_cell=True)

    def _refuse_text_in_place_of_a_row(self, frame: Frame) -> None:
        """A line of text that touches the values may be their row, if an empty row was taken to make up for it."""
        used = [row.line for row in self.cells if any(row.cells)]
        order = frame.shape.order
        has_empty_edge = frame.shape.dim == 2 and not (any(frame.texts[:order]) and any(frame.texts[-order:]))
        if self.wishes.header or not used or not has_empty_edge:
            return
        for row in self.text:
            filled = list(filter(None, row.cells))
            has_value = not all(map(is_word, filled))
            is_label = filled[1:] == [str(order)] or filled == [str(order)] or names_totals(filled[0])
            touches = used[0] - 1 <= row.line <= used[-1] + 1
            if touches and not is_label and (has_value or GUESSED_EDGES in frame.notes):
                word = next(filter(is_word, row.cells), as_line(row.cells))
                raise AmbiguousError(
                    f"row {row.line} can be read as a title, or as a row of the grid with {clip(word)} in a cell. Give "
                    "--header for a title, or --blank if the text stands for a blank"
                )

    def _trimming_wins(self, trimmed: Trimmed, plain: Frame) -> bool:
        """Choose between a reading without an edge and the ``plain`` one, or ask the user to."""
        if self.wishes.header or trimmed.is_sure:
            return True
        if self.splitting.from_sheet:
            return GUESSED_EDGES in plain.notes
        if len(plain.texts) == sum(map(len, self.texts)):
            return False
        raise AmbiguousError(
            f"this can be read with the {trimmed.what}, or as a {plain.shape}. Choose with --header or --no-header"
        )

    def _past_edges(self, plain: Frame | None) -> Frame | None:
        if self.wishes.header is False:
            return None
        header_is_dropped = bool(self.text) and plain is not None
        for trimmed in trimmings(self.texts, forced=bool(self.wishes.header) and not header_is_dropped):
            frame = self.fitter.fit(trimmed.rest, titled=True)
            if frame is None or frame.shape.order == 1:
                continue
            if plain and not self._trimming_wins(trimmed, plain):
                continue
            other = f", not as cells of a {plain.shape} (--no-header reads them so)" if plain else ""
            return frame.noting(f"Read the {trimmed.what}{other}.")
        return None

    def as_they_stand(self) -> Frame | None:
        """All rows of cells together, with or without their edges."""
        if any(continues_columns(row.cells) for row in self.text):
            return None
        fit = self.fitter.fit_sheet if self.splitting.from_sheet else self.fitter.fit
        plain = fit(self.texts, titled=bool(self.skipped))
        frame = self._past_edges(plain) or plain
        if frame is not None:
            self._refuse_text_in_place_of_a_row(frame)
        return frame

    def _are_flush(self, blocks: list[Block]) -> bool:
        """Do the rows of the blocks begin in one column? Else their empty cells are blanks."""
        lines = {row.line for block in blocks for row in block.rows}
        return len({span(row.cells).start for row in self.cells if row.line in lines}) <= 1

    def block_by_block(self) -> Frame | None:
        """The rows of all blocks, each without its size line and its edges. On a sheet, a lone value is no tag."""
        blocks = list(find_blocks(self.splitting, self.wishes))
        if any(block.stands_apart for block in blocks[1:]):
            return None
        tags = {title.line for block in blocks if block.size is None for title in block.titles}
        if self.splitting.from_sheet and any(row.line in tags for row in self.cells):
            return None
        frame = replace(self.fitter, pad=False).fit([row.cells for block in blocks for row in block.rows])
        if frame is None or frame.shape.order < 3 or not all(frame.texts) or not self._are_flush(blocks):
            return None
        notes = dict.fromkeys(note for block in blocks for note in block.notes)
        skipped = [line for block in blocks for line in block.skipped]
        return frame.noting(*notes_on_skipped(skipped), *notes)

    def below_names(self) -> Frame | None:
        """The grid below a row of short names."""
        rows = self.texts[filled_rows(self.texts).start :]
        if self.wishes.header is False or not has_names_on_top(list(filter(any, rows))):
            return None
        frame = self.fitter.fit(rows[1:], titled=True)
        return frame and frame.noting(*notes_on_skipped([*self.skipped, as_line(rows[0])]))

    def with_text_as_cells(self) -> Frame | None:
        """Perhaps the text was in a cell after all; then reading that cell will say so."""
        has_word = any(is_word(cell) for row in self.text for cell in row.cells)
        if not has_word or not any(map(any, self.texts)):
            return None
        return replace(self.fitter, pad=False).fit([row.cells for row in self.rows])

    def complaint(self) -> InputError:
        if self.wishes.order and (other_size := replace(self.fitter, order=None).fit(self.texts)):
            return AmbiguousError(f"--order {self.wishes.order} does not fit the grid, which is a {other_size.shape}")
        if self.text and not any(map(any, self.texts)):
            return InputError(f"found no grid, only the text {clip(self.skipped[0])}")
        return _misfit(self.texts)


def _refuse_flaws(rows: list[Row]) -> None:
    for row in rows:
        if row.flaw:
            raise InputError(f"line {row.line}: {row.flaw}")
        if _COMMON_FACTOR.fullmatch(row.written):
            raise InputError(f"line {row.line} is a common factor, so the cells are rounded. Print them in full")
    if sum(row.opens for row in rows) > 1:
        raise InputError("found several bodies, where one is needed")


def find_frame(splitting: Splitting, wishes: Wishes) -> Frame:
    """The one body in these rows."""
    rows = list(splitting.rows)
    _refuse_flaws(rows)
    page = _Page.of(splitting._replace(rows=rows), wishes)
    if frame := page.cell_by_cell() or page.as_they_stand():
        is_guessed = GUESSED_EDGES in frame.notes and not wishes.order
        if (is_guessed or not wishes.allow(frame.shape)) and (better := page.block_by_block()):
            return better
        if frame.shape.order == 1 and page.skipped:
            raise InputError(f"found no grid, only the text {clip(page.skipped[0])} and one cell")
        return frame.noting(*notes_on_skipped(page.skipped))
    frame = page.below_names() or page.block_by_block() or page.with_text_as_cells()
    if frame is None:
        raise page.complaint()
    return frame
