"""``check``."""

from typing import Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.domain import SpaceFlags
from magic_algebra.cli.files import require_apart, write_bytes
from magic_algebra.cli.grids import GridFlags, GridText
from magic_algebra.cli.output import Output, OutputFlags


def check(
    grid: GridText,
    *,
    domain: SpaceFlags,
    matrix: Annotated[bool, Option("--matrix", help="Add rank, determinant and characteristic polynomial.")] = False,
    plot: o.Plot = None,
    reading: GridFlags,
    destination: OutputFlags,
) -> int:
    """Tell exactly what a given body is.

    The gallery has @loshu, @durer, @khajuraho, @sagrada and @parker.

    \b
    Examples:
      magic-algebra check @durer
      magic-algebra check "4 3 8; 9 5 3; 2 7 6"
    """
    from magic_algebra.properties import checking
    from magic_algebra.views.pictures import picture, require_picture

    output = Output(destination)
    require_apart({"the grid": grid, "--plot": plot, "--out": destination.out})
    read = reading.read(grid, domain)
    report = checking.check(read, domain.kinds)
    if plot:
        picture_form = require_picture(plot, read.shape)
        write_bytes(plot, picture(report.body, picture_form, read.decimals))
    output.show(report, matrix=matrix, decimals=read.decimals, notes=read.notes)
    return 0 if report.holds else 1
