"""A puzzle as it was posed, and what solving it yields."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeAlias

from magic_algebra.core.bodies import Body
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.facts import Step
from magic_algebra.core.forms import SUM, Form, Variable
from magic_algebra.core.kinds import Kinds
from magic_algebra.core.reasons import Evidence
from magic_algebra.core.shapes import Cell, Shape, cell_name
from magic_algebra.core.values import Value, is_zero, tidy
from magic_algebra.formats.cells import read_value
from magic_algebra.formats.grids import Grid
from magic_algebra.language.domain import Domain
from magic_algebra.language.terms import Term
from magic_algebra.linear.conditions import with_linear_givens
from magic_algebra.puzzles.asks import Ask, ask_for_cell, read_ask
from magic_algebra.puzzles.general_form import FormNames

__all__ = ["Answer", "Asked", "Letters", "Puzzle", "Solution", "Status", "letters_in", "put"]

Status: TypeAlias = Literal["unique", "several", "family", "none", "undecided"]
Letters: TypeAlias = Mapping[str, Value]  # values of letters, by their names


def letters_in(values: Iterable[Value]) -> set[str]:
    """The names of the letters in some values."""
    return {symbol.name for value in values for symbol in getattr(value, "free_symbols", ())}


def put(value: Value, values: Letters) -> Value:
    """The value with some letters replaced. Raises ``InputError`` if that divides by zero."""
    symbols = [symbol for symbol in getattr(value, "free_symbols", ()) if symbol.name in values]
    if not symbols:
        return value
    from sympy import S

    return tidy(value.xreplace({symbol: S.One * values[symbol.name] for symbol in symbols}))  # type: ignore[union-attr]


@dataclass(frozen=True)
class Answer:
    """One completed body, with its line sum and the values that the letters take in it."""

    body: Body
    line_sum: Value
    letters: Mapping[str, Value]

    def values(self, cells: Iterable[Cell] | None = None) -> dict[str, Value]:
        """The letters, S and the cells, or only these cells, by their names."""
        named = {cell_name(cell): self.body[cell] for cell in (self.body.shape.cells() if cells is None else cells)}
        return {**self.letters, **named, SUM: self.line_sum}

    def value_of(self, ask: Ask) -> Value | None:
        """What the asked expression is here; None if letters or roots keep it from being worked out."""
        with suppress(ZeroDivisionError):
            if ask.is_deferred:
                return ask.typed.at(self.values())
            values = self.values(ask.cells)
            if not any(is_zero(put(denominator, values)) for denominator in ask.denominators):
                return put(ask.expression, values)
        raise InputError(f"{clip(ask.what)} divides by zero in a solution")


@dataclass(frozen=True)
class Puzzle:
    """A grid, and the domain that its completions come from. With ``product``, lines multiply to ``line_sum``.

    The clues may hold letters, so they stay in the grid and are not among the domain's givens. ``form`` has the
    names for M, A and B, if completions have the form (13). With ``by_form``, the steps go through it.
    """

    grid: Grid
    domain: Domain
    line_sum: Value | None = None
    product: bool = False
    asks: tuple[Ask, ...] = ()
    form: FormNames | None = None
    by_form: bool = False

    @property
    def shape(self) -> Shape:
        """The order and dimension."""
        return self.domain.shape

    @property
    def kinds(self) -> Kinds:
        """The kinds that a completion is of."""
        return self.domain.kinds

    @cached_property
    def narrowed(self) -> Domain:
        """The domain with the linear equations of its ``where`` as givens."""
        return with_linear_givens(self.domain)

    @property
    def equations(self) -> tuple[Form, ...]:
        """The conditions that take part in the algebra."""
        return self.narrowed.givens

    @property
    def filters(self) -> tuple[Term, ...]:
        """The rest of ``where``."""
        return self.narrowed.where

    @property
    def conditions(self) -> tuple[str, ...]:
        """The same as text."""
        return tuple(map(str, self.filters))

    @cached_property
    def knowns(self) -> dict[Variable, Value]:
        """The givens, and the line sum if it was given or stands in a cell as the letter S."""
        known: dict[Variable, Value] = dict(self.grid.givens.items())
        if self.line_sum is not None:
            return {v: put(x, {SUM: self.line_sum}) for v, x in known.items()} | {SUM: self.line_sum}
        if SUM in letters_in([*known.values(), *self.grid.denominators]):
            known[SUM] = read_value(SUM)
        return known

    @cached_property
    def denominators(self) -> list[Value]:
        """What the cells and the line sum were typed as dividing by."""
        return [put(x, {SUM: self.knowns[SUM]} if SUM in self.knowns else {}) for x in self.grid.denominators]

    def zero_denominator(self, letters: Mapping[str, Value]) -> Value | None:
        """A denominator, as typed, that these values of the letters make zero; None if there is none."""
        pairs = zip(self.grid.denominators, self.denominators, strict=True)
        return next((typed for typed, denominator in pairs if is_zero(put(denominator, letters))), None)

    @cached_property
    def letters(self) -> set[str]:
        """The user's letters."""
        return letters_in(self.knowns.values())

    @cached_property
    def lone_letters(self) -> dict[Cell, str]:
        """The cells that hold one letter which stands nowhere else, each with that letter."""
        found = {cell: letters_in([value]) for cell, value in self.grid.givens.items()}
        uses = Counter([*(x for names in found.values() for x in names), *letters_in([self.line_sum]), SUM])
        return {cell: min(names) for cell, names in found.items() if len(names) == 1 and uses[min(names)] == 1}

    @property
    def sought_letters(self) -> set[str]:
        """The letters that are asked for in terms of the others. A grid with no blank has none: all are unknowns."""
        if len(self.grid.givens) == self.shape.size:
            return set()
        return {ask.what.strip() for ask in self.asks} & self.letters

    def without(self, cells: Container[Variable]) -> Puzzle:
        """The puzzle with these cells blank."""
        values = tuple(
            None if cell in cells else x for cell, x in zip(self.shape.cells(), self.grid.values, strict=True)
        )
        return replace(self, grid=replace(self.grid, values=values))

    def asking(self, texts: Iterable[str]) -> Puzzle:
        """The puzzle that asks for each ``?`` and then for these expressions."""
        letters = (self.letters | letters_in(self.denominators)) - {SUM}
        asks = [ask_for_cell(cell, self.domain) for cell in self.grid.asked]
        defined = self.form.definitions(self.product) if self.form else {}
        definitions = {name: text for name, text in defined.items() if name not in letters}
        asks += [read_ask(text, self.domain, letters, definitions) for text in texts]
        return replace(self, asks=tuple(asks))


