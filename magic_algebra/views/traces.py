"""The classroom algorithm at work: each visit to a field, and the totals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, zip_longest
from typing import NamedTuple

from rich.text import Text

from magic_algebra.core.forms import Rational
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Shape, cell_name
from magic_algebra.core.values import Decimals, listing, plural, pretty, show
from magic_algebra.search.classroom import Failure, Visit
from magic_algebra.views.documents import Document, Figures, Json, Paragraph, place_json
from magic_algebra.views.terminal import Screen

__all__ = ["Totals", "TraceView", "totals_document", "totals_json"]

_LISTED_FAILURES = 8
_DRAWN_FIELDS = 100  # the most that the opening draws with their numbers
_LEAST_ROOM = 30  # for the words beside a board
_GAP = "   "
_KEYS = "Enter: next   b: back   f: next find   Space: {}   q: quit"


class Totals(NamedTuple):
    """The bodies that were found, and the nodes that each of the two searches visits for them."""

    shape: Shape
    found: int
    nodes: int
    tuned_nodes: int
    is_whole_search: bool


@dataclass(frozen=True)
class TraceView:
    """Words and boards for the visits of one search."""

    shape: Shape
    numbers: Sequence[Rational]
    decimals: Decimals
    screen: Screen

    def _text(self, number: Rational) -> str:
        return pretty(number, self.decimals)

    def opening(self) -> Document:
        """The rule, and the numbers of the fields."""
        rule = Paragraph(
            "The fields are numbered row by row, from 0. Each field tries the unused numbers in turn. If no full line "
            "is wrong, the search goes one level deeper, to the next field. If no number is left, it goes back."
        )
        if self.shape.size > _DRAWN_FIELDS:
            return [rule]
        fields = {cell: str(field) for field, cell in enumerate(self.shape.cells())}
        return [rule, Figures([Figure(self.shape, fields, caption="fields")])]

    def _run(self, run: Sequence[Failure]) -> str:
        """Numbers that fail, one after another, on the same line."""
        why = run[0].why
        line, wanted = why.line.name, self._text(why.wanted)
        if len(run) == 1:
            return f"{self._text(run[0].number)} fails: {line} adds up to {self._text(why.total)}, not {wanted}."
        if len(run) > _LISTED_FAILURES:
            numbers = f"{len(run):,} numbers from {self._text(run[0].number)} to {self._text(run[-1].number)}"
        else:
            numbers = listing((self._text(failure.number) for failure in run), decimals=self.decimals)
        return f"{numbers} fail: {line} does not add up to {wanted}."

    def sentences(self, visit: Visit) -> Iterator[str]:
        """What happens in a visit, with each run of failed tries folded into one sentence."""
        if visit.taken_back is not None:
            yield f"Take back {self._text(visit.taken_back)}."
        for _, run in groupby(visit.failures, lambda failure: (failure.why.line.name, failure.why.wanted)):
            yield self._run(list(run))
        if visit.placed is not None:
            yield f"Place {self._text(visit.placed)}."
        elif visit.field > 0:
            yield f"No number is left, so go back to field {visit.field - 1}."
        else:
            yield "No number is left, so the search ends."

    def found_line(self, visit: Visit) -> str:
        """A finished board, as text that ``check`` reads."""
        return "found " + self.shape.inline(list(map(self._text, visit.board)))

    @cached_property
    def _cell_width(self) -> int:
        return max((len(self._text(number)) for number in self.numbers), default=1)

    def _rows(self, visit: Visit) -> list[str]:
        """The board without a frame, with the field of the visit in brackets. Planes stand side by side."""
        width, n = self._cell_width, self.shape.order
        texts = [*map(self._text, visit.board), *"." * (self.shape.size - len(visit.board))]
        cells = [f" {text:>{width}} " for text in texts]
        cells[visit.field] = f"[{texts[visit.field]:>{width}}]"
        rows = ["".join(cells[first : first + n]) for first in range(0, len(cells), n)]
        return ["|".join(rows[i::n]) for i in range(n)]

    def lines(self, visit: Visit) -> list[str]:
        """A visit for a pipe or a file: the board, and the words beside it or, if it is wide, below it."""
        rows = self._rows(visit)
        room = self.screen.width - len(rows[0] + _GAP)
        is_beside = room >= _LEAST_ROOM
        words = [_place(visit), *_wrapped(self.sentences(visit), room if is_beside else self.screen.width)]
        if is_beside:
            pairs = zip_longest(rows, words, fillvalue="")
            lines = [(row.ljust(len(rows[0])) + _GAP + text).rstrip() for row, text in pairs]
        else:
            lines = [*map(str.rstrip, rows), *words]
        return [*lines, self.found_line(visit)] if visit.completes else lines

    def frame(self, visit: Visit, nodes: int, is_paused: bool) -> list[Text]:
        """A visit for a terminal, with the nodes so far and the keys."""
        texts = dict(zip(self.shape.cells(), map(self._text, visit.board), strict=False))
        board = Figure(self.shape, texts, frozenset([self.shape.cell(visit.field)]))
        return [
            Text(),
            Text(f"{_place(visit)}, {plural(nodes, 'node')} so far", "bold"),
            *self.screen.figures([board]),
            *map(Text, _wrapped(self.sentences(visit), self.screen.width)),
            *self.screen.wrap(_KEYS.format("play" if is_paused else "pause"), "dim"),
        ]

    def events(self, visit: Visit) -> Iterator[Json]:
        """A visit for programs: each single move, with the board after it."""
        cell = self.shape.cell(visit.field)

        def event(what: str, number: Rational, stays: bool, text: str) -> Json:
            board: list[str | None] = [show(x) for x in ((*visit.before, number) if stays else visit.before)]
            cells = self.shape.nest(board + [None] * (self.shape.size - len(board)))
            move = {"event": what, "cell": place_json(cell), "value": show(number), "text": text}
            return move | {"field": visit.field, "depth": visit.depth, "cells": cells}

        name = cell_name(cell)
        if visit.taken_back is not None:
            yield event("retreat", visit.taken_back, False, f"retreat: take back {visit.taken_back} in {name}")
        for number, why in visit.failures:
            yield event("wrong", number, False, f"place {number} in {name}, undo: {why}")
        if visit.placed is not None:
            yield event("place", visit.placed, True, f"place {visit.placed} in {name}")
            if visit.completes:
                yield event("found", visit.placed, True, "found " + self.shape.inline(list(map(show, visit.board))))


def _place(visit: Visit) -> str:
    return f"field {visit.field}, depth {visit.depth}"


def _wrapped(sentences: Iterable[str], width: int) -> Iterator[str]:
    for sentence in sentences:
        if len(sentence) <= width:  # most are, and a trace has millions
            yield sentence
        else:
            yield from (line.plain for line in Screen(width).wrap(sentence))


def totals_document(totals: Totals) -> Document:
    """What was found, and what the same job takes the two searches."""
    shape, found, nodes, tuned_nodes, is_whole_search = totals
    bodies = plural(found, shape.noun)
    if not found and not is_whole_search:
        return [Paragraph(f"Stopped after {plural(nodes, 'node')}, before the first {shape.noun}.")]
    job = "the whole search" if is_whole_search else f"finding {bodies}"
    return [
        Paragraph(
            "A node is one number tried in one field. The tuned search tries only the fields that the line sums leave "
            "free, and gets rotations and reflections without a search.",
            "aside",
        ),
        Paragraph(f"Found {bodies}.", "yes"),
        Paragraph(f"Nodes for {job}: classroom algorithm {nodes:,}, tuned search {tuned_nodes:,}."),
    ]


def totals_json(totals: Totals) -> Json:
    """The same for programs."""
    counts = {"count": totals.found, "nodes": totals.nodes, "tuned_nodes": totals.tuned_nodes}
    return {"event": "end"} | {key: str(count) for key, count in counts.items()}
