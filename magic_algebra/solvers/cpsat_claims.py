"""CP-SAT's search for a normal body that meets some formulas."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from math import lcm
from typing import TYPE_CHECKING

from magic_algebra.checker.proofs import Holds
from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import SUM, Variable
from magic_algebra.language.domain import Domain
from magic_algebra.language.lowering import Algebra, InexpressibleError, lower_parts
from magic_algebra.language.quotients import Quotient, Quotients
from magic_algebra.language.terms import NEGATIVE, POSITIVE, ZERO, Apply, Signs
from magic_algebra.solvers.cpsat import LARGEST, Model, UnfitError
from magic_algebra.solvers.formulas import Formulas

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import BoundedLinearExpression, IntVar, LinearExprT, LiteralT

__all__ = ["normal_body"]


@dataclass(frozen=True, eq=False)
class _Value:
    """A linear expression of the model, which is at most ``bound`` in size, over a positive whole divisor."""

    expression: LinearExprT
    bound: int
    divisor: int = 1

    def __post_init__(self) -> None:
        if max(self.bound, self.divisor) > LARGEST:
            raise InexpressibleError

    def over(self, divisor: int) -> _Value:
        """The same value, over a multiple of its divisor."""
        factor = divisor // self.divisor
        return _Value(self.expression * factor, self.bound * factor, divisor)


class _Cells(Algebra[_Value]):
    """Values in a model. What is not linear becomes a new variable."""

    def __init__(self, domain: Domain, search: Model) -> None:
        super().__init__(domain)
        self._search, self._model = search, search.model
        self._positions: dict[int, list[_Value]] = {}

    def named(self, x: _Value) -> IntVar:
        """A variable that equals the numerator."""
        variable = self._model.new_int_var(-x.bound, x.bound, "")
        self._model.add(variable == x.expression)
        return variable

    def flag(self, if_true: BoundedLinearExpression, if_false: BoundedLinearExpression) -> LiteralT:
        """A variable that says which of two opposite constraints holds."""
        literal = self._model.new_bool_var("")
        self._model.add(if_true).only_enforce_if(literal)
        self._model.add(if_false).only_enforce_if(~literal)
        return literal

    def _fresh(self, bound: int, divisor: int) -> _Value:
        _Value(0, bound, divisor)  # refuses a bound that is too large, before CP-SAT sees it
        return _Value(self._model.new_int_var(-bound, bound, ""), bound, divisor)

    def number(self, value: int) -> _Value:
        return _Value(value, abs(value))

    def variable(self, variable: Variable) -> _Value:
        if variable == SUM:
            return self.number(self.shape.magic_constant)
        return _Value(self._search.variables[variable], self.shape.size)

    def total(self, addends: Sequence[_Value]) -> _Value:
        divisor = lcm(*[x.divisor for x in addends])
        alike = [x.over(divisor) for x in addends]
        return _Value(sum(x.expression for x in alike), sum(x.bound for x in alike), divisor)

    def _times(self, x: _Value, y: _Value) -> _Value:
        if isinstance(x.expression, int) or isinstance(y.expression, int):
            return _Value(x.expression * y.expression, x.bound * y.bound, x.divisor * y.divisor)
        product = self._fresh(x.bound * y.bound, x.divisor * y.divisor)
        self._model.add_multiplication_equality(product.expression, [self.named(x), self.named(y)])
        return product

    def product(self, factors: Sequence[_Value]) -> _Value:
        return reduce(self._times, factors)

    def reciprocal(self, x: _Value) -> _Value:
        if not isinstance(x.expression, int) or x.expression == 0:
            raise InexpressibleError
        return _Value(x.divisor if x.expression > 0 else -x.divisor, x.divisor, abs(x.expression))

    def larger(self, x: _Value, y: _Value) -> _Value:
        divisor = lcm(x.divisor, y.divisor)
        x, y = x.over(divisor), y.over(divisor)
        larger = self._fresh(max(x.bound, y.bound), divisor)
        self._model.add_max_equality(larger.expression, [x.expression, y.expression])
        return larger

    def remainder(self, x: _Value, modulus: int) -> _Value:
        step = modulus * x.divisor
        rest, wholes = self._fresh(step, x.divisor), self._fresh(x.bound // step + 1, 1)
        self._model.add_linear_constraint(rest.expression, 0, step - 1)
        self._model.add(wholes.expression * step + rest.expression == x.expression)
        return rest

    def position(self, number: int) -> list[_Value]:
        if number not in self._positions:
            here = [self.flag(x == number, x != number) for x in self._search.cells]
            self._model.add_exactly_one(here)
            pairs = list(zip(self.shape.cells(), here, strict=True))
            axes = (sum((cell[axis] + 1) * is_here for cell, is_here in pairs) for axis in range(self.shape.dim))
            self._positions[number] = [_Value(coordinate, self.shape.order) for coordinate in axes]
        return self._positions[number]


class _Constraints(Formulas[Quotient[_Value], "LiteralT"]):
    """Formulas as Boolean variables of a model."""

    def __init__(self, domain: Domain, search: Model) -> None:
        self.domain, self._model = domain, search.model
        self._cells = _Cells(domain, search)
        self._quotients = Quotients(self._cells)

    def parts(self, atom: Apply) -> list[Quotient[_Value]]:
        return lower_parts(atom, self._quotients)

    def has_sign(self, x: Quotient[_Value], signs: Signs) -> LiteralT:
        if signs in (ZERO, NEGATIVE | POSITIVE):
            top = self._cells.named(x.top)
            is_zero = self._cells.flag(top == 0, top != 0)
            return is_zero if signs == ZERO else ~is_zero
        try:
            value = self._cells.named(self._quotients.of_same_sign(x))
        except InexpressibleError:
            raise UnfitError from None
        oriented, least = (value if 1 in signs else -value), (0 if 0 in signs else 1)
        return self._cells.flag(oriented >= least, oriented < least)

    def all_of(self, truths: Sequence[LiteralT]) -> LiteralT:
        literal = self._model.new_bool_var("")
        self._model.add_bool_and(truths).only_enforce_if(literal)
        self._model.add_bool_or([literal, *(~truth for truth in truths)])
        return literal

    def negation(self, truth: LiteralT) -> LiteralT:
        return ~truth

    def unknown(self) -> LiteralT:
        raise UnfitError


def normal_body(domain: Domain, premises: Iterable[Holds], deadline: Deadline) -> list[int] | None:
    """The cells of a normal body that meets the premises, or None if CP-SAT says that there is none.

    Raises ``TimeUpError``, or ``UnfitError`` if CP-SAT cannot take them.
    """
    shape = domain.shape
    search = Model(shape, [equation.form for equation in domain.equations], range(1, shape.size + 1), distinct=True)
    constraints = _Constraints(domain, search)
    search.model.add_bool_and([constraints.literal(premise) for premise in premises])
    return search.solve(deadline)
