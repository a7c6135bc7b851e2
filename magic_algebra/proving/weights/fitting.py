"""Weights that fit a goal at a few orders. At which orders they fit is for the checker to say."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.checker.symbolic.forms import CONSTANT, LinearForm, Unknown, coordinates, inside
from magic_algebra.checker.symbolic.goals import Goal
from magic_algebra.checker.symbolic.groups import Groups
from magic_algebra.checker.symbolic.guards import ORDER, put_in
from magic_algebra.checker.symbolic.piecewise import Piecewise
from magic_algebra.checker.symbolic.summation import summed, support
from magic_algebra.checker.symbolic.weights import WeightedGoal, Weighting, Weights, indices_of, weighed
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.core.kinds import Rule
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.unknowns import PARAMETERS
from magic_algebra.proving.weights.blocks import block_weights
from magic_algebra.proving.weights.candidates import Reach, candidates_for, monomials, period_of, pieces_in
from magic_algebra.proving.weights.mixing import mix_for
from magic_algebra.proving.weights.samples import Sample

__all__ = ["Reach", "guesses", "settled_order"]

_MOST_CANDIDATES = 700
_ROUNDS, _FRESH_ORDERS, _LARGEST_SAMPLED = 3, 12, 10**6
_SPARE_ROWS = 30
_LEAST_SAMPLED = 7
_CHOICES = {2: 8, 3: 3}  # of the indices at each order, by the dimension


def _forms(goal: Goal) -> list[LinearForm]:
    return [goal.form, *(hypothesis.form for hypothesis in goal.hypotheses)]


def settled_order(goal: Goal) -> int:
    """An order from which the regions of the goal lie to each other as they do at all larger ones, as a rule."""
    guards = (piece.guard for piece in pieces_in(_forms(goal)))
    return _LEAST_SAMPLED + 2 * max((abs(x.constant) for guard in guards for x in guard if not x.modulus), default=0)


def _sample(goal: Goal, first: int, reach: Reach, also: Sequence[int]) -> Sample:
    pieces = pieces_in(_forms(goal))
    fitted = pieces if goal.hypotheses else [x for body in goal.rules for x in goal.form.part(Unknown(body)).pieces]
    degree = max((piece.value.degree for piece in fitted), default=0)
    count = (degree + 2) * 2 * (period_of(pieces) if reach is Reach.BY_ORDER else 1) + 2
    orders = support(Piecewise.of(1), goal.setting.context)
    sampled = sorted({*islice(orders.starting_at(first) or orders, count), *also})
    has_choices = indices_of(goal) or any(piece.value.variables.intersection(PARAMETERS) for piece in pieces)
    conditions = (condition for piece in pieces for condition in piece.guard)
    return Sample(goal, conditions, sampled, _CHOICES.get(goal.setting.dim, 1) if has_choices else 1)


def _totals(form: LinearForm, goal: Goal) -> list[Piecewise]:
    """What no line can change: the form's value on the body of ones, for each body, and its constant."""
    names, totals = coordinates(goal.setting.dim), [form.part(CONSTANT)]
    for body in goal.rules:
        cells = summed(form.part(Unknown(body)) * Piecewise.where(*inside(names)), names)
        mean = goal.setting.mean(body)
        totals[0] += cells * mean.part(CONSTANT)
        totals.append(cells * mean.part(Unknown(body, is_mean=True)) + form.part(Unknown(body, is_mean=True)))
    return totals


def _multipliers(goal: Goal) -> list[tuple[int, Polynomial]]:
    """The candidates for the multipliers, each with the place of its hypothesis."""
    pieces = pieces_in([goal.form])
    names = {ORDER, *(name for piece in pieces for name in piece.value.variables)} - set(coordinates(goal.setting.dim))
    degree = max(piece.value.degree for piece in pieces) + goal.setting.dim
    return [(k, Polynomial([(x, 1)])) for x in monomials(names, degree) for k in range(len(goal.hypotheses))]


