"""The flags that commands share. Each means the same everywhere."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    from magic_algebra.formats.grids import Grid

Order = Annotated[str | None, Option("--order", metavar="N", help="Cells along each side. Default: 3.")]
Orders = Annotated[str | None, Option("--order", metavar="N|A..B", help="Cells along each side, or a range.")]
Dim = Annotated[str | None, Option("--dim", metavar="D", help="2 for squares (the default), 3 for cubes, and so on.")]
Dims = Annotated[
    str | None, Option("--dim", metavar="D|A..B", help="2 for squares (the default), 3 for cubes; or a range.")
]
Kind = Annotated[
    list[str] | None,
    Option(
        "--kind",
        metavar="K",
        help="magic (the default), semimagic, associative, pandiagonal, perfect, nasik or most-perfect. Repeatable.",
    ),
]
Numbers = Annotated[
    str | None, Option("--numbers", metavar="SET", help="Such as 7..15, 1..17:2, 0.5,1,3/2 or primes:1000.")
]
Sum = Annotated[str | None, Option("--sum", metavar="S", help="The line sum.")]
Limit = Annotated[int | None, Option("--limit", metavar="K", min=0, help="At most K results.")]
Seed = Annotated[int | None, Option("--seed", metavar="S", help="Makes random choices repeatable.")]
Timeout = Annotated[float | None, Option("--timeout", metavar="SECONDS", min=0, help="Give up after this long.")]
Force = Annotated[bool, Option("--force", help="Start a job that is estimated to be out of reach.")]
Jobs = Annotated[int | None, Option("--jobs", metavar="N", help="Local threads. Default: all cores.")]
Checkpoint = Annotated[
    Path | None, Option("--checkpoint", metavar="FILE", help="Keep finished parts of a count here, and resume from it.")
]
Scheduler = Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="Run the count on this Dask cluster.")]
Level = Annotated[int, Option("--level", metavar="L", help="1 line sums; 2 S = 3M; 3 Lemmas 2 and 3; 4 elimination.")]
Plot = Annotated[Path | None, Option("--plot", metavar="FILE", help="Also draw it, as PNG, SVG or PDF.")]

Json = Annotated[bool, Option("--json", help="Write JSON.")]
Format = Annotated[
    str | None, Option("--format", metavar="F", help="text, json, markdown or latex; csv or lean where they fit.")
]
Out = Annotated[
    Path | None, Option("--out", metavar="FILE", help="Write to this file; its ending suggests the format.")
]

GridText = Annotated[
    str, Argument(metavar="GRID", help='A file, - for standard input, @name, or text like "8 1 6; 3 5 7; 4 9 2".')
]
Delimiter = Annotated[
    str | None, Option("--delimiter", metavar="MARK", help="Between cells: comma, semicolon, tab, space or bar.")
]
Decimal = Annotated[str | None, Option("--decimal", metavar="MARK", help="The decimal mark: point or comma.")]
Header = Annotated[
    bool | None,
    Option("--header/--no-header", help="Whether the first row or column holds labels.", show_default=False),
]
Blank = Annotated[list[str] | None, Option("--blank", metavar="MARK", help="Another mark for a blank. Repeatable.")]


def whole(text: str | None, flag: str, default: int) -> int:
    """The value of ``--order`` or ``--dim``."""
    from magic_algebra.formats.numbers import read_whole

    return default if text is None else read_whole(text, flag)


def span(text: str | None, flag: str) -> range | None:
    """The same where a range is allowed."""
    from magic_algebra.formats.numbers import read_range

    return None if text is None else read_range(text, flag)


def grid_from(
    text: str,
    order: str | None,
    dim: str | None,
    delimiter: str | None,
    decimal: str | None,
    header: bool | None,
    blank: Iterable[str] | None,
) -> Grid:
    """Read a GRID argument, and hold it to ``--order`` and ``--dim`` where they are given."""
    from magic_algebra.core.errors import InputError
    from magic_algebra.formats.grids import read_grid

    grid = read_grid(
        text.removeprefix(" ") if text.startswith(" -") else text,
        delimiter=delimiter,
        decimal=decimal,
        header=header,
        blank=blank or (),
        order=whole(order, "--order", 0) or None,
    )
    for flag, given, actual in (("--order", order, grid.shape.order), ("--dim", dim, grid.shape.dim)):
        if whole(given, flag, actual) != actual:
            raise InputError(f"{flag} {given} does not fit the grid, which is a {grid.shape}. Leave the flag out")
    return grid
