"""CP-SAT's search for a normal body that refutes a claim."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Any

from magic_algebra.claims.language import Claim
from magic_algebra.claims.translating import Atom, Translator, UntranslatableError, fold
from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import SUM, Form
from magic_algebra.core.kinds import Kinds, equations
from magic_algebra.solvers.cpsat import LARGEST, Model

__all__ = ["solver_counterexample"]


@dataclass(frozen=True)
class _Term:
    """A linear expression of the model, with a bound on its size. A product becomes a new variable."""

    model: Any
    expression: Any
    bound: int

    def __post_init__(self) -> None:
        if self.bound > LARGEST:
            raise UntranslatableError

    def _lifted(self, other: _Term | int) -> _Term:
        if not isinstance(other, _Term | int):
            raise UntranslatableError
        return other if isinstance(other, _Term) else _Term(self.model, int(other), abs(other))

    def variable(self) -> Any:
        variable = self.model.new_int_var(-self.bound, self.bound, "")
        self.model.add(variable == self.expression)
        return variable

    def __add__(self, other: _Term | int) -> _Term:
        other = self._lifted(other)
        return _Term(self.model, self.expression + other.expression, self.bound + other.bound)

    def __mul__(self, other: _Term | int) -> _Term:
        other = self._lifted(other)
        bound = _Term(self.model, 0, self.bound * other.bound).bound
        if isinstance(other.expression, int):
            return _Term(self.model, self.expression * other.expression, bound)
        product = self.model.new_int_var(-bound, bound, "")
        self.model.add_multiplication_equality(product, [self.variable(), other.variable()])
        return _Term(self.model, product, bound)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> _Term:
        return self * -1

    def __sub__(self, other: _Term | int) -> _Term:
        return self + -other

    def __rsub__(self, other: int) -> _Term:
        return -self + other


def solver_counterexample(claim: Claim, kinds: Kinds, deadline: Deadline, truth: bool = False) -> list[int] | None:
    """A body for which the claim has this truth, or None. Raises ``UntranslatableError`` or ``TimeUpError``."""
    shape, n = claim.shape, claim.shape.order
    lines = [equation.form for equation in equations(shape, kinds)]
    search = Model(shape, [*lines, Form.of(SUM) - shape.magic_constant], range(1, shape.size + 1), distinct=True)
    model, zero = search.model, _Term(search.model, 0, 0)

    def flag(if_true: Any, if_false: Any) -> Any:
        literal = model.new_bool_var("")
        model.add(if_true).only_enforce_if(literal)
        model.add(if_false).only_enforce_if(~literal)
        return literal

    @cache
    def place(_name: str, number: int) -> list[_Term]:
        here = [(cell, flag(x == number, x != number)) for cell, x in zip(shape.cells(), search.cells, strict=True)]
        model.add_exactly_one(literal for _, literal in here)
        return [_Term(model, sum((cell[axis] + 1) * literal for cell, literal in here), n) for axis in range(shape.dim)]

    def join(op: str, parts: list[Any]) -> Any:
        needed = len(parts) if op == "and" else 1
        return ~parts[0] if op == "not" else flag(sum(parts) >= needed, sum(parts) < needed)

    def leaf(atom: Atom) -> Any:
        if atom.test == "opaque":
            raise UntranslatableError
        values = [(zero + value).variable() for value in atom.values]
        if atom.test == "positive":
            return flag(values[0] > 0, values[0] <= 0)
        if atom.modulus:
            size = (zero + atom.modulus).bound
            remainders = [model.new_int_var(-size, size, "") for _ in values]
            for remainder, value in zip(remainders, values, strict=True):
                model.add_modulo_equality(remainder, value, size)
            values = remainders
        return join("and", [flag(value == 0, value != 0) for value in values])

    translator = Translator(
        claim, lambda c: _Term(model, search.variables[c], shape.size), shape.magic_constant, deadline, place
    )
    model.add(fold(translator.formula(claim.tree), leaf, join) == int(truth))
    for divisor in translator.divisors:
        model.add((zero + divisor).variable() != 0)
    return search.solve(deadline)
