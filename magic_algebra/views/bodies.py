"""Single bodies: built, checked, or written as CSV."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.kinds import describe
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import cell_name
from magic_algebra.core.sums import first_sum
from magic_algebra.core.values import COMMA, Decimals, Value, is_rational, listing, pretty, show
from magic_algebra.formats.decimals import unmistakable
from magic_algebra.properties.checking import Profile, Report
from magic_algebra.properties.traits import HIGHEST_POWER
from magic_algebra.views.documents import (
    Document,
    Figures,
    Json,
    Paragraph,
    Table,
    cells_json,
    csv_delimiter,
    place_json,
)
from magic_algebra.views.jumps import recipe_blocks, recipe_json

if TYPE_CHECKING:
    from magic_algebra.constructions.constructing import Construction
    from magic_algebra.properties.each import Checked

__all__ = [
    "checked_document",
    "construction_document",
    "construction_json",
    "csv_lines",
    "matrix_json",
    "particulars_json",
    "profile_json",
    "report_document",
    "report_json",
]

_SHOWN_LINES = 20
_CANONICAL_CELLS = 150
_LONG_SUM = 40


def _csv_cell(value: Value, decimals: Decimals) -> str:
    """An expression that a spreadsheet would take for a formula is put in brackets."""
    text = show(value, decimals)
    if decimals == COMMA:
        text = unmistakable(text.replace(".", ","))
    return f"({text})" if text[0] == "-" and not is_rational(value) else text


def csv_lines(body: Body, decimals: Decimals = False) -> Iterator[str]:
    """A row to a line."""
    limits.WRITTEN_CELLS.require(body.shape.size)
    values, n = body.values(), body.order
    if n == 1:
        decimals = bool(decimals)  # a lone 2,5 would read back as two cells
    delimiter = csv_delimiter(decimals)
    for first in range(0, len(values), n):
        yield delimiter.join(_csv_cell(x, decimals) for x in values[first : first + n]) + "\n"


def construction_document(result: Construction, explain: bool = False, decimals: Decimals = False) -> Document:
    """The body under one line that says what it is."""
    if result.body is None:
        return [Paragraph(result.reason, "no" if result.status == "none" else "open")]
    what = f"Built and verified: {describe(result.shape, result.kinds, plural=False)}."
    line_sum = pretty(first_sum(result.body), decimals)
    about = f"Method: {result.method}."
    if len(line_sum) < _LONG_SUM:
        about = f"Line sum: {line_sum}. {about}"
    return [
        Paragraph(what, "yes"),
        Paragraph(about),
        Figures([Figure.of(result.body, decimals=decimals)]),
        Paragraph(result.explanation if explain else ""),
    ]


def construction_json(result: Construction, explain: bool = False, decimals: Decimals = False) -> Json:
    """The same for programs."""
    found: Json = {"status": result.status, "order": result.shape.order, "dim": result.shape.dim}
    if result.body is None:
        return found | {"reason": result.reason}
    found |= {
        "method": result.method,
        "sum": show(first_sum(result.body), decimals),
        "cells": cells_json(result.body, decimals),
    }
    if explain:
        found["explanation"] = result.explanation
    return found


def _failure(report: Report, decimals: Decimals) -> Document:
    failing, mend = report.failing, report.mend
    rows = [(line.name, pretty(line.sum, decimals), pretty(line.wanted, decimals)) for line in failing[:_SHOWN_LINES]]
    document: Document = [Table(("failing", "adds up to", "instead of"), rows, words=(0,))]
    if len(failing) > _SHOWN_LINES:
        more = f"{len(failing) - _SHOWN_LINES:,} more"
        is_cut_short = len(failing) == limits.FAILING.most
        document.append(Paragraph(f"And at least {more}." if is_cut_short else f"And {more}."))
    if mend and len(mend) == 1:
        ((cell, value),) = mend.items()
        change = f"change {cell_name(cell)} from {pretty(report.body[cell], decimals)} to {pretty(value, decimals)}"
        document.append(Paragraph(f"To mend it, {change}.", "open"))
    elif mend:
        swapped = listing(f"{cell_name(cell)} = {pretty(report.body[cell], decimals)}" for cell in mend)
        document.append(Paragraph(f"To mend it, swap {swapped}.", "open"))
    return document


def _headline(report: Report, decimals: Decimals) -> Paragraph:
    line_sum, kinds = pretty(report.line_sum, decimals), listing(report.kinds)
    if report.holds:
        return Paragraph(f"It is {kinds}, with line sum {line_sum}.", "yes")
    if report.has_commonest_sum:
        return Paragraph(f"It is not {kinds}. The commonest line sum is {line_sum}.", "no")
    return Paragraph(f"It is not {kinds}. No line sum prevails, so the lines are compared with {line_sum}.", "no")


def _figures(report: Report, decimals: Decimals) -> Figures:
    marked = {cell for line in report.failing[:_SHOWN_LINES] for cell in line.cells}
    figures = [Figure.of(report.body, "failing lines marked" if marked else "", marked, decimals)]
    if report.holds and report.body.shape.size <= _CANONICAL_CELLS and report.canonical:
        figures.append(Figure.of(report.canonical, "canonical form", decimals=decimals))
    return Figures(figures)


def _property_table(report: Report, matrix: bool, decimals: Decimals) -> Table:
    present = [name for name, has in report.properties.items() if has]
    absent = [name for name, has in report.properties.items() if not has]
    rows = [("yes", ", ".join(present) or "none"), ("no", ", ".join(absent) or "none")]
    if report.multimagic == HIGHEST_POWER:
        rows.append(("magic powers", f"1 to {report.multimagic}, and perhaps more"))
    elif report.multimagic > 3:
        rows.append(("magic powers", f"1 to {report.multimagic}"))
    if report.dudeney:
        rows.append(("Dudeney group", report.dudeney))
    if matrix:
        rows.append(("rank", str(report.rank)))
        rows.append(("determinant", pretty(report.determinant, decimals)))
        rows.append(("characteristic polynomial", pretty(report.characteristic_polynomial)))
    return Table(("", "properties"), rows, words=(0, 1))


def report_document(
    report: Report, matrix: bool = False, decimals: Decimals = False, notes: Sequence[str] = ()
) -> Document:
    """The verdict, the failing lines, and everything else that the body is."""
    document: Document = [
        Paragraph(" ".join([f"Read a {report.body.shape}.", *notes]), "aside"),
        _headline(report, decimals),
        _figures(report, decimals),
    ]
    if not report.holds:
        document += _failure(report, decimals)
    document.append(_property_table(report, matrix, decimals))
    if report.recipe and report.body.order > 1:
        document += recipe_blocks(report.recipe, first=0 if report.counts_from_zero else 1)
    return document


def checked_document(entry: Checked) -> Document:
    """An entry of a list: its place, and its report or what is wrong with it."""
    place = f"Entry {entry.number:,}, line {entry.line:,}"
    if entry.report is None:
        return [Paragraph(f"{place}, is damaged: {entry.error}.", "open")]
    return [Paragraph(f"{place}."), *report_document(entry.report)]


def _mend_json(report: Report, decimals: Decimals) -> list[Json] | None:
    if report.mend is None:
        return None
    return [{"cell": place_json(cell), "value": show(value, decimals)} for cell, value in report.mend.items()]


def profile_json(profile: Profile) -> Json:
    """What a body may share with many others."""
    return {
        "order": profile.shape.order,
        "dim": profile.shape.dim,
        "holds": profile.holds,
        "properties": profile.properties,
        "multimagic": profile.multimagic,
        "dudeney": profile.dudeney,
    }


def particulars_json(report: Report, decimals: Decimals) -> Json:
    """What is its own."""
    return {
        "sum": show(report.line_sum, decimals),
        "failing": [
            {"line": line.name, "sum": show(line.sum, decimals), "wanted": show(line.wanted, decimals)}
            for line in report.failing
        ],
        "mend": _mend_json(report, decimals),
        "canonical": cells_json(report.canonical, decimals),
        "recipe": recipe_json(report.recipe) if report.recipe else None,
    }


def matrix_json(report: Report, decimals: Decimals) -> Json:
    """What it is as a matrix."""
    return {
        "rank": report.rank,
        "determinant": show(report.determinant, decimals),
        "characteristic_polynomial": show(report.characteristic_polynomial),
    }


def report_json(report: Report, matrix: bool = False, decimals: Decimals = False, notes: Sequence[str] = ()) -> Json:
    """The same for programs."""
    found = profile_json(Profile.of(report)) | particulars_json(report, decimals) | {"notes": notes}
    return found | matrix_json(report, decimals) if matrix else found
