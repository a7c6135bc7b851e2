"""What sympy does for the checker's polynomials: division with a remainder, and repeated factors."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.core.forms import Rational, ratio

if TYPE_CHECKING:
    from sympy.polys.rings import PolyElement

__all__ = ["divided", "square_part"]


class _Ring:
    """sympy's ring in the variables of some polynomials. Their names are not handed to it."""

    def __init__(self, polynomials: Sequence[Polynomial]) -> None:
        from sympy import QQ, ring

        self._names = sorted({name for x in polynomials for monomial in x.terms for name in monomial})
        self._ring, *_ = ring([f"t{k}" for k in range(len(self._names))], QQ)

    def element(self, polynomial: Polynomial) -> "PolyElement":
        terms = {}
        for monomial, x in polynomial.terms.items():
            exponents = Counter(monomial)
            terms[tuple(exponents[name] for name in self._names)] = self._ring.domain(x.numerator, x.denominator)
        return self._ring.from_dict(terms)

    def polynomial(self, element: "PolyElement") -> Polynomial:
        terms: list[tuple[tuple[str, ...], Rational]] = []
        for exponents, x in element.items():
            monomial = Counter(dict(zip(self._names, exponents, strict=True))).elements()
            terms.append((tuple(monomial), ratio(int(x.numerator), int(x.denominator))))
        return Polynomial(terms)


def divided(dividend: Polynomial, divisors: Sequence[Polynomial]) -> tuple[list[Polynomial], Polynomial]:
    """A quotient for each divisor, none of which is constant, and the remainder."""
    if not divisors or not dividend.degree:
        return [Polynomial() for _ in divisors], dividend
    ring = _Ring([dividend, *divisors])
    quotients, remainder = ring.element(dividend).div([ring.element(x) for x in divisors])
    return [ring.polynomial(x) for x in quotients], ring.polynomial(remainder)


def square_part(polynomial: Polynomial) -> tuple[Polynomial, Polynomial]:
    """``root`` and ``rest``, such that a polynomial that is not constant is root^2 * rest, with the most in root."""
    ring = _Ring([polynomial])
    element = ring.element(polynomial)
    root = element.ring.one
    for factor, times in element.sqf_list()[1]:
        root *= factor ** (times // 2)
    return ring.polynomial(root), ring.polynomial(element.exquo(root**2))
