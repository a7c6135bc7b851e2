"""The exact value of a term on many bodies at once. Its plain twin is ``evaluate``."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, VariesError, evaluate
from magic_algebra.language.lowering import InexpressibleError, lower
from magic_algebra.language.terms import Apply, Sort, Term, subterms
from magic_algebra.language.unknowns import is_residue
from magic_algebra.search.columns import Column, Columns

__all__ = ["Batch", "Numbers", "Truths"]

# The value of each part of a term is kept. A large term is therefore worked out on fewer bodies at a time.
_KEPT_NUMBERS = 1 << 23
_FEWEST_ROWS, _MOST_ROWS = 64, 1 << 13


class Truths(NamedTuple):
    """For each body, whether a formula holds. Where it divides by zero it is not defined, and does not hold."""

    holds: Array
    is_defined: Array


class Numbers(NamedTuple):
    """For each body, a value: int64, or else ``int`` and ``Fraction``. It is 0 where it is not defined."""

    values: Array
    is_defined: Array


class _Evaluation:
    """One term on a few bodies. A part that occurs twice is worked out once."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._known: dict[Term, object] = {}
        self._any_body = Subject(batch.domain)
        self.columns = Columns(batch.domain, batch.values)

    def of(self, term: Term) -> object:
        """A column for a number or a statement, and a list of them for a body or a position."""
        if term not in self._known:
            try:
                self._known[term] = self._applied(term) if isinstance(term, Apply) else lower(term, self.columns)
            except (InexpressibleError, VariesError):
                if term.sort not in (Sort.NUMBER, Sort.TRUTH):
                    raise
                self._known[term] = self._body_by_body(term)
        return self._known[term]

    def _applied(self, term: Apply) -> object:
        function = term.function
        if function.algebra is None:
            raise InexpressibleError
        if function.signs is not None and term.args and self._any_body.knows_of(term):
            return self.columns.number(1)
        self._require_unit(term)
        args = []
        for place, arg in enumerate(term.args):
            args.append(evaluate(arg, self._any_body) if place in function.fixed else self.of(arg))
        value = function.algebra(self.columns, *args)
        return value if function.signs is None else self._truth(term, cast("list[Column]", value))

    def _require_unit(self, term: Apply) -> None:
        """Mod a prime, to divide by a multiple of it is to divide by zero."""
        domain = self._batch.domain
        if domain.modulus is None or term.function.divisor is None:
            return
        divisor = term.function.divisor(domain, *term.args)
        if divisor is not None and is_residue(divisor):
            self.columns.rule_out(self.columns.residue(cast("Column", self.of(divisor))).top.values == 0)

    def _truth(self, atom: Apply, parts: list[Column]) -> Column:
        columns = self.columns
        if self._batch.domain.modulus is not None and is_residue(atom):
            parts = list(map(columns.residue, parts))
        fitting = [columns.indicator(part, atom.function.signs or frozenset()) for part in parts]
        return columns.some(fitting) if atom.function.some else columns.every(fitting)

    def _body_by_body(self, term: Term) -> Column:
        values, divides_by_zero = np.zeros(len(self._batch), object), np.zeros(len(self._batch), bool)
        for row in range(len(self._batch)):
            try:
                values[row] = evaluate(term, self._batch.subject(row))
            except ZeroDivisionError:
                divides_by_zero[row] = True
        self.columns.rule_out(divides_by_zero)
        return Column.of(values)


@dataclass(frozen=True, eq=False)
class Batch:
    """Some bodies of a domain: one row of ``values`` for each, in reading order, as int64 or as exact objects.

    >>> from magic_algebra.core.shapes import Shape
    >>> from magic_algebra.language.reading import read_text
    >>> from magic_algebra.language.scopes import Scope
    >>> batch = Batch(Domain(Shape(3)), np.array([[8, 1, 6, 3, 5, 7, 4, 9, 2], [1] * 9]))
    >>> batch.numbers(read_text("det(a)", Scope(batch.domain), Sort.NUMBER)).values.tolist()
    [-360, 0]
    """

    domain: Domain
    values: Array

    def __len__(self) -> int:
        return len(self.values)

    def subject(self, row: int) -> Subject:
        """One of the bodies."""
        return Subject(self.domain, self.values[row].tolist())

    def only(self, rows: Array | slice) -> Batch:
        """Those that a mask or a slice picks."""
        return Batch(self.domain, self.values[rows])

    def _slices(self, term: Term) -> Iterator[Numbers]:
        kept = sum(self.domain.shape.size if part.sort is Sort.BODY else 1 for part in set(subterms(term)))
        rows = min(max(_KEPT_NUMBERS // (kept + self.domain.shape.size**2), _FEWEST_ROWS), _MOST_ROWS)
        for first in range(0, len(self), rows):
            evaluation = _Evaluation(self.only(slice(first, first + rows)))
            values = cast("Column", evaluation.of(term)).values()
            is_defined = evaluation.columns.is_defined
            yield Numbers(np.where(is_defined, values, 0), is_defined)

    def numbers(self, term: Term) -> Numbers:
        """The value of a term on each body. Mod a prime it is not reduced, as with ``evaluate``."""
        slices = [Numbers(np.zeros(0, np.int64), np.zeros(0, bool)), *self._slices(term)]
        values, is_defined = zip(*slices, strict=True)
        return Numbers(np.concatenate(values), np.concatenate(is_defined))

    def truths(self, formula: Term) -> Truths:
        """Whether a formula holds for each body."""
        values, is_defined = self.numbers(formula)
        return Truths(values != 0, is_defined)

    def meets(self, formulas: tuple[Term, ...]) -> Array:
        """For each body, whether all the formulas hold. Each is tried only on the bodies that are left."""
        is_left = np.ones(len(self), bool)
        for formula in formulas:
            is_left[is_left] = self.only(is_left).truths(formula).holds
        return is_left
