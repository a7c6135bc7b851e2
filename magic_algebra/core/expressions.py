"""The syntax tree of cells and claims. It is data: nothing in it is ever executed."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from magic_algebra.core import limits
from magic_algebra.core.errors import InputError
from magic_algebra.core.forms import Rational
from magic_algebra.core.shapes import cell_name

__all__ = ["COMPARISONS", "Node", "deep_recursion", "number", "pointed"]

COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
_LEVELS = {"implies": 1, "iff": 1, "or": 2, "and": 3, "not": 4, "mod": 6, "+": 7, "*": 8, "neg": 8, "^": 9, ".^": 9}
_LEVELS |= dict.fromkeys(COMPARISONS, 5)
_ATOM = 10


@dataclass(frozen=True)
class Node:
    """An operator with its operands.

    Leaves are ``number`` (with ``value``), ``name`` (with ``name``) and ``cell`` (with ``cell``). A ``call``
    has a ``name`` and operands. Sums and products hold any number of operands, in which ``neg`` stands for
    subtraction and ``over`` for division. ``at`` is the place in the text. A cell that depends on the shape, such
    as the centre, is written by its ``label``.
    """

    op: str
    args: tuple[Node, ...] = ()
    name: str = ""
    value: Rational = 0
    cell: tuple[int, ...] = ()
    at: int = field(default=0, compare=False)
    label: str = field(default="", compare=False)

    def walk(self) -> Iterator[Node]:
        """This node and all below it."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.args))

    def _within(self, level: int) -> str:
        simple = self.op != "number" or (self.value.denominator == 1 and self.value >= 0)
        own = _LEVELS.get(self.op, _ATOM) if simple else _LEVELS["*"]
        return self._text() if own >= level else f"({self._text()})"

    def _text(self) -> str:
        level = _LEVELS.get(self.op, _ATOM)
        match self.op:
            case _ if self.label:
                return self.label
            case "number":
                return str(self.value)
            case "name":
                return self.name
            case "cell":
                return cell_name(self.cell)
            case "call" | "tuple":
                return f"{self.name}({', '.join([arg._text() for arg in self.args])})"
            case "neg":
                return "-" + self.args[0]._within(level + (self.args[0].op == "neg"))
            case "not":
                return "not " + self.args[0]._within(level)
        level += self.op == "mod"  # it binds less than a sum, which few would guess
        text = self.args[0]._within(level + (self.op not in ("+", "*")))
        for arg in self.args[1:]:
            if (self.op, arg.op) in (("+", "neg"), ("*", "over")):
                text += (" - " if arg.op == "neg" else "/") + arg.args[0]._within(level + 1)
            else:
                text += (self.op if self.op in ("*", "^", ".^") else f" {self.op} ") + arg._within(level + 1)
        return text

    def __str__(self) -> str:
        return self._text()


def number(value: Rational, at: int = 0) -> Node:
    """The leaf for a number."""
    return Node("number", value=value, at=at)


def pointed(message: str, text: str, at: int) -> InputError:
    """An error that points at a place in the text."""
    first = max(0, at - 40)
    shown = "".join(c if c.isprintable() else " " for c in text[first : first + 72])
    return InputError(f"{message}\n  {shown}\n  {' ' * (at - first)}^")


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Room on the stack for walking a tree that is as deep as the limit allows."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(before + 30 * limits.NESTING.most)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
