"""The methods for claims about all real bodies of a kind."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice
from math import inf
from typing import NamedTuple

from magic_algebra.checker.checking import failure_of, premises_of
from magic_algebra.checker.proofs import Holds, Proof, Trusted, Vacuous, Witness
from magic_algebra.claims.attempts import Attempt, Finding
from magic_algebra.claims.facts import Remark, SolverFindsNone
from magic_algebra.claims.probing import probe
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.language.domain import first_repeat
from magic_algebra.language.evaluation import Subject, evaluate
from magic_algebra.language.statements import Statement
from magic_algebra.linear.sampling import samples
from magic_algebra.linear.spaces import forms_of
from magic_algebra.proving.linear import LinearCase
from magic_algebra.solvers.cpsat import UnfitError
from magic_algebra.solvers.smt import RealPoint, real_point

__all__ = ["by_certificates", "by_polynomials", "by_samples", "by_z3", "empty_by_certificates", "empty_by_polynomials"]

_GLANCE = 100
_SAMPLED_CASES = 40
_PATIENT_SECONDS = 60  # for z3, which might else never stop, where no timeout is set
_VACUITY_SECONDS = 2
_DENOMINATORS = (1, 10, 10**3, 10**6, 10**12)


def _ways_to_be_vacuous(statement: Statement) -> Iterator[bool]:
    """For each, whether it uses the hypothesis."""
    if statement.assumptions:
        yield False
    if statement.hypothesis is not None:
        yield True


def _finding(proof: Proof | None) -> Finding | None:
    return None if proof is None else Finding(proof)


def empty_by_certificates(attempt: Attempt) -> Finding | None:
    """The assumptions or the hypothesis contradict the line equations."""
    for uses_hypothesis in _ways_to_be_vacuous(attempt.statement):
        proof = attempt.prover.by_certificates(premises_of(attempt.statement, uses_hypothesis))
        if proof is not None:
            return Finding(Vacuous(proof, uses_hypothesis))
    return None


def by_certificates(attempt: Attempt) -> Finding | None:
    """Logic, and weighted sums of linear equations and inequalities."""
    return _finding(attempt.prover.by_certificates(failure_of(attempt.statement)))


def _members(case: LinearCase) -> Iterator[list[Rational]]:
    general = case.system.general
    if general is None:
        return iter(())
    return samples([general[cell] for cell in case.system.domain.shape.cells()], case.point, case.deadline)


class _Flaws(NamedTuple):
    """What makes a counterexample less friendly, the worse first."""

    has_fractions: bool
    has_repeats: bool


def _friendliest(attempt: Attempt, members: Iterable[Sequence[Rational]]) -> Subject | None:
    """The first member that refutes with distinct whole numbers, else the best that refutes at all."""
    best, least_flaws = None, None
    for values in members:
        flaws = _Flaws(any(x.denominator > 1 for x in values), first_repeat(values) is not None)
        if (least_flaws is None or flaws < least_flaws) and attempt.refutes(Subject(attempt.domain, values)):
            best, least_flaws = values, flaws
            if not any(flaws):
                break
    if best is None:
        return None
    lowest = min(best)
    from_one = Subject(attempt.domain, [x + 1 - lowest for x in best])
    return from_one if attempt.refutes(from_one) else Subject(attempt.domain, best)


def by_samples(attempt: Attempt) -> Finding | None:
    """A counterexample among a few normal bodies, or among members of the cases that certificates leave open."""
    if found := attempt.first_failure(attempt.built_bodies(), attempt.deadline):
        return found
    for case in islice(attempt.prover.open_cases(failure_of(attempt.statement)), _SAMPLED_CASES):
        if (subject := _friendliest(attempt, _members(case))) is not None:
            return Finding(Witness(subject))
    return None


def _is_plainly_met(attempt: Attempt, premises: Sequence[Holds]) -> bool:
    """Does one of the first few samples meet the premises?"""
    for case in islice(attempt.prover.open_cases(premises), _SAMPLED_CASES):
        for values in islice(_members(case), _GLANCE):
            with suppress(ZeroDivisionError):
                if all(evaluate(x.formula, Subject(attempt.domain, values)) == x.truth for x in premises):
                    return True
    return False


def empty_by_polynomials(attempt: Attempt) -> Finding | None:
    """A denominator is zero on the general form, as det(a) is for some kinds."""
    statement = attempt.statement
    if not statement.assumptions:
        return None
    for uses_hypothesis in _ways_to_be_vacuous(statement):
        premises = premises_of(statement, uses_hypothesis)
        if not _is_plainly_met(attempt, premises) and (proof := attempt.prover.by_polynomials(premises)):
            return Finding(Vacuous(proof, uses_hypothesis))
    return None


def by_polynomials(attempt: Attempt) -> Finding | None:
    """Identities and sums of squares on the general form."""
    return _finding(attempt.prover.by_polynomials(failure_of(attempt.statement)))


def _bodies_near(attempt: Attempt, point: RealPoint) -> Iterator[list[Rational]]:
    """Bodies whose free cells are those of the point, rounded less and less; then the point itself."""
    shape = attempt.domain.shape
    general = forms_of(attempt.domain) or {}
    for denominator in _DENOMINATORS:
        rounded = {v: Fraction(x).limit_denominator(denominator) for v, x in point.values.items()}
        yield [ratio(general[cell].at(rounded)) for cell in shape.cells()]
    if point.is_exact:
        yield [point.values[cell] for cell in shape.cells()]


def _confirmed_by_z3(attempt: Attempt) -> Finding:
    """z3 has found no counterexample. That may be because no body meets the premises."""
    members = (values for case in attempt.prover.open_cases([]) for values in islice(_members(case), _GLANCE))
    bodies = chain(attempt.built_bodies(), (Subject(attempt.domain, values) for values in members))
    probe(real_point, attempt.statement, bodies, attempt.deadline.within(_PATIENT_SECONDS))
    word = Trusted("solver", "z3")
    for uses_hypothesis in _ways_to_be_vacuous(attempt.statement):
        premises = premises_of(attempt.statement, uses_hypothesis)
        with suppress(TimeUpError, UnfitError):
            soon = attempt.deadline.within(min(_VACUITY_SECONDS, attempt.deadline.left / 2))
            if not _is_plainly_met(attempt, premises) and real_point(attempt.domain, premises, soon) is None:
                return Finding(Vacuous(word, uses_hypothesis))
    return Finding(word, steps=(SolverFindsNone("z3"),))


def by_z3(attempt: Attempt) -> Finding | None:
    """z3's word that there is no counterexample, or its counterexample, evaluated again."""
    left = attempt.deadline.left
    deadline = Deadline(_PATIENT_SECONDS if left == inf else left * attempt.solver_share)
    try:
        point = real_point(attempt.domain, failure_of(attempt.statement), deadline)
        if point is None:
            return _confirmed_by_z3(attempt)
    except UnfitError:
        return None
    if (subject := _friendliest(attempt, _bodies_near(attempt, point))) is not None:
        return Finding(Witness(subject))
    if not point.is_exact:
        attempt.excuses.append(Remark.IRRATIONAL_COUNTEREXAMPLE)
    return None
