"""``check``."""

from typing import Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.files import require_apart, writing
from magic_algebra.cli.output import Output


def check(
    grid: o.GridText,
    kind: o.Kind = None,
    matrix: Annotated[bool, Option("--matrix", help="Add rank, determinant and characteristic polynomial.")] = False,
    plot: o.Plot = None,
    order: o.Order = None,
    dim: o.Dim = None,
    delimiter: o.Delimiter = None,
    decimal: o.Decimal = None,
    header: o.Header = None,
    blank: o.Blank = None,
    as_json: o.Json = False,
    form: o.Format = None,
    out: o.Out = None,
) -> int:
    """Tell exactly what a given body is.

    The gallery has @loshu, @durer, @khajuraho, @sagrada and @parker.

    \b
    Examples:
      magic-algebra check @durer
      magic-algebra check "4 3 8; 9 5 3; 2 7 6"
    """
    from magic_algebra.properties import checking
    from magic_algebra.views.bodies import report_document, report_json
    from magic_algebra.views.pictures import picture, require_picture

    output = Output(as_json, form, out)
    require_apart({"the grid": grid, "--plot": plot, "--out": out})
    read = o.grid_from(grid, order, dim, delimiter, decimal, header, blank)
    report = checking.check(read, kind or ())
    if plot:
        picture_form = require_picture(plot, read.shape)
        with writing(plot, "wb") as file:
            file.write(picture(report.body, picture_form, read.decimals))
    details = report, matrix, read.decimals, read.notes
    output.show(lambda: report_document(*details), lambda: report_json(*details))
    return 0 if report.holds else 1
