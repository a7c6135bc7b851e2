"""What a statement such as ``prime(a)`` says of every cell, as flags and as growing sets of numbers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

from magic_algebra.core.forms import Rational
from magic_algebra.finding.quests import Quest
from magic_algebra.language.domain import Domain
from magic_algebra.search.listing import finite
from magic_algebra.search.sieves import said_of_all_cells, sieve_of

__all__ = ["growing_sets", "tightened"]

_WHOLE = {"integer", "even", "odd", "prime", "square"}
_MOST_NUMBERS = 2_000


def tightened(quest: Quest) -> Quest:
    """The same quest with the flags that its words imply. Flags would narrow further bodies too, so these bar it."""
    domain = quest.domain
    if domain.numbers is not None or domain.modulus is not None or quest.demand.further_bodies:
        return quest
    words = said_of_all_cells(quest.narrowed()).keys()
    if "normal" in words:
        return replace(quest, domain=replace(domain, numbers=range(1, domain.shape.size + 1), distinct=True))
    tighter = replace(
        domain,
        integers=domain.integers or bool(words & _WHOLE),
        positive=domain.positive or "prime" in words,
        nonnegative=domain.nonnegative or ("square" in words and not domain.positive),
        distinct=domain.distinct or "distinct" in words,
    )
    return replace(quest, domain=tighter)


def growing_sets(domain: Domain) -> Iterator[Domain]:
    """Parts of a domain on primes or squares: on the first few of these, then on half as many again, and so on."""
    if (sieve := sieve_of(domain)) is None:
        return
    bounded = finite(domain)
    supply = islice(sieve.passing(count() if bounded is None else bounded.numbers or ()), _MOST_NUMBERS)
    numbers: tuple[Rational, ...] = ()
    while more := tuple(islice(supply, max(len(numbers) // 2, domain.shape.size + 1))):
        numbers += more
        yield replace(sieve.rest, numbers=numbers)
