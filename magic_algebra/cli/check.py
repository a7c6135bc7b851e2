"""``check``."""

from typing import Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.domain import SpaceFlags
from magic_algebra.cli.files import require_apart, write_bytes
from magic_algebra.cli.grids import GridFlags, GridText, require_size
from magic_algebra.cli.output import Output, OutputFlags
from magic_algebra.core.errors import InputError


def check(
    grid: GridText,
    *,
    domain: SpaceFlags,
    each: Annotated[bool, Option("--each", help="Read several bodies where one would fit too.")] = False,
    summary: Annotated[bool, Option("--summary", help="Show the counts alone, and no rows.")] = False,
    matrix: Annotated[bool, Option("--matrix", help="Add rank, determinant and characteristic polynomial.")] = False,
    plot: o.Plot = None,
    reading: GridFlags,
    destination: OutputFlags,
) -> int:
    """Tell exactly what a given body is, or each one in a list.

    The gallery has @loshu, @durer, @khajuraho, @sagrada and @parker.

    \b
    Examples:
      magic-algebra check @durer
      magic-algebra check "4 3 8; 9 5 3; 2 7 6"
      magic-algebra check squares.csv --kind pandiagonal --summary
    """
    from magic_algebra.formats.readers import One
    from magic_algebra.formats.reading import as_list, one_or_several
    from magic_algebra.properties import checking
    from magic_algebra.views.pictures import picture, require_picture

    output = Output(destination)
    require_apart({"the grid": grid, "--plot": plot, "--out": destination.out})
    if matrix and summary:
        raise InputError("--matrix adds to the rows, and --summary leaves them out. Give one of the two")
    with one_or_several(o.unshielded(grid), reading.reader(domain), each) as found:
        if isinstance(found, One):
            require_size(found.grid, domain)
        if each or summary or not isinstance(found, One):
            from magic_algebra.cli.surveys import check_list

            if plot:
                raise InputError("--plot draws one body, and this is read as a list")
            return check_list(as_list(found), domain.kinds, output, matrix=matrix, only_summary=summary)
    read = found.grid
    report = checking.check(read, domain.kinds)
    if plot:
        picture_form = require_picture(plot, read.shape)
        write_bytes(plot, picture(report.body, picture_form, read.decimals))
    output.show(report, matrix=matrix, decimals=read.decimals, notes=read.notes)
    return 0 if report.holds else 1
