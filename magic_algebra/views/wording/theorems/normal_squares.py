"""The theorems on which normal squares there are in words, each with its written proof."""

from collections.abc import Collection

from magic_algebra.core.facts import Step, written
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.theorems import classical_facts as facts
from magic_algebra.views.wording import proof, words
from magic_algebra.views.wording.theorems.prose import prose

_LEAST_SINGLY_EVEN = Shape(6)


@words.register
def _lo_shu(fact: facts.LoShu) -> str:
    return (
        "Up to rotation and reflection, just one magic square of order 3 holds each of the numbers 1 to 9. It is "
        "called the Lo Shu. With its rotations and reflections, that makes 8 squares."
    )


@proof.register
def _lo_shu_proof(fact: facts.LoShu) -> tuple[Step, ...]:
    top_row = [(0, j) for j in range(fact.square.order)]
    return prose(
        "The formula in magic-constant gives the line sum S = 15. By Lemma 1 the centre is 5, and by Lemma 3 "
        "opposite cells add up to 10.",
        "On a line through 1, the two other numbers add up to 14. So they are 5 and 9, or 6 and 8.",
        "A corner lies on three lines, which would take three such pairs. So 1 is in the middle of an edge. Turn the "
        "square until that is the top edge.",
        "The column of 1 holds the 5, so its row holds 6 and 8. Reflect the square, if need be, so that 8 is on the "
        "left.",
        written(
            "Opposite 8, 1 and 6 lie 2, 9 and 4. The outer columns then need 3 and 7. The result is indeed magic:",
            figures=(Figure.of(fact.square, marked=top_row),),
        ),
        "Its 4 rotations and 4 reflections are magic too. They all differ, as no two have the 1 and the 8 in the "
        "same cells.",
    )


def _parts(rows: Collection[int], columns: Collection[int]) -> Figure:
    """Three parts of a square: F where the rows meet the columns, G in the rest of these rows, and H in neither."""
    letters = {(True, True): "F", (True, False): "G", (False, False): "H", (False, True): "."}
    cells: dict[Cell, str] = {(i, j): letters[i in rows, j in columns] for i, j in _LEAST_SINGLY_EVEN.cells()}
    return Figure(_LEAST_SINGLY_EVEN, cells)


@words.register
def _singly_even(fact: facts.SinglyEven) -> str:
    return "No normal square of order 6, 10, 14, ..., that is, of order 4k + 2, is pandiagonal or associative."


@proof.register
def _singly_even_proof(fact: facts.SinglyEven) -> tuple[Step, ...]:
    n = _LEAST_SINGLY_EVEN.order
    every_other, first_half = range(0, n, 2), range(n // 2)
    return prose(
        "Let n = 2m, where m is odd. By magic-constant, S = m(n^2 + 1), a product of odd numbers. So mS is odd.",
        "Choose m rows and m columns of a normal magic square. Let F be the sum of the cells in a chosen row and a "
        "chosen column, G that of the other cells in the chosen rows, and H that of the cells in neither.",
        "The chosen rows give F + G = mS. The columns that were not chosen give G + H = mS. So F = H. These are whole "
        "numbers, so F + H is even. It remains to find a choice with F + H = mS, which is odd.",
        written(
            "If the square is pandiagonal, choose the odd rows and the odd columns. Then F and H cover the cells "
            "(i, j) for which j - i is even. As n is even, these form m of the diagonals, broken or not, that run "
            "down to the right. So F + H = mS, a contradiction.",
            figures=(_parts(every_other, every_other),),
        ),
        written(
            "If the square is associative, choose the first m rows and the first m columns. Then each of the m^2 "
            "cells of F lies opposite a cell of H, and the two add up to 2S/n = S/m. So again F + H = mS, a "
            "contradiction.",
            figures=(_parts(first_half, first_half),),
        ),
    )
