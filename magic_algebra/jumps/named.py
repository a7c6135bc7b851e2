"""Recipes that have names, and the one that serves every odd order in every dimension."""

from collections.abc import Sequence

from magic_algebra.core.errors import CheckError, InputError, unknown_name
from magic_algebra.core.kinds import Rule
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.jumps.criterion import model_row
from magic_algebra.jumps.modular import invert
from magic_algebra.jumps.recipes import Moves, Recipe, read_moves

__all__ = ["moves_from_row", "named_moves", "symmetric_recipe"]

_STEPS = {
    "siamese": ((-1, 1), (1, 0)),
    "bachet": ((-1, 1), (-2, 0)),
    "knight": ((-2, 1), (1, 0)),
    "cube": ((0, -2, -1), (-1, 1, 0), (0, -1, 0)),
}
_NAMES = (*_STEPS, "universal")


def moves_from_row(shape: Shape, row: Sequence[int]) -> Moves:
    """The moves whose digit rows are a row of units and its copies with one later sign turned.

    The determinant of these rows is the product of the entries times a power of -2, a unit for odd n.
    """
    rows = [[-x if i == j and j > 0 else x for i, x in enumerate(row)] for j in range(shape.dim)]
    block = invert(rows, shape.order)
    if block is None:
        raise CheckError(f"the rows made from {row} have no inverse mod {shape.order}")
    return Moves.from_block(shape, block)


def symmetric_recipe(shape: Shape, rules: frozenset[Rule]) -> Recipe:
    """An associative recipe that also obeys the rules, for a shape where some jumps do."""
    moves = moves_from_row(shape, model_row(shape.dim, rules))
    return Recipe(moves, moves.start_for())


def named_moves(name: str, order: int = 3, dim: int | None = None) -> tuple[Moves, Cell | None]:
    """The moves of a named recipe, and for an odd order its start: the one with the middle number in the centre."""
    words = name.lower().replace("_", "-").replace("'", "-").replace(" ", "-").split("-")
    key = next((known for known in _NAMES if known in words or known + "s" in words), None)
    if key is None:
        raise unknown_name("recipe", name, _NAMES)
    if key in _STEPS:
        moves = read_moves(_STEPS[key], order)
        if dim not in (None, moves.shape.dim):
            raise InputError(f"the {key} recipe has dimension {moves.shape.dim}; 'universal' serves every dimension")
    elif order % 2 == 0:
        raise InputError(f"the universal recipe needs an odd order, got {order}: no jumps are valid at even orders")
    else:
        shape = Shape(order, 2 if dim is None else dim)
        moves = moves_from_row(shape, [1] * shape.dim)
    return moves, moves.start_for() if order % 2 else None
