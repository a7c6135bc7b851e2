"""What an answer rests on, and the grids that show it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from magic_algebra.core.shapes import Cell, Shape

if TYPE_CHECKING:
    from magic_algebra.core.bodies import Body

__all__ = ["EVIDENCE", "Evidence", "Figure"]

Evidence: TypeAlias = Literal["certificate", "symbolic", "witness", "exhaustive", "solver", "argument"]

EVIDENCE: dict[Evidence, str] = {
    "certificate": "logic and weighted sums, redone by a small checker in exact arithmetic",
    "symbolic": "an identity in letters, multiplied out exactly",
    "witness": "an example that was checked",
    "exhaustive": "a finite search or count that left out no case",
    "solver": "the word of a solver, z3 or CP-SAT, with no certificate",
    "argument": "a written proof for every size; the machine checked instances of it, not the proof",
}


@dataclass(frozen=True)
class Figure:
    """A grid to draw: a body, or a text for each cell, with some cells marked."""

    shape: Shape
    content: Body | Mapping[Cell, str]
    marked: frozenset[Cell] = frozenset()
    caption: str = ""
    decimals: bool = False

    @classmethod
    def of(cls, body: Body, caption: str = "", marked: Iterable[Cell] = (), decimals: bool = False) -> Figure:
        """The figure of a body."""
        return cls(body.shape, body, frozenset(marked), caption, decimals)
