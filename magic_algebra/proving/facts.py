"""What the steps of a proof say, as data."""

from dataclasses import dataclass

from magic_algebra.checker.certificates import Certificate
from magic_algebra.checker.lemmas import RankNeeded
from magic_algebra.checker.names import Division
from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import Bound, GeneralForm, Inequality, Literal, LowRank, Vanishing
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Form
from magic_algebra.core.shapes import Shape
from magic_algebra.language import terms
from magic_algebra.language.domain import Domain
from magic_algebra.language.statements import Statement

__all__ = [
    "AddedUp",
    "AgainstAssumption",
    "Alike",
    "BothWays",
    "ComesOut",
    "Contradiction",
    "Defined",
    "Floors",
    "Hypothesis",
    "InCase",
    "KeptApart",
    "ModPrime",
    "MoreCases",
    "MoreSteps",
    "MultipliedOut",
    "NeedsFraction",
    "NeverTrue",
    "Rounded",
    "SameSides",
    "SolvedFor",
    "Supposed",
    "TrueInDomain",
    "ZeroBlock",
]


@dataclass(frozen=True)
class Hypothesis(Fact):
    """An equation that holds in a case, though not in the whole domain; or a ``condition`` of the domain gives it."""

    form: Form
    condition: bool = False


@dataclass(frozen=True)
class AddedUp(Fact):
    """Equations add up to an identity."""

    certificate: Certificate


@dataclass(frozen=True)
class Alike(Fact):
    """So many further identities follow in the same way."""

    count: int


@dataclass(frozen=True)
class MoreSteps(Fact):
    """So many further steps are left out."""

    count: int


@dataclass(frozen=True)
class SameSides(Fact):
    """The two sides of this are the same, without any equation."""

    atom: terms.Term


@dataclass(frozen=True)
class Supposed(Fact):
    """The proof starts from a body that refutes the claim or, if it is ``vacuous``, that meets its premises."""

    statement: Statement
    vacuous: bool


@dataclass(frozen=True)
class InCase(Fact):
    """A case begins. ``label`` has its number among the cases of each split above it."""

    label: tuple[int, ...]
    assumed: Literal


@dataclass(frozen=True)
class BothWays(Fact):
    """A formula would be both true and false."""

    formula: terms.Term


@dataclass(frozen=True)
class TrueInDomain(Fact):
    """The case denies what the domain says of each of its bodies."""

    atom: terms.Term


@dataclass(frozen=True)
class NeverTrue(Fact):
    """The case needs this, but it has a part that is a number other than 0."""

    atom: terms.Apply


@dataclass(frozen=True)
class AgainstAssumption(Fact):
    """The case needs a denominator to be zero."""

    assumption: terms.Term


@dataclass(frozen=True)
class Contradiction(Fact):
    """The inequalities, squares and equations of a case add up to something false."""

    shape: Shape
    rule: Inequality
    on_general_form: bool
    # The comparisons among them that had a denominator.
    cleared: tuple[terms.Term, ...]


@dataclass(frozen=True)
class SolvedFor(Fact):
    """The equations of a case give its general form."""

    statement: Statement
    rule: GeneralForm


@dataclass(frozen=True)
class MultipliedOut(Fact):
    """On the general form, these parts of one comparison or property come to zero."""

    leaves: tuple[Vanishing, ...]


@dataclass(frozen=True)
class MoreCases(Fact):
    """So many further cases are ruled out, and left untold."""

    count: int


@dataclass(frozen=True)
class ModPrime(Fact):
    """The equations that follow hold mod a prime. Where they have ``powers``, those may be lowered."""

    prime: int
    powers: bool


@dataclass(frozen=True)
class Floors(Fact):
    """The steps that follow name how often one number fits into another."""


@dataclass(frozen=True)
class ComesOut(Fact):
    """A division comes out, as a whole ``factor``."""

    domain: Domain
    division: Division
    factor: Polynomial
    on_general_form: bool


@dataclass(frozen=True)
class NeedsFraction(Fact):
    """A polynomial would be zero, though it is whole but for its constant."""

    zero: Polynomial


@dataclass(frozen=True)
class Rounded(Fact):
    """An inequality between whole numbers is made tighter."""

    bound: Bound


@dataclass(frozen=True)
class Defined(Fact):
    """What a max, min, abs, count or mod means."""

    term: terms.Apply


@dataclass(frozen=True)
class KeptApart(Fact):
    """So many distinct cells, on one side of a bound, have a sum of which ``reach`` is true."""

    domain: Domain
    bound: terms.Apply
    count: int
    reach: terms.Apply


@dataclass(frozen=True)
class ZeroBlock(Fact):
    """Mixing the rows and the columns of a matrix gives so many zeros that it lacks the rank that is needed."""

    order: int
    needed: RankNeeded
    rule: LowRank
