"""The checker. It is the only source of "proved", and it never sees how a proof was found."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import product as pairs
from math import prod
from typing import Literal, NamedTuple, TypeAlias

from magic_algebra.checker.knowledge import Knowledge
from magic_algebra.checker.lemmas import definition_of, distinct_sum, draws_on_the_numbers, is_cell_bound, rank_needed
from magic_algebra.checker.names import divisions_in
from magic_algebra.checker.polynomials import Polynomial, Polynomials
from magic_algebra.checker.proofs import (
    Addend,
    Bound,
    Cases,
    Definition,
    DistinctSum,
    Fractional,
    GeneralForm,
    Holds,
    Inequality,
    Logic,
    LowRank,
    Multiple,
    Proof,
    Quantity,
    Settlement,
    Trusted,
    Vacuous,
    Vanishing,
    Vector,
    Witness,
)
from magic_algebra.core.errors import CheckError
from magic_algebra.core.kinds import Equation
from magic_algebra.core.reasons import Evidence
from magic_algebra.language.domain import Domain
from magic_algebra.language.functions.divisibility import WHOLE_CELLS
from magic_algebra.language.functions.properties import DISTINCT
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.membership import denominators_in
from magic_algebra.language.quotients import Quotients
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import ZERO

__all__ = ["ON_TRUST", "Judgement", "check", "failure_of", "premises_of", "sandwiched", "weakest"]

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


def sandwiched(left: Vector, matrix: Sequence[Sequence[Polynomial]], right: Vector) -> Polynomial:
    """A row vector, times a matrix, times a column vector."""
    return Polynomial.total(
        [matrix[i][j].times(x * y) for i, x in enumerate(left) if x for j, y in enumerate(right) if y]
    )


class _Checker:
    """One method for each rule."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain

    @cached_property
    def equations(self) -> dict[Equation, Polynomial]:
        return {equation: Polynomial.linear(equation.form) for equation in self.domain.equations}

    def reduced(self, polynomial: Polynomial) -> Polynomial:
        """The polynomial as it is compared: mod the domain's prime, if it has one."""
        return polynomial if self.domain.modulus is None else polynomial.mod(self.domain.modulus)

    def are_equal(self, x: Polynomial, y: Polynomial) -> bool:
        return self.reduced(x) == self.reduced(y)

    def require_independent(self, vectors: Sequence[Vector]) -> None:
        """They are, if the last entry other than 0 has another place in each."""
        _require(all(len(vector) == self.domain.shape.order for vector in vectors), "a vector has the wrong length")
        used = [[place for place, x in enumerate(vector) if self.reduced(Polynomial.number(x))] for vector in vectors]
        _require(len({places[-1] for places in used if places}) == len(vectors), "the vectors may be dependent")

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
        return Polynomial.total([self.reduced(x.multiplier) * self.reduced(x.polynomial) for x in addends])

    def bound(self, bound: Bound, known: Knowledge) -> Polynomial:
        """The polynomial of a bound, which is positive or, unless the bound is strict, zero."""
        self.require_part(bound.quantity, known)
        allowed = {bound.sign} if bound.strict else {bound.sign, 0}
        _require(known.signs_of(bound.quantity) <= allowed, f"{bound.quantity.atom} gives no such inequality here")
        _require(bound.sign in (1, -1), "a sign is 1 or -1")
        actual = known.of_same_sign(bound.quantity).times(bound.sign)
        if bound.rounded:
            _require(known.is_whole(actual) and not bound.strict, f"{bound.quantity.atom} cannot be rounded so")
            actual = actual.rounded(strict=0 not in known.signs_of(bound.quantity))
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
        _require(
            self.are_equal(total, known.numerator(rule.quantity)),
            f"the equations do not add up to {rule.quantity.atom}",
        )
        return "certificate"

    def inequality(self, rule: Inequality, known: Knowledge) -> Evidence:
        addends, is_strict = [self.added_up(rule.addends, known)], any(x.is_strict for x in rule.products)
        for product in rule.products:
            _require(product.weight > 0, "the weight of an inequality or a square must be positive")
            square = (product.root * product.root).times(product.weight)
            addends.append(prod((self.bound(bound, known) for bound in product.bounds), start=square))
        total = Polynomial.number(rule.total)
        _require(self.are_equal(Polynomial.total(addends), total), f"the sum is not {rule.total}")
        if self.domain.modulus is not None:
            _require(not rule.products and bool(self.reduced(total)), "mod a prime, only equations can clash")
        _require(rule.total < 0 or (rule.total == 0 and is_strict), f"a sum of {rule.total} is no contradiction")
        return "certificate"

    def general_form(self, rule: GeneralForm, known: Knowledge) -> Evidence:
        cells = Polynomials(self.domain)
        for solved in rule.solved:
            gap = cells.difference(cells.variable(solved.variable), solved.value)
            _require(
                self.are_equal(self.added_up(solved.addends, known), gap), "the equations do not give the general form"
            )
        general = Polynomials(self.domain, {solved.variable: solved.value for solved in rule.solved})
        return weakest(["symbolic", self.proof(rule.proof, known.written_in(Quotients(general)))])

    def multiple(self, rule: Multiple, known: Knowledge) -> Evidence:
        self.require_part(rule.quantity, known)
        atom, divisions = rule.quantity.atom, divisions_in(rule.quantity.atom, self.domain)
        _require(bool(divisions) and 0 not in known.signs_of(rule.quantity), f"no division fails in {atom}")
        _require(known.is_whole(rule.factor), "the factor is not known to be whole")
        gap = known.gap(divisions[rule.quantity.part], rule.factor)
        _require(self.added_up(rule.addends, known) == gap.top, f"the division in {atom} does not come out")
        return "certificate"

    def fractional(self, rule: Fractional, known: Knowledge) -> Evidence:
        total = self.added_up(rule.addends, known)
        _require(known.is_whole(total - Polynomial.number(total.constant)), "the sum is not known to be whole")
        _require(total.constant.denominator != 1, "the sum has no fraction")
        return "certificate"

    def low_rank(self, rule: LowRank, known: Knowledge) -> Evidence:
        needed, n = rank_needed(rule.literal, self.domain), self.domain.shape.order
        if needed is None or not known.knows(rule.literal):
            raise CheckError(f"{rule.literal.formula} needs no rank here")
        self.require_independent(rule.left)
        self.require_independent(rule.right)
        _require(2 * n - len(rule.left) - len(rule.right) < needed.least, "the block of zeros is too small")
        _require(len(rule.zeros) == len(rule.left) * len(rule.right), "a zero is missing")
        matrix = known.matrix(needed.matrix, needed.shift)
        for (left, right), addends in zip(pairs(rule.left, rule.right), rule.zeros, strict=True):
            entry = sandwiched(left, matrix, right)
            _require(self.are_equal(self.added_up(addends, known), entry), "the block is not all zeros")
        return "certificate"

    def definition(self, rule: Definition, known: Knowledge) -> Evidence:
        has_value = all(known.knows(Holds(x, True)) for x in denominators_in(rule.term, self.domain))
        _require(has_value, f"{rule.term} may divide by zero")
        facts = definition_of(rule.term, self.domain, known.divides_a_whole(rule.term))
        return self.proof(rule.proof, known.assuming(Holds(fact, True) for fact in facts))

    def distinct_sum(self, rule: DistinctSum, known: Knowledge) -> Evidence:
        _require(is_cell_bound(rule.bound) and known.knows(Holds(rule.bound, True)), f"{rule.bound} is no known bound")
        body, places = rule.bound.args[0], set(rule.places) & set(range(self.domain.shape.size))
        _require(known.knows(Holds(DISTINCT(body), True)), f"the cells of {body} may repeat")
        are_apart = draws_on_the_numbers(body, self.domain) or known.knows(Holds(WHOLE_CELLS(body), True))
        _require(are_apart, f"the cells of {body} may be any numbers")
        _require(0 < len(places) == len(rule.places), "a cell is not there, or is counted twice")
        return self.proof(rule.proof, known.assuming([Holds(distinct_sum(rule.bound, rule.places, self.domain), True)]))

    def proof(self, proof: Proof, known: Knowledge) -> Evidence:
        """Confirm that no body meets what is known."""
        if isinstance(proof, Trusted) and proof.evidence in ON_TRUST:
            return proof.evidence
        rules = _IN_ANY_FIELD if self.domain.modulus is not None else _IN_ANY_FIELD | _FOR_REAL_NUMBERS
        _require(type(proof) in rules, "a part of it follows no rule that holds for these numbers")
        return rules[type(proof)](self, proof, known)


