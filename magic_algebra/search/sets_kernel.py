"""The kernel that counts squares of order 5 by sets. A series is a bit mask of five of the 25 numbers.

Most tests here are unpredictable. So an entry is written down in any case, and the list grows by ``int(test)``,
without a branch. An index cast to ``uint64`` skips numba's test for a negative one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from magic_algebra.jobs.bits import LANES, count_bits, lanes_apart, lowest_bit
from magic_algebra.jobs.kernels import inlined

__all__ = ["NO_ROOM", "WEIGHT_SHIFT", "Images", "Sharing", "count_splits"]

ALL = (1 << 25) - 1
WEIGHT_SHIFT = 25
ROOM = 8192
NO_ROOM = -1
Masks = NDArray[np.int32]
Ints = NDArray[np.int64]
Four = tuple[int, int, int, int]


class Crossing(NamedTuple):
    """The series that meet each row so far once, in five groups by the number that they share with the first row.

    Group g runs from ``starts[g]`` to ``starts[g + 1]``. Those of group 0 carry their weight as a column above
    ``WEIGHT_SHIFT``. At most 381 series meet five rows once each, so 9 bits number those.
    """

    series: Masks
    starts: Ints


class Columns(NamedTuple):
    """Room to choose columns. A choice has the union of their numbers in its low 25 bits, then 9 bits for each.

    The two lines of ``chosen`` take turns as source and target. ``living`` holds the choices that can grow, and the
    masks of the series by which they can.
    """

    chosen: Ints
    living: Ints


class Diagonals(NamedTuple):
    """Room to look for diagonals, with masks over the crossing series.

    ``holds[x]`` are those with the number x, ``odd[i]`` those that meet the i-th an odd number of times. ``row_of[x]``
    is the row of the number x, and 0 for 64, which stands for no number. ``square`` is room for the steps of a square
    and of its complement.
    """

    holds: Ints
    odd: Ints
    row_of: Ints
    square: Ints


class Images(NamedTuple):
    """Givens for magic squares. A mask has a bit for each image of a square, and ``every`` has them all.

    ``arrangements[code, other]`` tells for two diagonals to which cell the number of each row and column goes. Clue k
    asks for the number ``places[k]``, and is met by the images ``moves[k, c]`` if that stands in cell c. Equation e has
    ``constants[e]``, and the terms t from ``starts[e]`` to ``starts[e + 1]``: ``weights[t]`` times the cell
    ``sources[image, t]``. The cells from 25 on are those of the complement.
    """

    every: int
    arrangements: NDArray[np.uint8]
    places: Ints
    moves: Ints
    steps: Ints
    starts: Ints
    sources: Ints
    weights: Ints
    constants: Ints


class Sharing(NamedTuple):
    """Givens for semimagic squares. For each view: all given numbers, and those of each row and of each column."""

    given: Ints
    rows: Ints
    columns: Ints


@inlined
def _keep_meeting(row: int, crossing: Crossing, kept: Crossing) -> None:
    """Keep the series that meet one more row once."""
    size = 0
    for g in range(5):
        for i in range(crossing.starts[g], crossing.starts[g + 1]):
            series = crossing.series[np.uint64(i)]
            kept.series[np.uint64(size)] = series
            size += int(count_bits(series & row) == 1)
        kept.starts[g + 1] = size


@inlined
def _keep_next_rows(taken: int, rows: Masks, count: int, kept: Masks) -> int:
    """Keep the rows that can follow: they miss what is taken, and hold the least number that is left."""
    least, size = ~taken & taken + 1, 0
    for i in range(count):
        row = rows[np.uint64(i)]
        kept[np.uint64(size)] = row
        size += int((row & taken == 0) & (row & least != 0))
    return size


@inlined
def _add_column(crossing: Crossing, g: int, size: int, columns: Columns) -> int:
    """Extend so many choices of columns in every way by a series of group g. Returns their new number."""
    living, series, end = columns.living, crossing.series, crossing.starts[g + 1]
    source, target, shift = columns.chosen[1 - g % 2], columns.chosen[g % 2], 25 + 9 * g
    grown = 0
    for at in range(crossing.starts[g], end, LANES):
        in_group = (1 << min(end - at, LANES)) - 1
        alive = 0
        for i in range(size):
            choice = living[0, np.uint64(alive)] = source[i]
            apart = living[1, np.uint64(alive)] = lanes_apart(series, at, choice & ALL) & in_group
            alive += int(apart != 0)
        for i in range(alive):
            choice, apart = living[0, i], living[1, i]
            while True:
                for _ in range(3):  # few masks have more bits
                    pick = at + lowest_bit(apart)
                    target[np.uint64(grown)] = choice | series[np.uint64(pick)] | pick << shift
                    grown += int(apart != 0)
                    apart &= apart - 1
                if not apart:
                    break
            if grown > ROOM:
                return NO_ROOM
    return grown


@inlined
def _choose_columns(crossing: Crossing, columns: Columns) -> int:
    """List in ``chosen[1]`` the splits into columns: one from each of four groups, and the fifth is what is left."""
    series, end, size = crossing.series, crossing.starts[5], 0
    for i in range(4 * LANES):  # vectors read past the end
        series[np.uint64(end + i)] = 0
    for i in range(crossing.starts[1]):
        columns.chosen[0, np.uint64(size)] = series[i] & ALL | i << 25
        size += int(series[i] > ALL)  # a weight of 0 is dropped
    for g in range(1, 4):
        size = _add_column(crossing, g, size, columns)
        if size == NO_ROOM:
            return NO_ROOM
    return size


@inlined
def _picks(choice: int) -> tuple[np.uint64, np.uint64, np.uint64, np.uint64]:
    """Where the four columns of a choice stand among the crossing series."""
    picks = choice >> 25
    return np.uint64(picks & 511), np.uint64(picks >> 9 & 511), np.uint64(picks >> 18 & 511), np.uint64(picks >> 27)


@inlined
def _four_columns(crossing: Crossing, choice: int) -> Four:
    """The series of a choice of columns."""
    series, (p, q, r, s) = crossing.series, _picks(choice)
    return series[p] & ALL, series[q] & ALL, series[r] & ALL, series[s] & ALL


@inlined
def _weight(crossing: Crossing, choice: int) -> int:
    """The weight of a choice of columns, which its first column carries."""
    return int(crossing.series[np.uint64(choice >> 25 & 511)] >> WEIGHT_SHIFT)


@inlined
def _tabulate_odd(crossing: Crossing, word: int, diagonals: Diagonals) -> None:
    """Fill this word of ``odd`` and the next, for each series that can be one of the four columns."""
    holds, series = diagonals.holds, crossing.series
    for x in range(25):
        for half in range(2):
            at = 64 * (word + half)
            holds[x, half] = ~(lanes_apart(series, at, 1 << x) | lanes_apart(series, at + LANES, 1 << x) << LANES)
    for i in range(crossing.starts[4]):
        mask, low, high = np.int64(series[i]), 0, 0
        for _ in range(5):
            number = np.uint64(lowest_bit(mask))
            low, high = low ^ holds[number, 0], high ^ holds[number, 1]
            mask &= mask - 1
        diagonals.odd[i, np.uint64(word)], diagonals.odd[i, np.uint64(word + 1)] = low, high


@inlined
def _possible_diagonals(odd: Ints, choice: int, word: int) -> tuple[int, int]:
    """Two words of the mask of the series that meet each column once; for four columns, an odd number of times."""
    p, q, r, s = _picks(choice)
    low = odd[p, word] & odd[q, word] & odd[r, word] & odd[s, word]
    high = odd[p, word + 1] & odd[q, word + 1] & odd[r, word + 1] & odd[s, word + 1]
    return low, high


@inlined
def _cell_of(x: int, columns: Four, row_of: Ints, arrangement: NDArray[np.uint8]) -> int:
    """The cell to which the number x goes."""
    a, b, c, d = columns
    column = 4 - 4 * (a >> x & 1) - 3 * (b >> x & 1) - 2 * (c >> x & 1) - (d >> x & 1)
    return int(arrangement[np.uint64(5 * row_of[np.uint64(x)] + column)])


@inlined
def _meets_equations(image: int, square: Ints, images: Images) -> bool:
    """Do the given equations hold in an image of the square?"""
    for e in range(len(images.constants)):
        total = images.constants[e]
        for t in range(np.uint64(images.starts[e]), np.uint64(images.starts[e + 1])):
            total += images.weights[t] * square[np.uint64(images.sources[np.uint64(image), t])]
        if total:
            return False
    return True


@inlined
def _count_images(columns: Four, arrangement: NDArray[np.uint8], diagonals: Diagonals, images: Images) -> int:
    """How many images of one magic square meet the givens."""
    mask, row_of, square = images.every, diagonals.row_of, diagonals.square
    for k in range(len(images.places)):
        cell = _cell_of(images.places[k], columns, row_of, arrangement)
        opposite = _cell_of(24 - images.places[k], columns, row_of, arrangement)
        mask &= images.moves[k, np.uint64(cell)] | images.moves[k, np.uint64(25 + opposite)]
    if not len(images.constants) or not mask:
        return int(count_bits(mask))
    for x in range(25):
        cell = _cell_of(x, columns, row_of, arrangement)
        square[np.uint64(cell)], square[np.uint64(25 + cell)] = images.steps[x], images.steps[24 - x]
    count = 0
    while mask:
        count += int(_meets_equations(lowest_bit(mask), square, images))
        mask &= mask - 1
    return count


@inlined
def _count_pairs(
    code: np.uint64, others: tuple[int, int], columns: Four, diagonals: Diagonals, images: Images | None
) -> int:
    """The pairs of one diagonal with some others, in two words; with givens, their images that meet them."""
    if images is None:
        return int(count_bits(others[0]) + count_bits(others[1]))
    (low, high), count = others, 0
    while low | high:
        in_high = -int(low == 0)
        other = lowest_bit(low) + (lowest_bit(high) & in_high)
        low, high = low & low - 1, high & high + in_high
        count += _count_images(columns, images.arrangements[code, np.uint64(other)], diagonals, images)
    return count


@inlined
def _fitting_pairs(
    crossing: Crossing, choice: int, words: int, diagonals: Diagonals, fits: Ints, images: Images | None
) -> int:
    """The pairs of diagonals that fit each other, for one choice of columns."""
    series, row_of = crossing.series, diagonals.row_of
    a, b, c, d = columns = _four_columns(crossing, choice)
    seen_low = seen_high = pairs = 0
    for word in range(0, words, 2):
        low, high = _possible_diagonals(diagonals.odd, choice, word)
        while True:
            for _ in range(3):  # a missing diagonal has no numbers, and its code fits nothing
                in_high, present = -int(low == 0), -int(low | high != 0)  # all bits, or none
                pick = 64 * word + lowest_bit(low) + (lowest_bit(high) & in_high)
                line = series[np.uint64(pick)] & present
                low, high = low & low - 1, high & high + in_high
                leading = row_of[lowest_bit(line & a)] * 125 + row_of[lowest_bit(line & b)] * 25
                code = np.uint64(leading + row_of[lowest_bit(line & c)] * 5 + row_of[lowest_bit(line & d)])
                others = fits[code, 0] & seen_low, fits[code, 1] & seen_high
                pairs += _count_pairs(code, others, columns, diagonals, images)
                seen_low, seen_high = seen_low | fits[code, 2], seen_high | fits[code, 3]
            if not low | high:
                break
    return pairs


@inlined
def _count_diagonals(
    crossing: Crossing, chosen: Ints, size: int, diagonals: Diagonals, fits: Ints, images: Images | None
) -> int:
    """The weighted number of pairs of diagonals, over so many splits into columns."""
    words = (crossing.starts[5] + 127) // 128 * 2 if size else 0
    for word in range(0, words, 2):
        _tabulate_odd(crossing, word, diagonals)
    hopeful = 0
    for i in range(size):  # where two words hold all series, splits with fewer than two diagonals are dropped
        choice = chosen[0, np.uint64(hopeful)] = chosen[1, i]
        low, high = _possible_diagonals(diagonals.odd, choice, 0)
        hopeful += int(count_bits(low) + count_bits(high) + words > 3)
    total = 0
    for i in range(hopeful):
        choice = chosen[0, i]
        total += _fitting_pairs(crossing, choice, words, diagonals, fits, images) * _weight(crossing, choice)
    return total


@inlined
def _share(lines: Four, given: int, wanted: Ints) -> bool:
    """Does each of four lines, and the fifth that they leave, hold one of the wanted groups of given numbers?"""
    a, b, c, d = lines
    right = 0
    for line in np.int64(a), np.int64(b), np.int64(c), np.int64(d), np.int64(~(a | b | c | d)):
        is_wanted = False
        for k in range(5):
            is_wanted |= line & given == wanted[k]
        right += int(is_wanted)
    return right == 5


@inlined
def _count_columns(rows: Four, crossing: Crossing, chosen: Ints, size: int, sharing: Sharing | None) -> int:
    """The weighted number of so many splits into columns; with givens, of their views that meet them."""
    total = 0
    if sharing is None:
        for i in range(size):
            total += _weight(crossing, chosen[1, i])
        return total
    for view in range(len(sharing.given)):
        if _share(rows, sharing.given[view], sharing.rows[view]):
            for i in range(size):
                meets = _share(_four_columns(crossing, chosen[1, i]), sharing.given[view], sharing.columns[view])
                total += _weight(crossing, chosen[1, i]) * int(meets)
    return total


@inlined
def _count_finishes(
    rows: Four,
    crossing: Crossing,
    columns: Columns,
    diagonals: Diagonals,
    fits: Ints,
    images: Images | None,
    sharing: Sharing | None,
) -> int:
    """The weighted number of ways to finish four rows, which leave the fifth; or ``NO_ROOM``."""
    size = _choose_columns(crossing, columns)
    if size == NO_ROOM:
        return NO_ROOM
    if not len(fits):
        return _count_columns(rows, crossing, columns.chosen, size, sharing)
    first, second, third, fourth = rows
    fifth = ~(first | second | third | fourth)
    for x in range(25):
        diagonals.row_of[x] = (second >> x & 1) + 2 * (third >> x & 1) + 3 * (fourth >> x & 1) + 4 * (fifth >> x & 1)
    return _count_diagonals(crossing, columns.chosen, size, diagonals, fits, images)


def count_splits(
    first: int,
    second: int,
    apart: Masks,
    series: Masks,
    starts: Ints,
    fits: Ints,
    images: Images | None,
    sharing: Sharing | None,
) -> int:
    """The weighted number of ways to finish two rows to rows and columns and, if ``fits`` has entries, diagonals.

    ``apart`` are the series that miss the first row. ``series`` and ``starts`` are the ``Crossing`` of that row.
    A diagonal's code lists in base 5 its row in each of four columns. ``fits[code]`` holds 128 bits for the
    permutations that it fits, then 128 bits with its own bit alone. Returns ``NO_ROOM`` if the choices of columns
    outgrow ``ROOM``. Givens come as ``images`` or as ``sharing``; numba compiles no code for one that is None.
    """
    rows = np.empty(len(apart) + 1, np.int32)
    thirds, fourths = np.empty(len(rows), np.int32), np.empty(len(rows), np.int32)
    room = len(series) + 6 * LANES
    crossing_two = Crossing(np.empty(room, np.int32), np.zeros(6, np.int64))
    crossing_three = Crossing(np.empty(room, np.int32), np.zeros(6, np.int64))
    crossing_all = Crossing(np.zeros(room, np.int32), np.zeros(6, np.int64))
    columns = Columns(np.empty((2, ROOM + 2 * LANES), np.int64), np.empty((2, ROOM + 1), np.int64))
    holds, odd = np.empty((25, 2), np.int64), np.empty((512, 8), np.int64)
    diagonals = Diagonals(holds, odd, np.zeros(65, np.int64), np.empty(50, np.int64))

    row_count = total = 0
    for row in apart:
        rows[row_count] = row
        row_count += int(row & second == 0)
    _keep_meeting(second, Crossing(series, starts), crossing_two)
    for i in range(_keep_next_rows(first | second, rows, row_count, thirds)):
        third = int(thirds[i])
        fourth_count = _keep_next_rows(first | second | third, rows, row_count, fourths)
        if fourth_count:
            _keep_meeting(third, crossing_two, crossing_three)
        for k in range(fourth_count):
            fourth = int(fourths[k])
            _keep_meeting(fourth, crossing_three, crossing_all)
            four = first, second, third, fourth
            count = _count_finishes(four, crossing_all, columns, diagonals, fits, images, sharing)
            if count == NO_ROOM:
                return NO_ROOM
            total += count
    return total
