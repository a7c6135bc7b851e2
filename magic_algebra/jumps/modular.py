"""Vectors and matrices over the whole numbers, and mod any n."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import gcd, isqrt
from operator import mul
from typing import NamedTuple

__all__ = [
    "Adjugate",
    "Matrix",
    "Vector",
    "adjugate",
    "dot",
    "extend",
    "identity",
    "invert",
    "nearest_zero",
    "prime_powers",
]

Vector = tuple[int, ...]
Matrix = Sequence[Sequence[int]]
_SMALL = 10**10


@lru_cache(maxsize=256)
def prime_powers(n: int) -> tuple[tuple[int, int], ...]:
    """The primes of n with their exponents, in ascending order."""
    if n < _SMALL:  # trial division ends long before sympy is imported
        primes: list[int] = []
        while n > 1:
            primes.append(next((p for p in range(2, isqrt(n) + 1) if n % p == 0), n))
            n //= primes[-1]
        return tuple(Counter(primes).items())
    from sympy import factorint

    return tuple(sorted((int(p), int(k)) for p, k in factorint(n).items()))


def dot(row: Iterable[int], column: Iterable[int]) -> int:
    """The scalar product."""
    return int(sum(map(mul, row, column)))


def nearest_zero(vector: Iterable[int], n: int) -> Vector:
    """The vector with each component replaced by its residue nearest zero."""
    half = (n - 1) // 2
    return tuple([(x + half) % n - half for x in vector])


def identity(d: int) -> list[list[int]]:
    """The d by d identity matrix."""
    return [[1 if i == j else 0 for j in range(d)] for i in range(d)]


def extend(columns: Matrix, k: int, row: Sequence[int], n: int) -> Matrix | None:
    """One step of inverting a matrix row by row; None if the row depends on the earlier ones mod a prime of n.

    The k earlier rows times ``columns`` give the first k rows of the identity. The result does so with this row too.
    """
    products = [sum(map(mul, row, column)) % n for column in columns[k:]]
    if gcd(n, *products) != 1:
        return None
    rest = list(columns[k:])
    other = 0
    while gcd(products[0], n) != 1:  # Euclid's algorithm on the columns, as no single product need be a unit
        other += 1
        while products[other]:
            times, remainder = divmod(products[0], products[other])
            products[0], products[other] = products[other], remainder
            rest[0], rest[other] = rest[other], [(x - times * y) % n for x, y in zip(rest[0], rest[other], strict=True)]
    scale = pow(products[0], -1, n)
    pivot = [x * scale % n for x in rest[0]]
    result = [*columns[:k], *rest]
    for j, times in enumerate([sum(map(mul, row, column)) for column in columns[:k]] + products):
        result[j] = pivot if j == k else [(x - times * y) % n for x, y in zip(result[j], pivot, strict=True)]
    return result


def invert(rows: Matrix, n: int) -> Matrix | None:
    """The columns of the inverse mod n, or None if there is none. So columns go in to get rows out.

    >>> invert([(-1, 1), (2, -1)], 5)
    [[1, 2], [1, 1]]
    """
    columns: Matrix | None = identity(len(rows))
    for k, row in enumerate(rows):
        if columns is not None:
            columns = extend(columns, k, row, n)
    return columns


class Adjugate(NamedTuple):
    """The inverse of a matrix without fractions: it is these rows, divided by the determinant."""

    rows: tuple[Vector, ...]
    determinant: int


def adjugate(rows: Matrix) -> Adjugate | None:
    """By Bareiss's elimination, in which every division is exact. None if the determinant is 0.

    A list calls this for each of its many candidates, where sympy's matrices would take most of the time.

    >>> adjugate([(1, 2), (3, 4)])
    Adjugate(rows=((4, -2), (-3, 1)), determinant=-2)
    """
    d = len(rows)
    table = [[*row, *unit] for row, unit in zip(rows, identity(d), strict=True)]
    last_pivot = 1
    for k in range(d):
        place = next((i for i in range(k, d) if table[i][k]), None)
        if place is None:
            return None
        if place != k:  # a swap with one sign turned keeps the determinant
            table[k], table[place] = table[place], [-x for x in table[k]]
        top, pivot = table[k], table[k][k]
        for i, row in enumerate(table):
            if i != k:
                table[i] = [(pivot * x - row[k] * y) // last_pivot for x, y in zip(row, top, strict=True)]
        last_pivot = pivot
    return Adjugate(tuple(tuple(row[d:]) for row in table), last_pivot)
