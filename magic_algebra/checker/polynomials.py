"""Polynomials with rational coefficients, and the algebra that lowers terms to them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, reduce
from math import gcd, lcm, prod
from typing import TypeAlias

from magic_algebra.core.forms import ONE, Form, Rational, Variable, name_of, ratio
from magic_algebra.language.domain import Domain
from magic_algebra.language.lowering import Algebra, InexpressibleError

__all__ = ["Monomial", "Polynomial", "Polynomials", "letter"]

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

    @cached_property
    def variables(self) -> frozenset[str]:
        """The names in its monomials."""
        return frozenset(name for monomial in self._whole for name in monomial)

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

    def over(self, name: str) -> Polynomial:
        """Divided by a variable that each monomial has."""
        places = ((monomial, monomial.index(name), x) for monomial, x in self._whole.items())
        return Polynomial(((m[:place] + m[place + 1 :], x) for m, place, x in places), self.denominator)

    def cleared(self) -> Polynomial:
        """A positive multiple with whole coefficients."""
        return self.times(self.denominator)

    def rounded(self, strict: bool) -> Polynomial:
        """What is still from 0 up, if this is positive or, unless ``strict``, zero. All in it must be whole."""
        varying = {monomial: x for monomial, x in self._whole.items() if monomial}
        step = gcd(*varying.values()) or 1
        constant = self.constant - 1 if strict else self.constant
        return Polynomial([*((monomial, x // step) for monomial, x in varying.items()), ((), constant // step)])

    def substituted(self, value_of: Callable[[str], Polynomial]) -> Polynomial:
        """With a polynomial put in for each variable."""
        return Polynomial.total([prod(map(value_of, m), start=Polynomial.number(x)) for m, x in self.terms.items()])

    def mod(self, prime: int) -> Polynomial:
        """The same function of residues, in the one way to write it that has x for x^p and coefficients near 0."""
        if self.denominator % prime == 0:
            raise InexpressibleError
        inverse, half = pow(self.denominator, -1, prime), (prime - 1) // 2
        lowered = Polynomial((_below(monomial, prime), x * inverse) for monomial, x in self._whole.items())
        return Polynomial((monomial, (x + half) % prime - half) for monomial, x in lowered._whole.items())

    def __add__(self, other: Polynomial) -> Polynomial:
        return Polynomial.total([self, other])

    def __sub__(self, other: Polynomial) -> Polynomial:
        return Polynomial.total([self, other.times(-1)])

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


def _below(monomial: Monomial, prime: int) -> Monomial:
    """With each exponent below the prime, by Fermat's little theorem."""
    if len(monomial) < prime:
        return monomial
    return tuple(name for name, times in Counter(monomial).items() for _ in range((times - 1) % (prime - 1) + 1))


def letter(name: str) -> Polynomial:
    """A variable."""
    return Polynomial([((name,), 1)])


class Polynomials(Algebra[Polynomial]):
    """Each cell, and S, is a variable unless it is ``solved`` in terms of others. ``linear`` refuses products."""

    def __init__(
        self, domain: Domain, solved: Mapping[Variable, Polynomial] | None = None, linear: bool = False
    ) -> None:
        super().__init__(domain)
        self._solved = {name_of(variable): value for variable, value in (solved or {}).items()}
        self._linear = linear

    def number(self, value: int) -> Polynomial:
        return Polynomial.number(value)

    def variable(self, variable: Variable) -> Polynomial:
        return self.letter(name_of(variable))

    def letter(self, name: str) -> Polynomial:
        return self._solved[name] if name in self._solved else letter(name)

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

    def residue(self, x: Polynomial) -> Polynomial:
        """It stays as it is written, and is compared mod the prime."""
        return x


def _constant(x: Polynomial) -> Rational:
    if x.degree:
        raise InexpressibleError
    return x.constant
