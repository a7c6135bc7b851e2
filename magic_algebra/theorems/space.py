"""Theorems 1 and 2: sums and multiples of magic 3x3 squares are magic, and three squares give them all."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import add

import sympy

from magic_algebra.checker.certificates import Certificate
from magic_algebra.core.bodies import Body
from magic_algebra.core.forms import SUM, Form, Rational, Variable
from magic_algebra.core.shapes import CENTRE, LETTERS, SQUARE, TOP_LEFT, TOP_RIGHT, Cell
from magic_algebra.core.sums import first_sum, is_kind
from magic_algebra.core.values import Value, form_value, is_zero
from magic_algebra.linear.spaces import MEAN, Space, plain_space
from magic_algebra.linear.subtractions import Part, Subtraction, subtract_in_turn
from magic_algebra.theorems import space_facts as facts
from magic_algebra.theorems.facts import Cases, Covered, Remark
from magic_algebra.theorems.null_space import confirmed_on_null_space, null_space
from magic_algebra.theorems.results import Derivation, Lesson, confirm, lesson
from magic_algebra.theorems.statements import MAGIC_3X3

__all__ = ["corollary_1_1", "readings_of", "theorem_1", "theorem_2"]

_ZEROS = Body.from_flat(SQUARE, [0] * SQUARE.size)
_ONES = _ZEROS.rescale(1, shift=1)
# All that is chosen for square (11), in turn. Its other cells follow.
_FIRST_CHOICE = {CENTRE: 0, TOP_LEFT: 1}
_SECOND_CHOICE = {TOP_RIGHT: 0}


def _square_of(cells: Mapping[Cell, Value]) -> Body:
    return Body.from_flat(SQUARE, (cells[cell] for cell in SQUARE.cells()))


def _indexed_square(letter: str) -> Body:
    return _square_of({(i, j): sympy.Symbol(f"{letter}{i + 1}{j + 1}") for i, j in SQUARE.cells()})


def _line_errors(square: Body, line_sum: Value) -> list[Value]:
    """By how much each line misses a sum."""
    values: dict[Variable, Value] = {cell: square[cell] for cell in SQUARE.cells()}
    values[SUM] = line_sum
    return [line.form.at(values) for line in MAGIC_3X3.equations]


def theorem_1() -> Derivation:
    """Sums and multiples of magic squares are magic, as no line equation has a constant term."""
    x, s, t = sympy.symbols("x S T")
    a, b = _indexed_square("a"), _indexed_square("b")
    total, multiple = a + b, a.rescale(x)
    lines = MAGIC_3X3.equations
    errors = _line_errors(a, s), _line_errors(b, t), _line_errors(total, s + t), _line_errors(multiple, x * s)
    for line, in_a, in_b, in_total, in_multiple in zip(lines, *errors, strict=True):
        confirm(is_zero(in_a + in_b - in_total) and is_zero(x * in_a - in_multiple), f"{line.name} is linear")
    row = tuple(lines[0].cells)
    steps = (
        facts.TwoSquares(a, b),
        facts.SquaresAdded(total, row),
        facts.RowOfSum(tuple(a[cell] for cell in row), tuple(b[cell] for cell in row), len(lines)),
        facts.SquareMultiplied(a, row),
        Remark.DIFFERENCES_TOO,
    )
    told = lesson(Remark.SUMS_AND_MULTIPLES, steps, remarks=[Remark.VECTOR_SPACE])
    return Derivation(told, "symbolic", (Covered(Cases.LINES, len(lines)),))


def _lettered_square(known: Mapping[Cell, Form]) -> Body:
    """Any square: each cell holds its own letter, unless more is known of it."""
    return _square_of({cell: form_value(known.get(cell, Form.of(letter))) for cell, letter in LETTERS.items()})


def corollary_1_1(certificates: Sequence[Certificate]) -> Lesson:
    """A magic square less M times the square of ones is magic, with centre 0."""
    square = _lettered_square({})
    (subtraction,) = subtract_in_turn(square, [Part(MEAN, square[CENTRE], _ONES, CENTRE)])
    letters = {cell: square[cell] for cell in SQUARE.cells()}
    proved_zero = [certificate.identity.at(letters) for certificate in certificates if SUM not in certificate.identity]
    line_sums = _line_errors(subtraction.left, 0)
    confirm(line_sums == proved_zero, "the formula speaks of the lines of a square less M times (7)")
    steps = (
        facts.SquareOfOnes(_ZEROS, _ONES, first_sum(_ONES)),
        facts.CentreTakenOff(square, subtraction),
        Remark.LINES_COME_TO_ZERO,
    )
    return lesson(Remark.CENTRE_CAN_BE_ZERO, steps, checks=[confirmed_on_null_space(certificates)])


def readings_of(space: Space) -> dict[str, Form]:
    """Each parameter of form (13) in terms of the cells."""
    centre = Form.of(CENTRE)
    above_centre = [Form.of(cell) - centre for cell in space.free_cells]
    return dict(zip(space.parameters, [centre, *above_centre], strict=True))


def _next_gap(known: Mapping[Cell, Rational]) -> facts.Gap | None:
    """The first line that lacks just one cell. By Lemma 1, it adds up to three times the centre."""
    for line in MAGIC_3X3.equations:
        empty = [cell for cell in line.cells if cell not in known]
        if len(empty) == 1:
            so_far = sum(known.get(cell, 0) for cell in line.cells)
            return facts.Gap(line.name, empty[0], SQUARE.order * known[CENTRE] - so_far)
    return None


def _filled(known: Mapping[Cell, Rational]) -> facts.Filling:
    """All that follows from the centre and some other cells, one gap at a time."""
    filling = facts.Filling(known, ())
    while gap := _next_gap(filling.cells):
        filling = facts.Filling(known, (*filling.gaps, gap))
    return filling


def _completed(filling: facts.Filling) -> Body:
    confirm(len(filling.cells) == SQUARE.size, "the centre and the top corners fix the square")
    return _square_of(filling.cells)


def _taken_apart(square: Body, space: Space, squares: Sequence[Body]) -> list[Subtraction]:
    """Subtract M, A and B times the three squares. Each must be what stands in its cell by then."""
    cells = (CENTRE, *space.free_cells)
    places = zip(space.parameters, squares, cells, strict=True)
    parts = [Part(name, sympy.Symbol(name), body, cell) for name, body, cell in places]
    subtractions = list(subtract_in_turn(square, parts))
    for done, subtraction in enumerate(subtractions, 1):
        confirm(all(subtraction.left[x] == 0 for x in cells[:done]), f"{subtraction.part.parameter} clears its cell")
    return subtractions


def _confirm_formula(space: Space, certificates: Sequence[Certificate]) -> None:
    """The checked formula must say what form (13) says, and no other parameters may give the same square."""
    readings = readings_of(space)
    for name, reading in readings.items():
        confirm(reading.substitute(space.forms) == Form.of(name), f"{name} can be read off the square")
    proved_zero = {certificate.identity for certificate in certificates}
    for cell, form in space.forms.items():
        if gap := Form.of(cell) - form.substitute(readings):
            confirm(gap in proved_zero, f"the formula says that {gap} = 0, as form (13) does")


def _null_space_in(space: Space) -> facts.NullSpace:
    """sympy's own basis must be as large as ours, and made of ours."""
    confirm(len(null_space()) == space.dimension, "the null space has as many dimensions as form (13)")
    found = []
    for solution in null_space():
        square = _square_of({cell: solution[cell] for cell in SQUARE.cells()})
        coefficients = tuple(reading.at(solution) for reading in readings_of(space).values())
        confirm(space.member(coefficients) == square, "the null space has form (13)")
        found.append((square, coefficients))
    return facts.NullSpace(len(MAGIC_3X3.equations), tuple(found))


