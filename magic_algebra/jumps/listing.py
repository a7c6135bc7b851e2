"""Every valid combination, streamed in constant memory, or a uniform sample of them."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, filterfalse, islice
from math import gcd, prod
from operator import mul
from random import Random
from typing import NamedTuple

from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline
from magic_algebra.core.drawn import as_text
from magic_algebra.core.errors import InputError, LimitError
from magic_algebra.core.kinds import Rule, read_kinds, rules_of
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.formats.numbers import read_vector
from magic_algebra.jobs.runner import scattered
from magic_algebra.jumps.criterion import period, why_no_jumps
from magic_algebra.jumps.modular import Matrix, Vector, extend, identity, invert, nearest_zero, prime_powers
from magic_algebra.jumps.recipes import Moves, read_moves, require_notation
from magic_algebra.jumps.rows import Rows

__all__ = ["Combination", "list_jumps"]

_MISSES = 1_200_000
_TOO_RARE = "such combinations are too rare to sample at this size; list them with --limit"


class _Found(NamedTuple):
    """Valid moves with the rows of their A."""

    rows: Sequence[Vector]
    moves: Moves


class Combination(NamedTuple):
    """Valid moves, a start that works, and how many do (None past the limit on signed sums)."""

    moves: Moves
    start: Cell
    start_count: int | None

    def __str__(self) -> str:
        return as_text(self)


def _finisher(shape: Shape, columns: Matrix) -> Callable[[Vector], Moves | None]:
    """``extend`` by a last row of A, straight to the moves, which is where a list spends its time.

    Each move is a running sum of the earlier columns plus a multiple of the last one, so few different ones occur.
    """
    n, last = shape.order, columns[-1]
    sums = Moves.from_block(shape, columns[:-1]).step
    places = (*range(len(sums)), len(sums) - 1)

    @lru_cache(maxsize=1 << 10)
    def move(j: int, times: int) -> Vector:
        return nearest_zero([x + times * y for x, y in zip(sums[j], last, strict=True)], n)

    def finish(row: Vector) -> Moves | None:
        if gcd(product := sum(map(mul, row, last)), n) != 1:
            return None
        scale = pow(product, -1, n)
        times = [-scale * sum(map(mul, row, total)) % n for total in sums]
        return Moves(shape, tuple(map(move, places, [*times, (times[-1] + scale) % n])))

    return finish


@dataclass(frozen=True)
class _Search:
    """Combinations come from A, row by row; or, where a short reach leaves fewer to try, from the moves."""

    rows: Rows
    classes: bool
    reach: int | None
    notation: str

    @property
    def _free_entries(self) -> int:
        return self.rows.shape.dim * self.rows.free_entries

    @property
    def _by_moves(self) -> bool:
        n = self.rows.shape.order
        units = prod(p ** (k - 1) * (p - 1) for p, k in prime_powers(n))
        return self.reach is not None and 2 * self.reach + 1 < units

    def within_reach(self, vectors: Iterable[Vector]) -> bool:
        return self.reach is None or all(abs(x) <= self.reach for vector in vectors for x in vector)

    def _found(self, rows: Sequence[Vector], moves: Moves) -> _Found | None:
        if self.reach is None or self.within_reach(moves.step if self.notation == "step" else moves.block):
            return _Found(rows, moves)
        return None

    def _longer(self, rows: list[Vector], lead: Sequence[Vector]) -> Iterator[list[Vector]]:
        """The first rows with each row that may follow them. The next row of the matrix ``lead`` comes first."""
        n, k = self.rows.shape.order, len(rows)
        first = list(lead[k : k + 1]) if rows == list(lead[:k]) else []
        for row in chain(first, filterfalse(first.__contains__, self.rows.stream(top=k == 0))):
            self.rows.deadline.check()
            if n > 1 and row in rows:
                continue
            more = [*rows, row]
            if not self.classes or self.rows.least_mirror_image(more) == more:
                yield more

    def _finished(self, rows: list[Vector], columns: Matrix, lead: Sequence[Vector]) -> Generator[_Found, None, bool]:
        """The completions by one last row; returns whether there are any, within reach or not."""
        finish = _finisher(self.rows.shape, columns)
        completed = False
        for matrix in self._longer(rows, lead):
            if moves := finish(matrix[-1]):
                completed = True
                if found := self._found(matrix, moves):
                    yield found
        return completed

    def _below(self, rows: list[Vector], columns: Matrix, lead: Sequence[Vector] = ()) -> Generator[_Found, None, bool]:
        """The completions of the first rows, the matrix ``lead`` first; returns whether there are any."""
        shape, k = self.rows.shape, len(rows)
        if k + 1 == shape.dim:
            return (yield from self._finished(rows, columns, lead))
        completed = False
        for more in self._longer(rows, lead):
            if extended := extend(columns, k, more[-1], shape.order):
                completed = yield from self._below(more, extended, lead)
                if not completed:
                    break  # as in any matroid: if these independent rows have no completion, none have
        return completed

    def _from_box(self, number: int) -> _Found | None:
        """The moves whose components are the digits of a number, if they are valid."""
        shape, reach = self.rows.shape, self.reach or 0
        entries = list(self.rows.first_move or ())
        for _ in range(self._free_entries):
            number, digit = divmod(number, 2 * reach + 1)
            entries.append(digit - reach)
        vectors = [entries[i : i + shape.dim] for i in range(0, len(entries), shape.dim)]
        moves = read_moves(vectors, shape.order, self.notation)
        rows = moves.digit_rows
        return _Found([tuple(row) for row in rows], moves) if rows and all(map(self.rows.allows, rows)) else None

    @property
    def _box(self) -> int:
        return int((2 * (self.reach or 0) + 1) ** self._free_entries)

    def _through_box(self) -> Iterator[_Found]:
        for number in scattered(self._box):  # long runs of neighbours are singular
            self.rows.deadline.check()
            found = self._from_box(number)
            if found and (not self.classes or self.rows.least_mirror_image(found.rows) == found.rows):
                yield found

    def _representatives(self) -> Iterator[_Found]:
        """They may come late in the order of rows, so one is fetched from the plain list."""
        start = identity(self.rows.shape.dim)
        if some := next(replace(self, classes=False, reach=None)._below([], start), None):
            yield from self._below([], start, self.rows.least_mirror_image(some.rows))

    def stream(self) -> Iterator[_Found]:
        if self._by_moves:
            return self._through_box()
        return self._representatives() if self.classes else self._below([], identity(self.rows.shape.dim))

    def _draw(self, random: Random) -> _Found | None:
        if self._by_moves:
            return self._from_box(random.randrange(self._box))
        rows = []
        for k in range(self.rows.shape.dim):
            tries = (self.rows.draw(k == 0, random) for _ in range(_MISSES // self.rows.shape.dim))
            if (row := next(filter(None, tries), None)) is None:
                raise LimitError(_TOO_RARE)
            rows.append(row)
        return self._from_rows(rows)

    def _from_rows(self, rows: Sequence[Vector]) -> _Found | None:
        block = invert(rows, self.rows.shape.order)
        return None if block is None else self._found(rows, Moves.from_block(self.rows.shape, block))

    def _listed_if_few(self, most: int) -> list[_Found] | None:
        found = list(islice(self.stream(), most))
        return found if len(found) < most else None

    def sample(self, size: int, random: Random) -> Iterator[_Found]:
        """Different combinations, each with the same chance: by rejection, or from the list where that is short."""
        if (few := self._listed_if_few(2 * size + 20)) is not None:
            yield from random.sample(few, min(size, len(few)))
            return
        seen: set[Moves] = set()
        misses = 0
        while len(seen) < size:
            self.rows.deadline.check()
            found = self._draw(random)
            if found and self.classes:
                found = self._from_rows(self.rows.least_mirror_image(found.rows))
            if found is None or found.moves in seen:
                misses += 1
                if misses * self.rows.shape.dim**2 > _MISSES:
                    raise LimitError(_TOO_RARE)
                continue
            misses = 0
            seen.add(found.moves)
            yield found


def _first_move(vector: str | Sequence[int] | None, shape: Shape) -> Vector | None:
    if vector is None:
        return None
    move = read_vector(vector)
    if len(move) != shape.dim:
        raise InputError(f"the first move has {len(move)} components; dimension {shape.dim} needs {shape.dim}")
    return nearest_zero(move, shape.order)


def _can_come_first(move: Vector, n: int, rules: frozenset[Rule]) -> bool:
    """Can the later rows of A be orthogonal to the move? Not if it runs along lines that must all be magic.

    Mod 3, rows of units are too few to span what is orthogonal to a move with three non-zero components.
    """
    for p, _ in prime_powers(n):
        sizes = [min(x % p, -x % p) for x in move if x % p]
        along = Rule.BROKEN_DIAGONALS if len(sizes) == len(move) else Rule.SLICE_DIAGONALS
        if len(sizes) < 2 or (p, len(sizes)) == (3, 3) or (len(set(sizes)) == 1 and along in rules):
            return False
    return True


def _combinations(found: Iterable[_Found], rows: Rows) -> Iterator[Combination]:
    n, rules = rows.shape.order, rows.rules
    choices = lru_cache(maxsize=1 << 12)(lambda row: n // period(row, n, rules))
    for matrix, moves in found:
        try:
            count = prod(map(choices, matrix))
        except LimitError:
            count = None
        yield Combination(moves, moves.start_for(), count)


def list_jumps(
    order: int = 3,
    dim: int = 2,
    kind: str | Iterable[str] = "magic",
    *,
    classes: bool = False,
    first_move: str | Sequence[int] | None = None,
    reach: int | None = None,
    notation: str = "step",
    sample: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> Iterator[Combination]:
    """Stream the valid combinations in a reproducible order. Raises ``TimeUpError`` past the timeout.

    ``classes`` keeps one of each set of mirror images, ``reach`` bounds every component in the notation, and
    ``sample`` draws that many different ones uniformly.

    >>> sum(1 for _ in list_jumps(5)), sum(1 for _ in list_jumps(5, classes=True))
    (192, 24)
    """
    shape = Shape(order, dim)
    rules = rules_of(read_kinds(kind, shape))
    require_notation(notation)
    for flag, value in (("--reach", reach), ("--sample", sample)):
        if value is not None and value < 0:
            raise InputError(f"{flag} is a whole number from 0 up, got {value}")
    limits.SAMPLE.require(sample or 0)
    move = _first_move(first_move, shape)
    deadline = Deadline(timeout)
    search = _Search(Rows(shape, rules, move, deadline), classes, reach, notation)
    if why_no_jumps(shape, rules):
        return iter(())
    if move and not (_can_come_first(move, shape.order, rules) and search.within_reach([move])):
        return iter(())
    if reach is not None and reach >= order // 2:
        search = replace(search, reach=None)
    found = search.stream() if sample is None else search.sample(sample, Random(seed))
    return deadline.stream(_combinations(found, search.rows), ahead=1024)
