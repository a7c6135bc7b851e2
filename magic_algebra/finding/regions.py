"""The region round a body in which the conditions and the goal are linear, and the best point in it.

A region only proposes. It leaves out conditions that are not linear, and that cells be whole or distinct. A goal that
is curved is replaced by its tangent.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from magic_algebra.checker.knowledge import meaning_of
from magic_algebra.checker.proofs import Holds
from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import SUM, Form, Rational, Variable, ratio, whole
from magic_algebra.finding.quests import Goal, Quest
from magic_algebra.language.evaluation import Subject, sign, truth_of
from magic_algebra.language.functions.properties import DISTINCT
from magic_algebra.language.lowering import Algebra, InexpressibleError, lower, lower_parts
from magic_algebra.language.terms import ANY_SIGN, Apply, Signs
from magic_algebra.linear.inequalities import Bound
from magic_algebra.linear.optima import Ascent, Optimum, maximize
from magic_algebra.linear.spaces import forms_of

__all__ = ["Peak", "Slope", "top_of_region"]

_MARGIN = "#margin"


@dataclass(frozen=True)
class Peak:
    """The best point of a region or of its edge, with its ``gain`` unless the goal is curved.

    The ``corner`` is as good, and has plainer numbers, but is more likely to break a condition that was left out.
    No body at all has a gain above the linear ``roof``, if there is one.
    """

    point: Sequence[Rational]
    corner: Sequence[Rational]
    gain: Rational | None
    roof: Form | None


@dataclass(frozen=True)
class Slope:
    """A step that raises the gain, and never leaves the region."""

    step: Sequence[Rational]


class _Maximum(NamedTuple):
    """A new unknown for the larger of two forms. Two bounds, from the ``place`` on, keep it above both."""

    name: str
    winner: Form
    loser: Form
    place: int


class _Region(Algebra[Form]):
    """Lowers terms to forms, and gathers the bounds within which that is right."""

    def __init__(self, quest: Quest, subject: Subject) -> None:
        super().__init__(quest.domain)
        self.subject = subject
        self.point = dict(zip(quest.unknowns, quest.point_of(subject), strict=True))
        self.point[SUM] = subject.line_sum
        self.bounds: list[Bound] = []
        self.maxima: list[_Maximum] = []
        self.takes_tangents = True
        self.is_curved = self.has_jumps = False

    def number(self, value: int) -> Form:
        return Form.lift(value)

    def variable(self, variable: Variable) -> Form:
        return Form.of(variable)

    def letter(self, name: str) -> Form:
        return Form.of(name)

    def total(self, addends: Sequence[Form]) -> Form:
        return Form.combine((1, form) for form in addends)

    def _bend(self) -> None:
        if not self.takes_tangents:
            raise InexpressibleError
        self.is_curved = True

    def _times(self, x: Form, y: Form) -> Form:
        if x.is_constant or y.is_constant:
            return x * y
        self._bend()
        here_x, here_y = x.at(self.point), y.at(self.point)
        return here_y * x + here_x * y - here_x * here_y

    def product(self, factors: Sequence[Form]) -> Form:
        return reduce(self._times, factors)

    def reciprocal(self, x: Form) -> Form:
        if not x.is_constant:
            self._bend()
        here = ratio(1, x.at(self.point))
        return 2 * here - here * here * x

    def larger(self, x: Form, y: Form) -> Form:
        winner, loser = (x, y) if x.at(self.point) >= y.at(self.point) else (y, x)
        if (winner - loser).is_constant:
            return winner
        name = f"#{len(self.maxima)}"
        self.maxima.append(_Maximum(name, winner, loser, len(self.bounds)))
        self.point[name] = winner.at(self.point)
        self.bounds += [Bound(Form.of(name) - form, strict=False) for form in (winner, loser)]
        return Form.of(name)

    def indicator(self, x: Form, signs: Signs) -> Form:
        holds = sign(x.at(self.point)) in signs
        self.has_jumps = True
        self.keep_signs(x, signs if holds else ANY_SIGN - signs)
        return Form.lift(1 if holds else 0)

    def keep_signs(self, form: Form, signs: Signs) -> None:
        """Where only 0 is forbidden, nearly every point will do, so there is no bound."""
        self.bounds += [Bound(-side * form, strict=0 not in signs) for side in (1, -1) if side not in signs]

    def keep(self, literal: Holds) -> None:
        """Add bounds within which a literal stays true. Of a choice, that is the first case that holds."""
        if (meaning := meaning_of(literal)) is not None:
            holding = [x for x in meaning.literals if truth_of(x.formula, self.subject) == x.truth]
            for part in holding[:1] if meaning.is_choice else holding:
                self.keep(part)
        elif isinstance(literal.formula, Apply) and literal.formula.function is not DISTINCT:
            with suppress(InexpressibleError):
                self._keep_atom(literal.formula, literal.truth)

    def _keep_atom(self, atom: Apply, truth: bool) -> None:
        signs = atom.function.signs_when(truth)
        holding = [part for part in lower_parts(atom, self) if sign(part.at(self.point)) in signs]
        for part in holding[:1] if truth == atom.function.some else holding:
            self.keep_signs(part, signs)

    def pin_maxima(self, gain: Form) -> None:
        """Hold a maximum down to its present winner, wherever a greater value would help. The others sink freely."""
        helped = {v for v, weight in gain.items() if weight > 0}
        for place, bound in enumerate(self.bounds):
            own = {x.name for x in self.maxima if 0 <= place - x.place < 2}
            helped |= {v for v, weight in bound.form.items() if weight > 0} - own
        for maximum in reversed(self.maxima):
            if maximum.name in helped:
                self.bounds.append(Bound(maximum.winner - Form.of(maximum.name), strict=False))
                helped |= {v for v, weight in maximum.winner.items() if weight > 0}


def _roof(gain: Form, maxima: Sequence[_Maximum], weights: Sequence[Rational]) -> Form | None:
    """A maximum is at least any mean of its two forms. The weights of the optimum say which mean is tight."""
    for maximum in reversed(maxima):
        if gain.get(maximum.name, 0) > 0:
            return None
        first, second = weights[maximum.place : maximum.place + 2]
        share = ratio(first, first + second) if first + second else 1
        gain = gain.substitute({maximum.name: share * maximum.winner + (1 - share) * maximum.loser})
    return gain


def _inside(gain: Form, bounds: Sequence[Bound], best: Optimum, deadline: Deadline) -> Optimum:
    """An equally good point that is off the edges of the strict bounds, if there is one."""
    if not any(bound.strict and not bound.form.at(best.point) for bound in bounds):
        return best
    margin = Form.of(_MARGIN)
    forms = [bound.form - margin if bound.strict else bound.form for bound in bounds]
    forms += [gain - gain.at(best.point), 1 - margin]
    inner = maximize(margin, forms, {**best.point, _MARGIN: 0}, deadline)
    return inner if isinstance(inner, Optimum) and inner.point[_MARGIN] else best


def top_of_region(quest: Quest, goal: Goal, subject: Subject, deadline: Deadline) -> Peak | Slope | None:
    """How far the gain rises round a body that counts. None if the goal has no slope, as a remainder has none."""
    region = _Region(quest, subject)
    try:
        gain = lower(goal.gain, region)
    except InexpressibleError:
        return None
    own_maxima = [] if region.has_jumps or region.is_curved else list(region.maxima)
    region.takes_tangents = False
    for formula in (quest.condition, *quest.demand.value_facts, *quest.demand.conditions):
        if formula is not None:
            region.keep(Holds(formula, True))
    region.pin_maxima(gain)

    general = forms_of(quest.domain) or {}
    unknowns = [general.get(v, Form.of(v)) for v in quest.unknowns]
    bounds = [Bound(bound.form.substitute(general), bound.strict) for bound in region.bounds]
    free_gain = gain.substitute(general)
    answer = maximize(free_gain, [bound.form for bound in bounds], region.point, deadline)
    if isinstance(answer, Ascent):
        direction = {v: answer.direction.get(v, 0) for v in region.point}
        return Slope(whole(form.at(direction) - form.constant for form in unknowns))
    top = _inside(free_gain, bounds, answer, deadline)
    return Peak(
        point=[form.at(top.point) for form in unknowns],
        corner=[form.at(top.corner) for form in unknowns],
        gain=None if region.is_curved else ratio(free_gain.at(top.point)),
        roof=_roof(gain, own_maxima, answer.weights) if own_maxima else None,
    )
