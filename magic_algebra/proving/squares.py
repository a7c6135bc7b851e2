"""Writing a polynomial as a sum of squares, where that is plain to see."""

from typing import NamedTuple

from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import Product
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.proving.sympy_ring import square_part

__all__ = ["Squares", "as_squares"]

_FACTORED_TERMS = 300


class Squares(NamedTuple):
    """Squares with positive weights, plus a number from 0 up."""

    squares: list[Product]
    constant: Rational


def _square(weight: Rational, root: Polynomial) -> Product:
    return Product(ratio(weight, root.denominator**2), root=root.cleared())


def _even_powers(polynomial: Polynomial) -> Squares | None:
    terms = polynomial.terms.items()
    if not all(x > 0 and monomial[::2] == monomial[1::2] for monomial, x in terms):
        return None
    return Squares(
        [_square(x, Polynomial([(monomial[::2], 1)])) for monomial, x in terms if monomial], polynomial.constant
    )


def _completed(quadratic: Polynomial) -> Squares | None:
    """Complete the square in one variable after another, which is the LDL^T decomposition."""
    squares, rest = [], quadratic
    while rest.degree:
        name = max(name for monomial in rest.terms for name in monomial)
        weight = rest.terms.get((name, name), 0)
        if weight <= 0:
            return None
        beside = [(tuple(x for x in m if x != name), c) for m, c in rest.terms.items() if m.count(name) == 1]
        root = Polynomial([((name,), 1), *((monomial, ratio(c, 2 * weight)) for monomial, c in beside)])
        squares.append(_square(weight, root))
        rest = rest + (root * root).times(-weight)
    return Squares(squares, rest.constant) if rest.constant >= 0 else None


def _plain(polynomial: Polynomial) -> Squares | None:
    return _completed(polynomial) if polynomial.degree <= 2 else _even_powers(polynomial)


def _with_a_square_factor(polynomial: Polynomial) -> list[Product] | None:
    root, rest = square_part(polynomial)
    found = _plain(rest)
    if found is None:
        return None
    products = [*found.squares, Product(found.constant)]
    return [_square(product.weight, product.root * root) for product in products if product.weight]


def as_squares(polynomial: Polynomial) -> Squares | None:
    """Any quadratic that is never negative, a sum of even powers, or a square times one of these; else None."""
    found = _plain(polynomial)
    if found is not None or polynomial.degree <= 2 or len(polynomial) > _FACTORED_TERMS:
        return found
    for constant in dict.fromkeys([max(polynomial.constant, 0), 0]):
        squares = _with_a_square_factor(polynomial - Polynomial.number(constant))
        if squares is not None:
            return Squares(squares, constant)
    return None
