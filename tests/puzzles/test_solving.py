from fractions import Fraction
from random import Random

import pytest
import sympy
from oracles import is_normal, is_of_kind, rows, small_squares, subsets

from magic_algebra import Body, CheckError, Effort, Grid, InputError, Shape, basis, read_body, read_grid, solve
from magic_algebra.language.domain import Domain
from magic_algebra.puzzles.deductions import Deductions, relations
from magic_algebra.puzzles.solutions import recheck
from magic_algebra.puzzles.statement import Answer, Puzzle

SQUARE = Shape(3)
CELLS = list(SQUARE.cells())
EMPTY = "* * *; * * *; * * *"


@pytest.mark.parametrize(
    "text, options, status, values",
    [
        ("15 * 35; 50 * ?; 25 * *", {}, "unique", [10]),
        ("? 19 96; 1 * *; * * *", {}, "unique", [200]),
        ("-1 0 0; * ? *; * * *", {}, "unique", [Fraction(-1, 3)]),
        ("* * 5; * ? *; 9 * *", {}, "family", [7]),
        ("? * *; * * *; * * 14", {}, "family", None),
        ("v 24 w; 18 x y; 25 z 21", {"ask": "y+z"}, "unique", [46]),
        ("3n-2 * 2n+1; * n^2-3n *; * 2(2n-3) *", {"ask": "n"}, "several", [-1, 5]),
        ("x^2 * *; * * 1; * 3 *", {"ask": "x"}, "family", [-sympy.sqrt(2), sympy.sqrt(2)]),
        ("1/x * *; * * 1; * 3 *", {"ask": "x"}, "family", [Fraction(1, 2)]),
        ("S-7 1 6; * * *; 4 * *", {"ask": "S"}, "unique", [15]),
        ("E I N; * ? *; * * *", {}, "unique", [sum(sympy.symbols("E I N")) / 3]),
        ("8 1 6; * * *; * * *", {"ask": "M + a33 - S"}, "unique", [-8]),
        ("? * *; * * *; * * 14", {"numbers": "7..15"}, "several", [8]),
        ("? * *; * * *; * * *", {"normal": True}, "several", [2, 4, 6, 8]),
        ("x x+5 *; * * *; * * *", {"normal": True, "ask": "x"}, "several", [2, 4]),
        ("50 * *; * * *; ? * 2", {"product": True, "integers": True, "positive": True}, "several", [5, 10, 20]),
        ("? * *; * * 4; * 9 *", {"product": True}, "family", [-6, 6]),
        ("? * *; * * 4; * 9 *", {"product": True, "integers": True, "positive": True}, "several", [6]),
        ("x+1 * *; * 6 *; 3 * -18", {"product": True, "ask": "x"}, "unique", [-3]),
        (
            "50 b c; d e f; g h 2",
            {"product": True, "integers": True, "positive": True, "ask": "g"},
            "several",
            [5, 10, 20],
        ),
        ("1 * * *; * ? * *; * * * *; * * * *", {"numbers": "1..60"}, "several", list(range(2, 61))),
    ],
)
def test_asked(text, options, status, values):
    solution = solve(text, **options)
    assert (solution.status, solution.asked[0].values) == (status, values and tuple(values)) and solution.steps


@pytest.mark.parametrize(
    "text, options, expected",
    [
        ("2x 3 2; * * -3; 0 x *", {}, "-2 3 2; 5 1 -3; 0 -1 4"),
        ("* x+2 2-x; 5-x x *; * 2 *", {"kind": "semimagic"}, "2x x+2 2-x; 5-x x 2x-1; x-1 2 x+3"),
        ("3/8 * *; * * 1/4; * * *", {"line_sum": 1}, "3/8 1/6 11/24; 5/12 1/3 1/4; 5/24 1/2 7/24"),
        ("-7 * * *; * -2 * 1; * * 3 *; 5 * * *", {"numbers": "-7..8"}, "-7 7 6 -4; 4 -2 -1 1; 0 2 3 -3; 5 -5 -6 8"),
        ("8 1 0; 0 0 0; 0 0 0", {"normal": True}, "8 1 6; 3 5 7; 4 9 2"),
    ],
)
def test_unique(text, options, expected):
    solution = solve(text, **options)
    assert (solution.status, solution.count, solution.solutions) == ("unique", 1, (read_body(expected),))


