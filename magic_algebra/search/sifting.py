"""A count that looks at each body: to test conditions on it, to tally a term, or to tell classes apart."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Rational, residue
from magic_algebra.jobs.executors import Stop
from magic_algebra.jobs.runner import Effort
from magic_algebra.language.terms import Term, subterms
from magic_algebra.language.unknowns import is_residue
from magic_algebra.search.counts import BODIES, CLASSES, UNDEFINED, Count, Method, run_count, with_tally
from magic_algebra.search.keys import sifting_key
from magic_algebra.search.listing import Listing, gathered
from magic_algebra.search.plans import all_symmetries

__all__ = ["Sifting", "count_by_sifting"]

_SECONDS_A_CELL = 3e-8
_SECONDS_AN_OPERATION = 1e-8


@dataclass(frozen=True)
class Sifting:
    """The count as a task, with the parts of the listing's source."""

    listing: Listing
    tallied: Term | None
    counts_classes: bool

    @property
    def key(self) -> str:
        """Names the count."""
        return sifting_key(self.listing.source.key, self.tallied, self.counts_classes)

    @property
    def parts(self) -> int:
        """The number of parts."""
        return self.listing.source.parts

    @property
    def seconds_a_body(self) -> float:
        """A rough estimate for the look at one candidate."""
        terms = [*self.listing.source.rest, *filter(None, [self.tallied])]
        operations = len({part for term in terms for part in subterms(term)})
        return self.listing.domain.shape.size * _SECONDS_A_CELL + operations * _SECONDS_AN_OPERATION

    def _name(self, term: Term, value: Rational) -> str:
        modulus = self.listing.domain.modulus
        if modulus is None or not is_residue(term):
            return str(value)
        try:
            return str(residue(value, modulus))
        except ZeroDivisionError:
            return UNDEFINED

    def _tally(self, term: Term, places: Array) -> Counter[str]:
        values, is_defined = self.listing.batch(places).numbers(term)
        named = Counter({UNDEFINED: int(np.count_nonzero(~is_defined))})
        for value, times in Counter(values[is_defined].tolist()).items():
            named[self._name(term, value)] += times
        return named

    def _candidates(self, part: int, stop: Stop) -> Iterator[Array]:
        for places in self.listing.source.part(part):
            if stop.is_set():
                return
            yield places

    def run(self, part: int, stop: Stop) -> dict[str, int] | None:
        """The bodies of a part, their classes, and how often each value occurs."""
        named = Counter[str]()
        for places in map(self.listing.sifted, gathered(self._candidates(part, stop))):
            named[BODIES] += len(places)
            if self.counts_classes:
                named[CLASSES] += len(self.listing.least_of_classes(places))
            if self.tallied is not None:
                named.update(self._tally(self.tallied, places))
        return None if stop.is_set() else dict(+named)


def count_by_sifting(listing: Listing, tallied: Term | None, effort: Effort) -> Count:
    """The count and the tally. Classes are counted on the way, unless the domain's symmetry gives them more cheaply."""
    source = listing.source

    def prepare() -> Method | Fact:
        counts_classes = not listing.is_symmetric and all_symmetries(listing.domain.shape) is not None
        task = Sifting(listing, tallied, counts_classes)
        source.require_reach(effort.force, seconds_a_body=task.seconds_a_body)
        return listing.obstacle or Method(source.method, task)

    return with_tally(run_count(listing.domain, source.job, prepare, effort), tallied)
