import subprocess

import pytest

from magic_algebra import claim
from magic_algebra.solvers import smt

HARD = "(det(a^2 + transpose(a)) - 7)^2 + (det(a.^3) - 11)^2 + (det(a + a.^2) - 5)^2 + abs(det(a) - 2) > 0"


@pytest.fixture
def processes(monkeypatch):
    started = []

    class Watched(subprocess.Popen):
        def __init__(self, *args, **options):
            super().__init__(*args, **options)
            started.append(self)

    monkeypatch.setattr(smt.subprocess, "Popen", Watched)
    return started


@pytest.mark.slow
def test_z3_is_stopped_at_the_time_limit(processes):
    verdict = claim(HARD, 4, timeout=12)
    assert verdict.verdict == "undecided" and "z3, and then the time ran out" in verdict.reason
    assert processes and all(process.wait(30) is not None for process in processes)


def test_an_irrational_counterexample_is_told_and_not_believed():
    verdict = claim("P^2 != 2")
    assert verdict.verdict == "undecided" and "irrational" in verdict.reason


def test_a_rational_counterexample_in_a_narrow_place():
    body = claim("P^2 > 2 and P > 0 implies P^2 > 2.000001").counterexample.body
    assert 2 < body[0, 0] ** 2 <= 2.000001
