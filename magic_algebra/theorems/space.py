"""Theorems 1 and 2: the magic 3x3 squares are a vector space, and three of them span it."""

from collections.abc import Sequence

import sympy

from magic_algebra.checker.certificates import Certificate
from magic_algebra.core.forms import SUM, Form, variables_of
from magic_algebra.core.shapes import CENTRE, SQUARE, Cell
from magic_algebra.core.sums import first_sum, is_kind
from magic_algebra.linear.spaces import MEAN, Space, basis
from magic_algebra.theorems import facts
from magic_algebra.theorems.results import Derivation, Lesson, confirm, lesson
from magic_algebra.theorems.statements import MAGIC_3X3

__all__ = ["corollary_1_1", "readings_of", "theorem_1", "theorem_2"]


def _square_of_letters(letter: str) -> dict[Cell, sympy.Expr]:
    return {(i, j): sympy.Symbol(f"{letter}{i + 1}{j + 1}") for i, j in SQUARE.cells()}


def theorem_1() -> Derivation:
    """Sums and multiples of magic squares are magic, as no line equation has a constant term."""
    x, y, s, t = sympy.symbols("x y S T")
    a, b = _square_of_letters("a"), _square_of_letters("b")
    mixed = {cell: x * a[cell] + y * b[cell] for cell in a}
    lines = MAGIC_3X3.equations
    for line in lines:
        parts = x * line.form.at(a | {SUM: s}) + y * line.form.at(b | {SUM: t})
        confirm(sympy.expand(line.form.at(mixed | {SUM: x * s + y * t}) - parts) == 0, f"{line.name} is linear")
    row = tuple(lines[0].cells)
    steps = (
        facts.TwoSquares(a, b, row),
        facts.MixedRow(tuple(mixed[cell] for cell in row)),
        facts.Reordered(tuple(a[cell] for cell in row), tuple(b[cell] for cell in row)),
        facts.EveryLineAlike(len(lines)),
    )
    checked = facts.Covered(facts.Cases.LINES, len(lines))
    return Derivation(lesson(facts.Remark.VECTOR_SPACE, steps), "symbolic", (checked,))


def corollary_1_1(certificates: Sequence[Certificate]) -> Lesson:
    """A magic square less M times the square of ones is magic, with centre 0."""
    ones = basis(3).basis[0]
    shifted = {cell: Form.of(cell) - ones[cell] * Form.of(CENTRE) for cell in SQUARE.cells()}
    line_sums = [Form.of(*line.cells).substitute(shifted) for line in MAGIC_3X3.equations]
    proved_zero = [certificate.identity for certificate in certificates]
    confirm(line_sums == proved_zero, "the formula speaks of the lines of a square less M times (7)")
    steps = (facts.SquareOfOnes(ones, first_sum(ones)), facts.CentreTakenOff(shifted), facts.Remark.LINES_COME_TO_ZERO)
    return lesson(facts.Remark.CENTRE_CAN_BE_ZERO, steps)


def readings_of(space: Space) -> dict[str, Form]:
    """Each parameter of form (13) in terms of the cells."""
    centre = Form.of(CENTRE)
    above_centre = [Form.of(cell) - centre for cell in space.free_cells]
    return dict(zip(space.parameters, [centre, *above_centre], strict=True))


def _agreeing_cells(space: Space, certificates: Sequence[Certificate]) -> list[facts.CellAgrees]:
    """Each cell that no parameter is read from, with the certificate that it is as form (13) says."""
    readings, general = readings_of(space), space.general
    proofs = {certificate.identity: certificate for certificate in certificates}
    found = []
    for cell, form in space.forms.items():
        in_cells = form.substitute(readings)
        if gap := Form.of(cell) - in_cells:
            confirm(gap in proofs, f"the formula says that {gap} = 0, as form (13) does")
            found.append(facts.CellAgrees(cell, in_cells, general[cell], proofs[gap]))
    return found


def theorem_2(certificates: Sequence[Certificate]) -> Lesson:
    """Every magic 3x3 square is form (13), for one choice of M, A and B."""
    space = basis(3)
    squares, readings = space.basis, readings_of(space)
    confirm(is_kind(space.general, "magic"), "form (13) is magic")
    confirm(squares[1].rotate() == squares[2], "(12) is (11) turned")
    for name, reading in readings.items():
        confirm(reading.substitute(space.forms) == Form.of(name), f"{name} can be read off the square")
    beside_mean = {name: reading for name, reading in readings.items() if name != MEAN}
    steps = (
        facts.NullSpace(len(MAGIC_3X3.equations), len(variables_of(SQUARE)), space),
        facts.GeneralIsMagic(space.general),
        facts.ParametersRead(beside_mean),
        *_agreeing_cells(space, certificates),
        facts.ParametersUnique(beside_mean),
    )
    return lesson(facts.Remark.THREE_SQUARES_SPAN, steps)
