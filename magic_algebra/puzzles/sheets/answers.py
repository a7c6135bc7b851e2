"""Answers as pupils type them: ``1 + 2x``, ``3/6``, ``0,5``, and whole squares of such cells."""

import re
from collections.abc import Collection, Iterator

from magic_algebra.core.bodies import Body
from magic_algebra.core.errors import InputError, LimitError, clip
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import Value, listing
from magic_algebra.formats.cells import read_number, read_value, spell_fractions
from magic_algebra.formats.decimals import with_points
from magic_algebra.puzzles.statement import letters_in

__all__ = ["cells_in", "read_answer", "read_square"]

_LEAD_IN = re.compile(r"^\??\s*=\s*")
_ROW_ENDS = re.compile(r"\]\s*,?\s*\[|;")
# The spaces that part two cells. Later readings leave more of them inside a cell.
_GAPS = (
    r"(?<![-+*/\s])\s+(?![-+]\s|[*/\s])",  # 2x + 1  -3
    r"(?<![-+*/\s])\s+(?![-+]\s|[*/+\s])",  # 2x +1  -3
    r"(?<![-+*/\s])\s+(?![-+*/\s])",  # 2x -1  3
)
_MIXED_NUMBER = re.compile(r"(?<!\S)(-?\d+) (\d+/\d+)(?!\S)")


def read_answer(text: str, letters: Collection[str]) -> Value:
    """A number, or a term in these letters.

    >>> read_answer("? = 0,5", ()), read_answer("1 + 2X", ["x"])
    (Fraction(1, 2), 2*x + 1)
    """
    plain = with_points(_LEAD_IN.sub("", text.strip()))
    if not letters:
        return read_number(plain)
    wanted = f"{clip(text)} is not a term in {listing(sorted(letters))}: write it like 2{min(letters)} + 1"
    try:
        value = read_value(plain.lower())
    except LimitError:
        raise
    except InputError:
        raise InputError(wanted) from None
    if not letters_in([value]).issubset(letters):
        raise InputError(wanted)
    return value


def _readings(text: str) -> Iterator[list[str]]:
    """The ways to part a text into cells, the most explicit first."""
    yield re.split(r"[|\t]", text.strip("| "))
    yield re.split(r",\s+", text)
    if not re.search(r",\s", text):
        yield re.split(r"\s{2,}", text)
    spaced = re.sub(r",\s|\|", " ", text).strip()
    yield from (re.split(gap, spaced) for gap in _GAPS)
    yield [cell.replace("_", " ") for cell in _MIXED_NUMBER.sub(r"\1_\2", spaced).split()]
    yield text.split(",")
    yield text.replace(",", " ").split()


def cells_in(text: str, count: int) -> list[str] | None:
    """The texts of so many cells; None if the text cannot be read so.

    >>> cells_in("2x + 1 x -3", 3), cells_in("0,5 1 1,5", 3), cells_in("1,2,3", 3), cells_in("2x + 1", 3)
    (['2x + 1', 'x', '-3'], ['0,5', '1', '1,5'], ['1', '2', '3'], None)
    """
    for reading in _readings(spell_fractions(text.replace("\t", "|")).strip("[], ")):
        cells = [cell.strip() for cell in reading]
        if len(cells) == count and all(cell.strip("+-*/") for cell in cells):
            return cells
    return None


def _square_texts(text: str, shape: Shape) -> list[str]:
    rows = [row for row in _ROW_ENDS.split(text) if row.strip()]
    if len(rows) == shape.size:
        return rows
    if len(rows) == 1 and (cells := cells_in(rows[0], shape.size)):
        return cells
    if len(rows) != shape.order:
        raise InputError(
            f"type all {shape.size} cells row by row, with commas between cells and ; or Enter after a row"
        )
    texts: list[str] = []
    for number, row in enumerate(rows, 1):
        if (cells := cells_in(row, shape.order)) is None:
            raise InputError(f"row {number} needs {shape.order} cells, with a comma and a space between them")
        texts += cells
    return texts


def read_square(text: str, shape: Shape, letters: Collection[str]) -> Body:
    """A whole square, typed with ; between its rows, as nested lists, or as one run of cells."""
    return Body.from_flat(shape, [read_answer(cell, letters) for cell in _square_texts(text, shape)])
