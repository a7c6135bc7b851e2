"""The one table of kinds. Equations, vectorised sums and the jump criterion all derive from it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations, product
from math import prod
from typing import NamedTuple, TypeAlias

from magic_algebra.core import limits
from magic_algebra.core.errors import InputError, unknown_name
from magic_algebra.core.forms import SUM, Form, ratio
from magic_algebra.core.shapes import Cell, Shape, cell_name, vector_text

__all__ = [
    "BROKEN_RULES",
    "HAS_EVERY_KIND",
    "KINDS",
    "SLICE_RULES",
    "Equation",
    "Family",
    "Kinds",
    "Member",
    "Rule",
    "applies",
    "describe",
    "directions",
    "equations",
    "families",
    "magic_lines",
    "read_kinds",
    "require_meaning_mod",
    "require_small_system",
    "rules_of",
]

Kinds: TypeAlias = tuple[str, ...]


class Rule(Enum):
    """A sort of cell group. Each group of k cells must add up to k/n times S."""

    AXES = auto()
    DIAGONALS = auto()
    MIRROR = auto()
    BROKEN_DIAGONALS = auto()
    SLICE_DIAGONALS = auto()
    BROKEN_SLICE_DIAGONALS = auto()
    BLOCKS = auto()
    HALF_DIAGONALS = auto()


BROKEN_RULES = (Rule.BROKEN_DIAGONALS, Rule.BROKEN_SLICE_DIAGONALS)
SLICE_RULES = frozenset({Rule.SLICE_DIAGONALS, Rule.BROKEN_SLICE_DIAGONALS})  # they ask nothing of a square
_MAGIC = frozenset({Rule.AXES, Rule.DIAGONALS})
KINDS: dict[str, frozenset[Rule]] = {
    "semimagic": frozenset({Rule.AXES}),
    "magic": _MAGIC,
    "associative": _MAGIC | {Rule.MIRROR},
    "pandiagonal": _MAGIC | {Rule.BROKEN_DIAGONALS},
    "perfect": _MAGIC | {Rule.SLICE_DIAGONALS},
    "nasik": _MAGIC | {Rule.BROKEN_DIAGONALS, Rule.SLICE_DIAGONALS, Rule.BROKEN_SLICE_DIAGONALS},
    "most-perfect": _MAGIC | {Rule.BLOCKS, Rule.HALF_DIAGONALS},
}


HAS_EVERY_KIND = Shape(4)  # to read the names of kinds where there is no one shape


def applies(kind: str, shape: Shape) -> bool:
    """Is the kind defined for this shape?"""
    return kind != "most-perfect" or (shape.dim == 2 and shape.order % 4 == 0)


def read_kinds(kind: str | Iterable[str], shape: Shape) -> Kinds:
    """One or several kind names, checked and in table order; none means magic."""
    names = [name.strip().lower().replace("_", "-") for name in ([kind] if isinstance(kind, str) else kind)]
    for name in names:
        if name not in KINDS:
            raise unknown_name("kind", name, KINDS)
        if not applies(name, shape):
            raise InputError(f"{name} is defined for squares of order 4, 8, 12, ..., not for a {shape}")
    return tuple(name for name in KINDS if name in names) or ("magic",)


def rules_of(kinds: Iterable[str]) -> frozenset[Rule]:
    """All the rules that these kinds demand."""
    return frozenset(rule for kind in kinds for rule in KINDS[kind])


def describe(shape: Shape, kinds: Kinds, plural: bool = True) -> str:
    """Such as "pandiagonal squares of order 4"."""
    noun = f"{shape.noun}s" if plural else shape.noun
    return f"{' '.join(kinds)} {noun} of {shape.extent}"


class Member(NamedTuple):
    """One cell of a stencil: the cell ``sign * start + offset``, wrapped around the edges."""

    sign: int
    offset: Cell


@dataclass(frozen=True)
class Family:
    """Groups of cells: one stencil, laid at every start. Only lines have a ``direction``."""

    rule: Rule
    shape: Shape
    starts: tuple[range, ...]
    stencil: tuple[Member, ...]
    direction: Cell = ()

    def __len__(self) -> int:
        return prod(map(len, self.starts))

    def start(self, number: int) -> Cell:
        """The start of the group with this number, in reading order."""
        cell = []
        for span in reversed(self.starts):
            number, digit = divmod(number, len(span))
            cell.append(span[digit])
        return tuple(reversed(cell))

    def cells(self, start: Cell) -> tuple[Cell, ...]:
        """The cells of the group at a start."""
        n = self.shape.order
        return tuple(
            tuple((sign * x + shift) % n for x, shift in zip(start, offset, strict=True))
            for sign, offset in self.stencil
        )

    def name(self, start: Cell) -> str:
        """What people call the group at a start."""
        if self.rule is Rule.BLOCKS:
            return f"2x2 block at {cell_name(start)}"
        if not self.direction:
            one, other = map(cell_name, self.cells(start))
            return f"pair {one} and {other}" if one != other else "doubled centre"
        if self.rule is Rule.AXES and self.shape.dim <= 3:
            return _axis_name(start, self.direction)
        if self.rule is Rule.DIAGONALS and self.shape.dim == 2:
            return "main diagonal" if self.direction[1] > 0 else "antidiagonal"
        sort = "broken diagonal" if self.rule in BROKEN_RULES else "diagonal"
        noun = "line" if self.rule is Rule.AXES else sort
        return f"{noun} from {cell_name(start)} along {vector_text(self.direction)}"


def _axis_name(start: Cell, direction: Cell) -> str:
    """A row, column or pillar of a square or a cube."""
    row, column = f"row {start[-2] + 1}", f"column {start[-1] + 1}"
    if not any(direction[-2:]):
        return f"pillar at {row}, {column}"
    line = row if direction[-1] else column
    return line if len(start) == 2 else f"{line} of plane {start[0] + 1}"


def directions(rule: Rule, dim: int) -> Iterator[Cell]:
    """The directions of a rule's lines, one of each opposite pair; none where its groups are no lines."""
    moving_axes = {
        Rule.AXES: range(1, 2),
        Rule.DIAGONALS: range(dim, dim + 1),
        Rule.BROKEN_DIAGONALS: range(dim, dim + 1),
        Rule.SLICE_DIAGONALS: range(2, dim),
        Rule.BROKEN_SLICE_DIAGONALS: range(2, dim),
    }
    for count in moving_axes.get(rule, ()):
        for axes in combinations(reversed(range(dim)), count):
            for signs in product((1, -1), repeat=count - 1):
                steps = dict(zip(sorted(axes), (1, *signs), strict=True))
                yield tuple(steps.get(axis, 0) for axis in range(dim))


