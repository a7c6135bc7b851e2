"""The methods that look for a proof by algebra, where the cells are not from a set of numbers."""

from collections.abc import Iterator

from magic_algebra.checker.checking import failure_of, premises_of
from magic_algebra.checker.proofs import Proof, Vacuous
from magic_algebra.claims.attempts import Attempt, Finding
from magic_algebra.claims.sampling import plain_member
from magic_algebra.language.statements import Statement

__all__ = ["by_certificates", "by_polynomials", "empty_by_certificates", "empty_by_polynomials", "ways_to_be_vacuous"]


def ways_to_be_vacuous(statement: Statement) -> Iterator[bool]:
    """For each, whether it uses the hypothesis."""
    domain = statement.domain
    if statement.assumptions or domain.is_narrowed or domain.distinct:
        yield False
    if statement.hypothesis is not None:
        yield True


def _finding(proof: Proof | None) -> Finding | None:
    return None if proof is None else Finding(proof)


def empty_by_certificates(attempt: Attempt) -> Finding | None:
    """The conditions, the assumptions or the hypothesis contradict the line equations."""
    for uses_hypothesis in ways_to_be_vacuous(attempt.statement):
        proof = attempt.prover.by_certificates(premises_of(attempt.statement, uses_hypothesis))
        if proof is not None:
            return Finding(Vacuous(proof, uses_hypothesis))
    return None


def by_certificates(attempt: Attempt) -> Finding | None:
    """Logic, and weighted sums of linear equations and inequalities."""
    return _finding(attempt.prover.by_certificates(failure_of(attempt.statement)))


def empty_by_polynomials(attempt: Attempt) -> Finding | None:
    """A denominator is zero on the general form, as det(a) is for some kinds; or a condition fails there."""
    statement = attempt.statement
    if not statement.assumptions and not statement.domain.where:
        return None
    for uses_hypothesis in ways_to_be_vacuous(statement):
        premises = premises_of(statement, uses_hypothesis)
        if plain_member(attempt, premises) is None and (proof := attempt.prover.by_polynomials(premises)):
            return Finding(Vacuous(proof, uses_hypothesis))
    return None


def by_polynomials(attempt: Attempt) -> Finding | None:
    """Identities and sums of squares on the general form."""
    return _finding(attempt.prover.by_polynomials(failure_of(attempt.statement)))
