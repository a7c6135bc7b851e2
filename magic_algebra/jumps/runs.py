"""The literal walk in runs: from one breakmove to the next, with what blocks it."""

from collections.abc import Iterator, Mapping, Sequence
from operator import add
from typing import NamedTuple

from magic_algebra.core.shapes import Cell
from magic_algebra.jumps.modular import Vector
from magic_algebra.jumps.recipes import Moves
from magic_algebra.jumps.walking import walk

__all__ = ["Landing", "Run", "runs"]


class Landing(NamedTuple):
    """Where a jump comes down, and the number that stands there.

    ``used`` is 1 for the move, 2 for the first breakmove, and 0 for the start.
    ``aim`` is the cell before it is wrapped, which may lie outside the body.
    """

    number: int
    cell: Cell
    used: int
    aim: Cell


class Run(NamedTuple):
    """The start or a breakmove, and the moves that follow it.

    ``blocked`` holds the jumps from the last number that meet a taken cell; there are none once the body is full.
    """

    written: tuple[Landing, ...]
    blocked: tuple[Landing, ...]

    @property
    def last(self) -> Landing:
        """The highest number of the run."""
        return self.written[-1]

    @property
    def is_stuck(self) -> bool:
        """Are the move and all breakmoves blocked?"""
        return len(self.blocked) == len(self.last.cell)


def _aim(source: Cell, vector: Vector) -> Cell:
    return tuple(map(add, source, vector))


def _blocked(source: Cell, vectors: Sequence[Vector], numbers: Mapping[Cell, int], n: int) -> tuple[Landing, ...]:
    landings = []
    for used, vector in enumerate(vectors, 1):
        aim = _aim(source, vector)
        cell = tuple(x % n for x in aim)
        landings.append(Landing(numbers[cell], cell, used, aim))
    return tuple(landings)


def runs(moves: Moves, start: Cell) -> Iterator[Run]:
    """The runs of the walk, until the body is full or the walk is stuck. The cost is that of the walk.

    >>> from magic_algebra.jumps.recipes import read_moves
    >>> first = next(runs(read_moves("-1,1; 1,0", order=3), (0, 1)))
    >>> [landing.aim for landing in first.written], [landing.number for landing in first.blocked]
    ([(0, 1), (-1, 2), (1, 3)], [1])
    """
    n, source = moves.shape.order, start
    numbers: dict[Cell, int] = {}
    written: list[Landing] = []
    for number, (cell, used) in enumerate(walk(moves, start), 1):
        if used > 1:
            yield Run(tuple(written), _blocked(source, moves.step[: used - 1], numbers, n))
            written = []
        aim = _aim(source, moves.step[used - 1]) if used else cell
        written.append(Landing(number, cell, used, aim))
        numbers[cell] = number
        source = cell
    is_full = len(numbers) == moves.shape.size
    yield Run(tuple(written), () if is_full else _blocked(source, moves.step, numbers, n))
