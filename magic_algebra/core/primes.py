"""The one test for primes, and a list of the small ones."""

from math import isqrt

from magic_algebra.core.forms import Rational

__all__ = ["is_prime", "primes_below"]


def is_prime(x: Rational) -> bool:
    """Past 2^64 this is the word of the Baillie-PSW test, which has no known exception."""
    if x.denominator != 1 or x < 2:
        return False
    from sympy import isprime

    return bool(isprime(int(x)))


def primes_below(bound: int) -> list[int]:
    """By the sieve of Eratosthenes, which needs no sympy.

    >>> primes_below(25)
    [2, 3, 5, 7, 11, 13, 17, 19, 23]
    """
    is_struck = bytearray(max(bound, 0))
    for factor in range(2, isqrt(len(is_struck)) + 1):
        is_struck[factor**2 :: factor] = b"\1" * len(range(factor**2, bound, factor))
    return [x for x in range(2, bound) if not is_struck[x]]
