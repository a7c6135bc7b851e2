"""The one cell, or the one swap, that would mend a body."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice

from magic_algebra.core.bodies import Body
from magic_algebra.core.kinds import Kinds, rules_of
from magic_algebra.core.shapes import Cell
from magic_algebra.core.sums import Line, is_kind, wrong_lines
from magic_algebra.core.values import Value, tidy

__all__ = ["find_mend"]

Mend = dict[Cell, Value]
_MOST_LINES = 500
_MOST_CANDIDATES = 20


def _candidates(body: Body, wrong: Sequence[Line]) -> Iterator[Mend]:
    """Changes that touch every wrong line and put one of them right."""
    touching: dict[Cell, set[int]] = {}
    for number, line in enumerate(wrong):
        for cell in line.cells:
            touching.setdefault(cell, set()).add(number)
    holding: dict[Value, list[Cell]] = {}
    for cell in touching:
        holding.setdefault(body[cell], []).append(cell)
    first = wrong[0]
    for cell in dict.fromkeys(first.cells):
        value = tidy(body[cell] + (first.wanted - first.sum) * Fraction(1, first.cells.count(cell)))
        if len(touching[cell]) == len(wrong):
            yield {cell: value}
        for other in holding.get(value, ()):
            if len(touching[cell] ^ touching[other]) == len(wrong):
                yield {cell: value, other: body[cell]}


def find_mend(body: Body, kinds: Kinds, line_sums: Iterable[Value]) -> Mend | None:
    """New values for one cell, or for two that change places, that make the body of these kinds at one of the sums."""
    found: list[Mend] = []
    for line_sum in dict.fromkeys(line_sums):
        wrong = list(islice(wrong_lines(body, rules_of(kinds), line_sum), _MOST_LINES))
        if 0 < len(wrong) < _MOST_LINES:
            found += islice(_candidates(body, wrong), _MOST_CANDIDATES)
    for mend in sorted(found, key=len):
        values = body.values()
        for cell, value in mend.items():
            values[body.shape.index(cell)] = value
        if is_kind(Body.from_flat(body.shape, values), *kinds):
            return mend
    return None
