from fractions import Fraction
from itertools import product
from random import Random

import pytest
import sympy

from magic_algebra import InputError, LimitError, basis, read_body
from magic_algebra.core.forms import ONE, Form, residue
from magic_algebra.formats.conditions import read_conditions
from magic_algebra.language.evaluation import Subject
from magic_algebra.linear.shortening import short_basis, short_point
from magic_algebra.linear.systems import why_unsolvable

LOSHU = "8 1 6; 3 5 7; 4 9 2"
CENTRE_5 = "_ _ _; _ 5 _; _ _ _"
SPACES = [
    ({"order": 4, "where": "S = 0"}, 7),
    ({"order": 4, "where": ["a = transpose(a)", "n > 3"]}, 5),
    ({"order": 8, "where": "franklin", "line_sum": 260}, 8),
    ({"order": 5, "where": "bordered"}, 9),
    ({"where": "all(a[i,i] = 0 for i)"}, 1),
    ({"where": "a11 = a13 + 1/2"}, 2),
    ({"grid": "1 _ _ _; _ _ _ _; _ _ 2 _; _ _ _ _"}, 6),
    ({"grid": "8 1 6; _ _ _; _ _ _"}, 0),
    ({"order": 1, "line_sum": 2}, 0),
    ({"integers": True}, 3),
    ({"order": 4, "integers": True}, 8),
    ({"order": 4, "integers": True, "line_sum": 34, "kind": "pandiagonal"}, 4),
    ({"order": 3, "dim": 3, "integers": True, "where": "2*a[1,1,1] = 3*a[1,1,2] + 1"}, 4),
    ({"order": 4, "modulus": 2}, 9),
    ({"modulus": 3, "grid": CENTRE_5}, 2),
    ({"order": 5, "modulus": 999_999_999_999_999_989, "line_sum": Fraction(1, 2)}, 14),
]


@pytest.mark.parametrize("keywords, dimension", SPACES)
def test_members_belong_and_have_their_coefficients(keywords, dimension):
    space, random = basis(**keywords), Random(dimension)
    assert space.dimension == len(space.basis) == dimension
    for _ in range(3):
        coefficients = tuple(random.randrange(space.domain.modulus or 50) for _ in space.parameters)
        body = space.member(coefficients)
        assert Subject(space.domain, body.values()).belongs()
        assert space.express(body) == coefficients


@pytest.mark.parametrize("keywords", [{}, {"line_sum": 3}, {"where": "a11 = 2*a12 - 1"}, {"kind": "semimagic"}])
def test_each_small_whole_square_has_whole_coefficients(keywords):
    space = basis(integers=True, **keywords)
    squares = []
    for p, q, r, u, m in product(range(-1, 3), repeat=5):
        total = p + q + r
        squares.append([p, q, r, u, m, total - u - m, total - p - u, total - q - m, p + q + u + m - total])
    inside = [cells for cells in squares if Subject(space.domain, cells).belongs()]
    assert len(inside) >= 2
    for cells in inside[:40]:
        assert space.member(space.express([cells[:3], cells[3:6], cells[6:]])).values() == cells


@pytest.mark.parametrize("sizes", [(4,), (6,), (5, 2, "pandiagonal"), (4, 3), (8, 2, "most-perfect")])
def test_a_lattice_basis_is_small_and_misses_no_whole_body(sizes):
    """It would miss one exactly if its vectors were dependent mod some prime."""
    from sympy.matrices.normalforms import invariant_factors

    vectors = list(basis(*sizes, integers=True).vectors())
    assert len(vectors) == basis(*sizes).dimension
    assert set(invariant_factors(sympy.Matrix(vectors))) == {1}
    assert max(abs(x) for vector in vectors for x in vector) <= 2


@pytest.mark.parametrize("scale", [10, 10**30])
def test_shortening_keeps_the_lattice(scale):
    random = Random(scale)
    rows = [[random.randint(-scale, scale) for _ in range(4)] for _ in range(4)]
    point = [random.randint(scale**2, 2 * scale**2) for _ in range(4)]
    short, inverse = short_basis(rows), sympy.Matrix(rows).inv()
    change = sympy.Matrix(short) * inverse
    assert abs(change.det()) == 1 and all(x.is_integer for x in change)
    near = short_point(point, short)
    assert all(x.is_integer for x in (sympy.Matrix([near]) - sympy.Matrix([point])) * inverse)
    assert max(map(abs, near)) < 4 * scale


@pytest.mark.parametrize("order, kind, prime", [(3, "magic", 2), (2, "magic", 2), (2, "semimagic", 5)])
def test_the_members_mod_a_prime_are_all_the_bodies(order, kind, prime):
    space = basis(order, kind=kind, modulus=prime)
    members = [tuple(space.member(x).values()) for x in product(range(prime), repeat=space.dimension)]
    assert sorted(members) == list(filter(space.domain.contains, product(range(prime), repeat=order**2)))
    assert space.count == len(members)


