"""The theorems on dimensions in words, each with its written proof; and why there may be no formula."""

from magic_algebra.core.facts import Step, written
from magic_algebra.core.orders import LEAST_ORDER
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.theorems import classical_facts as facts
from magic_algebra.theorems.dimension_formulas import BelowLeastOrder, NoFormula
from magic_algebra.views.wording import proof, words
from magic_algebra.views.wording.theorems.prose import prose

_DRAWN = Shape(4)


def _box(caption: str, rows: tuple[int, int], columns: tuple[int, int]) -> Figure:
    """1 and -1 in turn where two rows meet two columns, which count from 0."""
    (top, bottom), (left, right) = rows, columns
    corners: dict[Cell, str] = {(top, left): "1", (top, right): "-1", (bottom, left): "-1", (bottom, right): "1"}
    cells = {cell: corners.get(cell, "0") for cell in _DRAWN.cells()}
    return Figure(_DRAWN, cells, frozenset(corners), caption)


@words.register
def _dimensions(fact: facts.Dimensions) -> str:
    return (
        "At each order n >= 3, the semimagic squares form a space of dimension (n-1)^2 + 1, the magic squares one of "
        "dimension n^2 - 2n, and the associative squares one of dimension floor((n-1)^2/2) + 1. For bodies with d "
        "axes, the semimagic ones have the dimension (n-1)^d + 1. The associative ones have (n-1)^d/2 + 1 for odd n, "
        "and ((n-1)^d - (-1)^d)/2 + 1 for even n. For every kind, a given line sum lowers the dimension by 1, and the "
        "whole bodies form a lattice of the same dimension as the real ones."
    )


def _semimagic_steps() -> tuple[Step, ...]:
    last = _DRAWN.order - 1
    return prose(
        "The body of ones is of every kind, with the line sum n. So each body is, in one way only, a body of the "
        "same kind with the line sum 0, plus S/n times the body of ones. We count the bodies with the line sum 0, and "
        "add 1 if S is not given.",
        "Semimagic. Let Z be the space of the bodies whose lines along the axes all add up to 0. Call a cell free if "
        "none of its coordinates is n. The (n-1)^d free cells fix a body of Z: the lines give the cells with one "
        "coordinate n, then those with two, and so on.",
        written(
            "Take a free cell and the cell (n, ..., n) as opposite corners of a box. Write 1 in the free cell, let 1 "
            "and -1 alternate along the edges of the box from corner to corner, and write 0 elsewhere. A line along "
            "an axis meets no corner, or a 1 and a -1. So this body is in Z, and it is 0 in the other free cells. "
            "Sums of multiples of these give the free cells any values. So Z has the dimension (n-1)^d.",
            figures=(_box("the box of a[1,2]", (0, last), (1, last)),),
        ),
    )


def _magic_steps() -> tuple[Step, ...]:
    outer, first_two = (0, _DRAWN.order - 1), (0, 1)
    return prose(
        written(
            "Magic. A square of Z must also have 0 on both diagonals. The box on the rows and columns 1 and n has the "
            "diagonal sums 2 and -2. That on 1 and 2 has 2 and 0, or 2 and 1 at order 3. Neither pair is a multiple "
            "of the other, so the two equations are independent on Z. They leave (n-1)^2 - 2, and adding 1 gives "
            "n^2 - 2n.",
            figures=(_box("on 1 and n", outer, outer), _box("on 1 and 2", first_two, first_two)),
        ),
    )


def _associative_steps() -> tuple[Step, ...]:
    return prose(
        "Associative. We need the bodies of Z in which opposite cells add up to 0. Their diagonals then add up to 0 "
        "by themselves, as each holds the opposite of each of its cells.",
        "Consider the lists of n numbers with the sum 0, a space of dimension n - 1. Each is, in one way only, a "
        "symmetric list, which reads the same backwards, plus an antisymmetric one, which backwards is its own "
        "negative. An antisymmetric list has the sum 0 by itself, and q = floor(n/2) free entries. So the space has a "
        "basis of q antisymmetric lists and p = n - 1 - q symmetric ones. Choose one.",
        "Any d lists v, w, ... of this basis, with repeats allowed, give a body of Z whose cell (i, j, ...) holds the "
        "product v[i] w[j] ... These products are independent: in a combination that is zero, fix all coordinates "
        "but the first, use that the lists are independent, and go on to the next coordinate. There are (n-1)^d of "
        "them, so they are a basis of Z.",
        "Swapping all opposite cells negates a product that has an odd number of antisymmetric factors, and keeps any "
        "other. So the former are a basis of the bodies that we need.",
        "Multiplied out, (p + q)^d counts all products, and (p - q)^d counts these ones negatively. So there are "
        "((p + q)^d - (p - q)^d)/2 of them. Here p + q = n - 1, and p - q is 0 for odd n and -1 for even n. Adding 1 "
        "gives the formulas. For d = 2, both come to floor((n-1)^2/2) + 1.",
    )


