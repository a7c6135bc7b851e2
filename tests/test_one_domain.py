"""The domain flags mean the same in every command: each is held to one list of bodies, made by brute force."""

import random
from itertools import product

import pytest

import magic_algebra as ma

NUMBERS = [
    ({"normal": True}, lambda a: sorted(a) == list(range(1, 10))),
    ({"numbers": "0..12"}, lambda a: len(set(a)) == 9),
    ({"numbers": "0..4", "repeats": True}, lambda a: max(a) <= 4),
    ({"numbers": "-3..10", "positive": True}, lambda a: len(set(a)) == 9 and 1 <= min(a) <= max(a) <= 10),
    ({"integers": True, "nonnegative": True, "line_sum": 9}, lambda a: sum(a) == 27),
    ({"integers": True, "positive": True, "line_sum": 12}, lambda a: sum(a) == 36 and min(a) > 0),
    (
        {"integers": True, "nonnegative": True, "distinct": True, "line_sum": 18},
        lambda a: sum(a) == 54 and len(set(a)) == 9,
    ),
]
CONDITIONS = {
    "a11 < a13": lambda a: a[0] < a[2],
    "a11 + a12 = 9": lambda a: a[0] + a[1] == 9,
    "odd(a12)": lambda a: a[1] % 2 == 1,
    "3 divides a11 + a21": lambda a: (a[0] + a[3]) % 3 == 0,
    "max(a) - min(a) <= 8": lambda a: max(a) - min(a) <= 8,
    "a11*a12 > a22": lambda a: a[0] * a[1] > a[4],
    "a12/a11 <= 2": lambda a: a[0] != 0 and a[1] <= 2 * a[0],
    "count(prime(x) for x in a) >= 4": lambda a: sum(x in (2, 3, 5, 7, 11) for x in a) >= 4,
    "prime(a)": lambda a: set(a) <= {2, 3, 5, 7, 11},
    "a11 = a33 or a13 = 2": lambda a: a[0] == a[8] or a[2] == 2,
}
BLANKS = "* * *; * * *; * * *"


def squares_from_0_to_12():
    for m, p, r in product(range(13), repeat=3):
        cells = (p, 3 * m - p - r, r, m - p + r, m, m + p - r, 2 * m - r, p + r - m, 2 * m - p)
        if 0 <= min(cells) <= max(cells) <= 12:
            yield cells


def drawn(seed):
    keywords, has_the_numbers = NUMBERS[seed % len(NUMBERS)]
    chance = random.Random(seed)
    where = chance.sample(sorted(CONDITIONS), chance.randint(0, 2))
    bodies = {a for a in squares_from_0_to_12() if has_the_numbers(a) and all(CONDITIONS[x](a) for x in where)}
    return {**keywords, "where": where}, bodies


@pytest.mark.parametrize("seed", [*range(2), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 49))])
def test_all_commands_see_the_same_bodies(seed):
    keywords, bodies = drawn(seed)
    assert {tuple(body.values()) for body in ma.enumerate_bodies(**keywords)} == bodies
    assert ma.count_bodies(**keywords).count == len(bodies)
    assert (ma.solve(BLANKS, count=True, **keywords).count or 0) == len(bodies)
    best = ma.find(maximize="2a11 - a23", **keywords)
    if not bodies:
        assert best.status == "none" and ma.claim("a11 = 99", **keywords).verdict == "vacuous"
        return
    highest = max(2 * a[0] - a[5] for a in bodies)
    assert best.optimal and best.value == highest and tuple(best.body.values()) in bodies
    assert ma.claim(f"2a11 - a23 <= {highest}", **keywords).verdict == "proved"
    assert tuple(ma.claim(f"2a11 - a23 < {highest}", **keywords).counterexample.body.values()) in bodies
    fixed = [place for place in range(9) if len({a[place] for a in bodies}) == 1]
    assert ma.discover(size=1, **keywords).count == len(fixed)
