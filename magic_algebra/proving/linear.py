"""Ruling a case out by linear algebra: a weighted sum of equations, or Farkas's weights for its inequalities."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import combinations, islice

from magic_algebra.checker.knowledge import Knowledge
from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import Addend, Bound, HasSign, Holds, Inequality, Product, Proof, Quantity, Vanishing
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import CheckError
from magic_algebra.core.forms import ONE, Form, Rational, Variable
from magic_algebra.core.kinds import Equation
from magic_algebra.language.domain import Domain, first_repeat
from magic_algebra.language.functions.matrices import BODIES
from magic_algebra.language.functions.properties import DISTINCT
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.terms import NOT_ZERO, ZERO
from magic_algebra.linear import inequalities
from magic_algebra.linear.certify import combinations_of
from magic_algebra.linear.conditions import form_of
from magic_algebra.linear.spaces import general_forms
from magic_algebra.proving.quantities import bounds_of, restricted, rounded

__all__ = ["LinearCase", "System", "Systems"]

_MOST_SPLITS = 50
_ROUNDED_BOUNDS = 150


class System:
    """The equations of a domain together with some hypotheses, each the numerator of a quantity."""

    def __init__(
        self, domain: Domain, hypotheses: Iterable[tuple[Quantity, Polynomial]], letters: Sequence[str] = ()
    ) -> None:
        self.domain, self._letters = domain, letters
        self._sources = {Equation("", form_of(zero, domain.shape)): quantity for quantity, zero in hypotheses}
        self._reduced: dict[Polynomial, Form] = {}
        self._made: dict[tuple[Rational, Equation], Addend] = {}
        self._addends: dict[Polynomial, tuple[Addend, ...]] = {}

    @cached_property
    def general(self) -> dict[Variable, Form] | None:
        """Each cell, S and each letter in terms of the free ones; None if the equations contradict each other."""
        domain, extra = self.domain, [equation.form for equation in (*self.domain.conditions, *self._sources)]
        forms = general_forms(domain.shape, domain.kinds, extra, domain.modulus)
        return None if forms is None else forms | {name: Form.of(name) for name in self._letters if name not in forms}

    def polynomial(self, form: Form) -> Polynomial:
        """A form as a polynomial. Mod a prime, its coefficients are those nearest to 0."""
        modulus = self.domain.modulus
        return Polynomial.linear(form) if modulus is None else Polynomial.linear(form).mod(modulus)

    def reduced(self, polynomial: Polynomial) -> Form:
        """A linear polynomial in terms of the free cells."""
        if polynomial not in self._reduced:
            shape = self.domain.shape
            form = form_of(polynomial, shape).substitute(self.general or {})
            self._reduced[polynomial] = form if self.domain.modulus is None else form_of(self.polynomial(form), shape)
        return self._reduced[polynomial]

    def _addend(self, weight: Rational, equation: Equation) -> Addend:
        if (weight, equation) not in self._made:
            source = self._sources.get(equation, equation)
            self._made[weight, equation] = Addend(
                self.polynomial(Form.lift(weight)), Polynomial.linear(equation.form), source
            )
        return self._made[weight, equation]

    def has_addends_for(self, zero: Polynomial) -> bool:
        """Were they found already?"""
        return not zero or zero in self._addends

    def addends_for(self, zeros: Sequence[Polynomial]) -> list[tuple[Addend, ...]]:
        """Few equations that add up to each of these. Asking for many at once saves eliminations."""
        wanted = [zero for zero in dict.fromkeys(zeros) if zero and zero not in self._addends]
        targets = [form_of(zero, self.domain.shape) for zero in wanted]
        known = [*self.domain.equations, *self._sources]
        found = combinations_of(known, targets, self.domain.modulus) if wanted else []
        for zero, target, terms in zip(wanted, targets, found, strict=True):
            if terms is None:
                raise CheckError(f"elimination gave {target} = 0, but no sum of the equations does")
            self._addends[zero] = tuple(self._addend(term.weight, term.equation) for term in terms)
        return [self._addends[zero] if zero else () for zero in zeros]


class Systems:
    """The eliminations for the cases of one statement, each done once."""

    def __init__(self, letters: Sequence[str]) -> None:
        self._letters = letters
        self._made: dict[tuple[Quantity, ...], System] = {}

    def with_zeros(self, zeros: tuple[Quantity, ...], known: Knowledge) -> System:
        """The system in which these quantities are zero."""
        if zeros not in self._made:
            hypotheses = ((quantity, known.numerator(quantity)) for quantity in zeros)
            self._made[zeros] = System(known.algebra.domain, hypotheses, self._letters)
        return self._made[zeros]


class LinearCase:
    """The linear part of what is known. ``signs`` has the quantities that it restricts."""

    def __init__(self, known: Knowledge, systems: Systems, deadline: Deadline) -> None:
        self.known, self.deadline = known, deadline
        self.signs = restricted(known)
        self.system = systems.with_zeros(tuple(x for x, signs in self.signs.items() if signs == ZERO), known)

    @property
    def is_idle(self) -> bool:
        """Is there nothing for the equations to clash with?"""
        return not self.signs and not self.system.domain.givens

    def _repeat(self) -> Vanishing | None:
        """Two cells that must be distinct are equal."""
        atom, general, shape = DISTINCT(BODIES["a"]()), self.system.general or {}, self.system.domain.shape
        if not self.known.knows(Holds(atom, True)):
            return None
        if (pair := first_repeat(general[cell] for cell in shape.cells())) is None:
            return None
        with suppress(InexpressibleError):
            self.known.parts(atom)
            quantity = Quantity(atom, list(combinations(range(shape.size), 2)).index(pair))
            return Vanishing(quantity, *self.system.addends_for([self.known.numerator(quantity)]))
        return None

    def _vanishing(self) -> Vanishing | None:
        known, system = self.known, self.system
        for quantity, signs in self.signs.items():
            if 0 in signs or system.reduced(known.numerator(quantity)):
                continue
            if not system.has_addends_for(known.numerator(quantity)):  # the other parts are likely to be next
                parts = (known.numerator(Quantity(quantity.atom, k)) for k in range(len(known.parts(quantity.atom))))
                system.addends_for([part for part in parts if not system.reduced(part)])
            (addends,) = system.addends_for([known.numerator(quantity)])
            return Vanishing(quantity, addends)
        return None

    @cached_property
    def _plain_bounds(self) -> list[Bound]:
        return bounds_of(self.known, self.signs) if self.system.domain.modulus is None else []

    def _settle(self, bounds: Sequence[Bound], *more: inequalities.Bound) -> inequalities.Feasibility:
        reduced = [inequalities.Bound(self.system.reduced(x.polynomial), x.strict) for x in bounds]
        return inequalities.settle([*reduced, *more], self.deadline) if bounds else inequalities.Feasibility({})

    @cached_property
    def _settled(self) -> tuple[list[Bound], inequalities.Feasibility]:
        """The inequalities, and whether they can be met. They are rounded only where that may make a difference."""
        bounds = self._plain_bounds
        outcome = self._settle(bounds)
        if outcome.point is None or len(bounds) > _ROUNDED_BOUNDS:
            return bounds, outcome
        tight, point = [rounded(bound, self.known) for bound in bounds], defaultdict(int, outcome.point)
        are_met = all(self.system.reduced(x.polynomial).at(point) >= 0 for x in tight)
        return tight, outcome if are_met else self._settle(tight)

    @property
    def point(self) -> dict[Variable, Rational]:
        """Values for free cells at which the linear inequalities hold."""
        _, outcome = self._settled
        return outcome.point or {}

    def _farkas(self) -> Inequality | None:
        bounds, outcome = self._settled
        if outcome.point is not None:
            return None
        weighted = [(x, bound) for x, bound in zip(outcome.weights, bounds, strict=True) if x]
        combined = Polynomial.total([bound.polynomial.times(x) for x, bound in weighted])
        total = self.system.reduced(combined).constant
        (addends,) = self.system.addends_for([Polynomial.number(total) - combined])
        return Inequality(tuple(Product(x, (bound,)) for x, bound in weighted), addends, total)

    def proof(self) -> Proof | None:
        """Why no body meets it, or None."""
        if self.is_idle:
            return None
        if self.system.general is None:
            (addends,) = self.system.addends_for([Polynomial.number(-1)])
            return Inequality((), addends, -1)
        return self._vanishing() or self._repeat() or self._farkas()

    def _zero_at_the_point(self) -> Iterator[tuple[Quantity, Form]]:
        for quantity, signs in self.signs.items():
            with suppress(InexpressibleError):
                if signs == NOT_ZERO:
                    form = self.system.reduced(self.known.of_same_sign(quantity))
                    if form.keys() - {ONE} <= self.point.keys() and form.at(self.point) == 0:
                        yield quantity, form

    def squeezed(self) -> HasSign | None:
        """That some quantity is not zero, where the inequalities allow it neither sign; else None."""
        bounds, _ = self._settled
        if all(bound.strict for bound in bounds):
            return None
        points: list[dict[Variable, Rational]] = []
        for quantity, form in islice(self._zero_at_the_point(), _MOST_SPLITS):
            if any(form.at(defaultdict(int, point)) for point in points):
                continue
            sides = (self._settle(bounds, inequalities.Bound(side, True)).point for side in (form, -form))
            if (point := next((point for point in sides if point is not None), None)) is None:
                return HasSign(quantity, NOT_ZERO)
            points.append(point)
        return None
