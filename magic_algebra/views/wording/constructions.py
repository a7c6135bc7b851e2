"""How each construction works, and why a body cannot be built."""

from magic_algebra.constructions.facts import BuiltBy, CrossingLines, ForcedEqual, NoneExists, NotBuilt
from magic_algebra.core.kinds import describe
from magic_algebra.core.shapes import cell_name
from magic_algebra.views.wording import words

_EXPLANATIONS = {
    "siamese": (
        "Write 1 in the middle of the top row. Each next number goes one cell up and to the right, wrapping round. "
        "If that cell is taken, go one cell down instead."
    ),
    "jumps": (
        "Each next number goes one move on, wrapping round, or by the first breakmove that reaches a free cell. The "
        "moves are chosen so that each digit of the numbers, in base n, takes every value along each line. check "
        "shows the recipe, and prove jump-existence the reason."
    ),
    "complement": (
        "Number the cells in reading order. Cut the body into blocks of side 4, and call a coordinate inner if it is "
        "the second or third of its block. Where an odd number of coordinates is inner, replace x by n^d + 1 - x. "
        "That turns half of each line, symmetrically about its middle, so each line gets the mean sum."
    ),
    "blocks": (
        "Build a magic body of half the order, which is odd, and mirror it into every corner. Each of its numbers "
        "then stands for a block of 2^d numbers, handed out to the mirror cells by one of n/2 patterns. Each line "
        "meets every pattern once, and the patterns are balanced against each other; the diagonals meet one that is "
        "balanced by itself."
    ),
    "most-perfect": (
        "Write 0 to n - 1 in a row with its second half reversed. Repeat it down the square, complemented in every "
        "other row. That is the high digit in base n, and its transpose is the low digit. Add 1."
    ),
    "reversed-halves": (
        "Take the associative body of the complement method, and reverse the second half of each axis. Complements "
        "then lie n/2 apart on every broken diagonal, so the body is pandiagonal."
    ),
    "relabelled": (
        "Jumps leave a broken diagonal with only every third value of a digit. So the values 0 to n - 1 are first "
        "shared into three groups with equal sums, and each digit is relabelled so that every third value is one "
        "group."
    ),
    "lozenge": (
        "Write the odd numbers in a diamond, along its rising diagonals, beginning in the middle of the left side. "
        "The even numbers continue those diagonals outside the diamond, wrapping round."
    ),
    "strachey": (
        "For n = 4k + 2, fill the quarters with Siamese squares, in the order top left, bottom right, top right, "
        "bottom left. Exchange upper and lower halves in the first k columns, moved one cell right in the middle row "
        "of the quarter, and in the last k - 1 columns."
    ),
    "lux": (
        "For n = 4k + 2, write k + 1 rows of L, one of U and k - 1 of X, and swap the middle U with the L above it. "
        "Visit the letters in the Siamese order, and fill a 2x2 block for each with the next four numbers, as the "
        "letter is drawn."
    ),
    "bordered": (
        "The middle numbers form a magic core. Each border takes the next lower and higher numbers, with complements "
        "facing each other, so that the square stays magic as borders are peeled off."
    ),
    "product": (
        "Replace each number k of one magic square by a copy of another, raised so that it holds the k-th block of "
        "numbers."
    ),
    "matlab": (
        "The square of MATLAB's magic(n): Siamese for odd orders, Strachey's for orders 4k + 2, and for orders 4k the "
        "cells in reading order with the diagonals of each 4x4 block complemented."
    ),
}


@words.register
def _built_by(fact: BuiltBy) -> str:
    return _EXPLANATIONS[fact.method]


@words.register
def _crossing_lines(fact: CrossingLines) -> str:
    return "two lines through one cell have the same sum, so their other cells would be equal"


@words.register
def _forced_equal(fact: ForcedEqual) -> str:
    return f"the line equations force {cell_name(fact.first)} = {cell_name(fact.second)}"


@words.register
def _none_exists(fact: NoneExists) -> str:
    return f"No normal {describe(fact.shape, fact.kinds, plural=False)} exists: {fact.obstacle}."


@words.register
def _not_built(fact: NotBuilt) -> str:
    opening = f"The {fact.method} method gives no" if fact.method else "No method here gives a"
    return f"{opening} normal {describe(fact.shape, fact.kinds, plural=False)}. One may exist all the same."
