import json
from fractions import Fraction

import pytest

import magic_algebra as ma
from magic_algebra.claims import methods
from magic_algebra.core.errors import CheckError
from magic_algebra.finding import sieving
from magic_algebra.finding.results import found
from magic_algebra.language.evaluation import Subject

SPOILT = "4 8 2; 4 5 7; 6 1 6"


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def distance(body, text):
    return sum(abs(body[cell] - x) for cell, x in ma.read_grid(text).givens.items())


def test_any_body():
    result = ma.find()
    assert (result.status, result.value, result.optimal) == ("found", None, None) and ma.check(result.body).holds


def test_a_body_that_meets_a_statement():
    body = ma.find("a11 = 1 and a44 > a14", order=4, normal=True).body
    assert body[0, 0] == 1 and body[3, 3] > body[0, 3] and ma.check(body).properties["normal"]


@pytest.mark.parametrize(
    "text, keywords",
    [
        ("a11 = 1", {"normal": True}),
        ("a11 = 1", {"normal": True, "maximize": "a12"}),
        ("S < 0", {"positive": True, "maximize": "1/a11"}),
        (None, {"order": 2, "distinct": True}),
    ],
)
def test_none(text, keywords):
    result = ma.find(text, **keywords)
    assert (result.status, result.body, result.bound) == ("none", None, None)
    assert result.evidence in ("exhaustive", "certificate")


def test_a_square_of_primes_needs_no_flags():
    values = ma.find("all(prime(x) for x in a) and distinct").body.values()
    assert len(set(values)) == 9 and all(x > 1 and all(x % k for k in range(2, x)) for x in values)


def test_an_open_problem_is_undecided_with_the_bound_that_was_searched(monkeypatch):
    monkeypatch.setattr(sieving, "_MOST_NUMBERS", 30)
    monkeypatch.setattr(methods, "METHODS", [x for x in methods.METHODS if x.name == "over_numbers.by_listing"])
    result = ma.find("square(a)", distinct=True, positive=True)
    assert (result.status, result.evidence) == ("undecided", None) and "cells up to 900" in result.reason


def test_a_linear_best_has_plain_numbers():
    body = ma.find("a11 > 1/1000", order=4, nonnegative=True, line_sum=1, maximize="a22 + a11").body
    assert max(Fraction(x).denominator for x in body.values()) <= 4


def test_further_bodies_and_parameters_are_shown(cli):
    out = cli("find", "a != b and a11 + x = b11 and x > 0", "--json").json
    a, b, x = out["cells"], out["bodies"]["b"], out["parameters"]["x"]
    assert Fraction(a[0][0]) + Fraction(x) == Fraction(b[0][0]) and ma.check(b).holds
    assert f"With x = {x}." in cli("find", "a != b and a11 + x = b11 and x > 0").out


def test_a_cell_implies_the_dimension():
    assert ma.find(maximize="a111", nonnegative=True, line_sum=3).body.dim == 3


@pytest.mark.parametrize(
    "keywords, value, ties",
    [
        ({"numbers": "primes:120", "minimize": "S"}, 177, 8),
        ({"normal": True, "order": 4, "maximize": "det(a)"}, 17408, 128),
        ({"normal": True, "maximize": "1/(a11 - 2)"}, Fraction(1, 2), 2),
        ({"modulus": 5, "line_sum": 1, "maximize": "count(x = 0 for x in a)"}, 3, 4),
        ({"over": "jumps", "minimize": "a12"}, 1, 2),
    ],
)
def test_the_best_of_a_list(keywords, value, ties):
    result = ma.find(**keywords)
    assert (result.value, result.ties, result.optimal, result.evidence) == (value, ties, True, "exhaustive")


