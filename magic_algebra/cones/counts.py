"""What ``enumerate --count`` is asked. The search answers, or at a large line sum the formula."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.formats.conditions import KeywordsButNumbers
from magic_algebra.formats.numbers import NumberSet
from magic_algebra.jobs.runner import Effort
from magic_algebra.language.domain import Domain
from magic_algebra.language.terms import Term
from magic_algebra.search.counts import Count, count_not_begun
from magic_algebra.search.requests import count_by_search, read_domain, read_tallied

__all__ = ["count_bodies", "count_domain"]


def count_domain(domain: Domain, tallied: Term | None, effort: Effort) -> Count:
    """The count, the classes and the tally; past the timeout, those of the parts which are done."""
    try:
        if domain.positive or domain.nonnegative:
            deadline = Deadline(effort.timeout)
            from magic_algebra.cones.one_sum import count_with_a_sign  # it loads sympy, which a count by sets does not

            return count_with_a_sign(domain, tallied, effort, deadline)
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
