"""The process in which z3 runs, so that it can be stopped at any moment. It imports nothing of this package.

It reads a script in SMT-LIB, a number of seconds and the sort of the cells. It writes JSON: z3's answer, and for "sat"
each value.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from threading import Timer
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from z3 import Solver

_MEGABYTES = 900
_PLACES = 20
_TRIES_MILLISECONDS = (300, 600, 1200)
_ROUNDS, _GROWTH = 20, 1000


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


def main() -> None:
    """Solve one script."""
    import z3

    seconds = float(sys.argv[1])
    timer = Timer(seconds, os._exit, [1])  # in case the parent was killed
    timer.daemon = True
    timer.start()
    z3.set_param("memory_max_size", _MEGABYTES)
    script, values, is_exact = sys.stdin.read(), {}, True
    for solver in _solvers(sys.argv[2]):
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
    json.dump({"answer": str(answer), "values": values, "is_exact": is_exact}, sys.stdout)


if __name__ == "__main__":
    main()
