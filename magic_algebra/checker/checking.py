"""The checker. It is the only source of "proved", and it never sees how a proof was found."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import prod
from typing import Literal, NamedTuple

from magic_algebra.checker.knowledge import Knowledge
from magic_algebra.checker.polynomials import Polynomial, Polynomials
from magic_algebra.checker.proofs import (
    Addend,
    Bound,
    Cases,
    GeneralForm,
    Holds,
    Inequality,
    Logic,
    Proof,
    Quantity,
    Settlement,
    Trusted,
    Vacuous,
    Vanishing,
    Witness,
)
from magic_algebra.core.errors import CheckError
from magic_algebra.core.kinds import Equation
from magic_algebra.core.reasons import Evidence
from magic_algebra.language.domain import Domain
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.quotients import Quotients
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import ZERO

__all__ = ["ON_TRUST", "Judgement", "check", "failure_of", "premises_of", "weakest"]

ON_TRUST: tuple[Evidence, ...] = ("solver", "argument", "exhaustive")
_WEAKEST_FIRST: tuple[Evidence, ...] = (*ON_TRUST, "symbolic", "certificate", "witness")


class Judgement(NamedTuple):
    """What a proof shows, and its weakest part."""

    verdict: Literal["proved", "refuted", "vacuous"]
    evidence: Evidence


def weakest(labels: Iterable[Evidence]) -> Evidence:
    """The label of a whole that has these parts."""
    return min(labels, key=_WEAKEST_FIRST.index)


def premises_of(statement: Statement, with_hypothesis: bool = False) -> list[Holds]:
    """What a body must meet for the statement to say anything about it."""
    premises = [Holds(assumption, True) for assumption in statement.assumptions]
    if with_hypothesis and statement.hypothesis is not None:
        premises.append(Holds(statement.hypothesis, True))
    return premises


def failure_of(statement: Statement) -> list[Holds]:
    """What a counterexample meets."""
    return [Holds(statement.formula, False), *premises_of(statement)]


def _require(condition: bool, flaw: str) -> None:
    if not condition:
        raise CheckError(flaw)


class _Checker:
    """One method for each rule."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain

    @cached_property
    def equations(self) -> dict[Equation, Polynomial]:
        return {equation: Polynomial.linear(equation.form) for equation in self.domain.equations}

    def require_part(self, quantity: Quantity, known: Knowledge) -> None:
        """Only a formula that has a truth value here is sure not to divide by zero."""
        has_truth = known.knows(Holds(quantity.atom, True)) or known.knows(Holds(quantity.atom, False))
        _require(has_truth, f"nothing is known about {quantity.atom} here")
        _require(0 <= quantity.part < len(known.parts(quantity.atom)), f"{quantity.atom} has no such part")

    def added_up(self, addends: Sequence[Addend], known: Knowledge) -> Polynomial:
        """The sum of the addends, which is zero for the bodies at hand."""
        for addend in addends:
            source = addend.source
            if isinstance(source, Equation):
                _require(source in self.equations, f"{source.name} is no equation of this domain, as it is written")
                zero = self.equations[source]
            else:
                self.require_part(source, known)
                _require(known.signs_of(source) <= ZERO, f"{source.atom} gives no equation here")
                zero = known.numerator(source)
            _require(addend.polynomial == zero, "an equation is not written as it is")
        return Polynomial.total([addend.multiplier * addend.polynomial for addend in addends])

    def bound(self, bound: Bound, known: Knowledge) -> Polynomial:
        """The polynomial of a bound, which is positive or, unless the bound is strict, zero."""
        self.require_part(bound.quantity, known)
        allowed = {bound.sign} if bound.strict else {bound.sign, 0}
        _require(known.signs_of(bound.quantity) <= allowed, f"{bound.quantity.atom} gives no such inequality here")
        _require(bound.sign in (1, -1), "a sign is 1 or -1")
        actual = known.of_same_sign(bound.quantity).times(bound.sign)
        _require(bound.polynomial == actual, "an inequality is not written as it is")
        return bound.polynomial

    def logic(self, rule: Logic, known: Knowledge) -> Evidence:
        is_both = known.knows(Holds(rule.formula, True)) and known.knows(Holds(rule.formula, False))
        _require(is_both, f"{rule.formula} is not known to be both true and false")
        return "certificate"

    def cases(self, rule: Cases, known: Knowledge) -> Evidence:
        if not isinstance(rule.on, Holds):
            self.require_part(rule.on.quantity, known)
        _require(known.knows(rule.on), "the cases start from something that is not known")
        _require([branch.assumed for branch in rule.branches] == known.cases(rule.on), "a case is missing")
        labels = [self.proof(branch.proof, known.assuming([branch.assumed])) for branch in rule.branches]
        return weakest(["certificate", *labels])

    def vanishing(self, rule: Vanishing, known: Knowledge) -> Evidence:
        self.require_part(rule.quantity, known)
        _require(0 not in known.signs_of(rule.quantity), f"nothing forbids a zero in {rule.quantity.atom}")
        total = self.added_up(rule.addends, known)
        _require(total == known.numerator(rule.quantity), f"the equations do not add up to {rule.quantity.atom}")
        return "certificate"

    def inequality(self, rule: Inequality, known: Knowledge) -> Evidence:
        addends, is_strict = [self.added_up(rule.addends, known)], any(x.is_strict for x in rule.products)
        for product in rule.products:
            _require(product.weight > 0, "the weight of an inequality or a square must be positive")
            square = (product.root * product.root).times(product.weight)
            addends.append(prod((self.bound(bound, known) for bound in product.bounds), start=square))
        _require(Polynomial.total(addends) == Polynomial.number(rule.total), f"the sum is not {rule.total}")
        _require(rule.total < 0 or (rule.total == 0 and is_strict), f"a sum of {rule.total} is no contradiction")
        return "certificate"

    def general_form(self, rule: GeneralForm, known: Knowledge) -> Evidence:
        cells = Polynomials(self.domain)
        for solved in rule.solved:
            gap = cells.difference(cells.variable(solved.variable), solved.value)
            _require(self.added_up(solved.addends, known) == gap, "the equations do not give the general form")
        general = Polynomials(self.domain, {solved.variable: solved.value for solved in rule.solved})
        return weakest(["symbolic", self.proof(rule.proof, known.written_in(Quotients(general)))])

    def proof(self, proof: Proof, known: Knowledge) -> Evidence:
        """Confirm that no body meets what is known."""
        match proof:
            case Logic():
                return self.logic(proof, known)
            case Cases():
                return self.cases(proof, known)
            case Vanishing():
                return self.vanishing(proof, known)
            case Inequality():
                return self.inequality(proof, known)
            case GeneralForm():
                return self.general_form(proof, known)
            case Trusted(evidence) if evidence in ON_TRUST:
                return evidence
        raise CheckError("a part of it follows no rule")


def _ruled_out(domain: Domain, premises: Iterable[Holds], proof: Proof) -> Evidence:
    known = Knowledge(Quotients(Polynomials(domain))).assuming(premises)
    try:
        return _Checker(domain).proof(proof, known)
    except InexpressibleError:
        raise CheckError("it needs a polynomial where there is none, or one that is too large") from None


def check(statement: Statement, proof: Settlement) -> Judgement:
    """What a proof shows about a statement. Raises ``CheckError`` at its first flaw."""
    match proof:
        case Witness(subject):
            _require(
                subject.domain == statement.domain and subject.belongs(), "the counterexample is not in the domain"
            )
            _require(statement.truth_for(subject) is False, f"the counterexample does not refute {statement.formula}")
            return Judgement("refuted", "witness")
        case Vacuous(reason, uses_hypothesis):
            return Judgement("vacuous", _ruled_out(statement.domain, premises_of(statement, uses_hypothesis), reason))
    return Judgement("proved", _ruled_out(statement.domain, failure_of(statement), proof))
