"""What ``play`` says."""

from magic_algebra.core.errors import InputError
from magic_algebra.core.facts import Fact, Step
from magic_algebra.core.reasons import Figure
from magic_algebra.core.values import sentence
from magic_algebra.puzzles.game import Challenge
from magic_algebra.views.documents import Document, Figures, Paragraph, Steps
from magic_algebra.views.puzzles import grid_figure

__all__ = ["hint", "miss", "question", "right", "rules", "score", "solution", "unreadable"]


def rules() -> Document:
    """Before the first puzzle."""
    return [Paragraph("Every row, column and diagonal has the same sum. Type your answer, or hint, skip or quit.")]


def question(challenge: Challenge, number: int, rounds: int) -> Document:
    """The task and its grid."""
    if challenge.grid.asked:
        task = "Which number belongs where the ? is?"
    else:
        task = "Complete it any way you like, as 8 1 6; 3 5 7; 4 9 2."
    return [Paragraph(f"Puzzle {number} of {rounds}. {task}"), Figures([grid_figure(challenge.grid)])]


def hint(step: Step | None) -> Document:
    """The next hint, if one is left."""
    return [Paragraph(f"Hint: {step.text if step else 'that was the last one.'}")]


def unreadable(error: InputError) -> Document:
    """What was typed is no answer at all."""
    return [Paragraph(f"{sentence(str(error))}. Or type hint, skip or quit.")]


def right() -> Document:
    """The answer is right."""
    return [Paragraph("Right!", "yes")]


def miss(reason: Fact, may_retry: bool) -> Document:
    """Why the answer is wrong."""
    return [Paragraph("Not quite.", "no"), Paragraph(f"{reason} Try again." if may_retry else str(reason))]


def solution(challenge: Challenge) -> Document:
    """All hints, and where they lead."""
    figure = Figure.of(challenge.solution, "a solution", challenge.grid.asked)
    return [Steps(challenge.hints), Figures([figure])]


def score(solved: int, played: int) -> Document:
    """At the end of a round."""
    return [Paragraph(f"Score: {solved} of {played}.")]
