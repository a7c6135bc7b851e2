"""What the steps of a solution say. With ``decimals``, numbers are shown as the grid was typed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from magic_algebra.checker.certificates import Term
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Rational, Variable
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.values import Decimals, Value
from magic_algebra.puzzles.deductions import Relation

__all__ = [
    "Assignment",
    "Closing",
    "Filtered",
    "ForcedZeros",
    "FreeLetters",
    "FreeResidues",
    "FreeValues",
    "LetterValues",
    "LineTotal",
    "Searched",
    "SharedTotal",
    "SizeFound",
    "TryNumber",
    "ValueFound",
    "WrittenEquation",
    "assignments",
]


class Assignment(NamedTuple):
    """A letter with its value."""

    name: str
    value: Value


def assignments(letters: Mapping[str, Value]) -> tuple[Assignment, ...]:
    """The letters with their values, in the same order."""
    return tuple(Assignment(name, value) for name, value in letters.items())


class Closing(Fact, Enum):
    """A last step that needs no numbers."""

    ALL_LINES_ADD_UP = auto()
    FALSE_EQUATION = auto()
    NO_REAL_VALUES = auto()
    WHOLE_PARAMETERS = auto()
    SEVERAL_SAMPLES = auto()
    NO_PRODUCT_FOLLOWS = auto()


@dataclass(frozen=True)
class SharedTotal(Fact):
    """All the numbers are used, so the rows share their total."""

    total: Rational
    rows: int
    line_sum: Rational
    decimals: Decimals


@dataclass(frozen=True)
class LineTotal(Fact):
    """What a line of given numbers adds up to."""

    line: str
    total: Value
    decimals: Decimals


@dataclass(frozen=True)
class ValueFound(Fact):
    """A relation, solved for its one unknown.

    ``values`` has a value for each variable of the relation, in its order. ``name`` is the user's letter for the
    unknown, if it has one. For an elimination, ``recipe`` holds the lines that add up to the relation.
    """

    relation: Relation
    unknown: Variable
    values: tuple[Value, ...]
    name: str | None
    decimals: Decimals
    recipe: tuple[Term, ...] = ()


@dataclass(frozen=True)
class WrittenEquation(Fact):
    """A relation with no unknown left. ``values`` and ``recipe`` are as in ``ValueFound``."""

    relation: Relation
    values: tuple[Value, ...]
    decimals: Decimals
    recipe: tuple[Term, ...] = ()


@dataclass(frozen=True)
class LetterValues(Fact):
    """Each way for the letters to meet the equations that were written down."""

    ways: tuple[tuple[Assignment, ...], ...]
    decimals: Decimals


@dataclass(frozen=True)
class SizeFound(Fact):
    """A relation, read with products for sums, gives a size. With ``signed``, the sign is left open."""

    relation: Relation
    unknown: Variable
    size: Value
    signed: bool
    decimals: Decimals


@dataclass(frozen=True)
class FreeValues(Fact):
    """The parameters that elimination leaves."""

    parameters: tuple[str, ...]


@dataclass(frozen=True)
class FreeLetters(Fact):
    """The user's letters that nothing fixes."""

    letters: tuple[str, ...]


@dataclass(frozen=True)
class FreeResidues(Fact):
    """Elimination mod a prime leaves so many values free."""

    free: int
    modulus: int


@dataclass(frozen=True)
class ForcedZeros(Fact):
    """These cells are 0, or else some cell would be negative."""

    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Filtered(Fact):
    """Bodies were held to the conditions that algebra could not use. ``solutions`` is None if they were not counted."""

    conditions: tuple[str, ...]
    solutions: int | None


@dataclass(frozen=True)
class Searched(Fact):
    """Numbers were tried in the free cells. ``solutions`` is None if they were not counted."""

    free_cells: int
    solutions: int | None


@dataclass(frozen=True)
class TryNumber(Fact):
    """The hint where no rule fixes a cell: a number that works in one."""

    shape: Shape
    cell: Cell
    value: Value
    decimals: Decimals
