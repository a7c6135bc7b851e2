"""Each rule accepts a proof that is written out here, and refuses each way of spoiling it."""

import subprocess
import sys
from dataclasses import replace

import pytest

from magic_algebra import CheckError, Shape
from magic_algebra.checker.checking import check
from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import (
    Addend,
    Bound,
    Branch,
    Cases,
    GeneralForm,
    HasSign,
    Holds,
    Inequality,
    Logic,
    Product,
    Quantity,
    Solved,
    Trusted,
    Vacuous,
    Vanishing,
    Witness,
)
from magic_algebra.core.forms import Form
from magic_algebra.core.kinds import Equation
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.reading import read_statement
from magic_algebra.language.terms import ANY_SIGN, NEGATIVE, POSITIVE, ZERO

SPACE, NORMAL = Domain(Shape(3)), Domain.normal(Shape(3))
ROW_1, ROW_2, *_ = SPACE.equations
LO_SHU = [8, 1, 6, 3, 5, 7, 4, 9, 2]
TRUST = Trusted("solver", "a test")
number = Polynomial.number
P, Q = (Polynomial.linear(Form.of((0, j))) for j in (0, 1))


def formula(text):
    return read_statement(text, SPACE).formula


def quantity(text, part=0):
    return Quantity(formula(text), part)


def less(x, y):
    return Polynomial.total([x, y.times(-1)])


def line(weight, equation):
    return Addend(number(weight), Polynomial.linear(equation.form), equation)


def cases(text, truth, *branches):
    return Cases(Holds(formula(text), truth), tuple(Branch(Holds(formula(x), t), proof) for x, t, proof in branches))


def farkas(hypothesis, conclusion, low, high, total, strict=True):
    """P - low > 0 and high - P >= 0."""
    above = Bound(less(P, number(low)), strict, quantity(hypothesis), 1)
    below = Bound(less(number(high), P), False, quantity(conclusion), -1)
    return Inequality((Product(1, (above,)), Product(1, (below,))), (), total)


def square(text, bound, strict, weight=1, total=0):
    return Inequality((Product(1, (Bound(bound, strict, quantity(text), -1),)), Product(weight, root=P)), (), total)


def general(text, value, addends):
    return GeneralForm((Solved((0, 0), value, addends),), Vanishing(quantity(text), ()))


ROWS = Vanishing(quantity("row(1) = row(2)"), (line(1, ROW_1), line(-1, ROW_2)))
P_IS_Q = Addend(number(1), less(P, Q), quantity("P = Q"))
BOTH = "P = 1 and P = 1"
MINUS_P2 = (P * P).times(-1)

