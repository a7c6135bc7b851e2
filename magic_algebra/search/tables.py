"""A plan as the arrays of the backtracking kernel. Importing this module loads numba."""

from collections.abc import Sequence

import numpy as np

from magic_algebra.search.plans import Plan
from magic_algebra.search.search_kernel import FRAME, LEVEL, ROW, TERM, State, Tables

__all__ = ["first_state", "tables_of"]

_LOOKUP_STEPS = 1 << 22
_ONE_WORD = 62


def tables_of(plan: Plan) -> Tables:
    """What the kernel reads, for a plan whose numbers fit in 64 bits."""
    levels: list[tuple[int, ...]] = []
    rows: list[tuple[int, ...]] = []
    terms: list[tuple[int, int]] = []
    for level in plan.levels:
        first_bound = len(rows) + len(level.follow)
        levels.append((level.cell, len(rows), first_bound, len(rows) + len(level.rows)))
        for row in level.rows:
            end_term = len(terms) + len(row.terms)
            rows.append((row.cell, row.count, row.divisor, row.constant, row.weight, len(terms), end_term))
            terms += row.terms
    steps, top = np.array(plan.problem.steps, np.int64), plan.problem.steps[-1]
    looked_up = np.arange(top + 2 if top < _LOOKUP_STEPS else 0)
    return Tables(
        levels=np.array(levels, LEVEL),
        rows=np.array(rows, ROW),
        terms=np.array(terms, TERM),
        above=np.array(plan.above, np.int64),
        steps=steps,
        at_least=np.searchsorted(steps, looked_up).astype(np.int64),
        top=top,
        dense=len(steps) <= _ONE_WORD and top == len(steps) - 1,
        distinct=plan.problem.domain.distinct,
        ends_in_a_run=plan.ends_in_a_run,
    )


def first_state(plan: Plan, tables: Tables, prefix: Sequence[int]) -> State:
    """A search below a prefix that is about to enter its first level, with the fixed cells filled."""
    size, cells = len(tables.steps), len(plan.above)
    places, values = np.full(cells + 1, -1, np.int64), np.zeros(cells, np.int64)
    unused = np.arange((size + 63) // 64 * 64) < size
    for cell, place in plan.fixed:
        places[cell], values[cell] = place, tables.steps[place]
        unused[place] = not tables.distinct
    frames = np.zeros(len(plan.levels), FRAME)
    if tables.dense:
        frames["mirrored"] = sum(1 << tables.top - place for place in np.flatnonzero(unused).tolist())
    return State(
        prefix=np.array(prefix, np.int64),
        cursor=np.array([0, 1], np.int64),
        frames=frames,
        free=np.tile(np.packbits(unused, bitorder="little").view("<i8"), (len(plan.levels), 1)),
        places=places,
        values=values,
        bases=np.zeros(len(tables.rows), np.int64),
    )
