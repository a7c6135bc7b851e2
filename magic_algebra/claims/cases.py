"""The ways in which a claim could fail, and the algebra that rules one out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from math import prod
from typing import Any

from magic_algebra.checker.certificates import Certificate
from magic_algebra.checker.wording import certificate_figures, recipe_text
from magic_algebra.claims.language import Claim
from magic_algebra.claims.translating import Atom, Formula, Translator, UntranslatableError, fold
from magic_algebra.core.clock import Deadline
from magic_algebra.core.expressions import Node
from magic_algebra.core.facts import Step, written
from magic_algebra.core.forms import ONE, SUM, Form, Rational, Variable, variables_in
from magic_algebra.core.kinds import Equation, Kinds
from magic_algebra.core.values import plural, pretty, sentence
from magic_algebra.linear.certify import certify
from magic_algebra.linear.inequalities import Bound, settle
from magic_algebra.linear.spaces import general_forms

__all__ = ["Case", "Proof", "cases_where"]

Literal = tuple[Atom, bool]
_MOST_CASES = 2_000
_SPELLED = 6


@dataclass
class Proof:
    """Why a case cannot occur. ``plain`` says that certificates of equations are all there is to it."""

    steps: list[Step]
    certificates: list[Certificate] = field(default_factory=list)
    plain: bool = True


def _ways(formula: Formula | Atom, truth: bool) -> list[list[Literal]]:
    """The lists of literals that give the formula this truth value; too many raise ``UntranslatableError``."""

    def join(op: str, parts: list[Any]) -> tuple[Any, Any]:
        if op == "not":
            return parts[0][::-1]  # type: ignore[no-any-return]
        every, some = ([part[side] for part in parts] for side in (op == "and", op != "and"))
        too_many = None in every or prod(map(len, every)) > _MOST_CASES
        together = None if too_many else [[x for way in ways for x in way] for ways in product(*every)]
        apart = None if None in some or sum(map(len, some)) > _MOST_CASES else [way for ways in some for way in ways]
        return (apart, together) if op == "and" else (together, apart)

    found = fold(formula, lambda atom: ([[(atom, False)]], [[(atom, True)]]), join)[truth]
    if found is None:
        raise UntranslatableError
    return list(found)


def _is_square_sum(value: Any) -> bool:
    """Is a polynomial plainly never negative: a square, or a sum of even powers?"""
    if all(weight > 0 and not any(k % 2 for k in powers) for powers, weight in value.items()):
        return True
    if len(value) > 300:
        return False
    weight, factors = value.sqf_list()
    return bool(weight > 0) and all(times % 2 == 0 for _, times in factors)


@dataclass
class Case:
    """Literals that hold together, among the bodies of a kind that satisfy the domain's own equations."""

    claim: Claim
    kinds: Kinds
    given: Sequence[Equation]
    literals: Sequence[Literal]
    deadline: Deadline

    @cached_property
    def hypotheses(self) -> list[Equation]:
        """The linear equations that hold in this case."""
        assumed = [Form.lift(x) for atom, truth in self.literals if truth and atom.test == "zero" for x in atom.values]
        named = (Equation(f"the hypothesis {pretty(form.equation())}", form) for form in assumed if form)
        return [*self.given, *named]

    @cached_property
    def forms(self) -> dict[Variable, Form] | None:
        """The general body of this case, inequalities aside; None if there is none."""
        return general_forms(self.claim.shape, self.kinds, [equation.form for equation in self.hypotheses])

    def _reduced(self, value: Form | Rational) -> Form:
        return Form.lift(value).substitute(self.forms or {})

    def _certified(self, identities: Sequence[Form], closing: str = "") -> Proof:
        wanted = [form for form in dict.fromkeys(identities) if form]
        proofs = (
            [proof for proof in certify(self.claim.shape, self.kinds, wanted, self.hypotheses) if proof]
            if wanted
            else []
        )
        told = sorted(proofs, key=lambda proof: len(proof.terms) == 1) if len(proofs) > _SPELLED else proofs
        steps = [
            written(
                f"{sentence(recipe_text(proof.terms))}. That leaves {pretty(proof.identity.equation())}.",
                figures=certificate_figures(proof),
            )
            for proof in told[:_SPELLED]
        ]
        if len(proofs) > _SPELLED:
            steps.append(
                written(f"Likewise for {plural(len(proofs) - _SPELLED, 'more equation')}; --json has all certificates.")
            )
        steps += [written(closing)] if closing else []
        return Proof(steps or [written("Both sides are the same, whatever the cells hold.")], proofs)

    def _systems(self) -> Iterator[list[Bound]]:
        """The linear inequalities of the case; an inequation splits them in two."""
        signed = [(Form.lift(a.values[0]), truth) for a, truth in self.literals if a.test == "positive"]
        bounds = [Bound(form if truth else -form, truth) for form, truth in signed]
        unequal = [
            Form.lift(a.values[0])
            for a, truth in self.literals
            if a.test == "zero" and not truth and len(a.values) == 1
        ]
        splits = unequal[:4] if bounds else []
        for signs in product((1, -1), repeat=len(splits)):
            yield bounds + [Bound(form * sign, True) for form, sign in zip(splits, signs, strict=True)]

    @cached_property
    def _settled(self) -> tuple[dict[Variable, Rational] | None, list[Form]]:
        """A point that meets the inequalities; or else weighted sums of them that are fixed and too small."""
        totals = []
        for bounds in self._systems():
            outcome = settle([Bound(self._reduced(bound.form), bound.strict) for bound in bounds], self.deadline)
            if outcome.point is not None:
                return outcome.point, []
            totals.append(Form.combine(zip(outcome.weights, (bound.form for bound in bounds), strict=True)))
        return None, totals

    @property
    def point(self) -> dict[Variable, Rational]:
        """Values for free variables at which the linear inequalities hold."""
        return self._settled[0] or {}

    def _against_assumption(self, atom: Atom) -> str:
        """The closing words where a case is ruled out because it would divide by zero."""
        return f"But the claim assumes {atom.node}." if atom.node in self.claim.assumptions else ""

    def linear_proof(self) -> Proof | None:
        """Rule the case out by linear algebra, or return None."""
        if self.forms is None:
            return self._certified([Form.of(ONE)], "That is absurd, so these conditions never hold together.")
        for atom, truth in self.literals:
            if (atom, not truth) in self.literals:
                return Proof([written(f"By logic alone: {atom.node} cannot be both true and false.")], plain=False)
            values = [self._reduced(value) for value in atom.values]
            fixed = Atom(atom.test, atom.node, [value.constant for value in values], atom.modulus)
            if atom.test != "opaque" and all(value.is_constant for value in values) and fixed.truth() != truth:
                identities = [Form.lift(x) - value.constant for x, value in zip(atom.values, values, strict=True)]
                closing = f"That settles {atom.node}." if any(values) else ""
                return self._certified(identities, self._against_assumption(atom) or closing)
        point, totals = self._settled
        if point is None:
            identities = [total - self._reduced(total).constant for total in totals]
            return self._certified(
                identities, "Adding up the inequalities that a counterexample would meet contradicts that."
            )
        return None

    @cached_property
    def translator(self) -> Translator:
        """Translates with the general body of the case, in sympy's polynomials."""
        from sympy import QQ, ring

        forms = self.forms or {}
        names = variables_in(forms.values())
        polynomials, *letters = ring([f"t{k}" for k in range(len(names) + 1)], QQ)
        values: dict[Variable, Any] = dict(zip([*names, ONE], [*letters[:-1], polynomials.one], strict=True))
        cells = {
            v: sum((values[x] * QQ(w.numerator, w.denominator) for x, w in f.items()), polynomials.zero)
            for v, f in forms.items()
        }
        return Translator(self.claim, cells.__getitem__, cells[SUM], self.deadline)

    def polynomial_proof(self) -> Proof | None:
        """Rule the case out by an identity on its general body, or return None."""
        expanded: list[Literal] = []
        for atom, truth in self.literals:
            ways = _ways(self.translator.formula(atom.node), truth) if atom.test == "opaque" else []
            expanded += ways[0] if len(ways) == 1 else []
        one = self.translator.line_sum.ring.one
        vanishing = [one * x for atom, truth in expanded if truth and atom.test == "zero" for x in atom.values if x]
        for atom, truth in expanded:
            values = [(one * x).rem(vanishing) if vanishing and x else one * x for x in atom.values]
            if atom.test == "zero" and not truth and not any(values):
                finding = f"all {len(values)} differences" if len(values) > 1 else "the difference of the two sides"
                finding = str(atom.node.args[0]) if atom.node in self.claim.assumptions else finding
                finding = f"sympy reduces {finding} to 0" + " with the help of the hypotheses" * bool(vanishing)
            elif atom.test == "zero" and truth and any(x and (one * x).is_ground for x in atom.values):
                finding = "sympy reduces the difference of the two sides to a number that is not 0"
            elif (
                atom.test == "positive"
                and _is_square_sum(-values[0] if truth else values[0] - values[0].coeff(1))
                and (truth or values[0].coeff(1) > 0)
            ):
                finding = "sympy writes the difference of the two sides as a square, or a sum of squares"
            else:
                continue
            size = plural(len(one.ring.gens) - 1, "free value")
            solved = "the line equations and the hypotheses" if self.hypotheses else "the line equations"
            steps = [
                written(
                    f"Solving {solved} gives the general {self.claim.shape.noun}, with {size}. Elimination "
                    "loses no solution, so it covers them all."
                ),
                written(f"Put it into {atom.node} and clear any denominators: {finding}."),
            ]
            if closing := self._against_assumption(atom):
                steps.append(written(closing))
            return Proof(steps, plain=False)
        return None


def cases_where(claim: Claim, statements: Sequence[Node], kinds: Kinds, deadline: Deadline) -> list[Case]:
    """The cases that together cover every body of the claim's domain for which all these statements hold."""
    shape, line_sum = claim.shape, Form.of(SUM)
    given = (
        []
        if claim.domain == "space"
        else [Equation(f"the magic constant S = {shape.magic_constant}", line_sum - shape.magic_constant)]
    )
    formula = Translator(claim, Form.of, line_sum, deadline).formula(Node("and", tuple(statements)))
    return [Case(claim, kinds, given, literals, deadline) for literals in _ways(formula, True)]
