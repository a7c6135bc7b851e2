"""Lean 4 text for equations, certificates and claims. It needs no Mathlib, and holds no text that a user typed."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import lcm
from typing import cast

from magic_algebra.checker.certificates import Certificate
from magic_algebra.checker.proofs import (
    Cases,
    GeneralForm,
    Inequality,
    Logic,
    Proof,
    Quantity,
    Solved,
    Vacuous,
    Vanishing,
    Witness,
)
from magic_algebra.claims.verdicts import Verdict
from magic_algebra.core import limits
from magic_algebra.core.errors import InputError
from magic_algebra.core.forms import ONE, SUM, Form, Rational, Variable, ratio, variables_of
from magic_algebra.core.shapes import Shape
from magic_algebra.language.domain import Domain
from magic_algebra.language.lowering import Algebra, lower_parts
from magic_algebra.language.quotients import Quotient, Quotients
from magic_algebra.language.reading import read_statement
from magic_algebra.language.statements import Statement
from magic_algebra.language.syntax import deep_recursion
from magic_algebra.language.terms import NOT_ZERO, ZERO, Apply, Signs, Sort, applies, subterms
from magic_algebra.linear.conditions import form_of
from magic_algebra.proving.trees import formulas_in, rules_in
from magic_algebra.solvers.formulas import Formulas
from magic_algebra.views.lean_orders.export import general_theorem
from magic_algebra.views.lean_orders.notation import theorem_text
from magic_algebra.views.lean_orders.translation import SIGNS

__all__ = [
    "EACH_PART",
    "binders",
    "comment",
    "form_term",
    "is_magic",
    "key_step",
    "lean_verdict",
    "theorem",
    "variable",
    "witness",
]

EACH_PART = "(repeat' apply And.intro) <;> grind only"
_RELATIONS = {signs: relation for relation, signs in SIGNS.items()}
_INSTEAD = "Save it with --json, and check that with verify"
_NO_FURTHER_UNKNOWNS = f"Lean export does not cover further bodies, parameters or a modulus. {_INSTEAD}"
_OPTIONS = "set_option maxRecDepth 100000\nset_option maxHeartbeats 2000000\nset_option linter.unusedVariables false\n"


def _numeral(x: Rational) -> str:
    """Every numeral gets its type: untyped, 1/2 would be 0."""
    return f"({x.numerator} : Rat)" if x.denominator == 1 else f"(({x.numerator} : Rat) / ({x.denominator} : Rat))"


def variable(name: Variable, body: str = "a") -> str:
    """The Lean name of a cell, or of a body's line sum."""
    if isinstance(name, tuple):
        return body + "_".join(str(x + 1) for x in name)
    return name if body == "a" else name + body


def _weighted(name: Variable, weight: Rational, body: str) -> str:
    if name == ONE:
        return _numeral(weight)
    return variable(name, body) if weight == 1 else f"{_numeral(weight)} * {variable(name, body)}"


def form_term(form: Form, body: str = "a") -> str:
    """A linear form as a term."""
    return " + ".join(_weighted(name, weight, body) for name, weight in form.items()) or _numeral(0)


def _equation(form: Form, body: str = "a") -> str:
    return " = ".join(form_term(side, body) for side in form.sides())


def _conditions(domain: Domain, body: str = "a") -> list[str]:
    return [_equation(equation.form.primitive(), body) for equation in domain.equations]


def comment(text: str) -> str:
    """Text as line comments, which nothing in it can close."""
    return "\n".join(textwrap.wrap(text, 100, initial_indent="-- ", subsequent_indent="-- "))


def binders(shape: Shape, body: str = "a") -> str:
    """The cells and the line sum as rational variables."""
    return f"({' '.join(variable(v, body) for v in variables_of(shape))} : Rat)"


def is_magic(domain: Domain, body: str = "a") -> list[str]:
    """One hypothesis for each equation."""
    return [f"(h{body}{k} : {text})" for k, text in enumerate(_conditions(domain, body), 1)]


def theorem(name: str, head: Iterable[str], goal: str, tactics: Iterable[str]) -> str:
    """A theorem, and the command that lists the axioms it rests on."""
    return f"{theorem_text(name, head, goal, tactics)}\n#print axioms {name}\n"


def key_step(certificate: Certificate, name: str) -> str:
    """The certificate, with its denominators cleared, as an identity that needs no hypothesis."""
    scale = lcm(*(x.denominator for term in certificate.terms for x in (term.weight, *term.equation.form.values())))
    terms = (f"{_numeral(t.weight * scale)} * ({form_term(t.equation.form * scale)})" for t in certificate.terms)
    return f"have {name} : {form_term(certificate.identity * scale**2)} = {' + '.join(terms)} := by grind only"


def _assignment(values: Mapping[Variable, Rational], conditions: Sequence[str], shape: Shape, name: str) -> str:
    numbers = ", ".join(_numeral(values[v]) for v in variables_of(shape))
    return theorem(
        name,
        [],
        f"∃ {binders(shape)},\n      " + " ∧\n      ".join(conditions),
        [f"refine ⟨{numbers}, ?_⟩", "decide +kernel"],
    )


