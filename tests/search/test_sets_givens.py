"""The count of order 5 by sets with givens, against its twin and against backtracking."""

from random import Random
from threading import Event

import pytest
from search_problems import make_problem

from magic_algebra import Effort
from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import SUM, Form
from magic_algebra.jobs.runner import Runner
from magic_algebra.search.backtracking import Backtracking
from magic_algebra.search.enumeration import count_solutions
from magic_algebra.search.keys import count_job
from magic_algebra.search.plans import make_plan
from magic_algebra.search.sets import BySets, by_sets
from magic_algebra.search.sets_givens import givens_of

LOPSIDED = (0, 1000, 3000, 9000, 27000), (0, 1, 7, 40, 170)
SYMMETRIC = (-9000, -2000, 0, 2000, 9000), (-31, -7, 0, 7, 31)


def clue(row, column, value):
    return Form.of((row, column)) - value


def normal(*givens, kind="magic"):
    return make_problem(5, 2, kind, None).with_givens(*givens)


def task_of(problem):
    return BySets(problem.steps, "magic" in problem.domain.kinds, givens_of(problem))


def total(task):
    return sum(task.run(part, Event()) for part in range(task.parts))


@pytest.mark.parametrize("parts", [LOPSIDED, SYMMETRIC])
@pytest.mark.parametrize("kind, clues, equations", [("magic", 5, 0), ("magic", 4, 1), ("semimagic", 8, 0)])
@pytest.mark.parametrize("seed", range(2))
def test_against_backtracking_on_numbers_with_few_series(parts, kind, clues, equations, seed):
    (highs, lows), random = parts, Random(seed)
    problem = make_problem(5, 2, kind, [x + y for x in highs for y in lows])
    square = {(i, j): highs[(i + 2 * j) % 5] + lows[(i + 3 * j + seed) % 5] for i, j in problem.shape.cells()}
    givens = [Form.of(cell) for cell in random.sample(list(square), clues)]
    for _ in range(equations):
        first, second = random.sample(list(square), 2)
        givens.append(Form.of(first) * 2 - Form.of(second) * 3)
    problem = problem.with_givens(*(form - form.at(square) for form in givens))
    assert total(task_of(problem)) == total(Backtracking(make_plan(problem))) > 0


@pytest.mark.parametrize(
    "problem",
    [
        normal(clue(0, 1, 3)),
        pytest.param(normal(clue(0, 0, 9), Form.of((1, 2), (4, 3)) - 26), marks=pytest.mark.slow),
        normal(clue(0, 0, 9), clue(0, 3, 20), clue(2, 1, 4), kind="semimagic"),
    ],
)
def test_the_kernel_against_its_twin(problem):
    task, random = task_of(problem), Random(4)
    row = random.choice(task._middle_rows)
    counts = zip(task.second_rows(row), task.fast_counts(row), strict=True)
    second, fast = next((second, count) for second, count in counts if count)
    assert fast == task.plain_count(row, second)


@pytest.mark.slow
@pytest.mark.parametrize(
    "givens",
    [
        (clue(0, 0, 12), clue(2, 2, 13), clue(1, 1, 20)),
        (clue(0, 0, 1), clue(0, 1, 7), clue(3, 2, 20), clue(2, 4, 13)),
        (clue(2, 2, 1), clue(0, 2, 25), clue(1, 0, 2), Form.of((0, 0), (4, 3)) - Form.of((3, 1))),
    ],
)
def test_against_backtracking_on_normal_squares(givens):
    assert total(task_of(normal(*givens))) == total(Backtracking(make_plan(normal(*givens)))) > 0


@pytest.mark.slow
def test_the_published_count_with_centre_one():
    count = count_solutions(normal(clue(2, 2, 1)), Effort())
    assert (count.count, count.method) == (8 * 4365792, "sets")


def test_sets_are_chosen_where_they_apply_and_are_faster():
    assert by_sets(normal(clue(2, 2, 1))) and by_sets(normal(Form.of((0, 0), (1, 2)) - 26))
    assert by_sets(normal(Form.of(SUM) - 65)) == by_sets(normal())
    assert by_sets(normal(*(clue(0, j, x) for j, x in enumerate((17, 24, 1, 8, 15))))) is None
    assert by_sets(normal(clue(2, 2, 26))) is None
    assert by_sets(normal(Form.of((0, 0), (1, 2)) - 26, kind="semimagic")) is None
    assert by_sets(normal(Form.of((0, 0)) * 10**20 - Form.of((1, 2)) * (10**20 + 1) + Form.of((3, 3)))) is None


def test_a_checkpoint_that_backtracking_began_goes_on_that_way(tmp_path):
    problem = normal(clue(2, 2, 1))
    engine = Backtracking(make_plan(problem))

    class Ones:
        key, parts = engine.key, engine.parts

        def run(self, part, stop):
            return 1

    effort = Effort(checkpoint=tmp_path / "count.db")
    with Runner(count_job(problem), effort, Deadline(None)) as runner:
        runner.total(Ones())
    count = count_solutions(problem, effort)
    assert (count.count, count.method) == (engine.parts, "backtracking")
