"""Linear forms in the cells of a body of any order: how often each cell is counted, as a function of its place."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.checker.symbolic.guards import ONE, ORDER, Condition, N, between
from magic_algebra.checker.symbolic.piecewise import Piecewise
from magic_algebra.checker.symbolic.summation import summed
from magic_algebra.core.forms import ratio
from magic_algebra.language.lowering import InexpressibleError

__all__ = ["CONSTANT", "LinearForm", "Unknown", "coordinates", "inside"]


def coordinates(dim: int) -> tuple[str, ...]:
    """The variables for the place of a cell, which count from 1. No index of a claim has such a name."""
    return tuple(f"@{axis + 1}" for axis in range(dim))


def inside(names: Iterable[str]) -> tuple[Condition, ...]:
    """That each of these variables lies in 1..n."""
    return tuple(condition for name in names for condition in between(ONE, letter(name), N))


class Unknown(NamedTuple):
    """The cells of the body a, b or c; or their mean, which is its line sum over n."""

    body: str
    is_mean: bool = False


CONSTANT = Unknown("", is_mean=True)  # the number 1


@dataclass(frozen=True)
class LinearForm:
    """Each unknown times its part, all over a polynomial in n. The part for cells is a function of the coordinates."""

    parts: Mapping[Unknown, Piecewise] = field(default_factory=dict)
    bottom: Polynomial = ONE

    @classmethod
    def of(cls, value: Piecewise | Polynomial) -> LinearForm:
        """One that names no body."""
        return cls({CONSTANT: value if isinstance(value, Piecewise) else Piecewise.of(value)})

    @classmethod
    def cell(cls, body: str, place: Sequence[Polynomial]) -> LinearForm:
        """The cell at a place, which must lie in the body."""
        pairs = zip(coordinates(len(place)), place, strict=True)
        return cls({Unknown(body): Piecewise.where(*(x for name, at in pairs for x in between(at, letter(name), at)))})

    @classmethod
    def total(cls, addends: Iterable[LinearForm]) -> LinearForm:
        """The sum of any number."""
        return reduce(cls.__add__, addends, cls())

    @property
    def is_constant(self) -> bool:
        """Is it the same for all bodies?"""
        return all(unknown == CONSTANT or not part for unknown, part in self.parts.items())

    @property
    def value(self) -> Piecewise:
        """What it is, if it names no body and has no denominator. Else raises ``InexpressibleError``."""
        if not self.is_constant or self.bottom != ONE:
            raise InexpressibleError
        return self.part(CONSTANT)

    @property
    def top(self) -> LinearForm:
        """The same without its denominator."""
        return LinearForm(self.parts)

    def part(self, unknown: Unknown) -> Piecewise:
        """How often an unknown is taken."""
        return self.parts.get(unknown, Piecewise())

    def mapped(self, change: Callable[[Piecewise], Piecewise]) -> LinearForm:
        """The same with each part changed."""
        return LinearForm({unknown: change(part) for unknown, part in self.parts.items()}, self.bottom)

    def times(self, factor: Piecewise | Polynomial) -> LinearForm:
        """A multiple."""
        return self * LinearForm.of(factor)

    def summed(self, names: Sequence[str]) -> LinearForm:
        """The sum over all values of some indices."""
        return self.mapped(lambda part: summed(part, names))

    def reciprocal(self) -> LinearForm:
        """1 over a polynomial in n. That this is not 0 is part of the claim's meaning."""
        divisor = self.top.value.polynomial
        if not divisor or not divisor.variables <= {ORDER}:
            raise InexpressibleError
        if not divisor.degree:
            return LinearForm.of(self.bottom.times(ratio(1, divisor.constant)))
        return LinearForm({CONSTANT: Piecewise.of(self.bottom)}, divisor)

    def _cancelled(self) -> LinearForm:
        """The same with n taken out of the top and the bottom, as in S/n."""
        polynomials = [self.bottom, *(piece.value for part in self.parts.values() for piece in part.pieces)]
        if not all(ORDER in monomial for polynomial in polynomials for monomial in polynomial.terms):
            return self
        top = self.mapped(lambda part: Piecewise((guard, value.over(ORDER)) for guard, value in part.pieces))
        return top.top * LinearForm.of(self.bottom.over(ORDER)).reciprocal()

    def __add__(self, other: LinearForm) -> LinearForm:
        mine, theirs, bottom = self, other, self.bottom
        if self.bottom != other.bottom:
            mine, theirs, bottom = self.top.times(other.bottom), other.top.times(self.bottom), bottom * other.bottom
        unknowns = dict.fromkeys([*mine.parts, *theirs.parts])
        return LinearForm({unknown: mine.part(unknown) + theirs.part(unknown) for unknown in unknowns}, bottom)

    def __neg__(self) -> LinearForm:
        return self.mapped(lambda part: part.times(-1))

    def __sub__(self, other: LinearForm) -> LinearForm:
        return self + -other

    def __mul__(self, other: LinearForm) -> LinearForm:
        factor, form = (self, other) if self.is_constant else (other, self)
        value = factor.top.value
        return LinearForm(form.mapped(value.__mul__).parts, self.bottom * other.bottom)._cancelled()
