"""Questions in English, each with its command. Someone who types a sentence is shown the nearest of them."""

import re
from collections import Counter
from typing import NamedTuple

__all__ = ["EXAMPLES", "Example", "nearest_examples"]

_SHOWN = 3
_STEM = 5
_FILLERS = {"a", "an", "the", "is", "are", "of", "to", "in", "has", "have", "it", "magic"}


class Example(NamedTuple):
    """``also`` has other words that people use for the same thing."""

    meaning: str
    command: str
    also: str = ""


EXAMPLES = (
    Example("The centre is a third of the line sum.", 'claim "centre = S/3"', "middle center three times mean average"),
    Example("The corners add up to the line sum.", 'claim "corners = S" --order 4', "four constant"),
    Example(
        "The line sum is divisible by 3.", 'claim "3 divides S" --integers', "multiple divides three constant whole"
    ),
    Example("The line sum is even.", 'claim "even(S)" --integers --order 4', "odd parity constant"),
    Example("Every corner is even.", 'claim "all(even(a[2i-1,2j-1]) for i, j in 1..2)" --normal', "odd all"),
    Example(
        "Each row has two odd cells.",
        'claim "all(count(odd(a[i,j]) for j) = 2 for i)" --order 4 --normal',
        "even column every contains",
    ),
    Example(
        "No cell exceeds twice the centre.",
        'claim "max(a) <= 2centre" --nonnegative',
        "largest greater bigger double middle entry",
    ),
    Example(
        "Four cells are less than the centre.",
        'claim "count(x < centre for x in a) = 4" --distinct',
        "smaller below median half",
    ),
    Example(
        "Opposite cells add up to twice the centre.",
        'claim "all(a[i,j] + a[n+1-i,n+1-j] = 2centre for i, j)"',
        "symmetric pairs",
    ),
    Example("A corner is the mean of two edge cells.", 'claim "2a11 = a23 + a32"', "average"),
    Example("1 is never in a corner.", 'claim "a11 != 1" --normal', "one cannot"),
    Example("The sum of two magic squares is magic.", 'claim "magic(a + b)"', "adding difference multiple combination"),
    Example("Adding a number to every cell keeps it magic.", 'claim "magic(a + x*ones)"', "constant shift subtract"),
    Example("The product of three magic squares is magic.", 'claim "magic(a*b*c)"', "multiply multiplying matrix two"),
    Example("The transpose of a magic square is magic.", 'claim "magic(transpose(a))"', "reflect mirror rotate"),
    Example("The determinant is zero.", 'claim "det(a) = 0" --order 4 --kind associative', "singular invertible"),
    Example("The rank is at most 3.", 'claim "rank(a) <= 3" --order 4 --kind pandiagonal'),
    Example("The line sum is an eigenvalue.", 'claim "eigenvalue(S, a)"', "constant eigenvector"),
    Example(
        "First and last rows have equal sums of squares.",
        'claim "sum(a[1,j]^2 - a[n,j]^2 for j) = 0"',
        "squared top bottom",
    ),
    Example(
        "No normal square of order 6 is pandiagonal.",
        'claim "not pandiagonal" --order 6 --normal',
        "exists none associative perfect",
    ),
    Example(
        "The Siamese method gives associative squares.",
        "jumps check --recipe siamese --order any --kind associative",
        "construction loubere staircase knight bachet pandiagonal",
    ),
    Example("Is there a square of primes?", "find prime --integers --distinct", "exists numbers"),
    Example(
        "What is the least line sum on primes?",
        "find --numbers primes:200 --minimize S",
        "smallest minimum lowest largest greatest maximum",
    ),
    Example("How many squares are there?", "enumerate --order 4 --count", "number"),
)


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in re.findall(r"\w+", text.lower()) if word not in _FILLERS}


def nearest_examples(sentence: str) -> list[Example]:
    """Those that share the most words with it. A word counts for more the fewer examples have it.

    >>> nearest_examples("the magic constant is a multiple of three")[0].command
    'claim "3 divides S" --integers'
    """
    stems = {example: _stems(f"{example.meaning} {example.also}") for example in EXAMPLES}
    spread, wanted = Counter(stem for some in stems.values() for stem in some), _stems(sentence)
    return sorted(EXAMPLES, key=lambda example: -sum(1 / spread[stem] for stem in stems[example] & wanted))[:_SHOWN]