def witness(domain: Domain, name: str) -> str:
    """A body that meets the hypotheses, since contradictory ones would prove anything. Equal cells always do."""
    shape = domain.shape
    line_sum = shape.order if domain.line_sum is None else domain.line_sum
    values = dict.fromkeys(variables_of(shape), ratio(line_sum, shape.order)) | {SUM: line_sum}
    return _assignment(values, _conditions(domain), shape, name)


class _Terms(Algebra[str]):
    """Lean terms, as they were typed: nothing is multiplied out."""

    def _joined(self, sign: str, terms: Sequence[str]) -> str:
        limits.LEAN_LENGTH.require(sum(map(len, terms)), _INSTEAD)
        return terms[0] if len(terms) == 1 else "(" + f" {sign} ".join(terms) + ")"

    def number(self, value: int) -> str:
        return _numeral(value)

    def variable(self, variable: Variable) -> str:
        return _weighted(variable, 1, "a")

    def total(self, addends: Sequence[str]) -> str:
        return self._joined("+", addends)

    def product(self, factors: Sequence[str]) -> str:
        return self._joined("*", [x for x in factors if x != _numeral(1)] or factors[:1])

    def difference(self, x: str, y: str) -> str:
        return self._joined("-", [x, y])


class _Propositions(Formulas[Quotient[str], str]):
    """Lean propositions, with the denominators cleared."""

    def __init__(self, domain: Domain) -> None:
        self.domain, self._quotients = domain, Quotients(_Terms(domain))

    def parts(self, atom: Apply) -> list[Quotient[str]]:
        return lower_parts(atom, self._quotients)

    def has_sign(self, x: Quotient[str], signs: Signs) -> str:
        term = x.top if signs in (ZERO, NOT_ZERO) else self._quotients.of_same_sign(x)
        return f"{term} {_RELATIONS[signs]} {_numeral(0)}"

    def all_of(self, truths: Sequence[str]) -> str:
        return "(" + (" ∧ ".join(truths) or "True") + ")"

    def any_of(self, truths: Sequence[str]) -> str:
        return "(" + (" ∨ ".join(truths) or "False") + ")"

    def negation(self, truth: str) -> str:
        return f"(¬ {truth})"

    def unknown(self) -> str:
        raise InputError(
            "Lean export covers equations and inequalities in the cells; positions, parity and max have no Lean form "
            "here"
        )


def _counterexample(statement: Statement, cells: Sequence[Rational], name: str) -> str:
    domain, shape, propositions = statement.domain, statement.domain.shape, _Propositions(statement.domain)
    values: dict[Variable, Rational] = dict(zip(shape.cells(), cells, strict=True))
    values[SUM] = sum(cells[: shape.order])
    conditions = _conditions(domain)
    if domain.has_conditions:  # the equations alone do not say that it is in the domain, so the statement names it
        conditions += [_equation(Form.of(cell) - values[cell]) for cell in shape.cells()]
    conditions += map(propositions.formula, statement.assumptions)
    conditions.append(propositions.negation(propositions.formula(statement.formula)))
    return _assignment(values, conditions, shape, f"{name}_counterexample")


def _general_form(proof: Proof) -> Sequence[Solved]:
    """The first general form of a proof; nothing if it has none."""
    forms = [rule for rule in rules_in(proof) if isinstance(rule, GeneralForm)]
    if any(isinstance(rule, Inequality) and rule.products for form in forms for rule in rules_in(form)):
        raise InputError("Lean export covers linear inequalities only: without Mathlib, Lean cannot settle the others")
    return forms[0].solved if forms else ()


def _substitution(domain: Domain, solved: Sequence[Solved]) -> list[str]:
    """From degree 3 up, grind needs the general form put in first.

    A hypothesis that it rests on holds in one case only. So its value becomes a parameter, which is 0 in that case.
    """
    shape, parameters, equalities = domain.shape, dict[Form, str](), []
    for cell in solved:
        value = form_of(cell.value, shape)
        for addend in cell.addends:
            if isinstance(addend.source, Quantity):
                parameter = parameters.setdefault(form_of(addend.polynomial, shape), f"u{len(parameters)}")
                value += addend.multiplier.constant * Form.of(parameter)
        name = variable(cell.variable)
        equalities.append(f"have e_{name} : {name} = {form_term(value)} := by grind only")
    named = [f"obtain ⟨{u}, h{u}⟩ : ∃ u : Rat, u = {form_term(form)} := ⟨_, rfl⟩" for form, u in parameters.items()]
    used_up = [*(f"ha{k}" for k in range(1, len(domain.equations) + 1)), *(f"h{u}" for u in parameters.values())]
    replaced = [f"e_{variable(cell.variable)}" for cell in solved]
    return [*named, *equalities, f"clear {' '.join(used_up)}", f"subst {' '.join(replaced)}"]


