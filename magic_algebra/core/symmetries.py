"""The 2^d d! rotations and reflections of a body."""

from collections.abc import Iterator
from itertools import permutations, product
from math import factorial
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from magic_algebra.core.shapes import Shape

__all__ = ["cell_maps", "comes_before", "count_symmetries", "generators", "least_image"]

Scalar = TypeVar("Scalar", bound=np.generic)
Integer = TypeVar("Integer", bound=np.integer)


def count_symmetries(shape: Shape) -> int:
    """How many different images a body of distinct numbers has."""
    return 1 if shape.order == 1 else int(2**shape.dim) * factorial(shape.dim)


def _corner_views(array: NDArray[Scalar]) -> Iterator[NDArray[Scalar]]:
    for steps in product((1, -1), repeat=array.ndim):
        yield array[tuple(slice(None, None, step) for step in steps)]


def _indices(shape: Shape) -> NDArray[np.int64]:
    return np.arange(shape.size).reshape((shape.order,) * shape.dim)


def cell_maps(shape: Shape) -> NDArray[np.int64]:
    """One row for each symmetry, the identity first: ``values[row]`` is the image of flat values."""
    if shape.order == 1:
        return np.zeros((1, 1), np.int64)
    turns = list(permutations(range(shape.dim)))
    return np.array([view.transpose(axes).ravel() for view in _corner_views(_indices(shape)) for axes in turns])


def generators(shape: Shape) -> list[list[int]]:
    """A few rows of ``cell_maps`` that generate them all."""
    if shape.order == 1:
        return []
    cells = _indices(shape)
    return [view.ravel().tolist() for view in (cells[::-1], cells.swapaxes(0, 1), np.moveaxis(cells, 0, -1))]


def _least(views: Iterator[NDArray[Scalar]], depth: int) -> list[NDArray[Scalar]]:
    """The views whose first ``depth`` axes at the origin are least; equal views count once."""
    best: list[NDArray[Scalar]] = []
    for view in views:
        head = (0,) * (view.ndim - depth)
        if best:
            mine, theirs = np.ravel(view[head]), np.ravel(best[0][head])
            first = int(np.argmax(mine != theirs))
            if mine[first] > theirs[first]:
                continue
            if mine[first] < theirs[first]:
                best = []
        if not any(np.array_equal(view, other) for other in best):
            best.append(view)
    return best


def least_image(array: NDArray[Scalar]) -> NDArray[Scalar]:
    """The least image in reading order, found corner first and then axis by axis, not among all 2^d d!."""
    if array.size == 1:
        return array
    views, d = _least(_corner_views(array), 0), array.ndim
    for fixed in range(d):
        views = _least((np.moveaxis(v, axis, d - 1 - fixed) for v in views for axis in range(d - fixed)), fixed + 1)
    return views[0]


def comes_before(these: NDArray[Integer], those: NDArray[Integer]) -> NDArray[np.bool_]:
    """For each row, is it less than the other's in reading order?"""
    rows, first = np.arange(len(these)), (these != those).argmax(axis=1)
    return np.asarray(these[rows, first] < those[rows, first])
