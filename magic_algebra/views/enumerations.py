"""Counts, and long lists of bodies written at the speed of the search."""

import json
from collections.abc import Callable

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.kinds import describe
from magic_algebra.core.shapes import cell_name
from magic_algebra.core.values import plural, show
from magic_algebra.search.classroom import Event
from magic_algebra.search.enumeration import Count
from magic_algebra.search.problems import Problem
from magic_algebra.views.documents import Document, Json, Paragraph, count_json

__all__ = ["batch_writer", "count_document", "count_result_json", "event_line"]


def count_document(count: Count) -> Document:
    """A partial count always says that it is."""
    bodies = describe(count.shape, count.kinds)
    if not count.complete and not count.done:
        return [Paragraph("Partial count: the time ran out before any part was done.", "open")]
    if not count.complete:
        return [
            Paragraph(
                f"Partial count: at least {count.count:,} {bodies}, from {count.done:,} of {count.parts:,} parts.",
                "open",
            )
        ]
    return [
        Paragraph(f"There are {count.count:,} {bodies} on these numbers.", "yes"),
        Paragraph(f"Up to rotation and reflection, that is {plural(count.classes or 0, 'class')}."),
        Paragraph(f"Evidence: exhaustive, by {count.method}.", "aside"),
    ]


def count_result_json(count: Count) -> Json:
    """The same for programs."""
    about = {"order": count.shape.order, "dim": count.shape.dim, "method": count.method}
    return about | {"count": str(count.count), "classes": count_json(count.classes), "complete": count.complete}


def batch_writer(problem: Problem, form: str, decimals: bool) -> Callable[[Array], str]:
    """Writes rows of places as text grids, as JSON Lines, or as CSV with one body to a line."""
    shape, n = problem.shape, problem.shape.order
    texts = [show(x, decimals) for x in problem.numbers]
    if form == "json":
        template = json.dumps({"cells": shape.nest(["@"] * shape.size)}, separators=(",", ":")) + "\n"
    elif form == "csv":
        template = ",".join("@" * shape.size) + "\n"
    else:
        texts = [text.rjust(max(map(len, texts))) for text in texts] if len(texts) < 1000 else texts
        plane = (" ".join("@" * n) + "\n") * n
        template = "\n".join([plane] * (shape.size // n**2)) + "\n" * (shape.dim - 1)
    opening, *afters = template.split("@")
    pieces = list(zip([opening, *[""] * (shape.size - 1)], afters, strict=True))
    sorts = list(dict.fromkeys(pieces))
    tokens = np.array([[before + text + after for text in texts] for before, after in sorts], dtype=bytes)
    sort_of = np.array([sorts.index(piece) for piece in pieces])
    return lambda places: tokens[sort_of, places].tobytes().replace(b"\0", b"").decode()


def event_line(event: Event, problem: Problem) -> str:
    """One move of the classroom algorithm."""
    what = f"{show(event.number)} in {cell_name(event.cell)}"
    if event.what == "found":
        return "found " + problem.shape.inline([show(x) for x in event.filled.values()])
    return {
        "place": f"place {what}",
        "wrong": f"place {what}, undo: {event.why}",
        "retreat": f"retreat: take back {what}",
    }[event.what]
