"""Theorems 1 and 2: the magic 3x3 squares are a vector space, and three of them span it."""

import sympy

from magic_algebra.checker.wording import recipe_text
from magic_algebra.core.facts import written
from magic_algebra.core.forms import SUM, Form
from magic_algebra.core.kinds import equations
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import CENTRE, LETTERS, SQUARE
from magic_algebra.core.sums import first_sum, is_kind
from magic_algebra.core.values import pretty
from magic_algebra.linear.certify import certify
from magic_algebra.linear.spaces import MEAN, basis
from magic_algebra.theorems.lemmas import MAGIC
from magic_algebra.theorems.results import Derivation, confirm

__all__ = ["corollary_1_1", "theorem_1", "theorem_2"]

_NUMBERS = ("(7)", "(11)", "(12)")


def theorem_1() -> Derivation:
    """Each line equation is linear."""
    x, y, s, t = sympy.symbols("x y S T")
    a, b = ({c: sympy.Symbol(f"{name}{c[0] + 1}{c[1] + 1}") for c in SQUARE.cells()} for name in "ab")
    mixed = {cell: x * a[cell] + y * b[cell] for cell in a}
    lines = equations(SQUARE, MAGIC)
    for line in lines:
        parts = x * line.form.at(a | {SUM: s}) + y * line.form.at(b | {SUM: t})
        confirm(sympy.expand(line.form.at(mixed | {SUM: x * s + y * t}) - parts) == 0, f"{line.name} is linear")
    row = lines[0].cells
    figures = [
        Figure(SQUARE, {c: str(v) for c, v in square.items()}, frozenset(row), name)
        for name, square in (("a", a), ("b", b))
    ]
    sums = [" + ".join(str(square[cell]) for cell in row) for square in (a, b)]
    steps = (
        written("Take magic squares a and b with line sums S and T, and any numbers x and y.", figures=tuple(figures)),
        written(f"In x*a + y*b, row 1 adds up to {' + '.join(f'({mixed[cell]})' for cell in row)}."),
        written(f"Reordered, that is x*({sums[0]}) + y*({sums[1]}) = x*S + y*T."),
        written(
            f"The same holds on all {len(lines)} lines, so x*a + y*b is magic. Take x = y = 1 for a sum, y = 0 for a "
            "multiple."
        ),
    )
    return Derivation(
        "Sums and multiples of magic squares are magic.", "symbolic", steps, checked=f"on all {len(lines)} lines"
    )


def corollary_1_1() -> Derivation:
    """Subtract the centre from every cell."""
    ones, m = basis(3).basis[0], Form.of(CENTRE)
    confirm(is_kind(ones, "magic"), "square (7) is magic")
    shifted = {cell: Form.of(cell) - ones[cell] * m for cell in SQUARE.cells()}
    confirm(not shifted[CENTRE], "the centre is 0")
    lines = [line.form.substitute(shifted | {SUM: Form()}) for line in equations(SQUARE, MAGIC)]
    certificates = tuple(filter(None, certify(SQUARE, MAGIC, lines)))
    confirm(len(certificates) == len(lines), "every line adds up to 0")
    after = Figure(
        SQUARE, {c: f"{LETTERS[c]} - M" if form else "0" for c, form in shifted.items()}, frozenset([CENTRE])
    )
    steps = (
        written(f"Square (7) is magic, with line sum {first_sum(ones)}.", figures=(Figure.of(ones, "(7)"),)),
        written("By Theorem 1, a magic square less M times (7) is magic. Its centre is M - M = 0.", figures=(after,)),
        written("Each of its lines adds up to S - 3M, and that is 0 by Lemma 1 (5)."),
    )
    statement = "Subtracting M times square (7) from a magic square leaves a magic square with centre 0."
    return Derivation(statement, "certificate", steps, certificates)


def theorem_2() -> Derivation:
    """The null space, and one certificate for each cell that the general form misses nothing."""
    space = basis(3)
    squares, general, m = space.basis, space.general, Form.of(CENTRE)
    confirm(is_kind(general, "magic"), "form (13) is magic")
    confirm(squares[1].rotate() == squares[2], "(12) is (11) turned")
    readings = {MEAN: m} | {
        name: Form.of(cell) - m for name, cell in zip(space.parameters[1:], space.free_cells, strict=True)
    }
    for name, reading in readings.items():
        confirm(reading.substitute(space.forms) == Form.of(name), f"{name} can be read off the square")
    gaps = {cell: Form.of(cell) - form.substitute(readings) for cell, form in space.forms.items()}
    open_cells = [cell for cell, gap in gaps.items() if gap]
    certificates = tuple(filter(None, certify(SQUARE, MAGIC, [gaps[cell] for cell in open_cells])))
    confirm(len(certificates) == len(open_cells), "form (13) misses no square")
    lines, unknowns = equations(SQUARE, MAGIC), SQUARE.size + 1
    chosen = ", ".join(f"{name} = {reading.text(LETTERS)}" for name, reading in readings.items() if name != MEAN)
    steps = [
        written(
            f"The {len(lines)} lines give {len(lines)} equations in {unknowns} unknowns, the cells and S. sympy finds "
            f"rank {unknowns - space.dimension}, so the solutions have {space.dimension} dimensions. Fixing the "
            "centre and the two top corners picks this basis; (12) is (11) turned a quarter clockwise.",
            figures=tuple(
                Figure.of(square, label, [CENTRE, *space.free_cells])
                for square, label in zip(squares, _NUMBERS, strict=True)
            ),
        ),
        written(
            "By Theorem 1, M*(7) + A*(11) + B*(12) is magic for all M, A and B.", figures=(Figure.of(general, "(13)"),)
        ),
        written(
            f"Now take any magic square, and put {chosen}. Then its centre and top corners are as in (13). So are the "
            "rest:"
        ),
    ]
    for cell, certificate in zip(open_cells, certificates, strict=True):
        value = (Form.of(cell) - certificate.identity).text(LETTERS)
        steps.append(
            written(f"{LETTERS[cell]} = {pretty(value)} = {pretty(general[cell])}: {recipe_text(certificate.terms)}.")
        )
    steps.append(written(f"No other M, A and B would do: in (13) the centre is M, and {chosen}."))
    statement = "Every magic 3x3 square is M*(7) + A*(11) + B*(12), in one way only."
    return Derivation(statement, "certificate", tuple(steps), certificates)
