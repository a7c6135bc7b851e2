"""The variables of a CP-SAT model with their bounds, and what can be said of linear expressions in them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from magic_algebra.language.evaluation import sign
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.terms import ZERO, Signs
from magic_algebra.solvers.cpsat import LARGEST, value_set

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver, IntVar, LinearExprT
    from ortools.sat.python.cp_model import Domain as ValueSet

__all__ = ["Bounds", "Linear", "Store"]


class Bounds(NamedTuple):
    """No value lies outside these."""

    low: int
    high: int


@dataclass(frozen=True)
class Linear:
    """Variables, by their numbers, each with a weight; plus an offset. Of a residue, only its class counts."""

    weights: tuple[tuple[int, int], ...] = ()
    offset: int = 0
    is_residue: bool = False

    @classmethod
    def of(cls, weights: Mapping[int, int], offset: int = 0, is_residue: bool = False) -> Linear:
        """In the one form that equal expressions share."""
        return cls(tuple(sorted(term for term in weights.items() if term[1])), offset, is_residue)


def _require_room(*values: int) -> None:
    if max(map(abs, values)) > LARGEST:
        raise InexpressibleError


class Store:
    """A model in the making. A truth is an expression that is 0 or 1.

    What would not fit CP-SAT's numbers raises ``InexpressibleError``, and adds no constraint.
    """

    def __init__(self) -> None:
        from ortools.sat.python import cp_model

        self.model = cp_model.CpModel()
        self._variables: list[IntVar] = []
        self._bounds: list[Bounds] = []
        self._made: dict[Hashable, Linear] = {}

    def once(self, meaning: Hashable, make: Callable[[], Linear]) -> Linear:
        """What was made for this meaning before, or else a new thing."""
        if meaning not in self._made:
            self._made[meaning] = make()
        return self._made[meaning]

    def among(self, values: Sequence[int]) -> Linear:
        """A new variable with one of some ascending values."""
        _require_room(values[0], values[-1])
        self._variables.append(self.model.new_int_var_from_domain(value_set(values), ""))
        self._bounds.append(Bounds(values[0], values[-1]))
        return Linear.of({len(self._variables) - 1: 1})

    def new(self, low: int, high: int) -> Linear:
        """A new variable between two bounds."""
        return self.among(range(low, high + 1))

    def bounds(self, x: Linear) -> Bounds:
        """The bounds that follow from those of its variables."""
        low = high = x.offset
        for index, weight in x.weights:
            ends = [weight * end for end in self._bounds[index]]
            low, high = low + min(ends), high + max(ends)
        return Bounds(low, high)

    def expression(self, x: Linear) -> LinearExprT:
        """The same in CP-SAT's terms."""
        from ortools.sat.python.cp_model import LinearExpr

        weights = [weight for _, weight in x.weights]
        _require_room(*self.bounds(x), x.offset, *weights)
        return LinearExpr.weighted_sum([self._variables[index] for index, _ in x.weights], weights) + x.offset

    def named(self, x: Linear) -> Linear:
        """The same with one variable at most."""

        def make() -> Linear:
            expression, variable = self.expression(x), self.new(*self.bounds(x))
            self.model.add(self.expression(variable) == expression)
            return variable

        return x if len(x.weights) <= 1 else self.once(("named", x), make)

    def _signs_of(self, x: Linear) -> Signs:
        low, high = self.bounds(x)
        return frozenset(range(sign(low), sign(high) + 1))

    def _with_signs(self, signs: Signs) -> ValueSet:
        from ortools.sat.python import cp_model

        spans = {-1: [-LARGEST, -1], 0: [0, 0], 1: [1, LARGEST]}
        return cp_model.Domain.from_intervals([spans[x] for x in signs])

    def _narrow(self, x: Linear, signs: Signs) -> None:
        """Note what a sign says of the one variable in x."""
        ((index, weight),) = x.weights
        low, high = self._bounds[index]
        for side in {-1, 1} - signs:  # then side * x is at most 0, or -1 if it is not 0
            most = (0 if 0 in signs else -1) - side * x.offset
            if side * weight > 0:
                high = min(high, most // abs(weight))
            else:
                low = max(low, -(most // abs(weight)))
        if low <= high:
            self._bounds[index] = Bounds(low, high)

    def require(self, x: Linear, signs: Signs) -> None:
        """Assert that x has one of these signs."""
        possible = self._signs_of(x)
        if not possible & signs:
            self.model.add_bool_or([])
        elif not possible <= signs:
            self.model.add_linear_expression_in_domain(self.expression(x), self._with_signs(signs))
            if len(x.weights) == 1:
                self._narrow(x, signs)

    def hint(self, variable: Linear, value: int) -> None:
        """Suggest a value for one of the variables, unless it is out of bounds."""
        ((index, _),) = variable.weights
        if self._bounds[index].low <= value <= self._bounds[index].high:
            self.model.add_hint(self._variables[index], value)

    def value(self, x: Linear, solver: CpSolver) -> int:
        """Its value in a solution."""
        return x.offset + sum(weight * int(solver.value(self._variables[index])) for index, weight in x.weights)

    def _is_in(self, x: Linear, values: ValueSet) -> Linear:
        expression, truth = self.expression(x), self.new(0, 1)
        flag = self._variables[-1]
        self.model.add_linear_expression_in_domain(expression, values).only_enforce_if(flag)
        self.model.add_linear_expression_in_domain(expression, values.complement()).only_enforce_if(~flag)
        return truth

    def is_among(self, x: Linear, values: Sequence[int]) -> Linear:
        """The truth that x is one of some ascending values."""
        _require_room(*self.bounds(x))
        return self._is_in(x, value_set(values)) if values else Linear()

    def has_sign(self, x: Linear, signs: Signs) -> Linear:
        """The truth that x has one of these signs."""
        possible = self._signs_of(x)
        if possible <= signs or not possible & signs:
            return Linear(offset=int(possible <= signs))
        if self.bounds(x) == (0, 1) and len(x.weights) == 1 and not signs & ZERO:
            return Linear(x.weights, x.offset)
        return self._is_in(x, self._with_signs(signs))

    def all_of(self, truths: Sequence[Linear]) -> Linear:
        """The truth that all of these hold."""
        if any(self.bounds(truth).high == 0 for truth in truths):
            return Linear()
        open_truths = [truth for truth in dict.fromkeys(truths) if self.bounds(truth).low == 0]
        if len(open_truths) <= 1:
            return open_truths[0] if open_truths else Linear(offset=1)
        truth = self.new(0, 1)
        self.model.add_min_equality(self.expression(truth), [self.expression(x) for x in open_truths])
        return truth
