"""Binders such as ``sum(a[i,i] for i)``. Each is read once for its text, and then once for each of its values."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from typing import Generic, TypeVar, cast

from magic_algebra.core import limits
from magic_algebra.core.errors import InputError
from magic_algebra.language.evaluation import Subject, VariesError, evaluate
from magic_algebra.language.functions import BINDERS
from magic_algebra.language.membership import entries_of, numeral
from magic_algebra.language.overloads import sorts_taken
from magic_algebra.language.parts import Assembler, Part
from magic_algebra.language.scopes import MeaningError
from magic_algebra.language.syntax import Call, Syntax, Word, parts_of, words_in
from magic_algebra.language.terms import Binding, Clause, Letter, Level, Number, Sort, Term, within

__all__ = ["Binder"]

Reader = TypeVar("Reader", bound=Assembler)
_SHORTER = "Use fewer indices, shorter ranges or a smaller order"
_EMPTY = {"sum": Number(0), "product": Number(1)}


def _clauses_text(clauses: Sequence[Clause]) -> Iterator[str]:
    for (is_condition, source), alike in groupby(clauses, lambda clause: (not clause.name, clause.source)):
        names = ", ".join(clause.name for clause in alike)
        if is_condition:
            yield f"if {source[0]}"
        elif source:
            yield f"for {names} in {'..'.join(within(term, Level.SUM) for term in source)}"
        else:
            yield f"for {names}"


def _early_conditions(clauses: Sequence[Call]) -> list[Syntax]:
    """The parts of the next condition that need none of the names before it: ``i = 7`` in ``j if i = 7 and j > 2``."""
    unbound = list(takewhile(lambda clause: clause.name == "in", clauses))
    if not unbound or len(unbound) == len(clauses):
        return []
    (condition,), names = clauses[len(unbound)].args, {name for x in unbound for name in words_in(x.args[0])}
    parts = condition.args if isinstance(condition, Call) and condition.name == "and" else (condition,)
    return [part for part in parts if names.isdisjoint(words_in(part))]


@dataclass(frozen=True)
class Binder(Generic[Reader]):
    """One binder in a text. ``read`` reads a piece of it at a place, and ``is_taken`` knows the language's words."""

    syntax: Call
    read: Callable[[Reader, Syntax], Part]
    is_taken: Callable[[str], bool]

    @property
    def _head(self) -> Call:
        return cast("Call", self.syntax.args[0])

    @property
    def _clauses(self) -> Sequence[Call]:
        return cast("Sequence[Call]", self.syntax.args[1:])

    def _name(self, reader: Reader, clause: Call) -> str:
        name = cast("Word", clause.args[0]).name
        if name in reader.bound:
            raise reader.error(f"{name} is bound twice. Give this one another name", clause.at)
        if self.is_taken(name):
            raise reader.error(f"{name} has a meaning already. Choose another name, such as i, j or k", clause.at)
        return name

    def _source(self, reader: Reader, source: Sequence[Syntax]) -> tuple[Term, ...]:
        sort = Sort.BODY if len(source) == 1 else Sort.NUMBER
        parts = [self.read(reader, syntax) for syntax in source]
        if len(parts) == 1 and parts[0].term.sort is not Sort.BODY:
            advice = "For some cells, give a condition, as in all(odd(a[i,j]) for i, j if i = j)"
            message = f"a name runs over a range such as 1..n, or over the cells of a body. {advice}"
            raise reader.error(message, parts[0].at)
        return tuple(reader.expect(part, sort) for part in parts)

    def _written(self, reader: Reader) -> tuple[Part, tuple[Clause, ...]]:
        """What it repeats, with its names as letters, and its clauses."""
        reader, clauses = replace(reader, is_open=True), []
        for clause in self._clauses:
            if clause.name == "if":
                clauses.append(Clause("", (reader.expect(self.read(reader, clause.args[0]), Sort.TRUTH),)))
                continue
            name = self._name(reader, clause)
            clauses.append(Clause(name, self._source(reader, clause.args[1:])))
            reader = replace(reader, bound={**reader.bound, name: Part(Letter(name), clause.at)})
        return self.read(reader, self._head.args[0]), tuple(clauses)

    def _range(self, reader: Reader, ends: Sequence[Part]) -> range:
        if not ends:
            return range(1, reader.scope.domain.shape.order + 1)
        try:
            low, high = (reader.scope.require_whole(end.term, k, "the end of a range") for k, end in enumerate(ends))
        except MeaningError as error:
            raise reader.error(str(error), ends[error.argument or 0].at, MeaningError) from None
        return range(low, high + 1)

    def _values(self, reader: Reader, clause: Call) -> tuple[int, Iterator[Part]]:
        """How many values a name takes, and these."""
        source, shape = [self.read(reader, syntax) for syntax in clause.args[1:]], reader.scope.domain.shape
        if len(source) != 1:
            span = self._range(reader, source)
            return max(0, span.stop - span.start), (Part(numeral(value), clause.at) for value in span)
        body, _, degree = source[0]
        return shape.size, (Part(cell, clause.at, degree) for cell in entries_of(body, shape))

    def _under(self, reader: Reader, condition: Part, inner: Part) -> Part:
        """What is joined where a condition depends on the body: the inner part if it holds, else nothing."""
        name, at = self._head.name, condition.at
        if name in ("all", "any", "count"):
            return reader.apply("implies" if name == "all" else "and", [condition, inner], at)
        if name not in _EMPTY:
            raise reader.error(f"in {name}(...), a condition may speak of the indices only", at)
        counted = reader.apply("*", [reader.apply("count", [condition], at), inner], at)
        if name == "sum":
            return counted
        return reader.apply("+", [counted, reader.apply("count", [reader.apply("not", [condition], at)], at)], at)

    def _instances(self, reader: Reader, clauses: Sequence[Call], size: int) -> Iterator[Part]:
        if not clauses:
            yield self.read(reader, self._head.args[0])
            return
        clause, rest = clauses[0], clauses[1:]
        if clause.name == "if":
            yield from self._filtered(reader, self.read(reader, clause.args[0]), rest, size)
            return
        name, (length, values) = self._name(reader, clause), self._values(reader, clause)
        early = _early_conditions(rest)
        reader.spent.size += length if any(later.name == "in" for later in rest) else length * size
        limits.EXPANSION.require(max(reader.spent.size, reader.repeats * length * size), _SHORTER)
        repeats = reader.repeats if early else reader.repeats * length
        for value in values:
            inside = replace(reader, bound={**reader.bound, name: value}, repeats=repeats)
            if not any(self._fails(inside, condition) for condition in early):
                yield from self._instances(inside, rest, size)

    def _fails(self, reader: Reader, condition: Syntax) -> bool:
        """Is it false for all bodies? If it has no meaning here, that is said where it stands."""
        with suppress(InputError, VariesError):
            return not evaluate(self.read(reader, condition).term, Subject(reader.scope.domain))
        return False

    def _filtered(self, reader: Reader, condition: Part, rest: Sequence[Call], size: int) -> Iterator[Part]:
        try:
            is_met = evaluate(condition.term, Subject(reader.scope.domain))
        except VariesError:
            yield from (self._under(reader, condition, inner) for inner in self._instances(reader, rest, size))
        else:
            yield from self._instances(reader, rest, size) if is_met else ()

    def _size(self) -> int:
        """What is read for each value: the inner part and the conditions."""
        pieces = [*self._head.args, *(clause for clause in self._clauses if clause.name == "if")]
        return sum(1 for piece in pieces for _ in parts_of(piece))

    def part(self, reader: Reader) -> Part:
        """The binder, written out."""
        name, at = self._head.name, self.syntax.at
        if name not in BINDERS:
            raise reader.error(f"{name} takes no for. These do: {', '.join(BINDERS)}", at)
        inner, clauses = self._written(reader)
        text = f"{name}({inner.term} {' '.join(_clauses_text(clauses))})"
        function = reader.choose(BINDERS[name].joins, [inner] * 3, at)
        reader.expect(inner, sorts_taken(function, 1)[0])
        parts = [inner] if reader.is_open else list(self._instances(reader, self._clauses, self._size()))
        if not parts and inner.term.sort is not Sort.TRUTH:
            if name not in _EMPTY or inner.term.sort is not Sort.NUMBER:
                raise reader.error(f"this {name} runs over nothing", at, MeaningError)
            parts = [Part(_EMPTY[name], at)]
        args = tuple(part.term for part in parts)
        if len(args) > 1:
            reader.require_meaning(function, args, parts, at)
        return reader.measured(Binding(function, args, text, inner.term, clauses), parts, at)
