"""Setting puzzles whose answer is proven unique, graded by the reasoning that they need."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import lcm
from random import Random

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import CheckError, InputError
from magic_algebra.core.facts import Step
from magic_algebra.core.shapes import SQUARE, Cell, Shape
from magic_algebra.core.values import Value
from magic_algebra.formats.grids import Grid
from magic_algebra.language.domain import Domain
from magic_algebra.linear.residuals import choose, residuals_of
from magic_algebra.linear.spaces import basis
from magic_algebra.puzzles.algebra import reduce
from magic_algebra.puzzles.deductions import Deductions, relations
from magic_algebra.puzzles.explaining import explain
from magic_algebra.puzzles.practice import Needs
from magic_algebra.puzzles.solving import solve
from magic_algebra.puzzles.statement import Puzzle

__all__ = ["LEVELS", "Exercise", "make_puzzles", "random_square"]

LEVELS = (1, 2, 3, 4)
_MAGIC = ("magic",)
_TRIES = 20_000


@dataclass(frozen=True)
class Exercise(Drawn):
    """A grid with one completion, the answer to its ``?``, and the steps to it. ``needs`` names the reasoning."""

    grid: Grid
    level: int
    needs: str
    answer: Value
    solution: Body
    steps: tuple[Step, ...]


def random_square(order: int, random: Random, size: int = 0) -> Body:
    """A magic square of small, positive, distinct whole numbers; ``size`` widens their range."""
    space = basis(order)
    scale = lcm(*(weight.denominator for form in space.forms.values() for weight in form.values()))
    spread = 3 * order + size
    while True:
        body = space.member([0, *(scale * random.randint(-spread, spread) for _ in space.free_cells)])
        values = body.values()
        if len(set(values)) == len(values):
            return body.rescale(1, random.randint(1, 9 + size) - min(values))
        spread += order**2 // 12


def _clues(shape: Shape, spare: int, random: Random) -> frozenset[Cell]:
    """Just enough cells to fix the square, and some to spare."""
    cells, chosen = list(shape.cells()), []
    residuals = residuals_of(list(basis(shape.order).forms.values()))
    for index in random.sample(range(shape.size), shape.size):
        if index in residuals:
            residuals = choose(residuals, residuals[index])
            chosen.append(cells[index])
    return frozenset([*chosen, *random.sample([cell for cell in cells if cell not in chosen], spare)])


class _Grader:
    """The level of each blank, given the cells that hold clues."""

    def __init__(self, shape: Shape, clues: Sequence[Cell]) -> None:
        usable = relations(shape, _MAGIC)
        self._shape = shape
        self._second_rule = "lemma-1" if shape == SQUARE else "crossing"
        self._by_lines = Deductions([r for r in usable if r.rule == "line-sum"], clues)
        self._by_second_rule = Deductions([r for r in usable if r.rule in ("line-sum", self._second_rule)], clues)
        self._best = Deductions(usable, clues)
        self._reduction = reduce(shape, _MAGIC, clues)

    def level(self, cell: Cell) -> int | None:
        """That of the simplest rules that reach the cell; None if its shortest route would not show that level."""
        route = [self._best.relation(variable).rule for variable in self._best.route([cell])]
        rules, plain = set(route), {"line-sum", "crossing"}
        if cell in self._by_lines:
            return 1 if rules <= plain else None
        if cell in self._by_second_rule:
            return 2 if self._second_rule in rules and rules <= plain | {self._second_rule} else None
        if self._shape != SQUARE:
            return self._elimination_level(cell)
        if rules.isdisjoint({"lemma-2", "lemma-3"}):
            return None
        return 4 if len(route) >= 3 else 3

    def _elimination_level(self, cell: Cell) -> int | None:
        if cell in self._best:
            return None
        clues_used = len(self._reduction.form(cell))
        return 3 if clues_used <= self._shape.size // 2 - 2 else 4


@lru_cache(maxsize=1024)
def _levels(shape: Shape, clues: frozenset[Cell]) -> dict[Cell, int | None]:
    grader = _Grader(shape, sorted(clues))
    return {cell: grader.level(cell) for cell in shape.cells() if cell not in clues}


def _checked_exercise(body: Body, clues: frozenset[Cell], asked: Cell, level: int) -> Exercise:
    shape = body.shape
    grid = Grid.of(shape, {cell: body[cell] for cell in clues}, [asked])
    solution = solve(grid)
    if solution.status != "unique" or solution.solutions != (body,):
        raise CheckError("a puzzle that was set is not unique")
    puzzle = Puzzle(grid, Domain(shape)).asking([])
    steps = explain(puzzle, reduce(shape, _MAGIC, puzzle.knowns), [{}], simplest=level <= 2)
    return Exercise(grid, level, str(Needs(level, shape.order)), body[asked], body, tuple(steps))


def _exercise(shape: Shape, level: int, random: Random, size: int) -> Exercise:
    most_spare = 2 if shape == SQUARE else shape.order // 2
    for _ in range(_TRIES):
        spare = random.randint(0, most_spare) if level == 1 else 0
        clues = _clues(shape, spare, random)
        fitting = [cell for cell, found in _levels(shape, clues).items() if found == level]
        if fitting:
            asked = random.choice(fitting)
            return _checked_exercise(random_square(shape.order, random, size), clues, asked, level)
    raise InputError(f"found no puzzle of level {level} at order {shape.order}; try another level")


def make_puzzles(count: int = 1, level: int = 1, order: int = 3, *, seed: int | None = None) -> list[Exercise]:
    """Different puzzles of a level from 1 to 4. Each is solved before it is handed out.

    >>> make_puzzles(level=2, seed=1)[0].needs
    'S = 3M, the line sum is three times the centre'
    """
    if level not in LEVELS:
        raise InputError(f"no level {level}: " + "; ".join(f"{number} is {Needs(number)}" for number in LEVELS))
    if order < 3 or count < 0:
        raise InputError("puzzles need an order from 3 up, and their number cannot be negative")
    limits.PUZZLE_ORDER.require(order)
    limits.SAMPLE.require(count)
    random, found = Random(seed), dict[Grid, Exercise]()
    while len(found) < count:
        exercise = _exercise(Shape(order), level, random, len(found) // 50)
        found[exercise.grid] = exercise
    return list(found.values())
