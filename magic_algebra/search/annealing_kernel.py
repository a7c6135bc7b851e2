"""The kernel of the local search: swap two numbers, and keep the swap unless it makes the lines much worse."""

import numpy as np
from numpy.typing import NDArray

__all__ = ["anneal"]

Ints = NDArray[np.int64]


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
        change, allowed = 0, -heat * np.log(1.0 - np.random.random())
        for undo in range(2):
            rise = steps[high] - steps[low]
            for cell in (holder[low], holder[high]):
                for i in range(starts[cell], starts[cell + 1]):
                    before = errors[lines[i]]
                    errors[lines[i]] += weights[i] * rise
                    change += abs(errors[lines[i]]) - abs(before)
                rise = -rise
            holder[low], holder[high] = holder[high], holder[low]
            if not undo and change <= allowed:
                break
        cost += change
    return bool(cost == 0)
