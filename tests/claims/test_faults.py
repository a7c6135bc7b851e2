"""Break what is not trusted, and see that no false claim comes back proved."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from magic_algebra import CheckError, claim
from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import Product
from magic_algebra.claims import asking, methods
from magic_algebra.claims.facts import Tried
from magic_algebra.core.forms import Form
from magic_algebra.core.kinds import Equation
from magic_algebra.language import lowering
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.functions import TABLE
from magic_algebra.language.quotients import Quotient, Quotients
from magic_algebra.linear import certify, elimination, inequalities, spaces
from magic_algebra.proving import linear, polynomial
from magic_algebra.proving.squares import Squares
from magic_algebra.solvers import cpsat_claims, smt

FALSE = Equation("row 4", Form.of((0, 0)) - Form.of((0, 1)))


@pytest.fixture(autouse=True)
def without_counterexamples(monkeypatch):
    """Else a sample would refute the claim before the fault could do harm."""
    others = [method for method in methods.METHODS if method.called is not Tried.BODIES]
    monkeypatch.setattr(methods, "METHODS", others)


def is_caught(text, **options):
    with pytest.raises(CheckError):
        claim(text, **options)
    return True


@pytest.mark.parametrize("text", ["a11 = a12", "a11 >= a12", "a11^2 = a12^2", "a11 = 1 implies a12 = 1"])
@pytest.mark.parametrize("also_in_the_weights", [False, True])
def test_a_false_equation_in_the_elimination(monkeypatch, text, also_in_the_weights):
    monkeypatch.setattr(spaces, "system", lambda *args: (*elimination.system(*args), FALSE))
    if also_in_the_weights:
        monkeypatch.setattr(linear, "combinations_of", lambda known, *x: certify.combinations_of([*known, FALSE], *x))
    assert is_caught(text)


def test_an_elimination_that_finds_every_system_absurd(monkeypatch):
    monkeypatch.setattr(linear, "general_forms", lambda *_: None)
    assert is_caught("a11 = a12")


def test_wrong_weights(monkeypatch):
    def doubled(*args):
        found = certify.combinations_of(*args)
        return [tuple(replace(term, weight=2 * term.weight) for term in terms) for terms in found]

    monkeypatch.setattr(linear, "combinations_of", doubled)
    assert is_caught("3M = S")


@pytest.mark.parametrize("text", ["P > 5 implies P > 6", "P >= 5 implies P > 5", "P > 0 and Q > 0 implies PQ > 1"])
@pytest.mark.parametrize("weight", [1, -1, 0])
def test_a_simplex_that_finds_every_system_impossible(monkeypatch, text, weight):
    monkeypatch.setattr(inequalities, "settle", lambda x, _: inequalities.Feasibility(None, (weight,) * len(x)))
    assert is_caught(text)


@pytest.mark.parametrize("found", [Squares([], 1), Squares([Product(-1, root=Polynomial([(("a[1,1]",), 1)]))], 0)])
def test_false_squares(monkeypatch, found):
    monkeypatch.setattr(polynomial, "as_squares", lambda _: found)
    assert is_caught("P^2 <= 0")


def test_a_division_that_leaves_no_remainder(monkeypatch):
    monkeypatch.setattr(polynomial, "divided", lambda x, divisors: ([x for _ in divisors], Polynomial()))
    assert is_caught("PQ = 1 implies PR = 1")


@contextmanager
def lowered_as(name, algebra):
    function = TABLE[name][0]
    honest = function.algebra
    object.__setattr__(function, "algebra", algebra)
    try:
        yield
    finally:
        object.__setattr__(function, "algebra", honest)


@pytest.mark.parametrize(
    "name, algebra, text, options",
    [
        ("=", lambda x, *_: [x.number(0)], "a11 = a12", {}),
        ("<", lambda x, left, right: [x.difference(right, left)], "P + 1 < P", {}),
        ("content of", lambda x, _: x.variable((0, 0)), "a11 = a12", {}),
        ("corners", lambda x: x.line_sum, "corners = S", {}),
        ("^", lambda x, base, _: x.product([base, base]), "P^3 >= 0", {}),
        ("/", lambda _, divisor: divisor, "P/Q = P*Q", {}),
        ("det", lambda x, _: x.number(0), "det(a) = 0", {}),
        ("pandiagonal", lambda *_: [], "pandiagonal", {}),
        ("abs", lambda x, value: x.larger(value, x.number(1)), "abs(P) >= 1", {}),
        ("mod", lambda x, value, _: x.remainder(value, 2), "a11 mod 3 < 2", {"over": "normal", "order": 6}),
    ],
)
def test_a_function_that_is_lowered_wrongly(name, algebra, text, options):
    with lowered_as(name, algebra):
        assert is_caught(text, **options)


def test_a_lowering_that_loses_a_sign(monkeypatch):
    monkeypatch.setattr(lowering.Algebra, "difference", lambda self, x, y: self.total([x, y]))
    assert is_caught("P = -P")


def test_a_lowering_that_loses_a_denominator(monkeypatch):
    monkeypatch.setattr(Quotients, "reciprocal", lambda self, x: Quotient(self.inner.number(1)))
    assert is_caught("P/Q = P")


def test_a_claim_that_is_put_to_z3_wrongly(monkeypatch):
    monkeypatch.setattr(smt.Script, "larger", lambda self, x, y: x)
    assert is_caught("max = P")


def test_a_claim_that_is_put_to_cpsat_wrongly(monkeypatch):
    monkeypatch.setattr(cpsat_claims.Values, "larger", lambda self, x, y: x)
    assert is_caught("abs(a11 - 99) < 0", over="normal", order=6)


def test_a_false_model_from_z3_refutes_nothing(monkeypatch):
    def zeros(statement, *_):
        return smt.Point(dict.fromkeys([*statement.domain.shape.cells(), "S"], 0), is_exact=True)

    monkeypatch.setattr(asking, "point_for", zeros)
    assert claim("P^4 + Q^4 >= P^3 Q").verdict == "undecided"


@pytest.mark.parametrize("cells", [[8, 1, 6, 3, 5, 7, 4, 9, 2], [1, 8, 6, 3, 5, 7, 4, 9, 2], [5] * 9])
def test_a_false_model_from_cpsat_is_caught(monkeypatch, cells):
    monkeypatch.setattr(asking, "subject_for", lambda statement, *_, **__: Subject(statement.domain, cells))
    assert is_caught("even(P)", over="normal")
