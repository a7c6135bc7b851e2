"""A formula in the terms of an outside program."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Generic, TypeVar

from magic_algebra.checker.knowledge import meaning_of
from magic_algebra.checker.proofs import Holds
from magic_algebra.language.agreement import confirm_lowering
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.terms import Apply, Signs, Term

__all__ = ["Formulas"]

Scalar = TypeVar("Scalar")
Truth = TypeVar("Truth")
_GRIDS = 12


class Formulas(ABC, Generic[Scalar, Truth]):
    """Builds formulas from the few things that each program must supply."""

    domain: Domain

    @abstractmethod
    def parts(self, atom: Apply) -> Sequence[Scalar]:
        """The lowered parts of a comparison or a property."""

    @abstractmethod
    def has_sign(self, x: Scalar, signs: Signs) -> Truth:
        """That a value has one of these signs."""

    @abstractmethod
    def all_of(self, truths: Sequence[Truth]) -> Truth:
        """That all of these hold."""

    @abstractmethod
    def negation(self, truth: Truth) -> Truth:
        """That this does not hold."""

    @abstractmethod
    def unknown(self) -> Truth:
        """What stands for a comparison or a property that cannot be lowered."""

    def any_of(self, truths: Sequence[Truth]) -> Truth:
        """That one of these holds."""
        return self.negation(self.all_of([self.negation(truth) for truth in truths]))

    @cached_property
    def _built(self) -> dict[Term, Truth]:
        return {}

    def confirmed_parts(self, atom: Apply) -> Sequence[Scalar]:
        """The parts, once lowering is seen to agree with evaluation on this atom."""
        parts = self.parts(atom)
        confirm_lowering(atom, self.domain, _GRIDS)
        return parts

    def _atom(self, atom: Apply) -> Truth:
        if Subject(self.domain).knows_of(atom):
            return self.all_of([])
        try:
            parts = self.confirmed_parts(atom)
        except InexpressibleError:
            return self.unknown()
        tests = [self.has_sign(part, atom.function.signs or frozenset()) for part in parts]
        return self.any_of(tests) if atom.function.some else self.all_of(tests)

    def formula(self, formula: Term) -> Truth:
        """That a formula is true."""
        if formula not in self._built and isinstance(formula, Apply):
            meaning = meaning_of(Holds(formula, True))
            if meaning is None:
                self._built[formula] = self._atom(formula)
            else:
                truths = [self.literal(literal) for literal in meaning.literals]
                self._built[formula] = self.any_of(truths) if meaning.is_choice else self.all_of(truths)
        return self._built[formula]

    def literal(self, literal: Holds) -> Truth:
        """That a formula has its truth value."""
        truth = self.formula(literal.formula)
        return truth if literal.truth else self.negation(truth)
