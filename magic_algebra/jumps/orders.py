"""At which orders whole-number moves are valid: at those that share no factor with a few critical numbers.

Mod n, A is adj J over det J. So each number that the criterion needs to be a unit is a whole number over det J.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from magic_algebra.core import limits
from magic_algebra.core.kinds import Rule
from magic_algebra.jumps.criterion import has_sum_rules
from magic_algebra.jumps.factoring import primes_dividing
from magic_algebra.jumps.whole_moves import WholeMoves

__all__ = ["Critical", "critical_numbers", "excluded_primes"]

_ADVICE = "One order, such as --order 101, needs fewer"


class Critical(NamedTuple):
    """The sizes of the numbers that a rule makes critical in a row of adj J, counted from 0.

    They are the products of the row with the directions of the rule's lines. The determinant has no rule.
    """

    rule: Rule | None
    row: int
    sizes: set[int]


class _Sums(NamedTuple):
    """The sizes of the signed sums of all of some entries, and of those that take one or more but not all."""

    whole: set[int]
    partial: set[int]


def _further(sizes: set[int], entry: int) -> set[int]:
    further = {abs(size + entry) for size in sizes} | {abs(size - entry) for size in sizes}
    limits.SIGNED_SUMS.require(len(further), _ADVICE)
    return further


def _signed_sums(row: Sequence[int], with_partial: bool) -> _Sums:
    whole, partial = {abs(row[0])}, set[int]()
    for entry in row[1:]:
        if with_partial:
            without_it = whole | partial
            partial = without_it | _further(partial, entry) | {abs(entry)}
        whole = _further(whole, entry)
    return _Sums(whole, partial)


def critical_numbers(moves: WholeMoves, rules: frozenset[Rule]) -> Iterator[Critical]:
    """The numbers that must be prime to the order, the plainest first."""
    if moves.inverse is None:
        yield Critical(None, 0, {0})
        return
    rows, determinant = moves.inverse
    yield Critical(None, 0, {abs(determinant)})
    for number, row in enumerate(rows):
        yield Critical(Rule.AXES, number, set(map(abs, row)))
    if not has_sum_rules(rules):
        return
    for number, row in enumerate(rows):
        sums = _signed_sums(row, Rule.SLICE_DIAGONALS in rules)
        if Rule.BROKEN_DIAGONALS in rules:
            yield Critical(Rule.BROKEN_DIAGONALS, number, sums.whole)
        if Rule.SLICE_DIAGONALS in rules:
            yield Critical(Rule.SLICE_DIAGONALS, number, sums.partial)


def excluded_primes(moves: WholeMoves, rules: frozenset[Rule]) -> tuple[int, ...] | None:
    """The moves are valid exactly at the orders that none of these divides; None if at no order above 1.

    Raises ``LimitError`` where the numbers are too many, or too hard to factor.

    >>> from magic_algebra.core.kinds import KINDS
    >>> excluded_primes(WholeMoves(((-2, 1), (1, 0))), KINDS["pandiagonal"])
    (2, 3)
    """
    if Rule.BLOCKS in rules:  # most-perfect squares have even orders
        return None
    sizes: set[int] = set()
    for critical in critical_numbers(moves, rules):
        if 0 in critical.sizes:
            return None
        sizes |= critical.sizes
    return primes_dividing(sizes)
