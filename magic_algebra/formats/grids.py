"""The one reader of grids, for every command."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np

from magic_algebra.core.bodies import Body, unnest
from magic_algebra.core.errors import InputError, LimitError, clip
from magic_algebra.core.shapes import Cell, Shape, cell_name
from magic_algebra.core.values import Value, listing, pretty, show
from magic_algebra.formats.cells import Typed, read_typed
from magic_algebra.formats.framing import AmbiguousError, Framer, is_word
from magic_algebra.formats.markup import Rows, boxed_rows, latex_rows, listed_rows
from magic_algebra.formats.separators import content_lines, plain_decimals, read_decimal, read_delimiter, splittings
from magic_algebra.formats.sources import load
from magic_algebra.language.grammar import plain_text

__all__ = ["Grid", "GridLike", "read_body", "read_grid"]

GridLike: TypeAlias = "str | os.PathLike[str] | Grid | Body | Iterable[Any]"

_BLANK = re.compile(r"(?i)|[*.]|_+|-+|xx+|[□☐▢◻⬜]|null|none|nan|(?-i:NA)")
_NO_VALUE = re.compile(r"(?i)[-+]?(inf|∞)|n/a|#.*|\.\.\.+|…")


@dataclass(frozen=True)
class Grid:
    """A body that may have blanks. ``values`` is in reading order, with None for a blank or asked cell.

    ``denominators`` are those that were typed, cancelled or not. None of them may be zero.
    """

    shape: Shape
    values: tuple[Value | None, ...] = field(repr=False)
    asked: tuple[Cell, ...] = ()
    decimals: bool = False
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

    def __str__(self) -> str:
        """Inline text that reads back as this grid."""
        cells = zip(self.shape.cells(), self.values, strict=True)
        texts = [
            ("?" if c in self.asked else "*") if x is None else show(x, self.decimals).replace(" ", "")
            for c, x in cells
        ]
        return self.shape.inline(texts)


def _value(text: Any, scientific: bool) -> Typed | None:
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


def _grid(shape: Shape, items: list[Any], notes: Iterable[str], scientific: bool) -> Grid:
    values: list[Value | None] = []
    denominators: list[Value] = []
    words = [item for item in items if isinstance(item, str) and not item.isdigit()]
    if any(
        re.search(r"(?<![^\W_]|\.)e(?!\w)|\de$", word) for word in words
    ):  # e is a letter here, so 2e-1 is no power of ten
        items = [re.sub(r"^([-+]?[\d.]+)e(?=[-+])", r"\1*e", x) if isinstance(x, str) else x for x in items]
    for index, item in enumerate(items):
        if isinstance(item, str) and item.isascii() and item.isdigit() and len(item) < 100:
            values.append(int(item))
            continue
        try:
            typed = _value(item, scientific)
        except InputError as error:
            raise type(error)(f"cell {cell_name(shape.cell(index))}: {error}") from None
        values.append(typed.value if typed else None)
        denominators += typed.denominators if typed else ()
    texts = {index: item for index, item in enumerate(items) if isinstance(item, str) and not item.isdigit()}
    letters = Counter(text for index, text in texts.items() if len(text) == 1 and text.isalpha() and values[index])
    repeated = [
        f"The letter {letter} stands in {times} cells and is read as one unknown. If it marks blanks, give --blank "
        f"{letter}."
        for letter, times in letters.items()
        if times >= 3
    ]
    asked = tuple(shape.cell(index) for index, text in texts.items() if plain_text(text).strip() == "?")
    decimals = any(re.search(r"\.\d", text) for text in texts.values()) or any(isinstance(x, float) for x in items)
    return Grid(shape, tuple(values), asked, decimals, (*notes, *repeated)).dividing_by(denominators)


@dataclass(frozen=True)
class _Reader:
    delimiter: str | None
    decimal: str | None
    header: bool | None
    blanks: frozenset[str]
    order: int | None

    def _attempt(self, rows: Rows, delimiter: str, pad: bool, inline: bool = False) -> Grid:
        rows = (
            [["*" if re.sub(r"(?<=\d)[.,]0+$", "", cell) in self.blanks else cell for cell in row] for row in rows]
            if self.blanks
            else rows
        )
        frame = Framer(pad, bool(self.header) if inline else self.header, self.order, sheet=delimiter == "sheet").find(
            rows
        )
        texts = plain_decimals(frame.texts, self.decimal, delimiter == ";")
        return _grid(frame.shape, texts, frame.notes, scientific=self.decimal is not None or delimiter == "list")

    def _readings(self, text: str) -> Iterator[tuple[str, Rows, bool]]:
        content = "\n".join(content_lines(text, rules=True))
        if (rows := latex_rows(content)) is not None:
            yield "&", rows, True
        elif (rows := listed_rows(content)) is not None:
            yield "list", rows, False
        elif (rows := boxed_rows(content)) is not None:
            yield "|", rows, True
        else:
            yield from splittings(text, self.delimiter)

    def read(self, content: str | Rows) -> Grid:
        if not isinstance(content, str):
            return self._attempt([[cell.strip() for cell in row] for row in content], "sheet", True)
        errors = []
        for delimiter, rows, pad in self._readings(content):
            try:
                return self._attempt(
                    rows, delimiter, pad, inline=delimiter == "list" or not re.search("[\r\n&]", content.strip())
                )
            except (AmbiguousError, LimitError):
                raise
            except InputError as error:
                errors.append(error)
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
        grid = Grid(source.shape, tuple(source.values()))
        return (
            grid if source.is_numeric else grid.dividing_by(x for y in grid.values for x in read_typed(y).denominators)
        )
    blanks = frozenset([blank] if isinstance(blank, str) else blank)
    if isinstance(source, str | os.PathLike):
        return _Reader(read_delimiter(delimiter), read_decimal(decimal), header, blanks, order).read(load(source))
    shape, items = unnest(source)
    return _grid(shape, [None if str(item) in blanks else item for item in items] if blanks else items, (), False)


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
    if (blank := next((i for i, value in enumerate(grid.values) if value is None), None)) is not None:
        raise InputError(
            f"cell {cell_name(grid.shape.cell(blank))} is blank, and this needs every cell. To fill in blanks, use "
            "solve"
        )
    return Body.from_flat(grid.shape, grid.values)
