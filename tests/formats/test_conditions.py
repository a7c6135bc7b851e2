from fractions import Fraction

import pytest

from magic_algebra import InputError, Shape
from magic_algebra.formats.conditions import read_conditions
from magic_algebra.language.domain import BodiesOf
from magic_algebra.language.evaluation import Subject, truth_of
from magic_algebra.language.reading import read_statement
from magic_algebra.language.unknowns import cell_letters

LOSHU = [8, 1, 6, 3, 5, 7, 4, 9, 2]


def domain_of(kinds=("magic",), **keywords):
    return read_conditions(**keywords).domain(Shape(3), kinds)


@pytest.mark.parametrize(
    "keywords, words, inside, outside",
    [
        ({}, "real magic squares of order 3", [Fraction(1, 2)] * 9, range(9)),
        ({"normal": True}, "normal magic squares of order 3", LOSHU, [5] * 9),
        ({"nonnegative": True}, "on non-negative real numbers", [0] * 9, [-1] * 9),
        ({"integers": True, "positive": True}, "on positive whole numbers", [1] * 9, [0] * 9),
        ({"numbers": "0..1", "repeats": True}, "on the numbers 0 and 1, with repeats", [1] * 9, [2] * 9),
        ({"numbers": "-9..9", "positive": True}, "on the numbers 1 to 9", LOSHU, [x - 1 for x in LOSHU]),
        ({"modulus": 5, "line_sum": 5}, "mod 5, where S = 0", [x % 5 for x in LOSHU], LOSHU),
        ({"grid": "8 * *; * * *; * * *", "line_sum": 15}, "where S = 15 and a[1,1] = 8", LOSHU, [8] * 9),
        ({"normal": True, "grid": "8 0 0; 0 0 0; 0 0 0"}, "where a[1,1] = 8", LOSHU, LOSHU[::-1]),
        ({"where": ["1/P > 0", "P = 8 or P = 0"]}, "where 1/a[1,1] > 0 and (a[1,1] = 8 or", LOSHU, [0] * 9),
    ],
)
def test_a_domain_has_its_words_and_its_bodies(keywords, words, inside, outside):
    domain = domain_of(**keywords)
    assert words in str(BodiesOf(domain))
    assert Subject(domain, inside).belongs() and not Subject(domain, list(outside)).belongs()


@pytest.mark.parametrize(
    "keywords, words",
    [
        ({"normal": True, "numbers": "1..9"}, "not both"),
        ({"distinct": True, "repeats": True}, "not both"),
        ({"modulus": 5, "positive": True}, "not both"),
        ({"modulus": 6}, "must be a prime"),
        ({"modulus": 0}, "must be a prime"),
        ({"modulus": 5, "line_sum": "1/5"}, "no meaning mod 5"),
        ({"modulus": 3, "kinds": ("associative",)}, "no meaning mod 3"),
        ({"line_sum": "x"}, "use solve"),
        ({"grid": "x * *; * * *; * * *"}, "no letters"),
        ({"grid": "1 *; * *"}, "the grid is a square of order 2"),
        ({"where": "a11 < x"}, "parameter"),
        ({"where": "a = b"}, "further body"),
        ({"where": "a11"}, "a statement is needed"),
    ],
)
def test_conditions_that_make_no_sense_are_refused(keywords, words):
    with pytest.raises(InputError, match=words):
        domain_of(**keywords)


@pytest.mark.parametrize("other", [LOSHU, LOSHU[::-1], [5] * 9, [x + 1 for x in LOSHU], [8, 1, 6] * 3])
def test_what_is_said_of_a_further_body_is_true_exactly_of_those_in_the_domain(other):
    where = ["max(a) > 8 and row(2) = S", "count(x > a[3,3] for x in a) = 7", "1/(corners - max) > 0"]
    domain = domain_of(positive=True, integers=True, line_sum=15, where=where)
    statement = read_statement("a = b", domain)
    pair = Subject(domain, LOSHU, dict(zip(cell_letters("b", domain.shape), other, strict=True)))
    are_met = all(truth_of(fact, pair) for fact in (*statement.value_facts, *statement.conditions))
    assert are_met == statement.is_about(pair) == (other == LOSHU)


def test_a_zero_is_a_given_if_the_set_has_one_before_it_is_thinned():
    assert not domain_of(numbers="0..9", positive=True, grid="0 * *; * * *; * * *").contains(LOSHU)
    assert domain_of(numbers="1..9", grid="0 * *; * * *; * * *").contains(LOSHU)


def test_an_unknown_keyword_gets_the_known_ones():
    with pytest.raises(TypeError, match=r"no keyword 'sum'.*line_sum"):
        read_conditions(sum=15)
