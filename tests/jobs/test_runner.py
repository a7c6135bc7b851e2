import json
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from dataclasses import dataclass, field

import pytest
from oracles import COMMAND, saved_parts, shell

from magic_algebra import Effort, InputError
from magic_algebra.core.clock import Deadline
from magic_algebra.jobs.runner import Runner

LONG = ["enumerate", "--order", "5", "--count", "--json"]


@dataclass
class Squares:
    ran: list = field(default_factory=list)
    fail_at: int = -1
    key, parts = "squares", 50

    def run(self, part, stop):
        if len(self.ran) == self.fail_at:
            raise KeyboardInterrupt
        self.ran.append(part)
        return -(part**2) * 10**30


TOTAL = -sum(k**2 for k in range(50)) * 10**30


def total(task, job="job", **effort):
    with Runner(job, Effort(**effort), Deadline(None)) as runner:
        return runner.total(task)


def test_a_resumed_count_runs_each_part_once(tmp_path):
    first, second, seen = Squares(fail_at=20), Squares(), []
    with pytest.raises(KeyboardInterrupt):
        total(first, jobs=1, checkpoint=tmp_path / "c")
    tally = total(second, jobs=3, checkpoint=tmp_path / "c", progress=lambda done, _: seen.append(done))
    assert (tally.value, tally.complete, seen[0], seen[-1]) == (TOTAL, True, 20, 50)
    assert sorted(first.ran + second.ran) == list(range(50))


def change(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


@pytest.mark.parametrize(
    "spoil, words",
    [
        (lambda path: change(path, "UPDATE job SET description = 'other'"), "another job"),
        (lambda path: change(path, "UPDATE parts SET value = '0x7' WHERE part = 3"), "damaged"),
        (lambda path: change(path, "PRAGMA user_version = 2"), "version 2"),
        (lambda path: change(path, "PRAGMA application_id = 0"), "not a checkpoint"),
        (lambda path: path.write_bytes(path.read_bytes()[:-700]), "damaged"),
        (lambda path: path.write_text("my notes " * 50), "no checkpoint"),
    ],
)
def test_a_foreign_or_damaged_checkpoint_is_refused_and_left_alone(tmp_path, spoil, words):
    total(Squares(), checkpoint=(path := tmp_path / "c"))
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(InputError, match=words):
        total(Squares(), checkpoint=path)
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_a_timeout_gives_a_count_that_is_marked_partial(cli):
    done = cli(*LONG, "--timeout", 0, status=3).json
    assert (done["complete"], done["classes"]) == (False, None)
    assert "Partial count" in cli(*LONG[:-1], "--timeout", 0, status=3).out


@pytest.mark.slow
@pytest.mark.parametrize("blow, status", [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_count_resumes_after_a_signal(tmp_path, blow, status):
    path = tmp_path / "count.sqlite"
    with subprocess.Popen([*COMMAND, *LONG, "--jobs", "1", "--checkpoint", path], stdout=subprocess.PIPE) as process:
        while process.poll() is None and not saved_parts(path):
            time.sleep(0.05)
        process.send_signal(blow)
        assert (process.wait(timeout=30), process.stdout.read()) == (status, b"")
    assert json.loads(shell(*LONG, "--checkpoint", path).stdout)["classes"] == "275305224"
