"""Small puzzles on a set of numbers: what plain counting says about where the numbers go, before any search."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from magic_algebra.core.facts import Fact, Step
from magic_algebra.core.forms import SUM, Rational, Variable, ratio
from magic_algebra.core.shapes import CENTRE, SQUARE, TOP_LEFT, TOP_RIGHT, Cell
from magic_algebra.core.values import Decimals, Value, is_rational
from magic_algebra.puzzles import gaps
from magic_algebra.puzzles.findings import Findings
from magic_algebra.puzzles.gaps import FEW_WAYS, Ways, refutation_by_gaps, ways_of
from magic_algebra.puzzles.statement import Answer, Puzzle
from magic_algebra.puzzles.triples import Refutation, Triples, refutation_by_triples, reserving_steps, triples_of

__all__ = ["OneChoice", "Placing", "TwoChoices", "counted_out"]

_TOLD_LINES = 2


@dataclass(frozen=True)
class OneChoice(Fact):
    """A corner can hold only these numbers, and each gives one solution. ``asked`` has what other cells hold then."""

    cell: Cell
    numbers: tuple[Rational, ...]
    asked: Mapping[Cell, tuple[Value, ...]]
    decimals: Decimals


@dataclass(frozen=True)
class TwoChoices(Fact):
    """The first corner takes any of these numbers, and the second one of so many. Each choice gives one solution."""

    first: Cell
    numbers: tuple[Rational, ...]
    second: Cell
    left: int
    decimals: Decimals


def _numbers_in(cells: Mapping[Cell, Value]) -> dict[Cell, Rational]:
    return {cell: value for cell, value in cells.items() if is_rational(value)}


def _triples(puzzle: Puzzle, line_sum: Rational) -> Triples | None:
    """The triples, unless a centre that is not among the numbers is the plainer reason."""
    if puzzle.form is not None and puzzle.domain.misfit(ratio(line_sum, SQUARE.order)):
        return None
    return triples_of(puzzle.domain, line_sum, puzzle.grid.decimals)


def _refuted(puzzle: Puzzle, refutation: Refutation) -> Findings:
    findings = Findings.impossible(puzzle, refutation.reason)
    return replace(findings, steps=refutation.steps, evidence="exhaustive", rests_on=[SUM, *refutation.cells])


def counted_out(puzzle: Puzzle, line_sum: Rational) -> Findings | None:
    """The findings for a puzzle that the count of triples rules out, by its givens alone; else None."""
    givens = _numbers_in(puzzle.grid.givens)
    triples = _triples(puzzle, line_sum)
    if triples is None or not puzzle.domain.admits(list(givens.values())):
        return None
    refutation = refutation_by_triples(triples, givens)
    if refutation is None:
        return None
    needs_no_other_clue = line_sum == puzzle.domain.line_sum
    return replace(_refuted(puzzle, refutation), clash=refutation.cells if needs_no_other_clue else ())


class Placing:
    """The numbers that algebra has placed, and the ways to go on from there."""

    def __init__(self, puzzle: Puzzle, general: Answer) -> None:
        self._puzzle, self._line_sum = puzzle, general.line_sum
        self._known = _numbers_in(dict(zip(puzzle.shape.cells(), general.body.values(), strict=True)))
        self._groups: list[Ways] = []
        if is_rational(self._line_sum):
            self._groups = list(ways_of(puzzle.domain, self._known, self._line_sum, puzzle.grid.decimals))

    def refuted(self) -> Findings | None:
        """The findings if there is a plain reason against any solution; else None."""
        if is_rational(self._line_sum) and (findings := counted_out(self._puzzle, self._line_sum)):
            return findings
        refutation = refutation_by_gaps(self._groups)
        return None if refutation is None else _refuted(self._puzzle, refutation)

    @property
    def _asked(self) -> list[Cell]:
        return [cell for ask in self._puzzle.asks for cell in ask.cells if cell not in self._known]

    def _choice(self, corner: Cell, numbers: Sequence[Rational], findings: Findings) -> Step:
        bodies = sorted((answer.body for answer in findings.answers), key=lambda body: body[corner])
        others = [cell for cell in self._asked if cell != corner and len(bodies) == len(numbers)]
        asked = {cell: tuple(body[cell] for body in bodies) for cell in others}
        return Step(OneChoice(corner, tuple(sorted(numbers)), asked, self._puzzle.grid.decimals), "choices")

    def _by_one_line(self, corners: Sequence[Cell], findings: Findings) -> list[Step]:
        """The steps where the gaps of a line leave a corner just the numbers that it has in the solutions."""
        for group in self._groups:
            numbers = [number for way in group.ways for number in way]
            corner = next((cell for cell in corners if cell in group.gaps), None)
            if corner is not None and len(numbers) == findings.count:
                return [Step(group, gaps.RULE), self._choice(corner, numbers, findings)]
        return []

    def _by_triples(self, corners: Sequence[Cell], findings: Findings) -> list[Step]:
        """The same where the count of triples does."""
        triples = _triples(self._puzzle, self._line_sum)
        if triples is None or len(triples.candidates) < len(triples.places):
            return []
        numbers = [x for x in triples.candidates[triples.place_of(TOP_LEFT)] if x not in self._known.values()]
        wanted = [triples.place_of(cell) for cell in (TOP_LEFT, *self._asked)]
        steps = reserving_steps(triples, min(wanted))
        if self._known.keys() != {CENTRE}:
            return [*steps, self._choice(corners[0], numbers, findings)] if len(numbers) == findings.count else []
        left = len(numbers) - 2  # the first corner and the one opposite have taken two
        second = TOP_LEFT if corners[0] in (TOP_RIGHT, SQUARE.opposite(TOP_RIGHT)) else TOP_RIGHT
        choices = TwoChoices(corners[0], tuple(numbers), second, left, self._puzzle.grid.decimals)
        return [*steps, Step(choices, "choices")] if len(numbers) * left == findings.count else []

    def _in_place_of_a_search(self, findings: Findings) -> list[Step]:
        """Steps that narrow a square of order 3 down to as many choices as it has solutions; else none."""
        puzzle = self._puzzle
        if puzzle.form is None or CENTRE not in self._known or not findings.count:
            return []
        corners = [cell for cell in (*self._asked, *SQUARE.corners()) if cell in SQUARE.corners()]
        corners = [cell for cell in corners if cell not in self._known]
        has_one_choice = len(self._known) > 1
        return (self._by_one_line(corners, findings) if has_one_choice else []) or self._by_triples(corners, findings)

    def _tight_lines(self) -> list[Ways]:
        """The lines through what is asked that have few ways; with nothing asked, those that have one."""
        if self._puzzle.asks:
            tight = [x for x in self._groups if len(x.ways) <= FEW_WAYS and not set(x.gaps).isdisjoint(self._asked)]
        else:
            tight = [x for x in self._groups if len(x.ways) == 1]
        return sorted(tight, key=lambda group: len(group.ways))[:_TOLD_LINES]

    def explained(self, findings: Findings) -> Findings:
        """The findings of a search, with the plain reasons before its step, or in its place."""
        if not findings.answers:
            return findings
        if steps := self._in_place_of_a_search(findings):
            placed: list[Variable] = [*self._known] if len(self._known) > 1 else []
            return replace(findings, steps=steps, rests_on=[SUM, *placed])
        if tight := self._tight_lines():
            steps = [Step(group, gaps.RULE) for group in tight]
            used = (cell for group in tight for cell in group.rests_on)
            return replace(findings, steps=[*steps, *findings.steps], rests_on=[SUM, *used])
        return findings
