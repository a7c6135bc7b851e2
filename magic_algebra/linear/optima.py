"""The greatest value of a linear form under linear inequalities, exactly, by the simplex method from a known point."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

import numpy as np

from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import CheckError
from magic_algebra.core.forms import Form, Rational, Variable, ratio, variables_in

__all__ = ["Ascent", "Optimum", "maximize", "require_sound"]

Point = Mapping[Variable, Rational]
_PATIENCE = 50  # pivots that gain nothing, before Bland's slower rule rules out a cycle


@dataclass(frozen=True)
class Optimum:
    """A best point. The form plus the weighted inequalities is a constant: its value there.

    The ``corner`` is as good. It lies on as many bounds as can be, so the digits of the start leave no trace in it.
    """

    point: Point
    weights: tuple[Rational, ...]
    corner: Point


@dataclass(frozen=True)
class Ascent:
    """A direction in which the form grows, and no inequality ever fails."""

    direction: Point


class _Tableau:
    """In whole numbers: every entry is ``scale`` times its value.

    The unknowns are numbered: first how far each variable is from the start, which may have any sign, then the slack
    of each inequality. A row gives a basic unknown in terms of the others, with the constant last. The last row is the
    form.
    """

    def __init__(self, forms: Sequence[Form], names: Sequence[Variable], start: Point) -> None:
        self.free, self.scale = len(names), 1
        self.nonbasic = list(range(self.free))
        self.basic = list(range(self.free, self.free + len(forms) - 1))
        # A common unit for the distances keeps the denominators of the start out of the other columns.
        self.unit = lcm(*(start[name].denominator for name in names))
        rows = [[*(form.get(name, 0) for name in names), form.at(start) * self.unit] for form in forms]
        self.factors = [lcm(*(x.denominator for x in row)) for row in rows]
        whole = [[int(x * factor) for x in row] for row, factor in zip(rows, self.factors, strict=True)]
        self.table = np.array(whole, dtype=object)

    def entering(self, is_careful: bool) -> int | None:
        """A column that raises the form: the steepest, or the first by Bland's rule."""
        slopes = self.table[-1, :-1].tolist()
        useful = [k for k, slope in enumerate(slopes) if slope > 0 or (slope and self.nonbasic[k] < self.free)]
        if is_careful:
            return min(useful, key=self.nonbasic.__getitem__, default=None)
        return max(useful, key=lambda k: abs(slopes[k]), default=None)

    def way(self, column: int) -> int:
        """Whether its unknown must go up or down."""
        return 1 if self.table[-1, column] > 0 else -1

    def leaving(self, column: int, way: int) -> int | None:
        """The row whose slack runs out first."""
        slacks, losses = self.table[:-1, -1].tolist(), (-way * self.table[:-1, column]).tolist()
        rows = (row for row, loss in enumerate(losses) if loss > 0 and self.basic[row] >= self.free)
        return min(rows, key=lambda row: (Fraction(slacks[row], losses[row]), self.basic[row]), default=None)

    def pivot(self, row: int, column: int) -> None:
        old_row, old_column = self.table[row].copy(), self.table[:, column].copy()
        pivot = old_row[column]
        table = (self.table * pivot - np.outer(old_column, old_row)) // self.scale
        table[row], table[:, column] = -old_row, old_column
        table[row, column] = self.scale
        self.table, self.scale = (table, pivot) if pivot > 0 else (-table, -pivot)
        self.basic[row], self.nonbasic[column] = self.nonbasic[column], self.basic[row]

    def go_to_a_corner(self, deadline: Deadline) -> None:
        """At the top: move each variable that has not moved yet, up to a bound if there is one."""
        for column, unknown in enumerate(list(self.nonbasic)):
            deadline.check()
            rows = (self.leaving(column, way) for way in (-1, 1) if unknown < self.free)
            if (row := next((row for row in rows if row is not None), None)) is not None:
                self.pivot(row, column)

    def moves(self, column: int) -> list[Rational]:
        """What a column adds to each variable. The last column leads from the start to the present point."""
        entries = dict(zip(self.basic, self.table[:-1, column].tolist(), strict=True))
        if column < len(self.nonbasic):
            entries[self.nonbasic[column]] = self.scale
        return [ratio(entries.get(k, 0), self.scale * self.unit) for k in range(self.free)]

    def weights(self) -> tuple[Rational, ...]:
        """What the form loses for each unit of slack."""
        slopes = dict(zip(self.nonbasic, self.table[-1, :-1].tolist(), strict=True))
        *factors, own = self.factors
        return tuple(ratio(-slopes.get(self.free + k, 0) * x, self.scale * own) for k, x in enumerate(factors))


def require_sound(form: Form, bounds: Sequence[Form], answer: Optimum | Ascent) -> None:
    """Raise ``CheckError`` unless the answer proves itself."""
    if isinstance(answer, Ascent):
        gain, *changes = (x.at(answer.direction) - x.constant for x in (form, *bounds))
        is_sound = gain > 0 and all(change >= 0 for change in changes)
    else:
        total = form + Form.combine(zip(answer.weights, bounds, strict=True))
        points = (answer.point, answer.corner)
        slacks = [bound.at(point) for bound in bounds for point in points]
        has_signs = all(x >= 0 for x in (*answer.weights, *slacks))
        is_sound = has_signs and all(total == Form.lift(form.at(point)) for point in points)
    if not is_sound:
        raise CheckError("the optimum of a linear form failed its check")


def _reached(tableau: _Tableau, names: Sequence[Variable], start: Point) -> Point:
    moves = zip(names, tableau.moves(len(names)), strict=True)
    return {**start, **{v: ratio(start[v] + x) for v, x in moves}}


def _climbed(tableau: _Tableau, names: Sequence[Variable], start: Point, deadline: Deadline) -> Optimum | Ascent:
    idle = 0
    while (column := tableau.entering(is_careful=idle > _PATIENCE)) is not None:
        deadline.check()
        row = tableau.leaving(column, tableau.way(column))
        if row is None:
            return Ascent({v: tableau.way(column) * x for v, x in zip(names, tableau.moves(column), strict=True)})
        idle = 0 if tableau.table[row, -1] else idle + 1
        tableau.pivot(row, column)
    point, weights = _reached(tableau, names, start), tableau.weights()
    tableau.go_to_a_corner(deadline)
    return Optimum(point, weights, _reached(tableau, names, start))


def maximize(form: Form, bounds: Sequence[Form], start: Point, deadline: Deadline) -> Optimum | Ascent:
    """Make a form as great as it can be while none of the ``bounds`` is negative, as none is at the ``start``.

    >>> x = Form.of("x")
    >>> best = maximize(x, [x, 3 - 2 * x], {"x": 0}, Deadline(None))
    >>> best.point, best.weights
    ({'x': Fraction(3, 2)}, (0, Fraction(1, 2)))
    """
    names = variables_in([*bounds, form])
    answer = _climbed(_Tableau([*bounds, form], names, start), names, start, deadline)
    require_sound(form, bounds, answer)
    return answer
