from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest
import sympy
from oracles import rows

from magic_algebra import CheckError, InputError, Shape, basis
from magic_algebra.checker.certificates import Term, checked, find_flaw
from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import Form
from magic_algebra.core.kinds import Equation, equations
from magic_algebra.core.sums import first_sum
from magic_algebra.linear import inequalities
from magic_algebra.linear.certify import certify
from magic_algebra.linear.inequalities import Bound, Feasibility, settle
from magic_algebra.linear.lattices import whole_members

LEMMA = 3 * Form.of((1, 1)) - Form.of("S")


def test_the_classical_basis():
    space = basis()
    expected = ["1 1 1; 1 1 1; 1 1 1", "1 -1 0; -1 0 1; 0 1 -1", "0 -1 1; 1 0 -1; -1 1 0"]
    assert [body.tolist() for body in space.basis] == list(map(rows, expected))
    m, a, b = sympy.symbols("M A B")
    assert space.general.tolist()[0] == [m + a, m - a - b, m + b]
    with pytest.raises(InputError, match="row 2 adds up to 16"):
        space.express("8 1 6; 3 6 7; 4 9 2")


@pytest.mark.parametrize("n", range(3, 9))
def test_known_dimensions(n):
    found = [basis(n, kind=kind).dimension for kind in ("magic", "semimagic", "associative")]
    assert found == [n * n - 2 * n, (n - 1) ** 2 + 1, (n - 1) ** 2 // 2 + 1]


@pytest.mark.parametrize("sizes, dimension", [((5, 2, "pandiagonal"), 9), ((5, 3), 61), ((3, 3, "perfect"), 1)])
def test_members_have_their_coefficients(sizes, dimension):
    space = basis(*sizes)
    coefficients = tuple(range(-2, dimension - 2))
    assert space.dimension == dimension and space.express(space.member(coefficients)) == coefficients


@pytest.mark.parametrize("n, d, kind", [(3, 2, "magic"), (4, 2, "pandiagonal"), (3, 3, "magic"), (5, 2, "associative")])
def test_a_certificate_exists_exactly_when_random_members_agree(n, d, kind):
    shape, space, random = Shape(n, d), basis(n, d, kind), Random(n)
    body = space.member([random.randrange(10**9) for _ in space.parameters])
    values = dict(zip(shape.cells(), body.values(), strict=True)) | {"S": first_sum(body)}
    lines = [line.form for line in equations(shape, (kind,))]
    claims = [Form.combine((random.randint(-2, 2), line) for line in random.sample(lines, 3)) for _ in range(20)]
    claims += [claim + Form.of(random.choice(list(values))) for claim in claims]
    proofs = certify(shape, (kind,), claims)
    assert [proof is not None for proof in proofs] == [claim.at(values) == 0 for claim in claims]
    assert None in proofs and any(proofs)


def tampered():
    (good,) = certify(Shape(3), ("magic",), [LEMMA])
    first, *rest = good.terms
    yield replace(good, terms=(replace(first, weight=first.weight + Fraction(1, 10**20)), *rest))
    yield replace(good, terms=tuple(rest))
    yield replace(good, identity=LEMMA + 1)
    yield replace(good, identity=2 * LEMMA)
    yield replace(good, kinds=("semimagic",))
    yield replace(good, shape=Shape(4))
    yield replace(good, terms=(Term(1, Equation("row 1", LEMMA)),))


@pytest.mark.parametrize("certificate", list(tampered()))
def test_a_tampered_certificate_fails(certificate):
    assert find_flaw(certificate)
    with pytest.raises(CheckError):
        checked(certificate)


def test_certificates_are_sparse_and_name_their_hypotheses():
    assumed = Equation("S = 15", Form.of("S") - 15)
    lemma, centre = certify(Shape(3), ("magic",), [LEMMA, Form.of((1, 1)) - 5], [assumed])
    assert (len(lemma.terms), lemma.hypotheses, centre.hypotheses) == (5, (), (assumed.form,))
    assert find_flaw(centre) is None and find_flaw(replace(centre, hypotheses=()))


def test_inequalities_against_a_grid_of_points():
    random, outcomes = Random(3), set()
    grid = [dict(zip("xy", point, strict=True)) for point in product([Fraction(k, 2) for k in range(-8, 9)], repeat=2)]
    for _ in range(60):
        forms = [Form((v, random.randint(-2, 2)) for v in "xy1") for _ in range(4)]
        bounds = [Bound(form, random.random() < 0.5) for form in forms]

        def meets(point, bounds=bounds):
            return all(b.form.at(point) > 0 if b.strict else b.form.at(point) >= 0 for b in bounds)

        point = settle(bounds, Deadline(None)).point
        assert not any(map(meets, grid)) if point is None else meets(point)
        outcomes.add(point is None)
    assert outcomes == {True, False}


@pytest.mark.parametrize("answer", [Feasibility({"x": 0}), Feasibility(None, (1,))])
def test_a_false_answer_to_inequalities_is_caught(answer):
    with pytest.raises(CheckError):
        inequalities._checked([Bound(Form.of("x"), True)], answer)


def test_whole_members_are_exactly_the_whole_ones():
    random = Random(5)
    for _ in range(60):
        forms = [
            Form((v, Fraction(random.randint(-5, 5), random.choice([1, 2, 3, 6]))) for v in "xy1") for _ in range(2)
        ]
        points = [dict(zip("xy", point, strict=True)) for point in product(range(6), repeat=2)]
        expected = {(p["x"], p["y"]) for p in points if all(form.at(p).denominator == 1 for form in forms)}
        change = whole_members(forms, ["x", "y"])
        assert expected == ({(change["x"].at(p) % 6, change["y"].at(p) % 6) for p in points} if change else set())
