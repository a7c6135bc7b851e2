"""Corollaries 2.1 to 2.4, in words."""

from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import LETTERS, SQUARE
from magic_algebra.core.values import form_value, listing, pretty
from magic_algebra.theorems import given_facts as facts
from magic_algebra.views.wording import figures, words
from magic_algebra.views.wording.phrases import letter_values
from magic_algebra.views.wording.theorems.prose import label


@words.register
def _distinct_square(fact: facts.DistinctSquare) -> str:
    return (
        f"Put the numbers {letter_values(fact.parameters.items())} into form (13). By Theorem 2, that gives a "
        "magic square. Its cells all differ."
    )


@figures.register
def _distinct(fact: facts.DistinctSquare) -> tuple[Figure, ...]:
    return Figure.of(fact.general, "(13)"), Figure.of(fact.square)


@words.register
def _given_subtracted(fact: facts.GivenSubtracted) -> str:
    return (
        "Look up the number that this square has in the given cell, and subtract it from every cell. All lines lose "
        "the same amount, so the square stays magic. Its only 0 is now in the given cell. For example:"
    )


@figures.register(facts.GivenSubtracted)
@figures.register(facts.LinkedPairsStop)
@figures.register(facts.OtherPairsStop)
def _zeros_marked(fact: facts.GivenSubtracted | facts.LinkedPairsStop | facts.OtherPairsStop) -> tuple[Figure, ...]:
    return tuple(Figure.of(square, marked=zeros) for square, zeros in fact.examples)


@words.register
def _pairs_that_fix(fact: facts.PairsThatFix) -> str:
    return (
        "In a magic 3x3 square, two givens fix a third cell exactly when it is linked with them. That happens for "
        f"{fact.fixing} of {fact.total} pairs of cells."
    )


@words.register
def _linked_triples(fact: facts.LinkedTriples) -> str:
    return (
        f"Lemma 2 and Lemma 3 link {fact.count} triples of cells: these, and their turned copies. In a triple, one "
        "cell is the mean of the other two, so any two fix the third. Each triple holds 3 pairs, and no pair is in two "
        f"triples. That makes {fact.pairs} pairs."
    )


@figures.register
def _links(fact: facts.LinkedTriples) -> tuple[Figure, ...]:
    return tuple(Figure(SQUARE, LETTERS, triple, label(lemma)) for triple, lemma in fact.examples)


@words.register
def _linked_pairs_stop(fact: facts.LinkedPairsStop) -> str:
    return (
        "If the givens are in a linked triple, add one of these magic squares, turned to fit. That changes every cell "
        "outside the triple, so the third cell is the only one that they fix."
    )


@words.register
def _other_pairs_stop(fact: facts.OtherPairsStop) -> str:
    return (
        f"Each of the other {fact.count} pairs lies like the zeros in one of these magic squares, turned or "
        "reflected. Adding that square changes every cell but the two givens, so they fix no third cell."
    )


@words.register
def _triples_that_fix(fact: facts.TriplesThatFix) -> str:
    return (
        "Three givens fix a whole magic 3x3 square, unless they are linked. So they do for "
        f"{fact.fixing} of {fact.total} triples of cells. Whole givens may force fractions."
    )


@words.register
def _three_letters(fact: facts.ThreeLetters) -> str:
    return (
        "By Theorem 2, the square has form (13), with three letters that we are free to choose: M, A and B. While a "
        "cell is not fixed, it still holds a letter. A given in that cell is an equation, which we can solve for the "
        "letter. That leaves one letter fewer."
    )


@figures.register
def _general_form(fact: facts.ThreeLetters) -> tuple[Figure, ...]:
    return (Figure.of(fact.general, "(13)"),)


def _example(narrowing: facts.Narrowing) -> str:
    cell, value, entry, letter, solution, _ = narrowing
    equation = f"{pretty(form_value(entry))} = {value}"
    return f"{LETTERS[cell]} = {value} says that {equation}, so {letter} = {pretty(form_value(solution))}"


@words.register
def _first_given(fact: facts.FirstGiven) -> str:
    return f"So the first given leaves two letters. For example, {_example(fact.narrowing)}. Put that into (13):"


@words.register
def _second_given(fact: facts.SecondGiven) -> str:
    return (
        "By Corollary 2.1, the first given has not fixed the cell of the second. So the second leaves one letter. "
        f"Here {_example(fact.narrowing)}."
    )


@words.register
def _third_given(fact: facts.ThirdGiven) -> str:
    return (
        "If the three are not linked, then by Corollary 2.2 the first two have not fixed the cell of the third. So "
        f"the third leaves no letter, and every cell is fixed. Here {_example(fact.narrowing)}: whole givens have "
        "forced fractions."
    )


@figures.register(facts.FirstGiven)
@figures.register(facts.SecondGiven)
@figures.register(facts.ThirdGiven)
def _narrowed(fact: facts.FirstGiven | facts.SecondGiven | facts.ThirdGiven) -> tuple[Figure, ...]:
    return (Figure.of(fact.narrowing.square, marked=[fact.narrowing.cell]),)


@words.register
def _linked_leave_a_letter(fact: facts.LinkedLeaveALetter) -> str:
    return (
        "If the three are linked, Lemma 2 or Lemma 3 gives the third from the first two. So it tells us nothing new, "
        f"and one letter stays free. Of the {fact.total} triples, {fact.linked} are linked."
    )


@words.register
def _givens_as_equations(fact: facts.GivensAsEquations) -> str:
    equations = listing(f"{pretty(fact.general[cell])} = {value}" for cell, value in fact.givens.items())
    return (
        "By Theorem 2, each solution has form (13). So each given is an equation for M, A and B. The puzzle below "
        f"says that {equations}."
    )


@figures.register
def _puzzle(fact: facts.GivensAsEquations) -> tuple[Figure, ...]:
    cells = {cell: str(fact.givens.get(cell, "*")) for cell in SQUARE.cells()}
    return Figure(SQUARE, cells, frozenset(fact.givens), "a puzzle"), Figure.of(fact.general, "(13)", fact.givens)


@words.register
def _parameters_found(fact: facts.ParametersFound) -> str:
    return (
        "Pick three givens that are not linked. By Corollary 2.3, their equations have just one solution. Here the "
        f"first three give {letter_values(fact.parameters.items())}."
    )


@words.register
def _put_into_form(fact: facts.PutIntoForm) -> str:
    return (
        "Put these numbers into (13). Any further given must agree with the result, as the "
        f"{fact.square[fact.further]} does here. If one does not, the puzzle has no solution."
    )


@figures.register
def _solution(fact: facts.PutIntoForm) -> tuple[Figure, ...]:
    return (Figure.of(fact.square, marked=fact.givens),)
