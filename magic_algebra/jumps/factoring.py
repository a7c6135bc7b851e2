"""The primes that divide any of many numbers."""

from collections.abc import Collection
from functools import cache, lru_cache
from math import isqrt

import numpy as np

from magic_algebra.core import limits
from magic_algebra.core.bodies import Array
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import LimitError
from magic_algebra.core.primes import is_prime, primes_below
from magic_algebra.jumps.modular import prime_powers

__all__ = ["primes_dividing"]

_TRIAL_BOUND = 1 << 16
_FEW_AND_SMALL = 100_000  # for the count of the numbers times the square root of the largest
_ADVICE = "One order, such as --order 101, needs no factoring"


@cache
def _trial_primes() -> list[int]:
    return primes_below(_TRIAL_BOUND)


def _divide_out(prime: int, numbers: Array) -> bool:
    """Divide the prime out of the numbers, in place. Did it divide any?"""
    places = np.flatnonzero(numbers // prime * prime == numbers)  # numpy's % is several times slower
    divides = len(places) > 0
    while len(places):
        numbers[places] //= prime
        places = places[numbers[places] % prime == 0]
    return divides


def _by_trial(numbers: Collection[int]) -> tuple[set[int], set[int]]:
    """The primes that trial division finds, and what is left of the numbers that it does not finish."""
    rest = np.array(list(numbers), np.int64 if max(numbers) < 2**63 else object)
    primes: set[int] = set()
    for count, prime in enumerate(_trial_primes()):
        if count % 32 == 0:
            is_done = rest < prime * prime
            primes.update(rest[is_done].tolist())
            rest = rest[~is_done]
        if not len(rest):
            break
        if _divide_out(prime, rest):
            primes.add(prime)
    left = set(rest.tolist())
    done = {x for x in left if x < _TRIAL_BOUND**2}
    return (primes | done) - {1}, left - done


def _factored(numbers: Collection[int]) -> set[int]:
    primes, rest = _by_trial(numbers)
    composites = {number for number in rest if not is_prime(number)}
    digits = len(str(max(composites, default=1)))
    limits.FACTORED_DIGITS.require(digits, f"Such a number is too hard to factor. {_ADVICE}")
    return primes.union(rest - composites, *map(_primes_of, composites))


@lru_cache(maxsize=1 << 12)
def _primes_of(number: int) -> frozenset[int]:
    return frozenset(p for p, _ in prime_powers(number))


def primes_dividing(numbers: Collection[int]) -> tuple[int, ...]:
    """The primes that divide at least one of these positive numbers, in ascending order.

    >>> primes_dividing({12, 35, 1, 2**61 - 1})
    (2, 3, 5, 7, 2305843009213693951)
    """
    if len(numbers) * isqrt(max(numbers)) < _FEW_AND_SMALL:
        return tuple(sorted(frozenset[int]().union(*map(_primes_of, numbers))))
    seconds = limits.FACTORING_SECONDS.most
    try:
        return tuple(sorted(Deadline(seconds).run(lambda: _factored(numbers))))
    except TimeUpError:
        raise LimitError(
            f"the numbers behind these jumps are too hard to factor in {seconds} seconds. {_ADVICE}"
        ) from None
