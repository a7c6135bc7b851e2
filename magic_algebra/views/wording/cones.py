"""What a result from Normaliz rests on."""

from collections.abc import Sequence
from itertools import groupby

from magic_algebra.core.values import listing

__all__ = ["WORD_OF_NORMALIZ", "comparison_text", "ranges_text"]

WORD_OF_NORMALIZ = "the word of Normaliz, with no certificate"
_SPELLED_RUN = 2


def ranges_text(numbers: Sequence[int]) -> str:
    """Ascending numbers, with runs as ranges.

    >>> ranges_text([0, 1, 2, 3, 6, 7])
    '0..3, 6 and 7'
    """
    parts: list[str] = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += run if len(run) <= _SPELLED_RUN else [f"{run[0]}..{run[-1]}"]
    return listing(parts)


def comparison_text(compared: Sequence[int], how_many: str) -> str:
    """At which line sums our own search agrees. ``how_many`` says with what."""
    if not compared:
        return "It was not compared with a search, which would take too long."
    return f"A separate search counts {how_many} at S = {ranges_text(compared)}."
