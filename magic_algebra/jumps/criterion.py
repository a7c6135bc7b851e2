"""Which jumps are valid, decided row by row on A, the inverse of the block matrix J.

Along a direction v, digit j runs through a residue class mod g = gcd(A_j.v, n). Lines that start
everywhere need g = 1. Lines through the centre need g to divide u_j, the centre's digit less (n-1)/2.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import gcd

from magic_algebra.core import limits
from magic_algebra.core.facts import Fact
from magic_algebra.core.kinds import Rule
from magic_algebra.core.shapes import Shape
from magic_algebra.jumps.facts import EvenOrder, SignedSumsCover, SubsetsCollide
from magic_algebra.jumps.modular import Vector, dot, prime_powers
from magic_algebra.jumps.recipes import Recipe

__all__ = [
    "broken_rule",
    "centre_offsets",
    "diagonal_lcm",
    "has_sum_rules",
    "line_sum",
    "model_row",
    "period",
    "theorem_for",
    "why_no_jumps",
]

_BIT_SET = 1 << 22
_ADVICE = "The order and the dimension are both too large to decide this"


def _signed_sums(entries: Sequence[int], q: int) -> set[int]:
    sums = {0}
    for x in entries:
        sums = {(s + x) % q for s in sums} | {(s - x) % q for s in sums}
        limits.SIGNED_SUMS.require(len(sums), _ADVICE)
    return sums


def _outgrows(row: Sequence[int], q: int) -> bool:
    """Does each entry exceed all smaller ones together, with the whole below q? Then no signed sum vanishes."""
    sizes = sorted(min(x % q, -x % q) for x in row)
    return sum(sizes) < q and all(
        size > before for size, before in zip(sizes, accumulate(sizes, initial=0), strict=False)
    )


def _signed_sum_vanishes(row: Sequence[int], q: int) -> bool:
    if q > _BIT_SET:
        if _outgrows(row, q):
            return False
        half = len(row) // 2
        return not _signed_sums(row[:half], q).isdisjoint(_signed_sums(row[half:], q))
    reached, everything = 1, (1 << q) - 1
    for x in row:
        twice = reached | reached << q
        reached = (twice >> x % q | twice >> -x % q) & everything
        if reached == everything:
            break
    return bool(reached & 1)


def _partial_sum_vanishes(row: Sequence[int], p: int) -> bool:
    """Does a signed sum of some entries, but not all, vanish? Then two subsets that are no complements add up alike."""
    if 2 ** len(row) > p + 1:  # more subsets than residues, and at most one pair of them may be complements
        return True
    if _outgrows(row, p):
        return False
    subsets, everything = {0: 0}, (1 << len(row)) - 1
    for place, x in enumerate(row):
        limits.SIGNED_SUMS.require(2 * len(subsets), _ADVICE)
        for total, subset in list(subsets.items()):
            larger = subset | 1 << place
            if subsets.setdefault((total + x) % p, larger) not in (larger, everything ^ larger):
                return True
    return False


def diagonal_lcm(row: Sequence[int], n: int) -> int:
    """L: the lcm of gcd(row.e, n) over all sign vectors e."""
    result = 1
    for p, k in prime_powers(n):
        q = 1
        while q < p**k and _signed_sum_vanishes(row, q * p):
            q *= p
        result *= q
    return result


def has_sum_rules(rules: frozenset[Rule]) -> bool:
    """Can a signed sum in a row of units break one of these rules, from every start?"""
    return Rule.BROKEN_DIAGONALS in rules or Rule.SLICE_DIAGONALS in rules


def broken_rule(row: Sequence[int], n: int, rules: frozenset[Rule]) -> Rule | None:
    """The first rule that this row of A breaks from every start, or None."""
    if any(gcd(x, n) != 1 for x in row):
        return Rule.AXES
    if Rule.BROKEN_DIAGONALS in rules and any(_signed_sum_vanishes(row, p) for p, _ in prime_powers(n)):
        return Rule.BROKEN_DIAGONALS
    if Rule.SLICE_DIAGONALS in rules and any(_partial_sum_vanishes(row, p) for p, _ in prime_powers(n)):
        return Rule.SLICE_DIAGONALS
    return None


@lru_cache(maxsize=1 << 14)
def period(row: Vector, n: int, rules: frozenset[Rule]) -> int:
    """For a row that breaks no rule: a start works exactly when this divides the centre's offset."""
    if Rule.MIRROR in rules:
        return n
    return diagonal_lcm(row, n) if Rule.DIAGONALS in rules else 1


def centre_offsets(recipe: Recipe) -> Vector:
    """u: how far each digit of the centre lies above (n-1)/2, mod n."""
    n = recipe.shape.order
    return tuple((digit - n // 2) % n for digit in recipe.digits((n // 2,) * recipe.shape.dim))


def line_sum(recipe: Recipe, cell: Sequence[int], direction: Sequence[int]) -> int:
    """The sum of the wrapped line through a cell, without visiting it."""
    n, total = recipe.shape.order, recipe.shape.order
    for j, (row, digit) in enumerate(zip(recipe.moves.digit_rows or (), recipe.digits(cell), strict=True)):
        g = gcd(dot(row, direction), n)
        total += n**j * (n * (digit % g) + n * (n - g) // 2)
    return total


def model_row(dim: int, rules: frozenset[Rule]) -> Vector:
    """A row that breaks no rule at any order where some row does not."""
    if Rule.SLICE_DIAGONALS in rules and dim > 2:
        return tuple(2**axis for axis in range(dim))
    last = 2 if Rule.BROKEN_DIAGONALS in rules and dim % 2 == 0 else 1
    return (1,) * (dim - 1) + (last,)


def why_no_jumps(shape: Shape, rules: frozenset[Rule]) -> Fact | None:
    """Why no combination at all is valid, or None if some is."""
    n, d = shape.order, shape.dim
    if n % 2 == 0:
        return EvenOrder()
    if n == 1 or not has_sum_rules(rules):
        return None
    p = prime_powers(n)[0][0]
    if Rule.BROKEN_DIAGONALS in rules and p <= d + 1:
        return SignedSumsCover(d, p)
    # One pair of complements may add up alike, unless the broken diagonals count too.
    residues_needed = 2**d if Rule.BROKEN_DIAGONALS in rules else 2**d - 1
    if Rule.SLICE_DIAGONALS in rules and p < residues_needed:
        return SubsetsCollide(d, p)
    return None


def theorem_for(obstacle: Fact) -> str:
    """The theorem of the book that proves what ``why_no_jumps`` found."""
    return "jump-axis-lines" if isinstance(obstacle, EvenOrder) else "jump-existence"
