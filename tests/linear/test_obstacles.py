from fractions import Fraction

from magic_algebra.core.forms import Form
from magic_algebra.core.shapes import SQUARE, Shape
from magic_algebra.language.domain import Domain, Misfit
from magic_algebra.linear.obstacles import EqualCells, MisfitCell, OddConstant, cell_obstacle, obstacle

T = Form.of("t")


def test_the_earliest_flaw_is_named():
    domain = Domain.normal(SQUARE)
    misfit = MisfitCell(SQUARE, (0, 1), 10, Misfit.NOT_AMONG_THE_NUMBERS)
    assert cell_obstacle(domain, {(0, 0): T, (0, 1): Form.lift(10), (0, 2): T}) == misfit
    assert cell_obstacle(domain, {(0, 0): T, (0, 2): T, (0, 1): 10}) == EqualCells(SQUARE, (0, 0), (0, 2))
    assert cell_obstacle(domain, {(0, 0): T, (0, 1): T + 1, (0, 2): 9}) is None


def test_cells_may_repeat_unless_distinct():
    cells = {(0, 0): Fraction(1, 2), (1, 1): Fraction(1, 2)}
    assert cell_obstacle(Domain(SQUARE), cells) is None
    found = cell_obstacle(Domain(SQUARE, distinct=True), cells, decimals=True)
    assert str(found) == "a[1,1] and the centre would both be 0.5"
    found = cell_obstacle(Domain(SQUARE, integers=True), cells, given=[(0, 0)])
    assert str(found) == "a[1,1] is 1/2, which is no whole number"


def test_parity_needs_evenly_spaced_numbers_that_are_all_used():
    def found(numbers, distinct=True):
        return obstacle(Domain(Shape(6), ("pandiagonal",), numbers, distinct=distinct), {})

    assert found(range(1, 37)) == found(range(0, 72, 2)) == OddConstant()
    assert found(range(1, 38)) is found((*range(1, 36), 40)) is found(range(1, 37), distinct=False) is None


def test_zero_is_an_obstacle_for_positive_cells_only():
    cells = {(0, 0): 0, (0, 1): Form.lift(-1)}
    assert cell_obstacle(Domain(SQUARE, positive=True), cells).cell == (0, 0)
    assert obstacle(Domain(SQUARE, nonnegative=True), cells) == MisfitCell(SQUARE, (0, 1), -1, Misfit.NEGATIVE)
