"""The one table of functions. To add one, add a ``Function`` to the ``FUNCTIONS`` of its topic, and nothing else."""

from typing import NamedTuple

from magic_algebra.core.shapes import LETTERS, cell_name
from magic_algebra.language.functions import arithmetic, cells, matrices, positions, relations
from magic_algebra.language.terms import Function

__all__ = ["CALLED", "SHORTHANDS", "TABLE", "TOPICS", "Shorthand"]

TOPICS: dict[str, tuple[Function, ...]] = {
    "cells": cells.FUNCTIONS,
    "numbers": arithmetic.FUNCTIONS,
    "the body": matrices.FUNCTIONS,
    "positions": positions.FUNCTIONS,
    "statements": relations.FUNCTIONS,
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
    ("entrywise", 2): Shorthand("x.^y"),
    ("sqrt", 1): Shorthand("x^(1/2)"),
}

# The names that are followed by a bracket.
CALLED = (
    *(name for name, functions in TABLE.items() if any(function.is_called for function in functions)),
    *(name for name, arguments in SHORTHANDS if arguments),
)
