"""The two bodies that have a name: the one of all ones, and the identity matrix."""

from collections.abc import Callable

from magic_algebra.core.shapes import Cell
from magic_algebra.language.terms import Function, Sort, bare

__all__ = ["FUNCTIONS"]


def _fixed_body(name: str, entry: Callable[[Cell], int]) -> Function:
    return Function(
        name,
        (),
        Sort.BODY,
        value=lambda body: [entry(cell) for cell in body.shape.cells()],
        algebra=lambda algebra: [algebra.number(entry(cell)) for cell in algebra.shape.cells()],
        notation=bare,
        example=name,
    )


FUNCTIONS = (
    _fixed_body("ones", lambda _: 1),
    _fixed_body("identity", lambda cell: 1 if len(set(cell)) == 1 else 0),
)
