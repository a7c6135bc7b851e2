"""The one list of methods, and the verdict that the checker gives on what they propose."""

from collections.abc import Iterable
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from magic_algebra.checker.checking import check
from magic_algebra.checker.proofs import Vacuous, Witness
from magic_algebra.claims.attempts import Attempt, Finding
from magic_algebra.claims.citing import theorem_with
from magic_algebra.claims.counterexamples import contrast, counterexample_from
from magic_algebra.claims.facts import BodiesOfShape, Remark, Tried, Unmet, Unsettled
from magic_algebra.claims.verdicts import OVERS, Over, Verdict, over_of
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.facts import Step
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import applies, subterms
from magic_algebra.proving.steps import certificates_in, steps_of

__all__ = ["CELL_LIMITS", "METHODS", "glance", "settle", "verdict_on"]

_WITHOUT_A_SET: tuple[Over, ...] = ("space", "integers", "residues")
_ON_A_SET: tuple[Over, ...] = ("numbers", "normal")
_MAYBE_FINITE: tuple[Over, ...] = (*_ON_A_SET, "integers", "residues")
CELL_LIMITS = dict.fromkeys(_WITHOUT_A_SET, limits.LINEAR_CELLS) | dict.fromkeys(_ON_A_SET, limits.FILLED_CELLS)


class Method(NamedTuple):
    """A way to settle the claims over some domains, and what an undecided verdict calls it.

    It is a function of this package, given by name so that a claim loads only the engines that it needs.
    """

    over: tuple[Over, ...]
    name: str
    called: Tried | None = None

    def run(self, attempt: Attempt) -> Finding | None:
        """What it proposes, if anything."""
        module, _, function = self.name.rpartition(".")
        found: Finding | None = getattr(import_module(f"{__package__}.{module}"), function)(attempt)
        return found


# The cheapest and most explanatory come first.
METHODS = (
    Method(_ON_A_SET, "over_numbers.no_body"),
    Method(("jumps",), "over_jumps.no_valid_jumps"),
    Method(("jumps",), "over_jumps.by_theorem"),
    Method(("jumps",), "kinds_needed.by_obstacles"),
    Method(_WITHOUT_A_SET, "algebra.empty_by_certificates", Tried.CERTIFICATES),
    Method(_WITHOUT_A_SET, "algebra.by_certificates", Tried.CERTIFICATES),
    Method((*_ON_A_SET, "jumps"), "set_algebra.by_certificates", Tried.CERTIFICATES),
    Method(_ON_A_SET, "kinds_needed.by_obstacles"),
    Method(_ON_A_SET, "sampling.by_built_bodies_alone"),
    Method(("space", "integers"), "sampling.by_built_bodies", Tried.BODIES),
    Method(("space", "integers"), "sampling.by_samples", Tried.BODIES),
    Method(("residues",), "sampling.by_residues", Tried.BODIES),
    Method(_WITHOUT_A_SET, "algebra.empty_by_polynomials", Tried.POLYNOMIALS),
    Method(_WITHOUT_A_SET, "algebra.by_polynomials", Tried.POLYNOMIALS),
    Method((*_ON_A_SET, "jumps"), "set_algebra.by_polynomials", Tried.POLYNOMIALS),
    Method(_MAYBE_FINITE, "over_numbers.by_listing", Tried.BODIES),
    Method(("space", "integers", *_ON_A_SET), "every_order.one_order.by_classical_theorems"),
    Method(("space", "integers"), "asking.by_z3_briefly", Tried.Z3),
    Method(("space",), "asking.by_small_cells"),
    Method(_ON_A_SET, "sampling.by_built_bodies", Tried.BODIES),
    Method(_MAYBE_FINITE, "over_numbers.by_search", Tried.BODIES),
    Method(_MAYBE_FINITE, "over_numbers.by_samples", Tried.BODIES),
    Method(("jumps",), "over_jumps.by_samples", Tried.BODIES),
    Method(("jumps",), "over_jumps.by_listing", Tried.BODIES),
    Method(_MAYBE_FINITE, "asking.by_cpsat", Tried.CPSAT),
    Method(("integers",), "asking.by_growing_cells", Tried.CPSAT),
    Method(("space", "integers", *_ON_A_SET), "asking.by_z3", Tried.Z3),
)


