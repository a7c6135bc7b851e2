"""Generating functions with a product of factors 1 - x^k for their denominator.

A polynomial is the list of its coefficients from x^0 up. Each operation here is one pass over such a list, where
sympy's dense division takes seconds on the thousands of terms that two inequalities can give.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import lcm
from typing import NamedTuple

from sympy import divisors, mobius

__all__ = ["Series"]


def _multiply(terms: list[int], k: int, sign: int = -1) -> list[int]:
    """The polynomial times 1 - x^k, or with the other sign."""
    zeros = [0] * k
    return [own + sign * earlier for own, earlier in zip(terms + zeros, zeros + terms, strict=True)]


def _divide(terms: list[int], k: int) -> list[int]:
    """As many terms of the power series, over 1 - x^k."""
    quotient = list(terms)
    for place in range(k, len(quotient)):
        quotient[place] += quotient[place - k]
    return quotient


class _Quotient(NamedTuple):
    """A product of factors 1 - x^k over another, by their exponents k."""

    above: list[int]
    below: list[int]

    def inverse(self) -> _Quotient:
        return _Quotient(self.below, self.above)

    def times(self, terms: list[int]) -> list[int] | None:
        """Its product with a polynomial; None if that is no polynomial."""
        for k in self.above:
            terms = _multiply(terms, k)
        for k in self.below:
            terms = _divide(terms, k)
            if any(terms[-k:]):
                return None
            terms = terms[:-k]
        return terms


def _cyclotomic(order: int) -> _Quotient:
    """The polynomial whose zeros are the roots of unity of this order. Those of the divisors of k make 1 - x^k."""
    signs = {k: mobius(order // k) for k in divisors(order)}
    return _Quotient([k for k in signs if signs[k] == 1], [k for k in signs if signs[k] == -1])


def _cancel(numerator: list[int], exponents: Iterable[int]) -> tuple[list[int], Counter[int]]:
    """The numerator in lowest terms, and how often the cyclotomic polynomial of each order is in the denominator."""
    poles = Counter(order for k in exponents for order in divisors(k))
    for order in sorted(poles, reverse=True):
        while poles[order] and (cancelled := _cyclotomic(order).inverse().times(numerator)):
            numerator = cancelled
            poles[order] -= 1
    return numerator, +poles


@dataclass(frozen=True)
class Series:
    """The numerator over the product of 1 - x^k for each k of the ``exponents``.

    >>> halves = Series.of([1, 1], [2, 2])
    >>> halves, halves.terms(6), halves.coefficient(10**9)
    (Series(numerator=(1,), exponents=(1, 2)), [1, 1, 2, 2, 3, 3], 500000001)
    """

    numerator: tuple[int, ...]
    exponents: tuple[int, ...]

    @classmethod
    def of(cls, numerator: Sequence[int], exponents: Iterable[int]) -> Series:
        """The same function, where each exponent is the order of a pole. That keeps the numerator short."""
        if not any(numerator):
            return cls((), ())
        top, poles = _cancel(list(numerator), exponents)
        needed = []
        while poles:
            needed.append(max(poles))
            whole_factor = Counter(divisors(needed[-1]))
            for order in whole_factor - poles:
                top = _cyclotomic(order).times(top) or []
            poles -= whole_factor
        return cls(tuple(top), tuple(sorted(needed)))

    @property
    def period(self) -> int:
        """The least number such that one polynomial gives the late coefficients with each remainder by it."""
        return lcm(*self.exponents)

    @property
    def regular_from(self) -> int:
        """The place from which those polynomials give the coefficients."""
        return max(0, len(self.numerator) - sum(self.exponents))

    def terms(self, how_many: int) -> list[int]:
        """The first coefficients."""
        terms = [*self.numerator, *[0] * how_many][:how_many]
        for k in self.exponents:
            terms = _divide(terms, k)
        return terms

    def coefficient(self, place: int) -> int:
        """One coefficient, in as many steps as its place has bits (after Bostan and Mori).

        With 1 + x^k above and below for each odd k, the denominator is a polynomial in x^2. Then only every other
        term of the numerator matters, and all exponents are halved.
        """
        terms, exponents = list(self.numerator), self.exponents
        while place > 0:
            for k in exponents:
                if k % 2:
                    terms = _multiply(terms, k, sign=1)
            place, parity = divmod(place, 2)
            terms, exponents = terms[parity::2], tuple(k if k % 2 else k // 2 for k in exponents)
        return terms[0] if terms and place == 0 else 0
