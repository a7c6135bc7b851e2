"""Properties of a body beyond its kinds."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.kinds import Family, Member, Rule, families, rules_of
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.sums import family_sums, first_sum, is_kind, is_normal
from magic_algebra.core.values import exact, is_zero
from magic_algebra.language.domain import first_repeat
from magic_algebra.properties.identities import holds_identically, vanishes

if TYPE_CHECKING:
    from sympy.polys.rings import PolyElement

__all__ = [
    "HIGHEST_POWER",
    "has_bent_diagonals",
    "is_antimagic",
    "is_bordered",
    "is_distinct",
    "is_franklin",
    "is_multiplicative",
    "is_polynomial",
    "is_prime",
    "multimagic_degree",
]

HIGHEST_POWER = 12
_MAGIC = rules_of(["magic"])


def is_distinct(body: Body) -> bool:
    """Do all cells differ? Expressions differ when they are not the same expression."""
    array = body.scaled()[0]
    if array.dtype == object:
        return first_repeat(array.flat) is None
    return is_normal(body) or bool(np.diff(np.sort(array, axis=None)).all())


def is_polynomial(body: Body) -> bool:
    """Is no letter in a denominator?"""
    return body.is_numeric or all(isinstance(x, int | Fraction) or x.is_polynomial() for x in body.values())


def is_prime(body: Body) -> bool:
    """Is every cell a prime? Past 2^64 that is the word of the Baillie-PSW test, which has no known exception."""
    array, scale = body.scaled()
    if not body.is_numeric or scale != 1 or array.min() < 2:
        return False
    from sympy import isprime

    return all(isprime(int(x)) for x in array.flat)


def _magic_lines(shape: Shape) -> Iterator[tuple[Cell, ...]]:
    return (family.cells(start) for family in families(shape, _MAGIC) for start in product(*family.starts))


def _lines_agree(body: Body, measure: Callable[[list[PolyElement]], PolyElement]) -> bool:
    """Is this polynomial in the cells of a line the same for all axis lines and diagonals?"""

    def agree(cells: Array) -> bool:
        measures = (measure([cells[cell] for cell in line]) for line in _magic_lines(body.shape))
        first = next(measures)
        return all(vanishes(other - first) for other in measures)

    return holds_identically(body, agree)


def _has_magic_power(body: Body, k: int) -> bool:
    if k == 1:
        return is_kind(body, "magic")
    if not body.is_numeric:
        return _lines_agree(body, lambda line: sum(x**k for x in line))
    array = body.scaled()[0]
    rows = array.reshape(-1, body.order)[:2].astype(object) ** k
    if sum(rows[0]) != sum(rows[-1]):  # two rows settle most bodies
        return False
    return is_kind(Body.from_flat(body.shape, array.astype(object).ravel() ** k), "magic")


def multimagic_degree(body: Body) -> int:
    """The highest k, up to ``HIGHEST_POWER``, such that raising every cell to 1, 2, ..., k keeps the body magic."""
    return next((k - 1 for k in range(1, HIGHEST_POWER + 1) if not _has_magic_power(body, k)), HIGHEST_POWER)


def is_bordered(body: Body) -> bool:
    """Is the body magic, and still so as each border is peeled off, down to order 1, or from order 6 down to 4?"""
    array, n = body.scaled()[0], body.order
    depths = range((n + 1) // 2 if n % 2 or n == 4 else n // 2 - 1)
    inner = (Body.from_flat(Shape(n - 2 * k, body.dim), array[(slice(k, n - k),) * body.dim].ravel()) for k in depths)
    return n > 2 and all(is_kind(part, "magic") for part in inner)


def is_multiplicative(body: Body) -> bool:
    """Do all axis lines and diagonals have the same product?"""
    if not body.is_numeric:
        return _lines_agree(body, prod)
    array = body.scaled()[0]
    products = (prod(int(array[cell]) for cell in line) for line in _magic_lines(body.shape))
    first = next(products)
    return all(other == first for other in products)


def is_antimagic(body: Body) -> bool:
    """Is the body normal, with line sums that all differ and are consecutive numbers?"""
    if body.order == 1 or not is_normal(body):
        return False
    sums = np.concatenate([family_sums(body.scaled()[0], family) for family in families(body.shape, _MAGIC)])
    return bool((np.diff(np.sort(sums)) == 1).all())


def _adds_up(body: Body, starts: tuple[range, range], stencil: list[Cell]) -> bool:
    """Does the stencil, laid at each start either way round, have its share of the first row's sum?"""
    array, scale = body.scaled()
    wanted = first_sum(body) * Fraction(len(stencil) * scale, body.order)

    def both_ways() -> Iterator[Family]:
        yield Family(Rule.BLOCKS, body.shape, starts, tuple(Member(1, step) for step in stencil))
        yield Family(Rule.BLOCKS, body.shape, starts[::-1], tuple(Member(1, step[::-1]) for step in stencil))

    return all(is_zero(exact(total) - wanted) for family in both_ways() for total in family_sums(array, family))


def has_bent_diagonals(body: Body) -> bool:
    """In a square of even order, does each of Franklin's bent diagonals, shifted and wrapped, add up as the rows do?"""
    n = body.order
    if body.dim != 2 or n % 2 or not is_kind(body, "semimagic"):
        return False
    return all(
        _adds_up(body, (range(n), range(1)), [(sign * min(k, n - 1 - k), k) for k in range(n)]) for sign in (1, -1)
    )


def is_franklin(body: Body) -> bool:
    """Bent diagonals, half rows, half columns and wrapped 2x2 blocks all have their share of the line sum."""
    n = body.order
    return (
        has_bent_diagonals(body)
        and _adds_up(body, (range(n), range(1)), [(0, k) for k in range(n // 2)])
        and _adds_up(body, (range(n), range(n)), list(product((0, 1), repeat=2)))
    )
