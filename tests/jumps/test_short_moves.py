from collections import Counter
from functools import cache
from itertools import chain, islice, product, repeat

import pytest

from magic_algebra import LimitError, TimeUpError, check_jumps, list_jumps, read_moves
from magic_algebra.core.kinds import KINDS
from magic_algebra.jumps import short_moves
from magic_algebra.jumps.boxes import Box
from magic_algebra.jumps.local_search import Goal, proposals, short_model
from magic_algebra.jumps.orders import excluded_primes
from magic_algebra.jumps.walking import walked_starts
from magic_algebra.jumps.whole_moves import WholeMoves, read_whole_moves

NOTATIONS = ("step", "block")


def listed(*args, notation="step", most=None, **filters):
    found = list_jumps(*args, notation=notation, **filters)
    return [getattr(combination.moves, notation) for combination in islice(found, most)]


def mirror_class(vectors):
    return tuple(sorted(max(row, tuple(-x for x in row)) for row in zip(*vectors, strict=True)))


def whole_box(dim, reach, first=None):
    vectors = list(product(range(-reach, reach + 1), repeat=dim))
    return product([first] if first else vectors, *[vectors] * (dim - 1))


@cache
def primes_by_brute_force(dim, reach, first, notation, kind):
    primes = {v: excluded_primes(read_whole_moves(v, notation), KINDS[kind]) for v in whole_box(dim, reach, first)}
    return {vectors: excluded for vectors, excluded in primes.items() if excluded}


def valid_at(order, excluded):
    if order == "odd":
        return excluded == (2,)
    return order == "any" or all(order % p for p in excluded)


@pytest.fixture(params=["one by one", "sweep and search", "short memory"])
def path(request, monkeypatch):
    """Small boxes go the way of large ones, and the local search gets a turn after each miss."""
    if request.param != "one by one":
        monkeypatch.setattr(short_moves, "_SMALL_BOX", 0)
        monkeypatch.setattr(short_moves, "_WORK_A_TURN", 0)
        monkeypatch.setattr(short_moves, "_STEPS_A_TURN", 3)
    if request.param == "short memory":
        monkeypatch.setattr(short_moves, "_REMEMBERED", 2)


@pytest.mark.parametrize(
    "dim, reach, first, notation, kind",
    [
        (2, 2, None, "step", "magic"),
        (2, 2, None, "block", "pandiagonal"),
        (2, 3, (2, -2), "step", "magic"),
        (2, 3, (3, -1), "block", "magic"),
        (3, 1, (1, 0, -1), "step", "magic"),
        (3, 1, (-1, 1, 1), "block", "magic"),
        pytest.param(3, 1, None, "step", "magic", marks=pytest.mark.slow),
        pytest.param(3, 1, None, "block", "pandiagonal", marks=pytest.mark.slow),
        pytest.param(3, 2, (1, -2, 0), "step", "perfect", marks=pytest.mark.slow),
    ],
)
def test_lists_agree_with_brute_force(path, dim, reach, first, notation, kind):
    primes = primes_by_brute_force(dim, reach, first, notation, kind)
    filters = {"reach": reach, "first_move": first, "notation": notation}
    found = list_jumps("any", dim, kind, **filters)
    assert primes and {getattr(c.moves, notation): c.excluded_primes for c in found} == primes
    for order in ("any", "odd", 11, 15):
        expected = [vectors for vectors, excluded in primes.items() if valid_at(order, excluded)]
        assert sorted(listed(order, dim, kind, **filters)) == sorted(expected)
        chosen = listed(order, dim, kind, classes=True, **filters)
        assert set(chosen) <= set(expected)
        assert Counter(map(mirror_class, chosen)) == Counter(set(map(mirror_class, expected)))


@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_list_agrees_with_the_walk(path, notation):
    starts = {v: walked_starts(read_moves(v, 5, notation), ("magic",)) for v in whole_box(2, 1)}
    found = list(list_jumps(5, reach=1, notation=notation))
    assert {getattr(c.moves, notation): c.start_count for c in found} == {v: len(s) for v, s in starts.items() if s}
    assert all(c.start in starts[getattr(c.moves, notation)] for c in found)


