"""Decimal commas in give decimal commas out, wherever people read."""

import json
import re
from fractions import Fraction

import pytest

from magic_algebra.core.errors import InputError
from magic_algebra.core.values import COMMA
from magic_algebra.formats.numbers import decimals_of, read_numbers
from magic_algebra.formats.reading import read_body, read_grid
from magic_algebra.views.bodies import csv_lines

HALVES = "2 4,5 1; 1,5 2,5 3,5; 4 0,5 3"


@pytest.mark.parametrize(
    ("text", "decimals"),
    [(HALVES, COMMA), ("1.234,5 1; 2 3", COMMA), ("1.5 2; 3 4", True), ("1,234.5 1; 2 3", True), ("1,2\n3,4", False)],
)
def test_a_grid_knows_its_mark(text, decimals):
    assert read_grid(text).decimals == decimals


@pytest.mark.parametrize("text", ["0,5; 1; 1,5", "0,5..1,5:0,5", "0,5, 1, 1,5", "{0,5; 1..1,5:0,5}"])
def test_sets_with_decimal_commas(text):
    assert read_numbers(text) == (Fraction(1, 2), 1, Fraction(3, 2))
    assert decimals_of(numbers=text) == COMMA


def test_commas_still_part_whole_numbers():
    assert read_numbers("1,5..7") == read_numbers("1,5,6,7") == read_numbers("1;5..7") == (1, 5, 6, 7)
    for text in ("1..9,5", "1..5,4..9", "1,2,2"):
        with pytest.raises(InputError, match="twice"):
            read_numbers(text)


@pytest.mark.parametrize(
    "arguments",
    [
        ("solve", "2 4,5 1; * ? *; * * *"),
        ("solve", "2 * 1; * ? *; * * *", "--sum", "7,5"),
        ("solve", "2 * *; * * ?; * * *", "--numbers", "0,5..4,5:0,5"),
        ("check", HALVES),
        ("build", "--numbers", "0,5..4,5:0,5"),
        ("build", "--sum", "7,5"),
        ("find", "--grid", "2 4,5 1; * * *; * * *"),
        ("find", "--nearest", HALVES),
    ],
)
def test_people_get_commas_and_programs_get_points(cli, arguments):
    text = cli(*arguments).out
    assert "2,5" in text and not re.search(r"\d\.\d", text)
    assert '"2.5"' in json.dumps(json.loads(cli(*arguments, "--json").out))


def test_a_sum_that_may_be_thousands_is_refused(cli):
    assert "1.125 or as 1125" in cli("solve", "* * *; * ? *; * * *", "--sum", "1,125", status=2).err
    assert "= 0,375" in cli("solve", "0,5 * *; * ? *; * * *", "--sum", "1,125").out


@pytest.mark.parametrize("text", [HALVES, "1.125 2.375; -3.625 4", "0.5x 1; -0.25-x 1/3", "2.5"])
def test_csv_reads_back(text):
    body = read_body(text)
    assert read_body("".join(csv_lines(body, COMMA))) == body
