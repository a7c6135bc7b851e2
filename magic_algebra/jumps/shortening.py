"""A local search that keeps the moves valid and makes them short, by changing one row of A at a time."""

from collections.abc import Iterator, Sequence
from math import gcd, inf
from random import Random

from magic_algebra.jumps.boxes import Vectors
from magic_algebra.jumps.modular import Vector, invert
from magic_algebra.jumps.recipes import Moves, vectors_in
from magic_algebra.jumps.rows import Rows

__all__ = ["shortened"]

_TEMPERATURE = 0.5  # in components that are out of reach


def _other_row(matrix: Sequence[Vector], place: int, rows: Rows, random: Random) -> Vector | None:
    """A row that may stand at this place; None is a miss.

    A row stays good when it is shuffled, has signs turned, or is multiplied by a unit. A first move forbids that.
    """
    n = rows.shape.order
    if rows.first_move is not None:
        return rows.draw(place == 0, random)
    row, factor = matrix[place], random.randrange(n)
    if gcd(factor, n) != 1:
        return None
    if random.random() < 0.5:
        row = tuple(random.choice((x, -x)) for x in random.sample(row, len(row)))
    return tuple(factor * x % n for x in row)


def shortened(first: Sequence[Vector], rows: Rows, reach: int, notation: str) -> Iterator[Vectors | None]:
    """From the rows of a valid A: for each step, without end, valid vectors within the reach or None."""
    random, shape = Random(0), rows.shape
    matrix, excess = list(first), inf
    while True:
        place = random.randrange(shape.dim)
        row = _other_row(matrix, place, rows, random)
        changed = [*matrix[:place], row, *matrix[place + 1 :]] if row else None
        if changed is None or (block := invert(changed, shape.order)) is None:
            yield None
            continue
        moves = Moves.from_block(shape, block)
        vectors = vectors_in(moves, notation)
        too_long = sum(1 for vector in vectors for x in vector if abs(x) > reach)
        if too_long <= excess + _TEMPERATURE * random.expovariate(1):
            matrix, excess = changed, too_long
        yield None if too_long else vectors
