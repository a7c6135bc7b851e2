"""The path through the numbers of a body, as geometry: what a picture draws, and the key to each mark."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import floor
from operator import sub
from typing import Literal, NamedTuple

import numpy as np

from magic_algebra.core.bodies import Body
from magic_algebra.core.shapes import Cell, vector_text
from magic_algebra.jumps.modular import Vector, nearest_zero
from magic_algebra.jumps.recipes import Moves, recognise
from magic_algebra.jumps.runs import Run, runs
from magic_algebra.views.run_words import jump_name

__all__ = [
    "Key",
    "Leg",
    "Mark",
    "Piece",
    "Point",
    "Route",
    "body_route",
    "doors",
    "legend",
    "marks",
    "pieces",
    "walk_route",
]

_HALF = Fraction(1, 2)
_LABEL_ROOM = Fraction(1, 2)  # the least distance between two labels on an edge, in cells
_IN_ONE_LABEL = 2  # the most numbers


class Point(NamedTuple):
    """A place in a plane. The centres of cells are whole, so the frame runs from -1/2 to n - 1/2."""

    row: Fraction
    column: Fraction


class Piece(NamedTuple):
    """A straight part of an arrow that crosses no edge."""

    tail: Point
    head: Point


class Leg(NamedTuple):
    """A jump from one cell to another, where ``number`` stands. Legs of one ``sort`` look alike and share a name."""

    source: Cell
    target: Cell
    vector: Vector
    number: int
    sort: int
    name: str


class Route(NamedTuple):
    """A path from its first cell. If it is stuck, ``blocked`` holds the jumps that fail."""

    start: Cell
    legs: Sequence[Leg]
    blocked: Sequence[Leg] = ()


class Key(NamedTuple):
    """An entry of the legend. The form and the sort decide how its marks look."""

    form: Literal["start", "arrow", "wrap", "arrival", "departure", "blocked", "stuck"]
    sort: int
    label: str


class Mark(NamedTuple):
    """Something that is drawn at a cell. An arrow ends there, and has ``pieces``; ``leg`` is the jump it is about."""

    key: Key
    cell: Cell
    leg: Leg | None = None
    pieces: Sequence[Piece] = ()


def _crossings(x: int, step: int, n: int) -> Iterator[Fraction]:
    """The share of a step after which it crosses an edge, if it does. No step is longer than n."""
    if x + step < 0:
        yield (-_HALF - x) / step
    elif x + step >= n:
        yield (n - _HALF - x) / step


def pieces(source: Cell, vector: Vector, n: int) -> list[Piece]:
    """A jump within a plane, cut where it leaves one edge and enters the opposite one.

    >>> [(str(piece.tail.row), str(piece.head.row)) for piece in pieces((0, 1), (-1, 0), 3)]
    [('0', '-1/2'), ('5/2', '2')]
    """
    (row, column), (down, right) = source[-2:], vector[-2:]
    cuts = sorted({Fraction(0), Fraction(1), *_crossings(row, down, n), *_crossings(column, right, n)})
    found = []
    for begin, end in pairwise(cuts):
        middle = (begin + end) / 2
        top = n * floor((row + middle * down + _HALF) / n)
        left = n * floor((column + middle * right + _HALF) / n)
        tail, head = (Point(row + share * down - top, column + share * right - left) for share in (begin, end))
        found.append(Piece(tail, head))
    return found


def walk_route(moves: Moves, walk: Sequence[Run]) -> Route:
    """The route of these first runs of a walk."""
    names = [f"{jump_name(used, moves.shape.dim)} {vector_text(step)}" for used, step in enumerate(moves.step, 1)]

    def leg(source: Cell, target: Cell, number: int, used: int) -> Leg:
        return Leg(source, target, moves.step[used - 1], number, used - 1, names[used - 1])

    written = [landing for run in walk for landing in run.written]
    legs = [leg(earlier.cell, later.cell, later.number, later.used) for earlier, later in pairwise(written)]
    blocked = walk[-1].blocked if walk[-1].is_stuck else ()
    last = written[-1].cell
    return Route(written[0].cell, legs, [leg(last, taken.cell, taken.number, taken.used) for taken in blocked])


def _shortest(source: Cell, target: Cell, n: int) -> Vector:
    """The jump between two cells, which wraps only along the axes where that is shorter."""
    direct = tuple(map(sub, target, source))
    return tuple(
        min(straight, wrapped, key=abs) for straight, wrapped in zip(direct, nearest_zero(direct, n), strict=True)
    )


def body_route(body: Body) -> Route:
    """The route from the lowest number to the highest. If a recipe writes the body, the jumps have its names."""
    if recipe := recognise(body):
        return walk_route(recipe.moves, list(runs(recipe.moves, recipe.start)))
    n = body.order
    cells = [body.shape.cell(int(index)) for index in np.argsort(body.scaled()[0], axis=None, kind="stable")]
    vectors = [_shortest(source, target, n) for source, target in pairwise(cells)]
    counts = Counter(nearest_zero(vector, n) for vector in vectors)
    commonest = max(counts, key=counts.__getitem__, default=())
    legs = []
    for number, ((source, target), vector) in enumerate(zip(pairwise(cells), vectors, strict=True), 2):
        if nearest_zero(vector, n) == commonest:
            legs.append(Leg(source, target, vector, number, 0, f"commonest jump {vector_text(commonest)}"))
        else:
            legs.append(Leg(source, target, vector, number, 1, "any other jump"))
    return Route(cells[0], legs)


def _changes_plane(leg: Leg) -> bool:
    return any(leg.vector[:-2])


def _jump_marks(route: Route, n: int) -> Iterator[Mark]:
    yield Mark(Key("start", 0, "start"), route.start)
    for leg in route.legs:
        if _changes_plane(leg):
            yield Mark(Key("arrival", leg.sort, f"{leg.name}, from another plane"), leg.target, leg)
        else:
            yield Mark(Key("arrow", leg.sort, leg.name), leg.target, leg, pieces(leg.source, leg.vector, n))
    for leg in route.blocked:
        is_arrow = any(leg.vector) and not _changes_plane(leg)
        key = Key("blocked", leg.sort, f"{leg.name}, blocked by {leg.number}")
        yield Mark(key, leg.target, leg, pieces(leg.source, leg.vector, n) if is_arrow else ())
    if route.blocked:
        yield Mark(Key("stuck", 0, "stuck here"), route.blocked[0].source)


def doors(arrow: Mark) -> tuple[Point, Point]:
    """Where an arrow that wraps first leaves its plane, and where it last enters."""
    return arrow.pieces[0].head, arrow.pieces[-1].tail


def _wrap_labels(arrows: Sequence[Mark]) -> Iterator[Mark]:
    """A label for each arrow of one plane that wraps, unless too many others cross the edge close by."""
    wrapping = [arrow for arrow in arrows if len(arrow.pieces) > 1]
    uses = Counter(door for arrow in wrapping for door in doors(arrow))

    def has_room(door: Point) -> bool:
        distances = (abs(door.row - other.row) + abs(door.column - other.column) for other in uses if other != door)
        return uses[door] <= _IN_ONE_LABEL and all(distance >= _LABEL_ROOM for distance in distances)

    key = Key("wrap", 0, "at an edge: the number that the arrow leads to")
    return (arrow._replace(key=key) for arrow in wrapping if all(map(has_room, doors(arrow))))


def _labels(route: Route, drawn: Sequence[Mark], planes: Collection[Cell]) -> Iterator[Mark]:
    """The signposts that lead over an edge, or to another plane."""
    for plane in planes:
        yield from _wrap_labels([mark for mark in drawn if mark.key.form == "arrow" and mark.cell[:-2] == plane])
    for leg in route.legs:
        if _changes_plane(leg) and leg.source[:-2] in planes:
            yield Mark(Key("departure", 0, "the plane of the next number"), leg.source, leg)


def marks(route: Route, n: int, planes: Collection[Cell], labelled: bool) -> list[Mark]:
    """All that is drawn of a route in these planes. Where the cells are ``labelled``, so are wraps and departures."""
    drawn = [mark for mark in _jump_marks(route, n) if mark.cell[:-2] in planes]
    return [*drawn, *_labels(route, drawn, planes)] if labelled else drawn


def legend(drawn: Sequence[Mark]) -> list[Key]:
    """A key for each sort of mark that is drawn, and no other: the start, the jumps in their order, and the rest."""
    ranks = {"start": 0, "arrow": 1, "arrival": 1, "departure": 2, "wrap": 3, "stuck": 4, "blocked": 5}
    return sorted({mark.key for mark in drawn}, key=lambda key: (ranks[key.form], key.sort, key.form))
