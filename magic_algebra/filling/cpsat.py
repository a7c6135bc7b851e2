"""CP-SAT, for one body of a large or loose problem. Its "none" is a solver's word, and is labelled so."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.forms import SUM, Form, Variable
from magic_algebra.core.shapes import Shape

__all__ = ["LARGEST", "Model"]

LARGEST = 2**40
_TICK = 0.1
_WORKERS = 8  # with fewer, CP-SAT leaves out the strategies that find these solutions


class Model:
    """Whole numbers in the cells of a shape, under linear equations. ``model`` takes further constraints."""

    def __init__(self, shape: Shape, equations: Iterable[Form], values: Sequence[int], distinct: bool) -> None:
        from ortools.sat.python import cp_model

        low, high = values[0], values[-1]
        whole_range = high - low + 1 == len(values)
        domain = cp_model.Domain(low, high) if whole_range else cp_model.Domain.from_values(values)
        self.model = cp_model.CpModel()
        self.cells = [self.model.new_int_var_from_domain(domain, "") for _ in range(shape.size)]
        self.variables: dict[Variable, Any] = dict(zip(shape.cells(), self.cells, strict=True))
        self.variables[SUM] = self.model.new_int_var(shape.order * low, shape.order * high, "")
        for form in equations:
            self.model.add(form.primitive().at(self.variables) == 0)
        if distinct:
            self.model.add_all_different(self.cells)

    def exclude(self, values: Sequence[int]) -> None:
        """Rule out one solution."""
        differs = [self.model.new_bool_var("") for _ in values]
        for cell, value, flag in zip(self.cells, values, differs, strict=True):
            self.model.add(cell != value).only_enforce_if(flag)
        self.model.add_bool_or(differs)

    def solve(self, deadline: Deadline) -> list[int] | None:
        """The cells of a solution, or None if there is none. Raises ``TimeUpError`` where it cannot tell."""
        from ortools.sat.python import cp_model

        deadline.check()
        solver = cp_model.CpSolver()
        solver.parameters.max_time_in_seconds = min(deadline.left, 1e9)
        solver.parameters.num_workers = _WORKERS
        solver.parameters.catch_sigint_signal = False
        with ThreadPoolExecutor(1) as pool:  # this thread stays free for Ctrl-C, or for a halt
            search = pool.submit(solver.solve, self.model)
            try:
                while not search.done():
                    wait([search], _TICK)
            finally:
                solver.stop_search()
        status = search.result()
        if status == cp_model.INFEASIBLE:
            return None
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise TimeUpError
        return [int(solver.value(cell)) for cell in self.cells]
