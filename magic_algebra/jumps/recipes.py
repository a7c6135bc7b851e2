"""Jump combinations, and recipes: a combination with a start cell."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise
from operator import add, index, sub

import numpy as np

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.errors import InputError, unknown_name
from magic_algebra.core.shapes import Cell, Shape, place, vector_text
from magic_algebra.core.sums import is_normal
from magic_algebra.formats.numbers import read_vectors
from magic_algebra.jumps.modular import Matrix, Vector, dot, invert, nearest_zero

__all__ = [
    "NOTATIONS",
    "Moves",
    "Recipe",
    "read_combination",
    "read_moves",
    "recognise",
    "require_notation",
    "vectors_in",
]

NOTATIONS = ("step", "block")


@dataclass(frozen=True)
class Moves:
    """A move and its breakmoves, in step notation, as residues nearest zero. ``read_moves`` makes one.

    ``typed`` keeps the vectors that were read, in their notation. It plays no part in comparisons.
    """

    shape: Shape
    step: tuple[Vector, ...]
    typed: tuple[Vector, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def from_step(cls, shape: Shape, step: Matrix) -> Moves:
        """The moves with these vectors in step notation."""
        return cls(shape, tuple([nearest_zero(vector, shape.order) for vector in step]))

    @classmethod
    def from_block(cls, shape: Shape, block: Matrix) -> Moves:
        """The moves with these vectors in block notation."""
        return cls.from_step(shape, list(accumulate(block, lambda total, vector: list(map(add, total, vector)))))

    @property
    def block(self) -> tuple[Vector, ...]:
        """The vectors in block notation: the columns of J."""
        n = self.shape.order
        return (self.step[0], *[nearest_zero(map(sub, later, earlier), n) for earlier, later in pairwise(self.step)])

    @cached_property
    def digit_rows(self) -> Matrix | None:
        """The rows of A, the inverse of J mod n; None if the walk does not fill the body."""
        return invert(self.block, self.shape.order)

    def start_for(self, offsets: Sequence[int] = ()) -> Cell:
        """For an odd order, the start that makes the centre's digits exceed (n-1)/2 by these offsets."""
        n, half = self.shape.order, self.shape.order // 2
        start = [half - half * x for x in self.step[-1]]
        if any(offsets):
            start = [x - dot(row, offsets) for x, row in zip(start, zip(*self.block, strict=True), strict=True)]
        return tuple([x % n for x in start])

    def text(self, notation: str = "step") -> str:
        """The vectors as they are printed."""
        return " ".join(map(vector_text, vectors_in(self, notation)))


def vectors_in(moves: Moves, notation: str) -> tuple[Vector, ...]:
    """The vectors of some moves in one of the ``NOTATIONS``."""
    return moves.step if notation == "step" else moves.block


def require_notation(notation: str) -> None:
    """Refuse a notation that does not exist."""
    if notation not in NOTATIONS:
        raise unknown_name("notation", notation, NOTATIONS)


def read_combination(vectors: str | Iterable[Sequence[int]], notation: str, dim: int | None = None) -> list[Vector]:
    """The d vectors of d components, as they were typed. ``dim`` is the d that was asked for, if any was."""
    require_notation(notation)
    rows = read_vectors(vectors)
    length = len(rows[0])
    for number, row in enumerate(rows, 1):
        if len(row) != length:
            raise InputError(f"vector {number} has {len(row)} components, but vector 1 has {length}; all need the same")
    if len(rows) != length or length < 2:
        raise InputError(
            f"got {len(rows)} vectors of {length} components. Dimension d needs d vectors of d components, "
            'such as "-1,1; 1,0" for a square'
        )
    limits.DIMENSION.require(length)
    if dim not in (None, length):
        raise InputError(
            f"--dim {dim} needs {dim} vectors of {dim} components, but these moves have dimension {length}"
        )
    return rows


def read_moves(vectors: str | Iterable[Sequence[int]], order: int = 3, notation: str = "step") -> Moves:
    """The combination with these vectors; their number fixes the dimension.

    >>> read_moves("-1,1; 1,0", order=5).block
    ((-1, 1), (2, -1))
    """
    rows = read_combination(vectors, notation)
    shape = Shape(order, len(rows))
    moves = Moves.from_block(shape, rows) if notation == "block" else Moves.from_step(shape, rows)
    return replace(moves, typed=tuple(rows))


@dataclass(frozen=True)
class Recipe:
    """Moves that fill the body, and the cell of the number 1.

    >>> siamese = Recipe(read_moves("-1,1; 1,0", order=10**9 + 1), (0, 5 * 10**8))
    >>> siamese.cell_of(2), siamese.value_at((10**9, 5 * 10**8 + 1))
    ((1000000000, 500000001), 2)
    """

    moves: Moves
    start: Cell

    def __post_init__(self) -> None:
        object.__setattr__(self, "start", self.moves.shape.require_cell(self.start))
        if self.moves.digit_rows is None:
            raise InputError("these moves get stuck before the body is full; jumps check says where")

    @property
    def shape(self) -> Shape:
        """The order and dimension."""
        return self.moves.shape

    def digits(self, cell: Sequence[int]) -> Vector:
        """The base-n digits of the number in a cell, less one, lowest first."""
        away = list(map(sub, cell, self.start))
        return tuple(dot(row, away) % self.shape.order for row in self.moves.digit_rows or ())

    def value_at(self, cell: Sequence[int]) -> int:
        """The number in a cell, in d^2 operations."""
        return self.shape.index(self.digits(self.shape.require_cell(cell))[::-1]) + 1

    def cell_of(self, value: int) -> Cell:
        """The cell of a number, in d^2 operations."""
        if not 1 <= index(value) <= self.shape.size:
            raise InputError(f"a {self.shape} holds the numbers 1 to {self.shape.size}, not {value}")
        digits = self.shape.cell(value - 1)[::-1]
        rows = zip(*self.moves.block, strict=True)
        return tuple((x + dot(row, digits)) % self.shape.order for x, row in zip(self.start, rows, strict=True))

    def body(self, relabel: Sequence[int] | None = None) -> Body:
        """The whole body, in time linear in the cells. ``relabel`` permutes the values of each digit."""
        n, d = self.shape.order, self.shape.dim
        limits.CELLS.require(self.shape.size)
        labels = np.tile(np.arange(n) if relabel is None else np.array(relabel), 2)
        values = np.ones((n, self.shape.size // n), np.int64)
        for place_value, row in enumerate(self.moves.digit_rows or ()):
            along = [a * (np.arange(n) - x) % n for a, x in zip(row, self.start, strict=True)]
            rest = along[1]
            for axis in range(2, d):
                rest = np.add.outer(rest, along[axis]).ravel() % n
            worth = labels * n**place_value
            for layer, shift in zip(values, along[0], strict=True):
                layer += worth[shift:][rest]
        return Body.from_flat(self.shape, values)

    def __str__(self) -> str:
        return f"start {place(self.start)}, step {self.moves.text()}, block {self.moves.text('block')}"


def recognise(body: Body) -> Recipe | None:
    """The recipe that writes this body, or None if there is none."""
    if not is_normal(body):
        return None
    n, start = body.order, body.position(1)
    block = [list(map(sub, body.position(min(1 + n**j, body.shape.size)), start)) for j in range(body.dim)]
    moves = Moves.from_block(body.shape, block)
    if moves.digit_rows is None:
        return None
    recipe = Recipe(moves, start)
    return recipe if recipe.body() == body else None
