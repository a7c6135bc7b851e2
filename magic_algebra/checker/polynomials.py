"""Polynomials with rational coefficients, and the algebra that lowers terms to them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, reduce
from math import gcd, lcm
from typing import TypeAlias

from magic_algebra.core.forms import ONE, Form, Rational, Variable, ratio
from magic_algebra.language.domain import Domain
from magic_algebra.language.lowering import Algebra, InexpressibleError, name_of

__all__ = ["Monomial", "Polynomial", "Polynomials"]

# The names of its variables, sorted, each as often as its exponent says.
Monomial: TypeAlias = tuple[str, ...]
_PRODUCT_TERMS = 3_000_000


class Polynomial:
    """An immutable sum of monomials. It keeps whole coefficients over one denominator, which is far quicker."""

    def __init__(self, terms: Iterable[tuple[Monomial, Rational]] = (), denominator: int = 1) -> None:
        sums: dict[Monomial, Rational] = {}
        for monomial, coefficient in terms:
            sums[monomial] = sums.get(monomial, 0) + coefficient
        scale = lcm(*[x.denominator for x in sums.values()])
        whole = {monomial: int(x * scale) for monomial, x in sums.items() if x}
        common = gcd(denominator * scale, *whole.values())
        self._whole = whole if common == 1 else {monomial: x // common for monomial, x in whole.items()}
        self.denominator = denominator * scale // common

    @classmethod
    def number(cls, value: Rational) -> Polynomial:
        """A constant."""
        return cls([((), value)])

    @classmethod
    def linear(cls, form: Form) -> Polynomial:
        """A linear form."""
        return cls((() if variable == ONE else (name_of(variable),), weight) for variable, weight in form.items())

    @classmethod
    def total(cls, addends: Sequence[Polynomial]) -> Polynomial:
        """The sum of any number."""
        common = lcm(*[addend.denominator for addend in addends])
        return cls(((m, x * (common // y.denominator)) for y in addends for m, x in y._whole.items()), common)

    @cached_property
    def terms(self) -> Mapping[Monomial, Rational]:
        """The coefficients that are not 0."""
        return {monomial: ratio(x, self.denominator) for monomial, x in self._whole.items()}

    @cached_property
    def degree(self) -> int:
        """The highest degree of a monomial; 0 for a constant."""
        return max(map(len, self._whole), default=0)

    @property
    def constant(self) -> Rational:
        """The term without a variable."""
        return ratio(self._whole.get((), 0), self.denominator)

    def times(self, factor: Rational) -> Polynomial:
        """A multiple."""
        if factor == 1:
            return self
        top, bottom = factor.numerator, factor.denominator
        return Polynomial(((monomial, x * top) for monomial, x in self._whole.items()), self.denominator * bottom)

    def cleared(self) -> Polynomial:
        """A positive multiple with whole coefficients."""
        return self.times(self.denominator)

    def __mul__(self, other: Polynomial) -> Polynomial:
        if not self.degree:
            return other.times(self.constant)
        if len(self) * len(other) > _PRODUCT_TERMS:
            raise InexpressibleError
        terms = ((tuple(sorted(p + q)), x * y) for p, x in self._whole.items() for q, y in other._whole.items())
        return Polynomial(terms, self.denominator * other.denominator)

    def __len__(self) -> int:
        return len(self._whole)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and (self._whole, self.denominator) == (other._whole, other.denominator)

    def __hash__(self) -> int:
        return hash(frozenset(self._whole.items()))

    def __repr__(self) -> str:
        return f"Polynomial({list(self.terms.items())})"


class Polynomials(Algebra[Polynomial]):
    """Each cell, and S, is a variable unless it is ``solved`` in terms of others. ``linear`` refuses products."""

    def __init__(
        self, domain: Domain, solved: Mapping[Variable, Polynomial] | None = None, linear: bool = False
    ) -> None:
        super().__init__(domain)
        self._solved, self._linear = solved or {}, linear

    def number(self, value: int) -> Polynomial:
        return Polynomial.number(value)

    def variable(self, variable: Variable) -> Polynomial:
        return self._solved[variable] if variable in self._solved else Polynomial([((name_of(variable),), 1)])

    def total(self, addends: Sequence[Polynomial]) -> Polynomial:
        return Polynomial.total(addends)

    def _times(self, x: Polynomial, y: Polynomial) -> Polynomial:
        if self._linear and x.degree and y.degree:
            raise InexpressibleError
        return x * y

    def product(self, factors: Sequence[Polynomial]) -> Polynomial:
        return reduce(self._times, factors)

    def reciprocal(self, x: Polynomial) -> Polynomial:
        if not x:
            raise InexpressibleError
        return Polynomial.number(ratio(1, _constant(x)))

    def larger(self, x: Polynomial, y: Polynomial) -> Polynomial:
        return x if _constant(self.difference(x, y)) > 0 else y

    def remainder(self, x: Polynomial, modulus: int) -> Polynomial:
        return Polynomial.number(_constant(x) % modulus)


def _constant(x: Polynomial) -> Rational:
    if x.degree:
        raise InexpressibleError
    return x.constant
