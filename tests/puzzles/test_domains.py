"""``solve`` under the domain flags."""

from itertools import product
from random import Random

import pytest
from oracles import flat, is_normal, is_of_kind, rows, saved_parts, small_squares

from magic_algebra import Body, CheckError, Effort, Grid, Shape, read_grid, solve
from magic_algebra.formats.conditions import read_conditions
from magic_algebra.puzzles import sifting
from magic_algebra.puzzles.posing import posed
from magic_algebra.puzzles.solutions import recheck
from magic_algebra.puzzles.statement import Answer

SQUARE = Shape(3)
CELLS = list(SQUARE.cells())
EMPTY = "* * *; * * *; * * *"
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def det(a):
    return a[0] * (a[4] * a[8] - a[5] * a[7]) - a[1] * (a[3] * a[8] - a[5] * a[6]) + a[2] * (a[3] * a[7] - a[4] * a[6])


# Each has its keywords, numbers that hold all its cells, and what else it asks of a square.
DOMAINS = [
    ({"numbers": "-1..4", "repeats": True}, range(-1, 5), lambda a: True),
    ({"numbers": "-3..9", "nonnegative": True}, range(10), lambda a: len(set(a)) == 9),
    ({"over": "normal"}, range(1, 10), lambda a: len(set(a)) == 9),
    ({"integers": True, "nonnegative": True, "line_sum": 9}, range(10), lambda a: sum(a) == 27),
    ({"integers": True, "positive": True, "where": ["S <= 12"]}, range(1, 13), lambda a: sum(a) <= 36),
    ({"integers": True, "where": ["-2 <= a <= 2"]}, range(-2, 3), lambda a: True),
    ({"integers": True, "where": ["sum(x^2 for x in a) <= 9"]}, range(-3, 4), lambda a: sum(x * x for x in a) <= 9),
]
CONDITIONS = {
    "a11 < a13": lambda a: a[0] < a[2],
    "a11 + a12 = 2a21": lambda a: a[0] + a[1] == 2 * a[3],
    "odd(a12) or a11 = a13": lambda a: a[1] % 2 or a[0] == a[2],
    "a11 divides a33": lambda a: a[8] % a[0] == 0 if a[0] else a[8] == 0,
    "det(a) != 0": lambda a: det(a) != 0,
    "max(a) - min(a) >= 3": lambda a: max(a) - min(a) >= 3,
    "a12/a11 >= 1": lambda a: a[0] and a[1] / a[0] >= 1,
    "n = 3": lambda a: True,
}
ASKS = {
    "a21": lambda a: a[3],
    "S": lambda a: sum(a[:3]),
    "max(a)": max,
    "det(a)": det,
    "a11 < a12": lambda a: a[0] < a[1],
    "count(even(x) for x in a)": lambda a: sum(x % 2 == 0 for x in a),
    "sum(i*a[i,i] for i)": lambda a: a[0] + 2 * a[4] + 3 * a[8],
}


def clued(random, squares, most):
    """A grid with clues from one of some squares, and those that keep them."""
    source = random.choice(squares or [(1,) * 9])
    places = random.sample(range(9), random.randint(0, most))
    kept = {a for a in squares if all(a[place] == source[place] for place in places)}
    return Grid.of(SQUARE, {CELLS[place]: source[place] for place in places}), kept


def assert_agrees(solution, expected, ask):
    assert solution.status == {0: "none", 1: "unique"}.get(len(expected), "several")
    assert {tuple(body.values()) for body in solution.solutions} == expected and solution.count == len(expected)
    assert set(solution.asked[0].values) == set(map(ask, expected))


@pytest.mark.parametrize("seed", range(28))
def test_against_brute_force(seed):
    random = Random(seed)
    keywords, numbers, belongs = DOMAINS[seed % len(DOMAINS)]
    where, ask = random.sample(list(CONDITIONS), random.randint(0, 2)), random.choice(list(ASKS))
    grid, squares = clued(random, sorted(filter(belongs, small_squares(numbers))), most=2)
    expected = {a for a in squares if all(CONDITIONS[text](a) for text in where)}
    keywords = {**keywords, "where": [*keywords.get("where", ()), *where]}
    assert_agrees(solve(grid, ask=ask, limit=None, **keywords), expected, ASKS[ask])


@pytest.mark.parametrize("seed", range(12))
def test_residues_against_brute_force(seed):
    random, prime = Random(seed), (2, 3)[seed % 2]
    bodies = product(range(prime), repeat=9)
    magic = [a for a in bodies if all((a[i] + a[j] + a[k] - sum(a[:3])) % prime == 0 for i, j, k in LINES)]
    conditions = {
        "n = 3": lambda a: True,
        "a11 != a12": lambda a: a[0] != a[1],
        "det(a) = 0": lambda a: det(a) % prime == 0,
        "a11 + a12 = 7": lambda a: (a[0] + a[1] - 7) % prime == 0,
    }
    where, ask = random.choice(list(conditions)), random.choice(["a21", "S", "det(a)"])
    grid, squares = clued(random, magic, most=2)
    solution = solve(grid, modulus=prime, where=where, ask=ask, limit=None)
    assert_agrees(solution, set(filter(conditions[where], squares)), lambda a: ASKS[ask](a) % prime)


