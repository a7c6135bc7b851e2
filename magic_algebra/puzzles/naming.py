"""The user's letters as names for what the cells hold, so that engines which know only cells can work with them."""

from magic_algebra.core.forms import SUM, Form, Variable, variables_in
from magic_algebra.language.domain import Domain
from magic_algebra.language.reading import read_text
from magic_algebra.language.scopes import Scope
from magic_algebra.language.terms import Sort, Term, letters_in
from magic_algebra.linear.elimination import eliminate
from magic_algebra.puzzles.algebra import letter_of, linear_form
from magic_algebra.puzzles.asks import substituted
from magic_algebra.puzzles.statement import Puzzle

__all__ = ["in_cells"]


def _meanings(puzzle: Puzzle) -> dict[str, Term]:
    """Each letter that the linear clues fix once the cells are known, in terms of those cells."""
    forms = {variable: linear_form(value) for variable, value in puzzle.knowns.items()}
    clues = [Form.of(variable) - form for variable, form in forms.items() if form and not form.is_constant]
    letters = sorted(v for v in variables_in(clues) if isinstance(v, str) and v != SUM)
    places: list[Variable] = [*reversed(puzzle.knowns)]
    solved = eliminate(clues, [*letters, *places])
    scope = Scope(Domain(puzzle.shape))
    return {
        letter_of(letter): read_text(str(solved[letter]), scope, Sort.NUMBER)
        for letter in letters
        if letter in solved and solved[letter].keys().isdisjoint(letters)
    }


def in_cells(term: Term, puzzle: Puzzle) -> Term | None:
    """The term without the puzzle's letters; None if the cells do not tell one of them."""
    if not (letters := letters_in(term)):
        return term
    meanings = _meanings(puzzle)
    return substituted(term, meanings) if letters <= meanings.keys() else None
