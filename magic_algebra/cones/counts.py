"""What ``enumerate --count`` is asked. The search answers, or at a large line sum the formula."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Unpack

from magic_algebra.cones.cone import Cone, NoConeError, cone_of, without_line_sum
from magic_algebra.cones.formulas import formula_of
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import LimitError
from magic_algebra.core.extras import has_extra, require_extra
from magic_algebra.core.forms import Rational
from magic_algebra.formats.conditions import KeywordsButNumbers
from magic_algebra.formats.numbers import NumberSet
from magic_algebra.jobs.runner import Effort
from magic_algebra.language.domain import Domain
from magic_algebra.language.terms import Term
from magic_algebra.search.classes import classes_by_fixed_bodies
from magic_algebra.search.counts import Count, count_at_once, count_not_begun
from magic_algebra.search.listing import is_symmetric, listing_of
from magic_algebra.search.plans import all_symmetries
from magic_algebra.search.requests import count_by_search, read_domain, read_tallied

__all__ = ["count_bodies", "count_domain"]

# A search that is estimated to take longer gives way to the formula, of a small cone or of any.
_SECONDS_WITH_A_SMALL_CONE = 3
_SECONDS_WITH_ANY_CONE = 300


def _search_seconds(domain: Domain, line_sum: Rational) -> float:
    if line_sum > limits.NUMBERS.most:
        return inf
    try:
        source = listing_of(domain).source
        return 0 if source.obstacle else source.seconds
    except LimitError:
        return inf


def _classes(cone: Cone, line_sum: Rational, bodies: int, effort: Effort, deadline: Deadline) -> int | None:
    def count(fixed: Domain) -> int:
        return formula_of(Cone(fixed), replace(effort, force=True), deadline).at(line_sum)

    if bodies <= 1:
        return bodies
    if is_symmetric(cone.system) and (symmetries := all_symmetries(cone.domain.shape)) is not None:
        with suppress(TimeUpError):
            return deadline.run(lambda: classes_by_fixed_bodies(cone.system, symmetries, bodies, count))
    return None


def _count_by_formula(domain: Domain, cone: Cone, line_sum: Rational, effort: Effort, deadline: Deadline) -> Count:
    bodies = deadline.run(lambda: formula_of(cone, effort, deadline).at(line_sum))
    if cone.is_trivial:
        return replace(count_at_once(domain, bodies, "linear algebra"), classes=bodies)
    classes = _classes(cone, line_sum, bodies, effort, deadline)
    return replace(count_at_once(domain, bodies, "formula"), classes=classes, evidence="solver")


def _cone_in_reach(domain: Domain, tallied: Term | None, effort: Effort) -> Cone:
    """Raises ``NoConeError`` with the reason why a formula cannot give the count."""
    if tallied is not None or effort.checkpoint or effort.scheduler:
        raise NoConeError("goes with none of --tally, --checkpoint and --scheduler")
    cone, most = cone_of(domain), limits.SERIES_DIMENSION.most
    if cone.dimension > most and not effort.force:
        raise NoConeError(f"is out of reach with {cone.dimension} free cells, where the limit is {most}")
    return cone


def _count_if_formula_is_quicker(
    domain: Domain, cone: Cone, line_sum: Rational, effort: Effort, deadline: Deadline
) -> Count | None:
    """Where the search could answer too, Normaliz gets no more time than that would take, and may be missing."""
    seconds = deadline.run(lambda: _search_seconds(domain, line_sum))
    if seconds <= (_SECONDS_WITH_A_SMALL_CONE if cone.is_small else _SECONDS_WITH_ANY_CONE):
        return None
    if seconds == inf or (seconds > limits.COUNT_SECONDS.most and not effort.force):
        require_extra("cones", "this line sum is too large for a search, and a count by formula")
        return _count_by_formula(domain, cone, line_sum, effort, deadline)
    if has_extra("cones"):
        with suppress(TimeUpError, LimitError):
            return _count_by_formula(domain, cone, line_sum, replace(effort, force=False), deadline.within(seconds))
    return None


def _count_with_a_sign(domain: Domain, tallied: Term | None, effort: Effort, deadline: Deadline) -> Count:
    def search() -> Count:
        return count_by_search(domain, tallied, replace(effort, timeout=deadline.timeout))

    of_any_sum, line_sum = deadline.run(lambda: without_line_sum(domain))
    if line_sum is None:
        return search()
    try:
        cone = deadline.run(lambda: _cone_in_reach(of_any_sum, tallied, effort))
    except NoConeError as flaw:
        try:
            return search()
        except LimitError as refusal:
            raise LimitError(f"{refusal}. A large line sum needs a formula, but that {flaw}") from None
    return _count_if_formula_is_quicker(domain, cone, line_sum, effort, deadline) or search()


def count_domain(domain: Domain, tallied: Term | None, effort: Effort) -> Count:
    """The count, the classes and the tally; past the timeout, those of the parts which are done."""
    try:
        if domain.positive or domain.nonnegative:
            return _count_with_a_sign(domain, tallied, effort, Deadline(effort.timeout))
        return count_by_search(domain, tallied, effort)
    except TimeUpError:
        nothing = count_not_begun(domain)
        return nothing if tallied is None else replace(nothing, tallied=str(tallied), tally={})


def count_bodies(
    order: int | None = None,
    dim: int | None = None,
    kind: str | Iterable[str] = "magic",
    *,
    numbers: NumberSet | None = None,
    tally: str | None = None,
    effort: Effort | None = None,
    **keywords: Unpack[KeywordsButNumbers],
) -> Count:
    """Count the bodies that meet the conditions, on 1..n^d by default, on all cores; with ``tally``, by its value.

    With a sign and a large ``line_sum``, the count comes from ``count_formula``, and its ``evidence`` says so.

    >>> count_bodies(3, numbers="1..17:2").count
    8
    >>> count_bodies(positive=True, line_sum=9, tally="min(a)").tally
    {1: 8, 2: 4, 3: 1}
    """
    domain = read_domain(order, dim, kind, numbers=numbers, **keywords)
    return count_domain(domain, None if tally is None else read_tallied(tally, domain), effort or Effort())
