"""The words for sets of numbers, for levels, for sheets that cannot be set, and for misses in the game."""

from collections.abc import Iterator, Sequence

from magic_algebra.core.forms import Rational
from magic_algebra.core.shapes import SQUARE, cell_name
from magic_algebra.core.values import Decimals, listing, plural, pretty
from magic_algebra.formats.numbers import Progression
from magic_algebra.puzzles.sheets import facts
from magic_algebra.puzzles.sheets.choices import Numbers
from magic_algebra.views.wording import words
from magic_algebra.views.wording.certificates import with_article

_SHORTEST_RUN = 5
_MOST_ITEMS = 40
_NEEDS_AT_ORDER_3 = {
    1: "line sums",
    2: "S = 3M, the line sum is three times the centre",
    3: "Lemmas 2 and 3",
    4: "three givens, and elimination or a chain of lemmas",
    5: "two givens, and any completion",
}
_NEEDS_AT_LARGER_ORDERS = {
    1: "line sums",
    2: "crossing lines",
    3: "elimination",
    4: "elimination that draws on most of the clues",
    5: "for order 3 only",
}


def _span(first: Rational, last: Rational, step: Rational, decimals: Decimals) -> str:
    ends = f"{pretty(first, decimals)} to {pretty(last, decimals)}"
    return ends if step == 1 and first.denominator == 1 else f"{ends} in steps of {pretty(step, decimals)}"


def _items(members: Sequence[Rational], decimals: Decimals) -> Iterator[str]:
    """The numbers one by one, but for long runs of whole numbers."""
    start = 0
    while start < len(members):
        end = start + 1
        while end < len(members) and members[end].denominator == 1 and members[end] - members[end - 1] == 1:
            end += 1
        if end - start >= _SHORTEST_RUN:
            yield _span(members[start], members[end - 1], 1, decimals)
        else:
            yield from (pretty(x, decimals) for x in members[start:end])
        start = end


@words.register
def _numbers(numbers: Numbers) -> str:
    members, decimals = numbers.members, numbers.decimals
    if numbers.primes_below is not None:
        return f"the primes below {numbers.primes_below}"
    if not numbers.size:
        return "an empty set"
    first, last = numbers.at(0), numbers.at(numbers.size - 1)
    if isinstance(members, Progression):
        noun = "whole numbers" if members.step == 1 and first.denominator == 1 else "numbers"
        return f"the {noun} from {_span(first, last, members.step, decimals)}"
    items = list(_items(members, decimals))
    if len(items) > _MOST_ITEMS:
        return f"a set of {numbers.size:,} numbers between {pretty(first, decimals)} and {pretty(last, decimals)}"
    return f"the numbers {listing(items, decimals=decimals)}"


@words.register
def _needs(fact: facts.Needs) -> str:
    return _NEEDS_AT_ORDER_3[fact.level] if fact.order == 3 else _NEEDS_AT_LARGER_ORDERS[fact.level]


@words.register
def _no_square(fact: facts.NoSquare) -> str:
    shape, numbers = fact.shape, fact.numbers
    square = f"{shape.order}x{shape.order} magic square"
    advice = f"Give more numbers, or evenly spaced ones such as 1..{2 * shape.size + 2}"
    if numbers.size < shape.size:
        advice += ", or 0.1..2:0.1 with a step" if shape == SQUARE else ""
        return (
            f"too few numbers: a {square} needs {shape.size} different ones, and the set has {numbers.size}. {advice}"
        )
    if fact.is_certain:
        return f"no {square} can be made from {numbers}, each at most once: every way was ruled out. {advice}"
    return (
        f"a short search found no {square} made from {numbers}. There may still be one, which the command find can "
        f"look for. {advice}"
    )


@words.register
def _too_few_puzzles(fact: facts.TooFewPuzzles) -> str:
    wanted = f"{fact.wanted:,} were asked for at that level. Lower --limit, or give more --numbers"
    puzzles = f"{plural(fact.found, 'different puzzle')} of level {fact.level}"
    if fact.squares is None:
        return f"too few different puzzles: only {puzzles} turned up, and {wanted}"
    return (
        f"too few different puzzles: these numbers make only {plural(fact.squares, 'magic square')}. With rotations "
        f"and reflections, that gives {puzzles}, and {wanted}"
    )


@words.register
def _free_choice(fact: facts.FreeChoice) -> str:
    if fact.centre_is_fixed:
        return f"The givens fix only the centre. You may choose one more cell, such as {cell_name(fact.cell)} = 0."
    return "You may choose the centre. 0 is easiest: then every line adds up to 0."


@words.register
def _changed_given(fact: facts.ChangedGiven) -> str:
    given, typed = pretty(fact.given, fact.decimals), pretty(fact.typed, fact.decimals)
    return f"{cell_name(fact.cell)} was given as {given}, but you put {typed} there."


@words.register
def _uneven_lines(fact: facts.UnevenLines) -> str:
    first_sum, total = pretty(fact.first_sum, fact.decimals), pretty(fact.total, fact.decimals)
    return f"Row 1 adds up to {first_sum}, but {with_article(fact.line)} adds up to {total}."


@words.register
def _guess_spoils_line(fact: facts.GuessSpoilsLine) -> str:
    guess, total, line_sum = (pretty(x, fact.decimals) for x in (fact.guess, fact.total, fact.line_sum))
    return f"With {guess} there, {with_article(fact.line)} adds up to {total}, but the clues make S = {line_sum}."


@words.register
def _guess_breaks_rule(fact: facts.GuessBreaksRule) -> str:
    guess, left, right = (pretty(x, fact.decimals) for x in (fact.guess, fact.left, fact.right))
    return (
        f"Every magic square of this size has {pretty(fact.rule.equation())}. With {guess} there, one side is {left} "
        f"and the other is {right}."
    )
