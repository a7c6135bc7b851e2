"""The one reader of grids, for every command."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import numpy as np

from magic_algebra.core.bodies import Body, unnest
from magic_algebra.core.errors import InputError, LimitError, clip
from magic_algebra.core.shapes import Cell, Shape, cell_name
from magic_algebra.core.values import COMMA, Decimals, Value, listing, pretty, show
from magic_algebra.formats.cells import Typed, read_typed
from magic_algebra.formats.decimals import has_decimal_comma, plain_decimals
from magic_algebra.formats.framing import AmbiguousError, Framer, is_word
from magic_algebra.formats.markup import Rows, boxed_rows, latex_rows, listed_rows
from magic_algebra.formats.separators import Splitting, content_lines, read_decimal, read_delimiter, splittings
from magic_algebra.formats.sources import load
from magic_algebra.formats.spacing import advice_on_spaces
from magic_algebra.language.typography import plain_text

__all__ = ["Grid", "GridLike", "read_body", "read_grid"]

GridLike: TypeAlias = "str | os.PathLike[str] | Grid | Body | Iterable[object]"

_BLANK = re.compile(r"(?i)|[*.]|_+|-+|xx+|[□☐▢◻⬜]|null|none|nan|(?-i:NA)")
_NO_VALUE = re.compile(r"(?i)[-+]?(inf|∞)|n/a|#.*|\.\.\.+|…")
_LETTER_E = re.compile(r"(?<![^\W_]|\.)e(?!\w)|\de$")
_BEFORE_EXPONENT = re.compile(r"^([-+]?[\d.]+)e(?=[-+])")


@dataclass(frozen=True)
class Grid:
    """A body that may have blanks. ``values`` is in reading order, with None for a blank or asked cell.

    ``decimals`` is true if some were typed, and ``"comma"`` if their mark was a comma.
    ``denominators`` are those that were typed, cancelled or not. None of them may be zero.
    """

    shape: Shape
    values: tuple[Value | None, ...] = field(repr=False)
    asked: tuple[Cell, ...] = ()
    decimals: Decimals = False
    notes: tuple[str, ...] = ()
    denominators: tuple[Value, ...] = ()

    @classmethod
    def of(cls, shape: Shape, givens: Mapping[Cell, Value], asked: Iterable[Cell] = ()) -> Grid:
        """The grid with these givens."""
        return cls(shape, tuple(map(givens.get, shape.cells())), tuple(asked))

    @property
    def givens(self) -> dict[Cell, Value]:
        """The cells that hold something."""
        return {cell: x for cell, x in zip(self.shape.cells(), self.values, strict=True) if x is not None}

    def dividing_by(self, denominators: Iterable[Value]) -> Grid:
        """The grid with further denominators, and a note that says what is assumed of them."""
        new = [x for x in dict.fromkeys(denominators) if x not in self.denominators]
        if not new:
            return self
        note = f"No denominator may be zero, so this assumes {listing(f'{pretty(x)} != 0' for x in new)}."
        return replace(self, notes=(*self.notes, note), denominators=(*self.denominators, *new))

    def _cell_text(self, cell: Cell, value: Value | None) -> str:
        if value is None:
            return "?" if cell in self.asked else "*"
        return show(value, self.decimals).replace(" ", "")

    def __str__(self) -> str:
        """Inline text that reads back as this grid."""
        return self.shape.inline(list(map(self._cell_text, self.shape.cells(), self.values)))


def _value(text: object, scientific: bool) -> Typed | None:
    if not isinstance(text, str):
        return None if text is None else read_typed(text)
    plain = plain_text(text).strip()
    if _BLANK.fullmatch(plain) or plain == "?":
        return None
    if _NO_VALUE.fullmatch(plain) or is_word(plain):
        raise InputError(
            f"{clip(text)} is no value. If it stands for a blank, name it with --blank; write a product with *"
        )
    if re.fullmatch(r"\(\d[\d.]*\)", plain):
        raise AmbiguousError(
            f"{clip(text)} can be read as {plain[1:-1]}, or as -{plain[1:-1]} in accounts. Write one of these"
        )
    return read_typed(text, scientific)


def _marked_texts(items: Sequence[object]) -> dict[int, str]:
    """The texts that are more than digits, by their place in reading order."""
    return {index: item for index, item in enumerate(items) if isinstance(item, str) and not item.isdigit()}


def _with_e_as_letter(items: Sequence[object]) -> list[object]:
    """The cells of a grid in which e is a letter, so that 2e-1 is no power of ten."""
    return [_BEFORE_EXPONENT.sub(r"\1*e", item) if isinstance(item, str) else item for item in items]


def _read_cells(shape: Shape, items: Sequence[object], scientific: bool) -> tuple[list[Value | None], list[Value]]:
    """The values, and the denominators that were typed."""
    values: list[Value | None] = []
    denominators: list[Value] = []
    for index, item in enumerate(items):
        if isinstance(item, str) and item.isascii() and item.isdigit() and len(item) < 100:
            values.append(int(item))
            continue
        try:
            typed = _value(item, scientific)
        except InputError as error:
            raise type(error)(f"cell {cell_name(shape.cell(index))}: {error}") from None
        if typed is None:
            values.append(None)
        else:
            values.append(typed.value)
            denominators += typed.denominators
    return values, denominators


def _notes_on_letters(texts: Mapping[int, str], values: Sequence[Value | None]) -> list[str]:
    """A warning for each letter that is so frequent that it may be meant as a blank."""
    letters = Counter(text for index, text in texts.items() if len(text) == 1 and text.isalpha() and values[index])
    return [
        f"The letter {letter} stands in {times} cells and is read as one unknown. If it marks blanks, give --blank "
        f"{letter}."
        for letter, times in letters.items()
        if times >= 3
    ]


def _has_decimals(items: Sequence[object], texts: Iterable[str]) -> bool:
    return any(re.search(r"\.\d", text) for text in texts) or any(isinstance(item, float) for item in items)


def _grid(shape: Shape, items: Sequence[object], notes: Iterable[str] = (), scientific: bool = False) -> Grid:
    texts = _marked_texts(items)
    if any(map(_LETTER_E.search, texts.values())):
        items = _with_e_as_letter(items)
    values, denominators = _read_cells(shape, items, scientific)
    asked = tuple(shape.cell(index) for index, text in texts.items() if plain_text(text).strip() == "?")
    decimals = _has_decimals(items, texts.values())
    all_notes = (*notes, *_notes_on_letters(texts, values))
    return Grid(shape, tuple(values), asked, decimals, all_notes).dividing_by(denominators)


def _grid_of_body(body: Body) -> Grid:
    grid = Grid(body.shape, tuple(body.values()))
    if body.is_numeric:
        return grid
    return grid.dividing_by(denominator for value in grid.values for denominator in read_typed(value).denominators)


def _with_advice(error: InputError, rows: Rows) -> InputError:
    """The complaint about rows that were split at spaces, with advice if that seems to have torn a cell apart."""
    advice = advice_on_spaces(rows)
    if advice is None:
        return error
    complaint, *_ = str(error).splitlines()
    return InputError(f"{complaint}. {advice}")


@dataclass(frozen=True)
class _Reader:
    delimiter: str | None
    decimal: str | None
    header: bool | None
    blanks: frozenset[str]
    order: int | None

    def _starred(self, cell: str) -> str:
        """A star for one of the user's marks for a blank, which a spreadsheet may have saved as 0.0."""
        return "*" if re.sub(r"(?<=\d)[.,]0+$", "", cell) in self.blanks else cell

    def _attempt(self, splitting: Splitting, inline: bool = False) -> Grid:
        rows = splitting.rows
        if self.blanks:
            rows = [list(map(self._starred, row)) for row in rows]
        header = bool(self.header) if inline else self.header  # labels are not guessed in inline text
        frame = Framer(splitting.pad, header, self.order, splitting.from_sheet).find(rows)
        texts = plain_decimals(frame.texts, self.decimal, semicolons=splitting.delimiter == ";")
        grid = _grid(frame.shape, texts, frame.notes, scientific=self.decimal is not None or splitting.from_list)
        return replace(grid, decimals=COMMA) if has_decimal_comma(frame.texts, texts) else grid

    def _splittings(self, text: str) -> Iterator[Splitting]:
        content = "\n".join(content_lines(text, rules=True))
        if (rows := latex_rows(content)) is not None:
            yield Splitting(rows, pad=True)
        elif (rows := listed_rows(content)) is not None:
            yield Splitting(rows, pad=False, from_list=True)
        elif (rows := boxed_rows(content)) is not None:
            yield Splitting(rows, pad=True)
        else:
            yield from splittings(text, self.delimiter)

    def read(self, content: str | Rows) -> Grid:
        if not isinstance(content, str):
            rows = [[cell.strip() for cell in row] for row in content]
            return self._attempt(Splitting(rows, pad=True, from_sheet=True))
        one_line = not re.search("[\r\n&]", content.strip())
        errors = []
        for splitting in self._splittings(content):
            try:
                return self._attempt(splitting, inline=splitting.from_list or one_line)
            except (AmbiguousError, LimitError):
                raise
            except InputError as error:
                errors.append(error if splitting.delimiter != " " else _with_advice(error, splitting.rows))
        raise errors[0]


