"""What a GRID argument holds, in a text or a workbook, and the ways to split that into rows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from magic_algebra.core.errors import InputError, clip
from magic_algebra.formats.brackets import has_lists_on_lines, is_one_list, listed_rows, rows_of_lists
from magic_algebra.formats.markup import boxed_rows, latex_rows
from magic_algebra.formats.rows import Row, Splitting
from magic_algebra.formats.separators import dialects, is_comment
from magic_algebra.formats.workbooks import Sheet, read_sheets

__all__ = ["Content", "Text", "Workbook"]

_SAMPLED_LINES = 1_000


@dataclass(frozen=True)
class Text:
    """A text, or the first lines of one. ``is_guessed`` is true if its encoding was."""

    text: str
    delimiter: str | None
    is_guessed: bool = False
    notes = ()

    @cached_property
    def _lines(self) -> list[str]:
        return re.split(r"\r\n|[\r\n\x0b\x0c\x85\u2028]", self.text.replace("\x1a", ""))

    @cached_property
    def _uncommented(self) -> str:
        return "\n".join("" if is_comment(line) else line for line in self._lines)

    @cached_property
    def _tabled(self) -> list[Row]:
        """The rows of LaTeX, Markdown or boxes; none if the text has no such table."""
        if is_one_list(self._uncommented) and "\\begin" not in self.text:
            return []
        return latex_rows(self._uncommented) or list(boxed_rows(self._lines))

    @property
    def goes_by_lines(self) -> bool:
        """Can it be read line by line, without knowing its end?"""
        return not self._tabled and not is_one_list(self._uncommented)

    def splittings_of(self, lines: Iterable[str]) -> Iterator[Splitting]:
        """Each way to split lines that are written like these, likeliest first."""
        if has_lists_on_lines(self._lines[:_SAMPLED_LINES]):
            yield Splitting(rows_of_lists(lines), pad=False, from_list=True)
        for dialect in dialects(self._lines, self.delimiter):
            yield dialect.splitting(lines)

    def splittings(self, each: bool = False) -> Iterator[Splitting]:
        """Each way to split the text, likeliest first."""
        if self._tabled:
            yield Splitting(self._tabled, pad=True)
        elif not self.goes_by_lines:
            yield Splitting(listed_rows(self._uncommented, each), pad=False, from_list=True)
        else:
            yield from self.splittings_of(self._lines)

    @property
    def is_one_line(self) -> bool:
        """Is it a single line, in which nobody writes labels?"""
        return not re.search("[\r\n&]", self.text.strip())


@dataclass(frozen=True)
class Workbook:
    """An xlsx file. One body is on the first visible sheet that is not all notes; a list is on all such sheets."""

    data: bytes
    is_guessed = False
    is_one_line = False

    @cached_property
    def _up_to_the_grid(self) -> list[Sheet]:
        sheets = []
        for sheet in read_sheets(self.data):
            sheets.append(sheet)
            if not sheet.is_prose:
                return sheets
        if not sheets:
            raise InputError("the spreadsheet has no visible sheet that holds anything")
        return sheets[:1]

    @property
    def notes(self) -> tuple[str, ...]:
        """Which sheet was read, if it is not the first."""
        *skipped, sheet = self._up_to_the_grid
        return (f"Read the sheet {clip(sheet.name)}, as those before it hold only text.",) if skipped else ()

    def _all_rows(self) -> Iterator[Row]:
        sheets = [sheet for sheet in read_sheets(self.data) if not sheet.is_prose]
        if len(sheets) == 1:
            return iter(sheets[0].rows)
        return chain.from_iterable([Row(0, [f"Sheet {sheet.name}"]), *sheet.rows] for sheet in sheets)

    def splittings(self, each: bool = False) -> Iterator[Splitting]:
        """The rows of the one sheet, or of ``each``."""
        yield Splitting(self._all_rows() if each else self._up_to_the_grid[-1].rows, pad=True, from_sheet=True)


Content = Text | Workbook
