"""What the constructions and the jump criterion know about the kinds that a counterexample would have."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from magic_algebra.checker.knowledge import meaning_of
from magic_algebra.checker.proofs import Holds, Trusted
from magic_algebra.claims.attempts import Attempt, Finding
from magic_algebra.claims.citing import on_theorems_behind
from magic_algebra.claims.exhaustion import SEARCH
from magic_algebra.claims.facts import NoSuchBodies
from magic_algebra.constructions.facts import CrossingLines
from magic_algebra.core.facts import Fact
from magic_algebra.core.kinds import KINDS, Kinds, rules_of
from magic_algebra.core.kinds import applies as is_defined
from magic_algebra.language.domain import Domain
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import Apply, applies
from magic_algebra.linear.obstacles import OddConstant

__all__ = ["by_obstacles", "kinds_needed", "obstacle_to", "on_obstacles"]

_Ways = set[frozenset[str]]


def _together(choices: Iterable[_Ways]) -> _Ways:
    ways: _Ways = {frozenset()}
    for more in choices:
        ways = {first | second for first, second in product(ways, more)}
    return ways


def _ways(literal: Holds, domain: Domain) -> _Ways:
    """Sets of kinds. A body for which the literal holds has all the kinds in one of them."""
    formula, meaning = literal.formula, meaning_of(literal)
    if meaning is not None:
        parts = [_ways(part, domain) for part in meaning.literals]
        return set[frozenset[str]]().union(*parts) if meaning.is_choice else _together(parts)
    if literal.truth and isinstance(formula, Apply) and applies(formula, *KINDS) and applies(formula.args[0], "a"):
        name = formula.function.name
        return {frozenset([name] if is_defined(name, domain.shape) else ())}
    return {frozenset()}


def kinds_needed(statement: Statement) -> list[Kinds]:
    """Choices of kinds, those of the domain among them. A counterexample is of one of these choices."""
    domain = statement.domain
    premises = [Holds(statement.formula, False), *(Holds(formula, True) for formula in domain.where)]
    ways = (way.union(domain.kinds) for way in _together(_ways(premise, domain) for premise in premises))
    return sorted({_shortest(way) for way in ways})


def _shortest(kinds: frozenset[str]) -> Kinds:
    """Without those that another one implies, as pandiagonal does magic."""
    return tuple(name for name in KINDS if name in kinds and not any(KINDS[name] < KINDS[other] for other in kinds))


def obstacle_to(domain: Domain) -> Fact | None:
    """Why a domain on a set of numbers is empty, where that is known without a search."""
    if domain.jumps:
        from magic_algebra.jumps.criterion import why_no_jumps

        return why_no_jumps(domain.shape, rules_of(domain.kinds))
    from magic_algebra.search.problems import Problem

    return Problem(replace(domain, where=())).obstacle


def on_obstacles(obstacles: Iterable[Fact]) -> Trusted:
    """The leaf of a proof that takes their word. Two spell out a written proof; the search computes the others."""
    are_written = all(isinstance(obstacle, CrossingLines | OddConstant) for obstacle in obstacles)
    return Trusted("argument", "build") if are_written else SEARCH


def by_obstacles(attempt: Attempt) -> Finding | None:
    """A counterexample would be of kinds that no body on these numbers has."""
    reasons = []
    for kinds in kinds_needed(attempt.statement):
        needed = replace(attempt.domain, kinds=kinds, givens=(), where=())
        if rules_of(kinds) == rules_of(attempt.domain.kinds) or (obstacle := obstacle_to(needed)) is None:
            return None
        reasons.append(NoSuchBodies(needed, obstacle, is_needed=True))
    source = on_theorems_behind(reasons) if attempt.domain.jumps else on_obstacles(x.obstacle for x in reasons)
    return Finding(source, steps=tuple(reasons)) if reasons else None
