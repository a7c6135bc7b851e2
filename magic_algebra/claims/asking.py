"""The methods that ask z3 or CP-SAT. A counterexample is evaluated again, and a "none" is labelled as their word."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import islice

from magic_algebra.checker.checking import failure_of, premises_of
from magic_algebra.checker.proofs import Trusted, Vacuous, Witness
from magic_algebra.claims.algebra import ways_to_be_vacuous
from magic_algebra.claims.attempts import PATIENT_SECONDS, Attempt, Finding, share_of
from magic_algebra.claims.facts import Remark, SearchedUpTo, SolverFindsNone
from magic_algebra.claims.probing import Solver, probe
from magic_algebra.claims.sampling import friendliest, plain_member, varied_member
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.forms import ratio
from magic_algebra.language.evaluation import Subject
from magic_algebra.linear.spaces import forms_of
from magic_algebra.search.listing import finite
from magic_algebra.solvers.cpsat_claims import subject_for
from magic_algebra.solvers.errors import UnfitError
from magic_algebra.solvers.smt import Point, point_for

__all__ = ["by_cpsat", "by_growing_cells", "by_small_cells", "by_z3", "by_z3_briefly"]

_BRIEF_SECONDS = 3
_VACUITY_SECONDS = 2
_SHRINKING_SECONDS = 1.5
_SMALL_BOXES = 2
_DENOMINATORS = (1, 10, 10**3, 10**6, 10**12)
_SIZES = (3, 10, 30, 100, 300, *(10**power for power in range(3, 10)))


def _share_of_the_time(attempt: Attempt, share: float = 1) -> Deadline:
    return share_of(attempt.deadline, attempt.solver_share * share)


def _confirmed(attempt: Attempt, solver: Solver, name: str) -> Finding:
    """The solver has found no counterexample. That may be because no body meets the premises."""
    statement, word = attempt.statement, Trusted("solver", name)
    if (member := varied_member(attempt, premises_of(statement))) is not None:
        probe(solver, statement, member, attempt.deadline.within(PATIENT_SECONDS))
    for uses_hypothesis in ways_to_be_vacuous(statement) if attempt.wants_counts else ():
        premises = premises_of(statement, uses_hypothesis)
        if (uses_hypothesis and attempt.domain.numbers is not None) or plain_member(attempt, premises):
            continue
        with suppress(TimeUpError, UnfitError):
            soon = attempt.deadline.within(min(_VACUITY_SECONDS, attempt.deadline.left / 2))
            if solver(statement, premises, soon) is None:
                return Finding(Vacuous(word, uses_hypothesis))
    return Finding(word, steps=(SolverFindsNone(name),))


def _near(attempt: Attempt, point: Point) -> Iterator[Subject]:
    """Bodies whose free cells are those of the point, rounded less and less; then the point itself."""
    statement, general = attempt.statement, forms_of(attempt.domain) or {}
    cells = list(attempt.domain.shape.cells())
    for denominator in _DENOMINATORS:
        rounded = {v: ratio(Fraction(x).limit_denominator(denominator)) for v, x in point.values.items()}
        values = [ratio(general[cell].at(rounded)) for cell in cells]
        yield statement.subject_at([*values, *(rounded[name] for name in statement.letters)])
    if point.is_exact:
        yield statement.subject_at(
            [*(point.values[cell] for cell in cells), *(point.values[name] for name in statement.letters)]
        )


def _boxes(attempt: Attempt) -> Iterator[range]:
    """Ever wider ranges for whole cells."""
    domain = attempt.domain
    for size in _SIZES:
        yield range(1 if domain.positive else 0 if domain.nonnegative else -size, size + 1)


def _in_box(attempt: Attempt, box: range, deadline: Deadline) -> Finding | None:
    subject = subject_for(attempt.statement, failure_of(attempt.statement), deadline, within=box)
    return None if subject is None else Finding(Witness(subject))


def _smaller(attempt: Attempt, found: Finding) -> Finding:
    """A counterexample of whole numbers with far smaller cells, if one turns up in a moment; else this one."""
    if not isinstance(found.proof, Witness) or not attempt.domain.integers:
        return found
    largest = max(abs(x.numerator) for x in found.proof.subject.values)
    soon = attempt.deadline.within(min(_SHRINKING_SECONDS, attempt.deadline.left / 2))
    with suppress(TimeUpError, UnfitError):
        for box in _boxes(attempt):
            if 3 * max(box.stop, attempt.domain.shape.size) < largest and (small := _in_box(attempt, box, soon)):
                return small
    return found


def _by_z3(attempt: Attempt, deadline: Deadline) -> Finding | None:
    try:
        point = point_for(attempt.statement, failure_of(attempt.statement), deadline)
        if point is None:
            return _confirmed(attempt, point_for, "z3")
    except UnfitError:
        return None
    if found := friendliest(attempt, _near(attempt, point)):
        return _smaller(attempt, found)
    if not point.is_exact:
        attempt.excuses.append(Remark.IRRATIONAL_COUNTEREXAMPLE)
    return None


def by_z3(attempt: Attempt) -> Finding | None:
    """z3's word that there is no counterexample, or its counterexample."""
    return _by_z3(attempt, _share_of_the_time(attempt))


def by_z3_briefly(attempt: Attempt) -> Finding | None:
    """The same for a moment only, since z3 may never answer."""
    with suppress(TimeUpError):
        return _by_z3(attempt, _share_of_the_time(attempt, 1 / 4).within(_BRIEF_SECONDS))
    return None


def by_growing_cells(attempt: Attempt) -> Finding | None:
    """A counterexample of whole numbers, in ever wider ranges. To find none proves nothing."""
    if finite(attempt.domain) is not None:
        return None
    deadline, searched = _share_of_the_time(attempt, 2 / 3), None
    with suppress(TimeUpError, UnfitError):
        for box in _boxes(attempt):
            if found := _in_box(attempt, box, deadline):
                return found
            searched = box
    if searched is not None:
        attempt.excuses.append(SearchedUpTo(searched))
    return None


def by_small_cells(attempt: Attempt) -> Finding | None:
    """A counterexample of small whole numbers, where z3 has found no rational one in a moment."""
    soon = _share_of_the_time(attempt, 1 / 4).within(_BRIEF_SECONDS)
    with suppress(TimeUpError, UnfitError):
        for box in islice(_boxes(attempt), _SMALL_BOXES):
            if found := _in_box(attempt, box, soon):
                return found
    return None


def by_cpsat(attempt: Attempt) -> Finding | None:
    """CP-SAT's word or its counterexample, where the cells are known to be bounded."""
    statement, bounded = attempt.statement, finite(attempt.domain)
    if bounded is None:
        return None
    numbers = bounded.numbers if attempt.domain.numbers is None else None
    solver = partial(subject_for, within=range(int(numbers[0]), int(numbers[-1]) + 1) if numbers else None)
    try:
        if (subject := solver(statement, failure_of(statement), attempt.deadline)) is not None:
            return Finding(Witness(subject))
        return _confirmed(attempt, solver, "CP-SAT")
    except UnfitError:
        attempt.excuses.append(Remark.UNFIT_FOR_CPSAT)
        return None
