"""``check`` on a list: rows as they come, then the summary."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from time import monotonic

from magic_algebra.cli.console import tell, tell_raw
from magic_algebra.cli.effort import clear_progress
from magic_algebra.cli.output import Output
from magic_algebra.core import limits
from magic_algebra.formats.reading import Listed
from magic_algebra.properties.summaries import Summary
from magic_algebra.properties.surveys import Batch, Damaged, list_kinds, survey
from magic_algebra.views.results import document_of
from magic_algebra.views.surveys import header_line, json_lines, table_rows, text_lines

__all__ = ["check_list"]

_Parts = Iterable[Batch | Damaged]


def _counted(parts: _Parts, summary: Summary, shows_rows: bool) -> Iterator[Batch | Damaged]:
    """The parts, each added to the summary. Damage and progress go to standard error, unless rows on screen tell."""
    every = 0.2 if sys.stderr.isatty() else 2.0
    shown = monotonic()
    for part in parts:
        summary.add(part)
        if isinstance(part, Damaged) and not shows_rows:
            clear_progress()
            tell(f"Error: line {part.line}: {part.reason}")
        if not shows_rows and monotonic() - shown > every:
            shown, line = monotonic(), f"{summary.bodies:,} bodies checked"
            tell_raw(f"\r{line}" if sys.stderr.isatty() else f"{line}\n")
        yield part
    clear_progress()


def _text(parts: _Parts, summary: Summary, output: Output, matrix: bool) -> Iterator[str]:
    width = output.screen.width if output.is_terminal else None
    yield header_line()
    for part in parts:
        yield text_lines(part, matrix, width)
        yield ""
    yield "\n"
    yield from output.styled(output.screen.lines(document_of(summary)))


def _json(parts: _Parts, matrix: bool) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Batch):
            yield json_lines(part, matrix)
            yield ""


def _all_rows(parts: _Parts, matrix: bool) -> list[list[str]]:
    rows: list[list[str]] = []
    for part in parts:
        rows += table_rows(part, matrix)
        limits.DOCUMENT_ROWS.require(len(rows), "Give --summary, or write text or JSON")
    return rows


def check_list(listed: Listed, kind: Iterable[str], output: Output, *, matrix: bool, only_summary: bool) -> int:
    """Check each entry, and return the exit code."""
    summary = Summary(list_kinds(kind))
    shows_rows = output.is_terminal and output.form == "text" and not only_summary
    parts = _counted(survey(listed, summary.kinds), summary, shows_rows)
    if only_summary:
        for _ in parts:
            pass
        output.show(summary)
    elif output.form == "text":
        output.write(_text(parts, summary, output, matrix))
    elif output.form == "json":
        output.write(_json(parts, matrix))
    else:
        output.show(summary, rows=_all_rows(parts, matrix))
    if summary.damaged:
        return 2
    return 0 if summary.holding == summary.bodies else 1
