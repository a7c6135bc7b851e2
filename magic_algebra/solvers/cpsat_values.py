"""Values in a model of CP-SAT. Each is linear in its variables, and what is not linear becomes a new variable."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from math import isqrt

from magic_algebra.core.forms import Variable
from magic_algebra.core.primes import primes_below
from magic_algebra.language.domain import Domain
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.terms import NOT_ZERO, POSITIVE, ZERO, Signs
from magic_algebra.solvers.cpsat_store import Linear, Store
from magic_algebra.solvers.scaling import Numerators

__all__ = ["Values"]

_LARGEST_PRIME = 10**6
_MOST_SQUARES = 10**5


def _nearest(value: int, modulus: int) -> int:
    """The number of least size that leaves the same remainder. Unlike in ``balanced``, the modulus may be any."""
    rest = value % modulus
    return rest - modulus if 2 * rest > modulus else rest


def _reduced(x: Linear, modulus: int) -> Linear:
    """Something with small weights that leaves the same remainder."""
    weights = {index: _nearest(weight, modulus) for index, weight in x.weights}
    return Linear.of(weights, _nearest(x.offset, modulus), x.is_residue)


class Values(Numerators[Linear]):
    """The operations of the language, as constraints. Each new variable has a value on every body."""

    def __init__(self, domain: Domain, store: Store) -> None:
        super().__init__(domain)
        self.variables: dict[Variable, Linear] = {}
        self._store, self._model = store, store.model

    def constant(self, x: Linear) -> int | None:
        low, high = self._store.bounds(x)
        return low if low == high else None

    def number(self, value: int) -> Linear:
        return Linear(offset=value)

    def variable(self, variable: Variable) -> Linear:
        return self.variables[variable]

    def total(self, addends: Sequence[Linear]) -> Linear:
        weights = Counter[int]()
        for x in addends:
            weights.update(dict(x.weights))
        return Linear.of(weights, sum(x.offset for x in addends), any(x.is_residue for x in addends))

    def times(self, weight: int, x: Linear) -> Linear:
        return Linear.of({index: weight * own for index, own in x.weights}, weight * x.offset, x.is_residue)

    def _multiplied(self, x: Linear, y: Linear) -> Linear:
        corners = [p * q for p in self._store.bounds(x) for q in self._store.bounds(y)]
        factors = [self._store.expression(self._store.named(factor)) for factor in (x, y)]
        product = self._store.new(max(0, min(corners)) if x == y else min(corners), max(corners))
        self._model.add_multiplication_equality(self._store.expression(product), factors)
        return product

    def _product(self, x: Linear, y: Linear) -> Linear:
        is_residue = x.is_residue or y.is_residue
        if is_residue:
            x, y = self._small(x, beside=y), self._small(y, beside=x)
        if (weight := self.constant(x)) is not None:
            product = self.times(weight, y)
        elif (weight := self.constant(y)) is not None:
            product = self.times(weight, x)
        else:
            product = self._store.once(("product", frozenset({x, y})), lambda: self._multiplied(x, y))
        return replace(product, is_residue=is_residue)

    def _small(self, x: Linear, beside: Linear) -> Linear:
        """The same residue, kept small enough to be a factor."""
        return self.residue(x) if beside.weights else _reduced(x, self.domain.modulus or 1)

    def product(self, factors: Sequence[Linear]) -> Linear:
        return reduce(self._product, factors)

    def _greatest(self, values: Sequence[Linear], low: int) -> Linear:
        expressions = [self._store.expression(x) for x in values]
        greatest = self._store.new(low, max(self._store.bounds(x).high for x in values))
        self._model.add_max_equality(self._store.expression(greatest), expressions)
        return greatest

    def greatest(self, values: Sequence[Linear]) -> Linear:
        surest = max(values, key=lambda x: self._store.bounds(x).low)
        low = self._store.bounds(surest).low
        rivals = [x for x in dict.fromkeys(values) if x != surest and self._store.bounds(x).high > low]
        if not rivals:
            return surest
        if self.times(-1, surest) in rivals:
            low = max(low, 0)
        return self._store.once(("greatest", frozenset(values)), lambda: self._greatest([surest, *rivals], low))

    def larger(self, x: Linear, y: Linear) -> Linear:
        return self.greatest([x, y])

    def _rest(self, x: Linear, modulus: int) -> Linear:
        low, high = self._store.bounds(x)
        if low // modulus == high // modulus:
            return self.total([x, self.number(-(low // modulus) * modulus)])
        rest, wholes = self._store.new(0, modulus - 1), self._store.new(low // modulus, high // modulus)
        self._store.require(self.difference(x, self.total([self.times(modulus, wholes), rest])), ZERO)
        return rest

    def remainder(self, x: Linear, modulus: int) -> Linear:
        small = _reduced(x, modulus)
        return self._store.once(("remainder", small, modulus), lambda: self._rest(small, modulus))

    def residue(self, x: Linear) -> Linear:
        return replace(self.remainder(x, self.domain.modulus or 1), is_residue=False)

    def quotient(self, x: Linear, divisor: int) -> Linear:
        if divisor == 1:
            return x
        low, high = self._store.bounds(x)
        multiple = self.difference(x, self.remainder(x, divisor))
        wholes = self._store.new(low // divisor, high // divisor)
        self._store.require(self.difference(multiple, self.times(divisor, wholes)), ZERO)
        return wholes

    def _leftover(self, x: Linear, divisor: Linear) -> Linear:
        step = self.larger(self.size(divisor), self.number(1))
        low, high = self._store.bounds(x)
        shortest, longest = self._store.bounds(step)
        steps = self._store.new(min(low // shortest, 0), max(high // shortest, 0))
        multiple, unchanged = self.product([steps, step]), self.product([self.indicator(divisor, ZERO), x])
        rest = self._store.new(0, longest - 1)
        self._store.require(self.difference(step, rest), POSITIVE)
        self._store.require(self.difference(x, self.total([multiple, rest])), ZERO)
        return self.total([rest, unchanged])

    def leftover(self, x: Linear, divisor: Linear) -> Linear:
        return self._store.once(("leftover", x, divisor), lambda: self._leftover(x, divisor))

    def _common_divisor(self, x: Linear, y: Linear) -> Linear:
        """By Bezout's identity: the common divisor that is a whole combination of the two."""
        most = max(1, *(abs(bound) for value in (x, y) for bound in self._store.bounds(value)))
        divisor = self._store.new(0, most)
        for value in (x, y):
            self._store.require(self.difference(value, self.product([self._store.new(-most, most), divisor])), ZERO)
        multiples = [self.product([self._store.new(-most, most), value]) for value in (x, y)]
        self._store.require(self.difference(self.total(multiples), divisor), ZERO)
        return divisor

    def common_divisor(self, x: Linear, y: Linear) -> Linear:
        return self._store.once(("gcd", frozenset({x, y})), lambda: self._common_divisor(x, y))

    def indicator(self, x: Linear, signs: Signs) -> Linear:
        if signs == NOT_ZERO:
            return self.denial(self.indicator(x, ZERO))
        return self._store.once(("sign", x, signs), lambda: self._store.has_sign(x, signs))

    def is_prime(self, x: Linear) -> Linear:
        high = self._store.bounds(x).high
        if high > _LARGEST_PRIME:
            raise InexpressibleError
        return self._store.once(("prime", x), lambda: self._store.is_among(x, primes_below(high + 1)))

    def is_square(self, x: Linear) -> Linear:
        low, high = self._store.bounds(x)
        roots = range(isqrt(max(low, 0)), isqrt(max(high, 0)) + 1)
        if roots.stop - roots.start > _MOST_SQUARES:
            raise InexpressibleError
        return self._store.once(("square", x), lambda: self._store.is_among(x, [root * root for root in roots]))

    def every(self, truths: Sequence[Linear]) -> Linear:
        return self._store.all_of(truths)

    def some(self, truths: Sequence[Linear]) -> Linear:
        return self.denial(self.every([self.denial(truth) for truth in truths]))