@pytest.mark.parametrize(
    "text, options, status, values",
    [
        ("? * *; * * *; * * *", {"nonnegative": True, "line_sum": 0}, "unique", [0]),
        ("? * *; * * *; * * *", {"nonnegative": True, "line_sum": 3}, "several", None),
        ("1 * *; * ? *; * * *", {"where": ["a12 = 2a11", "a13 = 6"]}, "unique", [3]),
        ("1 * ?; * 5 *; * * *", {"where": "a13^2 = 4"}, "several", [-2, 2]),
        ("1 * ?; * 5 *; * * *", {"where": "2 <= a13 <= 2"}, "unique", [2]),
        ("1 * *; * 5 *; * * ?", {"where": "a13 > 2"}, "family", [9]),
        ("x * *; * 5 *; * * *", {"normal": True, "where": "x > 6", "ask": "x"}, "several", [8]),
        ("1 7 *; * ? *; * * -1", {"modulus": 5}, "unique", [0]),
        ("8 1 6; * * *; * * *", {"ask": "rank(a) + gcd(a11, a13) + min(a)"}, "unique", [6]),
        ("? * *; * * *; * * *", {"product": True, "integers": True, "positive": True}, "several", None),
        (EMPTY, {"ask": "rank(a)"}, "family", None),
        (EMPTY, {"ask": "S mod 3", "integers": True}, "family", [0]),
        (EMPTY, {"ask": "max(a) + min(a)", "line_sum": 15}, "family", [10]),
        (EMPTY, {"ask": "a11 = 987654"}, "family", [False, True]),
        (EMPTY, {"ask": "S = 3a22", "modulus": 5}, "several", [True]),
        ("1 * *; * 5 *; * * ?", {"where": "a13 = 2 or a13^2 = 2"}, "undecided", [9]),
        ("? * *; * 2 *; * * *", {"product": True, "numbers": "1,2,4", "repeats": True}, "several", [1, 2, 4]),
    ],
)
def test_asked(text, options, status, values):
    solution = solve(text, **options)
    (asked,) = solution.asked
    assert (solution.status, asked.values, asked.is_settled) == (status, values and tuple(values), True)


@pytest.mark.parametrize(
    "text, options, words",
    [
        ("9 * *; * 2 *; * * *", {"nonnegative": True}, "-5"),
        (EMPTY, {"nonnegative": True, "where": "a11 + a12 = -1"}, "negative"),
        ("8 1 6; * * *; * * *", {"where": "a22 > 5"}, "a[2,2] > 5 does not hold"),
        ("8 * *; * * *; * * 2", {"where": "a22 = 4"}, "that meets the conditions"),
        (EMPTY, {"where": "S = 3a22 + 1"}, "whatever the clues"),
        ("1 * *; * 2 *; * * 4", {"modulus": 5}, "cannot all hold mod 5"),
        ("0 * *; * 2 *; * * *", {"numbers": "0..12", "positive": True}, "is 0, which is not positive"),
        (Grid.of(Shape(6), {}), {"normal": True, "where": "pandiagonal and a11 > 3"}, "magic constant S is odd"),
        (EMPTY, {"modulus": 5, "distinct": True}, "5 numbers"),
        (EMPTY, {"where": ["a11 > 2", "a11 < 1"]}, "all the conditions"),
    ],
)
def test_impossible_with_a_reason(text, options, words):
    solution = solve(text, **options)
    assert (solution.status, solution.solvable) == ("none", False) and words in solution.reason


def test_no_bound_of_our_own_settles_anything():
    far = solve("1 * *; * 5 *; * * *", integers=True, where=f"a13 = 2 or a13 = {10**30}", count=True)
    assert (far.status, far.count) == ("several", 2)
    irrational = solve("1 * *; * 5 *; * * *", where="a13^2 = 2")
    assert (irrational.status, irrational.solvable) == ("undecided", None)
    assert "from -10,000 to 10,000 found nothing" in irrational.reason


def test_what_z3_cannot_express_is_looked_for_among_small_numbers():
    solution = solve("* * *; * 59 *; * * *", integers=True, distinct=True, where="prime(a)")
    assert sorted(solution.solutions[0].values()) == [5, 17, 29, 47, 59, 71, 89, 101, 113]
    assert (solution.status, solution.count) == ("several", None)


def test_a_statement_is_asked(cli):
    arguments = "solve", EMPTY, "--integers", "--ask", "3 divides S", "--ask", "even(S)", "--ask", "odd(2S)"
    said = "3 divides S is true. even(S) is true of some solutions, and false of others. odd(2S) is false."
    assert said in cli(*arguments).words
    answer = cli(*arguments, "--json").json
    assert [asked["values"] for asked in answer["asked"]] == [[True], [False, True], [False]]
    assert answer["evidence"] == "solver"


