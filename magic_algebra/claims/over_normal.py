"""Claims about all normal bodies: algebra, then exhaustion, then a search for a counterexample."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from magic_algebra.claims.evaluating import Subject, compile_claim
from magic_algebra.claims.language import Claim
from magic_algebra.claims.over_space import UNMET, built_subjects, by_algebra
from magic_algebra.claims.solver import solver_counterexample
from magic_algebra.claims.translating import UntranslatableError
from magic_algebra.claims.verdicts import Verdict, refuted
from magic_algebra.constructions.constructing import build
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.facts import written
from magic_algebra.jobs.runner import Effort
from magic_algebra.search.enumeration import count_solutions, solution_batches
from magic_algebra.search.finding import PLANNED_CHOICES, find, is_quick
from magic_algebra.search.problems import Problem, make_problem
from magic_algebra.solvers.cpsat import UnfitError

__all__ = ["exhaust", "first_failure", "over_normal", "quick_algebra"]

_MOST_BODIES = 1_000_000
_SAMPLING_SECONDS = 1.5
_ALGEBRA_SECONDS = 1.5
_ALGEBRA_CELLS = 1_000


def quick_algebra(verdict: Verdict, claim: Claim, deadline: Deadline) -> Verdict | None:
    """A proof by algebra, if one comes quickly. A claim that divides is left to the bodies themselves."""
    if claim.shape.size <= _ALGEBRA_CELLS and not verdict.assumptions:
        with suppress(TimeUpError):
            linear = by_algebra(verdict, claim, deadline, polynomials=False)
            return linear or by_algebra(verdict, claim, deadline.within(_ALGEBRA_SECONDS), polynomials=True)
    return None


def exhaust(verdict: Verdict, claim: Claim, subjects: Iterable[Subject], deadline: Deadline) -> Verdict:
    """Test every body. If the time runs out, a counterexample still stands, but no count does."""
    test, failure, holds, total = compile_claim(claim), None, 0, 0
    hypothesis = compile_claim(replace(claim, tree=claim.hypothesis)) if claim.hypothesis else None
    try:
        for subject in subjects:
            deadline.check()
            if (truth := test(subject)) is not None:
                hypothesis = None if hypothesis is None or hypothesis(subject) else hypothesis  # kept until it is met
                holds, total = holds + truth, total + 1
                failure = failure or (None if truth else subject)
    except TimeUpError:
        reason = f"Tried algebra, then {total:,} of the bodies before the time ran out. None of them refutes it."
        return refuted(verdict, claim, failure) if failure else replace(verdict, reason=reason)
    counted = replace(verdict, holds=holds, total=total, evidence="exhaustive", notes=(UNMET,) * bool(hypothesis))
    if failure:
        return refuted(counted, claim, failure)
    if not total:
        return replace(
            counted,
            verdict="vacuous",
            reason="There is no such body" + " that meets the assumptions" * bool(verdict.assumptions) + ".",
        )
    return replace(
        counted, verdict="proved", steps=(written(f"All {total:,} bodies were listed, and each was tested."),)
    )


def first_failure(claim: Claim, subjects: Iterable[Subject], deadline: Deadline) -> tuple[Subject | None, int]:
    """The first body that refutes the claim before the deadline, and how many were tried."""
    test, tried = compile_claim(claim), 0
    with suppress(TimeUpError):
        for tried, subject in enumerate(subjects, 1):
            if test(subject) is False:
                return subject, tried
            deadline.check()
    return None, tried


def _all_subjects(problem: Problem, deadline: Deadline) -> Iterator[Subject]:
    for rows in solution_batches(problem, deadline, threads=Effort().threads):
        yield from (Subject(problem.shape, values) for values in (rows + 1).tolist())


def _search(verdict: Verdict, claim: Claim, problem: Problem, deadline: Deadline) -> Verdict:
    soon = deadline.within(_SAMPLING_SECONDS)
    listed = _all_subjects(problem, soon) if problem.choices <= PLANNED_CHOICES else ()
    failure, tried = first_failure(claim, chain(built_subjects(claim, verdict.kinds), listed), soon)
    if failure:
        return refuted(verdict, claim, failure)
    attempts = f"Tried algebra and {tried:,} of the bodies, which are too many to list"
    try:
        values = solver_counterexample(claim, verdict.kinds, deadline)
        if not values and verdict.assumptions and not solver_counterexample(claim, verdict.kinds, deadline, truth=True):
            return replace(verdict, verdict="vacuous", evidence="solver", reason="No such body meets the assumptions.")
    except (UntranslatableError, UnfitError):
        return replace(verdict, reason=f"{attempts}. CP-SAT cannot take this claim.")
    except TimeUpError:
        return replace(verdict, reason=f"{attempts}. Then CP-SAT searched for a counterexample until the time ran out.")
    if values:
        return refuted(verdict, claim, Subject(claim.shape, values))
    return replace(
        verdict, verdict="proved", evidence="solver", steps=(written("CP-SAT reports that no counterexample exists."),)
    )


def over_normal(verdict: Verdict, claim: Claim, deadline: Deadline) -> Verdict:
    """Decide a claim about the bodies on 1..n^d."""
    shape = claim.shape
    limits.FILLED_CELLS.require(shape.size)
    construction = build(shape.order, shape.dim, verdict.kinds)
    if construction.status == "none":
        return replace(verdict, verdict="vacuous", evidence="argument", reason=construction.reason)
    problem = make_problem(shape.order, shape.dim, verdict.kinds, None)
    if construction.body is None:
        found = find(problem, 1, deadline.within(_SAMPLING_SECONDS))
        if not found.solutions and found.complete:
            return replace(
                verdict,
                verdict="vacuous",
                evidence="solver" if found.solver else "exhaustive",
                reason="There is no such body.",
            )
        if not found.solutions:
            verdict = replace(verdict, notes=("No such body was found here, so the domain may be empty.",))
    if proved := quick_algebra(verdict, claim, deadline):
        return proved
    if is_quick(problem) and count_solutions(problem, Effort()).count <= _MOST_BODIES:
        return exhaust(verdict, claim, _all_subjects(problem, deadline), deadline)
    return _search(verdict, claim, problem, deadline)
