"""Sums over an index whose bounds are letters, and the orders at which a function is not 0 throughout.

A function is 0 on a region exactly when its squares add up to 0 there. That sum depends on n alone.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from math import comb, lcm

from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.symbolic.guards import (
    ONE,
    ORDER,
    Guard,
    at_least,
    guard_of,
    multiple_of,
    put_in,
)
from magic_algebra.checker.symbolic.piecewise import Piece, Piecewise
from magic_algebra.core.forms import ratio
from magic_algebra.core.orders import Orders, Run
from magic_algebra.language.lowering import InexpressibleError

__all__ = ["orders_of", "partial_sums", "summed", "support"]


@cache
def _power_sum(name: str, power: int) -> Polynomial:
    """1^k + ... + x^k. Adding up (t + 1)^(k+1) - t^(k+1) for t = 1..x gives it from those of lower powers."""
    grown = Polynomial(((name,) * k, comb(power + 1, k)) for k in range(1, power + 2))
    lower = Polynomial.total([_power_sum(name, k).times(comb(power + 1, k)) for k in range(power)])
    return (grown - lower).times(ratio(1, power + 1))


def partial_sums(polynomial: Polynomial, name: str) -> Polynomial:
    """The sum from 1 up to the variable. Each step up adds the polynomial, for all whole numbers."""
    addends = []
    for monomial, x in polynomial.terms.items():
        others = Polynomial([(tuple(other for other in monomial if other != name), x)])
        addends.append(others * _power_sum(name, monomial.count(name)))
    return Polynomial.total(addends)


def _tightest_of(bounds: Sequence[Polynomial]) -> Iterator[Piece]:
    """Each bound, guarded by its being the first of the greatest."""
    for place, bound in enumerate(bounds):
        above_earlier = (at_least(other, bound).alternatives()[0] for other in bounds[:place])
        yield Piece((*above_earlier, *(at_least(bound, other) for other in bounds[place + 1 :])), bound)


def _ceilings(bound: Polynomial) -> Iterator[Piece]:
    """The least whole number from the bound up, for each remainder that it may leave."""
    for gap in range(bound.denominator):
        ceiling = bound + Polynomial.number(ratio(gap, bound.denominator))
        yield Piece((multiple_of(ceiling, 1),), ceiling)


def _between_bounds(piece: Piece, name: str) -> Iterator[Piece]:
    """The sum where only inequalities hold the variable. An upper bound u is taken as the lower bound -u of -x."""
    others = [x for x in piece.guard if not x.weight_of(name)]
    lowers = [x.solved_for(name) for x in piece.guard if x.weight_of(name) > 0]
    uppers = [x.solved_for(name).times(-1) for x in piece.guard if x.weight_of(name) < 0]
    if not lowers or not uppers:
        raise InexpressibleError
    sums = partial_sums(piece.value, name)
    for low, high in product(_tightest_of(lowers), _tightest_of(uppers)):
        guard = guard_of([*others, *low.guard, *high.guard, at_least(high.value.times(-1), low.value)])
        if guard is None:
            continue
        for first, last in product(_ceilings(low.value), _ceilings(high.value)):
            value = put_in(sums, {name: last.value.times(-1)}) - put_in(sums, {name: first.value - ONE})
            yield Piece((*guard, *first.guard, *last.guard), value)


def _fixed_value(guard: Guard, name: str) -> Polynomial | None:
    """The one value that two opposite inequalities leave the variable, if there are such."""
    lowers = {x.solved_for(name): None for x in guard if not x.modulus and x.weight_of(name) > 0}
    uppers = {x.solved_for(name) for x in guard if not x.modulus and x.weight_of(name) < 0}
    return next((value for value in lowers if value in uppers), None)


def _summed_piece(piece: Piece, name: str) -> Iterable[Piece]:
    whole = Piecewise([piece])
    if (value := _fixed_value(piece.guard, name)) is not None:
        return (whole.substituted({name: value}) * Piecewise.where(multiple_of(value, 1))).pieces
    period = lcm(*(x.modulus for x in piece.guard if x.modulus and x.weight_of(name)))
    if period == 1:
        return _between_bounds(piece, name)
    classes = (whole.substituted({name: Polynomial([((name,), period), ((), rest)])}) for rest in range(period))
    return summed(Piecewise.total(classes), [name]).pieces


def summed(function: Piecewise, names: Iterable[str]) -> Piecewise:
    """The sum over all whole values of some variables. Each guard must bound them from both sides.

    >>> from magic_algebra.checker.symbolic.guards import N, between
    >>> from magic_algebra.checker.polynomials import letter
    >>> i = letter("i")
    >>> summed(Piecewise([([*between(ONE, i, N), multiple_of(i, 2)], i)]), ["i"]).at({"n": 9})
    Fraction(20, 1)
    """
    for name in names:
        function = Piecewise(found for piece in function.pieces for found in _summed_piece(piece, name))
    return function


def orders_of(guard: Guard) -> Orders:
    """The orders that meet a guard on n alone."""
    run: Run | None = Run(1)
    for ((_, weight),), constant, modulus in guard:
        if modulus:
            allowed = Run(-constant * pow(weight, -1, modulus) % modulus, None, modulus)
        else:
            allowed = Run(-constant) if weight > 0 else Run(0, constant)
        run = run and run.shared_with(allowed)
    return Orders.of([run])


def _without_zeros(piece: Piece) -> Orders:
    """The orders of a piece in n, from the first one at which it is not 0."""
    orders = orders_of(piece.guard)
    first = next((order for order in orders if put_in(piece.value, {ORDER: Polynomial.number(order)})), None)
    return Orders() if first is None else orders.starting_at(first)


def support(function: Piecewise, context: Guard) -> Orders:
    """Some orders, outside of which the function is 0 for all indices that meet the context."""
    found = list[Orders]()
    for guard, value in function.within(context).regions(context):
        if value:
            indices = sorted({name for condition in guard for name, _ in condition.weights} - {ORDER})
            found += map(_without_zeros, summed(Piecewise([(guard, value * value)]), indices).pieces)
    return Orders.union(found)
