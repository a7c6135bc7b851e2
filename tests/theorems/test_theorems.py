import pytest
from oracles import ROOT

from magic_algebra import CheckError, prove
from magic_algebra.checker.certificates import find_flaw
from magic_algebra.core.forms import Form
from magic_algebra.theorems import jump_lines, jump_trials, lemmas
from magic_algebra.views.theorems import book


def test_each_theorem_comes_after_those_it_uses_and_says_what_it_rests_on():
    seen = set()
    for theorem in prove():
        assert theorem.steps and seen.issuperset(theorem.uses)
        assert bool(theorem.certificates) == (theorem.evidence == "certificate")
        assert theorem.checked or theorem.certificates
        assert not any(map(find_flaw, theorem.certificates))
        seen.add(theorem.name)
    assert len(seen) == 19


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


def test_a_false_lemma_is_not_printed(monkeypatch):
    false = 2 * Form.of((0, 0)) - Form.of((0, 1), (1, 0))
    monkeypatch.setattr(lemmas, "corner_means", lambda: [false])
    with pytest.raises(CheckError):
        lemmas.lemma_2()
    with pytest.raises(CheckError):
        lemmas._substituted(false)


@pytest.mark.parametrize("derive", [jump_lines.position, jump_lines.line_sums, jump_lines.jump_back])
def test_a_wrong_walk_stops_an_argument(monkeypatch, derive):
    trial = jump_trials.filling_trials()[-1]
    wrong = jump_trials.Trial(trial.moves, (trial.path[0], trial.path[-1], *trial.path[2:-1], trial.path[1]))
    monkeypatch.setattr(jump_lines, "filling_trials", lambda: [wrong])
    with pytest.raises(CheckError):
        derive()


def test_the_proof_book_is_current():
    committed = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "proofs").iterdir()}
    assert committed == book(prove()), "run: magic-algebra prove --book proofs"
