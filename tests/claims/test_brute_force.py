"""Verdicts on random formulas, against plain evaluation on many squares."""

import json
from fractions import Fraction

import pytest
from formulas import formulas, linear_formulas, seeded, truth
from hypothesis import assume, given
from hypothesis import strategies as st
from oracles import is_of_kind, small_squares

from magic_algebra import InputError, Shape, claim, verify
from magic_algebra.checker.checking import failure_of
from magic_algebra.core.clock import Deadline
from magic_algebra.language.domain import Domain
from magic_algebra.language.reading import read_statement
from magic_algebra.solvers.cpsat_claims import subject_for
from magic_algebra.solvers.errors import UnfitError
from magic_algebra.solvers.smt import point_for
from magic_algebra.views.claims import verdict_json

SQUARES = list(small_squares([Fraction(k, 2) for k in range(-4, 7)]))
NORMAL = [square for square in small_squares(range(1, 10)) if len(set(square)) == 9]


def decided(formula, **options):
    try:
        return claim(formula.text, timeout=5, **options)
    except InputError as error:
        assume("divides by zero" not in str(error))
        raise


def check_on_the_space(formula):
    verdict = decided(formula)
    truths = {truth(formula, square) for square in SQUARES}
    if verdict.verdict == "refuted":
        body = verdict.counterexample.body
        assert is_of_kind(body.tolist()) and truth(formula, body.values()) is False
    else:
        assert verdict.verdict == "undecided" or False not in truths
    if verdict.evidence in ("certificate", "symbolic", "witness"):
        assert verify(json.loads(json.dumps(verdict_json(verdict)))).claim_checked
    assert "\n" in str(verdict)
    return verdict


@seeded(40)
@given(linear_formulas)
def test_a_linear_formula_gets_a_certificate_or_a_counterexample(formula):
    assert check_on_the_space(formula).evidence in ("certificate", "witness")


@pytest.mark.slow
@seeded(40)
@given(formulas)
def test_any_formula_on_the_space(formula):
    check_on_the_space(formula)


@pytest.mark.slow
@seeded(600)
@given(formulas)
def test_many_formulas_on_the_space(formula):
    check_on_the_space(formula)


@pytest.mark.slow
@seeded(80)
@given(formulas)
def test_any_formula_on_the_normal_squares(formula):
    verdict, truths = decided(formula, over="normal"), [truth(formula, square) for square in NORMAL]
    assert verdict.verdict == ("refuted" if False in truths else "proved" if True in truths else "vacuous")
    assert verdict.total is None or (verdict.holds, verdict.total) == (truths.count(True), 8 - truths.count(None))
    try:
        body = subject_for(verdict.statement, failure_of(verdict.statement), Deadline(60))
    except UnfitError:
        return
    assert (body is not None) == (False in truths) and (body is None or truth(formula, body.values) is False)


@pytest.mark.slow
@seeded(100)
@given(linear_formulas)
def test_z3_agrees_with_our_certificates(formula):
    statement = read_statement(formula.text, Domain(Shape(3)))
    point = point_for(statement, failure_of(statement), Deadline(60))
    assert (point is not None) == (claim(formula.text).verdict == "refuted")


WHOLE = list(small_squares(range(-3, 10)))
DOMAINS = [
    ({"integers": True}, lambda _: True),
    ({"nonnegative": True}, lambda a: min(a) >= 0),
    ({"integers": True, "positive": True, "distinct": True}, lambda a: min(a) > 0 and len(set(a)) == 9),
    ({"where": "P > Q and R != 2", "line_sum": 9}, lambda a: a[0] > a[1] and a[2] != 2 and sum(a) == 27),
    ({"numbers": "-1..2", "repeats": True}, lambda a: min(a) >= -1 and max(a) <= 2),
    ({"integers": True, "nonnegative": True, "line_sum": 6}, lambda a: min(a) >= 0 and sum(a) == 18),
]


def check_on_a_domain(formula, keywords, is_inside):
    verdict = decided(formula, **keywords)
    truths = [truth(formula, square) for square in WHOLE if is_inside(square)]
    if verdict.verdict == "refuted":
        body = verdict.counterexample.body
        assert is_of_kind(body.tolist()) and is_inside(body.values()) and truth(formula, body.values()) is False
        assert not keywords.get("integers") or all(isinstance(x, int) for x in body.values())
    else:
        assert verdict.verdict == "undecided" or False not in truths
    if verdict.total:
        assert (verdict.holds, verdict.total) == (truths.count(True), len(truths) - truths.count(None))
    if verdict.evidence in ("certificate", "symbolic", "witness"):
        assert verify(json.loads(json.dumps(verdict_json(verdict)))).claim_checked
    assert "\n" in str(verdict)


@pytest.mark.slow
@seeded(40)
@given(formulas, st.sampled_from(DOMAINS))
def test_any_formula_over_other_numbers(formula, domain):
    check_on_a_domain(formula, *domain)


@pytest.mark.slow
@seeded(400)
@given(formulas, st.sampled_from(DOMAINS))
def test_many_formulas_over_other_numbers(formula, domain):
    check_on_a_domain(formula, *domain)
