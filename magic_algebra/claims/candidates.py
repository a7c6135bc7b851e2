"""Bodies that are worth a try as counterexamples, before any search."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from magic_algebra.claims.kinds_needed import kinds_needed
from magic_algebra.core.forms import SUM, Form, Rational, ratio, residue
from magic_algebra.core.kinds import Kinds
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.statements import Statement
from magic_algebra.language.unknowns import cell_letters

__all__ = ["built_subjects", "with_letters"]

_BUILT_BODIES = 6
_COMPLETIONS = 12
_POOL = 50
_PARAMETERS = (1, 2, 3, -1, 0, -2, 5, ratio(1, 2), 10, -10, 1000)


def _fitted(values: Sequence[Rational], domain: Domain) -> Sequence[Rational]:
    """A normal body, moved towards the domain by a shift and a scaling, which keep every kind."""
    numbers, shape = domain.numbers, domain.shape
    if domain.modulus is not None:
        return [residue(x, domain.modulus) for x in values]
    if numbers is not None and len(numbers) > 1:
        return [ratio(numbers[0] + (x - 1) * (numbers[1] - numbers[0])) for x in values]
    sums = [-form.constant for form in domain.givens if form - form.constant == Form.of(SUM)]
    return [ratio(x + ratio(sums[0] - shape.magic_constant, shape.order)) for x in values] if sums else values


def _built(domain: Domain, kinds: Kinds) -> Iterator[Subject]:
    from magic_algebra.constructions.constructing import build

    for seed in (None, *range(_BUILT_BODIES)):
        body = build(domain.shape.order, domain.shape.dim, kinds, seed=seed).body
        if body is None:
            return
        subject = Subject(domain, _fitted(body.values(), domain))
        if (not domain.has_conditions and not domain.givens) or subject.belongs():
            yield subject


def built_subjects(statement: Statement) -> Iterator[Subject]:
    """A few constructed bodies of the domain, which make the friendliest counterexamples."""
    domain = statement.domain
    choices = dict.fromkeys([domain.kinds, *kinds_needed(statement)])
    return with_letters(statement, (subject for kinds in choices for subject in _built(domain, kinds)))


def with_letters(statement: Statement, subjects: Iterable[Subject]) -> Iterator[Subject]:
    """Each body a few times: with recent ones as its further bodies, and small numbers as its parameters."""
    if not statement.letters:
        yield from subjects
        return
    random, pool, shape = Random(0), list[Subject](), statement.domain.shape
    modulus = statement.domain.modulus
    for subject in subjects:
        pool = [*pool[-_POOL:], subject]
        for turn in range(_COMPLETIONS):
            choices = [x % modulus for x in range(turn + 2)] if modulus else _PARAMETERS[: turn + 2]
            letters: dict[str, Rational] = {name: random.choice(choices) for name in statement.parameters}
            for name in statement.further_bodies:
                letters.update(zip(cell_letters(name, shape), random.choice(pool).values, strict=True))
            yield subject.with_letters(letters)