@pytest.mark.parametrize(
    "dim, reach, kind, orders",
    [(2, 2, "magic", (2, 3, 4, 5, 7, 9)), (2, 2, "pandiagonal", (3, 5, 7)), (3, 1, "magic", (3, 5))],
)
def test_excluded_primes_agree_with_the_walk(dim, reach, kind, orders):
    for moves, excluded in list_jumps("any", dim, kind, reach=reach, classes=True):
        for n in orders:
            assert bool(walked_starts(moves.at_order(n), (kind,))) == valid_at(n, excluded)


def test_wrong_and_repeated_proposals_do_no_harm(monkeypatch):
    expected = sorted(listed(7, reach=2))
    monkeypatch.setattr(short_moves, "_SMALL_BOX", 0)
    monkeypatch.setattr(short_moves, "_WORK_A_TURN", 0)
    monkeypatch.setattr(short_moves, "proposals", lambda *_: chain.from_iterable(repeat(list(whole_box(2, 2)))))
    assert sorted(listed(7, reach=2)) == expected


@pytest.mark.parametrize("notation", NOTATIONS)
def test_the_short_model_is_magic_at_every_odd_order(notation):
    for dim in range(2, 13):
        assert excluded_primes(read_whole_moves(short_model(dim, notation), notation), KINDS["magic"]) == (2,)
    assert walked_starts(read_moves(short_model(4, notation), 3, notation), ("magic",))


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("n, kind", [(15, "magic"), (17, "pandiagonal"), (10**18 - 11, "magic")])
def test_updates_of_rank_one_agree_with_inverting(n, kind, notation):
    proposed = set(filter(None, islice(proposals(Box(4, 2), notation, Goal(KINDS[kind], n)), 600)))
    assert len(proposed) > 3
    assert all(valid_at(n, excluded_primes(read_whole_moves(v, notation), KINDS[kind])) for v in proposed)


@pytest.mark.parametrize(
    "order, dim, kind, reach, filters",
    [
        (5, 8, "magic", 1, {}),
        (7, 9, "magic", 1, {"classes": True}),
        (9, 7, "magic", 3, {"classes": True, "notation": "block"}),
        (15, 12, "magic", 1, {"notation": "block"}),
        (5, 7, "magic", 1, {"first_move": (0, -1, 1, 0, 1, 0, 0)}),
        ("odd", 12, "magic", 1, {"first_move": (0, -1, -1) + (0,) * 9, "notation": "block"}),
        (101, 6, "pandiagonal", 1, {}),
        (10**9 + 1, 30, "magic", 2, {}),
        ("odd", 10, "magic", 1, {"classes": True}),
        ("any", 6, "pandiagonal", 1, {"notation": "block"}),
    ],
)
def test_short_moves_come_at_once_in_high_dimensions(order, dim, kind, reach, filters):
    found = list(islice(list_jumps(order, dim, kind, reach=reach, timeout=60, **filters), 5))
    vectors = [getattr(c.moves, filters.get("notation", "step")) for c in found]
    assert vectors == listed(order, dim, kind, reach=reach, most=5, **filters)
    assert len(set(map(mirror_class, vectors) if "classes" in filters else vectors)) == 5
    assert all(abs(x) <= reach for v in vectors for vector in v for x in vector)
    assert all(v[0] == filters.get("first_move", v[0]) for v in vectors)
    for combination in found:
        assert valid_at(order, excluded_primes(WholeMoves(combination.moves.step), KINDS[kind]))


@pytest.mark.slow
def test_the_first_lines_of_a_large_box_can_be_walked():
    for moves, start, count in islice(list_jumps(5, 4, reach=1, classes=True), 3):
        starts = walked_starts(moves, ("magic",))
        assert start in starts and len(starts) == count


