"""Theorems 1 and 2 and Corollary 1.1, in words. The squares bear the numbers (6) to (13)."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction

from magic_algebra.core.forms import Rational, join_terms
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import CENTRE, LETTERS, SQUARE, Cell
from magic_algebra.core.values import Value, listing, sentence
from magic_algebra.theorems import space_facts as facts
from magic_algebra.views.wording import figures, words
from magic_algebra.views.wording.certificates import with_article
from magic_algebra.views.wording.subtractions import BASIS_NUMBERS, cell_words, subtraction_figures, subtraction_text


def _sum_of(cells: Iterable[Value]) -> str:
    return " + ".join(map(str, cells))


@words.register
def _two_squares(fact: facts.TwoSquares) -> str:
    return "Take two magic squares: (8) with the line sum S, and (9) with the line sum T."


@figures.register
def _both_squares(fact: facts.TwoSquares) -> tuple[Figure, ...]:
    return Figure.of(fact.a, "(8)"), Figure.of(fact.b, "(9)")


@words.register
def _squares_added(fact: facts.SquaresAdded) -> str:
    return "Add them cell by cell. That gives (10)."


@figures.register
def _total(fact: facts.SquaresAdded) -> tuple[Figure, ...]:
    return (Figure.of(fact.total, "(10)", fact.row),)


@words.register
def _row_of_sum(fact: facts.RowOfSum) -> str:
    return (
        f"Numbers may be added in any order. So row 1 of (10) adds up to ({_sum_of(fact.a)}) + ({_sum_of(fact.b)}) = "
        f"S + T. In the same way, all {fact.lines} lines add up to S + T. So (10) is magic."
    )


@words.register
def _square_multiplied(fact: facts.SquareMultiplied) -> str:
    row = _sum_of(fact.square[cell] for cell in fact.row)
    return (
        f"Now multiply every cell of (8) by any number x. Then row 1 adds up to x*({row}) = x*S, and in the same way "
        "so does every line. This square is magic too."
    )


@figures.register
def _multiple(fact: facts.SquareMultiplied) -> tuple[Figure, ...]:
    cells = {cell: f"x*{fact.square[cell]}" for cell in SQUARE.cells()}
    return (Figure(SQUARE, cells, frozenset(fact.row), "x times (8)"),)


@words.register
def _square_of_ones(fact: facts.SquareOfOnes) -> str:
    return (
        "The simplest magic square is the zero square (6). Add 1 to every cell. That gives (7), which is magic with "
        f"the line sum {fact.line_sum}."
    )


@figures.register
def _zeros_and_ones(fact: facts.SquareOfOnes) -> tuple[Figure, ...]:
    return Figure.of(fact.zeros, "(6)"), Figure.of(fact.ones, "(7)")


@words.register
def _centre_taken_off(fact: facts.CentreTakenOff) -> str:
    return (
        "To subtract M from every cell is to subtract M times (7). By Theorem 1, what is left is magic. Its centre is "
        "M - M = 0."
    )


@figures.register
def _before_and_after(fact: facts.CentreTakenOff) -> tuple[Figure, ...]:
    return Figure.of(fact.square, "magic square"), *subtraction_figures(fact.subtraction)


@words.register
def _every_square(fact: facts.EverySquare) -> str:
    return (
        "Every magic 3x3 square has the form (13), for exactly one choice of three numbers M, A and B. That form is "
        "M*(7) + A*(11) + B*(12), with three squares that the proof shows."
    )


@figures.register(facts.EverySquare)
@figures.register(facts.AddedBack)
def _general_form(fact: facts.EverySquare | facts.AddedBack) -> tuple[Figure, ...]:
    return (Figure.of(fact.general, "(13)"),)


def _partly_known(known: Mapping[Cell, Rational], marked: Iterable[Cell], caption: str = "") -> Figure:
    """A square with * in each cell that is not known yet."""
    return Figure(SQUARE, {cell: str(known.get(cell, "*")) for cell in SQUARE.cells()}, frozenset(marked), caption)


def _after(filling: facts.Filling, caption: str = "") -> Figure:
    return _partly_known(filling.cells, (gap.cell for gap in filling.gaps), caption)


def _gaps(filling: facts.Filling) -> str:
    return listing(f"{with_article(gap.line)} needs {LETTERS[gap.cell]} = {gap.value}" for gap in filling.gaps)


@words.register
def _corner_chosen(fact: facts.CornerChosen) -> str:
    return (
        "We know the magic square (7). Now we build a second one. Give it the centre 0, and put 1 into its top left "
        "corner. A star marks a cell that is not known yet."
    )


@figures.register
def _first_cells(fact: facts.CornerChosen) -> tuple[Figure, ...]:
    return Figure.of(fact.ones, "(7)"), _partly_known(fact.known, fact.known, "the new one")


@words.register
def _opposite_corner(fact: facts.OppositeCornerFollows) -> str:
    return f"By Lemma 1, its line sum must be S = 3M = 0. So {_gaps(fact.filling)}."


@figures.register
def _diagonal(fact: facts.OppositeCornerFollows) -> tuple[Figure, ...]:
    return (_after(fact.filling),)


@words.register
def _rest_follows(fact: facts.RestFollows) -> str:
    return (
        f"Put 0 into the top right corner. Then {_gaps(fact.filling)}. All {fact.lines} lines now add up to 0. This "
        "is the magic square (11)."
    )


@figures.register
def _eleven(fact: facts.RestFollows) -> tuple[Figure, ...]:
    *_, chosen = fact.filling.known
    return _partly_known(fact.filling.known, [chosen]), _after(fact.filling, "(11)")


@words.register
def _square_turned(fact: facts.SquareTurned) -> str:
    return "Turn (11) a quarter turn clockwise. That turns lines into lines, so it gives a third magic square, (12)."


@figures.register
def _twelve(fact: facts.SquareTurned) -> tuple[Figure, ...]:
    top_row, right_column = [(0, k) for k in range(3)], [(k, 2) for k in range(3)]
    return Figure.of(fact.square, "(11)", top_row), Figure.of(fact.turned, "(12)", right_column)


@words.register
def _square_named(fact: facts.SquareNamed) -> str:
    readings = listing(f"{name} = {reading.text(LETTERS)}" for name, reading in fact.readings.items())
    return f"Now take any magic square. Its centre is M. Let {readings}, so that its top corners are M + A and M + B."


@figures.register
def _any_square(fact: facts.SquareNamed) -> tuple[Figure, ...]:
    return (Figure.of(fact.square, marked=[CENTRE, *SQUARE.corners()[:2]]),)


@words.register
def _centre_subtracted(fact: facts.CentreSubtracted) -> str:
    return f"{subtraction_text(fact.subtraction.part)} By Corollary 1.1, what is left is magic."


@words.register
def _corner_subtracted(fact: facts.CornerSubtracted) -> str:
    kept = listing(cell_words(cell, SQUARE) for cell in fact.kept)
    verb = "stay" if len(fact.kept) > 1 else "stays"
    return (
        f"{subtraction_text(fact.subtraction.part)} {sentence(kept)} {verb} 0, as we subtract 0 there. By Theorem 1, "
        "what is left is still magic."
    )


def _as_it_came_about(value: Value, cell: Cell) -> str:
    """The cell's own letter first, and then what was subtracted from it, in turn."""
    if isinstance(value, int | Fraction):
        return str(value)
    weights = {str(letter): int(weight) for letter, weight in value.as_coefficients_dict().items()}
    return join_terms((name, weights[name]) for name in dict.fromkeys([LETTERS[cell], *"MAB"]) if name in weights)


