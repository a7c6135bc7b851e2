"""Compiling kernels with numba, on first use and once for each machine."""

from __future__ import annotations

import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Generic, ParamSpec, TypeVar, cast

if TYPE_CHECKING:
    from numba.core.dispatcher import Dispatcher
    from numba.core.event import Event

__all__ = ["compiled", "inlined"]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_log = logging.getLogger("magic_algebra")
_first_use = Lock()
_INLINED = "inlined_into_kernels"


def inlined(helper: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Mark a function that a kernel calls. It stays plain Python, and becomes part of the compiled kernel.

    It must stand in the kernel's file, as numba's cache notices changes to that file alone. It cannot make arrays:
    it is compiled without counting references to them, which would slow the loops that call it.
    """
    setattr(helper, _INLINED, True)
    return helper


@cache
def _register_helpers(module: str) -> None:
    from numba.extending import register_jitable

    for member in vars(sys.modules[module]).values():
        if hasattr(member, _INLINED):
            register_jitable(forceinline=True, _nrt=False, error_model="numpy", no_cfunc_wrapper=True)(member)


def _dispatcher(kernel: Callable[..., object], cached: bool) -> Dispatcher:
    """numba's form of the kernel. A fresh compile is announced in the log."""
    import numba
    from numba.core import event

    _register_helpers(kernel.__module__)
    fast = numba.njit(kernel, nogil=True, cache=cached, error_model="numpy")
    later = "Later runs reuse it." if cached else "Set NUMBA_CACHE_DIR to a writable folder to keep it."

    class Announcer(event.Listener):  # type: ignore[misc]
        def on_start(self, happening: Event) -> None:
            if happening.data["dispatcher"] is fast:
                _log.info("Compiling a search kernel, which takes a few seconds. %s", later)

        def on_end(self, happening: Event) -> None:
            """Nothing is left to say."""

    event.register("numba:compile", Announcer())
    return fast


class _CachedKernel(Generic[Result]):
    """A kernel whose cache is rebuilt if it is damaged, and done without if it cannot be used.

    numba runs whatever it finds in its cache, so a digest of those files is kept beside them.
    """

    def __init__(self, kernel: Callable[..., Result]) -> None:
        self._kernel = kernel
        self._sealed_versions = 0
        self._name = f"{kernel.__module__.rpartition('.')[2]}.{kernel.__name__}"
        self._python = f"py{sys.version_info.major}{sys.version_info.minor}"
        self._seal: Path | None = None
        try:
            self._fast = _dispatcher(kernel, cached=True)
            self._seal = seal = Path(self._fast.stats.cache_path, f"{self._name}.{self._python}.sha256")
            if not seal.is_file() or seal.read_bytes() != self._digest(seal.parent):
                self._fast.recompile()  # nothing is compiled yet, so this only empties the cache's index
        except (RuntimeError, OSError):  # numba raises the first where it can write to no folder
            self._do_without_cache()

    def _do_without_cache(self) -> None:
        self._fast = _dispatcher(self._kernel, cached=False)
        self._seal = None

    def _digest(self, folder: Path) -> bytes:
        files = sorted(folder.glob(f"{self._name}-*.{self._python}*.nb[ci]"))
        return sha256(b"".join(sha256(file.read_bytes()).digest() for file in files)).hexdigest().encode()

    def __call__(self, *arguments: object) -> Result:
        try:
            result: Result = self._fast(*arguments)
        except OSError:  # from reading or writing the cache, before the kernel ran
            with _first_use:
                if self._seal:
                    self._do_without_cache()
            result = self._fast(*arguments)
        if len(self._fast.overloads) != self._sealed_versions:
            self._renew_seal()
        return result

    def _renew_seal(self) -> None:
        with _first_use, suppress(OSError):
            self._sealed_versions = len(self._fast.overloads)
            if self._seal and self._fast.stats.cache_misses:
                self._seal.write_bytes(self._digest(self._seal.parent))


_kernel_for = cache(_CachedKernel)


def compiled(kernel: Callable[..., Result]) -> Callable[..., Result]:
    """The kernel as machine code that releases the interpreter lock."""
    with _first_use:
        return cast("Callable[..., Result]", _kernel_for(kernel))
