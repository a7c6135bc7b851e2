"""What is to be shown, apart from how: one model for the terminal, Markdown and LaTeX. All text in it is plain."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.facts import Step
from magic_algebra.core.reasons import EVIDENCE, Evidence, Figure
from magic_algebra.core.shapes import Cell
from magic_algebra.core.values import pretty, show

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
    "count_json",
    "evidence_line",
    "panels",
    "place_json",
    "steps_json",
]

Json: TypeAlias = dict[str, Any]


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


@dataclass(frozen=True)
class Steps:
    """Numbered steps, each with its figures."""

    steps: Sequence[Step]


@dataclass(frozen=True)
class Figures:
    """Grids, side by side where they fit."""

    figures: Sequence[Figure]


@dataclass(frozen=True)
class Table:
    """Rows under a header. The columns numbered in ``words`` align left, the others right."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: Sequence[int] = ()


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


def panels(figure: Figure) -> Iterator[Panel]:
    """The planes of a figure, each labelled."""
    shape, content, n = figure.shape, figure.content, figure.shape.order
    limits.WRITTEN_CELLS.require(shape.size)
    if isinstance(content, Body):
        texts = [str(x) if type(x) is int else pretty(x, figure.decimals) for x in content.values()]
    else:
        texts = [content.get(cell, "") for cell in shape.cells()]
    for first in range(0, shape.size, n * n):
        plane = shape.cell(first)[:-2]
        name = f"plane {','.join(str(x + 1) for x in plane)}" if plane else ""
        label = ": ".join(filter(None, (figure.caption * (not first), name)))
        marked = frozenset((cell[-2], cell[-1]) for cell in figure.marked if cell[:-2] == plane)
        yield Panel(label, [texts[i : i + n] for i in range(first, first + n * n, n)], marked, plane)


def evidence_line(evidence: Evidence, checked: str = "") -> Paragraph:
    """What a verdict rests on."""
    return Paragraph(f"Evidence: {evidence}, {EVIDENCE[evidence]}." + f" Checked {checked}." * bool(checked), "aside")


def cells_json(body: Body | None, decimals: bool = False) -> list[Any] | None:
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


def steps_json(steps: Sequence[Step]) -> list[Json]:
    """Each step's text, and its rule and cell where it has them."""
    return [
        {"text": step.text} | ({"rule": step.rule, "cell": place_json(step.cell)} if step.rule else {})
        for step in steps
    ]
