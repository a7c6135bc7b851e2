"""The user's letters that a solution leaves free, and the conditions that tie the others to them."""

from collections.abc import Sequence

from sympy import Symbol

from magic_algebra.core.forms import ONE, Form, join_terms, ratio
from magic_algebra.core.shapes import Cell
from magic_algebra.core.values import Value, show
from magic_algebra.puzzles.algebra import letter_of, letter_variable, linear_form
from magic_algebra.puzzles.statement import Answer, Letters, Puzzle, letters_in, put

__all__ = ["free_letters", "relations_among", "typed_givens"]


def free_letters(puzzle: Puzzle, answers: Sequence[Answer]) -> tuple[str, ...]:
    """The user's letters that some of the answers are in terms of."""
    if not puzzle.letters:
        return ()
    left = letters_in(put(clue, answer.letters) for answer in answers for clue in puzzle.knowns.values())
    left |= letters_in(value for answer in answers for value in answer.letters.values())
    return tuple(sorted(left & puzzle.letters))


def _tied(puzzle: Puzzle, letters: Letters) -> dict[str, Value]:
    """The letters that come out in terms of others of the user's letters."""
    others = {name: letters_in([value]) - {name} for name, value in letters.items()}
    return {name: letters[name] for name, found in others.items() if found and found <= puzzle.letters}


def _side(form: Form, decimals: bool) -> str:
    terms = sorted((letter_of(str(variable)), weight) for variable, weight in form.items())
    constant_last = sorted(terms, key=lambda term: term[0] == ONE)
    return join_terms(constant_last, decimals)


def _relation(name: str, value: Value, decimals: bool) -> str:
    """The equation with whole weights for its letters, and with no minus sign before any."""
    form = linear_form(Symbol(name) - value)
    if form is None:
        return f"{name} = {show(value, decimals)}"
    in_letters = form - form.constant
    own = letter_variable(name)
    scale = ratio(in_letters.primitive()[own], in_letters[own])
    left, right = (in_letters * scale).sides()
    return f"{_side(left, decimals)} = {_side(right - form.constant * scale, decimals)}"


def relations_among(puzzle: Puzzle, letters: Letters) -> dict[str, str]:
    """For each letter that is tied to others, the equation that ties it, in Python syntax."""
    return {name: _relation(name, x, bool(puzzle.grid.decimals)) for name, x in _tied(puzzle, letters).items()}


def typed_givens(puzzle: Puzzle, letters: Letters) -> dict[Cell, Value]:
    """The givens that hold a tied letter. Only the letters that are not tied are put in."""
    tied = _tied(puzzle, letters)
    fixed = {name: value for name, value in letters.items() if name not in tied}
    givens = {cell: puzzle.knowns[cell] for cell in puzzle.grid.givens} if tied else {}
    return {cell: put(value, fixed) for cell, value in givens.items() if not letters_in([value]).isdisjoint(tied)}
