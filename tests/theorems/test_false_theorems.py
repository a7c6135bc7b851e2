"""Each check of a theorem is fed something false, and must stop the proof."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from magic_algebra import Body, CheckError, basis, prove
from magic_algebra.checker.proofs import Trusted
from magic_algebra.core.forms import Form, variables_of
from magic_algebra.core.kinds import Rule
from magic_algebra.core.shapes import Shape
from magic_algebra.jumps.census import count_jumps
from magic_algebra.jumps.named import named_moves
from magic_algebra.jumps.recipes import Recipe, read_moves
from magic_algebra.language.reading import read_statement
from magic_algebra.theorems import (
    catalogue,
    constant,
    givens,
    jump_census,
    jump_lines,
    jump_trials,
    lemmas,
    null_space,
    space,
)
from magic_algebra.theorems.catalogue import ENTRIES
from magic_algebra.theorems.jump_trials import Trial
from magic_algebra.theorems.statements import ABOUT_JUMPS, MAGIC_3X3, identities_of


def fails(name, message, **changes):
    with pytest.raises(CheckError, match=message):
        catalogue.derive.__wrapped__(replace(ENTRIES[name], **changes))


def proof_of(name):
    return prove(name)[-1].proof


def restate(monkeypatch, formula):
    monkeypatch.setattr(catalogue, "statement_of", lambda _: read_statement(formula, MAGIC_3X3))


@pytest.mark.parametrize(
    "wrong, message",
    [
        (lambda: proof_of("lemma-3"), "not known"),
        (lambda: replace(proof_of("lemma-2"), branches=proof_of("lemma-3").branches), "a case is missing"),
        (lambda: replace(proof_of("lemma-2"), branches=()), "a case is missing"),
        (lambda: replace(proof_of("lemma-2"), branches=proof_of("lemma-2").branches[1:]), "a case is missing"),
        (lambda: None, "follows no rule"),
        (lambda: Trusted("argument", "the book"), "does not prove"),
    ],
    ids=["Lemma 3's", "Lemma 3's cases", "empty", "a corner short", "none", "on trust"],
)
def test_lemma_2_with_another_proof(wrong, message):
    fails("lemma-2", message, method=replace(ENTRIES["lemma-2"].method, find=lambda _: wrong()))


def test_a_theorem_with_a_formula_cannot_do_without_a_tree():
    fails("lemma-2", "no proof tree", method=givens.one_given)


@pytest.mark.parametrize(
    "name, formula, message",
    [
        ("lemma-2", "2P = Q + U", "no proof was found"),
        ("lemma-1", "2C + E = 4S and M + C + E = 3S and C + 2M = 2S and C - M = S and 2M = S", "do not add up"),
        ("lemma-1", "2C + E = 4S and M + C + E = 3S and C + 2M = 2S and C - M = S and 3M = S and C = E", "missing"),
        ("corollary-1.1", "3M = S", "the formula speaks of"),
        ("lemma-3", "2P = W + Y", "3M = S less each line"),
        ("theorem-2", "X = 2M - R and Z = 2M - P", "as form"),
    ],
)
def test_a_formula_that_is_false_or_says_something_else(monkeypatch, name, formula, message):
    restate(monkeypatch, formula)
    fails(name, message)


def test_a_wrong_route(monkeypatch):
    monkeypatch.setitem(lemmas._DIFFERENCES, 5, (4, 3))
    fails("lemma-1", "do not add up")


def test_an_identity_that_the_groups_cannot_say():
    with pytest.raises(CheckError, match="in the letters"):
        lemmas.lemma_1(prove("lemma-2")[-1].certificates)


N, ORDER = constant._LAST, constant._ORDER


@pytest.mark.parametrize(
    "claim, false, message",
    [
        ("_TOTAL", N * (N + 1) / 2 + 1, "no numbers"),
        ("_TOTAL", N * (N - 1) / 2, "sum of 1..N"),
        ("_OF_SQUARES", (ORDER**3 - ORDER) / 2, "of squares"),
        ("_OF_BODIES", ORDER * (ORDER**2 + 1) / 2, "in d dimensions"),
    ],
)
def test_a_wrong_magic_constant(monkeypatch, claim, false, message):
    monkeypatch.setattr(constant, claim, false)
    fails("magic-constant", message)


def test_squares_with_a_fixed_sum_are_no_vector_space(monkeypatch):
    monkeypatch.setattr(space, "MAGIC_3X3", MAGIC_3X3.normal(Shape(3)))
    fails("theorem-1", "is linear")


def with_forms(change):
    return replace(basis(3), forms={cell: change(cell, form) for cell, form in basis(3).forms.items()})


M, B = Form.of("M"), Form.of("B")
ONE_CORNER = dict.fromkeys(variables_of(Shape(3)), 0) | {(0, 0): 1}
NOT_MAGIC = with_forms(lambda cell, form: M if cell == (2, 2) else form)


@pytest.mark.parametrize(
    "module, name, false, message",
    [
        (lemmas, "lemma-2", NOT_MAGIC, "on form"),
        (space, "theorem-2", NOT_MAGIC, "add up to the general form"),
        (space, "theorem-2", with_forms(lambda _, form: form.substitute({"B": -B})), "B clears its cell"),
        (space, "theorem-2", with_forms(lambda _, form: 2 * form), "A clears its cell"),
        (givens, "corollary-2.1", NOT_MAGIC, "fixes no other"),
        (givens, "corollary-2.2", NOT_MAGIC, "the pair"),
        (givens, "corollary-2.3", NOT_MAGIC, "the triples"),
    ],
)
def test_a_wrong_general_form(monkeypatch, module, name, false, message):
    monkeypatch.setattr(module, "plain_space", lambda _: false)
    fails(name, message)


@pytest.mark.parametrize("name", ["corollary-2.2", "corollary-2.3"])
def test_the_links_of_one_lemma_are_not_enough(monkeypatch, name):
    monkeypatch.setattr(givens, "identities_of", lambda _: identities_of("lemma-3"))
    fails(name, "the pair|the triples")


@pytest.mark.parametrize(
    "module, part, false, name, message",
    [
        (space, "_ONES", 2 * basis(3).basis[0], "corollary-1.1", "the formula speaks of"),
        (space, "_ONES", Body([[1, 1, 1], [1, 1, 1], [1, 1, 0]]), "theorem-2", "are magic"),
        (space, "_ZEROS", basis(3).basis[0], "theorem-2", "the zero square"),
        (space, "_SECOND_CHOICE", {}, "theorem-2", "fix the square"),
        (space, "_SECOND_CHOICE", {(0, 2): 1}, "theorem-2", "clears its cell"),
        (space, "readings_of", lambda _: {"M": Form.of((0, 0))}, "theorem-2", "read off"),
        (space, "null_space", lambda: (*null_space.null_space(), ONE_CORNER), "theorem-2", "as many dimensions"),
        (space, "null_space", lambda: [ONE_CORNER] * 3, "theorem-2", "null space has form"),
        (null_space, "null_space", lambda: [ONE_CORNER], "lemma-1", "on the null space"),
        (null_space, "null_space", lambda: [ONE_CORNER], "lemma-3", "on the null space"),
        (givens, "_DISTINCT_PARAMETERS", {"M": 5, "A": 1, "B": 1}, "corollary-2.1", "nine different"),
        (givens, "_SMALL_NUMBERS", (0, 1), "corollary-2.2", "just those zeros"),
        (givens, "_WHOLE_GIVENS", {(0, 0): 8, (0, 1): 1, (0, 2): 6}, "corollary-2.3", "force fractions"),
        (givens, "_WHOLE_GIVENS", {(0, 0): 1, (1, 1): 0, (2, 2): 0}, "corollary-2.3", "still has a letter"),
        (givens, "_PUZZLE", {(0, 0): 15, (0, 2): 35, (1, 0): 50, (2, 0): 26}, "corollary-2.4", "has its givens"),
    ],
)
def test_a_wrong_part_of_the_lesson(monkeypatch, module, part, false, name, message):
    monkeypatch.setattr(module, part, false)
    fails(name, message)


def test_a_wrong_elimination(monkeypatch):
    honest = givens.eliminate
    monkeypatch.setattr(givens, "eliminate", lambda *args: {v: form + 1 for v, form in honest(*args).items()})
    fails("corollary-2.4", "M from")


def magic_trial():
    return next(trial for trial in jump_trials.filling_trials() if trial.shape == Shape(5) and trial.magic_starts)


def swapped(trial):
    """The walk with 2 and the highest number in each other's place."""
    first, second, *middle, last = trial.path
    return Trial(trial.moves, (first, last, *middle, second))


