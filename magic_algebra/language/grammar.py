"""The one grammar for grid cells and claims."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Any

from magic_algebra.core import limits
from magic_algebra.core.digits import require_short_numerals
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.expressions import Node, number, pointed
from magic_algebra.core.forms import ratio

__all__ = ["FUNCTIONS", "parse", "plain_text"]

# A bracket after one of these names is a call. After a letter or two it is a product, as in n(n+1).
FUNCTIONS = (
    *("sqrt", "abs", "sum", "row", "column", "col", "diagonal", "det", "trace", "inverse", "transpose", "entrywise"),
    *("pos", "opposite", "step", "block", "even", "odd", "normal", "distinct", "bimagic"),
    *("semimagic", "magic", "associative", "pandiagonal", "perfect", "nasik", "most-perfect"),
)
_GRAMMAR = r"""
?claim: either | either ("implies" | "=>" | "->") claim -> implies | either "iff" either -> iff
?either: both ("or" both)*
?both: negation ("and" negation)*
?negation: relation | "not" negation -> denial
?relation: value | value _compared+ | value _compared _MODULO sum ")" -> congruence
         | sum "is" NAME -> has | sum "is" "not" NAME -> lacks
_compared: COMPARISON value
?value: sum | sum "mod" sum -> mod
?sum: product (SIGN product)*
?product: signed (TIMES signed | adjacent)*
?signed: power | SIGN signed -> sign
?power: base | base POWER signed -> raised
?adjacent: atom | atom POWER signed -> raised
?base: atom | NUMBER -> number
?atom: NAME -> name | CELL -> cell | "(" claim ")" | "(" value ("," value)+ ")" -> vector
     | FUNCTION claim ("," claim)* ")" -> call

