"""``enumerate`` on every sort of domain, against brute force that knows nothing of the product."""

import json
import random
import shlex
import sqlite3
from collections import Counter
from contextlib import closing
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest
from oracles import is_normal, is_of_kind

import magic_algebra as ma
from magic_algebra.core.errors import CheckError
from magic_algebra.core.shapes import cell_name
from magic_algebra.search import backtracking, listing
from magic_algebra.search.cases import count_by_cases, deciding_cell
from magic_algebra.search.enumeration import rechecked
from magic_algebra.search.requests import read_domain, read_tallied
from magic_algebra.search.sifting import count_by_sifting

CONDITIONS = {
    "a11 < a13": lambda a: a[0, 0] < a[0, 2],
    "a11 = a33": lambda a: a[0, 0] == a[2, 2],
    "a12 = 1": lambda a: a[0, 1] == 1,
    "2*a21 + a32 >= S": lambda a: 2 * a[1, 0] + a[2, 1] >= a[0].sum(),
    "a11/2 + a23/3 < 1": lambda a: 3 * a[0, 0] + 2 * a[1, 2] < 6,
    "not a22 <= 0": lambda a: a[1, 1] > 0,
    "max(a) <= 2": lambda a: a.max() <= 2,
    "max(a) >= 2": lambda a: a.max() >= 2,
    "max(a) - min(a) < 3": lambda a: a.max() - a.min() < 3,
    "abs(a11 - a22) <= 1": lambda a: abs(a[0, 0] - a[1, 1]) <= 1,
    "min(a11, a12) = 0": lambda a: min(a[0, 0], a[0, 1]) == 0,
    "a11 != a21": lambda a: a[0, 0] != a[1, 0],
    "a11 = 0 or a31 > a32": lambda a: a[0, 0] == 0 or a[2, 0] > a[2, 1],
    "a11*a22 > a12": lambda a: a[0, 0] * a[1, 1] > a[0, 1],
    "a12/a11 >= 1": lambda a: a[0, 0] != 0 and Fraction(a[0, 1]) / a[0, 0] >= 1,
    "S > 2": lambda a: a[0].sum() > 2,
}


class Case(NamedTuple):
    order: int
    kind: str
    numbers: tuple
    keywords: dict
    keeps: object = lambda _a: True


GRID = "* * *; * * 2; * * *"
FIVE = "1 * * * *; * * * 33 *; * * * * *; * * * * *; * 5 * * *"
CASES = [
    Case(3, "semimagic", (0, 1, 2, 3), {"numbers": "0..3", "repeats": True}),
    Case(3, "semimagic", (-2, 0, 1, 4), {"numbers": "-2,0,1,4", "repeats": True}),
    Case(3, "semimagic", (0, 1, 2, 3), {"nonnegative": True, "line_sum": 3}, lambda a: a[0].sum() == 3),
    Case(3, "semimagic", (1, 2, 3), {"positive": True, "line_sum": 5}, lambda a: a[0].sum() == 5),
    Case(3, "magic", (-1, 0, 1, 2), {"integers": True, "where": ["min(a) >= -1", "max(a) < 3"]}),
    Case(3, "magic", (1, 2, 3), {"numbers": "1..3", "repeats": True, "grid": GRID}, lambda a: a[1, 2] == 2),
    Case(4, "magic", (0, 1), {"numbers": "0..1", "repeats": True}),
]


@cache
def all_squares(order, kind, numbers, modulus=None):
    places = np.indices((len(numbers),) * order**2, np.int8).reshape(order**2, -1).T
    squares = np.array(numbers)[places].reshape(-1, order, order)
    sums = [squares.sum(axis=1), squares.sum(axis=2)]
    if kind == "magic":
        sums += [np.trace(x, axis1=1, axis2=2)[:, None] for x in (squares, squares[:, ::-1])]
    sums = np.hstack(sums) % modulus if modulus else np.hstack(sums)
    return list(squares[(sums == sums[:, :1]).all(axis=1)].astype(object))


def flat(square):
    return tuple(np.ravel(square).tolist())


