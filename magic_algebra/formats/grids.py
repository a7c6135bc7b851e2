"""A body that may have blanks, and how its cells are read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from magic_algebra.core.bodies import Body
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.shapes import Cell, Shape, cell_name
from magic_algebra.core.values import Decimals, Value, listing, pretty, show
from magic_algebra.formats.cells import Typed, read_typed
from magic_algebra.formats.rows import AmbiguousError, is_date, is_word
from magic_algebra.language.typography import plain_text

__all__ = ["Grid", "body_of", "grid_of_body", "grid_of_cells", "require_full"]

_BLANK = re.compile(r"(?i)|[*.]|_+|-+|xx+|[□☐▢◻⬜]|null|none|nan|(?-i:NA)")
_NO_VALUE = re.compile(r"(?i)[-+]?(inf|∞)|n/a|#.*|\.\.\.+|…")
# What dashes and other signs turn into in the wrong encoding. Nobody takes these letters for unknowns.
_GARBLED = re.compile("[ÀÁÂÃÆÇÈÊËÌÍÎÏÐÑÒÓÔÕÙÚÛÝÞâðûýþÿŠšŒœŽžŸƒªº€«»¬¨¡¿\ufffd]")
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

    def noting(self, *notes: str) -> Grid:
        """The grid with further notes."""
        return replace(self, notes=(*self.notes, *notes))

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
    if is_date(plain):
        raise InputError(f"{clip(text)} is a date. If a spreadsheet made it from a fraction, enter that as text")
    if _NO_VALUE.fullmatch(plain) or is_word(plain):
        raise InputError(
            f"{clip(text)} is no value. If it stands for a blank, name it with --blank; write a product with *"
        )
    if re.fullmatch(r"\(\d[\d.]*\)", plain):
        raise AmbiguousError(
            f"{clip(text)} can be read as {plain[1:-1]}, or as -{plain[1:-1]} in accounts. Write one of these"
        )
    return read_typed(text, scientific)


def _value_from_bytes(text: object, scientific: bool) -> Typed | None:
    """The same for a file whose encoding was guessed. In the wrong one, signs turn into letters."""
    if isinstance(text, str) and (odd := _GARBLED.search(text)):
        raise InputError(
            f"{clip(text)} holds {odd[0]!r}, which looks like a sign read in the wrong encoding. Name the right one "
            "with --encoding, such as mac-roman, cp850 or utf-8"
        )
    return _value(text, scientific)


def _about_cell(error: InputError, shape: Shape, index: int) -> InputError:
    about = type(error)(f"cell {cell_name(shape.cell(index))}: {error}")
    about.cell_index = index
    return about


def _marked_texts(items: Sequence[object]) -> dict[int, str]:
    """The texts that are more than digits, by their place in reading order."""
    return {index: item for index, item in enumerate(items) if isinstance(item, str) and not item.isdigit()}


def _with_e_as_letter(items: Sequence[object]) -> list[object]:
    """The cells of a grid in which e is a letter, so that 2e-1 is no power of ten."""
    return [_BEFORE_EXPONENT.sub(r"\1*e", item) if isinstance(item, str) else item for item in items]


def _read_cells(
    shape: Shape, items: Sequence[object], read: Callable[[object], Typed | None]
) -> tuple[list[Value | None], list[Value]]:
    """The values, and the denominators that were typed."""
    values: list[Value | None] = []
    denominators: list[Value] = []
    for index, item in enumerate(items):
        if isinstance(item, str) and item.isascii() and item.isdigit() and len(item) < 100:
            values.append(int(item))
            continue
        try:
            typed = read(item)
        except InputError as error:
            raise _about_cell(error, shape, index) from None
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


def grid_of_cells(
    shape: Shape,
    items: Sequence[object],
    notes: Iterable[str] = (),
    *,
    scientific: bool = False,
    guessed_encoding: bool = False,
) -> Grid:
    """The grid of these texts or numbers, in reading order. With ``scientific``, 2e3 is a number."""
    texts = _marked_texts(items)
    if any(map(_LETTER_E.search, texts.values())):
        items = _with_e_as_letter(items)
    read = _value_from_bytes if guessed_encoding else _value
    values, denominators = _read_cells(shape, items, lambda item: read(item, scientific))
    asked = tuple(shape.cell(index) for index, text in texts.items() if plain_text(text).strip() == "?")
    decimals = _has_decimals(items, texts.values())
    all_notes = (*notes, *_notes_on_letters(texts, values))
    return Grid(shape, tuple(values), asked, decimals, all_notes).dividing_by(denominators)


def grid_of_body(body: Body) -> Grid:
    """The grid with every cell given."""
    grid = Grid(body.shape, tuple(body.values()))
    if body.is_numeric:
        return grid
    return grid.dividing_by(denominator for value in grid.values for denominator in read_typed(value).denominators)


def require_full(grid: Grid) -> None:
    """Refuse a grid with blanks."""
    for index, value in enumerate(grid.values):
        if value is None:
            name = cell_name(grid.shape.cell(index))
            error = InputError(f"cell {name} is blank, and this needs every cell. To fill in blanks, use solve")
            error.cell_index = index
            raise error


def body_of(grid: Grid) -> Body:
    """The body, if the grid has no blanks."""
    require_full(grid)
    return Body.from_flat(grid.shape, grid.values)
