"""Documents as lines for a terminal or a pipe. Text never goes through rich's markup."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import inf
from typing import NamedTuple

from rich.text import Text

from magic_algebra.core.bodies import Body
from magic_algebra.core.facts import Step
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import cell_name
from magic_algebra.core.values import pretty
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
from magic_algebra.views.sketches import Sketch, Spot, sketch

__all__ = ["TERMINAL_CELLS", "Screen", "table_row"]

TERMINAL_CELLS = 2_500  # the largest body that a terminal shows unasked
_TONES = {"plain": "", "yes": "bold green", "no": "bold red", "open": "bold yellow", "aside": "dim"}
_ROLES = {"plain": "", "new": "bold cyan", "blocked": "bold red", "empty": "dim", "outside": "dim blue"}
_FORMULA = re.compile(r"(?<!\S)\S+(?: (?:[-+*=<>]|[!<>]=) \S+)+")
_COUNT = re.compile(r"[\d,]+")
_GLUE = "\0"  # stands for a space at which no line may break
_GAP = 3  # between drawings that stand side by side
_CELL_MARGIN = 3  # a space on each side of a cell, and one bar
_CORNER = 8  # rows and columns in the summary of a large body
_PROSE = 100  # the longest line of running text
_LEAST_COLUMN = 20  # a last column that is narrower is not worth wrapping


class _Strokes(NamedTuple):
    """The characters for lines. ``top`` and ``bottom`` each hold the left corner, a joint and the right corner."""

    bar: str
    rule: str
    top: str
    bottom: str
    underline: str


_UNICODE = _Strokes("│", "─", "┌┬┐", "└┴┘", "─")
_ASCII = _Strokes("|", "-", "+++", "+++", "=")


class _Drawing(NamedTuple):
    """One plane under its label, which may be empty."""

    label: str
    lines: list[Text]

    @property
    def width(self) -> int:
        return max([len(self.label), *map(len, self.lines)])


def table_row(cells: Sequence[str], widths: Sequence[int], words: Sequence[int]) -> str:
    """One line of a table."""
    pairs = enumerate(zip(cells, widths, strict=True))
    return "  ".join(cell.ljust(width) if i in words else cell.rjust(width) for i, (cell, width) in pairs).rstrip()


def _without_commas(row: Sequence[str]) -> list[str]:
    return [text.replace(",", "") if _COUNT.fullmatch(text) else text for text in row]


def _boxed(panel: Panel, widths: Sequence[int], strokes: _Strokes) -> list[Text]:
    """A plane in a frame, with its marked cells in brackets."""

    def edge(corners: str) -> Text:
        left, joint, right = corners[0], corners[1], corners[2]
        return Text(left + joint.join(strokes.rule * (width + 2) for width in widths) + right, "dim")

    lines = [edge(strokes.top)]
    for i, row in enumerate(panel.rows):
        line = Text.assemble((strokes.bar, "dim"))
        for j, text in enumerate(row):
            if (i, j) in panel.marked:
                line.append(f"[{text}]".rjust(widths[j] + 2), "bold cyan")
            else:
                line.append(f" {text.rjust(widths[j])} ")
            line.append(strokes.bar, "dim")
        lines.append(line)
    return [*lines, edge(strokes.bottom)]


def _unboxed(panel: Panel, width: int) -> list[Text]:
    """A plane as bare columns of one width."""
    lines = [Text(" ".join((text or "*").rjust(width) for text in row)) for row in panel.rows]
    for i, j in panel.marked:
        start = j * (width + 1)
        lines[i].stylize("bold reverse", start, start + width)
    return lines


def _spot_text(spot: Spot, width: int) -> Text:
    """Digits stand under digits, whether a mark follows them or not."""
    padding = "" if spot.role in ("new", "blocked") else " "
    return Text((spot.text + padding).rjust(width), _ROLES[spot.role])


def _sketched(square: Sketch, strokes: _Strokes) -> list[Text]:
    """A square in a frame, with its border outside the frame."""
    n, width = square.n, square.cell_width
    left, inside, right = range(square.columns.start, 0), range(n), range(n, square.columns.stop)

    def row(i: int) -> Text:
        bar = Text(strokes.bar if i in inside else " ")
        parts = ([_spot_text(square.spots[i, j], width) for j in part] for part in (left, inside, right))
        return bar.join(Text().join(part) for part in parts)

    def edge(corners: str) -> Text:
        return Text(" " * width * len(left) + corners[0] + strokes.rule * width * n + corners[-1])

    above, below = range(square.rows.start, 0), range(n, square.rows.stop)
    return [*map(row, above), edge(strokes.top), *map(row, inside), edge(strokes.bottom), *map(row, below)]


def _side_by_side(drawings: Sequence[_Drawing]) -> list[Text]:
    if any(drawing.label for drawing in drawings):
        columns = [[Text(drawing.label), *drawing.lines] for drawing in drawings]
    else:
        columns = [drawing.lines for drawing in drawings]
    widths = [drawing.width + _GAP for drawing in drawings]
    lines = []
    for parts in zip_longest(*columns, fillvalue=Text()):
        line = Text()
        for part, width in zip(parts, widths, strict=True):
            line.append(part)
            line.append(" " * (width - len(part)))
        line.rstrip()
        lines.append(line)
    return lines


@dataclass(frozen=True)
class Screen:
    """Where the lines go. Bodies of more than ``most_cells``, and with ``strict`` wider ones, are summarised."""

    width: int = 80
    unicode: bool = True
    most_cells: float = inf
    strict: bool = False

    @property
    def _strokes(self) -> _Strokes:
        return _UNICODE if self.unicode else _ASCII

    def wrap(self, text: str, style: str = "", first: str = "", rest: str = "") -> list[Text]:
        """Prose in lines that fit. A number is never broken, and a formula only if it is long."""

        def glued(formula: re.Match[str]) -> str:
            is_short = len(formula[0]) < self.width * 2 // 3
            return formula[0].replace(" ", _GLUE) if is_short else formula[0]

        lines = textwrap.wrap(
            _FORMULA.sub(glued, text),
            min(self.width, _PROSE),
            initial_indent=first,
            subsequent_indent=rest,
            break_long_words=False,
            break_on_hyphens=False,
        )
        return [Text(line.replace(_GLUE, " "), style) for line in lines]

    def _summary(self, figure: Figure, body: Body) -> _Drawing:
        """A corner of the first plane, and how to get the rest."""
        n, plane = min(body.order, _CORNER), (0,) * (body.dim - 2)
        rows = [[pretty(body[(*plane, i, j)], figure.decimals) for j in range(n)] for i in range(n)]
        width = max(column_widths(rows))
        shown = max(1, min(n, (self.width - len(" ...")) // (width + 1)))
        lines = [Text(" ".join(text.rjust(width) for text in row[:shown]) + " ...") for row in rows[:shown]]
        note = (
            f"This is a corner of the {body.shape}. --format text, or --out FILE, writes all {body.shape.size:,} cells."
        )
        return _Drawing(figure.caption, [*lines, Text("..."), *self.wrap(note, "dim")])

    def _cell_by_cell(self, panel: Panel) -> list[Text]:
        lines = []
        for i, row in enumerate(panel.rows):
            for j, text in enumerate(row):
                lines += self.wrap(f"{cell_name((*panel.plane, i, j))} = {text}", rest="    ")
        return lines

    def _fits_in_a_box(self, widths: Sequence[int]) -> bool:
        return sum(widths) + _CELL_MARGIN * len(widths) < self.width

    def _drawings(self, figure: Figure) -> list[_Drawing]:
        """All planes in the best layout that fits them all."""
        if square := sketch(figure):
            return [_Drawing(square.label, _sketched(square, self._strokes))]
        body = figure.content if isinstance(figure.content, Body) else None
        if body and figure.shape.size > self.most_cells:
            return [self._summary(figure, body)]
        planes, n = list(panels(figure)), figure.shape.order
        snug = [column_widths(panel.rows) for panel in planes]
        widest = max(1, *map(max, snug))
        if self._fits_in_a_box([widest] * n):
            drawn = [_boxed(panel, [widest] * n, self._strokes) for panel in planes]
        elif all(map(self._fits_in_a_box, snug)):
            drawn = [_boxed(panel, widths, self._strokes) for panel, widths in zip(planes, snug, strict=True)]
        elif body and not body.is_numeric:
            drawn = list(map(self._cell_by_cell, planes))
        elif body and self.strict and (widest + 1) * n - 1 > self.width:
            return [self._summary(figure, body)]
        else:
            drawn = [_unboxed(panel, widest) for panel in planes]
        return [_Drawing(panel.label, lines) for panel, lines in zip(planes, drawn, strict=True)]

    def _shelves(self, drawings: Iterable[_Drawing]) -> Iterator[list[_Drawing]]:
        """The drawings in runs that fit side by side."""
        shelf: list[_Drawing] = []
        taken = 0
        for drawing in drawings:
            if shelf and taken + drawing.width > self.width:
                yield shelf
                shelf, taken = [], 0
            shelf.append(drawing)
            taken += drawing.width + _GAP
        if shelf:
            yield shelf

    def figures(self, figures: Iterable[Figure]) -> list[Text]:
        """The planes of the figures, as many side by side as fit."""
        drawings = (drawing for figure in figures for drawing in self._drawings(figure))
        return [line for shelf in self._shelves(drawings) for line in _side_by_side(shelf)]

    def _table(self, table: Table) -> list[Text]:
        """A last column of words is wrapped."""
        widths = column_widths([table.header, *table.rows])
        indent = sum(width + 2 for width in widths[:-1])
        wraps = len(widths) - 1 in table.words and indent < self.width - _LEAST_COLUMN
        if indent + widths[-1] > self.width and not wraps:
            return self._wide_table(table)
        lines = [Text(table_row(table.header, widths, table.words), "bold")]
        for row in table.rows:
            if wraps and row[-1]:
                first = table_row([*row[:-1], ""], widths, table.words).ljust(indent)
                lines += self.wrap(row[-1], first=first, rest=" " * indent)
            else:
                lines.append(Text(table_row(row, widths, table.words)))
        return lines

    def _wide_table(self, table: Table) -> list[Text]:
        """Its numbers may fit without their commas. If not, each row becomes running text."""
        bare = list(map(_without_commas, table.rows))
        if bare != list(map(list, table.rows)):
            return self._table(replace(table, rows=bare))
        return [line for row in table.rows for line in self.record(table.header, row)]

    def record(self, header: Sequence[str], row: Sequence[str]) -> list[Text]:
        """A row of a table that is too wide, as running text."""
        pairs = (f"{name}{_GLUE}{value}" for name, value in zip(header, row, strict=True) if value)
        return self.wrap(", ".join(pairs), rest="    ")

    def _steps(self, steps: Sequence[Step]) -> list[Text]:
        indent = " " * len(f"{len(steps)}. ")
        indented = replace(self, width=self.width - len(indent))
        lines = []
        for number, step in enumerate(steps, 1):
            lines += self.wrap(step.text, first=f"{number}. ".rjust(len(indent)), rest=indent)
            lines += [Text.assemble(indent, line) for line in indented.figures(step.figures)]
        return lines

    def _block(self, block: Block) -> list[Text]:
        match block:
            case Heading(text):
                underline = self._strokes.underline * min(len(text), self.width)
                return [*self.wrap(text, "bold"), Text(underline, "dim")]
            case Paragraph(text, tone):
                return self.wrap(text, _TONES[tone])
            case Figures(figures):
                return self.figures(figures)
            case Code(lines):
                return [Text(line) for line in lines]
            case Steps(steps):
                return self._steps(steps)
            case Table():
                return self._table(block)

    def lines(self, document: Iterable[Block]) -> Iterator[Text]:
        """The document, with an empty line between its blocks."""
        for number, lines in enumerate(filter(None, map(self._block, document))):
            if number > 0:
                yield Text()
            yield from lines
