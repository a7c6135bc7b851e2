"""The statements and steps of the theorems on line sums and on 3x3 squares, with what was computed for them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from sympy import Expr

from magic_algebra.checker.certificates import Certificate
from magic_algebra.core.bodies import Body
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Form, Variable
from magic_algebra.core.shapes import Cell
from magic_algebra.core.values import Value
from magic_algebra.linear.spaces import Space

__all__ = [
    "Cases",
    "CellAgrees",
    "CentreTakenOff",
    "Covered",
    "DependentTriples",
    "EveryLineAlike",
    "FractionsForced",
    "GeneralIsMagic",
    "GroupIdentities",
    "GroupsNamed",
    "GroupsOnGeneralForm",
    "IdentitiesSubtracted",
    "IndependentTriples",
    "LinesAdded",
    "LinkedTriples",
    "MagicConstant",
    "MeanShown",
    "MixedRow",
    "NoMultiples",
    "NullSpace",
    "PairsCounted",
    "PairsThatFix",
    "ParametersRead",
    "ParametersUnique",
    "Remark",
    "Reordered",
    "SharedByRows",
    "SharedInAnyDimension",
    "SolvedFromTopRow",
    "SquareOfOnes",
    "SquareTotal",
    "SumByInduction",
    "TriplesThatFix",
    "TwoSquares",
]


class Remark(Fact, Enum):
    """A statement or a step that holds no computed value."""

    FOR_SYMBOLIC_SIZES = auto()
    CORNER_IS_MEAN = auto()
    CENTRE_IS_MEAN = auto()
    VECTOR_SPACE = auto()
    CENTRE_CAN_BE_ZERO = auto()
    LINES_COME_TO_ZERO = auto()
    THREE_SQUARES_SPAN = auto()
    ONE_FIXES_NOTHING = auto()
    GIVENS_AS_COMBINATIONS = auto()
    RANK_THREE_SOLVES = auto()
    THREE_EQUATIONS = auto()
    PARAMETERS_GIVE_SQUARE = auto()


class Cases(Enum):
    """What a check went through."""

    LINES = auto()
    CELLS = auto()
    PAIRS = auto()
    TRIPLES = auto()
    INDEPENDENT_TRIPLES = auto()


@dataclass(frozen=True)
class Covered(Fact):
    """A check went through all the cases of a sort."""

    cases: Cases
    count: int


@dataclass(frozen=True)
class MagicConstant(Fact):
    """The line sum of a normal square, and of a normal body of any dimension."""

    square: Expr
    body: Expr


@dataclass(frozen=True)
class SumByInduction(Fact):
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
class GroupsOnGeneralForm(Fact):
    """These values of the groups and S, from form (13), satisfy every identity."""

    values: Mapping[str, Value]


@dataclass(frozen=True)
class MeanShown(Fact):
    """Some lines add up to a mean, which these values from form (13) satisfy too."""

    certificate: Certificate
    values: Mapping[Variable, Value]


@dataclass(frozen=True)
class TwoSquares(Fact):
    """Two squares of letters, and the row to look at."""

    a: Mapping[Cell, Expr]
    b: Mapping[Cell, Expr]
    row: tuple[Cell, ...]


@dataclass(frozen=True)
class MixedRow(Fact):
    """The cells of that row in x*a + y*b."""

    cells: tuple[Expr, ...]


@dataclass(frozen=True)
class Reordered(Fact):
    """The cells of that row in a and in b, by which its sum is regrouped."""

    a: tuple[Expr, ...]
    b: tuple[Expr, ...]


@dataclass(frozen=True)
class EveryLineAlike(Fact):
    """So many lines behave as that row does."""

    count: int


@dataclass(frozen=True)
class SquareOfOnes(Fact):
    """Square (7), and its line sum."""

    square: Body
    line_sum: Value


@dataclass(frozen=True)
class CentreTakenOff(Fact):
    """The cells of a magic square less M times square (7)."""

    cells: Mapping[Cell, Form]


@dataclass(frozen=True)
class NullSpace(Fact):
    """So many equations in so many unknowns leave this space."""

    equations: int
    unknowns: int
    space: Space


@dataclass(frozen=True)
class GeneralIsMagic(Fact):
    """Form (13) is magic."""

    general: Body


@dataclass(frozen=True)
class ParametersRead(Fact):
    """The parameters other than M, as they are read off a square."""

    readings: Mapping[str, Form]


@dataclass(frozen=True)
class CellAgrees(Fact):
    """A certificate gives a cell in terms of the centre and the top corners, which is its entry in form (13)."""

    cell: Cell
    in_cells: Form
    entry: Value
    certificate: Certificate


@dataclass(frozen=True)
class ParametersUnique(Fact):
    """Form (13) gives these readings back, so no other parameters would do."""

    readings: Mapping[str, Form]


@dataclass(frozen=True)
class NoMultiples(Fact):
    """No cell of form (13) is a multiple of another."""

    general: Body


@dataclass(frozen=True)
class PairsThatFix(Fact):
    """So many of all the pairs of cells fix a third."""

    fixing: int
    total: int


@dataclass(frozen=True)
class LinkedTriples(Fact):
    """Lemmas 2 and 3 link so many triples: the turned copies of one with a corner, and of two with the centre."""

    count: int
    by_lemma_2: frozenset[Cell]
    by_lemma_3: tuple[frozenset[Cell], ...]


@dataclass(frozen=True)
class PairsCounted(Fact):
    """So many pairs lie in a linked triple, and so many do not."""

    fixing: int
    others: int


@dataclass(frozen=True)
class TriplesThatFix(Fact):
    """So many of all the triples of cells fix the square."""

    fixing: int
    total: int


@dataclass(frozen=True)
class IndependentTriples(Fact):
    """So many triples have independent entries in form (13)."""

    count: int


@dataclass(frozen=True)
class DependentTriples(Fact):
    """So many do not, and they are the linked ones."""

    count: int


@dataclass(frozen=True)
class FractionsForced(Fact):
    """Whole numbers in the given cells force this square, which holds fractions."""

    square: Body
    givens: tuple[Cell, ...]


@dataclass(frozen=True)
class SolvedFromTopRow(Fact):
    """Each parameter in terms of the cells of the top row."""

    givens: tuple[Cell, ...]
    parameters: Mapping[str, Form]
