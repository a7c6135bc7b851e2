"""Documents as PDF. Typst runs in a process of its own, so that Ctrl-C stops it and its memory is given back."""

import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator

from magic_algebra.core import limits
from magic_algebra.core.reasons import Figure
from magic_algebra.views.documents import Block, Code, Document, Figures, Steps, Table, panels
from magic_algebra.views.paper.layout import Tile
from magic_algebra.views.paper.typst import typst

__all__ = ["pdf"]

_PROGRAM = """
import sys, typst
sys.stdout.buffer.write(typst.compile(sys.stdin.buffer.read(), format="pdf", ignore_system_fonts=True))
"""
_OUT_OF_MEMORY = getattr(signal, "SIGKILL", None)  # how the system ends a process for which it has no room

# The kilobytes that typst 0.15 takes. Its time is in proportion: about a second for 250 MB.
_EVEN_CELL, _FITTED_CELL, _TABLE_CELL = 11, 60, 22
_CHARACTER, _FRACTION = 1, 20
_ADVICE = "Ask for less, or write LaTeX with --out FILE.tex"


def _require(kilobytes: int) -> None:
    limits.PDF_MEGABYTES.require(kilobytes // 1000, _ADVICE)


def _figures_in(document: Document) -> Iterator[Figure]:
    for block in document:
        if isinstance(block, Figures):
            yield from block.figures
        elif isinstance(block, Steps):
            yield from (figure for step in block.steps for figure in step.figures)


def _text_kilobytes(texts: Iterable[str]) -> int:
    return sum(_CHARACTER * len(text) + _FRACTION * text.count("/") for text in texts)


def _figure_kilobytes(figure: Figure) -> int:
    total = 0
    for panel in panels(figure):
        texts = [text for row in panel.rows for text in row]
        is_even = figure.border is not None or Tile(panel.label, panel.rows, panel.marked).is_even
        total += _EVEN_CELL * len(texts) if is_even else _FITTED_CELL * len(texts) + _text_kilobytes(texts)
    return total


def _kilobytes(block: Block) -> int:
    """What a block takes apart from its figures."""
    match block:
        case Figures():
            return 0
        case Steps(steps):
            return _text_kilobytes(step.text for step in steps)
        case Code(lines):
            return _text_kilobytes(lines)
        case Table(_, rows):
            return sum(_TABLE_CELL * len(row) + _text_kilobytes(row) for row in rows)
    return _text_kilobytes([block.text])


def pdf(document: Document) -> bytes:
    """The bytes of the file. A document that would take too much memory is refused."""
    figures = list(_figures_in(document))
    _require(_EVEN_CELL * sum(figure.shape.size for figure in figures))  # before any cell is written out
    _require(sum(map(_kilobytes, document)) + sum(map(_figure_kilobytes, figures)))
    done = subprocess.run([sys.executable, "-P", "-c", _PROGRAM], input=typst(document).encode(), capture_output=True)
    if -done.returncode == _OUT_OF_MEMORY or b"memory allocation" in done.stderr:
        raise MemoryError
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise RuntimeError(f"typst ended with status {done.returncode}: {reason}")
    return done.stdout
