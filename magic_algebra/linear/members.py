"""The samples of a family that meet the conditions of a domain. Positive ones are looked for deep inside."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil

from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import Form, Rational, Variable, ratio
from magic_algebra.language.domain import Domain
from magic_algebra.linear.inequalities import Bound, settle
from magic_algebra.linear.sampling import samples

__all__ = ["members"]

_Point = Mapping[Variable, Rational]
_PATIENCE = 60


def _while_positive(tried: Iterable[list[Rational]]) -> Iterator[list[Rational]]:
    """The positive samples, until a long run of others shows that they have strayed too far."""
    misses = 0
    for values in tried:
        if min(values) > 0:
            misses = 0
            yield values
        else:
            misses += 1
            if misses == _PATIENCE:
                return


def _margins(cells: Sequence[Form]) -> list[Rational]:
    """How far above 0 to keep the cells: first what gives small numbers, then more room, then whatever is left."""
    size = len(cells)
    scale = max(size, *(abs(int(form.constant)) for form in cells))
    small = [Fraction(scale, share) for share in (4, 16, 64)]
    roomy = [scale * times for times in (1, 4, 16, 16 * size, 16 * size**2)]
    thin = [Fraction(scale, share) for share in (4**5, 4**8)]
    return [*small, *roomy, *thin, 0]


def _magnified(cells: Sequence[Form], point: _Point, room: int, deadline: Deadline) -> Iterator[list[Rational]]:
    """Samples near a point in decimal steps, so fine that no cell there is less than ``room`` steps above 0."""
    least = min(form.at(point) for form in cells if not form.is_constant)
    zoom = 10
    while zoom < ceil(Fraction(room, least)):
        zoom *= 10
    larger = [form + (zoom - 1) * form.constant for form in cells]
    for values in samples(larger, {v: zoom * x for v, x in point.items()}, deadline):
        yield [ratio(x, zoom) for x in values]


def _positive_samples(cells: Sequence[Form], fractions: bool, deadline: Deadline) -> Iterator[list[Rational]]:
    varying = [form for form in cells if not form.is_constant]
    points: dict[Rational, _Point] = {}
    for margin in _margins(cells):
        point = settle([Bound(form - margin, strict=True) for form in varying], deadline).point
        if point is not None:
            points[margin] = point
            yield from _while_positive(samples(cells, point, deadline))
    if fractions and points:
        deepest = points[max(points)]
        for power in range(1, 6):
            yield from _while_positive(_magnified(cells, deepest, len(cells) ** power, deadline))


def members(domain: Domain, cells: Sequence[Form], deadline: Deadline) -> Iterator[list[Rational]]:
    """Values of these general cells that the domain admits, small ones first. Finding none proves nothing.

    >>> from magic_algebra.core.shapes import SQUARE
    >>> t = Form.of("t")
    >>> low, high = next(members(Domain(SQUARE, positive=True, distinct=True), [t, 1 - t], Deadline(None)))
    >>> 0 < low < 1 and low != high
    True
    """
    if domain.positive and not all(form.is_constant for form in cells):
        tried = _positive_samples(cells, not domain.integers, deadline)
    else:
        tried = samples(cells, {}, deadline)
    return filter(domain.admits, tried)
