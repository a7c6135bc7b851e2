"""The GRID argument, and the flags that say how to read it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from magic_algebra.cli.domain import DomainFlags
from magic_algebra.cli.options import unshielded, whole
from magic_algebra.core.errors import InputError

if TYPE_CHECKING:
    from magic_algebra.formats.grids import Grid
    from magic_algebra.formats.readers import Reader, ReadingOptions

__all__ = ["GridFlags", "GridText", "OptionalGridText", "require_size"]

_GRID = Argument(metavar="GRID", help='Text like "8 1 6; 3 5 7; 4 9 2", a file, @name, or - for standard input.')
GridText = Annotated[str, _GRID]
OptionalGridText = Annotated[str | None, _GRID]
Delimiter = Annotated[
    str | None, Option("--delimiter", metavar="MARK", help="Between cells: comma, semicolon, tab, space or bar.")
]
Decimal = Annotated[str | None, Option("--decimal", metavar="MARK", help="The decimal mark: point or comma.")]
Header = Annotated[
    bool | None,
    Option("--header/--no-header", help="Whether the first row or column holds labels."),
]
Blank = Annotated[list[str] | None, Option("--blank", metavar="MARK", help="Another mark for a blank. Repeatable.")]
Encoding = Annotated[
    str | None, Option("--encoding", metavar="NAME", help="Of a file that is not in UTF-8, UTF-16 or Windows-1252.")
]


@dataclass(frozen=True)
class GridFlags:
    """What the reader would otherwise guess."""

    delimiter: Delimiter = None
    decimal: Decimal = None
    header: Header = None
    blank: Blank = None
    encoding: Encoding = None

    def _options(self, domain: DomainFlags) -> ReadingOptions:
        return {
            "delimiter": self.delimiter,
            "decimal": self.decimal,
            "header": self.header,
            "blank": self.blank or (),
            "order": whole(domain.order, "--order", 0) or None,
            "dim": whole(domain.dim, "--dim", 0) or None,
            "encoding": self.encoding,
        }

    def reader(self, domain: DomainFlags) -> Reader:
        """The reader for these flags, and for ``--order`` and ``--dim``."""
        from magic_algebra.formats.readers import Reader

        return Reader.of(**self._options(domain))

    def read(self, text: str, domain: DomainFlags) -> Grid:
        """Read one grid."""
        from magic_algebra.formats.reading import read_grid

        grid = read_grid(unshielded(text), **self._options(domain))
        require_size(grid, domain)
        return grid


def require_size(grid: Grid, domain: DomainFlags) -> None:
    """Hold a grid to ``--order`` and ``--dim``, where they are given."""
    for flag, given, actual in (("--order", domain.order, grid.shape.order), ("--dim", domain.dim, grid.shape.dim)):
        if whole(given, flag, actual) != actual:
            raise InputError(f"{flag} {given} does not fit the grid, which is a {grid.shape}. Leave the flag out")
