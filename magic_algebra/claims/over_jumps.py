"""The methods for claims about jump bodies: the theorems on jumps, else body by body."""

from collections.abc import Iterator
from itertools import chain

from magic_algebra.checker.proofs import Vacuous, Witness
from magic_algebra.claims.attempts import Attempt, Finding
from magic_algebra.claims.candidates import with_letters
from magic_algebra.claims.citing import on_theorems_behind
from magic_algebra.claims.exhaustion import exhaust
from magic_algebra.claims.facts import NoJumps, OnlySymmetricStarts, Remark
from magic_algebra.claims.jump_bodies import JumpBody, all_jump_bodies, sampled_jump_bodies
from magic_algebra.claims.kinds_needed import kinds_needed
from magic_algebra.claims.symmetry import Truths, truth_by_symmetry
from magic_algebra.core.errors import CheckError
from magic_algebra.core.facts import Fact
from magic_algebra.core.kinds import Rule, rules_of
from magic_algebra.jumps.census import Census, tabulate_jumps
from magic_algebra.jumps.criterion import why_no_jumps
from magic_algebra.jumps.named import symmetric_recipe
from magic_algebra.jumps.point_symmetry import lopsided_recipe
from magic_algebra.language.domain import Domain
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import subterms

__all__ = ["by_listing", "by_samples", "by_theorem", "no_valid_jumps"]

_CHEAP_SECONDS = 0.02
_BODIES_A_SECOND = 10_000
_LISTING_SECONDS = 3
_SAMPLING_SECONDS = 5


def _census(domain: Domain) -> Census:
    (census,) = tabulate_jumps(domain.shape.order, domain.shape.dim, domain.kinds, skip_after=_CHEAP_SECONDS)
    return census


def no_valid_jumps(attempt: Attempt) -> Finding | None:
    """The domain is empty, by the criterion."""
    obstacle = why_no_jumps(attempt.domain.shape, rules_of(attempt.domain.kinds))
    if obstacle is None:
        return None
    reason = NoJumps(obstacle)
    return Finding(Vacuous(on_theorems_behind([reason])), reason=reason, holds=0, total=0)


def _counts(statement: Statement, truths: Truths) -> tuple[int | None, int | None]:
    """For how many bodies it holds, and of how many. Each combination has one symmetric start."""
    census = _census(statement.domain)
    if not census.bodies or not census.combinations or statement.assumptions:
        return None, None
    symmetric = census.combinations if truths.symmetric else 0
    lopsided = census.bodies - census.combinations if truths.lopsided else 0
    return symmetric + lopsided, census.bodies


def _steps(statement: Statement, truths: Truths) -> tuple[Fact, ...]:
    domain, steps = statement.domain, list[Fact]()
    names = {term.function.name for term in subterms(statement.formula)}
    if "pos" in names:
        steps.append(Remark.POSITION_FORMULA)
    if {"pos", "max"} <= names:
        steps.append(Remark.HIGHEST_BEFORE_START)
    if not truths.lopsided or names & {"opposite", "associative"}:
        steps.append(Remark.OPPOSITE_IF_ASSOCIATIVE)
    if truths.lopsided or domain.shape.order == 1:
        return (*steps, Remark.WHATEVER_THE_MOVES)
    by_slice_diagonals = Rule.SLICE_DIAGONALS in rules_of(domain.kinds) and domain.shape.dim > 2
    return (*steps, OnlySymmetricStarts(domain.shape, by_slice_diagonals))


def by_theorem(attempt: Attempt) -> Finding | None:
    """By the position formula and the theorems on point symmetry."""
    statement, domain = attempt.statement, attempt.domain
    if domain.is_narrowed or statement.letters or (truths := truth_by_symmetry(statement)) is None:
        return None
    rules = rules_of(domain.kinds)
    symmetric = JumpBody(domain, symmetric_recipe(domain.shape, rules))
    if statement.assumptions and statement.truth_for(symmetric) is None:
        return None
    holds, total = _counts(statement, truths)
    if not truths.symmetric:
        return Finding(Witness(symmetric), holds=holds, total=total)
    if not truths.lopsided and (recipe := lopsided_recipe(domain.shape, rules)):
        return Finding(Witness(JumpBody(domain, recipe)), holds=holds, total=total)
    if not symmetric.is_large and statement.truth_for(symmetric) is False:  # the other interpreter must agree
        raise CheckError("the theorems on jumps gave a claim that an example refutes")
    steps = _steps(statement, truths)
    return Finding(on_theorems_behind(steps), steps, holds=holds, total=total)


def _in_reach(domain: Domain, seconds: float) -> bool:
    """Can all jump bodies be tested in about so many seconds?"""
    bodies = _census(domain).bodies
    return bodies is not None and bodies <= _BODIES_A_SECOND * seconds


def _model_bodies(attempt: Attempt) -> Iterator[JumpBody]:
    """A body for each choice of kinds that a counterexample may need, beyond those of the domain."""
    domain = attempt.domain
    for rules in map(rules_of, kinds_needed(attempt.statement)):
        if rules != rules_of(domain.kinds) and not why_no_jumps(domain.shape, rules):
            yield JumpBody(domain, symmetric_recipe(domain.shape, rules))


def by_samples(attempt: Attempt) -> Finding | None:
    """A counterexample among some bodies, where testing them all would take a while or cannot settle it."""
    statement = attempt.statement
    if _in_reach(attempt.domain, _LISTING_SECONDS) and not statement.letters:
        return None
    subjects = with_letters(statement, chain(_model_bodies(attempt), sampled_jump_bodies(attempt.domain)))
    return attempt.first_failure(subjects, attempt.deadline.within(_SAMPLING_SECONDS))


def _members(attempt: Attempt) -> Iterator[JumpBody]:
    for body in all_jump_bodies(attempt.domain):
        attempt.deadline.check()
        if body.meets_conditions():
            yield body


def by_listing(attempt: Attempt) -> Finding | None:
    """Go through all bodies, where the time allows that."""
    if attempt.statement.letters:
        return None
    if _in_reach(attempt.domain, max(_LISTING_SECONDS, attempt.deadline.left)):
        return exhaust(attempt, _members(attempt))
    attempt.excuses.append(Remark.TOO_MANY_BODIES)
    return None
