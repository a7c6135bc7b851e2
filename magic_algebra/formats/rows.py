"""Rows of cell texts, which every form of input comes down to, and how to tell text from cells."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from magic_algebra.core.errors import InputError, clip

__all__ = [
    "AmbiguousError",
    "Row",
    "Spelled",
    "Splitting",
    "SureError",
    "Texts",
    "as_line",
    "is_date",
    "is_number",
    "is_printed_title",
    "is_text",
    "is_word",
    "notes_on_skipped",
]

Texts = list[list[str]]

_WORD = re.compile(r"[^\W\d_]{4,}|[A-Z][a-z]{2}|[^\W\d_]{2,}[:.]|^[^\W\d_] *=|[^\W\d_]:")
_NO_WORDS = re.compile(r"(?i)sqrt|null|none|nan\b|x{2,}")
_MONTH = "jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|ene|a[bv]r|ago|dic|gen|mag|giu|lug|ott|mei"
_DATE = re.compile(
    rf"""(?xi)
    ( \d{{4}} ([-/.]) \d\d? \2 \d\d?          # 2026-01-02
    | \d\d? ([-/.]) \d\d? \3 \d{{4}}          # 1/2/2026
    | \d\d? ([-/.]) \d\d? \4 \d\d             # 1/2/26
    | \d{{4}} - 0\d                           # 2026-01
    | \d\d? [-.]\ ? ({_MONTH}) (-\d\d+)?      # 2-Jan
    | ({_MONTH}) - \d\d                       # Jan-02
    ) ( [ T] \d\d?:\d\d.* )?"""
)
_NUMBER = re.compile(r"[-+−]?\d+([./]\d+)?")
_NAME = re.compile(r"[^\W\d][\w ]*(\[[\d, ]*\])*")
_PRINTED_TITLE = re.compile(
    r"""(?x)
      [^\W\d][\w(:,)]*\ ?=                    # ans =
    | >+(\ [^\W\d]|$)                         # a prompt
    | \[,\d | ,\ ,\ \d+(,\ \d+)*$             # R's labels for columns and planes
    | (---+|==+|\*\*\*+)\ [^-=*]+\ [-=*]{2,}$  # --- 1 ---
    | \d+\ (of|von)\ \d+$
    """
)
_ROW_LABEL = re.compile(r"(?i)(row|line|zeile) *\d+\W*")
_PRINTED_LABEL = re.compile(r"(?i)(plane|layer)\b|\[,\d+\]|, ,|columns? \d")
_FLAT_SQUARE = 9
_NOTED_LINES = 3


class SureError(InputError):
    """A fault that is no matter of how the text was split, so no other way is tried."""


class AmbiguousError(SureError):
    """Two readings fit. The message names both, and the flag that chooses."""


class Spelled(str):
    """A number that a spreadsheet stored as such. Its point is a decimal point, whatever the other cells have."""

    __slots__ = ()


class Row(NamedTuple):
    """The cells on a line, which counts from 1. An empty line, a comment and a rule have none.

    ``written`` is the line itself. A row that ``opens`` a body cannot belong with those before it. A ``flaw`` says why
    the line could not be split.
    """

    line: int
    cells: list[str]
    written: str = ""
    opens: bool = False
    flaw: str = ""


class Splitting(NamedTuple):
    """One way to split the input into rows. With ``pad``, an empty or missing cell is a blank."""

    rows: Iterable[Row]
    pad: bool
    delimiter: str | None = None
    from_list: bool = False
    from_sheet: bool = False


def as_line(cells: Iterable[str]) -> str:
    """The cells that hold something, as a note quotes them."""
    return " ".join(filter(None, cells))


def is_date(text: str) -> bool:
    """Is this a date, as spreadsheets write one? They also make dates out of fractions."""
    return bool(_DATE.fullmatch(text))


def is_number(text: str) -> bool:
    """Is this a whole number, a decimal or a fraction, plainly written?"""
    return bool(_NUMBER.fullmatch(text))


def is_word(text: str) -> bool:
    """Is this prose or a date, rather than a value? Up to three small letters in a row are a product."""
    return not text.isdigit() and (bool(_WORD.search(_NO_WORDS.sub("", text))) or is_date(text))


def _names_flat_cells(cells: list[str], below: list[str]) -> bool:
    """Is this a header such as a11, a12, ..., a33, above a line of numbers?"""
    names = list(filter(None, cells))
    return len(names) >= _FLAT_SQUARE and all(map(_NAME.fullmatch, names)) and any(below) and is_number(below[-1])


def is_printed_title(cells: list[str]) -> bool:
    """Is this what a program prints above a grid, though it may hold no word?"""
    return bool(_PRINTED_TITLE.match(" ".join(cells[:8])))


def is_text(cells: list[str], below: list[str], pad: bool) -> bool:
    """Is this row a title, a label or a header, and no row of a grid? ``below`` is the next row."""
    if not any(cells) or "".join(cells).isdigit():
        return False
    if is_printed_title(cells) or _names_flat_cells(cells, below):
        return True
    words = sum(map(is_word, cells))
    values = len(cells) - cells.count("") - words
    if not pad:
        return is_word(cells[0]) or words >= values
    return values == 0 or (values == 1 and words > 0 and not _ROW_LABEL.fullmatch(cells[0]))


def notes_on_skipped(texts: Sequence[str], further: int = 0) -> list[str]:
    """What to say about text that was left out, and so many further lines of it."""
    lines = [line for line in texts if not _PRINTED_LABEL.match(line)]
    if not lines:
        return []
    more = len(lines[_NOTED_LINES:]) + further
    quoted = ", ".join(map(clip, lines[:_NOTED_LINES]))
    return [f"Skipped the text {quoted}, and {more:,} more." if more else f"Skipped the text {quoted}."]
