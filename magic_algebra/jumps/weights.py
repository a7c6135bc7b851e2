"""The weight of a row mod p in the census of a prime power: the total over all rows above it mod p^k."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import numpy as np

from magic_algebra.core.kinds import Rule
from magic_algebra.jumps.criterion import broken_rule, has_sum_rules, period
from magic_algebra.jumps.modular import Vector

__all__ = ["Weighing"]

_CHUNK = 1 << 20


@dataclass(frozen=True)
class Weighing:
    """One census at the order p^k. A row weighs 1 for combinations, and its number of offsets for ``bodies``."""

    p: int
    k: int
    dim: int
    rules: frozenset[Rule]
    bodies: bool

    @property
    def lifts(self) -> int:
        """The number of rows mod p^k above a row mod p."""
        return int(self.p ** ((self.k - 1) * self.dim))

    @property
    def diagonals_decide(self) -> bool:
        """Is it the diagonals through the centre that tell which starts work?"""
        return Rule.DIAGONALS in self.rules and not self.rules & {Rule.MIRROR, Rule.BROKEN_DIAGONALS}

    @property
    def offsets_vary(self) -> bool:
        """Do rows that break no rule differ in weight?"""
        return self.bodies and self.diagonals_decide and self.dim < self.p**self.k - 1

    @property
    def is_uniform(self) -> bool:
        """Do all rows of units mod p weigh the same? Mod 3 they differ in signs alone."""
        return self.p == 3 or not (has_sum_rules(self.rules) or self.offsets_vary)

    @property
    def plain(self) -> int:
        """The weight of a row in which no signed sum vanishes."""
        return self.lifts * (self.p**self.k if self.bodies and Rule.MIRROR not in self.rules else 1)

    @property
    def on_one_diagonal(self) -> int:
        """The weight of a row in which exactly one signed sum vanishes, by how often p divides that sum."""
        p, k = self.p, self.k
        if not self.bodies:
            return self.lifts
        mean = sum(Fraction(p - 1, p**j) * p ** (k - j) for j in range(1, k)) + Fraction(1, p ** (k - 1))
        return int(self.lifts * mean)

    @property
    def lifting_work(self) -> int:
        """About how many signed sums ``weight`` takes for one row."""
        return int(self.p ** ((self.k - 1) * (self.dim - 2)) * 2**self.dim * self.k) if self.offsets_vary else 1

    def weight(self, row: Vector) -> int:
        """The weight of any row mod p."""
        if broken_rule(row, self.p, self.rules):
            return 0
        if not self.bodies or Rule.MIRROR in self.rules or period(row, self.p, self.rules) == 1:
            return self.plain
        return self._lifted(row) if self.k > 1 and self.offsets_vary else self.lifts

    def _lifted(self, row: Vector) -> int:
        """The sum of p^k / L over the rows above. Scaling fixes the first entry; the last is counted, not tried."""
        p, k, (first, *middle, last) = self.p, self.k, row
        per_entry = p ** (k - 1)
        signs = np.array(list(product((1, -1), repeat=self.dim - 1)))
        signs = signs[(signs @ np.array([first, *middle]) - last) % p == 0]
        total, cases = 0, per_entry ** len(middle)
        width = max(1, _CHUNK // len(signs))
        for low in range(0, cases, width):
            numbers = np.arange(low, min(low + width, cases))
            entries = [np.full(len(numbers), first)]
            entries += [x + p * (numbers // per_entry**i % per_entry) for i, x in enumerate(middle)]
            sums = np.column_stack(entries) @ signs.T
            total += len(numbers) * per_entry * p**k
            for j in range(1, k + 1):  # a last entry that equals a sum mod p^j makes p^j divide L
                different = len(numbers) + int(np.count_nonzero(np.diff(np.sort(sums % p**j, axis=1), axis=1)))
                total -= different * p ** (k - j) * (p - 1) * p ** (k - j)
        return int(total * per_entry)
