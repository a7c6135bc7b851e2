"""The box of all combinations within a reach, valid or not, and their classes under rotation and reflection.

Write the d vectors as the columns of a table. Each row then belongs to an axis, and a mirror image permutes and
negates the rows. With a first move, only the mirror images that keep it count.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from magic_algebra.jumps.modular import Matrix, Vector

__all__ = ["Box", "Label", "Vectors"]

Vectors = tuple[Vector, ...]
Label = tuple[int, ...]  # of a class: the free entries of each row, read as the digits of one number


def _times(sign: int, row: Iterable[int]) -> Vector:
    return tuple([sign * x for x in row])


@dataclass(frozen=True)
class Box:
    """All choices of d vectors with no component beyond the reach. The first vector may be given.

    >>> box = Box(dim=2, reach=1)
    >>> box.size, len(list(box.labels(lambda rows: False))), len(list(box.mirror_images([(-1, 1), (1, 0)])))
    (81, 6, 8)
    """

    dim: int
    reach: int
    first_move: Vector | None = None

    @property
    def given(self) -> int:
        """How many of the vectors are given."""
        return 0 if self.first_move is None else 1

    @cached_property
    def size(self) -> int:
        """How many combinations it holds."""
        return int((2 * self.reach + 1) ** (self.dim * (self.dim - self.given)))

    def numbered(self, number: int) -> Vectors:
        """The combination whose free components are the digits of a number below the size."""
        entries = list(self.first_move or ())
        while len(entries) < self.dim**2:
            number, digit = divmod(number, 2 * self.reach + 1)
            entries.append(digit - self.reach)
        return tuple(tuple(entries[i : i + self.dim]) for i in range(0, len(entries), self.dim))

    @cached_property
    def _heads(self) -> Vector:
        """The given entry of each row; 0 where there is none. Rows can change places if their heads agree in size."""
        return self.first_move or (0,) * self.dim

    @cached_property
    def _greatest(self) -> int:
        return self._number([self.reach] * (self.dim - self.given))

    def _number(self, digits: Iterable[int]) -> int:
        """The digits run from -reach to reach, so to negate them negates the number."""
        number = 0
        for digit in digits:
            number = number * (2 * self.reach + 1) + digit
        return number

    def _digits(self, number: int) -> list[int]:
        digits = []
        for _ in range(self.dim - self.given):
            number, digit = divmod(number + self.reach, 2 * self.reach + 1)
            digits.append(digit - self.reach)
        return digits[::-1]

    def label(self, vectors: Matrix) -> Label:
        """What a combination shares with its mirror images, and with no others."""
        groups: dict[int, list[int]] = {}
        for head, row in zip(self._heads, zip(*vectors, strict=True), strict=True):
            number = self._number(row[self.given :])
            is_turned = head < 0 if head else number < 0
            groups.setdefault(abs(head), []).append(-number if is_turned else number)
        waiting = {size: iter(sorted(numbers)) for size, numbers in groups.items()}
        return tuple(next(waiting[abs(head)]) for head in self._heads)

    def _rows(self, label: Label) -> list[Vector]:
        rows = []
        for head, number in zip(self._heads, label, strict=False):
            digits = self._digits(-number if head < 0 else number)
            rows.append(tuple(digits) if self.first_move is None else (head, *digits))
        return rows

    def member(self, label: Label) -> Vectors:
        """The combination that stands for a class."""
        return tuple(zip(*self._rows(label), strict=True))

    def labels(self, is_hopeless: Callable[[Matrix], bool], begun: Label = ()) -> Iterator[Label]:
        """The classes in ascending order, but for those with a row of zeros or with two rows alike.

        Where the first rows are hopeless, their short label stands in place of all the classes that begin so.
        """
        if len(begun) == self.dim or (begun and is_hopeless(self._rows(begun))):
            yield begun
            return
        size = abs(self._heads[len(begun)])
        earlier = [number for head, number in zip(self._heads, begun, strict=False) if abs(head) == size]
        least = -self._greatest if size else 1
        for number in range(earlier[-1] + 1 if earlier else least, self._greatest + 1):
            yield from self.labels(is_hopeless, (*begun, number))

    def _arranged(self, placed: Vectors, rest: Sequence[Vector]) -> Iterator[Vectors]:
        if not rest:
            yield tuple(zip(*placed, strict=True))
            return
        for place, row in enumerate(rest):
            for turned in (row, _times(-1, row)):
                if self.first_move is None or turned[0] == self.first_move[len(placed)]:
                    yield from self._arranged((*placed, turned), [*rest[:place], *rest[place + 1 :]])

    def mirror_images(self, vectors: Matrix) -> Iterator[Vectors]:
        """The whole class of independent vectors, beginning with themselves."""
        return self._arranged((), list(zip(*vectors, strict=True)))
