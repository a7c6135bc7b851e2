"""A domain on a set of numbers, as the search engines see it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import gcd, lcm

import numpy as np

from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.clock import Deadline
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import ONE, SUM, Form, Rational, Variable, first_row, ratio, variables_in
from magic_algebra.core.kinds import equations
from magic_algebra.core.shapes import Shape
from magic_algebra.language.domain import Domain
from magic_algebra.linear.inequalities import Bound, settle
from magic_algebra.linear.obstacles import obstacle
from magic_algebra.linear.spaces import general_forms
from magic_algebra.search.facts import ClashingConditions, ClashingGivens, TooFewNumbers
from magic_algebra.search.inequalities import split_conditions

__all__ = ["Problem"]


@dataclass(frozen=True)
class Problem:
    """The search for the bodies of a domain that has a set of numbers. Jumps are not looked into.

    Of ``where``, a search heeds the linear inequalities alone. ``listing.py`` tests the rest on what it finds.

    Engines see the numbers as ``steps``: whole numbers from 0 with no common factor. Such a shift and scaling keeps
    every kind. They answer with the place of each cell's number in the set.
    """

    domain: Domain

    @property
    def shape(self) -> Shape:
        """The shape of the bodies."""
        return self.domain.shape

    @cached_property
    def numbers(self) -> tuple[Rational, ...]:
        """The number at each place."""
        if self.domain.numbers is None:
            raise ValueError("a search needs a domain with a set of numbers")
        if self.domain.integers or self.domain.positive or self.domain.nonnegative:
            return tuple(x for x in self.domain.numbers if not self.domain.misfit(x))
        return tuple(self.domain.numbers)

    def with_givens(self, *givens: Form) -> Problem:
        """The problem in which these forms are zero too."""
        return Problem(replace(self.domain, givens=(*self.domain.givens, *givens)))

    @cached_property
    def _unit(self) -> Rational:
        scale = lcm(*(x.denominator for x in self.numbers))
        return ratio(gcd(*(int((x - self.numbers[0]) * scale) for x in self.numbers)) or 1, scale)

    @cached_property
    def steps(self) -> tuple[int, ...]:
        """The numbers as the engines see them."""
        return tuple((x - self.numbers[0]) // self._unit for x in self.numbers)

    def in_steps(self, form: Form) -> Form:
        """An equation about the numbers as one about their steps."""
        weight_of_cells = sum(weight for variable, weight in form.items() if isinstance(variable, tuple))
        shift = (weight_of_cells + form.get(SUM, 0) * self.shape.order) * self.numbers[0]
        return ((form - form.constant) * self._unit + form.constant + shift).primitive()

    @cached_property
    def conditions(self) -> tuple[Form, ...]:
        """The domain's equations beyond the lines, in steps."""
        return tuple(self.in_steps(condition.form) for condition in self.domain.conditions)

    @cached_property
    def constraints(self) -> list[Form]:
        """All equations, in steps and with whole weights."""
        return [*(equation.form.primitive() for equation in equations(self.shape, self.domain.kinds)), *self.conditions]

    @cached_property
    def inequalities(self) -> tuple[Form, ...]:
        """Forms in steps, with whole weights, that must be 0 or more. Those that cannot fail are left out."""
        line_sum = first_row(self.shape)
        forms = (self.in_steps(bound.form) - int(bound.strict) for bound in split_conditions(self.domain).bounds)
        in_cells = (form.substitute({SUM: line_sum}) for form in forms)
        return tuple(dict.fromkeys(filter(self.may_be_negative, in_cells)))

    def may_be_negative(self, form: Form) -> bool:
        """Could some steps in its cells make a form less than 0?"""
        return form.constant + self.steps[-1] * sum(w for v, w in form.items() if v != ONE and w < 0) < 0

    @cached_property
    def forms(self) -> dict[Variable, Form] | None:
        """Each cell's step, and the line sum, in terms of the free ones; None if the equations clash."""
        return general_forms(self.shape, self.domain.kinds, self.conditions)

    @cached_property
    def choices(self) -> int:
        """How many cells can be chosen freely, before the others follow."""
        general = self.forms or {}
        return sum(1 for variable, form in general.items() if len(form) == 1 and variable in form)

    @cached_property
    def obstacle(self) -> Fact | None:
        """Why there is no solution, where linear algebra alone shows it."""
        needed = self.shape.size if self.domain.distinct else 1
        if len(self.numbers) < needed:
            return TooFewNumbers(self.shape, len(self.numbers))
        if self.forms is None:
            clash_alone = general_forms(self.shape, self.domain.kinds, self.domain.givens) is None
            return ClashingGivens(None if clash_alone else self.domain.line_sum)
        cells = {cell: self._number_if_fixed(self.forms[cell]) for cell in self.shape.cells()}
        if found := obstacle(self.domain, cells):
            return found
        return ClashingConditions() if self.inequalities and self._inequalities_clash(self.forms) else None

    def _inequalities_clash(self, general: Mapping[Variable, Form]) -> bool:
        """Do they, with the cells that they name between the least and the greatest number?"""
        named = [Form.of(cell) for cell in variables_in(self.inequalities)]
        forms = [*self.inequalities, *named, *(self.steps[-1] - cell for cell in named)]
        return settle([Bound(form.substitute(general), strict=False) for form in forms], Deadline(None)).point is None

    def _number_if_fixed(self, step: Form) -> Form | Rational:
        """The number that a constant step stands for. One that varies is left as it is, to be compared with others."""
        return ratio(self.numbers[0] + self._unit * step.constant) if step.is_constant else step

    def body(self, places: Sequence[int] | Array) -> Body:
        """The body whose cells hold the numbers at these places."""
        if self._array.dtype == np.int64:
            return Body.from_flat(self.shape, self._array[np.asarray(places)])
        return Body.from_flat(self.shape, [self.numbers[place] for place in places])

    def values(self, places: Array) -> Array:
        """The numbers at these places."""
        return np.asarray(self._array[places])

    @cached_property
    def _array(self) -> Array:
        small = all(isinstance(x, int) and abs(x) < 2**62 for x in self.numbers)
        return np.array(self.numbers, np.int64 if small else object)
