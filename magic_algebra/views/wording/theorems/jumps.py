"""The theorems on the walk and its magic lines in words, each with its written proof."""

from magic_algebra.core.facts import Step, written
from magic_algebra.core.reasons import Figure
from magic_algebra.jumps.recipes import Recipe
from magic_algebra.theorems import jump_facts as facts
from magic_algebra.views.wording import proof, remarks_on, words
from magic_algebra.views.wording.theorems.prose import prose


def _siamese(recipe: Recipe, *numbers: int) -> tuple[Figure, ...]:
    return (Figure.of(recipe.body(), "the Siamese square", map(recipe.cell_of, numbers)),)


@words.register
def _position(fact: facts.Position) -> str:
    return (
        "Let J, the matrix of the block moves, have an inverse A mod n. Then the number 1 + t_1 + t_2 n + "
        "... + t_d n^(d-1), with each t_j from 0 to n - 1, lies at start + J t mod n. Call t the digits of that "
        "number. Then the number in cell x has the digits A(x - start) mod n."
    )


@proof.register
def _position_proof(fact: facts.Position) -> tuple[Step, ...]:
    return prose(
        written(
            "Follow the walk from its start. In this square, the move b_1 leads from 1 to 2. After 5 it is blocked, so "
            "b_2 leads on to 6. The block move m_2 leads straight from 1 to 6.",
            figures=_siamese(fact.siamese, 1, 2, 5, 6),
        ),
        "As J has an inverse, different digit vectors t give different cells start + J t. So we can follow the walk "
        "in digits, where the move b_i adds 1 mod n to each of t_1, ..., t_i.",
        "The number 1 has t = 0. Suppose that all numbers up to the one with digits t lie as claimed, and that it is "
        "not n^d. Let t_j be its first digit below n - 1.",
        "For i < j, the move b_i turns the first i digits from n - 1 into 0. That is a smaller number, so its cell "
        "is taken.",
        "The move b_j turns the first j - 1 digits into 0 and raises t_j by one. That is the next number, whose cell "
        "is still free. So it too lies as claimed.",
    )


@words.register
def _filling(fact: facts.Filling) -> str:
    return (
        "The walk fills the body exactly when J, the matrix of the block moves, has an inverse mod n. That is so "
        "exactly when det J is a unit mod n, that is, shares no factor with n."
    )


@proof.register
def _filling_proof(fact: facts.Filling) -> tuple[Step, ...]:
    return prose(
        "If det J is a unit, adj J / det J is an inverse of J mod n. Then the numbers 1 to n^d all find their cells, "
        "by jump-position.",
        "Conversely, every move is a sum of columns of J, so the walk only reaches cells start + J t.",
        "If it fills the body, each unit vector is J t for some t. These t are the columns of a matrix A with "
        "J A = 1 mod n. So det J times det A is 1 mod n, and det J is a unit.",
    )


@words.register
def _line_sums(fact: facts.LineSums) -> str:
    return (
        "Let J have the inverse A mod n, with the rows A_1, ..., A_d. The wrapped line through a cell x with the "
        "direction v consists of x, x + v, ..., x + (n-1)v mod n. Along it, digit j runs through one residue class "
        "mod g = gcd(A_j.v, n). The line has the magic sum exactly when, for each j, g is odd and that class is "
        "(g-1)/2."
    )


@proof.register
def _line_sums_proof(fact: facts.LineSums) -> tuple[Step, ...]:
    return prose(
        "By jump-position, each step along the line adds A_j.v to digit j, mod n. In n steps the digit takes each of "
        "the values c, c + g, ..., c + n - g exactly g times, for some c from 0 to g - 1.",
        "These values add up to n c + n(n-g)/2. That is n(n-1)/2 + n e_j/2, with the error e_j = 2c - (g-1).",
        "Digit j is worth n^(j-1). With no errors the line adds up to n(n^d + 1)/2, which by magic-constant is the "
        "magic sum. So it is magic exactly when e_1 + e_2 n + ... + e_d n^(d-1) = 0.",
        "Errors cannot cancel: the first e_j that is not 0 would have to be a multiple of n, but it lies between "
        "-(n-1) and n - 1.",
        "So every e_j is 0, which says that g is odd and c = (g-1)/2.",
    )


@words.register
def _axis_lines(fact: facts.AxisLines) -> str:
    return (
        "Let J have the inverse A mod n. From any start, the axis-parallel lines are all magic exactly when every "
        "entry of A is a unit mod n. As d >= 2, no even order qualifies."
    )


@proof.register
def _axis_lines_proof(fact: facts.AxisLines) -> tuple[Step, ...]:
    return prose(
        "Along axis i, digit j has g = gcd(A_ji, n). If every entry is a unit, every g is 1 and its one class is 0 = "
        "(g-1)/2. So by jump-line-sums, all these lines are magic.",
        "If some g is above 1, take the line along that axis through the number 1. There digit j is in class 0, "
        "which is not (g-1)/2. So that line is not magic, wherever the walk starts.",
        "For even n, units are odd. A matrix of odd entries has equal rows mod 2, so from dimension 2 on its "
        "determinant is even. But A has the inverse J.",
    )


