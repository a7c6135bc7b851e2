"""Counting squares of order 5 by sets, case by case, where the conditions and the tally look at one cell alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Form, Rational
from magic_algebra.core.shapes import Cell
from magic_algebra.core.symmetries import count_symmetries
from magic_algebra.jobs.executors import Stop
from magic_algebra.jobs.runner import Effort
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, VariesError, evaluate, truth_of
from magic_algebra.language.terms import Term
from magic_algebra.search.backtracking import Backtracking
from magic_algebra.search.counts import BODIES, UNDEFINED, Count, Method, run_count, with_tally
from magic_algebra.search.facts import ClashingConditions
from magic_algebra.search.keys import cases_key
from magic_algebra.search.listing import Listing, is_symmetric
from magic_algebra.search.plans import make_plan
from magic_algebra.search.problems import Problem
from magic_algebra.search.sets import BySets, by_sets

__all__ = ["Case", "Cases", "count_by_cases", "deciding_cell"]


class _OneCell(Subject):
    """Any body of a domain that has this number in this cell. To look at another cell raises ``VariesError``."""

    def __init__(self, domain: Domain, cell: Cell, number: Rational) -> None:
        super().__init__(domain)
        self._cell, self._number = cell, number

    def at(self, cell: Cell) -> Rational:
        if cell != self._cell:
            raise VariesError
        return self._number


class Case(NamedTuple):
    """The count with one number in the cell, and the names under which its bodies are counted."""

    task: BySets | Backtracking
    names: tuple[str, ...]


@dataclass(frozen=True)
class Cases:
    """Several counts as one task, whose parts are theirs in turn."""

    cases: tuple[Case, ...]

    @property
    def key(self) -> str:
        """Names the counts."""
        return cases_key((case.task.key, *case.names) for case in self.cases)

    @property
    def parts(self) -> int:
        """The number of parts."""
        return sum(case.task.parts for case in self.cases)

    def run(self, part: int, stop: Stop) -> dict[str, int] | None:
        """The bodies of a part, under each name of its case."""
        for task, names in self.cases:
            if part < task.parts:
                count = task.run(part, stop)
                return None if count is None else dict.fromkeys(names, count)
            part -= task.parts
        raise IndexError(part)


def _without_conditions(listing: Listing) -> Problem:
    return Problem(replace(listing.source.domain, where=()))


def _name(term: Term, subject: Subject) -> str:
    try:
        value = cast("Rational", evaluate(term, subject))
    except ZeroDivisionError:
        return UNDEFINED
    return str(int(value) if isinstance(value, bool) else value)


def _decides(cell: Cell, terms: Sequence[Term], listing: Listing) -> bool:
    """Does each term get its value from this cell, whichever number it holds?"""
    try:
        for number in listing.source.numbers:
            for term in terms:
                _name(term, _OneCell(listing.domain, cell, number))
    except VariesError:
        return False
    return True


def deciding_cell(listing: Listing, tallied: Term | None) -> Cell | None:
    """The one cell that the conditions and the tally look at, where a count by sets would do without them."""
    terms = [*listing.source.domain.where, *filter(None, [tallied])]
    if not terms or listing.domain.modulus is not None or by_sets(_without_conditions(listing)) is None:
        return None
    return next((cell for cell in listing.domain.shape.cells() if _decides(cell, terms, listing)), None)


def _cases(listing: Listing, cell: Cell, tallied: Term | None) -> Iterator[Case]:
    whole = _without_conditions(listing)
    for number in whole.numbers:
        subject = _OneCell(listing.domain, cell, number)
        problem = whole.with_givens(Form.of(cell) - number)
        if all(truth_of(formula, subject) for formula in listing.source.domain.where) and not problem.obstacle:
            names = (BODIES,) if tallied is None else (BODIES, _name(tallied, subject))
            yield Case(by_sets(problem) or Backtracking(make_plan(problem)), names)


def count_by_cases(listing: Listing, cell: Cell, tallied: Term | None, effort: Effort) -> Count:
    """The count and the tally, from one count for each number that may stand in the ``deciding_cell``."""
    shape = listing.domain.shape

    def prepare() -> Method | Fact:
        cases = tuple(_cases(listing, cell, tallied))
        return Method("sets", Cases(cases)) if cases else ClashingConditions()

    counted = with_tally(run_count(listing.domain, listing.source.job, prepare, effort), tallied)
    if counted.complete and cell == shape.opposite(cell) and is_symmetric(_without_conditions(listing).domain):
        return replace(counted, classes=counted.count // count_symmetries(shape))
    return counted
