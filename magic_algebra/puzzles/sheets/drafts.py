"""Squares and layouts, paired so that the puzzles of a sheet differ as much as the numbers allow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice
from random import Random
from typing import NamedTuple

from magic_algebra.core.bodies import Body
from magic_algebra.core.errors import InputError
from magic_algebra.core.shapes import SQUARE
from magic_algebra.core.symmetries import cell_maps, count_symmetries
from magic_algebra.core.values import Value
from magic_algebra.formats.grids import Grid
from magic_algebra.puzzles.sheets.choices import Choices
from magic_algebra.puzzles.sheets.facts import NoSquare, TooFewPuzzles
from magic_algebra.puzzles.sheets.layouts import Grader, Layout, all_layouts, random_layouts
from magic_algebra.puzzles.sheets.squares import Stock, friendly_numbers
from magic_algebra.puzzles.sheets.terms import clues_in_x, term_squares

__all__ = ["Draft", "Drafter"]

_LOOKS = 30  # layouts that are tried for a puzzle which is not even a rotation of an earlier one


class Draft(NamedTuple):
    """A square, and what a puzzle shows of it."""

    square: Body
    layout: Layout

    @property
    def likeness(self) -> tuple[frozenset[Value], Value | None]:
        """What the puzzle shares with its rotations and reflections: the clues and the answer."""
        clues, asked = self.layout
        return frozenset(self.square[cell] for cell in clues), None if asked is None else self.square[asked]


def _in_turn(squares: Sequence[Body], random: Random) -> Iterator[Body]:
    """Each square in one of its positions, then each in another one, and so on without end."""
    shape = squares[0].shape
    maps = cell_maps(shape).tolist()
    positions = [random.sample(maps, len(maps)) for _ in squares]
    for turn in cycle(range(len(maps))):
        for square, own in zip(squares, positions, strict=True):
            values = square.values()
            yield Body.from_flat(shape, [values[index] for index in own[turn]])


class Drafter:
    """The drafts for a sheet with these levels, one for each puzzle. Numbers that cannot fill it are refused."""

    def __init__(self, choices: Choices, levels: Sequence[int], random: Random) -> None:
        self._choices, self._levels, self._random = choices, levels, random
        self._used: set[Draft] = set()
        self._likenesses: set[object] = set()
        squares, is_complete = self._find_squares()
        self._squares = _in_turn(squares, random)
        self._positions = len(squares) * count_symmetries(choices.shape)
        if choices.shape == SQUARE:
            self._require_enough(len(squares) if is_complete else None)

    def _find_squares(self) -> tuple[list[Body], bool]:
        """One for each puzzle, or as many as turn up; and whether there are no others."""
        shape, wanted = self._choices.shape, len(self._levels)
        if self._choices.terms and not self._choices.hides_x:
            return list(islice(term_squares(shape, self._random), wanted)), False
        numbers = self._choices.numbers or friendly_numbers(shape, wanted)
        stock = Stock(shape, numbers, self._random)
        squares = list(islice(stock, wanted))
        if not squares:
            raise InputError(str(NoSquare(shape, numbers, stock.is_complete)))
        return squares, stock.is_complete

    def _require_enough(self, squares: int | None) -> None:
        for level in sorted(set(self._levels)):
            wanted = self._levels.count(level)
            most = self._positions * len(all_layouts(level, self._choices.complete, self._choices.hides_x))
            if not most:
                raise InputError(
                    f"there is no level {level} with both --terms and --numbers: the extra clue that fixes x makes "
                    "every chain short. Choose a lower level, or add --complete"
                )
            if most < wanted:
                raise InputError(str(TooFewPuzzles(level, wanted, most, None if self._choices.hides_x else squares)))

    def _deck(self, level: int) -> list[Layout]:
        """The 3x3 layouts, shuffled. If enough of them keep their level when the set is named, it is just these."""
        layouts = list(all_layouts(level, self._choices.complete, self._choices.hides_x))
        if self._choices.fixes_line_sum and max(self._levels) <= 2:
            safe = [x for x in layouts if Grader(SQUARE, x.clues).holds_with_line_sum(x.asked, level)]
            if self._positions * len(safe) >= self._levels.count(level):
                layouts = safe
        return self._random.sample(layouts, len(layouts))

    def _layouts(self, level: int) -> tuple[Iterator[Layout], int]:
        """The layouts of a level without end, and how many of them to try on one square before giving up."""
        shape = self._choices.shape
        if shape == SQUARE:
            deck = self._deck(level)
            return cycle(deck), len(deck)
        return random_layouts(shape, level, self._choices.complete, self._choices.hides_x, self._random), _LOOKS

    def drafts(self, level: int) -> Iterator[Draft]:
        """Different puzzles of a level, for as long as there are any."""
        layouts, tries = self._layouts(level)
        for square in self._squares:
            offers = (Draft(square, layout) for layout in layouts)
            unlike = (draft for draft in islice(offers, _LOOKS) if draft.likeness not in self._likenesses)
            unused = (draft for draft in islice(offers, tries) if draft not in self._used)
            draft = next(chain(unlike, unused), None)
            if draft is None:
                return
            self._used.add(draft)
            self._likenesses.add(draft.likeness)
            yield draft

    def grid(self, draft: Draft) -> Grid:
        """The puzzle as it is posed."""
        clues, asked = draft.layout
        givens = {cell: draft.square[cell] for cell in sorted(clues)}
        if self._choices.hides_x:
            givens = clues_in_x(givens, self._random)
        grid = Grid.of(draft.square.shape, givens, [] if asked is None else [asked])
        return replace(grid, decimals=self._choices.decimals)