def read_grid(
    source: GridLike,
    *,
    delimiter: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    blank: str | Iterable[str] = (),
    order: int | None = None,
) -> Grid:
    """Read inline text, a file, ``-`` for standard input, ``@name``, nested lists, an array or a matrix.

    The options settle what the text leaves open: the ``delimiter`` between cells, the ``decimal`` mark,
    whether there is a ``header``, further marks for a ``blank``, and the ``order`` among empty margins.

    >>> print(read_grid("3,2,7\\n,?,\\n,,"))
    3 2 7; * ? *; * * *
    """
    if isinstance(source, Grid):
        return source
    if isinstance(source, Body):
        return _grid_of_body(source)
    blanks = frozenset([blank] if isinstance(blank, str) else blank)
    if isinstance(source, str | os.PathLike):
        return _Reader(read_delimiter(delimiter), read_decimal(decimal), header, blanks, order).read(load(source))
    shape, items = unnest(source)
    if blanks:
        items = [None if str(item) in blanks else item for item in items]
    return _grid(shape, items)


def read_body(source: GridLike) -> Body:
    """Read a grid that has no blanks.

    >>> read_body("@loshu")
    Body([[4, 9, 2], [3, 5, 7], [8, 1, 6]])
    """
    if isinstance(source, Body):
        return source
    if type(source) is np.ndarray and source.dtype.kind == "i":
        return Body(source)
    grid = read_grid(source)
    for index, value in enumerate(grid.values):
        if value is None:
            name = cell_name(grid.shape.cell(index))
            raise InputError(f"cell {name} is blank, and this needs every cell. To fill in blanks, use solve")
    return Body.from_flat(grid.shape, grid.values)
