"""Exact values: whole numbers, fractions and sympy expressions, and how they are written."""

from __future__ import annotations

import numbers
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Final, Literal, TypeAlias

from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.forms import ONE, Form, decimal_text, join_terms, ratio

if TYPE_CHECKING:
    from sympy import Expr

__all__ = [
    "COMMA",
    "Decimals",
    "Value",
    "at_one_point",
    "exact",
    "form_value",
    "is_rational",
    "is_zero",
    "listing",
    "plural",
    "pretty",
    "sentence",
    "show",
    "tidy",
]

Value: TypeAlias = "int | Fraction | Expr"

# How numbers were typed, and so how they are written: False for fractions, True for decimal points, or COMMA.
Decimals: TypeAlias = bool | Literal["comma"]
COMMA: Final = "comma"
_POINT = re.compile(r"(?<=\d)\.(?=\d)")

# A number and its *, before a letter or a bracket; but no exponent or denominator, nor what would then read as 2e5.
_COEFFICIENT = re.compile(r"(?<![\w^/.])(\d[\d.]*)\*(?=[A-Za-z(])(?![eE]\d)")


def is_rational(value: object) -> bool:
    """Is this a plain number, rather than an expression?"""
    return isinstance(value, int | Fraction)


def _exact_expression(value: Expr) -> Expr:
    from sympy import Rational

    unusual = [atom for atom in value.atoms() if not (atom.is_Symbol or atom.is_Rational)]
    if not all(atom.is_real for atom in unusual):
        raise InputError(f"{value} is not a finite, real value")
    return value.xreplace({atom: Rational(str(atom)) for atom in unusual if atom.is_Float})


def exact(value: object) -> Value:
    """A Python, numpy or sympy value in its exact public form. A float means the decimal that it prints as.

    >>> exact(0.1), exact(Fraction(4, 2))
    (Fraction(1, 10), 2)
    """
    if type(value) is int:
        return value
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return ratio(int(value.numerator), int(value.denominator))
    if isinstance(value, numbers.Real | Decimal) and not isinstance(value, bool):
        if not Decimal(str(value)).is_finite():
            raise InputError(f"{value} is not a finite number")
        return ratio(Fraction(str(value)))
    if hasattr(value, "free_symbols") and hasattr(value, "as_coeff_Mul"):
        return _exact_expression(value)
    raise InputError(f"{clip(str(value))} is not a number or a sympy expression")


def _is_monomial(term: Expr) -> bool:
    factors = term.args if term.is_Mul else [term]
    return all(x.is_Atom or (x.is_Pow and x.base.is_Symbol and x.exp.is_Integer and x.exp.p > 0) for x in factors)


@lru_cache(maxsize=256)
def _cancelled(quotient: Expr) -> Value:
    return exact(quotient.cancel().expand())


def at_one_point(values: Sequence[Expr]) -> list[Expr]:
    """The values with a large whole number for each letter, the same in every run."""
    from sympy import Integer, ordered

    random = Random(0)
    letters = ordered(set().union(*(value.free_symbols for value in values)))
    point = {letter: Integer(random.getrandbits(60)) for letter in letters}
    return [value.xreplace(point) for value in values]


def tidy(value: Value) -> Value:
    """The value multiplied out, so that equal polynomials look equal."""
    if isinstance(value, int | Fraction):
        return ratio(value)
    if all(map(_is_monomial, value.args if value.is_Add else [value])):
        return exact(value)
    return exact(value.expand()) if value.is_polynomial() else _cancelled(value)


def is_zero(value: Value) -> bool:
    """Is the value zero, whatever its letters stand for?"""
    if not isinstance(value, int | Fraction) and not value.is_polynomial():
        (sample,) = at_one_point([value])  # cancelling is slow, and one point often tells
        if sample.is_Rational and sample != 0:
            return False
    value = tidy(value)
    if isinstance(value, int | Fraction):
        return value == 0
    if value.is_number:
        return bool(value.equals(0))
    return not value.is_polynomial() and bool(value.together().as_numer_denom()[0].expand() == 0)


def form_value(form: Form) -> Value:
    """A form in named variables as a public value."""
    if form.is_constant:
        return form.constant
    from sympy import Add, Rational, Symbol

    terms = ((Rational(w.numerator, w.denominator), v) for v, w in form.items())
    return Add(*(weight if v == ONE else weight * Symbol(v) for weight, v in terms))


def _term_order(name: str) -> tuple[bool, bool, int, str]:
    """The mean M comes first, then other names by length and alphabet, and the constant last."""
    return name == ONE, name != "M", len(name), name


def show(value: Value, decimals: Decimals = False) -> str:
    """A value in Python syntax; with ``decimals``, as a decimal where that is exact. Its mark is always a point.

    >>> show(Fraction(-131, 50), decimals=True), show(Fraction(1, 3), decimals=True)
    ('-2.62', '1/3')
    """
    if isinstance(value, int | Fraction):
        decimal = decimal_text(value) if decimals else None
        return decimal or str(value)
    terms = [term.as_coeff_Mul() for term in (value.args if value.is_Add else [value])]
    if not all(part.is_Symbol or part == 1 for _, part in terms):
        return str(value)
    # sympy's printer takes seconds on the long sums of a large general form.
    named = [(part.name if part.is_Symbol else ONE, Fraction(int(w.p), int(w.q))) for w, part in terms]
    named.sort(key=lambda term: _term_order(term[0]))
    if all(name != "M" for name, _ in named):  # without the mean in front, what is added comes before what is taken
        named.sort(key=lambda term: (term[0] == ONE, term[1] < 0))
    return join_terms(named, bool(decimals))


def pretty(value: Value | str, decimals: Decimals = False) -> str:
    """A value, or mathematics in Python syntax, as a textbook writes it: ``2x^2 - 1``.

    >>> pretty(Fraction(5, 2), COMMA)
    '2,5'
    """
    text = (value if isinstance(value, str) else show(value, decimals)).replace("**", "^")
    if "*" in text:
        text = _COEFFICIENT.sub(r"\1", text)
    return _POINT.sub(",", text) if decimals == COMMA else text


def listing(items: Iterable[str], last: str = "and", decimals: Decimals = False) -> str:
    """Words joined as in a sentence. Semicolons part them where commas are decimal marks.

    >>> listing(["1,5", "2", "2,5"], "or", COMMA)
    '1,5; 2 or 2,5'
    """
    words = list(items)
    separator = "; " if decimals == COMMA else ", "
    return f"{separator.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def plural(count: int, noun: str) -> str:
    """A count with its noun."""
    if count == 1:
        return f"1 {noun}"
    if noun.endswith("y"):
        return f"{count:,} {noun[:-1]}ies"
    return f"{count:,} {noun}es" if noun.endswith("s") else f"{count:,} {noun}s"


def sentence(text: str) -> str:
    """The text with a capital at its start, unless it starts with a cell's name."""
    return text if text.startswith("a[") else text[:1].upper() + text[1:]