def _lines(shape: Shape, rule: Rule, direction: Cell) -> Family:
    """The lines along a direction. Each starts at the edge that it leaves; a broken one only on its first axis."""
    n = shape.order
    starts_by_step = {0: range(n), 1: range(1), -1: range(n - 1, n)}
    starts = [starts_by_step[step] for step in direction]
    if rule in BROKEN_RULES:
        starts = [range(n)] * shape.dim
        starts[direction.index(1)] = range(1)
    stencil = tuple(Member(1, tuple(distance * step for step in direction)) for distance in range(n))
    return Family(rule, shape, tuple(starts), stencil, direction)


def _families(shape: Shape, rule: Rule) -> Iterator[Family]:
    n, d = shape.order, shape.dim
    everywhere = (range(n),) * d
    here = Member(1, (0,) * d)
    if rule is Rule.MIRROR:
        opposite = Member(-1, (-1,) * d)
        yield Family(rule, shape, (range((n + 1) // 2), *everywhere[1:]), (here, opposite))
    elif rule is Rule.BLOCKS:
        block = tuple(Member(1, offset) for offset in product((0, 1), repeat=d))
        yield Family(rule, shape, everywhere, block)
    elif rule is Rule.HALF_DIAGONALS:
        halfway = Member(1, (n // 2,) * d)
        yield Family(rule, shape, (range(n // 2), *everywhere[1:]), (here, halfway))
    else:
        for direction in directions(rule, d):
            yield _lines(shape, rule, direction)


def families(shape: Shape, rules: frozenset[Rule]) -> Iterator[Family]:
    """The families of these rules, rows first."""
    if shape.order == 1:  # every group is the one cell, and there would be 3^d of them
        yield next(_families(shape, Rule.AXES))
        return
    for rule in Rule:
        if rule in rules:
            yield from _families(shape, rule)


def magic_lines(shape: Shape) -> Iterator[tuple[Cell, ...]]:
    """The cells of each axis line and diagonal."""
    return (family.cells(start) for family in families(shape, _MAGIC) for start in product(*family.starts))


def require_meaning_mod(prime: int, shape: Shape, kind: str) -> None:
    """Refuse a kind whose share of S, such as 2S/n for a pair of cells, divides by zero mod a prime."""
    for family in families(shape, KINDS[kind] & {Rule.MIRROR, Rule.BLOCKS, Rule.HALF_DIAGONALS}):
        share = ratio(len(family.stencil), shape.order)
        if share.denominator % prime == 0:
            raise InputError(f"{kind} has no meaning mod {prime} here: it asks for {share} of S, and that divides by 0")


def require_small_system(shape: Shape, kinds: Kinds) -> None:
    """Refuse kinds whose equations are too many to eliminate."""
    limits.LINEAR_CELLS.require(shape.size)
    lines = 0
    for family in families(shape, rules_of(kinds)):
        if family.direction:  # pairs and blocks are eliminated without filling the matrix in
            lines += len(family)
        limits.LINEAR_WORK.require(lines**2 * shape.size, "Try a smaller order or dimension")


@dataclass(frozen=True)
class Equation:
    """A named linear form that is zero."""

    name: str
    form: Form

    @property
    def cells(self) -> list[Cell]:
        """The cells that it mentions."""
        return [variable for variable in self.form if isinstance(variable, tuple)]


@lru_cache(maxsize=16)
def equations(shape: Shape, kinds: Kinds) -> tuple[Equation, ...]:
    """The equations that define the kinds, each once.

    >>> print(equations(Shape(3), ("magic",))[-1].form)
    a[1,3] + a[2,2] + a[3,1] - S
    """
    found: dict[Form, Equation] = {}
    for family in families(shape, rules_of(kinds)):
        share = ratio(len(family.stencil), shape.order)
        for start in product(*family.starts):
            cells = [(cell, 1) for cell in family.cells(start)]
            form = Form([*cells, (SUM, -share)])
            found.setdefault(form, Equation(family.name(start), form))
    return tuple(found.values())
