"""Recipes that have names, and the one that serves every odd order in every dimension."""

from collections.abc import Sequence

from magic_algebra.core.errors import CheckError, InputError, unknown_name
from magic_algebra.core.facts import Fact
from magic_algebra.core.kinds import Rule
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.jumps.criterion import model_row
from magic_algebra.jumps.facts import MovesDoubled
from magic_algebra.jumps.modular import invert, nearest_zero
from magic_algebra.jumps.recipes import Moves, Recipe, read_moves
from magic_algebra.jumps.whole_moves import WholeMoves

__all__ = ["RECIPES", "moves_from_row", "named_moves", "named_whole_moves", "symmetric_recipe"]

_STEPS = {
    "siamese": ((-1, 1), (1, 0)),
    "bachet": ((-1, 1), (-2, 0)),
    "knight": ((-2, 1), (1, 0)),
    "cube": ((0, -2, -1), (-1, 1, 0), (0, -1, 0)),
}
RECIPES = (*_STEPS, "universal")
_ROOMY_ORDER = 10**9 + 1  # no doubled universal move wraps round at this order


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


def _known(name: str, dim: int | None) -> str:
    """The recipe that a name stands for, which must serve the dimension."""
    words = name.lower().replace("_", "-").replace("'", "-").replace(" ", "-").split("-")
    key = next((known for known in RECIPES if known in words or known + "s" in words), None)
    if key is None:
        raise unknown_name("recipe", name, RECIPES)
    if key in _STEPS and dim not in (None, len(_STEPS[key])):
        raise InputError(f"the {key} recipe has dimension {len(_STEPS[key])}; 'universal' serves every dimension")
    return key


def named_moves(name: str, order: int = 3, dim: int | None = None) -> tuple[Moves, Cell | None]:
    """The moves of a named recipe, and for an odd order its start: the one with the middle number in the centre."""
    key = _known(name, dim)
    if key in _STEPS:
        moves = read_moves(_STEPS[key], order)
    elif order % 2 == 0:
        raise InputError(f"the universal recipe needs an odd order, got {order}: no jumps are valid at even orders")
    else:
        shape = Shape(order, 2 if dim is None else dim)
        moves = moves_from_row(shape, [1] * shape.dim)
    return moves, moves.start_for() if order % 2 else None


def named_whole_moves(name: str, dim: int | None = None) -> tuple[WholeMoves, tuple[Fact, ...]]:
    """The same as whole numbers, with what must be said about that."""
    key = _known(name, dim)
    if key in _STEPS:
        return WholeMoves(_STEPS[key]), ()
    halves, _ = named_moves(key, _ROOMY_ORDER, dim)
    doubled = [nearest_zero([2 * x for x in move], _ROOMY_ORDER) for move in halves.step]
    return WholeMoves(tuple(doubled)), (MovesDoubled(),)
