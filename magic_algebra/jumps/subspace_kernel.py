"""The inner loop of the census. It imports no numba, so small jobs run it as plain Python and never load that."""

import numpy as np
from numpy.typing import NDArray

from magic_algebra.jobs.kernels import inlined

__all__ = ["Ints", "Levels", "weigh_subspaces"]

Ints = NDArray[np.int64]
Levels = NDArray[np.int32]


@inlined
def _first_words(heads: Ints, base: int, words: Ints, indices: Ints) -> int:
    """Write the words that weigh anything at depth 0, and return their number."""
    live = 0
    for word in range(len(heads)):
        if heads[word] >= 0:
            words[0, live] = word
            indices[0, live] = heads[word] * base
            live += 1
    return live


@inlined
def _append_digits(
    levels: Levels, column: int, base: int, sparse: bool, words: Ints, indices: Ints, depth: int, live: int
) -> int:
    """Copy the live words to the next depth, each with its digit in this column. Returns how many are kept."""
    kept = 0
    for i in range(live):
        level = levels[column, words[depth, i]]
        words[depth + 1, kept] = words[depth, i]  # written even if dropped, so that the loop needs no branch
        indices[depth + 1, kept] = (indices[depth, i] + level) * base
        if level > 0 or not sparse:
            kept += 1
    return kept


@inlined
def _total_weight(levels: Levels, column: int, table: Ints, words: Ints, indices: Ints, depth: int, live: int) -> int:
    """The weight of the subspace that this column completes. Unsigned indices save numba a test for negative ones."""
    total = 0
    for i in range(live):
        level = levels[column, np.uint64(words[depth, i])]
        total += table[np.uint64(indices[depth, i] + level)]
    return total


@inlined
def _spot_for(total: int, totals: Ints, counts: Ints) -> int:
    """The place of a total in the hash table, or the empty place where it belongs."""
    mask = len(totals) - 1
    spot = (total % 2147483647 * 1640531527 >> 16) & mask
    while counts[spot] and totals[spot] != total:
        spot = (spot + 1) & mask
    return spot


def weigh_subspaces(
    prefix: Ints,
    length: int,
    levels: Levels,
    slots: Ints,
    sizes: Ints,
    base: int,
    heads: Ints,
    table: Ints,
    sparse: bool,
    totals: Ints,
    counts: Ints,
) -> bool:
    """Go through the multisets of ``length`` columns that begin with ``prefix``, and tally subspaces by total.

    Word w of a subspace has the table index ``heads[w]`` followed by the digits ``levels[column, w]``. With
    ``sparse``, a word with a zero digit weighs nothing and is dropped. The i-th column can stand in
    ``slots + i`` places of an echelon form and stands for ``sizes`` columns. The tally is a hash table:
    ``counts[i]`` subspaces have the total ``totals[i]``. Returns False if that table is too small.
    """
    columns, width = levels.shape
    words = np.empty((length, width), np.int64)
    indices = np.empty((length, width), np.int64)
    live = np.zeros(length, np.int64)
    chosen = np.zeros(length, np.int64)
    repeats = np.zeros(length + 1, np.int64)
    ways = np.ones(length + 1, np.int64)
    live[0] = _first_words(heads, base, words, indices)
    chosen[0] = prefix[0] - 1
    filled = depth = 0
    while depth >= 0:
        chosen[depth] += 1
        column = chosen[depth]
        if column >= columns or (depth < len(prefix) and column > prefix[depth]):
            depth -= 1
            continue
        repeats[depth + 1] = repeats[depth] + 1 if depth and column == chosen[depth - 1] else 1
        arranged = ways[depth] * (slots[column] + depth) * sizes[column]
        ways[depth + 1] = arranged if repeats[depth + 1] == 1 else arranged // repeats[depth + 1]
        if depth + 1 < length:
            kept = _append_digits(levels, column, base, sparse, words, indices, depth, live[depth])
            if kept:
                depth += 1
                live[depth] = kept
                chosen[depth] = (prefix[depth] if depth < len(prefix) else column) - 1
            continue
        total = _total_weight(levels, column, table, words, indices, depth, live[depth])
        spot = _spot_for(total, totals, counts)
        if not counts[spot]:
            totals[spot] = total
            filled += 1
            if 2 * filled >= len(totals):
                return False
        counts[spot] += ways[depth + 1]
    return True
