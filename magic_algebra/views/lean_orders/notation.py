"""Indices, tests and terms as a theorem states them. Lean must read each as exactly the value of its data."""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from magic_algebra.views.lean_orders.syntax import (
    Both,
    Cast,
    Cell,
    Choice,
    Comparison,
    Denial,
    Either,
    Given,
    Index,
    IndexOperation,
    LineSum,
    Negated,
    Numeral,
    Operation,
    Operator,
    Opposite,
    Power,
    Sign,
    Sum,
    Term,
    Test,
    Variable,
    Whole,
)

__all__ = ["Level", "Text", "chained", "compared", "index_text", "term_text", "text_of_test", "theorem_text"]


class Level(IntEnum):
    """How tightly Lean's notations bind, loosest first."""

    ARROW = auto()
    OR = auto()
    AND = auto()
    RELATION = auto()
    SUM = auto()
    PRODUCT = auto()
    POWER = auto()
    APPLICATION = auto()
    ATOM = auto()


class Text(NamedTuple):
    """Some Lean. Unless it ``is_typed``, it holds numerals only, which Lean would take for natural numbers."""

    words: str
    level: Level = Level.ATOM
    is_typed: bool = True

    def within(self, level: int) -> str:
        """In brackets, unless it binds this tightly."""
        return self.words if self.level >= level else f"({self.words})"

    def typed(self, sort: str) -> str:
        """With its type, if Lean could not tell that."""
        return self.words if self.is_typed else f"({self.words} : {sort})"


def chained(left: Text, joint: str, right: Text, level: Level) -> Text:
    """Two propositions and a connective, which binds to the right."""
    return Text(f"{left.within(level + 1)} {joint} {right.within(level)}", level)


def compared(left: Text, relation: str, right: Text, sort: str) -> Text:
    """Two numbers and a relation."""
    return Text(f"{left.words if right.is_typed else left.typed(sort)} {relation} {right.words}", Level.RELATION)


def _applied(name: str, *args: Text) -> Text:
    return Text(" ".join([name, *(arg.within(Level.ATOM) for arg in args)]), Level.APPLICATION)


def _negative(x: Text) -> Text:
    return Text(f"-{x.within(Level.POWER)}", Level.SUM, x.is_typed)


def _joined(operator: Operator, left: Text, right: Text) -> Text:
    is_typed = left.is_typed or right.is_typed
    if operator in (Operator.MIN, Operator.MAX):
        return _applied(operator.value, left if is_typed else Text(left.typed("Int")), right)
    level = Level.SUM if operator in (Operator.ADD, Operator.SUB) else Level.PRODUCT
    return Text(f"{left.within(level)} {operator.value} {right.within(level + 1)}", level, is_typed)


def index_text(index: Index) -> Text:
    """An index, as an ``Int``."""
    match index:
        case Whole(value):
            return Text(str(value), is_typed=False)
        case Variable(_, name):
            return Text(name)
        case Opposite(x):
            return _negative(index_text(x))
        case IndexOperation(operator, left, right):
            if operator is Operator.MAX and right == Opposite(left):
                return _applied("abs", index_text(left))
            return _joined(operator, index_text(left), index_text(right))


def text_of_test(test: Test) -> Text:
    """A test, as a proposition."""
    match test:
        case Comparison(relation, left, right):
            return compared(index_text(left), relation, index_text(right), "Int")
        case Denial(denied):
            return Text(f"¬ {text_of_test(denied).within(Level.ATOM)}", Level.RELATION)
        case Both(p, q):
            return chained(text_of_test(p), "∧", text_of_test(q), Level.AND)
        case Either(p, q):
            return chained(text_of_test(p), "∨", text_of_test(q), Level.OR)


def _atom_text(term: Numeral | Cast | LineSum | Cell | Sign) -> Text:
    match term:
        case Numeral(value):
            return Text(str(value), is_typed=False)
        case Cast(index):
            whole = index.name if isinstance(index, Variable) else f"({index_text(index).words} : Int)"
            return Text(f"({whole} : Rat)")
        case LineSum():
            return Text("S")
        case Cell(row, column):
            return _applied("a", index_text(row), index_text(column))
        case Sign(exponent):
            times = index_text(exponent)
            return Text(
                f"(-1 : Rat) ^ {times.within(Level.ATOM) if times.is_typed else times.typed('Int')}", Level.POWER
            )


def _unbracketed(term: Term) -> str:
    """Where nothing follows it, a sum or a choice needs no brackets."""
    if isinstance(term, Sum):
        first, last = index_text(term.span.first).words, index_text(term.span.last).words
        return f"∑ {term.span.variable.name} from {first} to {last}, {_unbracketed(term.addend)}"
    if isinstance(term, Choice):
        yes, no = term_text(term.yes).typed("Rat"), term_text(term.no).words
        return f"if {text_of_test(term.test).words} then {yes} else {no}"
    return term_text(term).words


def term_text(term: Term) -> Text:
    """A term, as a ``Rat``."""
    match term:
        case Negated(x):
            return _negative(term_text(x))
        case Operation(operator, left, right):
            return _joined(operator, term_text(left), term_text(right))
        case Power(base, times):
            text = term_text(base)
            return Text(
                f"{text.within(Level.APPLICATION) if text.is_typed else text.typed('Rat')} ^ {times}", Level.POWER
            )
        case Choice() | Sum():
            return Text(f"({_unbracketed(term)})")
        case Given():
            raise ValueError("only a proof gives a value to a variable")
    return _atom_text(term)


def theorem_text(name: str, head: Iterable[str], goal: str, tactics: Iterable[str]) -> str:
    """A theorem with its variables and hypotheses in the ``head``, and its proof."""
    statement = [f"theorem {name}", *(f"    {line}" for line in head), f"    : {goal} := by"]
    return "\n".join([*statement, *(f"  {tactic}" for tactic in tactics), ""])
