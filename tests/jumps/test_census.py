import pytest
import sympy

from magic_algebra import CheckError, Effort, LimitError, Shape, count_jumps, jump_formula, tabulate_jumps
from magic_algebra.core.kinds import rules_of
from magic_algebra.jumps import census, subspaces
from magic_algebra.jumps.moebius import plain_moebius_sum
from magic_algebra.jumps.walking import walked_census

KINDS = ["semimagic", "magic", "associative", "pandiagonal", "perfect", "nasik"]


def counts(*args, **options):
    found = count_jumps(*args, **options)
    return found.combinations, found.bodies


@pytest.mark.parametrize(
    "n, d, expected",
    [
        (15, 2, (1536, 11776)),
        (25, 2, (120000, 21252800)),
        (9, 3, (3779136, 48009024)),
        (101, 3, (989998020000000000, 904655150466422400000000)),
        (7, 4, (2345776899840, 28834823169792)),
        (5, 5, (841584664903680, 841584664903680)),
        (7, 5, (23737425197172387840, 33826405866394521600)),
        (10, 60, (0, 0)),
    ],
)
def test_known_counts(n, d, expected):
    assert counts(n, d) == expected


def test_order_three_by_dimension():
    assert [row.classes for row in tabulate_jumps(3, range(2, 7))] == [1, 4, 58, 2992, 543328]


@pytest.mark.parametrize("kind", KINDS[:4])
@pytest.mark.parametrize("n", [1, 2, 3, 4, 5])
def test_against_the_walk(n, kind):
    assert counts(n, kind=kind) == walked_census(Shape(n), (kind,))


def against_the_plain_sum(p, k, d, kind):
    assert counts(p**k, d, kind) == tuple(
        plain_moebius_sum(p, k, d, rules_of([kind]), bodies) for bodies in (False, True)
    )


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("p, k, d", [(3, 3, 2), (5, 2, 2), (3, 2, 3), (7, 1, 3), (11, 1, 3), (3, 2, 4)])
def test_against_the_plain_sum(p, k, d, kind):
    against_the_plain_sum(p, k, d, kind)


@pytest.mark.slow
@pytest.mark.parametrize(
    "p, k, d, kind",
    [
        (5, 2, 4, "magic"),
        (3, 3, 4, "magic"),
        (7, 1, 4, "pandiagonal"),
        (7, 1, 4, "magic"),
        (3, 2, 5, "magic"),
        (3, 1, 6, "magic"),
        (7, 2, 3, "perfect"),
    ],
)
def test_against_the_plain_sum_further(p, k, d, kind):
    against_the_plain_sum(p, k, d, kind)


@pytest.mark.parametrize(
    "n, kind",
    [
        (27, "magic"),
        (125, "magic"),
        pytest.param(1009, "magic", marks=pytest.mark.slow),
        (121, "perfect"),
        (101, "nasik"),
    ],
)
def test_the_closed_form_against_the_sum_over_subspaces(monkeypatch, n, kind):
    closed = counts(n, 3, kind)
    monkeypatch.setattr(census, "_has_closed_form", lambda _: False)
    assert counts(n, 3, kind) == closed


@pytest.mark.parametrize("n, d", [(11, 4), (3, 7), (5, 5)])
def test_the_kernel_compiled_interpreted_and_in_small_parts(monkeypatch, n, d):
    monkeypatch.setattr(subspaces, "_INTERPRETED", 10**9)
    interpreted = counts(n, d)
    monkeypatch.setattr(subspaces, "_INTERPRETED", 0)
    monkeypatch.setattr(subspaces, "_PART_WORK", 2000)
    assert counts(n, d) == interpreted


def test_the_formula():
    p = sympy.Symbol("p")
    assert sympy.expand(jump_formula().bodies - (p - 1) ** 3 * (p**3 - 6 * p**2 + 10 * p - 2)) == 0
    assert jump_formula(3).bodies.subs(p, 101) == 904655150466422400000000


def test_a_wrong_formula_is_caught(monkeypatch):
    monkeypatch.setattr(census, "closed_count", lambda *args: args[2] ** 4)
    with pytest.raises(CheckError):
        jump_formula()


def test_what_is_out_of_reach_is_refused_skipped_or_partial():
    with pytest.raises(LimitError, match="estimate"):
        count_jumps(101, 26)
    with pytest.raises(LimitError, match="even with --force"):
        count_jumps(3, 40, effort=Effort(force=True))
    (skipped,) = tabulate_jumps(3, 12, skip_after=3)
    assert skipped.bodies is None and skipped.note.endswith("--order 3 --dim 12 --force")
    assert not count_jumps(3, 11, effort=Effort(timeout=0.1)).complete
