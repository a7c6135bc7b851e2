"""The ways to the best body, held to plain comparison and to each other."""

from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

import magic_algebra as ma
from magic_algebra.core.clock import Deadline
from magic_algebra.core.shapes import SQUARE
from magic_algebra.finding import finite, optimizing
from magic_algebra.finding.ascending import by_halving, simplest_between
from magic_algebra.finding.paths import Path, checked_trend
from magic_algebra.finding.quests import Goal, Quest, term_for
from magic_algebra.finding.regions import top_of_region
from magic_algebra.formats.conditions import read_conditions
from magic_algebra.language.reading import read_statement

LO_SHU, ONES, SLANT = [8, 1, 6, 3, 5, 7, 4, 9, 2], [1] * 9, [1, -1, 0, -1, 0, 1, 0, 1, -1]


def quest_for(objective, text=None, aim="maximize", **keywords):
    domain = read_conditions(**keywords).domain(SQUARE, ("magic",))
    return Quest(domain, text and read_statement(text, domain).formula, Goal(aim, term_for(objective, domain)))


def squares(middle, steps):
    for p, q in product(steps, repeat=2):
        yield [middle + x for x in (p, -p - q, q, q - p, 0, p - q, -q, p + q, -p)]


def random_goal(random, depth=2):
    if not depth:
        return f"({random.randint(-2, 2)}*a{random.randint(1, 3)}{random.randint(1, 3)} + {random.randint(0, 6)})"
    x, y = random_goal(random, depth - 1), random_goal(random, depth - 1)
    return random.choice([f"max({x}, {y})", f"min({x}, {y})", f"abs({x} - {y})", f"({x} - {y})"])


def test_the_top_of_a_region_has_the_gain_that_is_said_and_a_roof_is_above_all():
    random, roofs = Random(0), 0
    for _ in range(40):
        text = f"{random_goal(random, 1)} >= {random_goal(random, 1)} or a11 = 8"
        aim = random.choice(["maximize", "minimize"])
        quest = quest_for(random_goal(random), text, aim, nonnegative=True, line_sum=15)
        peak = top_of_region(quest, quest.goal, quest.subject_at(LO_SHU), Deadline(None))
        top = quest.subject_at(peak.point)
        assert quest.counts(top) and peak.gain == quest.gain(top) >= quest.gain(quest.subject_at(LO_SHU))
        for values in squares(5, (-7, -1, 2, 9)) if peak.roof is not None else ():
            assert peak.roof.at(dict(zip(quest.unknowns, values, strict=True))) >= quest.gain(quest.subject_at(values))
        roofs += peak.roof is not None
    assert roofs > 3


WAYS = {"list": None, "all": optimizing.METHODS, "solver": (finite.by_solver,), "halving": (by_halving,)}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8))])
def test_each_way_finds_the_best_of_a_plain_list(monkeypatch, way, seed):
    objective, keywords = random_goal(Random(seed)), {"integers": True, "positive": True, "line_sum": 18}
    quest = quest_for(objective, "a11 != a12 + 1", **keywords)
    subjects = filter(quest.counts, map(quest.subject_at, squares(6, range(-6, 7))))
    if WAYS[way]:
        monkeypatch.setattr(finite.Contest, "compare_all", lambda *_: False)
        monkeypatch.setattr(optimizing, "METHODS", WAYS[way])
    result = ma.find("a11 != a12 + 1", maximize=objective, **keywords)
    assert (result.value, result.optimal) == (max(map(quest.gain, subjects)), True)


@pytest.mark.parametrize(
    "quest, path, limit",
    [
        (quest_for("a11", integers=True, distinct=True), Path(LO_SHU, ONES), None),
        (quest_for("a11", "even(a11) and 3 divides S", integers=True), Path(LO_SHU, [2] * 9), None),
        (quest_for("a22/a11", positive=True), Path(LO_SHU, ONES), 1),
        (quest_for("-S", positive=True), Path.towards([0] * 9, LO_SHU), 0),
    ],
)
def test_true_paths(quest, path, limit):
    assert checked_trend(quest, quest.goal, path).limit == limit


@pytest.mark.parametrize(
    "quest, path",
    [
        (quest_for("a11"), Path(LO_SHU, [1, 0, 0, 0, 0, 0, 0, 0, 0])),
        (quest_for("a11", line_sum=18), Path(LO_SHU, ONES)),
        (quest_for("a11", positive=True), Path([100] * 9, SLANT)),
        (quest_for("-a11", distinct=True), Path([100 * x for x in LO_SHU], [-x for x in SLANT])),
        (quest_for("a11", numbers="1..100"), Path(LO_SHU, ONES)),
        (quest_for("a11", where="S != 300"), Path(LO_SHU, ONES)),
        (quest_for("a11", "a11 mod 5 != 3"), Path(LO_SHU, ONES)),
        (quest_for("a11", "prime(a12)"), Path(LO_SHU, ONES)),
        (quest_for("a11 + 1/(a11 - 50)"), Path(LO_SHU, ONES)),
        (quest_for("-a11"), Path(LO_SHU, ONES)),
        (quest_for("-S", integers=True), Path.towards([0] * 9, [2] * 9)),
    ],
)
def test_false_paths(quest, path):
    assert checked_trend(quest, quest.goal, path) is None


def test_the_simplest_fraction():
    fractions = sorted({Fraction(top, bottom) for bottom in range(1, 6) for top in range(-4, 5)})
    for low, high in combinations(fractions, 2):
        candidates = (Fraction(top, bottom) for bottom in range(1, 11) for top in range(-40, 41))
        assert simplest_between(low, high) == next(x for x in candidates if low < x < high)
