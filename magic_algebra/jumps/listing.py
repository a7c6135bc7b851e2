"""Every valid combination, streamed in bounded memory, or a uniform sample of them."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, filterfalse
from math import ceil, gcd, log10, prod
from operator import mul
from random import Random
from typing import NamedTuple, cast, overload

from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline
from magic_algebra.core.drawn import as_text
from magic_algebra.core.errors import InputError, LimitError
from magic_algebra.core.kinds import read_kinds, rules_of
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.formats.numbers import read_vector
from magic_algebra.jumps.boxes import Box, Vectors
from magic_algebra.jumps.criterion import has_sum_rules, period, why_no_jumps
from magic_algebra.jumps.local_search import Goal
from magic_algebra.jumps.modular import Matrix, Vector, extend, identity, invert, nearest_zero, prime_powers
from magic_algebra.jumps.recipes import Moves, require_notation, vectors_in
from magic_algebra.jumps.rows import Rows, can_come_first
from magic_algebra.jumps.sampling import MISSES, TOO_RARE, listed
from magic_algebra.jumps.short_moves import ShortMoves
from magic_algebra.jumps.shortening import shortened
from magic_algebra.jumps.whole_lists import WholeCombination, WholeList
from magic_algebra.jumps.whole_moves import Orders, orders_named, read_kinds_at_any_order

__all__ = ["Combination", "list_jumps"]

_FEW_MATRICES = 200_000_000


class _Found(NamedTuple):
    """Valid moves with the rows of their A, or of the A of a mirror image."""

    rows: Vectors
    moves: Moves


class Combination(NamedTuple):
    """Valid moves, a start that works, and how many do (None past the limit on signed sums)."""

    moves: Moves
    start: Cell
    start_count: int | None

    def __str__(self) -> str:
        return as_text(self)


def _longest(vectors: Iterable[Vector]) -> int:
    return max(abs(x) for vector in vectors for x in vector)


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
class _ByRows:
    """Combinations that come from A, row by row."""

    rows: Rows
    classes: bool
    reach: int | None
    notation: str

    @property
    def dim(self) -> int:
        return self.rows.shape.dim

    def _found(self, rows: Sequence[Vector], moves: Moves) -> _Found | None:
        if self.reach is None or _longest(vectors_in(moves, self.notation)) <= self.reach:
            return _Found(tuple(rows), moves)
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

    def _representatives(self) -> Iterator[_Found]:
        """They may come late in the order of rows, so one is fetched from the plain list."""
        start = identity(self.rows.shape.dim)
        if some := next(replace(self, classes=False, reach=None)._below([], start), None):
            yield from self._below([], start, self.rows.least_mirror_image(some.rows))

    def stream(self) -> Iterator[_Found]:
        return self._representatives() if self.classes else self._below([], identity(self.dim))

    def ends_if_short(self) -> bool:
        return True

    def _from_rows(self, rows: Sequence[Vector]) -> _Found | None:
        block = invert(rows, self.rows.shape.order)
        return None if block is None else self._found(rows, Moves.from_block(self.rows.shape, block))

    def draw(self, random: Random) -> _Found | None:
        rows = []
        for k in range(self.dim):
            tries = (self.rows.draw(k == 0, random) for _ in range(MISSES // self.dim))
            if (row := next(filter(None, tries), None)) is None:
                raise LimitError(TOO_RARE)
            rows.append(row)
        return self._from_rows(self.rows.least_mirror_image(rows) if self.classes else rows)


@dataclass(frozen=True)
class _AtOneOrder:
    """The ``Judge`` of short moves at one order. Its verdict is the rows of A."""

    rows: Rows
    notation: str

    @property
    def goal(self) -> Goal:
        return Goal(self.rows.rules, self.rows.shape.order)

    @property
    def sieve(self) -> int:
        return self.rows.shape.order

    def hunches(self, reach: int) -> Iterator[Vectors | None]:
        """For a kind that few rows of A suit, valid moves are hard to find in the box, but can be shortened."""
        if not has_sum_rules(self.rows.rules):
            return
        if some := next(_ByRows(self.rows, False, None, self.notation).stream(), None):
            yield from shortened(some.rows, self.rows, reach, self.notation)

    def moves(self, vectors: Vectors) -> Moves:
        shape = self.rows.shape
        return Moves(shape, vectors) if self.notation == "step" else Moves.from_block(shape, vectors)

    def verdict(self, vectors: Vectors) -> Vectors | None:
        rows = self.moves(vectors).digit_rows
        return tuple(map(tuple, rows)) if rows and all(map(self.rows.allows, rows)) else None

    def representative(self, vectors: Vectors) -> Vectors:
        """The same as in a list that comes from A."""
        shape = self.rows.shape
        least = self.rows.least_mirror_image(self.moves(vectors).digit_rows or ())
        moves = Moves.from_block(shape, invert(least, shape.order) or ())
        return vectors_in(moves, self.notation)


def _is_quicker_by_rows(rows: Rows, reach: int) -> bool:
    """Are there fewer matrices A than combinations within reach, and few enough to wait for one that is within it?"""
    units = prod(p ** (k - 1) * (p - 1) for p, k in prime_powers(rows.shape.order))
    return units <= 2 * reach + 1 and units ** (rows.shape.dim * rows.free_entries) <= _FEW_MATRICES


def _at_one_order(
    rows: Rows, classes: bool, reach: int | None, notation: str, sample: int | None, seed: int | None
) -> Iterator[_Found]:
    shape, move = rows.shape, rows.first_move
    if why_no_jumps(shape, rows.rules):
        return
    if move and not all(can_come_first(move, p, rows.rules) for p, _ in prime_powers(shape.order)):
        return
    if reach is None or reach >= shape.order // 2:
        yield from listed(_ByRows(rows, classes, None, notation), sample, seed)
    elif reach == 0 or (move and _longest([move]) > reach):
        return
    elif _is_quicker_by_rows(rows, reach):
        yield from listed(_ByRows(rows, classes, reach, notation), sample, seed)
    else:
        judge = _AtOneOrder(rows, notation)
        for found in listed(ShortMoves(Box(shape.dim, reach, move), judge, classes, rows.deadline), sample, seed):
            yield _Found(found.verdict, judge.moves(found.vectors))


def _combinations(found: Iterable[_Found], rows: Rows) -> Iterator[Combination]:
    n, rules = rows.shape.order, rows.rules
    choices = lru_cache(maxsize=1 << 12)(lambda row: n // period(row, n, rules))
    for matrix, moves in found:
        try:
            count = prod(map(choices, matrix))
        except LimitError:
            count = None
        yield Combination(moves, moves.start_for(), count)


def _first_move(vector: str | Sequence[int] | None, dim: int) -> Vector | None:
    if vector is None:
        return None
    move = tuple(read_vector(vector))
    if len(move) != dim:
        raise InputError(f"the first move has {len(move)} components; dimension {dim} needs {dim}")
    return move


def _whole_box(orders: Orders, dim: int, reach: int | None, first_move: Vector | None) -> Box:
    if reach is None:
        raise InputError(
            f"--order {orders} lists whole-number moves, and there is no end to them. Add --reach K to keep those "
            "with no component beyond K, such as --reach 2; or give one order, such as --order 5"
        )
    limits.MOVE_DIGITS.require(dim * ceil(log10(1 + reach)), "Give a shorter --reach, or one order")
    return Box(dim, reach, first_move)


@overload
def list_jumps(
    order: int = ...,
    dim: int = ...,
    kind: str | Iterable[str] = ...,
    *,
    classes: bool = ...,
    first_move: str | Sequence[int] | None = ...,
    reach: int | None = ...,
    notation: str = ...,
    sample: int | None = ...,
    seed: int | None = ...,
    timeout: float | None = ...,
) -> Iterator[Combination]: ...


@overload
def list_jumps(
    order: str,
    dim: int = ...,
    kind: str | Iterable[str] = ...,
    *,
    classes: bool = ...,
    first_move: str | Sequence[int] | None = ...,
    reach: int | None = ...,
    notation: str = ...,
    sample: int | None = ...,
    seed: int | None = ...,
    timeout: float | None = ...,
) -> Iterator[WholeCombination]: ...


def list_jumps(
    order: int | str = 3,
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
) -> Iterator[Combination] | Iterator[WholeCombination]:
    """Stream the valid combinations in a reproducible order. Raises ``TimeUpError`` past the timeout.

    ``classes`` keeps one of each set of mirror images, ``reach`` bounds every component in the notation, and
    ``sample`` draws that many different ones uniformly. With a reach, the order may be ``"any"`` or ``"odd"``: for
    the whole-number moves that are valid at some order above 1, or at every odd order.

    >>> sum(1 for _ in list_jumps(5)), sum(1 for _ in list_jumps(5, classes=True))
    (192, 24)
    >>> sum(1 for _ in list_jumps("odd", 3, reach=1))
    192
    """
    orders = orders_named(order)
    require_notation(notation)
    for flag, value in (("--reach", reach), ("--sample", sample)):
        if value is not None and value < 0:
            raise InputError(f"{flag} is a whole number from 0 up, got {value}")
    limits.SAMPLE.require(sample or 0)
    deadline = Deadline(timeout)
    if orders:
        rules = rules_of(read_kinds_at_any_order(kind, dim))
        whole = WholeList(orders, rules, _whole_box(orders, dim, reach, _first_move(first_move, dim)), notation)
        return deadline.stream(whole.combinations(classes, sample, seed, deadline), ahead=1024)
    shape = Shape(cast("int", order), dim)
    move = _first_move(first_move, shape.dim)
    rows = Rows(shape, rules_of(read_kinds(kind, shape)), move and nearest_zero(move, shape.order), deadline)
    found = _at_one_order(rows, classes, reach, notation, sample, seed)
    return deadline.stream(_combinations(found, rows), ahead=1024)
