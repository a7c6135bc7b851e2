"""Squares as matrices. The proofs are written; here their examples, and what their formulas leave out, are checked."""

from magic_algebra.core.bodies import Body
from magic_algebra.core.forms import ratio, whole
from magic_algebra.core.sums import is_kind
from magic_algebra.theorems import classical_facts as facts
from magic_algebra.theorems.results import Derivation, argued, confirm
from magic_algebra.theorems.square_trials import SQUARE_RANGE, confirm_on_squares, normal_square
from magic_algebra.theorems.statements import LINE_SUMS

__all__ = ["associative_singular", "eigenvalue", "inverse", "most_perfect_rank", "products"]


def eigenvalue() -> Derivation:
    """The line sum of a semimagic square is an eigenvalue. Its formula says all of that."""
    return argued(facts.LineSumEigenvalue(), SQUARE_RANGE)


def products() -> Derivation:
    """A product of semimagic squares is semimagic, and the line sums multiply. It need not be magic."""
    confirm_on_squares(LINE_SUMS["semimagic-products"])
    square = normal_square(3, "magic")
    product = Body((square.to_sympy() ** 2).tolist())
    confirm(not is_kind(product, "magic"), "the product in the example is not magic")
    return argued(facts.ProductIsSemimagic(square, product), SQUARE_RANGE)


def inverse() -> Derivation:
    """The inverse of a semimagic square is semimagic, with the line sum 1/S."""
    confirm_on_squares(LINE_SUMS["semimagic-inverse"])
    return argued(facts.InverseIsSemimagic(), SQUARE_RANGE)


def _column_sent_to_zero(square: Body) -> tuple[int, ...]:
    """One in whole numbers, whose lower half is the upper half mirrored and negated."""
    kernel = square.to_sympy().nullspace()
    confirm(bool(kernel), "the example of even order is singular")
    column = whole(ratio(int(entry.p), int(entry.q)) for entry in kernel[0])
    confirm(column == [-entry for entry in reversed(column)], "the column in the example is antisymmetric")
    return tuple(column)


def associative_singular() -> Derivation:
    """An associative square of even order is singular, and one of odd order need not be."""
    square = normal_square(4, "associative")
    odd_determinant = int(normal_square(3, "associative").to_sympy().det())
    confirm(odd_determinant != 0, "the example of odd order is not singular")
    return argued(facts.AssociativeSingular(square, _column_sent_to_zero(square), odd_determinant), SQUARE_RANGE)


def most_perfect_rank() -> Derivation:
    """A most-perfect square is pandiagonal, and has a rank of at most 3. That bound is reached."""
    square = normal_square(4, "most-perfect")
    confirm(square.to_sympy().rank() == 3, "the example has rank 3")
    return argued(facts.MostPerfectRank(square), SQUARE_RANGE)
