"""What ``find`` comes back with."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from magic_algebra.claims.counterexamples import counterexample_from
from magic_algebra.claims.jump_bodies import JumpBody
from magic_algebra.claims.verdicts import Verdict
from magic_algebra.core.bodies import Body
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import CheckError
from magic_algebra.core.forms import Rational
from magic_algebra.core.reasons import Evidence
from magic_algebra.core.shapes import Cell
from magic_algebra.finding.quests import Quest
from magic_algebra.jumps.recipes import Recipe
from magic_algebra.language.evaluation import Subject

__all__ = ["Find", "Procession", "Specimen", "Status", "found", "specimen_at"]

Status: TypeAlias = Literal["found", "none", "unbounded", "undecided"]


@dataclass(frozen=True)
class Specimen:
    """A body, with the further bodies and the parameters that go with it."""

    body: Body
    further: Mapping[str, Body]
    parameters: Mapping[str, Rational]


@dataclass(frozen=True)
class Procession:
    """For t = 1, 2, 3, ... the bodies ``base + t*step``; or, if it ``shrinks``, ``base + step/t``."""

    base: Specimen
    step: Specimen
    shrinks: bool


@dataclass(frozen=True)
class Find(Drawn):
    """A body that was sought, or why there is none.

    With a goal, ``value`` is that of the body, ``optimal`` says whether none is better, and ``ties`` how many reach it
    where they were counted. No body reaches ``bound``. If bodies come as near to it as you like, then none is best,
    and the status is "none". They stand in ``path``, as do those that make the status "unbounded". ``verdict`` is on
    the claim that the answer rests on.
    """

    status: Status
    quest: Quest = field(repr=False, compare=False)
    body: Body | None = None
    value: Rational | None = None
    optimal: bool | None = None
    evidence: Evidence | None = None
    reason: str = ""
    ties: int | None = None
    bound: Rational | None = None
    further: Mapping[str, Body] = field(default_factory=dict, hash=False)
    parameters: Mapping[str, Rational] = field(default_factory=dict, hash=False)
    marked: tuple[Cell, ...] = ()
    recipe: Recipe | None = None
    path: Procession | None = field(default=None, hash=False)
    verdict: Verdict | None = field(default=None, repr=False)


def specimen_at(quest: Quest, point: Sequence[Rational]) -> Specimen:
    """The values of the unknowns, as they are shown."""
    subject, shape = quest.subject_at(point), quest.domain.shape
    further = {name: Body.from_flat(shape, subject.further(name).values) for name in quest.demand.further_bodies}
    parameters = {name: subject.letter(name) for name in quest.demand.parameters}
    return Specimen(Body.from_flat(shape, subject.values), further, parameters)


def _marked(quest: Quest, subject: Subject) -> tuple[Cell, ...]:
    """The cells that differ from the grid that it is near to; else those that the goal or the statement names."""
    goal = quest.goal
    if goal is not None and goal.grid is not None:
        return tuple(cell for cell, x in goal.grid.givens.items() if subject.at(cell) != x)
    refuted = quest.denial if goal is None else quest.claim(goal.compared("<", quest.gain(subject)))
    return counterexample_from(refuted, subject).marked


def found(quest: Quest, subject: Subject) -> Find:
    """The result for a body, which is checked once more. It is not said to be the best."""
    if not quest.counts(subject):
        raise CheckError("the body that was found does not meet the conditions")
    recipe = subject.recipe if isinstance(subject, JumpBody) else None
    shown = None if isinstance(subject, JumpBody) and subject.is_large else specimen_at(quest, quest.point_of(subject))
    return Find(
        "found",
        quest,
        body=shown.body if shown else None,
        value=None if quest.goal is None else quest.goal.sign * quest.gain(subject),
        optimal=None if quest.goal is None else False,
        evidence="witness",
        further=shown.further if shown else {},
        parameters=shown.parameters if shown else {},
        marked=_marked(quest, subject),
        recipe=recipe,
    )
