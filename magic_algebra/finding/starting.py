"""The first body that counts. It is a counterexample to "none counts", so all methods for claims serve."""

from contextlib import suppress
from dataclasses import dataclass

from magic_algebra.checker.proofs import Witness
from magic_algebra.claims.attempts import share_of
from magic_algebra.claims.methods import verdict_on
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.forms import Rational
from magic_algebra.finding.facts import NoneSoFar
from magic_algebra.finding.quests import Quest
from magic_algebra.finding.results import Find
from magic_algebra.finding.sieving import growing_sets
from magic_algebra.language.evaluation import Subject

__all__ = ["first_body"]


@dataclass
class _Sweep:
    """A search on ever more primes or squares. No body that counts has only cells up to the ``highest``."""

    quest: Quest
    highest: Rational | None = None

    def body(self, deadline: Deadline) -> Subject | None:
        for part in growing_sets(self.quest.narrowed()):
            deadline.check()
            verdict = verdict_on(Quest(part, goal=self.quest.goal).denial, deadline.within(deadline.left / 2))
            if isinstance(verdict.proof, Witness):
                return self.quest.subject_at(verdict.proof.subject.values)
            if verdict.verdict != "undecided" and part.numbers:
                self.highest = part.numbers[-1]
        return None


def first_body(quest: Quest, deadline: Deadline) -> Subject | Find:
    """A body that counts; else the answer that there is none, or that none turned up."""
    sweep = _Sweep(quest)
    if not quest.demand.letters and not quest.domain.jumps:
        share = share_of(deadline, 2 / 3)
        with suppress(TimeUpError):
            if (subject := share.run(lambda: sweep.body(share))) is not None:
                return subject
    verdict = verdict_on(quest.denial, deadline)
    if isinstance(verdict.proof, Witness):
        return verdict.proof.subject
    if verdict.verdict != "undecided":
        return Find("none", quest, evidence=verdict.evidence, reason=verdict.reason, verdict=verdict)
    reason = verdict.reason if sweep.highest is None else str(NoneSoFar(quest.domain.shape, sweep.highest))
    return Find("undecided", quest, reason=reason)
