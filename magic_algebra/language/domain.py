"""The bodies that a question is about."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from magic_algebra.core.forms import SUM, Form, Rational, Variable, ratio
from magic_algebra.core.kinds import Equation, Kinds, equations
from magic_algebra.core.shapes import Shape

if TYPE_CHECKING:
    from magic_algebra.core.values import Value

__all__ = ["Domain", "Misfit", "first_repeat"]


class Misfit(Enum):
    """Why a value may stand in no cell."""

    NOT_AMONG_THE_NUMBERS = auto()
    NOT_WHOLE = auto()
    NOT_POSITIVE = auto()


def first_repeat(cells: Iterable[Hashable]) -> tuple[int, int] | None:
    """The places of the first two cells that are equal, be they numbers, forms or expressions; else None.

    >>> first_repeat([4, 9, 2, 9])
    (1, 3)
    """
    seen: dict[Hashable, int] = {}
    for place, cell in enumerate(cells):
        if cell in seen:
            return seen[cell], place
        seen[cell] = place
    return None


@dataclass(frozen=True)
class Domain:
    """All real bodies of a shape and its kinds, unless the other fields narrow them down.

    ``numbers`` is an ascending tuple or range that the cells come from, and ``distinct`` forbids repeats.
    ``givens`` are further forms that are zero. With ``jumps``, a body is one that a jump recipe writes.
    """

    shape: Shape
    kinds: Kinds = ("magic",)
    numbers: Sequence[Rational] | None = None
    integers: bool = False
    positive: bool = False
    distinct: bool = False
    givens: tuple[Form, ...] = ()
    jumps: bool = False

    @classmethod
    def normal(cls, shape: Shape, kinds: Kinds = ("magic",), jumps: bool = False) -> Domain:
        """The bodies that hold each of 1..n^d once."""
        return cls(shape, kinds, range(1, shape.size + 1), distinct=True, jumps=jumps)

    @property
    def is_normal(self) -> bool:
        """Does each body hold each of 1..n^d once?"""
        if self.numbers is None or not self.distinct:
            return False
        normal = range(1, self.shape.size + 1)
        if isinstance(self.numbers, range):
            return self.numbers == normal
        return len(self.numbers) == self.shape.size and tuple(self.numbers) == tuple(normal)

    @property
    def has_conditions(self) -> bool:
        """Does it ask more of a body than its equations?"""
        return self.numbers is not None or self.integers or self.positive or self.distinct

    @cached_property
    def line_sum(self) -> Rational | None:
        """The line sum where every number must be used; else None."""
        if self.is_normal:
            return self.shape.magic_constant
        if self.numbers is None or not self.distinct or len(self.numbers) != self.shape.size:
            return None
        return ratio(sum(self.numbers) * self.shape.order, self.shape.size)

    @cached_property
    def conditions(self) -> tuple[Equation, ...]:
        """The equations beyond the lines: the givens, and the line sum where the numbers fix it."""
        found = [Equation(f"the given {form.equation()}", form) for form in self.givens]
        if self.line_sum is not None:
            found.append(Equation(f"the magic constant S = {self.line_sum}", Form.of(SUM) - self.line_sum))
        return tuple(found)

    @property
    def equations(self) -> tuple[Equation, ...]:
        """All the linear equations that its bodies meet: the lines, then the conditions."""
        return (*equations(self.shape, self.kinds), *self.conditions)

    @cached_property
    def _number_set(self) -> frozenset[Rational]:
        return frozenset(self.numbers or ())

    def misfit(self, value: Value) -> Misfit | None:
        """Why a value without letters may stand in no cell, or None."""
        if self.numbers is not None and not (isinstance(value, int | Fraction) and value in self._number_set):
            return Misfit.NOT_AMONG_THE_NUMBERS
        if self.integers and not isinstance(value, int):
            return Misfit.NOT_WHOLE
        if self.positive and not value > 0:
            return Misfit.NOT_POSITIVE
        return None

    def admits(self, values: Sequence[Value]) -> bool:
        """May these be the values of the cells, the equations aside?"""
        if self.distinct and first_repeat(values):
            return False
        return not any(map(self.misfit, values))

    def contains(self, values: Sequence[Rational]) -> bool:
        """Is the body with these values, in reading order, among its bodies? Jumps are not looked into."""
        if len(values) != self.shape.size or not self.admits(values):
            return False
        point: dict[Variable, Rational] = dict(zip(self.shape.cells(), values, strict=True))
        point[SUM] = sum(values[: self.shape.order])
        return all(equation.form.at(point) == 0 for equation in self.equations)
