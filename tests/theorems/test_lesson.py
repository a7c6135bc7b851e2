"""The proofs as a reader meets them: their route, what they cite, their letters, and what stands apart."""

import json
import re

import pytest

from magic_algebra import Body, prove, verify
from magic_algebra.core.sums import is_kind
from magic_algebra.theorems.catalogue import ENTRIES
from magic_algebra.theorems.notation import THEOREMS
from magic_algebra.views.documents import panels


def theorem(name):
    return prove(name)[-1]


def drawn(steps):
    """Each grid as one line, with its caption."""
    grids = (panel for step in steps for figure in step.figures for panel in panels(figure))
    return [(grid.label, "; ".join(" ".join(x.replace(" ", "") for x in row) for row in grid.rows)) for grid in grids]


def test_theorem_2_builds_turns_and_subtracts():
    route = [
        ("the new one", "1 * *; * 0 *; * * *"),
        ("", "1 * *; * 0 *; * * -1"),
        ("(11)", "1 -1 0; -1 0 1; 0 1 -1"),
        ("(12)", "0 -1 1; 1 0 -1; -1 1 0"),
        ("subtract", "M M M; M M M; M M M"),
        ("what is left", "A Q-M B; U-M 0 W-M; X-M Y-M Z-M"),
        ("subtract", "A -A 0; -A 0 A; 0 A -A"),
        ("what is left", "0 Q-M+A B; U-M+A 0 W-M-A; X-M Y-M-A Z-M+A"),
        ("subtract", "0 -B B; B 0 -B; -B B 0"),
        ("what is left", "0 * 0; * 0 *; * * *"),
        ("(6)", "0 0 0; 0 0 0; 0 0 0"),
        ("(13)", "M+A M-A-B M+B; M-A+B M M+A-B; M-B M+A+B M-A"),
    ]
    grids = iter(drawn(theorem("theorem-2").steps))
    assert [grid for grid in route if grid not in grids] == []  # in this order, as the iterator moves on


def test_sympys_null_space_follows_the_steps():
    (cross_check,) = theorem("theorem-2").checks
    assert "null space" in cross_check.text and len(cross_check.figures) == 3
    assert all(is_kind(figure.content, "magic") for figure in cross_check.figures)


def test_the_squares_have_the_numbers_of_the_lesson():
    labels = {label for found in prove("theorem-2") for label, _ in drawn(found.steps)}
    assert labels >= {f"({number})" for number in range(6, 14)}


def test_lemma_3_is_one_line():
    (step,) = theorem("lemma-3").steps
    assert "S = 3M" in step.text and not step.figures
    assert [found.name for found in prove("lemma-3")] == ["lemma-1", "lemma-3"]


@pytest.mark.parametrize("name, sizes", [("corollary-2.1", [1, 1, 1]), ("corollary-2.2", [3, 3, 3, 2, 2])])
def test_the_squares_to_add_are_magic_and_zero_just_where_they_are_marked(name, sizes):
    figures = [figure for step in theorem(name).steps for figure in step.figures]
    to_add = [figure for figure in figures if figure.marked and isinstance(figure.content, Body)]
    assert [len(figure.marked) for figure in to_add] == sizes
    for figure in to_add:
        assert is_kind(figure.content, "magic")
        assert {cell for cell in figure.shape.cells() if figure.content[cell] == 0} == figure.marked


def test_each_given_of_corollary_2_3_takes_one_letter():
    squares = [figure.content for step in theorem("corollary-2.3").steps for figure in step.figures]
    assert [len(square.to_sympy().free_symbols) for square in squares] == [3, 2, 1, 0]
    assert all(is_kind(square, "magic") for square in squares) and squares[-1].tolist()[0] == [1, 0, 0]


def cited_in(text):
    numbered = re.findall(r"(Lemma|Theorem|Corollary) (\d(?:\.\d)?)", text)
    assert not re.search(r"(Lemmas|Theorems|Corollaries) \d|\d (or|and) \d link", text), "cite each by its full name"
    hyphenated = set(re.findall(r"[a-z]+(?:-[a-z]+)+", text))
    assert {name for name in hyphenated if name.startswith("jump-")} <= ENTRIES.keys()
    return {f"{sort.lower()}-{number}" for sort, number in numbered} | (hyphenated & ENTRIES.keys())


