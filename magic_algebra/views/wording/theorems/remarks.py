"""The statements and steps that hold no computed value, and what the checks went through."""

from magic_algebra.theorems.facts import Cases, Covered, Remark
from magic_algebra.views.wording import words

_REMARKS = {
    Remark.FOR_SYMBOLIC_SIZES: "for symbolic n and d",
    Remark.CORNER_IS_MEAN: "In a magic 3x3 square, a corner is the mean of the two cells next to the opposite corner.",
    Remark.CENTRE_IS_MEAN: "In a magic 3x3 square, the centre is the mean of the ends of each line through it.",
    Remark.VECTOR_SPACE: "Sums and multiples of magic squares are magic.",
    Remark.CENTRE_CAN_BE_ZERO: (
        "Subtracting M times square (7) from a magic square leaves a magic square with centre 0."
    ),
    Remark.LINES_COME_TO_ZERO: "Each of its lines adds up to S - 3M, and that is 0 by Lemma 1 (5).",
    Remark.THREE_SQUARES_SPAN: "Every magic 3x3 square is M*(7) + A*(11) + B*(12), in one way only.",
    Remark.ONE_FIXES_NOTHING: "One given cell fixes no other.",
    Remark.GIVENS_AS_COMBINATIONS: (
        "By Theorem 2 each cell is a combination of M, A and B. Givens fix a cell exactly when its combination is made "
        "of theirs."
    ),
    Remark.RANK_THREE_SOLVES: "Consistent givens of rank 3 yield M, A and B, and so the square.",
    Remark.THREE_EQUATIONS: (
        "Givens of rank 3 include three independent ones. Setting them equal to their entries in (13) gives three "
        "equations."
    ),
    Remark.PARAMETERS_GIVE_SQUARE: (
        "Putting M, A and B into (13) gives the square. Further givens agree with it, or else they were inconsistent."
    ),
}


@words.register
def _remark(fact: Remark) -> str:
    return _REMARKS[fact]


@words.register
def _covered(fact: Covered) -> str:
    return {
        Cases.LINES: f"on all {fact.count} lines",
        Cases.CELLS: f"all {fact.count} cells",
        Cases.PAIRS: f"all {fact.count} pairs",
        Cases.TRIPLES: f"all {fact.count} triples",
        Cases.INDEPENDENT_TRIPLES: f"for all {fact.count} independent triples, with symbolic givens",
    }[fact.cases]
