"""The methods for claims about normal bodies."""

from collections.abc import Iterator
from itertools import chain

from magic_algebra.checker.checking import failure_of, premises_of
from magic_algebra.checker.proofs import Trusted, Vacuous, Witness
from magic_algebra.claims.attempts import Attempt, Finding
from magic_algebra.claims.exhaustion import SEARCH, exhaust
from magic_algebra.claims.facts import Remark, SolverFindsNone
from magic_algebra.claims.probing import probe
from magic_algebra.constructions.constructing import build
from magic_algebra.core.clock import Deadline
from magic_algebra.jobs.runner import Effort
from magic_algebra.language.evaluation import Subject
from magic_algebra.search.enumeration import count_solutions, solution_batches
from magic_algebra.search.finding import PLANNED_CHOICES, find, is_quick
from magic_algebra.search.problems import Problem
from magic_algebra.solvers.cpsat import UnfitError
from magic_algebra.solvers.cpsat_claims import normal_body

__all__ = ["by_cpsat", "by_listing", "by_samples", "no_normal_body"]

_MOST_BODIES = 1_000_000
_SAMPLING_SECONDS = 1.5
_CPSAT = Trusted("solver", "CP-SAT")


def no_normal_body(attempt: Attempt) -> Finding | None:
    """The domain is empty, by a known obstacle or by a short search."""
    domain = attempt.domain
    construction = build(domain.shape.order, domain.shape.dim, domain.kinds)
    if construction.status == "none":
        return Finding(Vacuous(Trusted("argument", "build")), reason=construction.reason)
    if construction.body is not None:
        return None
    found = find(Problem(domain), 1, attempt.deadline.within(_SAMPLING_SECONDS))
    if not found.solutions and found.complete:
        return Finding(Vacuous(_CPSAT if found.solver else SEARCH), reason=Remark.NO_BODY)
    if not found.solutions:
        attempt.notes.append(Remark.MAY_BE_EMPTY)
    return None


def _all_bodies(problem: Problem, deadline: Deadline) -> Iterator[Subject]:
    for rows in solution_batches(problem, deadline, threads=Effort().threads):
        yield from (Subject(problem.domain, values) for values in (rows + 1).tolist())


def by_listing(attempt: Attempt) -> Finding | None:
    """Go through all bodies, where they are few enough."""
    problem = Problem(attempt.domain)
    if is_quick(problem) and count_solutions(problem, Effort()).count <= _MOST_BODIES:
        return exhaust(attempt, _all_bodies(problem, attempt.deadline))
    attempt.excuses.append(Remark.TOO_MANY_BODIES)
    return None


def by_samples(attempt: Attempt) -> Finding | None:
    """A counterexample among the bodies that turn up in a moment."""
    problem, soon = Problem(attempt.domain), attempt.deadline.within(_SAMPLING_SECONDS)
    listed = _all_bodies(problem, soon) if problem.choices <= PLANNED_CHOICES else ()
    return attempt.first_failure(chain(attempt.built_bodies(), listed), soon)


def by_cpsat(attempt: Attempt) -> Finding | None:
    """CP-SAT's word that there is no counterexample, or its counterexample, evaluated again."""
    statement, domain, deadline = attempt.statement, attempt.domain, attempt.deadline
    try:
        if (values := normal_body(domain, failure_of(statement), deadline)) is not None:
            return Finding(Witness(Subject(domain, values)))
        probe(normal_body, statement, attempt.built_bodies(), deadline)
        if statement.assumptions and normal_body(domain, premises_of(statement), deadline) is None:
            return Finding(Vacuous(_CPSAT), reason=Remark.NO_BODY_MEETS_ASSUMPTIONS)
    except UnfitError:
        attempt.excuses.append(Remark.UNFIT_FOR_CPSAT)
        return None
    return Finding(_CPSAT, steps=(SolverFindsNone("CP-SAT"),))
