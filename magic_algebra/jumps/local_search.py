"""A local search for valid combinations in a box where they are too rare to hit. It only proposes them.

It begins with moves that are magic at every odd order, and makes small changes that stay in the box. Each adds a matrix
of rank one to the table of the vectors, so A follows in d^2 operations (Sherman and Morrison). A change that makes
more entries or rows of A faulty is seldom kept.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import gcd
from random import Random
from typing import NamedTuple

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.kinds import Rule
from magic_algebra.jumps.boxes import Box, Vectors
from magic_algebra.jumps.criterion import broken_rule, has_sum_rules
from magic_algebra.jumps.modular import Matrix, identity, invert, prime_powers

__all__ = ["Goal", "proposals", "short_model"]

_MERSENNE = 2**31 - 1  # a prime, mod which each power of 2, and of 1/2, has a single bit
_LONGEST_IN_INT64 = 1 << 20
_TEMPERATURES = (0.3, 0.5, 0.8, 1.2)
_STEPS_AN_ENTRY = 100  # in a run that seeks a first find
_STEPS_FROM_A_FIND = 200
_FINDS_KEPT = 100


@dataclass(frozen=True)
class Goal:
    """What A must be like mod some number. Whole numbers are taken mod a large prime."""

    rules: frozenset[Rule]
    modulus: int = _MERSENNE
    powers_of_two: bool = False

    def _faulty_entries(self, digit_rows: Array) -> int:
        if self.powers_of_two:
            negated = self.modulus - digit_rows
            has_one_bit = (digit_rows & (digit_rows - 1) == 0) | (negated & (negated - 1) == 0)
            return int(np.count_nonzero(~has_one_bit | (digit_rows == 0)))
        return sum(int(np.count_nonzero(digit_rows % p == 0)) for p, _ in prime_powers(self.modulus))

    def faults(self, digit_rows: Array, most: float = np.inf) -> int:
        """How many entries and rows of A are not as they must be. The count may stop once it is past the most."""
        faults = self._faulty_entries(digit_rows)
        if has_sum_rules(self.rules):
            for row in digit_rows:
                if faults > most:
                    break
                if broken_rule(row.tolist(), self.modulus, self.rules):
                    faults += 1
        return faults


def short_model(dim: int, notation: str) -> list[list[int]]:
    """Moves of reach 1 in the notation that are magic at every odd order.

    In step notation, all entries of A are then 1 or 2. In block notation they are 1/2 or -1/2.

    >>> short_model(3, "step"), short_model(3, "block")
    ([[-1, 1, 0], [-1, 0, 1], [1, 0, 0]], [[1, 0, 1], [-1, 1, 0], [0, -1, 1]])
    """
    vectors = identity(dim)
    if notation == "step":
        return [*([-1, *vector[1:]] for vector in vectors[1:]), vectors[0]]
    for j, vector in enumerate(vectors):
        vector[j - 1] = -1 if j else 1
    return vectors


class _State(NamedTuple):
    """The vectors as the columns of a table, their A, and its faults."""

    table: Array
    digit_rows: Array
    faults: int


class _Change(NamedTuple):
    """The table gains the product of this column and this row."""

    column: Array
    row: Array


class _Search:
    """Beginnings and steps. J is the table times ``to_block``, and the table is J times ``from_block``."""

    def __init__(self, box: Box, notation: str, goal: Goal) -> None:
        self.box, self.notation, self.goal = box, notation, goal
        self.random = Random(0)
        fits = goal.modulus <= _MERSENNE and box.reach <= _LONGEST_IN_INT64
        self.units: Array = np.identity(box.dim, np.int64 if fits else object)
        self.to_block = self.from_block = self.units
        if notation == "step":
            self.to_block = self.units - np.eye(box.dim, k=1, dtype=np.int64)
            self.from_block = np.cumsum(self.units, axis=1)

    def _state(self, vectors: Matrix) -> _State | None:
        table = np.array(vectors, self.units.dtype).T
        if (inverse := invert((table @ self.to_block).T.tolist(), self.goal.modulus)) is None:
            return None
        digit_rows = np.array(inverse, self.units.dtype)
        return _State(table, digit_rows, self.goal.faults(digit_rows))

    def at_random(self) -> _State | None:
        """Any moves in the box; None if they have no A."""
        return self._state(self.box.numbered(self.random.randrange(self.box.size)))

    def near_the_model(self, aligned: bool) -> _State | None:
        """The short model. A given first move replaces that of a mirror image: any one, or one that is most like it."""
        dim, first_move = self.box.dim, self.box.first_move
        model = short_model(dim, self.notation)
        if first_move is None:
            return self._state(model)
        rows = self.random.sample(list(zip(*model, strict=True)), dim)
        axes = self.random.sample(range(dim), dim)
        if aligned:
            rows.sort(key=lambda row: abs(row[0]))
            axes.sort(key=lambda axis: abs(first_move[axis]))
        table = []
        for head, (_, row) in zip(first_move, sorted(zip(axes, rows, strict=True)), strict=True):
            agreement = head * row[0] if aligned else 0
            sign = agreement // abs(agreement) if agreement else self.random.choice((1, -1))
            table.append([head, *(sign * x for x in row[1:])])
        return self._state(list(zip(*table, strict=True)))

    def _change(self, table: Array) -> _Change:
        """Most of these alter only a row or a column of A. To negate or swap block moves harms no row at all."""
        dim, random = self.box.dim, self.random
        i = random.randrange(dim)
        j = (i + random.choice((1, random.randrange(1, dim)))) % dim
        sign = random.choice((1, -1))
        match random.choice(("entry", "add axis", "add vector", "add block", "negate block", "swap blocks")):
            case "entry":
                return _Change(self.units[i], sign * random.choice((1, 2)) * self.units[random.randrange(dim)])
            case "add axis":
                return _Change(self.units[i], sign * table[j])
            case "add vector":
                return _Change(sign * table[:, i], self.units[j])
            case "add block":
                return _Change(sign * (table @ self.to_block[:, i]), self.from_block[j])
            case "negate block":
                return _Change(-2 * (table @ self.to_block[:, i]), self.from_block[i])
            case _:
                difference = table @ (self.to_block[:, j] - sign * self.to_block[:, i])
                return _Change(difference, sign * self.from_block[i] - self.from_block[j])

    def step(self, state: _State, temperature: float) -> _State | None:
        """The state after a random change, or None if that is not kept."""
        n = self.goal.modulus
        column, row = self._change(state.table)
        if self.box.given and row[0]:
            return None
        table = state.table + column[:, None] * row
        if abs(table).max() > self.box.reach:
            return None
        block_row = row @ self.to_block
        left = state.digit_rows @ column % n
        pivot = int(1 + block_row @ left)
        if gcd(pivot, n) != 1:
            return None
        right = block_row @ state.digit_rows % n * pow(pivot, -1, n) % n
        digit_rows = (state.digit_rows - left[:, None] * right) % n
        most = state.faults + temperature * self.random.expovariate(1)
        faults = self.goal.faults(digit_rows, most)
        return _State(table, digit_rows, faults) if faults <= most else None

    def run(self, state: _State | None, steps: int) -> Iterator[_State | None]:
        """A beginning, and the outcome of each step from there."""
        yield state
        if state is None:
            return
        temperature = self.random.choice(_TEMPERATURES)
        for _ in range(steps):
            changed = self.step(state, temperature)
            yield changed
            state = changed or state


def proposals(box: Box, notation: str, goal: Goal) -> Iterator[Vectors | None]:
    """For each step, without end, vectors that meet the goal or None. They repeat, and are the same every time."""
    search = _Search(box, notation, goal)
    finds: deque[_State] = deque(maxlen=_FINDS_KEPT)
    for number in count():
        if finds:
            states = search.run(search.random.choice(finds), _STEPS_FROM_A_FIND)
        else:
            beginning = search.at_random() if number % 4 == 3 else search.near_the_model(aligned=number % 2 == 0)
            states = search.run(beginning, _STEPS_AN_ENTRY * box.dim**2)
        for state in states:
            if state is None or state.faults:
                yield None
            else:
                finds.append(state)
                yield tuple(map(tuple, state.table.T.tolist()))
