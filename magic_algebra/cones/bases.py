"""What ``basis`` is asked: a space, or with a sign the generators of a cone."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, Unpack, overload

from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import InputError
from magic_algebra.core.kinds import read_kinds
from magic_algebra.formats.conditions import Keywords, read_conditions
from magic_algebra.formats.numbers import read_open_range
from magic_algebra.jobs.runner import Effort
from magic_algebra.language.domain import Domain
from magic_algebra.linear.spaces import Space, space_of

if TYPE_CHECKING:
    from magic_algebra.cones.generators import Generators

__all__ = ["basis"]


def _basis_of(domain: Domain, effort: Effort, deadline: Deadline) -> Space | Generators:
    if not domain.positive and not domain.nonnegative:
        return space_of(domain)
    from magic_algebra.cones.generating import generators_of  # it loads the search

    limits.LATTICE_CELLS.require(domain.shape.size, "The generators are far out of reach at this size")
    return generators_of(domain, effort, deadline)


@overload
def basis(  # type: ignore[overload-overlap]
    order: int | None = None,
    dim: int | None = None,
    kind: str | Iterable[str] = "magic",
    *,
    nonnegative: Literal[True],
    **keywords: object,
) -> Generators: ...
@overload
def basis(  # type: ignore[overload-overlap]
    order: int | None = None,
    dim: int | None = None,
    kind: str | Iterable[str] = "magic",
    *,
    positive: Literal[True],
    **keywords: object,
) -> Generators: ...
@overload
def basis(
    order: int | None = None,
    dim: int | None = None,
    kind: str | Iterable[str] = "magic",
    *,
    effort: Effort | None = None,
    **keywords: Unpack[Keywords],
) -> Space: ...
def basis(  # type: ignore[misc]
    order: int | None = None,
    dim: int | None = None,
    kind: str | Iterable[str] = "magic",
    *,
    effort: Effort | None = None,
    **keywords: Unpack[Keywords],
) -> Space | Generators:
    """The space of the bodies of a kind, from one sparse elimination. Without a grid, the default is a 3x3 square.

    ``line_sum``, ``grid`` and linear equations in ``where`` narrow it down. With ``integers`` it is a lattice, and with
    a ``modulus`` a space mod that prime. With ``nonnegative`` or ``positive``, the answer is the ``Generators`` of such
    whole bodies, which needs the extra ``cones``. The other keywords leave no basis, and are refused.
    Raises ``TimeUpError`` past the timeout of the ``effort``.

    >>> space = basis(3)
    >>> space.dimension, space.express("8 1 6; 3 5 7; 4 9 2")
    (3, (5, 3, 1))
    >>> basis(4, where="S = 0").dimension, basis(4, modulus=2).count
    (7, 512)
    """
    if isinstance(order, str) and read_open_range(order):
        raise InputError(f"basis takes one order. For the dimension as a formula, call dimension_formula({order!r})")
    effort = effort or Effort()
    effort.require_one_piece("a basis")
    deadline, conditions = Deadline(effort.timeout), read_conditions(**keywords)
    shape = conditions.shape(order, dim)
    return deadline.run(lambda: _basis_of(conditions.domain(shape, read_kinds(kind, shape)), effort, deadline))
