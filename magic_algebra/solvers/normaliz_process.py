"""The process in which Normaliz runs, so that it can be stopped at any moment. It imports nothing of this package.

It reads one line of JSON: the ``input`` of a cone, the ``options``, the properties that are ``wanted``, and a number of
``threads``. It writes those properties as a list in JSON. It ends as soon as its standard input is closed.
"""

import json
import os
import sys
from multiprocessing import get_context
from multiprocessing.connection import wait


def _answer(line: str) -> None:
    os.environ["OMP_WAIT_POLICY"] = "passive"  # threads that spin are many times slower on a busy machine
    from PyNormaliz import NmzCompute, NmzCone, NmzResult, NmzSetNumberOfNormalizThreads

    request = json.loads(line)
    NmzSetNumberOfNormalizThreads(request["threads"])
    cone = NmzCone(**request["input"])
    NmzCompute(cone, request["wanted"] + request["options"])
    print(json.dumps([NmzResult(cone, name) for name in request["wanted"]]), flush=True)  # noqa: T201


def main() -> None:
    """Normaliz lets no other thread run. So it gets a process of its own, and this one watches for the caller's end."""
    worker = get_context("fork").Process(target=_answer, args=[sys.stdin.readline()])
    worker.start()
    try:
        wait([worker.sentinel, sys.stdin.fileno()])
    finally:
        worker.kill()


if __name__ == "__main__":
    main()
