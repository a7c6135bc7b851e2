"""Worksheets and their answer keys."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from magic_algebra.core.reasons import Figure
from magic_algebra.core.sums import first_sum
from magic_algebra.core.values import Value, is_rational, listing, pretty, show
from magic_algebra.formats.grids import Grid
from magic_algebra.puzzles.setting import Exercise
from magic_algebra.puzzles.sheets.choices import Numbers
from magic_algebra.views.documents import Document, Figures, Heading, Json, Paragraph, Steps, cells_json, steps_json
from magic_algebra.views.puzzles import grid_figure

__all__ = ["Part", "numbers_sentence", "task", "worksheet_document", "worksheet_json"]

Part: TypeAlias = Literal["sheet", "key", "both"]

_RULE = "In each square, every row, every column and both diagonals have the same sum."
_NAME_AND_DATE = f"Name: {'_' * 36}   Date: {'_' * 16}"


def task(grid: Grid, letters: Mapping[str, Value]) -> str:
    """What to do with a grid, whose clues fix these letters."""
    if letters:
        rest = "the number that belongs where the ? is" if grid.asked else "fill in every number"
        return f"Find x, and {rest}."
    noun = "number" if all(map(is_rational, grid.givens.values())) else "term"
    return f"Which {noun} belongs where the ? is?" if grid.asked else f"Fill in the missing {noun}s."


def numbers_sentence(numbers: Numbers | None, gives_away: bool) -> str:
    """What pupils are told of the set. It is not named if that would make a puzzle easier than its level."""
    if numbers is None:
        return ""
    if gives_away:
        return "No number stands twice in a square."
    return f"Each square is made from {numbers}, with no number twice."


def _levels(exercises: Sequence[Exercise]) -> str:
    first, last = exercises[0].level, exercises[-1].level
    return f"level {first}" if first == last else f"levels {first} to {last}"


def _captions(exercises: Sequence[Exercise]) -> list[str]:
    is_mixed = exercises[0].level != exercises[-1].level
    return [f"Puzzle {k}, level {e.level}" if is_mixed else f"Puzzle {k}" for k, e in enumerate(exercises, 1)]


def _sheet(exercises: Sequence[Exercise], paper: bool) -> Document:
    first = exercises[0]
    sentences = [_RULE, numbers_sentence(first.numbers, any(exercise.set_gives_away for exercise in exercises))]
    if first.letters and len(exercises) > 1:
        sentences.append("The letter x stands for a number, which differs from puzzle to puzzle.")
    sentences.append(task(first.grid, first.letters))
    figures = map(grid_figure, (exercise.grid for exercise in exercises), _captions(exercises))
    document: Document = [Heading(f"Magic squares, {_levels(exercises)}")]
    if paper:
        document.append(Paragraph(_NAME_AND_DATE))
    return [*document, Paragraph(" ".join(filter(None, sentences))), Figures(list(figures), to_fill=True)]


def _result(exercise: Exercise) -> str:
    """The answers, or the line sum where the square is the answer."""
    decimals = exercise.grid.decimals
    found = dict(exercise.letters)
    if exercise.answer is None:
        found["S"] = first_sum(exercise.solution)
    else:
        found["?"] = exercise.answer
    return listing(f"{name} = {pretty(value, decimals)}" for name, value in found.items())


def _key_notes(exercises: Sequence[Exercise]) -> Document:
    needs = {exercise.level: exercise.needs for exercise in exercises}
    notes: Document = [Paragraph(" ".join(f"Level {level} needs {what}." for level, what in needs.items()))]
    if spoiled := [exercise for exercise in exercises if exercise.set_gives_away]:
        notes.append(
            Paragraph(
                f"The squares are made from {spoiled[0].numbers}. The sheet does not say so: their total gives the "
                f"line sum away, and that would make {_levels(spoiled)} easier."
            )
        )
    return notes


def _key(exercises: Sequence[Exercise], is_apart: bool) -> Document:
    """The completed squares at a glance, then the steps to each."""
    squares = [
        Figure.of(exercise.solution, caption, exercise.grid.asked, exercise.grid.decimals)
        for exercise, caption in zip(exercises, _captions(exercises), strict=True)
    ]
    title = f"Answer key: magic squares, {_levels(exercises)}" if is_apart else "Answer key"
    document: Document = [
        Heading(title, new_page=not is_apart),
        *_key_notes(exercises),
        Figures(squares),
        Paragraph("In the steps, S is the line sum, and a[1,2] is the cell in row 1 and column 2.", "aside"),
    ]
    for k, exercise in enumerate(exercises, 1):
        document += [Paragraph(f"Puzzle {k}: {_result(exercise)}", "yes"), Steps(exercise.steps)]
    return document


def worksheet_document(exercises: Sequence[Exercise], part: Part = "both", paper: bool = False) -> Document:
    """The puzzles, their answer key, or both. On ``paper`` the sheet has a line for the name and the date."""
    if not exercises:
        return []
    sheet = [] if part == "key" else _sheet(exercises, paper)
    key = [] if part == "sheet" else _key(exercises, is_apart=part == "key")
    return [*sheet, *key]


def _exercise_json(exercise: Exercise, part: Part) -> Json:
    grid = str(exercise.grid)
    if part == "sheet":
        return {"grid": grid, "level": exercise.level}
    decimals = "." in grid  # as solve writes them, which sees the grid alone
    return {
        "grid": grid,
        "answer": None if exercise.answer is None else show(exercise.answer, decimals),
        "level": exercise.level,
        "solution": cells_json(exercise.solution, decimals),
        "letters": {name: show(value, decimals) for name, value in exercise.letters.items()},
        "steps": steps_json(exercise.steps),
    }


def worksheet_json(exercises: Sequence[Exercise], part: Part = "both", paper: bool = False) -> Json:
    """Each grid as inline text that ``solve`` reads. The sheet alone has no answers."""
    return {"puzzles": [_exercise_json(exercise, part) for exercise in exercises]}
