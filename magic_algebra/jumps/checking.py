"""Do these jumps give a magic body, from where, and if not, why?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import gcd, prod

from magic_algebra.checker.wording import with_article
from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import LimitError
from magic_algebra.core.kinds import Family, Kinds, Rule, applies, directions, read_kinds, rules_of
from magic_algebra.core.shapes import Cell, place
from magic_algebra.core.values import plural
from magic_algebra.jumps.criterion import broken_rule, centre_offsets, line_sum, period
from magic_algebra.jumps.modular import Matrix
from magic_algebra.jumps.recipes import Moves, Recipe
from magic_algebra.jumps.walking import walk

__all__ = ["JumpCheck", "check_jumps", "is_jump_kind", "working_starts"]

_DIRECTIONS_TRIED = 5_000


@dataclass(frozen=True)
class JumpCheck(Drawn):
    """The verdict on a combination. ``valid`` says that some start gives a body of the kinds.

    ``start_count`` and ``starts`` are None past the limit on signed sums. ``start`` is the cell that was asked
    about, and ``magic`` the verdict for it: None if none was asked about, or past that limit.
    """

    moves: Moves
    kinds: Kinds
    fills: bool
    valid: bool
    reason: str
    start_count: int | None = 0
    starts: tuple[Cell, ...] | None = ()
    start: Cell | None = None
    magic: bool | None = None

    @property
    def shown_start(self) -> Cell:
        """The start that was asked about; else one that works, if any does."""
        shape = self.moves.shape
        return self.start or (self.moves.start_for() if shape.order % 2 else (0,) * shape.dim)

    @property
    def body(self) -> Body | None:
        """What the walk writes from ``shown_start``; None if it gets stuck or is too large to show."""
        if not self.fills or self.moves.shape.size > limits.JUMP_CELLS.most or self.moves.shape.dim > limits.AXES.most:
            return None
        return Recipe(self.moves, self.shown_start).body()


def working_starts(moves: Moves, periods: Sequence[int]) -> Iterator[Cell]:
    """The starts at which each offset of the centre is a multiple of its period, the point-symmetric one first."""
    counts = [moves.shape.order // step for step in periods]
    for number in range(prod(counts)):
        offsets = []
        for count, step in zip(counts, periods, strict=True):
            number, digit = divmod(number, count)
            offsets.append(digit * step)
        yield moves.start_for(offsets)


def _why_stuck(moves: Moves, start: Cell) -> str:
    shape = moves.shape
    cause = f"The condition that fails: the determinant of the moves shares a factor with {shape.order}."
    path = list(islice(walk(moves, start), limits.JUMP_CELLS.most // shape.dim + 1))
    if len(path) > limits.JUMP_CELLS.most // shape.dim:
        return f"The walk gets stuck before the {shape.noun} is full. {cause}"
    return (
        f"From {place(start)} the walk gets stuck after {len(path)} of {shape.size} numbers, in cell "
        f"{place(path[-1][0])}: every move leads to a cell that is taken. {cause}"
    )


def _wrong_line(recipe: Recipe, rule: Rule, through: Cell) -> str:
    """A sentence about a line of the rule, through the cell or beside it, whose sum is wrong."""
    shape, n = recipe.shape, recipe.shape.order
    for direction in islice(directions(rule, shape.dim), _DIRECTIONS_TRIED):
        if rule is Rule.BROKEN_DIAGONALS:
            firsts = [tuple((x - through[0] * v) % n for x, v in zip(through, direction, strict=True))]
        else:
            first = tuple({0: x, 1: 0, -1: n - 1}[v] for x, v in zip(through, direction, strict=True))
            firsts = [first]
            if rule is Rule.SLICE_DIAGONALS:  # of two neighbouring lines, at most one is right
                axis = direction.index(0)
                firsts.append((*first[:axis], (first[axis] + 1) % n, *first[axis + 1 :]))
        for first in firsts:
            if (total := line_sum(recipe, first, direction)) != shape.magic_constant:
                name = with_article(Family(rule, shape, (), (), direction).name(first))
                return f"From {place(recipe.start)}, {name} adds up to {total}, not {shape.magic_constant}. "
    return ""


def _why_invalid(recipe: Recipe, rule: Rule, number: int, row: Sequence[int]) -> str:
    n = recipe.shape.order
    if rule is Rule.AXES:
        entry = next(x for x in row if gcd(x, n) != 1)
        condition = (
            f"every entry of A, the inverse of the block moves mod {n}, must be a unit, but {entry} in row {number} "
            "is not"
        )
    else:
        some = "the entries" if rule is Rule.BROKEN_DIAGONALS else "some entries"
        condition = (
            f"a signed sum of {some} in row {number} of A, the inverse of the block moves, shares a factor with {n}"
        )
    return f"{_wrong_line(recipe, rule, recipe.start)}No start can help: {condition}."


def _why_not_here(recipe: Recipe, periods: Sequence[int]) -> str | None:
    shape = recipe.shape
    for number, (offset, step) in enumerate(zip(centre_offsets(recipe), periods, strict=True), 1):
        if offset % step:
            centre = recipe.value_at((shape.order // 2,) * shape.dim)
            line = _wrong_line(recipe, Rule.DIAGONALS, recipe.start)
            line = line or f"From {place(recipe.start)}, the centre holds {centre}, not {(shape.size + 1) // 2}. "
            return (
                f"{line}The condition that fails: {step} must divide the offset of the centre's digit {number}, "
                f"{offset}."
            )
    return None


def _judge_starts(result: JumpCheck, rows: Matrix, recipe: Recipe) -> JumpCheck:
    n, rules = recipe.shape.order, rules_of(result.kinds)
    try:
        periods = [period(tuple(row), n, rules) for row in rows]
    except LimitError:
        reason = f"Valid: from {place(result.moves.start_for())} it works. Which other starts do is past the limit."
        magic = True if result.start == result.moves.start_for() else None
        return replace(result, reason=reason, start_count=None, starts=None, magic=magic)
    count = prod(n // step for step in periods)
    starts = tuple(sorted(islice(working_starts(result.moves, periods), limits.STARTS.most)))
    flaw = _why_not_here(recipe, periods)
    reason = flaw or (
        f"Every entry of A, the inverse of the block moves mod {n}, is a unit, so the jumps are valid. "
        f"{plural(count, 'start')} "
    )
    reason += "" if flaw else "works." if count == 1 else "work."
    return replace(
        result, reason=reason, start_count=count, starts=starts, magic=None if result.start is None else not flaw
    )


def is_jump_kind(recipe: Recipe, *kinds: str) -> bool:
    """Is the recipe's body of these kinds? Raises ``LimitError`` past the limit on signed sums."""
    n, rules = recipe.shape.order, rules_of(kinds)
    pairs = zip(recipe.moves.digit_rows or (), centre_offsets(recipe), strict=True)
    return all(applies(kind, recipe.shape) for kind in kinds) and not any(
        broken_rule(row, n, rules) or (offset and offset % period(tuple(row), n, rules)) for row, offset in pairs
    )


def check_jumps(moves: Moves, start: Sequence[int] | None = None, kind: str | Iterable[str] = "magic") -> JumpCheck:
    """Decide a combination from the inverse of its matrix, without building the body.

    >>> from magic_algebra import read_moves
    >>> check_jumps(read_moves("-1,1; 1,0", order=5)).starts
    ((0, 2), (1, 1), (2, 0), (3, 4), (4, 3))
    """
    shape, kinds = moves.shape, read_kinds(kind, moves.shape)
    asked = None if start is None else shape.require_cell(start)
    result = JumpCheck(moves, kinds, False, False, "", start=asked, magic=None if asked is None else False)
    rows = moves.digit_rows
    if rows is None:
        return replace(result, reason=_why_stuck(moves, result.shown_start))
    recipe = Recipe(moves, result.shown_start)
    for rules in (frozenset({Rule.AXES}), rules_of(kinds)):
        for number, row in enumerate(rows, 1):
            if rule := broken_rule(row, shape.order, rules):
                return replace(result, fills=True, reason=_why_invalid(recipe, rule, number, row))
    return _judge_starts(replace(result, fills=True, valid=True), rows, recipe)
