"""The few ways in which the numbers that are left can fill the gaps of a line."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from magic_algebra.core.facts import Fact, Step
from magic_algebra.core.forms import SUM, Form, Rational
from magic_algebra.core.kinds import Equation
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.values import Decimals
from magic_algebra.language.domain import Domain
from magic_algebra.linear.certify import certify
from magic_algebra.puzzles.triples import Refutation, full_lines, sets_with_sum

__all__ = ["FEW_WAYS", "RULE", "NoWay", "RivalLines", "Ways", "refutation_by_gaps", "ways_of"]

RULE = "gaps"
FEW_WAYS = 3
_MOST_GAPS = 3
_MOST_NUMBERS = 40


@dataclass(frozen=True)
class Ways(Fact):
    """The sets of unused numbers that complete a group of cells with the sum S.

    ``rests_on`` has its known cells, and those whose numbers would else have given further ways. A group that is no
    line has the sum S only by a theorem.
    """

    name: str
    is_line: bool
    held: tuple[Rational, ...]
    gaps: tuple[Cell, ...]
    line_sum: Rational
    ways: tuple[tuple[Rational, ...], ...]
    rests_on: tuple[Cell, ...]
    decimals: Decimals


@dataclass(frozen=True)
class NoWay(Fact):
    """The numbers that are left cannot complete this group."""

    group: Ways


@dataclass(frozen=True)
class RivalLines(Fact):
    """However two groups are completed, their numbers do not overlap as their gaps do."""

    first: Ways
    second: Ways


def _blocks(domain: Domain) -> list[Equation]:
    """At order 4, the corners and the four middle cells, if there is a certificate that each add up to S."""
    shape = domain.shape
    if shape != Shape(4):
        return []
    groups = {"corners": shape.corners(), "middle cells": list(product((1, 2), repeat=2))}
    blocks = [Equation(name, Form.of(*cells) - Form.of(SUM)) for name, cells in groups.items()]
    proofs = certify(shape, domain.kinds, [block.form for block in blocks])
    return [block for block, proof in zip(blocks, proofs, strict=True) if proof]


def ways_of(domain: Domain, known: Mapping[Cell, Rational], line_sum: Rational, decimals: Decimals) -> Iterator[Ways]:
    """The ways for each line of a square on distinct numbers that is begun and has few gaps."""
    numbers = domain.numbers
    if numbers is None or not domain.distinct or domain.shape.dim != 2 or len(numbers) > _MOST_NUMBERS or not known:
        return
    lines, taken = full_lines(domain), {number: cell for cell, number in known.items()}
    for group in (*lines, *_blocks(domain)):
        own = [cell for cell in group.cells if cell in known]
        gaps = tuple(cell for cell in group.cells if cell not in known)
        if not own or not 0 < len(gaps) <= _MOST_GAPS:
            continue
        held = tuple(known[cell] for cell in own)
        sets = list(sets_with_sum([x for x in numbers if x not in held], len(gaps), line_sum - sum(held)))
        ways = tuple(way for way in sets if taken.keys().isdisjoint(way))
        blocking = (taken[number] for way in sets for number in way if number in taken)
        rests_on = tuple(dict.fromkeys([*own, *blocking]))
        yield Ways(group.name, group in lines, held, gaps, line_sum, ways, rests_on, decimals)


def _are_rivals(first: Ways, second: Ways) -> bool:
    """Two groups share a number for each gap that they share, and no other."""
    shared = len(set(first.gaps) & set(second.gaps))
    return all(len(set(one) & set(other)) != shared for one, other in product(first.ways, second.ways))


def refutation_by_gaps(groups: Sequence[Ways]) -> Refutation | None:
    """A group that cannot be completed, or two with few ways that cannot both be; else None."""
    few = sorted((group for group in groups if len(group.ways) <= FEW_WAYS), key=lambda group: len(group.ways))
    if few and not few[0].ways:
        return Refutation(NoWay(few[0]), [Step(few[0], RULE)], few[0].rests_on)
    for first, second in combinations(few, 2):
        if _are_rivals(first, second):
            steps = [Step(first, RULE), Step(second, RULE)]
            return Refutation(RivalLines(first, second), steps, (*first.rests_on, *second.rests_on))
    return None
