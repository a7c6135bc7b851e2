"""Holding what Normaliz says to our own search, at the first line sums. That is a test, and no proof."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import CheckError, LimitError
from magic_algebra.core.forms import SUM, Form
from magic_algebra.jobs.runner import Effort
from magic_algebra.language.domain import Domain
from magic_algebra.search.listing import listing_of
from magic_algebra.search.sources import Source

__all__ = ["SUMS_WITH_BODIES", "compare_with_search"]

SUMS_WITH_BODIES = 4  # that are compared at the most
_SUMS_FROM_ZERO = 13  # that are compared even where they are said to have no body
_SECONDS_FOR_THE_FIRST = 10  # estimated, for each count until one has bodies with a line sum above 0
_SECONDS_FOR_MORE = 0.2


def _search_at(domain: Domain, line_sum: int) -> Source:
    least = int(domain.positive)
    numbers = range(least, line_sum - (domain.shape.order - 1) * least + 1)
    return listing_of(replace(domain, numbers=numbers, givens=(*domain.givens, Form.of(SUM) - line_sum))).source


def _count(source: Source, effort: Effort, deadline: Deadline) -> int:
    counted = source.count(Effort(jobs=effort.jobs, timeout=deadline.timeout, force=True, progress=effort.progress))
    if not counted.complete:
        raise TimeUpError
    return counted.count


def compare_with_search(
    domain: Domain, counts: Mapping[int, int], known_up_to: int, effort: Effort, deadline: Deadline
) -> tuple[int, ...]:
    """The line sums at which the search was quick enough, and gave the same count. Raises ``CheckError`` if not.

    Up to ``known_up_to``, a line sum that is not among the ``counts`` is said to have no body.
    """
    with_bodies = sorted(line_sum for line_sum in counts if counts[line_sum])[:SUMS_WITH_BODIES]
    last = with_bodies[-1] if len(with_bodies) == SUMS_WITH_BODIES else known_up_to
    compared: list[int] = []
    seconds: float = _SECONDS_FOR_THE_FIRST
    with suppress(LimitError):  # the search does not take so many cells or numbers
        for line_sum in sorted({*range(min(last + 1, _SUMS_FROM_ZERO)), *with_bodies}):
            deadline.check()
            source, said = _search_at(domain, line_sum), counts.get(line_sum, 0)
            if not source.obstacle and source.seconds > seconds:
                break
            if (found := _count(source, effort, deadline)) != said:
                raise CheckError(f"at S = {line_sum}, Normaliz gives {said} bodies, and the search finds {found}")
            compared.append(line_sum)
            if line_sum and found:
                seconds = _SECONDS_FOR_MORE
    return tuple(compared)
