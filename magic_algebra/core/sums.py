"""Line sums of a body, vectorised over each family of the table of kinds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.forms import ratio
from magic_algebra.core.kinds import Family, Rule, applies, families, rules_of
from magic_algebra.core.shapes import Cell
from magic_algebra.core.values import Value, exact, is_zero, tidy

__all__ = ["Line", "family_sums", "first_sum", "is_kind", "is_normal", "obeys", "unscaled", "wrong_lines"]

_CHUNK = 1 << 18


@dataclass(frozen=True)
class Line:
    """A group of cells with the sum that it has and the sum that it should have."""

    name: str
    cells: tuple[Cell, ...]
    sum: Value
    wanted: Value


def family_sums(array: Array, family: Family) -> Array:
    """The sum of each group of a family, in the order of its starts."""
    if family.rule is Rule.AXES:
        return np.ravel(array.sum(axis=family.direction.index(1), keepdims=True))
    n, d, flat = family.shape.order, family.shape.dim, array.ravel()
    sums = np.zeros(len(family), array.dtype)
    width = max(1, _CHUNK // len(family))
    for first in range(0, len(family.stencil), width):
        members = family.stencil[first : first + width]
        signs = np.array([sign for sign, _ in members])
        offsets = np.array([offset for _, offset in members])
        index = np.zeros((len(members), 1), np.int64)
        for axis in range(d):
            along = (np.outer(signs, family.starts[axis]) + offsets[:, axis, None]) % n
            index = (index[:, :, None] * n + along[:, None, :]).reshape(len(members), -1)
        sums += flat[index].sum(axis=0)
    return sums


def unscaled(total: object, scale: int) -> Value:
    """The true value of a sum of entries in the array of ``Body.scaled``."""
    return tidy(exact(total) * Fraction(1, scale))


def first_sum(body: Body) -> Value:
    """The sum of the first row."""
    array, scale = body.scaled()
    return unscaled(array[(0,) * (body.dim - 1)].sum(), scale)


def wrong_lines(body: Body, rules: frozenset[Rule], line_sum: Value) -> Iterator[Line]:
    """The groups under these rules that do not add up to their share of the line sum."""
    array, scale = body.scaled()
    for family in families(body.shape, rules):
        wanted = tidy(line_sum * Fraction(len(family.stencil), body.order))
        sums = family_sums(array, family)
        if not body.is_numeric:
            wrong: Iterable[int] = (i for i, total in enumerate(sums) if not is_zero(total - wanted))
        elif isinstance(target := ratio(wanted * scale), int):
            wrong = map(int, np.flatnonzero(sums != target))
        else:
            wrong = range(len(sums))
        for number in wrong:
            start = family.start(number)
            yield Line(family.name(start), family.cells(start), unscaled(sums[number], scale), wanted)


def obeys(body: Body, rules: frozenset[Rule]) -> bool:
    """Do all groups under these rules agree with the first row?"""
    return next(wrong_lines(body, rules, first_sum(body)), None) is None


def is_kind(body: Body, *kinds: str) -> bool:
    """Is the body of all these kinds? Linear in the cells for each family.

    >>> is_kind(Body([[8, 1, 6], [3, 5, 7], [4, 9, 2]]), "associative")
    True
    """
    return all(applies(kind, body.shape) for kind in kinds) and obeys(body, rules_of(kinds))


def is_normal(body: Body) -> bool:
    """Does the body hold each of 1..n^d once?"""
    array, scale = body.scaled()
    if array.dtype != np.int64 or scale != 1 or array.min() != 1 or array.max() != array.size:
        return False
    seen = np.zeros(array.size + 1, bool)
    seen[array.ravel()] = True
    return bool(seen[1:].all())
