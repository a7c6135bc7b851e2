"""Puzzles on a finite set of numbers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np
from sympy import Symbol

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.facts import written
from magic_algebra.core.forms import ONE, SUM, Form, Rational, Variable
from magic_algebra.core.sums import first_sum
from magic_algebra.core.values import Value, plural
from magic_algebra.jobs.runner import Effort
from magic_algebra.language.domain import Domain
from magic_algebra.linear.elimination import eliminate
from magic_algebra.puzzles.algebra import evaluate, linear_form
from magic_algebra.puzzles.letters import TooHardError
from magic_algebra.puzzles.statement import Answer, Ask, Findings, Puzzle, letters_in, put
from magic_algebra.search.enumeration import count_solutions, require_reach, solution_batches
from magic_algebra.search.finding import find, is_quick, reachable_places
from magic_algebra.search.problems import Problem

__all__ = ["NOT_ALL_SHOWN", "Case", "Wishes", "linear_case", "search"]

Item = TypeVar("Item")
NOT_ALL_SHOWN = "the time did not last to show every solution that was found"
_ALWAYS_KEPT = 50
_RANGE_SECONDS = 5
_PLENTY = 200_000  # solutions past which a dive for each value of an asked cell is faster than visiting the rest


@dataclass(frozen=True)
class Wishes:
    """How far to go: how many solutions to keep, whether to count them, and with what effort."""

    keep: int
    count: bool
    deadline: Deadline
    effort: Effort

    @property
    def every_solution(self) -> bool:
        """Must all solutions be visited, to count or to keep them?"""
        return self.count or self.keep >= limits.SOLUTIONS.most

    def in_time(self, solutions: Iterable[Item], share: float = 1) -> Iterator[Item]:
        """The first few solutions, and the others for as long as this share of the remaining time lasts."""
        deadline = self.deadline.within(share * self.deadline.left)
        for place, solution in enumerate(solutions):
            if place >= _ALWAYS_KEPT and not deadline.left:
                return
            yield solution


@dataclass(frozen=True)
class Case:
    """A puzzle whose forced letters are fixed: equations on its cells, and the open letters in terms of the cells."""

    puzzle: Puzzle
    forced: Mapping[str, Value]
    equations: tuple[Form, ...]
    open_letters: Mapping[str, Form]

    def answer(self, body: Body) -> Answer:
        """The answer that a body is."""
        line_sum = first_sum(body)
        values: dict[Variable, Value] = {SUM: line_sum}
        for variable in {v for form in self.open_letters.values() for v in form} - {SUM, ONE}:
            values[variable] = body[variable] if isinstance(variable, tuple) else Symbol(variable[1:])
        letters = {name: evaluate(form, values) for name, form in self.open_letters.items()}
        return Answer(body, line_sum, {name: put(x, letters) for name, x in self.forced.items()} | letters)

    @cached_property
    def may_divide_by_zero(self) -> bool:
        """Does a denominator that was cancelled hold a letter which the cells decide?"""
        return not letters_in(put(x, self.forced) for x in self.puzzle.denominators).isdisjoint(self.open_letters)

    def allows(self, body: Body) -> bool:
        """Are all denominators non-zero in this body?"""
        return not self.may_divide_by_zero or self.puzzle.zero_denominator(self.answer(body).letters) is None

    def cells_of(self, ask: Ask) -> list[int]:
        """The cells on which an asked expression depends."""
        names = letters_in([put(ask.expression, self.forced)])
        variables = {*ask.cells, *(v for name in names for v in self.open_letters.get(name, ())), *names & {SUM}}
        shape = self.puzzle.shape
        first_row = range(shape.order) if SUM in variables else ()
        return sorted({*first_row, *(shape.index(v) for v in variables if isinstance(v, tuple))})


def linear_case(puzzle: Puzzle, forced: Mapping[str, Value]) -> Case:
    """Turn givens with open letters into equations on the cells."""
    forms = []
    for variable, value in puzzle.knowns.items():
        if (form := linear_form(put(value, forced))) is None:
            raise TooHardError(
                "no method here meets conditions on the numbers while a root, or a power of a letter, stays in the grid"
            )
        forms.append(Form.of(variable) - form)
    names: list[Variable] = [*sorted({v for form in forms for v in form if isinstance(v, str)} - {SUM, ONE})]
    solved = eliminate(forms, [*names, *puzzle.knowns])
    equations = tuple(Form.of(v) - form for v, form in solved.items() if v not in names)
    return Case(puzzle, forced, equations, {str(v)[1:]: solved[v] for v in names if v in solved})


def _values(case: Case, problem: Problem, ask: Ask, rows: Iterable[Sequence[int]]) -> set[Value]:
    cells = case.cells_of(ask)
    different = {tuple(row[cell] for cell in cells): row for row in rows}
    return {case.answer(problem.body(row)).value_of(ask) for row in different.values()}


def _findings_of(case: Case, problem: Problem, rows: Sequence[Sequence[int]], wishes: Wishes) -> Findings:
    """The answers for as many rows as there is time for. Half of it is left for checking them."""
    answers = [case.answer(problem.body(row)) for row in wishes.in_time(rows, share=0.5)]
    return Findings(answers, reason=NOT_ALL_SHOWN if len(answers) < len(rows) else "")


def _go_through(case: Case, problem: Problem, wishes: Wishes) -> Findings | None:
    """Visit every solution, for the count and for all values of what is asked; None if a glance serves better."""
    kept, count, asks = list[Sequence[int]](), 0, case.puzzle.asks
    witnesses: list[dict[bytes, Sequence[int]]] = [{} for _ in asks]
    watched = [case.cells_of(ask) for ask in asks]
    glance_serves = not (wishes.every_solution or case.may_divide_by_zero) and sum(map(len, watched)) <= 1
    for rows in solution_batches(problem, wishes.deadline, threads=wishes.effort.threads):
        if case.may_divide_by_zero:
            rows = rows[np.array([case.allows(problem.body(row)) for row in rows], bool)]
        if not len(rows):
            continue
        count += len(rows)
        if glance_serves and count > _PLENTY:
            return None
        kept += rows[: max(wishes.keep, 2) - len(kept)].tolist()
        for seen, cells in zip(witnesses, watched, strict=True):
            keys = rows[:, cells[0]] if len(cells) == 1 else rows[:, cells]  # whole rows sort far more slowly
            for first in np.unique(keys, axis=0, return_index=True)[1] if cells else [0]:
                seen.setdefault(rows[first, cells].tobytes(), rows[first].tolist())
    values: list[set[Value] | None] = [
        _values(case, problem, ask, seen.values()) for ask, seen in zip(asks, witnesses, strict=True)
    ]
    return replace(_findings_of(case, problem, kept, wishes), count=count, values=values, evidence="exhaustive")


def _asked_range(
    case: Case, problem: Problem, ask: Ask, rows: Sequence[Sequence[int]], deadline: Deadline
) -> set[Value] | None:
    forms = problem.forms or {}
    varying = [cell for cell in case.cells_of(ask) if not forms[problem.shape.cell(cell)].is_constant]
    if not varying or (ask.what.strip() == SUM and forms[SUM].is_constant):
        return _values(case, problem, ask, rows)
    if len(varying) > 1:
        return None
    places = reachable_places(problem, varying[0], [row[varying[0]] for row in rows], deadline)
    if places is None:
        return None
    return _values(case, problem, ask, ([*rows[0][: varying[0]], p, *rows[0][varying[0] + 1 :]] for p in places))


def _glance(case: Case, problem: Problem, wishes: Wishes) -> Findings:
    """Find a few solutions, where all would be too many."""
    found = find(problem, max(wishes.keep, 2), wishes.deadline)
    rows, asks = list(found.solutions), case.puzzle.asks
    findings = replace(_findings_of(case, problem, rows, wishes), evidence="witness" if rows else None)
    if found.complete:
        findings.count, findings.evidence = len(rows), "solver" if found.solver else "exhaustive"
        findings.values = [_values(case, problem, ask, rows) for ask in asks]
    elif len(rows) < 2:
        findings.values = [None for _ in asks]
        findings.reason = "the time ran out " + (
            "before a second solution was found or ruled out" if rows else "with no solution found"
        )
    else:
        deadline = wishes.deadline if wishes.effort.timeout else wishes.deadline.within(_RANGE_SECONDS)
        findings.values = [_asked_range(case, problem, ask, rows, deadline) for ask in asks]
        if None in findings.values:
            findings.reason = "there are too many solutions to list every value of what is asked"
    return findings


def search(case: Case, numbers: Sequence[Rational], repeats: bool, wishes: Wishes) -> Findings:
    """Solve on these numbers."""
    puzzle = case.puzzle
    limits.FILLED_CELLS.require(puzzle.shape.size)
    problem = Problem(Domain(puzzle.shape, puzzle.kinds, tuple(numbers), distinct=not repeats, givens=case.equations))
    if problem.obstacle:
        return Findings.impossible(puzzle, str(problem.obstacle), "symbolic")
    if wishes.every_solution:
        require_reach(problem, wishes.effort.force, "--all --limit K finds some solutions; ")
    long_count = wishes.count and (wishes.effort.checkpoint or wishes.effort.scheduler or not is_quick(problem))
    if case.may_divide_by_zero and (long_count or not is_quick(problem)):
        raise TooHardError("no method here keeps a denominator from zero in a search of this size")
    try:
        visited = _go_through(case, problem, wishes) if is_quick(problem) else None
        findings = visited or _glance(case, problem, wishes)
    except TimeUpError:
        findings = Findings.undecided(puzzle, "the time ran out during the search")
    if long_count:
        count = count_solutions(problem, replace(wishes.effort, timeout=wishes.deadline.timeout))
        findings.count, findings.partial_count = (count.count, None) if count.complete else (None, count.count)
        findings.evidence = "exhaustive" if count.complete else findings.evidence
    if findings.count == 0:
        findings.reason = "no placing of the numbers works"
    if problem.choices:
        result = "some solutions" if findings.count is None else plural(findings.count, "solution")
        text = f"Algebra leaves {plural(problem.choices, 'cell')} free. Trying the numbers there gives {result}."
        findings.steps = [written(text, "search")] if findings.answers or findings.count is not None else []
    return findings
