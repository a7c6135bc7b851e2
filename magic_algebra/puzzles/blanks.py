"""Letters that are only names for blanks, such as all those in ``P Q R; U V 47; X 63 Z`` but one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from magic_algebra.core.forms import SUM, Variable
from magic_algebra.core.shapes import Cell
from magic_algebra.core.values import Value
from magic_algebra.puzzles.statement import Letters, Puzzle, letters_in

__all__ = ["Blanked", "blanked", "fixes_no_letter"]


class Blanked(NamedTuple):
    """A puzzle without such letters, the values that its other letters can have, and the names of its new blanks."""

    puzzle: Puzzle
    cases: Sequence[Letters]
    names: Mapping[Variable, str]

    @property
    def targets(self) -> list[Variable]:
        """The cells, and perhaps the line sum, that the asks depend on."""
        asks = self.puzzle.asks
        asked = letters_in(ask.expression for ask in asks)
        targets: list[Variable] = [cell for ask in asks for cell in ask.cells]
        targets += [cell for cell, name in self.names.items() if name in asked]
        if SUM in asked:
            targets.append(SUM)
        return list(dict.fromkeys(targets))


def fixes_no_letter(cases: Sequence[Letters]) -> bool:
    """Is there one case, in which every letter stays free?"""
    return len(cases) == 1 and not cases[0]


def _spare_cells(puzzle: Puzzle, case: Letters) -> dict[Cell, str]:
    """The cells with a letter of their own that follows from the other clues, or that a search will find."""
    is_searched = puzzle.domain.numbers is not None
    asked = letters_in(ask.expression for ask in puzzle.asks)
    lone = {
        cell: name
        for cell, name in puzzle.lone_letters.items()
        if _is_bare(puzzle.knowns[cell]) or (puzzle.asks and name in case and name not in asked)
    }
    needed = letters_in(value for name, value in case.items() if name not in lone.values())
    return {cell: name for cell, name in lone.items() if name in case or (is_searched and name not in needed)}


def _is_bare(value: Value) -> bool:
    return bool(getattr(value, "is_Symbol", False))


def blanked(puzzle: Puzzle, cases: Sequence[Letters]) -> Blanked:
    """The puzzle as the steps treat it: a letter that can be deduced like a blank needs no equation."""
    if len(cases) != 1 or not (spare := _spare_cells(puzzle, cases[0])):
        return Blanked(puzzle, cases, {})
    case = {name: value for name, value in cases[0].items() if name not in spare.values()}
    names: dict[Variable, str] = {cell: name for cell, name in spare.items() if _is_bare(puzzle.knowns[cell])}
    return Blanked(puzzle.without(spare), [case], names)
