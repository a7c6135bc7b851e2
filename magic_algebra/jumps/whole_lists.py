"""Lists of whole-number moves that are valid at some order above 1, or at every odd order."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from magic_algebra.core.clock import Deadline
from magic_algebra.core.drawn import as_text
from magic_algebra.core.facts import Fact
from magic_algebra.core.kinds import Rule
from magic_algebra.core.shapes import Shape
from magic_algebra.jumps.boxes import Box, Vectors
from magic_algebra.jumps.criterion import why_no_jumps
from magic_algebra.jumps.factoring import primes_dividing
from magic_algebra.jumps.facts import EvenOrder
from magic_algebra.jumps.local_search import Goal
from magic_algebra.jumps.modular import Vector
from magic_algebra.jumps.orders import critical_numbers, excluded_primes
from magic_algebra.jumps.rows import can_come_first, runs_along_magic_lines
from magic_algebra.jumps.sampling import listed
from magic_algebra.jumps.short_moves import ShortMoves
from magic_algebra.jumps.whole_moves import Orders, WholeMoves

__all__ = ["WholeCombination", "WholeList", "why_no_whole_moves"]

_LARGE_PRIME = 2**127 - 1


class WholeCombination(NamedTuple):
    """Whole-number moves. They are valid exactly at the orders that none of the excluded primes divides."""

    moves: WholeMoves
    excluded_primes: tuple[int, ...]

    def __str__(self) -> str:
        return as_text(self)


def why_no_whole_moves(orders: Orders, dim: int, rules: frozenset[Rule]) -> Fact | None:
    """Why no moves of any reach are valid at these orders, or None if some are. Of the odd orders, 3 is the hardest."""
    if Rule.BLOCKS in rules:  # most-perfect squares have even orders
        return EvenOrder()
    return why_no_jumps(Shape(3, dim), rules) if orders == "odd" else None


@dataclass(frozen=True)
class WholeList:
    """The valid moves in a box. It is their ``Judge``, and its verdict is the excluded primes."""

    orders: Orders
    rules: frozenset[Rule]
    box: Box
    notation: str

    @property
    def goal(self) -> Goal:
        """At every odd order, each entry of A is a power of 2, or of 1/2, or the negative of one."""
        return Goal(self.rules, powers_of_two=self.orders == "odd")

    @property
    def sieve(self) -> int:
        """An order at which all of them are valid. A prime above every minor of J divides none that is not 0."""
        if self.orders == "odd":
            return 3 * 5 * 7
        above_every_minor = (2 * self.box.reach * self.box.dim) ** self.box.dim
        return _LARGE_PRIME if above_every_minor < _LARGE_PRIME else 1

    def hunches(self, reach: int) -> Iterator[Vectors | None]:
        """There are none beyond the local search."""
        return iter(())

    def _moves(self, vectors: Vectors) -> WholeMoves:
        if self.notation == "block":
            return WholeMoves.from_block(vectors)
        return WholeMoves(vectors)

    def verdict(self, vectors: Vectors) -> tuple[int, ...] | None:
        """The excluded primes of valid moves."""
        moves = self._moves(vectors)
        if self.orders == "odd":  # which needs no factoring to refuse
            sizes = (size for critical in critical_numbers(moves, self.rules) for size in critical.sizes)
            if any(size.bit_count() != 1 for size in sizes):
                return None
        return excluded_primes(moves, self.rules)

    def representative(self, vectors: Vectors) -> Vectors:
        """The mirror image that stands for a class."""
        return self.box.member(self.box.label(vectors))

    def _can_begin_with(self, move: Vector) -> bool:
        sizes = [abs(x) for x in move if x]
        if runs_along_magic_lines(sizes, len(move), self.rules) or max(sizes) > self.box.reach:
            return False
        if self.orders == "any":
            return True
        return all(can_come_first(move, p, self.rules) for p in primes_dividing({3, *sizes}) if p > 2)

    def combinations(
        self, classes: bool, sample: int | None, seed: int | None, deadline: Deadline
    ) -> Iterator[WholeCombination]:
        """All of them, or a sample."""
        box = self.box
        if box.reach == 0 or why_no_whole_moves(self.orders, box.dim, self.rules):
            return
        if box.first_move and not self._can_begin_with(box.first_move):
            return
        for found in listed(ShortMoves(box, self, classes, deadline), sample, seed):
            yield WholeCombination(self._moves(found.vectors), found.verdict)
