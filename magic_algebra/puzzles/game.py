"""The rules of the game: what is asked, which answers are right, and why a miss is one."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from magic_algebra.checker.wording import with_article
from magic_algebra.core.bodies import Body
from magic_algebra.core.errors import InputError
from magic_algebra.core.kinds import equations, rules_of
from magic_algebra.core.shapes import CENTRE, SQUARE, cell_name
from magic_algebra.core.sums import first_sum, wrong_lines
from magic_algebra.core.values import is_zero, pretty, sentence
from magic_algebra.formats.cells import read_number
from magic_algebra.formats.grids import Grid, read_body
from magic_algebra.puzzles.setting import LEVELS, make_puzzles, random_square
from magic_algebra.puzzles.solving import solve

__all__ = ["HARDEST", "Challenge", "challenges"]

HARDEST = max(LEVELS) + 1


@dataclass(frozen=True)
class Challenge:
    """A grid to answer. With no ``?``, any completion is right, and ``solution`` is just one."""

    grid: Grid
    solution: Body
    hints: tuple[str, ...]

    def _miss_in_square(self, text: str) -> str | None:
        n, words = self.grid.shape.order, text.replace(", ", " ").split()
        if ";" not in text and "[" not in text:
            words = words if len(words) == n * n else text.replace(",", " ").split()
            if len(words) != n * n:
                raise InputError(f"type all {n * n} numbers row by row, such as 8 1 6; 3 5 7; 4 9 2")
            text = self.grid.shape.inline(words)
        body = read_body(text + "\n")
        if body.shape != self.grid.shape:
            raise InputError(f"that is a {body.shape}, and this puzzle is a {self.grid.shape}")
        for cell, value in self.grid.givens.items():
            if not is_zero(body[cell] - value):
                return f"{cell_name(cell)} was given as {pretty(value)}, but you put {pretty(body[cell])} there."
        line = next(wrong_lines(body, rules_of(["magic"]), first_sum(body)), None)
        if line is None:
            return None
        return f"Row 1 adds up to {pretty(line.wanted)}, but {with_article(line.name)} adds up to {pretty(line.sum)}."

    def miss(self, text: str) -> str | None:
        """Why an answer is wrong, or None if it is right. Raises ``InputError`` if it is no answer at all."""
        if not self.grid.asked or ";" in text or len(text.split()) > 3:
            return self._miss_in_square(text)
        cell, guess = self.grid.asked[0], read_number(text.replace(",", "."))
        if guess == self.solution[cell]:
            return None
        tried = Grid.of(self.grid.shape, self.grid.givens | {cell: guess})
        for line in equations(tried.shape, ("magic",)):
            if cell in line.form and all(other in tried.givens for other in line.cells):
                total, wanted = sum(map(tried.givens.__getitem__, line.cells)), first_sum(self.solution)
                return (
                    f"With {pretty(guess)} there, {with_article(line.name)} adds up to {pretty(total)}, but the clues "
                    f"make S = {pretty(wanted)}."
                )
        reason = solve(tried).reason
        return sentence(f"with {pretty(guess)} there, {reason[0].lower()}{reason[1:]}")


def _open_challenge(random: Random) -> Challenge:
    body = random_square(3, random, size=20)
    givens = {cell: body[cell] for cell in random.sample([cell for cell in SQUARE.cells() if cell != CENTRE], 2)}
    grid = Grid.of(SQUARE, givens)
    easiest = solve(grid).example or body
    if SQUARE.opposite(min(givens)) in givens:
        choice = next(cell for cell in SQUARE.cells() if cell not in givens and easiest[cell] == 0)
        advice = f"The givens fix only the centre. You may choose one more cell, such as {cell_name(choice)} = 0."
    else:
        choice, advice = CENTRE, "You may choose the centre. 0 is easiest: then every line adds up to 0."
    steps = solve(Grid.of(SQUARE, givens | {choice: 0})).steps
    return Challenge(grid, easiest, (advice, *(step.text for step in steps)))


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
            yield Challenge(exercise.grid, exercise.solution, tuple(step.text for step in exercise.steps))
