"""Counts that release 1.0 split up in another way than is used now. Its checkpoints go on as they were begun."""

from contextlib import closing
from dataclasses import dataclass, replace

from magic_algebra.jobs.checkpoints import Checkpoint
from magic_algebra.jobs.runner import Effort
from magic_algebra.search.backtracking import Backtracking
from magic_algebra.search.keys import backtracking_key, count_job
from magic_algebra.search.plans import make_plan
from magic_algebra.search.problems import Problem

__all__ = ["begun_search"]


@dataclass(frozen=True)
class _WithRepeats(Backtracking):
    """Release 1.0 split a count with repeats by the model for distinct cells, and its plan had no bounds."""

    @property
    def expected_nodes(self) -> float:
        return self.plan.cost

    @property
    def key(self) -> str:
        levels = tuple(replace(level, bounds=()) for level in self.plan.levels)
        return backtracking_key(replace(self.plan, levels=levels), self.parts, names_repeats=False)


def _search_of_release_1(problem: Problem) -> Backtracking | None:
    """It backtracked wherever cells were given. None where its key does not tell whether cells may repeat."""
    if problem.domain.distinct:
        return Backtracking(make_plan(problem))
    search = _WithRepeats(make_plan(problem, ordered_as_distinct=True))
    distinct = Problem(replace(problem.domain, distinct=True))
    return search if distinct.obstacle or Backtracking(make_plan(distinct)).key != search.key else None


def begun_search(problem: Problem, effort: Effort) -> Backtracking | None:
    """The search of which the checkpoint holds parts, if it is one that release 1.0 could have begun."""
    if effort.checkpoint is None or not problem.domain.givens or problem.domain.where or problem.obstacle:
        return None
    search = _search_of_release_1(problem)
    with closing(Checkpoint(effort.checkpoint, count_job(problem))) as checkpoint:
        return search if search is not None and checkpoint.load(search.key) else None
