"""Where the result of a command goes, and in which format."""

from __future__ import annotations

import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated

from typer import Option

from magic_algebra.cli.console import tell, until_the_pipe_closes, write_binary, write_in_utf8
from magic_algebra.cli.files import names_a_terminal, require_writable, would_replace, write_bytes, writing
from magic_algebra.cli.formats import DOCUMENTS, choose_format
from magic_algebra.cli.shown import note_body, note_result
from magic_algebra.core.clock import TimeUpError
from magic_algebra.core.errors import InputError
from magic_algebra.core.extras import require_extra

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

    from magic_algebra.core.bodies import Body
    from magic_algebra.core.values import Decimals
    from magic_algebra.views.documents import Document
    from magic_algebra.views.terminal import Screen

__all__ = ["Output", "OutputFlags"]

_PIPED_CELLS = 20_000
_NARROWEST = 30
_FLUSH_SECONDS = 0.05


@dataclass(frozen=True)
class OutputFlags:
    """The format and the file that were asked for."""

    as_json: Annotated[bool, Option("--json", help="Write JSON.")] = False
    form: Annotated[
        str | None,
        Option("--format", metavar="F", help="text, json, markdown, latex or pdf; csv or lean where they fit."),
    ] = None
    out: Annotated[
        Path | None, Option("--out", metavar="FILE", help="Write to this file; its ending suggests the format.")
    ] = None


def _tables(bodies: Sequence[Body], decimals: Decimals) -> Iterator[str]:
    from magic_algebra.views.bodies import csv_lines

    for place, body in enumerate(bodies):
        if place:
            yield "\n"
        yield from csv_lines(body, decimals)


class Output:
    """The output of one command, which can write these ``forms``.

    ``has_reader`` turns false when the other end of a pipe is closed. That changes no exit code.
    """

    def __init__(self, flags: OutputFlags, forms: Sequence[str] = DOCUMENTS) -> None:
        self._out = None if str(flags.out) == "-" else flags.out
        self.form = choose_format(flags.as_json, flags.form, self._out, forms)
        if self._out:
            require_writable(self._out)
        self._in_full = bool(flags.form) or self._out is not None
        self.has_reader = True
        if self.form == "pdf":
            if self.is_terminal or (self._out and names_a_terminal(self._out)):
                raise InputError("a PDF cannot be shown in a terminal. Name a file, as in --out result.pdf")
            require_extra("pdf")

    @property
    def is_terminal(self) -> bool:
        """Does the result go to a screen?"""
        return self._out is None and sys.stdout.isatty()

    def spare_file(self, why: str) -> None:
        """There is no result to put in place of an existing file. So say that, and write to standard output.

        What was to be a PDF comes there as text.
        """
        if self._out and would_replace(self._out):
            tell(f"{why}, so {self._out} is left as it was.")
            self._out = None
            if self.form == "pdf":
                self.form = "text"

    @property
    def screen(self) -> Screen:
        """The layout that suits the destination."""
        from magic_algebra.views.terminal import TERMINAL_CELLS, Screen

        columns = shutil.get_terminal_size().columns if self.is_terminal or "COLUMNS" in os.environ else 80
        unicode = self._out is not None or "utf" in (sys.stdout.encoding or "").lower()
        screen = Screen(max(columns, _NARROWEST), unicode)
        if self._in_full:
            return screen
        if self.is_terminal:
            return replace(screen, most_cells=TERMINAL_CELLS, strict=True)
        return replace(screen, most_cells=_PIPED_CELLS)

    def styled(self, lines: Iterable[Text]) -> Iterator[str]:
        """Lines as text, with colour on a terminal that wants it."""
        console = self._colour_console()
        for line in lines:
            if console is None:
                yield line.plain + "\n"
                continue
            with console.capture() as capture:
                console.print(line)
            yield capture.get()

    def _colour_console(self) -> Console | None:
        if not self.is_terminal or os.environ.get("NO_COLOR"):
            return None
        from rich.console import Console

        console = Console(soft_wrap=True)
        return None if console.legacy_windows else console  # that one would show the escape codes

    def write(self, chunks: Iterable[str]) -> None:
        """Write text as it comes, for as long as it is read. An empty chunk flushes."""
        if self._out is None and self.form != "text":
            write_in_utf8()
        self.has_reader = False
        with until_the_pipe_closes():
            with writing(self._out) if self._out else nullcontext(sys.stdout) as file:
                flushed = 0.0
                for chunk in chunks:
                    file.write(chunk)
                    if not chunk or monotonic() - flushed > _FLUSH_SECONDS:
                        file.flush()
                        flushed = monotonic()
                file.flush()
            self.has_reader = True

    def show(self, result: object, **options: object) -> None:
        """Write a result as JSON or as a document. The options go to its view."""
        from magic_algebra.views.results import document_of, json_of

        if self.form == "json":
            self.write([json.dumps(json_of(result, **options)), "\n"])
        elif self.form == "pdf":
            self._write_pdf(document_of(result, **options))
        else:
            self.write(self._typeset(document_of(result, **options)))
        note_result(result, **options)

    def show_time_up(self, *missing_keys: str) -> int:
        """Say that the time ran out with no result, and return the exit code. In JSON, these keys are null."""
        from magic_algebra.views.notices import time_up_notice

        if self.form != "json":
            self.spare_file("There is no result")
        if self.form == "csv":
            raise TimeUpError
        self.show(time_up_notice(*missing_keys))
        return 3

    def write_csv(self, bodies: Sequence[Body], decimals: Decimals) -> None:
        """Write bodies as tables, with an empty line between them."""
        self.write(_tables(bodies, decimals))
        if bodies:
            note_body(bodies[-1], decimals)

    def _write_pdf(self, document: Document) -> None:
        from magic_algebra.views.paper.pdf import pdf

        content = pdf(document)
        self.has_reader = False
        with until_the_pipe_closes():
            if self._out:
                write_bytes(self._out, content)
            else:
                write_binary(content)
            self.has_reader = True

    def _typeset(self, document: Document) -> list[str]:
        if self.form == "markdown":
            from magic_algebra.views.markdown import markdown

            return [markdown(document)]
        if self.form == "latex":
            from magic_algebra.views.latex import latex

            return [latex(document)]
        return list(self.styled(self.screen.lines(document)))
