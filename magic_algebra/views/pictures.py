"""Pictures, plane by plane: of a body, with its numbers, a heat map and its path; and of a walk."""

from __future__ import annotations

import io
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from math import ceil, sqrt
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from magic_algebra.core import limits
from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.errors import InputError
from magic_algebra.core.extras import require_extra
from magic_algebra.core.shapes import Cell, Shape, place
from magic_algebra.core.values import Decimals, pretty
from magic_algebra.jumps.recipes import Moves
from magic_algebra.jumps.runs import Run, runs
from magic_algebra.views.documents import plane_name
from magic_algebra.views.paths import Route, body_route, marks, walk_route

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.text import Text

__all__ = ["body_figure", "picture", "require_picture", "walk_figure", "walk_picture"]

_FORMS = ("png", "svg", "pdf")
_LABELLED_ORDER = 20
_PATH_CELLS = 1_000
_LEAST_RUNS = 3  # of a walk that is too long to draw in full
_MOST_PLANES = 9
_MOST_WALK_PLANES = 27
_SMALL_ORDER = 5  # up to here, a walk may have the most planes
_PLANES_IN_A_ROW = 4  # of a walk through a cube
_DARK = 0.55  # on a lower shade of the heat map, numbers are white

# Lengths in inches.
_SQUARE_CELL, _CUBE_CELL = 0.5, 0.75  # a cell of a cube may also name a plane
_LEAST_SIDE, _MOST_SIDE = 3.0, 7.5  # of a plane
_LEAST_WIDTH, _MOST_WIDTH = 5.5, 30.0  # of a row of planes
_MARGIN = 0.7  # beside and above a plane, for its title and the numbers of wraps
_POINTS_AN_INCH = 72


def require_picture(path: Path, shape: Shape) -> str:
    """The format that a file name asks for. Refuses what cannot be drawn."""
    if (form := path.suffix.lower()[1:]) not in _FORMS:
        raise InputError(f"--plot writes PNG, SVG or PDF: end the file name in .png, .svg or .pdf, not {path.name!r}")
    limits.PLOT_CELLS.require(shape.size)
    require_extra("plot")
    return form


class _Sheet(NamedTuple):
    """A figure for planes of order n. ``free`` yields its empty axes in reading order."""

    figure: Figure
    n: int
    cell_points: float
    free: Iterator[Axes]


def _sheet(shape: Shape, rows: int, columns: int, title: str) -> _Sheet:
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    wanted = shape.order * (_SQUARE_CELL if shape.dim == 2 else _CUBE_CELL)
    side = max(_LEAST_SIDE, min(wanted, _MOST_SIDE, _MOST_WIDTH / columns))
    size = (max((side + _MARGIN) * columns, _LEAST_WIDTH), (side + _MARGIN) * rows + _MARGIN)
    figure = Figure(figsize=size, layout=ConstrainedLayoutEngine(w_pad=0.12, h_pad=0.08))
    figure.suptitle(title, wrap=True)
    axes = figure.subplots(rows, columns, squeeze=False)
    return _Sheet(figure, shape.order, side * _POINTS_AN_INCH / shape.order, iter(axes.flat))


def _frame(axes: Axes, n: int, title: str, ruled: bool) -> None:
    axes.set(xlim=(-0.5, n - 0.5), ylim=(n - 0.5, -0.5), xticks=[], yticks=[], aspect="equal")
    axes.set_title(title, pad=17)
    if ruled and n**2 <= _PATH_CELLS:
        edges = np.arange(n - 1) + 0.5
        axes.hlines(edges, -0.5, n - 0.5, color="0.85", linewidth=0.6, zorder=0.5)
        axes.vlines(edges, -0.5, n - 0.5, color="0.85", linewidth=0.6, zorder=0.5)


def _write(axes: Axes, plane: Cell, texts: Mapping[Cell, str], room: float) -> dict[Cell, Text]:
    """Write the texts of a plane into their cells, at most ``room`` points wide."""
    longest = max(map(len, texts.values()), default=0)
    size = min(18, 1.55 * room / max(2, longest))
    return {
        cell: axes.text(cell[-1], cell[-2], text, ha="center", va="center", fontsize=size, parse_math=False)
        for cell, text in texts.items()
        if cell[:-2] == plane
    }


def _draw_route(sheet: _Sheet, planes: Mapping[Cell, Axes], route: Route, texts: Mapping[Cell, str]) -> None:
    """The path in these planes, with its numbers and its legend."""
    from magic_algebra.views.path_drawing import HALO, Scale, draw_legend, draw_marks

    drawn = marks(route, sheet.n, planes, labelled=bool(texts))
    scale = Scale(sheet.n, sheet.cell_points, texts)
    for plane, axes in planes.items():
        for text in _write(axes, plane, texts, room=0.45 * scale.cell_points).values():
            text.set_path_effects([HALO])
        draw_marks(axes, [mark for mark in drawn if mark.cell[:-2] == plane], scale)
    draw_legend(sheet.figure, drawn)


def _first_planes(shape: Shape, most: int) -> list[Cell]:
    return list(islice(product(range(shape.order), repeat=shape.dim - 2), most))


def _plane_count(shape: Shape) -> int:
    return shape.size // shape.order**2


def _content(figure: Figure, form: str) -> bytes:
    content = io.BytesIO()
    figure.savefig(content, format=form, dpi=130)
    return content.getvalue()


