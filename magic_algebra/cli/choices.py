"""The flags that ``puzzle`` and ``play`` share."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from typer import Option

from magic_algebra.cli.domain import DomainFlags
from magic_algebra.cli.groups import Only
from magic_algebra.cli.options import unshielded

if TYPE_CHECKING:
    from magic_algebra.puzzles.sheets.choices import Choices

__all__ = ["ChoiceFlags"]

_LEVELS = (
    "What a puzzle needs. 1 (the default): line sums; 2: S = 3M; 3: a cell as the mean of two others; "
    "4: longer chains. A range, such as 1..3, is spread evenly."
)
_TERMS = "Cells such as 2x + 1. With --numbers, x is to be found."


@dataclass(frozen=True)
class _ChoiceFlags(DomainFlags):
    """Which puzzles to set."""

    level: Annotated[str, Option("--level", metavar="L|A..B", help=_LEVELS)] = "1"
    terms: Annotated[bool, Option("--terms", help=_TERMS)] = False
    complete: Annotated[bool, Option("--complete", help="Ask for the whole square, not for one cell.")] = False

    def read(self, hardest: int) -> Choices:
        """The choices, for a command whose levels go up to ``hardest``."""
        from magic_algebra.puzzles.sheets.choices import read_choices

        return read_choices(
            self.level,
            self.read_order(),
            numbers=None if self.numbers is None else unshielded(self.numbers),
            terms=self.terms,
            complete=self.complete,
            hardest=hardest,
        )


ChoiceFlags = Annotated[_ChoiceFlags, Only("level", "order", "numbers", "terms", "complete")]
