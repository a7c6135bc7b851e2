"""In which order to choose cells, so that lines close early and much follows from each choice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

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


def _extended(ordering: Ordering, group: Sequence[int], unused: int, span: int, distinct: bool) -> Ordering:
    """The model: a cell that follows lands anywhere in a range somewhat wider than the numbers."""
    nodes = ordering.nodes * max(unused, 1)
    tried = nodes / 8 if span < 63 else nodes
    for placed in range(1, len(group)):
        nodes *= min(1.0, max(unused - placed if distinct else unused, 1) / (_SPREAD * min(span + 1, 10**9)))
    return Ordering((*ordering.levels, tuple(group)), min(nodes, 1e200), ordering.cost + tried + nodes)


class _Partial(NamedTuple):
    """An ordering of some cells, and the cells that it leaves open."""

    ordering: Ordering
    residuals: Residuals


class _Option(NamedTuple):
    """A partial ordering made one level longer, by choosing the ``direction`` among the ``residuals``.

    The lowest ``score`` is best: the cost in sight, and among equal costs the lines that are nearest to closing.
    """

    score: tuple[float, float]
    ordering: Ordering
    residuals: Residuals
    direction: tuple[int, ...]


class _Scorer:
    """Rates the ways to go on from a partial ordering."""

    def __init__(self, cells: int, lines: Sequence[Sequence[int]], steps: Sequence[int], distinct: bool) -> None:
        self._numbers, self._distinct = len(steps), distinct
        self._lines, self._spare, self._span = lines, len(steps) - cells, steps[-1]
        self._lines_at: list[list[int]] = [[] for _ in range(cells)]
        for number, line in enumerate(lines):
            for cell in line:
                self._lines_at[cell].append(number)

    def options(self, partial: _Partial, first: int | None) -> Iterator[_Option]:
        """One for each group of cells that fix each other; with a ``first`` cell, for its group alone."""
        ordering, residuals = partial
        gaps = [len(residuals.keys() & line) for line in self._lines]
        closeness = sum(3.0**-gap for gap in gaps)
        for direction, group in parallel_groups(residuals).items():
            if first is not None:
                if first not in group:
                    continue
                group.remove(first)
                group.insert(0, first)
            unused = self._spare + len(residuals) if self._distinct else self._numbers
            longer = _extended(ordering, group, unused, self._span, self._distinct)
            gain = sum(2 * 3.0 ** -gaps[line] for cell in group for line in self._lines_at[cell])
            score = longer.cost + 4 * longer.nodes, -round(closeness + gain, 9)
            yield _Option(score, longer, residuals, direction)


def _best(options: Sequence[_Option], width: int) -> list[_Partial]:
    """The best few that differ in their scores and in what they leave open. Equal scores are mostly mirror images."""
    beam: list[_Partial] = []
    seen: set[object] = set()
    for option in sorted(options, key=lambda option: option.score):
        marks = {option.score, frozenset(option.residuals.keys() - option.ordering.levels[-1])}
        if seen.isdisjoint(marks):
            beam.append(_Partial(option.ordering, choose(option.residuals, option.direction)))
            seen |= marks
        if len(beam) == width:
            break
    return beam


def order_cells(
    forms: Sequence[Form], lines: Sequence[Sequence[int]], steps: Sequence[int], first: int | None, distinct: bool
) -> Ordering:
    """A cheap order, by beam search; ``first`` is a cell to begin with."""
    start = residuals_of(forms)
    size = len(start) * len(next(iter(start.values()), ()))
    width = max(1, min(40, _BEAM_WORK // max(size, 1), size // 20))
    scorer, beam = _Scorer(len(forms), lines, steps, distinct), [_Partial(Ordering(), start)]
    required = first if first in start else None
    while beam[0].residuals:
        beam = _best([option for partial in beam for option in scorer.options(partial, required)], width)
        required = None
    return beam[0].ordering
