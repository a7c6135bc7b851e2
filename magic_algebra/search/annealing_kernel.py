"""The kernel of the local search: swap two numbers, and keep the swap unless it makes the lines much worse."""

import numpy as np
from numpy.typing import NDArray

from magic_algebra.jobs.kernels import inlined

__all__ = ["anneal"]

Ints = NDArray[np.int64]


@inlined
def _raise_cell(starts: Ints, lines: Ints, weights: Ints, errors: Ints, cell: int, rise: int) -> int:
    """Add to a cell's number in all its equations. Returns by how much the errors grow in size."""
    change = 0
    for i in range(starts[cell], starts[cell + 1]):
        before = errors[lines[i]]
        errors[lines[i]] += weights[i] * rise
        change += abs(errors[lines[i]]) - abs(before)
    return change


def anneal(
    starts: Ints,
    lines: Ints,
    weights: Ints,
    errors: Ints,
    steps: Ints,
    holder: Ints,
    heat: float,
    seed: int,
    moves: int,
) -> bool:
    """Try so many swaps; returns True as soon as every error is 0.

    ``holder[p]`` is the cell with the p-th number. Cell c has ``weights[i]`` in the equation ``lines[i]`` for i
    from ``starts[c]`` to ``starts[c + 1]``; unused numbers sit in cells with no equations.
    """
    np.random.seed(seed)
    size, cost = len(steps), np.abs(errors).sum()
    for _ in range(moves):
        if cost == 0:
            break
        low = np.random.randint(size - 1)
        high = low + 1 + int((size - 1 - low) * np.random.random() ** 6)  # near numbers change the lines least
        allowed = -heat * np.log(1.0 - np.random.random())
        lower, higher, rise = holder[low], holder[high], steps[high] - steps[low]
        change = _raise_cell(starts, lines, weights, errors, lower, rise)
        change += _raise_cell(starts, lines, weights, errors, higher, -rise)
        if change <= allowed:
            holder[low], holder[high] = higher, lower
            cost += change
        else:
            _raise_cell(starts, lines, weights, errors, lower, -rise)
            _raise_cell(starts, lines, weights, errors, higher, rise)
    return bool(cost == 0)
