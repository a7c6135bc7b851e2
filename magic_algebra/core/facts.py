"""What the engines find out, as data. Its sentences are made in ``views/wording``, and no logic reads one."""

from __future__ import annotations

from dataclasses import dataclass, field

from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Cell

__all__ = ["Argument", "Fact", "Step", "Written", "written"]


class Fact:
    """The base of the small frozen classes that hold a reason or the content of a step. ``str`` words it."""

    def __str__(self) -> str:
        from magic_algebra.views.wording import words_for

        return words_for(self)


class Argument(Fact):
    """A result whose proof is prose. Its words state it."""

    @property
    def steps(self) -> tuple[Step, ...]:
        """The written proof."""
        from magic_algebra.views.wording import proof_for

        return proof_for(self)

    @property
    def remarks(self) -> tuple[Step, ...]:
        """The examples and asides that follow it, and that the proof does not need."""
        from magic_algebra.views.wording import remarks_for

        return remarks_for(self)


@dataclass(frozen=True)
class Written(Fact):
    """Prose that is itself the content, such as a step of a written proof."""

    words: str
    figures: tuple[Figure, ...] = ()


@dataclass(frozen=True, init=False)
class Step:
    """One step of an explanation: a ``fact``, with its words and its grids.

    ``rule`` names the sort of reasoning, and ``cell`` what it finds.
    """

    text: str
    rule: str
    figures: tuple[Figure, ...] = field(hash=False)
    cell: Cell | None

    def __init__(self, fact: Fact, rule: str = "", cell: Cell | None = None) -> None:
        from magic_algebra.views.wording import figures_for

        self.fact: Fact  # no field, so that programs which turn a result into a dict get plain values
        vars(self).update(fact=fact, text=str(fact), rule=rule, figures=figures_for(fact), cell=cell)


def written(text: str, rule: str = "", figures: tuple[Figure, ...] = (), cell: Cell | None = None) -> Step:
    """The step that consists of this prose."""
    return Step(Written(text, figures), rule, cell)
