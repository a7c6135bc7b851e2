"""The plain Moebius sum over every subspace: the slow twin of the census."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product
from math import comb

from magic_algebra.core.kinds import Rule
from magic_algebra.jumps.criterion import broken_rule, period
from magic_algebra.jumps.modular import Vector, dot, identity

__all__ = ["plain_moebius_sum"]


def _echelon_forms(p: int, d: int, k: int) -> Iterator[list[Vector]]:
    """The columns of each subspace of dimension k."""
    for pivots in combinations(range(d), k):
        choices = []
        for column in range(d):
            above = bisect_left(pivots, column)
            if column in pivots:
                choices.append([tuple(identity(k)[above])])
            else:
                choices.append([(*top, *(0,) * (k - above)) for top in product(range(p), repeat=above)])
        yield from map(list, product(*choices))


def plain_moebius_sum(p: int, k: int, d: int, rules: frozenset[Rule], bodies: bool) -> int:
    """The number of combinations, or of bodies, at the order p^k."""
    q, weights = p**k, Counter[Vector]()
    for row in product(range(q), repeat=d):
        if not broken_rule(row, q, rules):
            weights[tuple(x % p for x in row)] += q // period(row, q, rules) if bodies else 1
    total = 0
    for size in range(1, d + 1):
        words, codim = list(product(range(p), repeat=size)), d - size
        for columns in _echelon_forms(p, d, size):
            inside = sum(weights[tuple(dot(word, column) % p for column in columns)] for word in words)
            total += (-1) ** codim * p ** comb(codim, 2) * inside**d
    return total
