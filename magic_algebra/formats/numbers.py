"""Vectors, ranges and sets of numbers, as flags take them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import index
from typing import NamedTuple, TypeAlias

from magic_algebra.core import limits
from magic_algebra.core.digits import limited_power, require_short_numerals
from magic_algebra.core.errors import InputError, LimitError, clip
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.core.orders import OpenRange
from magic_algebra.core.primes import primes_below
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import COMMA, Decimals, exact, is_rational, show
from magic_algebra.formats.cells import read_number
from magic_algebra.formats.decimals import plain_amount, with_points
from magic_algebra.language.typography import plain_text

__all__ = [
    "NumberSet",
    "Progression",
    "decimals_of",
    "read_numbers",
    "read_open_range",
    "read_progression",
    "read_range",
    "read_vector",
    "read_vectors",
    "read_whole",
]

NumberSet: TypeAlias = str | Iterable[object]
_OPEN_RANGES = {"all": OpenRange(), "odd": OpenRange(3, 2), "even": OpenRange(4, 2)}


class Progression(NamedTuple):
    """Evenly spaced numbers."""

    first: Rational
    step: Rational
    length: int


def _has_points(*values: object) -> bool:
    """Is there a decimal point in any of these flags?"""
    return any("." in text.replace("..", "") for text in values if isinstance(text, str))


def decimals_of(*grids: Decimals, numbers: object = None, line_sum: object = None) -> Decimals:
    """How to write numbers: as they were typed in some grids, in ``--numbers`` and in ``--sum``. Commas prevail.

    >>> decimals_of(numbers="1,2,3"), decimals_of(numbers="0.5,1"), decimals_of(numbers="0,5; 1")
    (False, True, 'comma')
    """
    if COMMA in grids or (isinstance(numbers, str) and _has_decimal_commas(numbers)):
        return COMMA
    if isinstance(line_sum, str) and line_sum.rfind(",") > line_sum.rfind(".") and _has_points(plain_amount(line_sum)):
        return COMMA
    return any(grids) or _has_points(numbers, line_sum)


def read_whole(text: str, what: str) -> int:
    """A whole number, which may be written with powers and sums, such as ``10^9+1``."""
    plain = plain_text(text).replace("**", "^").replace(" ", "").replace("_", "")
    if not re.fullmatch(r"[+-]?\d+(\^\d+)?([+-]\d+(\^\d+)?)*", plain, re.ASCII):
        raise InputError(f"{what} must be a whole number, got {clip(text)}")
    require_short_numerals(plain)
    total = 0
    for sign, base, exponent in re.findall(r"([+-]?)(\d+)(?:\^(\d+))?", plain):
        power = int(limited_power(int(base), int(exponent or 1)))
        total += -power if sign == "-" else power
    return total


def read_range(text: str, what: str) -> range:
    """``A`` or ``A..B``, both ends included."""
    ends = re.fullmatch(r"(\d{1,9}) ?[-–,] ?(\d{1,9})", text.strip())
    if ends and int(ends[1]) < int(ends[2]):
        raise InputError(f"{what} takes one whole number, or a range with two dots, as in {ends[1]}..{ends[2]}")
    low, dots, high = text.partition("..")
    first = read_whole(low, what)
    last = read_whole(high, what) if dots else first
    if last < first:
        raise InputError(f"the range {clip(text)} is empty: write the smaller end first")
    limits.RANGE_ROWS.require(last - first + 1)
    return range(first, last + 1)


def read_open_range(text: str) -> OpenRange | None:
    """The orders ``all``, ``odd``, ``even`` or ``A..``; None for any other text.

    >>> read_open_range("even"), read_open_range("5.."), read_open_range("5..9")
    (OpenRange(first=4, step=2), OpenRange(first=5, step=1), None)
    """
    word = text.strip().lower().replace("…", "..")
    if not word.endswith(".."):
        return _OPEN_RANGES.get(word)
    return OpenRange(Shape(read_whole(word.rstrip("."), "the start of the range of orders")).order)


def read_vector(vector: str | Sequence[int]) -> tuple[int, ...]:
    """Whole numbers with commas or spaces between them."""
    if isinstance(vector, str):
        parts = re.split(r"\s*,\s*|\s+", plain_text(vector).strip("()[] \t\n"))
        return tuple(read_whole(part, "each component of a vector or cell") for part in parts)
    try:
        return tuple(map(index, vector))
    except TypeError:
        raise InputError(f"a vector is a sequence of whole numbers, got {clip(repr(vector))}") from None


def read_vectors(vectors: str | Iterable[Sequence[int]]) -> list[tuple[int, ...]]:
    """Vectors with semicolons between them, or each in brackets.

    >>> read_vectors("-1,1; 1,0") == read_vectors("(-1,1) (1,0)")
    True
    """
    parts = re.split(r";|[)\]]\s*,?\s*[(\[]", vectors) if isinstance(vectors, str) else vectors
    rows = [read_vector(part) for part in parts if not isinstance(part, str) or part.strip()]
    if not rows:
        raise InputError('no vectors given: write them like "-1,1; 1,0"')
    return rows


def _numbers_in(text: str) -> list[Rational]:
    if text.lower().startswith("primes"):
        bound = text.partition(":")[2]
        if not bound.strip():
            raise InputError("the primes need a bound: primes:1000 stands for those below 1000")
        below = read_whole(bound, "the bound in primes:BELOW")
        limits.PRIMES.require(below)
        return [*primes_below(below)]
    if ".." not in text:
        if "^" in text:
            return [read_whole(text, "a power in a set of numbers")]
        return [read_number(text, "a number, a range such as 7..15 or 1..17:2, or primes:1000")]
    first, step, count = _stepped(text)
    limits.NUMBERS.require(count)
    return [ratio(first + k * step) for k in range(count)]


def _stepped(text: str) -> Progression:
    low, _, rest = text.partition("..")
    high, colon, step_text = rest.partition(":")
    first, last = read_number(low), read_number(high)
    step = read_number(step_text) if colon else 1
    if step <= 0 or last < first:
        raise InputError(f"{clip(text)} names no numbers: write the smaller end first, and a step above 0")
    return Progression(first, step, (last - first) // step + 1)


def _union(parts: Iterable[object]) -> tuple[Rational, ...]:
    found: list[Rational] = []
    for part in parts:
        found += _numbers_in(part.strip()) if isinstance(part, str) else [exact(part)]
        limits.NUMBERS.require(len(found))
    if not all(map(is_rational, found)):
        raise InputError("a set of numbers holds whole numbers, decimals and fractions only")
    if twice := [x for x, times in Counter(found).items() if times > 1]:
        raise InputError(f"{show(twice[0])} is named twice in the set of numbers; each may be used only once")
    return tuple(sorted(found))


def _has_decimal_commas(text: str) -> bool:
    """Commas part the numbers of a set, unless semicolons do, or unless only decimal commas make sense of it."""
    if with_points(text) == text:
        return False
    if ";" in text:
        return True
    if _has_points(text) or re.search(r",\d+,\d", text) or not re.search(r"\.\.|,\s", text):
        return False
    try:
        _union(text.strip("{}[] ").split(","))
    except LimitError:
        return False
    except InputError:
        return not re.search(r"(?<![,\d])\d+\.\.\d+,\d+(?![\d:])", text)  # as in 1..9,5, which names 5 twice
    return False


def _parts(text: str) -> list[str]:
    """The numbers and ranges of a set, with decimal points."""
    plain = with_points(text) if _has_decimal_commas(text) else text
    return re.split("[,;]", plain.strip("{}[] ").removesuffix(";"))


def read_numbers(numbers: NumberSet) -> tuple[Rational, ...]:
    """A set of numbers in ascending order: a union of numbers, ``A..B``, ``A..B:STEP`` and ``primes:BELOW``.

    >>> read_numbers("1..7:3, 0.5, primes:4")
    (Fraction(1, 2), 1, 2, 3, 4, 7)
    >>> read_numbers("0,5; 1; 1,5") == read_numbers("0,5..1,5:0,5")
    True
    """
    return _union(_parts(numbers) if isinstance(numbers, str) else numbers)


def read_progression(numbers: NumberSet) -> Progression:
    """The first number, the step and the count of an evenly spaced set. A single range may be of any length."""
    if isinstance(numbers, str) and ".." in numbers and len(parts := _parts(numbers)) == 1:
        return _stepped(parts[0])
    values = read_numbers(numbers)
    steps = {later - earlier for earlier, later in pairwise(values)}
    if len(steps) > 1 or not values:
        raise InputError("build needs evenly spaced numbers, such as 1..17:2. For others, use enumerate --limit 1")
    return Progression(values[0], min(steps, default=1), len(values))
