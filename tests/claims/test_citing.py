"""A verdict on the word of a written proof names the theorems that cover it."""

import re

import pytest

from magic_algebra import claim
from magic_algebra.checker.proofs import Vacuous
from magic_algebra.theorems.catalogue import ENTRIES

SYMMETRY = "highest number point-symmetric to 1"
POSITIONS = {"jump-position", "jump-back"}


@pytest.mark.parametrize(
    "text, order, dim, kind, theorems",
    [
        (SYMMETRY, 7, 3, "perfect", {*POSITIONS, "jump-point-symmetry", "jump-kind-symmetry"}),
        (SYMMETRY, 31, 5, "perfect", {*POSITIONS, "jump-point-symmetry", "jump-kind-symmetry"}),
        (SYMMETRY, 5, 4, "magic", {*POSITIONS, "jump-point-symmetry"}),
        (SYMMETRY, 5, 3, "perfect", {"jump-existence"}),
        (SYMMETRY, 7, 3, "nasik", {"jump-existence"}),
        (SYMMETRY, 9, 2, "pandiagonal", {"jump-existence"}),
        (SYMMETRY, 4, 2, "semimagic", {"jump-axis-lines"}),
        ("jump-back", 11, 3, "nasik", POSITIONS),
        ("not nasik", 7, 3, "magic", {"jump-existence"}),
    ],
)
def test_the_text_and_the_proof_name_the_same_theorems(text, order, dim, kind, theorems):
    verdict = claim(text, order, dim, kind, over="jumps")
    leaf = verdict.proof.proof if isinstance(verdict.proof, Vacuous) else verdict.proof
    assert set(leaf.source.split(", ")) == theorems <= ENTRIES.keys()
    assert set(re.findall(r"\(prove (\S+)\)", " ".join(str(verdict).replace("-\n", "-").split()))) == theorems
