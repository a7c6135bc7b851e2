"""What a list of bodies holds, all in all."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from magic_algebra.core.bodies import Body
from magic_algebra.core.kinds import Kinds
from magic_algebra.core.shapes import Shape
from magic_algebra.formats.rows import notes_on_skipped
from magic_algebra.properties.classes import ClassTally
from magic_algebra.properties.surveys import Batch, Damaged

__all__ = ["Summary"]

_KEPT = 5


@dataclass
class Summary:
    """Counts that grow with each batch. Of the damaged entries and the skipped text, it keeps the first few."""

    kinds: Kinds
    shapes: Counter[Shape] = field(default_factory=Counter)
    holding: int = 0
    properties: Counter[str] = field(default_factory=Counter)
    dudeney: Counter[str] = field(default_factory=Counter)
    damaged: int = 0
    first_damaged: list[Damaged] = field(default_factory=list)
    tally: ClassTally = field(default_factory=ClassTally)
    _notes: dict[str, None] = field(default_factory=dict)
    _skipped: list[str] = field(default_factory=list)
    _further_skipped: int = 0

    @property
    def bodies(self) -> int:
        """How many were checked."""
        return self.shapes.total()

    @property
    def notes(self) -> list[str]:
        """What was left out."""
        return [*notes_on_skipped(self._skipped, self._further_skipped), *self._notes]

    def _add_notes(self, batch: Batch) -> None:
        for entry in batch.read.noted.values():
            if len(self._notes) < _KEPT:
                self._notes |= dict.fromkeys(entry.notes)
            if len(self._skipped) < _KEPT:
                self._skipped += entry.skipped
            else:
                self._further_skipped += len(entry.skipped)

    def _add_classes(self, batch: Batch) -> None:
        bodies = batch.read.cells
        if isinstance(bodies, Body):
            self.tally.add_body(bodies, batch.first)
        else:
            numbers = np.arange(batch.numbers.start, batch.numbers.stop)
            self.tally.add((bodies.shape, batch.read.denominator), bodies.least_images, numbers)

    def add(self, part: Batch | Damaged) -> None:
        """Count the next part of the list."""
        if isinstance(part, Damaged):
            self.damaged += 1
            self.first_damaged = [*self.first_damaged, part][:_KEPT]
            return
        for profile, times in part.counted():
            self.shapes[profile.shape] += times
            self.holding += times if profile.holds else 0
            self.properties.update({name: times if has else 0 for name, has in profile.properties.items()})
            if profile.dudeney:
                self.dudeney[profile.dudeney] += times
        self._add_notes(part)
        self._add_classes(part)
