"""The value of one cell: an exact number, or an expression in the user's letters."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from math import comb
from typing import Any, NamedTuple

from magic_algebra.core import limits
from magic_algebra.core.digits import (
    limited_power,
    limited_product,
    magnitude,
    require_magnitude,
    require_short_numerals,
)
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.expressions import Node, deep_recursion, pointed
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.core.values import Value, exact, is_rational, tidy
from magic_algebra.language.grammar import parse, plain_text

__all__ = ["Typed", "read_number", "read_typed", "read_value", "spell_fractions"]

_NUMBER = re.compile(r"([+-]?) *(?:(\d+) +(?=\d+/))?(\d+(?:\.\d*)?|\.\d+)(?: */ *([+-]?\d+(?:\.\d+)?))?", re.ASCII)
_SCIENTIFIC = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+))([eE])([+-]?\d+)", re.ASCII)
_LETTER = re.compile(r"[^\W\d_](?:_?\d+)?")
_VULGAR = re.compile(r"(?:(\d) ?)?([¼-¾⅐-⅞])")


def spell_fractions(text: str) -> str:
    """Plain text, with a sign such as one half written out: 1½ becomes ``1 1/2``."""
    if not text.isascii():
        text = _VULGAR.sub(lambda m: (m[1] + " " if m[1] else "") + unicodedata.normalize("NFKC", m[2]), text)
    return plain_text(text)


def _number(text: str) -> Rational | None:
    if not (match := _NUMBER.fullmatch(text)):
        return None
    require_short_numerals(text)
    sign, wholes, top, bottom = match.groups()
    if bottom and not Fraction(bottom):
        raise InputError(f"{clip(text)} divides by zero")
    size = int(wholes or 0) + Fraction(top) / Fraction(bottom or 1)
    return ratio(-size if sign == "-" else size)


def _scientific(text: str, sure: bool) -> Rational | None:
    if not (match := _SCIENTIFIC.fullmatch(text)):
        return None
    digits, letter, exponent = match.groups()
    require_short_numerals(text)
    if not sure and not re.fullmatch(r"[+-]0\d|[+]\d\d+", exponent):  # spreadsheets write 2E+03
        product = f"{digits}*{letter}{exponent if exponent[0] in '+-' else '*' + exponent}"
        raise InputError(
            f"{clip(text)} can be read as {digits} times 10^{exponent}, or as {product} with the letter {letter}. "
            f"Give --decimal point for the number, or write {product}"
        )
    return limited_product([Fraction(digits), limited_power(10, int(exponent))])


def read_number(text: str, what: str = "a number") -> Rational:
    """An exact number as flags take it: whole, with a decimal point, or a fraction.

    >>> read_number("-1 1/2"), read_number("0.1")
    (Fraction(-3, 2), Fraction(1, 10))
    """
    plain = spell_fractions(text).strip()
    value = _number(plain)
    value = _scientific(plain, sure=True) if value is None else value
    if value is None:
        raise InputError(f"{clip(text)} is not {what}: write it like 15, -2.5 or 1/3")
    return value


class Typed(NamedTuple):
    """A value, with the denominators that it was written with. Cancelling them does not let them be zero."""

    value: Value
    denominators: tuple[Value, ...] = ()


class _Size(NamedTuple):
    """Upper bounds on an expression once it is multiplied out. ``magnitude`` is the logarithm of its numbers."""

    degree: int
    magnitude: Fraction
    terms: int


class _Sized(NamedTuple):
    """A sympy expression that is not yet multiplied out."""

    value: Any
    size: _Size


def _constant(value: Rational) -> _Sized:
    import sympy

    return _Sized(sympy.Rational(value.numerator, value.denominator), _Size(0, magnitude(value), 1))


def _within_limits(size: _Size) -> _Size:
    limits.DEGREE.require(size.degree)
    limits.TERMS.require(size.terms)
    require_magnitude(size.magnitude)
    return size


def _sum(parts: list[_Sized]) -> _Sized:
    import sympy

    value = sympy.Add(*(part.value for part in parts))
    if value.is_Rational:
        return _constant(exact(value))
    degrees, magnitudes, terms = zip(*(part.size for part in parts), strict=True)
    return _Sized(value, _within_limits(_Size(max(degrees), max(magnitudes) + magnitude(len(parts)), sum(terms))))


def _product(parts: list[_Sized]) -> _Sized:
    import sympy

    total = _constant(limited_product(exact(part.value) for part in parts if part.value.is_Rational))
    size, others = total.size, [part for part in parts if not part.value.is_Rational]
    for _, more in others:
        size = _within_limits(
            _Size(size.degree + more.degree, size.magnitude + more.magnitude, size.terms * more.terms)
        )
    return _Sized(sympy.Mul(total.value, *(part.value for part in others)), size)


@dataclass
class _Evaluator:
    """Works out the tree of one text, and keeps what it divides by."""

    text: str
    named: dict[Any, Any]
    divisors: list[Any] = field(default_factory=list)

    def _divide_by(self, divisor: Any) -> None:
        if tidy(divisor) == 0:
            raise InputError(f"{clip(self.text)} divides by zero")
        self.divisors.append(divisor)

    def _power(self, part: _Sized, exponent: Any, node: Node) -> _Sized:
        base, size = part
        if not exponent.is_Rational or exponent.q > 12:
            raise pointed("an exponent must be a whole number or a simple fraction", self.text, node.at)
        if exponent.q > 1 and not (base.is_number and base.is_nonnegative and size.magnitude < 40):
            raise pointed("a root needs a number from 0 up, of at most 40 digits, under it", self.text, node.at)
        if exponent < 0:
            self._divide_by(base)
        if base.is_Rational and exponent.is_Integer:
            return _constant(limited_power(exact(base), int(exponent)))
        times = max(1, abs(int(exponent.p)))
        limits.DEGREE.require(size.degree * times)
        grown = size.magnitude * times / int(exponent.q)
        require_magnitude(grown)  # before the terms are counted, which a huge exponent would make slow
        size = _within_limits(_Size(size.degree * times, grown, comb(size.terms + times - 1, size.terms - 1)))
        return _Sized(base**exponent, size)

    def expression(self, node: Node) -> _Sized:
        import sympy

        parts = [self.expression(arg) for arg in node.args]
        match node.op:
            case "number":
                return _constant(node.value)
            case "name" | "cell" if (key := node.name or node.cell) in self.named:
                return _Sized(self.named[key], _Size(1, Fraction(0), 1))
            case "name":
                letters = _LETTER.findall(node.name)
                return _Sized(sympy.Mul(*map(sympy.Symbol, letters)), _Size(len(letters), Fraction(0), 1))
            case "neg":
                return _Sized(-parts[0].value, parts[0].size)
            case "over":
                self._divide_by(parts[0].value)
                return _Sized(1 / parts[0].value, parts[0].size)
            case "+":
                return _sum(parts)
            case "*":
                return _product(parts)
            case "^":
                return self._power(parts[0], parts[1].value, node)
            case "call" if node.name == "sqrt" and len(parts) == 1:
                return self._power(parts[0], sympy.S.Half, node)
        raise pointed("a value is made of numbers, letters, + - * / ^ and sqrt", self.text, node.at)


def _rebind(node: Node, named: dict[Any, Any]) -> Node:
    """Let a power right after ``ab`` take the last letter alone."""
    args = tuple(_rebind(arg, named) for arg in node.args)
    if node.op == "^" and args[0].op == "name" and args[0].name not in named:
        *first, last = (Node("name", name=letter, at=node.at) for letter in _LETTER.findall(args[0].name))
        if first and node.at == args[0].at + len(args[0].name):
            return Node("*", (*first, Node("^", (last, args[1]), at=node.at)), at=node.at)
    return Node(node.op, args, node.name, node.value, node.cell, node.at)


def _denominators(divisors: Iterable[Any]) -> tuple[Value, ...]:
    """The polynomials that must not be zero. A fraction among the divisors has its own divisor listed too."""
    tops = (divisor.together().as_numer_denom()[0] for divisor in divisors if divisor.free_symbols)
    return tuple(dict.fromkeys(top for top in tops if top.free_symbols))


def read_typed(source: Any, scientific: bool = False, named: dict[Any, Any] | None = None) -> Typed:
    """The exact value of text, or of a Python or sympy number. ``ab`` is a product; ``named`` gives names a meaning.

    >>> read_typed("(x^2-1)/(x-1)")
    Typed(value=x + 1, denominators=(x - 1,))
    """
    if not isinstance(source, str):
        if is_rational(given := exact(source)):
            return Typed(given)
        from sympy import Pow, ordered

        powers = ordered(source.atoms(Pow))
        return Typed(given, _denominators(power.base for power in powers if power.exp.is_negative))
    text = spell_fractions(source).strip()
    value = _number(text)
    value = _scientific(text, scientific) if value is None else value
    if value is not None:
        return Typed(value)
    text = re.sub(r"(?<![\w.^/])(\d+) +(\d+/\d+)", r"(\1+\2)", text)
    evaluator = _Evaluator(text, named or {})
    with deep_recursion():
        expression = evaluator.expression(_rebind(parse(text), evaluator.named)).value
        return Typed(tidy(expression), _denominators(evaluator.divisors))


def read_value(source: Any) -> Value:
    """The value alone.

    >>> read_value("2(2n-3)"), read_value("1½")
    (4*n - 6, Fraction(3, 2))
    """
    return read_typed(source).value
