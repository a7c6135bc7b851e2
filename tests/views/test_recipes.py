"""A weighted sum in words has one reading: read back word by word, it gives the weights again."""

import re
from fractions import Fraction
from itertools import product

import pytest

from magic_algebra import claim
from magic_algebra.checker.certificates import Certificate, Term
from magic_algebra.core.forms import Form
from magic_algebra.core.kinds import Equation, equations
from magic_algebra.core.shapes import SQUARE
from magic_algebra.views.wording.certificates import certificate_figures, recipe_text


def terms_of(weights):
    return [Term(weight, Equation(name, Form())) for name, weight in weights.items()]


@pytest.mark.parametrize(
    "weights, text",
    [
        ({}, "compare both sides"),
        ({"row 1": 1}, "take row 1"),
        ({"row 1": 1, "row 2": 1, "antidiagonal": 1}, "add row 1, row 2 and the antidiagonal"),
        ({"row 1": 2, "row 3": 1}, "take 2 times row 1, then add row 3"),
        ({"row 2": -1, "row 1": 1, "row 3": -1}, "take row 1, subtract row 2, then subtract row 3"),
        ({"row 1": -1, "row 2": -3}, "take -1 times row 1, then subtract 3 times row 2"),
        ({"row 1": Fraction(1, 2), "row 2": Fraction(1, 2)}, "add row 1 and row 2, then divide the result by 2"),
        ({"pair a[1,1] and a[3,3]": 1, "row 2": 1}, "take the pair a[1,1] and a[3,3], then add row 2"),
        ({"row 2": 1, "pillar at row 1, column 2": 1}, "take row 2, then add the pillar at row 1, column 2"),
    ],
)
def test_words(weights, text):
    assert recipe_text(terms_of(weights)) == text


def read_back(text):
    weights = {}
    for instruction in re.split(r", (?:then )?(?=take|add|subtract|divide)", text):
        if divisor := re.fullmatch(r"divide the result by (\d+)", instruction):
            weights = {name: Fraction(weight, int(divisor[1])) for name, weight in weights.items()}
            continue
        verb, times, rest = re.fullmatch(r"(take|add|subtract) (?:(-?\d+) times )?(.*)", instruction).groups()
        names = re.split(", | and ", rest)
        assert len(names) == 1 or (verb, times) == ("add", None), "a weight or a minus stands before a list"
        weights |= dict.fromkeys(names, int(times or 1) * (-1 if verb == "subtract" else 1))
    return weights


def test_the_words_give_the_weights_back():
    for numbers in product([1, 2, -1, -3, Fraction(1, 2), Fraction(-2, 3)], repeat=3):
        weights = dict(zip(["row 1", "row 3", "column 2"], numbers, strict=True))
        assert read_back(recipe_text(terms_of(weights))) == weights


def test_the_pictures_have_the_weights_of_the_words():
    first, second, *_ = equations(SQUARE, ("magic",))
    terms = (Term(Fraction(-1, 3), first), Term(Fraction(2, 3), second))
    assert recipe_text(terms) == "take 2 times row 2, subtract row 1, then divide the result by 3"
    figures = certificate_figures(Certificate(SQUARE, ("magic",), Form(), terms))
    assert [figure.caption for figure in figures] == ["+ 2 times row 2", "- row 1"]


def test_a_weight_for_every_order_says_that_it_is_for_both_lines():
    verdict = claim("row(1) + row(n) = 2S", order="all")
    assert "Take row 1 and row n, both with weight 1." in [step.text for step in verdict.steps]
