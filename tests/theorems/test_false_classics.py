"""Each check of a classical theorem is fed something false, and must stop the proof."""

import pytest

from magic_algebra import Body, CheckError
from magic_algebra.theorems import catalogue, dimension_formulas, matrices, normal_squares, square_trials
from magic_algebra.theorems.catalogue import ENTRIES
from magic_algebra.theorems.statements import ABOUT_EVERY_ORDER


def fails(name, message):
    with pytest.raises(CheckError, match=message):
        catalogue.derive.__wrapped__(ENTRIES[name])


@pytest.mark.parametrize(
    "name, formula, order",
    [
        ("line-sum-eigenvalue", "eigenvalue(S/n, a)", 3),
        ("semimagic-products", "semimagic(a) and semimagic(b) implies magic(a*b)", 3),
        ("semimagic-products", "a*b = b*a", 3),
        ("semimagic-inverse", "magic(a) and det(a) != 0 implies magic(inverse(a))", 4),
        ("semimagic-inverse", "semimagic(a) implies semimagic(inverse(a))", 3),
        ("associative-singular", "associative implies det(a) = 0", 3),
        ("associative-singular", "magic and even(n) implies det(a) = 0", 4),
        ("associative-singular", "associative and even(n) implies S != 0", 4),
        ("singly-even", "normal and even(n) implies not pandiagonal", 4),
        ("singly-even", "n mod 4 = 2 implies not associative", 6),
        ("singly-even", "normal and n mod 4 = 2 implies not magic", 6),
        ("most-perfect-rank", "most-perfect implies rank(a) <= 2", 4),
        ("most-perfect-rank", "most-perfect implies associative", 4),
        ("most-perfect-rank", "pandiagonal implies rank(a) <= 3", 5),
    ],
)
def test_a_false_formula(monkeypatch, name, formula, order):
    monkeypatch.setitem(ABOUT_EVERY_ORDER, name, formula)
    fails(name, f"at order {order}$")


def test_a_formula_that_no_square_tests(monkeypatch):
    monkeypatch.setitem(ABOUT_EVERY_ORDER, "associative-singular", "n > 100 implies det(a) = 0")
    fails("associative-singular", "no square meets")


def test_a_formula_that_only_the_checker_doubts(monkeypatch):
    monkeypatch.setitem(ABOUT_EVERY_ORDER, "singly-even", "normal and n mod 4 = 2 implies n < 10")
    fails("singly-even", "no proof was found")


def test_a_tree_that_the_checker_refuses(monkeypatch):
    monkeypatch.setattr(normal_squares, "searched_proof", lambda _: None)
    fails("singly-even", "follows no rule")


@pytest.mark.parametrize(
    "name, formula",
    [
        ("semimagic-products", "sum(a*b)/n = S + sum(b)/n"),
        ("semimagic-inverse", "det(a) != 0 implies sum(inverse(a))/n = S"),
    ],
)
def test_a_false_line_sum(monkeypatch, name, formula):
    monkeypatch.setitem(matrices.LINE_SUMS, name, formula)
    fails(name, "at order 3")


ONES = [[1] * 3] * 3
IDENTITY = [[int(i == j) for j in range(4)] for i in range(4)]


@pytest.mark.parametrize(
    "name, cells, message",
    [
        ("semimagic-products", ONES, "is not magic"),
        ("associative-singular", ONES, "odd order is not singular"),
        ("associative-singular", IDENTITY, "even order is singular"),
        ("associative-singular", [[1] * 4] * 4, "antisymmetric"),
        ("most-perfect-rank", [[1] * 4] * 4, "has rank 3"),
    ],
)
def test_an_example_that_does_not_show_its_point(monkeypatch, name, cells, message):
    wrong = Body(cells)

    def example(order, kind):
        return wrong if order == wrong.order else square_trials.normal_square(order, kind)

    monkeypatch.setattr(matrices, "normal_square", example)
    fails(name, message)


def test_an_example_that_cannot_be_built():
    with pytest.raises(CheckError, match="was built"):
        square_trials.normal_square(6, "pandiagonal")


def test_another_square_than_the_lo_shu(monkeypatch):
    monkeypatch.setattr(normal_squares, "_LO_SHU", ((1, 8, 6), (3, 5, 7), (4, 2, 9)))
    fails("lo-shu", "is the Lo Shu")


def test_too_few_normal_squares(monkeypatch):
    monkeypatch.setattr(normal_squares, "_normal_squares", lambda: ([], 0))
    fails("lo-shu", "gives another square")


@pytest.mark.parametrize(
    "name, kind, dim, part",
    [
        ("dimensions", "magic", 2, "formula"),
        ("dimensions", "semimagic", 4, "formula"),
        ("dimensions", "associative", 2, "odd"),
        ("dimensions", "associative", 3, "even"),
        ("pandiagonal-dimension", "pandiagonal", 2, "even"),
        ("most-perfect-dimension", "most-perfect", 2, "formula"),
    ],
)
def test_a_dimension_that_is_one_too_large(monkeypatch, name, kind, dim, part):
    true_laws = dimension_formulas._laws

    def false_laws(asked_dim):
        laws = true_laws(asked_dim)
        if asked_dim == dim:
            laws[kind] = laws[kind]._replace(**{part: getattr(laws[kind], part) + 1})
        return laws

    monkeypatch.setattr(dimension_formulas, "_laws", false_laws)
    fails(name, f"the dimension for a {kind}")
