"""How the steps of a proof write polynomials and terms."""

from collections import Counter

from magic_algebra.checker.polynomials import Monomial, Polynomial
from magic_algebra.checker.proofs import Bound
from magic_algebra.core.forms import ONE, join_terms
from magic_algebra.core.values import pretty
from magic_algebra.language.terms import Term

__all__ = ["SPELLED_TERMS", "inequality", "said", "spelled"]

SPELLED_TERMS = 30


def _monomial(monomial: Monomial) -> str:
    powers = Counter(monomial).items()
    return "*".join(name if times == 1 else f"{name}^{times}" for name, times in powers) or ONE


def spelled(polynomial: Polynomial) -> str:
    """The highest degree first, and cells before S."""
    if len(polynomial) > SPELLED_TERMS:
        return f"a polynomial of {len(polynomial):,} terms"
    ordered = sorted(polynomial.terms, key=lambda monomial: (-len(monomial), monomial.count("S"), monomial))
    return pretty(join_terms((_monomial(monomial), polynomial.terms[monomial]) for monomial in ordered))


def inequality(bound: Bound) -> str:
    """A polynomial that is positive, or at least 0."""
    return f"{spelled(bound.polynomial)} {'>' if bound.strict else '>='} 0"


def said(formula: Term) -> str:
    """A term as a textbook writes it."""
    return pretty(str(formula))
