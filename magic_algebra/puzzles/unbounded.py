"""Puzzles that ask for whole, positive or distinct numbers, and name no set to take them from.

"None" rests on divisibility, on inequalities, or on a search up to a bound that the puzzle itself implies.
Where the puzzle implies none, finding nothing is "undecided".
"""

from collections.abc import Mapping

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.clock import Deadline
from magic_algebra.core.facts import Step
from magic_algebra.core.forms import SUM, Form, Rational, Variable, variables_in
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.values import form_value
from magic_algebra.language.domain import Domain
from magic_algebra.linear.inequalities import Bound, settle
from magic_algebra.linear.lattices import whole_members
from magic_algebra.linear.members import members
from magic_algebra.linear.obstacles import cell_obstacle
from magic_algebra.linear.spaces import forms_of, parameter_names
from magic_algebra.puzzles.cases import Case
from magic_algebra.puzzles.clashes import zero_denominators
from magic_algebra.puzzles.findings import Findings, Possible, Wishes
from magic_algebra.puzzles.reasons import Impossible, TooLittle, Unfinished
from magic_algebra.puzzles.searching import search
from magic_algebra.puzzles.statement import letters_in
from magic_algebra.puzzles.steps import Closing

__all__ = ["solve_unbounded"]

_MOST_EXAMPLES = 60
_Forms = Mapping[Variable, Form]


def _cells(shape: Shape, forms: _Forms) -> list[Form]:
    return [forms[cell] for cell in shape.cells()]


def _too_little(domain: Domain, forms: _Forms, deadline: Deadline) -> TooLittle | None:
    """Why the cells cannot all be positive; None if they can."""
    cells = _cells(domain.shape, forms)
    if domain.integers:
        outcome = settle([Bound(form - 1, strict=False) for form in cells], deadline)
    else:
        outcome = settle([Bound(form, strict=True) for form in cells], deadline)
    if outcome.point is not None:
        return None
    total = Form(zip(domain.shape.cells(), outcome.weights, strict=True))
    return TooLittle(total, total.substitute(forms))


def _sum_bound(cells: list[Form], line_sum: Form, deadline: Deadline) -> Rational | None:
    """A line sum that positive cells cannot exceed; None if they can exceed any."""
    if line_sum.is_constant:
        return line_sum.constant
    no_cell_falls = [Bound(form - form.constant, strict=False) for form in cells]
    sum_grows = Bound(line_sum - line_sum.constant, strict=True)
    if settle([*no_cell_falls, sum_grows], deadline).point is not None:
        return None
    no_cell_negative = [Bound(form, strict=False) for form in cells]
    bound: Rational = 1
    while True:
        point = settle([*no_cell_negative, Bound(line_sum - bound, strict=True)], deadline).point
        if point is None:
            return bound
        bound = 2 * line_sum.at(point)


def _examples(case: Case, cells: list[Form], how_many: int, deadline: Deadline) -> list[Body]:
    """Different solutions: so many, or as many as turn up."""
    bodies: dict[Body, None] = {}
    for values in members(case.domain, cells, deadline):
        body = Body.from_flat(case.domain.shape, values)
        if case.allows(body):
            bodies[body] = None
        if len(bodies) == how_many:
            break
    return list(bodies)


def _easiest(case: Case, cells: list[Form], deadline: Deadline) -> Body:
    """The member with 0 for each parameter, or another if that one divides by zero."""
    origin = Body.from_flat(case.domain.shape, [form.constant for form in cells])
    if case.allows(origin):
        return origin
    return next(iter(_examples(case, cells, 1, deadline)), origin)


def _several(case: Case, cells: list[Form], values: list[Possible], wishes: Wishes) -> Findings:
    """The findings where only examples can be given."""
    bodies = _examples(case, cells, min(wishes.enough, _MOST_EXAMPLES), wishes.deadline)
    if len(bodies) < 2:
        findings = Findings.undecided(case.puzzle, Unfinished.NUMBERS_TOO_LARGE)
    else:
        findings = Findings(values=values, evidence="witness", steps=[Step(Closing.SEVERAL_SAMPLES, "search")])
        if wishes.count or wishes.keep > _MOST_EXAMPLES:
            findings.reason = Unfinished.TOO_MANY_TO_LIST
    findings.answers = [case.answer(body) for body in bodies]
    return findings


def _without_search(case: Case, forms: _Forms, wishes: Wishes) -> Findings:
    """The family in whole numbers, or examples where there are further conditions."""
    puzzle, domain = case.puzzle, case.domain
    cells = _cells(domain.shape, forms)
    free = variables_in(forms.values())
    parameters = parameter_names(len(free), puzzle.letters)
    renamed = {old: Form.of(new) for old, new in zip(free, parameters, strict=True)}
    general = case.answer(Body.from_flat(domain.shape, (form_value(form.substitute(renamed)) for form in cells)))
    if puzzle.zero_denominator(general.letters) is not None:
        return Findings.impossible(puzzle, zero_denominators(puzzle, [general.letters]))
    asked = (general.value_of(ask) for ask in puzzle.asks)
    values: list[Possible] = [{x} if letters_in([x]).isdisjoint(parameters) else None for x in asked]
    if domain.positive or domain.distinct:
        return _several(case, cells, values, wishes)
    example = _easiest(case, cells, wishes.deadline)
    step = Step(Closing.WHOLE_PARAMETERS, "elimination")
    return Findings([general], None, values, parameters, example, evidence="symbolic", steps=[step])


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
    if domain.positive and (too_little := _too_little(domain, forms, wishes.deadline)):
        return Findings.impossible(puzzle, too_little)
    if domain.positive and domain.integers:
        bound = _sum_bound(_cells(domain.shape, forms), forms[SUM], wishes.deadline)
        if bound is not None and bound <= limits.NUMBERS.most:
            return search(case, range(1, int(bound) + 1), wishes)
    return _without_search(case, forms, wishes)
