"""The statements and steps of the magic constant and the lemmas, and what the theorems on 3x3 squares share."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from sympy import Expr

from magic_algebra.checker.certificates import Certificate
from magic_algebra.core.bodies import Body
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Form
from magic_algebra.core.shapes import Cell
from magic_algebra.core.values import Value

__all__ = [
    "Cases",
    "CornerMean",
    "CornerRead",
    "Covered",
    "GroupIdentities",
    "GroupsNamed",
    "HoldsOnNullSpace",
    "IdentitiesSubtracted",
    "LinesAdded",
    "MagicConstant",
    "NeighboursAdded",
    "OtherCorners",
    "Remark",
    "SharedByRows",
    "SharedInAnyDimension",
    "SquareTotal",
    "SumByPairs",
    "Tried",
]


class Remark(Fact, Enum):
    """A statement or a step that holds no computed value."""

    FOR_SYMBOLIC_SIZES = auto()
    CORNER_IS_MEAN = auto()
    CENTRE_IS_MEAN = auto()
    ENDS_MAKE_TWO_CENTRES = auto()
    SUMS_AND_MULTIPLES = auto()
    DIFFERENCES_TOO = auto()
    VECTOR_SPACE = auto()
    CENTRE_CAN_BE_ZERO = auto()
    LINES_COME_TO_ZERO = auto()
    NO_OTHER_CHOICE = auto()
    ONE_FIXES_NOTHING = auto()
    ADDING_KEEPS_THE_GIVEN = auto()
    ADDING_KEEPS_THE_GIVENS = auto()
    FORM_SOLVES = auto()
    LETTERS_MAY_STAY_FREE = auto()


class Cases(Enum):
    """What a check went through."""

    LINES = auto()
    CELLS = auto()
    PAIRS = auto()
    TRIPLES = auto()
    UNLINKED_TRIPLES = auto()


@dataclass(frozen=True)
class Covered(Fact):
    """A check went through all the cases of a sort."""

    cases: Cases
    count: int


@dataclass(frozen=True)
class Tried(Fact):
    """What the machine went through, as a cross-check of its own."""

    extent: Fact


@dataclass(frozen=True)
class HoldsOnNullSpace(Fact):
    """So many identities hold for all that sympy finds to solve so many line equations."""

    identities: int
    lines: int


@dataclass(frozen=True)
class MagicConstant(Fact):
    """The line sum of a normal square, and of a normal body of any dimension."""

    square: Expr
    body: Expr


@dataclass(frozen=True)
class SumByPairs(Fact):
    """The sum of 1..N."""

    total: Expr


@dataclass(frozen=True)
class SquareTotal(Fact):
    """The sum of all the cells of a normal square."""

    total: Expr


@dataclass(frozen=True)
class SharedByRows(Fact):
    """A row's share of that, in general and at order 3."""

    share: Expr
    at_order_3: int


@dataclass(frozen=True)
class SharedInAnyDimension(Fact):
    """A row's share in d dimensions."""

    share: Expr


@dataclass(frozen=True)
class GroupIdentities(Fact):
    """The identities of Lemma 1, in the groups of cells and S. They are numbered from 1."""

    identities: tuple[Form, ...]


@dataclass(frozen=True)
class GroupsNamed(Fact):
    """The sums of cells that have a letter."""

    groups: Mapping[str, Form]


@dataclass(frozen=True)
class LinesAdded(Fact):
    """Some lines add up to the identity with this number."""

    number: int
    identity: Form
    certificate: Certificate


@dataclass(frozen=True)
class IdentitiesSubtracted(Fact):
    """The identity with this number is the difference of two earlier ones."""

    number: int
    identity: Form
    first: int
    second: int


@dataclass(frozen=True)
class CornerMean:
    """A corner, the two cells next to the opposite corner, and what these two add up to in form (13)."""

    corner: Cell
    neighbours: tuple[Cell, ...]
    total: Value


@dataclass(frozen=True)
class CornerRead(Fact):
    """The entries of these three cells in form (13)."""

    general: Body
    mean: CornerMean


@dataclass(frozen=True)
class NeighboursAdded(Fact):
    """The two add up to twice the corner."""

    mean: CornerMean


@dataclass(frozen=True)
class OtherCorners(Fact):
    """So it is at the other corners."""

    means: tuple[CornerMean, ...]
