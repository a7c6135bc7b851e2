"""Small functions as parts of a kernel. Importing this module loads numba, so only kernel modules do."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from numba.extending import register_jitable

__all__ = ["inlined"]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def inlined(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Let a kernel call this function at no cost. It counts no references to arrays, and so may allocate none.

    It must stand in the kernel's own file, because numba's cache notices changes to that file alone.
    """
    register_jitable(forceinline=True, _nrt=False, error_model="numpy", no_cfunc_wrapper=True)(function)
    return function
