"""The marks of a path, and their legend, drawn with matplotlib. Sizes are in cells unless they say otherwise."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil, hypot
from typing import Any, Literal, NamedTuple, TypeAlias

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke

from magic_algebra.core.shapes import Cell
from magic_algebra.views.documents import plane_name
from magic_algebra.views.paths import Key, Mark, Piece, Point, doors, legend

__all__ = ["HALO", "Scale", "draw_legend", "draw_marks"]

_XY: TypeAlias = tuple[float, float]
_Dashes: TypeAlias = tuple[float, Sequence[float]]  # an offset, then lengths of ink and gaps
_Look: TypeAlias = dict[str, Any]  # keywords for a Line2D

HALO = withStroke(linewidth=2.5, foreground="white")  # keeps a text legible where an arrow crosses it
_COLOURS = ("#1f6fb2", "#d1495b", "#2a8c55", "#8a4fbf", "#c77c02", "#0f9aa8", "#7a5230", "#d45fb0")
_OUTLINES = ("o", "s", "D", "h", "p", "^", "v", "<", ">", "8")
_START, _TAG = "#ffe9a8", "0.25"
_CLEARANCE = 0.3  # between the end of an arrow and the centre of a cell that shows a number
_LEAST_SYMBOL_POINTS = 9
_HEAD_POINTS = 8
_LEGEND_SYMBOL_POINTS = 16
_LEGEND_CHARACTERS_AN_INCH = 13
_HANDLE_CHARACTERS = 9


class Scale(NamedTuple):
    """The order, the side of a cell in points, and what the cells show for each number of the path."""

    n: int
    cell_points: float
    texts: Mapping[Cell, str]

    @property
    def line_points(self) -> float:
        """The width of an arrow."""
        return min(1.6, max(0.7, self.cell_points / 20))


def _colour(key: Key) -> str:
    return _COLOURS[key.sort % len(_COLOURS)]


def _dashes(key: Key) -> _Dashes:
    """The move is solid. A breakmove is dashed, with one more dot for each before it."""
    if key.form == "blocked":
        return (0, (1, 1.5))
    if key.sort == 0:
        return (0, ())
    return (0, (3, 1.2, *(0.8, 1.2) * (key.sort - 1)))


def _symbol(key: Key, points: float) -> _Look:
    """How the cell of a mark looks, in a picture and in its legend alike."""
    hollow = {"markerfacecolor": "none", "markeredgewidth": min(1.4, points / 10)}
    match key.form:
        case "start":
            return {"marker": "s", "markersize": points, "color": _START, "markeredgewidth": 0, "zorder": 0}
        case "stuck":
            return {"marker": "s", "markersize": 0.85 * points, "color": "black", **hollow}
        case "blocked":
            return {"marker": "x", "markersize": 0.6 * points, "color": _colour(key), "alpha": 0.6, **hollow}
        case "arrival":
            outline = _OUTLINES[key.sort % len(_OUTLINES)]
            size = 0.5 if outline == "D" else 0.58
            return {"marker": outline, "markersize": size * points, "color": _colour(key), **hollow}
        case "wrap":
            return {"marker": "$12$", "markersize": 0.65 * points, "color": _TAG, "markeredgewidth": 0}
        case "departure":
            return {"marker": r"$\rightarrow$", "markersize": 0.65 * points, "color": _TAG, "markeredgewidth": 0}
        case "arrow":
            return {"color": _colour(key)}


def _xy(point: Point) -> _XY:
    return float(point.column), float(point.row)


def _along(origin: _XY, direction: _XY, distance: float) -> _XY:
    return origin[0] + distance * direction[0], origin[1] + distance * direction[1]


def _direction(piece: Piece) -> _XY:
    right, down = float(piece.head.column - piece.tail.column), float(piece.head.row - piece.tail.row)
    length = hypot(right, down)
    return right / length, down / length


def _arrowhead(tip: _XY, direction: _XY, length: float) -> list[_XY]:
    base, across = _along(tip, direction, -length), (-direction[1], direction[0])
    return [tip, _along(base, across, 0.4 * length), _along(base, across, -0.4 * length)]


def _head_length(key: Key, scale: Scale) -> float:
    """Heads shrink with the cells. Without numbers, those of breakmoves do not, or they would be lost."""
    full = _HEAD_POINTS / scale.cell_points
    if scale.texts:
        return min(full, 0.28)
    return min(full, 0.6) if key.sort == 0 else full


def _draw_arrows(axes: Axes, key: Key, arrows: Sequence[Sequence[Piece]], scale: Scale) -> None:
    """An arrow has a head where it ends, and another where it first leaves the square."""
    clearance = _CLEARANCE if scale.texts else 0
    head_length = _head_length(key, scale)
    lines, heads = [], []
    for pieces in arrows:
        direction = _direction(pieces[0])
        parts = [[_xy(piece.tail), _xy(piece.head)] for piece in pieces]
        parts[0][0] = _along(parts[0][0], direction, clearance)
        parts[-1][1] = _along(parts[-1][1], direction, -clearance)
        for index in {0, len(parts) - 1}:
            heads.append(_arrowhead(parts[index][1], direction, head_length))
            parts[index][1] = _along(parts[index][1], direction, -head_length / 2)
        lines += parts
    colour = _colour(key)
    shafts = LineCollection(lines, colors=colour, linestyles=[_dashes(key)], linewidths=scale.line_points)
    shafts.set_label(key.label)
    axes.add_collection(shafts, autolim=False)
    axes.add_collection(PolyCollection(heads, facecolors=colour, linewidths=0, zorder=2, clip_on=False), autolim=False)


def _label_wraps(axes: Axes, drawn: Sequence[Mark], scale: Scale) -> None:
    """Write outside the frame, where an arrow leaves and where it enters, the number that it leads to."""
    texts_by_point = defaultdict(list)
    for mark in drawn:
        for door in doors(mark):
            texts_by_point[_xy(door)].append(scale.texts[mark.cell])
    for (x, y), texts in texts_by_point.items():
        right, down = ((value >= scale.n - 0.5) - (value <= -0.5) for value in (x, y))
        axes.annotate(
            ("\n" if right else ",").join(texts),
            (x, y),
            xytext=(2 * right, -2 * down),
            textcoords="offset points",
            ha=("right", "center", "left")[right + 1],
            va=("bottom", "center", "top")[down + 1],
            fontsize=min(8, scale.cell_points / max(4, *map(len, texts))),
            color=_TAG,
            annotation_clip=False,
            parse_math=False,
            label=drawn[0].key.label,
        )


def _label_departures(axes: Axes, drawn: Sequence[Mark], scale: Scale) -> None:
    """Write under a number the plane in which the path goes on."""
    for mark in drawn:
        if mark.leg is None:
            continue
        row, column = mark.cell[-2:]
        tag = f"→ {plane_name(mark.leg.target[:-2])}"
        size = min(9, 1.6 * scale.cell_points / len(tag))
        text = axes.text(column, row + 0.39, tag, ha="center", va="center", fontsize=size, color=_TAG)
        text.set(label=mark.key.label, path_effects=[HALO])


def _draw_alike(axes: Axes, key: Key, alike: Sequence[Mark], scale: Scale) -> None:
    if arrows := [mark.pieces for mark in alike if mark.pieces]:
        _draw_arrows(axes, key, arrows, scale)
    if key.form != "arrow":
        columns, rows = [mark.cell[-1] for mark in alike], [mark.cell[-2] for mark in alike]
        look = _symbol(key, max(scale.cell_points, _LEAST_SYMBOL_POINTS))
        axes.plot(columns, rows, linestyle="none", clip_on=False, label=key.label, **look)


def draw_marks(axes: Axes, drawn: Sequence[Mark], scale: Scale) -> None:
    """Draw the marks of one plane. Each artist bears the label of its key."""
    for key in legend(drawn):
        alike = [mark for mark in drawn if mark.key == key]
        if key.form == "wrap":
            _label_wraps(axes, alike, scale)
        elif key.form == "departure":
            _label_departures(axes, alike, scale)
        else:
            _draw_alike(axes, key, alike, scale)


def _handle(example: Mark) -> Line2D:
    """What the legend shows for the marks that are like this one."""
    key = example.key
    is_line = example.pieces and key.form != "wrap"
    line: _Dashes | Literal["none"] = _dashes(key) if is_line else "none"
    return Line2D([], [], linestyle=line, label=key.label, **_symbol(key, _LEGEND_SYMBOL_POINTS))


def draw_legend(figure: Figure, drawn: Sequence[Mark]) -> None:
    """Put the keys under the figure, in as many columns as fit, and make the figure taller to hold them."""
    examples = {mark.key: mark for mark in reversed(drawn)}
    keys = legend(drawn)
    if not keys:
        return
    characters = max(len(key.label) for key in keys) + _HANDLE_CHARACTERS
    columns = max(1, int(figure.get_figwidth() * _LEGEND_CHARACTERS_AN_INCH) // characters)
    rows = ceil(len(keys) / columns)
    figure.set_figheight(figure.get_figheight() + 0.27 * rows)
    handles = [_handle(examples[key]) for key in keys]
    figure.legend(handles=handles, loc="outside lower center", ncols=columns, frameon=False, handlelength=3)
