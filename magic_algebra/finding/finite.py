"""The best of finitely many bodies: by comparing them all, or by CP-SAT."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf

from magic_algebra.checker.checking import premises_of
from magic_algebra.checker.proofs import Holds
from magic_algebra.claims.jump_bodies import all_jump_bodies
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import CheckError
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.finding.climbs import Climb
from magic_algebra.finding.facts import AllCompared, SolverFindsNoBetter
from magic_algebra.finding.quests import Goal, Quest
from magic_algebra.finding.results import Find, found
from magic_algebra.finding.sieving import growing_sets
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.functions.relations import COMPARISONS
from magic_algebra.language.membership import cell_term, numeral
from magic_algebra.language.terms import Term
from magic_algebra.search.listing import batches, finite, is_quick_to_list
from magic_algebra.solvers.errors import UnfitError

__all__ = ["Contest", "by_narrowing", "by_solver"]

_SOLVER_SHARE = 0.9


@dataclass
class Contest:
    """A comparison of bodies: the best so far, how many are as good, and how many were seen."""

    quest: Quest
    goal: Goal
    best: Subject | None = None
    gain: Rational = 0
    ties: int = 0
    total: int = 0

    def _enter(self, subject: Subject, gain: Rational, ties: int) -> None:
        if self.best is None or gain > self.gain:
            self.best, self.gain, self.ties = subject, gain, ties
        elif gain == self.gain:
            self.ties += ties

    def _compare_batches(self, domain: Domain, deadline: Deadline) -> None:
        for batch in batches(domain, deadline):
            values, is_defined = batch.numbers(self.goal.expression)
            (rows,) = is_defined.nonzero()
            self.total += len(rows)
            if len(rows):
                values = values[rows]
                winners = rows[values == (values.max() if self.goal.sign > 0 else values.min())]
                subject = self.quest.subject_at(batch.subject(int(winners[0])).values)
                self._enter(subject, self.quest.gain(subject), len(winners))

    def _compare(self, subjects: Iterable[Subject], deadline: Deadline) -> None:
        for subject in subjects:
            deadline.check()
            if subject.meets_conditions() and self.quest.demand.truth_for(subject):
                self.total += 1
                self._enter(subject, self.quest.gain(subject), 1)

    def compare_all(self, domain: Domain, deadline: Deadline) -> bool:
        """Enter the bodies of a domain that has the condition built in. False if they cannot be listed quickly."""
        if self.quest.demand.letters:
            return False
        if domain.jumps:
            self._compare(all_jump_bodies(self.quest.domain), deadline)
        elif is_quick_to_list(domain):
            self._compare_batches(domain, deadline)
        else:
            return False
        return True

    def result(self, as_good_as: Rational | None = None) -> Find | None:
        """The winner, once all bodies are compared, or all that are as good as a value. None if there were none."""
        if self.best is None:
            return None
        reason = str(AllCompared(self.quest.domain.shape, self.total, self.ties, as_good_as))
        return replace(found(self.quest, self.best), optimal=True, evidence="exhaustive", reason=reason, ties=self.ties)


def _as_good(climb: Climb) -> Iterator[Term]:
    """What holds for each body that is as good as the best so far. No cell is further from a grid than the body is."""
    goal, gain = climb.goal, climb.gain
    yield goal.compared(">=", gain)
    for cell, x in goal.grid.givens.items() if goal.grid else ():
        content = cell_term("a", cell)
        yield COMPARISONS[">="](content, numeral(ratio(x + gain)))
        yield COMPARISONS["<="](content, numeral(ratio(x - gain)))


def _try_small_sets(climb: Climb) -> None:
    """On primes or squares, the best of the first few may leave far fewer bodies to beat it."""
    for part in growing_sets(climb.quest.narrowed(*_as_good(climb))):
        contest = Contest(climb.quest, climb.goal)
        if not contest.compare_all(part, climb.deadline):
            return
        if contest.best is not None:
            climb.offer(contest.best)
            return


def by_narrowing(climb: Climb) -> Find | None:
    """Of endlessly many bodies on whole numbers, only a few may be as good as the best so far."""
    if not climb.quest.domain.is_whole:
        return None
    _try_small_sets(climb)
    contest = Contest(climb.quest, climb.goal)
    if not contest.compare_all(climb.quest.narrowed(*_as_good(climb)), climb.deadline):
        return None
    if contest.best is None or contest.gain < climb.gain:
        raise CheckError("a list of bodies left out one that is known")
    return contest.result(as_good_as=climb.goal.sign * climb.gain)


def _solver_best(climb: Climb, within: range | None) -> bool:
    """Offer the best body that CP-SAT finds, and say whether it vouches that none is better."""
    from magic_algebra.solvers.cpsat_claims import best_for

    quest, goal = climb.quest, climb.goal
    statement = quest.claim(goal.compared(">=", climb.gain))
    premises = [*premises_of(statement, with_hypothesis=True), Holds(goal.compared(">=", climb.gain), True)]
    with suppress(TimeUpError, UnfitError):
        best = best_for(statement, premises, goal.gain, climb.share(_SOLVER_SHARE, inf), within, hint=climb.best)
        if best is None or not quest.counts(best.subject) or quest.gain(best.subject) < climb.gain:
            raise CheckError("CP-SAT misses a body that is known")
        climb.offer(best.subject)
        return best.is_optimal
    return False


def by_solver(climb: Climb) -> Find | None:
    """CP-SAT's best, where the bodies that are good enough are provably finite in number."""
    quest, domain, within = climb.quest, climb.quest.domain, None
    if domain.numbers is None and domain.modulus is None:
        narrowed = finite(quest.narrowed(*_as_good(climb))) if domain.is_whole and not quest.demand.letters else None
        if narrowed is None or not narrowed.numbers:
            return None
        within = range(int(narrowed.numbers[0]), int(narrowed.numbers[-1]) + 1)
    if not _solver_best(climb, within):
        return None
    reason = str(SolverFindsNoBetter(domain.shape))
    return replace(found(quest, climb.best), optimal=True, evidence="solver", reason=reason)