def test_the_solver_finds_what_a_listing_would(monkeypatch):
    monkeypatch.setattr(sifting, "is_quick_to_list", lambda domain: False)
    monkeypatch.setattr(sifting, "_can_list", lambda domain: False)
    solution = solve("? * *; * * *; * * *", normal=True, where="a11 > a13 > a31 - 3", limit=9)
    expected = {a for a in small_squares(range(1, 10)) if len(set(a)) == 9 and a[0] > a[2] > a[6] - 3}
    assert_agrees(solution, expected, lambda a: a[0])
    assert solution.evidence == "solver"


@pytest.mark.slow
def test_an_ask_about_too_many_solutions_to_visit():
    solution = solve(Grid.of(Shape(6), {(0, 0): 1}), normal=True, ask="max(a)", effort=Effort(timeout=600))
    assert (solution.asked[0].values, solution.evidence, solution.reason) == ((36,), "solver", "")


@pytest.mark.slow
def test_a_condition_at_an_order_that_cannot_be_listed(cli):
    grid = "; ".join(["* * * * * *"] * 6)
    cells = cli("solve", grid, "--normal", "--where", "a11 > 30 and prime(a12)", "--json").json["solutions"][0]
    first, second, *_ = flat(cells)
    assert is_normal(cells) and is_of_kind(cells) and first > 30 and second in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31)


def test_a_solution_is_not_headed_undecided(cli):
    arguments = "solve", "1 * *; * 5 *; * * *", "--where", "a13 = 2 or a13^2 = 2"
    words = cli(*arguments, status=3).words
    assert "Here is a solution. It is not known whether there are others." in words and "Undecided" not in words
    answer = cli(*arguments, "--json", status=3).json
    assert answer["solvable"] and flat(answer["solutions"]) == [1, 12, 2, 6, 5, 4, 8, -2, 9]


def test_a_count_that_runs_out_of_time_is_no_count():
    solution = solve(Grid.of(Shape(5), {}), normal=True, where="a11 < a12", effort=Effort(timeout=0))
    assert (solution.status, solution.count) == ("undecided", None)


@pytest.mark.parametrize(
    "keywords, cells",
    [
        ({"nonnegative": True}, "-1 2 -1; 0 0 0; 1 -2 1"),
        ({"where": "a11 < a13"}, "8 1 6; 3 5 7; 4 9 2"),
        ({"where": "a11 = a13"}, "8 1 6; 3 5 7; 4 9 2"),
        ({"modulus": 5}, "8 1 6; 3 5 7; 4 9 2"),
        ({"modulus": 5}, "3 1 1; 3 0 2; 4 4 3"),
        ({"numbers": "1..3", "repeats": True}, "4 4 4; 4 4 4; 4 4 4"),
    ],
)
def test_a_solution_outside_the_domain_is_caught(keywords, cells):
    puzzle = posed(read_grid(EMPTY), read_conditions(**keywords), "magic", None, product=False)
    with pytest.raises(CheckError):
        recheck(puzzle, Answer(Body(rows(cells)), sum(rows(cells)[0]), {}), None)


def test_the_flags_reach_the_solver(cli):
    def count(*flags):
        return cli("solve", *flags, "--count", "--json").json["count"]

    assert count("--grid", "8 * *; * * *; * * *", "--over", "normal") == "2"
    assert count(EMPTY, "--numbers", "1..3", "--repeats", "--where", "a11 != 2") == "4"
    assert count(EMPTY, "--nonnegative", "--integers", "--sum", 3) == "5"
    assert count(EMPTY, "--modulus", 101) == str(101**3)


def test_a_count_under_conditions_keeps_a_checkpoint(cli, tmp_path):
    checkpoint = tmp_path / "count.db"
    arguments = "solve", EMPTY, "--numbers", "1..12", "--where", "odd(a11)", "--count", "--checkpoint", checkpoint
    expected = sum(len(set(a)) == 9 and a[0] % 2 for a in small_squares(range(1, 13)))
    assert [cli(*arguments, "--json").json["count"] for _ in range(2)] == [str(expected)] * 2
    assert saved_parts(checkpoint)


@pytest.mark.parametrize(
    "arguments, words",
    [
        ([], "needs a grid"),
        ([EMPTY, "--grid", EMPTY], "once"),
        ([EMPTY, "--distinct", "--repeats"], "not both"),
        ([EMPTY, "--modulus", 5, "--positive"], "not both"),
        ([EMPTY, "--modulus", 6], "must be a prime"),
        ([EMPTY, "--modulus", 5, "--hint"], "not both"),
        ([EMPTY, "--modulus", 5, "--ask", "max(a)"], "size"),
        ([EMPTY, "--product", "--where", "a11 = 1"], "not both"),
        ([EMPTY, "--over", "jumps"], "claim and find"),
        ([EMPTY, "--where", "a44 = 1"], "a44 = 1 ^"),
        (["x * *; * * *; * * *", "--modulus", 5], "no letters"),
        (["1/5 * *; * * *; * * *", "--modulus", 5], "mod 5"),
        (["x^2 * *; * * *; * * *", "--where", "x > 0"], "Name the cell"),
    ],
)
def test_what_cannot_be_honoured_is_refused(cli, arguments, words):
    assert words in cli("solve", *arguments, status=2).words
