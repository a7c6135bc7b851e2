from fractions import Fraction
from itertools import islice

import pytest

from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import SUM, Form
from magic_algebra.core.shapes import SQUARE, Shape
from magic_algebra.language.domain import Domain
from magic_algebra.linear.members import members
from magic_algebra.linear.spaces import forms_of


def first_members(domain, how_many=2):
    forms = forms_of(domain)
    return list(islice(members(domain, [forms[cell] for cell in domain.shape.cells()], Deadline(60)), how_many))


@pytest.mark.parametrize(
    "domain",
    [
        Domain(Shape(5), positive=True, distinct=True, givens=(Form.of(SUM) - 1,)),
        Domain(SQUARE, positive=True, distinct=True, givens=(Form.of((1, 1)) - Fraction(1, 10**40),)),
        Domain(Shape(6), integers=True, positive=True, distinct=True),
        Domain(Shape(6), integers=True, nonnegative=True, distinct=True),
        Domain(Shape(5), nonnegative=True, distinct=True, givens=(Form.of(SUM) - 1,)),
        Domain(Shape(5), integers=True, nonnegative=True, givens=(Form.of((0, 0), (0, 1), (2, 3)),)),
        Domain(Shape(24), integers=True, distinct=True),
    ],
)
def test_members_turn_up_in_narrow_and_in_large_families(domain):
    found = first_members(domain)
    assert len(found) == 2 and all(map(domain.contains, found))


def test_the_first_member_is_small_and_the_same_in_every_run():
    domain = Domain(SQUARE, integers=True, positive=True, distinct=True)
    assert max(first_members(domain)[0]) < 30 and first_members(domain) == first_members(domain)


def test_an_empty_domain_has_none():
    assert first_members(Domain(SQUARE, positive=True, givens=(Form.of(SUM),))) == []
    assert first_members(Domain(SQUARE, nonnegative=True, givens=(Form.of(SUM) + 1,))) == []


def test_cells_from_zero_up_may_be_zero():
    assert first_members(Domain(Shape(4), nonnegative=True, givens=(Form.of(SUM),))) == [[0] * 16]
    found = first_members(Domain(SQUARE, integers=True, nonnegative=True), 30)
    assert any(min(values) == 0 < max(values) for values in found) and max(map(max, found)) < 20
