"""The steps and the certificates of a proof, read off the tree that the checker accepted."""

from collections.abc import Iterator
from dataclasses import dataclass

from magic_algebra.checker.certificates import Certificate, Term
from magic_algebra.checker.proofs import (
    Addend,
    Cases,
    GeneralForm,
    Holds,
    Inequality,
    Literal,
    Logic,
    Proof,
    Quantity,
    Trusted,
    Vacuous,
    Vanishing,
)
from magic_algebra.core.facts import Fact, Step
from magic_algebra.core.forms import Form
from magic_algebra.core.kinds import Equation
from magic_algebra.language import terms
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.statements import Statement
from magic_algebra.proving.linear import form_of

__all__ = [
    "AddedUp",
    "AgainstAssumption",
    "Alike",
    "BothWays",
    "Contradiction",
    "Hypothesis",
    "InCase",
    "MoreSteps",
    "MultipliedOut",
    "NeverTrue",
    "SameSides",
    "SolvedFor",
    "Supposed",
    "TrueInDomain",
    "certificates_in",
    "steps_of",
]

_SPELLED_SUMS = 6
_SPELLED_STEPS = 24


@dataclass(frozen=True)
class Hypothesis(Fact):
    """An equation that holds in a case, though not in the whole domain."""

    form: Form


@dataclass(frozen=True)
class AddedUp(Fact):
    """Equations add up to an identity."""

    certificate: Certificate


@dataclass(frozen=True)
class Alike(Fact):
    """So many further identities follow in the same way."""

    count: int


@dataclass(frozen=True)
class MoreSteps(Fact):
    """So many further steps are left out."""

    count: int


@dataclass(frozen=True)
class SameSides(Fact):
    """The two sides of this are the same, without any equation."""

    atom: terms.Term


@dataclass(frozen=True)
class Supposed(Fact):
    """The proof starts from a body that refutes the claim or, if it is ``vacuous``, that meets its premises."""

    statement: Statement
    vacuous: bool


@dataclass(frozen=True)
class InCase(Fact):
    """A case begins. ``label`` has its number among the cases of each split above it."""

    label: tuple[int, ...]
    assumed: Literal


@dataclass(frozen=True)
class BothWays(Fact):
    """A formula would be both true and false."""

    formula: terms.Term


@dataclass(frozen=True)
class TrueInDomain(Fact):
    """The case denies a property that the domain gives to each of its bodies."""

    atom: terms.Term


@dataclass(frozen=True)
class NeverTrue(Fact):
    """The case needs this, but it has a part that is a number other than 0."""

    atom: terms.Apply


@dataclass(frozen=True)
class AgainstAssumption(Fact):
    """The case needs a denominator to be zero."""

    assumption: terms.Term


@dataclass(frozen=True)
class Contradiction(Fact):
    """The inequalities, squares and equations of a case add up to something false."""

    rule: Inequality
    on_general_form: bool
    # The comparisons among them that had a denominator.
    cleared: tuple[terms.Term, ...]


@dataclass(frozen=True)
class SolvedFor(Fact):
    """The equations of a case give its general form."""

    domain: Domain
    rule: GeneralForm


@dataclass(frozen=True)
class MultipliedOut(Fact):
    """On the general form, these parts of one comparison or property come to zero."""

    leaves: tuple[Vanishing, ...]


def _certificate(domain: Domain, addends: tuple[Addend, ...]) -> Certificate:
    found, hypotheses = [], []
    for addend in addends:
        equation = addend.source
        if isinstance(equation, Quantity):
            form = form_of(addend.polynomial, domain.shape)
            equation = Equation(str(Hypothesis(form)), form)
        if isinstance(addend.source, Quantity) or equation in domain.conditions:
            hypotheses.append(equation.form)
        found.append(Term(addend.multiplier.constant, equation))
    identity = Form.combine((term.weight, term.equation.form) for term in found)
    return Certificate(domain.shape, domain.kinds, identity, tuple(found), tuple(hypotheses))


def _leaves(proof: Proof) -> Iterator[Proof]:
    """What is below all the cases. A general form is not looked into."""
    if isinstance(proof, Cases):
        for branch in proof.branches:
            yield from _leaves(branch.proof)
    else:
        yield proof


def certificates_in(statement: Statement, proof: Proof | Vacuous) -> tuple[Certificate, ...]:
    """Each weighted sum of linear equations that a proof uses, as it is saved to stand alone."""
    leaves = _leaves(proof.proof if isinstance(proof, Vacuous) else proof)
    sums = [leaf.addends for leaf in leaves if isinstance(leaf, Vanishing | Inequality) and leaf.addends]
    return tuple(dict.fromkeys(_certificate(statement.domain, addends) for addends in sums))


