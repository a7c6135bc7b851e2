"""Corollaries 2.1 to 2.4: what one, two, three or more givens fix in a 3x3 square."""

from collections.abc import Sequence
from itertools import combinations

import sympy

from magic_algebra.core.forms import Form, Variable
from magic_algebra.core.shapes import SQUARE, Cell
from magic_algebra.core.values import form_value
from magic_algebra.linear.elimination import eliminate
from magic_algebra.linear.residuals import choose, residuals_of
from magic_algebra.linear.spaces import basis
from magic_algebra.theorems import facts
from magic_algebra.theorems.facts import Cases, Covered, Remark
from magic_algebra.theorems.results import Derivation, confirm, lesson
from magic_algebra.theorems.statements import identities_of

__all__ = ["any_givens", "one_given", "three_givens", "two_givens"]

_CELLS = list(SQUARE.cells())
_PAIRS = list(combinations(_CELLS, 2))
_TRIPLES = list(combinations(_CELLS, 3))
_WHOLE_GIVENS = (1, 0, 0)


def _fixed_by(givens: Sequence[Cell]) -> set[Cell]:
    residuals = residuals_of(list(basis(3).forms.values()))
    for cell in givens:
        if SQUARE.index(cell) in residuals:
            residuals = choose(residuals, residuals[SQUARE.index(cell)])
    return {cell for index, cell in enumerate(_CELLS) if index not in residuals}


def _linked_by(*lemmas: str) -> list[frozenset[Cell]]:
    """The cells of each identity of these lemmas."""
    identities = [identity for name in lemmas for identity in identities_of(name)]
    return [frozenset(cell for cell in _CELLS if cell in identity) for identity in identities]


def _fixing_triples() -> list[tuple[Cell, ...]]:
    return [triple for triple in _TRIPLES if len(_fixed_by(triple)) == len(_CELLS)]


def _parameters_from(triple: Sequence[Cell]) -> dict[str, Form]:
    space = basis(3)
    order: list[Variable] = [*space.parameters, *triple]
    solved = eliminate([space.forms[cell] - Form.of(cell) for cell in triple], order)
    return {name: solved[name] for name in space.parameters}


def one_given() -> Derivation:
    """One given cell fixes no other."""
    confirm(all(_fixed_by([cell]) == {cell} for cell in _CELLS), "one given fixes no other cell")
    steps = (Remark.GIVENS_AS_COMBINATIONS, facts.NoMultiples(basis(3).general))
    return Derivation(lesson(Remark.ONE_FIXES_NOTHING, steps), "exhaustive", (Covered(Cases.CELLS, len(_CELLS)),))


def two_givens() -> Derivation:
    """Two givens fix a third cell exactly when Lemma 2 or 3 links them."""
    at_corners, at_centre = _linked_by("lemma-2"), _linked_by("lemma-3")
    links, fixing = at_corners + at_centre, 0
    for pair in _PAIRS:
        fixed = _fixed_by(pair)
        around = [link for link in links if link.issuperset(pair)]
        confirm(fixed == set(pair).union(*around), f"the pair {pair}")
        if len(fixed) > len(pair):
            fixing += 1
    steps = (
        Remark.GIVENS_AS_COMBINATIONS,
        facts.LinkedTriples(len(links), at_corners[0], tuple(at_centre[:2])),
        facts.PairsCounted(fixing, len(_PAIRS) - fixing),
    )
    statement = facts.PairsThatFix(fixing, len(_PAIRS))
    return Derivation(lesson(statement, steps), "exhaustive", (Covered(Cases.PAIRS, len(_PAIRS)),))


def _fractions_from(triple: tuple[Cell, ...]) -> facts.FractionsForced:
    givens = dict(zip(triple, _WHOLE_GIVENS, strict=True))
    square = basis(3).member([form.at(givens) for form in _parameters_from(triple).values()])
    _, denominator = square.scaled()
    confirm(all(square[cell] == value for cell, value in givens.items()), "the example has its givens")
    confirm(denominator > 1, "whole givens force fractions")
    return facts.FractionsForced(square, triple)


def three_givens() -> Derivation:
    """Three givens fix the square unless Lemma 2 or 3 links them, and whole givens may force fractions."""
    fixing, links = _fixing_triples(), _linked_by("lemma-2", "lemma-3")
    unlinked = [triple for triple in _TRIPLES if frozenset(triple) not in links]
    confirm(fixing == unlinked, "the triples that fix the square")
    steps = (
        Remark.GIVENS_AS_COMBINATIONS,
        facts.IndependentTriples(len(fixing)),
        facts.DependentTriples(len(_TRIPLES) - len(fixing)),
        _fractions_from(fixing[0]),
    )
    statement = facts.TriplesThatFix(len(fixing), len(_TRIPLES))
    return Derivation(lesson(statement, steps), "exhaustive", (Covered(Cases.TRIPLES, len(_TRIPLES)),))


def any_givens() -> Derivation:
    """Consistent givens of rank 3 yield M, A and B. sympy puts form (13) into what the elimination found."""
    general, triples = basis(3).general, _fixing_triples()
    entries = {cell: general[cell] for cell in _CELLS}
    for triple in triples:
        for name, form in _parameters_from(triple).items():
            confirm(sympy.expand(form.at(entries) - form_value(Form.of(name))) == 0, f"{name} from {triple}")
    steps = (
        Remark.THREE_EQUATIONS,
        facts.SolvedFromTopRow(triples[0], _parameters_from(triples[0])),
        Remark.PARAMETERS_GIVE_SQUARE,
    )
    checked = Covered(Cases.INDEPENDENT_TRIPLES, len(triples))
    return Derivation(lesson(Remark.RANK_THREE_SOLVES, steps), "symbolic", (checked,))
