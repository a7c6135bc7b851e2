"""What is sought: bodies of a domain that meet a statement, and what makes one better than another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias, cast

from magic_algebra.core.forms import Form, Rational, Variable, ratio
from magic_algebra.formats.grids import Grid
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, evaluate
from magic_algebra.language.functions.relations import AND, COMPARISONS, IMPLIES, NOT
from magic_algebra.language.grammar import parse
from magic_algebra.language.membership import numeral, of_numbers
from magic_algebra.language.reading import read_term
from magic_algebra.language.scopes import Scope
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import Apply, Number, Sort, Term

__all__ = ["Aim", "Goal", "Quest", "term_for"]

Aim: TypeAlias = Literal["maximize", "minimize", "nearest"]
_MIRRORED = {"<": ">", "<=": ">=", ">=": "<=", "!=": "!="}
_TRUE = COMPARISONS["="](Number(0), Number(0))


def term_for(text: Form | str, domain: Domain) -> Term:
    """The term for a number that we wrote ourselves, and that may be longer than a user's text."""
    return read_term(parse(str(text)), str(text), Scope(domain, quantifies=True), Sort.NUMBER)


@dataclass(frozen=True)
class Goal:
    """An expression to make great or small. For "nearest", it is the distance from the ``grid``.

    Searches know only the *gain*, which is always to be made great: the expression times ``sign``.
    """

    aim: Aim
    expression: Term
    grid: Grid | None = None

    @property
    def sign(self) -> int:
        """1 where more is better, else -1."""
        return 1 if self.aim == "maximize" else -1

    @property
    def gain(self) -> Term:
        """The term for the gain."""
        return self.expression if self.sign > 0 else of_numbers("-", self.expression)

    def compared(self, relation: str, gain: Rational) -> Apply:
        """That the gain stands in this relation to a number, said of the expression."""
        name = relation if self.sign > 0 else _MIRRORED[relation]
        return COMPARISONS[name](self.expression, numeral(self.sign * gain))


@dataclass(frozen=True)
class Quest:
    """A body *counts* if it is in the domain, meets the condition, and gives the goal a value."""

    domain: Domain
    condition: Term | None = None
    goal: Goal | None = None

    @cached_property
    def demand(self) -> Statement:
        """What holds for a body that counts. ``E = E`` demands only that E has a value."""
        demands: list[Term] = [] if self.condition is None else [self.condition]
        if self.goal is not None:
            has_value = COMPARISONS["="](self.goal.expression, self.goal.expression)
            own = Statement(self.domain, has_value)
            if own.assumptions or own.letters:
                demands.append(has_value)
        return Statement(self.domain, AND(*demands) if len(demands) > 1 else next(iter(demands), _TRUE))

    @property
    def denial(self) -> Statement:
        """That no body counts."""
        formula = self.demand.formula
        is_denial = isinstance(formula, Apply) and formula.function is NOT
        return Statement(self.domain, cast("Apply", formula).args[0] if is_denial else NOT(formula))

    def claim(self, formula: Term) -> Statement:
        """That a formula holds wherever the condition does."""
        return Statement(self.domain, formula if self.condition is None else IMPLIES(self.condition, formula))

    def narrowed(self, *more: Term) -> Domain:
        """The domain of the bodies that meet the condition and some more. It has no place for letters."""
        conditions = () if self.condition is None else (self.condition,)
        return replace(self.domain, where=(*self.domain.where, *conditions, *more))

    def counts(self, subject: Subject) -> bool:
        """Does this body count?"""
        return self.demand.is_about(subject) and self.demand.truth_for(subject) is True

    def gain(self, subject: Subject) -> Rational:
        """How good a body is that counts. With no goal, all are alike."""
        if self.goal is None:
            return 0
        return ratio(cast("Rational", evaluate(self.goal.gain, subject)))

    @cached_property
    def unknowns(self) -> Sequence[Variable]:
        """The cells, then the letters. A *point* is a list of values for these."""
        return [*self.domain.shape.cells(), *self.demand.letters]

    def point_of(self, subject: Subject) -> list[Rational]:
        """The values of the unknowns."""
        return [*subject.values, *map(subject.letter, self.demand.letters)]

    def subject_at(self, point: Sequence[Rational]) -> Subject:
        """The body and the letters with these values."""
        return self.demand.subject_at(list(map(ratio, point)))
