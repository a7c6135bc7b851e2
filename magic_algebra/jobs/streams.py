"""Listing on several cores, in an order that does not depend on them."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

__all__ = ["in_order"]

Item = TypeVar("Item")
_AHEAD = 8


class _Fetch(NamedTuple, Generic[Item]):
    """The next items of a part, as another thread collects them. Fewer than ``most`` mean that the part has ended."""

    part: Iterator[Item]
    items: Future[list[Item]]
    most: int


def in_order(parts: Iterable[Iterator[Item]], threads: int) -> Iterator[Item]:
    """The items of each part in turn, while other threads work a little ahead. Each item must come quickly."""
    waiting = iter(parts)
    pool = ThreadPoolExecutor(threads)
    running: deque[_Fetch[Item]] = deque()

    def fetch(part: Iterator[Item], most: int) -> _Fetch[Item]:
        return _Fetch(part, pool.submit(lambda: list(islice(part, most))), most)

    try:
        running.extend(fetch(part, 1) for part in islice(waiting, 2 * threads))
        while running:
            part, future, most = running.popleft()
            items = future.result()
            if len(items) == most:
                running.appendleft(fetch(part, 1))
            else:
                running.extend(fetch(later, _AHEAD) for later in islice(waiting, 1))
            yield from items
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
