"""The theorems on jumps, with the examples that their written proofs show, and the ranges that were checked."""

from dataclasses import dataclass

from magic_algebra.core.bodies import Body
from magic_algebra.core.facts import Argument, Fact
from magic_algebra.core.shapes import Shape
from magic_algebra.jumps.census import Census
from magic_algebra.jumps.recipes import Recipe
from magic_algebra.jumps.whole_moves import WholeMoves

__all__ = [
    "AxisLines",
    "CensusFormula",
    "CensusRange",
    "Diagonals",
    "Existence",
    "Filling",
    "JumpBack",
    "KindCriterion",
    "KindSymmetry",
    "LineSums",
    "OrderRange",
    "PointSymmetry",
    "Position",
    "RowRange",
    "RowWalks",
    "SliceDiagonals",
    "SymmetryRange",
    "TrialRange",
    "ValidOrders",
]


@dataclass(frozen=True)
class Position(Argument):
    """The number with the digits t lies at start + J t."""

    siamese: Recipe


@dataclass(frozen=True)
class Filling(Argument):
    """The walk fills the body exactly when det J is a unit."""


@dataclass(frozen=True)
class LineSums(Argument):
    """A line is magic exactly when each digit keeps to the middle residue class."""


@dataclass(frozen=True)
class AxisLines(Argument):
    """All axis lines are magic exactly when every entry of A is a unit."""


@dataclass(frozen=True)
class Diagonals(Argument):
    """The diagonals are magic exactly when each L_j divides u_j."""


@dataclass(frozen=True)
class PointSymmetry(Argument):
    """When the highest number lies opposite 1. A square in which it does not, and the census of that order."""

    lopsided: Body
    census: Census


@dataclass(frozen=True)
class JumpBack(Argument):
    """The last step move leads from the highest number to 1."""

    siamese: Recipe


@dataclass(frozen=True)
class SliceDiagonals(Argument):
    """The slice diagonals are magic exactly when the partial signed sums of the rows of A are units."""


@dataclass(frozen=True)
class KindCriterion(Argument):
    """Which rows of A suit each kind, and which starts then work."""


@dataclass(frozen=True)
class Existence(Argument):
    """The orders and dimensions at which some jumps give each kind."""


@dataclass(frozen=True)
class KindSymmetry(Argument):
    """Those at which all jump bodies of a kind are point-symmetric."""


@dataclass(frozen=True)
class ValidOrders(Argument):
    """The orders at which whole-number moves are valid. The knight's move is pandiagonal but for these primes."""

    knight: WholeMoves
    excluded: tuple[int, ...]


@dataclass(frozen=True)
class CensusFormula(Argument):
    """The counts are multiplicative, and a sum over subspaces at a prime power."""


@dataclass(frozen=True)
class TrialRange(Fact):
    """The walks that were tried: all for the ``complete`` shapes, and ``sample`` many for each ``sampled`` one."""

    complete: tuple[Shape, ...]
    sampled: tuple[Shape, ...]
    sample: int


@dataclass(frozen=True)
class SymmetryRange(Fact):
    """The orders and dimensions at which the rule for d was tried on every row of A."""

    orders: range
    dims: range


@dataclass(frozen=True)
class RowWalks(Fact):
    """The shapes at which a walk was tried for every row of units."""

    shapes: tuple[Shape, ...]


@dataclass(frozen=True)
class RowRange(Fact):
    """The orders and dimensions at which every row of units was tried for each kind, without walking."""

    orders: range
    dims: range


@dataclass(frozen=True)
class OrderRange(Fact):
    """The whole-number moves that were walked at each of these orders."""

    moves: tuple[WholeMoves, ...]
    orders: range


@dataclass(frozen=True)
class CensusRange(Fact):
    """The shapes that were counted by walking, and those that were counted by the sum, term by term."""

    walked: tuple[Shape, ...]
    summed: tuple[Shape, ...]
