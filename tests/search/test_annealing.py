"""Local search, and the short searches that finish it."""

from itertools import islice, permutations
from random import Random

import numpy as np
import pytest
from oracles import is_of_kind
from search_problems import make_problem

from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import Form
from magic_algebra.search.annealing import Patience, annealed
from magic_algebra.search.closing import Equations, Finisher
from magic_algebra.search.enumeration import rechecked
from magic_algebra.search.finding import find


def first_solution(problem):
    places = next(places for places in islice(annealed(problem), 2000) if places is not None)
    return problem.body(rechecked(problem, places[None])[0])


def with_clues(problem, body, how_many):
    cells = Random(0).sample(list(problem.shape.cells()), how_many)
    return problem.with_givens(*(Form.of(cell) - body[cell] for cell in cells)), cells


@pytest.mark.parametrize(
    "order, kind, numbers, clues",
    [
        (6, "magic", None, 10),
        (9, "magic", None, 38),
        (12, "magic", None, 60),
        (8, "associative", None, 10),
        (7, "semimagic", "primes:400", 15),
    ],
)
def test_partly_filled_squares_are_completed(order, kind, numbers, clues):
    empty = make_problem(order, 2, kind, numbers)
    source = first_solution(empty)
    problem, cells = with_clues(empty, source, clues)
    body = first_solution(problem)
    assert is_of_kind(body.tolist(), kind) and all(body[cell] == source[cell] for cell in cells)


def test_two_completions_come_reproducibly_and_without_the_solver():
    empty = make_problem(9, 2, "magic", None)
    problem, _ = with_clues(empty, first_solution(empty), 36)
    found = find(problem, 2, Deadline(None))
    assert len(found.solutions) == 2 and found == find(problem, 2, Deadline(None))


@pytest.mark.parametrize("seed", range(30))
def test_the_finishing_search_against_brute_force(seed):
    random, cells = Random(seed), [(k,) for k in range(4)]
    values = sorted(random.sample(range(12), random.choice([4, 6])))
    forms = [Form((cell, random.choice([-3, -1, 1, 2])) for cell in random.sample(cells, 3)) for _ in range(2)]
    planted = dict(zip(cells, random.sample(values, 4), strict=True))
    forms = [form - form.at(planted) + seed % 2 for form in forms]
    expected = {
        numbers
        for numbers in permutations(values, 4)
        if not any(form.at(dict(zip(cells, numbers, strict=True))) for form in forms)
    }
    finisher = Finisher(Equations.of(forms, cells), np.array(values))
    places = finisher.finish(np.arange(len(values)))
    assert finisher.exhausted == (not expected) == (places is None)
    assert places is None or tuple(values[place] for place in places) in expected


def test_patience_is_longer_where_a_search_comes_near():
    def tries(problem):
        return len(list(annealed(problem, Patience(tries=5, when_near=20))))

    assert (tries(make_problem(5, 3, "magic", None)), tries(make_problem(7, 2, "magic", None))) == (5, 20)


def test_a_line_that_cannot_be_met_ends_the_stream():
    row = (Form.of((0, j)) - (j + 1) for j in range(5))
    assert all(places is None for places in annealed(make_problem(7, 2, "magic", None).with_givens(*row)))
