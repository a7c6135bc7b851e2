import unicodedata

import pytest

from magic_algebra import InputError, claim, prove
from magic_algebra.claims.named import is_about_every_order, spelled_out
from magic_algebra.theorems.claim_names import NAMED
from magic_algebra.theorems.statements import FORMULAS

SYMMETRY = "höchste Zahl punktsymmetrisch zur 1"


@pytest.mark.parametrize(
    "typed, name",
    [
        ("satz-1", "theorem-1"),
        ("Satz 2", "theorem-2"),
        ("SATZ_2:", "theorem-2"),
        ("folge-1.1", "corollary-1.1"),
        ("Folge 2.1", "corollary-2.1"),
        ("Folgerung 2,4", "corollary-2.4"),
        ("Lemma 3", "lemma-3"),
        ("die magische Zahl", "magic-constant"),
        ("magische-summe", "magic-constant"),
        ("Kapitel 1", "lo-shu"),
        ("Positionsbestimmung", "jump-position"),
        ("Ruecksprung", "jump-back"),
        ("back", "jump-back"),
        (SYMMETRY, "jump-point-symmetry"),
    ],
)
def test_names_of_theorems(typed, name):
    assert prove(typed)[-1].name == name


def test_a_name_without_quotes(cli):
    theorems = cli("prove", "Satz", "1", "Lemma", "1", "--json").json["theorems"]
    assert [theorem["name"] for theorem in theorems] == ["lemma-1", "theorem-1"]


@pytest.mark.parametrize("typed", ["satz-3", "Folge 21", "Satz", "2", "corner-sum", ""])
def test_no_such_theorem(typed):
    with pytest.raises(InputError, match="unknown theorem"):
        prove(typed)


@pytest.mark.parametrize(
    "typed",
    [
        SYMMETRY,
        SYMMETRY.upper(),
        unicodedata.normalize("NFD", SYMMETRY),
        "hoechste-zahl-punktsymmetrisch-zur-1",
        f"„{SYMMETRY}“",
        "Die größte Zahl liegt immer punktsymmetrisch zur Eins.",
        "daß die höchste Zahl immer punktsymmetrisch zur 1 liegen muß",
        "Punktsymmetrie",
        "point symmetry",
    ],
)
def test_the_claim_on_symmetry(typed):
    assert spelled_out(typed) == "pos(max) = opposite(pos(1))"


@pytest.mark.parametrize(
    "typed", ["Rücksprung", "Der Sprung von der höchsten Zahl zurück zur 1 muß dem letzten move entsprechen."]
)
def test_the_jump_back(typed):
    assert spelled_out(typed) == NAMED["jump-back"].text


@pytest.mark.parametrize("typed", ["höchste Zahl nicht punktsymmetrisch zur 1", "höchste Zahl punktsymmetrisch zur 2"])
def test_another_sentence_is_not_taken_for_that_claim(typed):
    with pytest.raises(InputError, match="no claim is named"):
        spelled_out(typed)


def test_claims_by_german_names():
    assert claim(unicodedata.normalize("NFD", SYMMETRY), order=5).holds == 192
    assert claim("Satz 2").verdict == "proved"
    assert spelled_out("folge-1.1") == FORMULAS["corollary-1.1"]
    assert is_about_every_order("Singly Even") and not is_about_every_order("Satz 2")


def test_a_theorem_without_a_formula_points_to_prove():
    with pytest.raises(InputError, match=r"prove corollary-2\.1"):
        claim("Folge 2.1")


@pytest.mark.parametrize(
    "words, last",
    [
        (SYMMETRY, "jump-point-symmetry"),
        ("magische Zahl", "magic-constant"),
        ("Satz 1 Hilfssatz 3", "lemma-3"),
        ("folge-2-1", "corollary-2.1"),
    ],
)
def test_names_that_a_shell_has_split(words, last):
    assert prove(*words.split())[-1].name == last


def test_all_is_a_name():
    assert prove("all") == prove("alle") == prove()
