"""From a grid and the domain flags to a ``Puzzle``. Flags that cannot be honoured together are refused here."""

from collections.abc import Iterable
from dataclasses import replace

from magic_algebra.core.errors import InputError, clip, unknown_name
from magic_algebra.core.forms import SUM
from magic_algebra.core.kinds import Kinds, describe, read_kinds
from magic_algebra.core.moduli import reduced
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import COMMA, is_rational, show
from magic_algebra.formats.cells import read_sum
from magic_algebra.formats.conditions import Conditions
from magic_algebra.formats.grids import Grid
from magic_algebra.language.conjunctions import with_named_kinds
from magic_algebra.language.domain import Domain
from magic_algebra.language.reading import read_text
from magic_algebra.language.scopes import Scope
from magic_algebra.language.terms import Sort, Term
from magic_algebra.puzzles.general_form import form_names, has_general_form
from magic_algebra.puzzles.naming import in_cells
from magic_algebra.puzzles.reasons import Reading
from magic_algebra.puzzles.statement import Puzzle, letters_in

__all__ = ["METHODS", "posed", "with_method"]

METHODS = ("lines", "form")


def _without_zeros(grid: Grid) -> Grid:
    if not any(value == 0 for value in grid.values):
        return grid
    values = tuple(None if value == 0 else value for value in grid.values)
    return replace(grid, values=values).noting(str(Reading.ZERO_IS_BLANK))


def _for_products(conditions: Conditions) -> Conditions:
    """No cell of a multiplicative puzzle is 0, so one that is not negative is positive."""
    for flag in ("where", "modulus"):
        if getattr(conditions, flag):
            raise InputError(f"solve takes --product or --{flag}, not both")
    return replace(conditions, positive=conditions.positive or conditions.nonnegative)


def _domain(conditions: Conditions, shape: Shape, kinds: Kinds) -> Domain:
    """The domain without ``where``. A set stays as typed, so that a reason names the flag that a clue breaks."""
    domain = replace(conditions, where=()).domain(shape, kinds)
    if conditions.numbers is None:
        return domain
    flagged = replace(conditions, where=(), numbers=None, repeats=False).domain(shape, kinds)
    return replace(flagged, numbers=conditions.numbers, distinct=domain.distinct)


def _in_residues(puzzle: Puzzle, modulus: int) -> Puzzle:
    """The puzzle with each clue reduced."""
    grid, total = puzzle.grid, puzzle.line_sum
    if grid.denominators or not all(map(is_rational, puzzle.knowns.values())):
        advice = 'Leave those cells blank, and tie them together with --where "a11 = a33"'
        raise InputError(f"with --modulus, the grid and --sum take numbers, and no letters or roots. {advice}")
    values = tuple(None if x is None else reduced(x, modulus) for x in grid.values)
    grid = replace(grid, values=values, decimals=False)
    return replace(puzzle, grid=grid, line_sum=None if total is None else reduced(total, modulus))


def _condition(text: str, puzzle: Puzzle) -> Term:
    """A ``--where``, with the puzzle's letters written in terms of the cells."""
    formula = in_cells(read_text(text, Scope(puzzle.domain, puzzle.letters - {SUM}), Sort.TRUTH), puzzle)
    if formula is None:
        advice = "A letter in --where must follow from cells such as x or 2x+1. Name the cell itself, as in a11 > 0"
        raise InputError(f"the cells do not tell the letters in {clip(text)}. {advice}")
    return formula


def posed(grid: Grid, conditions: Conditions, kind: str | Iterable[str], line_sum: object, product: bool) -> Puzzle:
    """The puzzle with its domain and line sum read, and with notes on how the grid is understood."""
    asks_positive = conditions.positive
    if product:
        conditions = _for_products(conditions)
    domain = _domain(conditions, grid.shape, read_kinds(kind, grid.shape))
    zero_is_left_out = domain.numbers is not None and 0 not in domain.numbers
    if zero_is_left_out:
        grid = _without_zeros(grid)
    total = None
    if line_sum is not None:
        total, denominators = read_sum(line_sum, commas_are_decimal=grid.decimals == COMMA)
        grid = grid.dividing_by(denominators)
    if SUM in letters_in([total]) and show(total) != SUM:
        raise InputError("S is the line sum itself, so --sum cannot be written in terms of it")
    if product and not asks_positive and not zero_is_left_out:
        grid = grid.noting(str(Reading.NO_ZERO_IN_PRODUCTS))
    puzzle = Puzzle(grid, domain, total, product)
    if domain.modulus is not None:
        puzzle = _in_residues(puzzle, domain.modulus)
    where = tuple(_condition(text, puzzle) for text in conditions.where)
    puzzle = replace(puzzle, domain=with_named_kinds(replace(domain, where=where)))
    if not has_general_form(puzzle.shape, puzzle.kinds):
        return puzzle
    givens = {} if product else grid.givens
    return replace(puzzle, form=form_names(givens, puzzle.letters | letters_in(grid.denominators)))


def with_method(puzzle: Puzzle, method: str) -> Puzzle:
    """The puzzle to be solved by one of the ``METHODS``. The form (13) is refused where Theorem 2 does not hold."""
    if method not in METHODS:
        raise unknown_name("method", str(method), METHODS)
    if method != "form":
        return puzzle
    what = "--method form puts M, A and B into the form (13)"
    if puzzle.form is None:
        other = describe(puzzle.shape, puzzle.kinds)
        raise InputError(f"{what}, which is that of magic squares of order 3, not of {other}. Leave out --method")
    if puzzle.product or puzzle.domain.modulus is not None:
        flag = "--product" if puzzle.product else "--modulus"
        raise InputError(f"{what}, which is about sums of real numbers. Leave out --method or {flag}")
    return replace(puzzle, by_form=True)
