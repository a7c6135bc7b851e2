"""The plan of a backtracking search: what to choose, what follows, what bounds it, and which symmetry is broken."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from magic_algebra.core import limits
from magic_algebra.core.bodies import Array
from magic_algebra.core.forms import SUM, Form, Variable, whole
from magic_algebra.core.kinds import equations
from magic_algebra.core.symmetries import cell_maps, count_symmetries
from magic_algebra.linear.elimination import eliminate
from magic_algebra.search.ordering import order_cells
from magic_algebra.search.problems import Problem

__all__ = ["Level", "Plan", "Row", "make_plan"]

_GROUP_ENTRIES = 40_000_000
_NODES_A_SECOND = 60_000_000


@dataclass(frozen=True)
class Row:
    """(constant + terms + weight * the level's choice) / divisor is a cell, or the sum of ``count`` open cells."""

    cell: int
    count: int
    divisor: int
    constant: int
    weight: int
    terms: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Level:
    """A cell to choose, the cells that follow from it, and the rests of lines that bound it."""

    cell: int
    follow: tuple[Row, ...]
    bounds: tuple[Row, ...]


@dataclass(frozen=True, eq=False)
class Plan:
    """A search that finds one body of each orbit under ``group``: each cell must exceed the cell ``above[cell]``.

    ``cost`` estimates the nodes that it would visit with no symmetry broken.
    """

    problem: Problem
    fixed: tuple[tuple[int, int], ...]
    levels: tuple[Level, ...]
    above: tuple[int, ...]
    group: Array
    cost: float

    @property
    def seconds(self) -> float:
        """A rough estimate for the whole search on one core."""
        return self.cost / min(len(self.group), 48) / _NODES_A_SECOND


def _group(problem: Problem) -> Array:
    """The symmetries that map the extra equations to themselves."""
    shape = problem.shape
    if not problem.domain.distinct or count_symmetries(shape) * shape.size > _GROUP_ENTRIES:
        return np.arange(shape.size)[None]
    maps = cell_maps(shape)
    for form in problem.domain.givens:  # each must stay as it is; that misses few symmetries, and never adds one
        weights = np.array(whole(form.get(cell, 0) for cell in shape.cells()), object)
        used = np.flatnonzero(weights)
        maps = maps[(weights[maps[:, used]] == weights[used]).all(axis=1)]
    return maps


def _row(problem: Problem, form: Form, chosen: int, cell: int, count: int) -> Row:
    cells = [v for v in form if isinstance(v, tuple)]
    divisor, constant, *weights = whole([1, form.constant, *(form[v] for v in cells)])
    terms = dict(zip(map(problem.shape.index, cells), weights, strict=True))
    weight = terms.pop(chosen, 0)
    return Row(cell, count, divisor, constant, weight, tuple(terms.items()))


@lru_cache(maxsize=8)
def make_plan(problem: Problem, first: int | None = None) -> Plan:
    """Plan a problem that has no obstacle. With a ``first`` cell, no symmetry is broken."""
    shape, general = problem.shape, problem.forms or {}
    limits.PLANNED_CELLS.require(shape.size, "To get one such body, use build")
    cells = list(shape.cells())
    lines = [[shape.index(cell) for cell in equation.cells] for equation in equations(shape, problem.domain.kinds)]
    ordering = order_cells([general[cell] for cell in cells], lines, problem.steps, first)
    chosen = [cells[level[0]] for level in ordering.levels]
    order: list[Variable] = [SUM, *(cell for cell in cells if cell not in chosen), *reversed(chosen)]
    solved = eliminate(problem.constraints, order)
    forms = [solved.get(cell, Form.of(cell)) for cell in cells]
    fixed = tuple((i, problem.steps.index(int(form.constant))) for i, form in enumerate(forms) if form.is_constant)

    levels, known = [], {cell for cell, _ in fixed}
    for cell, *following in ordering.levels:
        known.update((cell, *following))
        bounds = []
        for line in lines:
            rest = [other for other in line if other not in known]
            if cell in line and 0 < len(rest) < len(line) - 1 and problem.domain.distinct:
                total = Form.combine((1, forms[other]) for other in rest)
                if cells[cell] in total and all(shape.index(v) in known for v in total if isinstance(v, tuple)):
                    bounds.append(_row(problem, total, cell, -1, len(rest)))
        levels.append(
            Level(cell, tuple(_row(problem, forms[other], cell, other, 1) for other in following), tuple(bounds))
        )

    group = _group(problem) if first is None else np.arange(shape.size)[None]
    above, stabiliser = [shape.size] * shape.size, group
    for level in levels:  # the chosen cell is made the least of its orbit under what symmetry is left
        for other in set(stabiliser[:, level.cell].tolist()) - {level.cell}:
            above[other] = level.cell
        stabiliser = stabiliser[stabiliser[:, level.cell] == level.cell]
    return Plan(problem, fixed, tuple(levels), tuple(above), group, ordering.cost)
