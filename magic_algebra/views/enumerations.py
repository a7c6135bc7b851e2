"""Counts, and long lists of bodies written at the speed of the search."""

import json
from collections.abc import Callable, Sequence

import numpy as np

from magic_algebra.core import limits
from magic_algebra.core.bodies import Array
from magic_algebra.core.forms import Rational
from magic_algebra.core.kinds import describe
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import Decimals, plural, pretty, show
from magic_algebra.language.domain import BodiesOf
from magic_algebra.search.counts import Count
from magic_algebra.views.documents import Document, Json, Paragraph, Table, count_json, csv_delimiter
from magic_algebra.views.wording.cones import WORD_OF_NORMALIZ

__all__ = ["batch_writer", "count_document", "count_result_json", "tally_csv"]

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


def _tally_rows(count: Count, decimals: Decimals) -> dict[str, int]:
    """The values as text, in ascending order."""
    tally = count.tally or {}
    rows = {str(x).lower() if isinstance(x, bool) else show(x, decimals): times for x, times in tally.items()}
    return rows | {"undefined": count.undefined} if count.undefined else rows


def _tally_blocks(count: Count, decimals: Decimals) -> Document:
    rows = [(pretty(value, decimals), f"{times:,}") for value, times in _tally_rows(count, decimals).items()]
    if not rows:
        return []
    name, counted = pretty(str(count.tallied)), f"{count.shape.noun}s" if count.complete else "at least"
    if len(name) <= _HEADER_LENGTH:
        return [Table((name, counted), rows)]
    return [Paragraph(f"By the value of {name}:"), Table(("value", counted), rows)]


def _evidence(count: Count) -> Paragraph:
    if count.evidence == "solver":
        return Paragraph(f"Evidence: solver, by a formula that is {WORD_OF_NORMALIZ}. --formula shows it.", "aside")
    return Paragraph(f"Evidence: exhaustive, by {count.method}.", "aside")


def count_document(count: Count, decimals: Decimals = False) -> Document:
    """A partial count always says that it is."""
    if not count.complete and not count.done:
        return [Paragraph("Partial count: the time ran out before any part was done.", "open")]
    if not count.complete:
        return [_verdict(count), *_tally_blocks(count, decimals)]
    return [_verdict(count), _classes_line(count.classes), *_tally_blocks(count, decimals), _evidence(count)]


def count_result_json(count: Count, decimals: Decimals = False) -> Json:
    """The same for programs."""
    about: Json = {"order": count.shape.order, "dim": count.shape.dim, "method": count.method}
    about |= {"count": str(count.count), "classes": count_json(count.classes), "complete": count.complete}
    about["evidence"] = count.evidence
    if count.tallied is None:
        return about
    tally = {value: str(times) for value, times in _tally_rows(count, decimals).items()}
    return about | {"tallied": count.tallied, "tally": tally}


def tally_csv(count: Count, decimals: Decimals) -> list[str]:
    """A header, and a line for each value."""
    rows = [(pretty(value, decimals), str(times)) for value, times in _tally_rows(count, decimals).items()]
    return [csv_delimiter(decimals).join(row) + "\n" for row in [("value", "count"), *rows]]


def _template(shape: Shape, form: str, decimals: Decimals) -> str:
    """One body as it is written, with @ for each cell."""
    if form == "json":
        return json.dumps({"cells": shape.nest(["@"] * shape.size)}, separators=(",", ":")) + "\n"
    if form == "csv":
        return csv_delimiter(decimals).join("@" * shape.size) + "\n"
    n = shape.order
    plane = (" ".join("@" * n) + "\n") * n
    return "\n".join([plane] * (shape.size // n**2)) + "\n" * (shape.dim - 1)


def batch_writer(shape: Shape, numbers: Sequence[Rational], form: str, decimals: Decimals) -> Callable[[Array], str]:
    """Writes rows of places among the numbers as text grids, as JSON Lines, or as CSV with one body to a line."""
    spell = show if form == "json" else pretty
    template = _template(shape, form, decimals)
    is_aligned = form == "text" and len(numbers) < _ALIGNED_NUMBERS
    if len(numbers) <= limits.NUMBERS.most:
        texts = [spell(x, decimals) for x in numbers]
        width = max(map(len, texts), default=0) if is_aligned else 0
        return _spelling(template, [text.rjust(width) for text in texts])

    def write(places: Array) -> str:
        used, among_them = np.unique(places, return_inverse=True)
        texts = [spell(numbers[place], decimals) for place in used.tolist()]
        return _spelling(template, texts)(among_them.reshape(places.shape))

    return write


def _spelling(template: str, texts: Sequence[str]) -> Callable[[Array], str]:
    """Each number is spelled beforehand in each setting that a cell can have, so that writing is one look-up."""
    opening, *afters = template.split("@")
    around_cells = [(opening, afters[0]), *(("", after) for after in afters[1:])]
    settings = list(dict.fromkeys(around_cells))
    tokens = np.array([[before + text + after for text in texts] for before, after in settings], dtype=bytes)
    setting_of = np.array([settings.index(around) for around in around_cells])
    return lambda places: tokens[setting_of, places].tobytes().replace(b"\0", b"").decode()
