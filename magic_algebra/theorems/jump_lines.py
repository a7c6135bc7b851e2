"""Jumps: where numbers land, and which lines are magic. Written arguments, with their instances checked."""

from math import gcd, lcm, prod

import numpy as np
from sympy import ZZ
from sympy.polys.matrices import DomainMatrix

from magic_algebra.core.facts import Step, written
from magic_algebra.core.kinds import Rule, directions
from magic_algebra.core.reasons import Figure
from magic_algebra.jumps.checking import check_jumps
from magic_algebra.jumps.modular import dot, nearest_zero
from magic_algebra.jumps.named import named_moves
from magic_algebra.jumps.recipes import Recipe
from magic_algebra.theorems.jump_trials import filling_trials, trial_range, trials
from magic_algebra.theorems.results import Derivation, confirm

__all__ = ["argument", "axis_lines", "diagonals", "filling", "jump_back", "line_sums", "position"]


def argument(statement: str, *steps: str | Step, checked: str = "") -> Derivation:
    """A written proof, with the range over which its claim was checked."""
    numbered = tuple(written(step) if isinstance(step, str) else step for step in steps)
    return Derivation(statement, "argument", numbered, checked=checked or trial_range())


def _siamese(*numbers: int) -> tuple[Figure, ...]:
    moves, start = named_moves("siamese", 5)
    recipe = Recipe(moves, start or ())
    return (Figure.of(recipe.body(), "the Siamese square", map(recipe.cell_of, numbers)),)


def position() -> Derivation:
    """Result 1."""
    for trial in filling_trials():
        n, d = trial.shape.order, trial.shape.dim
        digits = np.indices((n,) * d).reshape(d, -1)[::-1]
        confirm(np.array_equal(digits.T @ trial.moves.block % n, trial.path), f"positions of {trial.moves}")
    return argument(
        "Let J have the block moves m_1, ..., m_d as its columns, and let J have an inverse A mod n. Then the number "
        "1 + t_1 + t_2 n + ... + t_d n^(d-1) lies at start + J t mod n. Call t the digits of that number. Then the "
        "number in cell x has the digits A(x - start).",
        written(
            "The walk writes 1 at the start. Each next number goes by the first of the step moves b_1, ..., b_d that "
            "reaches a free cell, wrapping round. Step and block moves are tied by b_j = m_1 + ... + m_j. Cells "
            "count from 0.",
            figures=_siamese(1, 2, 5, 6),
        ),
        "As J has an inverse, different digit vectors t give different cells start + J t. So we can follow the walk "
        "in digits, where the move b_i adds 1 mod n to each of t_1, ..., t_i.",
        "The number 1 has t = 0. Suppose that all numbers up to the one with digits t lie as claimed, and let t_j be "
        "its first digit below n - 1.",
        "For i < j, the move b_i turns the first i digits from n - 1 into 0. That is a smaller number, so its cell "
        "is taken.",
        "The move b_j turns the first j - 1 digits into 0 and raises t_j by one. That is the next number, whose cell "
        "is still free. So it too lies as claimed.",
    )


def filling() -> Derivation:
    """Result 2."""
    for trial in trials():
        unit = gcd(int(DomainMatrix.from_list(trial.moves.block, ZZ).det()), trial.shape.order) == 1
        confirm(unit == (len(trial.path) == trial.shape.size), f"filling by {trial.moves}")
    return argument(
        "The walk fills the body exactly when det J is a unit mod n, that is, shares no factor with n.",
        "If det J is a unit, J has an inverse mod n. Then the numbers 1 to n^d all find their cells, by the position "
        "formula.",
        "Conversely, every move is a sum of columns of J, so the walk only reaches cells start + J t.",
        "If it fills the body, each unit vector is J t for some t. These t are the columns of a matrix A with "
        "J A = 1 mod n. So det J times det A is 1 mod n, and det J is a unit.",
    )


