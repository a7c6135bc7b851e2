"""``verify`` on what ``prove`` saves."""

import json

import pytest

from magic_algebra import InputError, prove, verify
from magic_algebra.theorems.statements import ABOUT_3X3
from magic_algebra.views.theorems import theorems_json


@pytest.fixture
def saved():
    return json.loads(json.dumps(theorems_json(prove())))


def entry(saved, name):
    return next(theorem for theorem in saved["theorems"] if theorem["name"] == name)


def test_an_honest_file(saved):
    result = verify(saved)
    assert result.sound and not result.claim_checked
    assert dict(result.theorems) == ABOUT_3X3


@pytest.mark.parametrize(
    "keys, flaw",
    [
        (["proof"], "its proof does not prove 2P = W + Y"),
        (["proof", "certificates"], "its proof does not prove 2P = W + Y"),
        (["formula", "proof", "certificates"], "its formula is 2P = W + Y"),
        (["certificates"], "its certificates are not those of its proof"),
    ],
)
def test_lemma_2_with_parts_of_lemma_3(saved, keys, flaw):
    entry(saved, "lemma-2").update({key: entry(saved, "lemma-3")[key] for key in keys})
    result = verify(saved)
    assert not result.sound and not result.theorems
    assert "lemma-2" in result.theorem_flaw and flaw in result.theorem_flaw


TRUSTED = {"rule": "trusted", "evidence": "solver", "source": "z3"}


@pytest.mark.parametrize(
    "name, change, flaw",
    [
        ("lemma-2", {"proof": None}, "has no proof"),
        ("lemma-2", {"formula": None, "proof": None}, "the file has none"),
        ("lemma-2", {"proof": TRUSTED, "evidence": "solver"}, "on trust"),
        ("lemma-2", {"evidence": "symbolic"}, "the evidence of its proof"),
        ("lemma-2", {"certificates": []}, "its certificates"),
        ("lemma-2", {"name": "lemma-4"}, "its formula is none"),
        ("theorem-1", {"proof": TRUSTED}, "no formula"),
        ("jump-back", {"formula": "pos(1) - pos(max) = block(d)"}, "its formula is"),
        ("jump-back", {"evidence": "certificate"}, "has no proof"),
    ],
)
def test_a_changed_theorem(saved, name, change, flaw):
    entry(saved, name).update(change)
    assert flaw in verify(saved).theorem_flaw


def test_an_empty_proof_gives_exit_code_1(saved, cli, tmp_path):
    entry(saved, "lemma-2")["proof"]["cases"] = []
    (path := tmp_path / "book.json").write_text(json.dumps(saved))
    done = cli("verify", path, "--json", status=1)
    assert not done.json["sound"]
    assert "a case is missing" in done.json["theorem_flaw"]


def test_a_theorem_that_stands_alone(saved):
    lemma = entry(saved, "lemma-2")
    assert [theorem.name for theorem in verify(lemma).theorems] == ["lemma-2"]
    assert not verify(lemma | {"certificates": []}).sound


def test_a_malformed_proof_is_bad_input(saved):
    entry(saved, "lemma-2")["proof"] = {}
    with pytest.raises(InputError):
        verify(saved)


def test_a_file_from_before_the_lean_names(saved):
    for theorem in saved["theorems"]:
        del theorem["formal"], theorem["formal_file"]
    assert dict(verify(saved).theorems) == ABOUT_3X3


def test_format_1_has_certificates_alone(saved):
    for theorem in saved["theorems"]:
        del theorem["formula"], theorem["proof"]
    assert not verify(saved).sound
    result = verify(saved | {"format_version": 1})
    assert result.sound and not result.theorems
