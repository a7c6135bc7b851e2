"""Why a body is the best, or why none is."""

from magic_algebra.core.values import plural, pretty
from magic_algebra.finding.facts import (
    AllCompared,
    Endless,
    NoneSoFar,
    NotProvedBest,
    Roofed,
    SolverFindsNoBetter,
    Unreached,
)
from magic_algebra.finding.quests import Goal
from magic_algebra.views.wording import words

__all__ = ["measure"]


def measure(goal: Goal) -> str:
    """What the goal is called in a sentence."""
    return "the distance" if goal.aim == "nearest" else pretty(str(goal.expression))


def _row_of_bodies(noun: str, shrinks: bool) -> str:
    added = "the step divided by t" if shrinks else "t times the step"
    return f"For t = 1, 2, 3 and so on, take the start below and add {added}. Each of these {noun}s fits"


@words.register
def _all_compared(fact: AllCompared) -> str:
    noun = fact.shape.noun
    which = "" if fact.as_good_as is None else f" with a value of {fact.as_good_as} or better"
    if fact.total == 1:
        return f"It is the only {noun}{which} that fits."
    ties = "Only this one reaches" if fact.ties == 1 else f"{fact.ties:,} of them reach"
    return f"All {plural(fact.total, noun)}{which} that fit were compared. {ties} this value."


@words.register
def _none_so_far(fact: NoneSoFar) -> str:
    searched = f"A search of all {fact.shape.noun}s with cells up to {fact.highest:,} found none that fits"
    return f"{searched}, but larger cells might do. No proof was found that they do not."


@words.register
def _solver_finds_no_better(fact: SolverFindsNoBetter) -> str:
    return f"CP-SAT finds that no {fact.shape.noun} is better."


@words.register
def _roofed(fact: Roofed) -> str:
    side = "at most" if fact.goal.sign > 0 else "at least"
    if fact.goal.aim == "nearest":
        why = "An absolute value abs(x) is at least x, at least -x, and at least anything in between."
    else:
        why = "Any mean of some numbers lies between their min and their max, and abs(x) is max(x, -x)."
    return f"{why} So {measure(fact.goal)} is always {side} {pretty(str(fact.roof))}."


@words.register
def _endless(fact: Endless) -> str:
    way = "grows" if fact.goal.sign > 0 else "falls"
    return f"{_row_of_bodies(fact.shape.noun, fact.shrinks)}, and {measure(fact.goal)} {way} without end."


@words.register
def _unreached(fact: Unreached) -> str:
    nearness = f"{measure(fact.goal)} comes as near to {fact.bound} as you like"
    return f"{_row_of_bodies(fact.shape.noun, fact.shrinks)}, and {nearness}."


@words.register
def _not_proved_best(fact: NotProvedBest) -> str:
    opening = "The time ran out" if fact.time_ran_out else "The search ended"
    text = f"{opening} with no proof that this is the best {fact.shape.noun}."
    if fact.bound is None:
        return text
    return f"{text} But {measure(fact.goal)} is always {'below' if fact.goal.sign > 0 else 'above'} {fact.bound}."
