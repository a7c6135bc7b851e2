"""Division, for an algebra that has none: a value is kept as a numerator over a list of factors."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from magic_algebra.core.forms import Variable
from magic_algebra.language.lowering import Algebra, InexpressibleError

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

    def _whole(self, x: Quotient[Scalar]) -> Scalar:
        if x.bottom:
            raise InexpressibleError
        return x.top

    def larger(self, x: Quotient[Scalar], y: Quotient[Scalar]) -> Quotient[Scalar]:
        return Quotient(self.inner.larger(self._whole(x), self._whole(y)))

    def remainder(self, x: Quotient[Scalar], modulus: int) -> Quotient[Scalar]:
        return Quotient(self.inner.remainder(self._whole(x), modulus))

    def lacks(self, values: Sequence[Quotient[Scalar]], number: int) -> Quotient[Scalar]:
        return Quotient(self.inner.lacks([self._whole(x) for x in values], number))

    def position(self, number: int) -> list[Quotient[Scalar]]:
        return [Quotient(x) for x in self.inner.position(number)]

    def of_same_sign(self, x: Quotient[Scalar]) -> Scalar:
        """Something without a denominator that has the sign of x."""
        return self.inner.product([x.top, *(factor for factor, times in x.bottom.items() if times % 2)])
