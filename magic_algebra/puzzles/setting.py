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
from magic_algebra.linear.residuals import choose, residuals_of
from magic_algebra.linear.spaces import basis
from magic_algebra.puzzles.algebra import reduce
from magic_algebra.puzzles.deductions import Deductions, relations
from magic_algebra.puzzles.explaining import explain
from magic_algebra.puzzles.solving import solve
from magic_algebra.puzzles.statement import Puzzle

__all__ = ["LEVELS", "Exercise", "make_puzzles", "random_square"]

LEVELS = {
    1: "line sums",
    2: "S = 3M, the line sum is three times the centre",
    3: "Lemmas 2 and 3",
    4: "three givens, and elimination or a chain of lemmas",
}
_LARGER = {1: "line sums", 2: "crossing lines", 3: "elimination", 4: "elimination that draws on most of the clues"}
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


@lru_cache(maxsize=1024)
def _levels(shape: Shape, clues: frozenset[Cell]) -> dict[Cell, int]:
    """Each blank's level: the simplest rules that reach it, provided that the shortest route needs no harder lemma."""
    usable = relations(shape, _MAGIC)
    tiers = [{"line-sum"}, {"line-sum", "lemma-1" if shape == SQUARE else "crossing"}]
    reach = [Deductions([r for r in usable if r.rule in tier], sorted(clues)) for tier in tiers]
    best, reduction, levels = Deductions(usable, sorted(clues)), reduce(shape, _MAGIC, sorted(clues)), {}
    for cell in sorted(set(shape.cells()) - clues):
        rules = [best.relation(variable).rule for variable in best.route([cell])]
        tier = next((number for number, reached in enumerate(reach) if cell in reached), None)
        if tier is not None:
            alike = set(rules) <= tiers[tier] | {"crossing"} and tiers[tier] - {"line-sum"} <= set(rules)
            levels[cell] = tier + 1 if alike else 0
        elif shape != SQUARE:
            levels[cell] = 0 if cell in best else 3 if len(reduction.form(cell)) <= shape.size // 2 - 2 else 4
        elif {"lemma-2", "lemma-3"} & set(rules):
            levels[cell] = 4 if len(rules) >= 3 else 3
    return levels


def _exercise(shape: Shape, level: int, random: Random, size: int) -> Exercise:
    for _ in range(_TRIES):
        spare = random.randint(0, 2 if shape == SQUARE else shape.order // 2) if level == 1 else 0
        clues = _clues(shape, spare, random)
        fitting: Sequence[Cell] = [cell for cell, found in _levels(shape, clues).items() if found == level]
        if fitting:
            asked, body = random.choice(fitting), random_square(shape.order, random, size)
            grid = Grid.of(shape, {cell: body[cell] for cell in clues}, [asked])
            solution = solve(grid)
            if solution.status != "unique" or solution.solutions != (body,):
                raise CheckError("a puzzle that was set is not unique")
            puzzle = Puzzle(grid, _MAGIC).asking([])
            steps = explain(puzzle, reduce(shape, _MAGIC, puzzle.knowns), [{}], simplest=level <= 2)
            return Exercise(
                grid, level, (LEVELS if shape == SQUARE else _LARGER)[level], body[asked], body, tuple(steps)
            )
    raise InputError(f"found no puzzle of level {level} at order {shape.order}; try another level")


def make_puzzles(count: int = 1, level: int = 1, order: int = 3, *, seed: int | None = None) -> list[Exercise]:
    """Different puzzles of a level from 1 to 4. Each is solved before it is handed out.

    >>> make_puzzles(level=2, seed=1)[0].needs
    'S = 3M, the line sum is three times the centre'
    """
    if level not in LEVELS:
        raise InputError(f"no level {level}: " + "; ".join(f"{number} is {needs}" for number, needs in LEVELS.items()))
    if order < 3 or count < 0:
        raise InputError("puzzles need an order from 3 up, and their number cannot be negative")
    limits.PUZZLE_ORDER.require(order)
    limits.SAMPLE.require(count)
    random, found = Random(seed), dict[Grid, Exercise]()
    while len(found) < count:
        exercise = _exercise(Shape(order), level, random, len(found) // 50)
        found[exercise.grid] = exercise
    return list(found.values())
