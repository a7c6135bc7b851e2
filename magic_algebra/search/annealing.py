"""Local search for large, loose problems. It finds solutions fast, and says nothing about there being none.

Annealing soon makes every line nearly right, but with few blanks it takes long to make them all exactly right at once.
So after each stage of cooling, a short backtracking search starts from the numbers as they stand. It gets to the last
dozen cells at once, and as their lines are nearly right, the numbers that are left have a fair chance to fit.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from math import inf
from typing import NamedTuple

import numpy as np

from magic_algebra.core.bodies import Array
from magic_algebra.core.forms import SUM, Form, Variable, first_row
from magic_algebra.core.shapes import Cell
from magic_algebra.jobs.kernels import compiled
from magic_algebra.search.closing import Equations, Finisher
from magic_algebra.search.problems import Problem

__all__ = ["Patience", "annealed"]

_MOVES = 50_000
_HOT = 2  # in mean gaps between the numbers
_COOLING = 0.8
_FROZEN = 1 / 3000  # the share of setbacks among the moves at which cooling ends


class Patience(NamedTuple):
    """After how many tries to give up: as a rule, and once a search has come near to a solution."""

    tries: float = inf
    when_near: float = inf


_ENDLESS = Patience()


def _open_equations(problem: Problem, fixed: Mapping[Cell, Form]) -> list[Form]:
    """The equations in the loose cells alone. A line sum that is not fixed is that of the first row."""
    line_sum = (problem.forms or {})[SUM]
    if not line_sum.is_constant:
        line_sum = first_row(problem.shape).substitute(fixed)
    known = dict[Variable, Form]([*fixed.items(), (SUM, line_sum)])
    forms = (form.substitute(known) for form in problem.constraints)
    return [form.primitive() for form in forms if form]


def _errors_fit(forms: Sequence[Form], top: int) -> bool:
    """Can the kernels add up the errors of all equations in 64 bits?"""
    heaviest = max((sum(abs(weight.numerator) for weight in form.values()) for form in forms), default=0)
    return heaviest * max(top, 1) * len(forms) < 2**62


def _cooling(equations: Equations, values: Array, finisher: Finisher, seed: int) -> Iterator[Array | None]:
    """Cool one shuffle of the values until it is solved or frozen. Yields the places of solutions, or None."""
    from magic_algebra.search.annealing_kernel import DRAWS, anneal

    random, size = np.random.default_rng(seed), equations.size
    places = random.permutation(len(values))
    errors = equations.errors(values[places[:size]])
    shares = (np.arange(DRAWS) + 0.5) / DRAWS
    distances = 1 + (len(values) - 1) * shares**10  # near numbers change the lines least
    jumps = distances.astype(np.int64) * np.resize([1, -1], DRAWS)
    sweeps, tries = _MOVES // size + 1, 1 + size**2 // 20_000
    heat = _HOT * (values[-1] - values[0]) / (len(values) - 1)
    while True:
        slacks, setbacks = (-heat * np.log(shares)).astype(np.int64), 0
        for start in random.integers(2**62, size=tries).tolist():
            setbacks += compiled(anneal)(equations.incidence, values, places, errors, jumps, slacks, start, sweeps)
            if not errors.any():
                yield places[:size]
                return
            yield None
        if (filling := finisher.finish(places)) is not None:
            yield filling
        if setbacks < _FROZEN * _MOVES * tries or not slacks.any():
            return
        heat *= _COOLING


def _fillings(equations: Equations, values: Array, patience: Patience) -> Iterator[Array | None]:
    """For each solution, which of the values each loose cell holds; None between tries."""
    finisher = Finisher(equations, values)
    fillings = chain.from_iterable(_cooling(equations, values, finisher, seed) for seed in count())
    for tries, filling in enumerate(fillings, start=1):
        yield filling
        if finisher.exhausted or tries >= (patience.when_near if finisher.came_near else patience.tries):
            return


def annealed(problem: Problem, patience: Patience = _ENDLESS) -> Iterator[Array | None]:
    """The places of solutions to a problem with no obstacle, reproducibly and with repeats; None between tries.

    A try takes a few milliseconds. The stream ends with the patience, or if the problem proves unfit or hopeless.
    """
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
    is_loose = places < 0
    for filling in _fillings(Equations.of(forms, loose), np.array(steps)[spare], patience):
        if filling is None:
            yield None
        else:
            places[is_loose] = spare[filling]
            yield places.copy()
