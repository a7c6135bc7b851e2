"""Words about every cell narrow a search, and lose no body."""

import pytest

from magic_algebra.core.clock import Deadline
from magic_algebra.core.shapes import SQUARE
from magic_algebra.finding.quests import Quest
from magic_algebra.finding.sieving import growing_sets, tightened
from magic_algebra.formats.conditions import read_conditions
from magic_algebra.language.reading import read_statement
from magic_algebra.search.listing import batches
from magic_algebra.search.sieves import sieved


def quest_for(text, **keywords):
    domain = read_conditions(**keywords).domain(SQUARE, ("magic",))
    return Quest(domain, read_statement(text, domain).formula)


def bodies(domain):
    return {tuple(row) for batch in batches(domain, Deadline(None)) for row in batch.values.tolist()}


@pytest.mark.parametrize(
    "text, flags",
    [
        ("prime(a)", {"integers", "positive"}),
        ("a11 > 1 and all(square(x) for x in a)", {"integers", "nonnegative"}),
        ("odd(a) and distinct", {"integers", "distinct"}),
        ("prime(a11)", set()),
        ("prime(a) or S = 0", set()),
        ("not prime(a)", set()),
        ("prime(2*a)", set()),
        ("prime(a) and b11 < 0", set()),
    ],
)
def test_the_flags_that_words_imply(text, flags):
    domain = tightened(quest_for(text)).domain
    assert {flag for flag in ("integers", "positive", "nonnegative", "distinct") if getattr(domain, flag)} == flags


@pytest.mark.parametrize("text", ["prime(a)", "square(a) and a11 < 40", "all(prime(x) for x in a) and a11 != a12"])
def test_a_sieve_keeps_just_the_bodies_that_fit(text):
    domain = quest_for(text, numbers="-3..50", repeats=True).narrowed()
    *_, last = growing_sets(domain)
    assert len(sieved(domain).numbers) < 20
    unsieved = quest_for(f"({text}) or 1 = 2", numbers="-3..50", repeats=True).narrowed()
    assert bodies(domain) == bodies(last) == bodies(unsieved) != set()
