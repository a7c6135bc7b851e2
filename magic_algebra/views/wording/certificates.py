"""A certificate put into words and pictures."""

from collections.abc import Mapping, Sequence
from math import lcm
from typing import NamedTuple

from magic_algebra.checker.certificates import Certificate, Term
from magic_algebra.core.kinds import Equation, describe
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Cell
from magic_algebra.core.values import listing, pretty
from magic_algebra.views.wording.phrases import mod_clause

__all__ = ["certificate_figures", "recipe_text", "statement_text", "with_article"]

_DRAWN_CELLS = 64
_DRAWN_TERMS = 8


def with_article(name: str) -> str:
    """The name of a line as it stands in a sentence."""
    return name if name.startswith(("row", "column", "(", "the ", "a[")) else f"the {name}"


class _Multiple(NamedTuple):
    """An equation, taken a whole number of times."""

    times: int
    equation: Equation


def _whole_multiples(terms: Sequence[Term]) -> tuple[list[_Multiple], int]:
    """What is added and then what is subtracted, and the number by which to divide the result."""
    divisor = lcm(*(term.weight.denominator for term in terms))
    multiples = [_Multiple(int(term.weight * divisor), term.equation) for term in terms if term.weight]
    return sorted(multiples, key=lambda multiple: multiple.times < 0), divisor


def _times(times: int, name: str) -> str:
    return name if times == 1 else f"{times} times {name}"


def _fits_in_a_list(multiple: _Multiple) -> bool:
    """Is it added just once, and can its name not be mistaken for two?"""
    return multiple.times == 1 and not any(joint in multiple.equation.name for joint in (", ", " and "))


def _instructions(multiples: Sequence[_Multiple]) -> list[str]:
    names = [with_article(multiple.equation.name) for multiple in multiples]
    if len(multiples) > 1 and all(map(_fits_in_a_list, multiples)):
        return [f"add {listing(names)}"]
    instructions = [f"take {_times(multiples[0].times, names[0])}"]
    for (times, _), name in zip(multiples[1:], names[1:], strict=True):
        instructions.append(f"{'add' if times > 0 else 'subtract'} {_times(abs(times), name)}")
    return instructions


def recipe_text(terms: Sequence[Term]) -> str:
    """A weighted sum of equations, such as "take 2 times row 1, add row 3, then subtract column 2".

    Only a plain sum is a list. Otherwise each equation has a verb of its own, so no weight can seem to reach the next.
    """
    multiples, divisor = _whole_multiples(terms)
    if not multiples:
        return "compare both sides"
    instructions = _instructions(multiples)
    if divisor > 1:
        instructions.append(f"divide the result by {divisor}")
    *earlier, last = instructions
    return ", ".join([*earlier, f"then {last}"]) if earlier else last


def statement_text(certificate: Certificate) -> str:
    """What a certificate sets out to show, and of which bodies."""
    bodies = describe(certificate.shape, certificate.kinds) + mod_clause(certificate.modulus)
    if certificate.hypotheses:
        bodies += " with " + listing(pretty(form.equation()) for form in certificate.hypotheses)
    return f"{pretty(certificate.identity.equation())} in all {bodies}"


def certificate_figures(certificate: Certificate, labels: Mapping[Cell, str] | None = None) -> tuple[Figure, ...]:
    """One small grid for each line in use, with that line marked and weighted as ``recipe_text`` says.

    There are none where that would fill pages.
    """
    shape, figures = certificate.shape, list[Figure]()
    if shape.dim > 2 or shape.size > _DRAWN_CELLS or len(certificate.terms) > _DRAWN_TERMS:
        return ()
    multiples, _ = _whole_multiples(certificate.terms)
    for times, equation in multiples:
        if cells := frozenset(equation.cells):
            caption = f"{'+' if times > 0 else '-'} {_times(abs(times), equation.name)}"
            figures.append(Figure(shape, labels or dict.fromkeys(cells, "x"), cells, caption))
    return tuple(figures)
