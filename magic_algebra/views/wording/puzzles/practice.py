"""What the levels need, and what the game says."""

from magic_algebra.core.shapes import cell_name
from magic_algebra.core.values import pretty
from magic_algebra.puzzles import practice
from magic_algebra.views.wording import words
from magic_algebra.views.wording.certificates import with_article

_NEEDS_AT_ORDER_3 = {
    1: "line sums",
    2: "S = 3M, the line sum is three times the centre",
    3: "Lemmas 2 and 3",
    4: "three givens, and elimination or a chain of lemmas",
}
_NEEDS_AT_LARGER_ORDERS = {
    1: "line sums",
    2: "crossing lines",
    3: "elimination",
    4: "elimination that draws on most of the clues",
}


@words.register
def _needs(fact: practice.Needs) -> str:
    return _NEEDS_AT_ORDER_3[fact.level] if fact.order == 3 else _NEEDS_AT_LARGER_ORDERS[fact.level]


@words.register
def _free_choice(fact: practice.FreeChoice) -> str:
    if fact.centre_is_fixed:
        return f"The givens fix only the centre. You may choose one more cell, such as {cell_name(fact.cell)} = 0."
    return "You may choose the centre. 0 is easiest: then every line adds up to 0."


@words.register
def _changed_given(fact: practice.ChangedGiven) -> str:
    return f"{cell_name(fact.cell)} was given as {pretty(fact.given)}, but you put {pretty(fact.typed)} there."


@words.register
def _uneven_lines(fact: practice.UnevenLines) -> str:
    line = with_article(fact.line)
    return f"Row 1 adds up to {pretty(fact.first_sum)}, but {line} adds up to {pretty(fact.total)}."


@words.register
def _guess_spoils_line(fact: practice.GuessSpoilsLine) -> str:
    return (
        f"With {pretty(fact.guess)} there, {with_article(fact.line)} adds up to {pretty(fact.total)}, "
        f"but the clues make S = {pretty(fact.line_sum)}."
    )


@words.register
def _guess_clashes(fact: practice.GuessClashes) -> str:
    return f"With {pretty(fact.guess)} there, {fact.clash}."
