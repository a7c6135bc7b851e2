"""One verdict for the rows of several shapes, which names just the shapes that it covers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from magic_algebra.claims.verdicts import Verdict
from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import listing

__all__ = ["bodies_text", "numbers_text", "shapes_of", "shapes_text", "summary"]

_PRECEDENCE = ("refuted", "undecided", "proved", "vacuous", "skipped")
_WEAKEST_FIRST = ("solver", "argument", "exhaustive", "symbolic", "certificate")
_SPELLED = 6


def numbers_text(numbers: Iterable[int]) -> str:
    """Orders or dimensions, in ascending order.

    >>> numbers_text([3, 4, 5, 8]), numbers_text(range(3, 100, 2))
    ('3 to 5 and 8', '3, 5, ..., 99')
    """
    values = sorted(set(numbers))
    steps = {later - earlier for earlier, later in pairwise(values)}
    if len(values) > _SPELLED and len(steps) == 1 and steps != {1}:
        return f"{values[0]}, {values[1]}, ..., {values[-1]}"
    words = []
    for _, pairs in groupby(enumerate(values), lambda pair: pair[1] - pair[0]):
        run = [value for _, value in pairs]
        words += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else list(map(str, run))
    return listing(words)


def shapes_of(rows: Iterable[Verdict], *outcomes: str) -> list[Shape]:
    """The shapes of the rows that have one of these verdicts."""
    return [row.shape for row in rows if row.shape and row.verdict in outcomes]


def shapes_text(shapes: Sequence[Shape], preposition: str) -> str:
    """Such as "of order 3 and 5 in dimension 2". Dimensions with the same orders are named together."""
    dims_by_orders: dict[str, list[int]] = {}
    for dim in sorted({shape.dim for shape in shapes}):
        orders = numbers_text(shape.order for shape in shapes if shape.dim == dim)
        dims_by_orders.setdefault(orders, []).append(dim)
    return ", and ".join(
        f"{preposition} order {orders} in dimension {numbers_text(dims)}" for orders, dims in dims_by_orders.items()
    )


def bodies_text(verdict: Verdict) -> str:
    """The domain and the kinds, without any shape."""
    numbers = {"space": "real", "normal": "normal", "jumps": "jump-built"}[verdict.domain]
    return f"all {numbers} {' '.join(verdict.kinds)} bodies"


def summary(rows: Sequence[Verdict]) -> Verdict:
    """Refuted if any row is, else undecided if any is, else proved if any is.

    Its domain is the shapes at which the claim was put to some body.
    """
    lead = min(rows, key=lambda row: _PRECEDENCE.index(row.verdict))
    evidence = lead.evidence
    if lead.verdict == "proved":
        labels = (row.evidence or "solver" for row in rows if row.verdict == "proved")
        evidence = min(labels, key=_WEAKEST_FIRST.index)
    covered = shapes_of(rows, "refuted", "undecided", "proved") or shapes_of(rows, "vacuous")
    assumptions = (text for row in rows for text in row.assumptions)
    return replace(
        lead,
        shape=None,
        domain_text=f"{bodies_text(lead)} {shapes_text(covered, 'of')}",
        assumptions=tuple(dict.fromkeys(assumptions)),
        evidence=evidence,
        certificates=tuple(certificate for row in rows for certificate in row.certificates),
        steps=(),
        holds=None,
        total=None,
        rows=tuple(rows),
    )
