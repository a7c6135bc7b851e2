"""Finding the lemmas that hold for a shape and kind."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import comb

from magic_algebra.checker.certificates import Certificate
from magic_algebra.core import limits
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import CheckError, InputError
from magic_algebra.core.forms import SUM, Form, whole
from magic_algebra.core.kinds import Kinds, read_kinds
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.symmetries import generators
from magic_algebra.linear.certify import certify
from magic_algebra.linear.elimination import reduce_rows
from magic_algebra.linear.residuals import Residuals, choose, parallel_groups, residuals_of
from magic_algebra.linear.spaces import MEAN, Space, basis

__all__ = ["Discovery", "Relation", "discover"]

_ADVICE = "Try a smaller order or --size"


@dataclass(frozen=True)
class Relation:
    """A form that is zero for every body. Relations with the same ``family`` are mirror images of each other."""

    identity: Form
    cells: tuple[Cell, ...]
    family: int
    certificate: Certificate | None = None


@dataclass(frozen=True)
class Discovery(Drawn):
    """All minimal relations among at most ``size`` cells; or, where that is None, all patterns."""

    shape: Shape
    kinds: Kinds
    size: int | None
    relations: tuple[Relation, ...]

    @property
    def count(self) -> int:
        """The number of relations."""
        return len(self.relations)

    @property
    def classes(self) -> int:
        """Their number up to rotation and reflection."""
        return len({relation.family for relation in self.relations})


def _dependent_sets(residuals: Residuals, chosen: tuple[int, ...], size: int) -> Iterator[tuple[int, ...]]:
    """Independent cells with two later ones that then fix each other. Every minimal relation is among these."""
    for group in parallel_groups(residuals).values():
        yield from ((*chosen, *pair) for pair in combinations(group, 2))
    if len(chosen) + 2 >= size:
        return
    for cell, direction in residuals.items():
        later = {other: vector for other, vector in residuals.items() if other > cell}
        yield from _dependent_sets(choose(later, direction), (*chosen, cell), size)


def _minimal_relations(space: Space, size: int) -> Iterator[Form]:
    shape, forms = space.shape, list(space.forms.values())
    size = min(size, space.dimension + 1)
    if size < 2:
        return
    limits.SUBSETS.require(sum(comb(shape.size, k) for k in range(size)) * (space.dimension + 20), _ADVICE)
    for tried, places in enumerate(_dependent_sets(residuals_of(forms), (), size)):
        limits.RELATIONS.require(tried, _ADVICE)
        names = {name for place in places for name in forms[place]}
        rows = ({j: forms[place][name] for j, place in enumerate(places) if name in forms[place]} for name in names)
        weights = [row.get(len(places) - 1, 0) for row in reduce_rows(rows, len(places)).values()]
        if all(weights):
            form = Form(zip(map(shape.cell, places), [*weights, -1], strict=True)).primitive()
            yield form if sum(weight > 0 for weight in form.values()) * 2 <= len(form) else -form


def _patterns(space: Space) -> Iterator[Form]:
    """Meet in the middle, on each cell's combination of parameters packed exactly into one whole number."""
    shape, n = space.shape, space.shape.order
    limits.SUBSETS.require(10 * comb(shape.size, n - n // 2), "Try a smaller order")
    entries = [(place, name) for place, form in enumerate(space.forms.values()) for name in form if name != MEAN]
    forms = list(space.forms.values())
    weights = whole(forms[place][name] for place, name in entries)
    base, packed = 2 * n * max(map(abs, weights), default=0) + 1, [0] * shape.size
    for (place, name), weight in zip(entries, weights, strict=True):
        packed[place] += weight * base ** space.parameters.index(str(name))
    halves: dict[int, list[tuple[int, ...]]] = {}
    for first in combinations(range(shape.size), n // 2):
        halves.setdefault(-sum(packed[place] for place in first), []).append(first)
    found = 0
    for second in combinations(range(shape.size), n - n // 2):
        for first in halves.get(sum(packed[place] for place in second), ()):
            if not first or first[-1] < second[0]:
                limits.RELATIONS.require(found := found + 1, "Try a smaller order")
                yield Form.of(*map(shape.cell, first + second)) - Form.of(SUM)


def _grouped(shape: Shape, forms: Iterable[Form]) -> list[Relation]:
    by_cells = {tuple(sorted(shape.index(v) for v in form if isinstance(v, tuple))): form for form in forms}
    moves, family, relations = generators(shape), dict[tuple[int, ...], int](), list[Relation]()
    for first in sorted(by_cells, key=lambda cells: (len(cells), cells)):
        if first in family:
            continue
        number, orbit = relations[-1].family + 1 if relations else 1, [first]
        family[first] = number
        for cells in orbit:
            for image in {tuple(sorted(move[place] for place in cells)) for move in moves} - family.keys():
                family[image] = number
                orbit.append(image)
        relations += (Relation(by_cells[cells], tuple(map(shape.cell, cells)), number) for cells in sorted(orbit))
    return relations


def _certified(space: Space, relations: Sequence[Relation]) -> list[Relation]:
    proofs = certify(space.shape, space.kinds, [relation.identity for relation in relations]) if relations else []
    if None in proofs:
        raise CheckError("a relation that was found has no certificate")
    return [replace(relation, certificate=proof) for relation, proof in zip(relations, proofs, strict=True)]


def discover(
    order: int = 3,
    dim: int = 2,
    kind: str | Iterable[str] = "magic",
    *,
    size: int | None = None,
    patterns: bool = False,
    certificates: bool = False,
) -> Discovery:
    """Every minimal relation among at most ``size`` cells, without S; or every set of n cells that sums to S.

    >>> found = discover(size=3)
    >>> found.count, found.classes, str(found.relations[0].identity)
    (8, 3, '2*a[2,2] - a[1,1] - a[3,3]')
    """
    if (size is None) != patterns or (size is not None and size < 1):
        raise InputError("give either --size K, from 1 up, or --patterns")
    shape = Shape(order, dim)
    kinds = read_kinds(kind, shape)
    limits.FILLED_CELLS.require(shape.size)
    space = basis(order, dim, kinds)
    relations = _grouped(shape, _patterns(space) if size is None else _minimal_relations(space, size))
    return Discovery(shape, kinds, size, tuple(_certified(space, relations) if certificates else relations))
