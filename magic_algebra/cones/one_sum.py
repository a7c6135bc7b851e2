"""Counting the bodies with a sign at one line sum: by the search, or by the formula where that is quicker."""

from contextlib import suppress
from dataclasses import replace
from math import inf

from magic_algebra.cones.cone import Cone, NoConeError, cone_of, without_line_sum
from magic_algebra.cones.formulas import formula_of
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import LimitError
from magic_algebra.core.extras import has_extra, require_extra
from magic_algebra.core.forms import Rational
from magic_algebra.jobs.runner import Effort
from magic_algebra.language.domain import Domain
from magic_algebra.language.terms import Term
from magic_algebra.search.classes import classes_by_fixed_bodies
from magic_algebra.search.counts import Count, count_at_once
from magic_algebra.search.listing import is_symmetric, listing_of
from magic_algebra.search.plans import all_symmetries
from magic_algebra.search.requests import count_by_search

__all__ = ["count_with_a_sign"]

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


def count_with_a_sign(domain: Domain, tallied: Term | None, effort: Effort, deadline: Deadline) -> Count:
    """Without a fixed line sum, the search answers. Raises ``TimeUpError`` if nothing could be counted."""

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
