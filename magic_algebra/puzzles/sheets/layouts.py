"""Where the clues and the ``?`` stand. That alone settles the level of a puzzle, whatever its numbers are."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations
from random import Random
from typing import NamedTuple

from magic_algebra.core.facts import Step
from magic_algebra.core.forms import SUM, Variable
from magic_algebra.core.shapes import SQUARE, Cell, Shape
from magic_algebra.linear.residuals import Residuals, choose, residuals_of
from magic_algebra.linear.spaces import plain_space
from magic_algebra.puzzles.algebra import Reduction, reduce
from magic_algebra.puzzles.deductions import Deductions, Relation, relations

__all__ = ["MAGIC", "Grader", "Layout", "all_layouts", "random_layouts", "shows_level"]

MAGIC = ("magic",)
_MEANS = {"lemma-2", "lemma-3"}
_TRIES = 2_000


class Layout(NamedTuple):
    """The cells that are given, and the one that is asked for; None asks for the whole square."""

    clues: frozenset[Cell]
    asked: Cell | None


def _second_rule(shape: Shape) -> str:
    return "lemma-1" if shape == SQUARE else "crossing"


@cache
def _rules_up_to(shape: Shape, level: int) -> tuple[Relation, ...]:
    """The relations that a pupil at a level knows. From level 3 on, that is all of them."""
    known = ("line-sum", _second_rule(shape))[:level]
    return tuple(relation for relation in relations(shape, MAGIC) if level > 2 or relation.rule in known)


def _rules_show(rules: Iterable[str], level: int, shape: Shape) -> bool:
    """Is the hardest of these rules that of the level? Crossing lines are line sums too."""
    hardest = _MEANS if shape == SQUARE else {"elimination"}
    used = set(rules)
    if level > 2:
        return not used.isdisjoint(hardest)
    if level == 2:
        return _second_rule(shape) in used and used.isdisjoint({*_MEANS, "elimination"})
    return used.isdisjoint({"lemma-1", *_MEANS, "elimination"})


def shows_level(steps: Iterable[Step], level: int, shape: Shape) -> bool:
    """Do these steps use the rule of a level, and none that is harder?"""
    return _rules_show((step.rule for step in steps), level, shape)


def _reached(usable: Sequence[Relation], known: frozenset[Variable]) -> frozenset[Variable]:
    """All that follows from what is known, one unknown at a time."""
    while True:
        gaps = (relation.form.keys() - known for relation in usable)
        found = {variable for gap in gaps if len(gap) == 1 for variable in gap}
        if not found:
            return known
        known |= found


class Grader:
    """The levels of the puzzles that some clues make. They must fix the square."""

    def __init__(self, shape: Shape, clues: frozenset[Cell]) -> None:
        self._shape, self._clues = shape, clues
        self._blanks = [cell for cell in shape.cells() if cell not in clues]

    @cached_property
    def _by_lines(self) -> frozenset[Variable]:
        return _reached(_rules_up_to(self._shape, 1), self._clues)

    @cached_property
    def _by_second_rule(self) -> frozenset[Variable]:
        return _reached(_rules_up_to(self._shape, 2), self._by_lines)

    @cached_property
    def _shortest(self) -> Deductions:
        return Deductions(relations(self._shape, MAGIC), sorted(self._clues))

    @cached_property
    def _reduction(self) -> Reduction:
        return reduce(self._shape, MAGIC, sorted(self._clues))

    def _elimination_level(self, cell: Cell) -> int:
        clues_used = len(self._reduction.form(cell))
        return 3 if clues_used <= self._shape.size // 2 - 2 else 4

    def _route(self, cell: Cell) -> list[str]:
        """The rules by which ``solve`` finds a cell."""
        return [self._shortest.relation(variable).rule for variable in self._shortest.route([cell])]

    def _cell_level(self, cell: Cell) -> int | None:
        if cell in self._by_second_rule:
            level = 1 if cell in self._by_lines else 2
        elif self._shape == SQUARE:
            level = 4 if len(self._route(cell)) >= 3 else 3
        else:
            return self._elimination_level(cell)
        return level if _rules_show(self._route(cell), level, self._shape) else None

    def _one_mean_is_enough(self) -> bool:
        means = (relation for relation in relations(SQUARE, MAGIC) if relation.rule in _MEANS)
        reaches = (_reached([*_rules_up_to(SQUARE, 2), mean], self._by_second_rule) for mean in means)
        return any(reach.issuperset(self._blanks) for reach in reaches)

    def _square_level(self) -> int:
        if self._by_lines.issuperset(self._blanks):
            return 1
        stuck = [cell for cell in self._blanks if cell not in self._by_second_rule]
        if not stuck:
            return 2
        if self._shape == SQUARE:
            return 3 if self._one_mean_is_enough() else 4
        return self._elimination_level(stuck[0])

    def level(self, asked: Cell | None) -> int | None:
        """That of the simplest rules that reach a cell, or all cells; None if ``solve`` would show another level."""
        return self._square_level() if asked is None else self._cell_level(asked)

    def layouts(self, level: int, complete: bool) -> list[Layout]:
        """Those with these clues that are of a level."""
        asks: Sequence[Cell | None] = [None] if complete else self._blanks
        if level == 1 and not complete:  # the others need no closer look
            asks = [cell for cell in self._blanks if cell in self._by_lines]
        return [Layout(self._clues, asked) for asked in asks if self.level(asked) == level]

    def has_equation(self, level: int) -> bool:
        """Does a rule of this level tie some of the clues together at once, and no harder one?"""
        usable = relations(self._shape, MAGIC)
        rules = {relation.rule for relation in usable if self._clues.issuperset(relation.form)}
        if level > 2:
            return bool(rules)
        return rules == {"crossing"} or (level == 2 and not rules)

    def holds_with_line_sum(self, asked: Cell | None, level: int) -> bool:
        """Would a puzzle still need its level, if the line sum were told?"""
        if level == 1:
            return True
        by_easier_rules = _reached(_rules_up_to(self._shape, min(level - 1, 2)), self._clues | {SUM})
        return level < 4 and not by_easier_rules.issuperset(self._blanks if asked is None else [asked])


@cache
def _directions(shape: Shape) -> Residuals:
    return residuals_of(list(plain_space(shape.order).forms.values()))


def _independent(shape: Shape, cells: Sequence[Cell]) -> list[Cell]:
    """Those of the cells that do not follow from the ones before them."""
    residuals, chosen = _directions(shape), []
    for cell in cells:
        if (index := shape.index(cell)) in residuals:
            residuals = choose(residuals, residuals[index])
            chosen.append(cell)
    return chosen


@cache
def _graders_of_size(size: int) -> list[Grader]:
    """One for each choice of so many clues that fix a 3x3 square."""
    choices = combinations(SQUARE.cells(), size)
    return [Grader(SQUARE, frozenset(clues)) for clues in choices if len(_independent(SQUARE, clues)) == 3]


@cache
def all_layouts(level: int, complete: bool, hides_x: bool = False) -> tuple[Layout, ...]:
    """Every 3x3 layout of a level. It has three clues, or at level 1 up to five. One more gives an equation for x."""
    fewest = 4 if hides_x else 3
    sizes = range(fewest, 6) if level == 1 else [fewest]
    graders = [grader for size in sizes for grader in _graders_of_size(size)]
    if hides_x:
        graders = [grader for grader in graders if grader.has_equation(level)]
    return tuple(layout for grader in graders for layout in grader.layouts(level, complete))


def _thinned(shape: Shape, level: int, cells: Sequence[Cell]) -> list[Cell]:
    """What is left when each cell in turn is rubbed out, if the rules of a level can bring it back."""
    clues = frozenset[Variable](cells)
    for cell in cells:
        if cell in _reached(_rules_up_to(shape, level), clues - {cell}):
            clues -= {cell}
    return [cell for cell in cells if cell in clues]


def _random_clues(shape: Shape, level: int, complete: bool, hides_x: bool, random: Random) -> frozenset[Cell]:
    cells = random.sample(list(shape.cells()), shape.size)
    needed = _thinned(shape, level, cells) if complete and level <= 2 else _independent(shape, cells)
    spare = 1 if hides_x else 0
    if level == 1 and not complete:
        spare += random.randint(0, shape.order // 2)
    others = [cell for cell in cells if cell not in needed]
    return frozenset([*needed, *random.sample(others, spare)])


def random_layouts(shape: Shape, level: int, complete: bool, hides_x: bool, random: Random) -> Iterator[Layout]:
    """Layouts of a level at any order, perhaps with repeats. They end only if many tries in a row give none."""
    failures = 0
    while failures < _TRIES:
        clues = _random_clues(shape, level, complete, hides_x, random)
        if fitting := Grader(shape, clues).layouts(level, complete):
            failures = 0
            yield random.choice(fitting)
        else:
            failures += 1
