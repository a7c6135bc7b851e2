"""A cell, or what is asked, as a sympy expression. One that would grow too large is refused."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from math import comb
from typing import TYPE_CHECKING, NamedTuple, cast

from magic_algebra.core import limits
from magic_algebra.core.digits import limited_power, limited_product, magnitude, require_magnitude
from magic_algebra.core.divisors import common_divisor, is_square, leftover
from magic_algebra.core.errors import InputError, LimitError, clip
from magic_algebra.core.forms import SUM, Rational, Variable, name_of, ratio, residue
from magic_algebra.core.primes import is_prime
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import Value, exact, is_rational, is_zero, tidy
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, VariesError, constant, evaluate
from magic_algebra.language.functions.relations import COUNT
from magic_algebra.language.grammar import parse
from magic_algebra.language.lowering import Algebra, InexpressibleError, lower
from magic_algebra.language.reading import read_term
from magic_algebra.language.scopes import Scope
from magic_algebra.language.syntax import deep_recursion
from magic_algebra.language.terms import Signs, Sort, Term, applies, letters_in, subterms
from magic_algebra.language.unknowns import is_residue

if TYPE_CHECKING:
    from sympy import Expr

__all__ = ["Expression", "denominators_of"]

_COMPARED_IN_LETTERS = 4  # sympy takes very long over the greatest of more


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


def _rational(x: _Sized) -> Rational:
    value = tidy(x.value)
    if not is_rational(value):
        raise InexpressibleError
    return value


def _sign(x: _Sized) -> int:
    if is_zero(x.value):
        return 0
    value = tidy(x.value)
    if getattr(value, "free_symbols", None):
        raise InexpressibleError
    return 1 if value > 0 else -1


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

        if not (x.value.is_number and x.value.is_nonnegative and x.size.magnitude < limits.ROOT_DIGITS.most):
            needed = f"a number from 0 up, of at most {limits.ROOT_DIGITS.most} digits"
            raise InputError(f"in {clip(self._text)}, a root needs {needed}, under it")
        return _Sized(x.value ** sympy.Rational(1, degree), x.size._replace(magnitude=x.size.magnitude / degree))

    def larger(self, x: _Sized, y: _Sized) -> _Sized:
        import sympy

        size = _Size(max(x.size.degree, y.size.degree), max(x.size.magnitude, y.size.magnitude), 1)
        return _Sized(sympy.Max(x.value, y.value, evaluate=x.value.is_number and y.value.is_number), size)

    def remainder(self, x: _Sized, modulus: int) -> _Sized:
        import sympy

        return _Sized(sympy.Mod(x.value, modulus), x.size._replace(terms=1))

    def greatest(self, values: Sequence[_Sized]) -> _Sized:
        """Letters drop out where the differences are numbers, as in ``max(x, x + 1)``."""
        with suppress(InexpressibleError):
            return reduce(lambda x, y: x if _sign(self.difference(x, y)) >= 0 else y, values)
        if len(values) > _COMPARED_IN_LETTERS:
            raise InexpressibleError
        return super().greatest(values)

    def indicator(self, x: _Sized, signs: Signs) -> _Sized:
        return _constant(int(_sign(x) in signs))

    def leftover(self, x: _Sized, divisor: _Sized) -> _Sized:
        return _constant(leftover(_rational(x), _rational(divisor)))

    def common_divisor(self, x: _Sized, y: _Sized) -> _Sized:
        return _constant(common_divisor(_rational(x), _rational(y)))

    def is_prime(self, x: _Sized) -> _Sized:
        return _constant(int(is_prime(_rational(x))))

    def is_square(self, x: _Sized) -> _Sized:
        return _constant(int(is_square(_rational(x))))


def denominators_of(divisors: Iterable[Expr]) -> tuple[Value, ...]:
    """The polynomials that must not be zero. A fraction among the divisors has its own divisor listed too."""
    tops = (divisor.together().as_numer_denom()[0] for divisor in divisors if divisor.free_symbols)
    return tuple(dict.fromkeys(top for top in tops if top.free_symbols))


@dataclass(frozen=True)
class Expression:
    """A text that stands for a number, as a term on a domain. A statement stands for 1 if it is true, else for 0."""

    text: str
    term: Term
    domain: Domain

    @classmethod
    def read(
        cls, text: str, shape: Shape | None = None, letters: Container[str] = (), modulus: int | None = None
    ) -> Expression:
        """With a shape, it speaks of that body and of these letters, and may be a statement.

        Without, every letter is the user's.
        """
        text = re.sub(r"(?<![\w.^/])(\d+) +(\d+/\d+)", r"(\1+\2)", text)  # a mixed number, such as 1 1/2
        scope = Scope(Domain(shape or Shape(1), modulus=modulus), letters, roots=True, is_value=shape is None)
        with deep_recursion():
            syntax = parse(text)
            if shape is not None:
                with suppress(InputError):
                    return cls(text, read_term(syntax, text, scope, Sort.TRUTH), scope.domain)
            return cls(text, read_term(syntax, text, scope, Sort.NUMBER), scope.domain)

    @property
    def is_statement(self) -> bool:
        """Is it true or false?"""
        return self.term.sort is Sort.TRUTH

    @property
    def number(self) -> Term:
        """The term for its value."""
        return COUNT(self.term) if self.is_statement else self.term

    @property
    def letters(self) -> set[str]:
        """The user's letters in it."""
        return letters_in(self.term)

    @property
    def has_root(self) -> bool:
        """Is some exponent a fraction?"""
        exponents = (constant(part.args[1], self.domain) for part in subterms(self.term) if applies(part, "^"))
        return any(x is None or x.denominator != 1 for x in exponents)

    @cached_property
    def _names_the_sum(self) -> bool:
        return any(applies(part, SUM) for part in subterms(self.term))

    def _written_out(self, values: Mapping[str, Value] | None) -> tuple[Value, tuple[Value, ...]]:
        algebra = _Expressions(self.domain, self.text, values)
        with deep_recursion():
            expression = lower(self.number, algebra).value
            return tidy(expression), denominators_of(algebra.divisors)

    def multiplied_out(self) -> tuple[Value, tuple[Value, ...]]:
        """Its value, and its denominators. Cells, S and letters stand in it by their names."""
        try:
            return self._written_out(None)
        except InexpressibleError:
            raise InputError(f"{clip(self.text)} is too large to write out in letters") from None

    def _evaluated(self, subject: Subject) -> Value:
        with deep_recursion():
            value = ratio(cast("Rational", evaluate(self.number, subject)))
        modulus = self.domain.modulus
        return residue(value, modulus) if modulus and is_residue(self.number) else value

    def at(self, values: Mapping[str, Value]) -> Value | None:
        """Its value where each cell has one; None if letters or roots keep it from being worked out.

        Raises ``ZeroDivisionError`` or ``InputError`` if it divides by zero.
        """
        cells = [values[name_of(cell)] for cell in self.domain.shape.cells()]
        letters = {name: x for name, x in values.items() if is_rational(x)}
        if all(map(is_rational, cells)):
            with suppress(VariesError):
                subject = Subject(self.domain, cells, letters)
                if self.domain.modulus or not self._names_the_sum or values[SUM] == subject.line_sum:
                    return self._evaluated(subject)
        if self.domain.modulus is not None:
            raise InputError(f"{clip(self.text)} has no meaning mod {self.domain.modulus}")
        with suppress(InexpressibleError, LimitError):
            return self._written_out(values)[0]
        return None
