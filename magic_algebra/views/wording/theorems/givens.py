"""Corollaries 2.1 to 2.4, in words."""

from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import LETTERS, SQUARE
from magic_algebra.core.values import pretty
from magic_algebra.theorems import facts
from magic_algebra.views.wording import figures, words


@words.register
def _no_multiples(fact: facts.NoMultiples) -> str:
    return f"Of the {fact.general.shape.size} cells of (13), none is a multiple of another."


@words.register
def _pairs_that_fix(fact: facts.PairsThatFix) -> str:
    return f"Two givens fix a third cell exactly when Lemma 2 or 3 links them: {fact.fixing} of {fact.total} pairs."


@words.register
def _linked_triples(fact: facts.LinkedTriples) -> str:
    return (
        f"Lemmas 2 and 3 link {fact.count} triples: these, and their turned copies. Two cells of a triple fix the "
        "third."
    )


@figures.register
def _links(fact: facts.LinkedTriples) -> tuple[Figure, ...]:
    at_centre = [Figure(SQUARE, LETTERS, triple, "Lemma 3") for triple in fact.by_lemma_3]
    return (Figure(SQUARE, LETTERS, fact.by_lemma_2, "Lemma 2"), *at_centre)


@words.register
def _pairs_counted(fact: facts.PairsCounted) -> str:
    return (
        f"That makes {fact.fixing} pairs, and each fixes nothing further. The other {fact.others} pairs fix no third "
        "cell."
    )


@words.register
def _triples_that_fix(fact: facts.TriplesThatFix) -> str:
    return (
        f"Three givens fix the square unless Lemma 2 or 3 links them: {fact.fixing} of {fact.total} triples. Whole "
        "givens may force fractions."
    )


@words.register
def _independent_triples(fact: facts.IndependentTriples) -> str:
    return f"For {fact.count} triples the three combinations are independent. They fix M, A and B, and so every cell."


@words.register
def _dependent_triples(fact: facts.DependentTriples) -> str:
    return f"The other {fact.count} are the triples of Lemmas 2 and 3, where the third given adds nothing."


@words.register
def _fractions_forced(fact: facts.FractionsForced) -> str:
    return "Whole givens may force fractions, as here."


@figures.register
def _fractions(fact: facts.FractionsForced) -> tuple[Figure, ...]:
    return (Figure.of(fact.square, marked=fact.givens),)


@words.register
def _solved_from_top_row(fact: facts.SolvedFromTopRow) -> str:
    formulas = ", ".join(f"{name} = {pretty(form.text(LETTERS))}" for name, form in fact.parameters.items())
    return f"These have one solution. From the top row, for example, {formulas}."


@figures.register
def _top_row(fact: facts.SolvedFromTopRow) -> tuple[Figure, ...]:
    return (Figure(SQUARE, LETTERS, frozenset(fact.givens)),)
