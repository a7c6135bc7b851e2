"""Lean 4 text for equations, certificates and claims. It needs no Mathlib, and holds no text that a user typed."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import lcm
from typing import Any

from magic_algebra.checker.certificates import Certificate
from magic_algebra.claims.deciding import read_claim
from magic_algebra.claims.translating import Atom, Translator, fold
from magic_algebra.claims.verdicts import Verdict
from magic_algebra.core.errors import InputError
from magic_algebra.core.expressions import deep_recursion
from magic_algebra.core.forms import ONE, SUM, Form, Rational, Variable, variables_of
from magic_algebra.core.kinds import Kinds, equations
from magic_algebra.core.shapes import Shape
from magic_algebra.linear.spaces import general_forms

__all__ = ["binders", "comment", "form_term", "is_magic", "key_step", "lean_verdict", "theorem", "variable", "witness"]

_LONGEST = 2_000_000
_OPTIONS = "set_option maxRecDepth 100000\nset_option maxHeartbeats 2000000\nset_option linter.unusedVariables false\n"


def _numeral(x: Rational) -> str:
    """Every numeral gets its type: untyped, 1/2 would be 0."""
    return f"({x.numerator} : Rat)" if x.denominator == 1 else f"(({x.numerator} : Rat) / ({x.denominator} : Rat))"


def variable(name: Variable, body: str = "a") -> str:
    """The Lean name of a cell, or of a body's line sum."""
    return body + "_".join(str(x + 1) for x in name) if isinstance(name, tuple) else name + body * (body != "a")


def form_term(form: Form, body: str = "a") -> str:
    """A linear form as a term."""
    terms = (_numeral(w) if v == ONE else f"{_numeral(w)} * " * (w != 1) + variable(v, body) for v, w in form.items())
    return " + ".join(terms) or _numeral(0)


def _equation(form: Form, body: str = "a") -> str:
    return " = ".join(form_term(side, body) for side in form.sides())


def _conditions(shape: Shape, kinds: Kinds, extra: Sequence[Form], body: str = "a") -> list[str]:
    return [_equation(form, body) for form in (*(line.form.primitive() for line in equations(shape, kinds)), *extra)]


def comment(text: str) -> str:
    """Text as line comments, which nothing in it can close."""
    return "\n".join(textwrap.wrap(text, 100, initial_indent="-- ", subsequent_indent="-- "))


def binders(shape: Shape, body: str = "a") -> str:
    """The cells and the line sum as rational variables."""
    return f"({' '.join(variable(v, body) for v in variables_of(shape))} : Rat)"


def is_magic(shape: Shape, kinds: Kinds, body: str = "a", extra: Sequence[Form] = ()) -> list[str]:
    """One hypothesis for each equation."""
    return [f"(h{body}{k} : {text})" for k, text in enumerate(_conditions(shape, kinds, extra, body), 1)]


def theorem(name: str, head: Iterable[str], goal: str, tactics: Iterable[str]) -> str:
    """A theorem, and the command that lists the axioms it rests on."""
    lines = [
        f"theorem {name}",
        *(f"    {line}" for line in head),
        f"    : {goal} := by",
        *(f"  {tactic}" for tactic in tactics),
    ]
    return "\n".join([*lines, "", f"#print axioms {name}", ""])


def key_step(certificate: Certificate, name: str) -> str:
    """The certificate, with its denominators cleared, as an identity that needs no hypothesis."""
    forms = [term.equation.form for term in certificate.terms]
    scale = lcm(*(x.denominator for term in certificate.terms for x in (term.weight, *term.equation.form.values())))
    terms = (
        f"{_numeral(t.weight * scale)} * ({form_term(form * scale)})"
        for t, form in zip(certificate.terms, forms, strict=True)
    )
    return f"have {name} : {form_term(certificate.identity * scale**2)} = {' + '.join(terms)} := by grind only"


def _assignment(values: Mapping[Variable, Rational], conditions: Sequence[str], shape: Shape, name: str) -> str:
    numbers = ", ".join(_numeral(values[v]) for v in variables_of(shape))
    return theorem(
        name,
        [],
        f"∃ {binders(shape)},\n      " + " ∧\n      ".join(conditions),
        [f"refine ⟨{numbers}, ?_⟩", "decide +kernel"],
    )


def witness(shape: Shape, kinds: Kinds, name: str, extra: Sequence[Form] = ()) -> str:
    """A body that meets the hypotheses, since contradictory ones would prove anything."""
    forms = general_forms(shape, kinds, extra) or {}
    free = {v: k * k for k, v in enumerate(dict.fromkeys(v for form in forms.values() for v in form), 1)}
    return _assignment({v: form.at(free) for v, form in forms.items()}, _conditions(shape, kinds, extra), shape, name)


