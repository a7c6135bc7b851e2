"""Files that releases wrote. If one no longer opens, mend the code and never the sample."""

import json
import re
import sqlite3
from contextlib import closing
from typing import get_args

import pytest
from oracles import ROOT

from magic_algebra import Effort, count_bodies, count_jumps, solve, verify
from magic_algebra.checker.proofs import Settlement

STORED = ROOT / "tests/stored"
CLAIMS = {version: (STORED / f"claims-{version}.jsonl").read_text().splitlines() for version in (1, 2)}


@pytest.mark.parametrize("line", CLAIMS[1] + CLAIMS[2], ids=lambda _: "")
def test_claims_are_sound(line):
    result = verify(file := json.loads(line))
    if file["format_version"] == 1:  # such a claim is decided afresh
        assert result.sound and result.claim_checked == (file["evidence"] != "argument")
    else:
        assert result.sound and result.claim_checked == (file["evidence"] in ("certificate", "symbolic", "witness"))


def test_every_rule_has_a_sample():
    assert len(set(re.findall(r'"rule": ?"([\w-]+)"', "".join(CLAIMS[2])))) == len(get_args(Settlement))


def test_theorems_are_sound():
    first, second = verify(STORED / "theorems-1.json"), verify(STORED / "theorems-2.json")
    assert first.sound and len(first.certificates) == 5
    assert second.sound and "lemma-2" in [theorem.name for theorem in second.theorems]


def test_certificates_are_sound():
    assert verify(STORED / "certificate-1.json").claim_checked
    relations = verify(STORED / "certificates-2.json")  # from discover, mod 3
    assert relations.sound and len(relations.certificates) == 2


CLUES, BLANKS = "* 3 * *; * * * *; * * * 1; * * * *", "* * *; * * *; * * *"
WHOLE = {"positive": True, "integers": True, "count": True}
COUNTS = {
    "enumerate": (lambda effort: count_bodies(4, effort=effort).count, 7040),
    "jumps": (lambda effort: count_jumps(7, 4, effort=effort).bodies, 28834823169792),
    "repeats": (lambda effort: solve(CLUES, line_sum=12, effort=effort, **WHOLE).count, 983),
    "distinct": (lambda effort: solve(BLANKS, line_sum=30, distinct=True, effort=effort, **WHOLE).count, 104),
    "tally": (lambda effort: count_bodies(4, tally="rank(a)", effort=effort).tally, {3: 5120, 4: 1920}),
    "conditions": (lambda effort: count_bodies(4, where="a11 < a44", effort=effort).count, 3520),
    "residues": (lambda effort: count_bodies(3, modulus=11, distinct=True, effort=effort).count, 440),
    "wholes": (
        lambda effort: count_bodies(4, nonnegative=True, line_sum=6, where="a11 <= a12", effort=effort).count,
        2779,
    ),
    "cases": (lambda effort: count_bodies(5, where="a33^2 = 1", effort=effort).classes, 4365792),
}


@pytest.mark.parametrize("name", COUNTS)
def test_checkpoints_resume_with_no_new_part(tmp_path, name):
    count, expected = COUNTS[name]
    with closing(sqlite3.connect(path := tmp_path / name)) as database:
        database.executescript((STORED / f"checkpoint-1-{name}.sql").read_text())
    before = path.read_bytes()
    assert count(Effort(checkpoint=path)) == expected and path.read_bytes() == before
