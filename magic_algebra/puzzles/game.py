"""The rules of the game: what is asked, which answers are right, and why a miss is one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from magic_algebra.core.bodies import Body
from magic_algebra.core.errors import InputError
from magic_algebra.core.facts import Fact, Step
from magic_algebra.core.forms import Form, Variable
from magic_algebra.core.kinds import equations, rules_of
from magic_algebra.core.shapes import CENTRE, SQUARE
from magic_algebra.core.sums import first_sum, wrong_lines
from magic_algebra.core.values import Value, is_zero
from magic_algebra.formats.grids import Grid
from magic_algebra.formats.numbers import Progression
from magic_algebra.puzzles.algebra import evaluate, reduce
from magic_algebra.puzzles.setting import Exercise, exercises
from magic_algebra.puzzles.sheets.answers import cells_in, read_answer, read_square
from magic_algebra.puzzles.sheets.choices import LEVELS, Choices, Numbers, spread
from magic_algebra.puzzles.sheets.facts import ChangedGiven, FreeChoice, GuessBreaksRule, GuessSpoilsLine, UnevenLines
from magic_algebra.puzzles.sheets.layouts import MAGIC
from magic_algebra.puzzles.sheets.squares import Stock
from magic_algebra.puzzles.solving import solve
from magic_algebra.puzzles.statement import letters_in, put

__all__ = ["HARDEST", "Challenge", "challenges"]

HARDEST = max(LEVELS) + 1
_HARDEST_NUMBERS = Numbers(Progression(1, 1, 99))


@dataclass(frozen=True)
class Challenge:
    """A grid to answer: its ``?``, or else all of it. At the hardest level, ``solution`` is just one of many.

    ``letters`` has the value of x, if the clues fix it.
    """

    grid: Grid
    solution: Body
    hints: tuple[Step, ...]
    level: int = HARDEST
    letters: Mapping[str, Value] = field(default_factory=dict, hash=False)

    def _miss_in_square(self, typed: Body) -> Fact | None:
        decimals = self.grid.decimals
        body = Body.from_flat(typed.shape, (put(value, self.letters) for value in typed.values()))
        for cell, given in self.grid.givens.items():
            if not is_zero(body[cell] - self.solution[cell]):
                return ChangedGiven(cell, given, typed[cell], decimals)
        line = next(wrong_lines(body, rules_of(MAGIC), first_sum(body)), None)
        return None if line is None else UnevenLines(line.name, line.sum, line.wanted, decimals)

    def _miss_in_cell(self, guess: Value) -> Fact | None:
        shape, cell, decimals = self.grid.shape, self.grid.asked[0], self.grid.decimals
        if is_zero(guess - self.solution[cell]):
            return None
        clues: dict[Variable, Value] = {given: self.solution[given] for given in self.grid.givens}
        tried = clues | {cell: guess}
        for line in equations(shape, MAGIC):
            if cell in line.form and all(other in tried for other in line.cells):
                total = evaluate(Form.of(*line.cells), tried)
                return GuessSpoilsLine(guess, line.name, total, first_sum(self.solution), decimals)
        rule = (Form.of(cell) - reduce(shape, MAGIC, clues).form(cell)).primitive()
        left, right = (evaluate(side, tried) for side in rule.sides())
        return GuessBreaksRule(guess, rule, left, right, decimals)

    def is_row(self, text: str) -> bool:
        """Is this one row of a whole square that is asked for, so that more are to come?"""
        return not self.grid.asked and ";" not in text and cells_in(text, self.grid.shape.order) is not None

    def miss(self, text: str) -> Fact | None:
        """Why an answer is wrong, or None if it is right. Raises ``InputError`` if it is no answer at all."""
        shape, letters = self.grid.shape, letters_in(self.grid.givens.values())
        if not self.grid.asked or ";" in text or cells_in(text, shape.size):
            return self._miss_in_square(read_square(text, shape, letters))
        return self._miss_in_cell(read_answer(text, letters - self.letters.keys()))

    @classmethod
    def of(cls, exercise: Exercise) -> Challenge:
        """A puzzle of a worksheet, with its steps for hints."""
        return cls(exercise.grid, exercise.solution, exercise.steps, exercise.level, exercise.letters)


def _open_challenge(body: Body, random: Random) -> Challenge:
    """Two cells of the body. The hints choose one more, and lead to the solution that is shown."""
    *given_cells, spare = random.sample([cell for cell in SQUARE.cells() if cell != CENTRE], 3)
    givens = {cell: body[cell] for cell in given_cells}
    centre_is_fixed = SQUARE.opposite(given_cells[0]) in givens
    choice = spare if centre_is_fixed else CENTRE
    advice = Step(FreeChoice(choice, centre_is_fixed), cell=choice)
    easiest = solve(Grid.of(SQUARE, givens | {choice: 0}))
    return Challenge(Grid.of(SQUARE, givens), easiest.solutions[0], (advice, *easiest.steps))


def _open_challenges(random: Random) -> Iterator[Challenge]:
    while True:
        for body in Stock(SQUARE, _HARDEST_NUMBERS, random):
            yield _open_challenge(body.rotate(random.randrange(4)), random)


def challenges(choices: Choices, count: int, seed: int | None = None) -> Iterator[Challenge]:
    """The puzzles of the worksheet with these choices. The hardest level adds two givens, with any completion."""
    if HARDEST in choices.levels and (choices.shape != SQUARE or choices.numbers or choices.terms):
        raise InputError(
            f"at level {HARDEST} you fill a 3x3 square with any numbers you like, so it does not go with --order, "
            f"--numbers or --terms. Leave these out, or stay with levels 1 to {HARDEST - 1}"
        )
    levels = spread(choices.levels, count)
    yield from map(Challenge.of, exercises(choices, [level for level in levels if level != HARDEST], seed))
    yield from islice(_open_challenges(Random(seed)), levels.count(HARDEST))
