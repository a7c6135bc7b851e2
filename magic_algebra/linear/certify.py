"""The search for sparse certificates. What it finds goes through the checker."""

from collections.abc import Sequence
from fractions import Fraction

from magic_algebra.checker.certificates import Certificate, Term, checked
from magic_algebra.core.forms import Form, Variable, ratio
from magic_algebra.core.kinds import Equation, Kinds
from magic_algebra.core.moduli import balanced, reduced
from magic_algebra.core.shapes import Shape
from magic_algebra.linear.elimination import Row, reduce_rows, system

__all__ = ["certify", "combinations_of"]

_THINNING_WORK = 200_000


def _bulk(weights: Row) -> tuple[int, Fraction]:
    return len(weights), Fraction(sum(abs(w.numerator) + w.denominator for w in weights.values()))


def _thin(weights: Row, dependencies: Sequence[Row], work: int, modulus: int | None) -> Row:
    """Add dependencies among the equations for as long as that shortens the combination."""
    improved = True
    while improved:
        improved = False
        for dependency in dependencies:
            for factor in {reduced(ratio(weights[i], x), modulus) for i, x in dependency.items() if i in weights}:
                work -= len(dependency) + len(weights)
                if work < 0:
                    return weights
                trial = weights | {i: reduced(weights.get(i, 0) - factor * x, modulus) for i, x in dependency.items()}
                trial = {i: w for i, w in trial.items() if w}
                if _bulk(trial) < _bulk(weights):
                    weights, improved = trial, True
    return weights


def combinations_of(
    known: Sequence[Equation], targets: Sequence[Form], modulus: int | None = None
) -> list[tuple[Term, ...] | None]:
    """For each target, few known equations with weights that add up to it, or None if there are none.

    With a modulus the weights are its residues, and the sum differs from the target by multiples of it.
    """
    rows: dict[Variable, Row] = {}
    for column, form in enumerate([*(equation.form for equation in known), *targets]):
        for variable, weight in form.items():
            rows.setdefault(variable, {})[column] = weight
    columns: list[Row] = [{} for _ in range(len(known) + len(targets))]
    echelon = reduce_rows(rows.values(), len(columns), modulus)
    for pivot, row in echelon.items():
        columns[pivot][pivot] = 1
        for column, weight in row.items():
            columns[column][pivot] = weight
    dependencies = [columns[i] | {i: -1} for i in range(len(known)) if i not in echelon]
    found: list[tuple[Term, ...] | None] = []
    for weights in columns[len(known) :]:
        if any(i >= len(known) for i in weights):
            found.append(None)
        else:
            thinned = _thin(weights, dependencies, _THINNING_WORK // len(targets), modulus)
            found.append(tuple(Term(weight, known[i]) for i, weight in sorted(thinned.items())))
    return found


def certify(
    shape: Shape,
    kinds: Kinds,
    identities: Sequence[Form],
    hypotheses: Sequence[Equation] = (),
    modulus: int | None = None,
) -> list[Certificate | None]:
    """A checked certificate for each identity that follows from the kinds and hypotheses, else None."""
    found: list[Certificate | None] = []
    assumed = {equation.form for equation in hypotheses}
    for identity, terms in zip(
        identities, combinations_of([*system(shape, kinds), *hypotheses], identities, modulus), strict=True
    ):
        if terms is None:
            found.append(None)
            continue
        used = tuple(term.equation.form for term in terms if term.equation.form in assumed)
        small = tuple(Term(balanced(term.weight, modulus), term.equation) for term in terms)
        found.append(checked(Certificate(shape, kinds, identity, small, used, modulus)))
    return found
