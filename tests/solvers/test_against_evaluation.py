"""Both solvers against plain evaluation on all the bodies of small domains."""

from functools import cache
from itertools import product

import pytest
from formulas import formulas, seeded
from hypothesis import assume, given
from hypothesis import strategies as st

from magic_algebra import InputError, Shape
from magic_algebra.checker.checking import premises_of
from magic_algebra.checker.proofs import Holds
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.forms import ratio
from magic_algebra.formats.conditions import read_conditions
from magic_algebra.language.evaluation import Subject, evaluate
from magic_algebra.language.reading import read_statement, read_text
from magic_algebra.language.scopes import Scope
from magic_algebra.language.terms import Sort
from magic_algebra.solvers import cpsat_store, smt_script
from magic_algebra.solvers.cpsat_claims import best_for, subject_for
from magic_algebra.solvers.errors import UnfitError
from magic_algebra.solvers.smt import point_for

BOX = range(-3, 4)
DOMAINS = {
    "normal": {"normal": True},
    "repeats": {"numbers": "0..2", "repeats": True},
    "fractions": {"numbers": "-0.5, 0, 1/3, 0.5, 1, 1.5, 2", "repeats": True, "where": "P/M != 1"},
    "box": {"integers": True, "where": ["a >= -3", "a <= 3"]},
    "residues": {"modulus": 3},
    "given residues": {"modulus": 5, "line_sum": "1/2"},
}
SIZED = [name for name in DOMAINS if "residues" not in name]


@cache
def domain_of(name):
    return read_conditions(**DOMAINS[name]).domain(Shape(3), ("magic",))


@cache
def bodies_of(name):
    """A first row and a centre settle a 3x3 square."""
    domain, found = domain_of(name), []
    values = range(domain.modulus) if domain.modulus else domain.numbers or BOX
    for p, q, r, m in product(values, repeat=4):
        s = p + q + r
        cells = [p, q, r, m + r - p, m, m + p - r, s - r - m, s - q - m, s - p - m]
        found.append(Subject(domain, [x % domain.modulus if domain.modulus else ratio(x) for x in cells]))
    return [body for body in found if body.belongs()]


def filled(patterns, *parts):
    return st.builds(str.format, st.sampled_from(patterns), *parts)


def texts(leaves, functions, atoms):
    def grown(x):
        return filled(["({} + {})", "({} - {})", "({} * {})", *functions], x, x)

    numbers = st.recursive(st.sampled_from(leaves), grown, max_leaves=3)
    plain = filled(atoms, numbers, numbers)
    counted = filled(["count({}, {}) = 1", "count({}, {} iff P = Q)*P = R"], plain, plain)
    joined = filled(["({}) or ({})", "({}) and not ({})", "({}) iff ({})"], plain, plain)
    return numbers, st.one_of(plain, plain, counted, joined)


NUMBERS, NEW_FORMULAS = texts(
    ["P", "Q", "M", "X", "S", "2", "(-3)", "0", "(Q/2)", "min(a)", "rank(a)", "count(odd(x) for x in a)"],
    ["max({}, {})", "min({}, {})", "gcd({}, {})", "abs({})", "({} mod 3)", "({}/3)"],
    ["{} divides {}", "{} < {}", "{} = {}", "{} >= {}", "prime({})", "square({})", "integer({})", "odd({})"],
)
_, RESIDUE_FORMULAS = texts(
    ["P", "Q", "M", "X", "S", "7", "(Q/2)", "(P/R)", "det(a)", "rank(a)", "count(x = 1 for x in a)"],
    ["({}^5)", "(a^3)[1,2]"],
    ["{} = {}", "{} != {}", "eigenvalue({}, a)", "magic(a^2 + {}*a)", "distinct", "a = {}"],
)
SIZED_FORMULAS = st.one_of(NEW_FORMULAS, NEW_FORMULAS, formulas.map(str))


def cases(text, name):
    """For each truth value: the statement, the premises, and the bodies that meet them."""
    try:
        statement = read_statement(text, domain_of(name))
    except InputError as error:
        assume("divides by zero" not in str(error))
        raise
    truths = [(body, statement.truth_for(body)) for body in bodies_of(name)]
    for truth in (True, False):
        premises = [Holds(statement.formula, truth), *premises_of(statement)]
        yield statement, premises, [body.values for body, own in truths if own is truth]


def check_cpsat(text, name):
    for statement, premises, bodies in cases(text, name):
        try:
            found = subject_for(statement, premises, Deadline(60), BOX)
        except UnfitError:
            assert statement.assumptions  # such as the size of a quotient
        else:
            assert found.values in bodies if found else not bodies


def check_z3(text, name, seconds=60):
    for statement, premises, bodies in cases(text, name):
        point = point_for(statement, premises, Deadline(seconds))
        assert point.subject(statement.domain).values in bodies if point else not bodies


def test_the_bodies_are_all_there():
    assert [len(bodies_of(name)) for name in ("normal", "repeats", "residues", "given residues")] == [8, 7, 27, 25]


@seeded(60)
@given(SIZED_FORMULAS, st.sampled_from(SIZED))
def test_cpsat(text, name):
    check_cpsat(text, name)


@seeded(20)
@given(RESIDUE_FORMULAS, st.sampled_from(["residues", "given residues"]))
def test_cpsat_mod_a_prime(text, name):
    check_cpsat(text, name)


@seeded(15)
@given(NUMBERS, st.sampled_from(SIZED))
def test_the_best_of_cpsat(text, name):
    statement = read_statement("P != Q", domain_of(name))
    objective = read_text(text, Scope(statement.domain), Sort.NUMBER)
    best = best_for(statement, [Holds(statement.formula, True)], objective, Deadline(60), BOX)
    values = [evaluate(objective, body) for body in bodies_of(name) if statement.truth_for(body)]
    assert best.is_optimal and evaluate(objective, best.subject) == max(values)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("prime(S + Q) or square(P - X)", "box"),
        ("count(odd(x) for x in a)*P > rank(a)", "repeats"),
        ("Q divides P and gcd(P, R) < max(a)/2", "fractions"),
        ("pos(1) = (1,2) iff (P mod 3) = 2", "normal"),
    ],
)
def test_z3(text, name):
    check_z3(text, name)


@pytest.mark.slow
@seeded(100)
@given(SIZED_FORMULAS, st.sampled_from(SIZED))
def test_z3_on_many_formulas(text, name):
    try:
        check_z3(text, name, seconds=2)
    except (TimeUpError, UnfitError):
        assume(False)


@pytest.mark.slow
@seeded(500)
@given(st.tuples(SIZED_FORMULAS, st.sampled_from(SIZED)) | st.tuples(RESIDUE_FORMULAS, st.just("residues")))
def test_cpsat_on_many_formulas(case):
    check_cpsat(*case)


def test_a_false_none_from_cpsat_is_caught(monkeypatch):
    monkeypatch.setattr(cpsat_store.Store, "is_among", lambda *_: cpsat_store.Linear())
    with pytest.raises(AssertionError):
        check_cpsat("prime(P)", "normal")


def test_a_false_none_from_z3_is_caught(monkeypatch):
    monkeypatch.setattr(smt_script.Script, "is_prime", lambda self, _: self.number(0))
    with pytest.raises(AssertionError):
        check_z3("prime(P)", "normal")
