"""What a teacher chooses for a worksheet or a game."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from magic_algebra.core import limits
from magic_algebra.core.errors import InputError, LimitError
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import Decimals
from magic_algebra.formats.numbers import (
    NumberSet,
    Progression,
    decimals_of,
    read_numbers,
    read_progression,
    read_range,
    read_whole,
)
from magic_algebra.puzzles.sheets.facts import Needs

__all__ = ["LEVELS", "Choices", "Levels", "Numbers", "read_choices", "spread"]

LEVELS = (1, 2, 3, 4)
Levels = int | str | range

_POWER = re.compile(r"(?<![\d/])(?<!\d[.,])\d+(\^|\*\*)\d+(?![\d/]|[.,]\d)")


@dataclass(frozen=True)
class Numbers(Fact):
    """The set that the cells come from. Evenly spaced numbers are not written out, so there may be any amount."""

    members: Progression | tuple[Rational, ...]
    decimals: Decimals = False
    primes_below: int | None = None

    @property
    def size(self) -> int:
        """How many there are."""
        return self.members.length if isinstance(self.members, Progression) else len(self.members)

    def at(self, place: int) -> Rational:
        """The number at a place in ascending order, counted from 0."""
        if isinstance(self.members, Progression):
            return ratio(self.members.first + place * self.members.step)
        return self.members[place]


@dataclass(frozen=True)
class Choices:
    """The flags of ``puzzle`` and ``play``, read."""

    shape: Shape
    levels: range
    numbers: Numbers | None = None
    terms: bool = False
    complete: bool = False

    @property
    def decimals(self) -> Decimals:
        """How numbers are written."""
        return self.numbers.decimals if self.numbers else False

    @property
    def hides_x(self) -> bool:
        """Are the cells numbers, with some clues written as terms in an x that is to be found?"""
        return self.terms and self.numbers is not None

    @property
    def fixes_line_sum(self) -> bool:
        """Must every number of the set be used? Then its total tells the line sum."""
        return self.numbers is not None and self.numbers.size == self.shape.size


def _members(numbers: NumberSet) -> Progression | tuple[Rational, ...]:
    try:
        listed = read_numbers(numbers)
    except LimitError:  # a single range need not be written out; anything else is refused again
        return read_progression(numbers)
    steps = {later - earlier for earlier, later in pairwise(listed)}
    return Progression(listed[0], ratio(min(steps)), len(listed)) if len(steps) == 1 else listed


def _read_set(numbers: NumberSet) -> Numbers:
    if not isinstance(numbers, str):
        listed = list(numbers)
        return Numbers(_members(listed), decimals=any(isinstance(x, float) for x in listed))
    text = _POWER.sub(lambda power: str(read_whole(power[0], "a power")), numbers).strip("{}[] ")
    primes = re.fullmatch(r"(?i)primes:(\d+)", text)
    return Numbers(_members(text), decimals_of(numbers=text), int(primes[1]) if primes else None)


def _read_levels(level: Levels, order: int, hardest: int) -> range:
    if isinstance(level, str):
        level = read_range(level, "--level")
    levels = level if isinstance(level, range) else range(level, level + 1)
    if not levels or levels.step < 0:
        raise InputError("the range of levels is empty or falls: write the easier level first, as in 1..3")
    for end in (levels[0], levels[-1]):
        if not 1 <= end <= hardest:
            known = "; ".join(f"{number}, {Needs(number, order)}" for number in range(1, hardest + 1))
            raise InputError(f"there is no level {end}. The levels are: {known}")
    return levels


def read_choices(
    level: Levels = 1,
    order: int = 3,
    *,
    numbers: NumberSet | None = None,
    terms: bool = False,
    complete: bool = False,
    hardest: int = LEVELS[-1],
) -> Choices:
    """The choices that some keywords make. The levels go up to ``hardest``.

    >>> choices = read_choices("1..3", numbers="1..10^9")
    >>> choices.levels, choices.numbers.size
    (range(1, 4), 1000000000)
    """
    if order < 3:
        raise InputError(f"puzzles need an order from 3 up, got {order}")
    limits.PUZZLE_ORDER.require(order)
    levels = _read_levels(level, order, hardest)
    return Choices(Shape(order), levels, None if numbers is None else _read_set(numbers), terms, complete)


def spread(levels: Sequence[int], count: int) -> list[int]:
    """A level for each of so many puzzles: as evenly as can be, and the easy ones first.

    >>> spread(range(1, 4), 7)
    [1, 1, 1, 2, 2, 3, 3]
    """
    if count < 0:
        raise InputError(f"the number of puzzles cannot be negative, got {count}")
    limits.SAMPLE.require(count)
    each, left_over = divmod(count, len(levels))
    shares = [each + 1] * left_over + [each] * (len(levels) - left_over)
    return [level for level, share in zip(levels, shares, strict=True) for _ in range(share)]
