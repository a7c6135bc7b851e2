"""The signs of a multiplicative puzzle. They add up mod 2 as cells do in an ordinary one.

An equation is a bit mask with an even number of negative members. Bit 0 stands for -1, and each variable has a bit.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import TypeAlias

from magic_algebra.core.forms import Variable, variables_of
from magic_algebra.core.kinds import equations
from magic_algebra.puzzles.algebra import letter_variable
from magic_algebra.puzzles.exponents import is_negative, letter_powers
from magic_algebra.puzzles.statement import Puzzle

__all__ = ["Negatives", "sign_patterns"]

Negatives: TypeAlias = set[Variable]
_MINUS_ONE = 1


def _sign_equations(puzzle: Puzzle, bit: Mapping[Variable, int]) -> Iterator[int]:
    for line in equations(puzzle.shape, puzzle.kinds):
        yield sum(bit[v] for v, weight in line.form.primitive().items() if weight % 2)
    for variable, value in puzzle.knowns.items():
        odd_letters = (name for name, times in letter_powers(value).items() if times % 2)
        equation = bit[variable] | sum(bit.get(letter_variable(name), 0) for name in odd_letters)
        yield equation | _MINUS_ONE if is_negative(value) else equation
    domain = puzzle.domain
    if domain.positive or (domain.numbers and domain.numbers[0] >= 0):
        yield from (bit[variable] for variable in variables_of(puzzle.shape))


def _highest_bit(mask: int) -> int:
    return 1 << (mask.bit_length() - 1)


def _echelon(rows: Iterable[int]) -> dict[int, int]:
    """Elimination mod 2: equivalent equations, each under its highest bit."""
    pivots: dict[int, int] = {}
    for row in rows:
        while row and _highest_bit(row) in pivots:
            row ^= pivots[_highest_bit(row)]
        if row:
            pivots[_highest_bit(row)] = row
    return pivots


def _completed(negative: int, pivots: Mapping[int, int]) -> int:
    """The bits of all negative variables, given those of the free ones."""
    negative |= _MINUS_ONE
    for pivot in sorted(pivots):
        if (pivots[pivot] & negative).bit_count() % 2:
            negative |= pivot
    return negative


def sign_patterns(puzzle: Puzzle, first: Iterable[Variable]) -> Iterator[Negatives]:
    """Each set of cells, letters and line product that can be the negative ones.

    Only the letters among ``first`` have a sign, and all signs of ``first`` turn up before any other changes.
    """
    variables = list(dict.fromkeys([*first, *variables_of(puzzle.shape)]))
    bit = {variable: 1 << place for place, variable in enumerate(variables, 1)}
    pivots = _echelon(_sign_equations(puzzle, bit))
    if _MINUS_ONE in pivots:
        return
    free = [mask for mask in bit.values() if mask not in pivots]
    for choice in product(*((0, mask) for mask in reversed(free))):
        negative = _completed(sum(choice), pivots)
        yield {variable for variable in variables if negative & bit[variable]}
