"""Ruling a case out on its general form: by an identity, a sum of squares, or products of inequalities."""

from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from magic_algebra.checker.knowledge import Knowledge
from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import Addend, Bound, Inequality, Product, Proof, Vanishing
from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import ONE, Form
from magic_algebra.language.terms import ZERO
from magic_algebra.linear import inequalities
from magic_algebra.proving.quantities import bounds_of, restricted
from magic_algebra.proving.squares import as_squares
from magic_algebra.proving.sympy_ring import divided

__all__ = ["PolynomialCase"]

_MULTIPLIED_BOUNDS = 12
_MULTIPLIED_TERMS = 60


def _by_monomials(polynomial: Polynomial) -> Form:
    """The polynomial, with each monomial as a variable of its own."""
    return Form(("*".join(monomial) or ONE, x) for monomial, x in polynomial.terms.items())


class _Division(NamedTuple):
    """A polynomial as multiples of the equations, and what is left over."""

    addends: tuple[Addend, ...]
    remainder: Polynomial


class PolynomialCase:
    """What is known, in the free cells of the general form."""

    def __init__(self, known: Knowledge, deadline: Deadline) -> None:
        self.known, self.deadline = known, deadline
        self.signs, self._modulus = restricted(known), known.algebra.domain.modulus
        zeros = ((quantity, known.numerator(quantity)) for quantity, signs in self.signs.items() if signs == ZERO)
        self._equations = {quantity: zero for quantity, zero in zeros if self._reduced(zero)}

    def _reduced(self, polynomial: Polynomial) -> Polynomial:
        return polynomial if self._modulus is None else polynomial.mod(self._modulus)

    def _divided(self, polynomial: Polynomial) -> _Division:
        quotients, remainder = divided(self._reduced(polynomial), list(map(self._reduced, self._equations.values())))
        pairs = zip(map(self._reduced, quotients), self._equations.items(), strict=True)
        addends = tuple(Addend(x, zero, quantity) for x, (quantity, zero) in pairs if x)
        return _Division(addends, self._reduced(remainder))

    def _absurd(self) -> Inequality | None:
        for quantity, zero in self._equations.items():
            if not (number := self._reduced(zero)).degree:
                sign = -1 if number.constant > 0 else 1
                return Inequality((), (Addend(Polynomial.number(sign), zero, quantity),), sign * number.constant)
        return None

    def _vanishing(self) -> Vanishing | None:
        for quantity, signs in self.signs.items():
            if 0 not in signs:
                addends, remainder = self._divided(self.known.numerator(quantity))
                if not remainder:
                    return Vanishing(quantity, addends)
        return None

    @cached_property
    def _bounds(self) -> list[Bound]:
        return bounds_of(self.known, self.signs) if self._modulus is None else []

    def _squares(self) -> Inequality | None:
        for bound in self._bounds:
            addends, remainder = self._divided(bound.polynomial.times(-1))
            found = as_squares(remainder)
            if found is not None and (found.constant or bound.strict):
                return Inequality((Product(1, (bound,)), *found.squares), addends, -found.constant)
        return None

    def _products(self) -> Inequality | None:
        """Farkas's weights for the inequalities and their products in pairs."""
        bounds = self._bounds
        if not 1 < len(bounds) <= _MULTIPLIED_BOUNDS or sum(len(x.polynomial) for x in bounds) > _MULTIPLIED_TERMS:
            return None
        groups: dict[tuple[Bound, ...], Polynomial] = {(x,): x.polynomial for x in bounds}
        groups |= {(x, y): x.polynomial * y.polynomial for x, y in combinations(bounds, 2)}
        linear = [
            inequalities.Bound(_by_monomials(self._divided(product).remainder), all(x.strict for x in group))
            for group, product in groups.items()
        ]
        outcome = inequalities.settle(linear, self.deadline)
        if outcome.point is not None:
            return None
        products = tuple(Product(x, group) for x, group in zip(outcome.weights, groups, strict=True) if x)
        addends, remainder = self._divided(Polynomial.total([groups[x.bounds].times(-x.weight) for x in products]))
        return Inequality(products, addends, -remainder.constant)

    def proof(self) -> Proof | None:
        """Why no body meets it, or None."""
        return self._absurd() or self._vanishing() or self._squares() or self._products()