def _blank(attempt: Attempt) -> Verdict:
    statement, domain = attempt.statement, attempt.domain
    return Verdict(
        "undecided",
        str(statement.formula),
        over_of(domain),
        str(BodiesOfShape(domain)),
        domain.kinds,
        domain.shape,
        assumptions=tuple(map(str, statement.assumptions)),
        notes=tuple(str(remark) for remark in attempt.notes),
        statement=statement,
        bodies=domain,
    )


def _undecided(attempt: Attempt, time_ran_out: bool) -> Verdict:
    excuses = list(attempt.excuses)
    if not attempt.domain.is_normal and any(applies(term, "normal") for term in subterms(attempt.statement.formula)):
        excuses.append(Remark.TRY_OVER_NORMAL)
    reason = Unsettled(
        tuple(dict.fromkeys(attempt.tried)), attempt.bodies_tried, time_ran_out, tuple(dict.fromkeys(excuses))
    )
    return replace(_blank(attempt), reason=str(reason))


def _reason(statement: Statement, finding: Finding) -> str:
    match finding.proof:
        case Witness(subject):
            return str(contrast(statement, subject) or "")
        case Vacuous(_, uses_hypothesis) if not finding.reason:
            return str(Unmet(statement.domain.shape, statement.assumptions, uses_hypothesis))
    return str(finding.reason)


def _judged(attempt: Attempt, finding: Finding) -> Verdict:
    """Every verdict but "undecided" is made here, from what the checker returns."""
    statement, proof = attempt.statement, finding.proof
    outcome, evidence = check(statement, proof)
    verdict = replace(
        _blank(attempt),
        verdict=outcome,
        evidence=evidence,
        proof=proof,
        reason=_reason(statement, finding),
        holds=finding.holds,
        total=finding.total,
    )
    if isinstance(proof, Witness):
        return replace(verdict, counterexample=counterexample_from(statement, proof.subject))
    certificates = certificates_in(statement, proof)
    cited = theorem_with(statement, certificates) if outcome == "proved" else None
    return replace(
        verdict,
        steps=(*steps_of(statement, proof), *map(Step, finding.steps)),
        certificates=certificates,
        notes=verdict.notes if cited is None else (*verdict.notes, str(cited)),
    )


def _first_verdict(attempt: Attempt, methods: Iterable[Method]) -> Verdict:
    for method in methods:
        if over_of(attempt.domain) in method.over:
            attempt.deadline.check()
            if method.called is not None:
                attempt.tried.append(method.called)
            if (finding := method.run(attempt)) is not None:
                return _judged(attempt, finding)
    return _undecided(attempt, time_ran_out=False)


def _in_time(attempt: Attempt, methods: Iterable[Method]) -> Verdict:
    try:
        return attempt.deadline.run(lambda: _first_verdict(attempt, methods))
    except TimeUpError:
        return _undecided(attempt, time_ran_out=True)


def settle(attempt: Attempt) -> Verdict:
    """The verdict on a statement, by the first method that settles it within the time limit."""
    if limit := CELL_LIMITS.get(over_of(attempt.domain)):
        limit.require(attempt.domain.shape.size, "For a claim, try --order all; to get one such body, use build")
    return _in_time(attempt, METHODS)


def verdict_on(statement: Statement, deadline: Deadline) -> Verdict:
    """The same where any counterexample will do, and nothing is counted."""
    return settle(Attempt(statement, deadline, wants_counts=False))


def glance(attempt: Attempt) -> Verdict:
    """The verdict from a few built bodies alone, which reach far larger orders. It is refuted or undecided."""
    limits.COUNTEREXAMPLE_CELLS.require(attempt.domain.shape.size)
    return _in_time(attempt, [Method(OVERS, "sampling.by_built_bodies", Tried.BODIES)])