@pytest.mark.parametrize(
    "name, message",
    [
        ("jump-position", "positions, for"),
        ("jump-line-sums", "lines, for"),
        ("jump-axis-lines", "axis lines, for"),
        ("jump-back", "jump back, for"),
    ],
)
def test_a_wrong_walk(monkeypatch, name, message):
    monkeypatch.setattr(jump_lines, "filling_trials", lambda: [swapped(magic_trial())])
    fails(name, message)


def test_a_walk_that_stops_short(monkeypatch):
    trial = magic_trial()
    monkeypatch.setattr(jump_lines, "trials", lambda: [Trial(trial.moves, trial.path[:-1])])
    fails("jump-filling", "filling, for")


def test_units_at_an_even_order(monkeypatch):
    monkeypatch.setattr(jump_lines, "filling_trials", lambda: [SimpleNamespace(shape=Shape(4), rows=[[1, 1], [1, 3]])])
    fails("jump-axis-lines", "no even order")


def test_no_broken_diagonals(monkeypatch):
    honest = Trial.starts
    monkeypatch.setattr(
        Trial, "starts", lambda self, rule: set() if rule is Rule.BROKEN_DIAGONALS else honest(self, rule)
    )
    fails("jump-diagonals", "broken diagonals, for")


SIAMESE = Recipe(*named_moves("siamese", 5))
ALIKE = SimpleNamespace(moves=SimpleNamespace(step=[(1, 0)], block=[(1, 0)]))


