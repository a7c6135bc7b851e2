"""The body that whole-number moves write, as formulas in the order n."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from math import gcd

import sympy

from magic_algebra.core.errors import CheckError
from magic_algebra.core.shapes import Cell
from magic_algebra.jumps.modular import Adjugate
from magic_algebra.jumps.recipes import Recipe
from magic_algebra.jumps.whole_moves import WholeMoves

__all__ = ["CellFormula", "cell_formula"]

_N, _W = sympy.symbols("n w")


@dataclass(frozen=True)
class CellFormula:
    """Where 1 stands, and the number in each cell, at every order n that works. Cells count from 1 here.

    ``digits`` are the base-n digits of that number less 1, lowest first, before they are taken mod n. They may hold
    the symbol w, which is the inverse of ``divisor`` mod n.
    """

    indices: tuple[sympy.Symbol, ...]
    start: tuple[sympy.Expr, ...]
    digits: tuple[sympy.Expr, ...]
    divisor: int

    @property
    def number(self) -> sympy.Expr:
        """The number in the cell, as one expression."""
        digits = [sympy.Mod(digit, _N, evaluate=False) for digit in self.digits]
        return 1 + sympy.Add(*(digit * _N**place for place, digit in enumerate(digits)))


def _indices(dim: int) -> tuple[sympy.Symbol, ...]:
    names = "ijk"[:dim] if dim <= 3 else [f"x{axis + 1}" for axis in range(dim)]
    return tuple(map(sympy.Symbol, names))


def _start_coordinate(last_move: int) -> sympy.Expr:
    """Half the last move on from the centre. For an odd move that is half a turn further, to make it whole.

    The last move leads from the highest number to 1, so the two then lie opposite each other.
    """
    if last_move % 2 == 0:
        return sympy.together((_N + 1 + last_move) / 2)
    coordinate = (last_move + 1) // 2
    return sympy.Integer(coordinate) if coordinate > 0 else _N + coordinate


def _inside(coordinate: sympy.Expr, least_order: int) -> sympy.Expr:
    """A long last move takes the start round the edge of a small body."""
    if 1 <= coordinate.subs(_N, least_order) <= least_order:
        return coordinate
    return sympy.Mod(sympy.together(coordinate - 1), _N, evaluate=False) + 1


def _digit(row: Sequence[int], indices: Sequence[sympy.Symbol], start: Sequence[sympy.Expr]) -> sympy.Expr:
    """The row times (cell - start), without whole multiples of n."""
    along = sympy.Add(*(entry * index for entry, index in zip(row, indices, strict=True)))
    shift = sympy.expand(-sympy.Add(*(entry * x for entry, x in zip(row, start, strict=True))))
    constant, turns = shift.coeff(_N, 0), shift.coeff(_N)
    return along + sympy.together(constant + turns % 1 * _N)


def _lowest_terms(inverse: Adjugate) -> tuple[list[list[int]], int]:
    """A as whole rows over the least positive divisor."""
    common = gcd(inverse.determinant, *chain(*inverse.rows))
    if inverse.determinant < 0:
        common = -common
    return [[x // common for x in row] for row in inverse.rows], inverse.determinant // common


def _confirm(formula: CellFormula, recipe: Recipe, cell: Cell) -> None:
    n = recipe.shape.order
    values = {_N: n, _W: pow(formula.divisor, -1, n)}
    values |= {index: x + 1 for index, x in zip(formula.indices, cell, strict=True)}
    exact = {symbol: sympy.Integer(value) for symbol, value in values.items()}
    start = tuple(x.xreplace(exact) - 1 for x in formula.start)
    digits = tuple(digit.xreplace(exact) % n for digit in formula.digits)
    if (start, digits) != (recipe.start, recipe.digits(cell)):
        raise CheckError(f"the formula for the moves {recipe.moves.text()} is wrong at order {n}")


def cell_formula(moves: WholeMoves, inverse: Adjugate, least_order: int) -> CellFormula:
    """The formulas from the start that makes the body associative. They are tried at the least order that works."""
    indices = _indices(moves.dim)
    start = [_start_coordinate(x) for x in moves.step[-1]]
    rows, divisor = _lowest_terms(inverse)
    factor = 1 if divisor == 1 else _W
    digits = tuple(factor * _digit(row, indices, start) for row in rows)
    formula = CellFormula(indices, tuple(_inside(x, least_order) for x in start), digits, divisor)
    at_least_order = moves.at_order(least_order)
    some_cell = tuple(axis * axis % least_order for axis in range(1, moves.dim + 1))
    _confirm(formula, Recipe(at_least_order, at_least_order.start_for()), some_cell)
    return formula