FUNCTION.3: /(%s)\s*\(/
_MODULO.3: /\(\s*mod\b/
CELL.2: /a\s*\[\s*\d+(\s*,\s*\d+)*\s*\]/
NAME: /most-perfect|[^\W\d_]+(_?\d+)?/
NUMBER: /\d+(\.\d+)?|\.\d+/
COMPARISON: /<=|>=|!=|<>|==|=(?!>)|[<>]/
SIGN: /[+]|-(?!>)/
POWER.2: "^" | "**" | ".^"
TIMES: "*" | "/"
%%ignore /\s+/
""" % "|".join(FUNCTIONS)  # noqa: UP031 (the grammar is full of braces and bars)

_WORD_AND_BRACKET = re.compile(r"([^\W\d_]{3,}|ln)\s*\((?!\s*mod\b)")
_LOOK_ALIKES = str.maketrans(
    {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
    | dict.fromkeys("−–—‐‑‒﹣", "-")
    | dict.fromkeys("×·⋅∗∙", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", "")
    | {"≠": "!=", "≤": "<=", "≥": ">=", "⇒": " implies ", "→": " implies ", "⇔": " iff "}
    | {"∧": " and ", "∨": " or ", "¬": " not ", "’": "'"}
    | dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True))
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


def plain_text(text: str) -> str:
    """The text with typographic signs replaced by those on a keyboard."""
    if text.isascii():
        return text
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", lambda raised: "^" + raised[0].translate(_RAISED), text.translate(_LOOK_ALIKES))
    return re.sub(r"√\s*(\w+)", r"sqrt(\1)", text).replace("√", "sqrt")


def _chain(parts: list[Any], marks: dict[str, str]) -> Iterator[Node]:
    """The operands of a sum or product, those after a minus or a slash wrapped."""
    mark = ""
    for part in parts:
        if isinstance(part, Node):
            yield Node(mark, (part,), at=part.at) if mark else part
        mark = "" if isinstance(part, Node) else marks.get(part, "")


class _Builder:
    """Turns lark's rules into nodes."""

    def number(self, parts: list[Any]) -> Node:
        require_short_numerals(parts[0])
        return number(ratio(Fraction(str(parts[0]))), parts[0].start_pos)

    def name(self, parts: list[Any]) -> Node:
        return Node("name", name=str(parts[0]), at=parts[0].start_pos)

    def cell(self, parts: list[Any]) -> Node:
        return Node("cell", cell=tuple(int(x[:30]) - 1 for x in re.findall(r"\d+", parts[0])), at=parts[0].start_pos)

    def call(self, parts: list[Any]) -> Node:
        return Node("call", tuple(parts[1:]), name=parts[0][:-1].strip(), at=parts[0].start_pos)

    def has(self, parts: list[Any]) -> Node:
        return Node("call", (parts[0],), name=str(parts[1]), at=parts[1].start_pos)

    def lacks(self, parts: list[Any]) -> Node:
        return Node("not", (self.has(parts),), at=parts[0].at)

    def sign(self, parts: list[Any]) -> Node:
        return Node("neg", (parts[1],), at=parts[0].start_pos) if parts[0] == "-" else parts[1]

    def raised(self, parts: list[Any]) -> Node:
        return Node(".^" if parts[1] == ".^" else "^", (parts[0], parts[2]), at=parts[1].start_pos)

    def sum(self, parts: list[Any]) -> Node:
        return Node("+", tuple(_chain(parts, {"-": "neg"})), at=parts[0].at)

    def product(self, parts: list[Any]) -> Node:
        return Node("*", tuple(_chain(parts, {"/": "over"})), at=parts[0].at)

    def relation(self, parts: list[Any]) -> Node:
        pairs = [
            Node(
                {"==": "=", "<>": "!="}.get(parts[i], str(parts[i])),
                (parts[i - 1], parts[i + 1]),
                at=parts[i].start_pos,
            )
            for i in range(1, len(parts), 2)
        ]
        return pairs[0] if len(pairs) == 1 else Node("and", tuple(pairs), at=pairs[0].at)

    def congruence(self, parts: list[Any]) -> Node:
        left, right = (Node("mod", (side, parts[3]), at=side.at) for side in parts[:3:2])
        return self.relation([left, parts[1], right])

    @staticmethod
    def _joining(op: str) -> Any:
        return lambda _self, parts: Node(op, tuple(parts), at=parts[0].at)

    implies, iff, mod, vector = _joining("implies"), _joining("iff"), _joining("mod"), _joining("tuple")
    either, both, denial = _joining("or"), _joining("and"), _joining("not")


@cache
def _parser() -> Any:
    from lark import Lark

    return Lark(_GRAMMAR, start="claim", parser="lalr", lexer="basic", transformer=_Builder())


def _depth(tree: Node) -> int:
    level, depth = [tree], -1
    while level:
        level, depth = [arg for node in level for arg in node.args], depth + 1
    return depth


def _refuse_false_calls(tree: Node, text: str) -> None:
    """A word before a bracket, as in ``max(x)`` or ``sin(x)``, would else be multiplied by it."""
    for node in tree.walk():
        if node.op == "name" and _WORD_AND_BRACKET.match(text, node.at):
            raise pointed(
                f"there is no function {node.name}(...) here. For a product, write {node.name}*(...)", text, node.at
            )


def parse(text: str, longest: limits.Limit = limits.TEXT_LENGTH) -> Node:
    """The syntax tree of text that has been through ``plain_text``. An error points at the place.

    >>> print(parse("2x - 1/2 = 3(y+1)"))
    2*x - 1/2 = 3*(y + 1)
    """
    from lark import UnexpectedInput

    longest.require(len(text))
    depth = 0
    for bracket in re.findall(r"[()]", text):
        depth += 1 if bracket == "(" else -1
        limits.NESTING.require(depth)
    if not text.strip():
        raise InputError("there is nothing to read: the text is empty")
    try:
        tree: Node = _parser().parse(text)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        if token is not None and token.type == "$END":
            missing = "a closing bracket" if depth > 0 else "a number or a name"
            raise pointed(f"the text ends where {missing} should follow", text, len(text.rstrip())) from None
        at = error.pos_in_stream or 0
        raise pointed(f"did not expect {clip(str(token) if token else text[at : at + 1])} here", text, at) from None
    limits.NESTING.require(_depth(tree) - 2)
    _refuse_false_calls(tree, text)
    return tree
