"""The steps that go beyond algebra, in words: whole numbers, extremes, counts and rank."""

from collections.abc import Sequence

from magic_algebra.checker.lemmas import draws_on_the_numbers
from magic_algebra.checker.polynomials import Polynomial
from magic_algebra.checker.proofs import Vector
from magic_algebra.core.forms import join_terms, name_of
from magic_algebra.core.shapes import LETTERS, SQUARE
from magic_algebra.core.values import pretty
from magic_algebra.language.terms import Level, Number, Sort, Term, applies, subterms, within
from magic_algebra.proving import facts
from magic_algebra.views.wording import words
from magic_algebra.views.wording.proving.notation import SPELLED_TERMS, inequality, said, spelled

_SPELLED_VECTORS = 8


@words.register
def _floors(_fact: facts.Floors) -> str:
    return "Write floor(p/q) for the whole number of times that q fits into p."


def _letter_for(fact: facts.ComesOut) -> str:
    """A cell of the 3x3 square has a letter of its own."""
    letters = {name_of(cell): letter for cell, letter in LETTERS.items()} if fact.domain.shape == SQUARE else {}
    return letters.get(spelled(fact.factor), "k")


def _as_factor(divisor: Term) -> str:
    """How it stands before a letter."""
    if isinstance(divisor, Number):
        return "" if divisor == Number(1) else str(divisor)
    return f"{within(divisor, Level.PRODUCT)}*"


@words.register
def _comes_out(fact: facts.ComesOut) -> str:
    (dividend, divisor, remainder), letter = fact.division, _letter_for(fact)
    equation = pretty(f"{dividend} = {_as_factor(divisor)}{letter}{f' + {remainder}' if remainder else ''}")
    factor = spelled(fact.factor) + (" with whole coefficients" if len(fact.factor) > SPELLED_TERMS else "")
    then = "Put the general form into both sides and multiply out:" if fact.on_general_form else "Then"
    return f"Let {letter} be {factor}. {then} {equation}, and {letter} is whole."


@words.register
def _needs_fraction(fact: facts.NeedsFraction) -> str:
    zero = fact.zero if any(x > 0 for monomial, x in fact.zero.terms.items() if monomial) else fact.zero.times(-1)
    whole = spelled(zero - Polynomial.number(zero.constant))
    return f"But {whole} is a whole number, so it cannot be {-zero.constant}."


@words.register
def _rounded(fact: facts.Rounded) -> str:
    known = said(fact.bound.quantity.atom)
    return f"Whole numbers go in steps of 1. So what is known about {known} gives {inequality(fact.bound)}."


@words.register
def _defined(fact: facts.Defined) -> str:
    term, name = fact.term, said(fact.term)
    if applies(term, "count"):
        return f"Work out {name} one statement at a time: each counts as 1 if it is true, and as 0 if it is false."
    if applies(term, "mod"):
        return (
            f"The remainder {name} is at least 0, and less than {said(term.args[1])}. That of a whole number is whole."
        )
    if applies(term, "abs"):
        return f"The number {name} is the greater of {said(term.args[0])} and its negative."
    among = "the cells" if not term.args or term.args[0].sort is Sort.BODY else "those numbers"
    return f"The number {name} is one of {among}, and none of them is {'greater' if applies(term, 'max') else 'less'}."


@words.register
def _kept_apart(fact: facts.KeptApart) -> str:
    (body, _), is_from_below = fact.bound.args, applies(fact.bound, ">", ">=")
    least, limit = ("least", "at least") if is_from_below else ("greatest", "at most")
    adding = f"So {fact.count} of them add up to {limit} the sum of the {fact.count} {least}"
    if draws_on_the_numbers(body, fact.domain):
        return f"The cells all differ. {adding} numbers of the set: {said(fact.reach)}."
    opening = f"The cells are whole and all differ, and {said(fact.bound)} holds for each."
    return f"{opening} {adding} values that this allows: {said(fact.reach)}."


def _mix(line: str, vector: Vector) -> str:
    """Such as "2(row 1) - row 3". A name is in brackets where a weight could run into its number."""
    terms = ((f"{line} {k}" if abs(x) == 1 else f"({line} {k})", x) for k, x in enumerate(vector, 1) if x)
    return pretty(join_terms(terms))


def _mixes(line: str, vectors: Sequence[Vector]) -> str:
    """Such as "row 1 + row 2; row 3 - row 1"."""
    mixes = [_mix(line, vector) for vector in vectors[:_SPELLED_VECTORS]]
    if len(vectors) > len(mixes):
        mixes.append(f"{len(vectors) - len(mixes)} more like these")
    return "; ".join(mixes)


def _ways(vectors: Sequence[Vector]) -> str:
    return "one way" if len(vectors) == 1 else f"{len(vectors)} independent ways"


def _zeros(fact: facts.ZeroBlock) -> str:
    left, right = fact.rule.left, fact.rule.right
    for line, vectors, others in (("column", right, left), ("row", left, right)):
        if len(others) == fact.order:
            if len(vectors) == 1:
                return f"{_mixes(line, vectors)} is all zeros."
            return f"each of these {len(vectors)} independent mixes is all zeros: {_mixes(line, vectors)}."
    return (
        f"mix the rows in {_ways(left)}: {_mixes('row', left)}. Then mix the columns in "
        f"{_ways(right)}: {_mixes('column', right)}. That gives a {len(left)} by {len(right)} block of "
        "zeros. Mixing keeps the rank, and only the rows and columns outside the block can add to it."
    )


@words.register
def _zero_block(fact: facts.ZeroBlock) -> str:
    rule, n, matrix, shift = fact.rule, fact.order, said(fact.needed.matrix), said(fact.needed.shift)
    if applies(rule.literal.formula, "eigenvalue"):
        return (
            f"Take {shift} off each cell on the main diagonal of {matrix}. Now {_zeros(fact)} "
            f"So the determinant is 0, and that makes {shift} an eigenvalue of {matrix}."
        )
    rows, columns = n - len(rule.left), n - len(rule.right)
    rank = f"{rows} + {columns} = {rows + columns}" if rows and columns else rows + columns
    is_determinant = any(applies(term, "det") for term in subterms(rule.literal.formula))
    ending = ", and the determinant is 0" if is_determinant else ""
    return f"In the square {matrix}, {_zeros(fact)} So the rank is at most {rank}{ending}."
