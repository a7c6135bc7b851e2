"""``verify`` confirms what a file states, and nothing else."""

import json
import re
from contextlib import suppress
from copy import deepcopy
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement

import pytest
from oracles import SYMMETRY

from magic_algebra import InputError, LimitError, TimeUpError, claim, verify
from magic_algebra.claims.every_order.posing import OpenQuestion
from magic_algebra.views.claims import verdict_json

CLAIMS = {
    "equation": ("corners = S", {"order": 4}),
    "normal": ("a22 = 5", {"over": "normal"}),
    "logic": ("a11 > a22 implies a33 < a22", {}),
    "polynomial": ("magic(inverse(a))", {}),
    "cases": ("P <= M and Z <= M implies P = M", {}),
    "squares": ("PZ <= M^2", {}),
    "multipliers": ("PQ = 1 implies PQR = R", {}),
    "multiple": ("odd(Q) implies odd(U + 2P*Q)", {"integers": True}),
    "fraction": ("S != 16", {"integers": True}),
    "rounding": ("P > 0 implies 2P >= 2", {"integers": True}),
    "definition": ("min(P, Z) <= M", {}),
    "distinct sum": ("P + Q >= 3", {"integers": True, "positive": True, "distinct": True}),
    "rank": ("eigenvalue(S, a)", {}),
    "residues": ("S = 0", {"modulus": 3}),
    "letters": ("(x*a + b)[1,1] + (x*a + b)[3,3] = 2(x*M + b22)", {}),
    "solver": ("P^4 + Q^4 >= P^3 Q", {}),
    "vacuous": ("M = 1 and S = 4 implies P = 7", {}),
    "refuted": ("corners = S", {"order": 5}),
    "range": ("centre = S/n", {"order": range(3, 6), "kind": "associative"}),
    "refuted range": ("corners = S", {"order": range(3, 6)}),
    "jumps": (SYMMETRY, {"order": 5}),
    "huge": (SYMMETRY, {"order": 10**9 + 1}),
    "refuted everywhere": (SYMMETRY, {"dim": 2}),
    "search": ("a11 != 1", {"over": "normal"}),
    "theorem": ("jump-back", {}),
    "undecided": ("P^2 != 2", {}),
}
UNCONFIRMED = {"search", "solver", "theorem", "undecided"}


@cache
def _saved(name):
    text, options = CLAIMS[name]
    return json.loads(json.dumps(verdict_json(claim(text, **options))))


def saved(name):
    return deepcopy(_saved(name))


@pytest.mark.parametrize("name", CLAIMS)
def test_an_honest_file_is_sound(cli, tmp_path, name):
    (path := tmp_path / "claim.json").write_text(json.dumps(saved(name)))
    result = cli("verify", path, "--json", status=3 if name in UNCONFIRMED else 0).json
    assert result["sound"] and result["claim_checked"] == (name not in UNCONFIRMED)
    assert cli("verify", path, status=None).out.startswith("Sound") == (name not in UNCONFIRMED)


@pytest.mark.parametrize("name", CLAIMS)
def test_no_key_can_be_changed_to_something_false(name):
    honest = saved(name)
    changes = [{"verdict": other} for other in ("proved", "refuted", "vacuous", "undecided", "skipped")]
    changes += [{"evidence": other} for other in ("certificate", "symbolic", "witness", "exhaustive", "argument", None)]
    changes += [{"read_as": f"not ({honest['read_as']})"}, {"order": 7, "dim": 2}, {"order": 3, "dim": 3}]
    changes += [{"kinds": ["semimagic"]}, {"domain": "normal" if honest["domain"] == "space" else "space"}]
    changes += [{"domain_text": "all real magic bodies of order 3 to 9 in dimension 2"}]
    for change in changes:
        if honest | change != honest and (name, *change) != ("undecided", "read_as"):
            result = verify(honest | change)
            assert not result.claim_checked, change
            assert not result.sound, change


def changes_to(part):
    """Each way to spoil one value of a proof, or with None to drop one item: its container, its key and the value."""
    for key, value in list(part.items() if isinstance(part, dict) else enumerate(part)):
        if isinstance(value, dict | list):
            yield from changes_to(value)
        if isinstance(part, list):
            if not isinstance(value, dict) or "variable" not in value:  # a solved cell may be idle
                yield part, key, None
        elif isinstance(value, bool):
            yield part, key, not value
        elif isinstance(value, int):
            yield part, key, value + 1
        elif isinstance(value, str):
            yield part, key, str(Fraction(value) + 1) if re.fullmatch(r"[-\d/]+", value) else "a[1,1] = 77"


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "equation",
        "logic",
        "cases",
        "squares",
        "multipliers",
        "vacuous",
        "fraction",
        "rounding",
        "definition",
        "distinct sum",
        "residues",
        *(pytest.param(name, marks=pytest.mark.slow) for name in ("multiple", "rank", "letters")),
    ],
)
def test_no_value_of_a_proof_can_be_changed(name):
    file, accepted = saved(name), []
    changes = list(changes_to(file["proof"]))
    for part, key, value in changes:
        honest = part.copy()
        part.pop(key) if value is None else part.update({key: value})
        with suppress(InputError):
            if verify(file).sound:
                accepted.append((key, value))
        part.clear()
        part.extend(honest) if isinstance(part, list) else part.update(honest)
    assert len(changes) > 15 and accepted == [] and verify(file).claim_checked


