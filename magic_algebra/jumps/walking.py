"""The literal walk: the reference against which the criterion and the census are tested."""

from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np

from magic_algebra.core.kinds import Kinds, equations
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.jumps.modular import nearest_zero
from magic_algebra.jumps.recipes import Moves

__all__ = ["all_moves", "walk", "walked_census", "walked_starts"]


def walk(moves: Moves, start: Cell) -> Iterator[tuple[Cell, int]]:
    """The cells of 1, 2, 3, ... until all moves are blocked, each with the move (from 1) that led there; 0 at first."""
    n, cell, used = moves.shape.order, start, 0
    taken = set()
    while True:
        yield cell, used
        taken.add(cell)
        for used, step in enumerate(moves.step, 1):  # noqa: B007 (the next round yields it)
            target = tuple((x + s) % n for x, s in zip(cell, step, strict=True))
            if target not in taken:
                cell = target
                break
        else:
            return


def walked_starts(moves: Moves, kinds: Kinds) -> list[Cell]:
    """The starts from which the walk writes a body of these kinds, by adding up every line."""
    shape, n = moves.shape, moves.shape.order
    path = [cell for cell, _ in walk(moves, (0,) * shape.dim)]
    if len(path) < shape.size:
        return []
    numbers = np.zeros((n,) * shape.dim, np.int64)
    numbers[tuple(np.array(path).T)] = np.arange(1, shape.size + 1)
    starts = np.array(list(shape.cells()))
    for equation in equations(shape, kinds):  # a walk from another start is the same walk, shifted
        weights = np.array([equation.form[cell] for cell in equation.cells])
        totals = numbers[tuple(((np.array(equation.cells)[:, None] - starts) % n).T)] @ weights
        starts = starts[2 * totals == weights.sum() * (shape.size + 1)]
        if not len(starts):
            break
    return list(map(tuple, starts.tolist()))


def all_moves(shape: Shape) -> Iterable[Moves]:
    """All n^(d*d) combinations, valid or not."""
    vectors = [nearest_zero(cell, shape.order) for cell in shape.cells()]
    return (Moves(shape, step) for step in product(vectors, repeat=shape.dim))


def walked_census(shape: Shape, kinds: Kinds) -> tuple[int, int]:
    """The numbers of combinations and bodies, by walking every recipe."""
    counts = [len(walked_starts(moves, kinds)) for moves in all_moves(shape)]
    return len(counts) - counts.count(0), sum(counts)
