"""Cell texts in the shape of a body, and the shapes that so many of them can have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import isclose
from typing import NamedTuple

import numpy as np

from magic_algebra.core.shapes import Shape
from magic_algebra.language.typography import plain_text

__all__ = [
    "Frame",
    "Wishes",
    "adds_up",
    "dimension_of",
    "flat_shape",
    "flat_shapes",
    "hold_the_same_numbers",
    "rough_value",
]

_LONGEST_NUMBER = 100


@dataclass(frozen=True)
class Frame:
    """The cell texts in reading order, with notes on what was left out or added.

    ``is_cell_by_cell`` is true for clues and sequences, whose rows are no rows of a body.
    """

    shape: Shape
    texts: list[str]
    notes: tuple[str, ...] = ()
    is_cell_by_cell: bool = False

    def noting(self, *notes: str) -> "Frame":
        """The frame with these notes first."""
        return replace(self, notes=(*notes, *self.notes))


class Wishes(NamedTuple):
    """What the user has said about the layout; None where nothing."""

    header: bool | None = None
    order: int | None = None
    dim: int | None = None

    def allow(self, shape: Shape) -> bool:
        """Does a shape have the order and the dimension that were asked for?"""
        return self.order in (None, shape.order) and self.dim in (None, shape.dim)


def dimension_of(order: int, rows: int) -> int | None:
    """The dimension of the body of this order that has so many rows, if there is one."""
    dim, count = 2, order
    while count < rows and order > 1:
        dim, count = dim + 1, count * order
    return dim if count == rows else None


def flat_shapes(cells: int, wishes: Wishes) -> Iterator[Shape]:
    """The shapes that have so many cells, the square first. Order 2 must be asked for."""
    for dim in range(2, cells.bit_length()):
        order = round(cells ** (1 / dim))
        if order**dim == cells and (order >= 3 or order == wishes.order) and wishes.allow(Shape(order, dim)):
            yield Shape(order, dim)


def rough_value(text: str) -> float:
    """About what a cell is worth, or NaN if it is no plain number. It serves to choose a reading, never to check."""
    plain = plain_text(text[:_LONGEST_NUMBER]).replace(",", ".")
    try:
        return float(Fraction(plain) if "/" in plain else plain)
    except (ValueError, ZeroDivisionError):
        return float("nan")


def adds_up(texts: Sequence[str], shape: Shape) -> bool:
    """Do the lines along all axes seem to have one sum? Of two readings, that speaks for the one."""
    n = shape.order
    first_row = sum(map(rough_value, texts[:n]))
    if len(texts) != shape.size or not isclose(
        first_row, sum(map(rough_value, texts[:: shape.size // n])), abs_tol=1e-9
    ):
        return False
    cells = np.array(list(map(rough_value, texts))).reshape((n,) * shape.dim)
    with np.errstate(all="ignore"):
        return all(np.allclose(cells.sum(axis), first_row, rtol=1e-9) for axis in range(shape.dim))


def hold_the_same_numbers(one: Sequence[str], other: Sequence[str]) -> bool:
    """Do both hold the same cells, each once? Two bodies of a list may, but hardly two parts of one body."""
    return len(set(one)) == len(one) and set(one) == set(other)


def flat_shape(texts: Sequence[str], wishes: Wishes) -> Shape | None:
    """The shape for cells in one sequence: the highest dimension in which they add up, or else the lowest.

    >>> flat_shape(["1"] * 64, Wishes()), flat_shape(["2"] + ["1"] * 63, Wishes())
    (Shape(order=4, dim=3), Shape(order=8, dim=2))
    """
    shapes = list(flat_shapes(len(texts), wishes))
    if not shapes:
        return None
    lowest, *higher = shapes
    return next((shape for shape in reversed(higher) if adds_up(texts, shape)), lowest)
