"""Counts, and long lists of bodies written at the speed of the search."""

import json
from collections.abc import Callable, Sequence

import numpy as np

from magic_algebra.core import limits
from magic_algebra.core.bodies import Array
from magic_algebra.core.forms import Rational
from magic_algebra.core.kinds import describe
from magic_algebra.core.shapes import Shape, cell_name
from magic_algebra.core.values import plural, pretty, show
from magic_algebra.language.domain import BodiesOf
from magic_algebra.search.classroom import Event
from magic_algebra.search.counts import Count
from magic_algebra.search.problems import Problem
from magic_algebra.views.documents import Document, Json, Paragraph, Table, count_json
from magic_algebra.views.wording.search import wrong_sum_text

__all__ = ["batch_writer", "count_document", "count_result_json", "event_line", "tally_csv"]

_ALIGNED_NUMBERS = 1000
_HEADER_LENGTH = 40


def _bodies(count: Count) -> str:
    """What was counted. A set of numbers with nothing else is not spelled out again."""
    domain = count.domain
    if domain is None or (domain.numbers is not None and domain.distinct and not domain.givens and not domain.where):
        return describe(count.shape, count.kinds) + (" on these numbers" if count.complete else "")
    return str(BodiesOf(domain))


def _verdict(count: Count) -> Paragraph:
    bodies = _bodies(count)
    if not count.complete:
        parts = f"{count.done:,} of {count.parts:,} parts"
        return Paragraph(f"Partial count: at least {count.count:,} {bodies}, from {parts}.", "open")
    if count.count == 1:
        one = describe(count.shape, count.kinds, plural=False)
        return Paragraph(f"There is 1 {bodies.replace(describe(count.shape, count.kinds), one, 1)}.", "yes")
    return Paragraph(f"There are {count.count:,} {bodies}.", "yes")


def _classes_line(classes: int | None) -> Paragraph:
    if classes is None:
        return Paragraph("Their classes under rotation and reflection were not counted: that would take too long.")
    return Paragraph(f"Up to rotation and reflection, that is {plural(classes, 'class')}.")


def _tally_rows(count: Count, decimals: bool) -> dict[str, int]:
    """The values as text, in ascending order."""
    tally = count.tally or {}
    rows = {str(x).lower() if isinstance(x, bool) else show(x, decimals): times for x, times in tally.items()}
    return rows | {"undefined": count.undefined} if count.undefined else rows


def _tally_blocks(count: Count, decimals: bool) -> Document:
    rows = [(pretty(value), f"{times:,}") for value, times in _tally_rows(count, decimals).items()]
    if not rows:
        return []
    name, counted = pretty(str(count.tallied)), f"{count.shape.noun}s" if count.complete else "at least"
    if len(name) <= _HEADER_LENGTH:
        return [Table((name, counted), rows)]
    return [Paragraph(f"By the value of {name}:"), Table(("value", counted), rows)]


def count_document(count: Count, decimals: bool = False) -> Document:
    """A partial count always says that it is."""
    if not count.complete and not count.done:
        return [Paragraph("Partial count: the time ran out before any part was done.", "open")]
    if not count.complete:
        return [_verdict(count), *_tally_blocks(count, decimals)]
    evidence = Paragraph(f"Evidence: exhaustive, by {count.method}.", "aside")
    return [_verdict(count), _classes_line(count.classes), *_tally_blocks(count, decimals), evidence]


def count_result_json(count: Count, decimals: bool = False) -> Json:
    """The same for programs."""
    about: Json = {"order": count.shape.order, "dim": count.shape.dim, "method": count.method}
    about |= {"count": str(count.count), "classes": count_json(count.classes), "complete": count.complete}
    if count.tallied is None:
        return about
    tally = {value: str(times) for value, times in _tally_rows(count, decimals).items()}
    return about | {"tallied": count.tallied, "tally": tally}


def tally_csv(count: Count, decimals: bool) -> list[str]:
    """A header, and a line for each value."""
    return ["value,count\n", *(f"{value},{times}\n" for value, times in _tally_rows(count, decimals).items())]


def _template(shape: Shape, form: str) -> str:
    """One body as it is written, with @ for each cell."""
    if form == "json":
        return json.dumps({"cells": shape.nest(["@"] * shape.size)}, separators=(",", ":")) + "\n"
    if form == "csv":
        return ",".join("@" * shape.size) + "\n"
    n = shape.order
    plane = (" ".join("@" * n) + "\n") * n
    return "\n".join([plane] * (shape.size // n**2)) + "\n" * (shape.dim - 1)


def batch_writer(shape: Shape, numbers: Sequence[Rational], form: str, decimals: bool) -> Callable[[Array], str]:
    """Writes rows of places among the numbers as text grids, as JSON Lines, or as CSV with one body to a line."""
    is_aligned = form == "text" and len(numbers) < _ALIGNED_NUMBERS
    if len(numbers) <= limits.NUMBERS.most:
        texts = [show(x, decimals) for x in numbers]
        width = max(map(len, texts), default=0) if is_aligned else 0
        return _spelling(shape, [text.rjust(width) for text in texts], form)

    def write(places: Array) -> str:
        used, among_them = np.unique(places, return_inverse=True)
        texts = [show(numbers[place], decimals) for place in used.tolist()]
        return _spelling(shape, texts, form)(among_them.reshape(places.shape))

    return write


def _spelling(shape: Shape, texts: Sequence[str], form: str) -> Callable[[Array], str]:
    """Each number is spelled beforehand in each setting that a cell can have, so that writing is one look-up."""
    opening, *afters = _template(shape, form).split("@")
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
