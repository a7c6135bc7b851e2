"""What a solver is asked, apart from the way in which it must be told."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import lcm

from magic_algebra.checker.proofs import Holds
from magic_algebra.core.forms import SUM, Rational, Variable
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, truth_of
from magic_algebra.language.functions.properties import DISTINCT
from magic_algebra.language.membership import conditions_on, values_of
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import Term
from magic_algebra.language.unknowns import bodies_in, cell_letters, parameters_in

__all__ = ["Question", "subject_at"]


def subject_at(values: Mapping[Variable, Rational], domain: Domain) -> Subject:
    """The body and the letters to which a solver has given these values."""
    letters = {name: x for name, x in values.items() if isinstance(name, str) and name != SUM}
    return Subject(domain, [values[cell] for cell in domain.shape.cells()], letters)


class Question:
    """Are there bodies of a statement's domain, and parameters, that meet the premises?

    The statement itself is not asserted. It only names letters, as the premises and the ``others`` do.
    """

    def __init__(self, statement: Statement, premises: Iterable[Holds], others: Sequence[Term] = ()) -> None:
        self.domain, self.premises = statement.domain, tuple(premises)
        terms = [statement.formula, *(premise.formula for premise in self.premises), *others]
        self.further_bodies, self.parameters = bodies_in(terms), parameters_in(terms)

    @cached_property
    def bodies(self) -> list[Sequence[Variable]]:
        """The cells of ``a``, then those of each further body."""
        shape = self.domain.shape
        return [list(shape.cells()), *(cell_letters(name, shape) for name in self.further_bodies)]

    @cached_property
    def denominator(self) -> int:
        """What makes each of the domain's numbers whole. A solver works with the cells times this."""
        return 1 if self.domain.is_whole else lcm(*[x.denominator for x in self.domain.numbers or ()])

    @cached_property
    def numerators(self) -> Sequence[int] | None:
        """The domain's numbers times the denominator, if it has a set of them."""
        numbers = self.domain.numbers
        return None if numbers is None else [int(x * self.denominator) for x in numbers if not self.domain.misfit(x)]

    def value_facts(self) -> Iterator[Holds]:
        """The bounds on the cells. Each solver has its own way to say that cells differ."""
        for name in ("a", *self.further_bodies):
            yield from (Holds(fact, True) for fact in values_of(self.domain, name) if fact.function is not DISTINCT)

    def demands(self) -> Iterator[Holds]:
        """The conditions of the domain, without its values and the equations of ``a``; then the premises."""
        for name in ("a", *self.further_bodies):
            yield from (Holds(formula, True) for formula in conditions_on(self.domain, name))
        yield from self.premises

    def is_answered_by(self, subject: Subject) -> bool:
        """Is each body in the domain, and each premise met?"""
        if not all(body.belongs() for body in (subject, *map(subject.further, self.further_bodies))):
            return False
        return all(truth_of(premise.formula, subject) == premise.truth for premise in self.premises)