@pytest.mark.parametrize("name", ["equation", "polynomial", "cases", "squares", "range", "multiple", "rank", "letters"])
def test_a_proof_is_checked_without_any_search(monkeypatch, name):
    file = saved(name)
    monkeypatch.setattr("magic_algebra.claims.methods.METHODS", ())
    assert verify(file).claim_checked


@pytest.mark.parametrize("evidence", ["solver", "exhaustive", "argument"])
def test_a_false_claim_is_not_taken_on_trust(evidence):
    proof = {"rule": "trusted", "evidence": evidence, "source": "z3"}
    assert (
        "is refuted" in verify(saved("solver") | {"read_as": "P = Q", "evidence": evidence, "proof": proof}).claim_flaw
    )


def drop_the_refuted_rows(file):
    file.update(rows=file["rows"][1:2], verdict="proved", evidence="certificate", counterexample=None)


def skip_the_refuted_rows(file):
    for row in file["rows"][::2]:
        row.update(verdict="skipped", evidence=None, counterexample=None)
    file.update(verdict="proved", evidence="certificate", counterexample=None)


def restate(file, text):
    for part in (file, *file.get("rows", ())):
        part["read_as"] = text


@pytest.mark.parametrize(
    "name, spoil",
    [
        ("equation", lambda file: file["certificates"][0]["terms"][0].update(weight="17")),
        ("equation", lambda file: file["certificates"][0]["terms"].pop()),
        ("equation", lambda file: file["certificates"][0].update(identity="a[1,1] - S")),
        ("equation", lambda file: file["certificates"][0].update(kinds=["semimagic"])),
        (
            "equation",
            lambda file: (c := file["certificates"][0]).update(terms=[{"weight": "1", "equation": c["identity"]}]),
        ),
        ("equation", lambda file: file.update(certificates=[])),
        ("equation", lambda file: file.update(proof=None)),
        ("equation", lambda file: file.update(proof=saved("logic")["proof"])),
        ("equation", lambda file: file.update(format_version=1, read_as="corners = 2S")),
        ("equation", lambda file: file.update(read_as="corners > S")),
        ("equation", lambda file: file.update(read_as="a[1,1] = S", evidence="symbolic")),
        ("equation", lambda file: file.update(order=5, domain_text="all real magic squares of order 5")),
        ("normal", lambda file: file.update(domain="space", domain_text="all real magic squares of order 3")),
        ("polynomial", lambda file: file.update(assumptions=[])),
        ("refuted", lambda file: file["counterexample"]["cells"][1].reverse()),
        ("refuted", lambda file: file.update(counterexample=saved("refuted range")["counterexample"])),
        ("range", lambda file: restate(file, "a[2,2] = S/n")),
        ("range", lambda file: file["rows"][2].update(read_as="row(1) = S")),
        ("range", lambda file: file.update(rows=[])),
        ("refuted range", drop_the_refuted_rows),
        ("refuted range", skip_the_refuted_rows),
        ("refuted", lambda file: file.update(holds="9", total="7")),
        ("jumps", lambda file: file.update(holds="193")),
        ("jumps", lambda file: file["counterexample"].update(start=[1, 1])),
        ("huge", lambda file: file["counterexample"].update(moves={"step": [[0, 1], [1, 1]]})),
        ("refuted everywhere", lambda file: file["rows"][1].update(verdict="proved", counterexample=None)),
    ],
)
def test_a_file_that_was_tampered_with_is_unsound(name, spoil):
    spoil(file := saved(name))
    assert not verify(file).sound and not verify({"gathered": [file]}).sound


@pytest.mark.parametrize(
    "change",
    [
        {"kinds": 4},
        {"kinds": [4]},
        {"order": "4"},
        {"dim": None},
        {"read_as": 7},
        {"verdict": "true"},
        {"domain": []},
        {"rows": [1]},
        {"counterexample": {"order": 4, "cells": [[1, 2], 3]}},
        {"counterexample": {"order": 4, "moves": {"step": [[None]]}}},
        {"total": "many"},
        {"proof": []},
        {"proof": {"rule": "magic"}},
        {"proof": {"rule": "cases", "on": 1, "cases": []}},
        {"every_order_in": [1]},
    ],
)
def test_a_malformed_claim_is_bad_input(change):
    with pytest.raises(InputError):
        verify(saved("equation") | change)


