"""Stored checkpoints hold these very strings. If one changes, mend the code and never the test."""

from fractions import Fraction

import pytest
from search_problems import make_problem

from magic_algebra.core.forms import SUM, Form
from magic_algebra.search.backtracking import Backtracking
from magic_algebra.search.keys import count_job
from magic_algebra.search.plans import make_plan
from magic_algebra.search.sets import by_sets

GIVENS = Form.of((0, 1)) * Fraction(-2, 3) + Form.of((1, 0), SUM) - Fraction(29, 2), Form.of((0, 0)) * -2 + 3


@pytest.mark.parametrize(
    "problem, job, key",
    [
        (
            make_problem(4, 2, "magic", None),
            "count: magic squares of order 4, numbers and givens 19970ebb046fc838",
            "backtracking/1 e1813f1054a7753927e0d4ad6630bd8f",
        ),
        (
            make_problem(4, 2, "magic", "0.5..10:0.5").with_givens(*GIVENS),
            "count: magic squares of order 4, numbers and givens 088e71241685420d",
            "backtracking/1 361d833b7aeb418faddb9bb859d23491",
        ),
        (
            make_problem(3, 3, "associative", None),
            "count: associative cubes of order 3, numbers and givens 910f84a679627f17",
            "backtracking/1 cece4592fb2cba727cd1c50292663a23",
        ),
        (
            make_problem(3, 4, "magic", None),
            "count: magic hypercubes of order 3 in dimension 4, numbers and givens d9fa2144cc61c4d9",
            "backtracking/1 6d397162e76ac8069217b56292595c8e",
        ),
        (
            make_problem(1, 2, "magic", None),
            "count: magic squares of order 1, numbers and givens ceeef99847963db6",
            "backtracking/1 05fe2a90b425e5b6420148309b87cb19",
        ),
    ],
)
def test_the_keys_of_a_count_are_frozen(problem, job, key):
    assert (count_job(problem), Backtracking(make_plan(problem)).key) == (job, key)


def test_the_key_of_a_count_by_sets_is_frozen():
    assert by_sets(make_problem(5, 2, "magic", None)).key == "sets/1 diagonals=True 5744f2e6e5e3f3ee730045746fad3e5c"


def test_the_key_of_a_count_by_sets_with_givens_is_frozen():
    problem = make_problem(5, 2, "magic", None).with_givens(Form.of((2, 2)) - 1, Form.of((0, 0), (1, 2)) - 26)
    assert by_sets(problem).key == "given-sets/1 diagonals=True 892e892a628449b240bd506fd408411b"
