"""Lemmas 1 to 3 about 3x3 squares. The statements are written here; sympy finds the weights that prove them."""

from collections.abc import Sequence

import sympy

from magic_algebra.checker.certificates import Certificate, Term, checked
from magic_algebra.checker.wording import certificate_figures, recipe_text
from magic_algebra.core.facts import written
from magic_algebra.core.forms import SUM, Form
from magic_algebra.core.kinds import Equation, equations
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import CENTRE, LETTERS, SQUARE
from magic_algebra.core.values import pretty, sentence
from magic_algebra.linear.certify import certify, combinations_of
from magic_algebra.linear.means import centre_means, corner_means
from magic_algebra.linear.spaces import basis
from magic_algebra.theorems.results import Derivation, confirm

__all__ = ["MAGIC", "lemma_1", "lemma_2", "lemma_3"]

MAGIC = ("magic",)
_CORNERS = Form.of(*SQUARE.corners())
_EDGES = Form.of(*SQUARE.cells()) - _CORNERS - Form.of(CENTRE)


def _grouped(identity: Form) -> str:
    """The identity as an equation in M, C, E and S."""
    letters = {"M": CENTRE, "C": (0, 0), "E": (0, 1)}
    short = Form((name, identity.get(letters[name], 0)) for name in ("MCE" if (0, 1) in identity else "CM"))
    short += identity.get(SUM, 0) * Form.of(SUM)
    confirm(short.substitute({"M": Form.of(CENTRE), "C": _CORNERS, "E": _EDGES}) == identity, "the letters C and E")
    left = short - short.get(SUM, 0) * Form.of(SUM)
    return pretty(f"{left} = {left - short}")


def _substituted(identity: Form) -> str:
    """sympy's check of an identity on form (13)."""
    general = basis(3).general
    values = {cell: general[cell] for cell in SQUARE.cells()} | {SUM: sum(general[0, j] for j in range(3))}
    confirm(sympy.expand(identity.at(values)) == 0, f"{identity} on form (13)")
    if len(identity) > 4:
        groups = {"C": _CORNERS, "E": _EDGES, "S": Form.of(SUM)}
        return ", ".join(f"{name} = {pretty(form.at(values))}" for name, form in groups.items())
    written = identity.text({v: f"({pretty(values[v])})" for v in identity})
    return f"{pretty(written)} = 0"


def _found(known: Sequence[Equation], identity: Form) -> tuple[Term, ...]:
    (terms,) = combinations_of(known, [identity])
    confirm(terms, f"no weights give {identity}")
    return terms or ()


def lemma_1() -> Derivation:
    """The classical route: the border, the rows, the diagonals, then two subtractions."""
    m, s, lines = Form.of(CENTRE), Form.of(SUM), equations(SQUARE, MAGIC)
    routes: list[tuple[Form, list[Equation] | list[int]]] = [
        (2 * _CORNERS + _EDGES - 4 * s, [line for line in lines if CENTRE not in line.form]),
        (m + _CORNERS + _EDGES - 3 * s, [line for line in lines if line.name.startswith("row")]),
        (_CORNERS + 2 * m - 2 * s, [line for line in lines if line.name.endswith("diagonal")]),
        (_CORNERS - m - s, [1, 2]),
        (3 * m - s, [3, 4]),
    ]
    names = "Name the cells as in the picture. C is the sum of the corners, and E that of the middles of the edges."
    letters = [
        Figure(SQUARE, LETTERS, frozenset(v for v in form if isinstance(v, tuple)), name)
        for name, form in (("C", _CORNERS), ("E", _EDGES), ("M", m))
    ]
    steps, proved = [written(names, figures=tuple(letters))], dict[str, Certificate]()
    for number, (identity, sources) in enumerate(routes, 1):
        known = [Equation(f"({k})", proved[f"({k})"].identity) if isinstance(k, int) else k for k in sources]
        terms = _found(known, identity)
        weights: dict[Equation, Form] = {}
        for term in terms:
            earlier = proved.get(term.equation.name)
            for part in earlier.terms if earlier else [Term(1, term.equation)]:
                weights[part.equation] = weights.get(part.equation, Form()) + term.weight * part.weight
        spelled = tuple(Term(weight.constant, line) for line, weight in weights.items() if weight)
        certificate = proved[f"({number})"] = checked(Certificate(SQUARE, MAGIC, identity, spelled))
        figures = () if isinstance(sources[0], int) else certificate_figures(certificate, LETTERS)
        steps.append(
            written(f"{sentence(recipe_text(terms))}: {_grouped(identity)}. This is ({number}).", figures=figures)
        )
    values, *_ = [_substituted(certificate.identity) for certificate in proved.values()]
    steps.append(
        written(f"A second check, by sympy: form (13) of Theorem 2 has {values}, and these satisfy (1) to (5).")
    )
    listed = "; ".join(f"{label} {_grouped(certificate.identity)}" for label, certificate in proved.items())
    return Derivation(f"In every magic 3x3 square: {listed}.", "certificate", tuple(steps), tuple(proved.values()))


def _means(statement: str, identities: Sequence[Form]) -> Derivation:
    certificates = [certificate for certificate in certify(SQUARE, MAGIC, identities) if certificate]
    confirm(len(certificates) == len(identities), statement)
    steps = []
    for certificate in certificates:
        identity = certificate.identity
        text = (
            f"{sentence(recipe_text(certificate.terms))}. All else cancels, S too, and leaves "
            f"{pretty(identity.equation(LETTERS))}. sympy's check on form (13): {_substituted(identity)}."
        )
        steps.append(written(text, figures=certificate_figures(certificate, LETTERS)))
    return Derivation(statement, "certificate", tuple(steps), tuple(certificates))


def lemma_2() -> Derivation:
    """One certificate for each corner."""
    return _means(
        "In a magic 3x3 square, a corner is the mean of the two cells next to the opposite corner.", corner_means()
    )


def lemma_3() -> Derivation:
    """One certificate for each line through the centre."""
    return _means("In a magic 3x3 square, the centre is the mean of the ends of each line through it.", centre_means())