@proof.register
def _dimensions_proof(fact: facts.Dimensions) -> tuple[Step, ...]:
    return prose(
        *_semimagic_steps(),
        *_magic_steps(),
        *_associative_steps(),
        "Whole bodies. The equations of a kind have rational coefficients, so elimination finds a basis in "
        "fractions, and multiples of that are whole. So the whole bodies span the space. That holds with S = 0 too.",
    )


@words.register
def _pandiagonal(fact: facts.PandiagonalDimension) -> str:
    return (
        "A magic square is pandiagonal if its broken diagonals add up to S too. At each order n >= 3, these squares "
        "form a space of dimension (n-2)^2 if n is odd, and (n-2)^2 + 1 if n is even."
    )


@proof.register
def _pandiagonal_proof(fact: facts.PandiagonalDimension) -> tuple[Step, ...]:
    return prose(
        "Allow complex cells. The equations have real coefficients, so elimination runs as before, and the dimension "
        "stays the same.",
        "Take indices mod n, and let z be the complex number that turns the plane by 1/n of a full turn. For a whole "
        "number c, the geometric series 1 + z^c + z^(2c) + ... + z^((n-1)c) is n if c = 0 mod n, and 0 otherwise.",
        "For each k and l mod n, the wave (k, l) is the square with z^(ki + lj) in the cell (i, j). Multiply two "
        "waves cell by cell, and add up all cells. By step 2, that gives 0 unless they are (k, l) and (-k, -l), which "
        "give n^2.",
        "Doing so with the wave (-k, -l) and a combination of waves picks out the coefficient of (k, l). So the n^2 "
        "waves are independent, and each square is a combination of them, in one way only.",
        "Fix a direction (p, q), and replace each cell by the sum of the wrapped line through it in that direction. "
        "By step 2, that multiplies the wave (k, l) by n if kp + lq = 0 mod n, and turns it into zero otherwise.",
        "The wave (0, 0) is the square of ones. So all lines in this direction have the same sum exactly when the "
        "square contains no other wave with kp + lq = 0 mod n. That sum is n times the coefficient of (0, 0), "
        "whatever the direction.",
        "Rows, columns and diagonals have the directions (0, 1), (1, 0), (1, 1) and (1, -1). So a basis of the "
        "pandiagonal squares is the wave (0, 0), with all waves for which none of l, k, k + l and k - l is 0 mod n.",
        "There are n - 1 choices for k. Each rules out 0, k and -k for l, which leaves n - 3. But for even n, the "
        "choice k = n/2 equals -k, and leaves one more. With the wave (0, 0), that makes (n-1)(n-3) + 1 = (n-2)^2, and "
        "one more for even n.",
    )


@words.register
def _most_perfect(fact: facts.MostPerfectDimension) -> str:
    return "At each order n that is a multiple of 4, the most-perfect squares form a space of dimension n + 1."


@proof.register
def _most_perfect_proof(fact: facts.MostPerfectDimension) -> tuple[Step, ...]:
    return prose(
        "Let n = 2m and M = S/n, and let s[i] be 1 for even i and -1 for odd i. Take indices mod n. As m is even, "
        "s[i+m] = s[i].",
        "As in most-perfect-rank, a most-perfect square has a[i,j] = M + s[i] s[j] (x[i] + y[j]) for some lists x "
        "and y.",
        "The pair of (i, j) and (i + m, j + m) adds up to 2M exactly when x[i] + x[i+m] + y[j] + y[j+m] = 0. As that "
        "holds for all i and j, x[i] + x[i+m] is the same number t for every i.",
        "Take t/2 from each x[i] and add it to each y[j], which changes no cell. Now x[i+m] = -x[i] and "
        "y[j+m] = -y[j]. So M and the first m entries of x and of y fix the square: n + 1 numbers.",
        "Any such numbers give a most-perfect square. The pairs are right by step 3. In a block, each x and each y "
        "comes once with either sign. Along a row or a column, the signs alternate, and entries of x or y that lie m "
        "apart cancel: so it adds up to nM. The diagonals consist of pairs.",
        "Different numbers give different squares. For M is the mean of the cells; and as x and y each add up to 0, "
        "x[i] is the mean of s[i] s[j] (a[i,j] - M) along row i, and y[j] its mean along column j.",
    )


@words.register
def _no_formula(fact: NoFormula) -> str:
    return (
        "the theorems cover semimagic and associative bodies in any dimension, and magic, pandiagonal and "
        "most-perfect squares"
    )


@words.register
def _below_least_order(fact: BelowLeastOrder) -> str:
    return f"the theorems begin at order {LEAST_ORDER}, as --order all does"
