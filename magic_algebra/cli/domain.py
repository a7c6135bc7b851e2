"""The flags that say which bodies a command is about. Each is declared here alone, and means the same everywhere.

A command takes them all with a parameter ``domain: DomainFlags``, and fewer with ``Only``.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from typer import Option

from magic_algebra.cli.groups import Only
from magic_algebra.cli.options import span, whole
from magic_algebra.core.shapes import Shape

__all__ = ["DomainFlags", "OrderFlag", "RangedDomainFlags", "ShapeFlags", "SpaceFlags"]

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
    integers: Annotated[bool, Option("--integers", help="Whole numbers only.")] = False
    positive: Annotated[bool, Option("--positive", help="Numbers above 0 only.")] = False
    distinct: Annotated[bool, Option("--distinct", help="No number twice.")] = False
    line_sum: Annotated[str | None, Option("--sum", metavar="S", help="The line sum.")] = None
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


OrderFlag = Annotated[DomainFlags, Only("order")]
ShapeFlags = Annotated[DomainFlags, Only("order", "dim")]
SpaceFlags = Annotated[DomainFlags, Only("order", "dim", "kind")]
