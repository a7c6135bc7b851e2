"""Claims over other numbers than the reals, and claims about several bodies."""

import json
import shlex
from fractions import Fraction

import pytest
from oracles import is_of_kind

from magic_algebra import InputError, claim, verify
from magic_algebra.claims.examples import EXAMPLES


def ask(cli, line, status):
    return cli("claim", *shlex.split(line), "--json", status=status).json


def flat(cells):
    return [x for item in cells for x in flat(item)] if isinstance(cells, list) else [Fraction(cells)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "line, evidence",
    [
        ("'3 divides S' --integers", "certificate"),
        ("'a12 <= 2centre' --nonnegative", "certificate"),
        ("'a33 = 7' --where 'a11 = 3' --sum 15", "certificate"),
        ("'a33 = 7' --grid '3 * *; * 5 *; * * *'", "certificate"),
        ("'S = 3centre' --modulus 5", "certificate"),
        ("'magic(x*a + y*b)' --order 4", "symbolic"),
        ("'a*b = b*a' --where 'a = transpose(a)'", "symbolic"),
        ("'count(x < centre for x in a) = 4' --distinct", "certificate"),
        ("'all(count(odd(a[i,j]) for j) = 2 for i)' --order 4 --normal", "exhaustive"),
        ("'S >= 177' --numbers primes:120", "exhaustive"),
        ("'gcd(a11, b11) >= 2' --normal", "exhaustive"),
        ("'a11 = 1 and a12 = 2 and a13 = 3 implies a14 = 99' --order 5 --normal", None),
        ("'not pandiagonal' --order 6 --normal", "certificate"),
        ("'not (pandiagonal or associative)' --order 10 --normal", "certificate"),
        ("'not perfect' --order 4 --dim 3 --normal", None),
        ("'not nasik' --order 7 --dim 3 --over jumps", "argument"),
        ("'not nasik' --order 5 --dim 3 --normal", "exhaustive"),
        ("'pos(max) = opposite(pos(1))' --order 5 --where associative", "exhaustive"),
    ],
)
def test_a_true_claim_is_proved_and_its_file_stands(cli, line, evidence):
    saved = ask(cli, line, 0)
    assert evidence in (None, saved["evidence"])
    checked = verify(saved)
    assert checked.sound and checked.claim_checked == (saved["evidence"] in ("certificate", "symbolic"))


@pytest.mark.parametrize(
    "line, fits",
    [
        ("'even(S)' --order 4 --integers", lambda a: sum(a[:4]) % 2 == 1 and max(map(abs, a)) < 40),
        ("'S != 7' --order 5 --integers", lambda a: sum(a[:5]) == 7 and max(map(abs, a)) < 50),
        ("'S >= 18' --integers --positive --distinct", lambda a: sorted(a) == list(range(1, 10))),
        ("'P < 1' --positive --sum 2", lambda a: min(a) > 0 and sum(a) == 6 and a[0] >= 1),
        ("'P != 1' --integers --nonnegative --sum 3000", lambda a: min(a) >= 0 and sum(a) == 9000 and a[0] == 1),
        ("'P*Q != 391' --integers --distinct", lambda a: a[0] * a[1] == 391 and len(set(a)) == 9),
        ("'not prime' --integers --positive --distinct", lambda a: len(set(a)) == 9 and max(a) < 400),
        ("'P = Q' --numbers 0,0.5,1 --repeats", lambda a: a[0] != a[1] and set(a) <= {0, 0.5, 1}),
        ("'a11 != 7 or a55 != 3' --order 5 --normal", lambda a: (a[0], a[24]) == (7, 3)),
        ("'not pandiagonal' --order 4 --dim 3 --normal", lambda a: sorted(a) == list(range(1, 65))),
        ("'not pandiagonal' --order 11 --dim 3 --over jumps", lambda a: len(set(a)) == 11**3),
    ],
)
def test_a_counterexample_lies_in_the_domain(cli, line, fits):
    saved = ask(cli, line, 1)
    assert fits(flat(saved["counterexample"]["cells"])) and verify(saved).claim_checked


def test_a_counterexample_mod_a_prime():
    cells = claim("S = 0", modulus=5).counterexample.body.values()
    assert set(cells) <= set(range(5)) and sum(cells[:3]) % 5 == sum(cells[::4]) % 5 != 0


def test_a_counterexample_has_its_further_bodies_and_parameters(cli):
    example = claim("magic(x*a*b)", integers=True, positive=True).counterexample
    assert is_of_kind(example.further["b"].tolist()) and min(example.further["b"].values()) > 0
    assert example.parameters["x"] != 0
    assert "These squares are a counterexample, with x = " in cli("claim", "magic(x*a*b)", status=1).words


@pytest.mark.parametrize(
    "line",
    [
        "'P = 1' --positive --sum=-3",
        "'P = 1' --integers --sum 16",
        "'P = 1' --grid '1 * *; * 1 *; * * 2'",
        "'P = 1' --where 'P^2 < 0'",
        "'a11 = 1' --distinct --order 2",
        "'P = 1' --normal --sum 16",
        "'P = 1' --numbers 1..5",
        "'P = 1' --modulus 3 --sum 1",
    ],
)
def test_an_empty_domain_makes_a_claim_vacuous(cli, line):
    saved = ask(cli, line, 3)
    assert saved["verdict"] == "vacuous" and verify(saved).sound


