"""The flags that say which bodies a command is about. Each is declared here alone, and means the same everywhere.

A command takes them all with a parameter ``domain: DomainFlags``, and fewer with ``Only``.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from typer import Option

from magic_algebra.cli.groups import Only
from magic_algebra.cli.options import span, unshielded, whole
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.shapes import Shape

if TYPE_CHECKING:
    from magic_algebra.formats.conditions import Keywords

__all__ = [
    "DomainFlags",
    "JumpFlags",
    "OpenDomainFlags",
    "RangedDomainFlags",
    "ShapeFlags",
    "SpaceFlags",
]

_KINDS = "magic (the default), semimagic, associative, pandiagonal, perfect, nasik or most-perfect. Repeatable."


@dataclass(frozen=True)
class DomainFlags:
    """The flags as they were typed. Nothing is read until it is asked for."""

    order: Annotated[str | None, Option("--order", metavar="N", help="Cells along each side. Default: 3.")] = None
    dim: Annotated[
        str | None, Option("--dim", metavar="D", help="2 for squares (the default), 3 for cubes, and so on.")
    ] = None
    kind: Annotated[list[str] | None, Option("--kind", metavar="K", help=_KINDS)] = None
    numbers: Annotated[
        str | None, Option("--numbers", metavar="SET", help="Such as 7..15, 1..17:2, 0.5,1,3/2 or primes:1000.")
    ] = None
    normal: Annotated[bool, Option("--normal", help="Use each of 1..n^d once.")] = False
    repeats: Annotated[bool, Option("--repeats", help="Use each of --numbers any number of times.")] = False
    integers: Annotated[bool, Option("--integers", help="Whole numbers only.")] = False
    positive: Annotated[bool, Option("--positive", help="Numbers above 0 only.")] = False
    nonnegative: Annotated[bool, Option("--nonnegative", help="Numbers from 0 up only.")] = False
    distinct: Annotated[bool, Option("--distinct", help="No number twice.")] = False
    line_sum: Annotated[str | None, Option("--sum", metavar="S", help="The line sum.")] = None
    grid: Annotated[
        str | None, Option("--grid", metavar="GRID", help='Given cells, such as "8 * *; * 5 *; * * *", or a file.')
    ] = None
    modulus: Annotated[str | None, Option("--modulus", metavar="P", help="Work mod the prime P.")] = None
    where: Annotated[
        list[str] | None, Option("--where", metavar="STATEMENT", help='A condition, such as "a11 < a13". Repeatable.')
    ] = None
    over: Annotated[
        str | None, Option("--over", metavar="DOMAIN", help="space (all real bodies), normal or jumps.")
    ] = None

    @property
    def kinds(self) -> Sequence[str]:
        """The kinds that were named."""
        return self.kind or ()

    def read_order(self) -> int:
        """The order, which is 3 unless given."""
        return whole(self.order, "--order", 3)

    def read_dim(self, default: int = 2) -> int:
        """The dimension."""
        return whole(self.dim, "--dim", default)

    def read_shape(self) -> Shape:
        """The order and the dimension."""
        return Shape(self.read_order(), self.read_dim())

    def given_sizes(self) -> tuple[int | None, int | None]:
        """The order and the dimension, each None unless it was given. A grid may then settle them."""
        return (None if self.order is None else self.read_order(), None if self.dim is None else self.read_dim())

    def keywords(self, takes_jumps: bool = False) -> Keywords:
        """The flags beyond the sizes and the kinds, as the library takes them. ``--over normal`` is ``--normal``."""
        from magic_algebra.formats.conditions import asks_for_normal

        if self.over == "jumps" and not takes_jumps:
            raise InputError("--over jumps goes with claim and find. To list such bodies, use jumps list")
        return {
            "normal": asks_for_normal(self.over, self.normal),
            "numbers": self.numbers,
            "repeats": self.repeats,
            "integers": self.integers,
            "positive": self.positive,
            "nonnegative": self.nonnegative,
            "distinct": self.distinct,
            "line_sum": self.line_sum,
            "grid": None if self.grid is None else unshielded(self.grid),
            "modulus": self.modulus,
            "where": self.where or (),
        }


@dataclass(frozen=True)
class RangedDomainFlags(DomainFlags):
    """The same for a command that runs over several orders and dimensions."""

    order: Annotated[str | None, Option("--order", metavar="N|A..B", help="Cells along each side, or a range.")] = None
    dim: Annotated[
        str | None, Option("--dim", metavar="D|A..B", help="2 for squares (the default), 3 for cubes; or a range.")
    ] = None

    def read_orders(self) -> range | None:
        """The orders, if any were given."""
        return span(self.order, "--order")

    def read_dims(self) -> range | None:
        """The dimensions, if any were given."""
        return span(self.dim, "--dim")


@dataclass(frozen=True)
class OpenDomainFlags(RangedDomainFlags):
    """The same where the orders may have no end."""

    order: Annotated[
        str | None,
        Option("--order", metavar="ORDERS", help="One (default: 3), a range such as 3..8, or all, odd, even or 5.."),
    ] = None

    def read_any_orders(self) -> range | str | None:
        """The orders, if any were given. Those without an end stay a text."""
        from magic_algebra.formats.numbers import read_open_range

        if self.order is not None and read_open_range(self.order) is not None:
            return self.order
        if self.order is not None and self.order.strip().isalpha():
            raise InputError(f"--order takes a number, a range, or all, odd, even or 5..; got {clip(self.order)}")
        return self.read_orders()


@dataclass(frozen=True)
class _JumpDomainFlags(DomainFlags):
    """The same for jumps, which can be asked about at all orders at once."""

    order: Annotated[
        str | None,
        Option("--order", metavar="N|odd|any", help="One order (default: 3), every odd one, or any that works."),
    ] = None

    def read_order(self) -> int:
        """The one order. A range or a letter gets a pointer to the words."""
        if self.order is not None and (".." in self.order or self.order.strip().isalpha()):
            raise InputError(
                f"--order takes one whole number, or odd or any for all orders at once; got {clip(self.order)}"
            )
        return super().read_order()


ShapeFlags = Annotated[DomainFlags, Only("order", "dim")]
JumpFlags = Annotated[_JumpDomainFlags, Only("order", "dim", "kind")]
SpaceFlags = Annotated[DomainFlags, Only("order", "dim", "kind")]
