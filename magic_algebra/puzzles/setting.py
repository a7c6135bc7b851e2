"""Setting puzzles whose answer is proven unique, graded by the reasoning that they need."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from magic_algebra.core.bodies import Body
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import CheckError, InputError
from magic_algebra.core.facts import Step
from magic_algebra.core.values import Value
from magic_algebra.formats.grids import Grid
from magic_algebra.formats.numbers import NumberSet
from magic_algebra.language.domain import Domain
from magic_algebra.puzzles.algebra import reduction_of
from magic_algebra.puzzles.explaining import explain
from magic_algebra.puzzles.sheets.choices import Choices, Levels, Numbers, read_choices, spread
from magic_algebra.puzzles.sheets.drafts import Draft, Drafter
from magic_algebra.puzzles.sheets.facts import Needs, TooFewPuzzles
from magic_algebra.puzzles.sheets.layouts import Grader, shows_level
from magic_algebra.puzzles.solving import solve
from magic_algebra.puzzles.statement import Puzzle, Solution

__all__ = ["Exercise", "Worksheet", "exercises", "make_puzzles"]

_TRIES = 50  # for terms in x that fix x by the rules of the level


@dataclass(frozen=True)
class Exercise(Drawn):
    """A grid with one completion, the answer to its ``?``, and the steps to it. ``needs`` names the reasoning.

    Where the whole square is asked for, ``answer`` is None. ``letters`` has the value of x, if the clues fix it.
    ``numbers`` is the set that was chosen. With ``set_gives_away``, whoever is told that set needs an easier level.
    """

    grid: Grid
    level: int
    needs: str
    answer: Value | None
    solution: Body
    steps: tuple[Step, ...]
    letters: Mapping[str, Value] = field(default_factory=dict, hash=False)
    numbers: Numbers | None = None
    set_gives_away: bool = False


class Worksheet(Drawn, list[Exercise]):
    """A list that shows itself as ``puzzle`` does: the puzzles, and then their key."""


def _key_steps(solution: Solution, level: int, hides_x: bool) -> tuple[Step, ...]:
    """Those of ``solve``, unless they take a short cut that pupils at this level do not know, or do without x."""
    grid = solution.grid
    crossing_is_known = level > (2 if grid.shape.order == 3 else 1)
    rules = {step.rule for step in solution.steps}
    simplest = "crossing" in rules and not crossing_is_known
    if not simplest and (not hides_x or "letters" in rules):
        return solution.steps
    puzzle = Puzzle(grid, Domain(grid.shape)).asking([])
    goals = list(grid.asked) or None  # the steps to a goal find every letter on the way
    return tuple(explain(puzzle, reduction_of(puzzle), [solution.letters], simplest, goals))


def _exercise(grid: Grid, draft: Draft, level: int, choices: Choices) -> Exercise | None:
    """The puzzle, solved. None if its terms in x leave x open, or fix it by the rules of another level."""
    solution = solve(grid)
    is_unique = solution.status == "unique" and solution.solutions == (draft.square,)
    if choices.hides_x and not is_unique:
        return None
    if not is_unique:
        raise CheckError("a puzzle that was set is not unique")
    steps = _key_steps(solution, level, choices.hides_x)
    if choices.hides_x and not shows_level(steps, level, grid.shape):
        return None
    clues, asked = draft.layout
    return Exercise(
        grid,
        level,
        needs=str(Needs(level, grid.shape.order)),
        answer=None if asked is None else draft.square[asked],
        solution=draft.square,
        steps=steps,
        letters=solution.letters,
        numbers=choices.numbers,
        set_gives_away=choices.fixes_line_sum and not Grader(grid.shape, clues).holds_with_line_sum(asked, level),
    )


def _of_level(drafter: Drafter, level: int, choices: Choices) -> Iterator[Exercise]:
    failures = 0
    for draft in drafter.drafts(level):
        if exercise := _exercise(drafter.grid(draft), draft, level, choices):
            failures = 0
            yield exercise
        elif (failures := failures + 1) > _TRIES:
            return


def exercises(choices: Choices, levels: Sequence[int], seed: int | None) -> Iterator[Exercise]:
    """A puzzle for each of these levels, solved when its turn comes. Unfit numbers are refused before the first."""
    if not levels:
        return
    drafter = Drafter(choices, levels, Random(seed))
    for level, wanted in Counter(levels).items():
        found = 0
        for exercise in islice(_of_level(drafter, level, choices), wanted):
            found += 1
            yield exercise
        if found < wanted:
            raise InputError(str(TooFewPuzzles(level, wanted, found)))


def make_puzzles(
    count: int | None = None,
    level: Levels = 1,
    order: int = 3,
    *,
    seed: int | None = None,
    numbers: NumberSet | None = None,
    terms: bool = False,
    complete: bool = False,
) -> Worksheet:
    """Different puzzles of a level from 1 to 4, or spread over levels such as ``"1..3"``; by default one of each.

    All cells come from ``numbers``, each at most once. With ``terms`` they are terms such as 2x + 1; with both, some
    clues are terms, and x is to be found. ``complete`` asks for the whole square. Each puzzle is solved before it is
    handed out.

    >>> make_puzzles(level=2, seed=1)[0].needs
    'S = 3M, the line sum is three times the centre'
    >>> [exercise.level for exercise in make_puzzles(4, "1..2", numbers="-9..5")]
    [1, 1, 2, 2]
    """
    choices = read_choices(level, order, numbers=numbers, terms=terms, complete=complete)
    return Worksheet(exercises(choices, spread(choices.levels, len(choices.levels) if count is None else count), seed))
