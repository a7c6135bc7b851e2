import json
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
import sympy
from oracles import is_of_kind
from pypdf import PdfReader

from magic_algebra import InputError, LimitError, make_puzzles, solve
from magic_algebra.core.shapes import SQUARE
from magic_algebra.puzzles.sheets.choices import read_choices
from magic_algebra.puzzles.sheets.layouts import all_layouts
from magic_algebra.puzzles.sheets.squares import Stock

CELLS = [(row, column) for row in range(3) for column in range(3)]
LINES = [
    *({(k, j) for j in range(3)} for k in range(3)),
    *({(j, k) for j in range(3)} for k in range(3)),
    {(k, k) for k in range(3)},
    {(k, 2 - k) for k in range(3)},
]


def is_sound(exercise):
    """The grid as it is printed has just the completion of the key, and that is magic with different cells."""
    values = list(exercise.solution.values())
    square = sympy.Matrix(exercise.solution.tolist())
    sums = [*map(sum, square.tolist()), *map(sum, square.T.tolist()), square.trace(), square[::-1, :].trace()]
    is_magic = len(set(sums)) == 1 and len(set(values)) == len(values)
    return is_magic and solve(str(exercise.grid)).solutions == (exercise.solution,)


@pytest.mark.parametrize("order", [3, 4, 5])
@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_puzzles_are_unique_and_graded(level, order):
    exercises = make_puzzles(6, level, order, seed=level)
    assert len({str(e.grid) for e in exercises}) == 6 and exercises == make_puzzles(6, level, order, seed=level)
    needed = {3: [{"line-sum"}, {"lemma-1"}, {"lemma-2", "lemma-3"}, {"lemma-2", "lemma-3"}]}
    needed = needed.get(order, [{"line-sum"}, {"crossing"}, {"elimination"}, {"elimination"}])[level - 1]
    for exercise in exercises:
        solution, rules = solve(str(exercise.grid)), {step.rule for step in exercise.steps}
        assert (solution.status, solution.asked[0].values) == ("unique", (exercise.answer,))
        assert is_of_kind(exercise.solution.tolist()) and rules & needed
        assert level > 2 or rules <= needed | {"line-sum"}


def pupil_finds(clues, knows_lemma_1):
    """The cells that follow from full lines and lines with one gap, and perhaps from S = 3M."""
    known = set(clues)
    for _ in CELLS:
        if any(line <= known for line in LINES) or (knows_lemma_1 and (1, 1) in known):
            known |= {(1, 1)} if knows_lemma_1 else set()
            known = known.union(*(line for line in LINES if len(line - known) == 1))
    return known


@pytest.mark.parametrize("complete", [False, True])
@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_level_cannot_be_done_with_the_rules_of_an_easier_one(level, complete):
    layouts = all_layouts(level, complete)
    assert layouts
    for clues, asked in layouts:
        wanted = set(CELLS) if complete else {asked}
        assert (wanted <= pupil_finds(clues, knows_lemma_1=False)) == (level == 1)
        assert (wanted <= pupil_finds(clues, knows_lemma_1=True)) == (level <= 2)


@pytest.mark.parametrize(
    "numbers, order, allowed",
    [
        ("1..9", 3, range(1, 10)),
        ("1..20", 3, range(1, 21)),
        ("-9..5", 3, range(-9, 6)),
        ("1/12..1:1/12", 3, {Fraction(k, 12) for k in range(1, 13)}),
        ("0.1..2:0.1", 3, {Fraction(k, 10) for k in range(1, 21)}),
        ("primes:200", 3, set(sympy.primerange(200))),
        ("1..10^9", 3, range(1, 10**9 + 1)),
        ([1, 2, 3, 11, 12, 13, 21, 22, 23, 50], 3, {1, 2, 3, 11, 12, 13, 21, 22, 23}),
        ("1..16", 4, range(1, 17)),
        ("-20..20", 5, range(-20, 21)),
    ],
)
def test_cells_keep_to_the_set(numbers, order, allowed):
    exercises = make_puzzles(6, "1..3", order, numbers=numbers, seed=1)
    assert [e.level for e in exercises] == [1, 1, 2, 2, 3, 3] and len({str(e.grid) for e in exercises}) == 6
    assert all(is_sound(e) and all(x in allowed for x in e.solution.values()) for e in exercises)


def plain_squares(numbers):
    """Each square as its set of lines, from all choices of the centre and two corners."""
    found = set()
    for m in numbers:
        for p, r in combinations(numbers, 2):
            cells = [p, 3 * m - p - r, r, m - p + r, m, m + p - r, 2 * m - r, p + r - m, 2 * m - p]
            if len(set(cells)) == 9 and set(cells) <= set(numbers):
                found.add(lines_of(cells))
    return found


def lines_of(cells):
    return frozenset(frozenset(cells[3 * row + column] for row, column in line) for line in LINES)


@pytest.mark.parametrize("seed", range(12))
def test_the_stock_has_every_square_once(seed):
    random = Random(seed)
    numbers = random.sample(range(-10, 20), random.randint(9, 24))
    stock = Stock(SQUARE, read_choices(numbers=numbers).numbers, random)
    squares = [lines_of(list(square.values())) for square in stock]
    assert stock.is_complete and len(squares) == len(set(squares)) and set(squares) == plain_squares(numbers)


