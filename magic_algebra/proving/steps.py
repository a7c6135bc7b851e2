"""The steps and the certificates of a proof, read off the tree that the checker accepted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import trunc

from magic_algebra.checker.certificates import Certificate, Term
from magic_algebra.checker.knowledge import Knowledge
from magic_algebra.checker.lemmas import distinct_sum, rank_needed
from magic_algebra.checker.names import FLOOR, divisions_in
from magic_algebra.checker.polynomials import Polynomial, Polynomials
from magic_algebra.checker.proofs import (
    Addend,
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
    Trusted,
    Vacuous,
    Vanishing,
)
from magic_algebra.core.facts import Fact, Step
from magic_algebra.core.forms import ONE, SUM, Form, ratio
from magic_algebra.core.kinds import KINDS, Equation, equations
from magic_algebra.core.kinds import applies as is_defined
from magic_algebra.language import terms
from magic_algebra.language.quotients import Quotients
from magic_algebra.language.statements import Statement
from magic_algebra.linear.conditions import form_of
from magic_algebra.proving import facts as told
from magic_algebra.proving.trees import rules_in, sums_of

__all__ = ["certificates_in", "steps_of"]

_SPELLED_SUMS = 6
_SPELLED_CASES = 2  # of those that a definition opens
_SPELLED_STEPS = 24
_Sum = tuple[Addend, ...]


def _named(statement: Statement, atom: terms.Apply, form: Form) -> Equation:
    """An equation that an atom gives. Where that says that the body is of a kind, it is one of the kind's lines."""
    shape, kind = statement.domain.shape, atom.function.name
    if kind in KINDS and terms.applies(atom.args[0], "a") and is_defined(kind, shape):
        for line in equations(shape, (kind,)):
            if line.form == form:
                return line
    return Equation(str(told.Hypothesis(form, atom in statement.conditions)), form)


def _certificate(statement: Statement, addends: _Sum) -> Certificate:
    domain, found, hypotheses = statement.domain, [], []
    for addend in addends:
        equation = addend.source
        if isinstance(equation, Quantity):
            equation = _named(statement, equation.atom, form_of(addend.polynomial, domain.shape))
        if isinstance(addend.source, Quantity) or equation in domain.conditions:
            hypotheses.append(equation.form)
        found.append(Term(addend.multiplier.constant, equation))
    identity = Form.combine((term.weight, term.equation.form) for term in found)
    return Certificate(domain.shape, domain.kinds, identity, tuple(found), tuple(hypotheses))


def _leaves(proof: Proof) -> Iterator[Proof]:
    """What is below all the cases and lemmas. A general form is not looked into."""
    if isinstance(proof, Cases):
        for branch in proof.branches:
            yield from _leaves(branch.proof)
    elif isinstance(proof, Definition | DistinctSum):
        yield from _leaves(proof.proof)
    else:
        yield proof


def _linear_sums(proof: Proof) -> list[_Sum]:
    leaves = (leaf for leaf in _leaves(proof) if not isinstance(leaf, GeneralForm))
    return [addends for leaf in leaves for addends in sums_of(leaf) if addends]


def _is_about_the_cells(certificate: Certificate) -> bool:
    return all(isinstance(v, tuple) or v in (SUM, ONE) for form in certificate.hypotheses for v in form)


def certificates_in(statement: Statement, proof: Proof | Vacuous) -> tuple[Certificate, ...]:
    """Each weighted sum of linear equations in a proof that can stand alone: it is about the cells of one real body."""
    if statement.domain.modulus is not None:
        return ()
    sums = _linear_sums(proof.proof if isinstance(proof, Vacuous) else proof)
    return tuple(filter(_is_about_the_cells, dict.fromkeys(_certificate(statement, addends) for addends in sums)))


