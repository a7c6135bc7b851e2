"""The one test for primes."""

from magic_algebra.core.forms import Rational

__all__ = ["is_prime"]


def is_prime(x: Rational) -> bool:
    """Past 2^64 this is the word of the Baillie-PSW test, which has no known exception."""
    if x.denominator != 1 or x < 2:
        return False
    from sympy import isprime

    return bool(isprime(int(x)))
