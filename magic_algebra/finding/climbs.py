"""One climb to the best body: how far it has come, and the claims that take it further or end it."""

from dataclasses import dataclass, replace

from magic_algebra.checker.checking import weakest
from magic_algebra.checker.proofs import Witness
from magic_algebra.claims.methods import verdict_on
from magic_algebra.claims.verdicts import Verdict
from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import Form, Rational
from magic_algebra.finding.facts import Endless, NotProvedBest, Roofed, Unreached
from magic_algebra.finding.paths import Path, Trend, trend_along
from magic_algebra.finding.quests import Goal, Quest, term_for
from magic_algebra.finding.results import Find, Procession, found, specimen_at
from magic_algebra.language.evaluation import Subject

__all__ = ["Climb"]

_FAR_ALONG = 100


@dataclass
class Climb:
    """The ``best`` body so far. No gain reaches the ``ceiling``, and ``trend`` has the highest limit of any path."""

    quest: Quest
    goal: Goal
    deadline: Deadline
    best: Subject
    ceiling: Rational | None = None
    trend: Trend | None = None

    @property
    def gain(self) -> Rational:
        """That of the best body."""
        return self.quest.gain(self.best)

    @property
    def height(self) -> Rational:
        """The most that is reached, or approached."""
        return self.gain if self.trend is None or self.trend.limit is None else max(self.gain, self.trend.limit)

    def share(self, part: float, most_seconds: float) -> Deadline:
        """A deadline for one move: a part of the time that is left."""
        return self.deadline.within(min(part * self.deadline.left, most_seconds))

    def offer(self, subject: Subject) -> None:
        """Keep a body if it counts, and is better."""
        if self.quest.counts(subject) and self.quest.gain(subject) > self.gain:
            self.best = subject

    def _shown(self, path: Path) -> Procession:
        return Procession(specimen_at(self.quest, path.base), specimen_at(self.quest, path.step), path.shrinks)

    def follow(self, path: Path) -> Find | None:
        """The answer, if the gain grows without end along a path. If it tends to a new height, note that."""
        self.deadline.check()
        trend = trend_along(self.quest, self.goal, path, above=self.height)
        if trend is None:
            return None
        if trend.limit is None:
            reason, shown = Endless(self.goal, self.quest.domain.shape, path.shrinks), self._shown(trend.path)
            return Find("unbounded", self.quest, optimal=False, evidence="symbolic", reason=str(reason), path=shown)
        if trend.limit > self.height:
            self.trend = trend
            self.offer(self.quest.subject_at(trend.path.at(1)))
        return None

    def _proof(self, goal: Goal, relation: str, gain: Rational, deadline: Deadline) -> Verdict | None:
        """The verdict on a bound for the gain, if it is proved. A counterexample is a better body."""
        verdict = verdict_on(self.quest.claim(goal.compared(relation, gain)), deadline)
        if isinstance(verdict.proof, Witness):
            self.offer(verdict.proof.subject)
        return verdict if verdict.verdict == "proved" else None

    def reach_for(self, target: Rational, deadline: Deadline) -> bool:
        """Ask for a body with this gain or more, and say whether one came."""
        if self._proof(self.goal, "<", target, deadline):
            self.ceiling = target if self.ceiling is None else min(self.ceiling, target)
        return self.gain >= target

    def aim_at(self, target: Rational, deadline: Deadline) -> None:
        """Ask for a body with just this gain. Searches can make more of an equation than of a bound."""
        self._proof(self.goal, "!=", target, deadline)

    def confirm(self, deadline: Deadline, roof: Form | None = None) -> Find | None:
        """The answer, if it is proved that nothing is higher. It is enough to prove that of a roof over the gain."""
        goal, shape, height = self.goal, self.quest.domain.shape, self.height
        asked = goal if roof is None else Goal(goal.aim, term_for(goal.sign * roof, self.quest.domain))
        trend = self.trend if height > self.gain else None
        verdict = self._proof(asked, "<" if trend else "<=", height, deadline)
        if verdict is None:
            return None
        reasons = [] if roof is None else [str(Roofed(goal, asked.expression))]
        if trend is None:
            result = replace(found(self.quest, self.best), optimal=True)
        else:
            bound, shown = goal.sign * height, self._shown(trend.path)
            reasons.insert(0, str(Unreached(goal, shape, trend.path.shrinks, bound)))
            result = Find("none", self.quest, optimal=False, evidence="symbolic", bound=bound, path=shown)
        evidence = weakest(filter(None, (result.evidence, verdict.evidence)))
        return replace(result, evidence=evidence, reason=" ".join(reasons), verdict=verdict)

    def so_far(self) -> Find:
        """The best body, which is not proved to be so."""
        if self.trend is not None:
            self.offer(self.quest.subject_at(self.trend.path.at(_FAR_ALONG)))
        bound = None if self.ceiling is None else self.goal.sign * self.ceiling
        reason = NotProvedBest(self.goal, self.quest.domain.shape, not self.deadline.left, bound)
        return replace(found(self.quest, self.best), bound=bound, reason=str(reason))
