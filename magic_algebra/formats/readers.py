"""From the content of a file to one grid or to a list of entries, by the user's options."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypedDict, Unpack

from magic_algebra.core.errors import InputError, LimitError, unknown_name
from magic_algebra.core.values import COMMA
from magic_algebra.formats.contents import Content
from magic_algebra.formats.decimals import has_decimal_comma, plain_decimals
from magic_algebra.formats.entries import Damage, Entry, find_entries
from magic_algebra.formats.frames import Frame, Wishes
from magic_algebra.formats.framing import find_frame
from magic_algebra.formats.grids import Grid, grid_of_cells
from magic_algebra.formats.rows import Row, Splitting, SureError, is_number
from magic_algebra.formats.separators import read_decimal, read_delimiter
from magic_algebra.formats.spacing import advice_on_spaces

__all__ = ["CellReader", "One", "Reader", "ReadingOptions", "Sample"]

_SAMPLED_ENTRIES = 200


class ReadingOptions(TypedDict, total=False):
    """The keywords of ``read_grid``."""

    delimiter: str | None
    decimal: str | None
    header: bool | None
    blank: str | Iterable[str]
    order: int | None
    dim: int | None
    encoding: str | None


class CellReader(NamedTuple):
    """Reads the cells of a frame, with what is known about the numbers in its file."""

    decimal: str | None
    scientific: bool
    points_may_group: bool
    guessed_encoding: bool

    def grid(self, frame: Frame) -> Grid:
        """The grid with these cells."""
        texts = plain_decimals(frame.texts, self.decimal, self.points_may_group)
        grid = grid_of_cells(
            frame.shape, texts, frame.notes, scientific=self.scientific, guessed_encoding=self.guessed_encoding
        )
        return replace(grid, decimals=COMMA) if has_decimal_comma(frame.texts, texts) else grid


class One(NamedTuple):
    """A grid, and what it was read from."""

    grid: Grid
    frame: Frame
    cells: CellReader


@dataclass(frozen=True)
class Sample:
    """The first entries of a list, by the splitting at this ``place`` among the likely ones, and its cell reader."""

    place: int
    entries: list[Entry | Damage]
    cells: CellReader

    @cached_property
    def sound(self) -> list[Entry]:
        """Those that have a shape, and no cell with further cells in it."""
        shaped = [entry for entry in self.entries if isinstance(entry, Entry)]
        return [entry for entry in shaped if not any(map(_holds_several_numbers, entry.texts))]


def _holds_several_numbers(text: str) -> bool:
    parts = re.split(r"[\s;|]+|,(?=.*,)", text) if not text.isdigit() else []
    return len(parts) > 1 and all(map(is_number, parts)) and "/" not in text


def _with_advice(error: InputError, rows: list[Row]) -> InputError:
    """The complaint about rows that were split at spaces, with advice if that seems to have torn a cell apart."""
    advice = advice_on_spaces([row.cells for row in rows if row.cells])
    if advice is None:
        return error
    complaint, *_ = str(error).splitlines()
    return InputError(f"{complaint}. {advice}")


def _with_emptied_rows(splitting: Splitting) -> Iterator[Splitting]:
    """The splitting; and again with its inner empty lines as rows of blanks, which an editor may have emptied."""
    rows = list(splitting.rows)
    yield splitting._replace(rows=rows)
    used = [row.line for row in rows if row.cells]
    emptied = {
        row.line for row in rows if not row.cells and not row.written.strip() and used and used[0] < row.line < used[-1]
    }
    if emptied and splitting.pad:
        yield splitting._replace(rows=[Row(row.line, ["", ""]) if row.line in emptied else row for row in rows])


@dataclass(frozen=True)
class Reader:
    """The options that settle what a text leaves open."""

    delimiter: str | None = None
    decimal: str | None = None
    blanks: frozenset[str] = frozenset()
    encoding: str | None = None
    wishes: Wishes = Wishes()  # noqa: RUF009 (a named tuple is immutable)

    @classmethod
    def of(cls, **options: Unpack[ReadingOptions]) -> Reader:
        """The reader for the keywords of ``read_grid``."""
        if unknown := options.keys() - ReadingOptions.__annotations__.keys():
            raise unknown_name("option", min(unknown), ReadingOptions.__annotations__)
        blank = options.get("blank", ())
        return cls(
            read_delimiter(options.get("delimiter")),
            read_decimal(options.get("decimal")),
            frozenset([blank] if isinstance(blank, str) else blank),
            options.get("encoding"),
            Wishes(options.get("header"), options.get("order"), options.get("dim")),
        )

    def _starred(self, cell: str) -> str:
        """A star for one of the user's marks for a blank, which a spreadsheet may have saved as 0.0."""
        return "*" if re.sub(r"(?<=\d)[.,]0+$", "", cell) in self.blanks else cell

    def _marked(self, splitting: Splitting) -> Splitting:
        if not self.blanks:
            return splitting
        return splitting._replace(
            rows=(row._replace(cells=list(map(self._starred, row.cells))) for row in splitting.rows)
        )

    def _cell_reader(self, content: Content, splitting: Splitting) -> CellReader:
        """The reader for cells that were split so."""
        return CellReader(
            self.decimal,
            scientific=self.decimal is not None or splitting.from_list,
            points_may_group=splitting.delimiter == ";" or splitting.from_sheet,
            guessed_encoding=content.is_guessed,
        )

    def _attempt(self, content: Content, splitting: Splitting) -> One:
        has_no_labels = splitting.from_list or content.is_one_line
        wishes = self.wishes._replace(header=bool(self.wishes.header)) if has_no_labels else self.wishes
        frame, cells = find_frame(splitting, wishes).noting(*content.notes), self._cell_reader(content, splitting)
        return One(cells.grid(frame), frame, cells)

    def one(self, content: Content) -> One:
        """The one grid, by the first splitting that gives one. Else the complaint about the likeliest."""
        errors = []
        for likely in content.splittings():
            for splitting in _with_emptied_rows(self._marked(likely)):
                try:
                    return self._attempt(content, splitting)
                except (SureError, LimitError):
                    raise
                except InputError as error:
                    errors.append(_with_advice(error, list(splitting.rows)) if splitting.delimiter == " " else error)
        raise errors[0]

    def entries(self, splitting: Splitting, each: bool) -> Iterator[Entry | Damage]:
        """The entries of a list, as they come."""
        return find_entries(self._marked(splitting), self.wishes, each)

    def sample(self, content: Content, each: bool, most: int = _SAMPLED_ENTRIES) -> Sample:
        """The first entries, by the first splitting that gives a sound one, or else by the likeliest."""
        samples = []
        for place, splitting in enumerate(content.splittings(each=True)):
            entries = list(islice(self.entries(splitting, each), most))
            samples.append(Sample(place, entries, self._cell_reader(content, splitting)))
            if samples[-1].sound:
                return samples[-1]
        return samples[0]
