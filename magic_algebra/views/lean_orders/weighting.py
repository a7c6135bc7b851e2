"""The weights of a general proof, as the sum of known equations that Lean compares with one equation of the claim."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.checker.symbolic.forms import CONSTANT, LinearForm, coordinates
from magic_algebra.checker.symbolic.goals import Goal
from magic_algebra.checker.symbolic.guards import ONE, Guard, N
from magic_algebra.checker.symbolic.piecewise import Piecewise
from magic_algebra.checker.symbolic.terms import Setting, index_name
from magic_algebra.checker.symbolic.weights import WeightedGoal
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.terms import Apply, Sort, applies
from magic_algebra.views.lean_orders import syntax
from magic_algebra.views.lean_orders.functions import LINE_SUM, guard_of, name_of, term_of, value_of
from magic_algebra.views.lean_orders.kinds import FIELDS, group_sum
from magic_algebra.views.lean_orders.propositions import Relation
from magic_algebra.views.lean_orders.syntax import NoLeanFormError, Operation, Operator, Term, Test
from magic_algebra.views.lean_orders.translation import Scope

__all__ = ["Addend", "Supposed", "weighted_equations"]

_ORDER = syntax.Cast(syntax.ORDER)
_SIZE_AND_ONE = Operation(Operator.ADD, syntax.Power(_ORDER, 2), syntax.UNITY)
_MAGIC_CONSTANT = Operation(Operator.DIV, Operation(Operator.MUL, _ORDER, _SIZE_AND_ONE), syntax.Numeral(2))


@dataclass(frozen=True)
class Supposed:
    """What is known at one place in a proof, each with the Lean term that proves it.

    ``fields`` are those of the kinds of a. ``normal`` proves that its cells add up as those of a normal square do.
    """

    scope: Scope = field(default_factory=Scope)
    tests: Mapping[Test, str] = field(default_factory=dict)
    fields: Mapping[str, str] = field(default_factory=dict)
    equations: Mapping[Relation, str] = field(default_factory=dict)
    normal: str = ""

    @property
    def context(self) -> Test:
        """All its tests."""
        return syntax.all_of(list(self.tests))

    def testing(self, test: Test, proof: str) -> Supposed:
        """With one more test."""
        return replace(self, tests={**self.tests, test: proof})


class Addend(NamedTuple):
    """Known equations, each as its left side less its right times its weight; and the proof of these equations."""

    term: Term
    proof: str


def _weighted(left: Term, right: Term, weight: Term) -> Term:
    return Operation(Operator.MUL, Operation(Operator.SUB, left, right), weight)


def _bottom(equation: Apply, setting: Setting) -> Polynomial:
    """What the checker multiplied an equation by, to clear its denominators."""
    place = [letter(index_name(name)) for name in coordinates(2)]
    left, right = (setting.entry(x, place) if x.sort is Sort.BODY else setting.number(x) for x in equation.args)
    return (left - right).bottom


def _goal_bottom(goal: Goal) -> Polynomial:
    if not isinstance(goal.part, Apply):
        return ONE
    if goal.groups is None:
        return _bottom(goal.part, goal.setting)
    # The share of a pair or a block is a multiple of the mean. That of any square but a is its first row over n.
    return ONE if goal.groups.direction or applies(goal.part.args[0], "a") else N


def _weight(found: Sequence[tuple[Goal, Piecewise]], names: Mapping[str, syntax.Variable]) -> LinearForm:
    """One weight from those of several goals, each of which counts in its own context."""
    letters = {key: letter(name_of(variable)) for key, variable in names.items()}
    parts = []
    for goal, weight in found:
        if not weight.variables <= {*letters, "n"}:
            raise InexpressibleError
        in_context = weight * Piecewise.where(*goal.setting.context)
        parts.append(LinearForm({CONSTANT: in_context.substituted(letters)}, _goal_bottom(goal)))
    return LinearForm.total(parts)


def _group_addends(goals: Sequence[WeightedGoal], supposed: Supposed, context: Guard) -> Iterator[Addend]:
    for name, groups in FIELDS.items():
        found = [(goal, x.weight) for goal, weights, _ in goals for x in weights.weightings if x.groups == groups]
        if not found:
            continue
        if name not in supposed.fields:
            raise NoLeanFormError("a kind that is supposed in this way")
        _, spans, cells, share = group_sum(
            name, supposed.scope, lambda _, i, j: syntax.Cell(i, j), lambda _: syntax.LineSum()
        )
        start = {coordinate: span.variable for coordinate, span in zip(groups.free, spans, strict=True)}
        within = context
        for span in spans:
            within = guard_of(syntax.Both(*span.bounds), within)
        weight = term_of(_weight(found, {**supposed.scope.indices, **start}), within)
        yield Addend(syntax.summed_over(spans, _weighted(cells, share, weight)), supposed.fields[name])


def _multipliers(goals: Sequence[WeightedGoal], equation: Apply) -> Iterator[tuple[Goal, Piecewise]]:
    for goal, weights, _ in goals:
        for hypothesis, multiplier in zip(goal.hypotheses, weights.multipliers, strict=False):
            if hypothesis.equation == equation and multiplier:
                yield goal, Piecewise.of(multiplier * _bottom(equation, goal.setting))


def _hypothesis_addends(goals: Sequence[WeightedGoal], supposed: Supposed, context: Guard) -> Iterator[Addend]:
    for equation, proof in supposed.equations.items():
        if found := list(_multipliers(goals, equation.source)):
            weight = term_of(_weight(found, supposed.scope.indices), context)
            # Its sums must keep clear of the variables that have been bound since.
            left, right = map(replace(equation.scope, variables=supposed.scope.variables).number, equation.source.args)
            yield Addend(_weighted(left, right, weight), proof)


def _magic_constant_addend(rest: Term, supposed: Supposed, context: Guard) -> Addend:
    """The checker puts in the magic constant for S. Here that equation makes up for all of S that is left."""
    value = value_of(rest, context)
    times_line_sum = value.mapped(lambda x: x.substituted({LINE_SUM: ONE}) - x.substituted({LINE_SUM: Polynomial()}))
    lines = f"⟨{supposed.fields['rows']}, {supposed.fields['columns']}⟩"
    weight = term_of(times_line_sum, context)
    return Addend(
        _weighted(syntax.LineSum(), _MAGIC_CONSTANT, weight), f"{supposed.normal}.line_sum {lines} (by omega)"
    )


def _everywhere(weighted: WeightedGoal) -> WeightedGoal:
    """The same weights without their context, which may rest on a condition that Lean's checker cannot read."""
    goal = weighted.goal
    return weighted._replace(goal=replace(goal, setting=replace(goal.setting, context=())))


def weighted_equations(difference: Term, goals: Sequence[WeightedGoal], supposed: Supposed) -> list[Addend]:
    """Addends that make up the difference of an equation's sides, from the goals that stand for this equation."""
    context = guard_of(supposed.context)
    if len(goals) == 1:
        goals = [_everywhere(goals[0])]
    addends = [*_group_addends(goals, supposed, context), *_hypothesis_addends(goals, supposed, context)]
    if supposed.normal:
        rest = Operation(Operator.SUB, difference, syntax.added(addend.term for addend in addends))
        addends.append(_magic_constant_addend(rest, supposed, context))
    return addends