def test_a_family_has_an_easiest_member_and_new_names():
    assert solve("* 80 *; * * 56; * * *").example.tolist() == rows("-12 80 -68; -56 0 56; 68 -80 12")
    assert not {"M", "A"} & set(solve("M A *; * * *; * * *").parameters)


@pytest.mark.parametrize(
    "text, options, words",
    [
        (EMPTY, {"line_sum": 25, "integers": True}, "centre would be 25/3"),
        (EMPTY, {"numbers": "2,3,5,7,11,13,17,19,23"}, "100/9"),
        (EMPTY, {"numbers": "1..5"}, "5 numbers"),
        (EMPTY, {"line_sum": 12, "integers": True, "positive": True, "distinct": True}, "placing"),
        ("* *; * *", {"numbers": "1..9"}, "equal"),
        ("* 1 *; 2 * *; * * *", {"integers": True}, "3/2"),
        ("9 * *; * 2 *; * * *", {"positive": True}, "-5"),
        ("x^2 * *; * * -1; * -3 *", {}, "real values"),
        ("2 * *; * 3 *; 5 7 2", {"product": True}, "cannot all hold"),
    ],
)
def test_impossible_with_a_human_reason(text, options, words):
    solution = solve(text, **options)
    assert solution.status == "none" and words in solution.reason


def test_no_given_of_a_clash_can_be_dropped():
    random = Random(1)
    for order in (3, 3, 4, 4, 5):
        shape = Shape(order)
        givens = {cell: random.randint(1, 99) for cell in random.sample(list(shape.cells()), shape.size - 1)}
        clash = solve(Grid.of(shape, givens)).clash
        assert solve(Grid.of(shape, {cell: givens[cell] for cell in clash})).status == "none"
        for dropped in clash:
            assert solve(Grid.of(shape, {cell: givens[cell] for cell in clash if cell != dropped})).status != "none"


