"""Divisibility, for whole numbers and fractions alike."""

from math import gcd, isqrt, lcm

from magic_algebra.core.forms import Rational, ratio

__all__ = ["common_divisor", "is_square", "leftover"]


def leftover(x: Rational, divisor: Rational) -> Rational:
    """What is left of x, from 0 up, when whole multiples of the divisor are taken off. A divisor of 0 leaves x."""
    return x % max(divisor, -divisor) if divisor else x


def common_divisor(*values: Rational) -> Rational:
    """The greatest number of which all are whole multiples; 0 if all are 0.

    >>> common_divisor(12, -18), common_divisor(ratio(1, 2), ratio(3, 4))
    (6, Fraction(1, 4))
    """
    return ratio(gcd(*[x.numerator for x in values]), lcm(*[x.denominator for x in values]))


def is_square(x: Rational) -> bool:
    """Is it the square of a whole number?"""
    return x >= 0 and isqrt(int(x)) ** 2 == x
