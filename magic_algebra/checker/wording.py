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


def recipe_text(terms: Sequence[Term]) -> str:
    """Which equations to add and which to subtract, such as "add row 1 and row 3, then subtract column 2"."""
    groups: dict[bool, list[str]] = {True: [], False: []}
    scale = lcm(*(term.weight.denominator for term in terms))
    for term in terms:
        size = abs(int(term.weight * scale))
        times = "" if size == 1 else "twice " if size == 2 else f"{size} times "
        groups[term.weight > 0].append(times + with_article(term.equation.name))
    parts = []
    for verb, names in (("add" if len(groups[True]) > 1 else "take", groups[True]), ("subtract", groups[False])):
        if names:
            parts.append(f"{verb} {listing(names)}")
    return ", then ".join(parts + [f"divide by {scale}"] * (scale > 1)) or "compare both sides"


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
