"""Bodies add, subtract and scale."""

from decimal import Decimal
from fractions import Fraction
from random import Random

import numpy as np
import pytest
import sympy

import magic_algebra as ma

LO_SHU = ma.Body([[4, 9, 2], [3, 5, 7], [8, 1, 6]])


def random_number(random):
    size = random.choice([9, 2**59, 2**60, 2**62, 10**30])
    return Fraction(random.randint(-size, size), random.choice([1, 1, 2, 6, 2**61 - 1]))


@pytest.mark.parametrize("seed", range(3))
def test_against_plain_lists(seed):
    random = Random(seed)
    for _ in range(100):
        shape = ma.Shape(2, random.choice([2, 3]))
        pool = [random_number(random) for _ in range(2)]
        xs, ys = ([random.choice(pool) for _ in range(shape.size)] for _ in range(2))
        a, b, k = ma.Body.from_flat(shape, xs), ma.Body.from_flat(shape, ys), random_number(random) or 1
        pairs = list(zip(xs, ys, strict=True))
        assert a + b == ma.Body.from_flat(shape, [x + y for x, y in pairs])
        assert k * a - b / k == ma.Body.from_flat(shape, [k * x - y / k for x, y in pairs])
        assert k - a == ma.Body.from_flat(shape, [k - x for x in xs]) == -(a - k)


def test_the_basis_gives_the_general_form_and_the_lo_shu():
    space = ma.basis(3)
    ones, first, second = space.basis
    m, a, b = sympy.symbols("M A B")
    assert m * ones + a * first + second * b == space.general
    assert sum([5 * ones, -first, -3 * second]) == +LO_SHU
    assert (space.general - space.general).is_numeric and (a * LO_SHU) / a == LO_SHU


@pytest.mark.parametrize("tenth", [0.1, Decimal("0.1"), Fraction(1, 10), sympy.Rational(1, 10)])
def test_every_sort_of_number_stays_exact(tenth):
    assert tenth * LO_SHU == LO_SHU * tenth == LO_SHU / 10
    assert (tenth + LO_SHU)[0, 0] == Fraction(41, 10) and (tenth - LO_SHU)[0, 0] == Fraction(-39, 10)


def test_numpy_keeps_its_own_arithmetic():
    ones = np.ones((3, 3), int)
    assert (ones + LO_SHU).tolist() == (LO_SHU + ones).tolist() == (LO_SHU + 1).tolist()
    assert isinstance(LO_SHU * ones, np.ndarray) and isinstance(ones * LO_SHU, np.ndarray)
    assert repr(np.int64(3) * LO_SHU) == repr(3 * LO_SHU)


def test_what_has_no_meaning_is_refused():
    with pytest.raises(ma.InputError, match="order 3 and a square of order 4"):
        LO_SHU - ma.read_body("@durer")
    with pytest.raises(ma.InputError, match="divided by 0"):
        LO_SHU / 0
    for other in (LO_SHU, "x", None):
        with pytest.raises(TypeError):
            LO_SHU * other
