"""The theorems on jumps for each kind, for all orders at once, and their census, each with its written proof."""

from magic_algebra.core.facts import Step
from magic_algebra.core.shapes import vector_text
from magic_algebra.core.values import listing
from magic_algebra.theorems import jump_facts as facts
from magic_algebra.views.wording import proof, remarks_on, words
from magic_algebra.views.wording.theorems.prose import prose


@words.register
def _slice_diagonals(fact: facts.SliceDiagonals) -> str:
    return (
        "Let every entry of A, the inverse of J mod n, be a unit. A partial sum of a row takes some of its entries, "
        "at least one but not all, and adds or subtracts each. From any start, the diagonals of all slices are magic "
        "exactly when every partial sum of every row of A is a unit mod n. Then the broken diagonals of all slices "
        "are magic too."
    )


@proof.register
def _slice_diagonals_proof(fact: facts.SliceDiagonals) -> tuple[Step, ...]:
    return prose(
        "A slice fixes some coordinates, at least one, and leaves two or more free. Its diagonals have directions v "
        "with 1 or -1 in each free place and 0 in the others. So the numbers A_j.v are the partial sums of row j "
        "with two or more entries. Those with one entry are units anyway. A square has no such slices and no such "
        "sums.",
        "If all these are units, each g = gcd(A_j.v, n) is 1. Then every wrapped line along such a v is magic, by "
        "jump-line-sums. These lines are the diagonals of the slices, broken or not.",
        "Conversely, let the diagonals of all slices be magic. Take such a v, and an axis i on which v is 0. By "
        "jump-axis-lines, the order is odd, so there is a centre. The line along v through it is a diagonal of a "
        "slice. So is the line one cell further along axis i, in the next slice.",
        "Both are magic, so on both, digit j lies in the class (g-1)/2 mod g. But the step along axis i adds A_ji to "
        "that digit. So g divides the unit A_ji as well as n, and g = 1.",
    )


@words.register
def _kinds(fact: facts.KindCriterion) -> str:
    return (
        "A full sum of a row adds or subtracts each of its entries; a partial sum does so with some, but not all. Say "
        "that a row suits the kinds semimagic, magic and associative if its entries are units mod n. For pandiagonal "
        "its full sums must be units too, for perfect its partial sums, and for nasik both. Its period P is 1 for "
        "semimagic, n for associative, and otherwise L, the lcm of gcd(s, n) over its full sums s. The walk writes a "
        "body of the kind exactly when J has an inverse A mod n, each row j of A suits the kind, and its period P_j "
        "divides u_j, the offset of the centre's digit j from (n-1)/2. So the moves are valid for the kind exactly "
        "when A exists and its rows suit the kind, and then (n/P_1)...(n/P_d) starts work. For several kinds at once, "
        "a row must suit each, and has the largest of its periods. No jump body is most-perfect."
    )


@proof.register
def _kinds_proof(fact: facts.KindCriterion) -> tuple[Step, ...]:
    return prose(
        "Every kind needs a full body with magic axis lines. By jump-filling and jump-axis-lines, that says that A "
        "exists and holds only units, whatever the start is. Semimagic asks no more. The order is then odd, while "
        "most-perfect needs a multiple of 4.",
        "Magic adds the diagonals. By jump-diagonals, they are magic exactly when each L_j divides u_j.",
        "Associative says that u = 0, by jump-point-symmetry. As u_j is smaller than n in size, that says that n "
        "divides each u_j.",
        "Pandiagonal adds the broken diagonals to magic. By jump-diagonals, they are magic exactly when each L_j is "
        "1, that is, when all full sums are units.",
        "Perfect adds the diagonals of all slices to magic. By jump-slice-diagonals, they are magic exactly when all "
        "partial sums are units.",
        "Nasik is pandiagonal and perfect, with the broken diagonals of all slices. Those come with perfect, by the "
        "same theorem.",
        "Each u mod n comes from exactly one start, and n/P_j values of u_j are multiples of P_j. Each of the periods "
        "1, L and n divides the next, so for several kinds the largest decides.",
    )


@words.register
def _existence(fact: facts.Existence) -> str:
    return (
        "Let n >= 3 be odd, and let p be its least prime factor. Semimagic, magic and associative jump bodies exist "
        "in every dimension d. Pandiagonal ones exist exactly when p > d + 1, perfect ones exactly when "
        "p >= 2^d - 1, and nasik ones exactly when p > 2^d. Asking for associative as well changes none of this, and "
        "a jump body that is pandiagonal and perfect is nasik."
    )


