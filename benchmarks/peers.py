"""The same jobs as one would put them to another tool: ``peers.py TOOL JOB NUMBER...``.

Nothing here imports the product. Each model is the obvious one, with the tool's default settings.
"""

import sys
from collections.abc import Sequence
from itertools import permutations, product
from math import prod
from typing import TypeVar

from timing import GAVE_UP

T = TypeVar("T")


def lines_of(cells: Sequence[T], n: int, dim: int = 2) -> list[list[T]]:
    """The axis lines and the main diagonals of a body whose cells are given in reading order."""
    at = dict(zip(product(range(n), repeat=dim), cells, strict=True))
    lines = []
    for axis, rest in product(range(dim), product(range(n), repeat=dim - 1)):
        lines.append([at[(*rest[:axis], k, *rest[axis:])] for k in range(n)])
    for flips in product((False, True), repeat=dim - 1):
        lines.append([at[(k, *(n - 1 - k if flip else k for flip in flips))] for k in range(n)])
    return lines


def sign_of(order: Sequence[int]) -> int:
    """The sign of a permutation."""
    return (-1) ** sum(x > y for place, x in enumerate(order) for y in order[place + 1 :])


class Z3:
    """Claims. Each supposes a counterexample, and z3 looks for it."""

    def __init__(self) -> None:
        import z3

        self.z3, self.solver = z3, z3.Solver()

    def square(self, n: int, name: str = "a", whole: bool = False):
        """The cells of a magic square, and its line sum."""
        variable = self.z3.Int if whole else self.z3.Real
        cells, line_sum = [variable(f"{name}{k}") for k in range(n * n)], variable(f"{name}S")
        self.solver.add([sum(line) == line_sum for line in lines_of(cells, n)])
        return cells, line_sum

    def decide(self, claim, holds: bool = True) -> None:
        """Insist on the known answer."""
        answer = self.solver.check(self.z3.Not(claim))
        if answer == self.z3.unknown:
            sys.exit(GAVE_UP)
        if (answer == self.z3.unsat) != holds:
            raise RuntimeError("the model is wrong")

    def rows(self, n: int) -> None:
        """row(1) + row(2) = 2column(n)"""
        a, _ = self.square(n)
        self.decide(sum(a[: 2 * n]) == 2 * sum(a[n - 1 :: n]))

    def corners(self, n: int) -> None:
        """corners = S"""
        a, line_sum = self.square(n)
        self.decide(a[0] + a[n - 1] + a[-n] + a[-1] == line_sum, holds=n == 4)

    def squares(self, n: int) -> None:
        """sum(a.^2) >= S^2"""
        a, line_sum = self.square(n)
        self.decide(sum(x * x for x in a) >= line_sum * line_sum)

    def bimagic(self) -> None:
        """bimagic implies not distinct"""
        a, _ = self.square(3)
        sums = [sum(x * x for x in line) for line in lines_of(a, 3)]
        self.solver.add([total == sums[0] for total in sums])
        self.decide(self.z3.Not(self.z3.Distinct(a)))

    def least_sum(self, n: int, bound: int) -> None:
        """S >= bound, for distinct positive whole numbers."""
        a, line_sum = self.square(n, whole=True)
        self.solver.add(self.z3.Distinct(a), *(x > 0 for x in a))
        self.decide(line_sum >= bound, holds=2 * bound <= n * (n * n + 1))

    def median(self) -> None:
        """count(x < centre for x in a) = 4, for distinct numbers."""
        a, _ = self.square(3)
        self.solver.add(self.z3.Distinct(a))
        self.decide(sum(self.z3.If(x < a[4], 1, 0) for x in a) == 4)

    def determinant(self) -> None:
        """sum(a) divides det(a), for whole numbers."""
        a, _ = self.square(3, whole=True)
        det = sum(sign_of(order) * prod(a[3 * i + j] for i, j in enumerate(order)) for order in permutations(range(3)))
        self.decide(self.z3.If(sum(a) == 0, det == 0, det % sum(a) == 0))

    def three_factors(self) -> None:
        """magic(a*b*c)"""
        a, b, c = (self.square(3, name)[0] for name in "abc")
        pairs = list(product(range(3), repeat=2))
        cells = [sum(a[3 * i + k] * b[3 * k + m] * c[3 * m + j] for k, m in pairs) for i, j in pairs]
        sums = [sum(line) for line in lines_of(cells, 3)]
        self.decide(self.z3.And([total == sums[0] for total in sums]))


