"""Getting the generators of a domain from Normaliz, and checking them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count, islice
from math import inf

import numpy as np

from magic_algebra.cones.comparing import compare_with_search
from magic_algebra.cones.cone import Cone, NoConeError, cone_of
from magic_algebra.cones.generator_checks import check_generators, count_sums
from magic_algebra.cones.generators import Generators, line_sum_of
from magic_algebra.cones.reach import normaliz_for, require_reach
from magic_algebra.core import limits
from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import InputError
from magic_algebra.jobs.runner import Effort
from magic_algebra.language.domain import Domain

__all__ = ["generators_of"]

_SMALL_CELL = 2**40


def _cone(domain: Domain) -> Cone:
    try:
        return cone_of(domain)
    except NoConeError as flaw:
        sign = "--positive" if domain.positive else "--nonnegative"
        instead = "To list such bodies use enumerate, and for one of them use find"
        raise InputError(f"basis {sign} {flaw}. {instead}") from None


def _cells(cone: Cone, points: list[list[int]]) -> Array:
    """A row of cells for each row of parameters. They are in int64 only if no check can overflow."""
    parameters = np.array(points, object).reshape(len(points), cone.dimension)
    cells: Array = parameters @ np.array(cone.basis, object).T
    return cells.astype(np.int64) if abs(cells).max(initial=0) < _SMALL_CELL else cells


def _bodies(cone: Cone, rows: Array) -> tuple[Body, ...]:
    """By line sum, and then in ascending order."""
    bodies = (Body.from_flat(cone.domain.shape, row) for row in rows)
    return tuple(sorted(bodies, key=lambda body: (line_sum_of(body), body.values())))


def _in_classes(cone: Cone, bodies: Iterable[Body]) -> Generators:
    """Each body moves up to the first of its class."""
    classes: dict[Body, list[Body]] = defaultdict(list)
    for body in bodies:
        classes[body.canonical()].append(body)
    places = count()
    groups = tuple(tuple(islice(places, len(members))) for members in classes.values())
    return Generators(cone, tuple(chain.from_iterable(classes.values())), groups)


def generators_of(domain: Domain, effort: Effort, deadline: Deadline) -> Generators:
    """The generators, once each is checked and their first sums agree with the search. Raises ``TimeUpError``."""
    cone, normaliz = _cone(domain), normaliz_for(effort, deadline)
    if not effort.force:
        require_reach(cone, "the list of generators for", limits.GENERATOR_DIMENSION, normaliz)
    if cone.is_trivial:
        return Generators(cone)
    found = normaliz.basis(cone.polyhedron, dual=not cone.is_small)
    generators, offsets = _cells(cone, found.generators), _cells(cone, found.offsets)
    check_generators(cone, generators, offsets)
    counts = count_sums(cone, generators, offsets)
    known_up_to = max(counts) if len(generators) else inf
    compared = compare_with_search(cone, counts, known_up_to, effort, deadline)
    starts = _bodies(cone, offsets) if offsets.any() else ()
    return replace(_in_classes(cone, _bodies(cone, generators)), offsets=starts, compared=compared)
