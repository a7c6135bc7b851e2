"""The process in which z3 runs, so that it can be stopped at any moment. It imports nothing of this package.

It reads a script in SMT-LIB and a number of seconds, and writes JSON: z3's answer, and for "sat" each value.
"""

import json
import os
import sys
from threading import Timer

_MEGABYTES = 900
_PLACES = 20


def main() -> None:
    """Solve one script."""
    import z3

    seconds = float(sys.argv[1])
    timer = Timer(seconds, os._exit, [1])  # in case the parent was killed
    timer.daemon = True
    timer.start()
    z3.set_param("memory_max_size", _MEGABYTES)
    solver = z3.Solver()
    solver.from_string(sys.stdin.read())
    answer, values, is_exact = solver.check(), {}, True
    if answer == z3.sat:
        model = solver.model()
        for name in model.decls():
            value = model[name]
            if z3.is_algebraic_value(value):
                value, is_exact = value.approx(_PLACES), False
            if z3.is_rational_value(value):
                values[name.name()] = value.as_string()
    json.dump({"answer": str(answer), "values": values, "is_exact": is_exact}, sys.stdout)


if __name__ == "__main__":
    main()
