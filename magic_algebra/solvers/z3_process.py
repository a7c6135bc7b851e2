"""The process in which z3 runs, so that it can be stopped at any moment. It imports nothing of this package.

It reads a script in SMT-LIB, a number of seconds and the sort of the cells. It writes JSON: z3's answer, and for "sat"
each value. With a number for the sort, it writes the least values that n can have instead, up to that many.
"""

from __future__ import annotations

import json
import os
import re
import sys
from bisect import bisect
from collections.abc import Iterator
from threading import Timer
from time import process_time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from z3 import Solver

_MEGABYTES = 900
_PLACES = 20
_TRIES_MILLISECONDS = (300, 600, 1200)
_ROUNDS, _GROWTH = 20, 1000
_MILLISECONDS_A_CHECK, _SECONDS_OF_NAMING = 700, 2
_WIDENINGS = 31


def _solvers(cell_sort: str) -> Iterator[Solver]:
    """The ways to try, in turn. Left to itself, z3 keeps equations in whole numbers, and then misses identities."""
    import z3

    if cell_sort != "Int":
        yield z3.Solver()
        return
    eliminate = z3.Repeat(z3.Then(z3.With("simplify", gcd_rounding=True, arith_lhs=True), "solve-eqs"), _ROUNDS)
    multiply_out = z3.With("simplify", som=True, som_blowup=_GROWTH)
    for seed, milliseconds in enumerate(_TRIES_MILLISECONDS):
        for way in (z3.Then(multiply_out, z3.With("smt", random_seed=seed)), "qfnra-nlsat"):
            yield z3.TryFor(z3.Then(eliminate, way), milliseconds).solver()
    yield z3.Then(eliminate, "default").solver()


def _point(script: str, cell_sort: str) -> dict[str, object]:
    import z3

    values, is_exact = {}, True
    for solver in _solvers(cell_sort):
        solver.from_string(script)
        if (answer := solver.check()) != z3.unknown:
            break
    if answer == z3.sat:
        model = solver.model()
        for name in model.decls():
            value = model[name]
            if z3.is_algebraic_value(value):
                value, is_exact = value.approx(_PLACES), False
            if z3.is_rational_value(value) or z3.is_int_value(value):
                values[name.name()] = value.as_string()
    return {"answer": str(answer), "values": values, "is_exact": is_exact}


def _least_orders(script: str, most: int) -> dict[str, object]:
    """The least orders that z3 cannot rule out. If it rules out all others: the switches that it needs for that."""
    import z3

    assertions, n = z3.parse_smt2_string(script), z3.Int("n")
    switches = [z3.Bool(name) for name in re.findall(r"declare-const (switch\d+)", script)]

    def rules_out(*conditions: object) -> bool:
        solver = z3.Solver()
        solver.set(timeout=_MILLISECONDS_A_CHECK)
        solver.add(assertions, *conditions)
        return bool(solver.check() == z3.unsat)

    orders, low = list[int](), 0
    while not rules_out(*switches, n > low):
        reach = next((4**k for k in range(_WIDENINGS) if not rules_out(*switches, n > low, n <= low + 4**k)), None)
        if reach is None or len(orders) == most or process_time() > _SECONDS_OF_NAMING:
            return {"orders": orders, "open_from": low + 1, "used": []}
        span = range(low + 1, low + reach + 1)
        low = span[bisect(span, False, hi=len(span) - 1, key=lambda last: not rules_out(*switches, n > low, n <= last))]
        orders.append(low)
    elsewhere, used = [n != order for order in orders], switches
    for switch in reversed(switches):
        fewer = [other for other in used if not other.eq(switch)]
        used = fewer if rules_out(*fewer, *elsewhere) else used
    return {"orders": orders, "open_from": None, "used": list(map(str, used))}


def main() -> None:
    """Solve one script."""
    import z3

    seconds, job, script = float(sys.argv[1]), sys.argv[2], sys.stdin.read()
    timer = Timer(seconds, os._exit, [1])  # in case the parent was killed
    timer.daemon = True
    timer.start()
    z3.set_param("memory_max_size", _MEGABYTES)
    json.dump(_least_orders(script, int(job)) if job.isdigit() else _point(script, job), sys.stdout)


if __name__ == "__main__":
    main()
