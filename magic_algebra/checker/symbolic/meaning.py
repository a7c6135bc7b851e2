"""The orders at which a claim may have no meaning: where an index leaves the body, say, or the centre is no cell."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import mul

from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.symbolic.comparisons import has_sign, is_multiple, is_within
from magic_algebra.checker.symbolic.digits import digits_of, is_digit, with_carries
from magic_algebra.checker.symbolic.goals import Situation, situation_of
from magic_algebra.checker.symbolic.guards import ONE, N
from magic_algebra.checker.symbolic.piecewise import Piecewise
from magic_algebra.checker.symbolic.summation import support
from magic_algebra.checker.symbolic.terms import Setting
from magic_algebra.core.kinds import KINDS
from magic_algebra.core.orders import Orders
from magic_algebra.language.functions.matrices import BODIES
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.open_claims import OpenClaim, varies
from magic_algebra.language.terms import NOT_ZERO, POSITIVE, ZERO, Apply, Binding, Clause, Sort, Term, applies

__all__ = ["doubtful_orders", "orders_in"]

# What these ask of a claim is the same at every order, so reading it at one order tells.
_ALIKE_AT_EVERY_ORDER = {
    *KINDS,
    *("bordered", "bent-diagonals", "franklin", "corners", "max", "min", "b", "c"),
    *("det", "rank", "eigenvalue", "trace", "transpose"),
}


def _is_no_zero(divisor: Term, setting: Setting) -> Piecewise:
    """A divisor that depends on the body is no matter of meaning: the claim assumes that it is not 0."""
    try:
        return has_sign(setting.number(divisor).top.value, NOT_ZERO)
    except InexpressibleError:
        if varies(divisor, is_normal="a" in setting.normal):
            return Piecewise.of(1)
        raise


def _is_invertible(matrix: Term, setting: Setting) -> Piecewise:
    """The same for a matrix. Of one that is fixed, only a reading at each order can tell."""
    return Piecewise.of(int(varies(matrix, is_normal="a" in setting.normal)))


def _power_needs(base: Term, exponent: Term, setting: Setting) -> list[Piecewise]:
    times = setting.index(exponent)
    if not (is_negative := has_sign(times, POSITIVE | ZERO).denied().within(setting.context)):
        return [is_within(times)]
    can_divide = _is_invertible(base, setting) if base.sort is Sort.BODY else _is_no_zero(base, setting)
    return [is_within(times), (is_negative * can_divide.denied()).denied()]


def _position_needs(term: Apply, setting: Setting) -> list[Piecewise]:
    match term.function.name, term.args:
        case "a[]", indices:
            return [is_within(setting.index(x), ONE, N) for x in indices]
        case "centre", ():
            return [is_multiple(Piecewise.of(N - ONE), 2)]
        case "pos", (number,):
            ways = with_carries(digits_of(setting.index(number).polynomial - ONE, setting.dim), setting.context)
            fits = ([is_digit(digit).within(setting.context) for digit in digits] for digits in ways)
            return [Piecewise.total(reduce(mul, conditions) for conditions in fits)]  # no two ways fit at once
        case "step" | "block", (number,):
            return [is_within(setting.index(number), ONE, Polynomial.number(setting.dim))]
    return [is_within(setting.index(x)) for x in term.args if x.sort is Sort.NUMBER]


def _needs(term: Apply, setting: Setting) -> list[Piecewise]:
    """Conditions under which a function has a meaning, if its arguments have."""
    if applies(term, "inverse"):
        return [_is_invertible(term.args[0], setting)]
    if term.function.require is None or term.function.name in _ALIKE_AT_EVERY_ORDER:
        return []
    if term.sort is Sort.PLACE:
        return _position_needs(term, setting)
    match term.function.name, term.args:
        case "*", _:
            return []
        case "/", (divisor,):
            return [_is_no_zero(divisor, setting)]
        case "^", (base, exponent):
            return _power_needs(base, exponent, setting)
        case ".^" | "mod" as name, (_, number):
            return [is_within(setting.index(number), ONE if name == "mod" else Polynomial())]
        case "row" | "column" | "diagonal" as name, (number,):
            return [is_within(setting.index(number), ONE, ONE.times(2) if name == "diagonal" else N)]
    raise InexpressibleError


def orders_in(situation: Situation) -> Orders:
    """The orders at which some values of the indices lie in its region."""
    return support(situation.region, situation.setting.context)


def _unmet(needs: Sequence[Piecewise], situation: Situation) -> Iterator[Orders]:
    return (orders_in(situation.where(need.denied())) for need in needs)


def _in_binder(clauses: Sequence[Clause], inner: Term, situation: Situation) -> Iterator[Orders]:
    for clause in clauses:
        yield from (orders for term in clause.source for orders in _doubts(term, situation))
        if not clause.name:
            with suppress(InexpressibleError):  # then it may hold anywhere
                if not varies(clause.source[0], is_normal="a" in situation.setting.normal):
                    situation = situation.where(situation.setting.condition(clause.source[0]))
            continue
        ends = [end for end in clause.source if end.sort is Sort.NUMBER]
        yield from _unmet([is_within(situation.setting.index(end)) for end in ends], situation)
        if len(clause.source) == 1:  # the cells of any body will do, as they can be no index
            clause = Clause(clause.name, (BODIES["a"](),))
        situation = situation.entered([clause])
    yield from _doubts(inner, situation)


def _doubts(term: Term, situation: Situation) -> Iterator[Orders]:
    if isinstance(term, Binding):
        yield from _in_binder(term.clauses, term.inner, situation)
        if applies(term, "max", "min") or term.sort not in (Sort.NUMBER, Sort.TRUTH):
            length = situation.setting.how_many(term.clauses, lambda _: Piecewise.of(1))
            yield from _unmet([has_sign(length, POSITIVE)], situation)
    elif isinstance(term, Apply):
        yield from (orders for arg in term.args for orders in _doubts(arg, situation))
        yield from _unmet(_needs(term, situation.setting), situation)


def doubtful_orders(claim: OpenClaim) -> Orders:
    """Some of its orders from 3 up. If it has a meaning at one order, then it has one at all but these."""
    situation = situation_of(claim)
    situation = replace(situation, setting=situation_of(claim.under(())).setting)
    try:
        return Orders.union(orders for term in (claim.formula, *claim.where) for orders in _doubts(term, situation))
    except InexpressibleError:
        return orders_in(situation)