@pytest.mark.parametrize("seed", range(25))
def test_conditions_against_brute_force(seed):
    random = Random(seed)
    total, distinct = 3 * random.randint(2, 8), random.random() < 0.5
    givens = {cell: random.randint(1, total // 2) for cell in random.sample(CELLS, random.randint(0, 2))}
    asked = random.choice([cell for cell in CELLS if cell not in givens])
    expected = {
        square
        for square in small_squares(range(1, total))
        if sum(square[:3]) == total
        and all(square[SQUARE.index(cell)] == x for cell, x in givens.items())
        and (len(set(square)) == 9 or not distinct)
    }
    solution = solve(
        Grid.of(SQUARE, givens, [asked]), line_sum=total, integers=True, positive=True, distinct=distinct, limit=None
    )
    assert {tuple(body.values()) for body in solution.solutions} == expected and solution.count == len(expected)
    assert set(solution.asked[0].values) == {square[SQUARE.index(asked)] for square in expected}


@pytest.mark.parametrize(
    "text, expected",
    [
        ("? * *; * * 47; * 63 *", ["lemma-2"]),
        ("* * 5; * 9 *; ? * *", ["lemma-3"]),
        ("3 2 7; * ? *; * * *", ["line-sum", "lemma-1"]),
        ("P * *; * ? W; X * *", ["crossing"]),
        ("16 * * ?; * 10 * *; * * 7 *; 4 * * *", ["elimination"]),
    ],
)
def test_the_steps_a_teacher_would_take(text, expected):
    assert [step.rule for step in solve(text).steps] == expected
    hint = solve(text, hint=True)
    assert [step.rule for step in hint.steps] == expected[:1] and not hint.solutions and not hint.asked


def test_steps_use_the_numbers_and_the_letters():
    steps = solve("? * *; * * *; * * 14", numbers="7..15").steps
    assert [step.rule for step in steps[:2]] == ["magic-constant", "lemma-1"]
    assert steps[0].text.endswith("S = 33.")
    assert "y = 2 * 25 - 24 = 26" in solve("v 24 w; 18 x y; 25 z 21", ask="y+z").steps[0].text
    assert solve("8 1 6; 3 5 7; 4 9 3").reason.startswith("Row 1 adds up to 15. Row 3 adds up to 16.")
    assert [step.rule for step in solve("2 * *; * 6 *; 3 * ?", product=True, hint=True).steps] == ["lemma-3"]


@pytest.mark.slow
def test_routes_are_shortest_and_at_3x3_never_need_elimination():
    usable = relations(SQUARE, ("magic",))
    for givens in subsets(CELLS, (2, 3, 4)):
        deductions, level, distance = Deductions(usable, givens), {frozenset(givens)}, {}
        for steps in range(1, 9):
            moves = {(known, *gap) for known in level for r in usable if len(gap := r.form.keys() - known) == 1}
            distance = {variable: steps for _, variable in moves} | distance
            level = {known | {variable} for known, variable in moves}
        assert {variable: len(deductions.route([variable])) for variable in distance} == distance
        fixed = solve(Grid.of(SQUARE, dict.fromkeys(givens, 0))).solutions[0] if len(givens) < 4 else None
        assert fixed is None or all(cell in deductions for cell in CELLS if fixed[cell] == 0)


def test_invented_bounds_and_timeouts_never_mean_none():
    conditions = {"integers": True, "positive": True, "distinct": True}
    assert solve(f"{10**25} * *; * * *; * * *", **conditions).status == "several"
    assert solve(Grid.of(Shape(7), {(0, 0): 1}), normal=True, effort=Effort(timeout=0)).status == "undecided"
    assert solve("x^5+x *  *; * * 1; * 5 *").status == "undecided"


@pytest.mark.parametrize("n", [7, 10])
def test_large_loose_grids(n):
    solution = solve(Grid.of(Shape(n), {(0, 0): 1, (n - 1, n - 1): 2}), normal=True)
    (cells,) = (body.tolist() for body in solution.solutions)
    assert solution.status == "several" and is_normal(cells) and is_of_kind(cells) and cells[-1][-1] == 2


def test_a_large_linear_grid():
    random, space = Random(0), basis(30)
    body = space.member([random.randint(-99, 99) for _ in space.parameters])
    givens = {cell: body[cell] for cell in body.shape.cells() if random.random() < 0.5}
    solution = solve(Grid.of(body.shape, givens))
    assert solution.status == "family" and is_of_kind(solution.example.tolist())
    assert all(solution.example[cell] == x for cell, x in givens.items())


@pytest.mark.parametrize("cells", ["8 1 6; 3 5 7; 4 2 9", "6 1 8; 7 5 3; 2 9 4", "8 8 8; 8 8 8; 8 8 8"])
def test_a_false_solution_is_caught(cells):
    puzzle = Puzzle(read_grid("8 * *; * * *; * * *"), Domain(SQUARE, distinct=True))
    with pytest.raises(CheckError):
        recheck(puzzle, Answer(Body(rows(cells)), 15, {}), None)


@pytest.mark.parametrize(
    "options",
    [
        {"ask": "q"},
        {"ask": "1/(M-5)"},
        {"normal": True, "numbers": "1..9"},
        {"kind": "most-perfect"},
        {"over": "jumps"},
        {"over": "space", "normal": True},
    ],
)
def test_bad_questions(options):
    with pytest.raises(InputError):
        solve("8 1 6; * * *; * * *", **options)


def test_plenty_of_solutions_are_visited_only_for_a_count():
    grid = "* 12 * *; 40 * * ?; * * * *; 23 * * *"
    glanced, counted = solve(grid, numbers="1..50"), solve(grid, numbers="1..50", count=True)
    assert (glanced.status, glanced.count, counted.count) == ("several", None, 2_339_775)
    assert glanced.asked[0].values == counted.asked[0].values


def test_two_sums_that_differ_are_the_whole_reason(cli):
    assert cli("solve", "8 1 6; 3 5 7; 4 9 3", status=1).words.endswith("Row 1 adds up to 15. Row 3 adds up to 16.")
    assert "add --blank 0" in cli("solve", "8 0 6; 0 5 0; 4 0 0", status=1).words
    assert "exactly one solution" in cli("solve", "8 0 6; 0 5 0; 4 0 0", "--blank", 0).words


def test_slips_in_a_call_are_named(cli):
    assert "in quotes" in cli("solve", *"8_6_5_4__", status=2).words
    with pytest.raises(InputError, match="ask takes texts"):
        solve("8 * *; * 5 *; * * *", ask=[(0, 1)])
