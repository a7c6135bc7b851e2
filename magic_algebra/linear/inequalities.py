"""Linear inequalities, settled exactly: a point that meets them all, or weights that show there is none.

sympy's simplex takes minutes at the size of a 10x10 square and has no strict inequalities.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import CheckError
from magic_algebra.core.forms import ONE, Form, Rational, Variable, ratio, variables_in, whole

__all__ = ["Bound", "Feasibility", "settle"]


@dataclass(frozen=True)
class Bound:
    """``form > 0`` if strict, else ``form >= 0``."""

    form: Form
    strict: bool


@dataclass(frozen=True)
class Feasibility:
    """Either a point, or one weight for each bound such that the weighted bounds say 0 > 0 or worse."""

    point: dict[Variable, Rational] | None
    weights: tuple[Rational, ...] = ()


def _meets_all(bounds: Sequence[Bound], point: dict[Variable, Rational]) -> bool:
    return all(bound.form.at(point) > 0 if bound.strict else bound.form.at(point) >= 0 for bound in bounds)


def _contradict(bounds: Sequence[Bound], weights: Sequence[Rational]) -> bool:
    pairs = list(zip(weights, bounds, strict=True))
    total = Form.combine((weight, bound.form) for weight, bound in pairs)
    if min(weights) < 0 or not total.is_constant:
        return False
    strict = any(weight and bound.strict for weight, bound in pairs)
    return total.constant <= 0 if strict else total.constant < 0


def _checked(bounds: Sequence[Bound], answer: Feasibility) -> Feasibility:
    sound = _contradict(bounds, answer.weights) if answer.point is None else _meets_all(bounds, answer.point)
    if not sound:
        raise CheckError("the answer to a system of inequalities failed its check")
    return answer


class _Tableau:
    """Phase one of the simplex method, in whole numbers: every entry is ``scale`` times its value.

    The unknowns are the weights of the bounds. There is a row for each name, which must cancel, then one that makes
    the strict bounds' weights add up to 1, and last the costs. The last column is the right-hand side.
    """

    def __init__(self, bounds: Sequence[Bound], names: Sequence[Variable]) -> None:
        rows: list[list[Rational]] = [[bound.form.get(name, 0) for bound in bounds] for name in names]
        rows.append([1 if bound.strict else 0 for bound in bounds])
        height, width = len(rows), len(bounds)
        self.width = width
        self.basic = list(range(width, width + height))
        self.scale = 1
        self.table = np.zeros((height + 1, width + height + 1), dtype=object)
        self.table[:height, :width] = rows
        self.table[height - 1, -1] = 1
        self.table[-1] = -self.table[:height].sum(axis=0)
        self.table[range(height), self.basic] = 1

    def _entering(self) -> int | None:
        """By Bland's rule, the first column that lowers the cost."""
        return next((column for column in range(self.width) if self.table[-1, column] < 0), None)

    def _leaving(self, column: int) -> int:
        """The row with the least ratio; among equals, the one with the first basic column."""
        sides, entries = self.table[:-1, -1].tolist(), self.table[:-1, column].tolist()
        rows = (row for row, entry in enumerate(entries) if entry > 0)
        return min(rows, key=lambda row: (Fraction(sides[row], entries[row]), self.basic[row]))

    def minimise(self, deadline: Deadline) -> None:
        while (column := self._entering()) is not None:
            deadline.check()
            row = self._leaving(column)
            pivot_row = self.table[row].copy()
            pivot = pivot_row[column]
            self.table = (self.table * pivot - np.outer(self.table[:, column], pivot_row)) // self.scale
            self.table[row] = pivot_row
            self.basic[row] = column
            self.scale = pivot

    @property
    def has_weights(self) -> bool:
        """Has the cost come down to 0?"""
        return not self.table[-1, -1]

    def weight(self, column: int) -> int:
        return int(self.table[self.basic.index(column), -1]) if column in self.basic else 0

    def dual(self, row: int) -> int:
        return int(self.table[-1, self.width + row]) - self.scale


def _factor(scaled: Form, form: Form) -> Rational:
    """What a form was multiplied by."""
    return next((ratio(scaled[v], form[v]) for v in form), 1)


def settle(bounds: Sequence[Bound], deadline: Deadline) -> Feasibility:
    """Run phase one of the simplex method on Motzkin's alternative; its duals are the point.

    >>> x = Form.of("x")
    >>> settle([Bound(x - 1, True), Bound(1 - x, False)], Deadline(None))
    Feasibility(point=None, weights=(1, 1))
    """
    names = variables_in(bound.form for bound in bounds)
    scaled = [Bound(bound.form.primitive(), bound.strict) for bound in bounds]
    tableau = _Tableau([*scaled, Bound(Form.lift(1), strict=True)], [*names, ONE])
    tableau.minimise(deadline)
    if tableau.has_weights:
        weights = whole(tableau.weight(k) * _factor(scaled[k].form, bound.form) for k, bound in enumerate(bounds))
        return _checked(bounds, Feasibility(None, tuple(weights)))
    unit = tableau.dual(len(names))
    point = {name: ratio(tableau.dual(row), unit) for row, name in enumerate(names)}
    return _checked(bounds, Feasibility(point))