@pytest.mark.slow
def test_an_open_problem_is_undecided_with_the_bound_that_was_searched():
    verdict = claim("not square(a)", integers=True, positive=True, distinct=True, timeout=4)
    assert verdict.verdict == "undecided" and "all cells from 1 to" in verdict.reason


@pytest.mark.parametrize(
    "text, is_noted", [("3 divides S", True), ("integer(2P + S/3)", True), ("integer(S/2)", False)]
)
def test_a_claim_that_fails_on_the_reals_alone_says_so(text, is_noted):
    verdict = claim(text)
    assert verdict.verdict == "refuted" and any("--integers" in note for note in verdict.notes) == is_noted


def test_a_failing_instance_is_named(cli):
    said = cli("claim", "all(a[i,i] > 2 for i)", "--normal", status=1).words
    assert "It fails at a[" in said and said.count("[2]") == 1


@pytest.mark.parametrize(
    "line, change",
    [
        ("'3 divides S' --integers", {"domain": "space", "conditions": {}}),
        ("'a12 <= 2centre' --nonnegative", {"conditions": {}}),
        ("'a33 = 7' --where 'a11 = 3' --sum 15", {"conditions": {"line_sum": "15"}}),
        ("'S = 3centre' --modulus 5", {"conditions": {"modulus": 7}}),
        ("'P > 0'", {"conditions": {"positive": True}}),
        ("'P > 0' --positive --order 3", {"conditions": {"nonnegative": True}}),
    ],
)
@pytest.mark.parametrize("also_in_words", [False, True])
def test_a_file_whose_domain_was_changed_does_not_stand(cli, line, change, also_in_words):
    saved = ask(cli, line, None) | change
    if also_in_words:
        saved["domain_text"] = claim("1 = 1", **change["conditions"]).domain_text
    assert not verify(saved).sound or (also_in_words and "modulus" in line and verify(saved).claim_checked)


def test_a_further_body_outside_the_domain_does_not_stand(cli):
    saved = ask(cli, "'magic(a*b)'", 1)
    saved["counterexample"]["bodies"]["b"][0][0] = "1000"
    assert not verify(saved).sound


def test_a_range_keeps_its_conditions(cli):
    saved = ask(cli, "'S > 0' --order 3..5 --positive --where 'centre > 1'", 0)
    assert [row["verdict"] for row in saved["rows"]] == ["proved", "skipped", "proved"]
    assert saved["domain_text"].endswith("on positive real numbers, where centre > 1") and verify(saved).claim_checked
    saved["conditions"] = {"positive": True}
    assert not verify(json.loads(json.dumps(saved))).sound


@pytest.mark.parametrize(
    "line, words",
    [
        ("'P = 1' --normal --over space", "not both"),
        ("'P = 1' --over jumps --numbers 1..9", "takes no --numbers"),
        ("'P = 1' --modulus 4", "must be a prime"),
        ("'P = 1' --grid @durer --order 3", "the grid is a square of order 4"),
        ("'a11 = 8' --grid @loshu --order all", "a grid has one order"),
        ("'a = b' --over jumps --order 3", "one body"),
    ],
)
def test_flags_that_do_not_go_together(cli, line, words):
    assert words in cli("claim", *shlex.split(line), status=2).words


@pytest.mark.parametrize(
    "sentence, command",
    [
        ("the magic constant is always divisible by three", '"3 divides S"'),
        ("No entry is bigger than twice the middle one.", '"max(a) <= 2centre"'),
        ("if you multiply 2 magic squares (as matrices), is the result magic?", '"magic(a*b*c)"'),
    ],
)
def test_a_sentence_gets_the_nearest_examples(sentence, command):
    with pytest.raises(InputError, match="come nearest") as caught:
        claim(sentence)
    assert command in str(caught.value)


@pytest.mark.parametrize("text", ["n divides n implies n divides n", "all(cell = cell for cell in a)", "xyzt = txyz"])
def test_a_formula_is_not_taken_for_a_sentence(text):
    assert claim(text).verdict == "proved"


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.command)
def test_each_example_gets_an_answer(cli, example):
    assert cli(*shlex.split(example.command), status=None).status in (0, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "text, keywords",
    [
        ("eigenvalue(2/x, ones - identity)", {"modulus": 5}),
        ("all(pos(i) = pos(1) for i in 1..n-2)", {"over": "jumps"}),
        ("any(magic for i if n = 3)", {"over": "jumps"}),
        ("P^2 + Q^2 != 25 or P*Q = 0 or P^3 + Q^3 != 91", {}),
    ],
)
def test_false_claims_that_look_true_at_first(text, keywords):
    assert claim(text, **keywords).verdict == "refuted"


@pytest.mark.parametrize("text", ["gcd(a11, a12) divides a11", "gcd(a) divides a23"])
def test_a_gcd_divides_its_arguments(text):
    assert claim(text, integers=True).verdict == "proved"


def test_a_proof_with_one_case_can_be_read_back(cli):
    assert verify(ask(cli, "'a21 mod 1 != 2a32' --integers --positive", 0)).claim_checked


@pytest.mark.parametrize(
    "line, cause",
    [
        ("'a11/count(x = 1 for x in a) = 0' --modulus 3", "do not divide by a count"),
        ("'S > 0' --repeats", "--numbers"),
        ("'3 | S'", "3 divides S"),
    ],
)
def test_refusals_that_say_what_would_work(cli, line, cause):
    assert cause in cli("claim", *shlex.split(line), status=2).err
