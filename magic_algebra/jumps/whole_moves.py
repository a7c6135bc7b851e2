"""Moves as whole numbers, which mean the same at every order, and the words for those orders."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from math import ceil, log10
from operator import add, sub
from typing import Literal, TypeAlias

from magic_algebra.core import limits
from magic_algebra.core.errors import InputError
from magic_algebra.core.kinds import HAS_EVERY_KIND, Kinds, read_kinds
from magic_algebra.core.shapes import Shape, vector_text
from magic_algebra.jumps.modular import Adjugate, Vector, adjugate
from magic_algebra.jumps.recipes import Moves, read_combination, read_moves

__all__ = ["Orders", "WholeMoves", "orders_named", "read_kinds_at_any_order", "read_whole_moves", "require_one_order"]

Orders: TypeAlias = Literal["any", "odd"]


def orders_named(order: object) -> Orders | None:
    """The orders that a word stands for; None if this is no word for orders."""
    word = order.strip().lower() if isinstance(order, str) else None
    if word in ("all", "every", "even"):
        raise InputError(
            f"--order {word} asks for even orders, and no jumps work at any even order (prove jump-axis-lines). "
            "Use --order odd for every odd order, or --order any to learn which orders work"
        )
    if word == "any":
        return "any"
    return "odd" if word == "odd" else None


def require_one_order(order: object, what: str) -> None:
    """Refuse a word for orders where ``what`` needs a number."""
    if orders := orders_named(order):
        raise InputError(
            f"{what} needs one order, such as --order 5. For --order {orders}, plain jumps check tells which orders "
            "work, with a start and a formula for each cell"
        )


def read_kinds_at_any_order(kind: str | Iterable[str], dim: int) -> Kinds:
    """The kinds, each of which must have a meaning at some order in this dimension."""
    kinds = read_kinds(kind, HAS_EVERY_KIND)
    shape = Shape(HAS_EVERY_KIND.order, dim)  # which refuses a bad dimension
    if shape.dim > 2 and "most-perfect" in kinds:
        raise InputError(f"most-perfect is defined for squares alone, not in dimension {dim}")
    return kinds


@dataclass(frozen=True)
class WholeMoves:
    """A move and its breakmoves in step notation."""

    step: tuple[Vector, ...]

    @classmethod
    def from_block(cls, block: Iterable[Sequence[int]]) -> WholeMoves:
        """The moves with these vectors in block notation."""
        sums = accumulate(map(tuple, block), lambda total, vector: tuple(map(add, total, vector)))
        return cls(tuple(sums))

    @property
    def dim(self) -> int:
        """The dimension."""
        return len(self.step)

    @property
    def block(self) -> tuple[Vector, ...]:
        """The vectors in block notation: the columns of J."""
        return (self.step[0], *[tuple(map(sub, later, earlier)) for earlier, later in pairwise(self.step)])

    @cached_property
    def inverse(self) -> Adjugate | None:
        """A, as the rows of adj J over det J; None if det J is 0."""
        return adjugate(list(zip(*self.block, strict=True)))

    def at_order(self, order: int) -> Moves:
        """The same moves in a body of this order."""
        return read_moves(self.step, order)

    def text(self, notation: str = "step") -> str:
        """The vectors as they are printed."""
        return " ".join(map(vector_text, self.step if notation == "step" else self.block))


def read_whole_moves(
    vectors: str | Iterable[Sequence[int]], notation: str = "step", dim: int | None = None
) -> WholeMoves:
    """The combination with these vectors.

    >>> read_whole_moves("-1,1; 2,-1", "block").step
    ((-1, 1), (1, 0))
    """
    rows = read_combination(vectors, notation, dim)
    digits = sum(ceil(log10(1 + max(map(abs, row)))) for row in rows)
    limits.MOVE_DIGITS.require(digits, "Their numbers would be too hard to factor; check them at one order")
    return WholeMoves.from_block(rows) if notation == "block" else WholeMoves(tuple(rows))
