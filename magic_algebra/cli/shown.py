"""The last body that a command showed, which the explorer offers as ``@last``."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from magic_algebra.core.errors import InputError

if TYPE_CHECKING:
    from magic_algebra.core.bodies import Body
    from magic_algebra.core.reasons import Figure
    from magic_algebra.core.values import Decimals
    from magic_algebra.views.documents import Document

__all__ = ["SHOWN", "Shown", "note_body", "note_result"]


@dataclass
class Shown:
    """The body, and how its numbers were written."""

    body: Body | None = None
    decimals: Decimals = False

    def note(self, body: Body, decimals: Decimals) -> None:
        """This is the last one now."""
        self.body, self.decimals = body, decimals

    def as_text(self) -> str:
        """The body as one would type it."""
        from magic_algebra.core import limits
        from magic_algebra.core.values import COMMA
        from magic_algebra.formats.decimals import unmistakable
        from magic_algebra.formats.grids import Grid

        if self.body is None:
            raise InputError("@last is the last square or cube that was shown, and none has been yet. Try build")
        limits.WRITTEN_CELLS.require(self.body.shape.size)
        text = str(replace(Grid(self.body.shape, tuple(self.body.values())), decimals=self.decimals))
        if self.decimals != COMMA or self.body.order == 1:  # a lone 2,5 would read back as two cells
            return text
        return re.sub(r"(\d+)\.(\d+)", lambda number: unmistakable(f"{number[1]},{number[2]}"), text)


SHOWN: ContextVar[Shown | None] = ContextVar("shown", default=None)  # None outside the explorer


def note_body(body: Body, decimals: Decimals) -> None:
    """A body was written."""
    if (shown := SHOWN.get()) is not None:
        shown.note(body, decimals)


def _figures(document: Document) -> Iterator[Figure]:
    from magic_algebra.views.documents import Figures

    for block in document:
        if isinstance(block, Figures):
            yield from block.figures


def note_result(result: object, **options: object) -> None:
    """A result was written. Whatever the format, its last body is the one that the terminal would draw last.

    Those within numbered steps are only the working, and do not count.
    """
    if SHOWN.get() is None:
        return
    from magic_algebra.core.bodies import Body
    from magic_algebra.views.results import document_of

    for figure in _figures(document_of(result, **options)):
        if isinstance(figure.content, Body):
            note_body(figure.content, figure.decimals)
