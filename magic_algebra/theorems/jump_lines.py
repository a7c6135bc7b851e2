"""Jumps: where numbers land, and which lines are magic. Their proofs are written; here their instances are checked."""

from functools import cache
from math import gcd, prod

import numpy as np
from sympy import ZZ
from sympy.polys.matrices import DomainMatrix

from magic_algebra.core.bodies import Array
from magic_algebra.core.kinds import Rule, directions
from magic_algebra.jumps.checking import check_jumps
from magic_algebra.jumps.modular import dot, nearest_zero
from magic_algebra.jumps.named import named_moves
from magic_algebra.jumps.recipes import Recipe
from magic_algebra.theorems import jump_facts as facts
from magic_algebra.theorems.jump_trials import TRIAL_RANGE, common_factor, filling_trials, trials
from magic_algebra.theorems.results import Derivation, argued, confirm

__all__ = ["axis_lines", "diagonals", "filling", "jump_back", "line_sums", "position"]


def _siamese() -> Recipe:
    moves, start = named_moves("siamese", 5)
    return Recipe(moves, start or ())


def position() -> Derivation:
    """The number with the base-n digits t lies at start + J t mod n."""
    for trial in filling_trials():
        n, d = trial.shape.order, trial.shape.dim
        digits = np.indices((n,) * d).reshape(d, -1)[::-1]
        trial.confirm(np.array_equal(digits.T @ trial.moves.block % n, trial.path), "positions")
    return argued(facts.Position(_siamese()), TRIAL_RANGE)


def filling() -> Derivation:
    """The walk fills the body exactly when det J is a unit mod n."""
    for trial in trials():
        determinant = int(DomainMatrix.from_list(trial.moves.block, ZZ).det())
        is_unit = gcd(determinant, trial.shape.order) == 1
        trial.confirm(is_unit == trial.fills, "filling")
    return argued(facts.Filling(), TRIAL_RANGE)


@cache
def _in_middle_classes(n: int, factors: tuple[int, ...]) -> Array:
    """For each number from 0 up, whether each digit j is (g-1)/2 mod g, where g is factor j."""
    numbers = np.arange(n ** len(factors))
    return np.asarray(np.all([2 * (numbers // n**j % g) == g - 1 for j, g in enumerate(factors)], axis=0))


def line_sums() -> Derivation:
    """A line along v is magic exactly when each digit j is (g-1)/2 mod g on it, where g = gcd(A_j.v, n)."""
    for trial in filling_trials():
        n, d = trial.shape.order, trial.shape.dim
        for direction in (*directions(Rule.AXES, d), *directions(Rule.DIAGONALS, d)):
            factors = tuple(gcd(dot(row, direction), n) for row in trial.rows)
            predicted = _in_middle_classes(n, factors).take(trial.numbers - 1)
            trial.confirm(np.array_equal(predicted, trial.line_is_magic(direction)), "lines")
    return argued(facts.LineSums(), TRIAL_RANGE)


def axis_lines() -> Derivation:
    """All axis lines are magic exactly when every entry of A is a unit mod n, which no even order allows."""
    for trial in filling_trials():
        n = trial.shape.order
        are_units = all(gcd(x, n) == 1 for row in trial.rows for x in row)
        confirm(n % 2 == 1 or not are_units, "no even order")
        trial.confirm(are_units == bool(trial.starts(Rule.AXES)), "axis lines")
    return argued(facts.AxisLines(), TRIAL_RANGE)


def diagonals() -> Derivation:
    """With units in A, (n/L_1)...(n/L_d) starts make the diagonals magic, and all are pandiagonal if each L_j is 1."""
    for trial in filling_trials():
        n = trial.shape.order
        if not trial.starts(Rule.AXES):
            continue
        lcms = [common_factor(tuple(row), n, Rule.DIAGONALS) for row in trial.rows]
        starts, is_pandiagonal = trial.starts(Rule.DIAGONALS), bool(trial.starts(Rule.BROKEN_DIAGONALS))
        trial.confirm(starts == set(check_jumps(trial.moves).starts or ()), "the starts")
        trial.confirm(len(starts) == prod(n // step for step in lcms), "the number of starts")
        trial.confirm(is_pandiagonal == (max(lcms) == 1), "broken diagonals")
    return argued(facts.Diagonals(), TRIAL_RANGE)


def jump_back() -> Derivation:
    """The last step move leads from the highest number to 1, and the last block move need not.

    Its formula speaks of magic bodies. It holds for every walk that fills its body.
    """
    for trial in filling_trials():
        back = nearest_zero((-x for x in trial.path[-1]), trial.shape.order)
        trial.confirm(back == trial.moves.step[-1], "the jump back")
    siamese = _siamese()
    confirm(siamese.moves.step[-1] != siamese.moves.block[-1], "the notations differ")
    return argued(facts.JumpBack(siamese), TRIAL_RANGE)
