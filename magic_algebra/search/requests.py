"""What ``enumerate`` is asked: the bodies of a finite domain, their number, or a tally of them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Unpack

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import InputError
from magic_algebra.core.kinds import read_kinds
from magic_algebra.formats.conditions import Keywords, KeywordsButNumbers, read_conditions
from magic_algebra.formats.numbers import NumberSet
from magic_algebra.jobs.runner import Effort
from magic_algebra.language.domain import Domain
from magic_algebra.language.reading import read_text
from magic_algebra.language.scopes import Scope
from magic_algebra.language.terms import Sort, Term
from magic_algebra.search.cases import count_by_cases, deciding_cell
from magic_algebra.search.classes import count_classes
from magic_algebra.search.counts import Count
from magic_algebra.search.facts import NothingToCount
from magic_algebra.search.listing import listing_of
from magic_algebra.search.sifting import count_by_sifting

__all__ = ["count_by_search", "enumerate_bodies", "read_domain", "read_tallied"]


def read_domain(order: int | None, dim: int | None, kind: str | Iterable[str], **keywords: Unpack[Keywords]) -> Domain:
    """The domain to go through. A sign implies whole numbers, and where no numbers are named they are 1..n^d."""
    conditions = read_conditions(**keywords)
    shape = conditions.shape(order, dim)
    kinds = read_kinds(kind, shape)
    limits.FILLED_CELLS.require(shape.size, "To get one such body, use build")
    if conditions.numbers is None and conditions.modulus is None:
        if conditions.integers or conditions.positive or conditions.nonnegative:
            conditions = replace(conditions, integers=True)
        elif conditions.repeats:
            conditions = replace(conditions, numbers=tuple(range(1, shape.size + 1)))
        else:
            conditions = replace(conditions, normal=True)
    return conditions.domain(shape, kinds)


def read_tallied(text: str, domain: Domain) -> Term:
    """The number or the statement whose values are to be tallied."""
    with suppress(InputError):
        return read_text(text, Scope(domain), Sort.TRUTH)
    return read_text(text, Scope(domain), Sort.NUMBER)


def count_by_search(domain: Domain, tallied: Term | None, effort: Effort) -> Count:
    """The count, the classes and the tally of the parts that are done. Raises ``TimeUpError`` if it cannot begin."""
    deadline = Deadline(effort.timeout)

    def for_the_time_left() -> Effort:
        return replace(effort, timeout=deadline.timeout)

    listing = deadline.run(lambda: listing_of(domain))
    if (cell := deadline.run(lambda: deciding_cell(listing, tallied))) is not None:
        counted = count_by_cases(listing, cell, tallied, for_the_time_left())
    elif tallied is not None or not listing.source.is_exact:
        counted = count_by_sifting(listing, tallied, for_the_time_left())
    else:
        counted = listing.source.count(for_the_time_left())
    if counted.complete and not counted.count and listing.obstacle:
        counted = replace(counted, method=str(NothingToCount(listing.obstacle)))
    if counted.complete and counted.classes is None:
        counted = replace(counted, classes=count_classes(listing, counted.count, for_the_time_left()))
    return replace(counted, domain=domain)


def enumerate_bodies(
    order: int | None = None,
    dim: int | None = None,
    kind: str | Iterable[str] = "magic",
    *,
    numbers: NumberSet | None = None,
    classes: bool = False,
    timeout: float | None = None,
    **keywords: Unpack[KeywordsButNumbers],
) -> Iterator[Body]:
    """Stream every body that meets the conditions, on 1..n^d by default, in constant memory and a reproducible order.

    With ``classes``, the least body of each class comes alone. Raises ``TimeUpError`` past the timeout.

    >>> list(enumerate_bodies(3, classes=True))
    [Body([[2, 7, 6], [9, 5, 1], [4, 3, 8]])]
    >>> list(enumerate_bodies(nonnegative=True, line_sum=3, where="a12 > a21 and a11 = 1"))
    [Body([[1, 2, 0], [0, 1, 2], [2, 0, 1]])]
    """
    domain, deadline = read_domain(order, dim, kind, numbers=numbers, **keywords), Deadline(timeout)
    listing = deadline.run(lambda: listing_of(domain))
    found = deadline.stream(listing.places(deadline, classes, Effort().threads))
    return (Body.from_flat(domain.shape, row.copy()) for places in found for row in listing.source.values(places))