def line_sums() -> Derivation:
    """Result 3."""
    for trial in filling_trials():
        n, d = trial.shape.order, trial.shape.dim
        for direction in (v for rule in (Rule.AXES, Rule.DIAGONALS) for v in directions(rule, d)):
            factors = [gcd(dot(row, direction), n) for row in trial.rows]
            classes = [2 * ((trial.numbers - 1) // n**j % g) == g - 1 for j, g in enumerate(factors)]
            confirm(np.array_equal(np.all(classes, axis=0), trial.line_is_magic(direction)), f"lines of {trial.moves}")
    return argument(
        "Along a wrapped line with direction v, digit j runs through one residue class mod g = gcd(A_j.v, n), where "
        "A_j is row j of A. The line has the magic sum exactly when, for each j, g is odd and that class is (g-1)/2.",
        "Each step along the line adds A_j.v to digit j, mod n. In n steps the digit takes each of the values "
        "c, c + g, ..., c + n - g exactly g times, for some c from 0 to g - 1.",
        "These values add up to n c + n(n-g)/2. That is n(n-1)/2 + n e_j/2, with the error e_j = 2c - (g-1).",
        "With no errors the line adds up to the magic constant. So it is magic exactly when e_1 + e_2 n + ... + "
        "e_d n^(d-1) = 0.",
        "Errors cannot cancel: the first e_j that is not 0 would have to be a multiple of n, but it lies between "
        "-(n-1) and n - 1.",
        "So every e_j is 0, which says that g is odd and c = (g-1)/2.",
    )


def axis_lines() -> Derivation:
    """Result 4."""
    for trial in filling_trials():
        units = all(gcd(x, trial.shape.order) == 1 for row in trial.rows for x in row)
        confirm(units == bool(trial.starts(Rule.AXES)), f"axis lines of {trial.moves}")
        confirm(not units or trial.shape.order % 2, "no even order")
    return argument(
        "The axis-parallel lines are all magic exactly when every entry of A is a unit mod n. No even order qualifies.",
        "Along axis i, digit j has g = gcd(A_ji, n). If every entry is a unit, every g is 1 and its one class is 0 = "
        "(g-1)/2. So all these lines are magic.",
        "If some g is above 1, take the line along that axis through the number 1. There digit j is in class 0, "
        "which is not (g-1)/2. So that line is not magic, wherever the walk starts.",
        "For even n, units are odd. A matrix of odd entries has equal rows mod 2, so from dimension 2 on its "
        "determinant is even. But A has the inverse J.",
    )


def diagonals() -> Derivation:
    """Result 5."""
    for trial in filling_trials():
        n, d = trial.shape.order, trial.shape.dim
        if trial.starts(Rule.AXES):
            lcms = [lcm(*(gcd(dot(row, v), n) for v in directions(Rule.DIAGONALS, d))) for row in trial.rows]
            starts = trial.starts(Rule.DIAGONALS)
            confirm(starts == set(check_jumps(trial.moves).starts or ()), f"starts of {trial.moves}")
            confirm(len(starts) == prod(n // step for step in lcms), f"the number of starts of {trial.moves}")
            confirm(bool(trial.starts(Rule.BROKEN_DIAGONALS)) == (max(lcms) == 1), f"broken diagonals of {trial.moves}")
    return argument(
        "Let every entry of A be a unit. Let L_j be the lcm of gcd(A_j.e, n) over all vectors e of signs, and u_j "
        "digit j of the centre less (n-1)/2. The diagonals are magic exactly when L_j divides u_j for each j. So the "
        "combination is valid, with (n/L_1)...(n/L_d) working starts. It is pandiagonal exactly when every L_j is 1.",
        "The order is odd, so there is a centre. Each corner-to-corner diagonal runs through it, along a vector e of "
        "signs.",
        "Each g = gcd(A_j.e, n) is odd, and (n-1)/2 = (g-1)/2 mod g. So the diagonal is magic exactly when g divides "
        "u_j for each j.",
        "That holds for all e exactly when L_j divides u_j.",
        "The centre's digits are A(centre - start), so each u mod n comes from exactly one start. Of the n values of "
        "u_j, n/L_j are multiples of L_j, and 0 is always among them.",
        "The broken diagonals along e pass through all cells, that of 1 too. As for the axis lines, they are all magic "
        "exactly when every g is 1.",
    )


def jump_back() -> Derivation:
    """Result 7."""
    for trial in filling_trials():
        confirm(nearest_zero((-x for x in trial.path[-1]), trial.shape.order) == trial.moves.step[-1], "the jump back")
    moves, _ = named_moves("siamese", 5)
    confirm(moves.step[-1] != moves.block[-1], "the notations differ")
    return argument(
        "The jump from the highest number back to 1 is the last move in step notation. In block notation this is "
        "false.",
        "The highest number has every t_j = n - 1, which is -1 mod n. So it lies at start - (m_1 + ... + m_d) = "
        "start - b_d.",
        "From there the move b_d leads to the start.",
        written(
            f"The Siamese square has the step moves {moves.text()} and the block moves {moves.text('block')}. From 25 "
            "to 1 is one cell down: the last step move, and not the last block move.",
            figures=_siamese(1, 25),
        ),
    )
