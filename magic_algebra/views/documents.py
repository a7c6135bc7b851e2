"""What is to be shown, apart from how: one model for the terminal, Markdown and paper. All text in it is plain."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.facts import Step
from magic_algebra.core.reasons import EVIDENCE, Evidence, Figure
from magic_algebra.core.shapes import Cell, Nested
from magic_algebra.core.values import COMMA, Decimals, pretty, show

__all__ = [
    "Block",
    "Code",
    "Document",
    "Figures",
    "Heading",
    "Json",
    "Panel",
    "Paragraph",
    "Steps",
    "Table",
    "cells_json",
    "column_widths",
    "count_json",
    "csv_delimiter",
    "evidence_line",
    "panels",
    "place_json",
    "plane_name",
    "steps_json",
]

Json: TypeAlias = dict[str, Any]  # an object, with whatever json.dumps takes for values


@dataclass(frozen=True)
class Heading:
    """A title. With ``new_page``, paper starts a page here."""

    text: str
    new_page: bool = False


@dataclass(frozen=True)
class Paragraph:
    """Prose. The tone only adds colour to what the words already say."""

    text: str
    tone: Literal["plain", "yes", "no", "open", "aside"] = "plain"

    @property
    def is_verdict(self) -> bool:
        """Does it give an answer, which paper sets in bold?"""
        return self.tone in ("yes", "no", "open")


@dataclass(frozen=True)
class Steps:
    """Numbered steps, each with its figures."""

    steps: Sequence[Step]


@dataclass(frozen=True)
class Figures:
    """Grids, side by side where they fit. With ``to_fill``, paper leaves room to write in their cells."""

    figures: Sequence[Figure]
    to_fill: bool = False


@dataclass(frozen=True)
class Table:
    """Rows under a header. The columns numbered in ``words`` align left, the others right.

    Those in ``typed`` hold what a user is to type, so paper finds no formulas there.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: Sequence[int] = ()
    typed: Sequence[int] = ()


@dataclass(frozen=True)
class Code:
    """Lines that are shown as they are."""

    lines: Sequence[str]


Block: TypeAlias = Heading | Paragraph | Steps | Figures | Table | Code
Document: TypeAlias = list[Block]


@dataclass(frozen=True)
class Panel:
    """One plane of a figure: rows of texts, with the places of those that are marked."""

    label: str
    rows: list[list[str]]
    marked: frozenset[tuple[int, int]]
    plane: Cell


def column_widths(rows: Iterable[Sequence[str]]) -> list[int]:
    """The length of the longest text in each column."""
    return [max(map(len, column)) for column in zip(*rows, strict=True)]


def plane_name(plane: Cell) -> str:
    """A plane by its leading coordinates, counted from 1. The one plane of a square has no name."""
    return f"plane {','.join(str(x + 1) for x in plane)}" if plane else ""


def _cell_texts(figure: Figure) -> list[str]:
    if isinstance(figure.content, Body):
        return [str(x) if type(x) is int else pretty(x, figure.decimals) for x in figure.content.values()]
    return [figure.content.get(cell, "") for cell in figure.shape.cells()]


def panels(figure: Figure) -> Iterator[Panel]:
    """The planes of a figure, each labelled. The first also bears the caption."""
    shape, n = figure.shape, figure.shape.order
    limits.WRITTEN_CELLS.require(shape.size)
    texts = _cell_texts(figure)
    for first in range(0, shape.size, n * n):
        plane = shape.cell(first)[:-2]
        caption = figure.caption if first == 0 else ""
        label = ": ".join(filter(None, (caption, plane_name(plane))))
        rows = [texts[i : i + n] for i in range(first, first + n * n, n)]
        marked = frozenset((cell[-2], cell[-1]) for cell in figure.marked if cell[:-2] == plane)
        yield Panel(label, rows, marked, plane)


def evidence_line(evidence: Evidence) -> Paragraph:
    """What a verdict rests on."""
    return Paragraph(f"Evidence: {evidence}, {EVIDENCE[evidence]}.", "aside")


def csv_delimiter(decimals: Decimals) -> str:
    """With decimal commas, semicolons part the cells, as in the spreadsheets that use them."""
    return ";" if decimals == COMMA else ","


def cells_json(body: Body | None, decimals: Decimals = False) -> Nested | None:
    """Nested lists of strings in Python syntax."""
    if body is None:
        return None
    limits.WRITTEN_CELLS.require(body.shape.size)
    return body.shape.nest([show(x, decimals) for x in body.values()])


def count_json(count: int | None) -> str | None:
    """A count as a string, so that no reader rounds it."""
    return None if count is None else str(count)


def place_json(cell: Cell | None) -> list[int] | None:
    """A cell, counted from 1."""
    return None if cell is None else [x + 1 for x in cell]


def _step_json(step: Step) -> Json:
    if not step.rule:
        return {"text": step.text}
    return {"text": step.text, "rule": step.rule, "cell": place_json(step.cell)}


def steps_json(steps: Sequence[Step]) -> list[Json]:
    """Each step's text, and its rule and cell where it has them."""
    return list(map(_step_json, steps))
