"""Why a search is needless, why a placement is undone, and how a count came about."""

from magic_algebra.core.values import plural, show
from magic_algebra.search.facts import (
    ClashingConditions,
    ClashingGivens,
    CountNotBegun,
    FullLineFails,
    NarrowRange,
    NothingToCount,
    TooFewNumbers,
)
from magic_algebra.views.wording import words


@words.register
def _too_few_numbers(fact: TooFewNumbers) -> str:
    return f"a {fact.shape} has {plural(fact.shape.size, 'cell')}, but the set has {plural(fact.count, 'number')}"


@words.register
def _clashing_givens(fact: ClashingGivens) -> str:
    if fact.line_sum is None:
        return "no body meets all the givens and conditions"
    return f"using all the numbers makes the line sum {show(fact.line_sum)}, and the givens do not allow that"


@words.register
def _clashing_conditions(fact: ClashingConditions) -> str:
    return "the conditions cannot all hold with these numbers"


@words.register
def _narrow_range(fact: NarrowRange) -> str:
    return f"the conditions leave only the numbers from {fact.low} to {fact.high}, and {fact.obstacle}"


@words.register
def _full_line_fails(fact: FullLineFails) -> str:
    return f"{fact.line.name} adds up to {fact.total}, not {fact.wanted}"


@words.register
def _nothing_to_count(fact: NothingToCount) -> str:
    return f"linear algebra: {fact.obstacle}"


@words.register
def _count_not_begun(fact: CountNotBegun) -> str:
    return "none: the time ran out before the count began"
