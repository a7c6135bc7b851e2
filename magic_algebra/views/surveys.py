"""A list of checked bodies: a row or a line of JSON for each, and the summary."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from textwrap import wrap
from typing import TYPE_CHECKING

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.kinds import KINDS, Kinds
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import listing, plural, pretty
from magic_algebra.formats.rows import notes_on_skipped
from magic_algebra.properties.checking import Profile
from magic_algebra.properties.dudeney import GROUP_NAMES
from magic_algebra.properties.surveys import Batch, Damaged
from magic_algebra.views.bodies import matrix_json, particulars_json, profile_json
from magic_algebra.views.documents import Document, Json, Paragraph, Table, count_json

if TYPE_CHECKING:
    from magic_algebra.properties.classes import Classes
    from magic_algebra.properties.summaries import Summary

__all__ = ["header_line", "json_lines", "summary_document", "summary_json", "table_rows", "text_lines"]

_HEADER = ("no.", "line", "size", "holds", "sum", "properties")
_LINE = "{:>7}  {:>7}  {:<6} {:<5} {:>5}  {}\n"
_INDENT = len(_LINE.format(*[""] * len(_HEADER))) - 1
_IMPLIED = {"distinct": "normal", "semimagic": "magic", "bimagic": "trimagic", "bent-diagonals": "franklin"}
_SAME_IN_SQUARES = ("perfect", "nasik")  # as magic and pandiagonal


def _size(shape: Shape) -> str:
    return "x".join([str(shape.order)] * shape.dim) if shape.dim <= 3 else f"{shape.order}^{shape.dim}"


def _remarks(profile: Profile) -> str:
    """The properties that no other one implies."""
    present = [name for name, has in profile.properties.items() if has]
    said = [name for name in present if _IMPLIED.get(name) not in present]
    if profile.shape.dim == 2:
        said = [name for name in said if name not in _SAME_IN_SQUARES]
    if len(KINDS.keys() & said) > 1:
        said.remove("magic")
    return ", ".join([*said, f"Dudeney {profile.dudeney}"] if profile.dudeney else said)


def _matrix_remarks(batch: Batch, place: int) -> str:
    report = batch.report(place)
    return f"rank {report.rank}, determinant {pretty(report.determinant, batch.read.decimals)}"


def table_rows(part: Batch | Damaged, matrix: bool) -> Iterator[tuple[int, int, str, str, str, str]]:
    """A row for each entry, under the header of ``summary_document``."""
    if isinstance(part, Damaged):
        yield part.number, part.line, "", "", "", f"damaged: {part.reason}"
        return
    sorts = [(_size(profile.shape), profile.holds, _remarks(profile)) for profile in part.profiles]
    sums = {total: pretty(total, part.read.decimals) for total in set(part.line_sums)}
    for number, entry, sort, total in zip(part.numbers, part.read.entries, part.sorts, part.line_sums, strict=True):
        size, holds, remarks = sorts[sort]
        if matrix:
            remarks = ", ".join(filter(None, [remarks, _matrix_remarks(part, number - part.first)]))
        yield number, entry.line, size, "yes" if holds else "no", sums[total] if holds else "", remarks


def header_line() -> str:
    """What stands above the rows in text."""
    return _LINE.format(*_HEADER)


@lru_cache(maxsize=256)
def _wrapped(remarks: str, width: int) -> str:
    return ("\n" + " " * _INDENT).join(wrap(remarks, max(width - _INDENT, 20), break_on_hyphens=False))


def text_lines(part: Batch | Damaged, matrix: bool, width: int | None) -> str:
    """The rows as text. The last column is wrapped for a screen of a ``width``; else each entry is one line."""
    rows = table_rows(part, matrix)
    if width is not None:
        rows = ((*row[:-1], _wrapped(row[-1], width)) for row in rows)
    return "".join([_LINE.format(*row) if row[-1] else _LINE.format(*row).rstrip() + "\n" for row in rows])


@lru_cache(maxsize=16)
def _cells_template(shape: Shape) -> str:
    return json.dumps(shape.nest(["%d"] * shape.size))


def _particulars(batch: Batch) -> Iterator[str]:
    """For each body, the JSON members that are its own. Most have no failing line and no recipe, and need no report."""
    _, bodies, denominator, decimals = batch.read
    if isinstance(bodies, Body) or denominator != 1:
        yield from (json.dumps(particulars_json(batch.report(i), decimals))[1:-1] for i in range(len(batch.sorts)))
        return
    cells = _cells_template(bodies.shape)
    ordinary = f'"sum": "%d", "failing": [], "mend": null, "canonical": {cells}, "recipe": null'
    facts = zip(batch.sorts, batch.line_sums, bodies.least_images.tolist(), bodies.may_have_recipes(), strict=True)
    for place, (sort, total, canonical, may_have_recipe) in enumerate(facts):
        if batch.profiles[sort].holds and not may_have_recipe:
            yield ordinary % (total, *canonical)
        else:
            yield json.dumps(particulars_json(batch.report(place), decimals))[1:-1]


def json_lines(batch: Batch, matrix: bool) -> str:
    """A line for each body: its ``entry`` and ``line``, and the keys that a single body has."""
    shared = [json.dumps(profile_json(profile))[1:-1] for profile in batch.profiles]
    lines = []
    for number, entry, sort, own in zip(
        batch.numbers, batch.read.entries, batch.sorts, _particulars(batch), strict=True
    ):
        notes = json.dumps([*notes_on_skipped(entry.skipped), *entry.notes]) if entry.skipped or entry.notes else "[]"
        if matrix:
            own += ", " + json.dumps(matrix_json(batch.report(number - batch.first), batch.read.decimals))[1:-1]
        lines.append(f'{{"entry": {number}, "line": {entry.line}, {shared[sort]}, {own}, "notes": {notes}}}\n')
    return "".join(lines)


def _what_was_read(summary: Summary) -> Paragraph:
    parts = [f"{plural(count, shape.noun)} of {shape.extent}" for shape, count in summary.shapes.items()]
    read = listing(parts) if 0 < len(parts) <= 4 else plural(summary.bodies, "body")
    return Paragraph(" ".join([f"Read {read}.", *summary.notes]), "aside")


def _verdict(holding: int, bodies: int, kinds: Kinds) -> Paragraph:
    wanted, failing = listing(kinds), bodies - holding
    if bodies == 1:
        return Paragraph(f"It is {wanted}.", "yes") if holding else Paragraph(f"It is not {wanted}.", "no")
    if not failing:
        return Paragraph(f"Both are {wanted}." if bodies == 2 else f"All {bodies:,} are {wanted}.", "yes")
    if not holding:
        return Paragraph(f"None is {wanted}.", "no")
    are = {1: "is"}
    return Paragraph(
        f"{holding:,} {are.get(holding, 'are')} {wanted}, and {failing:,} {are.get(failing, 'are')} not.", "no"
    )


def _some(numbers: Sequence[int], total: int) -> str:
    """The first few of so many numbers."""
    more = [f"{total - len(numbers):,} more"] if total > len(numbers) else []
    return listing([*map(str, numbers), *more])


def _damage(summary: Summary) -> Document:
    if not summary.damaged:
        return []
    lines = _some([damaged.line for damaged in summary.first_damaged], summary.damaged)
    if summary.damaged == 1:
        return [Paragraph(f"One more entry is damaged and was not checked: see line {lines}.", "open")]
    return [Paragraph(f"{summary.damaged:,} more entries are damaged and were not checked: see lines {lines}.", "open")]


def _class_blocks(classes: Classes | None) -> Document:
    if classes is None:
        limit = limits.CLASS_BYTES
        return [Paragraph(f"The classes were not counted, as that needs more than {limit.most:,} bytes.", "open")]
    found = f"Under rotation and reflection they form {plural(sum(classes.sizes.values()), 'class')}"
    if not classes.shared:
        return [Paragraph(f"{found}: no two are alike.")]
    sizes = [(f"{size:,}", f"{count:,}") for size, count in classes.sizes.items()]
    alike = [(_some(numbers, size),) for size, numbers in classes.shared]
    further = sum(count for size, count in classes.sizes.items() if size > 1) - len(alike)
    if further:
        alike.append((f"and {plural(further, 'further class')} like these",))
    return [Paragraph(f"{found}."), Table(("bodies in a class", "classes"), sizes), Table(("alike: no.",), alike, (0,))]


def _groups(summary: Summary) -> dict[str, int]:
    return {name: summary.dudeney[name] for name in GROUP_NAMES if summary.dudeney[name]}


def summary_document(summary: Summary, rows: Sequence[Sequence[object]] = ()) -> Document:
    """The verdict and the counts, below any rows."""
    document: Document = [Table(_HEADER, [list(map(str, row)) for row in rows], words=(2, 3, 5))] if rows else []
    document.append(_what_was_read(summary))
    if not summary.bodies:
        return document + _damage(summary)
    document += [_verdict(summary.holding, summary.bodies, summary.kinds), *_damage(summary)]
    if counts := [(name, f"{count:,}") for name, count in summary.properties.items() if count]:
        document.append(Table(("property", "bodies"), counts, words=(0,)))
    if absent := [name for name, count in summary.properties.items() if not count]:
        document.append(Paragraph(f"None has any of these: {', '.join(absent)}."))
    if groups := [(name, f"{count:,}") for name, count in _groups(summary).items()]:
        document.append(Table(("Dudeney group", "squares"), groups, words=(0,)))
    return document + (_class_blocks(summary.tally.classes()) if summary.bodies > 1 else [])


def summary_json(summary: Summary) -> Json:
    """The same for programs."""
    classes = summary.tally.classes()
    return {
        "count": str(summary.bodies),
        "holding": str(summary.holding),
        "damaged": str(summary.damaged),
        "properties": {name: str(count) for name, count in summary.properties.items()},
        "dudeney": {name: str(count) for name, count in _groups(summary).items()},
        "classes": count_json(classes and sum(classes.sizes.values())),
        "class_sizes": classes and {str(size): str(count) for size, count in classes.sizes.items()},
        "notes": summary.notes,
    }
