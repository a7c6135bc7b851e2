"""Corollaries 2.1 to 2.4: what one, two, three or more givens fix in a 3x3 square."""

from collections.abc import Sequence
from itertools import combinations

import sympy

from magic_algebra.core.facts import written
from magic_algebra.core.forms import Form, Variable
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import LETTERS, SQUARE, Cell
from magic_algebra.core.values import form_value, pretty
from magic_algebra.linear.elimination import eliminate
from magic_algebra.linear.means import centre_means, corner_means
from magic_algebra.linear.residuals import choose, residuals_of
from magic_algebra.linear.spaces import basis
from magic_algebra.theorems.results import Derivation, confirm

__all__ = ["any_givens", "one_given", "three_givens", "two_givens"]

_CELLS = list(SQUARE.cells())
_METHOD = written(
    "By Theorem 2 each cell is a combination of M, A and B. Givens fix a cell exactly when its combination is made "
    "of theirs."
)


def _fixed_by(givens: Sequence[Cell]) -> set[Cell]:
    residuals = residuals_of(list(basis(3).forms.values()))
    for cell in givens:
        if SQUARE.index(cell) in residuals:
            residuals = choose(residuals, residuals[SQUARE.index(cell)])
    return {cell for index, cell in enumerate(_CELLS) if index not in residuals}


def _links() -> list[frozenset[Variable]]:
    return [frozenset(form) for form in corner_means() + centre_means()]


def _marked(cells: Sequence[Variable], caption: str) -> Figure:
    return Figure(SQUARE, LETTERS, frozenset(cell for cell in _CELLS if cell in cells), caption)


def one_given() -> Derivation:
    """Try each cell."""
    confirm(all(_fixed_by([cell]) == {cell} for cell in _CELLS), "one given fixes no other cell")
    finding = written(
        f"Of the {len(_CELLS)} cells of (13), none is a multiple of another.",
        figures=(Figure.of(basis(3).general, "(13)"),),
    )
    return Derivation(
        "One given cell fixes no other.", "exhaustive", (_METHOD, finding), checked=f"all {len(_CELLS)} cells"
    )


def two_givens() -> Derivation:
    """Try each pair."""
    pairs, links = list(combinations(_CELLS, 2)), _links()
    for pair in pairs:
        confirm(_fixed_by(pair) == set(pair).union(*(link for link in links if link > set(pair))), f"the pair {pair}")
    fixing = sum(len(_fixed_by(pair)) > 2 for pair in pairs)
    figures = (
        _marked(list(links[0]), "Lemma 2"),
        _marked(list(links[4]), "Lemma 3"),
        _marked(list(links[5]), "Lemma 3"),
    )
    steps = (
        _METHOD,
        written(
            f"Lemmas 2 and 3 link {len(links)} triples: these, and their turned copies. Two cells of a triple fix the "
            "third.",
            figures=figures,
        ),
        written(
            f"That makes {fixing} pairs, and each fixes nothing further. The other {len(pairs) - fixing} pairs fix no "
            "third cell."
        ),
    )
    statement = f"Two givens fix a third cell exactly when Lemma 2 or 3 links them: {fixing} of {len(pairs)} pairs."
    return Derivation(statement, "exhaustive", steps, checked=f"all {len(pairs)} pairs")


def _parameters_from(triple: Sequence[Cell]) -> dict[Variable, Form]:
    space = basis(3)
    return eliminate([space.forms[cell] - Form.of(cell) for cell in triple], [*space.parameters, *triple])


def three_givens() -> Derivation:
    """Try each triple, and find whole givens that force fractions."""
    space, triples, links = basis(3), list(combinations(_CELLS, 3)), _links()
    fixing = [triple for triple in triples if len(_fixed_by(triple)) == len(_CELLS)]
    confirm(all((triple in fixing) != (frozenset(triple) in links) for triple in triples), "the triples")
    values = dict(zip(fixing[0], (1, 0, 0), strict=True))
    solved = _parameters_from(fixing[0])
    example = space.member([solved[name].at(values) for name in space.parameters])
    confirm(example.scaled()[1] > 1, "whole givens force fractions")
    steps = (
        _METHOD,
        written(
            f"For {len(fixing)} triples the three combinations are independent. They fix M, A and B, and so every cell."
        ),
        written(
            f"The other {len(triples) - len(fixing)} are the triples of Lemmas 2 and 3, where the third given adds "
            "nothing."
        ),
        written("Whole givens may force fractions, as here.", figures=(Figure.of(example, marked=fixing[0]),)),
    )
    statement = (
        f"Three givens fix the square unless Lemma 2 or 3 links them: {len(fixing)} of {len(triples)} triples. "
        "Whole givens may force fractions."
    )
    return Derivation(statement, "exhaustive", steps, checked=f"all {len(triples)} triples")


def any_givens() -> Derivation:
    """Solve for M, A and B from each independent triple, and substitute back."""
    space = basis(3)
    triples = [triple for triple in combinations(_CELLS, 3) if len(_fixed_by(triple)) == len(_CELLS)]
    general = space.general
    cells = {cell: general[cell] for cell in _CELLS}
    for triple in triples:
        solved = _parameters_from(triple)
        for name in space.parameters:
            confirm(sympy.expand(solved[name].at(cells) - form_value(Form.of(name))) == 0, f"{name} from {triple}")
    solved = _parameters_from(triples[0])
    names = {cell: LETTERS[cell] for cell in triples[0]}
    formulas = ", ".join(f"{name} = {pretty(solved[name].text(names))}" for name in space.parameters)
    steps = (
        written(
            "Givens of rank 3 include three independent ones. Setting them equal to their entries in (13) gives "
            "three equations."
        ),
        written(
            f"These have one solution. From the top row, for example, {formulas}.", figures=(_marked(triples[0], ""),)
        ),
        written(
            "Putting M, A and B into (13) gives the square. Further givens agree with it, or else they were "
            "inconsistent."
        ),
    )
    statement = "Consistent givens of rank 3 yield M, A and B, and so the square."
    return Derivation(
        statement, "symbolic", steps, checked=f"for all {len(triples)} independent triples, with symbolic givens"
    )
