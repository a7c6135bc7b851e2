"""The second interpreter: a term as algebra in the cells.

What the algebra is made of is up to an ``Algebra``: the checker's polynomials, sympy expressions, or the input of a
solver or of Lean. ``agreement.py`` holds this interpreter to the first.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Generic, TypeVar, cast

from magic_algebra.core.forms import SUM, Variable
from magic_algebra.core.shapes import cell_name
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, evaluate
from magic_algebra.language.terms import Apply, Letter, Number, Term

__all__ = ["Algebra", "InexpressibleError", "lower", "lower_parts", "name_of"]

Scalar = TypeVar("Scalar")


def name_of(variable: Variable) -> str:
    """The name of a cell, or of the line sum, where an algebra needs one."""
    return variable if isinstance(variable, str) else cell_name(variable)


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
        """One of the user's letters."""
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
    args = [
        evaluate(arg, Subject(algebra.domain)) if place in function.fixed else _lowered(arg, algebra)
        for place, arg in enumerate(term.args)
    ]
    return function.algebra(algebra, *args)


def lower(number: Term, algebra: Algebra[Scalar]) -> Scalar:
    """A term that stands for a number, in an algebra."""
    return cast("Scalar", _lowered(number, algebra))


def lower_parts(atom: Apply, algebra: Algebra[Scalar]) -> list[Scalar]:
    """The parts of a comparison or a property, in an algebra."""
    return cast("list[Scalar]", _lowered(atom, algebra))
