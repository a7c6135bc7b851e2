import gc
import json
import os
import signal
from dataclasses import dataclass

import pytest

from magic_algebra.cli.main import run

# To colour its messages, numba swaps the standard streams. A compile that outlives its test would undo the capture.
os.environ["NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING"] = "1"

# A shell starts a background job with Ctrl-C ignored, and the processes that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    """Normaliz has no build for Windows."""
    for item in items if os.name == "nt" else ():
        if any(name in item.nodeid for name in ("cones", "normaliz", "line-sums")):
            item.add_marker(pytest.mark.skip(reason="needs Normaliz"))


def pytest_collection_finish():
    """Keep the garbage collector from walking through all modules and tests again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def words(self):
        """Both streams, with line breaks undone."""
        return " ".join((self.out + self.err).split())


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command line in this process, and insist on an exit code."""
    monkeypatch.delenv("COLUMNS", raising=False)
    monkeypatch.setenv("MAGIC_ALGEBRA_DEBUG", "1")

    def call(*args, status=0):
        done = Done(run(list(map(str, args))), *capsys.readouterr())
        assert status is None or done.status == status, (done.out[-400:], done.err[-400:])
        return done

    return call
