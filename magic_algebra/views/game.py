"""What ``play`` says."""

from magic_algebra.core.errors import InputError
from magic_algebra.core.facts import Fact, Step
from magic_algebra.core.reasons import Figure
from magic_algebra.core.values import sentence
from magic_algebra.puzzles.game import HARDEST, Challenge
from magic_algebra.puzzles.sheets.choices import Choices
from magic_algebra.views.documents import Document, Figures, Paragraph, Steps
from magic_algebra.views.puzzles import grid_figure
from magic_algebra.views.worksheets import numbers_sentence, task

__all__ = ["hint", "miss", "question", "right", "rules", "score", "solution", "unreadable"]


def rules(choices: Choices) -> Document:
    """Before the first puzzle. A set that tells the line sum is named at level 1 only."""
    sentences = [
        "Every row, column and diagonal has the same sum.",
        numbers_sentence(choices.numbers, gives_away=choices.fixes_line_sum and choices.levels[-1] > 1),
        "Type your answer, or hint, skip or quit.",
    ]
    return [Paragraph(" ".join(filter(None, sentences)))]


def question(challenge: Challenge, number: int, rounds: int) -> Document:
    """The task and its grid."""
    sentences = [f"Puzzle {number} of {rounds}, level {challenge.level}."]
    if challenge.level == HARDEST:
        sentences.append("Complete it any way you like, as 8 1 6; 3 5 7; 4 9 2.")
    else:
        sentences.append(task(challenge.grid, challenge.letters))
        if not challenge.grid.asked:
            sentences.append("Type the whole square, a row to a line, with a comma and a space between cells.")
        elif challenge.letters:
            sentences.append("Type that number.")
    return [Paragraph(" ".join(sentences)), Figures([grid_figure(challenge.grid)])]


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
    caption = "a solution" if challenge.level == HARDEST else "the solution"
    figure = Figure.of(challenge.solution, caption, challenge.grid.asked, challenge.grid.decimals)
    return [Steps(challenge.hints), Figures([figure])]


def score(solved: int, played: int) -> Document:
    """At the end of a round."""
    return [Paragraph(f"Score: {solved} of {played}.")]
