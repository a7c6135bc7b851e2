"""The backtracking kernel. All its state is in arrays, so it can return often and go on later.

A set of places is a bit mask in words of 64 bits. An index cast to ``uint64`` skips numba's test for a negative one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from magic_algebra.jobs.bits import highest_bit, lowest_bit
from magic_algebra.jobs.kernels import inlined

__all__ = ["FRAME", "LEVEL", "ROW", "TERM", "State", "Tables", "search"]

Ints = NDArray[np.int64]
Records = NDArray[np.void]
_NO_END = 1 << 62


def _record(*names: str) -> np.dtype[np.void]:
    return np.dtype([(name, np.int64) for name in names], align=True)


# The rows of a level are the cells that follow from it, and then, from ``first_bound`` on, its bounds.
LEVEL = _record("cell", "first_row", "first_bound", "end_row")
ROW = _record("cell", "count", "divisor", "constant", "weight", "first_term", "end_term")
TERM = _record("cell", "weight")
# What a level has left to try: the ``candidates`` in one ``word``, then the free places up to ``last``.
# ``mirrored`` is the mask of its free places, read from the top down. It began with a range of ``width`` places.
FRAME = _record("candidates", "word", "last", "mirrored", "width")


class Tables(NamedTuple):
    """A plan as arrays.

    ``at_least[v]`` is the first place whose step is v or more; it is empty where the steps are too far apart for a
    table. ``top`` is the last step. Steps are ``dense`` if each is its own place and one word holds them all.
    Unless cells are ``distinct``, every place stays free. ``ends_in_a_run`` is the plan's.
    """

    levels: Records
    rows: Records
    terms: Records
    above: Ints
    steps: Ints
    at_least: Ints
    top: int
    dense: bool
    distinct: bool
    ends_in_a_run: bool


class State(NamedTuple):
    """Where a search below a prefix stands.

    ``cursor`` holds the level, and 1 if it is yet to be entered. ``free[k]`` is the mask of the places that are unused
    before level k. ``places`` and ``values`` say what each cell holds. ``bases[r]`` is row r but for the choice.
    """

    prefix: Ints
    cursor: Ints
    frames: Records
    free: Ints
    places: Ints
    values: Ints
    bases: Ints


@inlined
def _base(row: np.void, terms: Records, values: Ints) -> int:
    """The constant and the terms of a row, added up."""
    base: int = row["constant"]
    for t in range(row["first_term"], row["end_term"]):
        term = terms[np.uint64(t)]
        base += term["weight"] * values[np.uint64(term["cell"])]
    return base


@inlined
def _choices_within(row: np.void, base: int, least: int, most: int, distinct: bool) -> tuple[int, int]:
    """The range of choices that leave the cells of a row values from ``least`` to ``most``, or meet an inequality."""
    count, divisor, weight = row["count"], row["divisor"], row["weight"]
    gaps = count * (count - 1) >> 1 if distinct else 0
    low = (count * least + gaps) * divisor - base
    high = (count * most - gaps) * divisor - base if count else _NO_END
    if weight < 0:
        low, high = -high, -low
    if weight != 1 and weight != -1:
        low, high = -(-low // abs(weight)), high // abs(weight)
    return low, high


@inlined
def _shifted(bits: int, shift: int) -> int:
    """The mask with bit ``k + shift`` moved to k."""
    return bits >> min(shift, 63) if shift >= 0 else bits << min(-shift, 63)


@inlined
def _narrow(tables: Tables, state: State, depth: int) -> tuple[int, int, int]:
    """The least and the greatest step that a level's rows allow, and the candidates in the first word."""
    level, top = tables.levels[depth], tables.top
    first_bound, free, mirrored = level["first_bound"], state.free[depth, 0], state.frames[depth]["mirrored"]
    least, most = 0, top
    if state.free.shape[1] == 1:
        least = tables.steps[min(lowest_bit(free), len(tables.steps) - 1)]
        most = tables.steps[highest_bit(free)]
    low, high, candidates = 0, top, free
    for r in range(level["first_row"], level["end_row"]):
        row = tables.rows[np.uint64(r)]
        base = _base(row, tables.terms, state.values)
        row_low, row_high = _choices_within(row, base, least, most, tables.distinct)
        low, high = max(low, row_low), min(high, row_high)
        if tables.dense and row["divisor"] == 1 and r < first_bound:  # one shift tests all choices for a free cell
            if row["weight"] == 1:
                candidates &= _shifted(free, base)
            elif row["weight"] == -1:
                candidates &= _shifted(mirrored, top - base)
        state.bases[np.uint64(r)] = base
    return low, high, candidates


@inlined
def _place_from(tables: Tables, step: int) -> int:
    """The first place whose step is this one or more."""
    if len(tables.at_least):
        return int(tables.at_least[np.uint64(step)])
    low, high = 0, len(tables.steps)
    while low < high:
        middle = low + high >> 1
        if tables.steps[np.uint64(middle)] < step:
            low = middle + 1
        else:
            high = middle
    return low


