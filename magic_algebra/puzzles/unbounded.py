"""Puzzles with conditions on the numbers, that name no set to take them from.

"None" rests on divisibility, on inequalities, on a search up to a bound that the puzzle itself implies, or on the word
of z3. No bound of our own settles anything.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.facts import Step
from magic_algebra.core.forms import SUM, Form, Rational, Variable, variables_in
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.values import form_value
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject
from magic_algebra.linear.inequalities import Bound, settle
from magic_algebra.linear.lattices import whole_members
from magic_algebra.linear.members import members, with_forced_zeros
from magic_algebra.linear.obstacles import cell_obstacle
from magic_algebra.linear.spaces import forms_of
from magic_algebra.puzzles.cases import Case
from magic_algebra.puzzles.clashes import broken_condition, zero_denominators
from magic_algebra.puzzles.families import constant_member, renaming
from magic_algebra.puzzles.findings import Findings, Possible, Wishes
from magic_algebra.puzzles.hunting import MOST_HUNTED, Hunt
from magic_algebra.puzzles.interior import is_interior
from magic_algebra.puzzles.reasons import Impossible, NoneUpTo, NoPlacingBetween, TooLittle, Unfinished
from magic_algebra.puzzles.searching import search
from magic_algebra.puzzles.statement import Answer, letters_in
from magic_algebra.puzzles.steps import Closing, Filtered, ForcedZeros, FreeValues
from magic_algebra.puzzles.sum_bound import sum_bound
from magic_algebra.search.listing import finite

__all__ = ["solve_unbounded"]

_SAMPLES_FOR_ASKS = 30
_SAMPLE_SECONDS = 2
_SMALL_SECONDS = 30
_Forms = Mapping[Variable, Form]


def _cells(shape: Shape, forms: _Forms) -> list[Form]:
    return [forms[cell] for cell in shape.cells()]


def _too_little(domain: Domain, forms: _Forms, deadline: Deadline) -> TooLittle | None:
    """Why the cells cannot all have the sign that is asked for; None if they can."""
    least = int(domain.positive and domain.integers)
    bounds = [Bound(form - least, strict=domain.positive and not least) for form in _cells(domain.shape, forms)]
    outcome = settle(bounds, deadline)
    if outcome.point is not None:
        return None
    total = Form(zip(domain.shape.cells(), outcome.weights, strict=True))
    return TooLittle(total, total.substitute(forms), domain.positive)


def _forced_zeros(domain: Domain, forms: _Forms, deadline: Deadline) -> tuple[Cell, ...]:
    """The cells that the equations leave open, and that must be 0 for none to be negative."""
    narrowed = with_forced_zeros(_cells(domain.shape, forms), deadline) or ()
    return tuple(cell for cell, form in zip(domain.shape.cells(), narrowed, strict=False) if forms[cell] and not form)


def _within(case: Case, numbers: Sequence[Rational], wishes: Wishes) -> Findings:
    """Search the whole numbers between the bounds that the puzzle implies."""
    if not numbers:
        return Findings.impossible(case.puzzle, Impossible.BOUNDS_CLASH)
    findings = search(case, numbers, wishes)
    if findings.count == 0:
        findings.reason = NoPlacingBetween(numbers[0], numbers[-1])
    return findings


def _checkpointed_numbers(domain: Domain, forms: _Forms, wishes: Wishes) -> range | None:
    """The numbers by which a checkpoint knows a count of positive whole numbers."""
    if not (wishes.effort.checkpoint and domain.positive and domain.integers) or domain.where:
        return None
    bound = sum_bound(_cells(domain.shape, forms), forms[SUM], wishes.deadline)
    return None if bound is None or bound > limits.NUMBERS.most else range(1, int(bound) + 1)


def _sampled(case: Case, cells: list[Form], how_many: int, wishes: Wishes) -> Hunt:
    """A hunt that begins with so many small solutions, or as many as turn up."""
    hunt, deadline = Hunt(case, case.domain, wishes), wishes.deadline
    with suppress(TimeUpError):
        for values in members(case.domain, cells, deadline.within(_SAMPLE_SECONDS) if case.domain.where else deadline):
            hunt.offer(values)
            if len(hunt.answers) >= how_many:
                break
    return hunt


def _gather(hunt: Hunt, wanted: int, deadline: Deadline) -> None:
    """Ask z3. If it soon gives no verdict, CP-SAT looks among small numbers before z3 has the rest of the time."""
    hunt.gather(wanted, deadline.within(min(_SAMPLE_SECONDS, deadline.left / 3)))
    if hunt.trouble is None:
        return
    soon = deadline.within(min(_SMALL_SECONDS, deadline.left * 2 / 3))
    searched = hunt.search_small_numbers(soon) if len(hunt.answers) < 2 else None
    hunt.gather(wanted, deadline)
    if hunt.trouble is not None and searched is not None and not hunt.answers:
        hunt.trouble = NoneUpTo(hunt.trouble, searched)


def _whole_family(case: Case, cells: list[Form], family: Findings, wishes: Wishes) -> Findings:
    """The family with an easy member: all cells alike, or else 0 for each parameter, unless that divides by zero."""
    domain = case.domain
    example = constant_member(domain.shape, domain.givens, {})
    if example is None or not domain.admits(example.values()):
        example = Body.from_flat(domain.shape, [form.constant for form in cells])
    if not case.allows(example):
        example = next(iter(_sampled(case, cells, 1, wishes).answers), example)
    return replace(family, example=example, steps=[Step(Closing.WHOLE_PARAMETERS, "elimination")])


def _interior_member(domain: Domain, hunt: Hunt) -> Body | None:
    """A solution which shows that the conditions leave all parameters free to move, where any real cell will do."""
    if replace(domain, where=()).has_conditions:
        return None
    return next((body for body in hunt.answers if is_interior(Subject(domain, body.values()))), None)


def _by_examples(case: Case, cells: list[Form], family: Findings, wishes: Wishes) -> Findings:
    """The findings where not every member of the family is a solution."""
    domain = case.domain
    wanted = MOST_HUNTED if wishes.count else min(wishes.enough, MOST_HUNTED)
    is_asked = None in family.values
    hunt = _sampled(case, cells, max(wanted, _SAMPLES_FOR_ASKS if is_asked or domain.where else 0), wishes)
    example = _interior_member(domain, hunt)
    if example is None:
        _gather(hunt, wanted if domain.where else 2, wishes.deadline)
        example = _interior_member(domain, hunt)
    values = hunt.all_values(family.values) if domain.where or hunt.is_complete else family.values
    findings = hunt.findings(values)
    if values != family.values:
        findings.evidence = "solver"
    if example is not None:
        steps = [Step(FreeValues(tuple(family.parameters)), "elimination")]
        evidence = "solver" if findings.evidence == "solver" else family.evidence
        return replace(family, values=values, example=example, samples=findings.samples, evidence=evidence, steps=steps)
    if findings.status == "several" and findings.count is None and (wishes.count or wishes.keep > len(hunt.answers)):
        findings.reason = findings.reason or (Unfinished.NOT_ALL_FOUND if domain.where else Unfinished.TOO_MANY_TO_LIST)
    if findings.count is not None or (domain.where and findings.answers):
        findings.steps = [Step(Filtered(case.puzzle.conditions, findings.count), "search")]
    elif findings.status == "several":
        findings.steps = [Step(Closing.SEVERAL_SAMPLES, "search")]
    return findings


def _fixed_values(case: Case, general: Answer, parameters: Sequence[str]) -> list[Possible]:
    asked = (general.value_of(ask) for ask in case.puzzle.asks)
    return [{x} if x is not None and letters_in([x]).isdisjoint(parameters) else None for x in asked]


def _without_search(case: Case, forms: _Forms, wishes: Wishes) -> Findings:
    """The one body that is left, or the family in whole numbers, or examples where there are further conditions."""
    puzzle, domain = case.puzzle, case.domain
    cells = _cells(domain.shape, forms)
    free = variables_in(forms.values())
    parameters, renamed = renaming(puzzle, forms)
    general = case.answer(Body.from_flat(domain.shape, (form_value(form.substitute(renamed)) for form in cells)))
    if puzzle.zero_denominator(general.letters) is not None:
        return Findings.impossible(puzzle, zero_denominators(puzzle, [general.letters]))
    if not free and (broken := broken_condition(puzzle, general)):
        return Findings.impossible(puzzle, broken)
    family = Findings([general], None, _fixed_values(case, general, parameters), parameters, evidence="symbolic")
    if not free:
        return replace(family, count=1)
    if replace(domain, integers=False).has_conditions:
        return _by_examples(case, cells, family, wishes)
    return _whole_family(case, [form.substitute(renamed) for form in cells], family, wishes)


def solve_unbounded(case: Case, wishes: Wishes) -> Findings:
    """Solve a case in which something is still free."""
    puzzle, domain = case.puzzle, case.domain
    forms = forms_of(domain) or {}
    cells: dict[Cell, Form] = {cell: forms[cell] for cell in domain.shape.cells()}
    if obstacle := cell_obstacle(domain, cells):
        return Findings.impossible(puzzle, obstacle)
    if domain.integers:
        change = whole_members(list(cells.values()), variables_in(forms.values()))
        if change is None:
            return Findings.impossible(puzzle, Impossible.ALWAYS_A_FRACTION)
        forms = {variable: form.substitute(change) for variable, form in forms.items()}
    if (domain.positive or domain.nonnegative) and (too_little := _too_little(domain, forms, wishes.deadline)):
        return Findings.impossible(puzzle, too_little)
    if domain.nonnegative and (zeros := _forced_zeros(domain, forms, wishes.deadline)):
        narrowed = replace(domain, givens=(*domain.givens, *map(Form.of, zeros)))
        findings = solve_unbounded(replace(case, domain=narrowed), wishes)
        return replace(findings, steps=[Step(ForcedZeros(zeros), "elimination"), *findings.steps])
    if (numbers := _checkpointed_numbers(domain, forms, wishes)) is not None:
        return _within(case, numbers, wishes)
    bounded = finite(domain) if variables_in(forms.values()) else None
    if bounded is not None and bounded.numbers is not None and not limits.NUMBERS.is_exceeded_by(bounded.numbers):
        return _within(case, bounded.numbers, wishes)
    return _without_search(case, forms, wishes)
