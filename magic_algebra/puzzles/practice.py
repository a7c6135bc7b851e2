"""What a learner is told: the reasoning that a level needs, advice, and why an answer is a miss."""

from __future__ import annotations

from dataclasses import dataclass

from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Rational
from magic_algebra.core.shapes import Cell
from magic_algebra.core.values import Value

__all__ = ["ChangedGiven", "FreeChoice", "GuessClashes", "GuessSpoilsLine", "Needs", "UnevenLines"]


@dataclass(frozen=True)
class Needs(Fact):
    """The reasoning that puzzles of a level and an order call for."""

    level: int
    order: int = 3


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


@dataclass(frozen=True)
class UnevenLines(Fact):
    """A line of the player's square differs in its sum from the first row."""

    line: str
    total: Value
    first_sum: Value


@dataclass(frozen=True)
class GuessSpoilsLine(Fact):
    """A guess completes a line with the wrong sum."""

    guess: Rational
    line: str
    total: Value
    line_sum: Value


@dataclass(frozen=True)
class GuessClashes(Fact):
    """A guess completes no line, but cannot hold together with the clues."""

    guess: Rational
    clash: Fact
