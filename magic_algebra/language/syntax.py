"""Text as it was parsed, before its words have a meaning. It is data: nothing in it is ever executed."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeAlias

from magic_algebra.core import limits

__all__ = ["Call", "Numeral", "Syntax", "Word", "bound_names", "deep_recursion", "parts_of", "pointed", "words_in"]


@dataclass(frozen=True)
class Numeral:
    """A whole number. Here and below, ``at`` is the place in the text."""

    value: int
    at: int


@dataclass(frozen=True)
class Word:
    """A name that stands alone."""

    name: str
    at: int


@dataclass(frozen=True)
class Call:
    """A function or an operator, by its name in the table, with its operands.

    A binder is a call of ``for``: first the call that it repeats, then an ``in`` for each name, and each ``if``.
    """

    name: str
    args: tuple[Syntax, ...]
    at: int


Syntax: TypeAlias = Numeral | Word | Call


def parts_of(tree: Syntax) -> Iterator[Syntax]:
    """The tree and all below it."""
    waiting = [tree]
    while waiting:
        part = waiting.pop()
        yield part
        if isinstance(part, Call):
            waiting.extend(reversed(part.args))


def words_in(tree: Syntax) -> set[str]:
    """The names of its words and functions."""
    return {part.name for part in parts_of(tree) if not isinstance(part, Numeral)}


def bound_names(tree: Syntax) -> set[str]:
    """The names that its binders bind."""
    clauses = (part for part in parts_of(tree) if isinstance(part, Call) and part.name == "in")
    return {name for clause in clauses for name in words_in(clause.args[0])}


def pointed(message: str, text: str, at: int) -> str:
    """The message, over the text with a mark at a place."""
    first = max(0, at - 40)
    shown = "".join(c if c.isprintable() else " " for c in text[first : first + 72])
    return f"{message}\n  {shown}\n  {' ' * (at - first)}^"


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Room on the stack for walking a tree that is as deep as the limit allows."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(before + 30 * limits.NESTING.most)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
