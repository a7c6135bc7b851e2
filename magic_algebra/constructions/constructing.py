"""A normal magic body of any order in any dimension, verified before it is handed out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from magic_algebra.constructions.facts import BuiltBy, CrossingLines, ForcedEqual, NoneExists, NotBuilt
from magic_algebra.constructions.methods import METHODS
from magic_algebra.constructions.variations import turned, varied
from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import CheckError, InputError, LimitError, unknown_name
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.core.kinds import Kinds, read_kinds
from magic_algebra.core.shapes import Shape
from magic_algebra.core.sums import first_sum, is_kind, is_normal
from magic_algebra.core.values import Value, exact
from magic_algebra.formats.cells import read_number
from magic_algebra.formats.decimals import plain_amount
from magic_algebra.formats.numbers import NumberSet, read_progression
from magic_algebra.language.domain import first_repeat
from magic_algebra.linear.obstacles import parity_obstacle
from magic_algebra.linear.spaces import plain_space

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
    obstacle: Fact | None = None

    @property
    def explanation(self) -> str:
        """How the method works."""
        return str(BuiltBy(self.method)) if self.method else ""


class _Scaling(NamedTuple):
    """Each number x of a normal body becomes ``factor * x + shift``."""

    factor: Rational
    shift: Value


def _obstacle(shape: Shape, kinds: Kinds) -> Fact | None:
    """Why no normal body of these kinds exists, where that is known."""
    if shape.order == 2:
        return CrossingLines()
    if parity := parity_obstacle(shape, kinds):
        return parity
    if shape.size > _ALGEBRA_CELLS:
        return None
    try:
        forms = plain_space(shape.order, shape.dim, kinds).forms
    except LimitError:
        return None
    if repeat := first_repeat(forms.values()):
        first, second = (list(forms)[place] for place in repeat)
        return ForcedEqual(first, second)
    return None


def _scaling(shape: Shape, numbers: NumberSet | None, line_sum: object) -> _Scaling:
    """What turns a normal body into one on these numbers, or with this line sum."""
    if numbers is not None and line_sum is not None:
        raise InputError("give --sum or --numbers, not both: the numbers fix the sum")
    if line_sum is not None:
        wanted = read_number(plain_amount(line_sum)) if isinstance(line_sum, str) else exact(line_sum)
        return _Scaling(1, (wanted - shape.magic_constant) * ratio(1, shape.order))
    if numbers is None:
        return _Scaling(1, 0)
    first, step, count = read_progression(numbers)
    if count != shape.size:
        raise InputError(f"a {shape} has {shape.size:,} cells, but {count:,} numbers were given")
    return _Scaling(step, first - step)


def _scaled(body: Body, kinds: Kinds, scaling: _Scaling) -> Body:
    """The normal body on the numbers that are wanted, verified again."""
    factor, shift = scaling
    if factor == 1 and shift == 0:
        return body
    scaled = body.rescale(factor, shift)
    if not is_kind(scaled, *kinds) or first_sum(scaled) != factor * body.shape.magic_constant + body.order * shift:
        raise CheckError("shifting the numbers went wrong")
    return scaled


def _methods(shape: Shape, method: str | None) -> list[str]:
    """The names of the methods to try. At order 2 there are none, as no body exists."""
    if method is None:
        return [name for name, entry in METHODS.items() if entry.fits(shape.order, shape.dim)]
    name = method.lower().replace("_", "-")
    if name not in METHODS:
        raise unknown_name("method", method, METHODS)
    if shape.order == 2:
        return []
    if not METHODS[name].fits(shape.order, shape.dim):
        raise InputError(
            f"the {name} method builds {METHODS[name].serves}. For a {shape}, choose from: "
            f"{', '.join(_methods(shape, None))}"
        )
    return [name]


def build(
    order: int = 3,
    dim: int = 2,
    kind: str | Iterable[str] = "magic",
    *,
    method: str | None = None,
    numbers: NumberSet | None = None,
    line_sum: object = None,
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
    scaling = _scaling(shape, numbers, line_sum)
    for name in _methods(shape, method):
        body = Body.from_flat(shape, METHODS[name].make(shape, kinds))
        if not is_kind(body, *kinds):
            continue
        if seed is not None:
            body = varied(body, kinds, seed) if method is None else turned(body, seed)
        if not is_normal(body) or (seed is not None and not is_kind(body, *kinds)):
            raise CheckError(f"the {name} method went wrong")
        return Construction("built", shape, kinds, _scaled(body, kinds, scaling), name)
    if obstacle := _obstacle(shape, kinds):
        return Construction("none", shape, kinds, reason=str(NoneExists(shape, kinds, obstacle)), obstacle=obstacle)
    return Construction("no-method", shape, kinds, reason=str(NotBuilt(shape, kinds, method)))
