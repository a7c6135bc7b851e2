"""The one table of functions. To add one, add a ``Function`` to the ``FUNCTIONS`` of its topic, and nothing else."""

from typing import NamedTuple

from magic_algebra.core.shapes import LETTERS, cell_name
from magic_algebra.language.functions import (
    arithmetic,
    cells,
    constants,
    divisibility,
    extremes,
    factors,
    matrices,
    positions,
    properties,
    relations,
)
from magic_algebra.language.terms import Function

__all__ = ["BINDERS", "CALLED", "SHORTHANDS", "TABLE", "TOPICS", "Shorthand"]

TOPICS: dict[str, tuple[Function, ...]] = {
    "cells": cells.FUNCTIONS,
    "numbers": arithmetic.FUNCTIONS,
    "extremes": extremes.FUNCTIONS,
    "whole numbers": (*divisibility.FUNCTIONS, *factors.FUNCTIONS),
    "bodies": (*matrices.FUNCTIONS, *constants.FUNCTIONS),
    "positions": positions.FUNCTIONS,
    "comparisons": relations.FUNCTIONS,
    "properties": properties.FUNCTIONS,
    "logic": relations.CONNECTIVES,
}


def _by_name() -> dict[str, list[Function]]:
    table: dict[str, list[Function]] = {}
    for functions in TOPICS.values():
        for function in functions:
            table.setdefault(function.name, []).append(function)
    return table


# Functions of one name differ in the sorts that they take.
TABLE = _by_name()


class Shorthand(NamedTuple):
    """Another way to write something. In its ``meaning``, x and y are its arguments."""

    meaning: str
    only_3x3: bool = False


# By name and number of arguments.
SHORTHANDS: dict[tuple[str, int], Shorthand] = {
    **{(letter, 0): Shorthand(cell_name(cell), only_3x3=True) for cell, letter in LETTERS.items()},
    ("C", 0): Shorthand("corners", only_3x3=True),
    ("E", 0): Shorthand("edges", only_3x3=True),
    ("center", 0): Shorthand("centre"),
    ("col", 1): Shorthand("column(x)"),
    ("diagonal", 0): Shorthand("diagonal(1)"),
    ("antidiagonal", 0): Shorthand("diagonal(2)"),
    ("bimagic", 0): Shorthand("bimagic(a)"),
    ("bimagic", 1): Shorthand("magic(x) and magic(x.^2)"),
    ("trimagic", 0): Shorthand("trimagic(a)"),
    ("trimagic", 1): Shorthand("magic(x) and magic(x.^2) and magic(x.^3)"),
    ("positive", 0): Shorthand("a > 0"),
    ("positive", 1): Shorthand("x > 0"),
    ("nonnegative", 0): Shorthand("a >= 0"),
    ("nonnegative", 1): Shorthand("x >= 0"),
    ("singular", 0): Shorthand("det(a) = 0"),
    ("singular", 1): Shorthand("det(x) = 0"),
    ("invertible", 0): Shorthand("det(a) != 0"),
    ("invertible", 1): Shorthand("det(x) != 0"),
    ("entrywise", 2): Shorthand("x.^y"),
    ("sqrt", 1): Shorthand("x^(1/2)"),
}


class Binder(NamedTuple):
    """The name of the function that joins what a binder runs over, and what ``claim --list`` shows."""

    joins: str
    example: str


BINDERS = {
    "sum": Binder("+", "sum(i*a[i,j] for i, j if i != j)"),
    "product": Binder("*", "product(a[i,i] for i)"),
    "all": Binder("and", "all(a[1,i] > 0 for i in 2..n-1)"),
    "any": Binder("or", "any(x = 0 for x in a)"),
    "count": Binder("count", "count(odd(x) for x in a)"),
    "max": Binder("max", "max(a[i,n+1-i] for i)"),
    "min": Binder("min", "min(abs(x) for x in a)"),
}

# The names that are followed by a bracket.
CALLED = (
    *BINDERS,
    *(name for name, functions in TABLE.items() if any(function.is_called for function in functions)),
    *(name for name, arguments in SHORTHANDS if arguments),
)
