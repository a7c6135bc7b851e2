"""Local search for large, loose problems. It finds solutions fast, and says nothing about there being none."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, cycle
from typing import NamedTuple

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.forms import SUM, Form, Variable
from magic_algebra.core.shapes import Cell
from magic_algebra.jobs.kernels import compiled
from magic_algebra.search.problems import Problem

__all__ = ["annealed"]

_MOVES = 100_000
_HEATS = (8, 3, 1.5, 0.9, 0.6, 0.45, 0.36, 0.3, 0.25, 0.2)


class _Incidence(NamedTuple):
    """Cell c has ``weights[i]`` in the equation ``lines[i]``, for i from ``starts[c]`` to ``starts[c + 1]``."""

    starts: Array
    lines: Array
    weights: Array


def _open_equations(problem: Problem, fixed: Mapping[Cell, Form]) -> list[Form]:
    """The equations in the loose cells alone. A line sum that is not fixed is that of the first row."""
    line_sum = (problem.forms or {})[SUM]
    if not line_sum.is_constant:
        first_row = map(problem.shape.cell, range(problem.shape.order))
        line_sum = Form.of(*first_row).substitute(fixed)
    known = dict[Variable, Form]([*fixed.items(), (SUM, line_sum)])
    return [form.substitute(known).primitive() for form in problem.constraints]


def _errors_fit(forms: Sequence[Form], top: int) -> bool:
    """Can the kernel add up the errors of all equations in 64 bits?"""
    heaviest = max((sum(abs(weight.numerator) for weight in form.values()) for form in forms), default=0)
    return heaviest * max(top, 1) * len(forms) < 2**62


def _incidence(forms: Sequence[Form], loose: Sequence[Cell], numbers: int) -> _Incidence:
    """Where each loose cell occurs. Further cells without equations hold the numbers that are left over."""
    entries = [[(line, form[cell]) for line, form in enumerate(forms) if cell in form] for cell in loose]
    entries += [[] for _ in range(numbers - len(loose))]
    starts = np.cumsum([0, *map(len, entries)])
    lines, weights = np.array([entry for row in entries for entry in row], np.int64).reshape(-1, 2).T.copy()
    return _Incidence(starts, lines, weights)


def _fillings(forms: Sequence[Form], loose: Sequence[Cell], values: Array, gap: float) -> Iterator[Array | None]:
    """For each solution, which of the values each loose cell holds; None between tries. ``gap`` scales the heat."""
    from magic_algebra.search.annealing_kernel import anneal

    incidence = _incidence(forms, loose, len(values))
    heats = np.repeat(_HEATS, 1 + len(loose) ** 2 // 20_000)
    random, seeds = np.random.default_rng(0), count()
    while True:
        holder = random.permutation(len(values))
        held = dict(zip(loose, values[np.argsort(holder)].tolist(), strict=False))
        errors = np.array([form.at(held) for form in forms], np.int64)
        for heat in cycle(heats):
            if compiled(anneal)(*incidence, errors, values, holder, float(heat * gap), next(seeds), _MOVES):
                break
            yield None
        yield np.argsort(holder)[: len(loose)]


def annealed(problem: Problem) -> Iterator[Array | None]:
    """The places of solutions to a problem with no obstacle, endlessly and reproducibly; None between tries."""
    shape, general, steps = problem.shape, problem.forms or {}, problem.steps
    if steps[-1] >= 2**40 or not problem.domain.distinct:
        return
    fixed = {cell: general[cell] for cell in shape.cells() if general[cell].is_constant}
    loose = [cell for cell in shape.cells() if cell not in fixed]
    places = np.full(shape.size, -1, np.int32)
    for cell, form in fixed.items():
        places[shape.index(cell)] = steps.index(int(form.constant))
    spare = np.delete(np.arange(len(steps)), places[places >= 0])
    forms = _open_equations(problem, fixed)
    if len(spare) < 2 or not loose or not _errors_fit(forms, steps[-1]):
        return
    is_loose, gap = places < 0, max(1.0, steps[-1] / len(steps))
    for filling in _fillings(forms, loose, np.array(steps)[spare], gap):
        if filling is None:
            yield None
        else:
            places[is_loose] = spare[filling]
            yield places.copy()
