"""Where the count of order 5 spends its time. The stages of its one kernel are switched off in turn."""

from statistics import median
from threading import Event
from time import perf_counter

from timing import REPEATS, warm

from magic_algebra.search.sets import BySets

NUMBERS = tuple(range(25))
COUNT = "enumerate --order 5 --count"


class RowsAlone(BySets):
    """The kernel drops a first column of weight 0, so it splits the numbers into rows and goes no further."""

    def _weight(self, row: int, column: int) -> int:
        return 0


def one_core(task: BySets) -> float:
    """The median seconds for all parts, in process."""
    task.run(0, Event())
    times = []
    for _ in range(REPEATS):
        began = perf_counter()
        for part in range(task.parts):
            task.run(part, Event())
        times.append(perf_counter() - began)
    return median(times)


def report() -> None:
    """Print the table."""
    rows = one_core(RowsAlone(NUMBERS, diagonals=False))
    columns = one_core(BySets(NUMBERS, diagonals=False))
    diagonals = one_core(BySets(NUMBERS, diagonals=True))
    stages = {
        "split the numbers into rows, and keep the sets that cross them": rows,
        "split them again into columns": columns - rows,
        "find the pairs of diagonals": diagonals - columns,
        "the whole process on one core": warm(f"{COUNT} --jobs 1").seconds,
        "the whole process on two": warm(f"{COUNT} --jobs 2").seconds,
    }
    print("| Stage | Seconds |\n|:--|--:|")
    for stage, seconds in stages.items():
        print(f"| {stage} | {seconds:.1f} |")
