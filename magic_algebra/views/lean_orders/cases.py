"""The value of a term within one case. It asks the questions of ``Term.cases`` in Lean, in the same sequence."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from math import gcd, prod
from typing import NamedTuple

from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.checker.symbolic.guards import ONE
from magic_algebra.core.forms import ratio
from magic_algebra.views.lean_orders import syntax
from magic_algebra.views.lean_orders.inequalities import Known, Linear, follows
from magic_algebra.views.lean_orders.syntax import Index, NoLeanFormError, Operator, Term, Test

__all__ = ["MOST_VARIABLES", "Case", "OpenQuestionError", "OpenRemainderError"]

# Both are fixed by the library.
MOST_VARIABLES = 16
_MOST_TURNS = 8


@dataclass
class OpenQuestionError(Exception):
    """The value depends on whether this form is at least 0."""

    form: Linear


@dataclass
class OpenRemainderError(Exception):
    """The value depends on the remainder of a variable."""

    number: int
    modulus: int


class _Quotient(NamedTuple):
    top: Polynomial
    bottom: Polynomial = ONE


def _combined(operator: Operator, x: _Quotient, y: _Quotient) -> _Quotient:
    if operator is Operator.MUL:
        return _Quotient(x.top * y.top, x.bottom * y.bottom)
    if operator is Operator.DIV and not y.top.degree:
        return _Quotient((x.top * y.bottom).times(ratio(1, y.top.constant)), x.bottom)
    if operator is Operator.DIV:
        return _Quotient(x.top * y.bottom, x.bottom * y.top)
    if x.bottom != y.bottom:
        bottom = x.bottom * y.bottom
        x, y = _Quotient(x.top * y.bottom, bottom), _Quotient(y.top * x.bottom, bottom)
    return _Quotient(x.top - y.top if operator is Operator.SUB else Polynomial.total([x.top, y.top]), x.bottom)


def _require_step(form: Linear, modulus: Linear) -> int:
    """The modulus as a number, which must divide each weight."""
    if modulus.weights or modulus.constant <= 0:
        raise NoLeanFormError("an index that is divided by anything but a positive number")
    for number, weight in enumerate(form.weights):
        if weight % modulus.constant:
            raise OpenRemainderError(number, modulus.constant // gcd(weight, modulus.constant))
    return modulus.constant


def _product(x: Linear, y: Linear) -> Linear:
    if x.weights and y.weights:
        raise NoLeanFormError("a product of indices in a condition or in the place of a cell")
    return x.times(y.constant) if x.weights else y.times(x.constant)


@dataclass(frozen=True)
class Case:
    """What is known, and the ``frame``: each variable of the claim as a form in the variables of this case.

    It notes each question that it is ``asked``, as a measure of Lean's work.
    """

    frame: tuple[Linear, ...] = tuple(map(Linear.variable, range(MOST_VARIABLES)))
    known: Known = ()
    asked: list[Linear] = field(default_factory=list)

    def knowing(self, form: Linear) -> Case:
        """The same where a form is at least 0."""
        return Case(self.frame, (form, *self.known))

    def put(self, number: int, value: Linear) -> Case:
        """The same with a form in the place of a variable."""
        frame = tuple(form.put(number, value) for form in self.frame)
        return Case(frame, tuple(form.put(number, value).tight() for form in self.known))

    def _is_at_most(self, x: Linear, y: Linear) -> bool:
        gap = y.minus(x).tight()
        self.asked.append(gap)
        if follows(self.known, gap):
            return True
        if follows(self.known, gap.opposite()):
            return False
        raise OpenQuestionError(gap)

    def _remainder(self, x: Linear, modulus: Linear) -> Linear:
        if not modulus.weights:
            return Linear(x.constant % _require_step(x, modulus))
        for _ in range(_MOST_TURNS):
            if not self._is_at_most(Linear(0), x):
                x = x.plus(1, modulus)
            elif self._is_at_most(modulus, x):
                x = x.minus(modulus)
            else:
                return x
        raise NoLeanFormError("an index that wraps round the square so many times")

    def _joined(self, operator: Operator, x: Linear, y: Linear) -> Linear:
        match operator:
            case Operator.ADD:
                return x.plus(1, y)
            case Operator.SUB:
                return x.minus(y)
            case Operator.MUL:
                return _product(x, y)
            case Operator.DIV:
                return x.divided(_require_step(x, y))
            case Operator.MOD:
                return self._remainder(x, y)
            case Operator.MIN:
                return x if self._is_at_most(x, y) else y
            case Operator.MAX:
                return y if self._is_at_most(x, y) else x

    def _linear(self, index: Index) -> Linear:
        match index:
            case syntax.Whole(value):
                return Linear(value)
            case syntax.Variable(number):
                return self.frame[number]
            case syntax.Opposite(x):
                return self._linear(x).times(-1)
            case syntax.IndexOperation(operator, left, right):
                return self._joined(operator, self._linear(left), self._linear(right))

    def _compared(self, relation: str, left: Index, right: Index) -> bool:
        if relation in (">", "≥"):
            left, right = right, left
        x, y = self._linear(left), self._linear(right)
        if relation in ("≤", "≥"):
            return self._is_at_most(x, y)
        if relation in ("<", ">"):
            return not self._is_at_most(y, x)
        return (self._is_at_most(x, y) and self._is_at_most(y, x)) == (relation == "=")

    def _holds(self, test: Test) -> bool:
        match test:
            case syntax.Comparison(relation, left, right):
                return self._compared(relation, left, right)
            case syntax.Denial(denied):
                return not self._holds(denied)
            case syntax.Both(p, q):
                return self._holds(p) and self._holds(q)
            case syntax.Either(p, q):
                return self._holds(p) or self._holds(q)

    def _is_positive(self, term: Term) -> bool:
        match term:
            case syntax.Numeral(value):
                return value > 0
            case syntax.Cast(index):
                return not self._is_at_most(self._linear(index), Linear(0))
            case syntax.Operation(operator, left, right) if operator is not Operator.SUB:
                return self._is_positive(left) and self._is_positive(right)
            case syntax.Power(base):
                return self._is_positive(base)
        return False

    def _atom(self, term: Term) -> Polynomial:
        match term:
            case syntax.Numeral(value):
                return Polynomial.number(value)
            case syntax.Cast(index):
                form = self._linear(index)
                return Polynomial([((), form.constant), *(((str(k),), x) for k, x in enumerate(form.weights))])
            case syntax.LineSum():
                return letter("S")
            case syntax.Cell():
                return Polynomial()
            case syntax.Sign(exponent):
                return Polynomial.number(1 - 2 * self._remainder(self._linear(exponent), Linear(2)).constant)
        raise ValueError("a sum must be replaced by its hint")

    def _operation(self, operator: Operator, left: Term, right: Term) -> _Quotient:
        if operator is Operator.DIV and not self._is_positive(right):
            raise NoLeanFormError("a divisor that is not plainly positive, as n, n - 1 and n^2 + 1 are")
        first = self._value(left)
        if operator is Operator.MUL and not first.top:
            return _Quotient(Polynomial())
        return _combined(operator, first, self._value(right))

    def _value(self, term: Term) -> _Quotient:
        match term:
            case syntax.Negated(x):
                top, bottom = self._value(x)
                return _Quotient(top.times(-1), bottom)
            case syntax.Operation(operator, left, right):
                return self._operation(operator, left, right)
            case syntax.Power(base, times):
                return _Quotient(*(prod([x] * times, start=ONE) for x in self._value(base)))
            case syntax.Choice(test, yes, no):
                return self._value(yes if self._holds(test) else no)
            case syntax.Given(variable, value, x):
                frame = list(self.frame)
                frame[variable.number] = self._linear(value)
                return replace(self, frame=tuple(frame))._value(x)
        return _Quotient(self._atom(term))

    def makes_zero(self, term: Term) -> bool:
        """Is a term without sums the polynomial 0 here, for the square of zeros? It raises the first open question."""
        return not self._value(term).top
