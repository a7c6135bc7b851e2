"""How a document is laid out on A4 paper. LaTeX and Typst both follow these decisions, and only spell them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil
from typing import NamedTuple, TypeAlias

from magic_algebra.core.facts import Step
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import cell_name
from magic_algebra.views.documents import (
    Block,
    Code,
    Figures,
    Heading,
    Panel,
    Paragraph,
    Steps,
    Table,
    column_widths,
    panels,
)
from magic_algebra.views.paper.formulas import CHARACTER_EMS, ems, is_tall
from magic_algebra.views.paper.prose import Blank, Piece, cell_pieces, pieces
from magic_algebra.views.sketches import Sketch, sketch

__all__ = [
    "FILLED_POINTS",
    "GALLERY_GAP_MM",
    "LABEL_MM",
    "LINE_MM",
    "ROW_EMS",
    "SHEET_GAP_MM",
    "TALL_ROW_EMS",
    "Beside",
    "CellList",
    "Column",
    "Drawing",
    "Gallery",
    "Item",
    "Lead",
    "Listed",
    "Numbered",
    "Part",
    "SheetRow",
    "Tabular",
    "Tile",
    "holds_fraction",
    "lay_out",
    "spot_ems",
]

LINE_MM = 170
GALLERY_GAP_MM, SHEET_GAP_MM = 6, 8
FILLED_POINTS = 14  # the size of what is given in a grid to fill
LABEL_MM = 45  # a label may be this wide even above a narrower grid
_POINTS = 11
_MM_A_POINT = 0.3528
_MM_AN_EM = _POINTS * _MM_A_POINT
_LINE_EMS = LINE_MM / _MM_AN_EM
_SPOT_EMS = 0.65  # for each character of a cell in a sketch

_LINE_CHARACTERS = 80
_LONG_CELL = 12
_WHOLE_ORDER = 32  # a larger grid comes in tiles
_TILE = 20
_SMALL_ORDER = 4
ROW_EMS, TALL_ROW_EMS = 2.0, 3.0
_CELL_PADDING_EMS = 1.2
_SQUARE_EMS, _TALL_SQUARE_EMS = 1.0, 1.8  # the text in a square cell, without and with fractions
_EVEN_EMS = 6
_SHORT_NUMBER = re.compile(r"\??|-?[0-9]{1,10}")

_LEAST_CELL_MM, _ROOMY_CELL_MM = 12, 14
_TERM_CELL_MM = 24  # the least width in which a hand can write a term
_WRITING_MARGIN_MM = 3

_LONG_COLUMN = 40  # a column that is this wide is wrapped
_NARROWEST_COLUMN_EMS = 17  # room for whatever cannot break
_COLUMN_GAP_EMS = 1.2
_LINES_A_PAGE = 30
_LEAD_CHARACTERS = 400  # a longer paragraph may be parted from what follows it
_SMALL_SHARE = 0.4  # of the line, for a grid that counts as small
_BESIDE_CHARACTERS, _BESIDE_STEPS = 2_000, 20


@dataclass(frozen=True)
class Tile:
    """A ruled grid under its label. It shrinks if it is larger than the page."""

    label: str
    rows: Sequence[Sequence[str]]
    marked: frozenset[tuple[int, int]]

    @property
    def tall_rows(self) -> list[bool]:
        """Which rows have the height for a stacked fraction. In a small grid, all rows are alike."""
        tall = list(map(holds_fraction, self.rows))
        return [any(tall)] * len(tall) if len(tall) <= _SMALL_ORDER else tall

    @property
    def is_even(self) -> bool:
        """Are all cells short whole numbers or blank, so that ``least_ems`` is surely room enough?"""
        return all(_SHORT_NUMBER.fullmatch(text) for row in self.rows for text in row)

    @property
    def least_ems(self) -> float:
        """The least width of a column. Short texts get equal columns, so that a square looks like one."""
        widest = _widest_ems(self.rows)
        if widest > _EVEN_EMS:
            return _SQUARE_EMS
        return max(widest, _TALL_SQUARE_EMS if all(self.tall_rows) else _SQUARE_EMS)


class Listed(NamedTuple):
    """A cell on a line of its own: its name and its value."""

    name: str
    value: str
    is_marked: bool


@dataclass(frozen=True)
class CellList:
    """A grid whose cells are too long to stand side by side."""

    label: str
    cells: Sequence[Listed]


Drawing: TypeAlias = Tile | CellList | Sketch


@dataclass(frozen=True)
class Gallery:
    """Drawings, side by side as far as they fit. With a ``column``, each gets that many millimetres."""

    drawings: Sequence[Drawing]
    column: float | None = None


@dataclass(frozen=True)
class SheetRow:
    """Grids to write in, across the page in even columns. The sizes are in millimetres."""

    tiles: Sequence[Tile]
    column_width: float
    cell_width: float
    cell_height: float


class Item(NamedTuple):
    """A numbered step."""

    text: str
    gallery: Gallery


@dataclass(frozen=True)
class Numbered:
    """Steps."""

    items: Sequence[Item]


@dataclass(frozen=True)
class Beside:
    """A small grid, in a column of so many millimetres, with a few steps to its right. No page ends inside."""

    tile: Tile
    width: float
    steps: Numbered


class Column(NamedTuple):
    """A column of a table. One that has a width, in ems, is wrapped."""

    is_left: bool
    is_typed: bool
    width: float | None

    def pieces(self, text: str) -> list[Piece]:
        """An entry as it is set."""
        return [text] if self.is_typed else pieces(text)


@dataclass(frozen=True)
class Tabular:
    """A table. Its rows come in runs, of which each fits on a page under the header."""

    columns: Sequence[Column]
    header: Sequence[str]
    runs: Sequence[Sequence[Sequence[str]]]


@dataclass(frozen=True)
class Lead:
    """A short paragraph that stays on one page with the start of what follows."""

    paragraph: Paragraph


Part: TypeAlias = Heading | Paragraph | Lead | Code | Gallery | SheetRow | Numbered | Beside | Tabular


def spot_ems(square: Sketch) -> float:
    """The width of a cell in a sketch."""
    return square.cell_width * _SPOT_EMS


def _piece_ems(piece: Piece) -> float:
    if isinstance(piece, tuple):
        return ems(piece)
    return piece.ems if isinstance(piece, Blank) else CHARACTER_EMS * len(piece)


def _widest_ems(rows: Iterable[Sequence[str]]) -> float:
    return max(sum(map(_piece_ems, cell_pieces(text))) for row in rows for text in row)


def holds_fraction(row: Iterable[str]) -> bool:
    """Is a fraction stacked in one of these cells?"""
    found = (piece for text in row if "/" in text for piece in cell_pieces(text))
    return any(isinstance(piece, tuple) and is_tall(piece) for piece in found)


def _is_term(text: str) -> bool:
    return any(map(str.isalpha, text))


def _is_illegible(panel: Panel) -> bool:
    """Are the cells so long that the grid would have to shrink to less than half its size?"""
    widths = column_widths(panel.rows)
    return sum(widths) > 2 * _LINE_CHARACTERS and max(widths) > _LONG_CELL


def _cell_list(panel: Panel) -> CellList:
    cells = [
        Listed(cell_name((*panel.plane, i, j)), text, (i, j) in panel.marked)
        for i, row in enumerate(panel.rows)
        for j, text in enumerate(row)
        if text
    ]
    return CellList(panel.label, cells)


def _tiles(panel: Panel) -> Iterator[Tile]:
    span = range(len(panel.rows))
    if len(span) <= _WHOLE_ORDER:
        yield Tile(panel.label, panel.rows, panel.marked)
        return
    for down, across in product([span[first : first + _TILE] for first in span[::_TILE]], repeat=2):
        place = f"rows {down.start + 1} to {down.stop}, columns {across.start + 1} to {across.stop}"
        rows = [panel.rows[i][across.start : across.stop] for i in down]
        marked = frozenset((i - down.start, j - across.start) for i, j in panel.marked if i in down and j in across)
        yield Tile(f"{panel.label}: {place}" if panel.label else place, rows, marked)


def _drawings(figure: Figure) -> Iterator[Drawing]:
    """One grid for each plane. One that would be too small to read comes in tiles, or cell by cell."""
    if square := sketch(figure):
        yield square
        return
    for panel in panels(figure):
        yield from [_cell_list(panel)] if _is_illegible(panel) else _tiles(panel)


def _tile_mm(tile: Tile) -> float:
    widest = max(tile.least_ems, _widest_ems(tile.rows))
    label = min(CHARACTER_EMS * len(tile.label) * _MM_AN_EM, LABEL_MM)
    return max(len(tile.rows) * (widest + _CELL_PADDING_EMS) * _MM_AN_EM, label)


def _gallery(figures: Iterable[Figure]) -> Gallery:
    """Small grids that take several lines stand in even columns."""
    drawings = [drawing for figure in figures for drawing in _drawings(figure)]
    widths = [_tile_mm(drawing) if isinstance(drawing, Tile) else LINE_MM for drawing in drawings]
    if sum(widths) + GALLERY_GAP_MM * len(widths) > LINE_MM and max(widths) <= _SMALL_SHARE * LINE_MM:
        return Gallery(drawings, max(widths))
    return Gallery(drawings)


def _galleries(figures: Sequence[Figure]) -> list[Gallery]:
    """The planes of each cube start on a line of their own."""
    has_planes = any(figure.shape.dim > 2 for figure in figures)
    return [_gallery([figure]) for figure in figures] if has_planes else [_gallery(figures)]


def _sheet_rows(figures: Sequence[Figure]) -> Iterator[SheetRow]:
    """As many grids across as leave room to write. All cells have one size, and are square unless a text is wide."""
    tiles = [Tile(panel.label, panel.rows, panel.marked) for figure in figures for panel in panels(figure)]
    texts = {text for tile in tiles for row in tile.rows for text in row}
    order = max(len(tile.rows) for tile in tiles)
    widest = max(_widest_ems(tile.rows) for tile in tiles) * FILLED_POINTS * _MM_A_POINT + _WRITING_MARGIN_MM
    least = max(widest, _TERM_CELL_MM if any(map(_is_term, texts)) else _LEAST_CELL_MM)
    roomy = max(least, _ROOMY_CELL_MM)
    wanted = roomy if order <= 3 else least
    across = max(1, int((LINE_MM + SHEET_GAP_MM) / (order * wanted + SHEET_GAP_MM)))
    column = (LINE_MM + SHEET_GAP_MM) / across - SHEET_GAP_MM
    width = min(roomy, column / order)
    for first in range(0, len(tiles), across):
        yield SheetRow(tiles[first : first + across], column, width, min(width, _ROOMY_CELL_MM))


def _numbered(steps: Sequence[Step]) -> Numbered:
    return Numbered([Item(step.text, _gallery(step.figures)) for step in steps])


def _columns(table: Table) -> list[Column]:
    """The long columns share the room that the others leave."""
    widths = column_widths([table.header, *table.rows])
    long = [width for width in widths if width >= _LONG_COLUMN]
    room = _LINE_EMS - _COLUMN_GAP_EMS * len(widths) - CHARACTER_EMS * (sum(widths) - sum(long))
    shared = max(room / len(long), _NARROWEST_COLUMN_EMS) if long else None
    return [
        Column(k in table.words, k in table.typed, shared if width >= _LONG_COLUMN else None)
        for k, width in enumerate(widths)
    ]


def _lines_of(row: Sequence[str], columns: Sequence[Column]) -> int:
    wrapped = [ceil(len(text) * CHARACTER_EMS / x.width) for text, x in zip(row, columns, strict=True) if x.width]
    return max([1, *wrapped]) + (1 if holds_fraction(row) else 0)


def _tabular(table: Table) -> Tabular:
    columns = _columns(table)
    runs: list[list[Sequence[str]]] = [[]]
    used = 0
    for row in table.rows:
        lines = _lines_of(row, columns)
        if runs[-1] and used + lines > _LINES_A_PAGE:
            runs.append([])
            used = 0
        runs[-1].append(row)
        used += lines
    return Tabular(columns, table.header, runs)


def _parts(block: Block) -> Iterator[Part]:
    match block:
        case Figures(figures, to_fill) if figures:
            yield from _sheet_rows(figures) if to_fill else _galleries(figures)
        case Steps(steps) if steps:
            yield _numbered(steps)
        case Table():
            yield _tabular(block)
        case Heading() | Paragraph() | Code():
            yield block


def _beside(part: Part, steps: Numbered) -> Beside | None:
    """One small grid and its steps share their lines, if the steps are few and have no grids of their own."""
    if not (isinstance(part, Gallery) and len(part.drawings) == 1 and isinstance(tile := part.drawings[0], Tile)):
        return None
    is_short = len(steps.items) <= _BESIDE_STEPS and sum(len(item.text) for item in steps.items) <= _BESIDE_CHARACTERS
    if not is_short or any(item.gallery.drawings for item in steps.items):
        return None
    width = _tile_mm(tile)
    return Beside(tile, width, steps) if width <= _SMALL_SHARE * LINE_MM else None


def lay_out(document: Iterable[Block]) -> list[Part]:
    """The parts of the pages, in order."""
    parts: list[Part] = []
    for part in (part for block in document for part in _parts(block)):
        last = parts[-1] if parts else None
        if last and isinstance(part, Numbered) and (beside := _beside(last, part)):
            parts[-1] = beside
            continue
        is_led = not isinstance(part, Heading | Paragraph)
        if is_led and isinstance(last, Paragraph) and len(last.text) <= _LEAD_CHARACTERS:
            parts[-1] = Lead(last)
        parts.append(part)
    return parts
