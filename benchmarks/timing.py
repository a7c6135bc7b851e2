"""Timing whole processes, with their peak memory."""

import os
import resource
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from statistics import median
from threading import Timer
from time import perf_counter

REPEATS = 3
_USUAL = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
ADDRESS_SPACE = 4 << 30
OUT_OF_MEMORY = 12  # the exit code of a baseline that hit the cap
GAVE_UP = 13  # and of a solver that answered "unknown"


@dataclass(frozen=True)
class Run:
    """One process. ``seconds`` is None if it was stopped at its cap."""

    seconds: float | None
    megabytes: float
    status: int


def command(line: str) -> list[str]:
    """The product with these arguments."""
    return [sys.executable, "-m", "magic_algebra", *shlex.split(line)]


def run_once(arguments: list[str], cap: float = 120, **environment: str) -> Run:
    """Run a process under a cap on time and memory, with its output thrown away."""
    began = perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(arguments, env=_USUAL | environment, **quiet) as process:
        resource.prlimit(process.pid, resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
        stopper = Timer(cap, process.kill)
        stopper.start()
        _, status, usage = os.wait4(process.pid, 0)
        stopper.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
    return Run(None if process.returncode < 0 else perf_counter() - began, usage.ru_maxrss / 1024, process.returncode)


def warm(line: str, status: int = 0) -> Run:
    """The median of a few runs, after one that fills the caches. A wrong exit code is an error."""
    runs = [run_once(command(line)) for _ in range(REPEATS + 1)][1:]
    if {run.status for run in runs} != {status}:
        raise RuntimeError(f"{line} ended with {runs[0].status}, not {status}")
    return Run(median(run.seconds or 0 for run in runs), max(run.megabytes for run in runs), status)


def cold(line: str) -> Run:
    """One run that must compile its kernels."""
    with tempfile.TemporaryDirectory() as folder:
        return run_once(command(line), NUMBA_CACHE_DIR=folder)
