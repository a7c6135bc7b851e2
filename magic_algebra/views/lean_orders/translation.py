"""The numbers and conditions of a claim as Lean's terms and tests, as near as may be to how they were typed."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import product
from math import lcm, prod
from string import ascii_lowercase
from typing import NamedTuple

from magic_algebra.checker.symbolic.terms import Setting, index_name
from magic_algebra.core.forms import Rational
from magic_algebra.language import terms
from magic_algebra.language.functions.divisibility import RESIDUE_CLASSES
from magic_algebra.language.functions.relations import COMPARISONS
from magic_algebra.language.terms import Apply, Binding, Clause, Letter, Number, Sort, applies
from magic_algebra.views.lean_orders import syntax
from magic_algebra.views.lean_orders.cases import MOST_VARIABLES
from magic_algebra.views.lean_orders.syntax import (
    FIRST,
    NOTHING,
    ORDER,
    UNITY,
    Cell,
    Choice,
    Comparison,
    Index,
    IndexOperation,
    NoLeanFormError,
    Operation,
    Operator,
    Span,
    Term,
    Test,
    Variable,
    Whole,
)

__all__ = ["RELATIONS", "SIGNS", "Scope", "mirrored", "unwritable"]

RELATIONS = {"=": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}
# For each relation in Lean, the signs that it allows the difference of its sides.
SIGNS = {relation: signs for name, relation in RELATIONS.items() if (signs := COMPARISONS[name].signs)}
_SAFE_NAMES = frozenset(ascii_lowercase) - {"a", "n"}
_SPARE_NAMES = "ijklmpqrstuvwxyz"
_DIMENSION = 2
_ENDS: tuple[Index, Index] = (FIRST, ORDER)


def unwritable(term: terms.Term) -> NoLeanFormError:
    """The refusal of a part of a claim."""
    return NoLeanFormError(f'"{term}"')


def mirrored(index: Index) -> Index:
    """n + 1 - index."""
    return IndexOperation(Operator.SUB, IndexOperation(Operator.ADD, ORDER, FIRST), index)


def _is_numerals(term: terms.Term) -> bool:
    if isinstance(term, Apply) and not isinstance(term, Binding):
        return applies(term, "+", "-", "*", "/", "^", "d") and all(map(_is_numerals, term.args))
    return isinstance(term, Number)


def _constant(term: terms.Term) -> Rational | None:
    """The value of arithmetic on numerals. Nothing else is worked out, as the theorem must say what the claim says."""
    if not _is_numerals(term):
        return None
    return Setting(_DIMENSION).index(term).polynomial.constant


def _times(factor: int, index: Index) -> Index:
    if factor < 0:
        return syntax.Opposite(_times(-factor, index))
    if isinstance(index, Whole):
        return Whole(factor * index.value)
    return index if factor == 1 else IndexOperation(Operator.MUL, Whole(factor), index)


def _index_sum(left: Index, right: Index) -> Index:
    if isinstance(right, syntax.Opposite):
        return IndexOperation(Operator.SUB, left, right.index)
    return IndexOperation(Operator.ADD, left, right)


def _term_sum(left: Term, right: Term) -> Term:
    if isinstance(right, syntax.Negated):
        return Operation(Operator.SUB, left, right.term)
    return Operation(Operator.ADD, left, right)


class _Scaled(NamedTuple):
    """An index over a positive number. It need not be whole, as in ``i <= n/2``."""

    top: Index
    bottom: int = 1

    @property
    def whole(self) -> Index:
        """The quotient, for where it is whole."""
        return self.top if self.bottom == 1 else IndexOperation(Operator.DIV, self.top, Whole(self.bottom))


def _over_one_bottom(values: Sequence[_Scaled]) -> tuple[list[Index], int]:
    bottom = lcm(*(value.bottom for value in values))
    return [_times(bottom // value.bottom, value.top) for value in values], bottom


@dataclass(frozen=True)
class Scope:
    """The variables at one place in a claim. ``indices`` and ``values`` are keyed by the checker's names."""

    variables: tuple[Variable, ...] = (ORDER, syntax.ROW, syntax.COLUMN)
    indices: Mapping[str, Variable] = field(default_factory=dict)
    values: Mapping[str, Term] = field(default_factory=dict)

    def running(self, wish: str, key: str = "", first: Index = FIRST, last: Index = ORDER) -> tuple[Scope, Span]:
        """With one more variable. It has the name that is wished for, if that is one free letter."""
        if len(self.variables) == MOST_VARIABLES:
            raise NoLeanFormError("so many indices within each other")
        free = _SAFE_NAMES - {variable.name for variable in self.variables}
        variable = Variable(len(self.variables), next(name for name in (wish, *_SPARE_NAMES) if name in free))
        indices = {**self.indices, index_name(key): variable}
        return replace(self, variables=(*self.variables, variable), indices=indices), Span(variable, first, last)

    def at_any_cell(self, row_key: str = "", column_key: str = "") -> tuple[Scope, Span, Span]:
        """With two more variables in 1..n."""
        scope, rows = self.running("i", row_key)
        scope, columns = scope.running("j", column_key)
        return scope, rows, columns

    def entered(self, clause: Clause) -> tuple[Scope, list[Span]]:
        """Within ``for name in source``."""
        if len(clause.source) == 1:
            scope, rows, columns = self.at_any_cell(f"{clause.name}.1", f"{clause.name}.2")
            value, spans = scope.entry(clause.source[0], rows.variable, columns.variable), [rows, columns]
        else:
            scope, span = self.running(clause.name, clause.name, *map(self.index, clause.source))
            value, spans = syntax.Cast(span.variable), [span]
        return replace(scope, values={**self.values, clause.name: value}), spans

    def _scaled_product(self, term: terms.Term, factors: Sequence[terms.Term]) -> _Scaled:
        constants = [_constant(factor) for factor in factors]
        varying = [factor for factor, value in zip(factors, constants, strict=True) if value is None]
        if len(varying) > 1:
            raise unwritable(term)
        factor = prod(value for value in constants if value is not None)
        top, bottom = self._scaled(varying[0]) if varying else _Scaled(FIRST)
        return _Scaled(_times(factor.numerator, top), bottom * factor.denominator)

    def _scaled_call(self, term: Apply) -> _Scaled:
        name = term.function.name
        if name not in ("+", "-", "abs", "mod", "min", "max") or not term.args:
            raise unwritable(term)
        tops, bottom = _over_one_bottom([self._scaled(arg) for arg in term.args])
        match name:
            case "+":
                return _Scaled(reduce(_index_sum, tops), bottom)
            case "-":
                return _Scaled(syntax.Opposite(tops[0]), bottom)
            case "abs":
                return _Scaled(IndexOperation(Operator.MAX, tops[0], syntax.Opposite(tops[0])), bottom)
        return _Scaled(reduce(lambda x, y: IndexOperation(Operator[name.upper()], x, y), tops), bottom)

    def _scaled(self, term: terms.Term) -> _Scaled:
        if isinstance(term, Letter) and isinstance(value := self.values.get(term.name), syntax.Cast):
            return _Scaled(value.index)
        if _constant(term) is not None:
            return self._scaled_product(term, [term])
        if not isinstance(term, Apply) or isinstance(term, Binding):
            raise unwritable(term)
        if applies(term, "n"):
            return _Scaled(ORDER)
        return self._scaled_product(term, term.args) if applies(term, "*") else self._scaled_call(term)

    def index(self, term: terms.Term) -> Index:
        """A whole number. In a sum with one fraction, such as n/2 + 1, that fraction is whole too."""
        if isinstance(term, Apply) and applies(term, "+") and not isinstance(term, Binding):
            addends = [self._scaled(arg) for arg in term.args]
            if sum(addend.bottom > 1 for addend in addends) == 1:
                return reduce(_index_sum, map(self.index, term.args))
        if isinstance(term, Apply) and applies(term, "-"):
            return syntax.Opposite(self.index(term.args[0]))
        return self._scaled(term).whole

    def _atom(self, atom: Apply) -> Test:
        name = atom.function.name
        if name not in (*RELATIONS, *RESIDUE_CLASSES, "divides"):
            raise unwritable(atom)
        tops, bottom = _over_one_bottom([self._scaled(arg) for arg in atom.args])
        if name in RELATIONS:
            return Comparison(RELATIONS[name], *tops)
        if name == "divides":
            return Comparison("=", IndexOperation(Operator.MOD, tops[1], tops[0]), Whole(0))
        rest, modulus = RESIDUE_CLASSES[name]
        return Comparison("=", IndexOperation(Operator.MOD, tops[0], Whole(modulus * bottom)), Whole(rest * bottom))

    def test(self, term: terms.Term) -> Test:
        """A statement about the order and the indices, with its denominators cleared."""
        if not isinstance(term, Apply) or isinstance(term, Binding):
            raise unwritable(term)
        match term.function.name, term.args:
            case "not", (x,):
                return syntax.Denial(self.test(x))
            case "and", parts:
                return syntax.all_of(list(map(self.test, parts)))
            case "or", parts:
                return syntax.any_of(list(map(self.test, parts)))
            case "implies", (x, y):
                return syntax.Either(syntax.Denial(self.test(x)), self.test(y))
            case "iff", (x, y):
                p, q = self.test(x), self.test(y)
                return syntax.Either(syntax.Both(p, q), syntax.Denial(syntax.Either(p, q)))
        return self._atom(term)

    def _place(self, term: terms.Term) -> list[Index]:
        if isinstance(term, Apply):
            match term.function.name, term.args:
                case "a[]" | "()", indices:
                    return list(map(self.index, indices))
                case "centre", ():
                    return [_Scaled(_index_sum(ORDER, FIRST), 2).whole] * _DIMENSION
                case "opposite", (other,):
                    return list(map(mirrored, self._place(other)))
        raise unwritable(term)

    def entry(self, body: terms.Term, row: Index, column: Index) -> Term:
        """A cell of a square that is built from a. A number stands for the same in every cell."""
        if body.sort is Sort.NUMBER:
            return self.number(body)
        if not isinstance(body, Apply) or isinstance(body, Binding):
            raise unwritable(body)
        plain: dict[str, Term] = {
            "a": Cell(row, column),
            "ones": UNITY,
            "identity": Choice(Comparison("=", row, column), UNITY),
        }
        match body.function.name, body.args:
            case name, () if name in plain:
                return plain[name]
            case "+", addends:
                return reduce(_term_sum, (self.entry(x, row, column) for x in addends))
            case "-", (x,):
                return syntax.Negated(self.entry(x, row, column))
            case "transpose", (x,):
                return self.entry(x, column, row)
            case "*", (x, y) if Sort.NUMBER in (x.sort, y.sort):
                return Operation(Operator.MUL, self.entry(x, row, column), self.entry(y, row, column))
        raise unwritable(body)

    def line(self, along: str, cell: Callable[[Scope, Index], Term]) -> Term:
        """The sum of a term as an index runs through 1..n."""
        scope, span = self.running(along)
        return syntax.Sum(span, cell(scope, span.variable))

    def _diagonal(self, number: terms.Term) -> Term:
        main, other = self.line("i", lambda _, i: Cell(i, i)), self.line("i", lambda _, i: Cell(i, mirrored(i)))
        if (which := _constant(number)) is not None:
            return main if which == 1 else other
        return Choice(Comparison("=", self.index(number), FIRST), main, other)

    def _of_the_square(self, term: Apply) -> Term:
        match term.function.name, term.args:
            case "content of", (place,):
                return Cell(*self._place(place))
            case "[]", (body, place):
                return self.entry(body, *self._place(place))
            case "row", (number,):
                return self.line("j", lambda _, j: Cell(self.index(number), j))
            case "column", (number,):
                return self.line("i", lambda _, i: Cell(i, self.index(number)))
            case "diagonal", (number,):
                return self._diagonal(number)
            case "corners", ():
                return syntax.added(Cell(i, j) for i, j in product(_ENDS, _ENDS))
            case "sum", (body,):
                return self.line("i", lambda outer, i: outer.line("j", lambda inner, j: inner.entry(body, i, j)))
            case "trace", (body,):
                return self.line("i", lambda scope, i: scope.entry(body, i, i))
        top, bottom = self._scaled(term)
        return syntax.Cast(top) if bottom == 1 else Operation(Operator.DIV, syntax.Cast(top), syntax.Numeral(bottom))

    def _added_over(self, clauses: Sequence[Clause], inner: terms.Term) -> Term:
        if not clauses:
            return Choice(self.test(inner), UNITY) if inner.sort is Sort.TRUTH else self.number(inner)
        if not clauses[0].name:
            return Choice(self.test(clauses[0].source[0]), self._added_over(clauses[1:], inner), NOTHING)
        scope, spans = self.entered(clauses[0])
        return syntax.summed_over(spans, scope._added_over(clauses[1:], inner))

    def _divisor(self, term: terms.Term) -> Term:
        """A difference such as n - 1 stays one index, so that Lean can see its sign."""
        if isinstance(term, Apply) and not isinstance(term, Binding):
            if applies(term, "*"):
                return self._product(term.args, self._divisor)
            if applies(term, "^"):
                return self._power(term, self._divisor)
            if applies(term, "+") and any(applies(arg, "-") for arg in term.args):
                with suppress(NoLeanFormError):
                    return self._of_the_square(term)
        return self.number(term)

    def _product(self, factors: Sequence[terms.Term], written: Callable[[terms.Term], Term]) -> Term:
        found = written(factors[0])
        for factor in factors[1:]:
            if isinstance(factor, Apply) and applies(factor, "/"):
                found = Operation(Operator.DIV, found, self._divisor(factor.args[0]))
            else:
                found = Operation(Operator.MUL, found, written(factor))
        return found

    def _power(self, term: Apply, written: Callable[[terms.Term], Term]) -> Term:
        base, exponent = term.args
        times = _constant(exponent)
        if times is None and _constant(base) == -1:
            return syntax.Sign(self.index(exponent))
        if times is None or times.denominator != 1:
            raise unwritable(term)
        if times < 0:
            return Operation(Operator.DIV, UNITY, syntax.Power(self._divisor(base), -int(times)))
        return syntax.Power(written(base), int(times))

    def _arithmetic(self, term: Apply) -> Term:
        match term.function.name, term.args:
            case "S", ():
                return syntax.LineSum()
            case "+", addends:
                return reduce(_term_sum, map(self.number, addends))
            case "-", (x,):
                return syntax.Negated(self.number(x))
            case "*", factors:
                return self._product(factors, self.number)
            case "/", (x,):
                return Operation(Operator.DIV, UNITY, self._divisor(x))
            case "^", _:
                return self._power(term, self.number)
            case "count", statements:
                return syntax.added(Choice(self.test(x), UNITY) for x in statements)
        return self._of_the_square(term)

    def number(self, term: terms.Term) -> Term:
        """A rational number."""
        if isinstance(term, Number):
            return syntax.Numeral(term.value)
        if isinstance(term, Letter):
            if term.name not in self.values:
                raise NoLeanFormError("parameters")
            return self.values[term.name]
        if not isinstance(term, Binding):
            return self._arithmetic(term)
        if not applies(term, "+", "count"):
            raise unwritable(term)
        return self._added_over(term.clauses, term.inner)
