"""A normal magic body of any order in any dimension, verified before it is handed out."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

import numpy as np

from magic_algebra.constructions.methods import METHODS
from magic_algebra.core import limits
from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import CheckError, InputError, LimitError, unknown_name
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.core.kinds import Kinds, describe, read_kinds
from magic_algebra.core.shapes import Shape, cell_name
from magic_algebra.core.sums import first_sum, is_kind, is_normal
from magic_algebra.core.values import Value, exact
from magic_algebra.formats.cells import read_number
from magic_algebra.formats.numbers import NumberSet, read_progression
from magic_algebra.linear.obstacles import parity_obstacle
from magic_algebra.linear.spaces import basis

__all__ = ["Construction", "build"]

_ALGEBRA_CELLS = 350


@dataclass(frozen=True)
class Construction(Drawn):
    """A verified body and its method; or the reason why ``none`` can exist, or why there is ``no-method`` here."""

    status: Literal["built", "none", "no-method"]
    shape: Shape
    kinds: Kinds
    body: Body | None = None
    method: str = ""
    reason: str = ""

    @property
    def explanation(self) -> str:
        """How the method works."""
        return METHODS[self.method].explanation if self.method else ""


def _impossibility(shape: Shape, kinds: Kinds) -> str | None:
    """Why no normal body of these kinds exists, where that is known."""
    if shape.order == 2:
        return "two lines through one cell have the same sum, so their other cells would be equal"
    if reason := parity_obstacle(shape, kinds):
        return str(reason)
    if shape.size <= _ALGEBRA_CELLS:
        seen: dict[Any, str] = {}
        for cell, form in basis(shape.order, shape.dim, kinds).forms.items():
            if seen.setdefault(form, cell_name(cell)) != cell_name(cell):
                return f"the line equations force {seen[form]} = {cell_name(cell)}"
    return None


def _varied(body: Body, kinds: Kinds, random: Random, reorder: bool) -> Body:
    """A random relative of the body: with its lines reordered, where that keeps the kinds; turned; complemented."""
    n, d = body.order, body.dim
    lower = [random.choice((x, n - 1 - x)) for x in random.sample(range(n // 2), n // 2)]
    mirrored = np.array([*lower, *[n // 2] * (n % 2), *(n - 1 - x for x in reversed(lower))])
    unit = random.choice([x for x in range(1, n + 1) if np.gcd(x, n) == 1])
    stretched = unit * (np.arange(n) - n // 2) + n // 2
    orders = [[mirrored] * d, [(stretched + random.randrange(n)) % n for _ in range(d)], [stretched % n] * d]
    array: Array = body.scaled()[0]
    for axes in orders if reorder else ():
        if is_kind(Body.from_flat(body.shape, moved := array[np.ix_(*axes)]), *kinds):
            array = moved
    array = np.flip(
        array.transpose(random.sample(range(d), d)), tuple(axis for axis in range(d) if random.getrandbits(1))
    )
    return Body.from_flat(body.shape, body.shape.size + 1 - array if reorder and random.getrandbits(1) else array)


def _scaling(shape: Shape, numbers: NumberSet | None, line_sum: Any) -> tuple[Rational, Value]:
    """The factor and the shift that turn a normal body into the one that is wanted."""
    if numbers is None:
        wanted = read_number(line_sum) if isinstance(line_sum, str) else line_sum
        return 1, 0 if wanted is None else (exact(wanted) - shape.magic_constant) * ratio(1, shape.order)
    if line_sum is not None:
        raise InputError("give --sum or --numbers, not both: the numbers fix the sum")
    first, step, count = read_progression(numbers)
    if count != shape.size:
        raise InputError(f"a {shape} has {shape.size:,} cells, but {count:,} numbers were given")
    return step, first - step


def _methods(shape: Shape, method: str | None) -> list[str]:
    if method is None:
        return [name for name, entry in METHODS.items() if entry.fits(shape.order, shape.dim)]
    name = method.lower().replace("_", "-")
    if name not in METHODS:
        raise unknown_name("method", method, METHODS)
    if shape.order != 2 and not METHODS[name].fits(shape.order, shape.dim):
        raise InputError(
            f"the {name} method builds {METHODS[name].serves}. For a {shape}, choose from: "
            f"{', '.join(_methods(shape, None))}"
        )
    return [name] if shape.order != 2 else []


def build(
    order: int = 3,
    dim: int = 2,
    kind: str | Iterable[str] = "magic",
    *,
    method: str | None = None,
    numbers: NumberSet | None = None,
    line_sum: Any = None,
    seed: int | None = None,
) -> Construction:
    """Construct a body on 1..n^d, in time linear in the cells; or on evenly spaced ``numbers``, or with a ``line_sum``.

    >>> build(3).body
    Body([[8, 1, 6], [3, 5, 7], [4, 9, 2]])
    >>> build(6, kind="pandiagonal").status
    'none'
    """
    shape = Shape(order, dim)
    kinds = read_kinds(kind, shape)
    limits.CELLS.require(shape.size, "jumps locate finds single numbers in larger bodies")
    limits.AXES.require(dim)
    factor, shift = _scaling(shape, numbers, line_sum)
    for name in _methods(shape, method):
        body = Body.from_flat(shape, METHODS[name].make(shape, kinds))
        if not is_kind(body, *kinds):
            continue
        if seed is not None:
            body = _varied(body, kinds, Random(seed), reorder=method is None)
        if not is_normal(body) or (seed is not None and not is_kind(body, *kinds)):
            raise CheckError(f"the {name} method went wrong")
        if (factor, shift) != (1, 0):
            body = body.rescale(factor, shift)
            if not is_kind(body, *kinds) or first_sum(body) != factor * shape.magic_constant + shape.order * shift:
                raise CheckError("shifting the numbers went wrong")
        return Construction("built", shape, kinds, body, name)
    what = describe(shape, kinds, plural=False)
    try:
        reason = _impossibility(shape, kinds)
    except LimitError:
        reason = None
    if reason:
        return Construction("none", shape, kinds, reason=f"No normal {what} exists: {reason}.")
    which = f"The {method} method gives no" if method else "No method here gives a"
    return Construction("no-method", shape, kinds, reason=f"{which} normal {what}. One may exist all the same.")
