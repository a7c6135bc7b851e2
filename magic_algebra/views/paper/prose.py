"""Finding the formulas in plain text. What is not plainly a formula stays text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import TypeAlias

from magic_algebra.views.paper.formulas import GAP, Atom, Bracketed, Formula, Node
from magic_algebra.views.paper.parsing import OPERATORS, Parser

__all__ = ["Blank", "Piece", "breakable", "cell_pieces", "character_code", "pieces"]


@dataclass(frozen=True)
class Blank:
    """A line to write on, typed as a run of underscores."""

    ems: float


Piece: TypeAlias = str | Formula | Blank

_QUOTED = r""" "[^"]*" | `[^`]*` | '[^']*'(?!\w) """
_AS_TYPED = re.compile(
    rf"""
      magic-algebra(?:\ (?:{_QUOTED}|\S+?(?=[.,]?(?:\ |$))))+   # a command, to the end of its clause
    | --[a-z][\w-]*(?:[ =](?:{_QUOTED}|(?!--)\S+))?             # a flag and its value
    | {_QUOTED}
    | [0-9]+(?:-[0-9]+|/[0-9]+/[0-9]+)(?:-[0-9]+)*(?![^\s.,;:)]|\ [-+=<>*/])   # a range or a date
    | (?:I/O|z3|[0-9]+s)(?![^\s.,;:)]|\ [-+=<>*/])              # words that look like formulas
    """,
    re.VERBOSE,
)
_START = re.compile(r"(?<![^\s(\[{])\S")
_END = re.compile(r"""$|[\s)\]}]|[.,;:?!]+(?:$|[\s)\]}"])|'s\b""")
_LONE_OPERATOR = re.compile(r"(?<!\S)(?:<=|>=|!=|->|[-+=<>])(?= \S)")
_BINDS_BEFORE = re.compile(r"(?:[/%^]|\*\*|\bmod) $")
_BINDS_AFTER = re.compile(r"!| [/%^]| \*\*")
_RAISES = re.compile(r" (?:\^|\*\*)")
_NO_NOUN = re.compile(r"$|[.,;:)]|'s| (?:and|or|is|are|be|has|have|of|in|to|by|with|for|from|mod|times|must|can)\b")
_SENTENCE_START = re.compile(r"(?:^|[.:?!)] |\()$")
_BLANK = re.compile(r"(?<!\S)(_{4,})(?![^\s.,;])")
_LONGEST_BLANK = 60
_LOOK_BACK = 5
_UNBROKEN = re.compile(r"(?=\S{32})(?:\S{0,19}[,/]|\S{20})")


def breakable(text: str) -> list[str]:
    """The text in parts, between which a line may end although no space is there. A comma is the best place."""
    return _UNBROKEN.sub("\\g<0>\n", text).split("\n")


def character_code(character: str) -> str:
    """What stands for a character that the fonts lack."""
    return f"U+{ord(character):04X}"


def _is_english(text: str, start: int, end: int) -> bool:
    """Is this single letter a word: the pronoun I, or an article?"""
    letter = text[start:end]
    if letter == "A" and not _SENTENCE_START.search(text, max(0, start - _LOOK_BACK), start):
        return False
    return letter == "I" or (letter in ("a", "A") and not _NO_NOUN.match(text, end))


def _is_plain(formula: Formula) -> bool:
    """Would it look the same as text? So it is with words, numbers and labels such as (13)."""
    return all(map(_is_plain_node, formula))


def _is_plain_node(node: Node) -> bool:
    if isinstance(node, Bracketed):
        return _is_plain(node.inside)
    return isinstance(node, Atom) and node.role not in ("letter", "operator") and node.text != "−"


def _longest(text: str, start: int, stacking: bool) -> tuple[Formula, int]:
    formula, readings = Parser(text, start, is_prose=True, stacking=stacking).readings()
    for length, end in reversed(readings):
        if _END.match(text, end) and not _RAISES.match(text, end):
            return formula[:length], end
    return (), start


def _formula_at(text: str, start: int) -> tuple[Formula, int]:
    """The formula that starts here, if any, and its end. Beside text that binds as tightly, a slash stays one."""
    if operator := _LONE_OPERATOR.match(text, start):
        return (Atom("operator", OPERATORS[operator[0]]),), operator.end()
    formula, end = _longest(text, start, stacking=True)
    if _BINDS_BEFORE.search(text, max(0, start - _LOOK_BACK), start) or _BINDS_AFTER.match(text, end):
        formula, end = _longest(text, start, stacking=False)
    if _is_plain(formula) or _is_english(text, start, end):
        return (), start
    return formula, end


def _at_gaps(formula: Formula) -> Iterator[Piece]:
    """A formula in parts, so that a line may end at each of its spaces."""
    for is_gap, nodes in groupby(formula, lambda node: node == GAP):
        yield " " if is_gap else tuple(nodes)


def _with_formulas(text: str) -> Iterator[Piece]:
    done = place = 0
    while start := _START.search(text, place):
        if typed := _AS_TYPED.match(text, start.start()):
            place = typed.end()
            continue
        formula, end = _formula_at(text, start.start())
        place = max(end, start.end())
        if formula:
            yield text[done : start.start()]
            yield from _at_gaps(formula)
            done = end
    yield text[done:]


def pieces(text: str) -> list[Piece]:
    """Prose as text, formulas and lines to write on. All white space becomes one space.

    >>> [piece if isinstance(piece, str) else len(piece) for piece in pieces("Try a 3x3 square with S = 3M.")]
    ['Try a 3x3 square with ', 4, '.']
    """
    found: list[Piece] = []
    for place, part in enumerate(_BLANK.split(" ".join(text.split()))):
        found += [Blank(min(len(part), _LONGEST_BLANK) / 2)] if place % 2 else _with_formulas(part)
    return [piece for piece in found if piece]


@lru_cache(maxsize=4096)
def cell_pieces(text: str) -> tuple[Piece, ...]:
    """The text of a cell. If all of it is one formula, then no letter in it is a word of English."""
    formula, readings = Parser(text, 0, is_prose=False).readings()
    if readings and readings[-1].end == len(text):
        return tuple(_at_gaps(formula))
    return tuple(pieces(text))
