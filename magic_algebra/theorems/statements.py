"""What the theorems say, in the language of claims, wherever it can say them. A claim can name these, and cite them."""

from functools import cache

from magic_algebra.checker.polynomials import Polynomials
from magic_algebra.core.forms import Form
from magic_algebra.core.shapes import SQUARE
from magic_algebra.language.domain import Domain
from magic_algebra.language.lowering import lower_parts
from magic_algebra.language.reading import read_statement
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import subterms
from magic_algebra.linear.conditions import form_of

__all__ = [
    "ABOUT_3X3",
    "ABOUT_EVERY_ORDER",
    "ABOUT_JUMPS",
    "FORMULAS",
    "LEMMAS",
    "LINE_SUMS",
    "MAGIC_3X3",
    "identities_of",
    "statement_of",
]

MAGIC_3X3 = Domain(SQUARE)
LEMMAS = ("lemma-1", "lemma-2", "lemma-3")

# About all real magic squares of order 3.
ABOUT_3X3 = {
    "lemma-1": "2C + E = 4S and M + C + E = 3S and C + 2M = 2S and C - M = S and 3M = S",
    # With M taken from each of its three cells, every line adds up to 0.
    "corollary-1.1": (
        "row(1) - 3M = 0 and row(2) - 3M = 0 and row(3) - 3M = 0 and column(1) - 3M = 0 and column(2) - 3M = 0 and "
        "column(3) - 3M = 0 and diagonal(1) - 3M = 0 and diagonal(2) - 3M = 0"
    ),
    # The general form, with P - M for A and R - M for B.
    "theorem-2": "Q = 3M - P - R and U = M - P + R and W = M + P - R and X = 2M - R and Y = P + R - M and Z = 2M - P",
    "lemma-2": "2P = W + Y and 2R = U + Y and 2X = Q + W and 2Z = Q + U",
    "lemma-3": "2M = P + Z and 2M = Q + Y and 2M = R + X and 2M = U + W",
}
# About all real semimagic squares, of every order from 3.
ABOUT_EVERY_ORDER = {
    "line-sum-eigenvalue": "eigenvalue(S, a)",
    "semimagic-products": "semimagic(a) and semimagic(b) implies semimagic(a*b)",
    "semimagic-inverse": "semimagic(a) and det(a) != 0 implies semimagic(inverse(a))",
    "associative-singular": "associative and even(n) implies det(a) = 0",
    "singly-even": "normal and n mod 4 = 2 implies not pandiagonal and not associative",
    "most-perfect-rank": "most-perfect implies pandiagonal and rank(a) <= 3",
}
# What two of these also say of the line sum, which for a semimagic square x is sum(x)/n.
LINE_SUMS = {
    "semimagic-products": "semimagic(a) and semimagic(b) implies n*sum(a*b) = sum(a)*sum(b)",
    "semimagic-inverse": "semimagic(a) and det(a) != 0 implies sum(inverse(a))*sum(a) = n^2",
}
# About the jump bodies of every order and dimension.
ABOUT_JUMPS = {
    "jump-point-symmetry": "pos(max) = opposite(pos(1)) iff associative",
    "jump-back": "pos(1) - pos(max) = step(d)",
}
FORMULAS = ABOUT_3X3 | ABOUT_EVERY_ORDER | ABOUT_JUMPS


@cache
def statement_of(name: str) -> Statement:
    """The statement of a theorem about 3x3 squares."""
    return read_statement(ABOUT_3X3[name], MAGIC_3X3)


@cache
def identities_of(name: str) -> tuple[Form, ...]:
    """The forms that such a theorem says are zero, in the order in which it says so."""
    atoms = [term for term in subterms(statement_of(name).formula) if term.function.signs]
    return tuple(form_of(part, SQUARE) for atom in atoms for part in lower_parts(atom, Polynomials(MAGIC_3X3)))
