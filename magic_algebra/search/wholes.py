"""Arrays of whole numbers that never overflow: int64 while a bound on their size allows it, then Python's own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import add, mul

import numpy as np

from magic_algebra.core.bodies import Array

__all__ = ["Wholes"]

_ROOMY = 2**62


@dataclass(frozen=True, eq=False)
class Wholes:
    """One number for each body, or a single one for them all. None is larger in size than ``bound``.

    >>> (Wholes.of(np.array([3, 2**40])) ** 2).values.tolist()
    [9, 1208925819614629174706176]
    """

    values: Array
    bound: int

    @classmethod
    def of(cls, values: Array) -> Wholes:
        """These numbers, with their bound measured."""
        return cls.within(values, max(int(values.max(initial=0)), -int(values.min(initial=0))))

    @classmethod
    def within(cls, values: Array, bound: int) -> Wholes:
        """These numbers, in the form that suits their bound."""
        return cls(values.astype(np.int64 if bound < _ROOMY else object, copy=False), bound)

    @classmethod
    def constant(cls, value: int) -> Wholes:
        """The same number for all bodies."""
        return cls.within(np.array([value], object), abs(value))

    @cached_property
    def _tight(self) -> Wholes:
        """The same with the least bound, where that is cheap to measure."""
        return self if self.bound >= _ROOMY else Wholes.of(self.values)

    @cached_property
    def _unlimited(self) -> Array:
        return self.values.astype(object, copy=False)

    def _join(self, other: Wholes, operation: np.ufunc, reach: Callable[[int, int], int]) -> Wholes:
        """An operation, where ``reach`` turns bounds on the two operands into one on the result."""
        bound = reach(self.bound, other.bound)
        if bound >= _ROOMY:
            bound = reach(self._tight.bound, other._tight.bound)
        if max(bound, self.bound, other.bound) < _ROOMY:
            return Wholes(operation(self.values, other.values), bound)
        return Wholes.within(operation(self._unlimited, other._unlimited), bound)

    def __add__(self, other: Wholes) -> Wholes:
        return self._join(other, np.add, add)

    def __neg__(self) -> Wholes:
        return Wholes(-self.values, self.bound)

    def __mul__(self, other: Wholes) -> Wholes:
        if self.is_one or other.is_one:
            return other if self.is_one else self
        return self._join(other, np.multiply, mul)

    def __floordiv__(self, divisor: Wholes) -> Wholes:
        return self._join(divisor, np.floor_divide, lambda own, _: own)

    def __mod__(self, divisor: Wholes) -> Wholes:
        return self._join(divisor, np.remainder, lambda _, other: other)

    def __pow__(self, exponent: int) -> Wholes:
        bound = self._tight.bound**exponent
        if max(bound, exponent) < _ROOMY:
            return Wholes.within(self.values**exponent, bound)
        return Wholes.within(self._unlimited**exponent, bound)

    def __abs__(self) -> Wholes:
        return Wholes(abs(self.values), self.bound)

    @property
    def is_one(self) -> bool:
        """Is it the single number 1?"""
        return len(self.values) == 1 and self.values[0] == 1

    def larger(self, other: Wholes) -> Wholes:
        """The larger of the two, body by body."""
        return self._join(other, np.maximum, max)

    def gcd(self, other: Wholes) -> Wholes:
        """The greatest common divisor, body by body."""
        return self._join(other, np.gcd, max)

    def signs(self) -> Array:
        """-1, 0 or 1 for each."""
        return np.asarray(np.sign(self.values).astype(np.int64, copy=False))

    def replaced(self, where: Array, other: Wholes) -> Wholes:
        """The same, but with the other's numbers where the mask is set."""
        return Wholes.within(np.where(where, other.values, self.values), max(self.bound, other.bound))