@pytest.mark.parametrize("order", [3, 4])
@pytest.mark.parametrize("complete", [False, True])
def test_terms(complete, order):
    for exercise in make_puzzles(None, "1..3", order, terms=True, complete=complete, seed=2):
        assert is_sound(exercise) and all(x.free_symbols for x in exercise.solution.values())
        assert (exercise.answer is None) == complete == ("?" not in str(exercise.grid))


def test_terms_on_a_set_hide_a_number():
    for exercise in make_puzzles(6, "1..3", numbers="1..20", terms=True, seed=2):
        assert is_sound(exercise) and "x" in str(exercise.grid)
        for cell, clue in exercise.grid.givens.items():
            assert sympy.sympify(clue).subs(exercise.letters) == exercise.solution[cell] <= 20


def test_a_key_finds_x_by_the_rules_of_its_level():
    for exercise in make_puzzles(40, 1, numbers="1..20", terms=True, seed=2):
        assert f"So x = {exercise.letters['x']}." in [step.text for step in exercise.steps]
        assert {step.rule for step in exercise.steps} <= {"line-sum", "crossing", "letters"}


def test_all_the_puzzles_that_a_set_has_can_be_set():
    most = 8 * len(all_layouts(2, complete=True))
    exercises = make_puzzles(most, 2, numbers="1..9", complete=True, seed=1)
    assert len({str(exercise.grid) for exercise in exercises}) == most
    with pytest.raises(InputError, match=f"only 1 magic square.*{most} different puzzles"):
        make_puzzles(most + 1, 2, numbers="1..9", complete=True)


@pytest.mark.parametrize(
    "flags, words",
    [
        ("--numbers 1..8", "needs 9 different ones, and the set has 8"),
        ("--numbers 1..15 --order 4", "needs 16 different ones"),
        ("--numbers 1..8,10", "every way was ruled out"),
        ("--numbers primes:100", "every way was ruled out"),
        ("--numbers primes", "need a bound"),
        ("--numbers 1..9 --limit 5000", "too few different puzzles"),
        ("--numbers 1..20 --terms --level 4", "add --complete"),
        ("--level 5", "The levels are"),
        ("--level 3..1", "smaller end first"),
        ("--level 1-3", "1..3"),
        ("--level 1,3", "1..3"),
        ("--key -", "both go to standard output"),
        ("--key a.md --out a.md", "the same file"),
    ],
)
def test_sheets_that_cannot_be_set(cli, tmp_path, monkeypatch, flags, words):
    monkeypatch.chdir(tmp_path)
    done = cli("puzzle", *flags.split(), status=2)
    assert words in done.words and not done.out and not list(tmp_path.iterdir())


def test_too_many_are_refused_at_once():
    with pytest.raises(LimitError):
        make_puzzles(10**9)


@pytest.mark.parametrize("ending", ["txt", "md", "tex", "json", "pdf"])
def test_the_key_is_apart(cli, tmp_path, ending):
    paths = [tmp_path / f"{name}.{ending}" for name in ("sheet", "key")]
    cli("puzzle", "--numbers", "101..140", "--seed", "1", "--out", str(paths[0]), "--key", str(paths[1]))
    sheet, key = (PdfReader(p).pages[0].extract_text() if ending == "pdf" else p.read_text("utf-8") for p in paths)
    (exercise,) = make_puzzles(numbers="101..140", seed=1)
    assert all(str(x) in key for x in exercise.solution.values())
    assert all(str(x) in sheet for x in exercise.grid.givens.values())
    assert str(exercise.answer) not in sheet


@pytest.mark.parametrize("numbers", ["0.1..2:0.1", "0,1..2:0,1", "1/12..1:1/12"])
def test_the_json_solution_is_that_of_solve(cli, numbers):
    for puzzle in json.loads(cli("puzzle", "--numbers", numbers, "--limit", "4", "--seed", "1", "--json").out)[
        "puzzles"
    ]:
        assert cli("solve", puzzle["grid"], "--json").json["solutions"] == [puzzle["solution"]]


def test_decimal_commas_stay(cli):
    shown = cli("puzzle", "--numbers", "0,1..2:0,1", "--seed", "1").out
    assert "│ 0,2 │" in shown and "0.2" not in shown


def test_a_set_that_tells_the_line_sum_is_named_in_the_key_alone(cli):
    sheet, key = cli("puzzle", "--numbers", "1..9", "--level", "4", "--seed", "1").out.split("Answer key")
    assert "1 to 9" not in sheet and "1 to 9" in " ".join(key.split())


def test_fractions_are_bracketed_only_where_needed():
    first, second = (step.text for step in solve("* * *; * ? *; 5/12 5/6 1/4").steps)
    assert "5/12 + 5/6 + 1/4 = 3/2" in first and "(3/2)/3 = 1/2" in second
    assert "= (9x - 9)/3 =" in solve("4x-3, 3x-3, 2x-3; *, ?, *; *, *, *").steps[-1].text
