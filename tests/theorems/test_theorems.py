import pickle

import pytest
from oracles import ROOT

from magic_algebra import prove
from magic_algebra.checker.certificates import find_flaw
from magic_algebra.checker.checking import check
from magic_algebra.language.reading import read_statement
from magic_algebra.linear.means import centre_means, corner_means
from magic_algebra.proving.steps import certificates_in
from magic_algebra.theorems.statements import ABOUT_3X3, FORMULAS, MAGIC_3X3, identities_of
from magic_algebra.views.book import book_files


def test_each_theorem_comes_after_those_it_uses_and_says_what_it_rests_on():
    seen = set()
    for theorem in prove():
        assert theorem.steps and seen.issuperset(theorem.uses)
        assert bool(theorem.certificates) == (theorem.evidence == "certificate")
        assert theorem.checked or theorem.certificates
        assert not any(map(find_flaw, theorem.certificates))
        seen.add(theorem.name)
    assert len(seen) == 34


@pytest.mark.parametrize(
    "name, words",
    [
        ("magic-constant", "S = (n^3 + n)/2. In d dimensions, S = n*(n^d + 1)/2"),
        ("Lemma 1", "(1) 2C + E = 4S; (2) M + C + E = 3S; (3) C + 2M = 2S; (4) C - M = S; (5) 3M = S"),
        ("corollary-2.2", "24 of 36 pairs"),
        ("corollary-2.3", "76 of 84 triples"),
    ],
)
def test_statements(name, words):
    assert words in prove(name)[-1].statement


def test_lemma_1_takes_the_classical_route():
    border, rows, diagonals, *_ = ([t.equation.name for t in c.terms] for c in prove("lemma-1")[-1].certificates)
    assert border == ["row 1", "row 3", "column 1", "column 3"]
    assert (rows, diagonals) == (["row 1", "row 2", "row 3"], ["main diagonal", "antidiagonal"])


def test_the_checker_accepts_each_proof_for_the_formula_that_is_shown():
    theorems = prove()
    assert {theorem.name: theorem.formula for theorem in theorems if theorem.formula} == FORMULAS
    assert {theorem.name for theorem in theorems if theorem.proof} == set(ABOUT_3X3)
    for theorem in theorems:
        if theorem.formula:
            assert theorem.formula in " ".join(str(theorem).split())
        if theorem.proof:
            statement = read_statement(theorem.formula, MAGIC_3X3)
            assert check(statement, theorem.proof) == ("proved", theorem.evidence)
            assert certificates_in(statement, theorem.proof) == theorem.certificates


def test_puzzles_use_the_lemmas_as_they_are_stated():
    assert tuple(corner_means()) == identities_of("lemma-2")
    assert tuple(centre_means()) == identities_of("lemma-3")


def test_theorems_can_be_pickled():
    theorems = prove()
    assert list(map(str, pickle.loads(pickle.dumps(theorems)))) == list(map(str, theorems))


@pytest.mark.parametrize("names", [(), ("jump-back",), ("jump-census", "jump-orders")])
def test_each_range_is_told_once(cli, names):
    text = " ".join(cli("prove", *names, "--format", "text").out.split())
    assert text.count("literal walk") == 1
    for theorem in prove(*names):
        assert all(text.count(f"hecked {tried}.") == 1 for tried in theorem.ranges if theorem.evidence == "argument")


def test_the_book_tells_the_ranges_in_its_index_and_json_with_each_theorem(cli):
    assert [name for name, text in book_files(prove()).items() if "literal walk" in text] == ["README.md"]
    assert all("literal walk" in theorem["checked"] for theorem in cli("prove", "jump-back", "--json").json["theorems"])


def test_the_proof_book_is_current():
    generated = [path for path in (ROOT / "proofs").iterdir() if path.name != "lean"]
    committed = {path.name: path.read_text(encoding="utf-8") for path in generated}
    assert committed == book_files(prove()), "run: magic-algebra prove --book proofs"