@pytest.mark.slow
def test_a_whole_sweep_in_dimension_4_agrees_with_a_list_that_comes_from_a():
    """Moves for every odd order are among those for order 3, where the reach leaves out nothing."""
    at_order_3 = [c.moves.step for c in list_jumps(3, 4)]
    expected = [step for step in at_order_3 if excluded_primes(WholeMoves(step), KINDS["magic"]) == (2,)]
    assert sorted(listed("odd", 4, reach=1)) == sorted(expected)


def test_samples_are_uniform_or_refused(monkeypatch):
    seen = Counter(vectors for seed in range(80) for vectors in listed("odd", reach=2, sample=16, seed=seed))
    chi_squared = sum((count - 20) ** 2 / 20 for count in seen.values())
    assert set(seen) == set(listed("odd", reach=2)) and chi_squared < 100
    assert sorted(listed("odd", reach=2, classes=True, sample=99)) == sorted(listed("odd", reach=2, classes=True))
    monkeypatch.setattr("magic_algebra.jumps.sampling.MISSES", 10_000)
    monkeypatch.setattr(short_moves, "_SHORT_SWEEP", 100)
    with pytest.raises(LimitError, match="too rare"):
        listed(5, 9, reach=1, sample=1, seed=0)


def test_a_fruitless_search_heeds_its_timeout():
    with pytest.raises(TimeUpError):
        listed("any", 8, "nasik", reach=1, timeout=0.05)


@pytest.mark.parametrize(
    "flags, why",
    [
        ("--order odd --dim 9 --reach 5 --kind pandiagonal", "none is at order 3"),
        ("--order any --reach 99 --kind most-perfect", "needs an even order"),
        ("--order any --reach 1 --kind pandiagonal", "within reach 1 is valid at any order above 1"),
        ("--order any --dim 9 --reach 0", "within reach 0"),
        ("--order any --reach 2 --first-move 0,0,0,0,0,2", "begins with this move"),
        ("--order any --reach 1 --first-move 0,0,0,0,1,2", "begins with this move"),
        ("--order odd --reach 5 --first-move 0,0,0,1,1,1", "begins with this move"),
        ("--order odd --reach 5 --first-move 0,0,0,0,5,1", "begins with this move"),
        ("--order any --reach 2 --limit 0", "No combination is listed"),
    ],
)
def test_an_empty_list_says_why(cli, flags, why):
    assert why in cli("jumps", "list", *flags.split(), "--timeout", 20).words


@pytest.mark.parametrize(
    "flags, advice",
    [
        ("--order any", "--reach 2"),
        ("--order odd --dim 3", "--reach 2"),
        ("--order all --reach 1", "--order odd"),
        ("--order even", "--order odd"),
        ("--order any --reach " + "9" * 300, "shorter --reach"),
    ],
)
def test_bad_input_is_told_what_would_work(cli, flags, advice):
    assert advice in cli("jumps", "list", *flags.split(), status=2).words


def test_the_formats_of_whole_moves(cli):
    line = ("jumps", "list", "--order", "any", "--reach", 2, "--first-move", "-2,1", "--kind", "pandiagonal")
    assert (
        '{"moves":{"step":[[-2,1],[1,0]],"block":[[-2,1],[3,-1]]},"excluded_primes":[2,3]}'
        in cli(*line, "--json").words
    )
    assert '"(-2,1) (1,0)","(-2,1) (3,-1)","2 3"' in cli(*line, "--format", "csv").words
    assert "(-2,1) (1,0) (-2,1) (3,-1) 2 or 3" in cli(*line).words
    siamese = next(list_jumps("odd", reach=1, first_move=(-1, 1)))
    assert str(siamese).endswith("orders not divisible by 2")


@pytest.mark.parametrize("order, dim, kind, reach", [(11, 6, "pandiagonal", 4), (17, 4, "nasik", 7)])
def test_a_long_reach_answers_where_the_kind_is_demanding(order, dim, kind, reach):
    """Valid moves of these kinds are too rare for a search within the box."""
    moves = next(list_jumps(order, dim, kind, reach=reach)).moves
    assert all(abs(x) <= reach for move in moves.step for x in move)
    assert check_jumps(moves, kind=kind).valid
