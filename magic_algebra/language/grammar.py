"""The one grammar for grid cells and claims."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, cast

from magic_algebra.core import limits
from magic_algebra.core.digits import require_short_numerals
from magic_algebra.core.errors import InputError, clip
from magic_algebra.language.functions import CALLED
from magic_algebra.language.hints import advice_on
from magic_algebra.language.syntax import Call, Numeral, Syntax, Word, parts_of, pointed

if TYPE_CHECKING:
    from lark import Lark, Token

__all__ = ["parse"]

# A bracket after the name of a function is a call. After a letter or two it is a product, as in n(n+1).
_GRAMMAR = r"""
?claim: either | either ("implies" | "=>" | "->") claim -> implies | either "iff" either -> iff
      | "if" either ","? "then" claim -> implies
?either: both ("or" both)*
?both: negation ("and" negation)*
?negation: relation | "not" negation -> denial
?relation: value | value _compared+ | value _compared _MODULO sum ")" -> congruence
         | value "divides" value -> divides
         | sum "is" NAME -> has | sum "is" "not" NAME -> lacks
_compared: COMPARISON value
?value: sum | sum "mod" sum -> mod
?sum: product (SIGN product)*
?product: signed (TIMES signed | adjacent)*
?signed: power | SIGN signed -> sign
?power: base | base POWER signed -> raised
?adjacent: atom | atom POWER signed -> raised
?base: atom | NUMBER -> number
?atom: plain | plain place -> entry | "(" value ("," value)+ ")" -> vector
?plain: NAME -> name | "(" claim ")"
      | FUNCTION claim ("," claim)* ")" -> call | FUNCTION claim names (names | condition)* ")" -> binder
place: "[" coordinate ("," coordinate)* "]"
?coordinate: sum | sum "mod" product -> mod
names: "for" index ("," index)*
index: NAME ("in" sum (".." sum)?)?
condition: "if" claim

