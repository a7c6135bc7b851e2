"""A filled square, cube or hypercube."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import gcd, lcm
from numbers import Number
from operator import add
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from magic_algebra.core import limits
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import InputError
from magic_algebra.core.forms import ratio
from magic_algebra.core.shapes import Cell, Nested, Shape
from magic_algebra.core.symmetries import least_image
from magic_algebra.core.values import Value, exact, is_rational, is_zero, show, tidy

if TYPE_CHECKING:
    from sympy import Matrix, NDimArray

__all__ = ["Array", "Body", "unnest"]

Array: TypeAlias = NDArray[Any]  # int64 where that is safe, else Python objects, which only the data can tell

_ROWS = (list, tuple, np.ndarray)
_SAFE = 2**62  # below this, int64 has room for one more addition
_SYMBOLIC = 0  # in place of the denominator, for a body with expressions
_REPR_CELLS = 1_000


def _items_in(rows: Iterable[object], order: int) -> list[object]:
    """What the rows hold, one level down."""
    items: list[object] = []
    for number, row in enumerate(rows, 1):
        if not isinstance(row, _ROWS) or len(row) != order:
            size = len(row) if isinstance(row, _ROWS) else 1
            raise InputError(f"row {number} has {size} cells; order {order} needs a list of {order}")
        items.extend(row)
    return items


def unnest(nested: object) -> tuple[Shape, list[object]]:
    """The shape of nested lists, arrays or a matrix, and their items in reading order."""
    if type(nested) is np.ndarray and nested.dtype.kind == "f":  # a float32 means the decimal that it prints as
        nested = nested.astype(str).astype(float)
    rows = nested.tolist() if hasattr(nested, "tolist") else nested
    if not isinstance(rows, list | tuple) or not rows:
        raise InputError("a grid is a list of rows, such as [[8, 1, 6], [3, 5, 7], [4, 9, 2]]")
    order, dim = len(rows), 1
    items = list(rows)
    while any(isinstance(item, _ROWS) for item in items):
        items = _items_in(items, order)
        dim += 1
    if dim < 2:
        raise InputError("a grid needs rows: a list of lists, such as [[8, 1, 6], [3, 5, 7], [4, 9, 2]]")
    return Shape(order, dim), items


def _largest_size(array: Array) -> int:
    return max(int(array.max()), -int(array.min()))


def _is_scalar(value: object) -> bool:
    """Is this a number or a sympy expression? Arrays and matrices have their own arithmetic."""
    return isinstance(value, Number) or getattr(value, "is_scalar", False) is True


class Body(Drawn):
    """An immutable body of exact values, from nested lists, a numpy array or a sympy matrix.

    >>> body = Body([[8, 1, 6], [3, 5, 7], [4, 9, 2]])
    >>> body[0, 2], body.rotate().tolist()[0]
    (6, [4, 3, 8])

    Bodies add, subtract and scale. By Theorem 1, magic ones stay magic.

    >>> (2 * body - body.reflect()).tolist()[0]
    [10, 1, 4]
    """

    # Rational bodies are whole numbers over one denominator, in int64 where no line sum can overflow.
    __slots__ = ("_array", "_denominator", "shape")
    _array: Array
    _denominator: int
    shape: Shape
    _op_priority = 10.005  # above that of a sympy expression, which then leaves x * body to us; below a matrix

    def __init__(self, cells: object) -> None:
        if type(cells) is np.ndarray and cells.dtype.kind == "i" and len(set(cells.shape)) == 1:
            self._store(Shape(len(cells), cells.ndim), cells.astype(np.int64), 1)
        else:
            self._fill(*unnest(cells))

    def _fill(self, shape: Shape, values: Iterable[object]) -> None:
        items = [exact(value) for value in values]
        if not all(map(is_rational, items)):
            items = [tidy(x) for x in items]  # the letters may cancel
            if not all(map(is_rational, items)):
                self._store(shape, np.array(items, dtype=object), _SYMBOLIC)
                return
        scale = lcm(*{x.denominator for x in items})
        if scale != 1:
            items = [x.numerator * (scale // x.denominator) for x in items]
        self._store(shape, np.array(items, dtype=object), scale)

    def _store(self, shape: Shape, array: Array, denominator: int) -> None:
        limits.AXES.require(shape.dim)
        if denominator != _SYMBOLIC:
            longest_group = max(shape.order, 4)  # a line, or a 2x2 block
            is_safe = _largest_size(array) * longest_group < _SAFE
            array = array.astype(np.int64 if is_safe else object, copy=False)
        self.shape, self._denominator = shape, denominator
        self._array = np.ascontiguousarray(array).reshape((shape.order,) * shape.dim)
        self._array.flags.writeable = False

    @classmethod
    def from_flat(cls, shape: Shape, values: Iterable[object]) -> Body:
        """The body with these values in reading order. An int64 array is taken over, not copied."""
        body = cls.__new__(cls)
        if isinstance(values, np.ndarray) and values.dtype == np.int64:
            body._store(shape, values, 1)
        else:
            body._fill(shape, values)
        return body

    def _rearranged(self, array: Array) -> Body:
        body = Body.__new__(Body)
        body._store(self.shape, array, self._denominator)
        return body

    @property
    def order(self) -> int:
        """The number of cells along each axis."""
        return self.shape.order

    @property
    def dim(self) -> int:
        """The number of axes."""
        return self.shape.dim

    @property
    def is_numeric(self) -> bool:
        """Is every cell a rational number?"""
        return self._denominator != _SYMBOLIC

    def scaled(self) -> tuple[Array, int]:
        """A read-only array whose lines add up without overflow, and what to divide it by."""
        return self._array, self._denominator or 1

    def values(self) -> list[Value]:
        """The values in reading order."""
        items: list[Value] = self._array.ravel().tolist()
        return items if self._denominator <= 1 else [ratio(x, self._denominator) for x in items]

    def __getitem__(self, cell: Sequence[int]) -> Value:
        value = exact(self._array[self.shape.require_cell(cell)])
        return value if self._denominator <= 1 else ratio(value, self._denominator)

    def __iter__(self) -> Iterator[Nested]:
        return iter(self.tolist())

    def position(self, value: Value) -> Cell:
        """The first cell that holds a value."""
        found = np.flatnonzero(self._array == exact(value) * (self._denominator or 1))
        if not len(found):
            raise InputError(f"{show(exact(value))} is not in this {self.shape.noun}")
        return self.shape.cell(int(found[0]))

    def tolist(self) -> Nested:
        """The values as nested lists."""
        return self.shape.nest(self.values())

    def to_numpy(self) -> Array:
        """A new array: int64 where that is exact and safe, else of Python objects."""
        if self._denominator == 1:
            return self._array.copy()
        return np.array(self.values(), dtype=object).reshape(self._array.shape)

    # Above numpy's scalars, so that np.int64(3) * body is a body; below its arrays, which take a body as an array.
    __array_priority__ = -1

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.asarray(self.to_numpy(), dtype=dtype)

    def to_sympy(self) -> Matrix | NDimArray:
        """A sympy ``Matrix`` for a square, else a sympy ``Array``."""
        import sympy

        return (sympy.Matrix if self.dim == 2 else sympy.Array)(self.tolist())

    def _axis(self, axis: int) -> int:
        if not -self.dim <= axis < self.dim:
            raise InputError(f"no axis {axis}: a {self.shape.noun} has axes 0 to {self.dim - 1}")
        return axis % self.dim

    def rotate(self, turns: int = 1, axes: tuple[int, int] = (-2, -1)) -> Body:
        """The body after quarter turns clockwise in the plane of two axes."""
        if self._axis(axes[0]) == self._axis(axes[1]):
            raise InputError("a rotation needs two different axes")
        return self._rearranged(np.rot90(self._array, -turns, (self._axis(axes[0]), self._axis(axes[1]))))

    def reflect(self, axis: int = -1) -> Body:
        """The mirror image along an axis; by default left and right change places."""
        return self._rearranged(np.flip(self._array, self._axis(axis)))

    def _numeric(self, job: str) -> Array:
        if not self.is_numeric:
            raise InputError(f"{job} compares values, so it needs rational numbers in every cell")
        return self._array

    def complement(self) -> Body:
        """The body with each x replaced by lowest + highest - x."""
        array = self._numeric("the complement")
        return self._rearranged(array.min() + array.max() - array)

    def rescale(self, factor: Value, shift: Value = 0) -> Body:
        """The body with each x replaced by factor * x + shift."""
        factor, shift = exact(factor), exact(shift)
        if not (self.is_numeric and is_rational(factor) and is_rational(shift)):
            return Body.from_flat(self.shape, (factor * x + shift for x in self.values()))
        step = ratio(factor, self._denominator)
        scale = lcm(step.denominator, shift.denominator)
        times, plus = int(step * scale), int(shift * scale)
        reach = max(_largest_size(self._array), 1) * abs(times) + abs(plus)
        array = self._array.astype(np.int64 if reach < _SAFE and times else object) * times + plus
        return self._in_lowest_terms(array, scale)

    def _in_lowest_terms(self, array: Array, denominator: int) -> Body:
        common = 1 if denominator == 1 else gcd(denominator, int(np.gcd.reduce(array, axis=None)))
        if common >= _SAFE:
            array = array.astype(object)
        body = Body.__new__(Body)
        body._store(self.shape, array if common == 1 else array // common, denominator // common)
        return body

    def __add__(self, other: Body | Value | float) -> Body:
        """The sum, cell by cell. A number is added to every cell."""
        if not isinstance(other, Body):
            return self.rescale(1, other) if _is_scalar(other) else NotImplemented
        if other.shape != self.shape:
            raise InputError(f"a {self.shape} and a {other.shape} differ in size, so they have no sum or difference")
        if not (self.is_numeric and other.is_numeric):
            return Body.from_flat(self.shape, map(add, self.values(), other.values()))
        denominator = lcm(self._denominator, other._denominator)
        left, right = self.rescale(denominator), other.rescale(denominator)
        return self._in_lowest_terms(left._array + right._array, denominator)

    __radd__ = __add__

    def __mul__(self, factor: Value | float) -> Body:
        """The body with every cell multiplied by a number or a sympy expression."""
        return self.rescale(factor) if _is_scalar(factor) else NotImplemented

    __rmul__ = __mul__

    def __neg__(self) -> Body:
        return self.rescale(-1)

    def __pos__(self) -> Body:
        return self

    def __sub__(self, other: Body | Value | float) -> Body:
        if isinstance(other, Body):
            return self + -other
        return self + -exact(other) if _is_scalar(other) else NotImplemented

    def __rsub__(self, other: Value | float) -> Body:
        return -self + other if _is_scalar(other) else NotImplemented

    def __truediv__(self, divisor: Value | float) -> Body:
        if not _is_scalar(divisor):
            return NotImplemented
        if is_zero(exact(divisor)):
            raise InputError("a body cannot be divided by 0")
        return self.rescale(Fraction(1) / exact(divisor))

    def canonical(self) -> Body:
        """The least image in reading order under rotation and reflection: Frenicle's form for squares."""
        return self._rearranged(least_image(self._numeric("the canonical form")))

    def equivalent(self, other: object) -> bool:
        """Is the other body a rotation or reflection of this one?"""
        other = other if isinstance(other, Body) else Body(other)
        if self.shape != other.shape:
            return False
        labels: dict[Value, int] = {}

        def least_labelled(body: Body) -> Array:
            """Expressions have no order, so each value is replaced by a number."""
            numbers = np.array([labels.setdefault(x, len(labels)) for x in body.values()])
            return least_image(numbers.reshape(self._array.shape))

        return np.array_equal(least_labelled(self), least_labelled(other))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Body):
            return NotImplemented
        return self._denominator == other._denominator and np.array_equal(self._array, other._array)

    def __hash__(self) -> int:
        return hash((self.shape, *self._array.flat[:64].tolist()))

    def __repr__(self) -> str:
        if self.shape.size > _REPR_CELLS:
            return f"<Body: {self.shape}>"
        return f"Body({self.shape.nest([show(x) for x in self.values()])})".replace("'", "")

    def __str__(self) -> str:
        """One line, as for ``repr``: a body is a value, which programs put in messages and keys."""
        return repr(self)
