"""Generators, against published values and brute force; and their checks, against false ones."""

import shlex
from collections import Counter
from random import Random

import pytest
from oracles import flat, is_of_kind
from whole_bodies import random_question, squares

import magic_algebra as ma
from magic_algebra.solvers.normaliz import HilbertBasis, Normaliz


def total(generators, decomposition):
    start = decomposition.offset or 0 * generators.basis[0]
    return sum((k * body for k, body in zip(decomposition.coefficients, generators.basis, strict=True) if k), start)


@pytest.mark.parametrize(
    "keywords, by_line_sum",
    [
        ({}, {3: 5}),
        ({"order": 4}, {1: 8, 2: 12}),
        ({"order": 4, "kind": "semimagic"}, {1: 24}),
        ({"dim": 3}, {3: 19}),
        ({"where": "a = 0"}, {}),
        ({"where": "S <= 0"}, {}),
        pytest.param(
            {"order": 5},
            {1: 20, 2: 240, 3: 1392, 4: 1584, 5: 1192, 6: 160, 7: 224, 9: 16},
            marks=pytest.mark.slow,
        ),
    ],
)
def test_known_generators(keywords, by_line_sum):
    found = ma.basis(nonnegative=True, **keywords)
    assert Counter(sum(body.values()[: body.order]) for body in found.basis) == by_line_sum
    assert all(is_of_kind(body.tolist(), keywords.get("kind", "magic")) for body in found.basis)
    assert [place for group in found.groups for place in group] == list(range(len(found.basis)))
    assert len({body.canonical() for body in found.basis}) == len(found.groups)
    assert all(found.basis[place].equivalent(found.basis[group[0]]) for group in found.groups for place in group)


def test_the_generators_are_the_squares_that_are_no_sums():
    small = {cells for line_sum in range(1, 4) for cells in squares(4, line_sum)}
    sums = {tuple(map(sum, zip(one, other, strict=True))) for one in squares(4, 1) for other in small}
    assert {tuple(body.values()) for body in ma.basis(4, nonnegative=True).basis} == small - sums


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(k, marks=pytest.mark.slow) for k in range(4, 60))])
def test_just_the_bodies_of_the_domain_are_sums(seed):
    keywords, bodies = random_question(seed)
    found = ma.basis(**keywords)
    for line_sum in (3, 6, 9):
        every = squares(3, line_sum, keywords["kind"])
        for cells in Random(seed).sample(every, min(len(every), 10)) + bodies(line_sum)[:10]:
            body = ma.Body.from_flat(ma.Shape(3), cells)
            assert (found.why_outside(body) is None) == (cells in bodies(line_sum))
            if cells in bodies(line_sum):
                parts = found.decompose(body)
                assert min(parts.coefficients) >= 0 and total(found, parts) == body


def test_huge_cells_are_taken_apart():
    found, body = ma.basis(4, positive=True), ma.read_body("@durer") * 10**30 + 7
    assert found.offsets == (0 * body + 1,) and total(found, found.decompose(body)) == body


def test_express_on_the_command_line(cli):
    out = cli("basis", "--nonnegative", "--express", "@durer", "--json").json
    terms = [[int(k) * int(x) for x in flat(cells)] for k, cells in zip(out["coefficients"], out["basis"], strict=True)]
    assert list(map(sum, zip(*terms, strict=True))) == ma.read_body("@durer").values()
    assert "takes no generator" in cli("basis", "--nonnegative", "--express", "0 0 0; 0 0 0; 0 0 0").words


@pytest.mark.parametrize(
    "line, status, words",
    [
        ("--nonnegative --express '1 -1 0; -1 0 1; 0 1 -1'", 1, "negative"),
        ("--nonnegative --express '1 2 3; 4 5 6; 7 8 9'", 1, "adds up to"),
        ("--nonnegative --express '1/2 1/2; 1/2 1/2'", 1, "no whole number"),
        ("--nonnegative --express @loshu --where 'a11 > a12'", 1, "a[1,1] > a[1,2] is false"),
        ("--nonnegative --express 'x x; x x'", 2, "no letters"),
        ("--nonnegative --where 'a11 < a12'", 0, 'only with "or equal"'),
        ("--positive --where 'a11 = 0'", 1, "There are no"),
        ("--nonnegative --sum 15", 2, "constant term"),
        ("--nonnegative --distinct", 2, "use enumerate"),
        ("--nonnegative --where 'even(a11)'", 2, "only linear"),
        ("--nonnegative --order 7", 2, "--force"),
        ("--nonnegative --order all", 2, "one order"),
    ],
)
def test_what_is_no_sum_of_generators(cli, line, status, words):
    assert words in cli("basis", *shlex.split(line), status=status).words


def added(one, other):
    return [p + q for p, q in zip(one, other, strict=True)]


LIES = {
    "the search finds": lambda points, offsets: (points[1:], offsets),
    "sum of others": lambda points, offsets: ([*points, added(*points[:2])], offsets),
    "is a sum": lambda points, offsets: (points, [*offsets, added(offsets[0], points[0])]),
    "comes twice": lambda points, offsets: ([*points, points[0]], offsets),
    "is zero": lambda points, offsets: ([*points, [0, 0, 0]], offsets),
    "breaks an inequality": lambda points, offsets: ([*points, [-x for x in points[0]]], offsets),
    "an inequality": lambda points, offsets: (points, [[0, 0, 0]]),
    "gives no body": lambda points, offsets: (points, []),
    "Normaliz gives 0": lambda points, offsets: ([], offsets),
}


@pytest.mark.parametrize("flaw", LIES)
def test_false_generators_are_withheld(monkeypatch, flaw):
    honest = Normaliz.basis
    monkeypatch.setattr(Normaliz, "basis", lambda *x, **y: HilbertBasis(*LIES[flaw](*honest(*x, **y))))
    with pytest.raises(ma.CheckError, match=flaw):
        ma.basis(positive=True)


def test_a_generator_that_is_not_magic_is_withheld(monkeypatch):
    monkeypatch.setattr("magic_algebra.cones.cone.Cone.basis", [[1, 0, 0], *[[1, 1, 1]] * 8])
    with pytest.raises(ma.CheckError, match="breaks an equation"):
        ma.basis(nonnegative=True)
