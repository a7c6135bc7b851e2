"""A certificate put into words and pictures."""

from collections.abc import Mapping, Sequence
from math import lcm

from magic_algebra.checker.certificates import Certificate, Term
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Cell
from magic_algebra.core.values import listing

__all__ = ["certificate_figures", "recipe_text", "with_article"]

_DRAWN_CELLS = 64
_DRAWN_TERMS = 8


def with_article(name: str) -> str:
    """The name of a line as it stands in a sentence."""
    return name if name.startswith(("row", "column", "(", "the ", "a[")) else f"the {name}"


def _multiple(times: int, name: str) -> str:
    if times == 1:
        return with_article(name)
    return f"{'twice' if times == 2 else f'{times} times'} {with_article(name)}"


def recipe_text(terms: Sequence[Term]) -> str:
    """Which equations to add and which to subtract, such as "add row 1 and row 3, then subtract column 2"."""
    scale = lcm(*(term.weight.denominator for term in terms))
    added = [_multiple(int(term.weight * scale), term.equation.name) for term in terms if term.weight > 0]
    subtracted = [_multiple(int(-term.weight * scale), term.equation.name) for term in terms if term.weight < 0]
    parts = []
    if added:
        parts.append(f"{'add' if len(added) > 1 else 'take'} {listing(added)}")
    if subtracted:
        parts.append(f"subtract {listing(subtracted)}")
    if scale > 1:
        parts.append(f"divide by {scale}")
    return ", then ".join(parts) or "compare both sides"


def certificate_figures(certificate: Certificate, labels: Mapping[Cell, str] | None = None) -> tuple[Figure, ...]:
    """One small grid for each line in use, with that line marked; none where that would fill pages."""
    shape, figures = certificate.shape, list[Figure]()
    if shape.dim > 2 or shape.size > _DRAWN_CELLS or len(certificate.terms) > _DRAWN_TERMS:
        return ()
    for term in sorted(certificate.terms, key=lambda term: term.weight < 0):
        if cells := frozenset(term.equation.cells):
            size = "" if abs(term.weight) == 1 else f"{abs(term.weight)} x "
            caption = f"{'+' if term.weight > 0 else '-'} {size}{term.equation.name}"
            figures.append(Figure(shape, labels or dict.fromkeys(cells, "x"), cells, caption))
    return tuple(figures)
