"""How a body was built, or why none was."""

from dataclasses import dataclass

from magic_algebra.core.facts import Fact
from magic_algebra.core.kinds import Kinds
from magic_algebra.core.shapes import Cell, Shape

__all__ = ["BuiltBy", "CrossingLines", "ForcedEqual", "NoneExists", "NotBuilt"]


@dataclass(frozen=True)
class BuiltBy(Fact):
    """A body comes from the method of this name. Its wording explains the method."""

    method: str


@dataclass(frozen=True)
class CrossingLines(Fact):
    """At order 2, two lines through one cell make their other cells equal."""


@dataclass(frozen=True)
class ForcedEqual(Fact):
    """Two cells are equal in every body of the kinds."""

    first: Cell
    second: Cell


@dataclass(frozen=True)
class NoneExists(Fact):
    """There is no normal body of this shape and these kinds."""

    shape: Shape
    kinds: Kinds
    obstacle: Fact


@dataclass(frozen=True)
class NotBuilt(Fact):
    """The method that was asked for, or else every method, fails to give a body that may yet exist."""

    shape: Shape
    kinds: Kinds
    method: str | None
