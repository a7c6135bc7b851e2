"""A body as a picture: the grid, a heat map, and the path through its numbers, plane by plane."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from magic_algebra.core import limits
from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.errors import InputError
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.values import pretty
from magic_algebra.views.documents import plane_name

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.lines import Line2D

__all__ = ["picture", "require_picture"]

_FORMS = ("png", "svg", "pdf")
_LABELLED_ORDER = 20
_PATH_CELLS = 1_000
_MOST_PLANES = 9
_MOVE, _BREAK = "#1f6fb2", "#d1495b"
_DARK = 0.55  # on a lower shade of the heat map, numbers are white


def require_picture(path: Path, shape: Shape) -> str:
    """The format that a file name asks for. Refuses what cannot be drawn."""
    if (form := path.suffix.lower()[1:]) not in _FORMS:
        raise InputError(f"--plot writes PNG, SVG or PDF: end the file name in .png, .svg or .pdf, not {path.name!r}")
    limits.PLOT_CELLS.require(shape.size)
    try:
        import matplotlib  # noqa: F401 (only to see that it is there)
    except ImportError:
        raise InputError('--plot needs matplotlib: in the project folder, run pip install ".[plot]"') from None
    return form


def _numbers(axes: Axes, texts: Array, inks: Array | str) -> None:
    """Write the texts into their cells, in one colour or each in its own."""
    n = len(texts)
    size = min(18, 250 / n / max(2, *map(len, texts.flat)) * 1.15)
    colours = np.broadcast_to(inks, texts.shape)
    for (i, j), text in np.ndenumerate(texts):
        axes.text(j, i, text, ha="center", va="center", fontsize=size, color=colours[i, j], parse_math=False, zorder=1)


def _frame(axes: Axes, n: int, title: str, ruled: bool) -> None:
    axes.set(xlim=(-0.5, n - 0.5), ylim=(n - 0.5, -0.5), xticks=[], yticks=[], aspect="equal", title=title)
    if ruled:
        edges = np.arange(n - 1) + 0.5
        axes.hlines(edges, -0.5, n - 0.5, color="0.8", linewidth=0.6)
        axes.vlines(edges, -0.5, n - 0.5, color="0.8", linewidth=0.6)


def _point(cell: Cell) -> tuple[int, int]:
    """Where a cell lies in its plane: the column is x, and the row is y."""
    return cell[-1], cell[-2]


def _arrow(axes: Axes, n: int, source: Cell, target: Cell, is_move: bool) -> None:
    style = {
        "color": _MOVE if is_move else _BREAK,
        "linestyle": "-" if is_move else "--",
        "arrowstyle": "-|>",
        "linewidth": min(1.4, 8 / n),
        "shrinkA": 30 / n,
        "shrinkB": 30 / n,
        "mutation_scale": min(11, 70 / n),
    }
    axes.annotate("", _point(target), _point(source), arrowprops=style)


def _arrival(axes: Axes, n: int, target: Cell, is_move: bool) -> None:
    """Mark a cell that is reached from another plane."""
    marker, colour = ("o", _MOVE) if is_move else ("s", _BREAK)
    axes.plot(*_point(target), marker=marker, fillstyle="none", markersize=110 / n, color=colour)


def _path(planes: Sequence[Axes], body: Body) -> None:
    """Arrows from each number to the next. The commonest jump is the move; all others are breakmoves."""
    n, shape = body.order, body.shape
    ascending = np.argsort(body.scaled()[0], axis=None, kind="stable")
    legs = list(pairwise(shape.cell(int(index)) for index in ascending))
    jumps = [tuple((y - x) % n for x, y in zip(source, target, strict=True)) for source, target in legs]
    move = Counter(jumps).most_common(1)[0][0] if jumps else ()
    for (source, target), jump in zip(legs, jumps, strict=True):
        plane = shape.index(target[:-2])
        if plane >= len(planes):
            continue
        if source[:-2] == target[:-2]:
            _arrow(planes[plane], n, source, target, is_move=jump == move)
        else:
            _arrival(planes[plane], n, target, is_move=jump == move)


def _legend(dim: int) -> list[Line2D]:
    from matplotlib.lines import Line2D

    keys = [
        Line2D([], [], color=_MOVE, label="move (the commonest jump)"),
        Line2D([], [], color=_BREAK, ls="--", label="breakmove (any other)"),
    ]
    if dim > 2:
        keys.append(
            Line2D([], [], color="0.3", marker="o", fillstyle="none", ls="", label="reached from another plane")
        )
    return keys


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


def _draw_view(view: str, planes: Sequence[Axes], body: Body, texts: Array | None) -> None:
    """One view of the first planes, with the texts of their cells where there are any."""
    n = body.order
    shades = _shades(body) if view == "heat map" else None
    for number, axes in enumerate(planes):
        inks: Array | str = "0.6" if view == "path" else "black"
        if shades is not None:
            axes.imshow(shades[number], vmin=0, vmax=1, interpolation="nearest")
            inks = np.where(shades[number] < _DARK, "white", "black")
        plane = plane_name(body.shape.cell(number * n * n)[:-2])
        _frame(axes, n, f"{view}, {plane}" if plane else view, ruled=shades is None)
        if texts is not None:
            _numbers(axes, texts[number], inks)
    if view == "path":
        _path(planes, body)


def picture(body: Body, form: str, decimals: bool = False) -> bytes:
    """The file's content. A square has its views side by side; other bodies have a row of planes for each."""
    from matplotlib.figure import Figure

    n, views = body.order, _views_of(body)
    all_planes = body.shape.size // n**2
    planes = min(all_planes, _MOST_PLANES)
    rows, columns = (1, len(views)) if body.dim == 2 else (len(views), planes)
    figure = Figure(figsize=(3.6 * columns + 0.2, 3.7 * rows + 0.7), layout="constrained")
    axes_by_view = figure.subplots(rows, columns, squeeze=False).reshape(len(views), planes)
    texts = None
    if "numbers" in views:
        texts = np.array([pretty(x, decimals) for x in body.values()[: planes * n * n]]).reshape(planes, n, n)
    for view, axes in zip(views, axes_by_view, strict=True):
        _draw_view(view, list(axes), body, texts)
    if "path" in views:
        figure.legend(handles=_legend(body.dim), loc="outside lower center", ncols=3, frameon=False)
    title = str(body.shape).capitalize()
    figure.suptitle(f"{title}, the first {planes} planes" if planes < all_planes else title)
    content = io.BytesIO()
    figure.savefig(content, format=form, dpi=130)
    return content.getvalue()
