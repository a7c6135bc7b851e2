"""The theorems on jumps of each kind: their trials against plain walking, and their checks fed something false."""

from itertools import product

import pytest

from magic_algebra import CheckError, prove
from magic_algebra.core.kinds import KINDS, Rule, directions
from magic_algebra.core.shapes import Shape
from magic_algebra.jumps.census import count_jumps
from magic_algebra.jumps.named import moves_from_row
from magic_algebra.jumps.walking import walked_starts
from magic_algebra.theorems import catalogue, jump_census, jump_kinds, jump_orders
from magic_algebra.theorems.jump_trials import JUMP_KINDS, Trial, row_trials, rows_of_units, trials


def fails(name, message):
    with pytest.raises(CheckError, match=message):
        catalogue.derive.__wrapped__(catalogue.ENTRIES[name])


def test_the_starts_of_a_trial_are_those_of_the_plain_walk():
    small = [trial for trial in row_trials() if trial.shape.size < 400 and trial.shape != Shape(15)]
    for trial, kind in product([*trials()[::40], *small], JUMP_KINDS):
        assert trial.starts_for(kind) == set(walked_starts(trial.moves, (kind,)))


@pytest.mark.parametrize("kind", JUMP_KINDS)
def test_each_kind_is_met_by_some_cube_that_is_tried(kind):
    assert any(trial.starts_for(kind) for trial in row_trials() if trial.shape.dim == 3)


@pytest.mark.parametrize("n, d", [(9, 2), (15, 2), (11, 3), (5, 4)])
def test_the_rows_stand_for_all_rows_of_units(n, d):
    units = [x for x in range(n) if any(x * y % n == 1 for y in range(n))]
    reached = {
        tuple(sorted(min(x * unit % n, -x * unit % n) for x in row))
        for row, unit in product(rows_of_units(Shape(n, d)), units)
    }
    assert reached == {tuple(sorted(min(x, n - x) for x in row)) for row in product(units, repeat=d)}


@pytest.mark.parametrize(
    "module, name, message",
    [
        (jump_kinds, "jump-slice-diagonals", "slice diagonals, for"),
        (jump_kinds, "jump-kinds", "starts, for"),
        (jump_kinds, "jump-existence", "the walks for"),
        (jump_orders, "jump-orders", "orders, for"),
    ],
)
def test_a_wrong_walk(monkeypatch, module, name, message):
    perfect = next(trial for trial in row_trials() if trial.shape.dim == 3 and trial.starts_for("perfect"))
    first, second, *middle, last = perfect.path
    false = Trial(perfect.moves, (first, last, *middle, second))
    monkeypatch.setattr(module, "row_trials", lambda: [false if trial is perfect else trial for trial in row_trials()])
    fails(name, message)


def test_no_broken_slice_diagonals(monkeypatch):
    honest = Trial.starts
    monkeypatch.setattr(
        Trial, "starts", lambda self, rule: set() if rule is Rule.BROKEN_SLICE_DIAGONALS else honest(self, rule)
    )
    fails("jump-slice-diagonals", "broken slice diagonals")


@pytest.mark.parametrize(
    "module, part, false, name, message",
    [
        (jump_kinds, "_period", lambda *_: 1, "jump-kinds", "the magic starts"),
        (jump_kinds, "broken_rule", lambda *_: None, "jump-kinds", "the pandiagonal rows"),
        (jump_kinds, "period", lambda *_: 1, "jump-kinds", "the periods"),
        (jump_kinds, "_exists_by_theorem", lambda *_: True, "jump-existence", "the walks for a pandiagonal"),
        (jump_kinds, "_suits", lambda *_: True, "jump-existence", "the rows for a pandiagonal"),
        (jump_kinds, "why_no_jumps", lambda *_: None, "jump-existence", "the obstacle"),
        (jump_kinds, "model_row", lambda d, _: (1,) * d, "jump-existence", "the model row"),
        (jump_kinds, "_all_symmetric_by_theorem", lambda *_: True, "jump-kind-symmetry", "the walks for"),
        (jump_kinds, "_period", lambda *_: 1, "jump-kind-symmetry", "the rows for"),
        (jump_kinds, "lopsided_recipe", lambda *_: None, "jump-kind-symmetry", "a lopsided"),
        (jump_orders, "excluded_primes", lambda *_: (2,), "jump-orders", "the pandiagonal orders"),
        (jump_orders, "excluded_primes", lambda *_: None, "jump-orders", "the semimagic orders"),
        (jump_orders, "_KNIGHT", jump_orders._SQUARES.moves[0], "jump-orders", "the knight"),
        (jump_census, "count_jumps", lambda n, d, _: count_jumps(n, d), "jump-census", "census of the semimagic"),
    ],
)
def test_a_wrong_part_of_an_argument(monkeypatch, module, part, false, name, message):
    monkeypatch.setattr(module, part, false)
    fails(name, message)


def test_a_start_that_does_not_work(monkeypatch):
    honest = Trial.starts_for
    monkeypatch.setattr(Trial, "starts_for", lambda self, kind: {(0, 0)} if honest(self, kind) else set())
    fails("jump-orders", "the start for every order")


@pytest.mark.parametrize("kind", ["pandiagonal", "perfect"])
def test_the_census_formula_for_cubes_of_other_kinds(kind):
    assert count_jumps(7, 3, kind).bodies
    jump_census._confirm_by_summing(7, 1, 3, kind)


def test_the_example_of_the_knight():
    assert prove("jump-orders")[-1].remarks[-1].text.endswith("orders that are prime to 2 and 3.")


@pytest.mark.slow
@pytest.mark.parametrize("n, d, is_nasik", [(17, 4, True), (49, 3, False)])
def test_the_powers_of_two_at_larger_sizes(n, d, is_nasik):
    trial = Trial.of(moves_from_row(Shape(n, d), [2**i for i in range(d)]))
    for rule in KINDS["nasik"] - {Rule.DIAGONALS}:
        is_magic = all(trial.line_is_magic(v).all() for v in directions(rule, d))
        assert is_magic == (is_nasik or rule is not Rule.BROKEN_DIAGONALS)
