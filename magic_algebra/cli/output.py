"""Where the result of a command goes, and in which format."""

from __future__ import annotations

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from magic_algebra.cli.console import tell, until_the_pipe_closes, write_in_utf8
from magic_algebra.cli.files import require_writable, would_replace, writing
from magic_algebra.cli.formats import DOCUMENTS, choose_format

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

    from magic_algebra.views.documents import Document, Json
    from magic_algebra.views.terminal import Screen

__all__ = ["Output"]

_TERMINAL_CELLS, _PIPED_CELLS = 2_500, 20_000


class Output:
    """The ``--json``, ``--format`` and ``--out`` of one command, which can write these ``forms``.

    ``has_reader`` turns false when the other end of a pipe is closed. That changes no exit code.
    """

    def __init__(self, as_json: bool, form: str | None, out: Path | None, forms: Sequence[str] = DOCUMENTS) -> None:
        self._out = None if out is None or str(out) == "-" else out
        self.form = choose_format(as_json, form, self._out, forms)
        if self._out:
            require_writable(self._out)
        self._in_full = bool(form) or self._out is not None
        self.has_reader = True

    @property
    def is_terminal(self) -> bool:
        """Does the result go to a screen?"""
        return self._out is None and sys.stdout.isatty()

    def spare_file(self, why: str) -> None:
        """There is no result to put in place of an existing file. So say that, and write to standard output."""
        if self._out and would_replace(self._out):
            tell(f"{why}, so {self._out} is left as it was.")
            self._out = None

    @property
    def screen(self) -> Screen:
        """The layout that suits the destination."""
        from magic_algebra.views.terminal import Screen

        columns = shutil.get_terminal_size().columns if self.is_terminal or "COLUMNS" in os.environ else 80
        unicode = self._out is not None or "utf" in (sys.stdout.encoding or "").lower()
        most = float("inf") if self._in_full else _TERMINAL_CELLS if self.is_terminal else _PIPED_CELLS
        return Screen(max(columns, 30), unicode, most, strict=self.is_terminal and not self._in_full)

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
                    if not chunk or monotonic() - flushed > 0.05:
                        file.flush()
                        flushed = monotonic()
                file.flush()
            self.has_reader = True

    def show(
        self, document: Callable[[], Document], data: Callable[[], Json], **others: Callable[[], Iterable[str]]
    ) -> None:
        """Write a result in the chosen format. Only that one is worked out."""
        if self.form in others:
            self.write(others[self.form]())
        elif self.form == "json":
            self.write([json.dumps(data()), "\n"])
        elif self.form == "markdown":
            from magic_algebra.views.markdown import markdown

            self.write([markdown(document())])
        elif self.form == "latex":
            from magic_algebra.views.latex import latex

            self.write([latex(document())])
        else:
            self.write(list(self.styled(self.screen.lines(document()))))
