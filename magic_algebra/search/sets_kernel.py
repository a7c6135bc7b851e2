"""The kernel that counts squares of order 5 by sets. A series is a bit mask of five of the 25 numbers."""

import numpy as np
from numpy.typing import NDArray

from magic_algebra.jobs.bits import LANES, count_bits, lanes_apart, lowest_bit

__all__ = ["ALL", "WEIGHT_SHIFT", "count_splits"]

ALL = (1 << 25) - 1
WEIGHT_SHIFT = 25
ROOM = 8192
Masks = NDArray[np.int32]
Starts = NDArray[np.int64]


def count_splits(
    first_row: int, second_row: int, apart: Masks, crossing: Masks, starts: Starts, fits: NDArray[np.int64]
) -> int:
    """The weighted number of ways to finish two rows to rows and columns and, if ``fits`` has entries, diagonals.

    ``apart`` are the series that miss the first row. ``crossing`` are those that meet it once, in five groups from
    ``starts[g]`` on, by the number that they share. Those of group 0 carry their weight as a column above
    ``WEIGHT_SHIFT``.

    A diagonal's code lists in base 5 its row in each of four columns. ``fits[code]`` holds 128 bits for the
    permutations that it fits, then 128 bits with its own bit alone.

    At most 381 series meet five rows of five once each, so 9 bits number them. Returns -1 if the choices of
    columns outgrow ``ROOM``.
    """
    rows, later_rows = np.empty(len(apart) + 1, np.int32), np.empty(len(apart) + 1, np.int32)
    second_meets, third_meets = np.empty(len(crossing) + 1, np.int32), np.empty(len(crossing) + 1, np.int32)
    meets = np.zeros(len(crossing) + 6 * LANES, np.int32)
    once, holds = np.empty((512, 8), np.int64), np.empty((25, 2), np.int64)
    second_starts, third_starts, group = np.zeros(6, np.int64), np.zeros(6, np.int64), np.zeros(6, np.int64)
    row_of = np.zeros(65, np.int64)
    # Column choices so far: the union of their numbers in the low 25 bits, and above it 9 bits for each choice.
    chosen, living = np.empty((2, ROOM + 2 * LANES), np.int64), np.empty((2, ROOM + 1), np.int64)

    def keep_meeting(row: int, series: Masks, groups: Starts, kept: Masks, kept_groups: Starts) -> int:
        size = 0
        for g in range(5):
            for i in range(groups[g], groups[g + 1]):
                kept[np.uint64(size)] = series[np.uint64(i)]
                size += count_bits(series[np.uint64(i)] & row) == 1
            kept_groups[g + 1] = size
        return size

    first_rows, total, row_count = first_row | second_row, 0, 0
    for row in apart:
        rows[row_count] = row
        row_count += row & second_row == 0
    keep_meeting(second_row, crossing, starts, second_meets, second_starts)
    for third in rows[:row_count]:
        if not third & ~first_rows & first_rows + 1:  # each row holds the least number that is left
            continue
        taken, later = first_rows | third, 0
        for row in rows[:row_count]:
            later_rows[later] = row
            later += (row & taken == 0) & (row & ~taken & taken + 1 != 0)
        if later:
            keep_meeting(third, second_meets, second_starts, third_meets, third_starts)
        for k in range(later):
            fourth = later_rows[k]
            kept = keep_meeting(fourth, third_meets, third_starts, meets, group)
            for i in range(4 * LANES):
                meets[np.uint64(kept + i)] = 0

            # Columns, breadth first: one from each of four groups, and the fifth is what is left. Most masks have
            # few bits, so these are written down in threes without a branch, and kept only if they were there.
            size = 0
            for i in range(group[1]):
                chosen[0, np.uint64(size)] = meets[i] & ALL | i << 25
                size += meets[i] > ALL
            for g in range(1, 4):
                source, target, shift, grown = 1 - g % 2, g % 2, 25 + 9 * g, 0
                for at in range(group[g], group[g + 1], LANES):
                    valid = (1 << min(group[g + 1] - at, LANES)) - 1
                    alive = 0
                    for i in range(size):
                        so_far = living[0, np.uint64(alive)] = chosen[source, i]
                        bits = living[1, np.uint64(alive)] = lanes_apart(meets, at, so_far & ALL) & valid
                        alive += bits != 0
                    for i in range(alive):
                        so_far, bits = living[0, i], living[1, i]
                        while True:
                            for _ in range(3):
                                pick = at + lowest_bit(bits)
                                chosen[target, np.uint64(grown)] = so_far | meets[np.uint64(pick)] | pick << shift
                                grown, bits = grown + (bits != 0), bits & bits - 1
                            if not bits:
                                break
                        if grown > ROOM:
                            return -1
                size = grown
            if not len(fits):
                for i in range(size):
                    total += meets[np.uint64(chosen[1, i] >> 25 & 511)] >> WEIGHT_SHIFT
                continue

            # Diagonals. A series meets each of four columns once exactly when it meets each an odd number of times.
            words = (kept + 127) // 128 * 2 if size else 0
            for w in range(0, words, 2):
                for x in range(25):
                    for half in range(2):
                        at = 64 * (w + half)
                        holds[x, half] = ~(
                            lanes_apart(meets, at, 1 << x) | lanes_apart(meets, at + LANES, 1 << x) << LANES
                        )
                for i in range(group[4]):
                    mask, low, high = np.int64(meets[i]), 0, 0
                    for _ in range(5):
                        number = np.uint64(lowest_bit(mask))
                        mask, low, high = mask & mask - 1, low ^ holds[number, 0], high ^ holds[number, 1]
                    once[i, np.uint64(w)], once[i, np.uint64(w + 1)] = low, high
            fifth = ~(taken | fourth)
            for x in range(25):
                row_of[x] = (second_row >> x & 1) + 2 * (third >> x & 1) + 3 * (fourth >> x & 1) + 4 * (fifth >> x & 1)
            hopeful = 0
            for i in range(size):  # splits with fewer than two diagonals are dropped without a branch
                picks = chosen[0, np.uint64(hopeful)] = chosen[1, i] >> 25
                p, q = np.uint64(picks & 511), np.uint64(picks >> 9 & 511)
                r, s = np.uint64(picks >> 18 & 511), np.uint64(picks >> 27)
                low = once[p, 0] & once[q, 0] & once[r, 0] & once[s, 0]
                high = once[p, 1] & once[q, 1] & once[r, 1] & once[s, 1]
                hopeful += count_bits(low) + count_bits(high) + words > 3
            for i in range(hopeful):
                picks = chosen[0, i]
                p, q = np.uint64(picks & 511), np.uint64(picks >> 9 & 511)
                r, s = np.uint64(picks >> 18 & 511), np.uint64(picks >> 27)
                a, b, c, d = meets[p] & ALL, meets[q], meets[r], meets[s]
                seen_low = seen_high = fitting = 0
                for w in range(0, words, 2):
                    low = once[p, w] & once[q, w] & once[r, w] & once[s, w]
                    high = once[p, w + 1] & once[q, w + 1] & once[r, w + 1] & once[s, w + 1]
                    while True:
                        for _ in range(3):  # a missing diagonal has no numbers, and its code fits nothing
                            in_high = -np.int64(low == 0)
                            pick = 64 * w + lowest_bit(low) + (lowest_bit(high) & in_high)
                            line = meets[np.uint64(pick)] & -np.int64(low | high != 0)
                            low, high = low & low - 1, high & high + in_high
                            code = row_of[lowest_bit(line & a)] * 125 + row_of[lowest_bit(line & b)] * 25
                            code = np.uint64(code + row_of[lowest_bit(line & c)] * 5 + row_of[lowest_bit(line & d)])
                            fitting += count_bits(fits[code, 0] & seen_low) + count_bits(fits[code, 1] & seen_high)
                            seen_low, seen_high = seen_low | fits[code, 2], seen_high | fits[code, 3]
                        if not low | high:
                            break
                total += fitting * (meets[p] >> WEIGHT_SHIFT)
    return total
