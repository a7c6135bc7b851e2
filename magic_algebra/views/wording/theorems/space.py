"""Theorems 1 and 2 and Corollary 1.1, in words."""

from collections.abc import Mapping

from magic_algebra.core.forms import Form
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import CENTRE, LETTERS, SQUARE
from magic_algebra.core.values import pretty
from magic_algebra.theorems import facts
from magic_algebra.views.wording import figures, words
from magic_algebra.views.wording.certificates import recipe_text

_BASIS_LABELS = ("(7)", "(11)", "(12)")


@words.register
def _two_squares(fact: facts.TwoSquares) -> str:
    return "Take magic squares a and b with line sums S and T, and any numbers x and y."


@figures.register
def _both_rows(fact: facts.TwoSquares) -> tuple[Figure, ...]:
    return tuple(
        Figure(SQUARE, {cell: str(letter) for cell, letter in square.items()}, frozenset(fact.row), name)
        for name, square in (("a", fact.a), ("b", fact.b))
    )


@words.register
def _mixed_row(fact: facts.MixedRow) -> str:
    total = " + ".join(f"({cell})" for cell in fact.cells)
    return f"In x*a + y*b, row 1 adds up to {total}."


@words.register
def _reordered(fact: facts.Reordered) -> str:
    in_a, in_b = " + ".join(map(str, fact.a)), " + ".join(map(str, fact.b))
    return f"Reordered, that is x*({in_a}) + y*({in_b}) = x*S + y*T."


@words.register
def _every_line_alike(fact: facts.EveryLineAlike) -> str:
    return (
        f"The same holds on all {fact.count} lines, so x*a + y*b is magic. Take x = y = 1 for a sum, y = 0 for a "
        "multiple."
    )


@words.register
def _square_of_ones(fact: facts.SquareOfOnes) -> str:
    return f"Square (7) is magic, with line sum {fact.line_sum}."


@figures.register
def _ones(fact: facts.SquareOfOnes) -> tuple[Figure, ...]:
    return (Figure.of(fact.square, "(7)"),)


@words.register
def _centre_taken_off(fact: facts.CentreTakenOff) -> str:
    return "By Theorem 1, a magic square less M times (7) is magic. Its centre is M - M = 0."


@figures.register
def _shifted_square(fact: facts.CentreTakenOff) -> tuple[Figure, ...]:
    return (Figure(SQUARE, {cell: form.text(LETTERS) for cell, form in fact.cells.items()}, frozenset([CENTRE])),)


@words.register
def _null_space(fact: facts.NullSpace) -> str:
    dimension = fact.space.dimension
    return (
        f"The {fact.equations} lines give {fact.equations} equations in {fact.unknowns} unknowns, the cells and S. "
        f"sympy finds rank {fact.unknowns - dimension}, so the solutions have {dimension} dimensions. Fixing the "
        "centre and the two top corners picks this basis; (12) is (11) turned a quarter clockwise."
    )


@figures.register
def _basis(fact: facts.NullSpace) -> tuple[Figure, ...]:
    fixed = [CENTRE, *fact.space.free_cells]
    return tuple(Figure.of(square, label, fixed) for square, label in zip(fact.space.basis, _BASIS_LABELS, strict=True))


@words.register
def _general_is_magic(fact: facts.GeneralIsMagic) -> str:
    return "By Theorem 1, M*(7) + A*(11) + B*(12) is magic for all M, A and B."


@figures.register(facts.GeneralIsMagic)
@figures.register(facts.NoMultiples)
def _general_form(fact: facts.GeneralIsMagic | facts.NoMultiples) -> tuple[Figure, ...]:
    return (Figure.of(fact.general, "(13)"),)


def _readings(readings: Mapping[str, Form]) -> str:
    return ", ".join(f"{name} = {reading.text(LETTERS)}" for name, reading in readings.items())


@words.register
def _parameters_read(fact: facts.ParametersRead) -> str:
    return (
        f"Now take any magic square, and put {_readings(fact.readings)}. Then its centre and top corners are as in "
        "(13). So are the rest:"
    )


@words.register
def _cell_agrees(fact: facts.CellAgrees) -> str:
    in_cells, recipe = pretty(fact.in_cells.text(LETTERS)), recipe_text(fact.certificate.terms)
    return f"{LETTERS[fact.cell]} = {in_cells} = {pretty(fact.entry)}: {recipe}."


@words.register
def _parameters_unique(fact: facts.ParametersUnique) -> str:
    return f"No other M, A and B would do: in (13) the centre is M, and {_readings(fact.readings)}."
