"""Random texts in the part of the language that is nearly Python, and their values as Python works them out."""

import re
from fractions import Fraction
from functools import cache
from random import Random

_TO_PYTHON = [
    (r"in (\w+)\.\.(\w+(?: - \d)?)", r"in span(\1, \2)"),
    (r"(?<![<>!])=", "=="),
    (r"\^", "**"),
    (r"\bmod\b", "%"),
    (r"/", "*ONE/"),
]
_NAMES = {
    "ONE": Fraction(1),
    "span": lambda low, high: range(low, high + 1),
    "odd": lambda x: x % 2 == 1,
    "even": lambda x: x % 2 == 0,
}
RELATIONS = ["=", "!=", "<", "<=", ">", ">="]


@cache
def _compiled(text):
    for old, new in _TO_PYTHON:
        text = re.sub(old, new, text)
    return compile(text, "<random text>", "eval")


def plain_value(text, cells):
    """The value of one of these texts on a square, whose cells come in reading order."""
    n = round(len(cells) ** 0.5)
    square = {(place // n + 1, place % n + 1): x for place, x in enumerate(cells)}
    return eval(_compiled(text), {**_NAMES, "a": square, "n": n, "S": sum(cells[:n])})


class CellTexts(Random):
    """Expressions and statements in the cells of a square of order 3 or more."""

    def cell(self):
        return f"a[{self.randint(1, 3)},{self.randint(1, 3)}]"

    def number(self, depth=2):
        if not depth:
            plain = [self.cell(), self.cell(), f"({self.randint(-3, 3)}*{self.cell()} + {self.randint(0, 6)})"]
            return self.choice([*plain, "S", str(self.randint(0, 7))])
        x, y = self.number(depth - 1), self.number(self.randrange(depth))
        bent = [f"max({x}, {y})", f"min({x}, {y})", f"abs({x} - {y})", f"({x})*({y})", f"(({x}) mod 3)"]
        return self.choice([f"({x} + {y})", f"({x} - {y})", f"({x} - {y}/2)", *bent])

    def statement(self, depth=1):
        if depth and self.random() < 0.6:
            x, y = self.statement(depth - 1), self.statement(depth - 1)
            return self.choice([f"({x}) and ({y})", f"({x}) or ({y})", f"({x}) and not ({y})"])
        x, y = self.number(1), self.number(self.randint(0, 1))
        return self.choice([f"odd({x})", *[f"{x} {self.choice(RELATIONS)} {y}"] * 4])


class OrderTexts(Random):
    """Linear equations with n as a letter. Many hold at all orders of some kinds, or fail only at a few."""

    def condition(self, *names):
        terms = [f"{self.choice([1, 1, -1, 2, 3])}*{name}" for name in names if self.random() < 0.7]
        x = " + ".join([*terms, self.choice(["0", "-n", "-n - 1", "n/2", f"n - {self.randint(4, 12)}", "-7"])])
        remainders = [f"odd({x})", f"(({x}) mod 3) = 1", f"abs({x}) < 2", f"n^2 > {self.randint(5, 11)}*n - 14"]
        return self.choice([self.choice(remainders), f"{x} {self.choice(RELATIONS)} 0"])

    def lines(self):
        """Weighted groups of cells, less what they add up to in those kinds that have such groups."""
        weight = self.choice(["1", "t", "(n - t)", "t^2", "(-1)^t", "min(t, 4)", "(t mod 3)", "1/n"])
        straight = ["a[t,s]", "a[s,t]", "a[n + 1 - t,s]", "a[(t mod n) + 1,n + 1 - s]", "a[s,s]", "a[s,n + 1 - s]"]
        others = ["a[s,((s + t) mod n) + 1]", "(a[t,1] + a[n + 1 - t,n])/2", "a[s,min(t + 1, n)]"]
        cell = self.choice(straight * 2 + others)
        span, condition = self.choice(["1..n", "2..n - 1", "4..n", "1..3"]), self.condition("t")
        cells = f"sum({weight}*{cell} for t in {span} for s in 1..n if {condition})"
        return f"({cells} - S*sum({weight} for t in {span} if {condition}))"

    def strays(self):
        """A few cells, which may not be there at all at small orders."""
        condition = f"({self.condition('i', 'j')}) and ({self.condition('i', 'j')}) and i + j > {self.randint(5, 13)}"
        return f"sum(a[i,j] for i in 1..n for j in 1..n if {condition})"

    def claim(self):
        equation = f"{self.lines()} = {self.choice(['0', self.lines(), self.strays(), self.strays()])}"
        return self.choice([equation, equation, f"({self.condition()}) or {equation}"])
