"""Text and formulas in LaTeX, with everything that it would act on escaped."""

import unicodedata
from collections.abc import Iterable

from magic_algebra.formats.markup import GREEK
from magic_algebra.views.paper.formulas import Atom, Bracketed, Formula, Node, Root, Scripted, Stacked, is_tall
from magic_algebra.views.paper.prose import Blank, Piece, breakable, cell_pieces, character_code, pieces

__all__ = ["cell", "escaped", "joined", "prose"]

_SIGNS = {"−": "-", "·": r"\cdot ", "×": r"\times ", "≤": r"\le ", "≥": r"\ge ", "≠": r"\ne ", "→": r"\to "}
_SIGNS |= {"…": r"\dots ", "′": r"{}^{\prime}", " ": r"\ "}
_GREEK = {letter: name for name, letter in GREEK.items()} | {"υ": "upsilon"}
_GREEK |= {letter: _GREEK[letter.lower()].capitalize() for letter in "ΓΔΘΛΞΠΣΦΨΩ"}
_IN_FORMULAS = _SIGNS | {letter: rf"\{name} " for letter, name in _GREEK.items()} | {"ο": "o"}

_IN_TEXT = {sign: rf"\ensuremath{{{name.strip()}}}" for sign, name in _IN_FORMULAS.items() if sign != " "}
_IN_TEXT |= {c: f"\\{c}" for c in "#$%&_{}"} | {c: f"${c}$" for c in "<>|*"}
_IN_TEXT |= {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"$\sim$", "[": "{[}", "]": "{]}", "`": r"\`{}"}
_IN_TEXT |= {'"': r"\texttt{\char34}", "–": r"\textendash{}", "—": r"\textemdash{}"}
_IN_TEXT |= {"‘": "{`}", "’": "{'}", "“": "{``}", "”": "{''}"}
_ACCENTS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"  # those in TeX's own fonts


def _is_latin(character: str) -> bool:
    """Is this a letter such as ä or ß, which LaTeX sets as it stands?"""
    parts = unicodedata.normalize("NFD", character)
    has_accent = len(parts) == 2 and parts[0].isascii() and parts[1] in _ACCENTS and character < "\u0180"
    return has_accent or character in "ßæÆøØœŒłŁ"


def _character(character: str) -> str:
    if character in _IN_TEXT:
        return _IN_TEXT[character]
    return character if " " <= character <= "~" or _is_latin(character) else rf"\mbox{{{character_code(character)}}}"


def escaped(text: str) -> str:
    """Text that LaTeX sets as it is. A long run without a space may break across lines."""
    parts = ("".join(map(_character, part)) for part in breakable(text))
    source = r"\allowbreak{}".join(parts)
    return source.replace("--", "-{}-").replace("--", "-{}-")  # twice, as the pairs in --- overlap


def _atom(atom: Atom) -> str:
    match atom.role:
        case "word":
            return rf"\textnormal{{{escaped(atom.text)}}}"
        case "name":
            return rf"\textit{{{atom.text}}}"
        case "number":
            return atom.text.replace(",", "{,}")
        case "mark" if atom.text in ",;?":
            return f"{{{atom.text}}}"
    return _IN_FORMULAS.get(atom.text, atom.text)


def _node(node: Node) -> str:
    match node:
        case Atom():
            return _atom(node)
        case Stacked(above, below):
            return rf"\dfrac{{{_math(above)}}}{{{_math(below)}}}"
        case Scripted(base, lowered, raised):
            scripts = (f"{sign}{{{_math(script)}}}" for sign, script in (("_", lowered), ("^", raised)) if script)
            return (f"{{{_node(base)}}}" if base == Atom("mark", "′") else _node(base)) + "".join(scripts)
        case Root(inside):
            return rf"\sqrt{{{_math(inside)}}}"
        case Bracketed(inside):
            return rf"\left({_math(inside)}\right)" if is_tall(inside) else f"({_math(inside)})"


def _math(formula: Formula) -> str:
    """After a comma or a word, a minus needs braces to stay the sign of what follows."""
    source = ""
    for node in formula:
        is_at_risk = node == Atom("mark", "−") and source.endswith(("}", "\\ "))
        source += "{-}" if is_at_risk else _node(node)
    return source


def _piece(piece: Piece) -> str:
    if isinstance(piece, Blank):
        return rf"\rule{{0pt}}{{1.6em}}\rule{{{piece.ems}em}}{{.4pt}}"
    return escaped(piece) if isinstance(piece, str) else f"${_math(piece)}$"


def joined(found: Iterable[Piece]) -> str:
    """Text and formulas that have been told apart."""
    return "".join(map(_piece, found))


def prose(text: str) -> str:
    """Text with its formulas."""
    return joined(pieces(text))


def cell(text: str) -> str:
    """The content of a cell in a grid."""
    return joined(cell_pieces(text))
