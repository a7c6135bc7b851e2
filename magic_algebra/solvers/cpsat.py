"""CP-SAT, for one body of a large or loose problem. Its "none" is a solver's word, and is labelled so."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TYPE_CHECKING, NamedTuple

from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.forms import SUM, Form, Variable
from magic_algebra.core.shapes import Shape
from magic_algebra.solvers.errors import UnfitError

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar
    from ortools.sat.python.cp_model import Domain as ValueSet

__all__ = ["LARGEST", "Model", "Outcome", "search", "value_set"]

LARGEST = 2**40
_ROOM, _BASE = 2**60, 2**8
_TICK = 0.1
_LAST_MOMENT = 1  # CP-SAT may stop a little short of its time
_WORKERS = 8  # with fewer, CP-SAT leaves out the strategies that find these solutions


class Outcome(NamedTuple):
    """A solver that holds a solution, and whether it has ruled out a better one."""

    solver: CpSolver
    is_optimal: bool


def value_set(values: Sequence[int]) -> ValueSet:
    """Some ascending values in CP-SAT's terms."""
    from ortools.sat.python import cp_model

    low, high = values[0], values[-1]
    return cp_model.Domain(low, high) if high - low + 1 == len(values) else cp_model.Domain.from_values(values)


def search(model: CpModel, deadline: Deadline) -> Outcome | None:
    """A solution, or None if there is none. Raises ``TimeUpError`` or ``UnfitError``."""
    from ortools.sat.python import cp_model

    deadline.check()
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = min(deadline.left, 1e9)
    solver.parameters.num_workers = _WORKERS
    solver.parameters.catch_sigint_signal = False
    with ThreadPoolExecutor(1) as pool:  # this thread stays free for Ctrl-C, or for a halt
        running = pool.submit(solver.solve, model)
        try:
            while not running.done():
                wait([running], _TICK)
        finally:
            solver.stop_search()
    status = running.result()
    if status == cp_model.INFEASIBLE:
        return None
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise TimeUpError if status == cp_model.UNKNOWN and deadline.left < _LAST_MOMENT else UnfitError
    return Outcome(solver, status == cp_model.OPTIMAL)


class Model:
    """Whole numbers in the cells of a shape, under linear equations. ``model`` takes further constraints."""

    def __init__(self, shape: Shape, equations: Iterable[Form], values: Sequence[int], distinct: bool) -> None:
        from ortools.sat.python import cp_model

        low, high, domain = values[0], values[-1], value_set(values)
        self.model = cp_model.CpModel()
        self.cells = [self.model.new_int_var_from_domain(domain, "") for _ in range(shape.size)]
        self.variables: dict[Variable, IntVar] = dict(zip(shape.cells(), self.cells, strict=True))
        self.variables[SUM] = self.model.new_int_var(shape.order * low, shape.order * high, "")
        for form in equations:
            self._add_equation(form.primitive(), shape.order * max(-low, high, 1))
        if distinct:
            self.model.add_all_different(self.cells)

    def _add_equation(self, form: Form, largest: int) -> None:
        """Say that a form with whole weights is zero. Past 64 bits it is added digit by digit, with carries."""
        weights, carry = {variable: int(weight) for variable, weight in form.items()}, 0
        while sum(map(abs, weights.values())) * largest >= _ROOM and any(abs(w) >= _BASE for w in weights.values()):
            digits = {variable: weight % (_BASE if weight > 0 else -_BASE) for variable, weight in weights.items()}
            weights = {variable: (weight - digits[variable]) // _BASE for variable, weight in weights.items()}
            most = 2 * len(weights) * largest
            column = Form(digits.items()).at(self.variables) + carry
            carry = self.model.new_int_var(-most, most, "")
            self.model.add(column == _BASE * carry)
        self.model.add(Form(weights.items()).at(self.variables) + carry == 0)

    def exclude(self, values: Sequence[int]) -> None:
        """Rule out one solution."""
        differs = [self.model.new_bool_var("") for _ in values]
        for cell, value, flag in zip(self.cells, values, differs, strict=True):
            self.model.add(cell != value).only_enforce_if(flag)
        self.model.add_bool_or(differs)

    def solve(self, deadline: Deadline) -> list[int] | None:
        """The cells of a solution, or None if there is none. Raises ``TimeUpError`` or ``UnfitError``."""
        outcome = search(self.model, deadline)
        return None if outcome is None else [int(outcome.solver.value(cell)) for cell in self.cells]
