"""The backtracking kernel. All its state is in arrays, so it can return often and go on later."""

import numpy as np
from numpy.typing import NDArray

from magic_algebra.jobs.bits import highest_bit, lowest_bit

__all__ = ["search"]

Ints = NDArray[np.int64]


def search(
    levels: Ints,
    rows: Ints,
    terms: Ints,
    above: Ints,
    steps: Ints,
    at_least: Ints,
    prefix: Ints,
    state: Ints,
    free: Ints,
    places: Ints,
    values: Ints,
    bases: Ints,
    found: NDArray[np.int32],
    budget: int,
) -> tuple[int, int, bool]:
    """Go on with a search; returns the solutions found, the numbers tried, and whether it is over.

    ``levels[k]`` is (cell, first row, first bound row, end row). ``rows[r]`` is (cell, count, divisor, constant,
    weight, first term, end term), and ``terms[t]`` is (cell, weight). ``at_least[v]`` is the first place whose
    step is v or more; it is empty where the steps are too far apart for a table.

    ``free[k]`` is the bit mask of the places that are unused before level k. ``state[k]`` is (candidate bits,
    their word, last place, mirrored mask), and the last row of ``state`` holds (level, just entered).
    Solutions go into ``found`` until it is full, unless it is empty.
    """
    depth, size, top, words = len(levels), len(steps), steps[-1], free.shape[1]
    dense = size < 63 and top == size - 1
    level, entering = state[depth, 0], state[depth, 1] > 0
    count = tried = 0
    while level >= 0 and tried < budget and (count < len(found) or not len(found)):
        cell, first_row, first_bound = levels[level, 0], levels[level, 1], levels[level, 2]
        if entering:
            entering, tried = False, tried + 1
            least, most, low, high, wanted = 0, top, 0, top, free[level, 0]
            if words == 1:
                least, most = steps[min(lowest_bit(wanted), size - 1)], steps[highest_bit(wanted)]
            for r in range(first_row, levels[level, 3]):
                base, divisor, weight = rows[r, 3], rows[r, 2], rows[r, 4]
                for t in range(rows[r, 5], rows[r, 6]):
                    base += terms[np.uint64(t), 1] * values[np.uint64(terms[np.uint64(t), 0])]
                bases[r] = base
                gaps = rows[r, 1] * (rows[r, 1] - 1) >> 1
                under, over = (rows[r, 1] * least + gaps) * divisor - base, (rows[r, 1] * most - gaps) * divisor - base
                if weight < 0:
                    under, over = -over, -under
                if weight != 1 and weight != -1:
                    under, over = -(-under // abs(weight)), over // abs(weight)
                elif dense and divisor == 1 and r < first_bound:  # all choices are tested at once, by a shift
                    bits, shift = (free[level, 0], base) if weight > 0 else (state[level, 3], top - base)
                    wanted &= bits >> min(shift, 63) if shift >= 0 else bits << min(-shift, 63)
                low, high = max(low, under), min(high, over)
            if not dense and low <= high:
                if len(at_least):
                    low, high = at_least[low], at_least[high + 1] - 1
                else:
                    low, high = int(np.searchsorted(steps, low)), int(np.searchsorted(steps, high + 1)) - 1
            low = max(low, places[above[cell]] + 1)
            if level < len(prefix):
                low, high = max(low, prefix[level]), min(high, prefix[level])
            if low > high:
                level -= 1
                continue
            wanted = (wanted if low < 64 else free[level, low >> 6]) & -1 << (low & 63)
            state[level, 0], state[level, 1], state[level, 2] = wanted, low >> 6, high

        wanted, word, high = state[level, 0], state[level, 1], state[level, 2]
        while True:
            while not wanted and word < high >> 6:
                word += 1
                wanted = free[level, word]
            place = (word << 6) + lowest_bit(wanted)
            if not wanted or place > high:
                level -= 1
                break
            wanted &= wanted - 1
            tried += 1
            places[cell] = place
            choice = values[cell] = steps[np.uint64(place)]
            for r in range(first_row, first_bound):
                value, other = bases[r] + rows[r, 4] * choice, rows[r, 0]
                if rows[r, 2] != 1:
                    if value % rows[r, 2]:
                        break
                    value //= rows[r, 2]
                spot = value
                if not dense:
                    spot = at_least[np.uint64(value)] if len(at_least) else np.searchsorted(steps, value)
                    if steps[np.uint64(spot)] != value:
                        break
                clash = spot == place or not free[level, spot >> 6] >> (spot & 63) & 1 or spot < places[above[other]]
                for earlier in range(first_row, r):
                    clash |= places[rows[earlier, 0]] == spot
                if clash:
                    break
                places[other], values[other] = spot, value
            else:
                state[level, 0], state[level, 1] = wanted, word
                if level + 1 == depth:
                    if len(found):
                        for i in range(found.shape[1]):
                            found[count, i] = places[i]
                    count += 1
                    break
                for w in range(words):
                    free[level + 1, w] = free[level, w]
                mirrored = state[level, 3] ^ 1 << (top - choice & 63)
                free[level + 1, place >> 6] ^= 1 << (place & 63)
                for r in range(first_row, first_bound):
                    spot = places[rows[r, 0]]
                    free[level + 1, spot >> 6] ^= 1 << (spot & 63)
                    mirrored ^= 1 << (top - spot & 63)
                level, entering = level + 1, True
                state[level, 3] = mirrored
                break
    state[depth, 0], state[depth, 1] = level, entering
    return count, tried, level < 0
