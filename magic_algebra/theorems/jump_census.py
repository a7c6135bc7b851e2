"""Jumps: the point-symmetry claim for every size, and the formula of the census."""

from itertools import combinations_with_replacement
from math import gcd

from magic_algebra.core.facts import written
from magic_algebra.core.kinds import Rule, rules_of
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Shape
from magic_algebra.core.sums import is_kind
from magic_algebra.jumps.census import count_jumps
from magic_algebra.jumps.criterion import diagonal_lcm
from magic_algebra.jumps.moebius import plain_moebius_sum
from magic_algebra.jumps.point_symmetry import lopsided_recipe
from magic_algebra.jumps.recipes import Recipe
from magic_algebra.theorems.jump_lines import argument
from magic_algebra.theorems.jump_trials import COMPLETE, filling_trials, trial_range
from magic_algebra.theorems.results import Derivation, confirm

__all__ = ["census", "symmetry"]

_RULES = rules_of(["magic"])
_ORDERS, _DIMS = range(3, 16, 2), range(2, 7)


def symmetry() -> Derivation:
    """Result 6."""
    for trial in filling_trials():
        shape, starts = trial.shape, trial.starts(Rule.AXES, Rule.DIAGONALS)
        highest = {s: tuple((x + y) % shape.order for x, y in zip(s, trial.path[-1], strict=True)) for s in starts}
        symmetric = [start for start in starts if highest[start] == shape.opposite(start)]
        confirm(symmetric == [trial.moves.start_for()] * bool(starts), f"one symmetric start of {trial.moves}")
        confirm(all(is_kind(Recipe(trial.moves, start).body(), "associative") for start in symmetric), "associative")
    for n, d in ((n, d) for n in _ORDERS for d in _DIMS):
        rows = combinations_with_replacement([x for x in range(1, n // 2 + 1) if gcd(x, n) == 1], d - 1)
        always = all(diagonal_lcm((1, *row), n) == n for row in rows)
        confirm(always == (lopsided_recipe(Shape(n, d), _RULES) is None), f"point symmetry at order {n}, dimension {d}")
    example, counts = lopsided_recipe(Shape(5), _RULES), count_jumps(5)
    body = example.body() if example else None
    confirm(body and is_kind(body, "magic") and not is_kind(body, "associative"), "the counterexample")
    figures = (Figure.of(body, marked=[body.position(1), body.position(25)]),) if body else ()
    return argument(
        "In a magic jump body the highest number lies opposite 1 exactly when u = 0, and exactly when the body is "
        "associative. Each valid combination has one such start. All jump bodies of odd order n >= 3 and dimension d "
        "have this symmetry exactly when d >= q - 1 for every prime power q that divides n exactly.",
        "Let h = (n-1)/2. The cells centre + y and centre - y have the digits h + u + A y and h + u - A y mod n, "
        "which add up to 2u - 1 mod n in each place.",
        "If u = 0, two such digits add up to n - 1. So opposite numbers add up to n^d + 1: the body is associative, "
        "and n^d lies opposite 1. Conversely, if n^d lies opposite 1, their digits add up to -1, so 2u = 0, and u = "
        "0 as n is odd.",
        "Exactly one start has u = 0, and it works. It is the only working start exactly when every L_j is n.",
        "Let q = p^k, and let X be a set of residues mod q, not all of them. For a unit a, the sets X + a and X - a "
        "differ, since otherwise steps of 2a would never leave X. So their union is larger than X, and the signed "
        "sums of d units reach at least min(q, d + 1) residues.",
        "So if d >= q - 1, some signed sum of each row of A is 0 mod q, and q divides L_j. If that holds for every q, "
        "then L_j = n, and every magic jump body is point-symmetric.",
        "If d < q - 1 for some q, take the row (1, ..., 1) for odd d, or (1, ..., 1, 2) for even d. Its signed sums "
        "are odd and at most d + 1 < q in size, so none is 0 mod q. Its L therefore divides n/p.",
        "Make it the first row of A, and let row j be the same with the sign of entry j turned. The determinant is a "
        "power of 2 up to sign, so A is valid. The start with u = (n/p, 0, ..., 0) works, and is not point-symmetric.",
        written(
            f"The smallest case is order 5, where the symmetry holds in {counts.combinations:,} of {counts.bodies:,} "
            "squares.",
            figures=figures,
        ),
        checked=f"{trial_range()}; and the rule for d on every row, for odd orders {_ORDERS[0]} to {_ORDERS[-1]} "
        f"in dimensions {_DIMS[0]} to {_DIMS[-1]}",
    )


def census() -> Derivation:
    """The counting formula."""
    for shape in COMPLETE:
        counts = [len(t.starts(Rule.AXES, Rule.DIAGONALS)) for t in filling_trials() if t.shape == shape]
        found = count_jumps(shape.order)
        confirm(
            (found.combinations, found.bodies) == (sum(map(bool, counts)), sum(counts)), f"the census of the {shape}"
        )
    sizes = ((3, 1, 2), (5, 1, 2), (7, 1, 2), (3, 2, 2), (3, 1, 3), (5, 1, 3), (3, 1, 4))
    for p, k, d in sizes:
        found = count_jumps(p**k, d)
        sums = tuple(plain_moebius_sum(p, k, d, _RULES, bodies) for bodies in (False, True))
        confirm((found.combinations, found.bodies) == sums, f"the sum for order {p**k}, dimension {d}")
    return argument(
        "The numbers of valid combinations and of magic jump bodies are multiplicative over the prime powers of n. "
        "For n = p^k, give each row of units the weight 1 for combinations, or n/L for bodies. Then the count is the "
        "sum of (-1)^c p^(c(c-1)/2) W(V)^d over the subspaces V of F_p^d, where c is the codimension of V and W(V) "
        "the total weight of the rows that lie in V mod p. For n >= 2 the classes number bodies / (2^d d!).",
        "Valid combinations correspond to invertible matrices A of units, and each has (n/L_1)...(n/L_d) working "
        "starts. Different recipes give different bodies, as the cells of 1, 2, n + 1, n^2 + 1, ... reveal the "
        "recipe.",
        "By the Chinese remainder theorem, A is any choice of one such matrix for each prime power of n, and each "
        "L_j is the product of its parts. So both counts are multiplicative.",
        "Mod p^k, a matrix is invertible exactly when its rows span F_p^d mod p. Let F(V) be the total weight of the "
        "matrices whose rows span V, where a matrix weighs the product of its rows.",
        "The matrices with all d rows in V weigh W(V)^d. So W(V)^d is the sum of F(U) over the subspaces U of V.",
        "The Moebius function of the lattice of subspaces is (-1)^c p^(c(c-1)/2) across c dimensions, by the "
        "q-binomial theorem. Inverting the last sum gives F of the whole space, which is the formula.",
        "A rotation or reflection of a jump body is a jump body. Its numbers all differ, so its 2^d d! images do too.",
        checked=(
            f"against the literal walk for squares of order {COMPLETE[0].order} to {COMPLETE[-1].order}; and the sum, "
            "term by term, against the product's count for (order, dimension) = "
            f"{', '.join(str((p**k, d)) for p, k, d in sizes)}"
        ),
    )