class CpSat:
    """Searches. CP-SAT takes all cores, but only one to list all solutions."""

    def __init__(self) -> None:
        from ortools.sat.python import cp_model

        self.cp, self.model, self.solver = cp_model, cp_model.CpModel(), cp_model.CpSolver()

    def body(self, numbers: Sequence[int], n: int, dim: int = 2):
        """The cells of a magic body on different ones of these numbers, and its line sum."""
        allowed = self.cp.Domain.from_values(numbers)
        cells = [self.model.new_int_var_from_domain(allowed, "") for _ in range(n**dim)]
        line_sum = self.model.new_int_var(0, n * max(numbers), "")
        self.model.add_all_different(cells)
        for line in lines_of(cells, n, dim):
            self.model.add(sum(line) == line_sum)
        return cells, line_sum

    def normal(self, n: int, dim: int = 2):
        """The cells of a normal body, with the line sum given."""
        cells, line_sum = self.body(range(1, n**dim + 1), n, dim)
        self.model.add(line_sum == n * (n**dim + 1) // 2)
        return cells

    def solve(self) -> None:
        """Insist on a whole answer."""
        if self.solver.solve(self.model) != self.cp.OPTIMAL:
            raise RuntimeError("the model is wrong")

    def count(self, n: int, *givens: int) -> None:
        """All normal squares. The givens are in reading order, with 0 for a blank."""
        for cell, value in zip(self.normal(n), givens, strict=False):
            if value:
                self.model.add(cell == value)
        self.solver.parameters.enumerate_all_solutions = True
        self.solve()

    def first(self, n: int, dim: int) -> None:
        """One normal body."""
        self.normal(n, dim)
        self.solve()

    def two_clues(self, n: int) -> None:
        """One normal square with 1 and 2 in opposite corners."""
        cells = self.normal(n)
        self.model.add(cells[0] == 1)
        self.model.add(cells[-1] == 2)
        self.solve()

    def least_primes(self, below: int) -> None:
        """The least line sum of a square of primes."""
        primes = [p for p in range(2, below) if all(p % k for k in range(2, p))]
        self.model.minimize(self.body(primes, 3)[1])
        self.solve()

    def greatest_determinant(self, n: int) -> None:
        """The normal square with the greatest determinant."""
        cells, terms = self.normal(n), []
        for order in permutations(range(n)):
            term = self.model.new_int_var(1, n ** (2 * n), "")
            self.model.add_multiplication_equality(term, [cells[n * i + j] for i, j in enumerate(order)])
            terms.append(sign_of(order) * term)
        self.model.maximize(sum(terms))
        self.solve()


class Normaliz:
    """The cone of magic bodies on numbers from 0 up. Nothing is checked or explained."""

    def cone(self, n: int, dim: int):
        """The cone, graded by the line sum."""
        from PyNormaliz import Cone

        cells = range(n**dim)
        first, *others = ([int(cell in line) for cell in cells] for line in lines_of(cells, n, dim))
        return Cone(equations=[[x - y for x, y in zip(first, line, strict=True)] for line in others], grading=[first])

    def series(self, n: int, dim: int) -> None:
        """The counts for all line sums."""
        print(self.cone(n, dim).HilbertQuasiPolynomial())

    def generators(self, n: int) -> None:
        """The generators, by the dual algorithm, which is the faster one here."""
        print(self.cone(n, 2).HilbertBasis(DualMode=True))


class Sympy:
    """Linear algebra."""

    def basis(self, n: int) -> None:
        """The basis, by the sparse ``DomainMatrix``."""
        from sympy import QQ
        from sympy.polys.matrices import DomainMatrix

        line_sum = n * n
        rows = [dict.fromkeys(line, QQ(1)) | {line_sum: QQ(-1)} for line in lines_of(range(n * n), n)]
        basis = DomainMatrix(dict(enumerate(rows)), (len(rows), n * n + 1), QQ).nullspace()
        print([[str(x) for x in vector] for vector in basis.to_list()])


TOOLS = {"z3": Z3, "CP-SAT": CpSat, "Normaliz": Normaliz, "sympy": Sympy}

if __name__ == "__main__":
    tool, job, *numbers = sys.argv[1:]
    getattr(TOOLS[tool](), job)(*map(int, numbers))
