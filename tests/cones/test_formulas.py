"""The count for every line sum, against published values, brute force and the search."""

import shlex
import sys

import pytest
import sympy
from whole_bodies import random_question

import magic_algebra as ma
from magic_algebra.core import limits
from magic_algebra.solvers.normaliz import HilbertSeries, Normaliz

x, S = sympy.symbols("x S")


def formula(cli, line, status=0):
    return cli("enumerate", "--count", "--formula", *shlex.split(line), status=status)


@pytest.mark.parametrize(
    "keywords, counts",
    [
        ({"kind": "semimagic"}, [1, 6, 21, 55, 120, 231, 406]),  # OEIS A002817
        ({"order": 4}, [1, 8, 48, 200, 675, 1904, 4736]),  # A093199
        ({"order": 5, "kind": "pandiagonal"}, [1, 10, 55, 220, 715, 2001, 4995]),  # A070212
        ({"dim": 3}, [1, 0, 0, 19, 0, 0, 121, 0, 0, 439]),  # A070302
        ({"dim": 3, "kind": "semimagic"}, [1, 12, 132, 847, 3921]),  # A111085
        ({"order": 1}, [1, 1, 1]),
        ({"where": "max(a) <= 0"}, [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
        ({"where": "S = 0"}, [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
        ({"where": "a = 0"}, [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
        ({"where": "a11 < a11"}, [0] * 11),
        ({"where": "n = 4"}, [0] * 11),
    ],
)
def test_known_counts(keywords, counts):
    found = ma.count_formula(nonnegative=True, **keywords)
    assert list(found.terms[: len(counts)]) == counts and len(found.terms) >= 11


@pytest.mark.parametrize("seed", [*range(6), *(pytest.param(k, marks=pytest.mark.slow) for k in range(6, 80))])
def test_against_brute_force(seed):
    keywords, bodies = random_question(seed)
    found, counts = ma.count_formula(**keywords), [len(bodies(line_sum)) for line_sum in range(13)]
    assert [found.at(line_sum) for line_sum in range(13)] == counts
    for line_sum in range(found.valid_from, 13):
        assert found.polynomials[line_sum % found.period].subs(S, line_sum) == counts[line_sum]


@pytest.mark.parametrize("flags", ["--nonnegative --order 4", "--positive", "--positive --where 'a11 < a12'"])
def test_series_terms_and_polynomials_agree(cli, flags):
    out = formula(cli, f"{flags} --json").json
    counts = list(map(int, out["terms"]))
    top, bottom = sympy.fraction(sympy.together(sympy.sympify(out["series"])))
    error = sympy.Poly(top, x) - sympy.Poly(bottom, x) * sympy.Poly(counts[::-1], x)
    assert not any(error.all_coeffs()[::-1][: len(counts)])
    assert len(out["polynomials"]) == out["period"] and out["evidence"] == "solver"
    for line_sum in range(out["valid_from"], len(counts)):
        assert sympy.sympify(out["polynomials"][line_sum % out["period"]], {"S": line_sum}) == counts[line_sum]


def test_macmahons_formulas():
    """The polynomial for positive squares is 1 at S = 0, where there is none."""
    found = ma.count_formula(positive=True)
    assert sympy.cancel(found.series - x**3 * (1 + x**3) ** 2 / (1 - x**3) ** 3) == 0
    assert (found.valid_from, found.polynomials[0].subs(S, 0), found.terms[0]) == (1, 1, 0)
    (semimagic,) = ma.count_formula(kind="semimagic", nonnegative=True).polynomials
    assert str(semimagic) == "(S + 1)*(S + 2)*(S**2 + 3*S + 4)/8"


def test_a_long_period_is_cut_short(cli, monkeypatch):
    line = "--nonnegative --order 4 --where 'a11 >= a12 >= a13 and a22 >= a23'"
    shown = formula(cli, line)
    assert "divided by 2,520" in shown.words and "first 3 of 2,520" in shown.words
    assert max(map(len, shown.out.splitlines())) <= 80
    monkeypatch.setattr(limits, "PERIOD", limits.Limit("period", 100))
    assert formula(cli, f"{line} --json").json["polynomials"] is None


@pytest.mark.parametrize("how, count", [("--sum 300", 20201), ("--where 'S = 300'", 20201), ("--sum 1/2", 0)])
def test_a_formula_with_a_line_sum(cli, how, count):
    out = formula(cli, f"--nonnegative {how} --json").json
    assert (out["count"], out["period"]) == (str(count), 3)


@pytest.mark.parametrize("form, words", [("csv", "S,count\n0,1\n1,0\n"), ("markdown", "|"), ("latex", "2S^{2}")])
def test_other_formats(cli, form, words):
    assert words in formula(cli, f"--nonnegative --format {form}").out


@pytest.mark.parametrize(
    "line, words",
    [
        ("", "needs --nonnegative or --positive"),
        ("--integers", "needs --nonnegative or --positive"),
        ("--positive --distinct", "does not go with --distinct"),
        ("--numbers 1..9", "--tally S"),
        ("--normal", "not for a set"),
        ("--modulus 5", "--modulus"),
        ("--positive --where 'a11*a12 = a13'", "only linear"),
        ("--positive --where 'a11 != a12'", "only linear"),
        ("--positive --where 'a11 < a12 and a11 <= 5'", "'a[1,1] <= 5' has one"),
        ("--positive --grid '5 * *; * * *; * * *'", "constant term"),
        ("--positive --sum 3 --where 'S = 6'", "constant term"),
        ("--positive --tally a11", "--tally"),
        ("--positive --classes", "--classes"),
        ("--positive --checkpoint kept.db", "--checkpoint"),
        ("--positive --order 6", "24 cells can be chosen freely"),
        ("--positive --order 1000", "past the limit"),
    ],
)
def test_what_has_no_formula_is_refused(cli, line, words):
    assert words in formula(cli, line, status=2).words


@pytest.mark.parametrize("series", [([1, 0, 0, 3, 0, 0, 1], [3, 3, 3]), ([1, 1], [3]), ([1], [3]), ([], [])])
def test_a_false_series_is_withheld(monkeypatch, series):
    monkeypatch.setattr(Normaliz, "series", lambda *_: HilbertSeries(*series))
    with pytest.raises(ma.CheckError, match="the search finds"):
        ma.count_formula(nonnegative=True)


def test_a_large_sum_is_counted_by_formula(cli):
    m = 10**40
    out = cli("enumerate", "--count", "--nonnegative", "--sum", 3 * m, "--json").json
    assert (int(out["count"]), out["evidence"], out["complete"]) == (2 * m * m + 2 * m + 1, "solver", True)
    assert int(out["classes"]) == (m // 2 + 1) ** 2


@pytest.mark.parametrize(
    "keywords",
    [
        {"order": 4, "positive": True, "line_sum": 8},
        pytest.param({"dim": 3, "nonnegative": True, "line_sum": 9}, marks=pytest.mark.slow),
        pytest.param({"nonnegative": True, "line_sum": 30, "where": "2*max(a) <= S"}, marks=pytest.mark.slow),
    ],
)
def test_formula_and_search_give_the_same_classes(monkeypatch, keywords):
    searched = ma.count_bodies(**keywords)
    monkeypatch.setattr("magic_algebra.cones.one_sum._search_seconds", lambda *_: 100)
    reckoned = ma.count_bodies(**keywords)
    assert (searched.evidence, reckoned.evidence) == ("exhaustive", "solver")
    assert (reckoned.count, reckoned.classes) == (searched.count, searched.classes)


@pytest.mark.parametrize(
    "flags, words", [("--distinct", "--distinct"), ("--order 6", "24 free cells"), ("--tally a11", "--tally")]
)
def test_a_large_sum_without_a_formula_says_why(cli, flags, words):
    refusal = cli("enumerate", "--count", "--positive", "--sum", 3_000_000, *flags.split(), status=2).words
    assert words in refusal.partition("needs a formula")[2]


def test_linear_algebra_alone_is_not_called_a_solver(cli):
    out = formula(cli, "--nonnegative --where 'a11 < 0' --json").json
    assert out["reason"] and (out["series"], out["polynomials"], out["evidence"]) == ("0", ["0"], None)
    assert "only the one that is all zeros" in formula(cli, "--nonnegative --where 'a22 = 0'").words
    counted = ma.count_bodies(positive=True, line_sum=3_000_000, where="a11 = 0")
    assert (counted.count, counted.classes, counted.evidence) == (0, 0, "exhaustive")


def test_the_search_takes_over_from_a_slow_formula(monkeypatch):
    def too_slow(*_):
        raise ma.TimeUpError

    monkeypatch.setattr("magic_algebra.cones.one_sum._search_seconds", lambda *_: 100)
    monkeypatch.setattr(Normaliz, "series", too_slow)
    assert ma.count_bodies(nonnegative=True, line_sum=6).count == 13


def test_without_the_extra(cli, monkeypatch):
    monkeypatch.delenv("MAGIC_ALGEBRA_INSTALLER", raising=False)
    monkeypatch.setitem(sys.modules, "PyNormaliz", None)
    for line in ("enumerate --formula", "enumerate --count --sum 3000000", "basis"):
        assert 'pip install ".[cones]"' in cli(*line.split(), "--nonnegative", status=2).words
    monkeypatch.setattr("magic_algebra.cones.one_sum._search_seconds", lambda *_: 100)
    assert cli("enumerate", "--count", "--nonnegative", "--sum", 6, "--json").json["count"] == "13"


@pytest.mark.slow
def test_too_many_edges_are_refused(cli):
    assert "out of reach" in formula(cli, "--nonnegative --order 6 --kind associative", status=2).words
    assert "--force" in cli("basis", "--nonnegative", "--order", 6, status=2).words
