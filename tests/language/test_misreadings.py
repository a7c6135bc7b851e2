"""What people type at first, and what they are told."""

import pytest

from magic_algebra import InputError, claim, count_bodies, find
from magic_algebra.language.pitfalls import note_pitfalls


@pytest.mark.parametrize(
    "typed, read_as",
    [
        ("if a11 = 1 then a33 = 2a22 - 1", "a[1,1] = 1 implies a[3,3] = 2*a[2,2] - 1"),
        ("all(if x = 0 then x < 1 for x in a if x < 3)", "all(x = 0 implies x < 1 for x in a if x < 3)"),
        ("a is singular or invertible", "det(a) = 0 or det(a) != 0"),
        ("if singular, then not invertible", "det(a) = 0 implies not det(a) != 0"),
        ("if pandiagonal then magic", "pandiagonal(a) implies magic(a)"),
        ("S = 3a22 (mod 3)", "S mod 3 = 3*a[2,2] mod 3"),
    ],
)
def test_other_spellings(typed, read_as):
    verdict = claim(typed, integers=True)
    assert (verdict.read_as, verdict.verdict) == (read_as, "proved")


@pytest.mark.parametrize(
    "typed, advice",
    [
        ("magic(a^T)", r"transpose\(a\)"),
        ("tr(a) = S", r"trace\(a\)"),
        ("det(A) = 0", "lower case"),
        ("eigenvalues(a) = S", r"eigenvalue\(S, a\)"),
        ("sum(a) = rank", "rank needs brackets"),
        ("pos(1)[1] = 2", "a position is not taken apart"),
        ("all(even(x) for x in corners)", "give a condition"),
        ("all corners are even", "Every corner is even"),
        ("S is an eigenvalue of A", r"eigenvalue\(S, a\)"),
        ("siamese is associative", "jumps check --recipe siamese"),
    ],
)
def test_a_refusal_says_what_to_write(typed, advice):
    with pytest.raises(InputError, match=advice):
        claim(typed)


@pytest.mark.parametrize(
    "text, note",
    [
        ("S = 0 mod 3", "congruence"),
        ("n ≠ 2 mod 4", "congruence"),
        ("odd(S) implies a11 + 1 = a33 mod 2", "congruence"),
        ("even(corners)", "not each cell"),
        ("row(1) is prime", "not each cell"),
    ],
)
def test_a_likely_misreading_gets_a_note(caplog, text, note):
    note_pitfalls(text)
    assert len(caplog.messages) == 1 and note in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "S = 0 (mod 3)",
        "S mod 3 = 0",
        "0 = S mod 3",
        "sum(a[i,j] for i, j if j = i mod 2) = S",
        "even(a)",
        "all(even(row) for row in a)",
        "S = (",
    ],
)
def test_others_get_none(caplog, text):
    note_pitfalls(text)
    assert not caplog.messages


def test_the_note_comes_once_and_changes_no_answer(caplog):
    assert claim("S = 0 mod 3", order=range(3, 5), integers=True).verdict == "refuted"
    assert find("a22 = 1 mod 2", normal=True).status == "none"
    assert count_bodies(where="a22 = 1 mod 2").count == 0
    assert caplog.text.count("congruence") == 3
