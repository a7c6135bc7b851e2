"""A condition such as ``prime(a)``, put where a search can use it: into the set of numbers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from magic_algebra.core import limits
from magic_algebra.core.divisors import is_square
from magic_algebra.core.forms import Rational
from magic_algebra.core.primes import is_prime
from magic_algebra.language.conjunctions import conjuncts
from magic_algebra.language.domain import Domain
from magic_algebra.language.membership import cell_term
from magic_algebra.language.terms import Apply, Term, applies

__all__ = ["Sieve", "said_of_all_cells", "sieve_of", "sieved"]

_SIEVES = {"prime": is_prime, "square": is_square}


@dataclass(frozen=True)
class Sieve:
    """A test that each cell must pass, and the ``rest`` of the domain."""

    test: Callable[[Rational], bool]
    rest: Domain

    def passing(self, numbers: Iterable[Rational]) -> Iterator[Rational]:
        """Those that may stand in a cell."""
        return (x for x in numbers if self.test(x) and not self.rest.misfit(x))


def _cell_terms(domain: Domain) -> Iterator[Term]:
    return (cell_term("a", cell) for cell in domain.shape.cells())


def said_of_all_cells(domain: Domain) -> dict[str, set[Term]]:
    """The words that ``where`` says of the body ``a``, or of each of its cells, with the parts that say them."""
    said: dict[str, dict[Term, Term]] = {}
    for part in conjuncts(domain.where):
        if isinstance(part, Apply) and len(part.args) == 1:
            said.setdefault(part.function.name, {})[part.args[0]] = part
    words = {}
    for word, parts in said.items():
        whole_body = {part for subject, part in parts.items() if applies(subject, "a")}
        if whole_body:
            words[word] = whole_body
        elif all(cell in parts for cell in _cell_terms(domain)):
            words[word] = {parts[cell] for cell in _cell_terms(domain)}
    return words


def sieve_of(domain: Domain) -> Sieve | None:
    """The test that ``where`` asks of every cell, if any."""
    words = said_of_all_cells(domain)
    for word, test in _SIEVES.items():
        if word in words:
            rest = tuple(part for part in conjuncts(domain.where) if part not in words[word])
            return Sieve(test, replace(domain, where=rest))
    return None


def sieved(domain: Domain) -> Domain:
    """The same bodies. If their cells must be primes or squares, then only these stay in the set."""
    if not domain.numbers or limits.NUMBERS.is_exceeded_by(domain.numbers) or (sieve := sieve_of(domain)) is None:
        return domain
    numbers = tuple(sieve.passing(domain.numbers))
    return replace(sieve.rest, numbers=numbers) if numbers else domain
