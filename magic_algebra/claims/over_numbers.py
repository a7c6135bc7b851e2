"""The methods that search, for claims about finitely many bodies."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, product

from magic_algebra.checker.proofs import Trusted, Vacuous, Witness
from magic_algebra.claims.attempts import Attempt, Finding
from magic_algebra.claims.candidates import built_subjects, with_letters
from magic_algebra.claims.exhaustion import SEARCH, exhaust
from magic_algebra.claims.facts import NoSuchBodies, Remark, SearchedWithGivens, SolverFindsNone
from magic_algebra.claims.kinds_needed import obstacle_to, on_obstacles
from magic_algebra.constructions.constructing import build
from magic_algebra.core.clock import TimeUpError
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject
from magic_algebra.linear.conditions import with_linear_givens
from magic_algebra.search.batches import Batch
from magic_algebra.search.finding import PLANNED_CHOICES, Found, find
from magic_algebra.search.listing import batches, finite, is_quick_to_list
from magic_algebra.search.problems import Problem

__all__ = ["by_listing", "by_samples", "by_search", "no_body"]

_MOST_TUPLES = 50_000
_SAMPLING_SECONDS = 1.5
_CPSAT = Trusted("solver", "CP-SAT")


def _source(found: Found) -> Trusted:
    return _CPSAT if found.solver else SEARCH


def no_body(attempt: Attempt) -> Finding | None:
    """The domain is empty, by a known obstacle or by a short search."""
    domain = attempt.domain
    if domain.is_normal:
        construction = build(domain.shape.order, domain.shape.dim, domain.kinds)
        if construction.obstacle is not None:
            return Finding(Vacuous(on_obstacles([construction.obstacle])), reason=construction.reason)
        if construction.body is not None and not domain.is_narrowed:
            return None
    linear = with_linear_givens(domain)
    if obstacle := obstacle_to(linear):
        return Finding(Vacuous(on_obstacles([obstacle])), reason=NoSuchBodies(domain, obstacle))
    if not attempt.wants_counts or next(built_subjects(attempt.statement), None):
        return None
    found = find(Problem(replace(linear, where=())), 1, attempt.deadline.within(_SAMPLING_SECONDS))
    if not found.solutions and found.complete:
        return Finding(Vacuous(_source(found)), reason=Remark.NO_BODY)
    if found.solutions and linear.where:
        return _none_meets_the_conditions(attempt)
    if not found.solutions:
        attempt.notes.append(Remark.MAY_BE_EMPTY)
    return None


def _none_meets_the_conditions(attempt: Attempt) -> Finding | None:
    """Where that is quick to tell."""
    if is_quick_to_list(attempt.domain) and next(batches(attempt.domain, attempt.deadline), None) is None:
        return Finding(Vacuous(SEARCH), reason=Remark.NO_BODY)
    return None


def _subjects(domain: Domain, listed: Iterable[Batch]) -> Iterator[Subject]:
    return (Subject(domain, batch.subject(row).values) for batch in listed for row in range(len(batch)))


def _by_tuples(attempt: Attempt) -> Finding | None:
    """With further bodies: go through all pairs or triples, where those are few."""
    statement, domain = attempt.statement, attempt.domain
    width = 1 + len(statement.further_bodies)
    most = round(_MOST_TUPLES ** (1 / width))
    bodies = [subject.values for subject in islice(_subjects(domain, batches(domain, attempt.deadline)), most + 1)]
    if len(bodies) > most:
        return None
    tuples = product(bodies, repeat=width)
    return exhaust(attempt, (statement.subject_at([x for body in some for x in body]) for some in tuples))


def by_listing(attempt: Attempt) -> Finding | None:
    """Go through all bodies, where they are few enough."""
    statement, domain = attempt.statement, attempt.domain
    if statement.parameters or finite(domain) is None:
        return None
    if not is_quick_to_list(domain):
        attempt.excuses.append(Remark.TOO_MANY_BODIES)
        return None
    return _by_tuples(attempt) if statement.letters else exhaust(attempt, batches(domain, attempt.deadline))


def _none_among_suspects(attempt: Attempt, source: Trusted) -> Finding:
    needed = tuple(form for form in attempt.suspects.givens if form not in attempt.domain.givens)
    return Finding(source, steps=(SolverFindsNone("CP-SAT") if source is _CPSAT else SearchedWithGivens(needed),))


def by_search(attempt: Attempt) -> Finding | None:
    """A search among the suspects alone, where their equations say all about them, or leave few to test."""
    domain, suspects = attempt.domain, attempt.suspects
    if attempt.statement.letters or (bounded := finite(suspects)) is None:
        return None
    if is_quick_to_list(suspects):
        subject = next(_subjects(domain, batches(suspects, attempt.deadline)), None)
        return _none_among_suspects(attempt, SEARCH) if subject is None else Finding(Witness(subject))
    if suspects.where or bounded.numbers is None:
        return None
    problem = Problem(bounded)
    found = find(problem, 1, attempt.deadline)
    if (places := next(iter(found.solutions), None)) is not None:
        return Finding(Witness(Subject(domain, [problem.numbers[place] for place in places])))
    if not found.complete:
        raise TimeUpError
    return _none_among_suspects(attempt, _source(found))


def by_samples(attempt: Attempt) -> Finding | None:
    """A counterexample among the bodies that turn up in a moment."""
    statement, soon = attempt.statement, attempt.deadline.within(_SAMPLING_SECONDS)
    bounded = finite(attempt.suspects)
    if bounded is None or bounded.numbers is None or Problem(replace(bounded, where=())).choices > PLANNED_CHOICES:
        return None
    listed = _subjects(attempt.domain, batches(attempt.suspects, soon))
    return attempt.first_failure(with_letters(statement, listed), soon)