@words.register
def _diagonals(fact: facts.Diagonals) -> str:
    return (
        "Let every entry of A, the inverse of J mod n, be a unit. For its row A_j, let L_j be the lcm of "
        "gcd(A_j.e, n) over all vectors e with the entries 1 and -1. Let the offset u_j be digit j of the number in "
        "the centre, less (n-1)/2. The diagonals are magic exactly when L_j divides u_j for each j. So the "
        "combination is valid, that is, magic from some start, and (n/L_1)...(n/L_d) starts work. The body is "
        "pandiagonal exactly when every L_j is 1."
    )


@proof.register
def _diagonals_proof(fact: facts.Diagonals) -> tuple[Step, ...]:
    return prose(
        "By jump-axis-lines, the order is odd, so there is a centre. Each corner-to-corner diagonal runs through it, "
        "along a vector e of signs.",
        "Each g = gcd(A_j.e, n) is odd, and (n-1)/2 = (g-1)/2 mod g. So by jump-line-sums, the diagonal is magic "
        "exactly when g divides u_j for each j.",
        "That holds for all e exactly when L_j divides u_j.",
        "By jump-position, the centre's digits are A(centre - start), so each list u of offsets comes from exactly "
        "one start. Of the n values of u_j, n/L_j are multiples of L_j, and 0 is always among them.",
        "The broken diagonals along e pass through all cells, that of 1 too. As for the axis lines, they are all magic "
        "exactly when every g is 1.",
    )


@words.register
def _symmetry(fact: facts.PointSymmetry) -> str:
    return (
        "Let every entry of A be a unit, and let u be the offsets of the centre's digits from (n-1)/2. The highest "
        "number lies opposite 1 exactly when u = 0, and exactly when the body is associative. Each valid combination "
        "has one such start. All magic jump bodies of odd order n >= 3 and dimension d have this symmetry exactly "
        "when d >= q - 1 for every prime power q that divides n exactly."
    )


@proof.register
def _symmetry_proof(fact: facts.PointSymmetry) -> tuple[Step, ...]:
    return prose(
        "By jump-axis-lines, the axis lines are magic and n is odd. Let h = (n-1)/2. By jump-position, the cells "
        "centre + y and centre - y have the digits h + u + A y and h + u - A y mod n, which add up to "
        "2u - 1 mod n in each place.",
        "If u = 0, two such digits add up to n - 1. So opposite numbers add up to n^d + 1, and the diagonals are "
        "magic: the body is associative. In an associative body, n^d lies opposite 1. And if n^d lies opposite 1, "
        "their digits add up to -1, so 2u = 0, and u = 0 as n is odd.",
        "Exactly one start has u = 0, and it works. By jump-diagonals, it is the only working start exactly "
        "when every L_j is n.",
        "Let q = p^k for an odd prime p, and let X be a set of residues mod q, neither empty nor all of them. For a "
        "unit a, the sets X + a and X - a differ: otherwise steps of 2a from a member of X would never leave X, but "
        "they reach every residue. So their union is larger than X. Begin with X = {0} and take in one unit after "
        "another, each added or subtracted. These signed sums of d units reach at least min(q, d + 1) residues.",
        "So if d >= q - 1, some signed sum of each row of A is 0 mod q, and q divides L_j. If that holds for every q, "
        "then L_j = n, and every magic jump body is point-symmetric.",
        "If d < q - 1 for some q, take the row (1, ..., 1) for odd d, or (1, ..., 1, 2) for even d. Its signed sums "
        "are odd and at most d + 1 < q in size, so none is 0 mod q. Its L therefore divides n/p.",
        "Make it the first row of A, and let each later row j be the same with the sign of entry j turned. Taking the "
        "first row from the others leaves a triangle, so the determinant is (-2)^(d-1) times the product of the "
        "entries, a unit. So A is the inverse of a valid J. The start with u = (n/p, 0, ..., 0) works, and is not "
        "point-symmetric.",
    )


@remarks_on.register
def _symmetry_remarks(fact: facts.PointSymmetry) -> tuple[Step, ...]:
    body, census = fact.lopsided, fact.census
    return prose(
        written(
            f"The smallest case is order 5, where the symmetry holds in {census.combinations:,} of {census.bodies:,} "
            "squares.",
            figures=(Figure.of(body, marked=[body.position(1), body.position(body.shape.size)]),),
        ),
    )


@words.register
def _jump_back(fact: facts.JumpBack) -> str:
    return (
        "If the walk fills the body, the jump from the highest number back to 1 is the last move in step notation, "
        "mod n. In block notation this is false."
    )


@proof.register
def _jump_back_proof(fact: facts.JumpBack) -> tuple[Step, ...]:
    moves = fact.siamese.moves
    return prose(
        "By jump-filling, J has an inverse. The highest number has every digit t_j = n - 1, which is -1 mod n. So by "
        "jump-position, it lies at start - (m_1 + ... + m_d) = start - b_d, where b_d is the last step move.",
        "From there the move b_d leads to the start.",
        written(
            f"The Siamese square has the step moves {moves.text()} and the block moves {moves.text('block')}. From 25 "
            "to 1 is one cell down: the last step move, and not the last block move.",
            figures=_siamese(fact.siamese, 1, 25),
        ),
    )
