"""The theorems on squares as matrices in words, each with its written proof."""

from magic_algebra.core.facts import Step, written
from magic_algebra.core.reasons import Figure
from magic_algebra.theorems import classical_facts as facts
from magic_algebra.views.wording import proof, remarks_on, words
from magic_algebra.views.wording.theorems.prose import prose


@words.register
def _eigenvalue(fact: facts.LineSumEigenvalue) -> str:
    return (
        "A square is semimagic if its rows and columns all have the same sum S. Read as a matrix, it then has the "
        "eigenvalue S, and the column of ones is an eigenvector."
    )


@proof.register
def _eigenvalue_proof(fact: facts.LineSumEigenvalue) -> tuple[Step, ...]:
    return prose(
        "Let a be any square of order n. Let u be the column of n ones, and r the row of n ones.",
        "Entry i of the product au is the sum of row i. Entry j of the product ra is the sum of column j.",
        "So a is semimagic with the line sum S exactly when au = Su and ra = Sr.",
        "As u is not zero, au = Su says that S is an eigenvalue, with the eigenvector u.",
    )


@words.register
def _products(fact: facts.ProductIsSemimagic) -> str:
    return (
        "Let a and b be semimagic squares of the same order, with the line sums S and T. Then their matrix product "
        "ab is semimagic, with the line sum ST."
    )


@proof.register
def _products_proof(fact: facts.ProductIsSemimagic) -> tuple[Step, ...]:
    return prose(
        "Let u be the column of ones, and r the row of ones. As in line-sum-eigenvalue, au = Su and ra = Sr. "
        "Likewise bu = Tu and rb = Tr.",
        "Then (ab)u = a(Tu) = STu. So each row of ab adds up to ST.",
        "And r(ab) = (Sr)b = STr. So each column does too.",
    )


@remarks_on.register
def _products_remarks(fact: facts.ProductIsSemimagic) -> tuple[Step, ...]:
    diagonal = [(i, i) for i in range(fact.product.order)]
    return prose(
        written(
            "The diagonals need not follow, even if both factors are magic:",
            figures=(Figure.of(fact.square, "a"), Figure.of(fact.product, "a times a", diagonal)),
        ),
    )


@words.register
def _inverse(fact: facts.InverseIsSemimagic) -> str:
    return (
        "Let a be a semimagic square with the line sum S, whose determinant is not 0. Then S is not 0, and the "
        "inverse of a is semimagic, with the line sum 1/S."
    )


@proof.register
def _inverse_proof(fact: facts.InverseIsSemimagic) -> tuple[Step, ...]:
    return prose(
        "Let b be the inverse of a, u the column of ones, and r the row of ones. As in line-sum-eigenvalue, "
        "au = Su and ra = Sr.",
        "Multiply the first equation by b from the left: u = S(bu). As u is not zero, neither is S.",
        "So bu = u/S: each row of b adds up to 1/S.",
        "Multiply the second equation by b from the right: r = S(rb). So each column of b adds up to 1/S too.",
    )


@words.register
def _singular(fact: facts.AssociativeSingular) -> str:
    return (
        "A magic square is associative if any two cells that lie opposite each other through the centre add up to "
        "2S/n. Such a square of even order n has the determinant 0, whatever its line sum S."
    )


@proof.register
def _singular_proof(fact: facts.AssociativeSingular) -> tuple[Step, ...]:
    return prose(
        "Let n = 2m, and write i' for n + 1 - i. So the square a has a[i',j'] = 2S/n - a[i,j].",
        "Call a column v of n numbers symmetric if v[i'] = v[i] for all i, and antisymmetric if v[i'] = -v[i]. "
        "Either sort is fixed by its first m entries, which are free.",
        "Let v be antisymmetric, so that its entries add up to 0. Let w be the product av.",
        "Entry i' of w is the sum over j of a[i',j'] v[j'], that is, of (a[i,j] - 2S/n) v[j]. The terms with 2S/n "
        "add up to 0, and the others to w[i]. So w is symmetric.",
        "Each column of a adds up to S. So the entries of w add up to S times the sum of v, which is 0. As w is "
        "symmetric, its first m entries add up to 0 too.",
        "So w is zero as soon as its first m - 1 entries are. These are m - 1 linear equations, with no constant "
        "term, in the m free entries of v. With fewer equations than unknowns, some v other than zero solves them.",
        "Then av = 0, so the determinant is 0. Nothing was divided by S, so that holds for S = 0 as for any other S.",
    )


@remarks_on.register
def _singular_remarks(fact: facts.AssociativeSingular) -> tuple[Step, ...]:
    column = ", ".join(map(str, fact.column))
    return prose(
        written(f"For this square, v = ({column}).", figures=(Figure.of(fact.square),)),
        "At odd orders that can fail: the normal squares of order 3 are associative, and their determinant is "
        f"{abs(fact.odd_determinant)} or {-abs(fact.odd_determinant)}.",
    )


@words.register
def _most_perfect(fact: facts.MostPerfectRank) -> str:
    return (
        "A magic square whose order n is a multiple of 4 is most-perfect if each 2x2 block adds up to 4S/n, and any "
        "two cells n/2 apart along a diagonal add up to 2S/n. Blocks and diagonals wrap round the edges. Such a "
        "square is pandiagonal, and its rank is at most 3."
    )


@proof.register
def _most_perfect_proof(fact: facts.MostPerfectRank) -> tuple[Step, ...]:
    half = fact.square.order // 2
    pair = [(0, 1), (half, half + 1)]
    block = [(0, 0), (0, 1), (1, 0), (1, 1)]
    return prose(
        written(
            "Let n = 2m and M = S/n, and take indices mod n. The cells (i, j) and (i + m, j + m) form a pair, which "
            "adds up to 2M. Each block adds up to 4M.",
            figures=(Figure.of(fact.square, "a pair", pair), Figure.of(fact.square, "a block", block)),
        ),
        "From (i, j), m steps along a diagonal lead to (i + m, j + m) or (i + m, j - m). Mod n, that is the same "
        "cell. So each diagonal, broken or not, consists of m pairs, and adds up to 2mM = S. The square is "
        "pandiagonal.",
        "Let s[i] be 1 for even i and -1 for odd i. Take M from each cell, and turn the signs as on a chessboard: "
        "c[i,j] = s[i] s[j] (a[i,j] - M).",
        "The block at (i, j) now says that c[i,j+1] - c[i,j] = c[i+1,j+1] - c[i+1,j]. So from one column of c to the "
        "next, every row changes by the same amount.",
        "So c[i,j] = x[i] + y[j], with x[i] = c[i,1] and y[j] = c[1,j] - c[1,1]. That is, "
        "a[i,j] = M + s[i] s[j] (x[i] + y[j]).",
        "Take three fixed rows u, v and w, whose entries j are 1, s[j] and s[j] y[j]. Row i of a is "
        "M u + s[i] x[i] v + s[i] w. So the rank is at most 3.",
    )


@remarks_on.register
def _most_perfect_remarks(fact: facts.MostPerfectRank) -> tuple[Step, ...]:
    return prose("The square above has rank 3, so no smaller bound holds.")
