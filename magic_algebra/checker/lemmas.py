"""What the checker knows beyond algebra.

That is what extremes, counts and remainders are; how little distinct numbers can add up to; and which statements
need a matrix of high rank.
"""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from magic_algebra.checker.names import EXTREMES
from magic_algebra.checker.proofs import Holds
from magic_algebra.core.forms import Rational
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import constant, sign
from magic_algebra.language.functions import TABLE
from magic_algebra.language.functions.matrices import BODIES
from magic_algebra.language.functions.relations import AND, CELLWISE, COUNT, NOT, OR
from magic_algebra.language.membership import entries_of, numeral, of_numbers
from magic_algebra.language.terms import Apply, Number, Sort, Term, applies
from magic_algebra.language.unknowns import is_residue

__all__ = ["RankNeeded", "definition_of", "distinct_sum", "draws_on_the_numbers", "is_cell_bound", "rank_needed"]

_LISTED_REMAINDERS = 12


def _one_of(term: Term, values: Sequence[Term]) -> Apply:
    """That it has one of these values. An "or" of one part would be written just like that part."""
    cases = [of_numbers("=", term, value) for value in values]
    return cases[0] if len(cases) == 1 else OR(*cases)


def _extreme(term: Apply, domain: Domain) -> list[Apply]:
    """It is one of its arguments, and none is beyond it."""
    args = term.args or (BODIES["a"](),)
    if applies(term, "abs"):
        args = (args[0], of_numbers("-", args[0]))
    relation = ">=" if applies(term, "min") else "<="
    bounds = [CELLWISE[relation](x, term) if x.sort is Sort.BODY else of_numbers(relation, x, term) for x in args]
    return [*bounds, _one_of(term, [entry for x in args for entry in entries_of(x, domain.shape)])]


def _remainder(term: Apply, domain: Domain, is_whole: bool) -> list[Apply]:
    """It lies from 0 up to below the modulus. That of a whole number is one of a few."""
    modulus = int(constant(term.args[1], domain) or 0)
    if is_whole and modulus <= _LISTED_REMAINDERS:
        return [_one_of(term, [Number(rest) for rest in range(modulus)])]
    return [of_numbers(">=", term, Number(0)), of_numbers("<", term, Number(modulus))]


def _count(statement: Term) -> Apply:
    """A statement counts as 1 if it is true, and else as 0."""
    is_one, is_zero = (of_numbers("=", COUNT(statement), Number(x)) for x in (1, 0))
    return OR(AND(statement, is_one), AND(NOT(statement), is_zero))


def definition_of(term: Apply, domain: Domain, is_whole: bool) -> list[Apply]:
    """What is true of max, min, abs, count or mod by its meaning. ``is_whole`` is about the number that mod divides."""
    if applies(term, "count"):
        return [_count(statement) for statement in term.args]
    if applies(term, "mod"):
        return _remainder(term, domain, is_whole)
    return _extreme(term, domain) if applies(term, *EXTREMES) else []


def is_cell_bound(atom: Term) -> bool:
    """Does it say that each cell of a body is above some number, or that each is below it?"""
    return isinstance(atom, Apply) and atom.function in [CELLWISE[name] for name in ("<", "<=", ">", ">=")]


def draws_on_the_numbers(body: Term, domain: Domain) -> bool:
    """Do its cells come from the domain's set of numbers?"""
    return domain.numbers is not None and applies(body, *BODIES)


def _first_whole(bound: Apply, limit: Rational) -> int:
    return {">=": ceil(limit), ">": floor(limit) + 1, "<=": floor(limit), "<": ceil(limit) - 1}[bound.function.name]


def distinct_sum(bound: Apply, places: Sequence[int], domain: Domain) -> Apply:
    """The least sum of some distinct cells above a bound, or the greatest below it.

    The cells must be whole or draw on the numbers. Three whole ones from m up come to m + (m+1) + (m+2) at least.
    """
    (body, limit), count, is_from_below = bound.args, len(places), applies(bound, ">", ">=")
    steps = sum(range(count)) if is_from_below else -sum(range(count))
    if domain.numbers is not None and draws_on_the_numbers(body, domain):
        reach = numeral(sum((domain.numbers if is_from_below else domain.numbers[::-1])[:count]))
    elif (value := constant(limit, domain)) is not None:
        reach = numeral(count * _first_whole(bound, value) + steps)
    else:
        reach = of_numbers("+", of_numbers("*", Number(count), limit), numeral(steps))
    cells = entries_of(body, domain.shape)
    total = TABLE["sum"][0](body) if count == len(cells) else of_numbers("+", *(cells[place] for place in places))
    return of_numbers(">=" if is_from_below else "<=", total, reach)


class RankNeeded(NamedTuple):
    """The matrix, with ``shift`` taken off its main diagonal, has at least this rank."""

    matrix: Term
    shift: Term
    least: int


def rank_needed(literal: Holds, domain: Domain) -> RankNeeded | None:
    """What it takes for no eigenvalue, or for a rank or a determinant to compare so with a fixed number."""
    atom, order = literal.formula, domain.shape.order
    if not isinstance(atom, Apply) or atom.function.signs is None:
        return None
    if applies(atom, "eigenvalue"):
        return None if literal.truth else RankNeeded(atom.args[1], atom.args[0], order)
    if not applies(atom, *CELLWISE) or atom.function.takes != (Sort.NUMBER, Sort.NUMBER):
        return None
    for side, (term, other) in ((1, atom.args), (-1, atom.args[::-1])):
        if isinstance(term, Apply) and applies(term, "rank", "det") and (value := constant(other, domain)) is not None:
            if domain.modulus is not None and is_residue(atom) and not (applies(term, "det") and value == 0):
                return None
            fits = [(sign(side * (x - value)) in atom.function.signs) == literal.truth for x in range(order + 1)]
            if applies(term, "det"):
                return None if fits[0] else RankNeeded(term.args[0], Number(0), order)
            return RankNeeded(term.args[0], Number(0), fits.index(True) if any(fits) else order + 1)
    return None
