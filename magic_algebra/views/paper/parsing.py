"""Reading one formula, from a given place in plain text. Where the text could mean two things, nothing is decided.

Only the shape is read. So a bracket is dropped only where a fraction bar, a root or an exponent takes its place.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from magic_algebra.views.paper.formulas import (
    GAP,
    Atom,
    Bracketed,
    Formula,
    Node,
    Root,
    Scripted,
    Stacked,
    ems,
    is_tall,
)

__all__ = ["OPERATORS", "Parser", "Reading"]

OPERATORS = {"<=": "≤", ">=": "≥", "!=": "≠", "->": "→", "-": "−", "*": "·"} | {sign: sign for sign in "=<>+≤≥≠−·×→"}

_LETTER = "[A-Za-zα-ρσ-ωΓΔΘΛΞΠΣΦΨΩ]"
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*")
_SCIENTIFIC = re.compile(r"[0-9.,]+[eE][-+]?[0-9]")
_SIZE = re.compile(r"[0-9]+x[0-9]")  # as in 3x3
_NAME = re.compile(r"[^\W\d_]\w*")
_INDEXED = re.compile(rf"({_LETTER})(?:_?([0-9]+)|_([a-z]{{1,2}}))")
# Two letters, as in au or kp, unless they are English or a unit.
_SHORT_NAME = re.compile(r"(?!(?i:a[nst]|b[ey]|[dgnst]o|i[fnst]|o[fnr]|[uw][eps]|[cm]m|nd|rd|st|th))[A-Za-z]{2}")
_PRIMES = re.compile(r"'+(?!\w)")
_DOT_PRODUCT = re.compile(rf"(?<=_\w)\.(?={_LETTER}\b)")  # as in A_j.v
_PLACEHOLDER = re.compile(r"\.\.\.(?!\.)|\?")
_SIGN = re.compile(r"[-+−](?=[^\s+-])")
_INFIX = re.compile(r"( ?)(<=|>=|!=|->|[-+−=<>≤≥≠→])\1(?! )")  # spaced on both sides or on none
_TIMES_OR_OVER = re.compile(r"( ?)([*·×/])\1(?![ *])")
_ADJOINING = re.compile(r"(?<=[0-9)])(?=[^\W\d_]|\()|(?<=\))(?=\.\.\.\()|(?<=\)\.\.\.)(?=\()")
_RAISING = re.compile(r"\^|\*\*")
_SEPARATOR = re.compile(r"([,;]|\.\.(?!\.)|)( ?)")
_OPERATOR_NAME = re.compile(rf"(det|adj) (?={_LETTER}\b)")
_DEEPEST = 12
_WIDEST_EMS = 16  # of what cannot break across lines
_BRACKETED_EMS = 8

_OPEN, _CLOSE, _SLASH = Atom("mark", "("), Atom("mark", ")"), Atom("mark", "/")


class _NoFormulaError(Exception):
    """The text at this place is no mathematics, or none that is plain to read."""


class Reading(NamedTuple):
    """The first ``length`` nodes of a formula are the text up to ``end``."""

    length: int
    end: int


class _Factor(NamedTuple):
    """An operand. ``bare`` is the same without the brackets, if any, that hold all of it."""

    whole: Formula
    bare: Formula


class _Link(NamedTuple):
    """A factor of a product, after its sign: ``/``, a sign for times, or none."""

    sign: str
    factor: _Factor


def _alone(*nodes: Node) -> _Factor:
    return _Factor(nodes, nodes)


def _breakable(formula: Formula) -> Formula:
    """A line can end at an operator or a gap. These must be near enough to each other."""
    for _, nodes in groupby(formula, lambda node: isinstance(node, Atom) and node.role in ("operator", "gap")):
        if ems(tuple(nodes)) > _WIDEST_EMS:
            raise _NoFormulaError
    return formula


def _in_brackets(inside: Formula) -> Formula:
    if ems(inside) <= (_WIDEST_EMS if is_tall(inside) else _BRACKETED_EMS):
        return (Bracketed(inside),)
    return (_OPEN, *inside, _CLOSE)


def _unwrapped(summand: Formula) -> Formula:
    """In 1 + (1/4), the brackets do nothing that the bar does not."""
    match summand:
        case (Bracketed((Stacked() as fraction,)),):
            return (fraction,)
    return summand


def _in_a_row(links: list[_Link]) -> Formula:
    row: Formula = ()
    for sign, factor in links:
        if sign:
            row += (_SLASH if sign == "/" else Atom("operator", OPERATORS[sign]),)
        row += factor.whole
    return row


def _as_fractions(links: list[_Link]) -> Formula:
    """Each slash becomes a bar, under all that stands between it and the fraction before."""
    row: Formula = ()
    waiting: list[_Link] = []
    for link in links:
        if link.sign != "/":
            waiting.append(link)
            continue
        first, *others = waiting
        above = _in_a_row([_Link("", first.factor), *others]) if others else first.factor.bare
        row += _in_a_row([_Link(first.sign, _alone(Stacked(above, link.factor.bare)))])
        waiting = []
    return row + _in_a_row(waiting)


def _is_one(formula: Formula, *roles: str) -> bool:
    return len(formula) == 1 and isinstance(formula[0], Atom) and formula[0].role in roles


def _is_word(formula: Formula) -> bool:
    return _is_one(formula, "word", "name")


def _has_comma(formula: Formula) -> bool:
    """Is it a number such as -1,5, which may as well be a list of two?"""
    match formula:
        case (Atom("number", digits),) | (Atom("mark"), Atom("number", digits)):
            return "," in digits
    return False


def _may_be_path(above: Formula, below: Formula) -> bool:
    """So may and/or or out/a1, but not corners/4."""
    return _is_word(below) or (_is_word(above) and not _is_one(below, "number"))


def _needs_brackets(inside: Formula) -> bool:
    """Even over a bar, a label such as (13) does, a vector, and a fraction."""
    is_vector = _has_comma(inside) or Atom("mark", ",") in inside
    return is_vector or _is_one(inside, "number") or isinstance(inside[-1], Stacked)


class Parser:
    """Reads from ``start`` on. In prose, a word may be just a word. Without ``stacking``, a slash stays a slash."""

    def __init__(self, text: str, start: int, *, is_prose: bool, stacking: bool = True) -> None:
        self._text, self._place = text, start
        self._is_prose, self._stacking = is_prose, stacking
        self._depth = 0

    def readings(self) -> tuple[Formula, list[Reading]]:
        """The longest formula that starts here, and each place at which it could end, from the first to the last."""
        row: list[Node] = []
        found: list[Reading] = []
        with suppress(_NoFormulaError):
            for part in self._summands():
                row += part
                found.append(Reading(len(row), self._place))
        return tuple(row), found

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._place):
            self._place = found.end()
        return found

    def _takes(self, character: str) -> bool:
        is_next = self._text.startswith(character, self._place)
        if is_next:
            self._place += 1
        return is_next

    @contextmanager
    def _deeper(self, stacking: bool = True) -> Iterator[None]:
        if self._depth == _DEEPEST:
            raise _NoFormulaError
        outer = self._stacking
        self._depth, self._stacking = self._depth + 1, outer and stacking
        yield
        self._depth, self._stacking = self._depth - 1, outer

    def _summands(self) -> Iterator[Formula]:
        """The products in a chain of sums and comparisons, each with the operator before it."""
        last = self._signed()
        yield last
        while infix := self._take(_INFIX):
            before, last = last, self._signed()
            joins_words = _is_word(before[-1:]) or _is_word(last[-1:])
            if self._is_prose and infix[0] == "-" and joins_words:
                raise _NoFormulaError
            yield (Atom("operator", OPERATORS[infix[2]]), *_unwrapped(last))

    def _sign(self) -> Formula:
        sign = self._take(_SIGN)
        return (Atom("mark", OPERATORS[sign[0]]),) if sign else ()

    def _signed(self) -> Formula:
        return self._sign() + self._product()

    def _product(self) -> Formula:
        links = [_Link("", self._power())]
        while True:
            if self._take(_ADJOINING):
                links.append(_Link("", self._power()))
            elif sign := self._take(_TIMES_OR_OVER):
                links.append(_Link(sign[2], self._negative_or_power()))
            else:
                break
        slashes = [place for place, link in enumerate(links) if link.sign == "/"]
        if self._is_prose and any(_may_be_path(links[k - 1].factor.whole, links[k].factor.whole) for k in slashes):
            raise _NoFormulaError
        if self._stacking and all(self._may_stack(links, place) for place in slashes):
            stacked = _as_fractions(links)
            if all(ems((node,)) <= _WIDEST_EMS for node in stacked):
                return _breakable(stacked)
        return _breakable(_in_a_row(links))

    def _may_stack(self, links: list[_Link], place: int) -> bool:
        """Is this slash plainly a fraction bar? Not so in 1/2x, a/b/c or (1,2/3)."""
        above, below = links[place - 1].factor.whole, links[place].factor.whole
        if any(link.sign in ("", "/") for link in links[place + 1 : place + 2]):
            return False
        return not (_has_comma(below) or (_has_comma(above) and self._depth > 0))

    def _negative_or_power(self) -> _Factor:
        sign, factor = self._sign(), self._power()
        return _alone(*sign, *factor.whole) if sign else factor

    def _power(self) -> _Factor:
        base = self._operand()
        if not self._take(_RAISING):
            return base
        with self._deeper(stacking=False):
            exponent = self._negative_or_power()
        is_closed = self._text[self._place - 1] == ")"
        if _has_comma(exponent.whole) or (not is_closed and _ADJOINING.match(self._text, self._place)):
            raise _NoFormulaError
        *rest, last = base.whole
        raised = exponent.bare
        power = replace(last, raised=raised) if isinstance(last, Scripted) else Scripted(last, raised=raised)
        return _alone(*rest, power)

    def _operand(self) -> _Factor:
        if self._takes("("):
            return self._group()
        if placeholder := self._take(_PLACEHOLDER):
            return _alone(Atom("mark", placeholder[0].replace("...", "…")))
        if operator := self._take(_OPERATOR_NAME):
            return _alone(Atom("word", operator[1]), GAP, *self._named())
        if _NUMBER.match(self._text, self._place):
            return _alone(self._number())
        return _alone(*self._named())

    def _group(self) -> _Factor:
        inside = self._listed(")", with_words=False)
        whole = _in_brackets(inside)
        return _Factor(whole, whole if _needs_brackets(inside) else inside)

    def _listed(self, closing: str, *, with_words: bool, stacking: bool = True) -> Formula:
        """What stands before the closing bracket. With words, spaces alone may separate, as in sum(i for i in 1..n)."""
        row: list[Node] = []
        with self._deeper(stacking):
            while True:
                for part in self._summands():
                    row += part
                if self._takes(closing):
                    return tuple(row)
                separator = self._take(_SEPARATOR)
                if not separator or not (separator[1] in (",", ";") or (with_words and separator[0])):
                    raise _NoFormulaError
                row += [Atom("mark", separator[1])] if separator[1] else []
                row += [GAP] if separator[2] else []
                if row[-2:] == [Atom("word", "mod"), GAP]:  # it binds as a slash does
                    self._stacking = False

    def _number(self) -> Atom:
        is_size = self._is_prose and _SIZE.match(self._text, self._place)
        if is_size or _SCIENTIFIC.match(self._text, self._place) or not (digits := self._take(_NUMBER)):
            raise _NoFormulaError
        return Atom("number", digits[0])

    def _named(self) -> Formula:
        """A letter or a word, with its indices or its arguments."""
        if not (name := self._take(_NAME)):
            raise _NoFormulaError
        if name[0] == "sqrt" and self._takes("("):
            return (Root(self._listed(")", with_words=False)),)
        node = _name_node(name[0])
        if isinstance(node, Atom) and node.role == "letter" and self._takes("["):
            indices = self._listed("]", with_words=False, stacking=False)
            node = Scripted(node, tuple(index for index in indices if index != GAP))
        row: Formula = (node,)
        if isinstance(node, Atom) and node.role == "letter" and (primes := self._take(_PRIMES)):
            row += tuple(Atom("mark", "′") for _ in primes[0])
        if self._take(_DOT_PRODUCT):
            return (*row, Atom("operator", "·"), _name_node(self._next_character()))
        if self._takes("("):
            return row + _in_brackets(self._listed(")", with_words=True))
        return row

    def _next_character(self) -> str:
        self._place += 1
        return self._text[self._place - 1]


def _name_node(name: str) -> Atom | Scripted:
    """One letter, perhaps with a subscript as in a11 or e_j. Any other name is a word."""
    if re.fullmatch(_LETTER, name):
        return Atom("letter", name)
    if _SHORT_NAME.fullmatch(name):
        return Atom("name", name)
    if not (indexed := _INDEXED.fullmatch(name)):
        return Atom("word", name)
    letter, digits, letters = indexed.groups()
    index = (Atom("number", digits),) if digits else tuple(Atom("letter", x) for x in letters)
    return Scripted(Atom("letter", letter), index)
