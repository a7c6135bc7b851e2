"""A uniform sample of a list of combinations."""

from collections.abc import Hashable, Iterator
from itertools import islice
from random import Random
from typing import Protocol, TypeVar

from magic_algebra.core.errors import LimitError

__all__ = ["MISSES", "TOO_RARE", "Source", "listed"]

Item = TypeVar("Item", bound=Hashable, covariant=True)
MISSES = 1_200_000  # times the entries that each try draws
TOO_RARE = "such combinations are too rare to sample at this size; list them with --limit"


class Source(Protocol[Item]):
    """A list that can be streamed or drawn from."""

    @property
    def dim(self) -> int:
        """The dimension of the combinations."""

    def stream(self) -> Iterator[Item]:
        """Each item once."""

    def ends_if_short(self) -> bool:
        """If the stream has few items, does it soon come to its end?"""

    def draw(self, random: Random) -> Item | None:
        """One try at a random item: each has the same chance, and None is a miss."""


def _sample(source: Source[Item], size: int, random: Random) -> Iterator[Item]:
    """By rejection, or from the list where that is short."""
    if source.ends_if_short():
        many = 2 * size + 20
        if len(few := list(islice(source.stream(), many))) < many:
            yield from random.sample(few, min(size, len(few)))
            return
    seen: set[Item] = set()
    misses = 0
    while len(seen) < size:
        item = source.draw(random)
        if item is None or item in seen:
            misses += 1
            if misses * source.dim**2 > MISSES:
                raise LimitError(TOO_RARE)
            continue
        misses = 0
        seen.add(item)
        yield item


def listed(source: Source[Item], sample: int | None, seed: int | None) -> Iterator[Item]:
    """The whole list, or a sample of so many different items, each with the same chance."""
    return source.stream() if sample is None else _sample(source, sample, Random(seed))
