"""Running the parts of a count on a Dask cluster."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from time import monotonic
from typing import TYPE_CHECKING

from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.extras import require_extra
from magic_algebra.jobs.executors import TICK, Amount, PartValue, Results, Task

if TYPE_CHECKING:
    from distributed import Client, Future

__all__ = ["Cluster"]

_log = logging.getLogger("magic_algebra")
_CONNECT_SECONDS = 10
_CLOSE_SECONDS = 0.5
_ROLL_CALL_SECONDS = 1
_LEAST_WINDOW = 64


class _Abandoned:
    """The signal to stop for the part that this worker thread runs.

    Dask cannot interrupt a part. It marks it as cancelled when its client releases it, leaves or is killed.
    """

    def __init__(self) -> None:
        from distributed import get_worker

        self._worker = get_worker()
        self._key = self._worker.get_current_task()

    def is_set(self) -> bool:
        state = self._worker.state.tasks.get(self._key)
        return state is None or state.state == "cancelled" or self._worker.status.name in ("closing", "closed")


def _run_part(task: Task, part: int) -> Amount | None:
    return task.run(part, _Abandoned())


def _connect(address: str) -> Client:
    require_extra("cluster")
    from distributed import Client

    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except OSError as error:
        raise InputError(f"no Dask scheduler answers at {clip(address)}: {error}") from None
    except Exception as error:  # Dask has no one class for an address that it cannot use
        if address.startswith(("tls:", "wss:")):
            raise InputError(
                f"{clip(address)} needs the certificates and the key under distributed.comm.tls in Dask's "
                "configuration. For a scheduler without TLS, write tcp://"
            ) from None
        raise InputError(f"Dask cannot use the address {clip(address)} ({error}). Write tcp://HOST:PORT") from None


class _Submitted:
    """The parts of a task that the cluster has been given, and has not yet handed back."""

    def __init__(self, client: Client, task: Task) -> None:
        self._client = client
        self._task = task
        self._parts: dict[Future, int] = {}
        self._finished: SimpleQueue[Future] = SimpleQueue()

    def __len__(self) -> int:
        return len(self._parts)

    def add(self, part: int) -> None:
        future = self._client.submit(_run_part, self._task, part, pure=False)
        self._parts[future] = part
        future.add_done_callback(self._finished.put)

    def take(self) -> PartValue | None:
        """A finished part, or None if there is none within a tick."""
        try:
            future = self._finished.get(timeout=TICK)
            value = future.result(timeout=TICK)
        except Empty:
            return None
        except TimeoutError:  # the value was lost with its worker, and is on its way again
            self._finished.put(future)
            return None
        part = self._parts.pop(future)
        if value is None:  # its worker stopped it while shutting down
            self.add(part)
            return None
        return PartValue(part, value)

    def release(self) -> None:
        for future in self._parts:
            future.release()


class Cluster:
    """A Dask cluster. Its scheduler runs the parts of a lost worker again."""

    def __init__(self, address: str, deadline: Deadline) -> None:
        self._client = deadline.run(lambda: _connect(address))
        self._threads: int | None = None
        self._next_roll_call = monotonic()

    def _window(self) -> int:
        """How many parts to keep submitted. Says so when there is no worker to run them."""
        if monotonic() >= self._next_roll_call:
            before = self._threads
            self._threads = sum(self._client.nthreads().values())
            self._next_roll_call = monotonic() + _ROLL_CALL_SECONDS
            if not self._threads and before != 0:
                _log.info("The cluster has no workers, so the count waits for one. dask worker ADDRESS starts it.")
        return max(_LEAST_WINDOW, 4 * (self._threads or 0))

    def results(self, task: Task, parts: Iterator[int]) -> Results:
        submitted = _Submitted(self._client, task)
        try:
            while True:
                for part in islice(parts, max(0, self._window() - len(submitted))):
                    submitted.add(part)
                if not submitted:
                    return
                yield submitted.take()
        except Exception as error:
            raise OSError(f"the Dask cluster did not finish the count: {error!r}") from error
        finally:
            submitted.release()

    def close(self) -> None:
        # Closing may drop messages that no longer matter. Dask would tell of that as INFO, with a traceback.
        logging.getLogger("distributed.batched").setLevel(logging.WARNING)
        with suppress(TimeoutError):
            self._client.close(timeout=_CLOSE_SECONDS)