@dataclass(frozen=True)
class _Teller:
    statement: Statement

    def is_direct(self, proof: Proof) -> bool:
        """Does it just derive each equation that is claimed? Then it needs no "suppose not", and no cases."""
        match proof:
            case Vanishing(quantity):
                return quantity.atom.function.signs == terms.ZERO
            case GeneralForm(_, rest):
                return self.is_direct(rest)
            case Cases(Holds(_, False), branches):
                return all(self.is_direct(branch.proof) for branch in branches)
        return False

    def direct(self, proof: Proof) -> list[Fact]:
        leaves = list(_leaves(proof))
        sums = [AddedUp(certificate) for certificate in certificates_in(self.statement, proof)]
        if len(sums) > _SPELLED_SUMS:  # those that only repeat a line come last
            sums.sort(key=lambda step: len(step.certificate.terms) == 1)
        facts: list[Fact] = [*sums[:_SPELLED_SUMS]]
        if len(sums) > _SPELLED_SUMS:
            facts.append(Alike(len(sums) - _SPELLED_SUMS))
        needing_none = [leaf.quantity.atom for leaf in leaves if isinstance(leaf, Vanishing) and not leaf.addends]
        facts += [SameSides(atom) for atom in needing_none if not atom.function.is_called]
        for leaf in leaves:
            if isinstance(leaf, GeneralForm):
                facts += [SolvedFor(self.statement.domain, leaf), *self.multiplied_out(leaf.proof)]
        return list({_identity(fact): fact for fact in facts}.values())

    def multiplied_out(self, proof: Proof) -> list[Fact]:
        by_atom: dict[terms.Term, list[Vanishing]] = {}
        for leaf in _leaves(proof):
            if isinstance(leaf, Vanishing):
                by_atom.setdefault(leaf.quantity.atom, []).append(leaf)
        return [MultipliedOut(tuple(leaves)) for leaves in by_atom.values()]

    def added_up(self, addends: tuple[Addend, ...]) -> list[Fact]:
        return [AddedUp(_certificate(self.statement.domain, addends))] if addends else []

    def clash(self, formula: terms.Term) -> Fact:
        if isinstance(formula, terms.Apply) and Subject(self.statement.domain).knows_of(formula):
            return TrueInDomain(formula)
        return AgainstAssumption(formula) if formula in self.statement.assumptions else BothWays(formula)

    def contradiction(self, rule: Inequality, is_general: bool) -> list[Fact]:
        match rule:
            case Inequality((), (Addend(_, zero, Quantity(atom)),)) if not zero.degree and not is_general:
                return [NeverTrue(atom)]
        divisors = {assumption.args[0] for assumption in self.statement.assumptions}
        atoms = dict.fromkeys(bound.quantity.atom for product in rule.products for bound in product.bounds)
        cleared = [
            x for x in atoms if any(term.function.divisor and term.args[0] in divisors for term in terms.subterms(x))
        ]
        sums = [] if is_general else self.added_up(rule.addends)
        return [*sums, Contradiction(rule, is_general, tuple(cleared))]

    def derives_the_conclusion(self, proof: Proof) -> bool:
        """Is the conclusion made of equations alone, which the proof derives one by one?"""
        formula = self.statement.formula
        conclusion = formula.args[1] if isinstance(formula, terms.Apply) and self.statement.hypothesis else formula
        formulas = [term for term in terms.subterms(conclusion) if term.sort is terms.Sort.TRUTH]
        is_equations = all(terms.applies(term, "and") or term.function.signs == terms.ZERO for term in formulas)
        return is_equations and self.is_direct(proof)

    def facts(self, proof: Proof, label: tuple[int, ...] = (), is_general: bool = False) -> list[Fact]:
        """The steps that rule out what is supposed at this place."""
        match proof:
            case Logic(formula):
                return [self.clash(formula)]
            case Vanishing(quantity, addends):
                shown = [MultipliedOut((proof,))] if is_general else self.added_up(addends)
                return [*(shown or [SameSides(quantity.atom)]), self.clash(quantity.atom)]
            case Inequality():
                return self.contradiction(proof, is_general)
            case GeneralForm(_, rest):
                return [SolvedFor(self.statement.domain, proof), *self.facts(rest, label, is_general=True)]
            case Cases(Holds(formula, _)) if self.is_direct(proof) and not terms.applies(formula, "iff"):
                return [*(self.multiplied_out(proof) if is_general else self.direct(proof)), self.clash(formula)]
            case Cases(_, branches):
                facts: list[Fact] = []
                for number, branch in enumerate(branches, 1):
                    inner = (*label, number)
                    facts += [InCase(inner, branch.assumed), *self.facts(branch.proof, inner, is_general)]
                return facts
        return []


def _identity(fact: Fact) -> object:
    """What makes two steps the same. The general form of several cases is told once."""
    return fact.rule.solved if isinstance(fact, SolvedFor) else fact


def steps_of(statement: Statement, proof: Proof | Vacuous) -> list[Step]:
    """The steps of a checked proof; none where it is all taken on trust."""
    teller, tree = _Teller(statement), proof.proof if isinstance(proof, Vacuous) else proof
    if isinstance(tree, Trusted):
        return []
    if tree is proof and teller.derives_the_conclusion(tree):
        facts = teller.direct(tree) or [SameSides(statement.formula)]
    else:
        facts = [Supposed(statement, vacuous=tree is not proof), *teller.facts(tree)]
    if len(facts) > _SPELLED_STEPS:
        facts[_SPELLED_STEPS:] = [MoreSteps(len(facts) - _SPELLED_STEPS)]
    return [Step(fact) for fact in facts]
