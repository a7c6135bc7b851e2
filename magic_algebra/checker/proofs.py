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
    "GeneralForm",
    "HasSign",
    "Holds",
    "Inequality",
    "Literal",
    "Logic",
    "Product",
    "Proof",
    "Quantity",
    "Settlement",
    "Solved",
    "Trusted",
    "Vacuous",
    "Vanishing",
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
    """``polynomial > 0`` if strict, else ``polynomial >= 0``, since the quantity does not have the other ``sign``."""

    polynomial: Polynomial
    strict: bool
    quantity: Quantity
    sign: int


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
class Trusted:
    """The word of a solver, a search or a written theorem, which ``source`` names."""

    evidence: Evidence
    source: str


Proof: TypeAlias = Logic | Cases | Vanishing | Inequality | GeneralForm | Trusted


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
