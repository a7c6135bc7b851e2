from itertools import islice
from random import Random
from threading import Event

import numpy as np
import pytest
from oracles import is_normal, is_of_kind, small_squares
from search_problems import make_problem

from magic_algebra import CheckError, Effort, LimitError, count_bodies, enumerate_bodies, solve
from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import Form
from magic_algebra.search import backtracking
from magic_algebra.search.annealing import annealed
from magic_algebra.search.backtracking import Backtracking, plain_search
from magic_algebra.search.classroom import classroom
from magic_algebra.search.enumeration import count_solutions, rechecked, solution_batches
from magic_algebra.search.finding import reachable_places
from magic_algebra.search.plans import make_plan
from magic_algebra.search.sets import by_sets
from magic_algebra.solvers.cpsat import Model


def given(problem, givens):
    return problem.with_givens(*(Form.of(cell) - value for cell, value in givens.items()))


def solutions(problem, **options):
    return [tuple(row) for batch in solution_batches(problem, Deadline(None), **options) for row in batch.tolist()]


@pytest.mark.parametrize(
    "n, d, kind, numbers, classes",
    [
        (1, 2, "magic", None, 1),
        (2, 2, "magic", None, 0),
        (3, 2, "semimagic", None, 9),
        (3, 2, "magic", "1..5", 0),
        (3, 2, "magic", "primes:1000", 159),
        (4, 2, "magic", "-7..8", 880),
        (4, 2, "magic", [10**30 + 7 * k for k in range(16)], 880),
        (4, 2, "semimagic", None, 68688),
        (4, 2, "most-perfect", "0.5..8:0.5", 48),
        (5, 2, "associative", None, 48544),
        (5, 2, "pandiagonal", None, 3600),
        (5, 2, ["associative", "pandiagonal"], None, 16),
        (6, 2, "pandiagonal", None, 0),
        (3, 3, "magic", None, 4),
        (3, 4, "magic", None, 58),
    ],
)
def test_published_counts(n, d, kind, numbers, classes):
    count = count_bodies(n, d, kind, numbers=numbers)
    assert count.complete and count.classes == classes


@pytest.mark.slow
@pytest.mark.parametrize("kind, classes", [("magic", 275305224), ("semimagic", 579043051200)])
def test_order_five(kind, classes):
    count = count_bodies(5, kind=kind)
    assert (count.classes, count.method) == (classes, "sets")


