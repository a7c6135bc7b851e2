"""Putting terms together, with the place in the text at hand for every complaint."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from magic_algebra.core import limits
from magic_algebra.core.errors import InputError
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import constant
from magic_algebra.language.hints import advice_on
from magic_algebra.language.overloads import best_fit, fit, sorts_taken
from magic_algebra.language.scopes import MeaningError, Scope
from magic_algebra.language.syntax import pointed
from magic_algebra.language.terms import Apply, Binding, Function, Sort, Term
from magic_algebra.language.unknowns import is_residue

__all__ = ["Assembler", "Part", "Spending"]


class Part(NamedTuple):
    """A term, with its place in the text and a bound on its degree in the cells."""

    term: Term
    at: int
    degree: int = 0


@dataclass
class Spending:
    """How much the binders of one text have written out so far."""

    size: int = 0


def _divides_by_a_count(term: Apply, domain: Domain) -> bool:
    """Such a number may be a multiple of the modulus, and yet not 0."""
    divisor = term.function.divisor(domain, *term.args) if term.function.divisor else None
    return divisor is not None and not is_residue(divisor) and constant(divisor, domain) is None


@dataclass(frozen=True)
class Assembler:
    """Applies functions at one place in a text.

    ``bound`` has what the names of the binders round that place stand for. While it ``is_open``, some of them have no
    values yet, so only sorts are checked. The place is read about ``repeats`` times.
    """

    scope: Scope
    text: str
    bound: Mapping[str, Part] = field(default_factory=dict)
    is_open: bool = False
    repeats: int = 1
    spent: Spending = field(default_factory=Spending)

    def error(self, message: str, at: int, sort: type[InputError] = InputError) -> InputError:
        """An error that points at a place, and says what the bound names stand for."""
        if self.bound and not self.is_open:
            message = f"for {', '.join(f'{name} = {part.term}' for name, part in self.bound.items())}, {message}"
        return sort(pointed(message, self.text, at))

    def expect(self, part: Part, sort: Sort) -> Term:
        """The term, which must be of this sort."""
        if (term := fit(part.term, sort)) is not None:
            return term
        advice = " Compare it with something, as in a11 = a22." if sort is Sort.TRUTH else ""
        raise self.error(f"this is {part.term.sort.value}, but {sort.value} is needed here.{advice}", part.at)

    def choose(self, name: str, parts: Sequence[Part], at: int) -> Function:
        """The function of this name for these arguments."""
        if (function := best_fit(name, [part.term for part in parts])) is None:
            advice = advice_on(name) or "; claim --list shows the language"
            raise self.error(f"there is no function {name} of {len(parts)} argument(s){advice}", at)
        return function

    def require_meaning(self, function: Function, args: Sequence[Term], parts: Sequence[Part], at: int) -> None:
        """Refuse arguments for which the function has no meaning."""
        try:
            if function.require is not None and not self.is_open:
                function.require(self.scope, *args)
        except MeaningError as error:
            place = at if error.argument is None else parts[error.argument].at
            raise self.error(str(error), place, type(error)) from None

    def measured(self, term: Apply, parts: Sequence[Part], at: int) -> Part:
        """The term with its degree, which must be within the limit."""
        function, domain = term.function, self.scope.domain
        if self.is_open or self.scope.is_value:  # the algebra for a cell of a grid has its own limits
            return Part(term, at)
        if domain.modulus is not None and not function.modular and is_residue(term):
            raise self.error(f"{function.name} has no meaning mod {domain.modulus}: residues have no size", at)
        if domain.modulus is not None and _divides_by_a_count(term, domain):
            raise self.error(f"mod {domain.modulus}, do not divide by a count or a rank. Multiply the other side", at)
        if term.sort is Sort.NUMBER and constant(term, domain) is not None:
            return Part(term, at)
        degrees = [part.degree for part in parts]
        degree = function.degree(domain, term.args, degrees) if function.degree else max(degrees, default=1)
        limits.DEGREE.require(degree)
        return Part(term, at, max(degree, 1))

    def apply(self, name: str, parts: Sequence[Part], at: int) -> Part:
        """The function of this name, applied to the parts."""
        if name == "+" and {part.term.sort for part in parts} == {Sort.NUMBER, Sort.BODY}:
            number = next(part for part in parts if part.term.sort is Sort.NUMBER)
            advice = "For every cell, write a + 5*ones; for the diagonal, a + 5*identity"
            raise self.error(f"a number cannot be added to a body. {advice}", number.at)
        function = self.choose(name, parts, at)
        args = list(map(self.expect, parts, sorts_taken(function, len(parts))))
        self.require_meaning(function, args, parts, at)
        first = args[0] if args else None
        is_chain = name in ("+", "*") and function.repeats and not isinstance(first, Binding)
        if is_chain and isinstance(first, Apply) and first.function is function:
            args[:1] = first.args  # brackets round the start of a sum or product change nothing
        return self.measured(function(*args), parts, at)