@inlined
def _enter(tables: Tables, state: State, depth: int) -> bool:
    """Write down what a level has to try; False if that is nothing."""
    low, high, candidates = _narrow(tables, state, depth)
    if not tables.dense and low <= high:
        low, high = _place_from(tables, low), _place_from(tables, high + 1) - 1
    low = max(low, state.places[tables.above[tables.levels[depth]["cell"]]] + 1)
    if depth < len(state.prefix):
        low, high = max(low, state.prefix[depth]), min(high, state.prefix[depth])
    if low > high:
        return False
    if low >= 64:
        candidates = state.free[depth, low >> 6]
    frame = state.frames[depth]
    frame["candidates"] = candidates & -1 << (low & 63)
    frame["word"] = low >> 6
    frame["last"] = high
    frame["width"] = high - low + 1
    return True


@inlined
def _follow(tables: Tables, state: State, depth: int, place: int, choice: int) -> bool:
    """Fill the cells that follow from a level's choice; False if one of them gets no free number."""
    level, places = tables.levels[depth], state.places
    first_row = level["first_row"]
    for r in range(first_row, level["first_bound"]):
        row = tables.rows[np.uint64(r)]
        value, cell = state.bases[np.uint64(r)] + row["weight"] * choice, np.uint64(row["cell"])
        if row["divisor"] != 1:
            if value % row["divisor"]:
                return False
            value //= row["divisor"]
        spot = value
        if not tables.dense:
            spot = _place_from(tables, value)
            if tables.steps[np.uint64(spot)] != value:
                return False
        is_free = state.free[depth, spot >> 6] >> (spot & 63) & 1
        clash = spot == place or not is_free or spot < places[tables.above[cell]]
        for earlier in range(first_row, r):
            clash |= places[tables.rows[earlier]["cell"]] == spot
        if clash and tables.distinct:
            return False
        places[cell], state.values[cell] = spot, value
    return True


@inlined
def _advance(tables: Tables, state: State, depth: int) -> tuple[bool, int]:
    """Move a level on to its next choice that stands. Returns whether there is one, and the numbers tried."""
    frame, cell = state.frames[depth], np.uint64(tables.levels[depth]["cell"])
    candidates, word, last = frame["candidates"], frame["word"], frame["last"]
    tried = 0
    while True:
        while not candidates and word < last >> 6:
            word += 1
            candidates = state.free[depth, word]
        place = (word << 6) + lowest_bit(candidates)
        if not candidates or place > last:
            return False, tried
        candidates &= candidates - 1
        tried += 1
        choice = tables.steps[np.uint64(place)]
        state.places[cell], state.values[cell] = place, choice
        if _follow(tables, state, depth, place, choice):
            frame["candidates"], frame["word"] = candidates, word
            return True, tried


@inlined
def _hand_down(tables: Tables, state: State, depth: int) -> None:
    """Give the next level the places that this one leaves free."""
    level, free = tables.levels[depth], state.free
    for word in range(free.shape[1]):
        free[depth + 1, word] = free[depth, word]
    place = state.places[np.uint64(level["cell"])]
    free[depth + 1, place >> 6] ^= 1 << (place & 63)
    mirrored = state.frames[depth]["mirrored"] ^ 1 << (tables.top - place & 63)
    for r in range(level["first_row"], level["first_bound"]):
        place = state.places[np.uint64(tables.rows[np.uint64(r)]["cell"])]
        free[depth + 1, place >> 6] ^= 1 << (place & 63)
        mirrored ^= 1 << (tables.top - place & 63)
    state.frames[depth + 1]["mirrored"] = mirrored


def search(tables: Tables, state: State, found: NDArray[np.int32], budget: int) -> tuple[int, int, bool]:
    """Go on with a search; returns the solutions found, the numbers tried, and whether it is over.

    Solutions go into ``found`` until it is full. If it has no room at all, they are only counted.
    """
    depth, entering = state.cursor[0], state.cursor[1] > 0
    count = tried = 0
    while depth >= 0 and tried < budget and (count < len(found) or not len(found)):
        if entering:
            entering = False
            tried += 1
            if not _enter(tables, state, depth):
                depth -= 1
                continue
            if tables.ends_in_a_run and depth + 1 == len(tables.levels) and not len(found):
                count += state.frames[depth]["width"]
                depth -= 1
                continue
        stands, tries = _advance(tables, state, depth)
        tried += tries
        if not stands:
            depth -= 1
        elif depth + 1 < len(tables.levels):
            if tables.distinct:
                _hand_down(tables, state, depth)
            depth, entering = depth + 1, True
        else:
            if len(found):
                for cell in range(found.shape[1]):
                    found[count, cell] = state.places[cell]
            count += 1
    state.cursor[0], state.cursor[1] = depth, entering
    return count, tried, depth < 0
