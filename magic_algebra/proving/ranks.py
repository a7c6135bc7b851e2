"""Finding a block of zeros that keeps the rank of a matrix low, whatever its cells hold.

Take one matrix A of the family at random. Its kernel is a first guess at the right vectors. The left vectors must
then cancel the images of those under the whole family. That lets more right vectors through for A, and so on until
nothing changes. This is Wong's second sequence. It finds the largest block that there is.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from random import Random

from magic_algebra.checker.checking import sandwiched
from magic_algebra.checker.knowledge import Knowledge
from magic_algebra.checker.lemmas import RankNeeded, rank_needed
from magic_algebra.checker.polynomials import Monomial, Polynomial
from magic_algebra.checker.proofs import Holds, LowRank, Vector
from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import whole
from magic_algebra.core.moduli import balanced
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.terms import applies, subterms
from magic_algebra.linear.elimination import Row, reduce_rows
from magic_algebra.proving.linear import System

__all__ = ["low_rank"]

Matrix = Sequence[Sequence[Polynomial]]
_EXPANDED_ORDER = 4  # up to here a determinant is multiplied out, which is easier to follow
_LARGEST_ORDER = 30
_SPREAD = 10**4
_SAMPLES_MOD_A_PRIME = 8  # few residues leave a fair chance that one sample is special


def _kernel(rows: Iterable[Row], n: int, modulus: int | None) -> tuple[Vector, ...]:
    """Whole vectors that each row cancels. Each ends at another place."""
    echelon = reduce_rows(rows, n, modulus)
    vectors = []
    for free in sorted(set(range(n)) - echelon.keys()):
        entries = {pivot: -row.get(free, 0) for pivot, row in echelon.items()} | {free: 1}
        vector = whole(entries.get(place, 0) for place in range(n))
        vectors.append(tuple(int(balanced(x, modulus)) for x in vector))
    return tuple(vectors)


def _images(matrix: Matrix, vector: Vector) -> Iterable[Row]:
    """The matrix times the vector, as one column of numbers for each monomial."""
    columns: dict[Monomial, Row] = {}
    for place, row in enumerate(matrix):
        for monomial, x in sandwiched((1,), [row], vector).terms.items():
            columns.setdefault(monomial, {})[place] = x
    return columns.values()


def _block(
    matrix: Matrix, modulus: int | None, random: Random, deadline: Deadline
) -> tuple[tuple[Vector, ...], tuple[Vector, ...]]:
    n = len(matrix)
    monomials = dict.fromkeys(monomial for row in matrix for entry in row for monomial in entry.terms)
    weights = {monomial: random.randint(-_SPREAD, _SPREAD) for monomial in monomials}
    sample = [[sum(x * weights[monomial] for monomial, x in entry.terms.items()) for entry in row] for row in matrix]
    left = _kernel([], n, modulus)
    while True:
        deadline.check()
        right = _kernel(({j: sum(u[i] * sample[i][j] for i in range(n)) for j in range(n)} for u in left), n, modulus)
        fewer = _kernel((image for vector in right for image in _images(matrix, vector)), n, modulus)
        if len(fewer) == len(left):
            return fewer, right
        left = fewer


def _needs(known: Knowledge) -> Iterator[tuple[Holds, RankNeeded]]:
    domain = known.algebra.domain
    if domain.shape.order > _LARGEST_ORDER:
        return
    for literal in known.truths:
        if (needed := rank_needed(literal, domain)) is not None:
            is_determinant = any(applies(term, "det") for term in subterms(literal.formula))
            if not is_determinant or domain.shape.order > _EXPANDED_ORDER:
                yield literal, needed


def low_rank(known: Knowledge, system: System | None, deadline: Deadline) -> LowRank | None:
    """Why a matrix lacks the rank that is needed: by the equations of a system, or else as the cells are written."""
    modulus, random = known.algebra.domain.modulus, Random(0)
    for literal, needed in _needs(known):
        with suppress(InexpressibleError):
            matrix = general = known.matrix(needed.matrix, needed.shift)
            if system is not None:
                general = [[Polynomial.linear(system.reduced(entry)) for entry in row] for row in matrix]
            for _ in range(1 if modulus is None else _SAMPLES_MOD_A_PRIME):
                left, right = _block(general, modulus, random, deadline)
                if 2 * len(matrix) - len(left) - len(right) < needed.least:
                    zeros = [sandwiched(u, matrix, v) for u, v in product(left, right)]
                    addends = [()] * len(zeros) if system is None else system.addends_for(zeros)
                    return LowRank(literal, left, right, tuple(addends))
    return None
