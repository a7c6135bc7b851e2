"""Puzzles that ask for whole, positive or distinct numbers, and name no set to take them from.

"None" rests on divisibility, on inequalities, or on a search up to a bound that the puzzle itself implies.
Where the puzzle implies none, finding nothing is "undecided".
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from random import Random

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.clock import Deadline
from magic_algebra.core.facts import written
from magic_algebra.core.forms import SUM, Form, Rational, Variable, ratio, variables_in
from magic_algebra.core.shapes import spoken
from magic_algebra.core.values import Value, form_value
from magic_algebra.linear.inequalities import Bound, settle
from magic_algebra.linear.lattices import whole_members
from magic_algebra.linear.spaces import general_forms, parameter_names
from magic_algebra.puzzles.algebra import division_reason
from magic_algebra.puzzles.searching import Case, Wishes, search
from magic_algebra.puzzles.statement import Answer, Findings, letters_in

__all__ = ["solve_unbounded"]

_TRIES = 60
Forms = Mapping[Variable, Form]


def _sum_bound(forms: Forms, deadline: Deadline) -> Rational | None:
    """A line sum that positive cells cannot exceed; None if they can exceed any."""
    if forms[SUM].is_constant:
        return forms[SUM].constant
    cells = [form for variable, form in forms.items() if variable != SUM]
    directions = [Bound(form - form.constant, False) for form in cells] + [
        Bound(forms[SUM] - forms[SUM].constant, True)
    ]
    if settle(directions, deadline).point is not None:
        return None
    bound: Rational = 1
    while (
        point := settle([*(Bound(form, False) for form in cells), Bound(forms[SUM] - bound, True)], deadline).point
    ) is not None:
        bound = 2 * forms[SUM].at(point)
    return bound


def _members(case: Case, forms: Forms, deadline: Deadline) -> Iterator[Body]:
    """Members that meet the conditions: random ones near a point, nearest first, at ever other depths."""
    puzzle, random, names = case.puzzle, Random(0), variables_in(forms.values())
    cells = [forms[cell] for cell in puzzle.shape.cells()]
    varying = [form for form in cells if not form.is_constant]
    scale = max(puzzle.shape.size, *(abs(int(form.constant)) for form in cells))
    margins = [
        Fraction(scale * 4 ** (2 - k)) if k < 2 else Fraction(scale, 4 ** (k - 2)) for k in (3, 4, 5, 2, 1, 0, 7, 10)
    ]
    for margin in [*margins, Fraction(0)] if puzzle.positive else [Fraction(0)]:
        point = settle([Bound(form - margin, True) for form in varying], deadline).point if puzzle.positive else {}
        if point is None:
            continue
        for attempt in range(_TRIES if puzzle.integers or margin else 5 * _TRIES):
            deadline.check()
            spread = int(1.25**attempt) if attempt < _TRIES else 10**6
            if attempt < _TRIES:
                values: dict[Variable, Rational] = {
                    v: round(point.get(v, 0)) + random.randint(-spread, spread) for v in names
                }
            else:
                values = {
                    v: point.get(v, 0) + Fraction(random.randint(-spread, spread), 2 ** (attempt - 40)) for v in names
                }
            body = Body.from_flat(puzzle.shape, [ratio(form.at(values)) for form in cells])
            if puzzle.accepts(body) and case.allows(body):
                yield body


def _general(case: Case, forms: Forms) -> tuple[Answer, list[str]]:
    names = variables_in(forms.values())
    parameters = parameter_names(len(names), case.puzzle.letters)
    renamed = {old: Form.of(new) for old, new in zip(names, parameters, strict=True)}
    cells = (form_value(forms[cell].substitute(renamed)) for cell in case.puzzle.shape.cells())
    return case.answer(Body.from_flat(case.puzzle.shape, cells)), parameters


def _sampled(case: Case, forms: Forms, wishes: Wishes) -> Findings:
    puzzle = case.puzzle
    general, parameters = _general(case, forms)
    if puzzle.zero_denominator(general.letters) is not None:
        return Findings.impossible(puzzle, division_reason(puzzle, [general.letters]), "symbolic")
    asked = (general.value_of(ask) for ask in puzzle.asks)
    values: list[set[Value] | None] = [None if letters_in([x]) & set(parameters) else {x} for x in asked]
    if not (puzzle.positive or puzzle.distinct):
        example = Body.from_flat(puzzle.shape, [forms[cell].constant for cell in puzzle.shape.cells()])
        if not case.allows(example):
            example = next(_members(case, forms, wishes.deadline), example)
        step = written("Whole values of the parameters give all solutions in whole numbers.", "elimination")
        return Findings([general], None, values, parameters, example, evidence="symbolic", steps=[step])
    bodies: dict[Body, None] = {}
    for body in _members(case, forms, wishes.deadline):
        bodies[body] = None
        if len(bodies) >= min(max(wishes.keep, 2), _TRIES):
            break
    if len(bodies) < 2:
        findings = Findings.undecided(
            puzzle, "the numbers could be too large to try them all, and those tried settle nothing"
        )
        findings.answers = [case.answer(body) for body in bodies]
        return findings
    step = written("Trying values for the free cells gives more than one solution.", "search")
    reason = "there are too many solutions to list or count" if wishes.count or wishes.keep > _TRIES else ""
    return Findings(
        [case.answer(body) for body in bodies], None, values, reason=reason, evidence="witness", steps=[step]
    )


def solve_unbounded(case: Case, wishes: Wishes) -> Findings:
    """Solve a case in which something is still free."""
    puzzle, shape = case.puzzle, case.puzzle.shape
    forms = general_forms(shape, puzzle.kinds, case.equations) or {}
    cells = [forms[cell] for cell in shape.cells()]
    if puzzle.distinct and len(set(cells)) < len(cells):
        twins = next([c for c in shape.cells() if forms[c] == form] for form in cells if cells.count(form) > 1)
        return Findings.impossible(
            puzzle, f"{spoken(twins[0], shape)} and {spoken(twins[1], shape)} would be equal", "symbolic"
        )
    if puzzle.integers:
        if (change := whole_members(cells, variables_in(forms.values()))) is None:
            return Findings.impossible(puzzle, "whatever the free cells hold, some cell is a fraction", "symbolic")
        forms = {variable: form.substitute(change) for variable, form in forms.items()}
    if puzzle.positive:
        bounds = [Bound(forms[cell] - int(puzzle.integers), not puzzle.integers) for cell in shape.cells()]
        outcome = settle(bounds, wishes.deadline)
        if outcome.point is None:
            total = Form(zip(shape.cells(), outcome.weights, strict=True))
            reason = f"{total} would be {total.substitute(forms)}, which is too little for positive cells"
            return Findings.impossible(puzzle, reason, "symbolic")
    if puzzle.positive and puzzle.integers:
        bound = _sum_bound(forms, wishes.deadline)
        if bound is not None and bound <= limits.NUMBERS.most:
            return search(case, range(1, int(bound) + 1), not puzzle.distinct, wishes)
    return _sampled(case, forms, wishes)
