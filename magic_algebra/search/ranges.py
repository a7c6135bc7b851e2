"""Between which whole numbers the cells of a domain lie, as far as its linear conditions prove it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import floor, inf

from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import SUM, Form, Variable, variables_in
from magic_algebra.language.domain import Domain
from magic_algebra.linear.elimination import eliminate
from magic_algebra.linear.inequalities import Bound, settle
from magic_algebra.linear.spaces import forms_of
from magic_algebra.search.inequalities import split_conditions

__all__ = ["cell_range"]

_TIGHT_CELLS = 16  # with more, a linear program for each cell would take too long


def _bounds(forms: Iterable[Form]) -> list[Bound]:
    return [Bound(form, strict=False) for form in dict.fromkeys(forms)]


def _is_bounded(bounds: Sequence[Bound], free: Sequence[Variable], deadline: Deadline) -> bool:
    """Does each direction lead out? None may leave all bounds as they are, and none may only gain on them."""
    slopes = [bound.form - bound.form.constant for bound in bounds]
    if len(eliminate(slopes, free)) < len(free):
        return False
    gain = Bound(Form.combine((1, slope) for slope in slopes), strict=True)
    return settle([*_bounds(slopes), gain], deadline).point is None


def _highest(forms: Iterable[Form], bounds: Sequence[Bound], reached: int, deadline: Deadline) -> int:
    """The greatest whole number that one of the forms gets up to, if that is above ``reached``."""

    def reaches(form: Form, height: int) -> bool:
        return settle([*bounds, Bound(form - height, strict=False)], deadline).point is not None

    for form in dict.fromkeys(forms):
        stride = 1
        while reaches(form, reached + stride):
            reached, stride = reached + stride, 2 * stride
        while stride := stride // 2:
            if reaches(form, reached + stride):
                reached += stride
    return reached


def _stated(domain: Domain) -> list[Form]:
    """Forms that are 0 or more, by the signs and the conditions. A whole number above 0 is at least 1."""
    forms = [bound.form.primitive() - int(bound.strict) for bound in split_conditions(domain).bounds]
    if domain.positive or domain.nonnegative:
        forms += [Form.of(cell) - int(domain.positive) for cell in domain.shape.cells()]
    return forms


def _plain_range(domain: Domain, stated: Sequence[Form]) -> range | None:
    """The range that is read off the conditions on one cell at a time, and on the line sum."""
    lows: dict[Variable, float] = defaultdict(lambda: -inf)
    highs: dict[Variable, float] = defaultdict(lambda: inf)
    for form in [*stated, *domain.givens, *(-given for given in domain.givens)]:
        if len(variables := variables_in([form])) == 1:
            (variable,) = variables
            if form[variable] > 0:
                lows[variable] = max(lows[variable], -(form.constant // form[variable]))
            else:
                highs[variable] = min(highs[variable], form.constant // -form[variable])
    low = min(lows[cell] for cell in domain.shape.cells())
    high = max(highs[cell] for cell in domain.shape.cells())
    if low != -inf and highs[SUM] != inf:
        high = min(high, highs[SUM] - (domain.shape.order - 1) * low)
    return None if low == -inf or high == inf else range(int(low), int(high) + 1)


def cell_range(domain: Domain, deadline: Deadline) -> range | None:
    """A range that holds every cell of a domain of whole numbers; None if its linear conditions leave it endless.

    The range is empty where these contradict each other.

    >>> from magic_algebra.core.shapes import Shape
    >>> cell_range(Domain(Shape(3), integers=True, positive=True, givens=(Form.of(SUM) - 15,)), Deadline(None))
    range(1, 10)
    """
    stated = _stated(domain)
    if domain.shape.size > _TIGHT_CELLS and (plain := _plain_range(domain, stated)) is not None:
        return plain
    if (general := forms_of(domain)) is None:
        return range(0)
    cells, free = [general[cell] for cell in domain.shape.cells()], variables_in(general.values())
    bounds = _bounds(form.substitute(general) for form in stated)
    if (point := settle(bounds, deadline).point) is None:
        return range(0)
    if not _is_bounded(bounds, free, deadline):
        return None
    inside = cells[0].at(point)
    lowest = -_highest([-cell for cell in cells], bounds, floor(-inside), deadline)
    return range(lowest, _highest(cells, bounds, floor(inside), deadline) + 1)
