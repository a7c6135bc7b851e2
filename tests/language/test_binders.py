from fractions import Fraction
from itertools import product
from math import gcd, prod
from random import Random

import pytest
from sympy import GF, Matrix
from sympy.polys.matrices import DomainMatrix

from magic_algebra import Body, InputError, LimitError, Shape, build, check, claim, read_body
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, evaluate
from magic_algebra.language.reading import read_statement, read_text
from magic_algebra.language.scopes import Scope
from magic_algebra.language.terms import Sort

SPAN = range(1, 5)


def value(text, values, sort=Sort.NUMBER, dim=2, **more):
    domain = Domain(Shape(round(len(values) ** (1 / dim)), dim), **more)
    return evaluate(read_text(text, Scope(domain), sort), Subject(domain, values))


@pytest.mark.parametrize(
    "text, plain",
    [
        ("sum(i*a[i,j] for i, j if i != j)", lambda a: sum(i * a[i, j] for i, j in a if i != j)),
        ("sum(ij*a[i,j] for i, j in 2..n-1)", lambda a: sum(i * j * a[i, j] for i in (2, 3) for j in (2, 3))),
        ("sum(a[r,c] for r for c in r..n)", lambda a: sum(a[i, j] for i, j in a if j >= i)),
        ("product(a[i,n+1-i] for i)", lambda a: prod(a[i, 5 - i] for i in SPAN)),
        ("product(x for x in a if x > 0)", lambda a: prod(x for x in a.values() if x > 0)),
        ("sum(x^2 for x in a if odd(x))", lambda a: sum(x * x for x in a.values() if x % 2)),
        ("count(x < y for x, y in a)", lambda a: sum(x < y for x in a.values() for y in a.values())),
        ("max(min(a[i,j] for j) for i)", lambda a: max(min(a[i, j] for j in SPAN) for i in SPAN)),
        ("count(any(a[i,j] > 5 for j) for i)", lambda a: sum(any(a[i, j] > 5 for j in SPAN) for i in SPAN)),
        ("count(all(x > 0 for x in a if x > -2))", lambda a: all(x > 0 for x in a.values() if x > -2)),
        ("sum(x for x in transpose(a) - a)", lambda _: 0),
        ("max - min + max(a11, a12)", lambda a: max(a.values()) - min(a.values()) + max(a[1, 1], a[1, 2])),
        ("gcd(6a11, 4a12)", lambda a: gcd(6 * a[1, 1], 4 * a[1, 2])),
        ("count(a11 divides x for x in a)", lambda a: sum(x % a[1, 1] == 0 if a[1, 1] else x == 0 for x in a.values())),
        ("count(prime(x) for x in a)", lambda a: sum(x in (2, 3, 5, 7) for x in a.values())),
        ("count(square(x) for x in a)", lambda a: sum(x in (0, 1, 4, 9) for x in a.values())),
    ],
)
def test_a_term_has_the_value_that_plain_python_gives(text, plain):
    random = Random(0)
    for _ in range(20):
        cells = {cell: random.randint(-9, 9) for cell in product(SPAN, SPAN)}
        assert value(text, list(cells.values())) == plain(cells)


@pytest.mark.parametrize("modulus", [None, 2, 5])
def test_the_rank_is_that_of_sympy(modulus):
    random = Random(1)
    for _ in range(60):
        left, right = (Matrix(4, 4, lambda *_: random.choice([0, 0, 1, -2, 3])) for _ in range(2))
        matrix = DomainMatrix.from_Matrix(left * right)
        wanted = (matrix.convert_to(GF(modulus)) if modulus else matrix).rank()
        assert value("rank(a)", [int(x) for x in left * right], modulus=modulus) == wanted


