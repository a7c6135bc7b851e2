import pickle
from copy import deepcopy
from fractions import Fraction

import pytest
from formulas import formulas, seeded
from hypothesis import assume, given

from magic_algebra import InputError, Shape, build, check, claim, solve
from magic_algebra.core.values import pretty
from magic_algebra.language.agreement import confirm_lowering
from magic_algebra.language.domain import Domain
from magic_algebra.language.functions import TOPICS
from magic_algebra.language.reading import read_statement
from magic_algebra.language.terms import Sort, subterms

SPACE, JUMPS = Domain(Shape(3)), Domain.normal(Shape(5), jumps=True)
NUMBERS = [
    "-a11^2 - (1 - a12)*(-a13)/2/a21 < (a11^2)^3 + 2^(3^2) + -(-S)",
    "-(a11*a12) + -a11*a12 - -0.5 + 0.25a11*0.5 >= (a11 + a12) + (a13 + n) - (d - max)",
    "(a11 mod 3) + 1 != (a11 + 1) mod 3 or abs(a11/a12) <= a11^-2",
    "row(n - 1) + col2 + antidiagonal + corners + edges > opposite(a12) + centre + sum(a11, 2)",
    "magic(a + a11*ones) implies det(a - S*identity) = sum(ones)",
    "-a + 2*a*3/a11 - a*transpose(a) = inverse(a^2) + a^-1 + a^0 + (a + a).^2",
    "det(2a) + trace(a) = sum(a) implies (a != -a iff not (even(S) and odd(S)))",
    "bimagic(a^2) and semimagic and associative and pandiagonal and perfect and nasik and most-perfect",
    "normal(2a) or distinct(a.^2)",
    "bordered and bent-diagonals and franklin(2a) or multiplicative or antimagic or trimagic",
    "max(a) + min(a^2) + min + max(a11, -a12) < min(a11, 2, x) + product(a) + product(a11, a12)",
    "a11 divides S and integer(a11/2) and integer(a/3) and even(a) and odd(b) and gcd(a11, 4, S) = gcd(a)",
    "prime(a11) or prime or square(S) or square(a)",
    "rank(a*b - c) = 2 or eigenvalue(S, a) or eigenvalue(yz, a^2) or b12 = (a^2)[1,n] + transpose(c)[2,1]",
    "a = 0 or a != t or a < 1 or a <= 2 or a > 3 or a >= 4",
    "0 = a or 1 != a or 2 < a or 3 <= a or 4 > a or 5 >= a",
    "count(odd(a11), a11 < a12 iff not magic, a12 = 0 implies a > 0, a11/a12 > 1 and 1 = 1 or 1 = 0) = 2",
    "sum(i*a[i,j] for i, j if i != j) + 1 = product(a[i,n+1-i] for i in 1..2) + sum(i for i in 3..2)",
    "all(count(odd(a[i,j]) for j in i..n) >= i - 1 for i) and any(x = 0 for x in a*b) or all(P = 1 for i in 2..1)",
    "max(a[i,i] for i) > min(k^2*x for x in a for k in -1..1) + sum(x for x in a if x > 0)",
    "product(x for x in a if x > 0) = count(x > 1 for x in a if odd(x)) or sum(a^k for k in 0..2) = a",
]
PLACES = ["2pos(1) - opposite(pos(max))*3 = -step(1) + block(d) + (1, n)", "pos(2) != a12 - centre + opposite(a11)"]
EXAMPLES = [read_statement(text, SPACE) for text in NUMBERS] + [read_statement(text, JUMPS) for text in PLACES]


def check_that_it_reads_back(statement):
    """Its parts too, since a saved proof names them by their text."""
    parts = [term for term in subterms(statement.formula) if term.sort is Sort.TRUTH]
    for term in (*parts, *statement.assumptions):
        assert read_statement(str(term), statement.domain).formula == term
    assert read_statement(pretty(str(statement.formula)), statement.domain) == statement


def test_the_examples_use_every_function():
    used = {term.function for statement in EXAMPLES for term in subterms(statement.formula)}
    assert [function for functions in TOPICS.values() for function in functions if function not in used] == []


@pytest.mark.parametrize("statement", EXAMPLES, ids=NUMBERS + PLACES)
def test_a_term_reads_back_and_both_interpreters_agree_on_it(statement):
    check_that_it_reads_back(statement)
    for atom in subterms(statement.formula):
        if atom.function.signs:
            confirm_lowering(atom, statement.domain, grids=10)


@seeded(300)
@given(formulas)
def test_a_random_formula_reads_back(formula):
    try:
        statement = read_statement(formula.text, SPACE)
    except InputError as error:
        assume("divides by zero" not in str(error))
        raise
    check_that_it_reads_back(statement)


def test_a_term_is_the_same_at_every_order():
    text = "centre = S/n and row(n) = corners and det(a) != max"
    assert len({read_statement(text, Domain(Shape(order))).formula for order in (3, 5, 41)}) == 1


@pytest.mark.parametrize("text, order", [("PZ <= M^2", 3), ("P = 1", 3), ("jump-back", 5), ("pos(1) = centre", 5)])
def test_a_verdict_can_be_pickled_and_copied(text, order):
    verdict = claim(text, order)
    assert pickle.loads(pickle.dumps(verdict)) == deepcopy(verdict) == verdict
    assert pickle.loads(pickle.dumps(verdict)).statement == verdict.statement and hash(verdict) == hash(
        deepcopy(verdict)
    )


@pytest.mark.parametrize(
    "grid, ask, value",
    [
        ("15 * 35; 50 * *; 25 * *", "corners + row(2)/n", 150),
        ("15 * 35; 50 * *; 25 * *", "det(a)", -54000),
        ("15 * 35; 50 * *; 25 * *", "max - abs(a12 - a21) mod 7", 5),
        ("15 * 35; 50 * *; 25 * *", "trace(inverse(a))", Fraction(1, 90)),
        ("15 * 35; 50 * *; 25 * *", "opposite(P) + E + 2centre", 225),
        ("8 1 6; 3 5 7; 4 9 *", "trace(a^7)", 15**7),
        ("8 1 6; 3 5 7; 4 9 x", "x*trace(a^7) + (M + 4)^(1/2)", 2 * 15**7 + 3),
        ("4^sqrt(4) * *; * 5 *; * * *", "Z", -6),
        ("x * *; * 5 *; * * *", "x + a33", 10),
        ("n 1 6; 3 5 7; 4 9 C", "nC + corners", 36),
    ],
)
def test_what_is_asked_speaks_the_language_of_claims(grid, ask, value):
    assert solve(grid, ask=ask).asked[0].values == (value,)


@pytest.mark.parametrize(
    "ask, words",
    [
        ("q", "not in the grid"),
        ("a", "a body"),
        ("row(4)", "1 to 3"),
        ("1/(trace(a^7) - S^7)", "divides by zero"),
        ("trace(a^99)", "degree"),
    ],
)
def test_what_cannot_be_asked(ask, words):
    with pytest.raises(InputError, match=words):
        solve("@loshu", ask=ask)


def test_a_large_determinant_is_asked_of_the_solution():
    body = build(11).body
    assert solve(body, ask="det(a)").asked[0].values == (check(body).determinant,)
