"""Lemmas 1 to 3 about 3x3 squares. Their steps are held to the certificates of their checked proofs."""

from collections import Counter
from collections.abc import Sequence

from magic_algebra.checker.certificates import Certificate
from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import Addend, Branch, Cases, Holds, Proof, Quantity, Vanishing
from magic_algebra.core.bodies import Body
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import SUM, Form
from magic_algebra.core.kinds import Equation
from magic_algebra.core.shapes import CENTRE, SQUARE
from magic_algebra.core.values import is_zero, tidy
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import subterms
from magic_algebra.linear.spaces import plain_space
from magic_algebra.theorems import facts
from magic_algebra.theorems.null_space import confirmed_on_null_space
from magic_algebra.theorems.results import Lesson, confirm, lesson
from magic_algebra.theorems.statements import MAGIC_3X3, identities_of

__all__ = ["classical_proof", "lemma_1", "lemma_2", "lemma_3"]

_CORNERS = Form.of(*SQUARE.corners())
_GROUPS = {"C": _CORNERS, "E": Form.of(*SQUARE.cells()) - _CORNERS - Form.of(CENTRE), "M": Form.of(CENTRE)}
# In the classical route, (4) is (1) less (2), and (5) is (3) less (4).
_DIFFERENCES = {4: (1, 2), 5: (3, 4)}


def _classical_sums() -> dict[int, Counter[Equation]]:
    """The weight of each line in each identity of Lemma 1: the border, the rows, the diagonals, the differences."""
    lines = MAGIC_3X3.equations
    border = [line for line in lines if CENTRE not in line.cells]
    rows = [line for line in lines if len({i for i, _ in line.cells}) == 1]
    diagonals = [line for line in lines if CENTRE in line.cells and line.cells[0] in SQUARE.corners()]
    sums = {1: Counter(border), 2: Counter(rows), 3: Counter(diagonals)}
    for number, (first, second) in _DIFFERENCES.items():
        sums[number] = sums[first].copy()
        sums[number].subtract(sums[second])
    return sums


def _addends(weights: Counter[Equation]) -> tuple[Addend, ...]:
    return tuple(
        Addend(Polynomial.number(weight), Polynomial.linear(line.form), line)
        for line, weight in weights.items()
        if weight
    )


def classical_proof(statement: Statement) -> Proof:
    """The tree for Lemma 1: whichever of its equations is false, the route adds up to that one."""
    equations = [term for term in subterms(statement.formula) if term.function.signs]
    branches = tuple(
        Branch(Holds(equation, False), Vanishing(Quantity(equation, 0), _addends(weights)))
        for equation, weights in zip(equations, _classical_sums().values(), strict=False)  # the checker counts them
    )
    return Cases(Holds(statement.formula, False), branches)


def _in_groups(identity: Form) -> Form:
    """The identity in C, E, M and S."""
    weights = [(name, identity.get(next(iter(group)), 0)) for name, group in _GROUPS.items()]
    grouped = Form([*weights, (SUM, identity.get(SUM, 0))])
    confirm(grouped.substitute(_GROUPS) == identity, f"{identity} in the letters C, E and M")
    return grouped


def _route_step(number: int, identity: Form, certificate: Certificate) -> Fact:
    if number in _DIFFERENCES:
        return facts.IdentitiesSubtracted(number, identity, *_DIFFERENCES[number])
    return facts.LinesAdded(number, identity, certificate)


def lemma_1(certificates: Sequence[Certificate]) -> Lesson:
    """Five identities in the corners, the edges and the centre, the last of which is 3M = S."""
    identities = tuple(_in_groups(certificate.identity) for certificate in certificates)
    route = map(_route_step, range(1, len(identities) + 1), identities, certificates)
    steps = (facts.GroupsNamed(_GROUPS), *route)
    return lesson(facts.GroupIdentities(identities), steps, checks=[confirmed_on_null_space(certificates)])


def _corner_mean(identity: Form, general: Body) -> facts.CornerMean:
    """The cells of an identity of Lemma 2, once their entries in form (13) have satisfied it."""
    (corner,) = (cell for cell in SQUARE.corners() if cell in identity)
    neighbours = tuple(cell for cell in SQUARE.cells() if cell in identity and cell != corner)
    total = tidy(sum(general[cell] for cell in neighbours))
    confirm(is_zero(total - 2 * general[corner]), f"{identity} on form (13)")
    return facts.CornerMean(corner, neighbours, total)


def lemma_2(certificates: Sequence[Certificate]) -> Lesson:
    """A corner is the mean of the two cells next to the opposite corner, as form (13) shows."""
    general = plain_space(3).general
    first, *others = (_corner_mean(certificate.identity, general) for certificate in certificates)
    steps = (facts.CornerRead(general, first), facts.NeighboursAdded(first), facts.OtherCorners(tuple(others)))
    return lesson(facts.Remark.CORNER_IS_MEAN, steps, checks=[confirmed_on_null_space(certificates)])


def lemma_3(certificates: Sequence[Certificate]) -> Lesson:
    """The centre is the mean of the ends of each line through it: take that line from 3M = S."""
    *_, three_centres = identities_of("lemma-1")
    follow = {three_centres - line.form for line in MAGIC_3X3.equations if CENTRE in line.cells}
    confirm(follow == {certificate.identity for certificate in certificates}, "the formula is 3M = S less each line")
    steps = (facts.Remark.ENDS_MAKE_TWO_CENTRES,)
    return lesson(facts.Remark.CENTRE_IS_MEAN, steps, checks=[confirmed_on_null_space(certificates)])
