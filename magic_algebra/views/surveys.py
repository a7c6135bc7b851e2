"""A list of checked bodies: a row or a line of JSON for each, and the summary."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from textwrap import wrap
from typing import TYPE_CHECKING, NamedTuple

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.kinds import Kinds
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import Value, listing, plural, pretty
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
_INDENT = 38  # of the last column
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
    return ", ".join([*said, f"Dudeney {profile.dudeney}"] if profile.dudeney else said)


class _Findings(NamedTuple):
    """The columns of a row after its number and line."""

    size: str
    holds: str
    line_sum: str
    remarks: str


def _findings_of(batch: Batch, sort: int, total: Value) -> _Findings:
    profile = batch.profiles[sort]
    line_sum = pretty(total, batch.read.decimals) if profile.holds else ""
    return _Findings(_size(profile.shape), "yes" if profile.holds else "no", line_sum, _remarks(profile))


def _with_matrix(findings: _Findings, batch: Batch, place: int) -> _Findings:
    report = batch.report(place)
    if report.body.dim != 2:
        return findings
    remarks = [
        findings.remarks,
        f"rank {report.rank}",
        f"determinant {pretty(report.determinant, batch.read.decimals)}",
    ]
    return findings._replace(remarks=", ".join(filter(None, remarks)))


def _rows(part: Batch | Damaged, matrix: bool) -> Iterable[tuple[int, int, _Findings]]:
    if isinstance(part, Damaged):
        return [(part.number, part.line, _Findings("", "", "", f"damaged: {part.reason}"))]
    keys = list(zip(part.sorts, part.line_sums, strict=True))
    different = {key: _findings_of(part, *key) for key in set(keys)}
    findings = [different[key] for key in keys]
    if matrix:
        findings = [_with_matrix(found, part, place) for place, found in enumerate(findings)]
    return zip(part.numbers, part.read.lines, findings, strict=True)


def table_rows(part: Batch | Damaged, matrix: bool) -> list[list[str]]:
    """A row for each entry, for ``summary_document``."""
    return [[str(number), str(line), *findings] for number, line, findings in _rows(part, matrix)]


@lru_cache(maxsize=256)
def _findings_text(findings: _Findings, width: int | None) -> str:
    size, holds, line_sum, remarks = findings
    if width is not None:
        remarks = ("\n" + " " * _INDENT).join(wrap(remarks, max(width - _INDENT, 20), break_on_hyphens=False))
    return f"{size:<5}  {holds:<5} {line_sum:>5}  {remarks}".rstrip()


def _lines(rows: Iterable[tuple[object, object, _Findings]], width: int | None) -> str:
    return "".join([f"{number:>7}  {line:>7}  {_findings_text(findings, width)}\n" for number, line, findings in rows])


def header_line() -> str:
    """What stands above the rows in text."""
    number, line, *findings = _HEADER
    return _lines([(number, line, _Findings(*findings))], None)


def text_lines(part: Batch | Damaged, matrix: bool, width: int | None) -> str:
    """The rows as text. The last column is wrapped for a screen of a ``width``; else each entry is one line."""
    return _lines(_rows(part, matrix), width)


@lru_cache(maxsize=16)
def _cells_template(shape: Shape) -> str:
    return json.dumps(shape.nest(["%d"] * shape.size))


def _members(found: Json) -> str:
    """A JSON object without its braces."""
    return json.dumps(found)[1:-1]


def _particulars(batch: Batch) -> Iterator[str]:
    """For each body, the JSON members that are its own. Most have no failing line and no recipe, and need no report."""
    _, _, bodies, denominator, decimals = batch.read
    if isinstance(bodies, Body) or denominator != 1:
        yield from (_members(particulars_json(batch.report(i), decimals)) for i in range(len(batch.sorts)))
        return
    cells = _cells_template(bodies.shape)
    ordinary = f'"sum": "%d", "failing": [], "mend": null, "canonical": {cells}, "recipe": null'
    facts = zip(batch.sorts, batch.line_sums, bodies.least_images.tolist(), bodies.may_have_recipes(), strict=True)
    for place, (sort, total, canonical, may_have_recipe) in enumerate(facts):
        if batch.profiles[sort].holds and not may_have_recipe:
            yield ordinary % (total, *canonical)
        else:
            yield _members(particulars_json(batch.report(place), decimals))


def json_lines(batch: Batch, matrix: bool) -> str:
    """A line for each body: its ``entry`` and ``line``, and the keys that a single body has."""
    shared = [_members(profile_json(profile)) for profile in batch.profiles]
    noted = {place: [*notes_on_skipped(entry.skipped), *entry.notes] for place, entry in batch.read.noted.items()}
    lines = []
    for place, (line, sort, own) in enumerate(zip(batch.read.lines, batch.sorts, _particulars(batch), strict=True)):
        notes = json.dumps(noted[place]) if place in noted else "[]"
        if matrix and batch.profiles[sort].shape.dim == 2:
            own += ", " + _members(matrix_json(batch.report(place), batch.read.decimals))
        lines.append(f'{{"entry": {batch.first + place}, "line": {line}, {shared[sort]}, {own}, "notes": {notes}}}\n')
    return "".join(lines)


def _what_was_read(summary: Summary) -> Paragraph:
    parts = [f"{plural(count, shape.noun)} of {shape.extent}" for shape, count in summary.shapes.items()]
    read = listing(parts) if 0 < len(parts) <= 4 else plural(summary.bodies, "body")
    return Paragraph(" ".join([f"Read {read}.", *summary.notes]), "aside")


def _so_many_are(count: int) -> str:
    return "1 is" if count == 1 else f"{count:,} are"


def _verdict(holding: int, bodies: int, kinds: Kinds) -> Paragraph:
    wanted, failing = listing(kinds), bodies - holding
    if bodies == 1:
        return Paragraph(f"It is {wanted}.", "yes") if holding else Paragraph(f"It is not {wanted}.", "no")
    if not failing:
        return Paragraph(f"Both are {wanted}." if bodies == 2 else f"All {bodies:,} are {wanted}.", "yes")
    if not holding:
        return Paragraph(f"None is {wanted}.", "no")
    return Paragraph(f"{_so_many_are(holding)} {wanted}, and {_so_many_are(failing)} not.", "no")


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
    return [
        Paragraph(f"{found}."),
        Table(("bodies in a class", "classes"), sizes),
        Table(("bodies that are alike, by their numbers",), alike, (0,)),
    ]


def _groups(summary: Summary) -> dict[str, int]:
    return {name: summary.dudeney[name] for name in GROUP_NAMES if summary.dudeney[name]}


def summary_document(summary: Summary, rows: Sequence[Sequence[str]] = ()) -> Document:
    """The verdict and the counts, below any rows."""
    document: Document = [Table(_HEADER, rows, words=(2, 3, 5))] if rows else []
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
