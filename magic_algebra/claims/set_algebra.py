"""Algebra for claims about bodies on a set of numbers, be they built by jumps or not."""

from contextlib import suppress
from dataclasses import replace

from magic_algebra.checker.checking import failure_of, premises_of
from magic_algebra.checker.proofs import Proof, Vacuous
from magic_algebra.claims.attempts import Attempt, Finding
from magic_algebra.claims.facts import Remark
from magic_algebra.claims.kinds_needed import by_obstacles
from magic_algebra.core.clock import TimeUpError
from magic_algebra.proving.prover import Prover

__all__ = ["by_certificates", "by_polynomials"]

_POLYNOMIAL_SECONDS = 1.5
_ALGEBRA_CELLS = 1_000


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
    statement, prover = attempt.statement, attempt.prover
    if attempt.domain.where and (proof := prover.by_certificates(premises_of(statement))):
        return Finding(Vacuous(proof))
    found = _with_note(attempt, prover.by_certificates(failure_of(statement)))
    if found is not None and (known := by_obstacles(attempt)) is not None:
        return replace(found, reason=known.steps[0] if len(known.steps) == 1 else "")  # it reads better than the sums
    return found


def by_polynomials(attempt: Attempt) -> Finding | None:
    """The same on the general form, if that goes quickly."""
    if not _suits_algebra(attempt):
        return None
    soon = attempt.deadline.within(_POLYNOMIAL_SECONDS)
    with suppress(TimeUpError):
        proof = soon.run(lambda: Prover(attempt.statement, soon).by_polynomials(failure_of(attempt.statement)))
        return _with_note(attempt, proof)
    return None