def test_cells_with_letters_are_expressed_in_a_real_family():
    x = sympy.Symbol("x")
    body = read_body("5+x 5-x 5; 5-x 5 5+x; 5 5+x 5-x")
    assert basis(line_sum=15).express(body) == (x, 0)
    assert basis(where="a11 = 5").why_outside(body) == "a[1,1] = 5 is false for it"
    with pytest.raises(InputError, match="no letters"):
        basis(modulus=5).express(body)


@pytest.mark.parametrize(
    "keywords, grid, words",
    [
        ({"line_sum": 12}, LOSHU, "S = 12 is false"),
        ({"where": "a = transpose(a)"}, LOSHU, "a[1,2] = a[2,1] is false"),
        ({"modulus": 5}, "1 2 3; 4 5 6; 7 8 8", "row 2 adds up to 0 mod 5, not 1"),
        ({"modulus": 5, "line_sum": 1}, LOSHU, "S = 1 is false"),
        ({"integers": True}, [[Fraction(1, 2)] * 3] * 3, "no whole number"),
    ],
)
def test_a_body_outside_is_told_why(keywords, grid, words):
    assert words in basis(**keywords).why_outside(read_body(grid))
    with pytest.raises(InputError, match="not among"):
        basis(**keywords).express(grid)


@pytest.mark.parametrize(
    "keywords, words",
    [
        ({"grid": CENTRE_5, "line_sum": 16}, "S = 16 and a[2,2] = 5 cannot hold together"),
        ({"modulus": 3, "line_sum": 1}, "1 = 0 mod 3"),
        ({"integers": True, "line_sum": 16}, "the centre would be 16/3"),
        ({"order": 4, "kind": "pandiagonal", "integers": True, "line_sum": 3}, "never with whole numbers"),
        ({"where": "franklin"}, "false at this size"),
        ({"where": "n > 3", "modulus": 2}, "n > 3 is false"),
    ],
)
def test_an_empty_set_has_a_reason(keywords, words):
    space = basis(**keywords)
    assert words in space.reason
    assert (space.dimension, space.count, space.basis, space.offset) == (-1, 0, (), None)
    with pytest.raises(InputError, match="there are no"):
        space.member([])


@pytest.mark.parametrize("modulus", [None, 7])
def test_a_clash_adds_up_to_one(modulus):
    conditions = read_conditions(grid=CENTRE_5, line_sum=16, modulus=modulus)
    clash = why_unsolvable(conditions.domain(conditions.shape(None, None), ("magic",)))
    total = Form.combine((addend.weight, addend.equation.form) for addend in clash.addends)
    assert Form((v, residue(x, modulus) if modulus else x) for v, x in total.items()) == {ONE: 1}


@pytest.mark.parametrize(
    "keywords, words",
    [
        ({"normal": True}, "--normal"),
        ({"numbers": "0,1", "repeats": True}, "--numbers"),
        ({"distinct": True, "modulus": 11}, "--distinct"),
        ({"where": "S = 0 and a11 < 3"}, "< 3"),
        ({"where": "a11 * a12 = 0"}, "only linear equations"),
        ({"where": "a11 = 0 or a12 = 0"}, "only linear equations"),
    ],
)
def test_what_is_no_space_is_refused(keywords, words):
    with pytest.raises(InputError, match=words):
        basis(**keywords)


def test_several_orders_are_refused(cli):
    assert "one order at a time" in cli("basis", "--order", "3..5", status=2).err
    with pytest.raises(InputError, match="dimension_formula"):
        basis("all")


def test_limits_and_whole_parameters():
    with pytest.raises(LimitError):
        basis(40, integers=True)
    with pytest.raises(InputError, match="whole numbers for their parameters"):
        basis(integers=True).member([Fraction(1, 2), 0, 0])


def test_the_json_of_a_family_rebuilds_a_body(cli):
    out = cli("basis", "--integers", "--grid", "8 _ _; _ _ _; _ _ _", "--express", LOSHU, "--json").json
    total = sympy.Matrix([[int(x) for x in row] for row in out["offset"]])
    for weight, cells in zip(out["coefficients"], out["basis"], strict=True):
        total += int(weight) * sympy.Matrix([[int(x) for x in row] for row in cells])
    assert total.tolist() == read_body(LOSHU).tolist()
    assert cli("basis", "--modulus", 3, "--json").json["count"] == "27"
    assert cli("basis", "--modulus", 3, "--sum", 1, "--json", status=1).json["dimension"] is None
    assert "offset" not in cli("basis", "--json").json


@pytest.mark.parametrize("form", ["text", "markdown", "latex"])
@pytest.mark.parametrize(
    "flags, status, words",
    [
        (["--order", 7, "--sum", 7], 0, "family of dimension 34"),
        (["--integers", "--order", 4], 0, "lattice of dimension 8"),
        (["--modulus", 2, "--order", 4], 0, "512"),
        (["--grid", LOSHU, "--express", LOSHU], 0, "is that one"),
        (["--integers", "--sum", 1], 1, "There are no"),
    ],
)
def test_each_format_names_the_answer(cli, form, flags, status, words):
    assert words in cli("basis", *flags, "--format", form, status=status).words
