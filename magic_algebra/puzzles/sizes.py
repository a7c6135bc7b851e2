"""The general solution of a multiplicative puzzle: the sizes of its cells, and the signs that go with them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import prod

from magic_algebra.core.bodies import Body
from magic_algebra.core.errors import CheckError
from magic_algebra.core.forms import SUM, Form, Variable, name_of, variables_of
from magic_algebra.core.kinds import equations
from magic_algebra.core.shapes import cell_name
from magic_algebra.core.values import Value, is_zero, tidy
from magic_algebra.puzzles.algebra import letter_variable
from magic_algebra.puzzles.exponents import letter_powers, size_of
from magic_algebra.puzzles.signs import Negatives, sign_patterns
from magic_algebra.puzzles.statement import Answer, Puzzle, letters_in, put

__all__ = ["MOST_SIGN_PATTERNS", "Sizes"]

MOST_SIGN_PATTERNS = 1 << 12


@dataclass(frozen=True)
class Sizes:
    """``forms`` has the exponents of each cell and of the line product, in primes, open letters and parameters.

    ``letters`` has the size of each forced letter, and ``named`` the letters that are solved as blanks.
    """

    puzzle: Puzzle
    forms: Mapping[Variable, Form]
    parameters: tuple[str, ...]
    letters: Mapping[str, Value]
    named: Mapping[str, Value]

    @cached_property
    def deduced(self) -> dict[Variable, Value]:
        """The sizes that are not given, but follow from the givens."""
        return {
            variable: size_of(form)
            for variable, form in self.forms.items()
            if variable not in self.puzzle.knowns and form.keys().isdisjoint(self.parameters)
        }

    @cached_property
    def positive_letters(self) -> set[str]:
        """The letters whose sign is not looked into: those that stay open, and those under a root."""
        powers = (pair for value in self.puzzle.knowns.values() for pair in letter_powers(value).items())
        return {name for name, times in powers if name not in self.letters or times.denominator > 1}

    @cached_property
    def _watched(self) -> list[Variable]:
        """The letters and cells whose signs decide the values of the letters, and of what is asked."""
        names = letters_in([*self.named.values(), *(ask.expression for ask in self.puzzle.asks)])
        signed = [letter_variable(name) for name in sorted(self.letters.keys() - self.positive_letters)]
        asked = [v for v in variables_of(self.puzzle.shape) if name_of(v) in names]
        return [*signed, *asked]

    @cached_property
    def signs(self) -> list[Negatives]:
        """The patterns of signs; one more than ``MOST_SIGN_PATTERNS`` if there are too many."""
        return list(islice(sign_patterns(self.puzzle, self._watched), MOST_SIGN_PATTERNS + 1))

    @property
    def has_all_signs(self) -> bool:
        """Is no pattern missing from ``signs``?"""
        return len(self.signs) <= MOST_SIGN_PATTERNS

    @property
    def may_be_negative(self) -> bool:
        """Has some pattern a minus sign?"""
        return any(self.signs)

    @cached_property
    def telling_signs(self) -> list[Negatives]:
        """The first pattern for each choice of signs of the letters and of what is asked."""
        firsts: dict[frozenset[Variable], Negatives] = {}
        for negative in self.signs:
            firsts.setdefault(frozenset(negative.intersection(self._watched)), negative)
        return list(firsts.values())

    def _letters_in(self, body: Body, negative: Negatives) -> dict[str, Value]:
        signed = {name: -size if letter_variable(name) in negative else size for name, size in self.letters.items()}
        if not self.named:
            return signed
        held = {cell_name(cell): body[cell] for cell in body.shape.cells()}
        return signed | {name: put(value, held) for name, value in self.named.items()}

    def _line_product(self, cells: Sequence[Value]) -> Value:
        """The product of the first row, once every line is checked against it."""
        shape = self.puzzle.shape
        line_product = prod(cells[: shape.order])
        values = dict(zip(shape.cells(), cells, strict=True))
        for line in equations(shape, self.puzzle.kinds):
            form = line.form.primitive()
            if not is_zero(prod(values[cell] ** form[cell] for cell in line.cells) - line_product ** -form[SUM]):
                raise CheckError("a multiplicative solution failed its check")
        return tidy(line_product)

    def answers(self, sizes: Sequence[Value], signs: Iterable[Negatives]) -> Iterator[Answer]:
        """The bodies whose cells have these sizes, with each pattern of signs that divides by no zero."""
        shape = self.puzzle.shape
        for negative in signs:
            cells = [-size if cell in negative else size for cell, size in zip(shape.cells(), sizes, strict=True)]
            line_product = self._line_product(cells)
            body = Body.from_flat(shape, cells)
            letters = self._letters_in(body, negative)
            if self.puzzle.zero_denominator(letters) is None:
                yield Answer(body, line_product, letters)
