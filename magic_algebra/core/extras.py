"""The libraries that are installed only on request, each under the name of its extra in pyproject.toml."""

import os
import subprocess
import sys
from importlib import import_module, invalidate_caches
from typing import Literal, NamedTuple, TypeAlias

from magic_algebra.core.errors import InputError

__all__ = ["has_extra", "require_extra"]

Name: TypeAlias = Literal["pdf", "plot", "cluster", "cones"]
_INSTALLER = "MAGIC_ALGEBRA_INSTALLER"  # run.py puts its own path here


class _Extra(NamedTuple):
    module: str
    library: str
    needed_by: str
    runs_on_windows: bool = True


_EXTRAS = {
    "pdf": _Extra("typst", "typst", "PDF output"),
    "plot": _Extra("matplotlib", "matplotlib", "--plot"),
    "cluster": _Extra("distributed", "Dask", "--scheduler"),
    "cones": _Extra("PyNormaliz", "PyNormaliz", "a formula or a list of generators", runs_on_windows=False),
}


def has_extra(name: Name) -> bool:
    """Is it installed?"""
    try:
        import_module(_EXTRAS[name].module)
    except ImportError:
        return False
    return True


def require_extra(name: Name, needed_by: str = "") -> None:
    """See that an extra is there. Under run.py a missing one is installed; else the error says how to do that."""
    if has_extra(name):
        return
    extra = _EXTRAS[name]
    need = f"{needed_by or extra.needed_by} needs {extra.library}"
    remedy = f'in the project folder, run pip install ".[{name}]"'
    if os.name == "nt" and not extra.runs_on_windows:
        raise InputError(f"{need}, which has no build for Windows. Under WSL, {remedy}")
    if installer := os.environ.get(_INSTALLER):
        subprocess.run([sys.executable, installer, "--install", name], stdin=subprocess.DEVNULL, check=False)
        invalidate_caches()
    if not has_extra(name):
        raise InputError(f"{need}: {remedy}")
