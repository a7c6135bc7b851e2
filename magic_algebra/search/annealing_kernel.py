"""The kernels of the local search. One swaps numbers until the lines are nearly right; the other finishes from there.

Numbers are named by their places in ``values``. Cell c holds the place ``places[c]``. The loose cells come first, and
further cells without equations hold what is left over. An index cast to ``uint64`` skips numba's test for a negative
one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from magic_algebra.jobs.kernels import inlined

__all__ = ["DRAWS", "EXHAUSTED", "Incidence", "anneal", "finish"]

Ints = NDArray[np.int64]

DRAWS = 1 << 12
EXHAUSTED = -1


class Incidence(NamedTuple):
    """Loose cell c has ``weights[i]`` in the equation ``lines[i]``, for i from ``starts[c]`` to ``starts[c + 1]``."""

    starts: Ints
    lines: Ints
    weights: Ints


@inlined
def _entries(incidence: Incidence, cell: int) -> range:
    """Where the equations of a loose cell are listed."""
    return range(np.uint64(incidence.starts[np.uint64(cell)]), np.uint64(incidence.starts[np.uint64(cell + 1)]))


@inlined
def _raise_cell(incidence: Incidence, errors: Ints, cell: int, rise: int) -> int:
    """Add to a cell's number in all its equations. Returns by how much the errors grow in size."""
    change = 0
    if cell < len(incidence.starts) - 1:
        for i in _entries(incidence, cell):
            line = np.uint64(incidence.lines[i])
            before = errors[line]
            after = errors[line] = before + incidence.weights[i] * rise
            change += abs(after) - abs(before)
    return change


def anneal(
    incidence: Incidence, values: Ints, places: Ints, errors: Ints, jumps: Ints, slacks: Ints, seed: int, sweeps: int
) -> int:
    """Offer each loose cell so many swaps, or fewer if every error gets to 0. Returns how many made the lines worse.

    A swap is with the number some ``jumps`` away, and is kept unless the errors grow by more than one of ``slacks``.
    Both are tables of ``DRAWS`` entries to draw from.
    """
    holders = np.empty(len(places), np.int64)
    for cell in range(len(places)):
        holders[places[cell]] = cell
    cost, setbacks, random = 0, 0, seed
    for error in errors:
        cost += abs(error)
    for _ in range(sweeps):
        for cell in range(len(incidence.starts) - 1):
            if cost == 0:
                return setbacks
            random = random * 6364136223846793005 + 1442695040888963407  # Knuth's generator; the high bits are good
            here = places[cell]
            there = here + jumps[random >> 52 & DRAWS - 1]
            if not 0 <= there < len(values):
                continue
            other, rise = holders[there], values[there] - values[np.uint64(here)]
            change = _raise_cell(incidence, errors, cell, rise) + _raise_cell(incidence, errors, other, -rise)
            if change <= slacks[random >> 40 & DRAWS - 1]:
                places[cell], places[other] = there, here
                holders[there], holders[here] = cell, other
                cost += change
                setbacks += int(change > 0)
            else:
                _raise_cell(incidence, errors, cell, -rise)
                _raise_cell(incidence, errors, other, rise)
    return setbacks


@inlined
def _fitting_range(incidence: Incidence, rests: Ints, sums: Ints, cell: int) -> tuple[int, int]:
    """The least and the greatest number in a cell with which each of its equations can still be met."""
    least, greatest = 0, 2**62
    for i in _entries(incidence, cell):
        missing, weight = -sums[np.uint64(incidence.lines[i])], incidence.weights[i]
        low, high = missing - rests[i, 1], missing - rests[i, 0]
        if weight < 0:
            low, high, weight = -high, -low, -weight
        if weight > 1:
            low, high = -(-low // weight), high // weight
        least, greatest = max(least, low), min(greatest, high)
    return least, greatest


def finish(incidence: Incidence, rests: Ints, constants: Ints, pool: Ints, budget: int) -> int:
    """Fill the loose cells in turn by backtracking, for so many steps. Returns the most that were filled at once.

    If that is all of them, ``pool`` begins with their numbers. ``EXHAUSTED`` says that everything was tried in vain.
    Each cell first tries the number that stands at its place in ``pool``. ``rests[i]`` are the least and the most that
    the later cells can add to the equation of entry i. ``constants`` are the constant terms of the equations.
    """
    size, sums = len(incidence.starts) - 1, constants.copy()
    picks, lows, highs = np.empty(size, np.int64), np.empty(size, np.int64), np.empty(size, np.int64)
    cell = pick = deepest = 0
    low, high = _fitting_range(incidence, rests, sums, 0)
    while budget > 0:
        budget -= 8 + len(pool) - pick
        while pick < len(pool) and np.uint64(pool[np.uint64(pick)] - low) > np.uint64(high - low):
            pick += 1
        if pick < len(pool) and low <= high:
            at, number = np.uint64(cell), pool[np.uint64(pick)]
            pool[np.uint64(pick)], pool[at] = pool[at], number
            picks[at], lows[at], highs[at] = pick, low, high
            _raise_cell(incidence, sums, cell, number)
            cell = pick = cell + 1
            deepest = max(deepest, cell)
            if cell == size:
                break
            low, high = _fitting_range(incidence, rests, sums, cell)
        elif cell:
            cell -= 1
            at = np.uint64(cell)
            number, pick, low, high = pool[at], picks[at], lows[at], highs[at]
            pool[at], pool[np.uint64(pick)] = pool[np.uint64(pick)], number
            _raise_cell(incidence, sums, cell, -number)
            pick = len(pool) if low == high else pick + 1
        else:
            return EXHAUSTED
    return deepest
