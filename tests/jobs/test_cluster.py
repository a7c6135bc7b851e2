"""Counts on a Dask cluster that is started as the manual says. The tests hold no client of their own."""

import json
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from oracles import COMMAND, ROOT, saved_parts, shell

pytestmark = pytest.mark.slow
pytest.importorskip("distributed")

ENDLESS = ["enumerate", "--order", "6", "--count", "--force"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])


def kill(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)  # a worker is a child of the command that starts it


class Manual(ExitStack):
    """The manual's three commands, on a port that is free."""

    def __init__(self, folder):
        super().__init__()
        port = free_port()
        block = re.search(r"(?s)```sh\n(dask .*?)```", (ROOT / "docs/enumerating.md").read_text("utf-8"))[1]
        lines = block.replace("8786", port).replace(" &", "").splitlines()
        self.scheduler, self.worker, self.count = map(shlex.split, lines)
        self.flag = ["--scheduler", f"tcp://127.0.0.1:{port}"]
        self.folder = folder

    def start(self, command):
        program, *arguments = command
        errors = subprocess.DEVNULL if program == "dask" else subprocess.PIPE
        process = subprocess.Popen(
            [Path(sys.executable).parent / program, *arguments],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            start_new_session=True,
        )
        self.enter_context(process)
        self.callback(kill, process)
        return process

    def answer(self, line):
        done = shell(*shlex.split(line), *self.flag, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


@pytest.fixture
def manual(tmp_path):
    with Manual(tmp_path) as commands:
        commands.start(commands.scheduler)
        yield commands


def test_the_manuals_count_waits_for_workers_and_survives_losing_one(manual):
    count = manual.start(manual.count)
    assert "no workers" in count.stderr.readline()
    doomed = manual.start(manual.worker)
    while count.poll() is None and not saved_parts(manual.folder / "five.db"):
        time.sleep(0.05)
    kill(doomed)
    assert count.poll() is None
    manual.start(manual.worker)
    assert "275,305,224 classes" in count.communicate(timeout=300)[0] and count.returncode == 0


def test_every_kind_of_count(manual):
    manual.start(manual.worker)
    assert manual.answer("jumps count --order 7 --dim 4")["rows"][0]["bodies"] == "28834823169792"
    assert manual.answer("enumerate --order 4 --kind semimagic --count")["classes"] == "68688"
    assert manual.answer("enumerate --order 4 --where 'det(a) = 0' --tally 'rank(a)'")["tally"] == {"3": "5120"}
    assert manual.answer("solve '1 * * *; * * * *; * * * *; * * * *' --normal --count")["count"] == "416"


def test_parts_stop_when_their_client_has_gone(manual):
    manual.start([*manual.worker, "--nthreads", "1"])
    assert manual.answer("enumerate --order 4 --count")["count"] == "7040"
    assert shell(*ENDLESS, *manual.flag, "--timeout", 5).returncode == 3
    assert manual.answer("enumerate --count --timeout 30")["count"] == "8"
    client = manual.start(["magic-algebra", *ENDLESS, *manual.flag])
    assert "parts" in client.stderr.readline()
    kill(client)
    assert manual.answer("enumerate --count --timeout 30")["count"] == "8"


def test_the_wait_for_workers_ends_with_the_timeout(manual):
    done = subprocess.run([*COMMAND, "enumerate", "--count", *manual.flag, "--timeout", "9"], capture_output=True)
    assert done.returncode == 3 and b"no workers" in done.stderr and b"Partial" in done.stdout


@pytest.mark.parametrize("scheme, words", [("tls", "distributed.comm.tls"), ("ftp", "tcp://"), ("tcp", "answers")])
def test_an_address_that_cannot_work_is_bad_input(scheme, words):
    done = shell("enumerate", "--count", "--scheduler", f"{scheme}://127.0.0.1:{free_port()}")
    assert done.returncode == 2 and words in done.stderr and "Traceback" not in done.stderr


def test_a_message_that_is_dropped_on_closing_prints_no_traceback():
    script = """
import logging
from distributed import LocalCluster
from magic_algebra.core.clock import Deadline
from magic_algebra.jobs.cluster import Cluster
with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, silence_logs=False) as local:
    Cluster(local.scheduler_address, Deadline(None)).close()
    print(logging.getLogger("distributed.batched").isEnabledFor(logging.INFO))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"
