"""The first of the two interpreters: the exact value of a term on one body."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import cast

from magic_algebra.core.forms import Rational
from magic_algebra.core.shapes import Cell
from magic_algebra.language.domain import Domain
from magic_algebra.language.terms import Apply, Letter, Meaning, Number, Term, applies

__all__ = ["Subject", "VariesError", "constant", "evaluate", "parts_on", "sign"]


class VariesError(Exception):
    """The term has no one rational value here."""


class Subject:
    """A body of a domain, by its values in reading order. Without them it is any body of the domain."""

    def __init__(self, domain: Domain, values: Sequence[Rational] | None = None) -> None:
        self.domain, self.shape, self._values = domain, domain.shape, values

    @property
    def values(self) -> Sequence[Rational]:
        """The values in reading order."""
        if self._values is None:
            raise VariesError
        return self._values

    @property
    def line_sum(self) -> Rational:
        """The sum of the first row."""
        if self._values is None and self.domain.line_sum is not None:
            return self.domain.line_sum
        return sum(self.values[: self.shape.order])

    def at(self, cell: Cell) -> Rational:
        """The value in a cell."""
        return self.values[self.shape.index(cell)]

    def position(self, number: int) -> Cell:
        """The cell that holds a number."""
        return self.shape.cell(self.values.index(number))

    def moves(self, notation: str) -> Sequence[Sequence[int]]:
        """The jumps that wrote it, in step or block notation."""
        raise VariesError

    def knows_of(self, atom: Apply) -> bool | None:
        """The truth of a property of the body itself, where that is known without looking at the cells."""
        return self.has(atom.function.name) if applies(atom.args[0], "a") else None

    def has(self, name: str) -> bool | None:
        """The same by the name of the property."""
        if (name == "distinct" and self.domain.distinct) or (name == "normal" and self.domain.is_normal):
            return True
        return None

    def belongs(self) -> bool:
        """Is it a body of its domain?"""
        return not self.domain.jumps and self.domain.contains(self.values)


def sign(value: Rational) -> int:
    """-1, 0 or 1."""
    if value == 0:
        return 0
    return 1 if value > 0 else -1


def parts_on(atom: Apply, subject: Subject) -> Iterable[Rational]:
    """The numbers whose signs decide a comparison or a property."""
    values = [evaluate(arg, subject) for arg in atom.args]
    return cast("Iterable[Rational]", atom.function.value(subject, *values))


def _holds(atom: Apply, subject: Subject) -> bool:
    function = atom.function
    if (known := subject.knows_of(atom)) is not None:
        return known
    if function.quick is not None:
        return function.quick(subject, *[evaluate(arg, subject) for arg in atom.args])
    signs = function.signs or frozenset()
    fitting = (sign(part) in signs for part in parts_on(atom, subject))
    return any(fitting) if function.some else all(fitting)


def evaluate(term: Term, subject: Subject) -> Meaning:
    """The value of a term. Every part is worked out, so ``ZeroDivisionError`` is raised wherever a division stands."""
    if isinstance(term, Number):
        return term.value
    if isinstance(term, Letter):
        raise VariesError
    if term.function.signs is not None:
        return _holds(term, subject)
    return cast("Meaning", term.function.value(subject, *[evaluate(arg, subject) for arg in term.args]))


def constant(term: Term, domain: Domain) -> Rational | None:
    """The value of a number that is plainly the same for all bodies of a domain, or None."""
    try:
        return cast("Rational", evaluate(term, Subject(domain)))
    except VariesError:
        return None
