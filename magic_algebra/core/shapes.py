"""The frame of a body: n cells along each of d axes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from numbers import Integral
from typing import Any, TypeAlias

from magic_algebra.core import limits
from magic_algebra.core.errors import InputError

__all__ = [
    "CENTRE",
    "LETTERS",
    "SQUARE",
    "TOP_LEFT",
    "TOP_RIGHT",
    "Cell",
    "Nested",
    "Shape",
    "as_span",
    "cell_name",
    "place",
    "shapes_in",
    "spoken",
    "vector_text",
]

Cell = tuple[int, ...]
Nested: TypeAlias = list[Any]  # lists within lists, as deep as the dimension, which no type can count


def _whole_from(least: int, value: object, what: str) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise InputError(f"the {what} must be a whole number from {least} up, got {value!r}")
    return int(value)


@dataclass(frozen=True)
class Shape:
    """An order and a dimension. Cells count from 0, and the last axis runs fastest.

    >>> Shape(3, 2).cell(5), Shape(3, 2).index((1, 2))
    ((1, 2), 5)
    """

    order: int
    dim: int = 2

    def __post_init__(self) -> None:
        object.__setattr__(self, "order", _whole_from(1, self.order, "order"))
        object.__setattr__(self, "dim", _whole_from(2, self.dim, "dimension"))
        limits.ORDER.require(self.order)
        limits.DIMENSION.require(self.dim)

    @property
    def size(self) -> int:
        """The number of cells."""
        return int(self.order**self.dim)

    @property
    def noun(self) -> str:
        """What a body of this dimension is called."""
        return {2: "square", 3: "cube"}.get(self.dim, "hypercube")

    @property
    def extent(self) -> str:
        """The order, and the dimension where the noun does not tell it."""
        return f"order {self.order} in dimension {self.dim}" if self.dim > 3 else f"order {self.order}"

    @property
    def magic_constant(self) -> int:
        """The line sum of a normal body."""
        return self.order * (self.size + 1) // 2

    def __str__(self) -> str:
        return f"{self.noun} of {self.extent}"

    def cells(self) -> Iterator[Cell]:
        """All cells in reading order."""
        return product(range(self.order), repeat=self.dim)

    def corners(self) -> list[Cell]:
        """The corner cells in reading order."""
        return list(product(sorted({0, self.order - 1}), repeat=self.dim))

    def index(self, cell: Sequence[int]) -> int:
        """The place of a cell in reading order."""
        index = 0
        for x in cell:
            index = index * self.order + x
        return index

    def cell(self, index: int) -> Cell:
        """The cell at a place in reading order."""
        digits = []
        for _ in range(self.dim):
            index, digit = divmod(index, self.order)
            digits.append(digit)
        return tuple(reversed(digits))

    def opposite(self, cell: Cell) -> Cell:
        """The point-symmetric cell."""
        return tuple(self.order - 1 - x for x in cell)

    def require_cell(self, cell: Sequence[int]) -> Cell:
        """The cell as a tuple, refused if it lies outside."""
        if not hasattr(cell, "__len__") or len(cell) != self.dim or not all(isinstance(x, Integral) for x in cell):
            raise InputError(f"a cell of a {self.noun} has {self.dim} whole coordinates here, got {cell!r}")
        if not all(0 <= x < self.order for x in cell):
            raise InputError(f"no cell {place(cell)} in a {self}: counted from 1, coordinates end at {self.order}")
        return tuple(map(int, cell))

    def inline(self, texts: Sequence[str]) -> str:
        """Cell texts in reading order as one line, with ; between the rows."""
        return "; ".join(" ".join(texts[i : i + self.order]) for i in range(0, len(texts), self.order))

    def nest(self, flat: Sequence[object]) -> Nested:
        """Fold values in reading order into nested lists."""
        nested = list(flat)
        for _ in range(self.dim - 1):
            nested = [nested[i : i + self.order] for i in range(0, len(nested), self.order)]
        return nested


SQUARE = Shape(3, 2)
CENTRE = (1, 1)
TOP_LEFT: Cell = (0, 0)
TOP_RIGHT: Cell = (0, 2)
LETTERS: dict[Cell, str] = dict(zip(SQUARE.cells(), "PQRUMWXYZ", strict=True))


def spoken(variable: Cell | str, shape: Shape) -> str:
    """A cell or the line sum, as a sentence names it."""
    if isinstance(variable, str):
        return "the line sum"
    return "the centre" if (shape, variable) == (SQUARE, CENTRE) else cell_name(variable)


def as_span(sizes: int | Sequence[int]) -> Sequence[int]:
    """One size, or several, as several."""
    return sizes if isinstance(sizes, Sequence) and not isinstance(sizes, str) else [sizes]


def shapes_in(orders: int | Sequence[int], dims: int | Sequence[int]) -> list[Shape]:
    """The shapes of a table over orders and dimensions, dimension by dimension."""
    down, across = as_span(orders), as_span(dims)
    limits.RANGE_ROWS.require(len(down) * len(across))
    if not down or not across:
        raise InputError("the range is empty: write the smaller end first, as in 3..8")
    return [Shape(order, dim) for dim in across for order in down]


def cell_name(cell: Sequence[int]) -> str:
    """A cell as users write it, counted from 1: ``a[1,2]``."""
    return f"a[{','.join(str(x + 1) for x in cell)}]"


def vector_text(vector: Sequence[int]) -> str:
    """A vector as users write it: ``(-1,1)``."""
    return f"({','.join(map(str, vector))})"


def place(cell: Sequence[int]) -> str:
    """The coordinates of a cell, counted from 1: ``(1,2)``."""
    return vector_text([x + 1 for x in cell])