@dataclass(frozen=True)
class _Teller:
    """Tells a part of a proof. That may stand below a general form, and below a definition."""

    statement: Statement
    is_general: bool = False
    is_defined: bool = False

    def is_direct(self, proof: Proof) -> bool:
        """Does it just derive each thing that is claimed? Then it needs no "suppose not", and no cases."""
        match proof:
            case Vanishing(quantity) | Multiple(quantity):
                return quantity.atom.function.signs == terms.ZERO
            case LowRank(literal):
                return literal == Holds(self.statement.formula, False)
            case GeneralForm(_, rest):
                return self.is_direct(rest)
            case Cases(Holds(_, False), branches):
                return all(self.is_direct(branch.proof) for branch in branches)
        return False

    def added_up(self, addends: _Sum) -> list[told.AddedUp]:
        if self.is_general or not addends:
            return []
        if all(addend.multiplier.constant < 0 for addend in addends):  # it is plainer to add them
            addends = tuple(replace(addend, multiplier=addend.multiplier.times(-1)) for addend in addends)
        certificate, modulus = _certificate(self.statement, addends), self.statement.domain.modulus
        if modulus is not None:
            identity = Form((v, x - modulus * trunc(ratio(x, modulus))) for v, x in certificate.identity.items())
            certificate = replace(certificate, identity=identity)
        return [told.AddedUp(certificate)]

    def all_added_up(self, sums: list[_Sum], spelled: int) -> list[Fact]:
        found = list(dict.fromkeys(fact for addends in sums for fact in self.added_up(addends)))
        if len(found) <= spelled:
            return [*found]
        found.sort(key=lambda step: len(step.certificate.terms) == 1)  # those that only repeat a line come last
        return [*found[:spelled], told.Alike(len(found) - spelled)]

    def comes_out(self, rule: Multiple) -> list[Fact]:
        domain = self.statement.domain
        division = divisions_in(rule.quantity.atom, domain)[rule.quantity.part]
        return [*self.added_up(rule.addends), told.ComesOut(domain, division, rule.factor, self.is_general)]

    def zero_block(self, rule: LowRank) -> list[Fact]:
        domain = self.statement.domain
        needed, sums = rank_needed(rule.literal, domain), self.all_added_up(list(rule.zeros), spelled=1)
        return [*sums, told.ZeroBlock(domain.shape.order, needed, rule)] if needed else sums

    def vanishing(self, leaves: list[Vanishing]) -> list[Fact]:
        if self.is_general:
            atoms = dict.fromkeys(leaf.quantity.atom for leaf in leaves)
            return [told.MultipliedOut(tuple(x for x in leaves if x.quantity.atom == atom)) for atom in atoms]
        needing_none = [leaf.quantity.atom for leaf in leaves if not leaf.addends]
        sums = self.all_added_up([leaf.addends for leaf in leaves], _SPELLED_SUMS)
        return [*sums, *(told.SameSides(atom) for atom in needing_none if not atom.function.is_called)]

    def direct(self, proof: Proof) -> list[Fact]:
        leaves = list(_leaves(proof))
        facts = self.vanishing([leaf for leaf in leaves if isinstance(leaf, Vanishing)])
        for leaf in leaves:
            match leaf:
                case Multiple():
                    facts += self.comes_out(leaf)
                case LowRank():
                    facts += self.zero_block(leaf)
                case GeneralForm(_, rest):
                    facts += [told.SolvedFor(self.statement, leaf), *replace(self, is_general=True).direct(rest)]
        return list({_sameness(fact): fact for fact in facts}.values())

    def clash(self, formula: terms.Term) -> Fact:
        statement = self.statement
        known = Knowledge(Quotients(Polynomials(statement.domain)))
        if isinstance(formula, terms.Apply) and known.assuming([Holds(formula, True)]).knows(Holds(formula, False)):
            return told.NeverTrue(formula)
        is_known = known.assuming([Holds(formula, False)]).knows(Holds(formula, True))
        if is_known or formula in (*statement.value_facts, *statement.conditions):
            return told.TrueInDomain(formula)
        return told.AgainstAssumption(formula) if formula in statement.assumptions else told.BothWays(formula)

    def contradiction(self, rule: Inequality) -> list[Fact]:
        match rule:
            case Inequality((), (Addend(_, zero, Quantity(atom)),)) if not zero.degree and not self.is_general:
                return [told.NeverTrue(atom)]
        divisors = {assumption.args[0] for assumption in self.statement.assumptions}
        bounds = dict.fromkeys(bound for product in rule.products for bound in product.bounds)
        atoms = dict.fromkeys(bound.quantity.atom for bound in bounds)
        cleared = [
            x for x in atoms if any(term.function.divisor and term.args[0] in divisors for term in terms.subterms(x))
        ]
        rounded = [told.Rounded(bound) for bound in bounds if bound.rounded]
        absurd = told.Contradiction(self.statement.domain.shape, rule, self.is_general, tuple(cleared))
        return [*rounded, *self.added_up(rule.addends), absurd]

    def derives_the_conclusion(self, proof: Proof) -> bool:
        """Is the conclusion made of equations alone, which the proof derives one by one? Or is it a low rank?"""
        formula = self.statement.formula
        conclusion = formula.args[1] if isinstance(formula, terms.Apply) and self.statement.hypothesis else formula
        formulas = [term for term in terms.subterms(conclusion) if term.sort is terms.Sort.TRUTH]
        is_equations = all(terms.applies(term, "and") or term.function.signs == terms.ZERO for term in formulas)
        is_rank = rank_needed(Holds(formula, False), self.statement.domain) is not None
        return (is_equations or is_rank) and self.is_direct(proof)

    def cases(self, rule: Cases, label: tuple[int, ...]) -> list[Fact]:
        if isinstance(rule.on, Holds) and self.is_direct(rule) and not terms.applies(rule.on.formula, "iff"):
            return [*self.direct(rule), self.clash(rule.on.formula)]
        facts: list[Fact] = []
        shown = (
            rule.branches[:_SPELLED_CASES]
            if self.is_defined and len(rule.branches) > _SPELLED_CASES + 1
            else rule.branches
        )
        for number, branch in enumerate(shown, 1):
            inner = (*label, number)
            facts += [told.InCase(inner, branch.assumed), *self.facts(branch.proof, inner)]
        left_out = len(rule.branches) - len(shown)
        return [*facts, told.MoreCases(left_out)] if left_out else facts

    def leaf(self, proof: Proof) -> list[Fact]:
        match proof:
            case Logic(formula):
                return [self.clash(formula)]
            case Vanishing(quantity):
                return [*(self.vanishing([proof]) or [told.SameSides(quantity.atom)]), self.clash(quantity.atom)]
            case Inequality():
                return self.contradiction(proof)
            case Multiple(quantity):
                return [*self.comes_out(proof), self.clash(quantity.atom)]
            case Fractional(addends):
                zero = Polynomial.total([addend.multiplier * addend.polynomial for addend in addends])
                return [*self.added_up(addends), told.NeedsFraction(zero)]
            case LowRank(literal):
                return [*self.zero_block(proof), self.clash(literal.formula)]
        return []

    def facts(self, proof: Proof, label: tuple[int, ...] = ()) -> list[Fact]:
        """The steps that rule out what is supposed at this place."""
        match proof:
            case Cases():
                return self.cases(proof, label)
            case GeneralForm(_, rest):
                return [told.SolvedFor(self.statement, proof), *replace(self, is_general=True).facts(rest, label)]
            case Definition(term, rest):
                return [told.Defined(term), *replace(self, is_defined=True).facts(rest, label)]
            case DistinctSum(bound, places, rest):
                domain = self.statement.domain
                reach = distinct_sum(bound, places, domain)
                return [told.KeptApart(domain, bound, len(places), reach), *self.facts(rest, label)]
        return self.leaf(proof)


