"""The plan of a backtracking search: what to choose, what follows, what bounds it, and which symmetry is broken."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from magic_algebra.core import limits
from magic_algebra.core.bodies import Array
from magic_algebra.core.forms import SUM, Form, Variable, whole
from magic_algebra.core.kinds import equations
from magic_algebra.core.shapes import Shape
from magic_algebra.core.symmetries import cell_maps, count_symmetries
from magic_algebra.linear.elimination import eliminate
from magic_algebra.linear.inequalities import Bound
from magic_algebra.search.inequalities import split_conditions
from magic_algebra.search.ordering import Ordering, order_cells
from magic_algebra.search.problems import Problem

__all__ = ["Level", "Plan", "Row", "all_symmetries", "keeping_bounds", "make_plan"]

_GROUP_ENTRIES = 40_000_000


class _Term(NamedTuple):
    """A multiple of a cell that is filled already."""

    cell: int
    weight: int


class Placed(NamedTuple):
    """A cell, and the place of its number in the set."""

    cell: int
    place: int


@dataclass(frozen=True)
class Row:
    """(constant + terms + weight * the level's choice) / divisor is a cell, or the sum of ``count`` open cells.

    With a ``count`` of 0 it is an inequality, and may be any number from 0 up.
    """

    cell: int
    count: int
    divisor: int
    constant: int
    weight: int
    terms: tuple[_Term, ...]

    def reach(self, top: int) -> int:
        """A bound on the size of all that is worked out for it, with steps up to ``top``."""
        weights = abs(self.weight) + self.count * self.divisor + sum(abs(weight) for _, weight in self.terms)
        return abs(self.constant) + weights * (top + self.count)


@dataclass(frozen=True)
class Level:
    """A cell to choose, the cells that follow from it, and the rests of lines and the inequalities that bound it."""

    cell: int
    follow: tuple[Row, ...]
    bounds: tuple[Row, ...]
    inequalities: tuple[Row, ...] = ()

    @property
    def rows(self) -> tuple[Row, ...]:
        """All of them, those that follow first."""
        return self.follow + self.bounds + self.inequalities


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

    @cached_property
    def fits_int64(self) -> bool:
        """Does all that a search works out?"""
        top = self.problem.steps[-1]
        return top < 2**62 and all(row.reach(top) < 2**62 for level in self.levels for row in level.rows)

    @property
    def ends_in_a_run(self) -> bool:
        """Does each last choice within its bounds give a body? Then a count need not try them one by one."""
        steps = self.problem.steps
        if self.problem.domain.distinct or steps[-1] >= len(steps) or not self.levels:
            return False
        return all(row.divisor == 1 for row in self.levels[-1].follow)

    def images(self, places: Array) -> Array:
        """The whole orbits of some bodies that the search found, one body to a row."""
        return places[:, self.group].reshape(-1, self.problem.shape.size)


def keeping_bounds(maps: Array, bounds: Sequence[Bound], shape: Shape) -> Array:
    """The symmetries that map each of these inequalities to one of them."""
    known = set(bounds)
    for bound in bounds:
        weights = {cell: weight for cell, weight in bound.form.items() if isinstance(cell, tuple)}
        rest = bound.form - Form(weights.items())
        moved = maps[:, [shape.index(cell) for cell in weights]].tolist()
        images = (rest + Form(zip(map(shape.cell, row), weights.values(), strict=True)) for row in moved)
        maps = maps[np.array([Bound(image, bound.strict) in known for image in images], bool)]
    return maps


def all_symmetries(shape: Shape) -> Array | None:
    """The rows of ``cell_maps``, unless they are too many to keep."""
    return cell_maps(shape) if count_symmetries(shape) * shape.size <= _GROUP_ENTRIES else None


def _group_of(problem: Problem) -> Array:
    """The symmetries that map the givens and the inequalities to themselves. With repeats, none is used."""
    shape = problem.shape
    if not problem.domain.distinct or (maps := all_symmetries(shape)) is None:
        return np.arange(shape.size)[None]
    for form in problem.domain.givens:  # each must stay as it is; that misses few symmetries, and never adds one
        weights = np.array(whole(form.get(cell, 0) for cell in shape.cells()), object)
        used = np.flatnonzero(weights)
        maps = maps[(weights[maps[:, used]] == weights[used]).all(axis=1)]
    return keeping_bounds(maps, split_conditions(problem.domain).bounds, shape)


def _row(problem: Problem, form: Form, chosen: int, cell: int, count: int) -> Row:
    cells = [v for v in form if isinstance(v, tuple)]
    divisor, constant, *weights = whole([1, form.constant, *(form[v] for v in cells)])
    terms = dict(zip(map(problem.shape.index, cells), weights, strict=True))
    weight = terms.pop(chosen, 0)
    return Row(cell, count, divisor, constant, weight, tuple(map(_Term._make, terms.items())))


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


def _inequalities(problem: Problem, forms: Sequence[Form], chosen: int, known: Set[int]) -> Iterator[Row]:
    """What the inequalities ask of a choice, if each open cell turns out as well as it can.

    Each is taken as it was written and in terms of the choices. So it is asked in full at the last choice in it.
    """
    shape, top = problem.shape, problem.steps[-1]
    in_choices = dict(zip(shape.cells(), forms, strict=True))
    for written in problem.inequalities:
        for form in (written, written.substitute(in_choices)):
            open_cells = (cell for cell in form if isinstance(cell, tuple) and shape.index(cell) not in known)
            at_best = {cell: Form.lift(top if form[cell] > 0 else 0) for cell in open_cells}
            asked = form.substitute(at_best).substitute(in_choices)
            if shape.cell(chosen) in asked and problem.may_be_negative(asked):
                yield _row(problem, asked, chosen, -1, 0)


def _levels(
    problem: Problem, forms: Sequence[Form], lines: Sequence[Sequence[int]], ordering: Ordering
) -> Iterator[Level]:
    known = {cell for cell, form in enumerate(forms) if form.is_constant}
    for chosen, *following in ordering.levels:
        known.update((chosen, *following))
        follow = tuple(_row(problem, forms[cell], chosen, cell, 1) for cell in following)
        bounds = tuple(_bounds(problem, forms, lines, chosen, known))
        yield Level(chosen, follow, bounds, tuple(dict.fromkeys(_inequalities(problem, forms, chosen, known))))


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
def make_plan(problem: Problem, first: int | None = None, ordered_as_distinct: bool = False) -> Plan:
    """Plan a problem that has no obstacle. With a ``first`` cell, no symmetry is broken."""
    shape, general, steps = problem.shape, problem.forms or {}, problem.steps
    limits.PLANNED_CELLS.require(shape.size, "To get one such body, use build")
    lines = [[shape.index(cell) for cell in line.cells] for line in equations(shape, problem.domain.kinds)]
    distinct = ordered_as_distinct or problem.domain.distinct
    ordering = order_cells([general[cell] for cell in shape.cells()], lines, steps, first, distinct)
    forms = _in_choices(problem, ordering)
    fixed = tuple(Placed(cell, steps.index(int(form.constant))) for cell, form in enumerate(forms) if form.is_constant)
    levels = tuple(_levels(problem, forms, lines, ordering))
    group = _group_of(problem) if first is None else np.arange(shape.size)[None]
    return Plan(problem, fixed, levels, _break_symmetry(group, levels), group, ordering.cost)
