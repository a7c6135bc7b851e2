"""Arithmetic on typed numbers that keeps to the limit on digits. A refusal names the true number of digits."""

import re
from collections.abc import Iterable
from fractions import Fraction
from math import log10

from magic_algebra.core import limits
from magic_algebra.core.forms import Rational, ratio

__all__ = ["limited_power", "limited_product", "magnitude", "require_magnitude", "require_short_numerals"]


_TOO_LONG = 10**limits.DIGITS.most


def _height(value: Rational) -> int:
    return max(abs(value.numerator), value.denominator)


def magnitude(value: Rational) -> Fraction:
    """The common logarithm of the numerator or the denominator, whichever is larger."""
    return Fraction(log10(_height(value)))


def require_magnitude(logarithm: Fraction) -> None:
    """Refuse a number with this logarithm, before it is worked out."""
    limits.DIGITS.require(int(logarithm) + 1)


def require_short_numerals(text: str) -> None:
    """Refuse text that spells out a number with too many digits."""
    for numeral in re.findall(r"\d+", text.replace(".", "")):
        limits.DIGITS.require(len(numeral))


def limited_power(base: Rational, exponent: int) -> Rational:
    """The power, unless it is too long.

    >>> len(str(limited_power(10, 3999)))
    4000
    """
    if abs(exponent) > 1:
        require_magnitude(magnitude(base) * abs(exponent))
    return ratio(Fraction(base) ** exponent)


def limited_product(factors: Iterable[Rational]) -> Rational:
    """The product, unless it grows too long on the way."""
    product: Rational = 1
    for factor in factors:
        product = ratio(product * factor)
        if _height(product) >= _TOO_LONG:
            require_magnitude(magnitude(product))
    return product
