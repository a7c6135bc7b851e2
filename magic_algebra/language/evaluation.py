"""The first of the two interpreters: the exact value of a term on one body."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import cast

from magic_algebra.core.forms import Rational, residue
from magic_algebra.core.shapes import Cell
from magic_algebra.language.domain import Domain
from magic_algebra.language.terms import Apply, Letter, Meaning, Number, Term, applies
from magic_algebra.language.unknowns import cell_letters, is_residue

__all__ = ["Subject", "VariesError", "constant", "evaluate", "parts_on", "sign", "truth_of"]


class VariesError(Exception):
    """The term has no one rational value here."""


class Subject:
    """A body of a domain, by its values in reading order. Without them it is any body of the domain.

    ``letters`` has values for the parameters of a claim, and for the cells of its further bodies.
    """

    def __init__(
        self, domain: Domain, values: Sequence[Rational] | None = None, letters: Mapping[str, Rational] | None = None
    ) -> None:
        self.domain, self.shape, self._values = domain, domain.shape, values
        self.letters = letters or {}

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

    def letter(self, name: str) -> Rational:
        """The value of a letter."""
        if name not in self.letters:
            raise VariesError
        return self.letters[name]

    def with_letters(self, letters: Mapping[str, Rational]) -> Subject:
        """The same body, with these values for the letters."""
        twin = copy(self)
        twin.letters = letters
        return twin

    def further(self, name: str) -> Subject:
        """One of the further bodies."""
        return Subject(self.domain, [self.letter(cell) for cell in cell_letters(name, self.shape)])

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

    def meets_conditions(self) -> bool:
        """Is each formula in the ``where`` of its domain true of it?"""
        return all(truth_of(formula, self) for formula in self.domain.where)

    def belongs(self) -> bool:
        """Is it a body of its domain?"""
        return not self.domain.jumps and self.domain.contains(self.values) and self.meets_conditions()


def sign(value: Rational) -> int:
    """-1, 0 or 1."""
    if value == 0:
        return 0
    return 1 if value > 0 else -1


def parts_on(atom: Apply, subject: Subject) -> Iterable[Rational]:
    """The numbers whose signs decide a comparison or a property."""
    values = [evaluate(arg, subject) for arg in atom.args]
    parts, modulus = cast("Iterable[Rational]", atom.function.value(subject, *values)), subject.domain.modulus
    if modulus is not None and is_residue(atom):
        return (sign(residue(part, modulus)) for part in parts)
    return parts


def _holds(atom: Apply, subject: Subject) -> bool:
    function = atom.function
    if (known := subject.knows_of(atom)) is not None:
        return known
    if function.quick is not None and subject.domain.modulus is None:
        return function.quick(subject, *[evaluate(arg, subject) for arg in atom.args])
    signs = function.signs or frozenset()
    fitting = (sign(part) in signs for part in parts_on(atom, subject))
    return any(fitting) if function.some else all(fitting)


def _require_unit(divisor: Term | None, subject: Subject, modulus: int) -> None:
    if divisor is None or not is_residue(divisor):
        return
    if residue(cast("Rational", evaluate(divisor, subject)), modulus) == 0:
        raise ZeroDivisionError


def evaluate(term: Term, subject: Subject) -> Meaning:
    """The value of a term. Every part is worked out, so ``ZeroDivisionError`` is raised wherever a division stands."""
    if isinstance(term, Number):
        return term.value
    if isinstance(term, Letter):
        return subject.letter(term.name)
    if term.function.signs is not None:
        return _holds(term, subject)
    if subject.domain.modulus is not None and term.function.divisor is not None:
        _require_unit(term.function.divisor(subject.domain, *term.args), subject, subject.domain.modulus)
    return cast("Meaning", term.function.value(subject, *[evaluate(arg, subject) for arg in term.args]))


def truth_of(formula: Term, subject: Subject) -> bool | None:
    """Whether a formula holds for a body; None if it divides by zero there."""
    try:
        return bool(evaluate(formula, subject))
    except ZeroDivisionError:
        return None


def constant(term: Term, domain: Domain) -> Rational | None:
    """The value of a number that is plainly the same for all bodies of a domain, or None."""
    try:
        return cast("Rational", evaluate(term, Subject(domain)))
    except VariesError:
        return None
