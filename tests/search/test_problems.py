import pytest
from search_problems import make_problem

from magic_algebra.core.forms import SUM, Form
from magic_algebra.core.shapes import Shape
from magic_algebra.language.domain import Domain, Misfit
from magic_algebra.linear.obstacles import EqualCells, MisfitCell, OddConstant
from magic_algebra.search.facts import ClashingGivens, TooFewNumbers
from magic_algebra.search.problems import Problem

SQUARE = Shape(3)
CORNER, EDGE, CENTRE = Form.of((0, 0)), Form.of((0, 1)), Form.of((1, 1))


@pytest.mark.parametrize(
    "numbers, givens, expected",
    [
        ("10..90:10", [], None),
        ("1..5", [], TooFewNumbers(SQUARE, 5)),
        ("10..90:10", [CENTRE - 40], ClashingGivens(150)),
        ("1..20", [CENTRE - 4, Form.of(SUM) - 15], ClashingGivens(None)),
        ("10..200:10", [CORNER - 25], MisfitCell(SQUARE, (0, 0), 25, Misfit.NOT_AMONG_THE_NUMBERS)),
        ("10..90:10", [CORNER - 20, EDGE - 20], EqualCells(SQUARE, (0, 0), (0, 1), 20)),
        ("1..20", [CORNER - EDGE], EqualCells(SQUARE, (0, 0), (0, 1))),
    ],
)
def test_obstacles_speak_of_numbers_and_not_of_steps(numbers, givens, expected):
    obstacle = make_problem(3, 2, "magic", numbers).with_givens(*givens).obstacle
    assert obstacle == expected and str(obstacle)


def test_parity_holds_on_any_evenly_spaced_numbers():
    assert make_problem(6, 2, "pandiagonal", "1..71:2").obstacle == OddConstant()


def test_repeats_need_one_number_only():
    assert Problem(Domain(SQUARE, numbers=(7,))).obstacle is None


def test_numbers_that_the_domain_forbids_are_left_out():
    assert Problem(Domain(SQUARE, numbers=range(-3, 4), positive=True)).numbers == (1, 2, 3)
