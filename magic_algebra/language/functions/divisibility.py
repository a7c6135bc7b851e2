"""Statements that something is a whole multiple of something else."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from magic_algebra.core.divisors import leftover
from magic_algebra.language.lowering import Algebra
from magic_algebra.language.terms import ZERO, Function, Level, Sort, infix

__all__ = ["DIVIDES", "FUNCTIONS", "RESIDUE_CLASSES", "WHOLE_CELLS"]

Scalar = TypeVar("Scalar")
_NUMBER, _TRUTH = Sort.NUMBER, Sort.TRUTH
# The remainder that each asks for, and the modulus.
RESIDUE_CLASSES = {"integer": (0, 1), "even": (0, 2), "odd": (1, 2)}


def _residue_class(name: str) -> Iterator[Function]:
    """That a number leaves this remainder, and that each cell of a body does."""
    remainder, modulus = RESIDUE_CLASSES[name]

    def lowered(algebra: Algebra[Scalar], values: Sequence[Scalar]) -> list[Scalar]:
        return [algebra.difference(algebra.remainder(x, modulus), algebra.number(remainder)) for x in values]

    yield Function(
        name,
        (_NUMBER,),
        _TRUTH,
        value=lambda _, x: [x % modulus - remainder],
        algebra=lambda algebra, x: lowered(algebra, [x]),
        signs=ZERO,
        modular=False,
        example=f"{name}(S)",
    )
    yield Function(
        name,
        (Sort.BODY,),
        _TRUTH,
        lambda _, xs: (x % modulus - remainder for x in xs),
        lowered,
        signs=ZERO,
        modular=False,
    )


DIVIDES = Function(
    "divides",
    (_NUMBER, _NUMBER),
    _TRUTH,
    value=lambda _, divisor, x: [leftover(x, divisor)],
    algebra=lambda algebra, divisor, x: [algebra.leftover(x, divisor)],
    notation=infix(Level.COMPARISON),
    signs=ZERO,
    modular=False,
    example="3 divides S",
)
_WHOLE, WHOLE_CELLS = _residue_class("integer")

FUNCTIONS = (DIVIDES, _WHOLE, WHOLE_CELLS, *_residue_class("even"), *_residue_class("odd"))