@pytest.mark.parametrize(
    "text, keywords, value",
    [
        (None, {"nonnegative": True, "line_sum": 15, "maximize": "a12"}, 10),
        (None, {"nonnegative": True, "distinct": True, "line_sum": 15, "maximize": "a12"}, 10),
        (None, {"order": 4, "line_sum": 34, "minimize": "max(a)"}, Fraction(17, 2)),
        ("a11 >= 7 or a12 >= 9", {"nonnegative": True, "line_sum": 15, "maximize": "a13"}, 8),
        (None, {"positive": True, "line_sum": 15, "minimize": "abs(a12 - 4)"}, 0),
        (None, {"positive": True, "integers": True, "maximize": "a11 - 2a22"}, -1),
    ],
)
def test_linear_goals_get_certificates(text, keywords, value):
    result = ma.find(text, **keywords)
    assert (result.value, result.optimal, result.evidence) == (value, True, "certificate")


@pytest.mark.parametrize(
    "text, keywords, value",
    [
        (None, {"line_sum": 15, "maximize": "a11*a33"}, 25),
        ("S > 100", {"integers": True, "minimize": "S"}, 102),
        slow(None, {"line_sum": 1, "minimize": "(a11 - 1/7)^2 + 1/3"}, Fraction(1, 3)),
        slow(None, {"line_sum": 1, "nonnegative": True, "maximize": "det(a)"}, Fraction(1, 3)),
        slow(None, {"integers": True, "maximize": "count(odd(x) for x in a)"}, 9),
        slow(None, {"order": 5, "normal": True, "maximize": "corners"}, 78),
        slow("prime(a)", {"distinct": True, "minimize": "S"}, 177),
        slow("prime(a)", {"order": 4, "distinct": True, "minimize": "S"}, 120),
        slow("square(a)", {"kind": "semimagic", "distinct": True, "positive": True, "minimize": "S"}, 57**2),
        slow(None, {"order": 4, "integers": True, "distinct": True, "positive": True, "minimize": "S"}, 34),
    ],
)
def test_other_goals(text, keywords, value):
    result = ma.find(text, **keywords)
    assert (result.value, result.optimal) == (value, True)


@pytest.mark.parametrize(
    "grid, keywords, least",
    [
        (SPOILT, {"normal": True}, 4),
        (SPOILT, {"integers": True}, 4),
        ("4 8 2; 4 5 *; 6 1 6", {}, Fraction(5, 2)),
        ("-1 * *; * * *; * * 1/2", {"line_sum": 0}, Fraction(1, 2)),
        ("* * *; * * *; * * *", {}, 0),
        ("5 3 9 4; 16 15 16 13; 7 4 16 1; 13 14 1 15", {}, 54),
    ],
)
def test_nearest(grid, keywords, least):
    result = ma.find(nearest=grid, **keywords)
    assert result.value == least == distance(result.body, grid) and result.optimal and ma.check(result.body).holds
    assert set(result.marked) == {cell for cell, x in ma.read_grid(grid).givens.items() if result.body[cell] != x}


def body_on(path, t):
    pace = Fraction(1, t) if path.shrinks else t
    values = [x + pace * y for x, y in zip(path.base.body.values(), path.step.body.values(), strict=True)]
    return ma.Body.from_flat(path.base.body.shape, values)


@pytest.mark.parametrize(
    "keywords, gain",
    [
        ({"maximize": "a11"}, lambda a: a[0, 0]),
        ({"integers": True, "distinct": True, "minimize": "a12 - a11"}, lambda a: a[0, 0] - a[0, 1]),
        ({"line_sum": 15, "maximize": "1/a12"}, lambda a: 1 / Fraction(a[0, 1])),
    ],
)
def test_unbounded_comes_with_a_path(keywords, gain):
    result = ma.find(positive=True, **keywords)
    far = body_on(result.path, 10**6)
    assert (result.status, result.body, result.value) == ("unbounded", None, None)
    assert ma.check(far).holds and min(far.values()) > 0 and gain(far) > 1000


