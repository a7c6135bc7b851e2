"""The second interpreter: a term as algebra in the cells.

What the algebra is made of is up to an ``Algebra``: the checker's polynomials, sympy expressions, or the input of a
solver or of Lean. ``agreement.py`` holds this interpreter to the first.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property, reduce
from typing import Generic, TypeVar, cast

from magic_algebra.core.forms import SUM, Variable
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, evaluate
from magic_algebra.language.terms import Apply, Letter, Number, Signs, Sort, Term
from magic_algebra.language.unknowns import is_residue

__all__ = ["Algebra", "InexpressibleError", "lower", "lower_parts", "lower_truth"]

Scalar = TypeVar("Scalar")


class InexpressibleError(Exception):
    """This algebra has no form for the term, or the form would be too large."""


class Algebra(ABC, Generic[Scalar]):
    """What terms are lowered to. It must add and multiply; it may do more."""

    def __init__(self, domain: Domain) -> None:
        self.domain, self.shape = domain, domain.shape

    @abstractmethod
    def number(self, value: int) -> Scalar:
        """A whole number."""

    @abstractmethod
    def variable(self, variable: Variable) -> Scalar:
        """A cell, or the line sum."""

    @abstractmethod
    def total(self, addends: Sequence[Scalar]) -> Scalar:
        """The sum of one or more."""

    @abstractmethod
    def product(self, factors: Sequence[Scalar]) -> Scalar:
        """The product of one or more."""

    def reciprocal(self, x: Scalar) -> Scalar:
        """1/x, where x is assumed not to be zero."""
        raise InexpressibleError

    def larger(self, x: Scalar, y: Scalar) -> Scalar:
        """The larger of two."""
        raise InexpressibleError

    def remainder(self, x: Scalar, modulus: int) -> Scalar:
        """What is left of x, from 0 up, when whole multiples of the modulus are taken off."""
        raise InexpressibleError

    def leftover(self, x: Scalar, divisor: Scalar) -> Scalar:
        """The same for a divisor that varies, by its size. A divisor of 0 leaves x."""
        raise InexpressibleError

    def residue(self, x: Scalar) -> Scalar:
        """Something that is 0 exactly when x is 0 mod the domain's prime."""
        raise InexpressibleError

    def indicator(self, x: Scalar, signs: Signs) -> Scalar:
        """1 if x has one of these signs, else 0."""
        raise InexpressibleError

    def common_divisor(self, x: Scalar, y: Scalar) -> Scalar:
        """The greatest number of which both are whole multiples; 0 if both are 0."""
        raise InexpressibleError

    def is_prime(self, x: Scalar) -> Scalar:
        """1 if x is a prime, else 0."""
        raise InexpressibleError

    def is_square(self, x: Scalar) -> Scalar:
        """1 if x is the square of a whole number, else 0."""
        raise InexpressibleError

    def lacks(self, values: Sequence[Scalar], number: int) -> Scalar:
        """1 if the number is none of the values, else 0."""
        raise InexpressibleError

    def position(self, number: int) -> Sequence[Scalar]:
        """The coordinates of the cell that holds a number, counted from 1."""
        raise InexpressibleError

    def move(self, notation: str, number: int) -> Sequence[Scalar]:
        """One of the jumps, counted from 1, in step or block notation."""
        raise InexpressibleError

    def letter(self, name: str) -> Scalar:
        """One of the user's letters, a parameter, or a cell of a further body."""
        raise InexpressibleError

    def root(self, x: Scalar, degree: int) -> Scalar:
        """The root of a number from 0 up."""
        raise InexpressibleError

    def power(self, x: Scalar, exponent: int) -> Scalar:
        """x to a power from 0 up."""
        return self.product([x] * exponent) if exponent else self.number(1)

    def times(self, weight: int, x: Scalar) -> Scalar:
        """A whole multiple of x."""
        return x if weight == 1 else self.product([self.number(weight), x])

    def difference(self, x: Scalar, y: Scalar) -> Scalar:
        """x - y."""
        return self.total([x, self.times(-1, y)])

    def greatest(self, values: Sequence[Scalar]) -> Scalar:
        """The greatest of one or more."""
        return reduce(self.larger, values)

    def least(self, values: Sequence[Scalar]) -> Scalar:
        """The least of one or more."""
        return self.times(-1, self.greatest([self.times(-1, x) for x in values]))

    def denial(self, truth: Scalar) -> Scalar:
        """0 for 1, and 1 for 0."""
        return self.difference(self.number(1), truth)

    def every(self, truths: Sequence[Scalar]) -> Scalar:
        """1 if each of these is 1, else 0."""
        return self.least(truths) if truths else self.number(1)

    def some(self, truths: Sequence[Scalar]) -> Scalar:
        """1 if one of these is 1, else 0."""
        return self.greatest(truths) if truths else self.number(0)

    @cached_property
    def body(self) -> Sequence[Scalar]:
        """The cells in reading order."""
        return [self.variable(cell) for cell in self.shape.cells()]

    @property
    def line_sum(self) -> Scalar:
        """S."""
        return self.variable(SUM)


def _lowered(term: Term, algebra: Algebra[Scalar]) -> object:
    if isinstance(term, Number):
        return algebra.number(term.value)
    if isinstance(term, Letter):
        return algebra.letter(term.name)
    function = term.function
    if function.algebra is None:
        raise InexpressibleError
    args = [_argument(arg, place in function.fixed, algebra) for place, arg in enumerate(term.args)]
    return function.algebra(algebra, *args)


def _argument(term: Term, is_fixed: bool, algebra: Algebra[Scalar]) -> object:
    if is_fixed:
        return evaluate(term, Subject(algebra.domain))
    return lower_truth(term, algebra) if term.sort is Sort.TRUTH else _lowered(term, algebra)


def lower(number: Term, algebra: Algebra[Scalar]) -> Scalar:
    """A term that stands for a number, in an algebra."""
    return cast("Scalar", _lowered(number, algebra))


def lower_parts(atom: Apply, algebra: Algebra[Scalar]) -> list[Scalar]:
    """The parts of a comparison or a property, in an algebra."""
    parts = cast("list[Scalar]", _lowered(atom, algebra))
    return list(map(algebra.residue, parts)) if algebra.domain.modulus is not None and is_residue(atom) else parts


def lower_truth(formula: Term, algebra: Algebra[Scalar]) -> Scalar:
    """A statement as a number in an algebra: 1 where it is true, and 0 where it is false."""
    if not isinstance(formula, Apply) or formula.function.signs is None:
        return lower(formula, algebra)
    if Subject(algebra.domain).knows_of(formula):
        return algebra.number(1)
    truths = [algebra.indicator(part, formula.function.signs) for part in lower_parts(formula, algebra)]
    return algebra.some(truths) if formula.function.some else algebra.every(truths)
