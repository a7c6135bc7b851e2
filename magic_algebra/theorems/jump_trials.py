"""The literal walks on which the written arguments about jumps are checked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import combinations_with_replacement, compress
from math import gcd, lcm
from random import Random

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.errors import CheckError
from magic_algebra.core.kinds import KINDS, Family, Rule, directions, families
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.jumps.listing import list_jumps
from magic_algebra.jumps.modular import Matrix, Vector, dot
from magic_algebra.jumps.named import moves_from_row
from magic_algebra.jumps.recipes import Moves, read_moves
from magic_algebra.jumps.walking import all_moves, walk
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.reading import read_statement
from magic_algebra.language.statements import Statement
from magic_algebra.theorems.jump_facts import RowWalks, TrialRange

__all__ = [
    "COMPLETE",
    "JUMP_KINDS",
    "ROW_WALKS",
    "TRIAL_RANGE",
    "Trial",
    "all_rows_of_units",
    "common_factor",
    "confirm_on_trials",
    "filling_trials",
    "row_trials",
    "rows_of_units",
    "trials",
]

JUMP_KINDS = tuple(kind for kind in KINDS if kind != "most-perfect")  # that one needs an even order
COMPLETE = (Shape(2), Shape(3), Shape(4), Shape(5))
_SAMPLED = (Shape(6), Shape(9), Shape(15), Shape(3, 3), Shape(5, 3))
_SAMPLE = 20
TRIAL_RANGE = TrialRange(COMPLETE, _SAMPLED, _SAMPLE)
# The first perfect cubes have order 7, and the first nasik ones order 11.
ROW_WALKS = RowWalks(
    (*(Shape(n) for n in (3, 5, 7, 9, 15)), *(Shape(n, 3) for n in (3, 5, 7, 11)), Shape(3, 4)),
)


@dataclass(frozen=True)
class Trial:
    """A walk from the first cell. A walk from any other start is the same walk, shifted."""

    moves: Moves
    path: tuple[Cell, ...]
    _starts: dict[Rule, set[Cell]] = field(default_factory=dict, compare=False, repr=False)
    _lines: dict[Cell, Array] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def of(cls, moves: Moves) -> "Trial":
        """Walk these moves until they are all blocked."""
        return cls(moves, tuple(cell for cell, _ in walk(moves, (0,) * moves.shape.dim)))

    def confirm(self, holds: bool, what: str) -> None:
        """Stop, and name the moves, unless something holds of this walk."""
        if not holds:
            raise CheckError(f"a proof failed its check: {what}, for the moves {self.moves.text()} in a {self.shape}")

    @property
    def shape(self) -> Shape:
        """The order and dimension."""
        return self.moves.shape

    @property
    def fills(self) -> bool:
        """Does it reach every cell?"""
        return len(self.path) == self.shape.size

    @property
    def rows(self) -> Matrix:
        """The rows of A."""
        return self.moves.digit_rows or ()

    @cached_property
    def numbers(self) -> Array:
        """What the walk wrote."""
        array = np.zeros((self.shape.order,) * self.shape.dim, np.int64)
        array[tuple(np.array(self.path).T)] = np.arange(1, len(self.path) + 1)
        return array

    def line_is_magic(self, direction: Cell) -> Array:
        """For each cell, whether the wrapped line through it has the magic sum."""
        if direction not in self._lines:
            sums = self.numbers.take(_wrapped_lines(self.shape, direction)).sum(axis=-1)
            self._lines[direction] = sums == self.shape.magic_constant
        return self._lines[direction]

    def starts(self, rule: Rule) -> set[Cell]:
        """The starts from which all groups of a rule have their share of the magic sum."""
        if rule not in self._starts:
            self._starts[rule] = self._associative_starts() if rule is Rule.MIRROR else self._starts_of_lines(rule)
        return self._starts[rule]

    def _starts_of_lines(self, rule: Rule) -> set[Cell]:
        works = np.ones(self.shape.size, bool)
        for family in _families(self.shape, rule):
            is_magic = self.line_is_magic(family.direction)
            if not is_magic.all():
                works &= is_magic.take(_first_cells_from_each_start(family)).all(axis=-1)
            if not works.any():
                return set()
        return set(compress(_cells(self.shape), works.tolist()))

    def _associative_starts(self) -> set[Cell]:
        """Where each number lies opposite its complement. That of 1 leaves few starts to look at."""
        n = self.shape.order
        cells, path = np.array(_cells(self.shape)), np.array(self.path)
        suspects = cells[((2 * cells + path[-1]) % n == n - 1).all(axis=-1)]
        return {tuple(start.tolist()) for start in suspects if ((2 * start + path + path[::-1]) % n == n - 1).all()}

    def starts_for(self, kind: str) -> set[Cell]:
        """The starts from which the walk writes a body of this kind."""
        if not self.fills or not self.starts(Rule.AXES):
            return set()
        return set.intersection(*map(self.starts, KINDS[kind]))

    @cached_property
    def magic_starts(self) -> set[Cell]:
        """The starts from which the body is magic."""
        return self.starts_for("magic")

    def starts_with_offsets(self, periods: Sequence[int]) -> set[Cell]:
        """The starts from which each digit of the number in the centre is (n-1)/2 mod its period."""
        n, cells = self.shape.order, _cells(self.shape)
        centres = self.numbers[tuple(((n // 2 - np.array(cells)) % n).T)] - 1
        fits = [(centres // n**j % n - n // 2) % step == 0 for j, step in enumerate(periods)]
        return set(compress(cells, np.all(fits, axis=0).tolist()))

    def is_symmetric_from(self, start: Cell) -> bool:
        """Does the walk from this start end opposite it?"""
        return self.position(self.shape.size, start) == self.shape.opposite(start)

    def position(self, number: int, start: Cell) -> Cell:
        """Where the walk from a start writes a number."""
        return tuple([(x + y) % self.shape.order for x, y in zip(start, self.path[number - 1], strict=True)])


class _Walked(Subject):
    """What the walk of a trial writes from one of its magic starts. Its cells are laid out only when needed."""

    def __init__(self, domain: Domain, trial: Trial, start: Cell) -> None:
        super().__init__(domain)
        self._trial, self._start = trial, start

    @property
    def values(self) -> Sequence[int]:
        return list(self._trial.numbers.take(_shifted(self.shape, self._start)).tolist())

    def has(self, name: str) -> bool | None:
        if name != "associative":
            return super().has(name)
        values = self.values  # the lines are known to be magic, which leaves the opposite pairs
        return all(x + y == len(values) + 1 for x, y in zip(values, reversed(values), strict=True))

    def position(self, number: int) -> Cell:
        return self._trial.position(number, self._start)

    def moves(self, notation: str) -> Sequence[Sequence[int]]:
        return self._trial.moves.step if notation == "step" else self._trial.moves.block


@cache
def _shifted(shape: Shape, start: Cell) -> Array:
    """For each cell in reading order, its place when the start is shifted to the first cell."""
    places = np.arange(shape.size).reshape((shape.order,) * shape.dim)
    return np.roll(places, start, tuple(range(shape.dim))).ravel()


@cache
def _wrapped_lines(shape: Shape, direction: Cell) -> Array:
    """For each cell, the places of the wrapped line through it."""
    sides = (shape.order,) * shape.dim
    lines = [x[..., None] + v * np.arange(shape.order) for x, v in zip(np.indices(sides), direction, strict=True)]
    return np.asarray(np.ravel_multi_index(tuple(lines), sides, mode="wrap"))


@cache
def _cells(shape: Shape) -> tuple[Cell, ...]:
    return tuple(shape.cells())


@cache
def _families(shape: Shape, rule: Rule) -> tuple[Family, ...]:
    return tuple(families(shape, frozenset([rule])))


@cache
def _first_cells_from_each_start(family: Family) -> Array:
    """For each start, the places where the family's lines begin, shifted so that the start is the first cell."""
    n, starts = family.shape.order, np.array(_cells(family.shape))
    firsts = np.array([family.start(k) for k in range(len(family))])
    places = np.zeros((len(starts), len(firsts)), np.int64)
    for first, start in zip(firsts.T, starts.T, strict=True):
        places = places * n + ((first - np.arange(n)[:, None]) % n)[start]
    return places


