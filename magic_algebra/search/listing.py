"""All bodies of a finite domain, in batches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import inf
from time import monotonic

import numpy as np

from magic_algebra.core import limits
from magic_algebra.core.bodies import Array
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import InputError, LimitError
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Form, Variable, variables_in
from magic_algebra.core.symmetries import comes_before, generators
from magic_algebra.jobs.runner import Effort
from magic_algebra.language.conjunctions import with_named_kinds
from magic_algebra.language.domain import Domain
from magic_algebra.linear.conditions import with_linear_givens
from magic_algebra.linear.relations import keeps_givens
from magic_algebra.linear.residues import count_residues
from magic_algebra.linear.spaces import forms_of
from magic_algebra.search.backtracking import Backtracking
from magic_algebra.search.batches import Batch
from magic_algebra.search.enumeration import solution_batches
from magic_algebra.search.facts import ClashingConditions, NarrowRange
from magic_algebra.search.finding import is_quick
from magic_algebra.search.inequalities import split_conditions
from magic_algebra.search.plans import all_symmetries, keeping_bounds, make_plan
from magic_algebra.search.problems import Problem
from magic_algebra.search.ranges import cell_range
from magic_algebra.search.sieves import sieved
from magic_algebra.search.sources import Search, Source, source_of

__all__ = ["Listing", "batches", "finite", "gathered", "is_quick_to_list", "is_symmetric", "listing_of"]

_BATCH_CELLS = 1 << 17
_GATHERING_SECONDS = 0.2
_QUICK_CELLS = 8_000_000


@lru_cache(maxsize=8)
def finite(domain: Domain) -> Domain | None:
    """The same bodies as a domain with a set of numbers or a modulus; None unless its cells are proved bounded."""
    if domain.jumps:
        return None
    if domain.numbers is not None or domain.modulus is not None:
        return sieved(domain)
    if not domain.integers or not (domain.givens or domain.where):
        return None
    numbers = cell_range(with_linear_givens(domain), Deadline(None))
    return None if numbers is None else sieved(replace(domain, numbers=numbers))


def gathered(pieces: Iterable[Array]) -> Iterator[Array]:
    """The same rows in fewer arrays. None waits long for more, and none is lost when the time is up."""
    waiting: list[Array] = []
    cells, since = 0, -inf
    try:
        for piece in pieces:
            if len(piece):
                waiting.append(piece)
                cells += piece.size
            if cells >= _BATCH_CELLS or (waiting and monotonic() - since > _GATHERING_SECONDS):
                yield np.concatenate(waiting)
                waiting, cells, since = [], 0, monotonic()
    except TimeUpError:
        if waiting:
            yield np.concatenate(waiting)
        raise
    if waiting:
        yield np.concatenate(waiting)


def is_symmetric(domain: Domain) -> bool:
    """Do rotations and reflections plainly keep a domain, after ``with_linear_givens``?

    Its conditions must be inequalities that they map to each other, and the images of its givens must follow anyway.
    """
    shape = domain.shape
    maps = np.array(generators(shape), np.int64).reshape(-1, shape.size)
    if domain.where:
        if domain.modulus is not None or split_conditions(domain).rest:
            return False
        if len(keeping_bounds(maps, split_conditions(domain).bounds, shape)) < len(maps):
            return False
    if not domain.givens or (general := forms_of(domain)) is None:
        return True
    cells = [general[cell] for cell in shape.cells()]
    return all(keeps_givens(move, domain, cells) for move in maps.tolist())


def _is_zero(form: Form, batch: Batch) -> Array:
    """For each body, whether a form in its cells and its line sum is zero."""
    shape, modulus = batch.domain.shape, batch.domain.modulus
    known: dict[Variable, Array] = {}
    for variable in variables_in([form]):
        cells = [shape.index(variable)] if isinstance(variable, tuple) else list(range(shape.order))
        known[variable] = batch.values[:, cells].astype(object).sum(axis=1)
    errors = form.at(known)
    return np.asarray((errors if modulus is None else errors % modulus) == 0)


@dataclass(frozen=True)
class Listing:
    """A finite domain, and the source of its candidates. Bodies are rows of places among that source's numbers."""

    domain: Domain
    source: Source

    @property
    def obstacle(self) -> Fact | None:
        """Why there is no body, where that needs no search."""
        found, numbers = self.source.obstacle, self.source.numbers
        if found is None or self.domain.numbers is not None or self.domain.modulus is not None:
            return found
        return NarrowRange(numbers[0], numbers[-1], found) if numbers else ClashingConditions()

    @cached_property
    def is_symmetric(self) -> bool:
        """Is it plain that each rotation and reflection of a body belongs to the domain too?"""
        return is_symmetric(self.source.domain)

    @cached_property
    def symmetries(self) -> Array:
        """The rows of ``cell_maps``. Raises ``LimitError`` where they are too many."""
        if (maps := all_symmetries(self.domain.shape)) is None:
            raise LimitError(f"a {self.domain.shape} has too many symmetries to list one body of each class")
        return maps

    def batch(self, places: Array) -> Batch:
        """The bodies with their numbers."""
        return Batch(self.domain, self.source.values(places))

    def sifted(self, places: Array) -> Array:
        """The candidates that meet all conditions."""
        return places[self.batch(places).meets(self.source.rest)] if self.source.rest else places

    def _belong(self, images: Array) -> Array:
        """For each image of a body, whether it meets the givens and the conditions."""
        batch, belongs = self.batch(images), np.ones(len(images), bool)
        for form in self.domain.givens:
            belongs[belongs] = _is_zero(form, batch.only(belongs))
        belongs[belongs] = batch.only(belongs).meets(self.domain.where)
        return belongs

    def least_of_classes(self, places: Array) -> Array:
        """Those bodies that have no lesser image in the domain. Each class has one such body."""
        for symmetry in self.symmetries[1:]:
            images = places[:, symmetry]
            is_beaten = comes_before(images, places)
            if not self.is_symmetric:
                is_beaten[is_beaten] = self._belong(images[is_beaten])
            if not len(places := places[~is_beaten]):
                break
        return places

    def places(self, deadline: Deadline, classes: bool = False, threads: int = 1) -> Iterator[Array]:
        """All bodies in a reproducible order, or the least of each class. Raises ``TimeUpError``."""
        source = self.source
        if self.obstacle:
            return
        if classes and isinstance(source, Search) and not source.rest:
            breaks_all_symmetry = len(self.symmetries) == len(source.engine.plan.group)
            if breaks_all_symmetry:
                yield from solution_batches(source.problem, deadline, classes, threads)
                return
        found = source.stream(deadline, threads)
        if source.rest or classes:
            found = map(self.sifted, gathered(found))
        yield from filter(len, map(self.least_of_classes, found) if classes else found)