_Rules: TypeAlias = dict[type, Callable[..., Evidence]]
_IN_ANY_FIELD: _Rules = {
    Logic: _Checker.logic,
    Cases: _Checker.cases,
    Vanishing: _Checker.vanishing,
    Inequality: _Checker.inequality,
    GeneralForm: _Checker.general_form,
    LowRank: _Checker.low_rank,
}
_FOR_REAL_NUMBERS: _Rules = {
    Multiple: _Checker.multiple,
    Fractional: _Checker.fractional,
    Definition: _Checker.definition,
    DistinctSum: _Checker.distinct_sum,
}


def _ruled_out(statement: Statement, premises: Iterable[Holds], proof: Proof) -> Evidence:
    domain = statement.domain
    given = [Holds(fact, True) for fact in (*statement.value_facts, *statement.conditions)]
    known = Knowledge(Quotients(Polynomials(domain))).assuming([*premises, *given])
    try:
        return _Checker(domain).proof(proof, known)
    except InexpressibleError:
        raise CheckError("it needs a polynomial where there is none, or one that is too large") from None


def check(statement: Statement, proof: Settlement) -> Judgement:
    """What a proof shows about a statement. Raises ``CheckError`` at its first flaw."""
    match proof:
        case Witness(subject):
            _require(statement.is_about(subject), "the counterexample is not in the domain")
            _require(statement.truth_for(subject) is False, f"the counterexample does not refute {statement.formula}")
            return Judgement("refuted", "witness")
        case Vacuous(reason, uses_hypothesis):
            return Judgement("vacuous", _ruled_out(statement, premises_of(statement, uses_hypothesis), reason))
    return Judgement("proved", _ruled_out(statement, failure_of(statement), proof))
