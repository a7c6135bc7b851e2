from fractions import Fraction
from math import prod

from formulas import seeded
from hypothesis import given
from hypothesis import strategies as st

from magic_algebra.checker.polynomials import Polynomial

POINT = {"x": Fraction(1009, 7), "y": Fraction(-10007, 11), "z": 100003}
rationals = st.fractions(-5, 5, max_denominator=6)
monomials = st.lists(st.sampled_from("xyz"), max_size=3).map(sorted).map(tuple)
term_lists = st.lists(st.tuples(monomials, rationals), max_size=4)


def value(terms):
    return sum(x * prod(POINT[name] for name in monomial) for monomial, x in terms)


@seeded(100)
@given(term_lists, term_lists, rationals)
def test_arithmetic_agrees_with_that_of_numbers(left, right, factor):
    p, q = Polynomial(left), Polynomial(right)
    assert value(Polynomial.total([p, q]).terms.items()) == value(left) + value(right)
    assert value((p * q).terms.items()) == value(left) * value(right)
    assert value(p.times(factor).terms.items()) == value(left) * factor
    assert value(p.cleared().terms.items()) == value(left) * p.denominator and p.cleared().denominator == 1
    assert (p == q) == (value(left) == value(right)) and bool(p) == (value(left) != 0)
    assert p * q == q * p and hash(p * q) == hash(q * p)
