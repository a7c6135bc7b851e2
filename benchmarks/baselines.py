"""The plain ways of doing each job, to measure beside the product: ``baselines.py NAME NUMBER...``."""

import sys

from timing import OUT_OF_MEMORY

from magic_algebra.core.kinds import equations
from magic_algebra.core.shapes import Shape


def walk(order: int, dim: int) -> None:
    """Walk every recipe."""
    from magic_algebra.jumps.walking import walked_census

    print(walked_census(Shape(order, dim), ("magic",)))


def moebius(prime: int, dim: int) -> None:
    """The Moebius sum over every subspace."""
    from every_subspace import moebius_sum

    print([moebius_sum(prime, dim, bodies) for bodies in (False, True)])


def classroom(order: int) -> None:
    """Count by the classroom algorithm."""
    from magic_algebra.search import classroom, problems

    print(sum(event.what == "found" for event in classroom.classroom(problems.make_problem(order, 2, "magic", None))))


def cpsat(order: int, *givens: int) -> None:
    """Count with CP-SAT. The givens are in reading order, with 0 for a blank."""
    from ortools.sat.python import cp_model

    from magic_algebra.solvers.cpsat import Model

    shape = Shape(order)
    model = Model(shape, [line.form for line in equations(shape, ("magic",))], range(1, shape.size + 1), distinct=True)
    model.model.add(model.variables["S"] == shape.magic_constant)
    for cell, value in zip(model.cells, givens, strict=False):
        if value:
            model.model.add(cell == value)
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    print(solver.status_name(solver.solve(model.model)))


def nullspace(order: int) -> None:
    """The basis by sympy's dense ``Matrix.nullspace``."""
    from sympy import Matrix

    shape = Shape(order)
    rows = [[line.form.get(v, 0) for v in (*shape.cells(), "S")] for line in equations(shape, ("magic",))]
    print(len([[str(x) for x in vector] for vector in Matrix(rows).nullspace()]))


def import_sympy() -> None:
    """The floor under every command that uses sympy."""
    print(__import__("sympy").__version__)


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (walk, moebius, classroom, cpsat, nullspace, import_sympy)}
    try:
        jobs[sys.argv[1]](*map(int, sys.argv[2:]))
    except MemoryError:
        sys.exit(OUT_OF_MEMORY)
