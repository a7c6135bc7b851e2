"""The algebra in which a number is a column: its exact value on each of many bodies."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.divisors import is_square
from magic_algebra.core.forms import Rational, Variable, ratio
from magic_algebra.core.primes import is_prime
from magic_algebra.language.domain import Domain
from magic_algebra.language.lowering import Algebra
from magic_algebra.language.terms import ZERO, Signs
from magic_algebra.search.wholes import Wholes

__all__ = ["Column", "Columns"]

_ONE = Wholes.constant(1)


class Column(NamedTuple):
    """Fractions, which need not be in their lowest terms. Each ``bottom`` is positive."""

    top: Wholes
    bottom: Wholes = _ONE

    @classmethod
    def of(cls, values: Array) -> Column:
        """From whole numbers and fractions."""
        if values.dtype != object:
            return cls(Wholes.of(values))
        tops = np.array([x.numerator for x in values], object)
        bottoms = Wholes.of(np.array([x.denominator for x in values], object))
        return cls(Wholes.of(tops), _ONE if bottoms.bound == 1 else bottoms)

    @classmethod
    def of_truths(cls, truths: Array) -> Column:
        """1 for true, and 0 for false."""
        return cls(Wholes.within(truths, 1))

    def reduced(self) -> Column:
        """The same in lowest terms."""
        if self.bottom.is_one:
            return self
        common = self.top.gcd(self.bottom)
        return Column(self.top // common, self.bottom // common)

    def values(self) -> Array:
        """The numbers: int64 where they are all whole and small, else ``int`` and ``Fraction``."""
        top, bottom = self.reduced()
        if (bottom.values == 1).all():
            return Wholes.of(top.values).values
        return np.asarray(np.frompyfunc(ratio, 2, 1)(top.values.astype(object), bottom.values.astype(object)))


def _aligned(x: Column, y: Column) -> tuple[Wholes, Wholes, Wholes]:
    """The two tops over a common bottom, and that bottom."""
    if x.bottom is y.bottom:
        return x.top, y.top, x.bottom
    common = x.bottom.gcd(y.bottom)
    for_x, for_y = y.bottom // common, x.bottom // common
    return x.top * for_x, y.top * for_y, x.bottom * for_x


def _topwise(operation: Callable[[Wholes, Wholes], Wholes], x: Column, y: Column) -> Column:
    """An operation whose result grows in step with its two operands, as a sum does."""
    first, second, bottom = _aligned(x, y)
    return Column(operation(first, second), bottom)


def _leftover(x: Wholes, divisor: Wholes) -> Wholes:
    is_zero = divisor.values == 0
    return (x % abs(divisor).replaced(is_zero, _ONE)).replaced(is_zero, x)


def _passing(test: Callable[[Rational], bool], x: Column) -> Column:
    """Each different number is tested once."""
    different, places = np.unique(x.values(), return_inverse=True)
    return Column.of_truths(np.array([test(value) for value in different.tolist()], bool)[places])


class Columns(Algebra[Column]):
    """Works on all rows of ``values`` at once. A body that divides by zero goes on with 1, and is noted."""

    def __init__(self, domain: Domain, values: Array) -> None:
        super().__init__(domain)
        self._values = values
        self._cells: dict[Variable, Column] = {}
        self.is_defined = np.ones(len(values), bool)

    def rule_out(self, divides_by_zero: Array) -> None:
        """Note the bodies on which the term has no value."""
        self.is_defined &= ~divides_by_zero

    def number(self, value: int) -> Column:
        return Column(Wholes.constant(value))

    def variable(self, variable: Variable) -> Column:
        if variable not in self._cells:
            if isinstance(variable, tuple):
                self._cells[variable] = Column.of(self._values[:, self.shape.index(variable)].copy())
            else:
                self._cells[variable] = self.total(self.body[: self.shape.order])
        return self._cells[variable]

    def total(self, addends: Sequence[Column]) -> Column:
        return reduce(lambda x, y: _topwise(Wholes.__add__, x, y), addends)

    def product(self, factors: Sequence[Column]) -> Column:
        return reduce(lambda x, y: Column(x.top * y.top, x.bottom * y.bottom), factors)

    def times(self, weight: int, x: Column) -> Column:
        return Column(-x.top, x.bottom) if weight == -1 else super().times(weight, x)

    def power(self, x: Column, exponent: int) -> Column:
        return Column(x.top**exponent, x.bottom if x.bottom.is_one else x.bottom**exponent)

    def reciprocal(self, x: Column) -> Column:
        is_zero = x.top.values == 0
        self.rule_out(is_zero)
        return Column(x.bottom * Wholes(x.top.signs(), 1), abs(x.top).replaced(is_zero, _ONE)).reduced()

    def larger(self, x: Column, y: Column) -> Column:
        return _topwise(Wholes.larger, x, y)

    def remainder(self, x: Column, modulus: int) -> Column:
        return _topwise(Wholes.__mod__, x, self.number(modulus))

    def leftover(self, x: Column, divisor: Column) -> Column:
        return _topwise(_leftover, x, divisor)

    def common_divisor(self, x: Column, y: Column) -> Column:
        return _topwise(Wholes.gcd, x, y)

    def residue(self, x: Column) -> Column:
        top, bottom = x.reduced()
        prime = Wholes.constant(self.domain.modulus or 1)
        self.rule_out((bottom % prime).values == 0)
        return Column(top % prime)

    def indicator(self, x: Column, signs: Signs) -> Column:
        is_wanted = np.array([sign in signs for sign in (-1, 0, 1)])
        return Column.of_truths(is_wanted[x.top.signs() + 1])

    def every(self, truths: Sequence[Column]) -> Column:
        return self.product([self.number(1), *truths])

    def is_prime(self, x: Column) -> Column:
        return _passing(is_prime, x)

    def is_square(self, x: Column) -> Column:
        return _passing(is_square, x)

    def lacks(self, values: Sequence[Column], number: int) -> Column:
        wanted = self.number(number)
        return self.denial(self.some([self.indicator(self.difference(x, wanted), ZERO) for x in values]))

    def position(self, number: int) -> list[Column]:
        places = (self._values == number).argmax(axis=1)
        axes = np.unravel_index(places, (self.shape.order,) * self.shape.dim)
        return [Column.of(axis + 1) for axis in axes]
