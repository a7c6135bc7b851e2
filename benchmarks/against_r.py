"""Building plus checking, in process, beside R's ``magic`` package; and R's opinion of our constructions."""

import shutil
import subprocess
import tracemalloc
from collections.abc import Iterator
from statistics import median
from time import perf_counter
from typing import NamedTuple

from magic_algebra import Body, build, check
from magic_algebra.constructions.methods import METHODS

SIZES = [(1001, 2), (1002, 2), (1004, 2), (101, 3)]
TENFOLD = [(3165, 2), (3170, 2), (3176, 2), (217, 3)]


def in_r(script: str) -> str | None:
    """What R prints, or None where R or the package is missing."""
    if not shutil.which("Rscript"):
        return None
    done = subprocess.run(["Rscript", "-"], input="library(magic)\n" + script, capture_output=True, text=True)
    return done.stdout if done.returncode == 0 else None


def ours(order: int, dim: int) -> float:
    """Seconds to build, and then to check magic and normal."""
    began = perf_counter()
    report = check(build(order, dim).body or ())
    if not (report.holds and report.properties["normal"]):
        raise RuntimeError("not a normal magic body")
    return perf_counter() - began


def theirs(order: int, dim: int) -> float | None:
    """The same in R."""
    make, test = (f"magic({order})", "is.magic") if dim == 2 else (f"magiccube.2np1({order // 2})", "is.magichypercube")
    seconds = in_r(f"cat(median(replicate(3, system.time({{m <- {make}; stopifnot({test}(m), is.normal(m))}})[3])))")
    return float(seconds) if seconds else None


class Case(NamedTuple):
    """A body, and the function of R that should accept it."""

    body: Body
    test: str

    def script(self) -> str:
        """The lines that make R print TRUE or FALSE."""
        values = " ".join(map(str, self.body.values()))
        return (
            f"m <- array(scan(text='{values}', quiet=TRUE), rep({self.body.order}, {self.body.dim}))\n"
            f"cat({self.test}(m) && is.normal(m), '\\n')"
        )


def cases_by_method() -> Iterator[Case]:
    """What each method builds at small sizes."""
    sizes = [(n, d) for d in (2, 3, 4) for n in range(3, 21 if d == 2 else 11)]
    for name, method in METHODS.items():
        for n, d in sizes:
            if method.fits(n, d) and (body := build(n, d, method=name).body):
                yield Case(body, "is.magic" if d == 2 else "is.magichypercube")


def cases_by_kind() -> Iterator[Case]:
    """Squares of each kind that R can test."""
    tests = {"pandiagonal": "is.panmagic", "associative": "is.associative", "most-perfect": "is.mostperfect"}
    for kind, test in tests.items():
        for n in range(4, 22, 4 if kind == "most-perfect" else 1):
            if body := build(n, kind=kind).body:
                yield Case(body, test)


def second_opinion() -> str:
    """Hand every method's bodies to R's checks."""
    cases = [*cases_by_method(), *cases_by_kind()]
    if (answers := in_r("\n".join(case.script() for case in cases))) is None:
        return "R's magic package is not installed, so there is no second opinion."
    judged = zip(cases, answers.split(), strict=True)
    wrong = [f"{case.test} on the {case.body.shape}" for case, answer in judged if answer != "TRUE"]
    return (
        f"R's checks accept {len(cases) - len(wrong)} of {len(cases)} constructions. Disagreements: "
        f"{', '.join(wrong) or 'none'}."
    )


def report() -> None:
    """Print the table."""
    print("| Order, dimension | Seconds | R | Times as fast | Peak memory / body |\n|:--|--:|--:|--:|--:|")
    for order, dim in SIZES + TENFOLD:
        seconds = median(ours(order, dim) for _ in range(5))
        other = theirs(order, dim) if (order, dim) in SIZES else None
        tracemalloc.start()
        ours(order, dim)
        share = tracemalloc.get_traced_memory()[1] / (8 * order**dim)
        tracemalloc.stop()
        beside = f"{other:.2f} | {other / seconds:.0f}" if other else " | "
        print(f"| {order}, {dim} | {seconds:.3f} | {beside} | {share:.1f} |", flush=True)
    print("\n" + second_opinion())
