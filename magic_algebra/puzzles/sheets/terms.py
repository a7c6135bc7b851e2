"""Cells that hold terms: squares in letters, and terms in x for the clues of a square of numbers."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import count, islice
from random import Random

import numpy as np

from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.forms import ONE, Form, Rational
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.values import Value, form_value
from magic_algebra.puzzles.sheets.squares import random_changes

__all__ = ["clues_in_x", "term_squares"]

# The two things that the terms of a square are made of: 2x + 1, 3n - 2, a - b, 2x + y.
_PARTS = (("x", ONE), ("x", ONE), ("n", ONE), ("a", "b"), ("x", "y"))
_PATIENCE = 25
_FACTORS = (1, 2, 3, 4, 5)


def _weights(order: int, reach: int, random: Random) -> Array:
    """A magic square of small whole numbers, which may repeat."""
    changes = islice(random_changes(order, reach, random), order if order == 3 else 2 * order)
    return sum(changes, start=np.zeros((order, order), dtype=object))


def _term_cells(shape: Shape, reach: int, random: Random) -> list[Form]:
    """A magic square in which each term starts with a positive multiple of its first letter."""
    letter, second = random.choice(_PARTS)
    leading = _weights(shape.order, 1, random)
    leading += random.randint(1, reach) - leading.min()
    trailing = _weights(shape.order, reach, random) + random.randint(-reach - 1, reach + 1)
    return [Form([(letter, u), (second, v)]) for u, v in zip(leading.flat, trailing.flat, strict=True)]


def term_squares(shape: Shape, random: Random) -> Iterator[Body]:
    """Squares of different terms, without end. Their numbers grow only as the small ones are used up.

    No square is a rotation or reflection of an earlier one.
    """
    seen: set[frozenset[Form]] = set()
    for reach in count(2):
        failures = 0
        while failures < _PATIENCE:
            cells = _term_cells(shape, reach, random)
            terms = frozenset(cells)
            if terms in seen or len(terms) < shape.size:
                failures += 1
                continue
            failures = 0
            seen.add(terms)
            yield Body.from_flat(shape, map(form_value, cells))


def _nearest(numbers: Iterable[Rational], target: Rational) -> list[Rational]:
    """The two that are closest to a target."""
    return sorted(numbers, key=lambda number: abs(Fraction(number - target)))[:2]


def clues_in_x(clues: Mapping[Cell, Rational], random: Random) -> dict[Cell, Value]:
    """The clues, of which two or three are written as terms in x. One of the smaller clues is the value of x.

    >>> clues_in_x({(0, 0): 3, (0, 1): 7, (0, 2): 0}, Random(1))
    {(0, 0): 2*x - 3, (0, 1): 3*x - 2, (0, 2): 2*x - 6}
    """
    candidates = [clue for clue in clues.values() if clue not in (0, 1)]
    x = random.choice(_nearest(candidates, 0))
    written: dict[Cell, Value] = dict(clues)
    for cell in random.sample(sorted(clues), random.choice((2, 2, 3))):
        factor = random.choice(_nearest(_FACTORS, Fraction(clues[cell], x)))
        written[cell] = form_value(Form([("x", factor), (ONE, clues[cell] - factor * x)]))
    return written
