"""Verdicts on random formulas, against plain evaluation on many squares."""

import json
from fractions import Fraction

import pytest
from formulas import formulas, linear_formulas, seeded, truth
from hypothesis import assume, given
from oracles import is_of_kind, small_squares

from magic_algebra import InputError, Shape, claim, verify
from magic_algebra.checker.checking import failure_of
from magic_algebra.core.clock import Deadline
from magic_algebra.language.domain import Domain
from magic_algebra.language.reading import read_statement
from magic_algebra.solvers.cpsat import UnfitError
from magic_algebra.solvers.cpsat_claims import normal_body
from magic_algebra.solvers.smt import real_point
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


@seeded(150)
@given(linear_formulas)
def test_a_linear_formula_gets_a_certificate_or_a_counterexample(formula):
    assert check_on_the_space(formula).evidence in ("certificate", "witness")


@seeded(60)
@given(formulas)
def test_any_formula_on_the_space(formula):
    check_on_the_space(formula)


@pytest.mark.slow
@seeded(600)
@given(formulas)
def test_many_formulas_on_the_space(formula):
    check_on_the_space(formula)


@seeded(80)
@given(formulas)
def test_any_formula_on_the_normal_squares(formula):
    verdict, truths = decided(formula, over="normal"), [truth(formula, square) for square in NORMAL]
    assert verdict.verdict == ("refuted" if False in truths else "proved" if True in truths else "vacuous")
    assert verdict.total is None or (verdict.holds, verdict.total) == (truths.count(True), 8 - truths.count(None))
    try:
        body = normal_body(verdict.statement.domain, failure_of(verdict.statement), Deadline(60))
    except UnfitError:
        return
    assert (body is not None) == (False in truths) and (body is None or truth(formula, body) is False)


@pytest.mark.slow
@seeded(100)
@given(linear_formulas)
def test_z3_agrees_with_our_certificates(formula):
    statement = read_statement(formula.text, Domain(Shape(3)))
    point = real_point(statement.domain, failure_of(statement), Deadline(60))
    assert (point is not None) == (claim(formula.text).verdict == "refuted")
