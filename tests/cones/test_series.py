"""Series and their polynomials, against multiplying out and against sympy."""

from math import lcm
from random import Random

import pytest
import sympy

from magic_algebra.cones.polynomials import polynomials_of
from magic_algebra.cones.series import Series

x, S = sympy.symbols("x S")


def multiplied_out(numerator, exponents, how_many):
    """Each factor 1/(1 - x^k) is 1 + x^k + x^2k + ..."""
    terms = [*numerator, *[0] * how_many][:how_many]
    for k in exponents:
        terms = [sum(terms[place::-k]) for place in range(how_many)]
    return terms


def random_series(seed):
    """With some cyclotomic factors above, which may cancel."""
    random = Random(seed)
    top = sympy.Poly([random.randint(1, 5) for _ in range(random.randint(1, 6))], x)
    for _ in range(random.randint(0, 4)):
        top *= sympy.Poly(sympy.cyclotomic_poly(random.choice([2, 3, 4, 6, 12]), x))
    return [int(c) for c in reversed(top.all_coeffs())], random.choices([1, 2, 3, 4, 6, 12], k=random.randint(0, 4))


@pytest.mark.parametrize("seed", range(25))
def test_every_way_to_a_coefficient(seed):
    numerator, exponents = random_series(seed)
    series, wanted = Series.of(numerator, exponents), multiplied_out(numerator, exponents, 90)
    assert series.terms(90) == [series.coefficient(place) for place in range(90)] == wanted
    polynomials = [sympy.Poly(found.to_sympy(), S) for found in polynomials_of(series, len(exponents) - 1)]
    values = [polynomials[place % series.period].eval(place) for place in range(90)]
    start = series.regular_from
    assert values[start:] == wanted[start:] and (start == 0 or values[start - 1] != wanted[start - 1])
    assert polynomials[10**30 % series.period].eval(10**30) == series.coefficient(10**30)
    shorter = [k for k in sympy.divisors(lcm(*exponents)) if k < series.period]
    assert not any(polynomials == polynomials[k:] + polynomials[:k] for k in shorter)


def test_a_long_numerator_becomes_short():
    long = multiplied_out([1, *[0] * 59, -2, *[0] * 59, 1], [3, 4], 114)
    assert Series.of(long, [60, 60]) == Series((1,), (3, 4))


def test_no_terms_at_all():
    nothing = Series.of([0], [2])
    assert (nothing.terms(3), nothing.coefficient(0), nothing.period) == ([0, 0, 0], 0, 1)
    assert Series((1,), (1,)).coefficient(-1) == 0