FUNCTION.3: /(%s)\s*\(/
_MODULO.3: /\(\s*mod\b/
NAME: /%s|[^\W\d_]+(_?\d+)?/
NUMBER: /\d+(\.\d+)?|\.\d+/
COMPARISON: /<=|>=|!=|<>|==|=(?!>)|[<>]/
SIGN: /[+]|-(?!>)/
POWER.2: "^" | "**" | ".^"
TIMES: "*" | "/"
%%ignore /\s+/
""" % ("|".join(CALLED), "|".join(name for name in CALLED if "-" in name))  # noqa: UP031 (the grammar is full of braces and bars)

_WORD_AND_BRACKET = re.compile(r"([^\W\d_]{3,}|ln)\s*\((?!\s*mod\b)")
_MOD_IN_AN_INDEX = re.compile(r"\[[^]]*\bmod\b[^],]*$")


def _start(token: Token) -> int:
    return token.start_pos or 0


def _operands(parts: Sequence[Syntax | Token], inverses: Mapping[str, str]) -> Iterator[Syntax]:
    """The operands of a sum or product. One that follows a minus or a slash goes under that function."""
    inverse = None
    for part in parts:
        if isinstance(part, str):
            inverse = inverses.get(part)
            continue
        yield part if inverse is None else Call(inverse, (part,), part.at)
        inverse = None


def _is_fraction(tree: Call) -> bool:
    """Is it a numeral over a numeral, as a decimal is?"""
    match tree:
        case Call("*", (Numeral(), Call("/", (Numeral(),)))):
            return True
    return False


def _compared(left: Syntax, sign: Token, right: Syntax) -> Call:
    return Call({"==": "=", "<>": "!="}.get(sign, str(sign)), (left, right), _start(sign))


class _Builder:
    """Turns each of lark's rules, by its name, into syntax."""

    def number(self, parts: tuple[Token]) -> Syntax:
        (token,) = parts
        require_short_numerals(token)
        value, at = Fraction(str(token)), _start(token)
        top, bottom = Numeral(value.numerator, at), Numeral(value.denominator, at)
        return top if value.denominator == 1 else Call("*", (top, Call("/", (bottom,), at)), at)

    def name(self, parts: tuple[Token]) -> Syntax:
        return Word(str(parts[0]), _start(parts[0]))

    def place(self, indices: Sequence[Syntax]) -> Syntax:
        return _joined("a[]", indices)

    def entry(self, parts: tuple[Syntax, Call]) -> Syntax:
        body, place = parts
        place = Call(place.name, place.args, body.at)
        return place if body == Word("a", body.at) else Call("[]", (body, place), body.at)

    def index(self, parts: tuple[Token, *tuple[Syntax, ...]]) -> Call:
        name, *source = parts
        return Call("in", (self.name((name,)), *source), _start(name))

    def names(self, indices: Sequence[Call]) -> Syntax:
        """In ``for i, j in 2..4``, both run over 2..4."""
        clauses: list[Call] = []
        for index in reversed(indices):
            shared = clauses[0].args[1:] if clauses and len(index.args) == 1 else ()
            clauses.insert(0, Call("in", (*index.args, *shared), index.at))
        return _joined("for", clauses)

    def condition(self, parts: Sequence[Syntax]) -> Syntax:
        return _joined("if", parts)

    def binder(self, parts: tuple[Token, Syntax, *tuple[Call, ...]]) -> Syntax:
        opening, inner, *groups = parts
        clauses = (clause for group in groups for clause in (group.args if group.name == "for" else [group]))
        return Call("for", (self.call((opening, inner)), *clauses), _start(opening))

    def divides(self, parts: Sequence[Syntax]) -> Syntax:
        return _joined("divides", parts)

    def call(self, parts: tuple[Token, *tuple[Syntax, ...]]) -> Syntax:
        opening, *args = parts
        return Call(opening.removesuffix("(").strip(), tuple(args), _start(opening))

    def has(self, parts: tuple[Syntax, Token]) -> Syntax:
        return Call(str(parts[1]), (parts[0],), _start(parts[1]))

    def lacks(self, parts: tuple[Syntax, Token]) -> Syntax:
        return Call("not", (self.has(parts),), parts[0].at)

    def sign(self, parts: tuple[Token, Syntax]) -> Syntax:
        sign, operand = parts
        if sign == "+":
            return operand
        if isinstance(operand, Call) and _is_fraction(operand):  # so that -0.5 is printed as -1/2
            top, divisor = operand.args
            return Call("*", (Call("-", (top,), _start(sign)), divisor), _start(sign))
        return Call("-", (operand,), _start(sign))

    def raised(self, parts: tuple[Syntax, Token, Syntax]) -> Syntax:
        base, sign, exponent = parts
        return Call(".^" if sign == ".^" else "^", (base, exponent), _start(sign))

    def sum(self, parts: tuple[Syntax, *tuple[Syntax | Token, ...]]) -> Syntax:
        return Call("+", tuple(_operands(parts, {"-": "-"})), parts[0].at)

    def product(self, parts: tuple[Syntax, *tuple[Syntax | Token, ...]]) -> Syntax:
        return Call("*", tuple(_operands(parts, {"/": "/"})), parts[0].at)

    def relation(self, parts: Sequence[Syntax | Token]) -> Syntax:
        sides, signs = cast("Sequence[Syntax]", parts[::2]), cast("Sequence[Token]", parts[1::2])
        pairs = tuple(map(_compared, sides, signs, sides[1:]))
        return pairs[0] if len(pairs) == 1 else Call("and", pairs, pairs[0].at)

    def congruence(self, parts: tuple[Syntax, Token, Syntax, Syntax]) -> Syntax:
        left, sign, right, modulus = parts
        return _compared(self.mod([left, modulus]), sign, self.mod([right, modulus]))

    def mod(self, parts: Sequence[Syntax]) -> Syntax:
        return _joined("mod", parts)

    def vector(self, parts: Sequence[Syntax]) -> Syntax:
        return _joined("()", parts)

    def denial(self, parts: Sequence[Syntax]) -> Syntax:
        return _joined("not", parts)

    def both(self, parts: Sequence[Syntax]) -> Syntax:
        return _joined("and", parts)

    def either(self, parts: Sequence[Syntax]) -> Syntax:
        return _joined("or", parts)

    def implies(self, parts: Sequence[Syntax]) -> Syntax:
        return _joined("implies", parts)

    def iff(self, parts: Sequence[Syntax]) -> Syntax:
        return _joined("iff", parts)


def _joined(name: str, parts: Sequence[Syntax]) -> Call:
    return Call(name, tuple(parts), parts[0].at)


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark(_GRAMMAR, start="claim", parser="lalr", lexer="basic", transformer=_Builder())


def _is_plain_cell(call: Call) -> bool:
    return call.name == "a[]" and all(isinstance(index, Numeral) for index in call.args)


def _depth(tree: Syntax) -> int:
    """How deep the operators go. The brackets of a cell such as a[1,2] do not count."""
    level, depth = [tree], -1
    while level:
        level = [arg for part in level if isinstance(part, Call) and not _is_plain_cell(part) for arg in part.args]
        depth += 1
    return depth


def _refuse_false_calls(tree: Syntax, text: str) -> None:
    """A word before a bracket, as in ``max(x)`` or ``sin(x)``, would else be multiplied by it."""
    for part in parts_of(tree):
        if isinstance(part, Word) and _WORD_AND_BRACKET.match(text, part.at):
            advice = advice_on(part.name) or f". For a product, write {part.name}*(...)"
            raise InputError(pointed(f"there is no function {part.name}(...) here{advice}", text, part.at))


def parse(text: str, longest: limits.Limit = limits.TEXT_LENGTH) -> Syntax:
    """The syntax of text that has been through ``plain_text``. An error points at the place.

    >>> parse("2x")
    Call(name='*', args=(Numeral(value=2, at=0), Word(name='x', at=1)), at=0)
    """
    from lark import UnexpectedInput

    longest.require(len(text))
    depth = 0
    for bracket in re.findall(r"[()[\]]", text):
        depth += 1 if bracket in "([" else -1
        limits.NESTING.require(depth)
    if not text.strip():
        raise InputError("there is nothing to read: the text is empty")
    try:
        tree = cast("Syntax", _parser().parse(text))
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        if token is not None and token.type == "$END":
            missing = "a closing bracket" if depth > 0 else "a number or a name"
            raise InputError(
                pointed(f"the text ends where {missing} should follow", text, len(text.rstrip()))
            ) from None
        at = error.pos_in_stream or 0
        unexpected = str(token) if token else text[at : at + 1]
        advice = advice_on(unexpected)
        if unexpected in ("+", "-") and _MOD_IN_AN_INDEX.search(text[:at]):
            advice = f". In an index, write (i mod n) {unexpected} 1 or i mod (n {unexpected} 1)"
        raise InputError(pointed(f"did not expect {clip(unexpected)} here{advice}", text, at)) from None
    limits.NESTING.require(_depth(tree) - 2)
    _refuse_false_calls(tree, text)
    return tree
