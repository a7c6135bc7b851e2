"""A proof is a tree of these rules. Each rules out the bodies that meet what is known at its place in the tree.

At the root, that is that the body lies in the domain, meets the assumptions, and makes the claim false.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.core.forms import Rational, Variable
from magic_algebra.core.kinds import Equation
from magic_algebra.core.reasons import Evidence
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.terms import Apply, Signs, Term

__all__ = [
    "Addend",
    "Bound",
    "Branch",
    "Cases",
    "Definition",
    "DistinctSum",
    "Fractional",
    "GeneralForm",
    "HasSign",
    "Holds",
    "Inequality",
    "Literal",
    "Logic",
    "LowRank",
    "Multiple",
    "Product",
    "Proof",
    "Quantity",
    "Settlement",
    "Solved",
    "Trusted",
    "Vacuous",
    "Vanishing",
    "Vector",
    "Witness",
]


@dataclass(frozen=True)
class Quantity:
    """One part of a comparison or a property, counted from 0: left less right, say, or a line's sum less S."""

    atom: Apply
    part: int


@dataclass(frozen=True)
class Holds:
    """A formula has this truth value."""

    formula: Term
    truth: bool


@dataclass(frozen=True)
class HasSign:
    """A quantity has one of these signs."""

    quantity: Quantity
    signs: Signs


Literal: TypeAlias = Holds | HasSign


@dataclass(frozen=True)
class Addend:
    """A multiple of a polynomial that is zero: an equation of the domain, or the numerator of a quantity."""

    multiplier: Polynomial
    polynomial: Polynomial
    source: Equation | Quantity


@dataclass(frozen=True)
class Bound:
    """``polynomial > 0`` if strict, else ``polynomial >= 0``, since the quantity does not have the other ``sign``.

    If it is ``rounded``, the quantity is whole, and the inequality is made as tight as that allows.
    """

    polynomial: Polynomial
    strict: bool
    quantity: Quantity
    sign: int
    rounded: bool = False


@dataclass(frozen=True)
class Product:
    """A positive weight, times some bounds, times the square of ``root``. It cannot be negative."""

    weight: Rational
    bounds: tuple[Bound, ...] = ()
    root: Polynomial = Polynomial.number(1)  # noqa: RUF009 (immutable)

    @property
    def is_strict(self) -> bool:
        """Can it not be zero either?"""
        return bool(self.root) and not self.root.degree and all(bound.strict for bound in self.bounds)


@dataclass(frozen=True)
class Solved:
    """A cell, or S, equals ``value``, because the addends add up to the one less the other."""

    variable: Variable
    value: Polynomial
    addends: tuple[Addend, ...]


@dataclass(frozen=True)
class Logic:
    """The formula is known to be both true and false."""

    formula: Term


@dataclass(frozen=True)
class Branch:
    """One case, and why it cannot occur."""

    assumed: Literal
    proof: Proof


@dataclass(frozen=True)
class Cases:
    """What is known about ``on`` leaves several cases, and each is ruled out."""

    on: Literal
    branches: tuple[Branch, ...]


@dataclass(frozen=True)
class Vanishing:
    """The rule of equations: a quantity is known not to be zero, but the addends add up to its numerator."""

    quantity: Quantity
    addends: tuple[Addend, ...]


@dataclass(frozen=True)
class Inequality:
    """The rule of Farkas, and of squares: products and addends add up to a number that is too small for them."""

    products: tuple[Product, ...]
    addends: tuple[Addend, ...]
    total: Rational


@dataclass(frozen=True)
class GeneralForm:
    """The rule of polynomials: with these values put in for their cells, the proof goes on."""

    solved: tuple[Solved, ...]
    proof: Proof


@dataclass(frozen=True)
class Multiple:
    """The rule of divisibility: a division is known to fail, but by the addends it comes out as a whole ``factor``."""

    quantity: Quantity
    factor: Polynomial
    addends: tuple[Addend, ...]


@dataclass(frozen=True)
class Fractional:
    """The addends add up to something whole plus a number that is not whole, so not to zero."""

    addends: tuple[Addend, ...]


Vector: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class LowRank:
    """A literal needs a matrix B of high rank. But u B v = 0 for each u in ``left`` and each v in ``right``.

    With p and q independent vectors, B is a matrix with a p by q block of zeros, in other coordinates. So its rank is
    at most (n - p) + (n - q). ``zeros`` has the addends for each pair of vectors.
    """

    literal: Holds
    left: tuple[Vector, ...]
    right: tuple[Vector, ...]
    zeros: tuple[tuple[Addend, ...], ...]


@dataclass(frozen=True)
class Definition:
    """With what this max, min, abs, count or mod means, the proof goes on."""

    term: Apply
    proof: Proof


@dataclass(frozen=True)
class DistinctSum:
    """Distinct cells, all on one side of a ``bound``, have a sum that keeps its distance. With that, the proof goes on.

    The ``places`` of the cells count from 0, in reading order.
    """

    bound: Apply
    places: tuple[int, ...]
    proof: Proof


@dataclass(frozen=True)
class Trusted:
    """The word of a solver, a search or a written theorem, which ``source`` names."""

    evidence: Evidence
    source: str


Proof: TypeAlias = (
    Logic
    | Cases
    | Vanishing
    | Inequality
    | GeneralForm
    | Multiple
    | Fractional
    | LowRank
    | Definition
    | DistinctSum
    | Trusted
)


@dataclass(frozen=True)
class Witness:
    """A body of the domain for which the claim is false."""

    subject: Subject


@dataclass(frozen=True)
class Vacuous:
    """No body meets the assumptions; or, with ``uses_hypothesis``, none meets them and the hypothesis."""

    proof: Proof
    uses_hypothesis: bool = False


Settlement: TypeAlias = Proof | Witness | Vacuous
