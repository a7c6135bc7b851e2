"""The classroom algorithm: cell by cell, row by row, each unused number in turn, and back on a wrong line."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from magic_algebra.core.forms import SUM, Rational
from magic_algebra.core.kinds import Equation, equations
from magic_algebra.core.shapes import Cell
from magic_algebra.search.backtracking import Backtracking
from magic_algebra.search.facts import WrongSum
from magic_algebra.search.plans import make_plan
from magic_algebra.search.problems import Problem

__all__ = ["Event", "classroom", "tuned_nodes"]


class Event(NamedTuple):
    """A placement that stands, one that is wrong and undone at once, a retreat, or a finished body."""

    what: Literal["place", "wrong", "retreat", "found"]
    cell: Cell
    number: Rational
    filled: dict[Cell, Rational]
    why: WrongSum | None = None


class _Grid:
    """The cells that are filled so far, and the lines that each cell completes."""

    def __init__(self, problem: Problem) -> None:
        self.cells = list(problem.shape.cells())
        self.filled: dict[Cell, Rational] = {}
        self._first_row = self.cells[: problem.shape.order]
        self._line_sum = problem.domain.line_sum
        self._closing: dict[Cell, list[Equation]] = {cell: [] for cell in self.cells}
        for line in equations(problem.shape, problem.domain.kinds):
            self._closing[max(line.cells)].append(line)

    def fault(self, cell: Cell) -> WrongSum | None:
        """The first line that ends in this cell and does not add up. With spare numbers, the first row sets the sum."""
        filled = self.filled
        for line in self._closing[cell]:
            line_sum = sum(filled[c] for c in self._first_row) if self._line_sum is None else self._line_sum
            total = sum(line.form[c] * filled[c] for c in line.form if isinstance(c, tuple))
            wanted = -line.form[SUM] * line_sum
            if total != wanted:
                return WrongSum(line, total, wanted)
        return None


def classroom(problem: Problem) -> Iterator[Event]:
    """Every move of the algorithm. ``filled`` is the live grid."""
    grid, numbers = _Grid(problem), problem.numbers
    cells, filled = grid.cells, grid.filled
    choices = [iter(numbers)]
    while choices:
        cell = cells[len(choices) - 1]
        if cell in filled:
            yield Event("retreat", cell, filled.pop(cell), filled)
        for number in choices[-1]:
            if number in filled.values():
                continue
            filled[cell] = number
            why = grid.fault(cell)
            yield Event("wrong" if why else "place", cell, number, filled, why)
            if not why:
                break
            del filled[cell]
        else:
            choices.pop()
            continue
        if len(filled) == len(cells):
            yield Event("found", cell, filled[cell], filled)
        else:
            choices.append(iter(numbers))


def tuned_nodes(problem: Problem, bodies: int | None = None) -> int:
    """The nodes that the general engine visits: in all, or until it has so many bodies."""
    if problem.obstacle:
        return 0
    plan, nodes, found = make_plan(problem), 0, 0
    for batch in Backtracking(plan).batches(room=0 if bodies is None else 1):
        nodes, found = nodes + batch.nodes, found + batch.solutions * len(plan.group)
        if bodies is not None and found >= bodies:
            break
    return nodes
