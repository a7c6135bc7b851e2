"""What may stand at the edges of a grid and is no part of it: labels, totals and a margin."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import isclose
from typing import NamedTuple

from magic_algebra.core.shapes import Shape
from magic_algebra.formats.fitting import filled_columns, filled_rows, span
from magic_algebra.formats.frames import adds_up, rough_value
from magic_algebra.formats.rows import Texts, is_word

__all__ = ["Trimmed", "has_names_on_top", "is_bare_square", "is_index", "names_totals", "trimmings"]

_INDEX = re.compile(r"(?P<prefix>\D*?)(?P<counter>[0-9]{1,9}|(?<![A-Za-z])[A-Za-z])(?P<suffix>\W*)")
_LETTER = re.compile(r"[^\W\d_]")
_BEFORE_TOTAL = re.compile(r"[|:=→]+|[-=]+>")
_TOTAL = re.compile(r"(?i)(col(umn)? )?(sums?|summen?|totals?|Σ):?")
_MOST_EDGES = 3
_SHORT_ROW = 4_000
_MARGINS = (".", ">", ":")


class Trimmed(NamedTuple):
    """The rows that are left without an edge. ``what`` completes "read the ...".

    A trimming that ``is_sure`` wins even where the rows would fit as they stand. ``first_row`` counts the rows that
    went from the top.
    """

    what: str
    rest: Texts
    is_sure: bool = False
    first_row: int = 0


def _counter_value(counter: str) -> int:
    return int(counter) if counter.isdigit() else ord(counter.lower()) - ord("a") + 1


def is_index(labels: Sequence[str]) -> bool:
    """Do the labels count: 0 1 2, or 1 2 3, A B C, col1 col2 col3?"""
    if len(labels) < 2 or max(map(len, labels)) > 40 or labels[0].startswith("-"):
        return False
    parts = list(filter(None, map(_INDEX.fullmatch, labels)))
    if len(parts) < len(labels) or len({(part["prefix"], part["suffix"]) for part in parts}) > 1:
        return False
    places = [_counter_value(part["counter"]) for part in parts]
    return places[0] in (0, 1) and places == list(range(places[0], places[0] + len(places)))


def names_totals(label: str) -> bool:
    """Is this a word such as Sum or Total?"""
    return bool(_TOTAL.fullmatch(label))


def _first_column(rows: Texts) -> list[str]:
    return [row[0] for row in rows if any(row)]


def _without_first_column(rows: Texts) -> Texts:
    return [row[1:] for row in rows]


def _has_two_indices(top: list[str], below: Texts) -> bool:
    """Do both the first row and the first column count, with no value in the corner between them?"""
    if len(below[0]) <= 3 or not (is_index(top[1:]) or is_index(top)) or not is_index(_first_column(below)):
        return False
    corner = top[0] if top else ""
    return not corner or is_word(corner) or corner in "#/\\" or len(top) < len(below[0])


def _labelled(rows: Texts, forced: bool) -> Iterator[Trimmed]:
    top, below = rows[0][: span(rows[0]).stop], rows[1:]
    top = top[:-1] if names_totals(top[-1]) else top
    if _has_two_indices(top, below):
        yield Trimmed("first row and column as labels", _without_first_column(below), is_sure=True, first_row=1)
    if forced or is_index(top):
        yield Trimmed("first row as labels", below, first_row=1)
    if is_index(_first_column(rows)):
        yield Trimmed("first column as labels", _without_first_column(rows))
    if forced:
        yield Trimmed("first row and column as labels", _without_first_column(below), first_row=1)


def _are_totals(totals: Sequence[str], lines: Sequence[Sequence[str]]) -> bool:
    """Is each the sum of its line? A few may be wrong, as that is what a check is for. Zeros prove nothing."""
    wrong = 0
    for total, line in zip(map(rough_value, totals), lines, strict=True):
        wrong += total == 0 or not isclose(total, sum(map(rough_value, line)))
        if 2 * wrong > len(lines):
            return False
    return 2 * wrong < len(lines)


def _without_totals(rows: Texts, order: int, side: str) -> Trimmed | None:
    """The square in the top left corner, if what stands to its right and below it are its sums.

    ``side`` is what a note calls those edges.
    """
    square = [row[:order] for row in rows[:order]]
    beside = [cell for row in rows[:order] for cell in row[order:] if cell]
    below = [cell for row in rows[order:] for cell in row if cell]
    if any(len(row) != order for row in square) or len(beside) not in (0, order) or len(rows) < order:
        return None
    if beside and not _are_totals(beside, square):
        return None
    if below and not (order <= len(below) <= order + 2 and _are_totals(below[:order], list(zip(*square, strict=True)))):
        return None
    edge = " and ".join(name for name, totals in (("row", below), ("column", beside)) if totals)
    return Trimmed(f"{side} {edge} as totals", square, is_sure=True) if edge else None


def _totalled(rows: Texts) -> Iterator[Trimmed]:
    """Totals stand to the right and below; turning the rows round finds them to the left and above."""
    if abs(len(filled_rows(rows)) - len(filled_columns(rows))) > _MOST_EDGES:
        return
    left = filled_columns(rows).start
    bare = [[cell for cell in row[left:] if not _BEFORE_TOTAL.fullmatch(cell)] for row in rows if any(row)]
    for order, is_turned in product((len(bare), len(bare) - 1), (False, True)):
        turned = [row[::-1] for row in bare[::-1]] if is_turned else bare
        found = _without_totals(turned, order, "first" if is_turned else "last") if order >= 3 else None
        if found and is_turned:
            rest = [row[::-1] for row in found.rest[::-1]]
            yield found._replace(rest=rest, first_row=len(bare) - order)
        elif found:
            yield found


def _has_margin(rows: Texts) -> bool:
    """Does each row begin with the same mark, which stands nowhere else?"""
    mark = rows[0][0]
    return mark in _MARGINS and all(row[0] == mark and row.count(mark) == 1 for row in rows if any(row))


def _with_totals_too(labelled: Trimmed) -> Iterator[Trimmed]:
    for totals in _totalled(labelled.rest):
        yield labelled._replace(what=f"{labelled.what}, and the {totals.what}", rest=totals.rest, is_sure=True)
    yield labelled


def _unnamed_trimmings(rows: Texts, forced: bool) -> Iterator[Trimmed]:
    for labelled in _labelled(rows, forced):
        yield from _with_totals_too(labelled)
    yield from _totalled(rows)
    if _has_margin(rows):
        yield Trimmed("first column as a margin", _without_first_column(rows))
    if set(rows[0]) - {"x", "×"} == {str(len(rows[0]))}:
        yield Trimmed("first row as the size", rows[1:], first_row=1)


def is_bare_square(rows: Texts) -> bool:
    """A quick test: is this a square of whole numbers in which no row ends or begins with the sum of the rest?"""
    for row in rows:
        text = "".join(row)
        if len(row) != len(rows) or not (text.isascii() and text.isdigit() and all(row) and len(text) < _SHORT_ROW):
            return False
        if sum(map(int, row)) in (2 * int(row[0]), 2 * int(row[-1])):
            return False
    return True


def trimmings(rows: Texts, forced: bool = False) -> Iterator[Trimmed]:
    """Each way to take edges off the rows, likeliest first. With ``forced``, the first row holds labels."""
    rows = rows[filled_rows(rows).start :]
    if len(rows) < 2 or not any(rows[0]):
        return
    cells = [cell for row in rows for cell in row if cell]
    if not forced and adds_up(cells, Shape(len(filled_rows(rows)))):  # small numbers may look like labels or totals
        return
    last = filled_rows(rows).stop - 1
    if last < 2 or not names_totals(next(filter(None, rows[last]))):
        yield from _unnamed_trimmings(rows, forced)
        return
    for trimmed in _unnamed_trimmings(rows[:last], forced):
        yield trimmed._replace(what=f"{trimmed.what}, and the last row as totals", is_sure=True)
    yield Trimmed("last row as totals", rows[:last], is_sure=True)


def has_names_on_top(rows: Texts) -> bool:
    """Is the first of more than three rows one of short names, such as Q1 or x y z?"""
    return len(rows) > 3 and all(_LETTER.search(cell) for cell in rows[0] if cell)
