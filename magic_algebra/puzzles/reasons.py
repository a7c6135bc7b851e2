"""Why a puzzle has no solution or no verdict, and what an answer takes for granted."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Form, Rational, Variable
from magic_algebra.core.kinds import Kinds
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import Decimals, Value
from magic_algebra.puzzles.steps import Assignment, LineTotal, SharedTotal

__all__ = [
    "AssumingPositive",
    "BrokenCondition",
    "BrokenRelation",
    "Clue",
    "DisagreeingLines",
    "Division",
    "Impossible",
    "LetterChoice",
    "LetterChoices",
    "LettersClash",
    "MisfitSize",
    "NoMethod",
    "NoPlacingBetween",
    "NoSimpleRoots",
    "NoneUpTo",
    "OtherSigns",
    "OtherSum",
    "ProductsClash",
    "Reading",
    "ResiduesClash",
    "TooHardError",
    "TooLittle",
    "Unfinished",
    "UnsolvedEquation",
    "ZeroDenominators",
]


class TooHardError(Exception):
    """The puzzle is beyond the methods here. That is "undecided", never "none"."""

    def __init__(self, reason: Fact) -> None:
        super().__init__(reason)
        self.reason = reason


class Reading(Fact, Enum):
    """How the grid was understood."""

    ZERO_IS_BLANK = auto()
    NO_ZERO_IN_PRODUCTS = auto()


class Unfinished(Fact, Enum):
    """Why some of the work was left undone."""

    TIME_UP = auto()
    TIME_UP_IN_SEARCH = auto()
    TIME_UP_BEFORE_FIRST = auto()
    TIME_UP_BEFORE_SECOND = auto()
    TIME_UP_BEFORE_ALL_SHOWN = auto()
    TOO_MANY_TO_KEEP = auto()
    TOO_MANY_TO_LIST = auto()
    TOO_MANY_FOR_ASKED_VALUES = auto()
    FACTORS_UNBOUNDED = auto()
    SOLVER_GAVE_UP = auto()
    IRRATIONAL_POINT = auto()
    NOT_ALL_FOUND = auto()

    @classmethod
    def time_up_after(cls, solutions: int) -> Unfinished:
        """That the time ran out when so many solutions had been found."""
        if solutions > 1:
            return cls.TIME_UP_IN_SEARCH
        return cls.TIME_UP_BEFORE_SECOND if solutions else cls.TIME_UP_BEFORE_FIRST


class NoMethod(Fact, Enum):
    """A sort of puzzle that no method here settles."""

    CONDITIONS_WITH_POWERS = auto()
    DENOMINATOR_IN_LONG_SEARCH = auto()
    UNFACTORED_CELL = auto()
    PRODUCT_SEARCH_WITH_LETTERS = auto()
    SIGNS_OF_EQUAL_SIZES = auto()
    NEGATIVE_LETTERS = auto()
    CONDITION_ON_ROOTS = auto()


class Impossible(Fact, Enum):
    """Why there is no solution, where no cell or clue is singled out."""

    NO_PLACING = auto()
    ALWAYS_A_FRACTION = auto()
    EQUAL_CELLS = auto()
    ZERO_DENOMINATOR = auto()
    SIGNS_CLASH = auto()
    EQUATIONS_CLASH = auto()
    BOUNDS_CLASH = auto()
    CONDITIONS_UNMET = auto()


@dataclass(frozen=True)
class UnsolvedEquation(Fact):
    """No method here finds where this is zero."""

    polynomial: Value
    several_letters: bool = False


@dataclass(frozen=True)
class NoSimpleRoots(Fact):
    """The real roots of a polynomial cannot be written with radicals here."""

    polynomial: Value


class Clue(NamedTuple):
    """A given cell, or the given line sum."""

    variable: Variable
    value: Value


@dataclass(frozen=True)
class BrokenRelation(Fact):
    """The clues give different values to the two sides of a relation that all bodies of the kinds meet."""

    shape: Shape
    kinds: Kinds
    clues: tuple[Clue, ...]
    relation: Form
    left: Value
    right: Value
    decimals: Decimals
    under_conditions: bool = False


@dataclass(frozen=True)
class BrokenCondition(Fact):
    """The one body that algebra allows does not meet a condition."""

    condition: str


@dataclass(frozen=True)
class ResiduesClash(Fact):
    """These clues cannot all hold mod a prime."""

    clues: tuple[Clue, ...]
    modulus: int


@dataclass(frozen=True)
class NoPlacingBetween(Fact):
    """The puzzle keeps each cell within these bounds, and there is no solution there."""

    low: Rational
    high: Rational


@dataclass(frozen=True)
class NoneUpTo(Fact):
    """There is no verdict, for a reason. No solution has whole cells between minus this size and this size."""

    reason: Fact
    size: int


@dataclass(frozen=True)
class LettersClash(Fact):
    """No real values of the letters let these clues all hold."""

    clues: tuple[Clue, ...]
    decimals: Decimals


@dataclass(frozen=True)
class DisagreeingLines(Fact):
    """Two full lines have different sums. ``clash`` may need fewer clues than they do."""

    first: LineTotal
    second: LineTotal
    clash: BrokenRelation | LettersClash


@dataclass(frozen=True)
class OtherSum(Fact):
    """All the numbers are used, which fixes the line sum. But the clues have another."""

    shared: SharedTotal
    by_clues: Rational


class Division(NamedTuple):
    """Values of the letters, and a denominator that they make zero."""

    letters: tuple[Assignment, ...]
    denominator: Value


@dataclass(frozen=True)
class ZeroDenominators(Fact):
    """Each way to fit the letters to the clues divides by zero."""

    ways: tuple[Division, ...]
    decimals: Decimals


@dataclass(frozen=True)
class TooLittle(Fact):
    """A sum of cells with positive weights is forced to a value that positive cells exceed, or below 0."""

    cells: Form
    value: Form
    positive: bool = True


@dataclass(frozen=True)
class ProductsClash(Fact):
    """These clues of a multiplicative puzzle cannot all hold."""

    shape: Shape
    clues: tuple[Clue, ...]
    decimals: Decimals


@dataclass(frozen=True)
class MisfitSize(Fact):
    """A cell, or the line product, is forced to a size that none of the numbers has."""

    shape: Shape
    variable: Variable
    size: Value
    decimals: Decimals


class LetterChoice(NamedTuple):
    """A letter, and the values that it can have."""

    name: str
    values: tuple[Value, ...]


@dataclass(frozen=True)
class LetterChoices(Fact):
    """These letters can have more than one value."""

    choices: tuple[LetterChoice, ...]
    decimals: Decimals


@dataclass(frozen=True)
class OtherSigns(Fact):
    """A multiplicative family is shown with one pattern of signs, and has more."""

    letters: LetterChoices | None


@dataclass(frozen=True)
class AssumingPositive(Fact):
    """The outcome, with its own ``reason`` if it has one, holds for positive values of these letters."""

    letters: tuple[str, ...]
    reason: Fact | None
