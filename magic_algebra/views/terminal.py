"""Documents as lines for a terminal or a pipe. Text never goes through rich's markup."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from rich.text import Text

from magic_algebra.core.bodies import Body
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Shape, cell_name
from magic_algebra.core.values import pretty
from magic_algebra.views.documents import Block, Code, Figures, Heading, Panel, Paragraph, Steps, Table, panels

__all__ = ["TERMINAL_CELLS", "Screen", "table_row"]

TERMINAL_CELLS = 2_500  # the largest body that a terminal shows unasked
_TONES = {"plain": "", "yes": "bold green", "no": "bold red", "open": "bold yellow", "aside": "dim"}
_FORMULA = re.compile(r"(?<!\S)\S+(?: (?:[-+*=<>]|[!<>]=) \S+)+")
_GLUE = "\0"
_GAP = 3
_CORNER = 8
_PROSE = 100


def table_row(cells: Sequence[str], widths: Sequence[int], words: Sequence[int]) -> str:
    """One line of a table."""
    pairs = enumerate(zip(cells, widths, strict=True))
    return "  ".join(cell.ljust(width) if i in words else cell.rjust(width) for i, (cell, width) in pairs).rstrip()


@dataclass(frozen=True)
class Screen:
    """Where the lines go. Bodies of more than ``most_cells``, and with ``strict`` wider ones, are summarised."""

    width: int = 80
    unicode: bool = True
    most_cells: float = float("inf")
    strict: bool = False

    def wrap(self, text: str, style: str = "", first: str = "", rest: str = "") -> list[Text]:
        """Prose in lines that fit. A number is never broken, and a formula only if it is long."""
        text = _FORMULA.sub(lambda m: m[0].replace(" ", _GLUE) if len(m[0]) < self.width * 2 // 3 else m[0], text)
        lines = textwrap.wrap(
            text,
            min(self.width, _PROSE),
            initial_indent=first,
            subsequent_indent=rest,
            break_long_words=False,
            break_on_hyphens=False,
        )
        return [Text(line.replace(_GLUE, " "), style) for line in lines]

    def _box(self, panel: Panel, width: int) -> list[Text]:
        bar, rule, corners = ("│", "─", "┌┬┐└┴┘") if self.unicode else ("|", "-", "++++++")
        widths = [width or max(len(row[j]) for row in panel.rows) for j in range(len(panel.rows[0]))]
        top, bottom = (
            Text(a + b.join(rule * (w + 2) for w in widths) + c, "dim")
            for a, b, c in map(tuple, (corners[:3], corners[3:]))
        )
        lines = [top]
        for i, row in enumerate(panel.rows):
            line = Text.assemble((bar, "dim"))
            for j, text in enumerate(row):
                marked = (i, j) in panel.marked
                line.append(
                    f"[{text}]".rjust(widths[j] + 2) if marked else f" {text.rjust(widths[j])} ",
                    "bold cyan" if marked else "",
                )
                line.append(bar, "dim")
            lines.append(line)
        return [*lines, bottom]

    def _summary(self, figure: Figure, body: Body) -> list[Text]:
        n, plane = min(body.order, _CORNER), (0,) * (body.dim - 2)
        rows = [[pretty(body[(*plane, i, j)], figure.decimals) for j in range(n)] for i in range(n)]
        width = max(len(text) for row in rows for text in row)
        shown = max(1, min(n, (self.width - 4) // (width + 1)))
        lines = [Text(" ".join(text.rjust(width) for text in row[:shown]) + " ...") for row in rows[:shown]]
        note = (
            f"This is a corner of the {body.shape}. --format text, or --out FILE, writes all {body.shape.size:,} cells."
        )
        return [*lines, Text("..."), *self.wrap(note, "dim")]

    def _drawings(self, figure: Figure) -> Iterator[list[Text]]:
        body = figure.content if isinstance(figure.content, Body) else None
        if body and figure.shape.size > self.most_cells:
            yield [Text(figure.caption), *self._summary(figure, body)]
            return
        planes, n = list(panels(figure)), figure.shape.order
        width = max(1, *(len(text) for panel in planes for row in panel.rows for text in row))
        snug = max(sum(max(len(row[j]) for row in panel.rows) + 3 for j in range(n)) for panel in planes)
        for panel in planes:
            if (width + 3) * n < self.width:
                lines = self._box(panel, width)
            elif snug < self.width:
                lines = self._box(panel, 0)
            elif body and not body.is_numeric:
                named = ((cell_name((*panel.plane, i, j)), panel.rows[i][j]) for i, j in Shape(n).cells())
                lines = [line for name, text in named for line in self.wrap(f"{name} = {text}", rest="    ")]
            elif body and self.strict and (width + 1) * n > self.width + 1:
                yield [Text(figure.caption), *self._summary(figure, body)]
                return
            else:
                lines = [Text(" ".join((text or "*").rjust(width) for text in row)) for row in panel.rows]
                for i, j in panel.marked:
                    lines[i].stylize("bold reverse", j * (width + 1), j * (width + 1) + width)
            yield [Text(panel.label), *lines]

    def figures(self, figures: Iterable[Figure]) -> list[Text]:
        """The planes of the figures, as many side by side as fit."""
        shelves: list[list[list[Text]]] = [[]]
        for drawing in (drawing for figure in figures for drawing in self._drawings(figure)):
            if (
                shelves[-1]
                and sum(max(map(len, other)) + _GAP for other in [*shelves[-1], drawing]) - _GAP > self.width
            ):
                shelves.append([])
            shelves[-1].append(drawing)
        lines: list[Text] = []
        for shelf in filter(None, shelves):
            widths = [max(map(len, drawing)) + _GAP for drawing in shelf]
            for i in range(not any(drawing[0] for drawing in shelf), max(map(len, shelf))):
                parts = (drawing[i] if i < len(drawing) else Text() for drawing in shelf)
                lines.append(
                    Text.assemble(
                        *(
                            piece
                            for part, w in zip(parts, widths, strict=True)
                            for piece in (part, " " * (w - len(part)))
                        )
                    )
                )
                lines[-1].rstrip()
        return lines

    def _table(self, table: Table) -> list[Text]:
        widths = [max(map(len, column)) for column in zip(table.header, *table.rows, strict=True)]
        indent = sum(widths[:-1]) + 2 * len(widths) - 2
        wraps = len(widths) - 1 in table.words and indent < self.width - 20
        if indent + widths[-1] > self.width and not wraps:
            bare = [[x.replace(",", "") if re.fullmatch(r"[\d,]+", x) else x for x in row] for row in table.rows]
            if bare != list(map(list, table.rows)):  # numbers may fit without their commas
                return self._table(replace(table, rows=bare))
            return [line for row in table.rows for line in self.record(table.header, row)]
        lines = [Text(table_row(table.header, widths, table.words), "bold")]
        for row in table.rows:
            first = table_row([*row[:-1], ""], widths, table.words).ljust(indent)
            lines += (
                self.wrap(row[-1], first=first, rest=" " * indent)
                if wraps and row[-1]
                else [Text(table_row(row, widths, table.words))]
            )
        return lines

    def record(self, header: Sequence[str], row: Sequence[str]) -> list[Text]:
        """A row of a table that is too wide, as running text."""
        pairs = (f"{name}{_GLUE}{value}" for name, value in zip(header, row, strict=True) if value)
        return self.wrap(", ".join(pairs), rest="    ")

    def _block(self, block: Block) -> list[Text]:
        match block:
            case Heading(text):
                return [
                    *self.wrap(text, "bold"),
                    Text(("─" if self.unicode else "=") * min(len(text), self.width), "dim"),
                ]
            case Paragraph(text, tone):
                return self.wrap(text, _TONES[tone])
            case Figures(figures):
                return self.figures(figures)
            case Code(lines):
                return [Text(line) for line in lines]
            case Steps(steps):
                found, room = [], len(str(len(steps))) + 2
                for number, step in enumerate(steps, 1):
                    found += self.wrap(step.text, first=f"{number}. ".rjust(room), rest=" " * room)
                    found += [
                        Text.assemble(" " * room, line)
                        for line in replace(self, width=self.width - room).figures(step.figures)
                    ]
                return found
        return self._table(block)

    def lines(self, document: Iterable[Block]) -> Iterator[Text]:
        """The document, with an empty line between its blocks."""
        for number, lines in enumerate(filter(None, map(self._block, document))):
            yield from [Text()] * bool(number)
            yield from lines
