"""Local search for large, loose problems. It finds solutions fast, and says nothing about there being none."""

from collections.abc import Iterator
from itertools import count, cycle

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.forms import SUM, Form, Variable
from magic_algebra.jobs.kernels import compiled
from magic_algebra.search.annealing_kernel import anneal
from magic_algebra.search.problems import Problem

__all__ = ["annealed"]

_MOVES = 100_000
_HEATS = (8, 3, 1.5, 0.9, 0.6, 0.45, 0.36, 0.3, 0.25, 0.2)


def annealed(problem: Problem) -> Iterator[Array | None]:
    """The places of solutions to a problem with no obstacle, endlessly and reproducibly; None between tries."""
    shape, general, steps = problem.shape, problem.forms or {}, problem.steps
    if steps[-1] >= 2**40 or not problem.domain.distinct:
        return
    cells = list(shape.cells())
    fixed = {cell: general[cell] for cell in cells if general[cell].is_constant}
    line_sum = general[SUM] if general[SUM].is_constant else Form.of(*cells[: shape.order]).substitute(fixed)
    known = dict[Variable, Form]([*fixed.items(), (SUM, line_sum)])
    forms = [form.substitute(known).primitive() for form in problem.constraints]
    loose = [cell for cell in cells if cell not in fixed]
    spare = sorted(set(range(len(steps))) - {steps.index(int(form.constant)) for form in fixed.values()})
    reach = max((sum(abs(w.numerator) for w in form.values()) for form in forms), default=0) * max(steps[-1], 1)
    if len(spare) < 2 or not loose or reach * len(forms) >= 2**62:  # the kernel adds up all errors in 64 bits
        return
    entries = [[(line, form[cell]) for line, form in enumerate(forms) if cell in form] for cell in loose]
    starts = np.cumsum([0, *map(len, entries), *[0] * (len(spare) - len(loose))])
    lines, weights = np.array([entry for row in entries for entry in row], np.int64).reshape(-1, 2).T.copy()
    values, random = np.array([steps[place] for place in spare]), np.random.default_rng(0)
    gap, rounds = max(1.0, steps[-1] / len(steps)), count()
    while True:
        holder = random.permutation(len(spare))
        held = dict(zip(loose, values[np.argsort(holder)].tolist(), strict=False))
        errors = np.array([form.at(held) for form in forms], np.int64)
        for heat in cycle(np.repeat(_HEATS, 1 + len(loose) ** 2 // 20_000)):
            if compiled(anneal)(
                starts, lines, weights, errors, values, holder, float(heat * gap), next(rounds), _MOVES
            ):
                break
            yield None
        place_of = dict(zip(loose, np.array(spare)[np.argsort(holder)].tolist(), strict=False))
        yield np.array([place_of[c] if c in place_of else steps.index(int(fixed[c].constant)) for c in cells], np.int32)
