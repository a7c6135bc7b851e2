"""Where a function of the order and the indices has a sign or a remainder, as a condition that guards can say."""

from collections.abc import Iterator
from itertools import count, pairwise, product
from math import gcd

from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.checker.symbolic.guards import ONE, ORDER, Guard, N, at_least, implies, multiple_of, put_in
from magic_algebra.checker.symbolic.piecewise import Piecewise, value_at
from magic_algebra.core.forms import ratio
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.terms import POSITIVE, ZERO, Signs
from magic_algebra.language.unknowns import PARAMETERS

__all__ = ["common_divisor", "has_sign", "is_multiple", "is_within", "remainder"]

_MOST_CLASSES = 1_000
_MOST_WRAPS = 40


def _turns(polynomial: Polynomial, last: int) -> list[int]:
    """Each order up to the last at which a polynomial in n has just become negative, or just stopped being so."""
    if not polynomial.degree:
        return []

    def is_negative(order: int) -> bool:
        return value_at(polynomial, {ORDER: order}) < 0

    growth = put_in(polynomial, {ORDER: N + ONE}) - polynomial
    found = []
    for low, high in pairwise([1, *_turns(growth, last), last]):  # it only rises, or only falls, from low to high
        if is_negative(low) != is_negative(high):
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (middle, high) if is_negative(middle) == is_negative(low) else (low, middle)
            found.append(high)
    return found


def _from_zero_up(polynomial: Polynomial) -> Piecewise:
    """Where it is at least 0. It must be linear, or in n alone."""
    if polynomial.degree <= 1 or polynomial.variables != {ORDER}:
        return Piecewise.where(at_least(polynomial))
    past_all_roots = sum(abs(x.numerator) for x in polynomial.cleared().terms.values()) + 1
    is_met = value_at(polynomial, {ORDER: 1}) >= 0
    steps = [Piecewise.of(int(is_met))]
    for order in _turns(polynomial, past_all_roots):
        is_met = not is_met
        steps.append(Piecewise.where(at_least(N, Polynomial.number(order))).times(1 if is_met else -1))
    return Piecewise.total(steps)


def _with_sign(polynomial: Polynomial, signs: Signs) -> Piecewise:
    """Its values are whole once its denominator is cleared, so a positive one is at least 1."""
    whole = polynomial.cleared()
    up, down = (_from_zero_up(x if 0 in signs else x - ONE) for x in (whole, whole.times(-1)))
    if signs >= {-1, 1}:
        return up + down
    if signs == {0}:
        return up * down
    return up if 1 in signs else down


def has_sign(function: Piecewise, signs: Signs) -> Piecewise:
    """The condition that it has one of one or two signs."""
    return Piecewise.total(Piecewise.where(*guard) * _with_sign(value, signs) for guard, value in function.regions())


def _multiple(polynomial: Polynomial, modulus: int) -> Piecewise:
    """Whether any other than a linear polynomial is one depends on the remainders of its variables."""
    if polynomial.degree <= 1:
        return Piecewise.where(multiple_of(polynomial, modulus))
    names, period = sorted(polynomial.variables), modulus * polynomial.denominator
    if period ** len(names) > _MOST_CLASSES or not polynomial.variables.isdisjoint(PARAMETERS):
        raise InexpressibleError
    points = (dict(zip(names, rests, strict=True)) for rests in product(range(period), repeat=len(names)))
    met = [point for point in points if value_at(polynomial, point) % modulus == 0]
    if len(met) == period ** len(names):
        return Piecewise.of(1)
    classes = ([multiple_of(letter(name) - Polynomial.number(x), period) for name, x in point.items()] for point in met)
    return Piecewise((conditions, ONE) for conditions in classes)


def is_multiple(function: Piecewise, modulus: int) -> Piecewise:
    """The condition that it is a whole multiple of a positive number."""
    return Piecewise.total(Piecewise.where(*guard) * _multiple(value, modulus) for guard, value in function.regions())


def is_within(x: Piecewise, low: Polynomial | None = None, high: Polynomial | None = None) -> Piecewise:
    """The condition that it is whole, and within the bounds that are given."""
    condition = is_multiple(x, 1)
    if low is not None:
        condition *= has_sign(x - Piecewise.of(low), POSITIVE | ZERO)
    if high is not None:
        condition *= has_sign(Piecewise.of(high) - x, POSITIVE | ZERO)
    return condition


def _rests(dividend: Polynomial, modulus: int) -> Iterator[Piecewise]:
    """One piece for each remainder but 0. A parameter need not be whole, and would leave endlessly many."""
    if modulus * dividend.denominator > _MOST_CLASSES or not dividend.variables.isdisjoint(PARAMETERS):
        raise InexpressibleError
    for top in range(1, modulus * dividend.denominator):
        rest = ratio(top, dividend.denominator)
        yield _multiple(dividend - Polynomial.number(rest), modulus).times(rest)


def _wraps(dividend: Polynomial, modulus: Polynomial, context: Guard) -> Iterator[Piecewise]:
    """For a modulus such as n: one piece for each number of times that it may fit in."""
    for reach in count(1):
        is_above = implies(context, at_least(dividend, modulus.times(-reach)))
        if is_above and implies(context, at_least(modulus.times(reach) - ONE, dividend)):
            break
        if reach > _MOST_WRAPS:
            raise InexpressibleError
    for times in range(-reach, reach):
        rest = dividend - modulus.times(times)
        below = at_least(rest, modulus).alternatives()[0]
        yield Piecewise([([at_least(rest), below], rest)]).within(context)


def _without_whole_multiples_of_n(dividend: Polynomial) -> Piecewise:
    """Of n*q, only n times the fraction of q is left mod n."""
    lowest = put_in(dividend, {ORDER: Polynomial()})
    fraction = Piecewise.total(_rests((dividend - lowest).over(ORDER), 1))
    return Piecewise.of(lowest) + fraction.times(N)


def remainder(function: Piecewise, modulus: Polynomial, context: Guard) -> Piecewise:
    """What is left of it, from 0 up, by a modulus that is whole and positive in the context."""
    if not implies(context, at_least(modulus, ONE)) or (not modulus.degree and modulus.denominator != 1):
        raise InexpressibleError
    if modulus == N and all(not guard for guard, _ in function.pieces) and function.polynomial.degree > 1:
        function = _without_whole_multiples_of_n(function.polynomial)
    found = list[Piecewise]()
    for guard, value in function.regions():
        parts = _wraps(value, modulus, context + guard) if modulus.degree else _rests(value, int(modulus.constant))
        found += (Piecewise.where(*guard) * part for part in parts)
    return Piecewise.total(found)


def common_divisor(x: Piecewise, y: Piecewise) -> Piecewise:
    """The greatest common divisor of a polynomial with whole coefficients and a whole number, in either sequence."""
    fixed, varying = sorted((x.polynomial, y.polynomial), key=lambda polynomial: polynomial.degree)
    modulus = abs(int(fixed.constant))
    if fixed.degree or fixed.denominator * varying.denominator != 1 or not 0 < modulus <= _MOST_CLASSES:
        raise InexpressibleError
    classes = {rest: _multiple(varying - Polynomial.number(rest), modulus) for rest in range(modulus)}
    return Piecewise.total(condition.times(gcd(rest, modulus)) for rest, condition in classes.items())