@cache
def trials() -> tuple[Trial, ...]:
    """Every combination of the smallest shapes, and a fixed sample of composite orders and cubes."""
    combinations, random = [moves for shape in COMPLETE for moves in all_moves(shape)], Random(0)
    for shape in _SAMPLED:
        for _ in range(_SAMPLE):
            entries = [[random.randrange(shape.order) for _ in range(shape.dim)] for _ in range(shape.dim)]
            combinations.append(read_moves(entries, shape.order))
        combinations += (found.moves for found in list_jumps(shape.order, shape.dim, sample=_SAMPLE, seed=0))
    return tuple(map(Trial.of, combinations))


@cache
def filling_trials() -> tuple[Trial, ...]:
    """The walks that fill their body."""
    return tuple(trial for trial in trials() if trial.fills)


@cache
def common_factor(row: Vector, n: int, rule: Rule) -> int:
    """The lcm of gcd(row.v, n) over the directions v of a rule."""
    return lcm(*(gcd(dot(row, direction), n) for direction in directions(rule, len(row))))


def all_rows_of_units(shape: Shape) -> Iterator[Vector]:
    """The rows for A that begin with 1, up to signs and the order of the entries."""
    units = [x for x in range(1, shape.order // 2 + 1) if gcd(x, shape.order) == 1]
    return ((1, *rest) for rest in combinations_with_replacement(units, shape.dim - 1))


@cache
def rows_of_units(shape: Shape) -> tuple[Vector, ...]:
    """A row for A from each set of those that differ by signs, by the order of the entries and by a unit factor.

    >>> rows_of_units(Shape(7, 3))
    ((1, 1, 1), (1, 1, 2), (1, 1, 3), (1, 2, 3))
    """
    n = shape.order

    def scaled(row: Vector, unit: int) -> Vector:
        return tuple(sorted(min(x * unit % n, -x * unit % n) for x in row))

    return tuple(row for row in all_rows_of_units(shape) if all(row <= scaled(row, pow(x, -1, n)) for x in row))


@cache
def row_trials() -> tuple[Trial, ...]:
    """A walk for each such row. The other rows of its A differ from that in one sign."""
    return tuple(Trial.of(moves_from_row(shape, row)) for shape in ROW_WALKS.shapes for row in rows_of_units(shape))


def confirm_on_trials(formula: str) -> None:
    """Evaluate a formula on each magic body that a trial writes, from any start."""
    statements: dict[Shape, Statement] = {}
    for trial in filling_trials():
        if trial.shape not in statements:
            statements[trial.shape] = read_statement(formula, Domain.normal(trial.shape, jumps=True))
        statement = statements[trial.shape]
        bodies = (_Walked(statement.domain, trial, start) for start in trial.magic_starts)
        trial.confirm(all(map(statement.truth_for, bodies)), formula)
