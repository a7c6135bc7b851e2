"""Documents as Markdown."""

import re
import textwrap
from collections.abc import Iterable, Sequence

from magic_algebra.core.facts import Step
from magic_algebra.core.reasons import Figure
from magic_algebra.views.documents import Block, Code, Figures, Heading, Panel, Paragraph, Steps, Table, panels
from magic_algebra.views.terminal import Screen

__all__ = ["markdown"]


_ACTIVE = re.compile(
    r"""
      [\\`*_|#~$&]    # anywhere
    | <(?![ =])       # a tag, but no comparison
    | (?<=\])[(\[:]   # what would make a link of a[1,2]
    | ^[-+>]          # a list or a quotation
    """,
    re.VERBOSE,
)
_DRAWING_WIDTH = 90


def _escape(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", " ".join(text.split()))


def _table(header: Sequence[str], rows: Iterable[Sequence[str]], words: Sequence[int] = ()) -> str:
    rule = [":--" if column in words else "--:" for column in range(len(header))]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _cell(text: str) -> str:
    return text if text.lstrip("-").isdigit() else _escape(text)


def _fenced(lines: Iterable[str]) -> str:
    return "\n".join(["```text", *(line.replace("```", "'''") for line in lines), "```"])


def _grid(panel: Panel) -> str:
    rows = [list(map(_cell, row)) for row in panel.rows]
    for i, j in panel.marked:
        if panel.rows[i][j]:
            rows[i][j] = f"**{rows[i][j]}**"
    grid = _table([""] * len(rows), rows)
    return f"{_escape(panel.label)}\n\n{grid}" if panel.label else grid


def _drawn(figures: Sequence[Figure]) -> str:
    return _fenced(line.plain for line in Screen(_DRAWING_WIDTH).figures(figures))


def _figures(figures: Sequence[Figure]) -> str:
    """A table for each plane. A table cannot set a border apart, so figures that have one are drawn as text."""
    if any(figure.border is not None for figure in figures):
        return _drawn(figures)
    return "\n\n".join(_grid(panel) for figure in figures for panel in panels(figure))


def _step(number: int, step: Step) -> str:
    """An item of a list. Its figures are drawn as text, so that they stand side by side."""
    label = f"{number}. "
    item = label + _escape(step.text)
    if not (figures := step.figures):
        return item
    return f"{item}\n\n{textwrap.indent(_drawn(figures), ' ' * len(label))}"


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"## {_escape(text)}"
        case Paragraph(text):
            return f"**{_escape(text)}**" if block.is_verdict else _escape(text)
        case Figures(figures):
            return _figures(figures)
        case Code(lines):
            return _fenced(lines)
        case Steps(steps):
            return "\n\n".join(_step(number, step) for number, step in enumerate(steps, 1))
        case Table(header, rows, words):
            return _table(list(map(_escape, header)), (list(map(_cell, row)) for row in rows), words)


def markdown(document: Iterable[Block]) -> str:
    """The document, with everything in its text that Markdown would act on escaped."""
    return "\n\n".join(filter(None, map(_block, document))) + "\n"
