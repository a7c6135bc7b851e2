"""The rows that A may have, streamed or drawn at random, and the mirror images of a matrix of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import gcd
from random import Random

from magic_algebra.core.clock import Deadline
from magic_algebra.core.kinds import Rule
from magic_algebra.core.shapes import Shape
from magic_algebra.jumps.criterion import broken_rule, model_row
from magic_algebra.jumps.modular import Matrix, Vector, dot

__all__ = ["Rows", "can_come_first", "runs_along_magic_lines"]

_KEPT = 5_000


def _sign_changes(sizes: Sequence[int], n: int) -> Iterator[list[int]]:
    """The vectors mod n with these sizes, those with few negative entries first."""
    for turned in range(len(sizes) + 1 if n > 1 else 1):
        for places in combinations(reversed(range(len(sizes))), turned):
            vector = [x % n for x in sizes]
            for place in places:
                vector[place] = n - vector[place]
            yield vector


def _unit_vectors(first: Sequence[int], n: int) -> Iterator[list[int]]:
    """All vectors of units mod an odd n, from ``first`` on.

    Signs change before sizes, and few signs before many, so the first d + 1 vectors span everything.
    """
    half = max(1, n // 2)
    first = [min(x % n, -x % n) or 1 for x in first]
    sizes = list(first)
    while True:
        yield from _sign_changes(sizes, n)
        for place in reversed(range(len(sizes))):  # like an odometer, whose wheels each began at ``first``
            sizes[place] = sizes[place] % half + 1
            while gcd(sizes[place], n) != 1:
                sizes[place] = sizes[place] % half + 1
            if sizes[place] != first[place]:
                break
        else:
            return


def runs_along_magic_lines(sizes: Sequence[int], dim: int, rules: frozenset[Rule]) -> bool:
    """Must all lines along a move be magic? These are the sizes of its components that are not 0."""
    along = Rule.BROKEN_DIAGONALS if len(sizes) == dim else Rule.SLICE_DIAGONALS
    return len(sizes) < 2 or (len(set(sizes)) == 1 and along in rules)


def can_come_first(move: Vector, p: int, rules: frozenset[Rule]) -> bool:
    """Can the later rows of A be orthogonal to the move mod a prime? Not if it runs along lines that must be magic.

    Mod 3, rows of units are too few to span what is orthogonal to a move with three non-zero components.
    """
    sizes = [min(x % p, -x % p) for x in move if x % p]
    return not runs_along_magic_lines(sizes, len(move), rules) and (p, len(sizes)) != (3, 3)


@dataclass(frozen=True)
class Rows:
    """The rows that break no rule. A first move v asks for row.v = 1 in the first row and 0 in the others."""

    shape: Shape
    rules: frozenset[Rule]
    first_move: Vector | None
    deadline: Deadline

    @cached_property
    def free_entries(self) -> int:
        """How many entries of a row can be chosen. A first move settles one."""
        return self.shape.dim if self.first_move is None else self.shape.dim - 1

    @cached_property
    def _solved_axis(self) -> int:
        move = self.first_move or ()
        return min(reversed(range(len(move))), key=lambda axis: gcd(move[axis], self.shape.order))

    def _solutions(self, others: list[int], top: bool) -> range:
        """The entries on the solved axis that fit the first move."""
        n, axis, move = self.shape.order, self._solved_axis, self.first_move or ()
        scalar_product = 1 if top else 0
        wanted = scalar_product - dot(others, move[:axis] + move[axis + 1 :])
        common = gcd(move[axis], n)
        if wanted % common:
            return range(0)
        step = n // common
        least = wanted // common * pow(move[axis] // common, -1, step) % step
        return range(least, n, step)

    def allows(self, row: Sequence[int]) -> bool:
        """Does the row break no rule?"""
        self.deadline.check()
        return broken_rule(row, self.shape.order, self.rules) is None

    def _stream(self, top: bool) -> Iterator[Vector]:
        n, model = self.shape.order, model_row(self.shape.dim, self.rules)
        if self.first_move is None:
            return filter(self.allows, map(tuple, _unit_vectors(model, n)))
        axis = self._solved_axis
        partial = _unit_vectors(model[:axis] + model[axis + 1 :], n)
        return filter(self.allows, ((*v[:axis], x, *v[axis:]) for v in partial for x in self._solutions(v, top)))

    @cached_property
    def _kept(self) -> dict[bool, list[Vector]]:
        return {top: list(self._stream(top)) for top in (False, True)} if self.shape.size <= _KEPT else {}

    def stream(self, top: bool) -> Iterator[Vector]:
        """Every row for the top of A, or for a place below it."""
        return iter(self._kept[top]) if self._kept else self._stream(top)

    def draw(self, top: bool, random: Random) -> Vector | None:
        """One try at a random row: each has the same chance, and None is a miss."""
        n, entries = self.shape.order, list[int]()
        while len(entries) < self.free_entries:
            if gcd(x := random.randrange(n), n) == 1:
                entries.append(x)
        if self.first_move is not None:
            if not (fitting := self._solutions(entries, top)):
                return None
            entries.insert(self._solved_axis, random.choice(fitting))
        return tuple(entries) if self.allows(entries) else None

    def least_mirror_image(self, rows: Matrix) -> list[Vector]:
        """The representative of the first rows of A under the symmetries that keep the first move.

        Rotating or reflecting the body permutes and negates the columns of A.
        """
        n, move = self.shape.order, self.first_move or (0,) * self.shape.dim
        signs = [-1 if v < 0 else 1 for v in move]
        groups: dict[int, list[Vector]] = {}
        for v, sign, column in zip(move, signs, zip(*rows, strict=True), strict=True):
            turn = sign if v or 2 * column[0] < n else -1
            groups.setdefault(abs(v), []).append(tuple([turn * x % n for x in column]))
        waiting = {size: iter(sorted(columns)) for size, columns in groups.items()}
        columns = [[sign * x % n for x in next(waiting[abs(v)])] for v, sign in zip(move, signs, strict=True)]
        return list(zip(*columns, strict=True))