@proof.register
def _existence_proof(fact: facts.Existence) -> tuple[Step, ...]:
    return prose(
        "By jump-kinds, a body of the kind needs a row that suits it, and suiting both pandiagonal and perfect is "
        "suiting nasik. One row is also enough. Make it the first row of A, and let each later row j be the same with "
        "the sign of entry j turned. These rows have the same signed sums, so they suit the kind too. The "
        "determinant is (-2)^(d-1) times the product of the entries, a unit. So A has an inverse J, and the start "
        "with u = 0 gives an associative body of the kind.",
        "The row (1, ..., 1) suits semimagic, magic and associative. For the other kinds, note that a whole number "
        "that is not 0 and is below p in size is a unit mod n.",
        "Pandiagonal. The full sums of d units reach at least min(p, d + 1) residues mod p, as the proof of "
        "jump-point-symmetry shows. So if p <= d + 1, one of them is a multiple of p, and no row suits. If p > d + 1, "
        "take (1, ..., 1) for odd d, or (1, ..., 1, 2) for even d. Its full sums are odd and at most d + 1 in size, "
        "so they are units.",
        "For perfect and nasik, add up the entries in each of the 2^d subsets of the places of a row. If two "
        "different subsets have the same total mod p, their difference is a signed sum that p divides. It is a full "
        "sum if the subsets are complements, and a partial sum otherwise.",
        "So in a row that suits nasik, all 2^d totals differ mod p. Then p >= 2^d, and p > 2^d as p is odd.",
        "In a row that suits perfect, only complements can have the same total, which is then half the total of the "
        "row, mod p. Two such pairs would give four subsets with that total, and some two of those are no "
        "complements. So at most one pair agrees, and p >= 2^d - 1.",
        "Conversely, take the row (1, 2, 4, ..., 2^(d-1)). No signed sum is 0, as its largest entry outweighs the "
        "others. The partial sums are at most 2^d - 2 in size, and the full ones at most 2^d - 1. So the row suits "
        "perfect if p >= 2^d - 1, and nasik if p > 2^d.",
    )


@words.register
def _kind_symmetry(fact: facts.KindSymmetry) -> str:
    return (
        "Let there be jump bodies of a kind at the odd order n >= 3 in dimension d. Do they all have the highest "
        "number opposite 1? For associative they do, with or without further kinds. For semimagic, pandiagonal and "
        "nasik they never all do. For magic they do exactly when d >= q - 1 for every prime power q that divides n "
        "exactly. For perfect they do exactly when n = 2^d - 1, which is then a prime."
    )


@proof.register
def _kind_symmetry_proof(fact: facts.KindSymmetry) -> tuple[Step, ...]:
    return prose(
        "By jump-point-symmetry, each valid combination has exactly one point-symmetric start. By jump-kinds, it has "
        "no other working start exactly when each row of A has the period n. Any row that suits the kind is the "
        "first row of some valid A, as in jump-existence. So all bodies are point-symmetric exactly when every row "
        "that suits the kind has the period n.",
        "For associative the period is n. For semimagic it is 1. For pandiagonal and nasik the full sums are units, "
        "so the period L is 1 as well. The rule for magic is in jump-point-symmetry.",
        "For perfect, every prime factor of n is at least 2^d - 1, by jump-existence. So if n = 2^d - 1, it is a "
        "prime. Two of the 2^d subsets of a row then have the same total mod n. In a row that suits perfect they "
        "must be complements, so n divides a full sum, and L = n.",
        "Otherwise n > 2^d - 1. The row (1, 2, 4, ..., 2^(d-1)) suits perfect. Its full sums are not 0 and at most "
        "2^d - 1 in size, so each has with n the greatest common divisor 1 or 2^d - 1. So L <= 2^d - 1 < n.",
    )


