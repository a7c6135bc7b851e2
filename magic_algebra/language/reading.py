"""From syntax to typed terms: what each word means, and whether the parts fit together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, reduce
from typing import NamedTuple

from magic_algebra.core import limits
from magic_algebra.core.errors import InputError, unknown_name
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import constant
from magic_algebra.language.functions import CALLED, SHORTHANDS, TABLE
from magic_algebra.language.functions.cells import CONTENT, require_3x3
from magic_algebra.language.grammar import parse
from magic_algebra.language.scopes import MeaningError, OneShapeError, Scope
from magic_algebra.language.statements import Statement
from magic_algebra.language.syntax import Call, Numeral, Syntax, Word, pointed
from magic_algebra.language.terms import Apply, Function, Letter, Number, Sort, Term, applies

__all__ = ["read_statement", "read_term"]

_LETTER = re.compile(r"[^\W\d_](?:_?\d+)?")
_SHORT_CELL = re.compile(r"a_?(\d{2,})")
_SHORT_LINE = re.compile(r"(row|column|col)_?(\d{1,9})")
_SHORT_NAMES = re.compile(r"[PQRUMWXYZCESn]|a\d\d+")
_IN_A_VALUE = ("+", "-", "*", "/", "^", "sqrt")
_NAMED_CELLS = ("a[]", "centre")


class _Part(NamedTuple):
    """A term, with its place in the text and a bound on its degree in the cells."""

    term: Term
    at: int
    degree: int = 0


@cache
def _parsed(meaning: str) -> Syntax:
    return parse(meaning)


def _filled_in(template: Syntax, args: Sequence[Syntax], at: int) -> Syntax:
    """The meaning of a shorthand, with its arguments for x and y."""
    match template:
        case Word("x" | "y" as name):
            return args["xy".index(name)]
        case Word(name):
            return Word(name, at)
        case Call(name, parts):
            return Call(name, tuple(_filled_in(part, args, at) for part in parts), at)
    return Numeral(template.value, at)


def _as_place(term: Term) -> Term | None:
    """A position as it is; a cell such as a[1,2], or a sum of cells, as its position; else None."""
    if term.sort is Sort.PLACE:
        return term
    if not isinstance(term, Apply):
        return None
    if term.function is CONTENT:
        return term.args[0]
    places = [place for place in map(_as_place, term.args) if place is not None]
    if not applies(term, "+", "-") or len(places) < len(term.args):
        return None
    return next(function for function in TABLE[term.function.name] if function.gives is Sort.PLACE)(*places)


def _sorts(function: Function, count: int) -> Sequence[Sort]:
    return function.takes * count if function.repeats else function.takes


def _fit(term: Term, sort: Sort) -> Term | None:
    if sort is Sort.PLACE:
        return _as_place(term)
    return term if term.sort is sort else None


def _is_word(name: str) -> bool:
    """Does the language give this name a meaning when it stands alone?"""
    return (name, 0) in SHORTHANDS or any(not f.takes or _is_property(f) for f in TABLE.get(name, ()))


def _is_property(function: Function) -> bool:
    return function.takes == (Sort.BODY,) and function.gives is Sort.TRUTH


@dataclass(frozen=True)
class _Reader:
    scope: Scope
    text: str

    def error(self, message: str, at: int) -> InputError:
        return InputError(pointed(message, self.text, at))

    def expect(self, part: _Part, sort: Sort) -> Term:
        if (term := _fit(part.term, sort)) is not None:
            return term
        advice = " Compare it with something, as in a11 = a22." if sort is Sort.TRUTH else ""
        raise self.error(f"this is {part.term.sort.value}, but {sort.value} is needed here.{advice}", part.at)

    def choose(self, name: str, parts: Sequence[_Part], at: int) -> Function:
        """The function of this name whose sorts fit the arguments best."""
        candidates = [f for f in TABLE.get(name, ()) if len(_sorts(f, len(parts))) == len(parts)]
        if not candidates:
            message = f"there is no function {name} of {len(parts)} argument(s); claim --list shows the language"
            raise self.error(message, at)

        def merit(function: Function) -> tuple[int, bool, int]:
            pairs = list(zip(parts, _sorts(function, len(parts)), strict=True))
            fitting = [part.term.sort for part, sort in pairs if _fit(part.term, sort) is not None]
            unchanged = [part for part, sort in pairs if part.term.sort is sort]
            return len(fitting), unchanged[:1] == list(parts[:1]), len(unchanged)

        return max(candidates, key=merit)

    def apply(self, name: str, parts: Sequence[_Part], at: int) -> _Part:
        function, domain = self.choose(name, parts, at), self.scope.domain
        args = list(map(self.expect, parts, _sorts(function, len(parts))))
        try:
            if function.require is not None:
                function.require(self.scope, *args)
        except MeaningError as error:
            place = at if error.argument is None else parts[error.argument].at
            raise type(error)(pointed(str(error), self.text, place)) from None
        first = args[0] if args else None
        if name in ("+", "*") and function.repeats and isinstance(first, Apply) and first.function is function:
            args[:1] = first.args  # brackets round the start of a sum or product change nothing
        term = function(*args)
        if self.scope.is_value or (term.sort is Sort.NUMBER and constant(term, domain) is not None):
            return _Part(term, at)  # the algebra for a cell of a grid has its own limits
        degrees = [part.degree for part in parts]
        degree = function.degree(domain, args, degrees) if function.degree else max(degrees, default=1)
        limits.DEGREE.require(degree)
        return _Part(term, at, max(degree, 1))

    def factors(self, word: Word) -> list[Word]:
        """The letters of a word that is their product, such as ``xy``, ``PQ`` or ``nS``; else the word alone."""
        letters = [Word(letter, word.at) for letter in _LETTER.findall(word.name)]
        if self.scope.is_value or all(x.name in self.scope.letters for x in letters):
            return letters
        if not _is_word(word.name) and all(
            x.name in self.scope.letters or _SHORT_NAMES.fullmatch(x.name) for x in letters
        ):
            return letters
        return [word]

    def word(self, word: Word) -> _Part:
        name, at, shape = word.name, word.at, self.scope.domain.shape
        if len(factors := self.factors(word)) > 1:
            return self.part(Call("*", tuple(factors), at))
        if self.scope.is_value or name in self.scope.letters:
            return _Part(Letter(name), at)
        if short := _SHORT_CELL.fullmatch(name):
            if shape.order > 9 and len(short[1]) != shape.dim:
                raise self.error("past order 9, write cells with brackets, like a[1,12]", at)
            return self.part(Call("a[]", tuple(Numeral(int(digit), at) for digit in short[1]), at))
        if line := _SHORT_LINE.fullmatch(name):
            return self.part(Call(line[1], (Numeral(int(line[2]), at),), at))
        if not _is_word(name):
            if self.scope.roots:
                advice = "Ask for its letters, S, a cell such as a[1,2], or a number in the language of claims"
                raise self.error(f"{name} is not in the grid. {advice}", at)
            known = ["a11", *filter(_is_word, TABLE), *CALLED]
            guess = str(unknown_name("name", name, known)).partition(" Choose")[0]
            raise self.error(f"{guess} claim --list shows the language.", at)
        is_of_the_body = any(map(_is_property, TABLE.get(name, ())))
        return self.part(Call(name, (Word("a", at),) if is_of_the_body else (), at))

    def shorthand(self, call: Call) -> _Part:
        meaning, only_3x3 = SHORTHANDS[call.name, len(call.args)]
        try:
            if only_3x3:
                require_3x3(self.scope, call.name)
        except OneShapeError as error:
            raise OneShapeError(pointed(str(error), self.text, call.at)) from None
        return self.part(_filled_in(_parsed(meaning), call.args, call.at))

    def product(self, parts: Sequence[_Part], at: int) -> _Part:
        """Numbers at the start are multiplied at once. From a body or a position on, it goes factor by factor."""
        count = next((place for place, part in enumerate(parts) if part.term.sort is not Sort.NUMBER), len(parts))
        start = self.apply("*", parts[:count], at) if count > 1 else parts[0]
        rest = parts[max(count, 1) :]
        limits.NESTING.require(len(rest))
        return reduce(lambda left, right: self.apply("*", [left, right], at), rest, start)

    def wrapped(self, place: _Part, modulus: _Part) -> _Part:
        """Positions wrap round the body anyway, so ``mod n`` may be written, and is dropped."""
        if constant(modulus.term, self.scope.domain) != self.scope.domain.shape.order:
            raise OneShapeError(pointed("positions wrap round the body: write mod n", self.text, modulus.at))
        return place

    def call(self, call: Call) -> _Part:
        name, at = call.name, call.at
        parts = [self.part(arg) for arg in call.args]
        if name == "*":
            return self.product(parts, at)
        if name == "sum" and all(part.term.sort is Sort.NUMBER for part in parts):
            return parts[0] if len(parts) == 1 else self.apply("+", parts, at)
        if name == "mod" and parts[0].term.sort is Sort.PLACE:
            return self.wrapped(*parts)
        found = self.apply(name, parts, at)
        if name in _NAMED_CELLS or (name == "opposite" and applies(parts[0].term, CONTENT.name)):
            return self.apply(CONTENT.name, [found], at)
        return found

    def part(self, syntax: Syntax) -> _Part:
        match syntax:
            case Numeral(value, at):
                return _Part(Number(value), at)
            case Word():
                return self.word(syntax)
            case Call(name, _, at) if self.scope.is_value and name not in _IN_A_VALUE:
                raise self.error("a value is made of numbers, letters, + - * / ^ and sqrt", at)
            case Call(name, args) if (name, len(args)) in SHORTHANDS:
                return self.shorthand(syntax)
            case Call("^", (Word() as base, exponent), at) if not self.text[:at].rstrip().endswith(")"):
                *others, last = self.factors(base)  # in xy^2, only y is raised
                raised = self.call(Call("^", (last, exponent), at))
                return self.product([*map(self.part, others), raised], base.at) if others else raised
        return self.call(syntax)


def read_term(syntax: Syntax, text: str, scope: Scope, sort: Sort) -> Term:
    """The term of this sort that the syntax of a text stands for. An error points at its place in the text."""
    reader = _Reader(scope, text)
    return reader.expect(reader.part(syntax), sort)


def read_statement(text: str, domain: Domain) -> Statement:
    """The statement that a text makes about a domain.

    >>> from magic_algebra import Shape
    >>> print(read_statement("2P = W + Y", Domain(Shape(3))).formula)
    2*a[1,1] = a[2,3] + a[3,2]
    """
    return Statement(domain, read_term(parse(text), text, Scope(domain), Sort.TRUTH))
