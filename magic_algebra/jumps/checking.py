"""Do these jumps give a magic body, from where, and if not, why?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import gcd, prod

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import InputError, LimitError
from magic_algebra.core.facts import Fact
from magic_algebra.core.kinds import Kinds, Rule, applies, directions, read_kinds, rules_of
from magic_algebra.core.shapes import Cell
from magic_algebra.jumps import facts
from magic_algebra.jumps.criterion import broken_rule, centre_offsets, line_sum, period
from magic_algebra.jumps.modular import Matrix
from magic_algebra.jumps.recipes import Moves, Recipe
from magic_algebra.jumps.walking import walk

__all__ = ["JumpCheck", "check_jumps", "is_jump_kind", "signed_entries", "working_starts"]

_DIRECTIONS_TRIED = 5_000


@dataclass(frozen=True)
class JumpCheck(Drawn):
    """The verdict on a combination. ``valid`` says that some start gives a body of the kinds.

    ``start_count`` and ``starts`` are None past the limit on signed sums. ``start`` is the cell that was asked
    about, and ``magic`` the verdict for it: None if none was asked about, or past that limit.
    ``reason`` words the ``cause``, which is what the walk does, and then the ``condition`` on the moves behind it.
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
    cause: Fact | None = None
    condition: Fact | None = None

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


def signed_entries(row: Sequence[int], rule: Rule) -> Iterator[tuple[int, ...]]:
    """For the first directions of a rule, the entries of a row that each takes, with its signs."""
    for signs in islice(directions(rule, len(row)), _DIRECTIONS_TRIED):
        yield tuple(sign * entry for sign, entry in zip(signs, row, strict=True) if sign)


def _explained(result: JumpCheck, cause: Fact, condition: Fact | None = None) -> JumpCheck:
    reason = f"{cause} {condition}" if condition else str(cause)
    return replace(result, reason=reason, cause=cause, condition=condition)


def _broken_condition(rows: Matrix, n: int, rules: frozenset[Rule]) -> facts.NonUnitEntry | facts.NonUnitSum | None:
    """What is wrong from every start. An entry that is no unit is the plainest fault, so it is looked for first."""
    for number, row in enumerate(rows, 1):
        if broken_rule(row, n, frozenset({Rule.AXES})):
            return facts.NonUnitEntry(n, number, next(x for x in row if gcd(x, n) != 1))
    for number, row in enumerate(rows, 1):
        if rule := broken_rule(row, n, rules):
            sums = (addends for addends in signed_entries(row, rule) if gcd(sum(addends), n) != 1)
            return facts.NonUnitSum(n, number, rule, next(sums, ()))
    return None


def _fault_from_here(recipe: Recipe, rules: frozenset[Rule]) -> facts.WrongLine | facts.WrongCentre:
    """What goes wrong from a start that does not work."""
    shape = recipe.shape
    rule = Rule.MIRROR if Rule.MIRROR in rules else Rule.DIAGONALS
    centre = recipe.value_at((shape.order // 2,) * shape.dim)
    return _wrong_line(recipe, Rule.DIAGONALS) or facts.WrongCentre(shape, recipe.start, rule, centre)


def _judge_starts(result: JumpCheck, rows: Matrix, recipe: Recipe) -> JumpCheck:
    """The verdict on valid moves, completed by the starts that work."""
    n, rules = recipe.shape.order, rules_of(result.kinds)
    try:
        periods = [period(tuple(row), n, rules) for row in rows]
    except LimitError:
        symmetric = result.moves.start_for()
        magic = True if result.start == symmetric else None
        return _explained(replace(result, start_count=None, starts=None, magic=magic), facts.OneStartKnown(symmetric))
    count = prod(n // step for step in periods)
    starts = tuple(sorted(islice(working_starts(result.moves, periods), limits.STARTS.most)))
    works = all(offset % step == 0 for offset, step in zip(centre_offsets(recipe), periods, strict=True))
    result = replace(result, start_count=count, starts=starts, magic=None if result.start is None else works)
    if works:
        return _explained(result, facts.StartsCounted(recipe.shape, rules, count), facts.AllUnits(recipe.shape, rules))
    return _explained(result, facts.StartFails(_fault_from_here(recipe, rules), count))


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
    if not isinstance(moves, Moves):
        raise InputError(
            "check_jumps takes the moves at one order, from read_moves or at_order; jump_orders takes others"
        )
    shape, kinds = moves.shape, read_kinds(kind, moves.shape)
    asked = None if start is None else shape.require_cell(start)
    magic = None if asked is None else False
    result = JumpCheck(moves, kinds, fills=False, valid=False, reason="", start=asked, magic=magic)
    rows = moves.digit_rows
    if rows is None:
        return _explained(result, _why_stuck(moves, result.shown_start), facts.Singular(shape.order))
    recipe = Recipe(moves, result.shown_start)
    if broken := _broken_condition(rows, shape.order, rules_of(kinds)):
        cause = facts.NoStartWorks(shape, broken.rule, _wrong_line(recipe, broken.rule))
        return _explained(replace(result, fills=True), cause, broken)
    return _judge_starts(replace(result, fills=True, valid=True), rows, recipe)
