"""The statements and steps of Theorems 1 and 2 and Corollary 1.1, with the squares that were computed for them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from magic_algebra.core.bodies import Body
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Form, Rational
from magic_algebra.core.shapes import Cell
from magic_algebra.core.values import Value
from magic_algebra.linear.subtractions import Subtraction

__all__ = [
    "AddedBack",
    "CentreSubtracted",
    "CentreTakenOff",
    "CornerChosen",
    "CornerSubtracted",
    "EverySquare",
    "Filling",
    "Gap",
    "NullSpace",
    "OppositeCornerFollows",
    "RestFollows",
    "RowOfSum",
    "SquareMultiplied",
    "SquareNamed",
    "SquareOfOnes",
    "SquareTurned",
    "SquaresAdded",
    "TwoSquares",
    "ZerosFollow",
]


@dataclass(frozen=True)
class TwoSquares(Fact):
    """Squares (8) and (9), of letters."""

    a: Body
    b: Body


@dataclass(frozen=True)
class SquaresAdded(Fact):
    """Their sum, square (10), and the row to look at."""

    total: Body
    row: tuple[Cell, ...]


@dataclass(frozen=True)
class RowOfSum(Fact):
    """The cells of that row in each of the two squares. So many lines behave alike."""

    a: tuple[Value, ...]
    b: tuple[Value, ...]
    lines: int


@dataclass(frozen=True)
class SquareMultiplied(Fact):
    """A square that is multiplied by x, and the row to look at."""

    square: Body
    row: tuple[Cell, ...]


@dataclass(frozen=True)
class SquareOfOnes(Fact):
    """Squares (6) and (7), and the line sum of (7)."""

    zeros: Body
    ones: Body
    line_sum: Value


@dataclass(frozen=True)
class CentreTakenOff(Fact):
    """A magic square less M times square (7)."""

    square: Body
    subtraction: Subtraction


@dataclass(frozen=True)
class EverySquare(Fact):
    """Every magic square has this form, (13)."""

    general: Body


class Gap(NamedTuple):
    """The one empty cell of a line, and the value that the line sum gives it."""

    line: str
    cell: Cell
    value: Rational


class Filling(NamedTuple):
    """The known cells of a square, and those that follow from them, in turn."""

    known: Mapping[Cell, Rational]
    gaps: tuple[Gap, ...]

    @property
    def cells(self) -> dict[Cell, Rational]:
        """Both together."""
        return {**self.known, **{gap.cell: gap.value for gap in self.gaps}}


@dataclass(frozen=True)
class CornerChosen(Fact):
    """Square (7), and the first two cells of (11)."""

    ones: Body
    known: Mapping[Cell, Rational]


@dataclass(frozen=True)
class OppositeCornerFollows(Fact):
    """What those two cells fix."""

    filling: Filling


@dataclass(frozen=True)
class RestFollows(Fact):
    """With the top right corner, all of (11) follows. So many lines then add up to 0."""

    filling: Filling
    lines: int


@dataclass(frozen=True)
class SquareTurned(Fact):
    """Squares (11) and (12)."""

    square: Body
    turned: Body


@dataclass(frozen=True)
class SquareNamed(Fact):
    """Any magic square, with A and B as they are read off its top corners."""

    square: Body
    readings: Mapping[str, Form]


@dataclass(frozen=True)
class CentreSubtracted(Fact):
    """The first subtraction."""

    subtraction: Subtraction


@dataclass(frozen=True)
class CornerSubtracted(Fact):
    """A later one. The ``kept`` cells were 0 before, and stay so."""

    subtraction: Subtraction
    kept: tuple[Cell, ...]


@dataclass(frozen=True)
class ZerosFollow(Fact):
    """From three zeros, all of square (6) follows."""

    filling: Filling


@dataclass(frozen=True)
class AddedBack(Fact):
    """The three multiples add up to form (13)."""

    general: Body


@dataclass(frozen=True)
class NullSpace(Fact):
    """sympy's basis of the solutions of so many line equations, each square with its M, A and B."""

    lines: int
    squares: tuple[tuple[Body, tuple[Value, ...]], ...]
