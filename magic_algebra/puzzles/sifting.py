"""Puzzles on a finite domain whose conditions are more than equations: bodies are listed, or a solver is asked."""

from contextlib import suppress
from dataclasses import replace

from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.facts import Step
from magic_algebra.language.domain import Domain
from magic_algebra.puzzles.cases import Case
from magic_algebra.puzzles.findings import Findings, Wishes
from magic_algebra.puzzles.hunting import MOST_HUNTED, Hunt
from magic_algebra.puzzles.reasons import Impossible, NoMethod, TooHardError, Unfinished
from magic_algebra.puzzles.steps import Filtered
from magic_algebra.puzzles.visiting import Visit, findings_of
from magic_algebra.search.finding import PLANNED_CHOICES, find
from magic_algebra.search.listing import batches, is_quick_to_list, listing_of
from magic_algebra.search.problems import Problem
from magic_algebra.search.sifting import Sifting, count_by_sifting

__all__ = ["LIMIT_ADVICE", "sift"]

_GLANCE_SECONDS = 2
_GLANCED_BODIES = 30
LIMIT_ADVICE = "--all --limit K finds some solutions; "


def _unfiltered(domain: Domain) -> Problem:
    return Problem(replace(domain, where=()))


def _can_list(domain: Domain) -> bool:
    """Do its bodies begin to come at once, though they may not end soon?"""
    if domain.modulus is not None:
        return True
    return domain.shape.size <= limits.PLANNED_CELLS.most and _unfiltered(domain).choices <= PLANNED_CHOICES


def _require_reach(domain: Domain, force: bool) -> None:
    listing = listing_of(domain)
    listing.source.require_reach(force, LIMIT_ADVICE, Sifting(listing, None, counts_classes=False).seconds_a_body)


def _listed(case: Case, domain: Domain, wishes: Wishes, deadline: Deadline, most: int | None = None) -> Findings:
    """The findings from going through the solutions: to the end, or to the deadline, or past so many."""
    visit = Visit(case, wishes)
    with suppress(TimeUpError):
        for batch in batches(domain, deadline):
            visit.add(batch)
            if most is not None and visit.count >= most:
                break
        else:
            return visit.complete()
    findings = findings_of(case, visit.kept, wishes)
    findings.values, findings.evidence = [None for _ in case.terms], "witness"
    findings.samples = visit.witnesses()
    if most is None or visit.count < most:
        findings.reason = Unfinished.time_up_after(visit.count)
        findings.partial_count = visit.count if wishes.count else None
    return findings


def _hunted(case: Case, domain: Domain, wishes: Wishes) -> Findings:
    """A few solutions: from a short search that is blind to the conditions, and then from CP-SAT."""
    hunt, glance = Hunt(case, domain, wishes), wishes.deadline.within(min(_GLANCE_SECONDS, wishes.deadline.left / 3))
    if _can_list(domain):
        listed = _listed(case, domain, wishes, glance, most=None if case.terms else wishes.enough)
        if listed.count is not None:
            return listed
        for answer in (*listed.answers, *listed.samples):
            hunt.offer(answer.body.values())
    else:
        problem = _unfiltered(domain)
        for places in find(problem, _GLANCED_BODIES, glance).solutions:
            hunt.offer(problem.body(places).values())
    hunt.gather(wishes.enough, wishes.deadline)
    if hunt.trouble is Unfinished.SOLVER_GAVE_UP and _can_list(domain):
        return _listed(case, domain, wishes, wishes.deadline, wishes.enough)
    return hunt.findings(hunt.all_values([None for _ in case.terms]))


def _sifted(case: Case, domain: Domain, wishes: Wishes, is_quick: bool) -> Findings:
    if is_quick:
        return _listed(case, domain, wishes, wishes.deadline)
    if wishes.every_solution:
        _require_reach(domain, wishes.effort.force)
        return _listed(case, domain, wishes, wishes.deadline)
    if wishes.enough > MOST_HUNTED and _can_list(domain):
        return _listed(case, domain, wishes, wishes.deadline, wishes.enough)
    findings = _hunted(case, domain, wishes)
    if findings.count is None and len(findings.answers) < wishes.keep:
        findings.reason = findings.reason or Unfinished.NOT_ALL_FOUND
    return findings


def _counted(case: Case, domain: Domain, wishes: Wishes, is_quick: bool) -> Findings:
    """Some solutions, and then their number from a job of its own."""
    if case.may_divide_by_zero:
        raise TooHardError(NoMethod.DENOMINATOR_IN_LONG_SEARCH)
    _require_reach(domain, wishes.effort.force)
    findings = _sifted(case, domain, replace(wishes, count=False), is_quick)
    if not wishes.counts_in_parts(is_quick=findings.count is not None):
        return findings
    return findings.with_count(count_by_sifting(listing_of(domain), None, wishes.effort_left))


def sift(case: Case, domain: Domain, wishes: Wishes) -> Findings:
    """Solve a case on its domain, which is given here with a set of numbers or a modulus."""
    limits.FILLED_CELLS.require(domain.shape.size)
    if domain.modulus is None and (obstacle := _unfiltered(domain).obstacle):
        return Findings.impossible(case.puzzle, obstacle)
    is_quick = is_quick_to_list(domain)
    method = _counted if wishes.counts_in_parts(is_quick) else _sifted
    findings = method(case, domain, wishes, is_quick)
    if findings.count == 0:
        findings.reason = Impossible.CONDITIONS_UNMET
    if findings.answers or findings.count is not None:
        findings.steps = [Step(Filtered(case.puzzle.conditions, findings.count), "search")]
    return findings
