"""The rules of the game: what is asked, which answers are right, and why a miss is one."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from magic_algebra.core.bodies import Body
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import InputError
from magic_algebra.core.facts import Fact, Step
from magic_algebra.core.forms import Rational
from magic_algebra.core.kinds import equations, rules_of
from magic_algebra.core.shapes import CENTRE, SQUARE, Cell, Shape
from magic_algebra.core.sums import first_sum, wrong_lines
from magic_algebra.core.values import is_zero
from magic_algebra.formats.cells import read_number
from magic_algebra.formats.grids import Grid, read_body
from magic_algebra.language.domain import Domain
from magic_algebra.puzzles.algebra import reduce
from magic_algebra.puzzles.clashes import least_clash
from magic_algebra.puzzles.practice import ChangedGiven, FreeChoice, GuessClashes, GuessSpoilsLine, UnevenLines
from magic_algebra.puzzles.setting import LEVELS, make_puzzles, random_square
from magic_algebra.puzzles.solving import solve
from magic_algebra.puzzles.statement import Puzzle

__all__ = ["HARDEST", "Challenge", "challenges"]

HARDEST = max(LEVELS) + 1


def _typed_square(text: str, shape: Shape) -> Body:
    """A whole square, typed with ; between its rows, as nested lists, or as one run of numbers."""
    if ";" not in text and "[" not in text:
        numbers = text.replace(", ", " ").split()  # a comma with no space after it may be a decimal comma
        if len(numbers) != shape.size:
            numbers = text.replace(",", " ").split()
        if len(numbers) != shape.size:
            raise InputError(f"type all {shape.size} numbers row by row, such as 8 1 6; 3 5 7; 4 9 2")
        text = shape.inline(numbers)
    body = read_body(text + "\n")
    if body.shape != shape:
        raise InputError(f"that is a {body.shape}, and this puzzle is a {shape}")
    return body


@dataclass(frozen=True)
class Challenge:
    """A grid to answer. With no ``?``, any completion is right, and ``solution`` is just one."""

    grid: Grid
    solution: Body
    hints: tuple[Step, ...]

    def _miss_in_square(self, body: Body) -> Fact | None:
        for cell, value in self.grid.givens.items():
            if not is_zero(body[cell] - value):
                return ChangedGiven(cell, value, body[cell])
        line = next(wrong_lines(body, rules_of(["magic"]), first_sum(body)), None)
        return None if line is None else UnevenLines(line.name, line.sum, line.wanted)

    def _miss_in_cell(self, guess: Rational) -> Fact | None:
        shape, cell = self.grid.shape, self.grid.asked[0]
        if guess == self.solution[cell]:
            return None
        tried = self.grid.givens | {cell: guess}
        for line in equations(shape, ("magic",)):
            if cell in line.form and all(other in tried for other in line.cells):
                total = sum(tried[other] for other in line.cells)
                return GuessSpoilsLine(guess, line.name, total, first_sum(self.solution))
        puzzle = Puzzle(Grid.of(shape, tried), Domain(shape))
        return GuessClashes(guess, least_clash(puzzle, reduce(shape, puzzle.kinds, puzzle.knowns), Deadline(None)))

    def miss(self, text: str) -> Fact | None:
        """Why an answer is wrong, or None if it is right. Raises ``InputError`` if it is no answer at all."""
        if not self.grid.asked or ";" in text or len(text.split()) > 3:
            return self._miss_in_square(_typed_square(text, self.grid.shape))
        return self._miss_in_cell(read_number(text.replace(",", ".")))


def _open_challenge(random: Random) -> Challenge:
    body = random_square(3, random, size=20)
    givens = {cell: body[cell] for cell in random.sample([cell for cell in SQUARE.cells() if cell != CENTRE], 2)}
    grid = Grid.of(SQUARE, givens)
    easiest = solve(grid).example or body
    centre_is_fixed = SQUARE.opposite(min(givens)) in givens
    choice: Cell = CENTRE
    if centre_is_fixed:
        choice = next(cell for cell in SQUARE.cells() if cell not in givens and easiest[cell] == 0)
    advice = Step(FreeChoice(choice, centre_is_fixed), cell=choice)
    return Challenge(grid, easiest, (advice, *solve(Grid.of(SQUARE, givens | {choice: 0})).steps))


def challenges(level: int, order: int = 3, seed: int | None = None) -> Iterator[Challenge]:
    """An endless supply at a level of ``make_puzzles``, or at the hardest: two givens, and any completion."""
    if not 1 <= level <= HARDEST or (level == HARDEST and order != 3):
        raise InputError(f"the levels are 1 to {HARDEST}, and level {HARDEST} is played at order 3; got level {level}")
    random = Random(seed)
    while True:
        if level == HARDEST:
            yield _open_challenge(random)
        else:
            (exercise,) = make_puzzles(1, level, order, seed=random.getrandbits(64))
            yield Challenge(exercise.grid, exercise.solution, exercise.steps)