def _for_a_search(domain: Domain) -> Domain:
    """The same bodies, with as much as can be moved from ``where`` to the kinds and the givens."""
    return with_linear_givens(with_named_kinds(domain) if domain.where else domain)


@lru_cache(maxsize=8)
def listing_of(domain: Domain) -> Listing:
    """The listing of a domain. One that is not proved finite is refused."""
    if (bounded := finite(domain)) is None:
        raise InputError(
            "these flags put no bound on the cells, so the bodies cannot all be listed or counted. Give --sum S with "
            '--positive or --nonnegative, a set with --numbers, or linear bounds such as --where "max(a) <= 9 and '
            'min(a) >= 0". basis describes an endless family'
        )
    if isinstance(numbers := bounded.numbers, range):
        limits.NUMBERS.require(numbers.stop - numbers.start, "A cell could hold so many. Narrow the conditions")
    return Listing(domain, source_of(_for_a_search(bounded)))


def batches(domain: Domain, deadline: Deadline) -> Iterator[Batch]:
    """All bodies of a domain that ``finite`` accepts, in a reproducible order. Raises ``TimeUpError``."""
    listing = listing_of(domain)
    for candidates in gathered(listing.source.stream(deadline, Effort().threads)):
        if len(places := listing.sifted(candidates)):
            yield listing.batch(places)
        deadline.check()


def is_quick_to_list(domain: Domain) -> bool:
    """Is it finite, and can all its bodies be gone through in about two seconds?"""
    if domain.shape.size > limits.PLANNED_CELLS.most or (bounded := finite(domain)) is None:
        return False
    searched, most = _for_a_search(bounded), _QUICK_CELLS // domain.shape.size
    if domain.modulus is not None:
        return count_residues(replace(searched, distinct=False, where=())) <= most
    if limits.NUMBERS.is_exceeded_by(searched.numbers or ()):
        return False
    problem = Problem(searched)
    if problem.obstacle:
        return True
    if not is_quick(problem):
        return False
    engine = Backtracking(make_plan(problem))
    return sum(batch.solutions for batch in engine.batches(room=0)) * len(engine.plan.group) <= most
