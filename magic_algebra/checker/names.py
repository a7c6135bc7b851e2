"""What is no polynomial gets a name, and counts as one more variable.

``max(a)`` stands for itself. ``x mod m`` is ``x - m*floor(x/m)``, where ``floor(x/m)`` is some whole number.
A count is the sum of one ``count(...)`` for each statement in it.
A name is the text of what it stands for, with its binders written out. So one name never has two values.
"""

from typing import NamedTuple

from magic_algebra.core.forms import Rational
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import constant
from magic_algebra.language.functions.divisibility import DIVIDES, RESIDUE_CLASSES
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.membership import entries_of, of_numbers
from magic_algebra.language.terms import Apply, Letter, Level, Number, Sort, Term, applies, within

__all__ = ["EXTREMES", "FLOOR", "WHOLE_NAMES", "Division", "divisions_in", "with_names"]

EXTREMES = ("max", "min", "abs")
FLOOR = "floor("
# How the names of whole numbers start.
WHOLE_NAMES = (FLOOR, "count(")


def _written_out(term: Term) -> Term:
    if not isinstance(term, Apply):
        return term
    if term.function.repeats and not term.args:  # "and" and "or" of nothing are written alike
        raise InexpressibleError
    return term.function(*map(_written_out, term.args))


def _text(term: Term, level: Level) -> str:
    return within(_written_out(term), level)


class Division(NamedTuple):
    """That the dividend is a whole multiple of the divisor, plus the remainder."""

    dividend: Term
    divisor: Term
    remainder: Rational = 0

    @property
    def quotient(self) -> str:
        """The name of how often the divisor fits in. For a divisor of 0, that is 0."""
        return f"{FLOOR}{_text(self.dividend, Level.PRODUCT)}/{_text(self.divisor, Level.POWER)})"


def divisions_in(atom: Apply, domain: Domain) -> list[Division]:
    """For each part of a statement about divisibility, what it means that the part is zero. Others have none."""
    if atom.function is DIVIDES:
        return [Division(atom.args[1], atom.args[0])]
    if atom.function.name in RESIDUE_CLASSES:
        remainder, modulus = RESIDUE_CLASSES[atom.function.name]
        return [Division(x, Number(modulus), remainder) for x in entries_of(atom.args[0], domain.shape)]
    if not applies(atom, "=", "!="):
        return []
    left, right = atom.args
    if isinstance(left, Apply) and applies(left, "mod") and right.sort is Sort.NUMBER:
        dividend, divisor = left.args
        wanted = constant(right, domain)
        if wanted is not None and 0 <= wanted < (constant(divisor, domain) or 0):
            return [Division(dividend, divisor, wanted)]
    return []


def _named(term: Term) -> Term:
    if not isinstance(term, Apply):
        return term
    if applies(term, *EXTREMES):
        return Letter(_text(term, Level.ATOM))
    if applies(term, "count"):
        return of_numbers("+", Number(0), *(Letter(_text(term.function(x), Level.ATOM)) for x in term.args))
    if applies(term, "mod"):
        dividend, divisor = term.args
        multiple = of_numbers("*", divisor, Letter(Division(dividend, divisor).quotient))
        return of_numbers("+", _named(dividend), of_numbers("-", multiple))
    return with_names(term)


def with_names(term: Apply) -> Apply:
    """The term, with letters for the extremes, counts and quotients in its arguments."""
    args = tuple(arg if place in term.function.fixed else _named(arg) for place, arg in enumerate(term.args))
    return term if args == term.args else term.function(*args)
