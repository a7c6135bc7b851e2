"""Completing half-filled normal squares of order 9, in process, beside a plain CP-SAT model on two workers.

The instances are made as those of CSPLib's problem 19: 50 clues, drawn with repetition from a random magic square.
"""

from collections.abc import Callable
from math import exp, inf
from random import Random
from statistics import median
from time import perf_counter

import magic_algebra as ma
from magic_algebra.core.kinds import equations
from magic_algebra.core.shapes import Cell, Shape

SHAPE = Shape(9)
LINES = [line.cells for line in equations(SHAPE, ("magic",))]
INSTANCES, DRAWS, CAP = 20, 50, 10
HEAT = 0.4

Clues = dict[Cell, int]


def random_square(random: Random) -> Clues:
    """A magic square from a shuffle of the numbers, by plain annealing that shares nothing with the product's."""
    cells = random.sample(list(SHAPE.cells()), SHAPE.size)  # cells[k] holds k + 1
    lines_at = {cell: [k for k, line in enumerate(LINES) if cell in line] for cell in cells}
    errors = [sum(cells.index(cell) + 1 for cell in line) - SHAPE.magic_constant for line in LINES]
    cost = sum(map(abs, errors))
    while cost:
        low = random.randrange(SHAPE.size - 1)
        high = min(low + random.choice((1, 1, 1, 2, 3, 20)), SHAPE.size - 1)
        changed = errors.copy()
        for line in lines_at[cells[low]]:
            changed[line] += high - low
        for line in lines_at[cells[high]]:
            changed[line] -= high - low
        new_cost = sum(map(abs, changed))
        if new_cost <= cost or random.random() < exp((cost - new_cost) / HEAT):
            cells[low], cells[high] = cells[high], cells[low]
            errors, cost = changed, new_cost
    return {cell: k + 1 for k, cell in enumerate(cells)}


def instance(seed: int) -> Clues:
    """The clues of one instance."""
    random = Random(seed)
    return dict(random.choices(sorted(random_square(random).items()), k=DRAWS))


def grid_of(clues: Clues) -> list[list[int | None]]:
    """The rows, with None for a blank."""
    return [[clues.get((i, j)) for j in range(SHAPE.order)] for i in range(SHAPE.order)]


def by_find(clues: Clues) -> bool:
    """Does ``find`` give a completion in time?"""
    return ma.find(grid=grid_of(clues), normal=True, timeout=CAP).status == "found"


def by_solve(clues: Clues) -> bool:
    """Does ``solve`` tell in time whether there is a second one?"""
    return ma.solve(grid_of(clues), normal=True, effort=ma.Effort(timeout=CAP)).status != "undecided"


def by_cpsat(clues: Clues) -> bool:
    """Does the plain model find a completion in time?"""
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    cells = {cell: model.new_int_var(clues.get(cell, 1), clues.get(cell, SHAPE.size), "") for cell in SHAPE.cells()}
    model.add_all_different(cells.values())
    for line in LINES:
        model.add(sum(cells[cell] for cell in line) == SHAPE.magic_constant)
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 2, CAP
    return solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)


def seconds(solve: Callable[[Clues], bool], instances: list[Clues]) -> list[float]:
    """The time for each instance, infinite if it stays unsolved. The first runs once before, to load what it needs."""
    solve(instances[0])
    times = []
    for clues in instances:
        began = perf_counter()
        times.append(perf_counter() - began if solve(clues) else inf)
    return times


def report() -> None:
    """Print the table."""
    instances = [instance(seed) for seed in range(INSTANCES)]
    ours, plain = seconds(by_find, instances), seconds(by_cpsat, instances)
    two = seconds(by_solve, instances)
    print(f"| Work | Solved in {CAP} s | Median seconds | Slowest |\n|:--|--:|--:|--:|")
    for name, times in (("`find`", ours), ("`solve`, which looks for two", two), ("the CP-SAT model", plain)):
        slowest = f"{max(times):.2f}" if max(times) < inf else f"over {CAP}"
        solved = sum(time < inf for time in times)
        print(f"| {name} | {solved} of {INSTANCES} | {min(median(times), CAP):.2f} | {slowest} |")
