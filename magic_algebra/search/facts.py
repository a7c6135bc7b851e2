"""What a search finds out besides its solutions."""

from dataclasses import dataclass

from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Rational
from magic_algebra.core.kinds import Equation
from magic_algebra.core.shapes import Shape

__all__ = [
    "ClashingConditions",
    "ClashingGivens",
    "CountNotBegun",
    "FullLineFails",
    "NarrowRange",
    "NothingToCount",
    "TooFewNumbers",
]


@dataclass(frozen=True)
class TooFewNumbers(Fact):
    """The set has too few numbers to fill the cells."""

    shape: Shape
    count: int


@dataclass(frozen=True)
class ClashingGivens(Fact):
    """The equations have no solution. ``line_sum`` is the one that the numbers fix, if they do."""

    line_sum: Rational | None


@dataclass(frozen=True)
class ClashingConditions(Fact):
    """The linear inequalities leave no room for a body."""


@dataclass(frozen=True)
class NarrowRange(Fact):
    """The conditions keep the cells between two whole numbers, and on those there is an obstacle."""

    low: Rational
    high: Rational
    obstacle: Fact


@dataclass(frozen=True)
class FullLineFails(Fact):
    """A full line does not add up."""

    line: Equation
    total: Rational
    wanted: Rational


@dataclass(frozen=True)
class NothingToCount(Fact):
    """A count is 0 without a search."""

    obstacle: Fact


@dataclass(frozen=True)
class CountNotBegun(Fact):
    """The time ran out while a count was being prepared."""