def _views_of(body: Body) -> list[str]:
    """Expressions get the grid alone, and large bodies the heat map alone."""
    if not body.is_numeric:
        return ["numbers"]
    views = ["numbers", "heat map"] if body.order <= _LABELLED_ORDER else ["heat map"]
    if body.shape.size <= _PATH_CELLS:
        views.append("path")
    return views


def _shades(body: Body) -> Array:
    """The values from 0 for the lowest to 1 for the highest, plane by plane."""
    array, _ = body.scaled()
    spread = max(array.max() - array.min(), 1)
    shades: Array = ((array - array.min()) / spread).astype(float)
    return shades.reshape(-1, body.order, body.order)


def _draw_values(sheet: _Sheet, planes: Mapping[Cell, Axes], texts: Mapping[Cell, str], shades: Array | None) -> None:
    """The texts of the cells where there are any, on the heat map if there is one."""
    for number, (plane, axes) in enumerate(planes.items()):
        written = _write(axes, plane, texts, room=0.8 * sheet.cell_points)
        if shades is None:
            continue
        axes.imshow(shades[number], vmin=0, vmax=1, interpolation="nearest")
        for cell, text in written.items():
            text.set_color("white" if shades[number][cell[-2:]] < _DARK else "black")


def _draw_view(sheet: _Sheet, view: str, planes: Mapping[Cell, Axes], body: Body, texts: Mapping[Cell, str]) -> None:
    """One view of the first planes."""
    for plane, axes in planes.items():
        _frame(axes, sheet.n, f"{view}, {plane_name(plane)}" if plane else view, ruled=view != "heat map")
    if view == "path":
        _draw_route(sheet, planes, body_route(body), texts)
    else:
        _draw_values(sheet, planes, texts, _shades(body) if view == "heat map" else None)


def body_figure(body: Body, decimals: Decimals = False) -> Figure:
    """A square has its views side by side; other bodies have a row of planes for each."""
    shape, n, views = body.shape, body.order, _views_of(body)
    planes = _first_planes(shape, _MOST_PLANES)
    title = str(shape).capitalize()
    if len(planes) < _plane_count(shape):
        title += f", the first {len(planes)} planes"
    rows, columns = (1, len(views)) if body.dim == 2 else (len(views), len(planes))
    sheet = _sheet(shape, rows, columns, title)
    texts = {}
    if "numbers" in views:
        values = body.values()[: len(planes) * n * n]
        texts = {cell: pretty(value, decimals) for cell, value in zip(shape.cells(), values, strict=False)}
    for view in views:
        _draw_view(sheet, view, {plane: next(sheet.free) for plane in planes}, body, texts)
    return sheet.figure


def picture(body: Body, form: str, decimals: Decimals = False) -> bytes:
    """The content of the file that shows a body."""
    return _content(body_figure(body, decimals), form)


def _first_runs(moves: Moves, start: Cell) -> list[Run]:
    """As much of a walk as a picture can show."""
    found = []
    for run in runs(moves, start):
        found.append(run)
        if run.last.number >= _PATH_CELLS and len(found) >= _LEAST_RUNS:
            break
    return found


def _walk_planes(shape: Shape, walk: Sequence[Run]) -> list[Cell]:
    """All planes if they are few, and else those that the walk comes to first."""
    if _plane_count(shape) <= _MOST_WALK_PLANES and shape.size <= _PATH_CELLS:
        return _first_planes(shape, _MOST_WALK_PLANES)
    visited = dict.fromkeys(landing.cell[:-2] for run in walk for landing in run.written)
    most = _MOST_WALK_PLANES if shape.order <= _SMALL_ORDER else _MOST_PLANES
    return sorted(islice(visited, most))


def _walk_title(moves: Moves, walk: Sequence[Run], planes: int) -> str:
    shape, last = moves.shape, walk[-1].last.number
    parts = [f"{str(shape).capitalize()}, from {place(walk[0].written[0].cell)}"]
    if walk[-1].is_stuck:
        parts.append(f"stuck at {last:,}")
    elif last < shape.size:
        parts.append(f"the first {last:,} numbers")
        if moves.digit_rows is None:
            parts.append("stuck later")
    if planes < _plane_count(shape):
        parts.append(f"{planes} of {_plane_count(shape):,} planes")
    return "; ".join(parts)


def _walk_columns(shape: Shape, planes: int) -> int:
    """A row holds a whole cube where that is small, or one of several."""
    n = shape.order
    if (planes == n and n <= _PLANES_IN_A_ROW) or planes == n**2:
        return n
    return ceil(sqrt(planes))


def walk_figure(moves: Moves, start: Cell) -> Figure:
    """The literal walk, as far as it gets. Of a long one, the first runs."""
    shape, n = moves.shape, moves.shape.order
    walk = _first_runs(moves, start)
    planes = _walk_planes(shape, walk)
    columns = _walk_columns(shape, len(planes))
    sheet = _sheet(shape, ceil(len(planes) / columns), columns, _walk_title(moves, walk, len(planes)))
    axes_by_plane = {plane: next(sheet.free) for plane in planes}
    for axes in sheet.free:
        axes.remove()
    for plane, axes in axes_by_plane.items():
        _frame(axes, n, plane_name(plane), ruled=True)
    texts = {}
    if n <= _LABELLED_ORDER:
        texts = {landing.cell: str(landing.number) for run in walk for landing in run.written}
    _draw_route(sheet, axes_by_plane, walk_route(moves, walk), texts)
    return sheet.figure


def walk_picture(moves: Moves, start: Cell, form: str) -> bytes:
    """The content of the file that shows a walk."""
    return _content(walk_figure(moves, start), form)
