"""Work that never looks at the clock is stopped all the same. How promptly is measured in the benchmarks."""

import json
import shlex
import threading
from itertools import count

import pytest
from oracles import shell

import magic_algebra as ma
from magic_algebra.core.clock import Deadline
from magic_algebra.views.claims import verdict_json


class Endless:
    """A stand-in for any long step, which notes that it was halted."""

    def __init__(self):
        self.began, self.halted = threading.Event(), threading.Event()

    def __call__(self, *_arguments, **_options):
        self.began.set()
        try:
            while True:
                pass
        finally:
            self.halted.set()


def test_endless_work_is_halted():
    with pytest.raises(ma.TimeUpError):
        Deadline(0.05).run(work := Endless())
    assert work.halted.wait(30)


def test_work_within_work_is_halted_too():
    deadline, work = Deadline(0.05), Endless()
    with pytest.raises(ma.TimeUpError):
        deadline.run(lambda: deadline.run(work))
    assert work.halted.wait(30)


def test_a_stream_keeps_its_items_and_its_errors():
    def items(last):
        yield from range(100)
        last()

    for last, error, seconds in ((Endless(), ma.TimeUpError, 0.5), (lambda: 1 / 0, ZeroDivisionError, 60)):
        seen = []
        with pytest.raises(error):
            seen.extend(Deadline(seconds).stream(items(last)))
        assert seen == list(range(100))


def test_a_stream_ends_when_its_reader_leaves():
    closed = threading.Event()

    def items():
        try:
            yield from count()
        finally:
            closed.set()

    first = next(Deadline(600).stream(items()))
    assert first == 0 and closed.wait(30)


@pytest.mark.slow
@pytest.mark.parametrize(
    "step, line",
    [
        ("proving.linear.general_forms", "claim 'corners = S'"),
        ("claims.over_numbers.build", "claim 'corners = S' --over normal --order 3..30"),
        ("claims.every_order.posing.why_no_jumps", "claim jump-back --dim 2..3"),
        ("puzzles.solving.reduction_of", "solve @loshu"),
        ("cli.grids.GridFlags.read", "solve @loshu"),
        ("search.enumeration.make_plan", "enumerate"),
        ("search.enumeration.make_plan", "enumerate --count"),
        ("search.classroom.equations", "enumerate --trace"),
        ("jumps.listing.period", "jumps list"),
        ("jumps.census.census_seconds", "jumps count --order 5"),
        ("jumps.census.closed_count", "jumps count --order 5..99"),
        ("jumps.census.closed_count", "jumps count --formula"),
    ],
)
def test_every_command_gives_up(cli, monkeypatch, step, line):
    monkeypatch.setattr(f"magic_algebra.{step}", work := Endless())
    assert "time ran out" in cli(*shlex.split(line), "--timeout", 0.1, status=3).words
    assert not work.began.is_set() or work.halted.wait(30)


def test_verify_gives_up(monkeypatch):
    saved = verdict_json(ma.claim("magic(a^3)"))
    monkeypatch.setattr("magic_algebra.saved.rows.check", work := Endless())
    result = ma.verify(saved, timeout=0.2)
    assert "time ran out" in result.claim_gap and not result.claim_checked
    assert not work.began.is_set() or work.halted.wait(30)


@pytest.mark.slow
@pytest.mark.parametrize(
    "line, given_time",
    [
        ("claim 'corners = S' --order 9 --dim 3 --kind nasik", (1, "refuted")),
        ("claim 'magic(a^64)' --order 100", (1, "refuted")),
        ("claim 'nasik implies n >= 2^d' --over jumps --dim 3", (0, "proved")),
    ],
)
def test_a_hard_claim_ends_undecided_or_as_it_would_given_time(line, given_time):
    """Which of the two depends on the machine's speed. The tests above force the time to run out."""
    done = shell(*shlex.split(line), "--timeout", 1, "--json")
    assert "Traceback" not in done.stderr
    assert (done.returncode, json.loads(done.stdout)["verdict"]) in {(3, "undecided"), given_time}