class _Fit:
    """The linear system for one sample: a column for each candidate, and the goal's form as the target."""

    def __init__(self, goal: Goal, sample: Sample, candidates: Sequence[Weighting]) -> None:
        self.goal, self.sample, self.candidates, self.multipliers = goal, sample, candidates, _multipliers(goal)
        self.length = len(candidates) + len(self.multipliers) + _SPARE_ROWS
        self.bodies = [body for body in goal.rules if any(form.part(Unknown(body)) for form in _forms(goal))]

    def _column(self, form: LinearForm, totals: Sequence[Piecewise]) -> list[Rational]:
        cells = [x for body in self.bodies for x in self.sample.sketch(form.part(Unknown(body)), self.length)]
        return cells + [total.at(point) for total in totals for point in self.sample.choices]

    def mix(self) -> dict[int, Rational] | None:
        """How often each candidate is taken, and after these each multiplier. Only hypotheses can mend a total."""
        goal = self.goal
        totals = [_totals(form, goal) if goal.hypotheses else [] for form in _forms(goal)]
        nothing = [Piecewise()] * len(totals[0])
        columns = [
            self._column(LinearForm({Unknown(x.body): x.groups.spread(x.weight)}), nothing) for x in self.candidates
        ]
        for k, factor in self.multipliers:
            columns.append(
                self._column(goal.hypotheses[k].form.times(factor), [x.times(factor) for x in totals[k + 1]])
            )
        return mix_for(self._column(goal.form, totals[0]), columns)

    def weights(self, mix: dict[int, Rational]) -> Weights:
        """The candidates and multipliers of a mix, added up."""
        sums: dict[tuple[str, Groups], Piecewise] = {}
        multipliers = [Polynomial()] * len(self.goal.hypotheses)
        for place, times in sorted(mix.items()):
            if place < len(self.candidates):
                body, groups, weight = self.candidates[place]
                sums[body, groups] = sums.get((body, groups), Piecewise()) + weight.times(times)
            else:
                k, factor = self.multipliers[place - len(self.candidates)]
                multipliers[k] += factor.times(times)
        weightings = sorted((Weighting(*key, weight) for key, weight in sums.items()), key=_as_a_textbook_lists_them)
        return Weights(_evened_out(weightings), tuple(multipliers))


def _as_a_textbook_lists_them(weighting: Weighting) -> tuple[str, int, list[int]]:
    groups = weighting.groups
    return weighting.body, groups.rule.value, [abs(step) for step in groups.direction] + [-x for x in groups.direction]


def _evened_out(weightings: Sequence[Weighting]) -> tuple[Weighting, ...]:
    """A weight that all rows share may move to the columns. It is shared out evenly, if that makes the two alike."""
    axes = [x for x in weightings if x.groups.rule is Rule.AXES and len(x.groups.free) == 1]
    if len(axes) != 2 or axes[0].body != axes[1].body or any(p.guard for x in axes for p in x.weight.pieces):
        return tuple(weightings)
    rows, columns = (put_in(x.weight.polynomial, {x.groups.free[0]: letter("@")}) for x in axes)
    if "@" in (rows - columns).variables:
        return tuple(weightings)
    half = Piecewise.of((rows - columns).times(ratio(1, 2)))
    moved = {axes[0]: axes[0].weight - half, axes[1]: axes[1].weight + half}
    return tuple(x._replace(weight=moved.get(x, x.weight)) for x in weightings)


def _refined(goal: Goal, first: int, reach: Reach) -> Iterator[WeightedGoal]:
    """Weights that fit a sample. Where the checker finds gaps, the first of those orders join it for another try."""
    candidates, also = candidates_for(goal, reach), list[int]()
    if len(candidates) > _MOST_CANDIDATES:
        return
    for _ in range(_ROUNDS):
        fit = _Fit(goal, _sample(goal, first, reach, also), candidates)
        if (mix := fit.mix()) is None:
            return
        yield (found := weighed(goal, fit.weights(mix)))
        fresh = [order for order in islice(found.gaps, _FRESH_ORDERS) if order not in fit.sample.orders]
        if not fresh or fresh[-1] > _LARGEST_SAMPLED:
            return
        also += fresh


def guesses(goal: Goal, first: int, reaches: Iterable[Reach]) -> Iterator[WeightedGoal]:
    """Weights that count the cells as the goal does at some orders from the first on, each with its gaps."""
    for reach in reaches:
        with suppress(InexpressibleError):
            yield from _refined(goal, first, reach)
        if reach is Reach.WIDE and any(Rule.BLOCKS in rules for rules in goal.rules.values()):
            with suppress(InexpressibleError):
                yield weighed(goal, block_weights(goal))
