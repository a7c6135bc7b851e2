"""Formulas are found in plain text, and none changes its meaning."""

import re
import time
from fractions import Fraction
from random import Random

import pytest

from magic_algebra.views.paper.formulas import Atom, Bracketed, Root, Scripted, Stacked
from magic_algebra.views.paper.latex_text import cell, prose
from magic_algebra.views.paper.prose import Blank, breakable, cell_pieces, pieces


@pytest.mark.parametrize(
    "text, expected",
    [
        ("a[1,2] = a11 + x_1.", "$a_{1{,}2}=a_{11}+x_{1}$."),
        ("So P = (47 + 63)/2 = 55.", r"So $P=\dfrac{47+63}{2}=55$."),
        ("-2/3", r"$-\dfrac{2}{3}$"),
        ("1/3 + (1/4) - (-1/2)", r"$\dfrac{1}{3}+\dfrac{1}{4}-\left(-\dfrac{1}{2}\right)$"),
        ("2 (1/2)", r"2 $\left(\dfrac{1}{2}\right)$"),
        ("n^(d-1) <= 2^d != x^(1/2)", r"$n^{d-1}\le 2^{d}\ne x^{1/2}$"),
        ("(n-1)^2/2 >= (-2)^d", r"$\dfrac{(n-1)^{2}}{2}\ge (-2)^{d}$"),
        ("3*sqrt(x + 1)", r"$3\cdot \sqrt{x+1}$"),
        ("M*(7) + (11)/2", r"$M\cdot (7)+\dfrac{(11)}{2}$"),
        ("(0,5 + 1,5)/2 < 1,000", r"$\dfrac{0{,}5+1{,}5}{2}<1{,}000$"),
        ("a 1 and a -1", "a 1 and a $-1$"),
        ("A square a has the inverse A.", "A square $a$ has the inverse $A$."),
        ("corners/4 = pi", r"$\dfrac{\textnormal{corners}}{4}=\textit{pi}$"),
        ("A = adj J / det J", r"$A=\dfrac{\textnormal{adj}\ J}{\textnormal{det}\ J}$"),
        ("- row 1", "$-$ row 1"),
        ("(2,-1)", "$(2{,}{-}1)$"),
        # A slash that could be read in two ways stays a slash.
        ("1/2x", "$1/2x$"),
        ("x/y/z", "$x/y/z$"),
        ("(x,2/3,1)", "$(x{,}2/3{,}1)$"),
        ("(-1,1)/2", r"$\dfrac{(-1{,}1)}{2}$"),
        ("S mod n/2", "$S$ mod $n/2$"),
        ("f(S mod n/2)", r"$f(S\ \textnormal{mod}\ n/2)$"),
        ("n/2!", "$n/2$!"),
        ("(x mod 3)/2", "($x$ mod 3)/2"),
    ],
)
def test_formulas_are_set(text, expected):
    assert prose(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Lemma 1 (5) is about a 3x3 square, or a 3x3x3 cube. A cube has 1,302,528 of them.",
        "Give --order 3..6, --sum -3 or --numbers=1/12..1:1/12.",
        """Run magic-algebra solve "P Q R; U V 47; X 63 Z" --ask P, or read 'a11 + x^2'.""",
        "It is in proofs/lemma-1.lean, out/a11, a1.tex and/or x_1.csv.",
        "The q-binomial, the n-th, x-axis, jump-back, most-perfect, 3-dimensional, corollary-1.1.",
        "On 2026-12-30, 30.12.2026 or 12/30/2026 at 12:30, pages 108-111, from 1..n or -9..5.",
        "I ask z3, i.e. all 9s, where the ? is, e.g. 1e5 or 2e-3.",
        "x^2y x^1,5 (((((((((((((((((((",
    ],
)
def test_other_text_stays_text(text):
    assert pieces(text) == [text]


def test_in_a_cell_no_letter_is_a_word():
    assert [cell(text) for text in ("a", "3x3", "z3", "1-5")] == ["$a$", "$3x_{3}$", "$z_{3}$", "$1-5$"]


def test_underscores_are_a_line_to_write_on():
    assert pieces("Name: ________ x__y") == ["Name: ", Blank(4), " x__y"]


def test_a_long_list_breaks_at_its_commas():
    text = ",".join(["-12"] * 30)
    assert "".join(breakable(text)) == text and all(part.endswith(",") for part in breakable(text)[:-1])


LETTERS = {"x": Fraction(7, 3), "y": Fraction(-5, 2)}


def random_term(random, depth):
    if depth == 0:
        return random.choice(["x", "y", "2", "3", "17"])
    left, right = (random_term(random, random.randrange(depth)) for _ in range(2))
    forms = ["{} + {}", "{} - {}", "{}*{}", "{}/{}", "{}/({})", "({})/{}", "({})/({})", "({})*({})", "{} - ({})"]
    return random.choice([*forms, "(-{})", "({})^2", "({})^(1-3)", "3^2/{}", "2({})"]).format(left, right)


def as_read(node):
    """A node in Python, with the brackets that its shape on paper implies."""
    match node:
        case tuple():
            return "".join(map(as_read, node))
        case Atom(_, text):
            return text.replace("−", "-").replace("·", "*")
        case Stacked(above, below):
            return f"(({as_read(above)})/({as_read(below)}))"
        case Scripted(base, _, raised):
            return f"{as_read(base)}^({as_read(raised)})"
        case Bracketed(inside) | Root(inside):
            return f"({as_read(inside)})"
    return node


def value(text):
    python = re.sub(r"\d+", r"F(\g<0>)", text.replace("2(", "2*(").replace("^", "**"))
    try:
        return eval(python, {"F": Fraction, **LETTERS})
    except ZeroDivisionError:
        return None


def test_a_random_term_keeps_its_value():
    random, stacked = Random(0), 0
    for _ in range(500):
        text = random_term(random, 5)
        for found in (pieces(text), cell_pieces(text)):
            assert value("".join(map(as_read, found))) == value(text), text
        stacked += "dfrac" in prose(text)
    assert stacked > 150


@pytest.mark.parametrize("part", ["(", "f(x ", "x^", "1/", "x + ", "x*", "'a ", "(x)", "1,"])
def test_long_text_takes_no_long_time(part):
    start = time.process_time()
    assert pieces(part * (4_000 // len(part)) + "@")
    assert time.process_time() - start < 2