def least_of_classes(squares):
    classes = {}
    for square in squares:
        images = frozenset(flat(np.rot90(x, turns)) for x in (square, square.T) for turns in range(4))
        classes.setdefault(images, []).append(flat(square))
    return sorted(map(min, classes.values()))


def assert_agrees(squares, order, kind, **keywords):
    def listed(classes):
        return sorted(tuple(x.values()) for x in ma.enumerate_bodies(order, 2, kind, classes=classes, **keywords))

    least = least_of_classes(squares)
    assert listed(classes=False) == sorted(map(flat, squares)), keywords
    assert listed(classes=True) == least, keywords
    for tally in (None, "a11*a23"):
        counted = ma.count_bodies(order, 2, kind, tally=tally, **keywords)
        assert (counted.count, counted.classes, counted.complete) == (len(squares), len(least), True), keywords
    products = (a[0, 0] * a[1, 2] for a in squares)
    assert counted.tally == Counter(x % keywords["modulus"] if "modulus" in keywords else x for x in products)


@pytest.mark.slow
@pytest.mark.parametrize("plain_cost", [0, 10**18], ids=["kernel", "twin"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: str(case.keywords))
def test_sets_with_repeats_against_brute_force(case, plain_cost, monkeypatch):
    monkeypatch.setattr(backtracking, "_PLAIN_COST", plain_cost)
    listing.listing_of.cache_clear()
    rng = random.Random(f"{case.keywords} {plain_cost}")
    for size in (0, 1, 1, 1, 2, 2, 3):
        texts = rng.sample(list(CONDITIONS), size)
        tests = [case.keeps, *map(CONDITIONS.get, texts)]
        squares = [a for a in all_squares(*case[:3]) if all(test(a) for test in tests)]
        where = [*case.keywords.get("where", ()), *texts]
        assert_agrees(squares, case.order, case.kind, **case.keywords | {"where": where})


@pytest.mark.parametrize("text", CONDITIONS)
def test_distinct_numbers_against_a_filter_on_all_of_them(text):
    every = [np.array(x.tolist(), object) for x in ma.enumerate_bodies(3, 2, "semimagic", numbers="-3..5")]
    assert len(every) == 72
    assert_agrees([a for a in every if CONDITIONS[text](a)], 3, "semimagic", numbers="-3..5", where=text)


@pytest.mark.parametrize(
    "text, test",
    [
        ("a11 < 6 and a44 < 12", lambda a: a[0, 0] < 6 and a[3, 3] < 12),
        ("a12 + a21 > 20", lambda a: a[0, 1] + a[1, 0] > 20),
        ("min(a11, a14, a41, a44) > 2", lambda a: a[::3, ::3].min() > 2),
        ("abs(a11 - a14) <= 5", lambda a: abs(a[0, 0] - a[0, 3]) <= 5),
    ],
)
def test_inequalities_that_keep_some_symmetry(text, test, monkeypatch):
    monkeypatch.setattr(backtracking, "_PLAIN_COST", 0)
    every = [np.array(x.tolist(), object) for x in ma.enumerate_bodies(4, 2, "pandiagonal")]
    assert_agrees(list(filter(test, every)), 4, "pandiagonal", where=text)


@pytest.mark.parametrize("order, kind, prime", [(3, "magic", 3), (3, "semimagic", 3), (4, "magic", 2)])
def test_residues_against_brute_force(order, kind, prime):
    squares = all_squares(order, kind, tuple(range(prime)), prime)
    for keywords, test in [
        ({}, lambda _a: True),
        ({"line_sum": 1}, lambda a: a[0].sum() % prime == 1),
        ({"where": "a11 + a12 = 1"}, lambda a: (a[0, 0] + a[0, 1]) % prime == 1),
        ({"where": "a11*a22 != a13"}, lambda a: (a[0, 0] * a[1, 1] - a[0, 2]) % prime != 0),
    ]:
        assert_agrees(list(filter(test, squares)), order, kind, modulus=prime, **keywords)


def test_distinct_residues():
    every = [np.array(x.tolist(), object) for x in ma.enumerate_bodies(modulus=11)]
    assert len(every) == 11**3
    assert_agrees([a for a in every if len(set(flat(a))) == 9], 3, "magic", modulus=11, distinct=True)


def test_residues_in_several_parts():
    counted = ma.count_bodies(4, modulus=5, tally="a11 + a12")
    assert counted.parts > 1 and counted.tally == dict.fromkeys(range(5), 5**7)


def test_residues_of_a_huge_prime_are_written(cli):
    lines = cli("enumerate", "--modulus", "1000000007", "--limit", "9", "--format", "csv").out.split()
    squares = [np.array(line.split(","), int).reshape(3, 3) for line in lines]
    assert len(set(lines)) == 9
    assert all(len({*(a.sum(axis=0) % 1000000007), a.trace() % 1000000007}) == 1 for a in squares)


def test_equations_that_are_symmetric_only_together():
    counted = ma.count_bodies(5, modulus=7, where="associative")
    assert counted.classes == ma.count_bodies(5, 2, ["magic", "associative"], modulus=7).classes > 7**6


@pytest.mark.slow
@pytest.mark.parametrize("where, tally", [("odd(a33)", "1/(a33 mod 3)"), ("a12 < 20", "a12 > 9"), ((), "a21")])
def test_cases_agree_with_a_look_at_each_square(where, tally):
    numbers = [*range(1, 6), *range(8, 13), *range(15, 20), *range(22, 27), *range(29, 34)]
    listed = listing.listing_of(domain := read_domain(5, 2, "magic", numbers=numbers, grid=FIVE, where=where))
    tallied = read_tallied(tally, domain)
    sifted = count_by_sifting(listed, tallied, ma.Effort())
    cell = next(cell for cell in domain.shape.cells() if cell_name(cell) in str(tallied))
    counted = count_by_cases(listed, cell, tallied, ma.Effort())
    assert sifted.count > 0
    assert (counted.count, counted.tally, counted.undefined) == (sifted.count, sifted.tally, sifted.undefined)


@pytest.mark.parametrize(
    "where, tally, cell",
    [
        ("odd(centre)", "S - a33", (2, 2)),
        ("a12 < 3 or a12 > 20", None, (0, 1)),
        ("a11 < a12", None, None),
        ("a11 > 3", "a12", None),
        ("a11 > 3", "det(a)", None),
        ("row(1) = a11", None, None),
    ],
)
def test_the_cell_that_decides(where, tally, cell):
    domain = read_domain(5, 2, "magic", where=where)
    assert deciding_cell(listing.listing_of(domain), tally and read_tallied(tally, domain)) == cell


@pytest.mark.slow
def test_a_tally_of_order_5_by_its_centre():
    counted = ma.count_bodies(5, where="a33 < 2 or a33 > 24", tally="a33")
    assert (counted.tally, counted.classes) == ({1: 34_926_336, 25: 34_926_336}, 2 * 4_365_792)


def test_a_body_that_breaks_an_inequality_fails_its_check():
    problem = listing.listing_of(read_domain(3, 2, "magic", where="a11 < a13")).source.problem
    rechecked(problem, np.array([[6, 1, 8, 7, 5, 3, 2, 9, 4]]) - 1)
    with pytest.raises(CheckError):
        rechecked(problem, np.array([[8, 1, 6, 3, 5, 7, 4, 9, 2]]) - 1)


def test_a_tally_past_64_bits_and_of_fractions():
    big = 10**18
    counted = ma.count_bodies(numbers=range(big + 1, big + 10), tally="a11^3/2")
    assert counted.tally == {Fraction((big + x) ** 3, 2): 2 for x in (2, 4, 6, 8)}


def ask(cli, line, status=0):
    return cli("enumerate", *shlex.split(line), status=status)


def test_a_tally_in_each_format(cli):
    line = "--count --tally '1/(a11 - 4)'"
    assert json.loads(ask(cli, f"{line} --json").out)["tally"] == {
        "-1/2": "2",
        "1/4": "2",
        "1/2": "2",
        "undefined": "2",
    }
    assert ask(cli, f"{line} --format csv").out == "value,count\n-1/2,2\n1/4,2\n1/2,2\nundefined,2\n"
    for form in ("text", "markdown", "latex"):
        assert "undefined" in ask(cli, f"{line} --format {form}").out
    assert json.loads(ask(cli, "--tally 'a11 > 2' --json").out)["tally"] == {"false": "2", "true": "6"}


@pytest.mark.parametrize(
    "line, cause",
    [
        ("--positive", "no bound on the cells"),
        ("--integers --sum 15 --count", "no bound on the cells"),
        ("--integers --limit 0", "no bound on the cells"),
        ("--over space", "cannot be listed"),
        ("--nonnegative --sum 3000000", "past the limit"),
        ("--order 6 --tally a11", "out of reach"),
        ("--order 6 --modulus 7 --where 'det(a) = 0' --count", "out of reach"),
        ("--trace --where 'a11 = 2'", "classroom"),
        ("--tally a11 --classes", "not both"),
        ("--tally a44", "a44"),
        ("--tally a", "a number"),
        ("--order 4 --grid '8 * *; * * *; * * *'", "the grid is"),
    ],
)
def test_refusals(cli, line, cause):
    assert cause in " ".join(ask(cli, line, status=2).err.split())


def test_an_empty_list_says_why(cli):
    assert "cannot all hold" in ask(cli, "--positive --sum 2").out
    assert "from 1 to 5" in ask(cli, "--positive --distinct --sum 9").out


def test_classes_that_would_take_long_are_left_out():
    counted = ma.count_bodies(5, modulus=7, where="a12 = 1")
    assert (counted.count, counted.classes) == (7**14, None)


def test_a_tally_resumes_from_its_checkpoint(cli, tmp_path):
    file = tmp_path / "parts.db"
    line = f"--order 4 --modulus 5 --tally 'a11*a12' --json --checkpoint {file}"
    whole = ask(cli, line).out
    with closing(sqlite3.connect(file)) as database, database:
        assert database.execute("DELETE FROM parts WHERE part < 2").rowcount == 2
    assert ask(cli, line).out == whole
    assert json.loads(ask(cli, line.replace("a11*a12", "0")).out)["tally"] == {"0": str(5**8)}
    assert "another job" in ask(cli, f"{line} --where 'a11*a12 = 1'", status=2).err


def test_a_checkpoint_keeps_counts_with_and_without_repeats_apart(tmp_path):
    keywords = {"numbers": "1..9", "grid": "* * *; 3 * *; * * *"}
    effort = ma.Effort(checkpoint=tmp_path / "parts.db")
    for repeats in (False, True):
        listed = list(ma.enumerate_bodies(repeats=repeats, **keywords))
        assert ma.count_bodies(repeats=repeats, effort=effort, **keywords).count == len(listed)


def test_a_tally_that_runs_out_of_time_is_partial(cli):
    out = json.loads(ask(cli, "--order 5 --tally 'det(a)' --force --timeout 0.3 --json", status=3).out)
    assert (out["complete"], out["classes"]) == (False, None)
    assert sum(map(int, out["tally"].values())) == int(out["count"])


def test_cubes_of_order_4_begin_with_a_construction_that_does_not_come_again():
    bodies = ma.enumerate_bodies(4, 3, timeout=60)
    cubes = [next(bodies).tolist() for _ in range(49)]
    assert ma.build(4, 3).body.tolist() in cubes
    assert len(set(map(flat, cubes))) == 49
    assert all(is_normal(cube) and is_of_kind(cube) for cube in cubes)


def test_a_condition_on_every_cell_thins_the_set():
    sieved = ma.count_bodies(4, positive=True, distinct=True, line_sum=120, where="prime(a)")
    named = ma.count_bodies(4, numbers="primes:120", line_sum=120)
    assert sieved.count == named.count > 0 and sieved.classes == named.classes


def test_classes_under_a_quarter_turn_of_a_larger_square():
    assert ma.count_bodies(8, kind="semimagic", nonnegative=True, line_sum=1).classes == 5282  # OEIS A000903


def test_a_kind_among_the_conditions_brings_its_obstacle():
    counted = ma.count_bodies(6, where="pandiagonal and a11 = 1")
    assert counted.count == 0 and "4k + 2" in counted.method


def test_a_count_takes_no_limit_and_says_so(cli):
    done = cli("enumerate", "--count", "--limit", 3, "--json")
    assert done.json["count"] == "8" and "a count lists nothing" in done.err
