"""The one list of the ways to the best body."""

from contextlib import suppress

from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.finding.ascending import at_a_glance, by_halving, by_paths, by_regions
from magic_algebra.finding.climbs import Climb
from magic_algebra.finding.finite import Contest, by_narrowing, by_solver
from magic_algebra.finding.quests import Goal, Quest
from magic_algebra.finding.results import Find
from magic_algebra.finding.starting import first_body

__all__ = ["METHODS", "best_body"]

# The cheapest and most explanatory come first. Each answers, or leaves the climb no lower than it was.
METHODS = (by_paths, by_regions, at_a_glance, by_narrowing, by_solver, by_halving)


def _first_answer(climb: Climb) -> Find | None:
    for method in METHODS:
        climb.deadline.check()
        if (answer := method(climb)) is not None:
            return answer
    return None


def best_body(quest: Quest, goal: Goal, deadline: Deadline) -> Find:
    """The best body with the reason why none is better; or why none is best; or the best so far."""
    contest = Contest(quest, goal)
    with suppress(TimeUpError):
        if deadline.run(lambda: contest.compare_all(quest.narrowed(), deadline)) and (answer := contest.result()):
            return answer
    start = contest.best or first_body(quest, deadline)
    if isinstance(start, Find):
        return start
    climb = Climb(quest, goal, deadline, start)
    with suppress(TimeUpError):
        if (answer := deadline.run(lambda: _first_answer(climb))) is not None:
            return answer
    return climb.so_far()
