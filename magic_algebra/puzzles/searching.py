"""Puzzles on a finite set of numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.facts import Step
from magic_algebra.core.forms import SUM, Rational
from magic_algebra.language.domain import Domain
from magic_algebra.puzzles.asks import Ask
from magic_algebra.puzzles.cases import Case
from magic_algebra.puzzles.findings import Findings, Possible, Wishes, values_in
from magic_algebra.puzzles.reasons import Impossible, NoMethod, TooHardError, Unfinished
from magic_algebra.puzzles.sifting import LIMIT_ADVICE, sift
from magic_algebra.puzzles.steps import Searched
from magic_algebra.puzzles.visiting import Visit, findings_of
from magic_algebra.search.batches import Batch
from magic_algebra.search.enumeration import count_solutions, require_reach, solution_batches
from magic_algebra.search.finding import find, is_quick, reachable_places
from magic_algebra.search.problems import Problem

__all__ = ["search"]

_Row = Sequence[int]  # a solution, as the place in the set of each cell's number
_RANGE_SECONDS = 5
_PLENTY = 200_000  # solutions past which a dive for each value of an asked cell is faster than visiting the rest


def _values(case: Case, problem: Problem, ask: Ask, rows: Iterable[_Row]) -> Possible:
    cells = case.places_of(ask)
    different = {tuple(row[cell] for cell in cells): row for row in rows}
    return values_in((case.answer(problem.body(row)) for row in different.values()), ask)


def _go_through(case: Case, problem: Problem, wishes: Wishes) -> Findings | None:
    """Visit every solution, for the count and for all values of what is asked; None if a glance serves better."""
    visit = Visit(case, wishes)
    watched = sum(len(case.places_of(ask)) for ask in case.puzzle.asks)
    glance_serves = watched <= 1 and not wishes.every_solution and not case.may_divide_by_zero
    for places in solution_batches(problem, wishes.deadline, threads=wishes.effort.threads):
        visit.add(Batch(case.domain, problem.values(places)))
        if glance_serves and visit.count > _PLENTY:
            return None
    return visit.complete()


def _asked_range(case: Case, problem: Problem, ask: Ask, rows: Sequence[_Row], deadline: Deadline) -> Possible:
    """All values of an ask that depends on one varying cell at most, without visiting every solution."""
    forms = problem.forms or {}
    varying = [cell for cell in case.places_of(ask) if not forms[problem.shape.cell(cell)].is_constant]
    if not varying or (ask.what.strip() == SUM and forms[SUM].is_constant):
        return _values(case, problem, ask, rows)
    if len(varying) > 1:
        return None
    (cell,) = varying
    places = reachable_places(problem, cell, [row[cell] for row in rows], deadline)
    if places is None:
        return None
    before, after = rows[0][:cell], rows[0][cell + 1 :]
    return _values(case, problem, ask, ([*before, place, *after] for place in places))


def _glance(case: Case, problem: Problem, wishes: Wishes) -> Findings:
    """Find a few solutions, where all would be too many."""
    found = find(problem, wishes.enough, wishes.deadline)
    rows, asks = list(found.solutions), case.puzzle.asks
    findings = findings_of(case, [[problem.numbers[place] for place in row] for row in rows], wishes)
    findings.evidence = "witness" if rows else None
    if found.complete:
        findings.count = len(rows)
        findings.evidence = "solver" if found.solver else "exhaustive"
        findings.values = [_values(case, problem, ask, rows) for ask in asks]
    elif len(rows) < 2:
        findings.values = [None for _ in asks]
        findings.reason = Unfinished.time_up_after(len(rows))
    else:
        deadline = wishes.deadline if wishes.effort.timeout else wishes.deadline.within(_RANGE_SECONDS)
        findings.values = [_asked_range(case, problem, ask, rows, deadline) for ask in asks]
        if None in findings.values:
            findings.reason = Unfinished.TOO_MANY_FOR_ASKED_VALUES
    return findings


def _look(case: Case, problem: Problem, wishes: Wishes) -> Findings:
    try:
        visited = _go_through(case, problem, wishes) if is_quick(problem) else None
        return visited or _glance(case, problem, wishes)
    except TimeUpError:
        return Findings.undecided(case.puzzle, Unfinished.TIME_UP_IN_SEARCH)


def search(case: Case, numbers: Iterable[Rational], wishes: Wishes) -> Findings:
    """Solve on these numbers, each of which may stand in a cell."""
    domain = case.domain
    limits.FILLED_CELLS.require(domain.shape.size)
    on_numbers = Domain(domain.shape, domain.kinds, tuple(numbers), distinct=domain.distinct, givens=domain.givens)
    if domain.where:
        return sift(case, replace(on_numbers, where=domain.where), wishes)
    problem = Problem(on_numbers)
    if problem.obstacle:
        return Findings.impossible(case.puzzle, problem.obstacle)
    if wishes.every_solution:
        require_reach(problem, wishes.effort.force, LIMIT_ADVICE)
    in_parts = wishes.count and wishes.counts_in_parts(is_quick(problem))
    if case.may_divide_by_zero and (in_parts or not is_quick(problem)):
        raise TooHardError(NoMethod.DENOMINATOR_IN_LONG_SEARCH)
    findings = _look(case, problem, wishes)
    if in_parts:
        findings = findings.with_count(count_solutions(problem, wishes.effort_left))
    if findings.count == 0:
        findings.reason = Impossible.NO_PLACING
    if problem.choices and (findings.answers or findings.count is not None):
        findings.steps = [Step(Searched(problem.choices, findings.count), "search")]
    return findings
