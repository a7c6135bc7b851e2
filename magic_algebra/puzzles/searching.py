"""Puzzles on a finite set of numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from magic_algebra.core import limits
from magic_algebra.core.bodies import Array
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.facts import Step
from magic_algebra.core.forms import SUM, Rational
from magic_algebra.core.values import Value
from magic_algebra.language.domain import Domain
from magic_algebra.puzzles.cases import Case
from magic_algebra.puzzles.findings import Findings, Possible, Wishes
from magic_algebra.puzzles.reasons import Impossible, NoMethod, TooHardError, Unfinished
from magic_algebra.puzzles.statement import Ask
from magic_algebra.puzzles.steps import Searched
from magic_algebra.search.enumeration import count_solutions, require_reach, solution_batches
from magic_algebra.search.finding import find, is_quick, reachable_places
from magic_algebra.search.problems import Problem

__all__ = ["search"]

_Row = Sequence[int]  # a solution, as the place in the set of each cell's number
_RANGE_SECONDS = 5
_PLENTY = 200_000  # solutions past which a dive for each value of an asked cell is faster than visiting the rest


def _values(case: Case, problem: Problem, ask: Ask, rows: Iterable[_Row]) -> set[Value]:
    cells = case.places_of(ask)
    different = {tuple(row[cell] for cell in cells): row for row in rows}
    return {case.answer(problem.body(row)).value_of(ask) for row in different.values()}


def _findings_of(case: Case, problem: Problem, rows: Sequence[_Row], wishes: Wishes) -> Findings:
    """The answers for as many rows as there is time for. Half of it is left for checking them."""
    answers = [case.answer(problem.body(row)) for row in wishes.in_time(rows, share=0.5)]
    return Findings(answers, reason=Unfinished.TIME_UP_BEFORE_ALL_SHOWN if len(answers) < len(rows) else None)


@dataclass
class _Witnesses:
    """One solution for each way to fill the cells on which an ask depends."""

    ask: Ask
    cells: list[int]
    rows: dict[bytes, _Row] = field(default_factory=dict)

    def add(self, batch: Array) -> None:
        for first in self._firsts(batch):
            self.rows.setdefault(batch[first, self.cells].tobytes(), batch[first].tolist())

    def _firsts(self, batch: Array) -> Iterable[int]:
        if not self.cells:
            return [0]
        # One column sorts far faster than rows of one cell do.
        keys = batch[:, self.cells[0]] if len(self.cells) == 1 else batch[:, self.cells]
        _, firsts = np.unique(keys, axis=0, return_index=True)
        return map(int, firsts)


def _go_through(case: Case, problem: Problem, wishes: Wishes) -> Findings | None:
    """Visit every solution, for the count and for all values of what is asked; None if a glance serves better."""
    kept: list[_Row] = []
    count = 0
    witnesses = [_Witnesses(ask, case.places_of(ask)) for ask in case.puzzle.asks]
    watched = sum(len(seen.cells) for seen in witnesses)
    glance_serves = watched <= 1 and not wishes.every_solution and not case.may_divide_by_zero
    for batch in solution_batches(problem, wishes.deadline, threads=wishes.effort.threads):
        if case.may_divide_by_zero:
            batch = batch[np.array([case.allows(problem.body(row)) for row in batch], bool)]
        if not len(batch):
            continue
        count += len(batch)
        if glance_serves and count > _PLENTY:
            return None
        kept += batch[: wishes.enough - len(kept)].tolist()
        for seen in witnesses:
            seen.add(batch)
    values: list[Possible] = [_values(case, problem, seen.ask, seen.rows.values()) for seen in witnesses]
    return replace(_findings_of(case, problem, kept, wishes), count=count, values=values, evidence="exhaustive")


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
    findings = replace(_findings_of(case, problem, rows, wishes), evidence="witness" if rows else None)
    if found.complete:
        findings.count = len(rows)
        findings.evidence = "solver" if found.solver else "exhaustive"
        findings.values = [_values(case, problem, ask, rows) for ask in asks]
    elif len(rows) < 2:
        findings.values = [None for _ in asks]
        findings.reason = Unfinished.TIME_UP_BEFORE_SECOND if rows else Unfinished.TIME_UP_BEFORE_FIRST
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


def _counts_in_parts(problem: Problem, wishes: Wishes) -> bool:
    """Is the count a job of its own, which can be resumed or spread over a cluster?"""
    return wishes.count and bool(wishes.effort.checkpoint or wishes.effort.scheduler or not is_quick(problem))


def _with_count(findings: Findings, problem: Problem, wishes: Wishes) -> Findings:
    counted = count_solutions(problem, replace(wishes.effort, timeout=wishes.deadline.timeout))
    if counted.complete:
        return replace(findings, count=counted.count, evidence="exhaustive")
    return replace(findings, count=None, partial_count=counted.count)


def search(case: Case, numbers: Iterable[Rational], wishes: Wishes) -> Findings:
    """Solve on these numbers, each of which may stand in a cell."""
    domain = case.domain
    limits.FILLED_CELLS.require(domain.shape.size)
    on_numbers = Domain(domain.shape, domain.kinds, tuple(numbers), distinct=domain.distinct, givens=domain.givens)
    problem = Problem(on_numbers)
    if problem.obstacle:
        return Findings.impossible(case.puzzle, problem.obstacle)
    if wishes.every_solution:
        require_reach(problem, wishes.effort.force, "--all --limit K finds some solutions; ")
    in_parts = _counts_in_parts(problem, wishes)
    if case.may_divide_by_zero and (in_parts or not is_quick(problem)):
        raise TooHardError(NoMethod.DENOMINATOR_IN_LONG_SEARCH)
    findings = _look(case, problem, wishes)
    if in_parts:
        findings = _with_count(findings, problem, wishes)
    if findings.count == 0:
        findings.reason = Impossible.NO_PLACING
    if problem.choices and (findings.answers or findings.count is not None):
        findings.steps = [Step(Searched(problem.choices, findings.count), "search")]
    return findings
