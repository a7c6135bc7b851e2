"""The short linear equations that hold throughout a space, and their classes under its symmetries."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from math import comb

from magic_algebra.core import limits
from magic_algebra.core.forms import ONE, SUM, Form, Rational, ratio, whole
from magic_algebra.core.moduli import balanced, reduced
from magic_algebra.core.symmetries import cell_maps, count_symmetries, generators
from magic_algebra.language.domain import Domain
from magic_algebra.linear.elimination import reduce_rows
from magic_algebra.linear.residuals import Residuals, choose, parallel_groups, residuals_of
from magic_algebra.linear.spaces import Space

__all__ = ["keeps_givens", "minimal_relations", "mirror_classes", "patterns_of", "symmetries_of"]

_Places = tuple[int, ...]
_Move = Sequence[int]
_ADVICE = "Try a smaller order or --size"


def _dependent_sets(residuals: Residuals, chosen: _Places, size: int, modulus: int | None) -> Iterator[_Places]:
    """Independent cells with two later ones that then fix each other. Every minimal relation is among these."""
    for group in parallel_groups(residuals).values():
        yield from ((*chosen, *pair) for pair in combinations(group, 2))
    if len(chosen) + 2 >= size:
        return
    for cell, direction in residuals.items():
        later = {other: vector for other, vector in residuals.items() if other > cell}
        yield from _dependent_sets(choose(later, direction, modulus), (*chosen, cell), size, modulus)


def _small_multiple(weights: Sequence[Rational], modulus: int | None) -> list[Rational]:
    """Small whole weights in the same proportion. They are all positive, or at most half of them are."""
    small: list[Rational]
    if modulus is None:
        small = [*whole(weights)]
    else:
        multiples = ([balanced(ratio(x, unit), modulus) for x in weights] for unit in weights)
        small = min(multiples, key=lambda multiple: sum(abs(x.numerator) for x in multiple))
    positives = sum(x > 0 for x in small)
    return small if positives == len(small) or 0 < 2 * positives <= len(small) else [-x for x in small]


def _relation(space: Space, places: _Places, weights: Sequence[Rational]) -> Form:
    """The weighted cells, less the number that they always add up to."""
    modulus = space.domain.modulus
    cells = list(map(space.shape.cell, places))
    small = _small_multiple(weights, modulus)
    total = sum(weight * space.forms[cell].constant for cell, weight in zip(cells, small, strict=True))
    return Form(zip(cells, small, strict=True)) - reduced(total, modulus)


def minimal_relations(space: Space, size: int) -> Iterator[Form]:
    """The forms in at most ``size`` cells that are zero throughout, and in which no cell can be spared."""
    forms, modulus = list(space.forms.values()), space.domain.modulus
    yield from (_relation(space, (place,), [1]) for place, form in enumerate(forms) if form.is_constant)
    size = min(size, space.dimension + 1)
    if size < 2:
        return
    limits.SUBSETS.require(sum(comb(len(forms), k) for k in range(size)) * (space.dimension + 20), _ADVICE)
    for tried, places in enumerate(_dependent_sets(residuals_of(forms, modulus), (), size, modulus)):
        limits.RELATIONS.require(tried, _ADVICE)
        names = {name for place in places for name in forms[place]} - {ONE}
        rows = ({j: forms[place][name] for j, place in enumerate(places) if name in forms[place]} for name in names)
        weights = [row.get(len(places) - 1, 0) for row in reduce_rows(rows, len(places), modulus).values()]
        if all(weights):
            yield _relation(space, places, [*weights, -1])


class _Totals:
    """Sums of a few cells, as keys that are equal exactly when the sums are equal throughout a space.

    On the reals, the weights of each cell are packed into one whole number, as its digits in a large base.
    """

    def __init__(self, space: Space) -> None:
        self._modulus = space.domain.modulus
        names = [*space.parameters, ONE]
        weights = [form.get(name, 0) for form in space.forms.values() for name in names]
        digits = whole(weights)
        self._vectors = [digits[first : first + len(names)] for first in range(0, len(digits), len(names))]
        base = 4 * space.shape.order * max(map(abs, digits)) + 1
        self._packed = [sum(x * base**k for k, x in enumerate(vector) if x) for vector in self._vectors]

    def of(self, added: Iterable[int], subtracted: Iterable[int] = ()) -> Hashable:
        """The key of the cells at some places, less those at others. Each are n at most, and some are added."""
        if self._modulus is None:
            return sum(self._packed[place] for place in added) - sum(self._packed[place] for place in subtracted)
        vectors = [self._vectors[place] for place in added]
        vectors += ([-x for x in self._vectors[place]] for place in subtracted)
        return tuple(sum(column) % self._modulus for column in zip(*vectors, strict=True))


def patterns_of(space: Space) -> Iterator[Form]:
    """The sets of n cells that always add up to S, each as its sum less S. The two halves meet in the middle."""
    shape, n = space.shape, space.shape.order
    limits.SUBSETS.require(10 * comb(shape.size, n - n // 2), "Try a smaller order")
    totals, first_row = _Totals(space), range(n)
    halves: dict[Hashable, list[_Places]] = {}
    for first in combinations(range(shape.size), n // 2):
        halves.setdefault(totals.of(first_row, first), []).append(first)
    found = 0
    for second in combinations(range(shape.size), n - n // 2):
        for first in halves.get(totals.of(second), ()):
            if not first or first[-1] < second[0]:
                limits.RELATIONS.require(found := found + 1, "Try a smaller order")
                yield Form.of(*map(shape.cell, first + second)) - Form.of(SUM)


def keeps_givens(move: _Move, domain: Domain, forms: Sequence[Form]) -> bool:
    """Do the givens hold for the image of each body too? ``forms`` are the general cells, in reading order."""
    shape = domain.shape
    line_sum = Form.combine((1, form) for form in forms[: shape.order])
    for given in domain.givens:
        images = {v: forms[move[shape.index(v)]] if isinstance(v, tuple) else line_sum for v in given if v != ONE}
        if any(reduced(weight, domain.modulus) for weight in given.substitute(images).values()):
            return False
    return True


def symmetries_of(space: Space) -> list[list[int]] | None:
    """The rotations and reflections that map it onto itself; None if all do. Its conditions must all be givens."""
    shape, forms = space.shape, list(space.forms.values())
    if all(keeps_givens(move, space.domain, forms) for move in generators(shape)):
        return None
    limits.SUBSETS.require(10 * count_symmetries(shape) * shape.size, "Try fewer dimensions, or symmetric conditions")
    return [move for move in cell_maps(shape).tolist() if keeps_givens(move, space.domain, forms)]


def mirror_classes(sets: Iterable[_Places], moves: Sequence[_Move]) -> Iterator[list[_Places]]:
    """Ascending sets of places, grouped by what the moves turn into each other. Small and early sets come first."""
    seen: set[_Places] = set()
    for first in sorted(sets, key=lambda places: (len(places), places)):
        if first in seen:
            continue
        seen.add(first)
        orbit = [first]
        for places in orbit:
            images = {tuple(sorted(move[place] for place in places)) for move in moves} - seen
            seen.update(images)
            orbit.extend(images)
        yield sorted(orbit)
