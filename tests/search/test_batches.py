"""Terms on batches, against ``evaluate`` on each body."""

import random
from fractions import Fraction

import numpy as np
import pytest
from formulas import formulas, seeded
from hypothesis import given

from magic_algebra.core.shapes import Shape
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import evaluate
from magic_algebra.language.reading import read_text
from magic_algebra.language.scopes import Scope
from magic_algebra.language.terms import Sort
from magic_algebra.search.batches import Batch

NUMBERS = {
    "small": range(-2, 4),
    "near the end of int64": [0, 1, -1, 2**31, -(2**31), 3_037_000_500, 2**62 - 1, 2**63 - 1, -(2**63)],
    "huge": [0, 1, 7, 10**30, -(10**30), 2**64],
    "fractions": [0, 1, -2, Fraction(1, 2), Fraction(-7, 3), Fraction(1, 10**20)],
}
TERMS = [
    "det(a^3)", "trace(inverse(a))", "rank(a)", "product(a) - S^5", "a11^(-2) + a12^0", "(1/a11)^0", "gcd(a)",
    "gcd(a11/a12, S)", "max(a11/a12, a13) - min(a)", "(a11/a12) mod 3", "sum(a.^9)", "count(x > centre for x in a)",
    "2^70 + 1/3", "sum((a^(-2)).^2)", "abs(a11 - a12)/7",
]  # fmt: skip
STATEMENTS = [
    "a11 divides a12/2", "prime(a11)", "square(a11*a12)", "eigenvalue(a11, a)", "normal", "antimagic", "integer(a)",
    "multiplicative", "a != transpose(a)", "bordered", "a11 = 0 or 1/a11 > 0", "1 < 2", "semimagic(a*a)",
]  # fmt: skip


def random_batch(domain, numbers, rows=25):
    rng = random.Random(1)
    values = [rng.choices(numbers, k=domain.shape.size) for _ in range(rows)] + [[numbers[1]] * domain.shape.size]
    fits = all(isinstance(x, int) and -(2**63) <= x < 2**63 for x in numbers)
    return Batch(domain, np.array(values, np.int64 if fits else object))


def plain(term, subject):
    try:
        return evaluate(term, subject)
    except ZeroDivisionError:
        return None


def assert_agrees(batch, text, sort):
    term = read_text(text, Scope(batch.domain), sort)
    values, is_defined = batch.truths(term) if sort is Sort.TRUTH else batch.numbers(term)
    found = [x if defined else None for x, defined in zip(values.tolist(), is_defined, strict=True)]
    assert found == [plain(term, batch.subject(row)) for row in range(len(batch))], text
    assert not values[~is_defined].any() and not any(isinstance(x, float) for x in found)


@pytest.mark.parametrize("numbers", NUMBERS)
def test_each_function(numbers):
    batch = random_batch(Domain(Shape(3)), NUMBERS[numbers])
    for text in TERMS:
        assert_agrees(batch, text, Sort.NUMBER)
    for text in STATEMENTS:
        assert_agrees(batch, text, Sort.TRUTH)


@seeded(60)
@given(formulas)
def test_random_formulas(formula):
    from magic_algebra.core.errors import InputError

    for numbers in NUMBERS.values():
        try:
            assert_agrees(random_batch(Domain(Shape(3)), numbers, rows=6), formula.text, Sort.TRUTH)
        except InputError as error:
            assert "divides by zero" in str(error)


@pytest.mark.parametrize("prime", [2, 5, 2**59 - 55])
def test_mod_a_prime(prime):
    batch = random_batch(Domain(Shape(3), modulus=prime), [0, 1, prime - 1, prime // 2])
    for text in ["det(a) = 0", "1/(a11 + a12) = a13", "inverse(a) = a", "rank(a) < 3", "distinct", "magic(a^2)"]:
        assert_agrees(batch, text, Sort.TRUTH)


def test_what_has_no_algebra_is_worked_out_body_by_body():
    assert_agrees(random_batch(Domain(Shape(6)), [0, 1, 0]), "rank(a/a11) + a12", Sort.NUMBER)
    assert_agrees(random_batch(Domain(Shape(11)), range(5000), rows=5), "distinct", Sort.TRUTH)


def test_positions():
    batch = Batch(Domain.normal(Shape(3)), np.array([[8, 1, 6, 3, 5, 7, 4, 9, 2], [2, 7, 6, 9, 5, 1, 4, 3, 8]]))
    for text in ["pos(1) = (1,2)", "pos(2) = opposite(pos(8))", "max = 9 and distinct"]:
        assert_agrees(batch, text, Sort.TRUTH)


def test_no_bodies_and_many():
    domain = Domain(Shape(3))
    term = read_text("a11^30/a12", Scope(domain), Sort.NUMBER)
    assert not len(Batch(domain, np.zeros((0, 9), np.int64)).numbers(term).values)
    assert_agrees(random_batch(domain, range(9), rows=9000), "a11^30/a12", Sort.NUMBER)
