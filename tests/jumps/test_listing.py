from collections import Counter
from itertools import islice, permutations, product

import pytest

from magic_algebra import check_jumps, count_jumps, list_jumps
from magic_algebra.jumps.modular import nearest_zero


def steps(*args, **filters):
    return [combination.moves.step for combination in list_jumps(*args, **filters)]


def orbit(step):
    d = len(step)
    mirrors = product(permutations(range(d)), product((1, -1), repeat=d))
    return frozenset(
        tuple(tuple(s * v[i] for i, s in zip(axes, signs, strict=True)) for v in step) for axes, signs in mirrors
    )


@pytest.mark.parametrize("kind", ["magic", "semimagic", "pandiagonal"])
@pytest.mark.parametrize("n, d", [(1, 2), (3, 2), (4, 2), (7, 2), (9, 2), (15, 2), (3, 3)])
def test_the_list_agrees_with_the_census(n, d, kind):
    found, census = list(list_jumps(n, d, kind)), count_jumps(n, d, kind)
    assert len({c.moves for c in found}) == len(found) == census.combinations
    assert sum(c.start_count for c in found) == census.bodies
    assert all(check_jumps(c.moves, c.start, kind).magic for c in found[::17])


@pytest.mark.parametrize("n, d", [(5, 2), (7, 2), (9, 2), (15, 2), (3, 3)])
def test_filters_agree_with_filtering_the_whole_list(n, d):
    everything = [combination.moves for combination in list_jumps(n, d)]
    firsts = [None, *(v for v in [(1, 1), (-1, 2), (0, 1), (3, 5), (0, 1, -1), (1, 1, 1)] if len(v) == d)]
    for first, reach, notation in product(firsts, (None, 1, 2), ("step", "block")):
        expected = {
            moves.step
            for moves in everything
            if (first is None or moves.step[0] == nearest_zero(first, n))
            and (reach is None or all(abs(x) <= reach for v in getattr(moves, notation) for x in v))
        }
        filters = {"first_move": first, "reach": reach, "notation": notation}
        assert sorted(steps(n, d, **filters)) == sorted(expected)
        chosen = steps(n, d, classes=True, **filters)
        assert expected.issuperset(chosen) and Counter(map(orbit, chosen)) == Counter(set(map(orbit, expected)))


def test_a_first_move_along_a_magic_line_gives_nothing_at_once():
    assert not steps(10**9 + 7, kind="pandiagonal", first_move=(2, -2), timeout=20)
    assert next(list_jumps(1001, 10, first_move=(1, 1) + (0,) * 8, classes=True, timeout=20))


def test_samples_are_seeded_different_and_uniform():
    assert steps(15, 3, sample=4, seed=1) == steps(15, 3, sample=4, seed=1) != steps(15, 3, sample=4, seed=2)
    assert sorted(steps(3, sample=99)) == sorted(steps(3))
    seen = Counter(step for seed in range(120) for step in steps(5, sample=32, seed=seed))
    chi_squared = sum((count - 20) ** 2 / 20 for count in seen.values())
    assert len(seen) == 192 and chi_squared < 250


@pytest.mark.parametrize(
    "n, d, kind",
    [(3, 40, "magic"), (10**9 + 1, 20, "magic"), (105, 12, "magic"), (101, 30, "pandiagonal"), (37, 5, "nasik")],
)
def test_the_list_starts_at_once(n, d, kind):
    for classes in (False, True):
        first = list(islice(list_jumps(n, d, kind, classes=classes, timeout=20), 2))
        assert len(first) == 2 and all(check_jumps(c.moves, c.start, kind).magic for c in first)
