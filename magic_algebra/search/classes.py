"""How many classes the bodies of a domain fall into. Two bodies are of one class if one is an image of the other."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import CheckError, LimitError
from magic_algebra.core.forms import Form
from magic_algebra.core.symmetries import count_symmetries
from magic_algebra.jobs.runner import Effort
from magic_algebra.language.domain import Domain
from magic_algebra.search.counts import complete_count
from magic_algebra.search.listing import Listing
from magic_algebra.search.sifting import count_by_sifting
from magic_algebra.search.sources import source_of

__all__ = ["classes_by_fixed_bodies", "count_classes"]

_SIFTED_CELLS = 30_000_000
_SIFTING_SECONDS = 3


def _alike(symmetries: Array) -> Iterator[tuple[Array, int]]:
    """One symmetry of each conjugacy class but the identity's, with the size of that class."""
    inverses, seen = np.argsort(symmetries, axis=1), set[bytes]()
    for symmetry in symmetries[1:]:
        if symmetry.tobytes() not in seen:
            conjugates = {row.tobytes() for row in np.take_along_axis(symmetries, symmetry[inverses], axis=1)}
            seen |= conjugates
            yield symmetry, len(conjugates)


def _fixed_by(symmetry: Array, domain: Domain) -> Domain:
    """The bodies that a symmetry leaves as they are."""
    cells = [Form.of(cell) for cell in domain.shape.cells()]
    ties = (cells[cell] - cells[image] for cell, image in enumerate(symmetry.tolist()) if cell != image)
    return replace(domain, givens=(*domain.givens, *ties))


def classes_by_fixed_bodies(domain: Domain, symmetries: Array, bodies: int, count: Callable[[Domain], int]) -> int:
    """Burnside's lemma: a symmetric domain has as many classes as a symmetry fixes bodies on average."""
    fixed = bodies + sum(times * count(_fixed_by(symmetry, domain)) for symmetry, times in _alike(symmetries))
    classes, rest = divmod(fixed, len(symmetries))
    if rest:
        raise CheckError("the bodies that the symmetries fix add up to no whole number of classes")
    return classes


def _by_fixed_bodies(listing: Listing, bodies: int, effort: Effort) -> int:
    deadline = Deadline(effort.timeout)

    def count(fixed: Domain) -> int:
        return complete_count(source_of(fixed).count(replace(effort, timeout=deadline.timeout)))

    return classes_by_fixed_bodies(listing.source.domain, listing.symmetries, bodies, count)


def _classes(listing: Listing, bodies: int, effort: Effort) -> int | None:
    shape = listing.domain.shape
    if listing.is_symmetric and listing.domain.distinct:
        return bodies // count_symmetries(shape)
    if listing.is_symmetric:
        return _by_fixed_bodies(listing, bodies, effort)
    if bodies * shape.size <= _SIFTED_CELLS and listing.source.seconds <= _SIFTING_SECONDS:
        return count_by_sifting(listing, None, effort).classes
    return None


def count_classes(listing: Listing, bodies: int, effort: Effort) -> int | None:
    """The classes of a domain with so many bodies; None where that takes too long. The work is done locally."""
    if bodies <= 1:
        return bodies
    locally = Effort(jobs=effort.jobs, timeout=effort.timeout, force=True, progress=effort.progress)
    try:
        return Deadline(effort.timeout).run(lambda: _classes(listing, bodies, locally))
    except (TimeUpError, LimitError):
        return None
