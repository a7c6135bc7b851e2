"""Puzzles with the user's letters: what stays free, what is a condition, and which steps are needed."""

from random import Random

import pytest
import sympy
from oracles import is_of_kind

from magic_algebra import Grid, Shape, solve

NAMED = "P Q R; U V 47; X 63 Z"
CROSSED = "P * *; U ? W; X * *"


def is_magic(cells):
    """With arbitrary numbers for the letters."""
    matrix = sympy.Matrix(cells)
    point = {letter: Random(letter.name).randrange(10**9) for letter in matrix.free_symbols}
    return is_of_kind(matrix.subs(point).tolist())


def rules(solution):
    return [step.rule for step in solution.steps]


def test_a_free_letter_is_never_one_solution(cli):
    done = cli("solve", NAMED, "--ask", "P")
    assert "The solution is in terms of Q. P = 55" in done.words and "exactly one" not in done.words
    found = cli("solve", NAMED, "--ask", "P", "--json").json
    assert [step["rule"] for step in found["steps"]] == ["lemma-2"]
    assert (found["status"], found["free_letters"]) == ("unique", ["Q"])


@pytest.mark.parametrize(
    ("arguments", "headline"),
    [
        (["E I N; * ? *; * * *"], "The solution is in terms of E, I and N."),
        (["x * *; * 5 *; * * *"], "family of solutions in terms of x, with 1 more free value."),
        (["x^2 y *; * * 1; * 7 *"], "The solution is in terms of y."),
        (["x y *; * 6 *; * * *", "--product", "--positive"], "The solution is in terms of x and y."),
        (["x+y 1 6; * * *; * * *", "--normal"], "The solution is in terms of x and y."),
        (["2x 3 2; * * -3; 0 x *"], "There is exactly one solution."),
    ],
)
def test_headlines(cli, arguments, headline):
    assert headline in cli("solve", *arguments).words


def test_a_relation_is_a_condition_and_the_givens_stay(cli):
    words = cli("solve", CROSSED).words
    assert "a[2,2] = P + X - W Condition: the lines agree only if U + 3W = 2P + 2X." in words and "│ U │" in words
    found = cli("solve", CROSSED, "--json").json
    assert found["conditions"] == found["relations"] == ["U + 3*W = 2*P + 2*X"]
    assert found["as_typed"][0][1] == ["U", "P + X - W", "W"]
    assert is_magic(solve(CROSSED).solutions[0].tolist())


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("a b c; * ? *; * d *", "a + c - d"),
        ("* * z; a ? y; * * x", "x + z - a"),
        ("P * *; 2U ? W; X * *", "P + X - W"),
        ("P^2 * *; U ? W; X * *", "P**2 + X - W"),
        ("P * *; U M ?; X * *", "P + X - M"),
        ("P * *; U ? W; 7 * *", "P + 7 - W"),
    ],
)
def test_a_full_line_that_crosses_gives_the_answer_in_one_step(text, answer):
    solution = solve(text)
    assert solution.asked[0].values == (sympy.sympify(answer),) and rules(solution) == ["crossing"]
    shown = solution.as_typed(solution.solutions[0])
    assert all(shown[cell] == value for cell, value in solution.grid.givens.items())


@pytest.mark.parametrize(
    ("text", "ask", "expected"),
    [
        (NAMED, "V", ["lemma-3"]),
        (NAMED, "Q", ["letters"]),
        ("4x y *; 3y * 7; 2x 9 *", "x", ["lemma-2", "letters"]),
        ("? x 6x; * * 7; * 9 2x", (), ["lemma-2"]),
        ("x+y * *; * * 4; x 8 2y", "x+y", ["lemma-2", "letters"]),
    ],
)
def test_only_the_steps_that_the_question_needs(text, ask, expected):
    assert rules(solve(text, ask=ask)) == expected


def test_a_deduced_answer_needs_no_search():
    assert rules(solve("P * *; * * *; * * 14", numbers="7..15", ask="P")) == ["magic-constant", "lemma-1", "line-sum"]


@pytest.mark.parametrize("seed", range(12))
def test_the_grid_as_typed_is_magic_just_where_the_conditions_hold(seed):
    random, shape = Random(seed), Shape(3)
    cells = random.sample(list(shape.cells()), random.randint(4, 6))
    letters = sympy.symbols("p q r u v")[: len(cells) - 1]
    givens = {cell: random.randint(1, 2) * x + random.randint(0, 1) for cell, x in zip(cells, letters, strict=False)}
    solution = solve(Grid.of(shape, givens, cells[-1:]))
    typed = solution.as_typed(solution.solutions[0])
    assert all(typed[cell] == value for cell, value in givens.items())
    assert is_magic(typed.tolist()) == (not solution.relations)
    equations = [sympy.Eq(*map(sympy.sympify, text.split("="))) for text in solution.relations]
    tied = sympy.solve(equations, list(map(sympy.Symbol, solution.tied))) if equations else {}
    assert is_magic(sympy.Matrix(typed.tolist()).subs(tied).tolist())


@pytest.mark.parametrize("method", ["lines", "form"])
@pytest.mark.parametrize(
    "grid, letter, answer",
    [
        ("P * *; * * W; * Y *", "P", "W/2 + Y/2"),
        ("2a * *; * * x; * y *", "a", "x/4 + y/4"),
        ("P * *; U V W; X * *", "V", "P - W + X"),
        ("P * *; * M *; * * Z", "M", "P/2 + Z/2"),
        ("P Q R; U V 47; X 63 Z", "Q", None),
    ],
)
def test_an_asked_letter_is_given_in_terms_of_the_others(grid, letter, answer, method):
    (asked,) = solve(grid, ask=letter, method=method).asked
    assert (asked.values and str(*asked.values)) == answer


def test_a_false_equation_is_worked_out():
    assert solve("1 * *; * 5 *; * * 8").steps[0].text.endswith("2 * 5 = 1 + 8, so 10 = 9.")
