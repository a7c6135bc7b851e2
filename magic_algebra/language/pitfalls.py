"""Texts that have a meaning, but most likely not the one that their writer had in mind. Each gets a note."""

import logging
from collections.abc import Collection, Iterator
from contextlib import suppress

from magic_algebra.core.errors import InputError
from magic_algebra.language.grammar import parse
from magic_algebra.language.syntax import Call, Numeral, Syntax, Word, bound_names, parts_of, pointed
from magic_algebra.language.typography import plain_text

__all__ = ["note_pitfalls"]

_log = logging.getLogger("magic_algebra")
_TESTS = ("odd", "even", "prime", "square", "integer", "positive", "nonnegative")
_SUMS = {"corners", "edges", "row", "column", "col", "diagonal", "antidiagonal"}


def _is_index_or_remainder(side: Syntax, indices: Collection[str]) -> bool:
    """Such a side is well compared with a remainder, as in ``0 = S mod 3`` or ``j = i mod n``."""
    match side:
        case Numeral() | Call("mod"):
            return True
    return isinstance(side, Word) and side.name in indices


def _notes(tree: Syntax, text: str) -> Iterator[str]:
    indices = bound_names(tree)
    sums = _SUMS - indices
    for part in parts_of(tree):
        match part:
            case Call("=" | "!=", (left, Call("mod", _, at))) if not _is_index_or_remainder(left, indices):
                note = "mod takes the remainder of this side alone.\nFor a congruence, write it like S = 0 (mod 3)."
                yield pointed(note, text, at)
            case Call(test, (Word(name, at) | Call(name, _, at),)) if test in _TESTS and name in sums:
                yield pointed(f"this is a sum of cells, so {test} tests that sum and not each cell.", text, at)


def note_pitfalls(text: str) -> None:
    """Log a warning for the first pitfall in a text as it was typed. One that cannot be read gets its error later."""
    with suppress(InputError):
        text = plain_text(text).strip()
        if note := next(_notes(parse(text), text), None):
            _log.warning("Note: %s", note)
