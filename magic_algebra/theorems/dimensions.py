"""The dimensions at every order. The proofs are written; here the formulas are compared with eliminations."""

from collections.abc import Iterable

from magic_algebra.core.shapes import Shape
from magic_algebra.linear.spaces import plain_space
from magic_algebra.theorems import classical_facts as facts
from magic_algebra.theorems.dimension_formulas import dimension_formula
from magic_algebra.theorems.results import Derivation, argued, confirm

__all__ = ["dimensions", "most_perfect_dimension", "pandiagonal_dimension"]

_SQUARES = facts.EliminationRange(tuple(Shape(order) for order in range(3, 9)))
_BODIES = facts.EliminationRange((Shape(3, 3), Shape(4, 3), Shape(5, 3), Shape(3, 4)))
_DOUBLY_EVEN = facts.EliminationRange((Shape(4), Shape(8), Shape(12)))


def _confirm_formulas(kind: str, shapes: Iterable[Shape]) -> None:
    """Both the formula for all orders, and that for the parity of each order."""
    for shape in shapes:
        eliminated = plain_space(shape.order, shape.dim, kind).dimension
        parity = "odd" if shape.order % 2 else "even"
        for orders in ("all", parity):
            stated = dimension_formula(orders, shape.dim, kind).at(shape.order)
            confirm(stated == eliminated, f"the dimension for a {kind} {shape}")


def dimensions() -> Derivation:
    """Those of the semimagic and the associative bodies, and of the magic squares."""
    _confirm_formulas("magic", _SQUARES.shapes)
    for kind in ("semimagic", "associative"):
        _confirm_formulas(kind, (*_SQUARES.shapes, *_BODIES.shapes))
    return argued(facts.Dimensions(), _SQUARES, _BODIES)


def pandiagonal_dimension() -> Derivation:
    """It is (n-2)^2 at odd orders, and one more at even orders."""
    _confirm_formulas("pandiagonal", _SQUARES.shapes)
    return argued(facts.PandiagonalDimension(), _SQUARES)


def most_perfect_dimension() -> Derivation:
    """It is n + 1."""
    _confirm_formulas("most-perfect", _DOUBLY_EVEN.shapes)
    return argued(facts.MostPerfectDimension(), _DOUBLY_EVEN)
