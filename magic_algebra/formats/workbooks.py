"""The rows of the sheets in an xlsx file."""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from math import isqrt
from typing import TYPE_CHECKING, NamedTuple

from magic_algebra.core import limits
from magic_algebra.core.errors import InputError
from magic_algebra.formats.rows import Row, Spelled, is_number, is_word

if TYPE_CHECKING:
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet

__all__ = ["SIGNATURE", "Sheet", "read_sheets"]

SIGNATURE = b"PK\x03\x04"
_TYPED_DIGITS = 13
_ROUND_PLACES = 6
_NOISE = Decimal("1e-10")
_LARGEST_DENOMINATOR = 10_000


class Sheet(NamedTuple):
    """A visible sheet that is not empty."""

    name: str
    rows: list[Row]

    @property
    def is_prose(self) -> bool:
        """Does it hold notes, and no grid? Then no row has three values, and it is mostly words or has one number."""
        cells = [cell for row in self.rows for cell in row.cells if cell]
        if any(sum(bool(cell) and not is_word(cell) for cell in row.cells) > 2 for row in self.rows):
            return False
        return 2 * sum(map(is_word, cells)) >= len(cells) or ("?" not in cells and sum(map(is_number, cells)) < 2)


def _spelled(value: float) -> str:
    """The number that was meant. A spreadsheet keeps 15 digits, and a formula may leave noise in the last of them.

    >>> [_spelled(x) for x in (8.2 - 7.4, 2 / 3, 1234567890.1234)]
    ['0.8', '2/3', '1234567890.1234']
    """
    shown = Decimal(f"{value:.15g}")
    written = format(shown, "f")
    places = len(written.partition(".")[2])
    if len(shown.as_tuple().digits) <= _TYPED_DIGITS or places <= _ROUND_PLACES:
        return written
    if abs(shown - round(shown, _ROUND_PLACES)) < _NOISE:
        return format(round(shown, _ROUND_PLACES).normalize() + 0, "f")
    beyond_chance = min(isqrt(10**places) // 100, _LARGEST_DENOMINATOR)
    simple = Fraction(value).limit_denominator(beyond_chance)
    return str(simple) if f"{float(simple):.15g}" == f"{value:.15g}" else written


def _cell_text(saved: ReadOnlyCell, written: ReadOnlyCell) -> str:
    value = saved.value
    if value is None:
        if written.data_type == "f" and saved.data_type != "str":  # "str" is a result, even if its text is empty
            raise InputError(
                f"the formula in {written.coordinate} has no saved result; open the file and save it again"
            )
        return ""
    if isinstance(value, datetime):
        return value.date().isoformat()
    return Spelled(_spelled(value)) if isinstance(value, float) else " ".join(str(value).split())


def _rows(results: ReadOnlyWorksheet, formulas: ReadOnlyWorksheet) -> Iterator[Row]:
    """The rows of a sheet, which is opened once for its saved results and once for its formulas."""
    results.reset_dimensions()
    formulas.reset_dimensions()
    cells = 0
    for line, (saved, written) in enumerate(zip(results.iter_rows(), formulas.iter_rows(), strict=True), 1):
        cells += len(saved) + 1
        limits.WRITTEN_CELLS.require(cells)
        yield Row(line, list(map(_cell_text, saved, written)) or [""])


def _visible_sheets(data: bytes) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    limits.FILE_BYTES.require(sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()))
    with warnings.catch_warnings(action="ignore"):
        with_results = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        with_formulas = load_workbook(io.BytesIO(data), read_only=True, data_only=False)
    for results, formulas in zip(with_results.worksheets, with_formulas.worksheets, strict=True):
        if results.sheet_state == "visible":
            with warnings.catch_warnings(action="ignore"):
                rows = list(_rows(results, formulas))
            if any(any(row.cells) for row in rows):
                yield Sheet(results.title, rows)


def read_sheets(data: bytes) -> Iterator[Sheet]:
    """The visible sheets that are not empty. Each is read when it is asked for."""
    try:
        yield from _visible_sheets(data)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets the errors of zip and XML through as they come
        raise InputError(f"cannot read this as an xlsx file ({type(error).__name__}); save it as CSV") from None
