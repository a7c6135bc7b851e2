"""The methods for claims about normal bodies. Those about jump bodies share the algebra and the exhaustion."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from magic_algebra.checker.checking import failure_of, premises_of
from magic_algebra.checker.proofs import Proof, Trusted, Vacuous, Witness
from magic_algebra.claims.attempts import Attempt, Finding
from magic_algebra.claims.facts import AllTested, Remark, SolverFindsNone
from magic_algebra.claims.probing import probe
from magic_algebra.constructions.constructing import build
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.jobs.runner import Effort
from magic_algebra.language.evaluation import Subject, evaluate
from magic_algebra.language.statements import Statement
from magic_algebra.proving.prover import Prover
from magic_algebra.search.enumeration import count_solutions, solution_batches
from magic_algebra.search.finding import PLANNED_CHOICES, find, is_quick
from magic_algebra.search.problems import Problem
from magic_algebra.solvers.cpsat import UnfitError
from magic_algebra.solvers.cpsat_claims import normal_body

__all__ = ["by_certificates", "by_cpsat", "by_listing", "by_polynomials", "by_samples", "exhaust", "no_normal_body"]

_MOST_BODIES = 1_000_000
_SAMPLING_SECONDS = 1.5
_POLYNOMIAL_SECONDS = 1.5
_ALGEBRA_CELLS = 1_000
_SEARCH = Trusted("exhaustive", "a list of all bodies")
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
        return Finding(Vacuous(_CPSAT if found.solver else _SEARCH), reason=Remark.NO_BODY)
    if not found.solutions:
        attempt.notes.append(Remark.MAY_BE_EMPTY)
    return None


def _suits_algebra(attempt: Attempt) -> bool:
    """A claim that divides is left to the bodies themselves, which tell whether any meets its assumptions."""
    return attempt.domain.shape.size <= _ALGEBRA_CELLS and not attempt.statement.assumptions


def _with_note(attempt: Attempt, proof: Proof | None) -> Finding | None:
    if proof is None:
        return None
    statement = attempt.statement
    if statement.hypothesis is not None and attempt.prover.by_certificates(premises_of(statement, True)):
        attempt.notes.append(Remark.HYPOTHESIS_UNMET)
    return Finding(proof)


def by_certificates(attempt: Attempt) -> Finding | None:
    """From the line equations and the magic constant."""
    if not _suits_algebra(attempt):
        return None
    return _with_note(attempt, attempt.prover.by_certificates(failure_of(attempt.statement)))


def by_polynomials(attempt: Attempt) -> Finding | None:
    """The same on the general form, if that goes quickly."""
    if not _suits_algebra(attempt):
        return None
    soon = attempt.deadline.within(_POLYNOMIAL_SECONDS)
    with suppress(TimeUpError):
        proof = soon.run(lambda: Prover(attempt.domain, soon).by_polynomials(failure_of(attempt.statement)))
        return _with_note(attempt, proof)
    return None


@dataclass
class _Tally:
    """Of the bodies so far that meet the assumptions: how many there are, and for how many the claim holds."""

    statement: Statement
    holds: int = 0
    total: int = 0
    failure: Subject | None = None
    is_hypothesis_met: bool = False

    def add(self, subject: Subject) -> None:
        truth, hypothesis = self.statement.truth_for(subject), self.statement.hypothesis
        if truth is None:
            return
        self.total += 1
        if truth:
            self.holds += 1
        elif self.failure is None:
            self.failure = subject
        if not self.is_hypothesis_met:
            self.is_hypothesis_met = hypothesis is None or bool(evaluate(hypothesis, subject))


def exhaust(attempt: Attempt, subjects: Iterable[Subject]) -> Finding:
    """Test every body. If the time runs out, a counterexample still stands, but no count does."""
    tally = _Tally(attempt.statement)
    try:
        for subject in subjects:
            attempt.deadline.check()
            attempt.bodies_tried += 1
            tally.add(subject)
    except TimeUpError:
        if tally.failure is None:
            raise
        return Finding(Witness(tally.failure))
    if not tally.total:
        remark = Remark.NO_BODY_MEETS_ASSUMPTIONS if attempt.statement.assumptions else Remark.NO_BODY
        return Finding(Vacuous(_SEARCH), reason=remark, holds=0, total=0)
    if not tally.is_hypothesis_met:
        attempt.notes.append(Remark.HYPOTHESIS_UNMET)
    if tally.failure is not None:
        return Finding(Witness(tally.failure), holds=tally.holds, total=tally.total)
    return Finding(_SEARCH, steps=(AllTested(tally.total),), holds=tally.holds, total=tally.total)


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