@figures.register(facts.CentreSubtracted)
@figures.register(facts.CornerSubtracted)
def _subtracted(fact: facts.CentreSubtracted | facts.CornerSubtracted) -> tuple[Figure, ...]:
    multiple, left = subtraction_figures(fact.subtraction)
    cells = {cell: _as_it_came_about(fact.subtraction.left[cell], cell) for cell in SQUARE.cells()}
    return multiple, replace(left, content=cells)


@words.register
def _zeros_follow(fact: facts.ZerosFollow) -> str:
    lines = listing(with_article(gap.line) for gap in fact.filling.gaps)
    return (
        "This magic square has the centre 0. So by Lemma 1, each line adds up to 0, and a line with two zeros has a "
        f"third. Go through {lines}: what is left is the zero square (6)."
    )


@figures.register
def _zeros(fact: facts.ZerosFollow) -> tuple[Figure, ...]:
    return _partly_known(fact.filling.known, (), "what is left"), _after(fact.filling, "(6)")


@words.register
def _added_back(fact: facts.AddedBack) -> str:
    return (
        "So the square that we took is the sum of what we subtracted: M*(7) + A*(11) + B*(12). Cell by cell, that sum "
        "is (13)."
    )


@words.register
def _null_space(fact: facts.NullSpace) -> str:
    return (
        f"The algebra program sympy solves the equations of the {fact.lines} lines in its own way. Its solutions, "
        f"called the null space, are the sums of multiples of these {len(fact.squares)} squares. Each is made of (7), "
        "(11) and (12), so sympy finds no square that (13) misses."
    )


@figures.register
def _sympys_basis(fact: facts.NullSpace) -> tuple[Figure, ...]:
    def made_of(coefficients: Iterable[Value]) -> str:
        return join_terms((number, x) for number, x in zip(BASIS_NUMBERS, coefficients, strict=True) if x)

    return tuple(Figure.of(square, made_of(coefficients)) for square, coefficients in fact.squares)
