"""Worksheets and their answer keys."""

from collections.abc import Sequence

from magic_algebra.core.values import pretty, show
from magic_algebra.puzzles.setting import Exercise
from magic_algebra.views.documents import Document, Figures, Heading, Json, Paragraph, Steps, cells_json, steps_json
from magic_algebra.views.puzzles import grid_figure

__all__ = ["worksheet_document", "worksheet_json"]


def worksheet_document(exercises: Sequence[Exercise]) -> Document:
    """The puzzles, then an answer key."""
    if not exercises:
        return []
    document: Document = [
        Heading(f"Magic squares, level {exercises[0].level}"),
        Paragraph(
            "In each square, every row, every column and both diagonals have the same sum. Which number belongs "
            "where the ? is?"
        ),
        Figures([grid_figure(exercise.grid, f"Puzzle {k}") for k, exercise in enumerate(exercises, 1)], to_fill=True),
        Heading("Answer key", new_page=True),
        Paragraph(f"These puzzles need {exercises[0].needs}."),
    ]
    for k, exercise in enumerate(exercises, 1):
        document += [Paragraph(f"Puzzle {k}: ? = {pretty(exercise.answer)}", "yes"), Steps(exercise.steps)]
    return document


def worksheet_json(exercises: Sequence[Exercise]) -> Json:
    """Each grid as inline text that ``solve`` reads."""
    return {
        "puzzles": [
            {
                "grid": str(e.grid),
                "answer": show(e.answer),
                "level": e.level,
                "solution": cells_json(e.solution),
                "steps": steps_json(e.steps),
            }
            for e in exercises
        ]
    }
