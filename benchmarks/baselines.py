"""The plain ways of doing each job, to measure beside the product: ``baselines.py NAME NUMBER...``."""

import sys
from itertools import product
from random import Random

from timing import OUT_OF_MEMORY

from magic_algebra.core.kinds import KINDS
from magic_algebra.core.shapes import Shape
from magic_algebra.language.domain import Domain


def walk(order: int, dim: int) -> None:
    """Walk every recipe."""
    from magic_algebra.jumps.walking import walked_census

    print(walked_census(Shape(order, dim), ("magic",)))


def moebius(prime: int, dim: int) -> None:
    """The Moebius sum over every subspace."""
    from every_subspace import moebius_sum

    print([moebius_sum(prime, dim, bodies) for bodies in (False, True)])


def first_short(order: int, dim: int, reach: int) -> None:
    """Try random moves within the reach until some are valid."""
    from magic_algebra.jumps.criterion import broken_rule
    from magic_algebra.jumps.recipes import Moves

    random = Random(0)
    while True:
        step = [[random.randint(-reach, reach) for _ in range(dim)] for _ in range(dim)]
        rows = Moves.from_step(Shape(order, dim), step).digit_rows
        if rows and not any(broken_rule(row, order, KINDS["magic"]) for row in rows):
            print(step)
            return


def whole_box(dim: int, reach: int) -> None:
    """Find the excluded primes of every single combination within the reach."""
    from magic_algebra.jumps.orders import excluded_primes
    from magic_algebra.jumps.whole_moves import WholeMoves

    vectors = list(product(range(-reach, reach + 1), repeat=dim))
    print(sum(1 for step in product(vectors, repeat=dim) if excluded_primes(WholeMoves(step), KINDS["magic"])))


def classroom(order: int) -> None:
    """Count by the classroom algorithm."""
    from magic_algebra.search.classroom import classroom
    from magic_algebra.search.problems import Problem

    print(sum(visit.completes for visit in classroom(Problem(Domain.normal(Shape(order))))))


def backtracking(order: int, row: int, column: int, value: int) -> None:
    """Count the normal squares with one given cell by the general engine, on all cores."""
    from magic_algebra.core.clock import Deadline
    from magic_algebra.core.forms import Form
    from magic_algebra.jobs.runner import Effort, Runner
    from magic_algebra.search.backtracking import Backtracking
    from magic_algebra.search.plans import make_plan
    from magic_algebra.search.problems import Problem

    problem = Problem(Domain.normal(Shape(order))).with_givens(Form.of((row - 1, column - 1)) - value)
    with Runner("baseline", Effort(), Deadline(None)) as runner:
        print(runner.total(Backtracking(make_plan(problem))).value)


def order_by_order(last: int) -> None:
    """Prove sum(a) = n*S at each order up to the last, which is no proof for all."""
    from magic_algebra import claim

    print(claim("sum(a) = n*S", range(3, last + 1)).verdict)


def _squares_as_lines(order: int, count: int) -> list[str]:
    """Lines of CSV, each with the same magic square."""
    from magic_algebra import build

    return [",".join(map(str, build(order).body.values()))] * count


def one_by_one(order: int, count: int) -> None:
    """Ask ``check`` for all properties of each square alone."""
    from magic_algebra import check

    reports = map(check, _squares_as_lines(order, count))
    print(len([(dict(report.properties), report.dudeney, report.canonical) for report in reports]))


def plain_loops(order: int, count: int) -> None:
    """Test each line of CSV for being magic and normal, and for nothing else, in plain Python."""
    found = 0
    for line in _squares_as_lines(order, count):
        cells = list(map(int, line.split(",")))
        rows = [cells[i * order : (i + 1) * order] for i in range(order)]
        columns = [cells[j::order] for j in range(order)]
        diagonals = [cells[:: order + 1], cells[order - 1 : -1 : order - 1]]
        is_magic = len(set(map(sum, rows + columns + diagonals))) == 1
        found += is_magic and sorted(cells) == list(range(1, order**2 + 1))
    print(found)


def sum_by_sum(order: int, dim: int, last: int, first: int = 0) -> None:
    """Count the bodies on whole numbers from 0 up with our search, at one line sum after the other."""
    from magic_algebra import Effort
    from magic_algebra.search.listing import listing_of
    from magic_algebra.search.requests import read_domain

    for line_sum in range(first, last + 1):
        domain = read_domain(order, dim, "magic", nonnegative=True, line_sum=line_sum)
        print(listing_of(domain).source.count(Effort(force=True)).count)


def import_sympy() -> None:
    """The floor under every command that uses sympy."""
    print(__import__("sympy").__version__)


if __name__ == "__main__":
    plain_ways = (walk, moebius, first_short, whole_box, classroom, backtracking, sum_by_sum)
    jobs = {job.__name__: job for job in (*plain_ways, order_by_order, one_by_one, plain_loops, import_sympy)}
    try:
        jobs[sys.argv[1]](*map(int, sys.argv[2:]))
    except MemoryError:
        sys.exit(OUT_OF_MEMORY)
