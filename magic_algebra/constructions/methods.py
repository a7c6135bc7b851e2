"""The table of construction methods, in the order in which they are tried."""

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
    """``fits`` says for which shapes, which ``serves`` puts in words. ``make`` may use the kinds as a hint."""

    serves: str
    fits: Callable[[int, int], bool]
    make: Callable[[Shape, Kinds], Array]
    explanation: str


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
    "siamese": Method(
        _ODD,
        lambda n, d: d == 2 and n % 2 == 1,
        _square(squares.siamese),
        "Write 1 in the middle of the top row. Each next number goes one cell up and to the right, wrapping round. "
        "If that cell is taken, go one cell down instead.",
    ),
    "jumps": Method(
        "odd orders",
        lambda n, d: n % 2 == 1,
        _by_jumps,
        "Each next number goes one move on, wrapping round, or by the first breakmove that reaches a free cell. The "
        "moves are chosen so that each digit of the numbers, in base n, takes every value along each line. check "
        "shows the recipe, and prove jump-diagonals the reason.",
    ),
    "complement": Method(
        _FOUR,
        lambda n, d: n % 4 == 0,
        lambda shape, _: hypercubes.by_complementing(shape),
        "Number the cells in reading order. Cut the body into blocks of side 4, and call a coordinate inner if it is "
        "the second or third of its block. Where an odd number of coordinates is inner, replace x by n^d + 1 - x. "
        "That turns half of each line, symmetrically about its middle, so each line gets the mean sum.",
    ),
    "blocks": Method(
        _TWO,
        lambda n, d: n % 4 == 2 and n > 2,
        lambda shape, _: hypercubes.by_mirrored_blocks(shape),
        "Build a magic body of half the order, which is odd, and mirror it into every corner. Each of its numbers "
        "then stands for a block of 2^d numbers, handed out to the mirror cells by one of n/2 patterns. Each line "
        "meets every pattern once, and the patterns are balanced against each other; the diagonals meet one that is "
        "balanced by itself.",
    ),
    "most-perfect": Method(
        f"squares of {_FOUR}",
        lambda n, d: d == 2 and n % 4 == 0,
        _square(squares.most_perfect),
        "Write 0 to n - 1 in a row with its second half reversed. Repeat it down the square, complemented in every "
        "other row. That is the high digit in base n, and its transpose is the low digit. Add 1.",
    ),
    "reversed-halves": Method(
        _FOUR,
        lambda n, d: n % 4 == 0,
        lambda shape, _: hypercubes.with_halves_reversed(hypercubes.by_complementing(shape)),
        "Take the associative body of the complement method, and reverse the second half of each axis. Complements "
        "then lie n/2 apart on every broken diagonal, so the body is pandiagonal.",
    ),
    "relabelled": Method(
        "squares of order 9, 15, 21, ...",
        lambda n, d: d == 2 and n % 6 == 3 and n > 3,
        _square(squares.relabelled),
        "Jumps leave a broken diagonal with only every third value of a digit. So the values 0 to n - 1 are first "
        "shared into three groups with equal sums, and each digit is relabelled so that every third value is one "
        "group.",
    ),
    "lozenge": Method(
        _ODD,
        lambda n, d: d == 2 and n % 2 == 1,
        _square(squares.lozenge),
        "Write the odd numbers in a diamond, along its rising diagonals, beginning in the middle of the left side. "
        "The even numbers continue those diagonals outside the diamond, wrapping round.",
    ),
    "strachey": Method(
        f"squares of {_TWO}",
        lambda n, d: d == 2 and n % 4 == 2 and n > 2,
        _square(squares.strachey),
        "For n = 4k + 2, fill the quarters with Siamese squares, in the order top left, bottom right, top right, "
        "bottom left. Exchange upper and lower halves in the first k columns, moved one cell right in the middle row "
        "of the quarter, and in the last k - 1 columns.",
    ),
    "lux": Method(
        f"squares of {_TWO}",
        lambda n, d: d == 2 and n % 4 == 2 and n > 2,
        _square(squares.lux),
        "For n = 4k + 2, write k + 1 rows of L, one of U and k - 1 of X, and swap the middle U with the L above it. "
        "Visit the letters in the Siamese order, and fill a 2x2 block for each with the next four numbers, as the "
        "letter is drawn.",
    ),
    "bordered": Method(
        "squares of every order but 2",
        lambda n, d: d == 2 and n != 2,
        _square(squares.bordered),
        "The middle numbers form a magic core. Each border takes the next lower and higher numbers, with complements "
        "facing each other, so that the square stays magic as borders are peeled off.",
    ),
    "product": Method(
        "squares whose order is a product of two numbers from 3 up",
        lambda n, d: d == 2 and _factor(n) > 0,
        _product,
        "Replace each number k of one magic square by a copy of another, raised so that it holds the k-th block of "
        "numbers.",
    ),
    "matlab": Method(
        "squares of every order but 2",
        lambda n, d: d == 2 and n != 2,
        _square(squares.matlab),
        "The square of MATLAB's magic(n): Siamese for odd orders, Strachey's for orders 4k + 2, and for orders 4k the "
        "cells in reading order with the diagonals of each 4x4 block complemented.",
    ),
}
