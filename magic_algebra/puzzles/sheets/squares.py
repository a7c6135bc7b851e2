"""Magic squares on a set of numbers, each number at most once, in random order."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import lcm
from random import Random

import numpy as np

from magic_algebra.constructions.methods import METHODS
from magic_algebra.constructions.variations import varied
from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.core.shapes import SQUARE, Shape
from magic_algebra.formats.numbers import Progression
from magic_algebra.language.domain import Domain
from magic_algebra.puzzles.sheets.choices import Numbers
from magic_algebra.puzzles.sheets.layouts import MAGIC

__all__ = ["Stock", "friendly_numbers", "random_changes"]

# Patience is counted in steps and never in seconds, so that a seed gives the same squares on every machine.
_STEPS = 4_000_000
_STEPS_PER_SQUARE = 40_000
_REPEATS = 60
_ANNEALING_TRIES = 150
_LONGEST_LISTED = 200  # a longer range has more 3x3 squares than any sheet can hold
_SHUFFLED = 20
_WINDOW = 8  # numbers for each cell, in the part of a long list that is searched first
_MOST_SOLUTIONS = 2_000


def friendly_numbers(shape: Shape, count: int) -> Numbers:
    """Small whole numbers from 1, with room for so many different squares."""
    most = 3 * shape.size + 3
    while shape == SQUARE and most**3 < 150 * count:  # 1..k has nearly k^3/48 squares
        most += 10
    return Numbers(Progression(1, 1, most))


def _offsets(a: int, b: int) -> tuple[int, ...]:
    """A 3x3 square less its centre. With 0 < a < b and b != 2a, these are all, but for rotation and reflection."""
    return a, -a - b, b, b - a, 0, a - b, -b, a + b, -a


def _one_in_each_line(order: int, random: Random) -> Array:
    """A magic square of zeros and ones with line sum 1. They exist from order 4 on."""
    while True:
        ones = np.eye(order, dtype=int)[random.sample(range(order), order)]
        if ones.trace() == ones[::-1].trace() == 1:
            return ones.astype(object)


def random_changes(order: int, reach: int, random: Random) -> Iterator[Array]:
    """Magic squares without end, each of them simple, with whole cells of at most this size."""
    while True:
        factor = random.randint(-reach, reach)
        if order > 3:
            yield factor * _one_in_each_line(order, random)
        else:
            yield factor * np.array(_offsets(*random.choice([(1, 0), (0, 1)])), dtype=object).reshape(3, 3)


class Stock:
    """The squares on a set, of which none is a rotation or reflection of another. They are found when asked for.

    ``is_complete`` says that every one was found.
    """

    def __init__(self, shape: Shape, numbers: Numbers, random: Random) -> None:
        self._shape, self._numbers, self._random = shape, numbers, random
        self._steps_left = _STEPS
        self.is_complete = False

    def __iter__(self) -> Iterator[Body]:
        seen: set[Body] = set()
        for source in self._sources():
            repeats = 0
            for square in source:
                canonical = square.canonical()
                if canonical not in seen:
                    seen.add(canonical)
                    repeats = 0
                    yield canonical
                elif (repeats := repeats + 1) > _REPEATS:
                    break

    def _sources(self) -> Iterator[Iterable[Body]]:
        numbers, shape = self._numbers, self._shape
        if numbers.size < shape.size:
            self.is_complete = True
            return
        if isinstance(numbers.members, Progression) and (shape != SQUARE or numbers.size > _LONGEST_LISTED):
            yield self._stretched_squares()
            if numbers.size > _LONGEST_LISTED:
                return
        listed = [numbers.at(place) for place in range(numbers.size)]
        if shape == SQUARE:
            yield self._by_centres(listed)
            return
        if (spare := len(listed) - _WINDOW * shape.size) > 0:
            start = self._random.randint(0, min(spare, shape.size))
            yield self._searched(listed[start : start + _WINDOW * shape.size])
        yield self._searched(listed)

    def _stretched(self, normal: Body) -> Body:
        """A normal square, pulled apart by other magic squares as far as the range has room."""
        order, random, room = self._shape.order, self._random, self._numbers.size - 1
        most_factor = room // (self._shape.size - 1)
        places = (normal.to_numpy().astype(object) - 1) * random.randint(1, (most_factor + 1) // 2)
        for change in islice(random_changes(order, max(room // 3, 1), random), 8 * order):
            changed = places + change
            if changed.max() - changed.min() <= room and len(set(changed.flat)) == changed.size:
                places = changed
        shift = random.randint(-places.min(), room - places.max())
        return Body.from_flat(self._shape, (self._numbers.at(place + shift) for place in places.flat))

    def _stretched_squares(self) -> Iterator[Body]:
        shape = self._shape
        normals = [Body(method.make(shape, MAGIC)) for method in METHODS.values() if method.fits(shape.order, 2)]
        while True:
            yield self._stretched(varied(self._random.choice(normals), MAGIC, self._random.getrandbits(64)))

    def _around(self, centre: int, wholes: Sequence[int], members: set[int]) -> Iterator[list[int]]:
        """The 3x3 squares with this centre: opposite cells lie equally far from it."""
        place = bisect_left(wholes, centre)
        one_side = wholes[:place] if 2 * place < len(wholes) else wholes[place + 1 :]
        distances = [abs(x - centre) for x in one_side if 2 * centre - x in members]
        self._steps_left -= len(one_side)
        self._random.shuffle(distances)
        allowed = set(distances)
        for index, one in enumerate(distances):
            if self._steps_left < 0:
                return
            self._steps_left -= index
            for other in distances[:index]:
                if one + other in allowed and abs(one - other) in allowed and 2 * one != other and 2 * other != one:
                    yield [centre + offset for offset in _offsets(one, other)]

    def _by_centres(self, listed: Sequence[Rational]) -> Iterator[Body]:
        """Every 3x3 square, unless patience ends first. The centres take turns."""
        scale = lcm(*(x.denominator for x in listed))
        wholes = [int(x * scale) for x in listed]
        members = set(wholes)
        turns = deque(self._around(centre, wholes, members) for centre in self._random.sample(wholes, len(wholes)))
        while turns and self._steps_left >= 0:
            turn = turns.popleft()
            if cells := next(turn, None):
                turns.append(turn)
                self._steps_left += _STEPS_PER_SQUARE
                yield Body.from_flat(SQUARE, (ratio(x, scale) for x in cells))
        self.is_complete = self._steps_left >= 0

    def _searched(self, listed: Sequence[Rational]) -> Iterator[Body]:
        """What local search finds. If that is nothing, a full search has the last word, where it is quick."""
        from magic_algebra.search.annealing import annealed
        from magic_algebra.search.finding import find, is_quick
        from magic_algebra.search.problems import Problem

        problem = Problem(Domain(self._shape, MAGIC, tuple(listed), distinct=True))
        tries = iter(()) if problem.obstacle else annealed(problem)
        is_barren = True
        while found := list(islice(_while_fruitful(tries), _SHUFFLED)):
            is_barren = False
            yield from map(problem.body, self._random.sample(found, len(found)))
        if is_barren and is_quick(problem):
            searched = find(problem, _MOST_SOLUTIONS, Deadline(None))
            self.is_complete = searched.complete and not searched.solutions and len(listed) == self._numbers.size
            yield from dict.fromkeys(problem.body(places).canonical() for places in sorted(searched.solutions))


def _while_fruitful(tries: Iterator[Array | None]) -> Iterator[Array]:
    """The solutions among some tries, until many in a row have failed."""
    failures = 0
    for places in tries:
        if places is not None:
            failures = 0
            yield places
        elif (failures := failures + 1) > _ANNEALING_TRIES:
            return
