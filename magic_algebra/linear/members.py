"""The samples of a family that meet the conditions of a domain. Those with a sign are looked for deep inside."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil

from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import ONE, Form, Rational, Variable, ratio, variables_in
from magic_algebra.language.domain import Domain
from magic_algebra.linear.elimination import eliminate
from magic_algebra.linear.inequalities import Bound, settle
from magic_algebra.linear.sampling import samples

__all__ = ["members", "with_forced_zeros"]

_Point = Mapping[Variable, Rational]
_PATIENCE = 60


def _while_inside(tried: Iterable[list[Rational]], strict: bool) -> Iterator[list[Rational]]:
    """The samples above 0, or from 0 up, until a long run of others shows that they have strayed too far."""
    misses = 0
    for values in tried:
        if min(values) > 0 or (min(values) == 0 and not strict):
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


def _deep_samples(cells: Sequence[Form], domain: Domain, deadline: Deadline) -> Iterator[list[Rational]]:
    """Samples round points at which each cell that varies is above 0."""
    varying = [form for form in cells if not form.is_constant]
    points: dict[Rational, _Point] = {}
    for margin in _margins(cells):
        point = settle([Bound(form - margin, strict=True) for form in varying], deadline).point
        if point is not None:
            points[margin] = point
            yield from _while_inside(samples(cells, point, deadline), domain.positive)
    if points and not domain.integers:
        deepest = points[max(points)]
        for power in range(1, 6):
            yield from _while_inside(_magnified(cells, deepest, len(cells) ** power, deadline), domain.positive)


def with_forced_zeros(cells: Sequence[Form], deadline: Deadline) -> list[Form] | None:
    """The same cells, with 0 for each that can be nothing else while none is negative; None if one must be negative.

    >>> t, u = Form.of("t"), Form.of("u")
    >>> with_forced_zeros([t, -t, t + u], Deadline(None))
    [<Form 0>, <Form 0>, <Form u>]
    """
    while all(form.constant >= 0 for form in cells if form.is_constant):
        varying = [form for form in cells if not form.is_constant]
        outcome = settle([Bound(form, strict=True) for form in varying], deadline)
        if outcome.point is not None:
            return list(cells)
        # These add up, with positive weights, to 0 or less.
        zeros = [form for form, weight in zip(varying, outcome.weights, strict=True) if weight]
        solved = eliminate(zeros, variables_in(zeros))
        if ONE in solved:
            break
        cells = [form.substitute(solved) for form in cells]
    return None


def _nonnegative_samples(general: Sequence[Form], domain: Domain, deadline: Deadline) -> Iterator[list[Rational]]:
    """Samples round a corner, where cells are small and some are 0, and then deeper ones."""
    cells = with_forced_zeros(general, deadline)
    if cells is None:
        return
    corner = settle([Bound(form, strict=False) for form in cells], deadline).point or {}
    yield [ratio(form.at(corner)) for form in cells]
    if variables_in(cells):
        yield from _while_inside(samples(cells, corner, deadline), strict=False)
        yield from _deep_samples(cells, domain, deadline)


def members(domain: Domain, cells: Sequence[Form], deadline: Deadline) -> Iterator[list[Rational]]:
    """Values of these general cells that the domain admits, small ones first. Finding none proves nothing.

    >>> from magic_algebra.core.shapes import SQUARE
    >>> t = Form.of("t")
    >>> low, high = next(members(Domain(SQUARE, positive=True, distinct=True), [t, 1 - t], Deadline(None)))
    >>> 0 < low < 1 and low != high
    True
    """
    varies = not all(form.is_constant for form in cells)
    if domain.positive and varies:
        tried = _deep_samples(cells, domain, deadline)
    elif domain.nonnegative and varies:
        tried = _nonnegative_samples(cells, domain, deadline)
    else:
        tried = samples(cells, {}, deadline)
    return filter(domain.admits, tried)
