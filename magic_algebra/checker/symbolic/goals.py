"""A claim about every order, taken apart by logic into linear forms that must be 0, or have some other sign."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from magic_algebra.checker.knowledge import meaning_of
from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.checker.proofs import Holds
from magic_algebra.checker.symbolic.comparisons import has_sign, is_multiple
from magic_algebra.checker.symbolic.forms import LinearForm, coordinates, inside
from magic_algebra.checker.symbolic.groups import Groups, groups_of
from magic_algebra.checker.symbolic.guards import ONE, Guard, N, at_least, between, multiple_of
from magic_algebra.checker.symbolic.piecewise import Piecewise
from magic_algebra.checker.symbolic.terms import Setting, index_name
from magic_algebra.core.kinds import KINDS, Rule
from magic_algebra.core.orders import LEAST_ORDER
from magic_algebra.language.functions.matrices import BODIES
from magic_algebra.language.functions.relations import COMPARISONS, NOT
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.open_claims import OpenClaim
from magic_algebra.language.terms import NOT_ZERO, ZERO, Apply, Binding, Clause, Signs, Sort, Term, applies

__all__ = ["Goal", "Hypothesis", "Situation", "goals_of", "situation_of"]


class Hypothesis(NamedTuple):
    """An equation that is supposed, and its left side less its right."""

    equation: Term
    form: LinearForm


@dataclass(frozen=True)
class Goal:
    """A form that must have one of the signs in the context, for all bodies that obey their rules and the hypotheses.

    It stands for a ``part`` of the claim. Where that names a kind, it stands for these of its ``groups``.
    Without a part, the form is 1: the claim needs that nothing meets all this.
    """

    form: LinearForm
    setting: Setting
    rules: Mapping[str, frozenset[Rule]]
    hypotheses: tuple[Hypothesis, ...]
    part: Term | None = None
    groups: Groups | None = None
    signs: Signs = ZERO


def _signs_for(literal: Holds) -> Signs | None:
    """If it compares two numbers, or all cells: the signs that it allows left less right to have."""
    atom = literal.formula
    if not isinstance(atom, Apply) or not applies(atom, *COMPARISONS) or atom.args[0].sort is Sort.PLACE:
        return None
    if literal.truth == atom.function.some and Sort.BODY in atom.function.takes:  # it speaks of just one of the cells
        return None
    return atom.function.signs_when(literal.truth)


def _is_kind(literal: Holds) -> bool:
    return literal.truth and applies(literal.formula, *KINDS)


def _options(literal: Holds) -> Iterator[Holds]:
    """Literals of which one must hold for this one to."""
    meaning = None if isinstance(literal.formula, Binding) else meaning_of(literal)
    if meaning is None or (not meaning.is_choice and len(meaning.literals) > 1):
        yield literal
    else:
        yield from (option for part in meaning.literals for option in _options(part))


def _is_defined(kind: str, dim: int) -> Piecewise:
    if kind != "most-perfect":
        return Piecewise.of(1)
    return Piecewise.where(multiple_of(N, 4)).times(int(dim == 2))


def _may_be_prime(x: Piecewise) -> Piecewise:
    """It is odd, or else 2."""
    return is_multiple(x - Piecewise.of(1), 2) + has_sign(x - Piecewise.of(2), ZERO)


@dataclass(frozen=True)
class Situation:
    """What is supposed at one place in a claim. ``region`` is the condition on the order and the indices."""

    setting: Setting
    region: Piecewise
    rules: Mapping[str, frozenset[Rule]]
    hypotheses: tuple[Hypothesis, ...] = ()

    def where(self, condition: Piecewise) -> Situation:
        """The same under one more condition."""
        return replace(self, region=self.region * condition)

    def of_kind(self, body: str, kind: str) -> Situation:
        """The same where a body is of a kind."""
        rules = {**self.rules, body: self.rules[body] | KINDS[kind]}
        return replace(self.where(_is_defined(kind, self.setting.dim)), rules=rules)

    def _about_indices(self, literal: Holds) -> Piecewise | None:
        with suppress(InexpressibleError):
            condition = self.setting.condition(literal.formula)
            return condition if literal.truth else condition.denied()
        return None

    def _with_atom(self, literal: Holds, atom: Apply) -> Situation:
        name, first = atom.function.name, atom.args[0]
        if literal.truth and isinstance(first, Apply) and applies(first, *BODIES):
            if name in KINDS:
                return self.of_kind(first.function.name, name)
            if name == "normal":
                return replace(self, setting=replace(self.setting, normal=self.setting.normal | {first.function.name}))
        if literal.truth and name == "prime" and first.sort is Sort.NUMBER:
            with suppress(InexpressibleError):
                return self.where(_may_be_prime(self.setting.index(first)))
        if _signs_for(literal) == ZERO and all(arg.sort is Sort.NUMBER for arg in atom.args):
            with suppress(InexpressibleError):
                form = self.setting.number(first) - self.setting.number(atom.args[1])
                return replace(self, hypotheses=(*self.hypotheses, Hypothesis(atom, form.top)))
        return self

    def assuming(self, literals: Iterable[Holds]) -> Situation:
        """The same with more supposed. What is of no use here is left out, and to know less is safe."""
        situation = self
        for literal in literals:
            formula = literal.formula
            if (condition := situation._about_indices(literal)) is not None:
                situation = situation.where(condition)
            elif isinstance(formula, Binding) or not isinstance(formula, Apply):
                continue
            elif (meaning := meaning_of(literal)) is None:
                situation = situation._with_atom(literal, formula)
            elif not meaning.is_choice:
                situation = situation.assuming(meaning.literals)
        return situation

    def entered(self, clauses: Sequence[Clause]) -> Situation:
        """The situation within a binder."""
        situation = self
        for clause in clauses:
            if clause.name:
                setting, span, _ = situation.setting.entered(clause)
                situation = replace(situation.where(span), setting=setting)
            else:
                situation = situation.assuming([Holds(clause.source[0], True)])
        return situation

    def contexts(self) -> list[Guard]:
        """Guards that together make up its region."""
        return [
            guard for guard, value in self.region.within(self.setting.context).regions(self.setting.context) if value
        ]

    def comparing(self, form: LinearForm, part: Term | None, signs: Signs = ZERO) -> Iterator[Goal]:
        """The goals that a form has one of some signs here."""
        form = form.top if signs in (ZERO, NOT_ZERO) else form.top.times(form.bottom)
        for context in self.contexts():
            yield Goal(form, replace(self.setting, context=context), self.rules, self.hypotheses, part, signs=signs)

    def _impossible(self) -> Iterator[Goal]:
        return self.comparing(LinearForm.of(ONE), None)

    def _at_any_place(self, names: Sequence[str]) -> tuple[Situation, list[Polynomial]]:
        """With a new index in 1..n for each of some coordinates."""
        indices = [index_name(name) for name in names]
        return self.where(Piecewise.where(*inside(indices))), list(map(letter, indices))

    def _group_sum(self, body: Term, groups: Groups, start: Sequence[Polynomial]) -> LinearForm:
        pairs = zip(groups.free, start, strict=True)
        counts = groups.spread(Piecewise.where(*(x for name, at in pairs for x in between(at, letter(name), at))))
        names = coordinates(groups.dim)
        return self.setting.weighted_cells(body, lambda place: counts.substituted(dict(zip(names, place, strict=True))))

    def _kind_goals(self, atom: Apply) -> Iterator[Goal]:
        """Each group has its share of the first row's sum."""
        (body,), kind, dim = atom.args, atom.function.name, self.setting.dim
        yield from self.where(_is_defined(kind, dim).denied())._impossible()
        known = self.rules.get(str(body), frozenset())
        rows = next(groups_of(KINDS[kind], dim))
        first_row = self._group_sum(body, rows, [ONE] * (dim - 1))
        mean = self.setting.mean(str(body)) if known else first_row * LinearForm.of(N).reciprocal()
        for groups in groups_of(KINDS[kind] - known, dim):
            situation, start = self.where(_is_defined(kind, dim))._at_any_place(groups.free)
            gap = self._group_sum(body, groups, start) - mean.times(groups.size)
            yield from (replace(goal, groups=groups) for goal in situation.comparing(gap, atom))

    def _comparison_goals(self, atom: Apply, part: Term, signs: Signs) -> Iterator[Goal]:
        has_a_body = any(arg.sort is Sort.BODY for arg in atom.args)
        situation, place = self._at_any_place(coordinates(self.setting.dim) if has_a_body else ())
        entry = partial(self.setting.entry, place=place)
        left, right = (entry(arg) if arg.sort is Sort.BODY else self.setting.number(arg) for arg in atom.args)
        return situation.comparing(left - right, part, signs)

    def _goals_of_option(self, literal: Holds) -> Iterable[Goal]:
        formula = literal.formula
        if not isinstance(formula, Apply):
            raise InexpressibleError
        if isinstance(formula, Binding):
            if not applies(formula, "and" if literal.truth else "or"):
                raise InexpressibleError
            return self.entered(formula.clauses).goals(Holds(formula.inner, literal.truth))
        if (meaning := meaning_of(literal)) is not None:
            return [goal for part in meaning.literals for goal in self.goals(part)]
        if _is_kind(literal):
            return self._kind_goals(formula)
        if (signs := _signs_for(literal)) is not None:
            return self._comparison_goals(formula, formula if literal.truth else NOT(formula), signs)
        raise InexpressibleError

    def goals(self, literal: Holds) -> list[Goal]:
        """Goals that imply the literal here. Of several options, the last linear one must hold if the others fail."""
        options = list(_options(literal))
        for chosen in reversed(options):
            if self._about_indices(chosen) is None:
                others = self.assuming(Holds(x.formula, not x.truth) for x in options if x is not chosen)
                with suppress(InexpressibleError):
                    return list(others._goals_of_option(chosen))
        return list(self.assuming(Holds(x.formula, not x.truth) for x in options)._impossible())


def situation_of(claim: OpenClaim) -> Situation:
    """What the domain says, at its orders from 3 up."""
    first, domain = Polynomial.number(max(claim.orders.first, LEAST_ORDER)), claim.domain
    context = [at_least(N, first), multiple_of(N - Polynomial.number(claim.orders.first), claim.orders.step)]
    normal = frozenset(BODIES if domain.is_called_normal else ())
    setting = Setting(domain.shape.dim, Piecewise.where(*context).pieces[0].guard, normal)
    situation = Situation(setting, Piecewise.of(1), dict.fromkeys(BODIES, frozenset()))
    for body in BODIES:
        for kind in domain.kinds:
            situation = situation.of_kind(body, kind)
    return situation.assuming(Holds(formula, True) for formula in claim.premises)


def goals_of(claim: OpenClaim) -> list[Goal]:
    """Goals that imply the claim at each of its orders from 3 up at which it has a meaning."""
    if claim.domain.modulus is not None:
        raise InexpressibleError
    return situation_of(claim).goals(Holds(claim.formula, True))
