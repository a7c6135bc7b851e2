"""The plan of a backtracking search: what to choose, what follows, what bounds it, and which symmetry is broken."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from magic_algebra.core import limits
from magic_algebra.core.bodies import Array
from magic_algebra.core.forms import SUM, Form, Variable, whole
from magic_algebra.core.kinds import equations
from magic_algebra.core.symmetries import cell_maps, count_symmetries
from magic_algebra.linear.elimination import eliminate
from magic_algebra.search.ordering import Ordering, order_cells
from magic_algebra.search.problems import Problem

__all__ = ["Level", "Plan", "Row", "make_plan"]

_GROUP_ENTRIES = 40_000_000
_NODES_A_SECOND = 60_000_000


class Term(NamedTuple):
    """A multiple of a cell that is filled already."""

    cell: int
    weight: int


class Placed(NamedTuple):
    """A cell, and the place of its number in the set."""

    cell: int
    place: int


@dataclass(frozen=True)
class Row:
    """(constant + terms + weight * the level's choice) / divisor is a cell, or the sum of ``count`` open cells."""

    cell: int
    count: int
    divisor: int
    constant: int
    weight: int
    terms: tuple[Term, ...]


@dataclass(frozen=True)
class Level:
    """A cell to choose, the cells that follow from it, and the rests of lines that bound it."""

    cell: int
    follow: tuple[Row, ...]
    bounds: tuple[Row, ...]


@dataclass(frozen=True, eq=False)
class Plan:
    """A search that finds one body of each orbit under ``group``: each cell must exceed the cell ``above[cell]``.

    Cells are numbered in reading order. ``fixed`` are those that the equations fill before any choice.
    ``cost`` estimates the nodes that it would visit with no symmetry broken.
    """

    problem: Problem
    fixed: tuple[Placed, ...]
    levels: tuple[Level, ...]
    above: tuple[int, ...]
    group: Array
    cost: float

    @property
    def seconds(self) -> float:
        """A rough estimate for the whole search on one core."""
        return self.cost / min(len(self.group), 48) / _NODES_A_SECOND


def _group(problem: Problem) -> Array:
    """The symmetries that map the givens to themselves."""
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
    return Row(cell, count, divisor, constant, weight, tuple(map(Term._make, terms.items())))


def _in_choices(problem: Problem, ordering: Ordering) -> list[Form]:
    """Each cell in terms of the cells that are chosen."""
    cells = list(problem.shape.cells())
    chosen = [cells[level[0]] for level in ordering.levels]
    order: list[Variable] = [SUM, *(cell for cell in cells if cell not in chosen), *reversed(chosen)]
    solved = eliminate(problem.constraints, order)
    return [solved.get(cell, Form.of(cell)) for cell in cells]


def _bounds(
    problem: Problem, forms: Sequence[Form], lines: Sequence[Sequence[int]], chosen: int, known: Set[int]
) -> Iterator[Row]:
    """The open rests of the lines through a chosen cell, where their sums are known and depend on that choice."""
    shape = problem.shape
    for line in lines:
        if chosen not in line:
            continue
        rest = [cell for cell in line if cell not in known]
        if 0 < len(rest) < len(line) - 1:
            total = Form.combine((1, forms[cell]) for cell in rest)
            needed = {shape.index(variable) for variable in total if isinstance(variable, tuple)}
            if chosen in needed and needed <= known:
                yield _row(problem, total, chosen, -1, len(rest))


def _levels(
    problem: Problem, forms: Sequence[Form], lines: Sequence[Sequence[int]], ordering: Ordering
) -> Iterator[Level]:
    known = {cell for cell, form in enumerate(forms) if form.is_constant}
    for chosen, *following in ordering.levels:
        known.update((chosen, *following))
        follow = tuple(_row(problem, forms[cell], chosen, cell, 1) for cell in following)
        bounds = tuple(_bounds(problem, forms, lines, chosen, known)) if problem.domain.distinct else ()
        yield Level(chosen, follow, bounds)


def _break_symmetry(group: Array, levels: Sequence[Level]) -> tuple[int, ...]:
    """For each cell, the cell that it must exceed; the number of cells stands for none.

    Each chosen cell is made the least of its orbit under what symmetry is left.
    """
    size = group.shape[1]
    above, stabiliser = [size] * size, group
    for level in levels:
        for other in set(stabiliser[:, level.cell].tolist()) - {level.cell}:
            above[other] = level.cell
        stabiliser = stabiliser[stabiliser[:, level.cell] == level.cell]
    return tuple(above)


@lru_cache(maxsize=8)
def make_plan(problem: Problem, first: int | None = None) -> Plan:
    """Plan a problem that has no obstacle. With a ``first`` cell, no symmetry is broken."""
    shape, general, steps = problem.shape, problem.forms or {}, problem.steps
    limits.PLANNED_CELLS.require(shape.size, "To get one such body, use build")
    lines = [[shape.index(cell) for cell in line.cells] for line in equations(shape, problem.domain.kinds)]
    ordering = order_cells([general[cell] for cell in shape.cells()], lines, steps, first)
    forms = _in_choices(problem, ordering)
    fixed = tuple(Placed(cell, steps.index(int(form.constant))) for cell, form in enumerate(forms) if form.is_constant)
    levels = tuple(_levels(problem, forms, lines, ordering))
    group = _group(problem) if first is None else np.arange(shape.size)[None]
    return Plan(problem, fixed, levels, _break_symmetry(group, levels), group, ordering.cost)