def theorem_2(certificates: Sequence[Certificate]) -> Lesson:
    """Every magic 3x3 square is form (13): build (11), turn it into (12), and subtract until (6) is left."""
    space = plain_space(3)
    begun = _filled(_FIRST_CHOICE)
    finished = _filled(begun.cells | _SECOND_CHOICE)
    eleven = _completed(finished)
    twelve = eleven.rotate()
    confirm(all(is_kind(body, "magic") for body in (_ONES, eleven, twelve)), "(7), (11) and (12) are magic")

    square = _lettered_square({cell: space.forms[cell] for cell in space.free_cells})
    first, second, third = _taken_apart(square, space, (_ONES, eleven, twelve))
    cleared = (CENTRE, *space.free_cells)
    zeros = _filled(dict.fromkeys(cleared, 0))
    confirm(_completed(zeros) == _ZEROS, "the zero square is left")

    general = reduce(add, (subtraction.multiple for subtraction in (first, second, third)))
    confirm(general == space.general, "the multiples add up to the general form")
    _confirm_formula(space, certificates)
    steps = (
        facts.CornerChosen(_ONES, begun.known),
        facts.OppositeCornerFollows(begun),
        facts.RestFollows(finished, len(MAGIC_3X3.equations)),
        facts.SquareTurned(eleven, twelve),
        facts.SquareNamed(square, {name: form for name, form in readings_of(space).items() if name != MEAN}),
        facts.CentreSubtracted(first),
        facts.CornerSubtracted(second, kept=cleared[:1]),
        facts.CornerSubtracted(third, kept=cleared[:2]),
        facts.ZerosFollow(zeros),
        facts.AddedBack(general),
        Remark.NO_OTHER_CHOICE,
    )
    return lesson(facts.EverySquare(general), steps, checks=[_null_space_in(space)])
