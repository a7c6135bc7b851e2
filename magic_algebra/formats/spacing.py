"""Cells with spaces in them, such as ``2x + 1``, in a grid whose cells are separated by spaces."""

import re

from magic_algebra.formats.rows import Texts
from magic_algebra.language.typography import plain_text

__all__ = ["advice_on_spaces"]

_VALUE = r".*[\w)]"
_SIGNED_VALUE = r"[-+]?[\w(].*"
_FACTOR = r"[^\W\d_].*|\(.*"
_LONGEST_ROW = 40
# What neighbouring pieces of one cell look like, from the surest sign to the least sure.
_JOINTS = (
    (_VALUE, "-", _SIGNED_VALUE),
    (r"[-+]?\d+", r"\d+/\d+|[¼-¾⅐-⅞]"),
    (r"[-+]?[\d.,/]+", _FACTOR),
    (r".*\d", _FACTOR),
    (_VALUE, r"\*", _SIGNED_VALUE),
    (r".*[^\W\d_].*", r"[-+][\w(].*"),
)


def _is_unfinished(before: str, piece: str) -> bool:
    """Must the piece belong to the cell before it? A lone - is a blank, and +1 is a cell of its own."""
    if before.strip("-") == "" or re.fullmatch(r"\+[\w(].*", piece):
        return False
    return bool(re.fullmatch(r".*[-+/^(]", before) or re.fullmatch(r"[+/^)].*", piece))


def _with_operators_joined(row: list[str]) -> list[str]:
    cells: list[str] = []
    for piece in row:
        if cells and _is_unfinished(cells[-1], piece):
            cells[-1] += f" {piece}"
        else:
            cells.append(piece)
    return cells


def _joined_once(row: list[str], width: int) -> list[str] | None:
    """The row with the likeliest pieces of one cell joined, and still at least so wide; None if there are none."""
    for patterns in _JOINTS:
        size = len(patterns)
        width_after = len(row) - size + 1
        if width_after < width:
            continue
        for start in range(width_after):
            pieces = row[start : start + size]
            if all(map(re.fullmatch, patterns, pieces)):
                return [*row[:start], " ".join(pieces), *row[start + size :]]
    return None


def _rejoined(row: list[str], width: int) -> list[str] | None:
    """The row as so many cells, some of which have spaces; None if it does not look like that."""
    cells: list[str] | None = _with_operators_joined(row)
    while cells is not None and len(cells) > width:
        cells = _joined_once(cells, width)
    return cells if cells is not None and cells != row else None


def advice_on_spaces(rows: Texts) -> str | None:
    """What to do about rows that were split at spaces, if a cell seems to have been torn apart; else None.

    >>> advice_on_spaces([["2x", "+", "1", "*"], ["3", "4"]])
    'If a cell holds spaces, as in 2x + 1, separate the cells by commas: 2x + 1, *'
    """
    narrowest = min(map(len, rows), default=0)
    for row in rows:
        pieces = [plain_text(piece) for piece in row]
        width = len(rows) if len(rows) <= len(row) else narrowest  # a cube has more rows than a row has cells
        if len(pieces) <= _LONGEST_ROW and (cells := _rejoined(pieces, width)):
            spaced = next(cell for cell in cells if " " in cell)
            return f"If a cell holds spaces, as in {spaced}, separate the cells by commas: {', '.join(cells)}"
    return None
