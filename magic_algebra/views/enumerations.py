"""Counts, and long lists of bodies written at the speed of the search."""

import json
from collections.abc import Callable

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.kinds import describe
from magic_algebra.core.shapes import Shape, cell_name
from magic_algebra.core.values import plural, show
from magic_algebra.search.classroom import Event
from magic_algebra.search.enumeration import Count
from magic_algebra.search.problems import Problem
from magic_algebra.views.documents import Document, Json, Paragraph, count_json
from magic_algebra.views.wording.search import wrong_sum_text

__all__ = ["batch_writer", "count_document", "count_result_json", "event_line"]

_ALIGNED_NUMBERS = 1000


def count_document(count: Count) -> Document:
    """A partial count always says that it is."""
    bodies = describe(count.shape, count.kinds)
    if not count.complete and not count.done:
        return [Paragraph("Partial count: the time ran out before any part was done.", "open")]
    if not count.complete:
        parts = f"{count.done:,} of {count.parts:,} parts"
        return [Paragraph(f"Partial count: at least {count.count:,} {bodies}, from {parts}.", "open")]
    return [
        Paragraph(f"There are {count.count:,} {bodies} on these numbers.", "yes"),
        Paragraph(f"Up to rotation and reflection, that is {plural(count.classes or 0, 'class')}."),
        Paragraph(f"Evidence: exhaustive, by {count.method}.", "aside"),
    ]


def count_result_json(count: Count) -> Json:
    """The same for programs."""
    about = {"order": count.shape.order, "dim": count.shape.dim, "method": count.method}
    return about | {"count": str(count.count), "classes": count_json(count.classes), "complete": count.complete}


def _template(shape: Shape, form: str) -> str:
    """One body as it is written, with @ for each cell."""
    if form == "json":
        return json.dumps({"cells": shape.nest(["@"] * shape.size)}, separators=(",", ":")) + "\n"
    if form == "csv":
        return ",".join("@" * shape.size) + "\n"
    n = shape.order
    plane = (" ".join("@" * n) + "\n") * n
    return "\n".join([plane] * (shape.size // n**2)) + "\n" * (shape.dim - 1)


def batch_writer(problem: Problem, form: str, decimals: bool) -> Callable[[Array], str]:
    """Writes rows of places as text grids, as JSON Lines, or as CSV with one body to a line.

    Each number is spelled beforehand in each setting that a cell can have, so that writing is one look-up.
    """
    texts = [show(x, decimals) for x in problem.numbers]
    if form not in ("json", "csv") and len(texts) < _ALIGNED_NUMBERS:
        width = max(map(len, texts), default=0)
        texts = [text.rjust(width) for text in texts]
    opening, *afters = _template(problem.shape, form).split("@")
    around_cells = [(opening, afters[0]), *(("", after) for after in afters[1:])]
    settings = list(dict.fromkeys(around_cells))
    tokens = np.array([[before + text + after for text in texts] for before, after in settings], dtype=bytes)
    setting_of = np.array([settings.index(around) for around in around_cells])
    return lambda places: tokens[setting_of, places].tobytes().replace(b"\0", b"").decode()


def event_line(event: Event, problem: Problem) -> str:
    """One move of the classroom algorithm."""
    if event.what == "found":
        return "found " + problem.shape.inline([show(x) for x in event.filled.values()])
    placement = f"{show(event.number)} in {cell_name(event.cell)}"
    if event.what == "retreat":
        return f"retreat: take back {placement}"
    if event.why:
        return f"place {placement}, undo: {wrong_sum_text(event.why)}"
    return f"place {placement}"
