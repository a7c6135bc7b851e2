"""The fill of a body by jumps: a sentence and a growing grid for each run."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeAlias

from magic_algebra.core import limits
from magic_algebra.core.reasons import Border, Figure
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.jumps.recipes import Moves
from magic_algebra.jumps.runs import Landing, Run, runs
from magic_algebra.views.documents import Document, Figures, Heading, Paragraph, plane_name
from magic_algebra.views.run_words import number_span, rules_text, run_text
from magic_algebra.views.sketches import BLOCKED, NEW, OUTSIDE, sketch_width

__all__ = ["fill_document"]

_WIDTH = 80  # no grid is wider
_FEW_PLANES = 3  # up to here, each run shows every plane
_MOST_RUNS = 50  # a longer walk is told in part
_MOST_CELLS = 4_500  # in all grids together, with their borders
_FIRST_RUNS = 3  # in a walk that is told in part
_FIRST_BREAKMOVES = 4  # in such a walk, these are shown where they are first needed
_NO_BORDER = Border(0, 0, 0, 0)

# The runs that are shown, counted from 0, each with the border of its grids, or with None if it has no grids.
_Plan: TypeAlias = dict[int, Border | None]


def _landings(run: Run) -> Iterator[Landing]:
    return chain(run.written, run.blocked)


def _borders(walk: Sequence[Run], n: int) -> list[Border]:
    """The borders to choose from, the best first: all round, only where jumps leave, and none."""
    aims = [landing.aim for run in walk for landing in _landings(run)]
    rows, columns = [aim[-2] for aim in aims], [aim[-1] for aim in aims]
    depths = (-min(rows), max(rows) + 1 - n, -min(columns), max(columns) + 1 - n)
    all_round = Border(*(max(depth, 1) for depth in depths))
    where_needed = Border(*(max(depth, 0) for depth in depths))
    return [all_round, where_needed, _NO_BORDER]


def _fitting(borders: Sequence[Border], run: Run, n: int) -> Border | None:
    """The best border with which the grid of a run fits. Later runs have longer numbers."""
    digits = len(str(run.last.number))
    return next((border for border in borders if sketch_width(n, border, digits) <= _WIDTH), None)


def _has_few_planes(shape: Shape) -> bool:
    return shape.size <= _FEW_PLANES * shape.order**2


def _planes(run: Run, shape: Shape) -> list[Cell]:
    """The planes that are drawn for a run: all if they are few, and else those where something happens."""
    cells = shape.cells() if _has_few_planes(shape) else (landing.cell for landing in _landings(run))
    return sorted({cell[:-2] for cell in cells})


def _excerpt(walk: Sequence[Run]) -> list[int]:
    """The first runs, those before and after the first use of each breakmove, and the last."""
    first_uses: dict[int, int] = {}
    for index, run in enumerate(walk[1:], 1):
        first_uses.setdefault(run.written[0].used, index)
    shown = {*range(len(walk))[:_FIRST_RUNS], len(walk) - 1}
    for index in list(first_uses.values())[:_FIRST_BREAKMOVES]:
        shown |= {index - 1, index}
    return sorted(shown)


def _drawn_cells(run: Run, shape: Shape, border: Border | None) -> int:
    if border is None:
        return 0
    return len(_planes(run, shape)) * len(border.rows(shape.order)) * len(border.columns(shape.order))


def _plan(walk: Sequence[Run], shape: Shape) -> _Plan:
    """As many runs with their grids as can be read; failing that, sentences alone."""
    excerpt = _excerpt(walk)
    most = range(len(walk)) if len(walk) <= _MOST_RUNS else excerpt
    first_two_and_last = sorted({*excerpt[:2], excerpt[-1]})
    borders = _borders(walk, shape.order)
    for shown in (most, excerpt, first_two_and_last):
        plan = {index: _fitting(borders, walk[index], shape.order) for index in shown}
        if sum(_drawn_cells(walk[index], shape, border) for index, border in plan.items()) <= _MOST_CELLS:
            return plan
    return dict.fromkeys(most)


def _places(landings: Iterable[Landing], plane: Cell) -> dict[Cell, str]:
    """The numbers that come down in a plane, by row and column. One that wraps has a second place in the border."""
    return {
        spot[-2:]: str(landing.number)
        for landing in landings
        if landing.cell[:-2] == plane
        for spot in (landing.cell, landing.aim)
    }


def _figure(so_far: Sequence[Run], plane: Cell, n: int, border: Border) -> Figure:
    """One plane after these runs. Jumps that end in one place of the border wrap to one cell, so none clash."""
    run = so_far[-1]
    written = _places(chain.from_iterable(each.written for each in so_far), plane)
    blocked = _places(run.blocked, plane)
    return Figure(
        Shape(n),
        written | blocked,
        marked=frozenset(_places(run.written, plane)),
        caption=plane_name(plane),
        blocked=frozenset(blocked),
        border=border,
    )


def _key(shape: Shape, border: Border | None) -> str:
    """What the marks mean, or why there are no grids."""
    if border is None:
        return "The grids would be too large to show, so the fill is told in words."
    new, blocked = NEW.format(7), BLOCKED.format(7)
    sentences = [f"Key: {new} is a new number, {blocked} blocks a jump, and a dot is an empty cell."]
    if border == _NO_BORDER:
        sentences.append("There is no room for a border that shows the wraps.")
    else:
        sentences.append(
            f"The border of {OUTSIDE} is no part of the {shape.noun}. "
            "Where a jump ends in it, the number stands there and again inside."
        )
    if not _has_few_planes(shape):
        sentences.append("Each run shows only the planes in which it writes or is blocked.")
    return " ".join(sentences)


def _less_room(earlier: Border | None, border: Border | None) -> Document:
    """A word where longer numbers crowd out the border or the grid."""
    if border == earlier:
        return []
    if border is None:
        return [Paragraph("From here on, the grids would be too wide to show.", "aside")]
    if border == _NO_BORDER:
        return [Paragraph("From here on, there is no room for the border.", "aside")]
    return []


def _left_out(walk: Sequence[Run], indices: range) -> Document:
    if not indices:
        return []
    numbers = number_span(walk[indices[0]].written[0].number, walk[indices[-1]].last.number)
    which = number_span(indices[0] + 1, indices[-1] + 1)
    subject = f"Run {which} is left out. It writes" if len(indices) == 1 else f"Runs {which} are left out. They write"
    return [Paragraph(f"{subject} {numbers} by the same rules; --json lists every jump.", "aside")]


def _grids(so_far: Sequence[Run], shape: Shape, border: Border | None) -> Document:
    """The planes after the last of these runs."""
    if border is None:
        return []
    return [Figures([_figure(so_far, plane, shape.order, border) for plane in _planes(so_far[-1], shape)])]


def fill_document(moves: Moves, start: Cell) -> Document:
    """The walk from a start, run by run, until the body is full or the walk is stuck."""
    shape = moves.shape
    limits.JUMP_CELLS.require(shape.size, "Leave out --steps")
    walk = list(runs(moves, start))
    plan = _plan(walk, shape)
    document: Document = [Heading("The fill, run by run")]
    if shape.size > 1:
        document += [Paragraph(rules_text(moves)), Paragraph(_key(shape, plan[0]), "aside")]
    earlier = 0
    for index, border in plan.items():
        document += _left_out(walk, range(earlier + 1, index))
        document += _less_room(plan[earlier], border)
        document.append(Paragraph(f"Run {index + 1}. {run_text(walk[index], moves)}"))
        document += _grids(walk[: index + 1], shape, border)
        earlier = index
    return document
