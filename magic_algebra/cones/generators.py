"""The fewest bodies of which all bodies of a cone are sums: its Hilbert basis."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from magic_algebra.cones.answers import ConeAnswer
from magic_algebra.cones.slacks import slacks_of
from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.errors import CheckError, InputError
from magic_algebra.core.kinds import describe
from magic_algebra.core.sums import first_sum
from magic_algebra.formats.reading import GridLike, read_body
from magic_algebra.language.conjunctions import conjuncts
from magic_algebra.language.domain import BodiesOf
from magic_algebra.linear.outsiders import UnmetCondition, flaw_in
from magic_algebra.search.batches import Batch

__all__ = ["Decomposition", "Generators", "line_sum_of"]


def line_sum_of(body: Body) -> int:
    """That of a whole body of a cone."""
    return int(first_sum(body))


class Decomposition(NamedTuple):
    """A body as an offset, if the cone has any, plus a multiple of each generator."""

    offset: Body | None
    coefficients: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Generators(ConeAnswer):
    """Every body of a domain is a sum of bodies of the ``basis``, each taken any number of times. None can be left out.
    The ``groups`` are the places in the basis of those bodies that are rotations and reflections of each other.

    Where the cells are positive or an inequality is strict, one of the ``offsets`` is added too, and the basis is that
    for the same conditions with "or equal". Our own search counted just as many bodies as these give, at the line sums
    that were ``compared``. If there is no body, ``reason`` says why.
    """

    basis: tuple[Body, ...] = ()
    groups: tuple[tuple[int, ...], ...] = ()
    offsets: tuple[Body, ...] = ()

    def why_outside(self, body: Body) -> str | None:
        """Why a body of this shape is not in the domain, or None if it is."""
        shape, kinds = self.domain.shape, self.domain.kinds
        if body.shape != shape:
            raise InputError(f"this is a {body.shape}, but the generators are {describe(shape, kinds)}")
        if flaw := flaw_in(body, replace(self.domain, where=())):
            return str(flaw)
        alone = Batch(self.domain, body.to_numpy().reshape(1, -1))
        unmet = (formula for formula in conjuncts(self.domain.where) if not alone.meets((formula,)).all())
        return next((str(UnmetCondition(formula)) for formula in unmet), None)

    def _slacks(self, bodies: tuple[Body, ...]) -> Array:
        return slacks_of(self.cone, [body.values() for body in bodies]).astype(object)

    def _offset_below(self, slack: Array) -> tuple[Body | None, Array]:
        """The first offset that can be subtracted, and the slack that is then left."""
        if not self.offsets:
            return None, slack
        for offset, left in zip(self.offsets, slack - self._slacks(self.offsets), strict=True):
            if min(left) >= 0:
                return offset, left
        raise CheckError("none of the offsets from Normaliz fits into this body")

    def _multiples(self, slack: Array) -> tuple[int, ...]:
        """Whatever fits is subtracted, the largest multiple first. What is left is a sum of generators again."""
        needs, sizes = self._slacks(self.basis), np.array(list(map(line_sum_of, self.basis)), object)
        coefficients = [0] * len(self.basis)
        while slack.any():
            times = np.where(needs > 0, slack // np.maximum(needs, 1), slack.max()).min(axis=1)
            if not times.any():
                raise CheckError("this body is no sum of the generators from Normaliz")
            best = int(np.argmax(times * sizes))
            coefficients[best] = times[best]
            slack = slack - times[best] * needs[best]
        return tuple(coefficients)

    def decompose(self, grid: GridLike) -> Decomposition:
        """One way to write a body with the generators. There may be others, also with fewer of them."""
        body = read_body(grid)
        if reason := self.why_outside(body):
            raise InputError(f"the {body.shape.noun} is not among the {BodiesOf(self.domain)}: {reason}")
        offset, slack = self._offset_below(self._slacks((body,))[0])
        return Decomposition(offset, self._multiples(slack))

    def express(self, grid: GridLike) -> tuple[int, ...]:
        """How often ``decompose`` takes each body of the basis."""
        return self.decompose(grid).coefficients

    def __repr__(self) -> str:
        return f"<Generators of the {BodiesOf(self.domain)}: {len(self.basis)}>"
