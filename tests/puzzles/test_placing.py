"""Plain reasons for small puzzles on a set of numbers, held to brute force."""

from itertools import permutations, product
from random import Random

import pytest
from oracles import small_squares

from magic_algebra import Grid, Shape, enumerate_bodies, solve
from magic_algebra.language.domain import Domain
from magic_algebra.puzzles.gaps import refutation_by_gaps, ways_of
from magic_algebra.puzzles.triples import refutation_by_triples, triples_of

SQUARE = Shape(3)
EMPTY = "* * *; * * *; * * *"
BLANK_ROWS = "; * * * *" * 2


def rules(solution):
    return [step.rule for step in solution.steps]


def squares_on(numbers):
    return [square for square in small_squares(numbers) if len(set(square)) == 9 and set(square) <= set(numbers)]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1 * *; * * *; * * *", "1 lies in only two triples with sum 15, so in no corner."),
        ("* * *; * 4 *; * * *", "4 lies in only three triples with sum 15, so not in the centre."),
        ("* * 5; * * *; * * *", "Only 5 lies in four triples with sum 15. So 5 is needed in the centre"),
        ("* 2 *; * * *; * * *", "only 2, 4, 6 and 8 lie in three triples with sum 15. So 2 is needed in a corner"),
        ("1 2 * *; * 16 * *" + BLANK_ROWS, "The numbers that are left cannot make row 1 add up to 34."),
        ("1 * * 2; * * * *" + BLANK_ROWS, "Row 1 and the corners both need 15 and 16"),
        ("1 2 * *; 3 * * *" + BLANK_ROWS, "Row 1 and column 1 both need 16"),
    ],
)
def test_reasons(text, reason):
    solution = solve(text, normal=True)
    assert solution.status == "none" and reason in solution.reason and "search" not in rules(solution)


@pytest.mark.parametrize("numbers", [range(1, 10), (1, 2, 3, 6, 7, 8, 11, 12, 13)])
def test_any_number_in_any_cell_needs_no_search(numbers):
    squares = squares_on(numbers)
    for (place, cell), number in product(list(enumerate(SQUARE.cells()))[:5], numbers):
        solution = solve(Grid.of(SQUARE, {cell: number}), numbers=numbers)
        assert solution.count == sum(square[place] == number for square in squares)
        assert "search" not in rules(solution) and {"triples", "gaps"} & set(rules(solution))


def test_the_counts_come_before_the_choices():
    solution = solve("? * *; * * *; * * *", normal=True)
    assert rules(solution) == ["magic-constant", *["triples"] * 4, "choices"]
    assert "2, 4, 6 and 8 each lie in three" in solution.steps[1].text and "4 * 2 = 8" in solution.steps[-1].text
    assert solve("8 ? *; * * *; * * *", normal=True).steps[-1].text.endswith("Then a[1,2] is 3 or 1.")


def test_choices_are_not_said_to_work_if_a_condition_rules_some_out():
    solution = solve("? * *; * * *; * * *", normal=True, where="a11 > a13")
    assert solution.count == 4 and "choices" not in rules(solution)


def test_nine_numbers_that_make_no_square():
    solution = solve(EMPTY, numbers="1,2,3,4,6,8,9,10,11")
    assert solution.status == "none" and "triple" in solution.reason and "search" not in rules(solution)


def test_the_steps_lead_to_the_cell_that_does_not_fit():
    solution = solve("2 * 8; * * *; * ? *", normal=True)
    assert "would both be 5" in solution.reason and {step.cell for step in solution.steps} == {None, (1, 1), (0, 1)}


def test_triples_never_rule_out_a_square():
    numbers = tuple(range(1, 14))
    for square in squares_on(numbers):
        givens = dict(zip(SQUARE.cells(), square, strict=True))
        for allowed in (numbers, tuple(sorted(square))):
            triples = triples_of(Domain(SQUARE, numbers=allowed, distinct=True), sum(square[:3]), False)
            assert refutation_by_triples(triples, givens) is None


@pytest.mark.slow
def test_gaps_never_rule_out_a_square():
    random, shape = Random(0), Shape(4)
    for body in random.sample(list(enumerate_bodies(4)), 600):
        known = {cell: body[cell] for cell in random.sample(list(shape.cells()), random.randint(2, 12))}
        assert refutation_by_gaps(list(ways_of(Domain.normal(shape), known, 34, False))) is None


@pytest.mark.parametrize("method", ["lines", "form"])
@pytest.mark.parametrize("grid", ["2 * *; * * *; * * 6", "* 1 *; * * *; * 7 *", "* * *; 1 * 7; * * ?"])
def test_clues_with_another_line_sum_than_the_numbers(grid, method):
    solution = solve(grid, normal=True, method=method)
    assert solution.reason.endswith("S = 15. But the clues make S = 12.") and solution.steps[-1].text.endswith("= 12.")


@pytest.mark.parametrize("numbers", ["1..9", "1..10"])
def test_clues_that_are_said_to_clash_do_so_alone(numbers):
    clashes = set()
    for first, last in permutations(range(1, 10), 2):
        solution = solve(f"{first} * *; * * *; * * {last}", numbers=numbers)
        clashes.add(tuple(solution.grid.givens[cell] if cell in solution.clash else "*" for cell in [(0, 0), (2, 2)]))
    for first, last in clashes - {("*", "*")}:
        assert solve(f"{first} * *; * * *; * * {last}", numbers=numbers).status == "none"


def test_the_steps_stop_at_the_first_number_that_does_not_fit():
    assert "would be 15" in solve("8 * *; * * 1; * * *", normal=True).reason
