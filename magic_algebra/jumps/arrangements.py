"""The census of squares and cubes in closed form.

The weight of a row depends only on the line directions that are orthogonal to it. In the projective plane
these directions are lines that cross in a few nodes, and every other line is told by the nodes that it
passes through. That sorts the subspaces in the Moebius sum into a few classes, whose sizes are linear or
quadratic in p. The same code takes a number or a sympy symbol for p.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from math import gcd
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from magic_algebra.core.kinds import Rule, directions
from magic_algebra.jumps.modular import Vector, dot, prime_powers

if TYPE_CHECKING:
    from sympy import Expr

__all__ = ["closed_count", "least_regular_prime"]

Amount: TypeAlias = "int | Expr"


class _Alike(NamedTuple):
    """So many subspaces, each of this weight."""

    number: Amount
    weight: Amount


def _cross(u: Vector, v: Vector) -> Vector:
    return tuple(u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3))


def _meetings(vectors: Iterable[Vector]) -> set[Vector]:
    """The points in which two of the lines meet; equally, the lines through two of the points."""
    crossed = (_cross(u, v) for u, v in combinations(vectors, 2))
    return {max(tuple(sign * x // gcd(*w) for x in w) for sign in (1, -1)) for w in crossed}


def _normals(dim: int, rules: frozenset[Rule]) -> dict[Vector, bool]:
    """The directions that matter, each with whether its lines only run through the centre."""
    central = {} if Rule.MIRROR in rules or Rule.DIAGONALS not in rules else directions(Rule.DIAGONALS, dim)
    others = (direction for rule in rules - {Rule.DIAGONALS} for direction in directions(rule, dim))
    return dict.fromkeys(central, True) | dict.fromkeys(others, False)


@cache
def least_regular_prime(dim: int, rules: frozenset[Rule]) -> int:
    """From this prime on, nodes and lines meet mod p exactly as they do over the rationals."""
    normals = list(_normals(dim, rules))
    groups = (normals, list(_meetings(normals))) if dim == 3 else ()
    determinants = {abs(dot(_cross(u, v), w)) for group in groups for u, v, w in combinations(group, 3)}
    largest = max((p for x in determinants if x for p, _ in prime_powers(x)), default=2)
    return next(p for p in range(largest + 1, 2 * largest + 1) if prime_powers(p) == ((p, 1),))


def _number(classes: Iterable[_Alike]) -> Amount:
    return sum(alike.number for alike in classes)


def _power_sum(classes: Iterable[_Alike], exponent: int) -> Amount:
    return sum(alike.number * alike.weight**exponent for alike in classes)


def _count_for_squares(p: Amount, plain: Amount, on_line: dict[Vector, Amount]) -> Amount:
    points = [_Alike(1, weight) for weight in on_line.values()]
    points.append(_Alike(p + 1 - len(on_line), plain))
    return (p - 1) ** 2 * (_power_sum(points, 1) ** 2 - _power_sum(points, 2))


class _Plane:
    """The projective plane of a cube's rows. A point weighs ``plain``, unless it lies on a line of ``on_line``.

    Two diagonal lines of a cube meet only on an axis line, so every node weighs nothing.
    """

    def __init__(self, p: Amount, plain: Amount, on_line: dict[Vector, Amount]) -> None:
        self._p = p
        self._plain = plain
        self._on_line = on_line
        self._size = p * p + p + 1
        self._nodes = _meetings(on_line)
        joins = _meetings(self._nodes) | set(on_line)
        self._nodes_on = {line: [node for node in self._nodes if dot(line, node) == 0] for line in joins}

    def _points_on_given_lines(self) -> list[_Alike]:
        return [_Alike(self._p + 1 - len(self._nodes_on[line]), weight) for line, weight in self._on_line.items()]

    def _line_weight(self, through: list[Vector]) -> Amount:
        """The weight of any other line, from the nodes that it passes through."""
        crossed = [line for line in self._on_line if all(dot(line, node) for node in through)]
        plain_points = self._p + 1 - len(through) - len(crossed)
        return sum(self._on_line[line] for line in crossed) + plain_points * self._plain

    def points(self) -> list[_Alike]:
        """All points but the nodes."""
        special = self._points_on_given_lines()
        return [*special, _Alike(self._size - len(self._nodes) - _number(special), self._plain)]

    def lines(self) -> list[_Alike]:
        """The given lines, then those through several nodes, through one, and through none."""
        lines = [_Alike(1, points.number * points.weight) for points in self._points_on_given_lines()]
        for line, through in self._nodes_on.items():
            if line not in self._on_line:
                lines.append(_Alike(1, self._line_weight(through)))
        for node in self._nodes:
            joins = [line for line, through in self._nodes_on.items() if node in through]
            lines.append(_Alike(self._p + 1 - len(joins), self._line_weight([node])))
        return [*lines, _Alike(self._size - _number(lines), self._line_weight([]))]


def closed_count(dim: int, rules: frozenset[Rule], p: Amount, plain: Amount, on_diagonal: Amount) -> Amount:
    """The weighted number of invertible matrices in dimension 2 or 3, from the two weights that a row can have."""
    on_line = {normal: on_diagonal if central else 0 for normal, central in _normals(dim, rules).items()}
    if dim == 2:
        return _count_for_squares(p, plain, on_line)
    plane = _Plane(p, plain, on_line)
    points = plane.points()
    return (p - 1) ** 3 * (_power_sum(points, 1) ** 3 - _power_sum(plane.lines(), 3) + p * _power_sum(points, 3))