@pytest.mark.parametrize(
    "keywords, bound, measure",
    [
        ({"line_sum": 15, "maximize": "a12"}, 10, lambda a: a[0, 1]),
        ({"minimize": "S"}, 0, lambda a: 3 * a[1, 1]),
        ({"minimize": "1/a11", "integers": True}, 0, lambda a: 1 / Fraction(a[0, 0])),
        ({"distinct": True, "line_sum": 15, "minimize": "abs(a11 - 5)"}, 0, lambda a: abs(a[0, 0] - 5)),
    ],
)
def test_a_bound_that_is_never_reached_is_no_optimum(keywords, bound, measure):
    result = ma.find(positive=True, **keywords)
    far = body_on(result.path, 10**6)
    assert (result.status, result.bound, result.optimal, result.body) == ("none", bound, False, None)
    assert ma.check(far).holds and min(far.values()) > 0 and 0 < abs(measure(far) - bound) < Fraction(1, 1000)


@pytest.mark.slow
def test_an_irrational_best_is_only_enclosed(cli):
    out = cli("find", "a11^2 <= 2", "--maximize", "a11", "--json", status=3).json
    assert out["optimal"] is False and Fraction(out["value"]) ** 2 < 2 < Fraction(out["bound"]) ** 2


@pytest.mark.slow
def test_growth_that_is_only_seen_is_not_called_unbounded():
    result = ma.find("prime(a11)", integers=True, maximize="a11", timeout=20)
    assert (result.status, result.optimal) == ("found", False)


def test_no_time(cli):
    assert "Undecided" in cli("find", "--order", 5, "--normal", "--maximize", "corners", "--timeout", 0, status=3).out


@pytest.mark.parametrize("values", [[8, 1, 6, 3, 5, 7, 4, 2, 9], [4, 9, 2, 3, 5, 7, 8, 1, 6]])
def test_a_wrong_body_is_withheld(values):
    quest = ma.find("a11 = 8").quest
    with pytest.raises(CheckError):
        found(quest, Subject(quest.domain, values))


def test_the_claim_behind_an_optimum_can_be_verified(cli, tmp_path):
    out = cli("find", "--nearest", SPOILT, "--positive", "--json").json
    (file := tmp_path / "claim.json").write_text(json.dumps(out))
    assert cli("verify", file, "--json").json["claim_checked"]


def test_files(cli, tmp_path):
    (grid := tmp_path / "grid.csv").write_text("4,8,2\n4,5,7\n6,1,6\n")
    cli("find", "--normal", "--nearest", grid, "--out", out := tmp_path / "near.csv")
    assert out.read_text() == "4,9,2\n3,5,7\n8,1,6\n"
    assert "left as it was" in cli("find", "a11 = 1", "--normal", "--out", out, status=1).err
    assert out.read_text() == "4,9,2\n3,5,7\n8,1,6\n"
    assert "same file" in cli("find", "--nearest", grid, "--out", grid, status=2).err


@pytest.mark.slow
def test_plot(cli, tmp_path):
    cli("find", "--normal", "--plot", picture := tmp_path / "found.svg")
    assert "<svg" in picture.read_text()


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["--maximize", "a11", "--minimize", "a12"], "give one goal"),
        (["--minimize", "a11", "--nearest", SPOILT], "give one goal"),
        (["--maximize", "a11 > 1"], "a number is needed"),
        (["--minimize", "a"], "a number is needed"),
        (["a11"], "a statement is needed"),
        (["--maximize", "a44"], "in --maximize"),
        (["--maximize", "a11", "--modulus", "5"], "is a residue mod 5"),
        (["--nearest", SPOILT, "--modulus", "5"], "no distance"),
        (["--nearest", SPOILT, "--order", "4"], "the grid is a square of order 3"),
        (["--nearest", SPOILT, "--grid", "1 *; * *"], "must be alike"),
        (["--nearest", "x 1 2; * * *; * * *"], "no letters"),
        (["--normal", "--order", "1000", "--maximize", "a11"], "past the limit"),
    ],
)
def test_bad_input(cli, arguments, cause):
    assert cause in cli("find", *arguments, status=2).words
