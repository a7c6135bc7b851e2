"""Properties of a body beyond its kinds."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from magic_algebra.core import primes
from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.kinds import KINDS, Family, families, magic_lines
from magic_algebra.core.patterns import bent_diagonals, border_depths, halves_and_blocks
from magic_algebra.core.shapes import Shape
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
    """Is every cell a prime?"""
    array, scale = body.scaled()
    may_be = body.is_numeric and scale == 1 and array.min() >= 2  # most bodies need not wait for sympy
    return bool(may_be) and all(primes.is_prime(int(x)) for x in array.flat)


def _lines_agree(body: Body, measure: Callable[[list[PolyElement]], PolyElement]) -> bool:
    """Is this polynomial in the cells of a line the same for all axis lines and diagonals?"""

    def agree(cells: Array) -> bool:
        measures = (measure([cells[cell] for cell in line]) for line in magic_lines(body.shape))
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
    depths = border_depths(n)
    inner = (Body.from_flat(Shape(n - 2 * k, body.dim), array[(slice(k, n - k),) * body.dim].ravel()) for k in depths)
    return n > 2 and all(is_kind(part, "magic") for part in inner)


def is_multiplicative(body: Body) -> bool:
    """Do all axis lines and diagonals have the same product?"""
    if not body.is_numeric:
        return _lines_agree(body, prod)
    array = body.scaled()[0]
    products = (prod(int(array[cell]) for cell in line) for line in magic_lines(body.shape))
    first = next(products)
    return all(other == first for other in products)


def is_antimagic(body: Body) -> bool:
    """Is the body normal, with line sums that all differ and are consecutive numbers?"""
    if body.order == 1 or not is_normal(body):
        return False
    lines = families(body.shape, KINDS["magic"])
    sums = np.concatenate([family_sums(body.scaled()[0], family) for family in lines])
    return bool((np.diff(np.sort(sums)) == 1).all())


def _add_up(body: Body, groups: Iterable[Family]) -> bool:
    """Does each group have its share of the first row's sum?"""
    array, scale = body.scaled()
    mean = first_sum(body) * Fraction(scale, body.order)
    return all(
        is_zero(exact(total) - mean * len(family.stencil)) for family in groups for total in family_sums(array, family)
    )


def has_bent_diagonals(body: Body) -> bool:
    """In a square of even order, does each of Franklin's bent diagonals, shifted and wrapped, add up as the rows do?"""
    if body.dim != 2 or body.order % 2 or not is_kind(body, "semimagic"):
        return False
    return _add_up(body, bent_diagonals(body.shape))


def is_franklin(body: Body) -> bool:
    """Bent diagonals, half rows, half columns and wrapped 2x2 blocks all have their share of the line sum."""
    return has_bent_diagonals(body) and _add_up(body, halves_and_blocks(body.shape))
