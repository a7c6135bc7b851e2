"""The literal walks on which the written arguments about jumps are checked."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import compress
from random import Random

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.errors import CheckError
from magic_algebra.core.kinds import Rule, families
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.jumps.listing import list_jumps
from magic_algebra.jumps.modular import Matrix
from magic_algebra.jumps.recipes import Moves, read_moves
from magic_algebra.jumps.walking import all_moves, walk
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.reading import read_statement
from magic_algebra.language.statements import Statement
from magic_algebra.theorems.jump_facts import TrialRange

__all__ = ["COMPLETE", "TRIAL_RANGE", "Trial", "confirm_on_trials", "filling_trials", "trials"]

COMPLETE = (Shape(2), Shape(3), Shape(4), Shape(5))
_SAMPLED = (Shape(6), Shape(9), Shape(15), Shape(3, 3), Shape(5, 3))
_SAMPLE = 20
TRIAL_RANGE = TrialRange(COMPLETE, _SAMPLED, _SAMPLE)


@dataclass(frozen=True)
class Trial:
    """A walk from the first cell. A walk from any other start is the same walk, shifted."""

    moves: Moves
    path: tuple[Cell, ...]
    _starts: dict[Rule, set[Cell]] = field(default_factory=dict, compare=False, repr=False)

    def confirm(self, holds: bool, what: str) -> None:
        """Stop, and name the moves, unless something holds of this walk."""
        if not holds:
            raise CheckError(f"a proof failed its check: {what}, for the moves {self.moves.text()} in a {self.shape}")

    @property
    def shape(self) -> Shape:
        """The order and dimension."""
        return self.moves.shape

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
        sums = self.numbers.take(_wrapped_lines(self.shape, direction)).sum(axis=-1)
        return np.asarray(sums == self.shape.magic_constant)

    def starts(self, rule: Rule) -> set[Cell]:
        """The starts from which all lines of a rule have the magic sum."""
        if rule not in self._starts:
            sums = self.numbers.take(_lines_from_each_start(self.shape, rule)).sum(axis=-1)
            works = (sums == self.shape.magic_constant).all(axis=-1)
            self._starts[rule] = set(compress(self.shape.cells(), works.tolist()))
        return self._starts[rule]

    @cached_property
    def magic_starts(self) -> set[Cell]:
        """The starts from which the body is magic."""
        return self.starts(Rule.DIAGONALS) & self.starts(Rule.AXES)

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
def _lines_from_each_start(shape: Shape, rule: Rule) -> Array:
    """For each start, the places of the rule's lines, shifted so that the start is the first cell."""
    cells = np.array(list(shape.cells()))
    return np.stack(
        [
            _wrapped_lines(shape, family.direction)[tuple(((family.start(k) - cells) % shape.order).T)]
            for family in families(shape, frozenset([rule]))
            for k in range(len(family))
        ],
        axis=1,
    )


@cache
def trials() -> tuple[Trial, ...]:
    """Every combination of the smallest shapes, and a fixed sample of composite orders and cubes."""
    combinations, random = [moves for shape in COMPLETE for moves in all_moves(shape)], Random(0)
    for shape in _SAMPLED:
        for _ in range(_SAMPLE):
            entries = [[random.randrange(shape.order) for _ in range(shape.dim)] for _ in range(shape.dim)]
            combinations.append(read_moves(entries, shape.order))
        combinations += (found.moves for found in list_jumps(shape.order, shape.dim, sample=_SAMPLE, seed=0))
    return tuple(Trial(moves, tuple(cell for cell, _ in walk(moves, (0,) * moves.shape.dim))) for moves in combinations)


@cache
def filling_trials() -> tuple[Trial, ...]:
    """The walks that fill their body."""
    return tuple(trial for trial in trials() if len(trial.path) == trial.shape.size)


def confirm_on_trials(formula: str) -> None:
    """Evaluate a formula on each magic body that a trial writes, from any start."""
    statements: dict[Shape, Statement] = {}
    for trial in filling_trials():
        if trial.shape not in statements:
            statements[trial.shape] = read_statement(formula, Domain.normal(trial.shape, jumps=True))
        statement = statements[trial.shape]
        bodies = (_Walked(statement.domain, trial, start) for start in trial.magic_starts)
        trial.confirm(all(map(statement.truth_for, bodies)), formula)
