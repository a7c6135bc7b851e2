"""The bodies that a question is about."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import SUM, Form, Rational, Variable, ratio, residue
from magic_algebra.core.kinds import Equation, Kinds, equations
from magic_algebra.core.shapes import Shape
from magic_algebra.language.terms import Term

if TYPE_CHECKING:
    from magic_algebra.core.values import Value

__all__ = ["BodiesOf", "Domain", "Misfit", "first_repeat"]


class Misfit(Enum):
    """Why a value may stand in no cell."""

    NOT_AMONG_THE_NUMBERS = auto()
    NOT_WHOLE = auto()
    NOT_POSITIVE = auto()
    NEGATIVE = auto()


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
    With a ``modulus``, the cells hold 0, 1, ... up to below that prime, and equations hold mod it.
    Each formula in ``where`` is true of a body.
    """

    shape: Shape
    kinds: Kinds = ("magic",)
    numbers: Sequence[Rational] | None = None
    integers: bool = False
    positive: bool = False
    distinct: bool = False
    givens: tuple[Form, ...] = ()
    jumps: bool = False
    nonnegative: bool = False
    modulus: int | None = None
    where: tuple[Term, ...] = ()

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
    def is_called_normal(self) -> bool:
        """Was it asked for as the normal bodies, and not by a set of numbers that happens to be theirs?"""
        return isinstance(self.numbers, range) and self.is_normal

    @property
    def is_narrowed(self) -> bool:
        """Has it givens or a ``where``? Then it may well be empty."""
        return bool(self.givens or self.where)

    @property
    def has_conditions(self) -> bool:
        """Does it ask more of a body than its equations?"""
        narrows_values = self.numbers is not None or self.integers or self.positive or self.nonnegative
        return narrows_values or self.distinct or self.modulus is not None or bool(self.where)

    @cached_property
    def is_whole(self) -> bool:
        """Is each cell a whole number, and no residue?"""
        if self.modulus is not None:
            return False
        if self.numbers is None or self.integers:
            return self.integers
        return isinstance(self.numbers, range) or all(x.denominator == 1 for x in self.numbers)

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
        if self.modulus is not None and not (isinstance(value, int) and 0 <= value < self.modulus):
            return Misfit.NOT_AMONG_THE_NUMBERS
        if self.integers and not isinstance(value, int):
            return Misfit.NOT_WHOLE
        if self.positive and not value > 0:
            return Misfit.NOT_POSITIVE
        if self.nonnegative and not value >= 0:
            return Misfit.NEGATIVE
        return None

    def admits(self, values: Sequence[Value]) -> bool:
        """May these be the values of the cells, the equations aside?"""
        if self.distinct and first_repeat(values):
            return False
        return not any(map(self.misfit, values))

    def contains(self, values: Sequence[Rational]) -> bool:
        """Do these values, in reading order, fit its numbers and equations? ``Subject.belongs`` tests the rest."""
        if len(values) != self.shape.size or not self.admits(values):
            return False
        point: dict[Variable, Rational] = dict(zip(self.shape.cells(), values, strict=True))
        point[SUM] = sum(values[: self.shape.order])
        errors = (equation.form.at(point) for equation in self.equations)
        return not any(errors if self.modulus is None else (residue(error, self.modulus) for error in errors))


@dataclass(frozen=True)
class BodiesOf(Fact):
    """A domain, as an answer names it."""

    domain: Domain
