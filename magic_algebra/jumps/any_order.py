"""The verdict on whole-number moves for all orders at once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import TYPE_CHECKING

from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import InputError, LimitError
from magic_algebra.core.facts import Fact
from magic_algebra.core.kinds import KINDS, Kinds, Rule, rules_of
from magic_algebra.jumps import facts
from magic_algebra.jumps.checking import JumpCheck, check_jumps, signed_entries
from magic_algebra.jumps.modular import prime_powers
from magic_algebra.jumps.named import named_whole_moves
from magic_algebra.jumps.orders import Critical, critical_numbers, excluded_primes
from magic_algebra.jumps.recipes import Moves, require_notation
from magic_algebra.jumps.whole_moves import Orders, WholeMoves, orders_named, read_kinds_at_any_order, read_whole_moves

if TYPE_CHECKING:
    from magic_algebra.jumps.formulas import CellFormula

__all__ = ["JumpOrders", "jump_orders"]

_FIRST_ORDERS = 6
_EXPLAINED_PRIMES = 8
_SURVEYED_DIM, _SURVEYED_SIZE = 4, 10**6  # up to here, the other kinds cost nothing


@dataclass(frozen=True)
class JumpOrders(Drawn):
    """The moves work exactly at the orders that none of ``excluded_primes`` divides; None if at none above 1.

    ``order`` is what was asked: whether ``any`` order works, or every ``odd`` one.
    ``causes`` says why, for the smallest primes or for all orders. ``failure`` is the check at an order that fails,
    an odd one if possible. ``by_kind`` has the excluded primes of each kind, where the numbers are small.
    """

    moves: WholeMoves
    kinds: Kinds
    order: Orders
    excluded_primes: tuple[int, ...] | None
    causes: tuple[Fact, ...]
    by_kind: dict[str, tuple[int, ...] | None]
    failure: JumpCheck | None = None
    formula: CellFormula | None = None
    notes: tuple[str, ...] = ()

    @property
    def valid(self) -> bool:
        """The answer to what was asked."""
        return self.excluded_primes == (2,) if self.order == "odd" else self.excluded_primes is not None

    @property
    def reason(self) -> str:
        """The causes in words."""
        return " ".join(map(str, self.causes))

    @property
    def first_failing_odd_order(self) -> int | None:
        """The least odd order from 3 that fails."""
        if self.excluded_primes is None:
            return 3
        return next((p for p in self.excluded_primes if p > 2), None)

    @property
    def first_failing_order(self) -> int | None:
        """The least order from 3 that fails, of those that were asked about."""
        odd = self.first_failing_odd_order
        return odd if self.order == "odd" or odd == 3 else 4

    @property
    def first_orders(self) -> tuple[int, ...]:
        """The first few orders from 3 that work."""
        if self.excluded_primes is None:
            return ()
        excluded = set(self.excluded_primes)
        working = (n for n in count(3, 2) if not any(p in excluded for p, _ in prime_powers(n)))
        return tuple(islice(working, _FIRST_ORDERS))


def _critical_number(moves: WholeMoves, critical: Critical, size: int) -> facts.CriticalNumber:
    """The number of this size, with the entries that add up to it."""
    if moves.inverse is None or critical.rule is None:
        return facts.CriticalNumber(moves.inverse.determinant if moves.inverse else 0)
    row = moves.inverse.rows[critical.row]
    addends = next((addends for addends in signed_entries(row, critical.rule) if abs(sum(addends)) == size), ())
    return facts.CriticalNumber(sum(addends) if addends else size, critical.rule, critical.row + 1, addends)


def _why_never(moves: WholeMoves, rules: frozenset[Rule]) -> Fact:
    for critical in critical_numbers(moves, rules):
        if 0 in critical.sizes:
            return facts.NoOrderWorks(_critical_number(moves, critical, 0))
    return facts.NeedsEvenOrder()


def _why_excluded(moves: WholeMoves, rules: frozenset[Rule], primes: Sequence[int]) -> Iterator[Fact]:
    """For each prime, the plainest critical number that it divides."""
    found: dict[int, facts.CriticalNumber] = {}
    for critical in critical_numbers(moves, rules):
        for prime in set(primes) - set(found):
            if size := min((size for size in critical.sizes if size % prime == 0), default=None):
                found[prime] = _critical_number(moves, critical, size)
        if len(found) == len(primes):
            break
    return (facts.PrimeExcluded(prime, found[prime]) for prime in primes)


def _by_kind(moves: WholeMoves) -> dict[str, tuple[int, ...] | None]:
    rows, determinant = moves.inverse or ((), 0)
    largest = max([abs(determinant), *(abs(x) for row in rows for x in row)])
    if moves.dim > _SURVEYED_DIM or largest > _SURVEYED_SIZE:
        return {}
    unasked = {Rule.BLOCKS, Rule.SLICE_DIAGONALS} if moves.dim == 2 else {Rule.BLOCKS}  # a square has no slices
    return {kind: excluded_primes(moves, rules) for kind, rules in KINDS.items() if rules.isdisjoint(unasked)}


def _failure(result: JumpOrders) -> JumpCheck | None:
    order = 4 if Rule.BLOCKS in rules_of(result.kinds) else result.first_failing_odd_order or result.first_failing_order
    if order is not None:
        with suppress(LimitError):  # the verdict stands without an example
            return check_jumps(result.moves.at_order(order), kind=result.kinds)
    return None


def _formula(result: JumpOrders) -> CellFormula | None:
    from magic_algebra.jumps.formulas import cell_formula  # it loads sympy

    if result.excluded_primes is None or result.moves.inverse is None:
        return None
    return cell_formula(result.moves, result.moves.inverse, result.first_orders[0])


def _judged(moves: WholeMoves, kinds: Kinds, orders: Orders) -> JumpOrders:
    rules = rules_of(kinds)
    primes = excluded_primes(moves, rules)
    causes = [_why_never(moves, rules)] if primes is None else _why_excluded(moves, rules, primes[:_EXPLAINED_PRIMES])
    result = JumpOrders(moves, kinds, orders, primes, tuple(causes), _by_kind(moves))
    return replace(result, failure=_failure(result), formula=_formula(result))


def jump_orders(
    moves: str | Iterable[Sequence[int]] | Moves | WholeMoves | None = None,
    kind: str | Iterable[str] = "magic",
    *,
    recipe: str | None = None,
    dim: int | None = None,
    order: str = "any",
    notation: str = "step",
) -> JumpOrders:
    """At which orders do these moves, or those of a named recipe, give a body of the kinds?

    Raises ``LimitError`` where the numbers behind that are too hard to factor.

    >>> jump_orders("-2,1; 1,0").excluded_primes, jump_orders(recipe="siamese", order="odd").valid
    ((2, 3), True)
    """
    orders = orders_named(order)
    if orders is None:
        raise InputError(f'the order is "any" or "odd" here, got {order!r}. check_jumps takes one order')
    require_notation(notation)
    if isinstance(moves, Moves | WholeMoves):
        moves, notation = moves.step, "step"
    if moves is not None and recipe is None:
        whole, notes = read_whole_moves(moves, notation, dim), tuple[Fact, ...]()
    elif recipe is not None and moves is None:
        whole, notes = named_whole_moves(recipe, dim)
    else:
        raise InputError('give either --moves, such as "-1,1; 1,0", or --recipe, such as siamese')
    kinds = read_kinds_at_any_order(kind, whole.dim)
    return replace(_judged(whole, kinds, orders), notes=tuple(map(str, notes)))