@dataclass(frozen=True)
class Asked:
    """Something that was asked for, and all the values that it can take.

    ``values`` is None if it is not fixed, or, without ``is_settled``, if that is not known.
    Those of a statement are ``False`` and ``True``.
    """

    what: str
    values: tuple[Value, ...] | None
    is_settled: bool = True


@dataclass(frozen=True)
class Solution(Drawn):
    """The outcome of ``solve``.

    For a family, ``solutions`` holds a body in the new ``parameters`` and ``example`` a simple member. ``count``
    is None unless it is known; ``partial_count`` is what a count that was cut short had reached. ``letters``
    has what the user's letters are forced to be, and ``clash`` givens that cannot all hold. The members of a
    family must still meet its ``conditions``. An undecided puzzle may have a solution, and perhaps others.

    The bodies are in terms of the ``free_letters``. ``relations`` are the conditions that make the ``tied`` letters
    depend on those, and ``typed`` has the givens that hold a tied letter. For a magic square of order 3,
    ``form_names`` says what M, A and B of the form (13) are called.
    """

    status: Status
    grid: Grid
    kinds: Kinds
    solutions: tuple[Body, ...] = ()
    parameters: tuple[str, ...] = ()
    example: Body | None = None
    line_sum: Value | None = None
    letters: Mapping[str, Value] = field(default_factory=dict)
    asked: tuple[Asked, ...] = ()
    count: int | None = None
    partial_count: int | None = None
    steps: tuple[Step, ...] = ()
    reason: str = ""
    clash: tuple[Variable, ...] = ()
    evidence: Evidence | None = None
    product: bool = False
    is_hint: bool = False
    conditions: tuple[str, ...] = ()
    modulus: int | None = None
    solvable: bool | None = None
    free_letters: tuple[str, ...] = ()
    relations: tuple[str, ...] = ()
    tied: tuple[str, ...] = ()
    typed: Mapping[Cell, Value] = field(default_factory=dict)
    form_names: FormNames | None = None
    method: str = "lines"

    @property
    def free(self) -> int:
        """The number of new parameters."""
        return len(self.parameters)

    @property
    def form(self) -> dict[str, Value] | None:
        """M, A and B of the form (13) in the first solution; None if there is none, or if it lacks that form."""
        if self.form_names is None or self.product or self.modulus or not self.solutions:
            return None
        return self.form_names.values_in(self.solutions[0])

    def as_typed(self, body: Body) -> Body:
        """A solution with the givens as they were typed. It is magic where the ``relations`` hold."""
        if not self.typed:
            return body
        return Body.from_flat(body.shape, [self.typed.get(cell, body[cell]) for cell in body.shape.cells()])
