"""``build``."""

from typing import Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.domain import DomainFlags
from magic_algebra.cli.files import require_apart, write_bytes
from magic_algebra.cli.formats import DOCUMENTS
from magic_algebra.cli.groups import Only
from magic_algebra.cli.output import Output, OutputFlags
from magic_algebra.core import limits

_METHODS = "siamese, lozenge, strachey, lux, bordered, product, matlab, jumps, complement, blocks, ..."
_EXIT_CODES = {"built": 0, "none": 1, "no-method": 3}


def build(
    *,
    domain: Annotated[DomainFlags, Only("order", "dim", "kind", "numbers", "line_sum")],
    method: Annotated[str | None, Option("--method", metavar="M", help=_METHODS)] = None,
    seed: o.Seed = None,
    explain: Annotated[bool, Option("--explain", help="Say how the method works.")] = False,
    plot: o.Plot = None,
    destination: OutputFlags,
) -> int:
    """Construct a magic body of any order and dimension.

    \b
    Examples:
      magic-algebra build --order 6 --method lux --explain
      magic-algebra build --order 4 --dim 3 --out cube.csv
    """
    from magic_algebra.constructions import constructing
    from magic_algebra.formats.numbers import decimals_of
    from magic_algebra.views.pictures import picture, require_picture

    output = Output(destination, (*DOCUMENTS, "csv"))
    require_apart({"--plot": plot, "--out": destination.out})
    shape = domain.read_shape()
    decimals = decimals_of(numbers=domain.numbers, line_sum=domain.line_sum)
    if destination.as_json or destination.form or destination.out:
        limits.WRITTEN_CELLS.require(shape.size)
    picture_form = require_picture(plot, shape) if plot else ""
    result = constructing.build(
        shape.order, shape.dim, domain.kinds, method=method, numbers=domain.numbers, line_sum=domain.line_sum, seed=seed
    )
    body = result.body
    if body is None and destination.out is not None:  # the file is for a body alone
        output.spare_file("There is no body to write")
        output = Output(OutputFlags(as_json=output.form == "json"))
    if body and plot:
        write_bytes(plot, picture(body, picture_form, decimals))
    if output.form == "csv" and body:
        output.write_csv([body], decimals)
    elif output.form == "csv":
        output.write([result.reason + "\n"])
    else:
        output.show(result, explain=explain, decimals=decimals)
    return _EXIT_CODES[result.status]
