"""Endless rows of bodies, one for each t = 1, 2, 3, ..., and the check that every one of them counts.

They are the reason why a value grows without end, or comes as near to a bound as one likes.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from math import prod
from typing import Any, TypeAlias

from magic_algebra.core.forms import SUM, Rational, Variable, ratio
from magic_algebra.finding.quests import Goal, Quest
from magic_algebra.language.evaluation import sign
from magic_algebra.language.functions.properties import DISTINCT
from magic_algebra.language.lowering import Algebra, InexpressibleError, lower, lower_truth
from magic_algebra.language.terms import ZERO, Apply, Signs, Term

__all__ = ["Path", "Trend", "checked_trend", "trend_along"]

_Quotient: TypeAlias = Any  # sympy's quotient of two polynomials in t
_PACES = (1, 2, 3, 4, 6, 10, 12, 20, 30, 60, 420, 2520, 720_720, 720_720 * 10**6)


@dataclass(frozen=True)
class Path:
    """The points ``base + t*step``; or, if it ``shrinks``, ``base + step/t``."""

    base: Sequence[Rational]
    step: Sequence[Rational]
    shrinks: bool = False

    @classmethod
    def towards(cls, end: Sequence[Rational], start: Sequence[Rational]) -> Path:
        """From one point, ever nearer to another."""
        return cls(end, [x - y for x, y in zip(start, end, strict=True)], shrinks=True)

    def hastened(self, pace: int) -> Path:
        """Only every so-manieth of its points."""
        return replace(self, step=[ratio(x, pace) if self.shrinks else ratio(x * pace) for x in self.step])

    def at(self, t: int) -> list[Rational]:
        """One of its points."""
        return [x + y for x, y in zip(self.base, self.hastened(t).step, strict=True)]


@dataclass(frozen=True)
class Trend:
    """Every point of the path counts. Their gain tends to the ``limit``; with None, it grows without end."""

    path: Path
    limit: Rational | None


def _coefficients(polynomial: Any) -> list[Rational]:
    """From the highest power down."""
    return [ratio(int(x.numerator), int(x.denominator)) for x in polynomial.to_dense()] or [0]


def _steady_sign(polynomial: Any) -> int:
    """Its one sign for all t from 1 up. It has one if the highest term outweighs all terms of the other sign."""
    highest, *others = _coefficients(polynomial)
    against = sum(x for x in others if sign(x) != sign(highest))
    if sign(highest + against) != sign(highest):
        raise InexpressibleError
    return sign(highest)


class _Along(Algebra[_Quotient]):
    """Terms as quotients in t. Whatever might change from one t to another is inexpressible."""

    def __init__(self, quest: Quest, path: Path) -> None:
        from sympy import QQ, field

        super().__init__(quest.domain)
        self.field, t = field("t", QQ)
        self.pace = 1 / t if path.shrinks else t
        self.values = {v: self.moved(x, y) for v, x, y in zip(quest.unknowns, path.base, path.step, strict=True)}

    def moved(self, base: Rational, step: Rational) -> _Quotient:
        start, stride = (self.field(x.numerator) / x.denominator for x in (base, step))
        return start + stride * self.pace

    def number(self, value: int) -> _Quotient:
        return self.field(value)

    def variable(self, variable: Variable) -> _Quotient:
        return self.first_row if variable == SUM else self.values[variable]

    @cached_property
    def first_row(self) -> _Quotient:
        return self.total(self.body[: self.shape.order])

    def letter(self, name: str) -> _Quotient:
        return self.values[name]

    def total(self, addends: Sequence[_Quotient]) -> _Quotient:
        return sum(addends, self.field.zero)

    def product(self, factors: Sequence[_Quotient]) -> _Quotient:
        return prod(factors, start=self.field.one)

    def sign(self, x: _Quotient) -> int:
        return _steady_sign(x.numer) * _steady_sign(x.denom)

    def reciprocal(self, x: _Quotient) -> _Quotient:
        if not self.sign(x):
            raise InexpressibleError
        return 1 / x

    def larger(self, x: _Quotient, y: _Quotient) -> _Quotient:
        return x if self.sign(x - y) >= 0 else y

    def indicator(self, x: _Quotient, signs: Signs) -> _Quotient:
        return self.number(1 if self.sign(x) in signs else 0)

    def remainder(self, x: _Quotient, modulus: int) -> _Quotient:
        """That of the constant term, where all others are whole multiples of the modulus."""
        divisor, *lower_terms = _coefficients(x.denom)
        *multiples, constant = (ratio(top, divisor) for top in _coefficients(x.numer))
        if lower_terms or any(multiple % modulus for multiple in multiples):
            raise InexpressibleError
        return self.moved(constant % modulus, 0)

    def leftover(self, x: _Quotient, divisor: _Quotient) -> _Quotient:
        if not self.sign(divisor):
            return x
        size = self.sign(divisor) * divisor
        return size * self.remainder(x / size, 1)

    def holds(self, formula: Term, first: Sequence[Rational]) -> bool:
        """Is it true for every t? Cells stay distinct if they keep the order that they have at ``first``."""
        if isinstance(formula, Apply) and formula.function is DISTINCT and str(formula.args[0]) == "a":
            ascending = [self.body[k] for k in sorted(range(self.shape.size), key=first.__getitem__)]
            return not any(self.indicator(y - x, ZERO) for x, y in pairwise(ascending))
        return bool(lower_truth(formula, self))


def _keeps_to_the_numbers(quest: Quest, path: Path) -> bool:
    """No endless path stays within a finite set, unless it moves parameters alone."""
    if quest.domain.numbers is None:
        return quest.domain.modulus is None
    return not any(x for v, x in zip(quest.unknowns, path.step, strict=True) if v not in quest.demand.parameters)


def _trend(quest: Quest, goal: Goal, path: Path) -> Trend | None:
    along, demand = _Along(quest, path), quest.demand
    if not all(along.holds(x, path.at(1)) for x in (demand.formula, *demand.value_facts, *demand.conditions)):
        return None
    gain = lower(goal.gain, along)
    top, bottom = _coefficients(gain.numer), _coefficients(gain.denom)
    leading = ratio(top[0], bottom[0])
    if len(top) > len(bottom):
        return Trend(path, None) if leading > 0 else None
    return Trend(path, leading if len(top) == len(bottom) else 0)


def checked_trend(quest: Quest, goal: Goal, path: Path) -> Trend | None:
    """Where the gain tends along a path, if every point of it is shown to count, and the gain does not sink for ever.

    Linear equations that hold at two points of a line hold on all of it. The rest is worked out with the letter t.
    """
    if _keeps_to_the_numbers(quest, path) and all(quest.counts(quest.subject_at(path.at(t))) for t in (1, 2)):
        with suppress(InexpressibleError):
            return _trend(quest, goal, path)
    return None


def trend_along(quest: Quest, goal: Goal, path: Path, above: Rational) -> Trend | None:
    """The same for the path at the first pace that works. One that stays under a gain far out is not looked into."""
    far = quest.subject_at(path.at(_PACES[-1]))
    if not quest.counts(far) or quest.gain(far) <= above:
        return None
    return next(filter(None, (checked_trend(quest, goal, path.hastened(pace)) for pace in _PACES)), None)
