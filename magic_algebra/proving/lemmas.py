"""What a case that algebra leaves open could still learn: the meaning of its terms, and the values of its cells."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from magic_algebra.checker.knowledge import Knowledge
from magic_algebra.checker.lemmas import definition_of, distinct_sum, draws_on_the_numbers, is_cell_bound
from magic_algebra.checker.names import EXTREMES, divisions_in
from magic_algebra.checker.proofs import Definition, DistinctSum, Holds, Proof, Quantity
from magic_algebra.core.forms import Rational
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import constant
from magic_algebra.language.functions.cells import CONTENT
from magic_algebra.language.functions.divisibility import WHOLE_CELLS
from magic_algebra.language.functions.properties import DISTINCT
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.membership import cell_term, of_numbers
from magic_algebra.language.terms import ZERO, Apply, Number, Sort, Term, applies, subterms
from magic_algebra.linear.conditions import linear_form
from magic_algebra.proving.linear import LinearCase

__all__ = ["Lemma", "next_definition", "next_distinct_sum", "next_residue"]

_DEFINED_CELLS = 150
_SORTED_CELLS = 36
_MOST_SUMS = 6
_LARGEST_MODULUS = 6
_RESIDUE_CELLS = 16


@dataclass(frozen=True)
class Lemma:
    """The way on is to learn these formulas. Unless the domain gives them, ``rule`` derives them before a proof."""

    facts: Sequence[Term]
    rule: Callable[[Proof], Proof] | None = None


def _outermost_named(term: Term) -> Iterator[Apply]:
    if not isinstance(term, Apply):
        return
    if applies(term, "mod", "count", *EXTREMES):
        yield term
    else:
        for place, arg in enumerate(term.args):
            if place not in term.function.fixed and arg.sort is not Sort.TRUTH:
                yield from _outermost_named(arg)


def _undefined(atom: Apply, known: Knowledge) -> Iterator[Apply]:
    """The terms whose meaning matters. A division that comes out is an equation already."""
    domain = known.algebra.domain
    divisions = divisions_in(atom, domain)
    if not divisions:
        yield from _outermost_named(atom)
    for part, division in enumerate(divisions):
        yield from _outermost_named(division.dividend)
        modulus = constant(division.divisor, domain) or 0
        if 0 not in known.signs_of(Quantity(atom, part)) and modulus > 1 and isinstance(modulus, int):
            yield of_numbers("mod", division.dividend, Number(modulus))


def _unless_known(term: Apply, known: Knowledge) -> Lemma | None:
    facts = definition_of(term, known.algebra.domain, known.divides_a_whole(term))
    return None if all(known.knows(Holds(fact, True)) for fact in facts) else Lemma(facts, partial(Definition, term))


def next_definition(known: Knowledge, atoms: Iterable[Term]) -> Lemma | None:
    """The meaning of a max, min, abs, count or remainder in these atoms that is not known yet."""
    domain = known.algebra.domain
    if domain.modulus is not None or domain.shape.size > _DEFINED_CELLS:
        return None
    for atom in atoms:
        with suppress(InexpressibleError):
            for term in _undefined(atom, known) if isinstance(atom, Apply) else ():
                if (lemma := _unless_known(term, known)) is not None:
                    return lemma
    return None


def _remainders_of_cells(atom: Apply, domain: Domain) -> Iterator[Apply]:
    for dividend, divisor, _ in divisions_in(atom, domain)[:1]:
        if constant(divisor, domain) in range(2, _LARGEST_MODULUS + 1) and linear_form(dividend, domain) is None:
            parts = list(subterms(dividend))
            cells = [part for part in parts if part.function is CONTENT or applies(part, "S")]
            if any(part.sort is Sort.BODY for part in parts):
                cells += (cell_term("a", cell) for cell in domain.shape.cells())
            yield from (of_numbers("mod", cell, divisor) for cell in cells)


def next_residue(known: Knowledge) -> Lemma | None:
    """The remainders that one more cell can leave, where a polynomial in whole cells is divided by a small number."""
    domain = known.algebra.domain
    if not domain.is_whole or domain.shape.size > _RESIDUE_CELLS:
        return None
    atoms = (literal.formula for literal in known.truths if isinstance(literal.formula, Apply))
    lemmas = (_unless_known(term, known) for atom in atoms for term in _remainders_of_cells(atom, domain))
    return next(filter(None, lemmas), None)


def _bounds_on_distinct_cells(known: Knowledge) -> Iterator[Apply]:
    for literal in known.truths:
        bound = literal.formula
        if literal.truth and isinstance(bound, Apply) and is_cell_bound(bound):
            body = bound.args[0]
            are_apart = draws_on_the_numbers(body, known.algebra.domain) or known.knows(Holds(WHOLE_CELLS(body), True))
            if are_apart and known.knows(Holds(DISTINCT(body), True)):
                yield bound


def _groups(case: LinearCase, bound: Apply, values: Sequence[Rational]) -> Iterator[Sequence[int]]:
    """All cells; those that one inequality names; and the few that are nearest to the bound at the case's point."""
    known, everywhere = case.known, range(len(values))
    yield everywhere
    places = {name: k for k, x in enumerate(known.values(bound.args[0])) for m in x.top.terms for name in m}
    for quantity, signs in case.signs.items():
        if signs != ZERO and quantity.atom.args[0].sort is Sort.NUMBER:
            terms = known.numerator(quantity).terms.items()
            for sign in (1, -1):
                yield sorted({places[m[0]] for m, x in terms if m and m[0] in places and x * sign > 0})
    if len(values) <= _SORTED_CELLS:
        nearest = sorted(everywhere, key=values.__getitem__, reverse=applies(bound, "<", "<="))
        yield from map(sorted, reversed(list(accumulate([place] for place in nearest))))


def next_distinct_sum(case: LinearCase, learnt: int) -> Lemma | None:
    """A bound on a sum of distinct cells that the case's point breaks. So many lemmas were ``learnt`` on the way."""
    if learnt >= _MOST_SUMS:
        return None
    known, point = case.known, defaultdict(int, case.point)

    def values_of(term: Term) -> list[Rational]:
        return [case.system.reduced(x.top).at(point) for x in known.values(term)]

    for bound in _bounds_on_distinct_cells(known):
        with suppress(InexpressibleError):
            for places in _groups(case, bound, values_of(bound.args[0])):
                if len(places) < 2:
                    continue
                fact = distinct_sum(bound, places, known.algebra.domain)
                (total,), (reach,) = map(values_of, fact.args)
                is_broken = total < reach if applies(fact, ">=") else total > reach
                if is_broken:
                    return Lemma([fact], partial(DistinctSum, bound, tuple(places)))
    return None