@words.register
def _orders(fact: facts.ValidOrders) -> str:
    return (
        "Take the moves as whole numbers, the same at every order. Let J have the block moves as its columns, and let "
        "adj J be its adjugate. The moves are valid for semimagic, magic and associative at order n exactly when n "
        "is prime to det J and to every entry of adj J. For pandiagonal, n must also be prime to the full sums of "
        "each row of adj J, which add or subtract each entry. For perfect it must be prime to the partial sums, "
        "which do so with some entries but not all, and for nasik to both. A zero among these numbers rules out "
        "every order above 1. Otherwise the moves are valid exactly at the orders that none of their prime factors "
        "divides, and 2 is one of those. One start works at all these orders: h(1, ..., 1) - h b_d mod n, counted "
        "from 0, where h = (n-1)/2 and b_d is the last step move."
    )


@proof.register
def _orders_proof(fact: facts.ValidOrders) -> tuple[Step, ...]:
    return prose(
        "By jump-filling, the walk fills the body exactly when n is prime to det J. As J adj J = (det J) I, where I "
        "is the identity, the inverse of J mod n is then A = adj J / det J.",
        "So each entry, full sum and partial sum of a row of A is that of the same row of adj J, times a unit. It is "
        "itself a unit exactly when that whole number is prime to n.",
        "By jump-kinds, the moves are valid exactly when each row of A suits the kind. Those are the conditions of "
        "the statement.",
        "Every n above 1 shares a factor with 0. With any other number, it shares one exactly when a prime factor of "
        "that number divides n. The order 2 is never valid, by jump-axis-lines, so one of the numbers is even.",
        "The centre is h(1, ..., 1), and b_d is the sum of the block moves, J(1, ..., 1). So from that start the "
        "centre has the digits A(h b_d) = h(1, ..., 1). Every offset u_j is 0, which every period divides.",
    )


@remarks_on.register
def _knight_example(fact: facts.ValidOrders) -> tuple[Step, ...]:
    knight = fact.knight
    rows, determinant = knight.inverse or ((), 0)
    return prose(
        f"For example, the knight's step moves {knight.text()} have det J = {determinant}, and adj J has the rows "
        f"{listing(map(vector_text, rows))}. So they give a pandiagonal square at exactly the orders that are prime "
        f"to {listing(map(str, fact.excluded))}."
    )


@words.register
def _census(fact: facts.CensusFormula) -> str:
    return (
        "For each kind, or several at once, the numbers of valid combinations and of jump bodies are 0 at even "
        "orders, and multiplicative over the prime powers of an odd n. For n = p^k, take the rows mod n that suit the "
        "kind, as in jump-kinds. Give each the weight 1 for combinations, or n/P for bodies. Here the period P is 1 "
        "for semimagic, n for associative, and otherwise L, the lcm of gcd(s, n) over the sums s that add or subtract "
        "each entry of the row. Then the count is the sum of (-1)^c p^(c(c-1)/2) W(V)^d over the subspaces V of "
        "F_p^d, where c is the codimension of V and W(V) the total weight of the rows that lie in V mod p. Up to "
        "rotation and reflection, the classes number bodies / (2^d d!)."
    )


@proof.register
def _census_proof(fact: facts.CensusFormula) -> tuple[Step, ...]:
    return prose(
        "By jump-kinds, the valid combinations correspond to the invertible matrices A whose rows suit the kind, and "
        "each has (n/P_1)...(n/P_d) working starts. At an even order there are none. Different recipes give "
        "different bodies: by jump-position, the cells of 1, 2, n + 1, ..., n^(d-1) + 1 reveal the start and the "
        "block moves.",
        "A number is a unit mod n exactly when it is one mod each prime power of n. So by the Chinese remainder "
        "theorem, A is any choice of one such matrix for each prime power, and each P_j is the product of its parts. "
        "So both counts are multiplicative.",
        "Mod p^k, a matrix is invertible exactly when its rows span F_p^d mod p. Let F(V) be the total weight of the "
        "matrices whose rows suit the kind and span V, where a matrix weighs the product of its rows' weights.",
        "The matrices with all d rows in V weigh W(V)^d. So W(V)^d is the sum of F(U) over the subspaces U of V.",
        "The Moebius function of the lattice of subspaces is (-1)^c p^(c(c-1)/2) across c dimensions, by the "
        "q-binomial theorem. Inverting the last sum gives F of the whole space, which is the formula.",
        "A rotation or reflection of a jump body is of the same kind, and is written by the turned moves from the "
        "turned start. Its numbers all differ and n >= 2, so its 2^d d! images differ too.",
    )
