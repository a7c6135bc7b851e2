"""The classroom algorithm: field by field, row by row, each unused number in turn, and back on a wrong line."""

from collections.abc import Iterator
from typing import NamedTuple

from magic_algebra.core.forms import SUM, Rational
from magic_algebra.core.kinds import Equation, equations
from magic_algebra.core.shapes import Cell
from magic_algebra.search.backtracking import Backtracking
from magic_algebra.search.facts import FullLineFails
from magic_algebra.search.plans import make_plan
from magic_algebra.search.problems import Problem

__all__ = ["Failure", "Visit", "classroom", "tuned_nodes"]


class Failure(NamedTuple):
    """A number that was tried, and undone at once."""

    number: Rational
    why: FullLineFails


class Visit(NamedTuple):
    """All that happens in one field before the algorithm moves on or back.

    ``before`` holds the numbers of the earlier fields. If none is ``placed``, the algorithm goes back.
    """

    before: tuple[Rational, ...]
    taken_back: Rational | None
    failures: tuple[Failure, ...]
    placed: Rational | None
    is_last_field: bool

    @property
    def field(self) -> int:
        """The number of the field. They count from 0, in reading order."""
        return len(self.before)

    @property
    def depth(self) -> int:
        """The calls that are open, if the algorithm is written as a function that calls itself for the next field."""
        return self.field + 1

    @property
    def board(self) -> tuple[Rational, ...]:
        """The numbers that stand after the visit."""
        return self.before if self.placed is None else (*self.before, self.placed)

    @property
    def nodes(self) -> int:
        """The numbers that were tried."""
        return len(self.failures) + (self.placed is not None)

    @property
    def completes(self) -> bool:
        """Is the board now a solution?"""
        return self.is_last_field and self.placed is not None


class _Board:
    """The cells that are filled so far, and the lines that each cell completes."""

    def __init__(self, problem: Problem) -> None:
        self.cells = list(problem.shape.cells())
        self._filled: dict[Cell, Rational] = {}
        self._first_row = self.cells[: problem.shape.order]
        self._line_sum = problem.domain.line_sum
        self._closing: dict[Cell, list[Equation]] = {cell: [] for cell in self.cells}
        for line in equations(problem.shape, problem.domain.kinds):
            self._closing[max(line.cells)].append(line)

    def _fault(self, cell: Cell) -> FullLineFails | None:
        """The first line that ends in this cell and does not add up. With spare numbers, the first row sets the sum."""
        filled = self._filled
        for line in self._closing[cell]:
            line_sum = sum(filled[c] for c in self._first_row) if self._line_sum is None else self._line_sum
            total = sum(line.form[c] * filled[c] for c in line.form if isinstance(c, tuple))
            wanted = -line.form[SUM] * line_sum
            if total != wanted:
                return FullLineFails(line, total, wanted)
        return None

    def visit(self, field: int, untried: Iterator[Rational]) -> Visit:
        """Empty a field, and try numbers in it until one stands or none is left."""
        cell, is_last = self.cells[field], field == len(self.cells) - 1
        taken_back = self._filled.pop(cell, None)
        before = tuple(self._filled.values())
        failures: list[Failure] = []
        for number in untried:
            if number in before:
                continue
            self._filled[cell] = number
            if (why := self._fault(cell)) is None:
                return Visit(before, taken_back, tuple(failures), number, is_last)
            failures.append(Failure(number, why))
            del self._filled[cell]
        return Visit(before, taken_back, tuple(failures), None, is_last)


def classroom(problem: Problem) -> Iterator[Visit]:
    """Every visit that the algorithm pays to a field."""
    board = _Board(problem)
    untried = [iter(problem.numbers)]  # for each field up to the current one
    while untried:
        visit = board.visit(len(untried) - 1, untried[-1])
        yield visit
        if visit.placed is None:
            untried.pop()
        elif not visit.is_last_field:
            untried.append(iter(problem.numbers))


def tuned_nodes(problem: Problem, bodies: int | None = None) -> int:
    """The nodes that the general engine visits: in all, or up to the very one at which it has so many bodies."""
    if problem.obstacle or bodies == 0:
        return 0
    plan, nodes, found = make_plan(problem), 0, 0
    for batch in Backtracking(plan).batches(room=0 if bodies is None else 1):
        nodes += batch.nodes
        found += batch.solutions * len(plan.group)
        if bodies is not None and found >= bodies:
            break
    return nodes
