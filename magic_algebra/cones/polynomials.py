"""The polynomials in the line sum that give the coefficients of a series, one for each remainder by its period."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import gcd
from typing import NamedTuple

import sympy

from magic_algebra.cones.series import Series
from magic_algebra.core import limits
from magic_algebra.core.forms import SUM, Rational, ratio

__all__ = ["Factor", "Polynomial", "polynomials_of"]


class Factor(NamedTuple):
    """A power of the polynomial with these whole coefficients, the leading one first."""

    coefficients: tuple[int, ...]
    power: int = 1


class Polynomial(NamedTuple):
    """A number times some factors."""

    content: Rational
    factors: tuple[Factor, ...] = ()

    def to_sympy(self) -> sympy.Expr:
        """The same product, in the symbol S."""
        letter = sympy.Symbol(SUM)
        product = sympy.Mul(*(sympy.Poly(x.coefficients, letter).as_expr() ** x.power for x in self.factors))
        content = sympy.Rational(self.content.numerator, self.content.denominator)
        return sympy.Mul(content, product, evaluate=False) if product.is_Add and content != 1 else content * product


def _through(values: Sequence[int], first: int, step: int) -> Polynomial:
    """The polynomial with these values at first, first + step, ..., by Newton's differences and Horner's rule."""
    differences = []
    while any(values):
        differences.append(values[0])
        values = [later - earlier for earlier, later in pairwise(values)]
    if len(differences) <= 1:
        return Polynomial(sum(differences))
    coefficients, denominator = [differences[-1]], 1
    for place in reversed(range(len(differences) - 1)):
        root = first + place * step
        denominator *= (place + 1) * step
        coefficients = [own - root * higher for higher, own in pairwise([0, *coefficients, 0])]
        coefficients[-1] += denominator * differences[place]
    common = gcd(*coefficients)
    return Polynomial(ratio(common, denominator), (Factor(tuple(x // common for x in coefficients)),))


def _factored(polynomial: Polynomial) -> Polynomial:
    if not polynomial.factors:
        return polynomial
    unit, factors = sympy.Poly(polynomial.factors[0].coefficients, sympy.Symbol(SUM)).factor_list()
    found = tuple(Factor(tuple(map(int, factor.all_coeffs())), power) for factor, power in factors)
    return Polynomial(ratio(polynomial.content * Fraction(int(unit))), found)


def polynomials_of(series: Series, degree: int) -> Iterator[Polynomial]:
    """By the remainders from 0 up. None may have a higher degree than this. Up to a limit, they are factored.

    >>> [polynomial.to_sympy() for polynomial in polynomials_of(Series((1,), (1, 2)), degree=1)]
    [(S + 2)/2, (S + 1)/2]
    """
    period, start = series.period, series.regular_from
    terms = series.terms(start + period * (degree + 1))
    for remainder in range(period):
        first = start + (remainder - start) % period
        polynomial = _through(terms[first::period], first, period)
        yield _factored(polynomial) if remainder < limits.FACTORED_POLYNOMIALS.most else polynomial
