"""Lemmas 1 to 3 about 3x3 squares, told from the certificates of their checked proofs."""

from collections import Counter
from collections.abc import Sequence

import sympy

from magic_algebra.checker.certificates import Certificate
from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import Addend, Branch, Cases, Holds, Proof, Quantity, Vanishing
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import SUM, Form, Variable
from magic_algebra.core.kinds import Equation
from magic_algebra.core.shapes import CENTRE, SQUARE
from magic_algebra.core.values import Value
from magic_algebra.language.statements import Statement
from magic_algebra.language.terms import subterms
from magic_algebra.linear.spaces import basis
from magic_algebra.theorems import facts
from magic_algebra.theorems.results import Lesson, confirm, lesson
from magic_algebra.theorems.statements import MAGIC_3X3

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


def _satisfying_values(certificates: Sequence[Certificate]) -> dict[Variable, Value]:
    """The cells and line sum of form (13), once sympy has found that they satisfy each identity."""
    general = basis(3).general
    values: dict[Variable, Value] = {cell: general[cell] for cell in SQUARE.cells()}
    values[SUM] = sum(general[0, j] for j in range(3))
    for certificate in certificates:
        confirm(sympy.expand(certificate.identity.at(values)) == 0, f"{certificate.identity} on form (13)")
    return values


def _route_step(number: int, identity: Form, certificate: Certificate) -> Fact:
    if number in _DIFFERENCES:
        return facts.IdentitiesSubtracted(number, identity, *_DIFFERENCES[number])
    return facts.LinesAdded(number, identity, certificate)


def lemma_1(certificates: Sequence[Certificate]) -> Lesson:
    """Five identities in the corners, the edges and the centre, the last of which is 3M = S."""
    identities = tuple(_in_groups(certificate.identity) for certificate in certificates)
    route = map(_route_step, range(1, len(identities) + 1), identities, certificates)
    values = _satisfying_values(certificates)
    sums = {"C": _GROUPS["C"].at(values), "E": _GROUPS["E"].at(values), SUM: values[SUM]}
    steps = (facts.GroupsNamed(_GROUPS), *route, facts.GroupsOnGeneralForm(sums))
    return lesson(facts.GroupIdentities(identities), steps)


def _means(statement: Fact, certificates: Sequence[Certificate]) -> Lesson:
    values = _satisfying_values(certificates)
    return lesson(statement, [facts.MeanShown(certificate, values) for certificate in certificates])


def lemma_2(certificates: Sequence[Certificate]) -> Lesson:
    """A corner is the mean of the two cells next to the opposite corner."""
    return _means(facts.Remark.CORNER_IS_MEAN, certificates)


def lemma_3(certificates: Sequence[Certificate]) -> Lesson:
    """The centre is the mean of the ends of each line through it."""
    return _means(facts.Remark.CENTRE_IS_MEAN, certificates)
