"""A statement: a formula that is said of every body of a domain."""

from dataclasses import dataclass
from functools import cached_property

from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, constant, evaluate
from magic_algebra.language.functions.relations import IMPLIES, UNEQUAL
from magic_algebra.language.terms import Apply, Number, Term, subterms

__all__ = ["Statement"]


@dataclass(frozen=True)
class Statement:
    """The formula holds for every body of the domain that meets the assumptions."""

    domain: Domain
    formula: Term

    @cached_property
    def assumptions(self) -> tuple[Apply, ...]:
        """That no denominator is zero. Each holds for the whole formula, wherever the division stands."""
        divisors = (t.function.divisor(self.domain, *t.args) for t in subterms(self.formula) if t.function.divisor)
        varying = (x for x in divisors if x is not None and constant(x, self.domain) is None)
        return tuple(dict.fromkeys(UNEQUAL(divisor, Number(0)) for divisor in varying))

    @property
    def hypothesis(self) -> Term | None:
        """What stands before ``implies``, if that joins the whole formula."""
        formula = self.formula
        return formula.args[0] if isinstance(formula, Apply) and formula.function is IMPLIES else None

    def truth_for(self, subject: Subject) -> bool | None:
        """Whether the formula holds for a body; None if the body breaks an assumption."""
        try:
            return bool(evaluate(self.formula, subject))
        except ZeroDivisionError:
            return None
