"""Putting a claim to every body of a domain."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from magic_algebra.checker.proofs import Trusted, Vacuous, Witness
from magic_algebra.claims.attempts import Attempt, Finding
from magic_algebra.claims.facts import AllTested, Remark
from magic_algebra.core.clock import TimeUpError
from magic_algebra.language.evaluation import Subject, evaluate
from magic_algebra.language.statements import Statement

if TYPE_CHECKING:
    from magic_algebra.search.batches import Batch

__all__ = ["SEARCH", "exhaust"]

SEARCH = Trusted("exhaustive", "a list of all bodies")


@dataclass
class _Tally:
    """Of the bodies so far that meet the assumptions: how many there are, and for how many the claim holds."""

    statement: Statement
    holds: int = 0
    total: int = 0
    failure: Subject | None = None
    is_hypothesis_met: bool = False

    def add(self, subject: Subject) -> None:
        truth, hypothesis = self.statement.truth_for(subject), self.statement.hypothesis
        if truth is None:
            return
        self.total += 1
        if truth:
            self.holds += 1
        elif self.failure is None:
            self.failure = subject
        if not self.is_hypothesis_met:
            self.is_hypothesis_met = hypothesis is None or bool(evaluate(hypothesis, subject))

    def add_batch(self, batch: Batch) -> None:
        holds, is_defined = batch.truths(self.statement.formula)
        fails, hypothesis = is_defined & ~holds, self.statement.hypothesis
        self.total += int(is_defined.sum())
        self.holds += int((is_defined & holds).sum())
        if self.failure is None and fails.any():
            self.failure = batch.subject(int(fails.argmax()))
        if not self.is_hypothesis_met:
            self.is_hypothesis_met = hypothesis is None or bool((is_defined & batch.truths(hypothesis).holds).any())


def exhaust(attempt: Attempt, bodies: Iterable[Subject | Batch]) -> Finding:
    """Test every body. If the time runs out, a counterexample still stands, but no count does."""
    tally = _Tally(attempt.statement)
    try:
        for some in bodies:
            attempt.deadline.check()
            if isinstance(some, Subject):
                tally.add(some)
            else:
                tally.add_batch(some)
            attempt.bodies_tried = max(attempt.bodies_tried, tally.total)
            if tally.failure is not None and not attempt.wants_counts:
                return Finding(Witness(tally.failure))
    except TimeUpError:
        if tally.failure is None:
            raise
        return Finding(Witness(tally.failure))
    if not tally.total:
        remark = Remark.NO_BODY_MEETS_ASSUMPTIONS if attempt.statement.assumptions else Remark.NO_BODY
        return Finding(Vacuous(SEARCH), reason=remark, holds=0, total=0)
    if not tally.is_hypothesis_met:
        attempt.notes.append(Remark.HYPOTHESIS_UNMET)
    if tally.failure is not None:
        return Finding(Witness(tally.failure), holds=tally.holds, total=tally.total)
    return Finding(SEARCH, steps=(AllTested(tally.total),), holds=tally.holds, total=tally.total)
