"""The lines, pairs and blocks of the kinds, for every order at once. Each is named by the cell that it starts at."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.checker.symbolic.forms import coordinates, inside
from magic_algebra.checker.symbolic.guards import ONE, Condition, N, between
from magic_algebra.checker.symbolic.piecewise import Piecewise
from magic_algebra.checker.symbolic.summation import summed
from magic_algebra.core.forms import ratio
from magic_algebra.core.kinds import BROKEN_RULES, Rule, directions
from magic_algebra.core.shapes import Cell
from magic_algebra.language.lowering import InexpressibleError

__all__ = ["MOST_AXES", "Groups", "groups_of", "mirrored"]

MOST_AXES = 5  # past it, the diagonals are too many
_NO_LINES = {Rule.MIRROR: 2, Rule.HALF_DIAGONALS: 2, Rule.BLOCKS: 4}  # with their numbers of cells
_Place = Sequence[Polynomial]


def mirrored(x: Polynomial) -> Polynomial:
    """The coordinate that is as far from the other end."""
    return N + ONE - x


@dataclass(frozen=True)
class Groups:
    """The groups of cells of one rule; of its lines, those along one ``direction``. Each adds up to its size times S/n.

    A line starts at the edge that it leaves, and a broken one only on its first axis. Other groups start anywhere.
    """

    rule: Rule
    dim: int
    direction: Cell = ()

    @property
    def size(self) -> Polynomial:
        """The number of cells in each."""
        return N if self.direction else Polynomial.number(_NO_LINES[self.rule])

    @property
    def is_broken(self) -> bool:
        """Are they lines that wrap round the edges?"""
        return self.rule in BROKEN_RULES

    @cached_property
    def fixed(self) -> Mapping[str, Polynomial]:
        """The coordinates that are the same for all starts."""
        steps = [(name, step) for name, step in zip(coordinates(self.dim), self.direction, strict=False) if step]
        return {name: ONE if step > 0 else N for name, step in (steps[:1] if self.is_broken else steps)}

    @property
    def free(self) -> tuple[str, ...]:
        """The other coordinates of a start, which tell the groups apart."""
        return tuple(name for name in coordinates(self.dim) if name not in self.fixed)

    def _starts(self, cell: _Place) -> list[_Place]:
        """Of the groups that may hold a cell, before any wrapping."""
        if self.rule is Rule.MIRROR:
            return [cell, list(map(mirrored, cell))]
        if self.rule is Rule.HALF_DIAGONALS:
            return [cell, [x - N.times(ratio(1, 2)) for x in cell]]
        if self.rule is Rule.BLOCKS:
            return list(product(*((x, x - ONE) for x in cell)))
        distance = cell[self.direction.index(1)] - ONE
        return [[x - distance.times(step) for x, step in zip(cell, self.direction, strict=True)]]

    def _ways(self, name: str, start: Polynomial) -> Iterator[tuple[list[Condition], Polynomial]]:
        """What one coordinate of a start can be, with its conditions."""
        if name in self.fixed:
            yield between(self.fixed[name], start, self.fixed[name]), self.fixed[name]
            return
        wraps = (0,) if start == letter(name) else (-1, 0, 1)
        for wrapped in (start - N.times(turns) for turns in wraps):
            yield between(ONE, wrapped, N), wrapped

    def spread(self, weight: Piecewise) -> Piecewise:
        """How often each cell is counted, when each group is taken with the weight at its start."""
        names, found = coordinates(self.dim), []
        for start in self._starts(list(map(letter, names))):
            for ways in product(*map(self._ways, names, start)):
                holds_the_cell = Piecewise.where(*(x for conditions, _ in ways for x in conditions))
                place = {name: value for name, (_, value) in zip(names, ways, strict=True)}
                found.append(holds_the_cell * weight.substituted(place))
        return Piecewise.total(found).within(inside(names))

    def total(self, weight: Piecewise) -> Piecewise:
        """The weights of all the groups, added up."""
        return summed(weight.substituted(self.fixed) * Piecewise.where(*inside(self.free)), self.free)


def groups_of(rules: frozenset[Rule], dim: int) -> Iterator[Groups]:
    """Those of some rules, rows first."""
    if dim > MOST_AXES:
        raise InexpressibleError
    for rule in Rule:
        if rule in rules:
            yield from (Groups(rule, dim, step) for step in ([()] if rule in _NO_LINES else directions(rule, dim)))
