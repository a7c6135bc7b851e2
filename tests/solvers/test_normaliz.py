"""Normaliz can be stopped in every way, and leaves no process behind."""

import json
import signal
import subprocess
import time

import psutil
import pytest
from oracles import COMMAND

from magic_algebra import LimitError
from magic_algebra.core.clock import Deadline
from magic_algebra.solvers.normaliz import Normaliz, Polyhedron

ENDLESS = ["--nonnegative", "--order", "6", "--force", "--jobs", "1", "--json"]
NORMALIZ = Normaliz(Deadline(None), threads=1, tick=lambda: None)


def test_a_quadrant_without_one_edge():
    points = Polyhedron([[1, 0, -1], [0, 1, 0]], grading=[2, 2])
    assert NORMALIZ.series(points) == ([0, 0, 1], [2, 2]) and NORMALIZ.count_rays(points) == 2
    assert NORMALIZ.basis(points, dual=True) == NORMALIZ.basis(points, dual=False) == ([[0, 1], [1, 0]], [[1, 0]])


def test_a_failure_names_its_cause():
    with pytest.raises(LimitError, match=r"gave up.*[Gg]rading"):
        NORMALIZ.series(Polyhedron([[1, 0, 0], [0, 1, 0]], grading=[1, -1]))


def have_ended(processes):
    """One that nobody has waited for stays a zombie."""

    def is_running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    for _ in range(200):
        if not any(map(is_running, processes)):
            return True
        time.sleep(0.1)
    return False


@pytest.mark.slow
@pytest.mark.parametrize(
    "command, stop, status",
    [
        ("enumerate --formula", signal.SIGINT, 130),
        ("basis --timeout 600", signal.SIGINT, 130),
        ("basis", signal.SIGTERM, -signal.SIGTERM),
        ("enumerate --formula", signal.SIGKILL, -signal.SIGKILL),
        ("enumerate --formula --timeout 8", None, 3),
        ("basis --timeout 8", None, 3),
    ],
)
def test_it_shows_progress_and_stops(command, stop, status):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *command.split(), *ENDLESS], **pipes) as process:
        try:
            assert "Still working" in process.stderr.readline()
            children = psutil.Process(process.pid).children(recursive=True)
            if stop:
                process.send_signal(stop)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == status and "Traceback" not in err
    assert children and have_ended(children)
    assert (out == "") if stop else (json.loads(out)["complete"] is False)
