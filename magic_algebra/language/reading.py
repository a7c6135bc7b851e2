"""From syntax to typed terms: what each word means, and whether the parts fit together."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, reduce

from magic_algebra.core import limits
from magic_algebra.core.errors import InputError, unknown_name
from magic_algebra.language.binders import Binder
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import constant
from magic_algebra.language.functions import BINDERS, CALLED, SHORTHANDS, TABLE
from magic_algebra.language.functions.cells import CONTENT, require_3x3
from magic_algebra.language.grammar import parse
from magic_algebra.language.hints import advice_on
from magic_algebra.language.membership import numeral
from magic_algebra.language.parts import Assembler, Part
from magic_algebra.language.scopes import OneShapeError, Scope
from magic_algebra.language.statements import Statement
from magic_algebra.language.syntax import Call, Numeral, Syntax, Word, deep_recursion
from magic_algebra.language.terms import Function, Letter, Number, Sort, Term, applies
from magic_algebra.language.typography import plain_text
from magic_algebra.language.unknowns import FURTHER_BODIES, PARAMETERS

__all__ = ["OPEN_ORDER", "read_open", "read_statement", "read_term", "read_text"]

OPEN_ORDER = 4  # where a claim about every order is read: each kind is defined there
_LETTER = re.compile(r"[^\W\d_](?:_?\d+)?")
_SHORT_CELL = re.compile(r"([abc])_?(\d{2,})")
_SHORT_LINE = re.compile(r"(row|column|col)_?(\d{1,9})")
_SHORT_NAMES = re.compile(r"[PQRUMWXYZCESn]|a\d\d+")
_IN_A_VALUE = ("+", "-", "*", "/", "^", "sqrt")
_NAMED_CELLS = ("a[]", "centre")
# The binders that may be given a list instead, as in sum(a11, a12), though the table has no such function.
_OF_SEVERAL = {"sum": Sort.NUMBER, "product": Sort.NUMBER, "all": Sort.TRUTH, "any": Sort.TRUTH}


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


def _is_word(name: str) -> bool:
    """Does the language give this name a meaning when it stands alone?"""
    return (name, 0) in SHORTHANDS or any(not f.takes or _is_property(f) for f in TABLE.get(name, ()))


def _is_property(function: Function) -> bool:
    return function.takes == (Sort.BODY,) and function.gives is Sort.TRUTH


def _is_taken(name: str) -> bool:
    """May a binder not use this name? It may use b and c, as for a row and a column."""
    has_a_number = _SHORT_CELL.fullmatch(name) or _SHORT_LINE.fullmatch(name)
    return bool(has_a_number) or (_is_word(name) and name not in FURTHER_BODIES)


class _Reader(Assembler):
    def is_letter(self, name: str) -> bool:
        return self.scope.is_value or name in self.scope.letters or (self.scope.quantifies and name in PARAMETERS)

    def factors(self, word: Word) -> list[Word]:
        """The letters of a word that is their product, such as ``xy``, ``PQ`` or ``nS``; else the word alone."""
        letters = [Word(letter, word.at) for letter in _LETTER.findall(word.name)]
        if word.name in self.bound:
            return [word]
        if self.scope.is_value or all(x.name in self.scope.letters for x in letters):
            return letters
        if not _is_word(word.name) and all(
            x.name in self.bound or self.is_letter(x.name) or _SHORT_NAMES.fullmatch(x.name) for x in letters
        ):
            return letters
        return [word]

    def short_cell(self, body: str, digits: str, at: int) -> Part:
        shape = self.scope.domain.shape
        if shape.order > 9 and len(digits) != shape.dim:
            raise self.error(f"past order 9, write cells with brackets, like {body}[1,12]", at)
        place = Call("a[]", tuple(Numeral(int(digit), at) for digit in digits), at)
        return self.part(place if body == "a" else Call("[]", (Word(body, at), place), at))

    def unknown(self, word: Word) -> InputError:
        name = word.name
        if self.scope.roots:
            advice = "Ask for its letters, S, a cell such as a[1,2], or a number in the language of claims"
            return self.error(f"{name} is not in the grid. {advice}", word.at)
        if advice := advice_on(name):
            return self.error(f"unknown name '{name}'{advice}", word.at)
        if name in CALLED:
            return self.error(f"{name} needs brackets: {name}(...). claim --list shows the language.", word.at)
        if name in PARAMETERS:
            return self.error(f"only the statement of claim or find can have a parameter {name}", word.at)
        if len(name) == 1 and name.islower():
            advice = f"Bind it, as in all(... for {name}), or use x, y, z or t for any number"
            return self.error(f"unknown name '{name}'. {advice}", word.at)
        known = ["a11", *filter(_is_word, TABLE), *CALLED]
        guess = str(unknown_name("name", name, known)).partition(" Choose")[0]
        return self.error(f"{guess} claim --list shows the language.", word.at)

    def word(self, word: Word) -> Part:
        name, at = word.name, word.at
        if len(factors := self.factors(word)) > 1:
            return self.part(Call("*", tuple(factors), at))
        if name in self.bound:
            return self.bound[name]._replace(at=at)
        if self.is_letter(name):
            return Part(Letter(name), at, degree=1 if self.scope.quantifies else 0)
        if short := _SHORT_CELL.fullmatch(name):
            return self.short_cell(short[1], short[2], at)
        if line := _SHORT_LINE.fullmatch(name):
            return self.part(Call(line[1], (Numeral(int(line[2]), at),), at))
        if not _is_word(name) or (self.scope.roots and name in FURTHER_BODIES):
            raise self.unknown(word)
        is_of_the_body = any(map(_is_property, TABLE.get(name, ())))
        return self.part(Call(name, (Word("a", at),) if is_of_the_body else (), at))

    def shorthand(self, call: Call) -> Part:
        meaning, only_3x3 = SHORTHANDS[call.name, len(call.args)]
        try:
            if only_3x3:
                require_3x3(self.scope, call.name)
        except OneShapeError as error:
            raise self.error(str(error), call.at, OneShapeError) from None
        return self.part(_filled_in(_parsed(meaning), call.args, call.at))

    def product(self, parts: Sequence[Part], at: int) -> Part:
        """Numbers at the start are multiplied at once. From a body or a position on, it goes factor by factor."""
        count = next((place for place, part in enumerate(parts) if part.term.sort is not Sort.NUMBER), len(parts))
        start = self.apply("*", parts[:count], at) if count > 1 else parts[0]
        rest = parts[max(count, 1) :]
        limits.NESTING.require(len(rest))
        return reduce(lambda left, right: self.apply("*", [left, right], at), rest, start)

    def wrapped(self, place: Part, modulus: Part) -> Part:
        """Positions wrap round the body anyway, so ``mod n`` may be written, and is dropped."""
        is_the_order = constant(modulus.term, self.scope.domain) == self.scope.domain.shape.order
        if not (applies(modulus.term, "n") if self.is_open else is_the_order):
            raise self.error("positions wrap round the body: write mod n", modulus.at, OneShapeError)
        return place

    def worked_out(self, index: Part) -> Part:
        """In a binder that is written out, a[4-i,j] becomes a[3,1] and so on."""
        is_fixed = self.bound and not self.is_open and index.term.sort is Sort.NUMBER
        value = constant(index.term, self.scope.domain) if is_fixed else None
        return index if value is None else Part(numeral(value), index.at)

    def call(self, call: Call) -> Part:
        name, at = call.name, call.at
        parts = [self.part(arg) for arg in call.args]
        if name == "*":
            return self.product(parts, at)
        if name in _OF_SEVERAL and all(part.term.sort is _OF_SEVERAL[name] for part in parts):
            return parts[0] if len(parts) == 1 else self.apply(BINDERS[name].joins, parts, at)
        if name == "mod" and parts[0].term.sort is Sort.PLACE:
            return self.wrapped(*parts)
        found = self.apply(name, list(map(self.worked_out, parts)) if name == "a[]" else parts, at)
        if name in _NAMED_CELLS or (name == "opposite" and applies(parts[0].term, CONTENT.name)):
            return self.apply(CONTENT.name, [found], at)
        return found

    def part(self, syntax: Syntax) -> Part:
        match syntax:
            case Numeral(value, at):
                return Part(Number(value), at)
            case Word():
                return self.word(syntax)
            case Call(name, _, at) if self.scope.is_value and name not in _IN_A_VALUE:
                raise self.error("a value is made of numbers, letters, + - * / ^ and sqrt", at)
            case Call("for"):
                return Binder(syntax, _Reader.part, _is_taken).part(self)
            case Call("[]", (Call("pos" | "step" | "block"), _), at):
                raise self.error("a position is not taken apart. Use the cells, as in any(a[1,j] = 1 for j)", at)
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


def read_open(syntax: Syntax, text: str, scope: Scope) -> Term:
    """The same for a formula about every order: no binder is written out, and only the sorts are checked."""
    reader = _Reader(scope, text, is_open=True)
    return reader.expect(reader.part(syntax), Sort.TRUTH)


def read_text(text: str, scope: Scope, sort: Sort) -> Term:
    """The same for a text as it was typed."""
    limits.TEXT_LENGTH.require(len(text))
    text = plain_text(text).strip()
    with deep_recursion():
        return read_term(parse(text), text, scope, sort)


def read_statement(text: str, domain: Domain) -> Statement:
    """The statement that a text makes about a domain.

    >>> from magic_algebra import Shape
    >>> print(read_statement("2P = W + Y", Domain(Shape(3))).formula)
    2*a[1,1] = a[2,3] + a[3,2]
    """
    return Statement(domain, read_text(text, Scope(domain, quantifies=True), Sort.TRUTH))
