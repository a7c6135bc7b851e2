"""Do these jumps give a magic body, from where, and if not, why?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import gcd, prod

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import LimitError
from magic_algebra.core.kinds import Kinds, Rule, applies, directions, read_kinds, rules_of
from magic_algebra.core.shapes import Cell
from magic_algebra.jumps import facts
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


def _why_stuck(moves: Moves, start: Cell) -> facts.StuckAt | facts.StuckSomewhere:
    shape = moves.shape
    longest = limits.JUMP_CELLS.most // shape.dim
    path = [cell for cell, _ in islice(walk(moves, start), longest + 1)]
    if len(path) > longest:
        return facts.StuckSomewhere(shape)
    return facts.StuckAt(shape, start, len(path), path[-1])


def _suspect_lines(rule: Rule, through: Cell, direction: Cell, n: int) -> list[Cell]:
    """The first cells of the rule's lines in this direction that run through the cell or beside it."""
    if rule is Rule.BROKEN_DIAGONALS:
        return [tuple((x - through[0] * v) % n for x, v in zip(through, direction, strict=True))]
    first = tuple({0: x, 1: 0, -1: n - 1}[v] for x, v in zip(through, direction, strict=True))
    if rule is not Rule.SLICE_DIAGONALS:
        return [first]
    axis = direction.index(0)
    neighbour = (*first[:axis], (first[axis] + 1) % n, *first[axis + 1 :])
    return [first, neighbour]  # of two neighbouring lines, at most one is right


def _wrong_line(recipe: Recipe, rule: Rule) -> facts.WrongLine | None:
    """A line of the rule, near the start, whose sum is wrong."""
    shape = recipe.shape
    for direction in islice(directions(rule, shape.dim), _DIRECTIONS_TRIED):
        for first in _suspect_lines(rule, recipe.start, direction, shape.order):
            total = line_sum(recipe, first, direction)
            if total != shape.magic_constant:
                return facts.WrongLine(shape, recipe.start, rule, first, direction, total)
    return None


def _why_invalid(recipe: Recipe, rows: Matrix, rules: frozenset[Rule]) -> facts.NoStartWorks | None:
    """What is wrong from every start. An entry that is no unit is the plainest fault, so it is looked for first."""
    n = recipe.shape.order
    for number, row in enumerate(rows, 1):
        if broken_rule(row, n, frozenset({Rule.AXES})):
            entry = next(x for x in row if gcd(x, n) != 1)
            return facts.NoStartWorks(facts.NonUnitEntry(n, number, entry), _wrong_line(recipe, Rule.AXES))
    for number, row in enumerate(rows, 1):
        if rule := broken_rule(row, n, rules):
            return facts.NoStartWorks(facts.NonUnitSum(n, number, rule), _wrong_line(recipe, rule))
    return None


def _why_not_here(recipe: Recipe, periods: Sequence[int]) -> facts.StartFails | None:
    shape = recipe.shape
    for digit, (offset, step) in enumerate(zip(centre_offsets(recipe), periods, strict=True), 1):
        if offset % step:
            centre = facts.WrongCentre(shape, recipe.start, recipe.value_at((shape.order // 2,) * shape.dim))
            return facts.StartFails(digit, offset, step, _wrong_line(recipe, Rule.DIAGONALS) or centre)
    return None


def _judge_starts(result: JumpCheck, rows: Matrix, recipe: Recipe) -> JumpCheck:
    """The verdict on valid moves, completed by the starts that work."""
    n, rules = recipe.shape.order, rules_of(result.kinds)
    try:
        periods = [period(tuple(row), n, rules) for row in rows]
    except LimitError:
        symmetric = result.moves.start_for()
        magic = True if result.start == symmetric else None
        return replace(result, reason=str(facts.OneStartKnown(symmetric)), start_count=None, starts=None, magic=magic)
    count = prod(n // step for step in periods)
    starts = tuple(sorted(islice(working_starts(result.moves, periods), limits.STARTS.most)))
    flaw = _why_not_here(recipe, periods)
    reason = flaw or facts.StartsCounted(n, count)
    magic = None if result.start is None else flaw is None
    return replace(result, reason=str(reason), start_count=count, starts=starts, magic=magic)


def is_jump_kind(recipe: Recipe, *kinds: str) -> bool:
    """Is the recipe's body of these kinds? Raises ``LimitError`` past the limit on signed sums."""
    n, rules = recipe.shape.order, rules_of(kinds)
    if not all(applies(kind, recipe.shape) for kind in kinds):
        return False
    for row, offset in zip(recipe.moves.digit_rows or (), centre_offsets(recipe), strict=True):
        if broken_rule(row, n, rules):
            return False
        if offset and offset % period(tuple(row), n, rules):  # an offset of 0 needs no period, which may be costly
            return False
    return True


def check_jumps(moves: Moves, start: Sequence[int] | None = None, kind: str | Iterable[str] = "magic") -> JumpCheck:
    """Decide a combination from the inverse of its matrix, without building the body.

    >>> from magic_algebra import read_moves
    >>> check_jumps(read_moves("-1,1; 1,0", order=5)).starts
    ((0, 2), (1, 1), (2, 0), (3, 4), (4, 3))
    """
    shape, kinds = moves.shape, read_kinds(kind, moves.shape)
    asked = None if start is None else shape.require_cell(start)
    magic = None if asked is None else False
    result = JumpCheck(moves, kinds, fills=False, valid=False, reason="", start=asked, magic=magic)
    rows = moves.digit_rows
    if rows is None:
        return replace(result, reason=str(_why_stuck(moves, result.shown_start)))
    recipe = Recipe(moves, result.shown_start)
    if flaw := _why_invalid(recipe, rows, rules_of(kinds)):
        return replace(result, fills=True, reason=str(flaw))
    return _judge_starts(replace(result, fills=True, valid=True), rows, recipe)
