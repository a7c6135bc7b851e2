"""Division, for an algebra that has none: a value is kept as a numerator over a list of factors."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from magic_algebra.core.forms import Variable
from magic_algebra.language.lowering import Algebra, InexpressibleError
from magic_algebra.language.terms import NOT_ZERO, ZERO, Signs

__all__ = ["Quotient", "Quotients"]

Scalar = TypeVar("Scalar", bound=Hashable)


@dataclass(frozen=True)
class Quotient(Generic[Scalar]):
    """``top`` divided by each factor of ``bottom`` so many times. No such factor is zero."""

    top: Scalar
    bottom: Counter[Scalar] = field(default_factory=Counter)


class Quotients(Algebra[Quotient[Scalar]]):
    """The quotients of another algebra."""

    def __init__(self, inner: Algebra[Scalar]) -> None:
        super().__init__(inner.domain)
        self.inner = inner

    def number(self, value: int) -> Quotient[Scalar]:
        return Quotient(self.inner.number(value))

    def variable(self, variable: Variable) -> Quotient[Scalar]:
        return Quotient(self.inner.variable(variable))

    def letter(self, name: str) -> Quotient[Scalar]:
        return Quotient(self.inner.letter(name))

    def total(self, addends: Sequence[Quotient[Scalar]]) -> Quotient[Scalar]:
        common = Counter[Scalar]()
        for x in addends:
            if x.bottom:
                common |= x.bottom
        if not common:
            return Quotient(self.inner.total([x.top for x in addends]))
        tops = [self.inner.product([x.top, *(common - x.bottom).elements()]) for x in addends]
        return Quotient(self.inner.total(tops), common)

    def product(self, factors: Sequence[Quotient[Scalar]]) -> Quotient[Scalar]:
        bottom = sum((x.bottom for x in factors if x.bottom), Counter[Scalar]())
        return Quotient(self.inner.product([x.top for x in factors]), bottom)

    def reciprocal(self, x: Quotient[Scalar]) -> Quotient[Scalar]:
        top = self.inner.product([self.inner.number(1), *x.bottom.elements()])
        try:
            return Quotient(self.inner.product([top, self.inner.reciprocal(x.top)]))
        except InexpressibleError:
            return Quotient(top, Counter([x.top]))

    def undivided(self, x: Quotient[Scalar]) -> Scalar:
        """x in the inner algebra, which cannot divide."""
        if x.bottom:
            raise InexpressibleError
        return x.top

    def larger(self, x: Quotient[Scalar], y: Quotient[Scalar]) -> Quotient[Scalar]:
        return Quotient(self.inner.larger(self.undivided(x), self.undivided(y)))

    def remainder(self, x: Quotient[Scalar], modulus: int) -> Quotient[Scalar]:
        return Quotient(self.inner.remainder(self.undivided(x), modulus))

    def leftover(self, x: Quotient[Scalar], divisor: Quotient[Scalar]) -> Quotient[Scalar]:
        return Quotient(self.inner.leftover(self.undivided(x), self.undivided(divisor)))

    def residue(self, x: Quotient[Scalar]) -> Quotient[Scalar]:
        return Quotient(self.inner.residue(x.top))

    def indicator(self, x: Quotient[Scalar], signs: Signs) -> Quotient[Scalar]:
        tested = x.top if signs in (ZERO, NOT_ZERO) or not x.bottom else self.of_same_sign(x)
        return Quotient(self.inner.indicator(tested, signs))

    def common_divisor(self, x: Quotient[Scalar], y: Quotient[Scalar]) -> Quotient[Scalar]:
        return Quotient(self.inner.common_divisor(self.undivided(x), self.undivided(y)))

    def is_prime(self, x: Quotient[Scalar]) -> Quotient[Scalar]:
        return Quotient(self.inner.is_prime(self.undivided(x)))

    def is_square(self, x: Quotient[Scalar]) -> Quotient[Scalar]:
        return Quotient(self.inner.is_square(self.undivided(x)))

    def greatest(self, values: Sequence[Quotient[Scalar]]) -> Quotient[Scalar]:
        return Quotient(self.inner.greatest([self.undivided(x) for x in values]))

    def lacks(self, values: Sequence[Quotient[Scalar]], number: int) -> Quotient[Scalar]:
        return Quotient(self.inner.lacks([self.undivided(x) for x in values], number))

    def position(self, number: int) -> list[Quotient[Scalar]]:
        return [Quotient(x) for x in self.inner.position(number)]

    def of_same_sign(self, x: Quotient[Scalar]) -> Scalar:
        """Something without a denominator that has the sign of x."""
        return self.inner.product([x.top, *(factor for factor, times in x.bottom.items() if times % 2)])
