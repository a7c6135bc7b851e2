"""The statements and steps that hold no computed value, the definitions, and what the checks went through."""

from magic_algebra.theorems.facts import Cases, Covered, HoldsOnNullSpace, Remark, Tried
from magic_algebra.theorems.notation import Notation
from magic_algebra.views.wording import words

_REMARKS = {
    Remark.FOR_SYMBOLIC_SIZES: "the sum of 1 to N by induction, and both formulas for symbolic n and d",
    Remark.CORNER_IS_MEAN: "In a magic 3x3 square, a corner is the mean of the two cells next to the opposite corner.",
    Remark.CENTRE_IS_MEAN: "In a magic 3x3 square, the centre is the mean of the ends of each line through it.",
    Remark.ENDS_MAKE_TWO_CENTRES: "By Lemma 1, such a line adds up to S = 3M, so its two ends add up to 2M.",
    Remark.SUMS_AND_MULTIPLES: (
        "Add two magic squares cell by cell, or multiply every cell of one by the same number. The result is magic."
    ),
    Remark.DIFFERENCES_TOO: "To subtract a square is to add -1 times that square. So differences are magic too.",
    Remark.VECTOR_SPACE: "For this reason, mathematicians call the magic squares a vector space.",
    Remark.CENTRE_CAN_BE_ZERO: (
        "Subtract the centre M from every cell of a magic 3x3 square. What is left is a magic square with the centre 0 "
        "and the line sum 0."
    ),
    Remark.LINES_COME_TO_ZERO: "By Lemma 1, its line sum is 3 times its centre, and so 0.",
    Remark.NO_OTHER_CHOICE: (
        "No other M, A and B would do: in (13) the centre tells M, and then the top corners tell A and B. And by "
        "Theorem 1, (13) is magic whatever M, A and B are."
    ),
    Remark.ONE_FIXES_NOTHING: "In a magic 3x3 square, one given fixes no other cell.",
    Remark.ADDING_KEEPS_THE_GIVEN: (
        "Add this square to any magic square that has the given. By Theorem 1, the sum is magic. It has the same "
        "given, but every other cell has changed. So no other cell was fixed."
    ),
    Remark.ADDING_KEEPS_THE_GIVENS: (
        "To show that nothing more is fixed, we add a magic square that is 0 in both given cells. By Theorem 1, the "
        "sum is magic. It has the same givens, but it has changed in each cell to which we did not add 0."
    ),
    Remark.FORM_SOLVES: (
        "Every 3x3 puzzle can be solved in the same way: find the numbers M, A and B from the givens, and put them "
        "into form (13)."
    ),
    Remark.LETTERS_MAY_STAY_FREE: (
        "With fewer givens, or three linked ones, solve for as many letters as you can. Choose the others as you "
        "like: if the givens agree with each other, every choice gives a solution."
    ),
}
_NOTATION = {
    Notation.LINE_SUM: (
        "A line of a square is a row, a column, or one of the two diagonals. The square is magic if all its lines add "
        "up to the same number, the line sum S."
    ),
    Notation.ORDER: "The order n is the number of cells in a row.",
    Notation.NORMAL: "A square is normal if it holds 1, 2, 3 and so on, each once.",
    Notation.DIMENSION: "The dimension d is 2 for a square, 3 for a cube, and so on. Any of these is called a body.",
    Notation.CELL_LETTERS: (
        "The cells of a 3x3 square are called P, Q, R in the top row, U, M, W in the middle row, and X, Y, Z in the "
        "bottom row. So M is the centre."
    ),
    Notation.MULTIPLES: (
        "The numbers (6) to (13) in brackets are names of squares. So M times (7), or M*(7), is square (7) with every "
        "cell multiplied by M."
    ),
    Notation.GIVENS: (
        "A given is a cell whose number we are told. Givens fix another cell if that has the same number in every "
        "magic square with these givens."
    ),
    Notation.LINKS: "Three cells are linked if Lemma 2 or Lemma 3 says that one is the mean of the other two.",
    Notation.INDICES: "In a square a, the cell in row i and column j is a[i,j].",
    Notation.MOVES: (
        "A walk writes 1 at its start. Each next number goes by the first of the step moves b_1, ..., b_d that "
        "reaches a free cell, wrapping round. The block moves m_1, ..., m_d are tied to these by "
        "b_j = m_1 + ... + m_j, and are the columns of the matrix J. Cells count from 0, and n >= 2 and d >= 2. A "
        "unit mod n is a number that shares no factor with n."
    ),
    Notation.DIGITS: (
        "Where J has an inverse mod n, that is the matrix A, with the rows A_1, ..., A_d. The digits t_1, ..., t_d of "
        "a number k are those of k - 1 in base n, the lowest first."
    ),
    Notation.OFFSETS: (
        "At an odd order, the offset u_j is digit j of the number in the centre, less (n-1)/2, and u is the list of "
        "these offsets. A full sum of a row adds or subtracts each of its entries. The row's number L is the lcm of "
        "gcd(s, n) over its full sums s, and L_j is that of the row A_j."
    ),
}


@words.register
def _remark(fact: Remark) -> str:
    return _REMARKS[fact]


@words.register
def _notation(fact: Notation) -> str:
    return _NOTATION[fact]


@words.register
def _covered(fact: Covered) -> str:
    return {
        Cases.LINES: f"the sum and the multiple on all {fact.count} lines, with letters in the cells",
        Cases.CELLS: f"what each of the {fact.count} cells fixes, by elimination",
        Cases.PAIRS: f"what each of the {fact.count} pairs fixes, by elimination",
        Cases.TRIPLES: f"what each of the {fact.count} triples fixes, by elimination",
        Cases.UNLINKED_TRIPLES: f"M, A and B for all {fact.count} triples that are not linked, with letters as givens",
    }[fact.cases]


@words.register
def _tried(fact: Tried) -> str:
    return f"The machine checked {fact.extent}."


@words.register
def _holds_on_null_space(fact: HoldsOnNullSpace) -> str:
    return (
        f"The algebra program sympy solves the equations of the {fact.lines} lines in its own way. All its solutions "
        f"satisfy the {fact.identities} equations of the claim below."
    )