@pytest.mark.parametrize("spread, scale", [(25, 1), (90, 1), (90, 10**7), (40, 10**30)])
def test_the_kernel_against_brute_force(monkeypatch, spread, scale):
    monkeypatch.setattr(backtracking, "_PLAIN_COST", 0)
    numbers = [1, *(x * scale for x in Random(spread).sample(range(2, spread), spread * 3 // 4))]
    expected = {square for square in small_squares(numbers) if len(set(square)) == 9}
    found = [tuple(body.values()) for body in enumerate_bodies(numbers=numbers)]
    assert expected and sorted(found) == sorted(expected)


@pytest.mark.parametrize("seed", range(8))
def test_the_kernel_its_twin_and_cp_sat_agree(monkeypatch, seed):
    monkeypatch.setattr(backtracking, "_PLAIN_COST", 0)
    monkeypatch.setattr(backtracking, "_BUDGET", 7)
    random = Random(seed)
    problem = make_problem(4, 2, random.choice(["magic", "associative"]), random.choice(["1..16", "1..18"]))
    source = next(enumerate_bodies(4, kind="associative"))
    problem = given(problem, {cell: source[cell] for cell in random.sample(list(problem.shape.cells()), 4)})
    plan, found = make_plan(problem), solutions(problem)
    fast = [tuple(row) for batch in Backtracking(plan).batches() for row in batch.places.tolist()]
    assert fast == list(filter(None, plain_search(plan))) and len(found) == len(fast) * len(plan.group) > 0
    model = Model(problem.shape, problem.constraints, problem.steps, distinct=True)
    for places in found[1:]:
        model.exclude(places)
    assert tuple(model.solve(Deadline(60))) == found[0]
    model.exclude(found[0])
    assert model.solve(Deadline(60)) is None


def test_the_classroom_algorithm_finds_the_same():
    for problem in (make_problem(3, 2, "magic", None), make_problem(3, 2, "semimagic", "1..10")):
        found = {visit.board for visit in classroom(problem) if visit.completes}
        assert found == {tuple(problem.body(places).values()) for places in solutions(problem)}


def test_the_list_is_the_same_on_any_number_of_threads():
    problem = make_problem(4, 2, "magic", "1..17")
    assert solutions(problem) == solutions(problem, threads=3)


def test_classes_are_canonical():
    bodies = list(enumerate_bodies(4, classes=True))
    assert len(set(bodies)) == 880 and all(body == body.canonical() for body in bodies)


def test_completions():
    givens = {(0, 0): 17, (0, 1): 24, (0, 2): 1, (0, 3): 8, (0, 4): 15, (2, 2): 13}
    assert count_solutions(given(make_problem(5, 2, "magic", None), givens), Effort()).count == 2617


@pytest.mark.parametrize("n", [5, 6, 8])
def test_large_lists_start_at_once(n):
    bodies = list(islice(enumerate_bodies(n, timeout=60), 40))
    assert len(set(bodies)) == 40 and all(is_normal(b.tolist()) and is_of_kind(b.tolist()) for b in bodies)


def test_the_split_around_a_solution_misses_nothing():
    problem = make_problem(4, 2, "associative", None)
    engine, known = Backtracking(make_plan(problem)), next(p for p in annealed(problem) if p is not None)
    assert sum(batch.solutions for prefix in engine.prefixes_around(known) for batch in engine.batches(prefix)) == 48


@pytest.mark.parametrize("kind", ["magic", pytest.param("semimagic", marks=pytest.mark.slow)])
def test_the_set_kernel_against_its_twin(kind):
    task, random = by_sets(make_problem(5, 2, kind, None)), Random(4)
    for row in random.sample(task._middle_rows, 2):
        second, fast = random.choice(list(zip(task.second_rows(row), task.fast_counts(row), strict=True)))
        assert fast == task.plain_count(row, second) > 0


@pytest.mark.parametrize(
    "highs, lows",
    [
        ((0, 1000, 3000, 9000, 27000), (0, 1, 7, 40, 170)),
        pytest.param((-9000, -2000, 0, 2000, 9000), (-31, -7, 0, 7, 31), marks=pytest.mark.slow),
    ],
)
def test_counting_by_sets_against_the_general_engine(highs, lows):
    problem = make_problem(5, 2, "magic", [x + y for x in highs for y in lows])
    engine = Backtracking(make_plan(problem))
    by_cells = sum(engine.run(part, Event()) for part in range(engine.parts))
    count = count_solutions(problem, Effort())
    assert (count.count, count.method) == (by_cells, "sets") and by_cells > 0


@pytest.mark.parametrize("places", [[7, 0, 5, 2, 4, 6, 3, 1, 8], [4] * 9])
def test_a_false_solution_is_caught(places):
    with pytest.raises(CheckError):
        rechecked(make_problem(3, 2, "magic", None), np.array([places]))


@pytest.mark.parametrize("n, d", [(6, 2), (4, 3), (30, 2)])
def test_hopeless_counts_are_refused(n, d):
    with pytest.raises(LimitError, match="--force"):
        count_bodies(n, d)


@pytest.mark.parametrize("cell", [0, 6, 13])
def test_dives_reach_the_values_that_a_full_search_does(cell):
    givens = (Form.of((1, 1)) - 157, Form.of((3, 0)) - 23, Form.of((0, 2)) - 101)
    problem = make_problem(4, 2, "magic", "primes:200").with_givens(*givens)
    everything = {p for rows in solution_batches(problem, Deadline(None)) for p in rows[:, cell].tolist()}
    assert 0 < len(everything) < len(problem.numbers) - len(givens)
    assert reachable_places(problem, cell, [], Deadline(None)) == everything


@pytest.mark.slow
@pytest.mark.parametrize("cell", ["100000000000000000000x+5", "x/100000000000000000000+5", "x+5"])
def test_a_puzzle_with_huge_weights_is_solved(cell):
    solution = solve(f"x {cell} * * * *" + "; * * * * * *" * 5, numbers="0..35")
    first, second, *_ = solution.solutions[0].values()
    assert second == first + 5 and (first == 0 or cell == "x+5")
