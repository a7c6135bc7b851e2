"""From the words of a statement and the flags to the bodies that are meant, at any shape."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Unpack

from magic_algebra.core.errors import InputError
from magic_algebra.core.kinds import read_kinds
from magic_algebra.core.shapes import Shape
from magic_algebra.formats.conditions import Conditions, Keywords, asks_for_normal, read_conditions
from magic_algebra.language.domain import Domain
from magic_algebra.language.syntax import Call, Syntax, Word, parts_of, words_in

__all__ = ["Bodies", "implied_dim", "read_bodies"]

_ABOUT_JUMPS = {"pos", "step", "block"}


@dataclass(frozen=True)
class Bodies:
    """A domain without its shape. The last two fields say what the words chose, where no flag did."""

    kinds: Sequence[str]
    conditions: Conditions
    jumps: bool = False
    semimagic_by_words: bool = False
    jumps_by_words: bool = False

    @property
    def is_narrowed(self) -> bool:
        """Has it a line sum, givens or a ``where``?"""
        return bool(self.conditions.where) or self.conditions.line_sum is not None or self.conditions.grid is not None

    def at(self, shape: Shape) -> Domain:
        """The domain at a shape."""
        return self.conditions.domain(shape, read_kinds(self.kinds, shape), self.jumps)


def _dim_of(part: Syntax) -> int:
    match part:
        case Call("a[]" | "()", coordinates):
            return len(coordinates)
        case Word(name) if short := re.fullmatch(r"[abc](\d{1,3})", name):
            return len(short[1])
    return 0


def implied_dim(texts: Iterable[Syntax]) -> int:
    """The dimension that the cells and positions imply; else 0."""
    return max((_dim_of(part) for syntax in texts for part in parts_of(syntax)), default=0)


def read_bodies(
    texts: Iterable[Syntax], kind: str | Iterable[str], over: str | None, **keywords: Unpack[Keywords]
) -> Bodies:
    """Texts that mention positions or moves are about jumps, unless a flag names the numbers."""
    words = {word for syntax in texts for word in words_in(syntax)}
    conditions, kinds = read_conditions(**keywords), [kind] if isinstance(kind, str) else list(kind)
    names_numbers = conditions.numbers is not None or conditions.modulus is not None or conditions.repeats
    is_normal = asks_for_normal(over, conditions.normal)
    if over == "jumps" and names_numbers:
        raise InputError("jumps write each of 1..n^d once, so --over jumps takes no --numbers, --repeats or --modulus")
    jumps_by_words = over is None and not names_numbers and not conditions.normal and bool(words & _ABOUT_JUMPS)
    jumps, semimagic = over == "jumps" or jumps_by_words, not kinds and "semimagic" in words
    if jumps or is_normal:
        conditions = replace(conditions, normal=True)
    return Bodies(["semimagic"] if semimagic else kinds, conditions, jumps, semimagic, jumps_by_words)