def test_each_theorem_uses_just_what_its_steps_cite():
    for found in prove():
        cited = cited_in(" ".join(step.text for step in found.steps))
        assert list(found.uses) == [name for name in ENTRIES if name in cited], found.name
        beside = [found.statement, *(step.text for step in (*found.checks, *found.remarks))]
        assert cited_in(" ".join(beside)) <= cited, found.name


def test_no_step_is_a_check_and_every_theorem_has_one():
    for found in prove():
        assert found.checks, found.name
        assert not re.search(r"sympy|machine|[Cc]heck", " ".join(step.text for step in found.steps)), found.name


def test_the_first_chapter_needs_no_words_of_linear_algebra():
    for found in prove("3x3"):
        text = " ".join([found.statement, *(step.text for step in found.steps)])
        assert not re.search(r"rank|independent|basis|span|combination|vector", text), found.name


DEFINITIONS = {
    "3x3": {
        "S": "line sum S",
        "T": "line sum T",
        "C": "C the sum of the four corners",
        "E": "E the sum of the four edge cells",
        "N": "any whole number N",
        "n": "order n is",
        "d": "dimension d is",
        "M": "U, M, W in the middle row|numbers M|choose: M",
        "A": r"numbers (M, |M = 5, )?A|choose: M, A",
        "B": r"numbers (M, )?A and B|numbers M = 5, A = 3 and B|choose: M, A and B",
        **dict.fromkeys("PQRUWXYZ", "called P, Q, R in the top row, U, M, W in the middle row, and X, Y, Z"),
    },
    "every-order": {"S": "(line|same) sums? S", "n": "order n is", "d": "dimension d is", "M": "M = S/n"},
    "jumps": {
        "n": "order n is",
        "d": "dimension d is",
        "J": "the matrix J",
        "A": "(matrix|an inverse) A",
        "u": "the offset u_j is[^.]* u is the list|list u of offsets",
        "L": "number L is|otherwise L, the lcm",
    },
}


def test_a_theorem_by_itself_defines_each_letter_where_it_first_stands():
    assert tuple(ENTRIES) == THEOREMS
    for found in prove():
        text = " ".join([*found.notation, found.statement, *(step.text for step in found.steps)])
        text = re.sub(r"(^|[.:] )A (?=[a-z]{3})", r"\1a ", text)
        assert " ".join(found.notation) in " ".join(str(found).split())
        for letter, definition in DEFINITIONS[found.chapter].items():
            if first := re.search(rf"\b{letter}\b", text):
                defined = re.search(definition, text)
                assert defined and defined.start() <= first.start(), (found.name, letter)


def test_a_definition_stands_once_in_a_chapter(cli):
    assert cli("prove", "3x3").words.count("the line sum S. The order n") == 1
    assert cli("prove", "3x3").words.count("are called P, Q, R") == 1


APPARATUS = r"Cross-check|Evidence|sympy|In Lean|As a claim|machine|checks of all"


@pytest.mark.parametrize("form", [(), ("--format", "markdown"), ("--format", "latex")])
def test_brief_leaves_out_checks_and_evidence(cli, form):
    assert re.search(APPARATUS, cli("prove", "lemma-3", *form).words)
    text = cli("prove", "--brief", *form).words
    assert not re.search(APPARATUS, text) and "is the zero square" in text


def test_brief_in_python_and_in_json(cli):
    whole, brief = theorem("theorem-2"), prove("theorem-2", brief=True)[-1]
    assert brief.steps == whole.steps and not re.search(APPARATUS, str(brief))
    assert "null space" in cli("prove", "theorem-2", "--json").json["theorems"][-1]["checks"][0]["text"]
    saved = json.loads(cli("prove", "theorem-2", "--json", "--brief").out)
    assert [found["checks"] for found in saved["theorems"]] == [[]] * 4
    assert "theorem-2" in dict(verify(saved).theorems)


def test_the_book_is_never_brief(cli, tmp_path):
    assert "--brief --out" in " ".join(cli("prove", "--brief", "--book", tmp_path / "book", status=2).err.split())
    assert not (tmp_path / "book").exists()
