"""Ruling a case out by linear algebra: a weighted sum of equations, or Farkas's weights for its inequalities."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice

from magic_algebra.checker.knowledge import Knowledge
from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import Addend, Bound, HasSign, Inequality, Product, Proof, Quantity, Vanishing
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import CheckError
from magic_algebra.core.forms import ONE, Form, Rational, Variable, variables_of
from magic_algebra.core.kinds import Equation
from magic_algebra.core.shapes import Shape
from magic_algebra.language.domain import Domain
from magic_algebra.language.lowering import InexpressibleError, name_of
from magic_algebra.language.terms import NEGATIVE, POSITIVE, ZERO
from magic_algebra.linear import inequalities
from magic_algebra.linear.certify import combinations_of
from magic_algebra.linear.spaces import general_forms
from magic_algebra.proving.quantities import bounds_of, restricted

__all__ = ["LinearCase", "System", "form_of", "variables_by_name"]

_MOST_SPLITS = 50


@lru_cache(maxsize=4)
def variables_by_name(shape: Shape) -> Mapping[str, Variable]:
    """The cells and S, by their names in a polynomial."""
    return {name_of(variable): variable for variable in variables_of(shape)}


def form_of(polynomial: Polynomial, shape: Shape) -> Form:
    """A polynomial of degree 1 at most as a form."""
    return Form(
        (variables_by_name(shape)[monomial[0]] if monomial else ONE, x) for monomial, x in polynomial.terms.items()
    )


class System:
    """The equations of a domain together with some hypotheses, each the numerator of a quantity."""

    def __init__(self, domain: Domain, hypotheses: Iterable[tuple[Quantity, Polynomial]]) -> None:
        self.domain = domain
        self._sources = {Equation("", form_of(zero, domain.shape)): quantity for quantity, zero in hypotheses}
        self._reduced: dict[Polynomial, Form] = {}
        self._made: dict[tuple[Rational, Equation], Addend] = {}
        self._addends: dict[Polynomial, tuple[Addend, ...]] = {}

    @cached_property
    def general(self) -> dict[Variable, Form] | None:
        """Each cell, and S, in terms of the free ones; None if the equations contradict each other."""
        extra = [equation.form for equation in (*self.domain.conditions, *self._sources)]
        return general_forms(self.domain.shape, self.domain.kinds, extra)

    def reduced(self, polynomial: Polynomial) -> Form:
        """A linear polynomial in terms of the free cells."""
        if polynomial not in self._reduced:
            self._reduced[polynomial] = form_of(polynomial, self.domain.shape).substitute(self.general or {})
        return self._reduced[polynomial]

    def _addend(self, weight: Rational, equation: Equation) -> Addend:
        if (weight, equation) not in self._made:
            source = self._sources.get(equation, equation)
            self._made[weight, equation] = Addend(Polynomial.number(weight), Polynomial.linear(equation.form), source)
        return self._made[weight, equation]

    def has_addends_for(self, zero: Polynomial) -> bool:
        """Were they found already?"""
        return not zero or zero in self._addends

    def addends_for(self, zeros: Sequence[Polynomial]) -> list[tuple[Addend, ...]]:
        """Few equations that add up to each of these. Asking for many at once saves eliminations."""
        wanted = [zero for zero in dict.fromkeys(zeros) if zero and zero not in self._addends]
        targets = [form_of(zero, self.domain.shape) for zero in wanted]
        found = combinations_of([*self.domain.equations, *self._sources], targets) if wanted else []
        for zero, target, terms in zip(wanted, targets, found, strict=True):
            if terms is None:
                raise CheckError(f"elimination gave {target} = 0, but no sum of the equations does")
            self._addends[zero] = tuple(self._addend(term.weight, term.equation) for term in terms)
        return [self._addends[zero] if zero else () for zero in zeros]


class LinearCase:
    """The linear part of what is known. ``systems`` keeps the eliminations for the other cases."""

    def __init__(self, known: Knowledge, systems: dict[tuple[Quantity, ...], System], deadline: Deadline) -> None:
        self.known, self.deadline = known, deadline
        self._signs = restricted(known)
        zeros = tuple(quantity for quantity, signs in self._signs.items() if signs == ZERO)
        if zeros not in systems:
            hypotheses = ((quantity, known.numerator(quantity)) for quantity in zeros)
            systems[zeros] = System(known.algebra.domain, hypotheses)
        self.system = systems[zeros]

    def _vanishing(self) -> Vanishing | None:
        known, system = self.known, self.system
        for quantity, signs in self._signs.items():
            if 0 in signs or system.reduced(known.numerator(quantity)):
                continue
            if not system.has_addends_for(known.numerator(quantity)):  # the other parts are likely to be next
                parts = (known.numerator(Quantity(quantity.atom, k)) for k in range(len(known.parts(quantity.atom))))
                system.addends_for([part for part in parts if not system.reduced(part)])
            (addends,) = system.addends_for([known.numerator(quantity)])
            return Vanishing(quantity, addends)
        return None

    @cached_property
    def _bounds(self) -> list[Bound]:
        return bounds_of(self.known, self._signs)

    def _settle(self, *more: inequalities.Bound) -> inequalities.Feasibility:
        reduced = [inequalities.Bound(self.system.reduced(x.polynomial), x.strict) for x in self._bounds]
        return inequalities.settle([*reduced, *more], self.deadline)

    @cached_property
    def _feasibility(self) -> inequalities.Feasibility:
        return self._settle() if self._bounds else inequalities.Feasibility({})

    @property
    def point(self) -> dict[Variable, Rational]:
        """Values for free cells at which the linear inequalities hold."""
        return self._feasibility.point or {}

    def _farkas(self) -> Inequality | None:
        if self._feasibility.point is not None:
            return None
        weighted = [(x, bound) for x, bound in zip(self._feasibility.weights, self._bounds, strict=True) if x]
        combined = Polynomial.total([bound.polynomial.times(x) for x, bound in weighted])
        total = self.system.reduced(combined).constant
        (addends,) = self.system.addends_for([Polynomial.total([Polynomial.number(total), combined.times(-1)])])
        return Inequality(tuple(Product(x, (bound,)) for x, bound in weighted), addends, total)

    def proof(self) -> Proof | None:
        """Why no body meets it, or None."""
        if not self._signs:
            return None
        if self.system.general is None:
            (addends,) = self.system.addends_for([Polynomial.number(-1)])
            return Inequality((), addends, -1)
        return self._vanishing() or self._farkas()

    def _zero_at_the_point(self) -> Iterator[tuple[Quantity, Form]]:
        for quantity, signs in self._signs.items():
            with suppress(InexpressibleError):
                if signs == NEGATIVE | POSITIVE:
                    form = self.system.reduced(self.known.of_same_sign(quantity))
                    if form.keys() - {ONE} <= self.point.keys() and form.at(self.point) == 0:
                        yield quantity, form

    def squeezed(self) -> HasSign | None:
        """That some quantity is not zero, where the inequalities allow it neither sign; else None."""
        if all(bound.strict for bound in self._bounds):
            return None
        for quantity, form in islice(self._zero_at_the_point(), _MOST_SPLITS):
            if all(self._settle(inequalities.Bound(side, True)).point is None for side in (form, -form)):
                return HasSign(quantity, NEGATIVE | POSITIVE)
        return None
