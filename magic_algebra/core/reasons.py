"""What an answer rests on, and the grids that show it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from magic_algebra.core.shapes import Cell, Shape

if TYPE_CHECKING:
    from magic_algebra.core.bodies import Body
    from magic_algebra.core.values import Decimals

__all__ = ["EVIDENCE", "Border", "Evidence", "Figure"]

Evidence: TypeAlias = Literal["certificate", "symbolic", "witness", "exhaustive", "solver", "argument"]

EVIDENCE: dict[Evidence, str] = {
    "certificate": "logic and weighted sums, redone by a small checker in exact arithmetic",
    "symbolic": "an identity in letters, multiplied out exactly",
    "witness": "an example that was checked",
    "exhaustive": "a finite search or count that left out no case",
    "solver": "the word of a solver, z3 or CP-SAT, with no certificate",
    "argument": "a written proof for every size; the machine checked instances of it, not the proof",
}


class Border(NamedTuple):
    """How many cells are drawn beyond each edge of a square."""

    top: int
    bottom: int
    left: int
    right: int

    def rows(self, n: int) -> range:
        """The rows of a square of order n, with those of the border."""
        return range(-self.top, n + self.bottom)

    def columns(self, n: int) -> range:
        """Likewise the columns."""
        return range(-self.left, n + self.right)


@dataclass(frozen=True)
class Figure:
    """A grid to draw: a body, or a text for each cell, with some cells marked.

    A square of texts may have a ``border``. Its cells may then lie beyond the edges, and some may be ``blocked``.
    """

    shape: Shape
    content: Body | Mapping[Cell, str]
    marked: frozenset[Cell] = frozenset()
    caption: str = ""
    decimals: Decimals = False
    blocked: frozenset[Cell] = frozenset()
    border: Border | None = None

    @classmethod
    def of(cls, body: Body, caption: str = "", marked: Iterable[Cell] = (), decimals: Decimals = False) -> Figure:
        """The figure of a body."""
        return cls(body.shape, body, frozenset(marked), caption, decimals)