def test_each_property_is_what_check_reports():
    bordered = "7 22 5 8 23; 6 12 11 16 20; 25 17 13 9 1; 24 10 15 14 2; 3 4 21 18 19"
    franklin = (
        "52 61 4 13 20 29 36 45; 14 3 62 51 46 35 30 19; 53 60 5 12 21 28 37 44; 11 6 59 54 43 38 27 22;"
        "55 58 7 10 23 26 39 42; 9 8 57 56 41 40 25 24; 50 63 2 15 18 31 34 47; 16 1 64 49 48 33 32 17"
    )
    grids = ["@loshu", "@durer", franklin, bordered, "2 9 12; 36 6 1; 3 4 18", "17 89 71; 113 59 5; 47 29 101"]
    grids += ["2 15 5 13; 16 3 7 12; 9 8 14 1; 6 4 11 10", "1 1 1 1; 1 1 1 1; 1 1 1 1; 1 1 1 1"]
    bodies = [*map(read_body, grids), build(3, 3).body, build(6).body, Body([[Fraction(1, 2)]])]
    met = set()
    for body in bodies:
        for name, wanted in check(body).properties.items():
            assert value(name, body.values(), Sort.TRUTH, body.dim) == wanted, (name, body)
            met |= {name} if wanted else set()
    assert met == set(check("@loshu").properties)


@pytest.mark.parametrize(
    "text, truth",
    [
        ("a11 = 8", True),
        ("a11/a12 = 4", True),
        ("a11 + a13 != 0", False),
        ("count(x = 0 for x in a) < 6", True),
        ("count(x = 0 for x in a) = 0", False),
        ("n = 8", False),
    ],
)
def test_under_a_modulus_cells_are_residues_and_counts_are_not(text, truth):
    assert value(text, [3, 2, 2, 0, 0, 0, 0, 0, 1], Sort.TRUTH, modulus=5) is truth


def test_a_denominator_that_is_zero_mod_the_prime_is_a_division_by_zero():
    with pytest.raises(ZeroDivisionError):
        value("5/(a11 + a12)", [3, 2, 2, 0, 0, 0, 0, 0, 1], modulus=5)


@pytest.mark.parametrize(
    "text, words, place",
    [
        ("all(a[i+1,1] > 0 for i)", "for i = 3, a square of order 3 has no cell a[4,1]", "a[i+1"),
        ("all(a[i,i] > 0 for i, i)", "i is bound twice", "i)"),
        ("all(any(a[i,i] > 0 for i) for i)", "i is bound twice", "i) for"),
        ("all(a[n,n] > 0 for n)", "n has a meaning already", "n)"),
        ("a[i,1] > 0", "Bind it", "i,1"),
        ("a[a11,1] > 0", "an index must be a fixed whole number", "a11"),
        ("sum(i for i in 1..n/2) > 0", "the end of a range", "n/2"),
        ("max(det(a)) > 0", 'find --maximize "det(a)"', "max"),
        ("min(a11 for i in 2..1) > 0", "runs over nothing", "min"),
        ("max(x for x in a if x < 5) > 0", "indices only", "< 5"),
        ("det(a for i) > 0", "takes no for", "det"),
        ("all(x > 0 for x in S)", "cells of a body", "S)"),
        ("all(a11 for i)", "a statement is needed", "a11"),
    ],
)
def test_bad_input_gets_its_cause_and_its_place(text, words, place):
    with pytest.raises(InputError) as caught:
        read_statement(text, Domain(Shape(3)))
    message, shown, mark = str(caught.value).split("\n")
    assert words in message and shown[mark.index("^") :].startswith(place)


@pytest.mark.parametrize("text", ["a11 < 2", "max = 1", "odd(S)", "abs(x) = 1", "S/5 = 1", "a > 0"])
def test_what_has_no_meaning_mod_a_prime_is_refused(text):
    with pytest.raises(InputError, match="mod 5"):
        read_statement(text, Domain(Shape(3), modulus=5))


@pytest.mark.parametrize(
    "text",
    ["sum(i for i in 1..10^30) = 1", "all(i + j + k + l = m for i, j, k, l, m in 1..99)", "all(x < y for x, y in a)"],
)
def test_binders_past_the_limit_are_refused(text):
    with pytest.raises(LimitError, match="binders"):
        read_statement(text, Domain(Shape(30)))


def test_a_binder_keeps_its_text_at_every_order():
    text = "all(sum(a[i,j] for j in 1..i) <= n*S for i if i < n)"
    assert {str(read_statement(text, Domain(Shape(order))).formula) for order in (3, 4, 9)} == {text}


def test_the_bodies_with_names():
    assert claim("normal(17ones - a)", 4, normal=True).verdict == "proved"
    assert claim("a*identity = a and sum(ones) = 9 and trace(identity) = 3").verdict == "proved"
    assert claim("magic(a + identity)").verdict == "refuted"
    with pytest.raises(InputError, match=r"For every cell, write a \+ 5\*ones"):
        claim("magic(17 - a)")
