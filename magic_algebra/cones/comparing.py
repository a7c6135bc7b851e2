"""Holding what Normaliz says to our own search, at the first line sums. That is a test, and no proof."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from magic_algebra.cones.cone import Cone
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import CheckError, LimitError
from magic_algebra.core.forms import SUM, Form
from magic_algebra.jobs.runner import Effort
from magic_algebra.search.counts import complete_count
from magic_algebra.search.listing import listing_of
from magic_algebra.search.sources import Search

__all__ = ["SUMS_WITH_BODIES", "compare_with_search"]

SUMS_WITH_BODIES = 4  # that are compared at the most
_SUMS_FROM_ZERO = 13  # that are compared even where they are said to have no body
_SECONDS_FOR_THE_FIRST = 10  # estimated, for the first count with bodies and a line sum above 0
_SECONDS_FOR_ANOTHER = 0.2  # estimated
_SECONDS_FOR_ALL_OTHERS = 3


def _search_at(cone: Cone, line_sum: int) -> Search:
    domain, least = cone.domain, int(cone.domain.positive)
    numbers = range(least, line_sum - (domain.shape.order - 1) * least + 1)
    at_this_sum = replace(domain, numbers=numbers, givens=(*domain.givens, Form.of(SUM) - line_sum))
    return Search(listing_of(at_this_sum).source.domain)


def _is_worth_it(search: Search, cone: Cone, is_needed: bool) -> bool:
    """Is this count quick enough? For a small cone, to load the kernel would take longer than all the rest."""
    if search.obstacle:
        return True
    if is_needed:
        return search.seconds <= _SECONDS_FOR_THE_FIRST
    return search.seconds <= _SECONDS_FOR_ANOTHER and not (cone.is_small and search.engine.suits_kernel)


def _count(search: Search, effort: Effort, deadline: Deadline) -> int:
    forced = Effort(jobs=effort.jobs, timeout=deadline.timeout, force=True, progress=effort.progress)
    return complete_count(search.count(forced))


def compare_with_search(
    cone: Cone, counts: Mapping[int, int], known_up_to: float, effort: Effort, deadline: Deadline
) -> tuple[int, ...]:
    """The line sums at which the search was quick enough, and gave the same count. Raises ``CheckError`` if not.

    Up to ``known_up_to``, a line sum that is not among the ``counts`` is said to have no body.
    """
    with_bodies = sorted(line_sum for line_sum in counts if counts[line_sum])[:SUMS_WITH_BODIES]
    needed = next(filter(None, with_bodies), None)
    last = with_bodies[-1] if len(with_bodies) == SUMS_WITH_BODIES else known_up_to
    compared, leisure = list[int](), Deadline(_SECONDS_FOR_ALL_OTHERS)
    with suppress(LimitError):  # the search does not take so many cells or numbers
        for line_sum in sorted({*(x for x in range(_SUMS_FROM_ZERO) if x <= last), *with_bodies}):
            deadline.check()
            if line_sum != needed and not leisure.left:
                continue
            search, said = _search_at(cone, line_sum), counts.get(line_sum, 0)
            if not _is_worth_it(search, cone, is_needed=line_sum == needed):
                continue
            if (found := _count(search, effort, deadline)) != said:
                raise CheckError(f"at S = {line_sum}, Normaliz gives {said} bodies, and the search finds {found}")
            compared.append(line_sum)
    return tuple(compared)
