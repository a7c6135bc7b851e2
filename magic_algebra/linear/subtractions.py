"""Taking a body apart: subtract a multiple of each basis body in turn, until only zeros are left."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from magic_algebra.core.bodies import Body
from magic_algebra.core.moduli import reduced
from magic_algebra.core.shapes import Cell
from magic_algebra.core.values import Value

__all__ = ["Part", "Subtraction", "residues_of", "subtract_in_turn"]


class Part(NamedTuple):
    """A basis body, with its parameter and the value of that. The fixed body of a family has no parameter.

    ``cell`` is where the value can be read off, once the earlier parts are gone.
    """

    parameter: str | None
    coefficient: Value
    body: Body
    cell: Cell | None = None


class Subtraction(NamedTuple):
    """A part, its body times its coefficient, and what is left without it and the earlier parts."""

    part: Part
    multiple: Body
    left: Body


def residues_of(body: Body, modulus: int | None) -> Body:
    """The body with each cell taken mod a prime, if there is one."""
    if modulus is None:
        return body
    return Body.from_flat(body.shape, (reduced(x, modulus) for x in body.values()))


def subtract_in_turn(body: Body, parts: Iterable[Part], modulus: int | None = None) -> Iterator[Subtraction]:
    """Each subtraction, worked out only when it is asked for. Mod a prime, all cells are residues.

    >>> ones = Part("M", 2, Body([[1, 1], [1, 1]]))
    >>> [step.left for step in subtract_in_turn(Body([[2, 3], [4, 5]]), [ones])]
    [Body([[0, 1], [2, 3]])]
    """
    left = body
    for part in parts:
        multiple = residues_of(part.body.rescale(part.coefficient), modulus)
        left = residues_of(left - multiple, modulus)
        yield Subtraction(part, multiple, left)