def _sameness(fact: Fact) -> object:
    """What makes two steps the same. The general form of several cases is told once."""
    return fact.rule.solved if isinstance(fact, told.SolvedFor) else fact


def _polynomials_of(rule: Proof) -> Iterator[Polynomial]:
    yield from (addend.polynomial for addends in sums_of(rule) for addend in addends)
    if isinstance(rule, Inequality):
        yield from (bound.polynomial for product in rule.products for bound in product.bounds)


def _preface(statement: Statement, proof: Proof) -> list[Fact]:
    """What a reader must know about the notation."""
    rules = list(rules_in(proof))
    if (modulus := statement.domain.modulus) is not None:
        return [told.ModPrime(modulus, powers=any(isinstance(rule, GeneralForm) for rule in rules))]
    names = (name for rule in rules for x in _polynomials_of(rule) for monomial in x.terms for name in monomial)
    return [told.Floors()] if any(name.startswith(FLOOR) for name in names) else []


def steps_of(statement: Statement, proof: Proof | Vacuous) -> list[Step]:
    """The steps of a checked proof; none where it is all taken on trust."""
    teller, tree = _Teller(statement), proof.proof if isinstance(proof, Vacuous) else proof
    if isinstance(tree, Trusted):
        return []
    facts = _preface(statement, tree)
    if tree is proof and teller.derives_the_conclusion(tree):
        facts += teller.direct(tree) or [told.SameSides(statement.formula)]
    else:
        facts += [told.Supposed(statement, vacuous=tree is not proof), *teller.facts(tree)]
    if len(facts) > _SPELLED_STEPS:
        facts[_SPELLED_STEPS:] = [told.MoreSteps(len(facts) - _SPELLED_STEPS)]
    return [Step(fact) for fact in facts]
