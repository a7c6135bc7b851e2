"""In which order to choose cells, so that lines close early and much follows from each choice."""

from collections.abc import Sequence
from dataclasses import dataclass

from magic_algebra.core.forms import Form
from magic_algebra.linear.residuals import Residuals, choose, parallel_groups, residuals_of

__all__ = ["Ordering", "order_cells"]

_BEAM_WORK = 12_000
_SPREAD = 1.3


@dataclass(frozen=True)
class Ordering:
    """Each level lists a cell to choose, then the cells that follow from it.

    ``nodes`` estimates the partial bodies after the last level, and ``cost`` all that the search visits.
    """

    levels: tuple[tuple[int, ...], ...] = ()
    nodes: float = 1.0
    cost: float = 0.0


def _extended(ordering: Ordering, group: Sequence[int], unused: int, span: int) -> Ordering:
    """The model: a cell that follows lands anywhere in a range somewhat wider than the numbers."""
    nodes = ordering.nodes * max(unused, 1)
    tried = nodes / 8 if span < 63 else nodes
    for placed in range(1, len(group)):
        nodes *= min(1.0, max(unused - placed, 1) / (_SPREAD * min(span + 1, 10**9)))
    return Ordering((*ordering.levels, tuple(group)), min(nodes, 1e200), ordering.cost + tried + nodes)


def order_cells(
    forms: Sequence[Form], lines: Sequence[Sequence[int]], steps: Sequence[int], first: int | None
) -> Ordering:
    """A cheap order, by beam search; ``first`` is a cell to begin with."""
    start = residuals_of(forms)
    size = len(start) * len(next(iter(start.values()), ()))
    width = max(1, min(40, _BEAM_WORK // max(size, 1), size // 20))
    lines_at: dict[int, list[int]] = {cell: [] for cell in start}
    for number, line in enumerate(lines):
        for cell in start.keys() & line:
            lines_at[cell].append(number)
    beam: list[tuple[Ordering, Residuals]] = [(Ordering(), start)]
    while beam[0][1]:
        options = []
        for ordering, residuals in beam:
            gaps = [sum(cell in residuals for cell in line) for line in lines]
            closeness = sum(3.0**-gap for gap in gaps)
            unused = len(steps) - len(forms) + len(residuals)
            for direction, group in parallel_groups(residuals).items():
                if first in start and not ordering.levels:
                    if first not in group:
                        continue
                    group.sort(key=lambda cell: cell != first)
                longer = _extended(ordering, group, unused, steps[-1])
                gain = sum(2 * 3.0 ** -gaps[line] for cell in group for line in lines_at[cell])
                options.append(
                    ((longer.cost + 4 * longer.nodes, -round(closeness + gain, 9)), longer, residuals, direction, group)
                )
        options.sort(key=lambda option: option[0])
        beam, seen = [], set[object]()
        for score, longer, residuals, direction, group in options:
            marks = {score, frozenset(residuals.keys() - group)}  # equal scores are mostly mirror images
            if len(beam) < width and seen.isdisjoint(marks):
                beam.append((longer, choose(residuals, direction)))
                seen |= marks
    return beam[0][0]