def _require_algebra(statement: Statement, proof: Proof) -> None:
    """The theorem is about all rational cells that meet the equations, so its proof must need no more than these."""
    rules = list(rules_in(proof))
    bounds = (bound for x in rules if isinstance(x, Inequality) for product in x.products for bound in product.bounds)
    is_algebra = all(isinstance(rule, Logic | Cases | Vanishing | Inequality | GeneralForm) for rule in rules)
    if not is_algebra or any(bound.rounded for bound in bounds):
        raise InputError(f"Lean export does not cover proofs by whole numbers, extremes, counts or rank. {_INSTEAD}")
    given = {term for fact in (*statement.value_facts, *statement.conditions) for term in subterms(fact)}
    if statement.domain.givens or not given.isdisjoint(formulas_in(proof)):
        raise InputError(
            "Lean export does not cover proofs that use the conditions of a domain. "
            'Put them into the claim, as in "a >= 0 implies S >= 0"'
        )


def _proved(statement: Statement, proof: Proof, certificates: Sequence[Certificate], name: str) -> str:
    domain, propositions = statement.domain, _Propositions(statement.domain)
    goal = propositions.formula(statement.formula)
    sides = {f"defined{k}": propositions.formula(x) for k, x in enumerate(statement.assumptions, 1)}
    head = [binders(domain.shape), *is_magic(domain), *(f"({label} : {side})" for label, side in sides.items())]
    tactics = [key_step(certificate, f"key{k}") for k, certificate in enumerate(certificates, 1)]
    if solved := _general_form(proof):
        tactics += _substitution(domain, solved)
    atoms = [term for term in subterms(statement.formula) if term.sort is Sort.TRUTH and not applies(term, "and")]
    if sides and all(atom.function.signs == ZERO for atom in atoms):  # identities need none, and they slow grind down
        tactics.append(f"clear {' '.join(sides)}")
    tactics.append(EACH_PART)
    return theorem(name, head, goal, tactics) + "\n" + witness(domain, f"{name}_has_bodies")


def _name(shape: Shape) -> str:
    return f"claim_{shape.order}_{shape.dim}"


def _one_shape(verdict: Verdict) -> str:
    statement, proof = verdict.statement, verdict.proof
    is_checked = verdict.evidence in ("certificate", "symbolic", "witness")
    if statement is None or proof is None or isinstance(proof, Vacuous) or not is_checked:
        raise InputError(
            f"Lean export needs a certificate, an identity or a counterexample; this claim is {verdict.verdict}, with "
            f"evidence: {verdict.evidence or 'none'}"
        )
    name = _name(statement.domain.shape)
    if statement.letters or statement.domain.modulus is not None:
        raise InputError(_NO_FURTHER_UNKNOWNS)
    if isinstance(proof, Witness):
        return _counterexample(statement, proof.subject.values, name)
    _require_algebra(statement, proof)
    return _proved(statement, proof, verdict.certificates, name)


def _at_the_least_order(verdict: Verdict) -> str:
    """The counterexample to a claim about infinitely many orders. The claim is read again at its order."""
    found, domain = verdict.counterexample, verdict.bodies
    if found is None or found.body is None or domain is None or found.shape.size > limits.LEAN_CELLS.most:
        raise InputError(f"Lean export covers counterexamples of at most {limits.LEAN_CELLS.most} cells. {_INSTEAD}")
    if found.further or found.parameters or domain.modulus is not None:
        raise InputError(_NO_FURTHER_UNKNOWNS)
    numbers = range(1, found.shape.size + 1) if domain.is_called_normal else domain.numbers
    statement = read_statement(verdict.read_as, replace(domain, shape=found.shape, numbers=numbers))
    return _counterexample(statement, cast("list[Rational]", found.body.values()), _name(found.shape))


def _theorems(verdict: Verdict) -> list[str]:
    if not verdict.every_order_in:
        rows = [row for row in verdict.rows if row.verdict not in ("vacuous", "skipped")] or [verdict]
        return list(map(_one_shape, rows))
    if verdict.verdict != "refuted":
        raise InputError(
            "Lean export for every order needs a counterexample, or a linear proof about squares alone; this claim is "
            f"{verdict.verdict}, with evidence: {verdict.evidence or 'none'}"
        )
    return [_at_the_least_order(verdict)]


def lean_verdict(verdict: Verdict) -> str:
    """A file in which Lean proves the claim over the rationals, or checks its counterexample."""
    claim = comment(f"Claim: {verdict.read_as}")
    with deep_recursion():
        if verdict.general is not None:
            return "\n".join([claim, comment(f"Domain: {verdict.domain_text}."), general_theorem(verdict.general)])
        domain = comment(f"Domain: {verdict.domain_text}. Denominators are cleared.")
        return "\n".join([claim, domain, _OPTIONS, *_theorems(verdict)])
