"""Corollaries 2.1 to 2.4: what one, two, three or more givens fix in a 3x3 square."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations, product

import sympy

from magic_algebra.core.bodies import Body
from magic_algebra.core.forms import Form, Rational, Variable, ratio
from magic_algebra.core.shapes import CENTRE, SQUARE, Cell
from magic_algebra.core.symmetries import cell_maps
from magic_algebra.core.values import form_value
from magic_algebra.linear.elimination import eliminate
from magic_algebra.linear.residuals import choose, residuals_of
from magic_algebra.linear.spaces import MEAN, plain_space
from magic_algebra.theorems import given_facts as facts
from magic_algebra.theorems.facts import Cases, Covered, Remark
from magic_algebra.theorems.results import Derivation, confirm, lesson
from magic_algebra.theorems.statements import identities_of

__all__ = ["any_givens", "one_given", "three_givens", "two_givens"]

_CELLS = list(SQUARE.cells())
_PAIRS = list(combinations(_CELLS, 2))
_TRIPLES = list(combinations(_CELLS, 3))
_SMALL_NUMBERS = (0, 1, -1, 2, -2)
# The examples. The checks below hold each to what its step says of it.
_DISTINCT_PARAMETERS = {"M": 5, "A": 3, "B": 1}
_WHOLE_GIVENS: dict[Cell, Rational] = {(0, 0): 1, (0, 1): 0, (0, 2): 0}
_PUZZLE: dict[Cell, Rational] = {(0, 0): 15, (0, 2): 35, (1, 0): 50, (2, 0): 25}


def _fixed_by(givens: Sequence[Cell]) -> set[Cell]:
    residuals = residuals_of(list(plain_space(3).forms.values()))
    for cell in givens:
        if SQUARE.index(cell) in residuals:
            residuals = choose(residuals, residuals[SQUARE.index(cell)])
    return {cell for index, cell in enumerate(_CELLS) if index not in residuals}


def _links() -> dict[frozenset[Cell], str]:
    """The cells of each identity of Lemmas 2 and 3, with its lemma."""
    identities = [(identity, name) for name in ("lemma-2", "lemma-3") for identity in identities_of(name)]
    return {frozenset(cell for cell in _CELLS if cell in identity): name for identity, name in identities}


def _unlinked_triples() -> list[tuple[Cell, ...]]:
    links = _links()
    return [triple for triple in _TRIPLES if frozenset(triple) not in links]


@cache
def _images(cells: frozenset[Cell]) -> set[frozenset[Cell]]:
    """These cells, turned and reflected in every way."""
    return {frozenset(_CELLS[image[SQUARE.index(cell)]] for cell in cells) for image in cell_maps(SQUARE)}


def _one_of_each_sort(groups: Iterable[Collection[Cell]]) -> list[frozenset[Cell]]:
    """The groups of cells, without those that are an earlier one turned or reflected."""
    found: list[frozenset[Cell]] = []
    for group in map(frozenset, groups):
        if not any(group in _images(earlier) for earlier in found):
            found.append(group)
    return found


def _zeros_of(values: Iterable[object]) -> frozenset[Cell]:
    return frozenset(cell for cell, value in zip(_CELLS, values, strict=True) if value == 0)


def _with_zeros(groups: Iterable[Collection[Cell]]) -> tuple[facts.ZeroSquare, ...]:
    """For each sort of group, a magic square of small numbers that is 0 in those cells and in no other."""
    space, sorts = plain_space(3), _one_of_each_sort(groups)
    found: dict[frozenset[Cell], Sequence[int]] = {}
    for numbers in product(_SMALL_NUMBERS, repeat=space.dimension):
        parameters = dict(zip(space.parameters, numbers, strict=True))
        found.setdefault(_zeros_of(form.at(parameters) for form in space.forms.values()), numbers)
    confirm(found.keys() >= set(sorts), "each sort of givens has a square with just those zeros")
    return tuple(facts.ZeroSquare(space.member(found[zeros]), zeros) for zeros in sorts)


def one_given() -> Derivation:
    """One given cell fixes no other: some magic square has its only 0 there."""
    confirm(all(_fixed_by([cell]) == {cell} for cell in _CELLS), "one given fixes no other cell")
    square = plain_space(3).member(list(_DISTINCT_PARAMETERS.values()))
    confirm(len(set(square.values())) == SQUARE.size, "the example has nine different numbers")
    lowered = (square.rescale(1, shift=-square[cell]) for (cell,) in _one_of_each_sort([cell] for cell in _CELLS))
    steps = (
        facts.DistinctSquare(plain_space(3).general, _DISTINCT_PARAMETERS, square),
        facts.GivenSubtracted(tuple(facts.ZeroSquare(body, _zeros_of(body.values())) for body in lowered)),
        Remark.ADDING_KEEPS_THE_GIVEN,
    )
    return Derivation(lesson(Remark.ONE_FIXES_NOTHING, steps), "exhaustive", (Covered(Cases.CELLS, len(_CELLS)),))


def two_givens() -> Derivation:
    """Two givens fix a third cell exactly when Lemma 2 or 3 links them."""
    links, unlinked = _links(), []
    for pair in _PAIRS:
        around = [link for link in links if link.issuperset(pair)]
        confirm(len(around) <= 1 and _fixed_by(pair) == set(pair).union(*around), f"the pair {pair}")
        if not around:
            unlinked.append(pair)
    fixing = len(_PAIRS) - len(unlinked)
    steps = (
        facts.LinkedTriples(len(links), fixing, tuple((link, links[link]) for link in _one_of_each_sort(links))),
        Remark.ADDING_KEEPS_THE_GIVENS,
        facts.LinkedPairsStop(_with_zeros(links)),
        facts.OtherPairsStop(len(unlinked), _with_zeros(unlinked)),
    )
    statement = facts.PairsThatFix(fixing, len(_PAIRS))
    return Derivation(lesson(statement, steps), "exhaustive", (Covered(Cases.PAIRS, len(_PAIRS)),))


def _narrowings(givens: Mapping[Cell, Rational]) -> list[facts.Narrowing]:
    """Solve each given for one letter, and put that into form (13). M is kept to the last."""
    space = plain_space(3)
    forms, found = space.forms, []
    letters = sorted(space.parameters, key=lambda name: name == MEAN)
    for cell, value in givens.items():
        entry = forms[cell]
        confirm(not entry.is_constant, "each given of the example still has a letter")
        letter = next(name for name in letters if name in entry)
        solution = Form.of(letter) - (entry - value) * ratio(1, entry[letter])
        forms = {place: form.substitute({letter: solution}) for place, form in forms.items()}
        square = Body.from_flat(SQUARE, map(form_value, forms.values()))
        found.append(facts.Narrowing(cell, value, entry, letter, solution, square))
    return found


def three_givens() -> Derivation:
    """Three givens fix the square unless Lemma 2 or 3 links them, and whole givens may force fractions."""
    fixing = [triple for triple in _TRIPLES if len(_fixed_by(triple)) == len(_CELLS)]
    confirm(fixing == _unlinked_triples(), "the triples that fix the square")
    first, second, third = _narrowings(_WHOLE_GIVENS)
    confirm(third.square[CENTRE].denominator > 1, "whole givens force fractions")
    steps = (
        facts.ThreeLetters(plain_space(3).general),
        facts.FirstGiven(first),
        facts.SecondGiven(second),
        facts.ThirdGiven(third),
        facts.LinkedLeaveALetter(len(_TRIPLES), len(_TRIPLES) - len(fixing)),
    )
    statement = facts.TriplesThatFix(len(fixing), len(_TRIPLES))
    return Derivation(lesson(statement, steps), "exhaustive", (Covered(Cases.TRIPLES, len(_TRIPLES)),))


def _parameters_from(triple: Sequence[Cell]) -> dict[str, Form]:
    space = plain_space(3)
    order: list[Variable] = [*space.parameters, *triple]
    solved = eliminate([space.forms[cell] - Form.of(cell) for cell in triple], order)
    return {name: solved[name] for name in space.parameters}


def any_givens() -> Derivation:
    """The givens yield M, A and B, and these the square. sympy puts form (13) into what the elimination found."""
    space, triples = plain_space(3), _unlinked_triples()
    general = space.general
    entries = {cell: general[cell] for cell in _CELLS}
    for triple in triples:
        for name, form in _parameters_from(triple).items():
            confirm(sympy.expand(form.at(entries) - form_value(Form.of(name))) == 0, f"{name} from {triple}")
    *first_three, further = _PUZZLE
    parameters = {name: ratio(form.at(_PUZZLE)) for name, form in _parameters_from(first_three).items()}
    square = space.member(list(parameters.values()))
    confirm(all(square[cell] == value for cell, value in _PUZZLE.items()), "the example has its givens")
    steps = (
        facts.GivensAsEquations(_PUZZLE, general),
        facts.ParametersFound(parameters),
        facts.PutIntoForm(square, tuple(_PUZZLE), further),
        Remark.LETTERS_MAY_STAY_FREE,
    )
    checked = Covered(Cases.UNLINKED_TRIPLES, len(triples))
    return Derivation(lesson(Remark.FORM_SOLVES, steps), "symbolic", (checked,))
