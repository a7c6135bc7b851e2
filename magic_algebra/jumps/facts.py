"""Why jumps work or fail, and why a row of the census is as it is. A is the inverse of the block moves."""

from dataclasses import dataclass

from magic_algebra.core.facts import Fact
from magic_algebra.core.kinds import Kinds, Rule
from magic_algebra.core.shapes import Cell, Shape

__all__ = [
    "AllUnits",
    "CountCutShort",
    "CountSkipped",
    "CriticalNumber",
    "EvenOrder",
    "MovesDoubled",
    "NeedsEvenOrder",
    "NoOrderWorks",
    "NoStartWorks",
    "NonUnitEntry",
    "NonUnitSum",
    "OneStartKnown",
    "PrimeExcluded",
    "SignedSumsCover",
    "Singular",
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

    def cell(self, distance: int) -> Cell:
        """The cell so many steps along the line."""
        return tuple((x + distance * v) % self.shape.order for x, v in zip(self.first, self.direction, strict=True))


@dataclass(frozen=True)
class WrongCentre(Fact):
    """With 1 at ``start``, the centre holds this value and not the middle number. That breaks the rule."""

    shape: Shape
    start: Cell
    rule: Rule
    value: int


@dataclass(frozen=True)
class Singular(Fact):
    """The determinant of the moves shares a factor with the order."""

    order: int


@dataclass(frozen=True)
class AllUnits(Fact):
    """No entry of A shares a factor with the order, nor does any signed sum that the rules make critical."""

    shape: Shape
    rules: frozenset[Rule]


@dataclass(frozen=True)
class NonUnitEntry(Fact):
    """An entry in a row of A, counted from 1, shares a factor with the order."""

    order: int
    row: int
    entry: int
    rule: Rule = Rule.AXES


@dataclass(frozen=True)
class NonUnitSum(Fact):
    """A signed sum in a row of A, counted from 1, shares a factor with the order. That breaks the rule.

    ``addends`` are the entries with their signs, if they were found.
    """

    order: int
    row: int
    rule: Rule
    addends: tuple[int, ...]


@dataclass(frozen=True)
class NoStartWorks(Fact):
    """The moves break a rule from every start. ``example`` is a line that shows it, if one was found."""

    shape: Shape
    rule: Rule
    example: WrongLine | None


@dataclass(frozen=True)
class StartFails(Fact):
    """The moves are valid, and so many starts work, but not this one."""

    example: WrongLine | WrongCentre
    count: int


@dataclass(frozen=True)
class StartsCounted(Fact):
    """The moves are valid under the rules, and so many starts work."""

    shape: Shape
    rules: frozenset[Rule]
    count: int


@dataclass(frozen=True)
class CriticalNumber:
    """A number that must be prime to the order: det J, or one that a rule draws from a row of adj J, counted from 1.

    ``addends`` are the entries, with their signs, that add up to it, if they were found.
    """

    value: int
    rule: Rule | None = None
    row: int = 0
    addends: tuple[int, ...] = ()


@dataclass(frozen=True)
class PrimeExcluded(Fact):
    """The moves fail at the multiples of a prime, as it divides a critical number."""

    prime: int
    number: CriticalNumber


@dataclass(frozen=True)
class NoOrderWorks(Fact):
    """A critical number is 0, which every order divides."""

    zero: CriticalNumber


@dataclass(frozen=True)
class NeedsEvenOrder(Fact):
    """The kind exists at even orders only, where no jumps are valid."""


@dataclass(frozen=True)
class MovesDoubled(Fact):
    """The universal recipe moves by halves mod n. Its doubles are whole numbers, and valid at the same orders."""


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
