"""A statement: a formula that is said of every body of a domain."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from magic_algebra.core.forms import Rational
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, truth_of
from magic_algebra.language.functions.relations import IMPLIES
from magic_algebra.language.membership import conditions_on, denominators_in, values_of
from magic_algebra.language.terms import Apply, Term
from magic_algebra.language.unknowns import bodies_in, letters_for, parameters_in

__all__ = ["Statement"]


@dataclass(frozen=True)
class Statement:
    """The formula holds for every body of the domain that meets the assumptions.

    It does so whichever bodies of the domain its further bodies are, and whichever real numbers its parameters.
    """

    domain: Domain
    formula: Term

    @cached_property
    def assumptions(self) -> tuple[Apply, ...]:
        """That no denominator is zero. Each holds for the whole formula, wherever the division stands."""
        return tuple(denominators_in(self.formula, self.domain))

    @cached_property
    def further_bodies(self) -> tuple[str, ...]:
        """Those of b and c that it names."""
        return bodies_in([self.formula])

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """Those of x, y, z and t that it names, and does not bind."""
        return parameters_in([self.formula])

    @cached_property
    def letters(self) -> tuple[str, ...]:
        """All that a subject needs a value for, besides the cells of ``a``."""
        return letters_for([self.formula], self.domain.shape)

    @cached_property
    def value_facts(self) -> tuple[Apply, ...]:
        """What the domain says of the values in each of its bodies, such as ``a >= 0``."""
        return tuple(fact for name in ("a", *self.further_bodies) for fact in values_of(self.domain, name))

    @cached_property
    def conditions(self) -> tuple[Term, ...]:
        """The rest of what it says of them, apart from its own equations."""
        return tuple(fact for name in ("a", *self.further_bodies) for fact in conditions_on(self.domain, name))

    @property
    def hypothesis(self) -> Term | None:
        """What stands before ``implies``, if that joins the whole formula."""
        formula = self.formula
        return formula.args[0] if isinstance(formula, Apply) and formula.function is IMPLIES else None

    def truth_for(self, subject: Subject) -> bool | None:
        """Whether the formula holds for a body; None if the body breaks an assumption."""
        return truth_of(self.formula, subject)

    def subject_at(self, values: Sequence[Rational]) -> Subject:
        """From the values of the cells, followed by those of its letters."""
        size = self.domain.shape.size
        return Subject(self.domain, values[:size], dict(zip(self.letters, values[size:], strict=True)))

    def is_about(self, subject: Subject) -> bool:
        """Does each letter have a value, and is each body in the domain?"""
        if subject.domain != self.domain or not set(self.letters) <= subject.letters.keys():
            return False
        return subject.belongs() and all(subject.further(name).belongs() for name in self.further_bodies)
