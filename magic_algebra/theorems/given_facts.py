"""The statements and steps of Corollaries 2.1 to 2.4, with the squares that were computed for them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from magic_algebra.core.bodies import Body
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Form, Rational
from magic_algebra.core.shapes import Cell

__all__ = [
    "DistinctSquare",
    "FirstGiven",
    "GivenSubtracted",
    "GivensAsEquations",
    "LinkedLeaveALetter",
    "LinkedPairsStop",
    "LinkedTriples",
    "Narrowing",
    "OtherPairsStop",
    "PairsThatFix",
    "ParametersFound",
    "PutIntoForm",
    "SecondGiven",
    "ThirdGiven",
    "ThreeLetters",
    "TriplesThatFix",
    "ZeroSquare",
]


class ZeroSquare(NamedTuple):
    """A magic square that is 0 in these cells, and in no other."""

    square: Body
    zeros: frozenset[Cell]


@dataclass(frozen=True)
class DistinctSquare(Fact):
    """In form (13), these parameters give a magic square of nine different numbers."""

    general: Body
    parameters: Mapping[str, Rational]
    square: Body


@dataclass(frozen=True)
class GivenSubtracted(Fact):
    """Less the number in one cell, it has its only 0 there. There is an example for each sort of cell."""

    examples: tuple[ZeroSquare, ...]


@dataclass(frozen=True)
class PairsThatFix(Fact):
    """So many of all the pairs of cells fix a third."""

    fixing: int
    total: int


@dataclass(frozen=True)
class LinkedTriples(Fact):
    """So many triples are linked, and hold so many pairs. They are these, turned, each with its lemma."""

    count: int
    pairs: int
    examples: tuple[tuple[frozenset[Cell], str], ...]


@dataclass(frozen=True)
class LinkedPairsStop(Fact):
    """For each sort of linked triple, a square with just those zeros."""

    examples: tuple[ZeroSquare, ...]


@dataclass(frozen=True)
class OtherPairsStop(Fact):
    """So many pairs are in no linked triple. For each sort of them, a square with just those zeros."""

    count: int
    examples: tuple[ZeroSquare, ...]


@dataclass(frozen=True)
class TriplesThatFix(Fact):
    """So many of all the triples of cells fix the square."""

    fixing: int
    total: int


@dataclass(frozen=True)
class ThreeLetters(Fact):
    """Form (13) has three letters, and a given in a cell that is not fixed takes one away."""

    general: Body


class Narrowing(NamedTuple):
    """A given, with the ``entry`` of its cell so far. Solved for a ``letter``, it leaves the ``square``."""

    cell: Cell
    value: Rational
    entry: Form
    letter: str
    solution: Form
    square: Body


@dataclass(frozen=True)
class FirstGiven(Fact):
    """The first given leaves two letters."""

    narrowing: Narrowing


@dataclass(frozen=True)
class SecondGiven(Fact):
    """The second leaves one."""

    narrowing: Narrowing


@dataclass(frozen=True)
class ThirdGiven(Fact):
    """The third leaves none, and a square that holds fractions."""

    narrowing: Narrowing


@dataclass(frozen=True)
class LinkedLeaveALetter(Fact):
    """Of all the triples, so many are linked, and so many are not."""

    total: int
    linked: int


@dataclass(frozen=True)
class GivensAsEquations(Fact):
    """A puzzle, beside form (13)."""

    givens: Mapping[Cell, Rational]
    general: Body


@dataclass(frozen=True)
class ParametersFound(Fact):
    """What three of its givens make of M, A and B."""

    parameters: Mapping[str, Rational]


@dataclass(frozen=True)
class PutIntoForm(Fact):
    """The square with these parameters. It agrees with the ``further`` given."""

    square: Body
    givens: tuple[Cell, ...]
    further: Cell
