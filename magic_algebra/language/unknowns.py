"""What a claim may speak of besides the body ``a``: further bodies of the domain, and parameters."""

from collections.abc import Sequence
from functools import lru_cache

from magic_algebra.core.shapes import Shape, cell_name
from magic_algebra.language.terms import Apply, Letter, Sort, Term, letters_in, subterms

__all__ = ["FURTHER_BODIES", "PARAMETERS", "bodies_in", "cell_letters", "is_residue", "letters_for", "parameters_in"]

FURTHER_BODIES = ("b", "c")
PARAMETERS = ("x", "y", "z", "t")


@lru_cache(maxsize=8)
def cell_letters(body: str, shape: Shape) -> tuple[str, ...]:
    """The cells of a further body count as letters, with these names.

    >>> cell_letters("b", Shape(3))[1]
    'b[1,2]'
    """
    return tuple(body + cell_name(cell).removeprefix("a") for cell in shape.cells())


def bodies_in(terms: Sequence[Term]) -> tuple[str, ...]:
    """The further bodies that the terms name."""
    names = {part.function.name for term in terms for part in subterms(term)}
    return tuple(name for name in FURTHER_BODIES if name in names)


def parameters_in(terms: Sequence[Term]) -> tuple[str, ...]:
    """The parameters that they name."""
    names = {name for term in terms for name in letters_in(term)}
    return tuple(name for name in PARAMETERS if name in names)


def letters_for(terms: Sequence[Term], shape: Shape) -> tuple[str, ...]:
    """All that needs a value besides the cells of ``a``: the cells of those bodies, then the parameters."""
    return (*(cell for body in bodies_in(terms) for cell in cell_letters(body, shape)), *parameters_in(terms))


@lru_cache(maxsize=4096)
def is_residue(term: Term) -> bool:
    """Under a modulus, is it made from cells or parameters? Numerals, sizes and counts stay ordinary numbers."""
    if not isinstance(term, Apply):
        return isinstance(term, Letter)
    if term.function.counts or term.sort is Sort.PLACE:
        return False
    return term.function.reads_the_body or any(map(is_residue, term.args))
