"""Random questions for ``find``, against all the squares of the domain as ``enumerate`` and a plain loop list them."""

from functools import cache

import pytest
from oracles import small_squares
from plain_texts import CellTexts, plain_value
from whole_bodies import squares

import magic_algebra as ma
from magic_algebra.finding import finite

SET = [-4, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12]
WHOLE = {"integers": True, "nonnegative": True}
DOMAINS = [
    ({"numbers": SET}, lambda: (x for x in small_squares(SET) if len(set(x)) == 9)),
    ({"numbers": "-2..4", "repeats": True}, lambda: small_squares(range(-2, 5))),
    (WHOLE | {"line_sum": 18}, lambda: (x for x in small_squares(range(13)) if x[4] == 6)),
    ({"integers": True, "where": "-3 <= a <= 5"}, lambda: small_squares(range(-3, 6))),
    (WHOLE | {"line_sum": 5, "kind": "semimagic"}, lambda: squares(3, 5, "semimagic")),
    (WHOLE | {"line_sum": 3, "order": 4}, lambda: squares(4, 3)),
]
AIMS = ["any", "maximize", "minimize", "nearest"]


@cache
def listed(place):
    keywords, plain_list = DOMAINS[place]
    bodies = sorted(tuple(body.values()) for body in ma.enumerate_bodies(**{"repeats": place == 3} | keywords))
    assert bodies == sorted(plain_list())
    return bodies


def random_goal(texts, aim, order):
    """The keywords for ``find``, and the expression whose best value it must give."""
    if aim == "nearest":
        grid = [[texts.choice([None, *range(-1, 9)]) for _ in range(order)] for _ in range(order)]
        givens = [(i, j, x) for i, row in enumerate(grid, 1) for j, x in enumerate(row, 1) if x is not None]
        return {aim: grid}, " + ".join(f"abs(a[{i},{j}] - {x})" for i, j, x in givens)
    goal = f"{texts.number()} + {texts.cell()}"
    return ({}, None) if aim == "any" else ({aim: goal}, goal)


def checked_status(seed):
    texts = CellTexts(seed)
    place, aim, text = texts.randrange(len(DOMAINS)), AIMS[seed % len(AIMS)], texts.statement()
    keywords = DOMAINS[place][0]
    asked, goal = random_goal(texts, aim, keywords.get("order", 3))
    result = ma.find(text, **asked, **keywords, timeout=30)
    fitting = [cells for cells in listed(place) if plain_value(text, cells)]
    assert result.status == ("found" if fitting else "none"), seed
    assert not fitting or tuple(result.body.values()) in fitting, seed
    if fitting and goal:
        values = [plain_value(goal, cells) for cells in fitting]
        best = max(values) if aim == "maximize" else min(values)
        assert result.optimal and result.value == best == plain_value(goal, result.body.values()), seed
        assert result.ties in (None, values.count(best)), seed
    return result.status


@pytest.mark.slow
@pytest.mark.parametrize("may_compare_all, seeds", [(True, range(40)), (False, range(68, 79))])
def test_find_gives_the_best_of_the_list(monkeypatch, may_compare_all, seeds):
    if not may_compare_all:
        monkeypatch.setattr(finite.Contest, "compare_all", lambda *_: False)
    assert {checked_status(seed) for seed in seeds} == {"found", "none"}
