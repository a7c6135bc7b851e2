"""A puzzle whose forced letters are fixed, as a domain."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from sympy import Symbol

from magic_algebra.core.bodies import Body
from magic_algebra.core.forms import ONE, SUM, Form, Variable, variables_in
from magic_algebra.core.sums import first_sum
from magic_algebra.core.values import Value
from magic_algebra.language.domain import Domain
from magic_algebra.language.terms import Term
from magic_algebra.linear.elimination import eliminate
from magic_algebra.puzzles.algebra import evaluate, letter_of, linear_form
from magic_algebra.puzzles.asks import Ask
from magic_algebra.puzzles.naming import in_cells
from magic_algebra.puzzles.reasons import NoMethod, TooHardError
from magic_algebra.puzzles.statement import Answer, Puzzle, letters_in, put

__all__ = ["Case", "linear_case"]


@dataclass(frozen=True)
class Case:
    """The puzzle's domain with the clues among its givens, and the open letters in terms of the cells."""

    puzzle: Puzzle
    forced: Mapping[str, Value]
    domain: Domain
    open_letters: Mapping[str, Form]

    def answer(self, body: Body) -> Answer:
        """The answer that a body is."""
        line_sum = first_sum(body)
        if self.domain.modulus is not None:
            line_sum %= self.domain.modulus
        values: dict[Variable, Value] = {SUM: line_sum}
        for variable in {v for form in self.open_letters.values() for v in form} - {SUM, ONE}:
            values[variable] = body[variable] if isinstance(variable, tuple) else Symbol(letter_of(variable))
        letters = {name: evaluate(form, values) for name, form in self.open_letters.items()}
        return Answer(body, line_sum, {name: put(x, letters) for name, x in self.forced.items()} | letters)

    @cached_property
    def may_divide_by_zero(self) -> bool:
        """Does a denominator that was cancelled hold a letter which the cells decide?"""
        return not letters_in(put(x, self.forced) for x in self.puzzle.denominators).isdisjoint(self.open_letters)

    def allows(self, body: Body) -> bool:
        """Are all denominators non-zero in this body?"""
        return not self.may_divide_by_zero or self.puzzle.zero_denominator(self.answer(body).letters) is None

    @cached_property
    def terms(self) -> list[Term | None]:
        """Each ask in the cells alone; None where a letter or a root keeps it from that."""
        return [None if ask.typed.has_root else in_cells(ask.typed.number, self.puzzle) for ask in self.puzzle.asks]

    def places_of(self, ask: Ask) -> list[int]:
        """The places, in reading order, of the cells on which an asked expression depends."""
        shape = self.puzzle.shape
        names = letters_in([put(ask.expression, self.forced)])
        variables = {*ask.cells, *(v for name in names for v in self.open_letters.get(name, ()))}
        places = {shape.index(v) for v in variables if isinstance(v, tuple)}
        if SUM in names or SUM in variables:
            places.update(range(shape.order))
        return sorted(places)


def linear_case(puzzle: Puzzle, forced: Mapping[str, Value]) -> Case:
    """Turn givens with open letters into equations on the cells."""
    clues = []
    for variable, value in puzzle.knowns.items():
        form = linear_form(put(value, forced))
        if form is None:
            raise TooHardError(NoMethod.CONDITIONS_WITH_POWERS)
        clues.append(Form.of(variable) - form)
    letters = sorted(v for v in variables_in(clues) if isinstance(v, str) and v != SUM)
    solved = eliminate(clues, [*letters, *puzzle.knowns])
    givens = tuple(Form.of(v) - form for v, form in solved.items() if v not in letters)
    open_letters = {letter_of(v): solved[v] for v in letters if v in solved}
    return Case(puzzle, forced, replace(puzzle.narrowed, givens=(*givens, *puzzle.equations)), open_letters)
