"""Linear conditions on whole numbers, such as 2i <= n, or that i + j is even. A guard is some that hold together."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import gcd
from typing import NamedTuple, TypeAlias

from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.core.forms import ratio
from magic_algebra.core.orders import Run
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.unknowns import PARAMETERS

__all__ = [
    "ONE",
    "ORDER",
    "Condition",
    "Guard",
    "N",
    "at_least",
    "between",
    "guard_of",
    "implies",
    "multiple_of",
    "plainly_agree",
    "plainly_implies",
    "put_in",
]

ORDER = "n"
_MOST_INEQUALITIES = 200
_LARGEST_MODULUS = 10_000


N, ONE = letter(ORDER), Polynomial.number(1)


def put_in(polynomial: Polynomial, values: Mapping[str, Polynomial]) -> Polynomial:
    """The polynomial with these values for some of its variables."""
    if polynomial.variables.isdisjoint(values):
        return polynomial
    return polynomial.substituted(lambda name: values[name] if name in values else letter(name))


class Condition(NamedTuple):
    """The weighted variables and the constant add up to at least 0; or, with a ``modulus``, to a multiple of it.

    It is kept in lowest terms. One without variables is true exactly if its constant is 0.
    """

    weights: tuple[tuple[str, int], ...]
    constant: int
    modulus: int = 0

    @property
    def polynomial(self) -> Polynomial:
        """What is added up."""
        return Polynomial([*(((name,), weight) for name, weight in self.weights), ((), self.constant)])

    def weight_of(self, name: str) -> int:
        """How often a variable is taken."""
        return dict(self.weights).get(name, 0)

    def solved_for(self, name: str) -> Polynomial:
        """The value of a variable at which an inequality is just met. It may be a fraction."""
        return letter(name) - self.polynomial.times(ratio(1, self.weight_of(name)))

    def holds_at(self, point: Mapping[str, int]) -> bool:
        """Is it true for these values?"""
        value = self.constant + sum(weight * point[name] for name, weight in self.weights)
        return value % self.modulus == 0 if self.modulus else value >= 0

    def substituted(self, values: Mapping[str, Polynomial]) -> Condition:
        """With these linear values for some variables. It means the same wherever they are whole."""
        if not any(name in values for name, _ in self.weights):
            return self
        polynomial = put_in(self.polynomial, values)
        return multiple_of(polynomial, self.modulus) if self.modulus else at_least(polynomial)

    def alternatives(self) -> list[Condition]:
        """Conditions of which exactly one holds wherever this one fails."""
        if not self.modulus:
            return [Condition(tuple((name, -weight) for name, weight in self.weights), -self.constant - 1)]
        return [self._replace(constant=(self.constant + shift) % self.modulus) for shift in range(1, self.modulus)]


# Sorted, so that equal guards are equal tuples.
Guard: TypeAlias = tuple[Condition, ...]
_TRUE, _FALSE = Condition((), 0), Condition((), -1)


def _whole_weights(linear: Polynomial) -> tuple[dict[str, int], int]:
    """The weights and the constant, times their denominator. The parameters of a claim need not be whole."""
    if linear.degree > 1 or not linear.variables.isdisjoint(PARAMETERS):
        raise InexpressibleError
    whole = linear.cleared()
    return {monomial[0]: int(x) for monomial, x in whole.terms.items() if monomial}, int(whole.constant)


def _inequality(weights: Mapping[str, int], constant: int) -> Condition:
    step = gcd(*weights.values())
    if not step:
        return _TRUE if constant >= 0 else _FALSE
    return Condition(tuple(sorted((name, x // step) for name, x in weights.items() if x)), constant // step)


def at_least(linear: Polynomial, bound: Polynomial | None = None) -> Condition:
    """That a linear polynomial is at least the bound, or at least 0."""
    return _inequality(*_whole_weights(linear if bound is None else linear - bound))


def between(low: Polynomial, linear: Polynomial, high: Polynomial) -> list[Condition]:
    """That it lies from low to high."""
    return [at_least(linear, low), at_least(high, linear)]


def multiple_of(linear: Polynomial, modulus: int) -> Condition:
    """That it is a whole multiple of a positive number."""
    (weights, constant), modulus = _whole_weights(linear), modulus * linear.denominator
    common = gcd(modulus, *weights.values())
    if constant % common:
        return _FALSE
    modulus //= common
    if modulus > _LARGEST_MODULUS:
        raise InexpressibleError
    left = sorted((name, x // common) for name, x in weights.items() if x // common % modulus)
    if not left:
        return _TRUE
    scale = pow(left[0][1], -1, modulus) if gcd(left[0][1], modulus) == 1 else 1
    return Condition(
        tuple((name, x * scale % modulus) for name, x in left), constant // common * scale % modulus, modulus
    )


def _both(first: Condition, second: Condition) -> Condition:
    """One condition for two inequalities that differ in their constant alone, or two congruences for one sum."""
    if not first.modulus:
        return min(first, second)
    mine, theirs = (Run(-x.constant % x.modulus, None, x.modulus) for x in (first, second))
    shared = mine.shared_with(theirs)
    return _FALSE if shared is None else Condition(first.weights, -shared.first % shared.step, shared.step)


def _tightest(conditions: Iterable[Condition]) -> Guard | None:
    """The same in as few conditions as is plain. None if two of them plainly clash."""
    kept: dict[tuple[object, bool], Condition] = {}
    for condition in conditions:
        key = condition.weights, bool(condition.modulus)
        kept[key] = condition if kept.get(key, condition) == condition else _both(kept[key], condition)
        if kept[key] == _FALSE:
            return None
    return tuple(sorted(condition for condition in kept.values() if condition.weights))


def _without(name: str, lower: Condition, upper: Condition) -> Condition:
    """What follows from a lower and an upper bound on a variable, for the others."""
    times_lower, times_upper = -upper.weight_of(name), lower.weight_of(name)
    weights = {other: times_lower * x for other, x in lower.weights}
    for other, x in upper.weights:
        weights[other] = weights.get(other, 0) + times_upper * x
    return _inequality(weights, times_lower * lower.constant + times_upper * upper.constant)


@lru_cache(maxsize=1 << 15)
def _clash(inequalities: Guard) -> bool:
    """Do they contradict each other, as Fourier and Motzkin would find by taking out one variable after another?"""
    lowers: dict[str, list[Condition]] = {}
    uppers: dict[str, list[Condition]] = {}
    for condition in inequalities:
        for name, weight in condition.weights:
            (lowers if weight > 0 else uppers).setdefault(name, []).append(condition)
    pairs = {name: len(lowers[name]) * len(uppers[name]) for name in lowers if name in uppers}
    if not pairs or len(inequalities) > _MOST_INEQUALITIES:
        return False
    name = min(pairs, key=pairs.__getitem__)
    others = (x for x in inequalities if x not in lowers[name] and x not in uppers[name])
    left = _tightest([*others, *(_without(name, low, high) for low in lowers[name] for high in uppers[name])])
    return left is None or _clash(left)


def guard_of(conditions: Iterable[Condition]) -> Guard | None:
    """The guard of some conditions; None only if no whole numbers meet them all. A guard may still be met by none."""
    guard = _tightest(conditions)
    return None if guard is None or _clash(tuple(x for x in guard if not x.modulus)) else guard


def plainly_agree(conditions: Iterable[Condition]) -> bool:
    """False if two of them contradict each other at first sight."""
    guard = _tightest(conditions)
    return guard is not None and not any(plainly_implies(guard, x.alternatives()[0]) for x in guard if not x.modulus)


def plainly_implies(known: Iterable[Condition], condition: Condition) -> bool:
    """Is one of the known conditions as tight, or tighter?"""
    alike = (x for x in known if x.weights == condition.weights and bool(x.modulus) == bool(condition.modulus))
    return any(_both(x, condition) == x for x in alike)


def implies(known: Iterable[Condition], condition: Condition) -> bool:
    """True only if it holds wherever the known ones do."""
    if condition.modulus:
        return plainly_implies(known, condition)
    return guard_of([*known, *condition.alternatives()]) is None
