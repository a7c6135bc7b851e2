"""Counting the triples with the line sum: a cell on three lines needs a number that lies in three of them.

At order 4 they are sets of four, and the same reasoning applies.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import comb
from typing import NamedTuple

from magic_algebra.core.facts import Fact, Step
from magic_algebra.core.forms import SUM, Rational
from magic_algebra.core.kinds import Equation, equations
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.values import Decimals
from magic_algebra.language.domain import Domain

__all__ = [
    "AllTriples",
    "FitsNowhere",
    "LinesThrough",
    "NeededElsewhere",
    "Place",
    "Refutation",
    "Reserved",
    "TooFewCandidates",
    "TooFewTriples",
    "Triples",
    "TriplesWith",
    "full_lines",
    "refutation_by_triples",
    "reserving_steps",
    "sets_with_sum",
    "triples_of",
]

RULE = "triples"
_MOST_TRIED = 5000


class Refutation(NamedTuple):
    """Why there is no solution, the steps that show it, and the cells whose numbers these use."""

    reason: Fact
    steps: list[Step]
    cells: tuple[Cell, ...] = ()


class Place(NamedTuple):
    """The cells that lie on so many lines, such as the corners."""

    lines: int
    cells: tuple[Cell, ...]


def full_lines(domain: Domain) -> list[Equation]:
    """The different groups of n cells that add up to S."""
    groups = equations(domain.shape, domain.kinds)
    return [group for group in groups if group.form[SUM] == -1 and len(group.cells) == domain.shape.order]


def sets_with_sum(numbers: Sequence[Rational], size: int, total: Rational) -> Iterator[tuple[Rational, ...]]:
    """Each way to add up so many of some ascending numbers to the total.

    >>> list(sets_with_sum(range(1, 7), 3, 8))
    [(1, 2, 5), (1, 3, 4)]
    """
    places = {number: place for place, number in enumerate(numbers)}
    for others in combinations(numbers, size - 1):
        last = places.get(total - sum(others))
        if last is not None and (not others or last > places[others[-1]]):
            yield (*others, numbers[last])


@dataclass(frozen=True)
class Triples:
    """All the sets of numbers that a line could hold, and the places, from the most lines down."""

    shape: Shape
    numbers: tuple[Rational, ...]
    line_sum: Rational
    sets: tuple[tuple[Rational, ...], ...]
    places: tuple[Place, ...]
    decimals: Decimals

    @cached_property
    def counts(self) -> Counter[Rational]:
        """In how many of the sets each number lies."""
        return Counter(number for numbers in self.sets for number in numbers)

    def place_of(self, cell: Cell) -> Place:
        """The place that a cell belongs to."""
        return next(place for place in self.places if cell in place.cells)

    @cached_property
    def candidates(self) -> dict[Place, tuple[Rational, ...]]:
        """The numbers that are left for each place, for as long as each place takes all that it could hold."""
        found, left = {}, self.numbers
        for place in self.places:
            fitting = tuple(number for number in left if self.counts[number] >= place.lines)
            if len(fitting) > len(place.cells):
                break
            found[place] = fitting
            if len(fitting) < len(place.cells):
                break
            left = tuple(number for number in left if number not in fitting)
        return found


def triples_of(domain: Domain, line_sum: Rational, decimals: Decimals) -> Triples | None:
    """The triples of a square on distinct numbers; None if there are too many to go through."""
    shape = domain.shape
    if domain.numbers is None or not domain.distinct or shape.dim != 2 or shape.order < 3:
        return None
    if len(domain.numbers) < shape.size or comb(len(domain.numbers), shape.order) > _MOST_TRIED:
        return None
    numbers = tuple(domain.numbers)
    lines = Counter(cell for line in full_lines(domain) for cell in line.cells)
    places = (
        Place(count, tuple(cell for cell in shape.cells() if lines[cell] == count))
        for count in sorted(set(lines.values()), reverse=True)
    )
    sets = tuple(sets_with_sum(numbers, shape.order, line_sum))
    return Triples(shape, numbers, line_sum, sets, tuple(places), decimals)


@dataclass(frozen=True)
class TriplesWith(Fact):
    """The triples that hold a number."""

    triples: Triples
    number: Rational


@dataclass(frozen=True)
class AllTriples(Fact):
    """All the triples, and in how many of them each number lies."""

    triples: Triples


@dataclass(frozen=True)
class LinesThrough(Fact):
    """How many lines run through one cell, or through each. Every line needs a triple of its own."""

    triples: Triples
    cell: Cell | None = None


@dataclass(frozen=True)
class Reserved(Fact):
    """The numbers that lie in enough triples for a place, and that no place with more lines needs."""

    triples: Triples
    place: Place


@dataclass(frozen=True)
class TooFewTriples(Fact):
    """A given number lies in fewer triples than its cell has lines."""

    triples: Triples
    number: Rational
    cell: Cell


@dataclass(frozen=True)
class FitsNowhere(Fact):
    """A number that must be used lies in too few triples for any cell."""

    triples: Triples
    number: Rational


@dataclass(frozen=True)
class TooFewCandidates(Fact):
    """A place has more cells than there are numbers for it."""

    triples: Triples
    place: Place


@dataclass(frozen=True)
class NeededElsewhere(Fact):
    """A given number is one of those that another place cannot do without."""

    triples: Triples
    number: Rational
    cell: Cell
    place: Place


def reserving_steps(triples: Triples, last: Place) -> list[Step]:
    """The triples, the lines, and the numbers for each place down to the last."""
    places = triples.places[: triples.places.index(last) + 1]
    facts = [AllTriples(triples), LinesThrough(triples), *(Reserved(triples, place) for place in places)]
    return [Step(fact, RULE) for fact in facts]


def _misplaced_given(triples: Triples, givens: Mapping[Cell, Rational]) -> Refutation | None:
    for cell, number in givens.items():
        if triples.counts[number] < triples.place_of(cell).lines:
            steps = [Step(TriplesWith(triples, number), RULE), Step(LinesThrough(triples, cell), RULE)]
            return Refutation(TooFewTriples(triples, number, cell), steps, (cell,))
    return None


def _unfit_numbers(triples: Triples) -> Refutation | None:
    if len(triples.numbers) == triples.shape.size:
        rarest = min(triples.numbers, key=lambda number: triples.counts[number])
        if triples.counts[rarest] < triples.places[-1].lines:
            steps = [Step(TriplesWith(triples, rarest), RULE), Step(LinesThrough(triples), RULE)]
            return Refutation(FitsNowhere(triples, rarest), steps)
    for place, numbers in triples.candidates.items():
        if len(numbers) < len(place.cells):
            return Refutation(TooFewCandidates(triples, place), reserving_steps(triples, place))
    return None


def _needed_given(triples: Triples, givens: Mapping[Cell, Rational]) -> Refutation | None:
    for place, numbers in triples.candidates.items():
        for cell, number in givens.items():
            if number in numbers and cell not in place.cells:
                reason = NeededElsewhere(triples, number, cell, place)
                return Refutation(reason, reserving_steps(triples, place), (cell,))
    return None


def refutation_by_triples(triples: Triples, givens: Mapping[Cell, Rational]) -> Refutation | None:
    """The plainest reason that counting gives against these givens, which are among the numbers; else None."""
    return _misplaced_given(triples, givens) or _unfit_numbers(triples) or _needed_given(triples, givens)
