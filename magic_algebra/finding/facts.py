"""The reasons that ``find`` gives of its own. Those for a claim come with its verdict."""

from dataclasses import dataclass

from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Rational
from magic_algebra.core.shapes import Shape
from magic_algebra.finding.quests import Goal
from magic_algebra.language.terms import Term

__all__ = ["AllCompared", "Endless", "NoneSoFar", "NotProvedBest", "Roofed", "SolverFindsNoBetter", "Unreached"]


@dataclass(frozen=True)
class AllCompared(Fact):
    """All bodies that count were compared; or, given ``as_good_as``, all that are as good as that value."""

    shape: Shape
    total: int
    ties: int
    as_good_as: Rational | None = None


@dataclass(frozen=True)
class NoneSoFar(Fact):
    """No body that counts has only cells up to the ``highest``. That bound is our own, so it proves nothing."""

    shape: Shape
    highest: Rational


@dataclass(frozen=True)
class SolverFindsNoBetter(Fact):
    """CP-SAT went through all that could be better."""

    shape: Shape


@dataclass(frozen=True)
class Roofed(Fact):
    """The goal, which has maxima or absolute values in it, is never better than a linear expression."""

    goal: Goal
    roof: Term


@dataclass(frozen=True)
class Endless(Fact):
    """The goal gets better without end along a path."""

    goal: Goal
    shape: Shape
    shrinks: bool


@dataclass(frozen=True)
class Unreached(Fact):
    """The goal tends to a bound along a path."""

    goal: Goal
    shape: Shape
    shrinks: bool
    bound: Rational


@dataclass(frozen=True)
class NotProvedBest(Fact):
    """The search for a better body ended. No body reaches the ``bound``, if there is one."""

    goal: Goal
    shape: Shape
    time_ran_out: bool
    bound: Rational | None
