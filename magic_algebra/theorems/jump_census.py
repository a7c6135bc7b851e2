"""Jumps: point symmetry at every size, and the formula of the census. Here their instances are checked."""

from itertools import product

from magic_algebra.core.bodies import Body
from magic_algebra.core.errors import CheckError
from magic_algebra.core.kinds import KINDS
from magic_algebra.core.shapes import Shape
from magic_algebra.core.sums import is_kind
from magic_algebra.jumps.census import count_jumps
from magic_algebra.jumps.criterion import diagonal_lcm
from magic_algebra.jumps.moebius import plain_moebius_sum
from magic_algebra.jumps.point_symmetry import lopsided_recipe
from magic_algebra.theorems import jump_facts as facts
from magic_algebra.theorems.jump_trials import (
    COMPLETE,
    JUMP_KINDS,
    TRIAL_RANGE,
    Trial,
    all_rows_of_units,
    filling_trials,
)
from magic_algebra.theorems.results import Derivation, argued, confirm

__all__ = ["census", "symmetry"]

_RULES = KINDS["magic"]
_ORDERS, _DIMS = range(3, 16, 2), range(2, 7)
# The prime p, the exponent k and the dimension d, for the orders p^k at which the sum is taken term by term.
_SUMMED = ((3, 1, 2), (5, 1, 2), (7, 1, 2), (3, 2, 2), (3, 1, 3), (5, 1, 3), (3, 1, 4))


def _confirm_one_symmetric_start(trial: Trial) -> None:
    symmetric = list(filter(trial.is_symmetric_from, trial.magic_starts))
    trial.confirm(symmetric == [trial.moves.start_for()], "one symmetric start")


def _confirm_rule_for_dimension(n: int, d: int) -> None:
    always = all(diagonal_lcm(row, n) == n for row in all_rows_of_units(Shape(n, d)))
    confirm(always == (lopsided_recipe(Shape(n, d), _RULES) is None), f"point symmetry at order {n}, dimension {d}")


def _lopsided_square() -> Body:
    recipe = lopsided_recipe(Shape(5), _RULES)
    if recipe is None:
        raise CheckError("no square of order 5 without point symmetry was found")
    body = recipe.body()
    confirm(is_kind(body, "magic") and not is_kind(body, "associative"), "the counterexample")
    return body


def symmetry() -> Derivation:
    """One start of each valid combination puts the highest number opposite 1; at some sizes no other start works.

    That such a body is associative is its formula, which the catalogue evaluates.
    """
    for trial in filling_trials():
        if trial.magic_starts:
            _confirm_one_symmetric_start(trial)
    for n, d in product(_ORDERS, _DIMS):
        _confirm_rule_for_dimension(n, d)
    result = facts.PointSymmetry(_lopsided_square(), count_jumps(5))
    return argued(result, TRIAL_RANGE, facts.SymmetryRange(_ORDERS, _DIMS))


def _confirm_by_walking(shape: Shape, kind: str) -> None:
    starts = [len(trial.starts_for(kind)) for trial in filling_trials() if trial.shape == shape]
    found = count_jumps(shape.order, shape.dim, kind)
    walked = len(starts) - starts.count(0), sum(starts)
    confirm((found.combinations, found.bodies) == walked, f"the census of the {kind} {shape}")


def _confirm_by_summing(p: int, k: int, d: int, kind: str) -> None:
    found = count_jumps(p**k, d, kind)
    sums = tuple(plain_moebius_sum(p, k, d, KINDS[kind], bodies=bodies) for bodies in (False, True))
    confirm((found.combinations, found.bodies) == sums, f"the sum for the {kind} {Shape(p**k, d)}")


def census() -> Derivation:
    """The counts are multiplicative, and at a prime power they are a Moebius sum over the subspaces of F_p^d."""
    for shape, kind in product(COMPLETE, JUMP_KINDS):
        _confirm_by_walking(shape, kind)
    for p, k, d in _SUMMED:
        for kind in JUMP_KINDS if d == 2 else ["magic"]:
            _confirm_by_summing(p, k, d, kind)
    summed = tuple(Shape(p**k, d) for p, k, d in _SUMMED)
    return argued(facts.CensusFormula(), facts.CensusRange(COMPLETE, summed))
