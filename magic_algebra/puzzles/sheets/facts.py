"""What a teacher or a learner is told: what a level needs, why no sheet can be set, and why an answer is a miss."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Form
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.values import Decimals, Value

if TYPE_CHECKING:
    from magic_algebra.puzzles.sheets.choices import Numbers

__all__ = [
    "ChangedGiven",
    "FreeChoice",
    "GuessBreaksRule",
    "GuessSpoilsLine",
    "Needs",
    "NoSquare",
    "TooFewPuzzles",
    "UnevenLines",
]


@dataclass(frozen=True)
class Needs(Fact):
    """The reasoning that puzzles of a level and an order call for."""

    level: int
    order: int = 3


@dataclass(frozen=True)
class NoSquare(Fact):
    """No magic square was found on a set. With ``is_certain``, there is none."""

    shape: Shape
    numbers: Numbers
    is_certain: bool


@dataclass(frozen=True)
class TooFewPuzzles(Fact):
    """A level has fewer puzzles than were wanted. ``squares`` is how many the set has in all, if that is known."""

    level: int
    wanted: int
    found: int
    squares: int | None = None


@dataclass(frozen=True)
class FreeChoice(Fact):
    """Two givens leave a cell to choose, and 0 is easiest there."""

    cell: Cell
    centre_is_fixed: bool


@dataclass(frozen=True)
class ChangedGiven(Fact):
    """The player's square has another value in a given cell."""

    cell: Cell
    given: Value
    typed: Value
    decimals: Decimals


@dataclass(frozen=True)
class UnevenLines(Fact):
    """A line of the player's square differs in its sum from the first row."""

    line: str
    total: Value
    first_sum: Value
    decimals: Decimals


@dataclass(frozen=True)
class GuessSpoilsLine(Fact):
    """A guess completes a line with the wrong sum."""

    guess: Value
    line: str
    total: Value
    line_sum: Value
    decimals: Decimals


@dataclass(frozen=True)
class GuessBreaksRule(Fact):
    """A guess completes no line. But a form that is zero in every magic square now has two different sides."""

    guess: Value
    rule: Form
    left: Value
    right: Value
    decimals: Decimals