@dataclass(frozen=True)
class _Term:
    """Lean text that adds and multiplies."""

    text: str

    def _join(self, sign: str, other: Any, swap: bool = False) -> _Term:
        if not isinstance(other, _Term) and other == (sign == "*") and not (swap and sign == "-"):
            return self
        left, right = (self.text, _text(other))[:: -1 if swap else 1]
        if len(left) + len(right) > _LONGEST:
            raise InputError("this claim is too large to write out for Lean")
        return _Term(f"({left} {sign} {right})")

    def __add__(self, other: Any) -> _Term:
        return self._join("+", other)

    def __mul__(self, other: Any) -> _Term:
        return self._join("*", other)

    def __sub__(self, other: Any) -> _Term:
        return self._join("-", other)

    def __rsub__(self, other: Any) -> _Term:
        return self._join("-", other, swap=True)

    def __neg__(self) -> _Term:
        return self * -1

    __radd__, __rmul__ = __add__, __mul__


def _text(value: Any) -> str:
    return value.text if isinstance(value, _Term) else _numeral(value)


def _atom(atom: Atom) -> str:
    if atom.test not in ("zero", "positive"):
        raise InputError(
            "Lean export covers equations and inequalities in the cells; positions, parity and max have no Lean form "
            "here"
        )
    relation = "=" if atom.test == "zero" else ">"
    return "(" + (" ∧ ".join(f"{_text(x)} {relation} {_numeral(0)}" for x in atom.values) or "True") + ")"


def _connective(op: str, parts: list[str]) -> str:
    return f"(¬ {parts[0]})" if op == "not" else "(" + (" ∧ " if op == "and" else " ∨ ").join(parts) + ")"


def _one_shape(verdict: Verdict, shape: Shape, name: str) -> str:
    claim, kinds = read_claim(verdict.read_as, shape, verdict.domain), verdict.kinds
    translator = Translator(claim, lambda cell: _Term(variable(cell)), _Term(SUM))
    goal = fold(translator.formula(claim.tree), _atom, _connective)
    sides = [f"{_text(divisor)} ≠ {_numeral(0)}" for divisor in translator.divisors]
    extra = [] if verdict.domain == "space" else [Form.of(SUM) - shape.magic_constant]
    if verdict.counterexample and (body := verdict.counterexample.body):
        values: dict[Variable, Rational] = dict(zip(shape.cells(), body.values(), strict=True))
        values[SUM] = sum(body.values()[: shape.order])
        lines = _conditions(shape, kinds, extra)
        if verdict.domain != "space":  # the equations alone do not say that it is normal, so the statement names it
            lines += [_equation(Form.of(cell) - values[cell]) for cell in shape.cells()]
        return _assignment(values, [*lines, *sides, f"¬ {goal}"], shape, f"{name}_counterexample")
    if verdict.verdict != "proved" or verdict.evidence not in ("certificate", "symbolic"):
        raise InputError(
            f"Lean export needs a certificate, an identity or a counterexample; this claim is {verdict.verdict}, with "
            f"evidence: {verdict.evidence or 'none'}"
        )
    if verdict.evidence == "symbolic" and ">" in goal:
        raise InputError("Lean export covers linear inequalities only: without Mathlib, Lean cannot settle the others")
    tactics = [key_step(certificate, f"key{k}") for k, certificate in enumerate(verdict.certificates, 1)]
    if verdict.evidence == "symbolic":  # from degree 3 up, grind needs the general form substituted first
        solved = {v: form for v, form in (general_forms(shape, kinds, extra) or {}).items() if v not in form}
        tactics += [
            f"have e_{variable(v)} : {variable(v)} = {form_term(form)} := by grind only" for v, form in solved.items()
        ]
        tactics += [f"clear {' '.join(line[1:].split()[0] for line in is_magic(shape, kinds, extra=extra))}"]
        tactics += [f"subst {' '.join(f'e_{variable(v)}' for v in solved)}"]
    head = [
        binders(shape),
        *is_magic(shape, kinds, extra=extra),
        *(f"(defined{k} : {side})" for k, side in enumerate(sides, 1)),
    ]
    tactics += [f"clear {' '.join(f'defined{k}' for k in range(1, len(sides) + 1))}"] * (
        bool(sides) and not set(goal) & set("∨¬>")
    )
    closing = "(repeat' apply And.intro) <;> grind only"
    return theorem(name, head, goal, [*tactics, closing]) + "\n" + witness(shape, kinds, f"{name}_has_bodies", extra)


def lean_verdict(verdict: Verdict) -> str:
    """A file in which Lean proves the claim over the rationals, or checks its counterexample."""
    parts = [
        comment(f"Claim: {verdict.read_as}"),
        comment(f"Domain: {verdict.domain_text}. Denominators are cleared."),
        _OPTIONS,
    ]
    with deep_recursion():
        for row in verdict.rows or [verdict]:
            if row.verdict not in ("vacuous", "skipped") or not verdict.rows:
                shape = row.shape or Shape(3)
                parts.append(_one_shape(row, shape, f"claim_{shape.order}_{shape.dim}"))
    return "\n".join(parts)
