"""The theorems on jumps, with the examples that their written proofs show, and the ranges that were checked."""

from dataclasses import dataclass

from magic_algebra.core.bodies import Body
from magic_algebra.core.facts import Argument, Fact
from magic_algebra.core.shapes import Shape
from magic_algebra.jumps.census import Census
from magic_algebra.jumps.recipes import Recipe

__all__ = [
    "AxisLines",
    "CensusFormula",
    "CensusRange",
    "Diagonals",
    "Filling",
    "JumpBack",
    "LineSums",
    "PointSymmetry",
    "Position",
    "SymmetryRange",
    "TrialRange",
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
    """The trials, and the orders and dimensions at which every row of A was tried."""

    trials: TrialRange
    orders: range
    dims: range


@dataclass(frozen=True)
class CensusRange(Fact):
    """The shapes that were counted by walking, and those that were counted by the sum, term by term."""

    walked: tuple[Shape, ...]
    summed: tuple[Shape, ...]