@pytest.mark.parametrize(
    "change", [{"format_version": 3}, {"order": "4"}, {"terms": 5}, {"identity": "a[1,1]^2"}, {"order": 10**6}]
)
def test_a_malformed_certificate_is_bad_input(change):
    with pytest.raises(InputError):
        verify(saved("equation")["certificates"][0] | change)


def test_certificates_without_a_claim(cli, tmp_path):
    cli("prove", "lemma-2", "--out", path := tmp_path / "lemma.json")
    result = cli("verify", path, "--json").json
    assert result["sound"] and result["checked"] and not result["claim_checked"]


def as_release_1_0(file):
    for part in (file, *file.get("rows", ())):
        del part["scope"], part["proof"]
        part["format_version"] = 1
    return file


def range_of_release_1_0(text, orders, rows):
    """A table that says proved. Each row is a claim of its own, or None for one that was skipped."""
    file = as_release_1_0(verdict_json(claim("S = S", orders)))
    for row, own in zip(file["rows"], rows, strict=True):
        row.update(read_as=own or text)
        if own is None:
            row.update(verdict="vacuous", domain_text="no bodies", evidence=None)
    return file | {"read_as": text}


def test_the_rows_of_release_1_0_may_differ_in_the_centre_alone():
    text = "a[1,1] + a[3,3] = 2*a[2,2]"
    assert "not about" in verify(range_of_release_1_0(text, [3, 4], [text, "a[1,1] + a[1,1] = 2*a[1,1]"])).claim_flaw
    centres = ["a[2,2] = a[2,2]", "a[3,3] = a[3,3]"]
    assert verify(range_of_release_1_0(centres[0], [3, 5], centres)).claim_checked


def test_a_row_that_release_1_0_skipped_or_called_vacuous_is_looked_into():
    text = "a[1,1] + a[1,4] + a[4,1] + a[4,4] = S"
    assert "no verdict for a square of order 10" in verify(range_of_release_1_0(text, [4, 10], [text, None])).claim_gap
    text = "n = 3 or a[1,1]^2 != 2"
    file = range_of_release_1_0(text, [3, 4], [text, text])
    file["rows"][1]["verdict"] = "vacuous"
    assert "did not settle" in verify(file).claim_gap


def test_a_small_file_cannot_ask_for_a_huge_check():
    proof = {"rule": "cases", "on": {"formula": "magic(a)", "truth": False}, "cases": []}
    huge = {"read_as": "magic(a)", "order": 20000, "domain_text": "all real magic squares of order 20000"}
    with pytest.raises(LimitError):
        verify(saved("equation") | huge | {"proof": proof})
    file = saved("squares")
    names = combinations_with_replacement([f"a[{i},{j}]" for i in "123" for j in "123"], 6)
    file["proof"]["proof"]["products"][1]["root"] = {"*".join(monomial): "1" for monomial in names}
    assert "too large" in verify(file).claim_flaw


def test_a_proof_for_one_order_that_release_1_0_spread_over_a_range_is_unsound():
    file = as_release_1_0(verdict_json(claim("corners = 4S/n", range(3, 6))))
    file["rows"][2].update(verdict="vacuous", domain_text="no bodies", evidence=None, counterexample=None)
    file.update(verdict="proved", evidence="certificate", counterexample=None)
    assert "order 5 its claim is refuted" in verify(file).claim_flaw


@pytest.mark.parametrize(
    "text, change",
    [
        ("S = 0 implies magic(inverse(a))", {"verdict": "proved"}),
        ("a11 != 0 or 1/a11 = a11", {"evidence": "symbolic"}),
        ("3centre = S", {"assumptions": ["pigs fly"]}),
        ("3centre = S", {"holds": "3", "total": "99"}),
    ],
)
def test_what_is_excused_in_release_1_0_is_not_in_new_files(text, change):
    assert not verify(verdict_json(claim(text)) | change).sound


def test_the_rows_of_a_new_file_share_their_cells():
    file = saved("range")
    restate(file, "a[2,2] = S/n")
    file["rows"][1:] = [file["rows"][2] | {"read_as": "a[3,3] = S/n"}]
    assert "not about" in verify(file).claim_flaw


def test_a_file_with_dimensions_that_were_not_reached_is_sound(monkeypatch):
    meaning = OpenQuestion.meaning

    def only_squares(asked):
        if asked.dim > 2:
            raise TimeUpError
        return meaning(asked)

    monkeypatch.setattr(OpenQuestion, "meaning", only_squares)
    verdict = claim("odd(n) and magic", dim=[2, 3], over="jumps")
    assert verdict.read_as == "odd(n) and magic(a)" and verify(verdict_json(verdict)).sound
