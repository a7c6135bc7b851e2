"""Short reasons why a domain holds no body, read off its general cells without a search."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Form, Rational, Variable
from magic_algebra.core.kinds import Kinds, Rule, rules_of
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.values import Decimals, Value
from magic_algebra.language.domain import Domain, Misfit, first_repeat

__all__ = ["EqualCells", "MisfitCell", "OddConstant", "cell_obstacle", "obstacle", "parity_obstacle"]


@dataclass(frozen=True)
class MisfitCell(Fact):
    """A cell is given, or forced to be, a value that may stand in no cell."""

    shape: Shape
    cell: Cell
    value: Value
    misfit: Misfit
    given: bool = False
    decimals: Decimals = False


@dataclass(frozen=True)
class EqualCells(Fact):
    """Two cells that must differ are forced to be equal. ``value`` is None where they vary together."""

    shape: Shape
    first: Cell
    second: Cell
    value: Value | None = None
    decimals: Decimals = False


@dataclass(frozen=True)
class OddConstant(Fact):
    """No square of order 4k + 2 on evenly spaced numbers is associative or pandiagonal."""


def _fixed_value(content: Form | Value) -> Value | None:
    """What a general cell is in every body; None if it varies."""
    if isinstance(content, Form):
        return content.constant if content.is_constant else None
    return None if getattr(content, "free_symbols", None) else content


def cell_obstacle(
    domain: Domain, cells: Mapping[Cell, Form | Value], given: Container[Variable] = (), decimals: Decimals = False
) -> MisfitCell | EqualCells | None:
    """The first of these cells, in their order, that is a misfit or repeats an earlier one; else None.

    >>> domain = Domain(Shape(3), positive=True, distinct=True)
    >>> print(cell_obstacle(domain, {(0, 0): Form.of("t"), (1, 1): Form.of("t"), (2, 2): -1}))
    a[1,1] and the centre would be equal
    """
    order = list(cells)
    repeat = first_repeat(cells.values()) if domain.distinct else None
    for cell in order if repeat is None else order[: repeat[1]]:
        value = _fixed_value(cells[cell])
        if value is not None and (misfit := domain.misfit(value)):
            return MisfitCell(domain.shape, cell, value, misfit, cell in given, decimals)
    if repeat is None:
        return None
    first, second = (order[place] for place in repeat)
    return EqualCells(domain.shape, first, second, _fixed_value(cells[first]), decimals)


def parity_obstacle(shape: Shape, kinds: Kinds) -> OddConstant | None:
    """Why no normal body has this shape and these kinds, if parity shows it."""
    if shape.dim == 2 and shape.order % 4 == 2 and rules_of(kinds) & {Rule.MIRROR, Rule.BROKEN_DIAGONALS}:
        return OddConstant()
    return None


def _evenly_spaced(numbers: Sequence[Rational]) -> bool:
    return len({high - low for low, high in pairwise(numbers)}) <= 1


def obstacle(domain: Domain, cells: Mapping[Cell, Form | Value]) -> Fact | None:
    """Why the domain with these general cells is empty, if a cell or parity shows it."""
    if found := cell_obstacle(domain, cells):
        return found
    uses_every_number = domain.line_sum is not None
    if uses_every_number and _evenly_spaced(domain.numbers or ()):
        return parity_obstacle(domain.shape, domain.kinds)
    return None
