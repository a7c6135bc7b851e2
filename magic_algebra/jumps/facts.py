"""Why jumps work or fail, and why a row of the census is as it is. A is the inverse of the block moves."""

from dataclasses import dataclass

from magic_algebra.core.facts import Fact
from magic_algebra.core.kinds import Kinds, Rule
from magic_algebra.core.shapes import Cell, Shape

__all__ = [
    "CountCutShort",
    "CountSkipped",
    "EvenOrder",
    "NoStartWorks",
    "NonUnitEntry",
    "NonUnitSum",
    "OneStartKnown",
    "SignedSumsCover",
    "StartFails",
    "StartsCounted",
    "StuckAt",
    "StuckSomewhere",
    "SubsetsCollide",
    "TablesTooLarge",
    "WrongCentre",
    "WrongLine",
]


@dataclass(frozen=True)
class EvenOrder(Fact):
    """No jumps are valid, as a matrix of odd entries has no inverse mod an even order."""


@dataclass(frozen=True)
class SignedSumsCover(Fact):
    """No jumps are valid, as the signed sums of ``dim`` units reach every residue mod a prime of the order."""

    dim: int
    prime: int


@dataclass(frozen=True)
class SubsetsCollide(Fact):
    """No jumps are valid, as two subsets of any ``dim`` entries add up alike mod a prime of the order."""

    dim: int
    prime: int


@dataclass(frozen=True)
class StuckAt(Fact):
    """The walk from ``start`` writes so many numbers, and cannot leave the cell ``last``."""

    shape: Shape
    start: Cell
    numbers: int
    last: Cell


@dataclass(frozen=True)
class StuckSomewhere(Fact):
    """The walk gets stuck, but too late to follow it there."""

    shape: Shape


@dataclass(frozen=True)
class WrongLine(Fact):
    """With 1 at ``start``, the rule's line from the cell ``first`` along a direction has the wrong total."""

    shape: Shape
    start: Cell
    rule: Rule
    first: Cell
    direction: Cell
    total: int


@dataclass(frozen=True)
class WrongCentre(Fact):
    """With 1 at ``start``, the centre holds this value and not the middle number."""

    shape: Shape
    start: Cell
    value: int


@dataclass(frozen=True)
class NonUnitEntry(Fact):
    """An entry in a row of A, counted from 1, shares a factor with the order."""

    order: int
    row: int
    entry: int


@dataclass(frozen=True)
class NonUnitSum(Fact):
    """A signed sum in a row of A, counted from 1, shares a factor with the order. That breaks the rule."""

    order: int
    row: int
    rule: Rule


@dataclass(frozen=True)
class NoStartWorks(Fact):
    """The moves break a rule from every start. ``example`` is a line that shows it, if one was found."""

    cause: NonUnitEntry | NonUnitSum
    example: WrongLine | None


@dataclass(frozen=True)
class StartFails(Fact):
    """The moves are valid, but from here a digit of the centre, counted from 1, is off by no multiple of its period."""

    digit: int
    offset: int
    period: int
    example: WrongLine | WrongCentre


@dataclass(frozen=True)
class StartsCounted(Fact):
    """The moves are valid, and so many starts work."""

    order: int
    count: int


@dataclass(frozen=True)
class OneStartKnown(Fact):
    """The moves are valid and this start works. The others are past the limit on signed sums."""

    start: Cell


@dataclass(frozen=True)
class CountCutShort(Fact):
    """The time ran out before the count was done."""


@dataclass(frozen=True)
class TablesTooLarge(Fact):
    """The count needs larger tables than the kernel can hold."""


@dataclass(frozen=True)
class CountSkipped(Fact):
    """The count would hold up its table. It can be asked for alone, but perhaps only by force."""

    shape: Shape
    kinds: Kinds
    needs_force: bool
