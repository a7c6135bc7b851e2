"""Taking a body apart, in Python and with ``basis --express``."""

from fractions import Fraction

import pytest
import sympy

from magic_algebra import InputError, basis, build

LOSHU = "8 1 6; 3 5 7; 4 9 2"


@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"order": 1},
        {"order": 4},
        {"order": 5, "kind": "associative"},
        {"order": 3, "dim": 3},
        {"kind": "semimagic"},
        {"line_sum": 15},
        {"grid": "8 * *; * * *; * * *"},
        {"order": 4, "where": "a11 = 2a12"},
        {"integers": True},
        {"order": 4, "integers": True, "line_sum": 34},
        {"modulus": 3},
        {"order": 4, "modulus": 2},
        {"modulus": 7, "line_sum": 1},
    ],
    ids=str,
)
def test_each_step_clears_what_it_reads_and_zeros_are_left(keywords):
    space = basis(**keywords)
    body = space.member([(3 * k + 1) % 5 for k in range(space.dimension)])
    left, modulus = body, keywords.get("modulus")
    steps = list(space.subtractions(body))
    assert tuple(step.part.coefficient for step in steps if step.part.parameter) == space.express(body)
    for part, multiple, after in steps:
        gaps = (left - part.coefficient * part.body - after).values() + (left - multiple - after).values()
        assert not any(gap % modulus if modulus else gap for gap in gaps)
        if part.cell is not None:
            assert (left[part.cell], after[part.cell]) == (part.coefficient, 0)
        elif part.parameter == "M":
            assert (Fraction(sum(left.values()), body.shape.size), sum(after.values())) == (part.coefficient, 0)
        left = after
    assert not any(left.values())


def test_letters():
    x, y = sympy.symbols("x y")
    *_, last = basis(3).subtractions(basis(3).member([x + y, x**2, 1 / y]))
    assert last.part.coefficient == 1 / y and set(last.left.values()) == {0}


def test_a_body_outside_the_space_is_refused_at_once():
    with pytest.raises(InputError, match="not magic"):
        basis(3).subtractions("1 2 3; 4 5 6; 7 8 9")


@pytest.mark.parametrize(
    "arguments, words",
    [
        ([LOSHU], "The top left corner is 3, so A = 3. Subtract 3 times (11), which leaves 0 in the top left corner."),
        ([LOSHU, "--sum", 15], "1. Subtract the square that is taken once"),
        ([LOSHU, "--modulus", 7], "your square mod 7"),
        (["@durer"], "1. The mean of the cells is M = 17/2."),
        (["@durer", "--integers"], "1. Solving for the parameters gives A ="),
        (["9 9 9; 9 9 9; 9 9 9"], "so B = 0. There is nothing to subtract."),
        (["0.8 0.1 0.6; 0.3 0.5 0.7; 0.4 0.9 0.2"], "Subtract 0.3 times (11)"),
        (["0,8;0,1;0,6\n0,3;0,5;0,7\n0,4;0,9;0,2"], "Subtract 0,3 times (11)"),
        (["x+1 x+1 x+1; x+1 x+1 x+1; x+1 x+1 x+1"], "Subtract (x + 1) times (7)"),
    ],
)
def test_the_steps_in_words(cli, arguments, words):
    text = cli("basis", "--express", *arguments).words
    assert words in text and "The zero square is left." in text


def test_json_has_what_is_left_after_each_step(cli):
    out = cli("basis", "--express", LOSHU, "--json").json
    assert [(step["parameter"], step["coefficient"], step["cell"]) for step in out["subtractions"]] == [
        ("M", "5", [2, 2]),
        ("A", "3", [1, 1]),
        ("B", "1", [1, 3]),
    ]
    assert [step["left"][0] for step in out["subtractions"]] == [["3", "-4", "1"], ["0", "-1", "1"], ["0", "0", "0"]]
    assert len(out["steps"]) == 3


def test_a_long_run_is_cut_short_unless_it_is_asked_for(cli):
    square = "; ".join(" ".join(map(str, row)) for row in build(5).body.tolist())
    assert "4. Go on in the same way with the other 12 parameters. --full" in cli("basis", "--express", square).words
    in_full = cli("basis", "--express", square, "--full").words
    assert "15. " in in_full and "Go on" not in in_full


def test_letters_that_are_also_parameters(cli):
    swapped = "A+B A-B-M A+M; A-B+M A A+B-M; A-M A+B+M A-B"
    assert "Your letters include M, A and B" in cli("basis", "--express", swapped).words
    assert "Your letters" not in cli("basis", "--express", "M M M; M M M; M M M").words
