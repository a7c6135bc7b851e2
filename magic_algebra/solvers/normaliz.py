"""Normaliz: the whole points of a polyhedron, as a series or by generators. Nothing that it says is checked here."""

import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple, TypeAlias

from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import LimitError
from magic_algebra.core.extras import require_extra

__all__ = ["HilbertBasis", "HilbertSeries", "Normaliz", "Polyhedron"]

Vector: TypeAlias = list[int]
_TICK = 0.02
_LAST_WORDS = 200


class Polyhedron(NamedTuple):
    """Each inequality is its weights and then a constant, which add up to 0 or more. The grading gives the degree."""

    inequalities: list[Vector]
    grading: Vector


class HilbertSeries(NamedTuple):
    """The coefficients of the numerator from x^0 up, and each k of the factors 1 - x^k of the denominator."""

    numerator: list[int]
    exponents: list[int]


class HilbertBasis(NamedTuple):
    """Each whole point is one of the offsets plus a sum of generators."""

    generators: list[Vector]
    offsets: list[Vector]


def _failure(complaints: Sequence[str]) -> str:
    if not complaints:
        return "Normaliz stopped without an answer, and may have run out of memory. Try a smaller size"
    last_words = complaints[-1].rpartition(": ")[2][:_LAST_WORDS]
    return f'Normaliz gave up, as it does where a condition has very large weights. It says: "{last_words}"'


@dataclass(frozen=True)
class Normaliz:
    """Runs on so many threads, and calls ``tick`` while it works. Past the deadline it raises ``TimeUpError``."""

    deadline: Deadline
    threads: int
    tick: Callable[[], None]

    def _wait_for(self, process: subprocess.Popen[str]) -> None:
        while True:
            self.deadline.check()
            try:
                process.wait(_TICK)
            except subprocess.TimeoutExpired:
                self.tick()
            else:
                return

    def _compute(self, polyhedron: Polyhedron, wanted: Sequence[str], *options: str) -> list[Any]:
        """The values of some properties, in the shapes that PyNormaliz gives them."""
        require_extra("cones")
        cone = {"inhom_inequalities": polyhedron.inequalities, "grading": [polyhedron.grading]}
        request = {"input": cone, "wanted": wanted, "options": ["NoGradingDenom", *options], "threads": self.threads}
        command = [sys.executable, "-P", str(Path(__file__).with_name("normaliz_process.py"))]
        with TemporaryFile("w+") as out, TemporaryFile("w+") as err:
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=out, stderr=err, text=True) as process:
                print(json.dumps(request), file=process.stdin, flush=True)
                self._wait_for(process)  # however this ends, the pipe is then closed, which stops the process
            out.seek(0)
            err.seek(0)
            reply, complaints = out.read(), err.read().strip().splitlines()
        if not reply.endswith("]\n"):
            raise LimitError(_failure(complaints))
        return list(json.loads(reply.splitlines()[-1]))

    def count_rays(self, polyhedron: Polyhedron) -> int:
        """The number of its endless edges."""
        (rays,) = self._compute(polyhedron, ["ExtremeRays"])
        return len(rays)

    def series(self, polyhedron: Polyhedron) -> HilbertSeries:
        """How many whole points there are of each degree."""
        ((numerator, exponents, shift),) = self._compute(polyhedron, ["HilbertSeries"], "NoQuasiPolynomial")
        return HilbertSeries([0] * shift + numerator, exponents)

    def basis(self, polyhedron: Polyhedron, dual: bool) -> HilbertBasis:
        """By the dual algorithm, which needs no triangulation but suffers from large weights, or by the primal one."""
        mode = "DualMode" if dual else "PrimalMode"
        generators, offsets = self._compute(polyhedron, ["HilbertBasis", "ModuleGenerators"], mode)
        return HilbertBasis([row[:-1] for row in generators], [row[:-1] for row in offsets])
