"""What can be checked of the generators from Normaliz. That none is missing can only be tested.

Bodies are rows of cells here. Without strict inequalities, the one offset is the body of zeros.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from magic_algebra.cones.comparing import SUMS_WITH_BODIES
from magic_algebra.cones.cone import Cone
from magic_algebra.cones.slacks import line_sums_of, slacks_of, values_of
from magic_algebra.core.bodies import Array
from magic_algebra.core.errors import CheckError

__all__ = ["check_generators", "count_sums"]

_MOST_CELLS = 2_000_000  # in the sums that are formed for one line sum


def _flaws(cone: Cone, generators: Array, offsets: Array) -> Iterator[str]:
    everything, sums = np.concatenate([generators, offsets]), line_sums_of(cone.domain.shape, generators)
    if values_of((equation.form for equation in cone.system.equations), cone.domain.shape, everything).any():
        yield "breaks an equation"
    needs = slacks_of(cone, generators)
    spare = slacks_of(cone, offsets) - [bound.strict and not bound.form.is_constant for bound in cone.bounds]
    if (needs < 0).any() or (spare < 0).any():
        yield "breaks an inequality"
    if not sums.all() or any(len(set(map(tuple, rows.tolist()))) < len(rows) for rows in (generators, offsets)):
        yield "is zero, or comes twice"
    for need, line_sum in zip(needs, sums, strict=True):
        larger = needs[sums >= 2 * line_sum]  # a sum has a part with at most half its line sum
        if (larger >= need).all(axis=1).any() or (spare >= need).all(axis=1).any():
            yield "is a sum of others"


def check_generators(cone: Cone, generators: Array, offsets: Array) -> None:
    """Raises ``CheckError`` unless each meets the conditions, and none is a sum of others."""
    if not len(offsets):
        raise CheckError("Normaliz gives no body where there are some")
    if flaw := next(_flaws(cone, generators, offsets), None):
        raise CheckError(f"a generator from Normaliz {flaw}")


def _by_line_sum(cone: Cone, bodies: Array) -> dict[int, Array]:
    sums = line_sums_of(cone.domain.shape, bodies)
    return {int(line_sum): bodies[sums == line_sum] for line_sum in np.unique(sums)}


def count_sums(cone: Cone, generators: Array, offsets: Array) -> dict[int, int]:
    """How many different bodies they add up to, at the first line sums at which they give any."""
    size, steps = cone.domain.shape.size, _by_line_sum(cone, generators)
    waiting: dict[int, list[tuple[Array, Array]]] = defaultdict(list)  # by line sum: bodies, and what is added to each
    for line_sum, bodies in _by_line_sum(cone, offsets).items():
        waiting[line_sum].append((bodies, np.zeros((1, size), bodies.dtype)))
    counts: dict[int, int] = {}
    while waiting and len(counts) < SUMS_WITH_BODIES:
        line_sum = min(waiting)
        pairs = waiting.pop(line_sum)
        if len(counts) > 1 and sum(len(these) * len(those) for these, those in pairs) * size > _MOST_CELLS:
            break
        sums = np.concatenate([(these[:, None] + those).reshape(-1, size) for these, those in pairs])
        bodies = np.array(list(set(map(tuple, sums.tolist()))), sums.dtype)
        counts[line_sum] = len(bodies)
        for step, added in steps.items():
            waiting[line_sum + step].append((bodies, added))
    return counts
