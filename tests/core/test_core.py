from fractions import Fraction
from random import Random

import numpy as np
import pytest
import sympy
from oracles import is_of_kind

from magic_algebra import Body, InputError, Shape, basis, read_body
from magic_algebra.core.kinds import KINDS, applies, equations
from magic_algebra.core.sums import first_sum, is_kind, is_normal
from magic_algebra.core.symmetries import cell_maps, count_symmetries
from magic_algebra.core.values import pretty, show

SHAPES = [Shape(1), Shape(2), Shape(3), Shape(4), Shape(5), Shape(3, 3), Shape(4, 3)]


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_sums_equations_and_the_plain_definition_agree(shape):
    random, kinds = Random(shape.size), [kind for kind in KINDS if applies(kind, shape)]
    for source in kinds:
        space = basis(shape.order, shape.dim, source)
        body = space.member([Fraction(random.randint(-99, 99), 3) for _ in space.parameters])
        values = dict(zip(shape.cells(), body.values(), strict=True)) | {"S": first_sum(body)}
        assert is_kind(body, source)
        for kind in kinds:
            by_equations = not any(line.form.at(values) for line in equations(shape, (kind,)))
            assert is_kind(body, kind) == by_equations == is_of_kind(body.tolist(), kind)


@pytest.mark.parametrize("offset", [0, 2**61, 2**63, 10**30, Fraction(1, 3), sympy.Symbol("x")])
def test_a_difference_of_one_is_seen_at_any_size(offset):
    values = [x + offset for x in read_body("@durer").values()]
    assert is_kind(Body.from_flat(Shape(4), values), "associative")
    values[5] += 1
    assert not is_kind(Body.from_flat(Shape(4), values), "semimagic")


def test_normal_needs_each_number_once():
    assert is_normal(read_body("@loshu"))
    assert not is_normal(Body([[1, 2], [2, 4]]))
    assert not is_normal(read_body("@loshu").rescale(Fraction(1, 10)))


@pytest.mark.parametrize("shape", [Shape(2), Shape(3), Shape(4), Shape(2, 3), Shape(3, 3), Shape(2, 4)], ids=str)
def test_the_canonical_form_is_the_least_of_all_images(shape):
    random, maps = Random(1), cell_maps(shape)
    assert len({tuple(row) for row in maps.tolist()}) == count_symmetries(shape)
    for spread in (2, 3, 100) * 10:
        values = np.array([random.randrange(spread) for _ in range(shape.size)])
        assert Body.from_flat(shape, values.copy()).canonical().values() == min(values[maps].tolist())


def test_transformations_and_conversions():
    durer = read_body("@durer")
    assert durer.rotate(4) == durer != durer.rotate()
    assert durer.reflect().tolist()[0] == [13, 2, 3, 16]
    assert durer.complement() == durer.rotate(2)
    assert durer.equivalent(durer.reflect(0).rotate()) and not durer.equivalent(read_body("@khajuraho"))
    assert Body(durer.to_numpy()) == Body(durer.to_sympy()) == Body(np.array(durer)) == durer
    assert basis().general.equivalent(basis().general.rotate()) and basis(np.int64(3)) is basis(3)
    assert Body(np.array([[0.8]], np.float32))[0, 0] == Fraction(4, 5) and list(durer) == durer.tolist()
    assert durer.rescale(Fraction(1, 2)).rescale(2) == durer
    assert Body([[0.1, 0.2], [0.3, 1]]).values() == [Fraction(1, 10), Fraction(1, 5), Fraction(3, 10), 1]
    assert all(type(x) is int for x in durer.values())


@pytest.mark.parametrize(
    "cells",
    [[[1, 2], [3]], [1, 2], [], [["1+1"]], [[float("nan")]], [[True]], [[None]], np.ma.array([[1]], mask=[[1]])],
)
def test_a_body_takes_exact_values_only(cells):
    with pytest.raises(InputError):
        Body(cells)


def test_values_are_written_exactly():
    x, e = sympy.symbols("x e")
    assert [show(v, decimals=True) for v in (Fraction(1, 8), Fraction(-1, 20), 10)] == ["0.125", "-0.05", "10"]
    assert (show(2 - x / 3), pretty(3 * x**2 - 2 * e)) == ("2 - x/3", "-2e + 3x^2")