SOUND = [
    ("row(1) = row(2)", ROWS, "certificate"),
    ("P = 1 or not P = 1", Logic(formula("P = 1")), "certificate"),
    ("P > 5 implies P > 4", farkas("P > 5", "P > 4", 5, 4, -1), "certificate"),
    ("P > 5 implies P > 2 + 3", farkas("P > 5", "P > 2 + 3", 5, 5, 0), "certificate"),
    ("P^2 >= 0", square("P^2 >= 0", MINUS_P2, True), "certificate"),
    ("P = Q implies P^2 = Q^2", general("P^2 = Q^2", Q, (P_IS_Q,)), "symbolic"),
    (
        "row(1) = row(2) and abs(P) >= 0",
        cases(
            "row(1) = row(2) and abs(P) >= 0", False, ("row(1) = row(2)", False, ROWS), ("abs(P) >= 0", False, TRUST)
        ),
        "solver",
    ),
]
ZERO_DIVISION = quantity("1/(P - P) > 0")
ABSURD = Inequality((), (Addend(number(-1), number(1), ZERO_DIVISION),), -1)
SIGNS_OF_NOTHING = Cases(
    HasSign(ZERO_DIVISION, ANY_SIGN),
    tuple(
        Branch(HasSign(ZERO_DIVISION, signs), proof)
        for signs, proof in [
            (NEGATIVE, Inequality((Product(1, (Bound(number(0), True, ZERO_DIVISION, -1),)),), (), 0)),
            (ZERO, ABSURD),
            (POSITIVE, Inequality((Product(1, (Bound(number(0), True, ZERO_DIVISION, 1),)),), (), 0)),
        ]
    ),
)
SECOND_PART = quantity("P = Q", 1)
GIVEN_P_IS_Q = "P = Q implies P = 1"
UNSOUND = {
    "other weights": ("row(1) = row(2)", replace(ROWS, addends=(line(1, ROW_1), line(1, ROW_2)))),
    "another claim's proof": ("P = Q", ROWS),
    "a zero that is allowed": ("row(1) != row(2)", replace(ROWS, quantity=quantity("row(1) != row(2)"))),
    "an invented line": (
        "P = Q",
        Vanishing(quantity("P = Q"), (line(1, Equation("row 4", Form.of((0, 0)) - Form.of((0, 1)))),)),
    ),
    "a line under another name": (
        "row(1) = S",
        Vanishing(quantity("row(1) = S"), (line(1, replace(ROW_1, name="row 2")),)),
    ),
    "a line written wrongly": ("P = Q", Vanishing(quantity("P = Q"), (Addend(number(1), less(P, Q), ROW_1),))),
    "the claim as its own hypothesis": ("P = Q", Vanishing(quantity("P = Q"), (P_IS_Q,))),
    "the magic constant on the space": ("S = 15", Vanishing(quantity("S = 15"), (line(1, NORMAL.conditions[0]),))),
    "a part that is not there": ("row(1) = row(2)", replace(ROWS, quantity=quantity("row(1) = row(2)", -1))),
    "an equation that is not there": (GIVEN_P_IS_Q, Inequality((), (replace(P_IS_Q, source=SECOND_PART),), -1)),
    "a bound that is not there": (GIVEN_P_IS_Q, Inequality((Product(1, (Bound(P, False, SECOND_PART, 1),)),), (), -1)),
    "a bound with the sign 0": (
        GIVEN_P_IS_Q,
        Inequality((Product(1, (Bound(number(0), True, quantity("P = Q"), 0),)),), (), 0),
    ),
    "one part for all": ("pandiagonal", Vanishing(quantity("pandiagonal"), (line(1, ROW_1),))),
    "no polynomial": ("abs(P) = P", Vanishing(quantity("abs(P) = P"), ())),
    "no clash": ("P = 1 or P = 2", Logic(formula("P = 1"))),
    "a case left out": (
        "row(1) = row(2) and P = 1",
        cases("row(1) = row(2) and P = 1", False, ("row(1) = row(2)", False, ROWS)),
    ),
    "a case left open": (BOTH, cases(BOTH, False, *[("P = 1", False, Logic(formula("P = 1")))] * 2)),
    "cases of the unknown": ("P = 1", cases("P = 1 or P = 1", True, *[("P = 1", True, Logic(formula("P = 1")))] * 2)),
    "a choice that is none": ("P = 1", Cases(Holds(formula("P = 1"), False), ())),
    "the signs of 1/0": ("P = 1", SIGNS_OF_NOTHING),
    "the signs of 1/0, on trust": (
        "P = 1",
        replace(SIGNS_OF_NOTHING, branches=tuple(replace(x, proof=TRUST) for x in SIGNS_OF_NOTHING.branches)),
    ),
    "a sum that is possible": ("P > 5 implies P > 6", farkas("P > 5", "P > 6", 5, 6, 1)),
    "a sum that is not the total": ("P > 5 implies P > 6", farkas("P > 5", "P > 6", 5, 6, -1)),
    "a bound written wrongly": ("P > 5 implies P > 6", farkas("P > 5", "P > 6", 5, 4, -1)),
    "0 >= 0": ("P >= 5 implies P > 5", farkas("P >= 5", "P > 5", 5, 5, 0, strict=False)),
    "strict without cause": ("P >= 5 implies P > 5", farkas("P >= 5", "P > 5", 5, 5, 0)),
    "the wrong way round": ("P < 5 implies P > 4", farkas("P < 5", "P > 4", 5, 4, -1)),
    "a square that may be zero": ("P^2 > 0", square("P^2 > 0", MINUS_P2, False)),
    "a negative square": ("-P^2 >= 0", square("-P^2 >= 0", P * P, True, weight=-1)),
    "a zero square": ("P = 1", Inequality((Product(1, root=number(0)),), (), 0)),
    "a general form without reason": ("P^2 = Q^2", general("P^2 = Q^2", Q, ())),
    "trust as a certificate": ("P = Q", Trusted("certificate", "a test")),
    "a hypothesis that is not there": ("P = 1 implies Q = 1", Vacuous(Logic(formula("P = 1")), uses_hypothesis=True)),
    "vacuous by the claim's failure": ("row(1) = row(2)", Vacuous(ROWS)),
}


@pytest.mark.parametrize("text, proof, evidence", SOUND, ids=[text for text, *_ in SOUND])
def test_sound(text, proof, evidence):
    assert check(read_statement(text, SPACE), proof) == ("proved", evidence)


@pytest.mark.parametrize("text, proof", UNSOUND.values(), ids=UNSOUND)
def test_unsound(text, proof):
    with pytest.raises(CheckError):
        check(read_statement(text, SPACE), proof)


def test_vacuous():
    statement = read_statement("P = 1 and not P = 1 implies Q = 7", SPACE)
    assert check(statement, Vacuous(Logic(formula("P = 1")), uses_hypothesis=True)).verdict == "vacuous"
    with pytest.raises(CheckError):
        check(statement, Vacuous(Logic(formula("P = 1"))))


def test_a_witness():
    assert check(read_statement("M = 6", NORMAL), Witness(Subject(NORMAL, LO_SHU))) == ("refuted", "witness")


NO_WITNESSES = [
    ("M = 5", SPACE, Subject(SPACE, LO_SHU)),
    ("M = 6", SPACE, Subject(SPACE, [1, 8, *LO_SHU[2:]])),
    ("M = 6", SPACE, Subject(SPACE, LO_SHU[:8])),
    ("M = 6", NORMAL, Subject(NORMAL, [5] * 9)),
    ("M = 6", NORMAL, Subject(SPACE, [5] * 9)),
    ("M = 6", jumps := Domain.normal(Shape(3), jumps=True), Subject(jumps, LO_SHU)),
    ("1/(M - 5) = 1", SPACE, Subject(SPACE, LO_SHU)),
]


@pytest.mark.parametrize("text, domain, subject", NO_WITNESSES)
def test_no_witness(text, domain, subject):
    with pytest.raises(CheckError):
        check(read_statement(text, domain), Witness(subject))


def test_the_checker_loads_the_standard_library_alone():
    script = (
        "import sys; before = set(sys.modules); import magic_algebra.checker.checking;"
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "magic_algebra\n"
