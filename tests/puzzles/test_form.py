"""The form (13): solving by it, and the parameters of families."""

from fractions import Fraction
from random import Random

import pytest
import sympy
from oracles import is_of_kind, rows

from magic_algebra import Grid, InputError, Shape, solve
from magic_algebra.puzzles.form_steps import FormFilled

SQUARE = Shape(3)
EMPTY = "* * *; * * *; * * *"
M, A, B = sympy.symbols("M A B")


def texts(solution):
    return [step.text for step in solution.steps]


def test_the_first_puzzle_of_the_lesson(cli):
    solution = solve("15 * 35; 50 * ?; 25 * *", method="form")
    assert solution.form == {"M": 30, "A": -15, "B": 5} and solution.asked[0].values == (10,)
    assert texts(solution)[1] == "Add M + B = 35 and M - B = 25: 2M = 60, so M = 30."
    assert texts(solution)[-1].endswith("a[2,3] = M + A - B = 30 + (-15) - 5 = 10.")
    hint = cli("solve", "15 * 35; 50 * ?; 25 * *", "--method", "form", "--hint").words
    assert "M + A + B" in hint and "M - B = 25" in hint and "30" not in hint


@pytest.mark.parametrize("seed", range(30))
def test_both_methods_agree_and_the_steps_end_at_the_solution(seed):
    random, x = Random(seed), sympy.Symbol("x")
    values = [1, 4, Fraction(1, 2), -3, x, 2 * x + 1, sympy.Symbol("y"), A, M]
    givens = {cell: random.choice(values) for cell in random.sample(list(SQUARE.cells()), random.randint(0, 4))}
    grid, line_sum = Grid.of(SQUARE, givens), random.choice([None, None, 12])
    by_lines, by_form = (solve(grid, line_sum=line_sum, method=method) for method in ("lines", "form"))
    assert (by_form.status, by_form.solutions) == (by_lines.status, by_lines.solutions)
    last = by_form.steps[-1].fact
    assert isinstance(last, FormFilled) == by_form.solvable
    if by_form.solvable:
        assert last.values == tuple(by_form.form.values()) and last.still_open == by_form.parameters


def test_a_clash_ends_in_a_false_equation():
    solution = solve("1 * *; * 5 *; * * 8", method="form")
    assert solution.status == "none" and texts(solution)[-2].endswith("M - A = 8: 9 = 8.")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("1 * * *" + "; * * * *" * 3, {}),
        (EMPTY, {"kind": "semimagic"}),
        (EMPTY, {"product": True}),
        (EMPTY, {"modulus": 5}),
    ],
)
def test_the_method_is_refused_where_theorem_2_does_not_hold(text, options):
    with pytest.raises(InputError, match="Leave out --method"):
        solve(text, method="form", **options)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (EMPTY, {}),
        (EMPTY, {"line_sum": 27}),
        (EMPTY, {"line_sum": 27, "integers": True}),
        ("* 80 *; * * *; * * *", {"integers": True}),
        ("* * 5; * 9 *; * * *", {}),
        ("x * *; * 5 *; * * *", {}),
        (EMPTY, {"where": "a11 = 2*a13", "integers": True}),
        ("* * *; * 5 *; * * *", {"where": "a11 > a13"}),
    ],
)
def test_parameters_are_those_of_the_form(text, options):
    solution = solve(text, **options)
    (body,) = solution.solutions
    meant = {"M": body[1, 1], "A": body[0, 0] - body[1, 1], "B": body[0, 2] - body[1, 1]}
    assert solution.parameters and all(meant[name] == sympy.Symbol(name) for name in solution.parameters)


def test_with_products_they_are_factors():
    (body,) = solve(EMPTY, product=True, positive=True).solutions
    assert (body[1, 1], body[0, 0], body[0, 2]) == (M, M * A, M * B)


def test_other_bodies_have_other_letters():
    for solution in (solve(Grid.of(Shape(4), {})), solve(EMPTY, "semimagic"), solve(EMPTY, "semimagic", integers=True)):
        assert not {"A", "B"} & set(solution.parameters)


def test_the_users_own_letters_are_kept_apart(cli):
    assert solve("A * *; * * *; * * *").parameters == ("M", "B")
    assert solve("B * *; * * *; * * *", ask="B1").parameters == ("M", "B1")
    assert "the B of (13) is called B1" in cli("solve", "B * *; * * *; * * *").words
    assert solve("* * *; * M *; * * *", method="form").form == {"M": M, "A": A, "B": B}
    assert solve("A 1 6; * 5 *; * * *", ask=["A", "A1"]).asked[1].values == (3,)


def test_the_parameters_can_be_asked_for():
    assert [asked.values for asked in solve("8 1 6; * * *; * * *", ask=["M", "A", "B"]).asked] == [(5,), (3,), (1,)]
    assert solve(EMPTY, normal=True, ask="A").asked[0].values == (-3, -1, 1, 3)


@pytest.mark.parametrize(
    ("text", "options", "easiest"),
    [
        (EMPTY, {"line_sum": 27}, "9 9 9; 9 9 9; 9 9 9"),
        (EMPTY, {"line_sum": 27, "integers": True}, "9 9 9; 9 9 9; 9 9 9"),
        ("* * *; * * *; * * 14", {}, "14 14 14; 14 14 14; 14 14 14"),
        ("1 * *; * 0 *; * * *", {}, "1 -1 0; -1 0 1; 0 1 -1"),
        ("* 80 *; * * 56; * * *", {"integers": True}, "-12 80 -68; -56 0 56; 68 -80 12"),
        ("* * * *" + "; * * * *" * 3, {"line_sum": 8}, "2 2 2 2" + "; 2 2 2 2" * 3),
    ],
)
def test_the_easiest_member_is_the_plainest(text, options, easiest):
    assert solve(text, **options).example.tolist() == rows(easiest)


def test_whole_clues_get_a_whole_easiest_member():
    example = solve("1 * * *" + "; * * * *" * 3, line_sum=34).example
    assert is_of_kind(example.tolist()) and all(isinstance(x, int) for x in example.values())


def test_the_form_takes_no_detour_through_a_free_letter():
    steps = solve("P Q R; U V 47; X 63 Z", ask="P", method="form").steps
    assert len(steps) == 4 and not any("Q" in step.text for step in steps)


def test_an_asked_parameter_is_explained():
    assert "M + A the top left corner" in str(solve("15 * 35; 50 * *; 25 * *", ask="A"))
