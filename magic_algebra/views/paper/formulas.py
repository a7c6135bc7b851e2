"""A formula as it is printed: a row of signs, of which some are stacked, raised or lowered. It has no value."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

__all__ = [
    "CHARACTER_EMS",
    "GAP",
    "Atom",
    "Bracketed",
    "Formula",
    "Node",
    "Root",
    "Scripted",
    "Stacked",
    "ems",
    "is_tall",
]

CHARACTER_EMS = 0.5
_LETTER_EMS = 0.75
_OPERATOR_EMS = 1.25
_SCRIPT_SCALE = 0.7


@dataclass(frozen=True)
class Atom:
    """Letters and short names are italic, words upright. An operator has space around it, and a mark has none."""

    role: Literal["number", "letter", "name", "word", "operator", "mark", "gap"]
    text: str


@dataclass(frozen=True)
class Stacked:
    """A fraction."""

    above: Formula
    below: Formula


@dataclass(frozen=True)
class Scripted:
    """Something with a subscript, an exponent, or both."""

    base: Node
    lowered: Formula = ()
    raised: Formula = ()


@dataclass(frozen=True)
class Root:
    """A square root."""

    inside: Formula


@dataclass(frozen=True)
class Bracketed:
    """Round brackets, which grow with a fraction inside. Those around much are marks, so that a line may end there."""

    inside: Formula


Node: TypeAlias = Atom | Stacked | Scripted | Root | Bracketed
Formula: TypeAlias = tuple[Node, ...]

GAP = Atom("gap", " ")


def _is_tall(node: Node) -> bool:
    match node:
        case Scripted(base):
            return _is_tall(base)
        case Root(inside) | Bracketed(inside):
            return is_tall(inside)
    return isinstance(node, Stacked)


def is_tall(formula: Formula) -> bool:
    """Does it hold a stacked fraction?"""
    return any(map(_is_tall, formula))


def _ems(node: Node) -> float:
    match node:
        case Atom(role, text):
            if text == "−" and role == "mark":
                return _LETTER_EMS
            return {"operator": _OPERATOR_EMS, "letter": _LETTER_EMS}.get(role, CHARACTER_EMS * len(text))
        case Stacked(above, below):
            return max(ems(above), ems(below)) + CHARACTER_EMS
        case Scripted(base, lowered, raised):
            return _ems(base) + _SCRIPT_SCALE * max(ems(lowered), ems(raised))
        case Root(inside) | Bracketed(inside):
            return ems(inside) + _OPERATOR_EMS


def ems(formula: Formula) -> float:
    """About how wide it is, in units of the font's size."""
    return sum(map(_ems, formula))
