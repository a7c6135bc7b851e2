"""A cell, or what is asked, as a sympy expression. One that would grow too large is refused."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import TYPE_CHECKING, NamedTuple

from magic_algebra.core import limits
from magic_algebra.core.digits import limited_power, limited_product, magnitude, require_magnitude
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.forms import SUM, Rational, Variable
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import Value, exact, is_rational, tidy
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, VariesError, evaluate
from magic_algebra.language.grammar import parse
from magic_algebra.language.lowering import Algebra, InexpressibleError, lower, name_of
from magic_algebra.language.reading import read_term
from magic_algebra.language.scopes import Scope
from magic_algebra.language.syntax import deep_recursion
from magic_algebra.language.terms import Letter, Sort, Term, subterms

if TYPE_CHECKING:
    from sympy import Expr

__all__ = ["Expression", "denominators_of"]

_ROOT_DIGITS = 40


class _Size(NamedTuple):
    """Upper bounds on an expression once it is multiplied out. ``magnitude`` is the logarithm of its numbers."""

    degree: int
    magnitude: Fraction
    terms: int


class _Sized(NamedTuple):
    """A sympy expression that is not yet multiplied out."""

    value: Expr
    size: _Size


def _constant(value: Rational) -> _Sized:
    import sympy

    return _Sized(sympy.Rational(value.numerator, value.denominator), _Size(0, magnitude(value), 1))


def _within_limits(size: _Size) -> _Size:
    limits.DEGREE.require(size.degree)
    limits.TERMS.require(size.terms)
    require_magnitude(size.magnitude)
    return size


class _Expressions(Algebra[_Sized]):
    """Works out the term of one text, perhaps with values for its cells and letters. It keeps what it divides by."""

    def __init__(self, domain: Domain, text: str, values: Mapping[str, Value] | None = None) -> None:
        super().__init__(domain)
        self._text, self._values = text, values or {}
        self.divisors: list[Expr] = []

    def number(self, value: int) -> _Sized:
        return _constant(value)

    def letter(self, name: str) -> _Sized:
        import sympy

        value = self._values.get(name, sympy.Symbol(name))
        if isinstance(value, int | Fraction):
            return _constant(value)
        return _Sized(value, _Size(0 if value.is_number else 1, Fraction(0), len(sympy.Add.make_args(value))))

    def variable(self, variable: Variable) -> _Sized:
        return self.letter(name_of(variable))

    def total(self, addends: Sequence[_Sized]) -> _Sized:
        import sympy

        value = sympy.Add(*(x.value for x in addends))
        if value.is_Rational:
            return _constant(exact(value))
        degrees, magnitudes, terms = zip(*(x.size for x in addends), strict=True)
        return _Sized(value, _within_limits(_Size(max(degrees), max(magnitudes) + magnitude(len(addends)), sum(terms))))

    def product(self, factors: Sequence[_Sized]) -> _Sized:
        import sympy

        numbers = _constant(limited_product(exact(x.value) for x in factors if x.value.is_Rational))
        size, others = numbers.size, [x for x in factors if not x.value.is_Rational]
        for _, more in others:
            grown = _Size(size.degree + more.degree, size.magnitude + more.magnitude, size.terms * more.terms)
            size = _within_limits(grown)
        return _Sized(sympy.Mul(numbers.value, *(x.value for x in others)), size)

    def reciprocal(self, x: _Sized) -> _Sized:
        if tidy(x.value) == 0:
            raise InputError(f"{clip(self._text)} divides by zero")
        self.divisors.append(x.value)
        return _Sized(1 / x.value, x.size)

    def power(self, x: _Sized, exponent: int) -> _Sized:
        if x.value.is_Rational:
            return _constant(limited_power(exact(x.value), exponent))
        times = max(1, exponent)
        degree, grown = x.size.degree * times, x.size.magnitude * times
        limits.DEGREE.require(degree)
        require_magnitude(grown)  # before the terms are counted, which a huge exponent would make slow
        terms = comb(x.size.terms + times - 1, x.size.terms - 1)
        return _Sized(x.value**exponent, _within_limits(_Size(degree, grown, terms)))

    def root(self, x: _Sized, degree: int) -> _Sized:
        import sympy

        if not (x.value.is_number and x.value.is_nonnegative and x.size.magnitude < _ROOT_DIGITS):
            needed = f"a number from 0 up, of at most {_ROOT_DIGITS} digits"
            raise InputError(f"in {clip(self._text)}, a root needs {needed}, under it")
        return _Sized(x.value ** sympy.Rational(1, degree), x.size._replace(magnitude=x.size.magnitude / degree))

    def larger(self, x: _Sized, y: _Sized) -> _Sized:
        import sympy

        size = _Size(max(x.size.degree, y.size.degree), max(x.size.magnitude, y.size.magnitude), 1)
        return _Sized(sympy.Max(x.value, y.value, evaluate=x.value.is_number and y.value.is_number), size)

    def remainder(self, x: _Sized, modulus: int) -> _Sized:
        import sympy

        return _Sized(sympy.Mod(x.value, modulus), x.size._replace(terms=1))


def denominators_of(divisors: Iterable[Expr]) -> tuple[Value, ...]:
    """The polynomials that must not be zero. A fraction among the divisors has its own divisor listed too."""
    tops = (divisor.together().as_numer_denom()[0] for divisor in divisors if divisor.free_symbols)
    return tuple(dict.fromkeys(top for top in tops if top.free_symbols))


@dataclass(frozen=True)
class Expression:
    """A text that stands for a number, as a term on a domain."""

    text: str
    term: Term
    domain: Domain

    @classmethod
    def read(cls, text: str, shape: Shape | None = None, letters: Container[str] = ()) -> Expression:
        """With a shape, it may speak of that body and of these letters. Without, every letter is the user's."""
        text = re.sub(r"(?<![\w.^/])(\d+) +(\d+/\d+)", r"(\1+\2)", text)  # a mixed number, such as 1 1/2
        scope = Scope(Domain(shape or Shape(1)), letters, roots=True, is_value=shape is None)
        with deep_recursion():
            return cls(text, read_term(parse(text), text, scope, Sort.NUMBER), scope.domain)

    @property
    def letters(self) -> set[str]:
        """The user's letters in it."""
        terms = [self.term, *(arg for term in subterms(self.term) for arg in term.args)]
        return {term.name for term in terms if isinstance(term, Letter)}

    def multiplied_out(self, values: Mapping[str, Value] | None = None) -> tuple[Value, tuple[Value, ...]]:
        """Its value, and its denominators. Cells, S and letters that have no value stand in it by their names."""
        algebra = _Expressions(self.domain, self.text, values)
        with deep_recursion():
            try:
                expression = lower(self.term, algebra).value
            except InexpressibleError:
                raise InputError(f"{clip(self.text)} is too large to write out in letters") from None
            return tidy(expression), denominators_of(algebra.divisors)

    def at(self, values: Mapping[str, Value]) -> Value:
        """Its value where each cell has one. Raises ``ZeroDivisionError`` or ``InputError`` if it divides by zero."""
        cells = [values[name_of(cell)] for cell in self.domain.shape.cells()]
        if all(map(is_rational, cells)) and values[SUM] == sum(cells[: self.domain.shape.order]):
            with suppress(VariesError), deep_recursion():
                return exact(evaluate(self.term, Subject(self.domain, cells)))
        return self.multiplied_out(values)[0]
