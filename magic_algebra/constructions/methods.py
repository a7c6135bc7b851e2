"""The table of construction methods, in the order in which they are tried.

Each has its explanation, under the same name, in ``views/wording/constructions.py``.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import isqrt

from magic_algebra.constructions import hypercubes, squares
from magic_algebra.core.bodies import Array
from magic_algebra.core.kinds import Kinds, rules_of
from magic_algebra.core.shapes import Shape
from magic_algebra.jumps.criterion import why_no_jumps
from magic_algebra.jumps.named import symmetric_recipe

__all__ = ["METHODS", "Method"]


@dataclass(frozen=True)
class Method:
    """``fits`` says for which shapes, which ``serves`` names in a refusal. ``make`` may take the kinds as a hint."""

    serves: str
    fits: Callable[[int, int], bool]
    make: Callable[[Shape, Kinds], Array]


def _by_jumps(shape: Shape, kinds: Kinds) -> Array:
    rules = rules_of(kinds)
    if why_no_jumps(shape, rules):
        return hypercubes.odd_body(shape)
    return symmetric_recipe(shape, rules).body().scaled()[0]


def _factor(n: int) -> int:
    """The least factor from 3 up whose cofactor is no smaller; 0 if there is none."""
    return next((k for k in range(3, isqrt(n) + 1) if n % k == 0), 0)


def _product(shape: Shape, _kinds: Kinds) -> Array:
    k = _factor(shape.order)
    return squares.product_of(squares.matlab(k), squares.matlab(shape.order // k))


def _square(make: Callable[[int], Array]) -> Callable[[Shape, Kinds], Array]:
    return lambda shape, _kinds: make(shape.order)


_ODD, _FOUR, _TWO = "squares of odd order", "orders 4, 8, 12, ...", "orders 6, 10, 14, ..."

METHODS = {
    "siamese": Method(_ODD, lambda n, d: d == 2 and n % 2 == 1, _square(squares.siamese)),
    "jumps": Method("odd orders", lambda n, d: n % 2 == 1, _by_jumps),
    "complement": Method(_FOUR, lambda n, d: n % 4 == 0, lambda shape, _: hypercubes.by_complementing(shape)),
    "blocks": Method(_TWO, lambda n, d: n % 4 == 2 and n > 2, lambda shape, _: hypercubes.by_mirrored_blocks(shape)),
    "most-perfect": Method(f"squares of {_FOUR}", lambda n, d: d == 2 and n % 4 == 0, _square(squares.most_perfect)),
    "reversed-halves": Method(
        _FOUR,
        lambda n, d: n % 4 == 0,
        lambda shape, _: hypercubes.with_halves_reversed(hypercubes.by_complementing(shape)),
    ),
    "relabelled": Method(
        "squares of order 9, 15, 21, ...", lambda n, d: d == 2 and n % 6 == 3 and n > 3, _square(squares.relabelled)
    ),
    "lozenge": Method(_ODD, lambda n, d: d == 2 and n % 2 == 1, _square(squares.lozenge)),
    "strachey": Method(f"squares of {_TWO}", lambda n, d: d == 2 and n % 4 == 2 and n > 2, _square(squares.strachey)),
    "lux": Method(f"squares of {_TWO}", lambda n, d: d == 2 and n % 4 == 2 and n > 2, _square(squares.lux)),
    "bordered": Method("squares of every order but 2", lambda n, d: d == 2 and n != 2, _square(squares.bordered)),
    "product": Method(
        "squares whose order is a product of two numbers from 3 up", lambda n, d: d == 2 and _factor(n) > 0, _product
    ),
    "matlab": Method("squares of every order but 2", lambda n, d: d == 2 and n != 2, _square(squares.matlab)),
}