@pytest.mark.parametrize(
    "module, part, false, name, message",
    [
        (jump_lines, "check_jumps", lambda _: SimpleNamespace(starts=()), "jump-diagonals", "the starts, for"),
        (jump_lines, "common_factor", lambda *_: 1, "jump-diagonals", "number of starts"),
        (jump_lines, "_siamese", lambda: ALIKE, "jump-back", "notations differ"),
        (Shape, "opposite", lambda _, cell: cell, "jump-point-symmetry", "one symmetric start"),
        (jump_census, "diagonal_lcm", lambda _, n: n, "jump-point-symmetry", "at order 5, dimension 2"),
        (jump_census, "count_jumps", lambda *_: count_jumps(3), "jump-census", "the census of"),
        (jump_census, "plain_moebius_sum", lambda *_, bodies: 0, "jump-census", "the sum for"),
    ],
)
def test_a_wrong_part_of_an_argument(monkeypatch, module, part, false, name, message):
    jump_trials.filling_trials()
    monkeypatch.setattr(module, part, false)
    fails(name, message)


@pytest.mark.parametrize("recipe", [None, SIAMESE, Recipe(read_moves("0,1; 1,1", 5), (0, 0))])
def test_a_counterexample_that_is_none(monkeypatch, recipe):
    monkeypatch.setattr(jump_census, "lopsided_recipe", lambda *_: recipe)
    with pytest.raises(CheckError):
        jump_census._lopsided_square()


@pytest.mark.parametrize(
    "name, formula",
    [
        ("jump-back", "pos(1) - pos(max) = block(d)"),
        ("jump-point-symmetry", "pos(max) = opposite(pos(1))"),
        ("jump-point-symmetry", "pos(max) = opposite(pos(1)) iff pandiagonal"),
    ],
)
def test_a_false_formula_about_jumps(monkeypatch, name, formula):
    monkeypatch.setitem(ABOUT_JUMPS, name, formula)
    fails(name, r"pos\(max\)")


def test_the_formulas_about_jumps_meet_magic_bodies():
    jump_trials.confirm_on_trials("magic and normal")
    with pytest.raises(CheckError):
        jump_trials.confirm_on_trials("d = 2")
