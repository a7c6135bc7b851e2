"""The libraries that are installed only on request, each under the name of its extra in pyproject.toml."""

import os
import subprocess
import sys
from importlib import import_module, invalidate_caches
from typing import Literal, NamedTuple

from magic_algebra.core.errors import InputError

__all__ = ["require_extra"]

_INSTALLER = "MAGIC_ALGEBRA_INSTALLER"  # run.py puts its own path here


class _Extra(NamedTuple):
    module: str
    library: str
    needed_by: str


_EXTRAS = {
    "pdf": _Extra("typst", "typst", "PDF output"),
    "plot": _Extra("matplotlib", "matplotlib", "--plot"),
    "cluster": _Extra("distributed", "Dask", "--scheduler"),
}


def _is_missing(extra: _Extra) -> bool:
    try:
        import_module(extra.module)
    except ImportError:
        return True
    return False


def require_extra(name: Literal["pdf", "plot", "cluster"]) -> None:
    """See that an extra is there. Under run.py a missing one is installed; else the error says how to do that."""
    extra = _EXTRAS[name]
    if _is_missing(extra) and (installer := os.environ.get(_INSTALLER)):
        subprocess.run([sys.executable, installer, "--install", name], stdin=subprocess.DEVNULL, check=False)
        invalidate_caches()
    if _is_missing(extra):
        raise InputError(f'{extra.needed_by} needs {extra.library}: in the project folder, run pip install ".[{name}]"')
