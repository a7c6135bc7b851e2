"""Fractions, for a solver that is best at whole numbers: a value is a numerator over a fixed whole number."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import gcd, lcm, prod
from typing import Generic, TypeVar

from magic_algebra.core.divisors import is_square
from magic_algebra.core.forms import ONE, Form, Variable
from magic_algebra.core.primes import is_prime
from magic_algebra.language.lowering import Algebra
from magic_algebra.language.terms import ZERO, Signs
from magic_algebra.language.unknowns import PARAMETERS

__all__ = ["Numerators", "Scaled", "Scaling"]

Scalar = TypeVar("Scalar")


class Numerators(Algebra[Scalar]):
    """A solver's own values. Its ``is_prime`` and ``is_square`` are asked only about what ``quotient`` gave."""

    @abstractmethod
    def constant(self, x: Scalar) -> int | None:
        """The value of x, if that is plainly fixed."""

    @abstractmethod
    def quotient(self, x: Scalar, divisor: int) -> Scalar:
        """x over a positive whole number, rounded down."""

    def size(self, x: Scalar) -> Scalar:
        """x without its sign."""
        return self.larger(x, self.times(-1, x))

    def form(self, form: Form) -> Scalar:
        """A linear form with whole weights."""
        addends = [self.times(int(weight), self.variable(v)) for v, weight in form.items() if v != ONE]
        return self.total([self.number(int(form.constant)), *addends])


@dataclass(frozen=True)
class Scaled(Generic[Scalar]):
    """``top`` over a positive whole number."""

    top: Scalar
    divisor: int = 1


class Scaling(Algebra[Scaled[Scalar]]):
    """Fractions of a solver's values. Its cells and its line sum are the true ones times ``denominator``."""

    def __init__(self, inner: Numerators[Scalar], denominator: int) -> None:
        super().__init__(inner.domain)
        self.inner, self._denominator = inner, denominator

    def equation(self, form: Form) -> Scalar:
        """What is zero when a linear form is."""
        return self.inner.form((form + form.constant * (self._denominator - 1)).primitive())

    def _alike(self, values: Sequence[Scaled[Scalar]]) -> tuple[list[Scalar], int]:
        """The numerators over a common divisor, and that divisor."""
        divisor = lcm(*[x.divisor for x in values])
        return [self.inner.times(divisor // x.divisor, x.top) for x in values], divisor

    def number(self, value: int) -> Scaled[Scalar]:
        return Scaled(self.inner.number(value))

    def variable(self, variable: Variable) -> Scaled[Scalar]:
        return Scaled(self.inner.variable(variable), self._denominator)

    def letter(self, name: str) -> Scaled[Scalar]:
        return Scaled(self.inner.variable(name), 1 if name in PARAMETERS else self._denominator)

    def total(self, addends: Sequence[Scaled[Scalar]]) -> Scaled[Scalar]:
        tops, divisor = self._alike(addends)
        return Scaled(self.inner.total(tops), divisor)

    def product(self, factors: Sequence[Scaled[Scalar]]) -> Scaled[Scalar]:
        return Scaled(self.inner.product([x.top for x in factors]), prod(x.divisor for x in factors))

    def reciprocal(self, x: Scaled[Scalar]) -> Scaled[Scalar]:
        if value := self.inner.constant(x.top):
            return Scaled(self.inner.number(x.divisor if value > 0 else -x.divisor), abs(value))
        return Scaled(self.inner.times(x.divisor, self.inner.reciprocal(x.top)))

    def larger(self, x: Scaled[Scalar], y: Scaled[Scalar]) -> Scaled[Scalar]:
        tops, divisor = self._alike([x, y])
        return Scaled(self.inner.larger(*tops), divisor)

    def greatest(self, values: Sequence[Scaled[Scalar]]) -> Scaled[Scalar]:
        tops, divisor = self._alike(values)
        return Scaled(self.inner.greatest(tops), divisor)

    def remainder(self, x: Scaled[Scalar], modulus: int) -> Scaled[Scalar]:
        return Scaled(self.inner.remainder(x.top, modulus * x.divisor), x.divisor)

    def leftover(self, x: Scaled[Scalar], divisor: Scaled[Scalar]) -> Scaled[Scalar]:
        (top, step), common = self._alike([x, divisor])
        fixed = self.inner.constant(step)
        if fixed is None:
            return Scaled(self.inner.leftover(top, step), common)
        return Scaled(self.inner.remainder(top, abs(fixed)) if fixed else top, common)

    def common_divisor(self, x: Scaled[Scalar], y: Scaled[Scalar]) -> Scaled[Scalar]:
        tops, divisor = self._alike([x, y])
        first, second = map(self.inner.constant, tops)
        if first is not None and second is not None:
            return Scaled(self.inner.number(gcd(first, second)), divisor)
        if 0 in (first, second):
            return Scaled(self.inner.size(tops[1] if first == 0 else tops[0]), divisor)
        return Scaled(self.inner.common_divisor(*tops), divisor)

    def residue(self, x: Scaled[Scalar]) -> Scaled[Scalar]:
        return Scaled(self.inner.residue(x.top))

    def indicator(self, x: Scaled[Scalar], signs: Signs) -> Scaled[Scalar]:
        return Scaled(self.inner.indicator(x.top, signs))

    def every(self, truths: Sequence[Scaled[Scalar]]) -> Scaled[Scalar]:
        return Scaled(self.inner.every([truth.top for truth in truths]))

    def some(self, truths: Sequence[Scaled[Scalar]]) -> Scaled[Scalar]:
        return Scaled(self.inner.some([truth.top for truth in truths]))

    def _is_whole_and(
        self, x: Scaled[Scalar], test: Callable[[int], bool], lowered_test: Callable[[Scalar], Scalar]
    ) -> Scaled[Scalar]:
        whole_part = self.inner.quotient(x.top, x.divisor)
        fixed = self.inner.constant(whole_part)
        passes = lowered_test(whole_part) if fixed is None else self.inner.number(int(test(fixed)))
        return self.every([self.indicator(self.remainder(x, 1), ZERO), Scaled(passes)])

    def is_prime(self, x: Scaled[Scalar]) -> Scaled[Scalar]:
        return self._is_whole_and(x, is_prime, self.inner.is_prime)

    def is_square(self, x: Scaled[Scalar]) -> Scaled[Scalar]:
        return self._is_whole_and(x, is_square, self.inner.is_square)

    def _matches(self, values: Sequence[Scaled[Scalar]], number: int) -> list[Scaled[Scalar]]:
        return [self.indicator(self.total([x, self.number(-number)]), ZERO) for x in values]

    def lacks(self, values: Sequence[Scaled[Scalar]], number: int) -> Scaled[Scalar]:
        return self.denial(self.some(self._matches(values, number)))

    def position(self, number: int) -> list[Scaled[Scalar]]:
        places = list(zip(self.shape.cells(), self._matches(self.body, number), strict=True))
        axes = range(self.shape.dim)
        return [self.total([self.times(cell[axis] + 1, is_here) for cell, is_here in places]) for axis in axes]
