"""The classroom algorithm: cell by cell, row by row, each unused number in turn, and back on a wrong line."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from magic_algebra.core.forms import SUM, Rational
from magic_algebra.core.kinds import Equation, equations
from magic_algebra.core.shapes import Cell
from magic_algebra.search.backtracking import Backtracking
from magic_algebra.search.plans import make_plan
from magic_algebra.search.problems import Problem

__all__ = ["Event", "classroom", "tuned_nodes"]


class Event(NamedTuple):
    """A placement that stands, one that is wrong and undone at once, a retreat, or a finished body."""

    what: Literal["place", "wrong", "retreat", "found"]
    cell: Cell
    number: Rational
    filled: dict[Cell, Rational]
    why: str = ""


def classroom(problem: Problem) -> Iterator[Event]:
    """Every move of the algorithm. ``filled`` is the live grid. With spare numbers, the first row sets the sum."""
    shape, numbers, cells = problem.shape, problem.numbers, list(problem.shape.cells())
    closing: dict[Cell, list[Equation]] = {cell: [] for cell in cells}
    for equation in equations(shape, problem.domain.kinds):
        closing[max(equation.cells)].append(equation)
    filled: dict[Cell, Rational] = {}

    def fault(cell: Cell) -> str:
        for line in closing[cell]:
            line_sum = (
                sum(filled[c] for c in cells[: shape.order])
                if problem.domain.line_sum is None
                else problem.domain.line_sum
            )
            total, wanted = sum(line.form[c] * filled[c] for c in line.cells), -line.form[SUM] * line_sum
            if total != wanted:
                return f"{line.name} adds up to {total}, not {wanted}"
        return ""

    choices = [iter(numbers)]
    while choices:
        cell = cells[len(choices) - 1]
        if cell in filled:
            yield Event("retreat", cell, filled.pop(cell), filled)
        for number in choices[-1]:
            if number in filled.values():
                continue
            filled[cell] = number
            why = fault(cell)
            yield Event("wrong" if why else "place", cell, number, filled, why)
            if not why:
                break
            del filled[cell]
        else:
            choices.pop()
            continue
        if len(filled) == shape.size:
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
