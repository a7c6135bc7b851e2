"""The value of one cell: an exact number, or an expression in the user's letters."""

import re
import unicodedata
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, cast

from magic_algebra.core.digits import limited_power, limited_product, require_short_numerals
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.core.values import Value, exact, is_rational
from magic_algebra.formats.decimals import plain_amount
from magic_algebra.language.typography import plain_text

if TYPE_CHECKING:
    from sympy import Expr

__all__ = ["Typed", "read_number", "read_sum", "read_typed", "read_value", "spell_fractions"]

_NUMBER = re.compile(r"([+-]?) *(?:(\d+) +(?=\d+/))?(\d+(?:\.\d*)?|\.\d+)(?: */ *([+-]?\d+(?:\.\d+)?))?", re.ASCII)
_SCIENTIFIC = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+))([eE])([+-]?\d+)", re.ASCII)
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


def _plain_number(text: str, scientific: bool) -> Rational | None:
    value = _number(text)
    return _scientific(text, sure=scientific) if value is None else value


def read_number(text: str, what: str = "a number") -> Rational:
    """An exact number as flags take it: whole, with a decimal point, or a fraction.

    >>> read_number("-1 1/2"), read_number("0.1")
    (Fraction(-3, 2), Fraction(1, 10))
    """
    value = _plain_number(spell_fractions(text).strip(), scientific=True)
    if value is None:
        raise InputError(f"{clip(text)} is not {what}: write it like 15, -2.5 or 1/3")
    return value


class Typed(NamedTuple):
    """A value, with the denominators that it was written with. Cancelling them does not let them be zero."""

    value: Value
    denominators: tuple[Value, ...] = ()


def _read_text(source: str, scientific: bool) -> Typed:
    text = spell_fractions(source).strip()
    if (value := _plain_number(text, scientific)) is not None:
        return Typed(value)
    from magic_algebra.formats.expressions import Expression  # plain numbers need none of the language

    return Typed(*Expression.read(text).multiplied_out())


def read_typed(source: object, scientific: bool = False) -> Typed:
    """The exact value of text, or of a Python or sympy number. ``ab`` is a product.

    >>> read_typed("(x^2-1)/(x-1)")
    Typed(value=x + 1, denominators=(x - 1,))
    """
    if isinstance(source, str):
        return _read_text(source, scientific)
    given = exact(source)
    if is_rational(given):
        return Typed(given)
    from sympy import Pow, ordered

    from magic_algebra.formats.expressions import denominators_of

    powers = ordered(cast("Expr", source).atoms(Pow))
    return Typed(given, denominators_of(power.base for power in powers if power.exp.is_negative))


def read_sum(source: object, commas_are_decimal: bool = False) -> Typed:
    """The value of ``--sum``, which may have a decimal comma."""
    plain = plain_amount(source, commas_are_decimal) if isinstance(source, str) else source
    return read_typed(plain, scientific=True)


def read_value(source: object) -> Value:
    """The value alone.

    >>> read_value("2(2n-3)"), read_value("1½")
    (4*n - 6, Fraction(3, 2))
    """
    return read_typed(source).value
