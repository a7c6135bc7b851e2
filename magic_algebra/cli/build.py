"""``build``."""

from typing import Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.files import require_apart, writing
from magic_algebra.cli.formats import DOCUMENTS
from magic_algebra.cli.output import Output


def build(
    order: o.Order = None,
    dim: o.Dim = None,
    kind: o.Kind = None,
    method: Annotated[
        str | None,
        Option(
            "--method",
            metavar="M",
            help="siamese, lozenge, strachey, lux, bordered, product, matlab, jumps, complement, blocks, ...",
        ),
    ] = None,
    numbers: o.Numbers = None,
    line_sum: o.Sum = None,
    seed: o.Seed = None,
    explain: Annotated[bool, Option("--explain", help="Say how the method works.")] = False,
    plot: o.Plot = None,
    as_json: o.Json = False,
    form: o.Format = None,
    out: o.Out = None,
) -> int:
    """Construct a magic body of any order and dimension.

    \b
    Examples:
      magic-algebra build --order 6 --method lux --explain
      magic-algebra build --order 4 --dim 3 --out cube.csv
    """
    from magic_algebra.constructions import constructing
    from magic_algebra.core import limits
    from magic_algebra.core.shapes import Shape
    from magic_algebra.formats.numbers import has_decimals
    from magic_algebra.views.bodies import construction_document, construction_json, csv_lines
    from magic_algebra.views.pictures import picture, require_picture

    output = Output(as_json, form, out, (*DOCUMENTS, "csv"))
    require_apart({"--plot": plot, "--out": out})
    shape, decimals = Shape(o.whole(order, "--order", 3), o.whole(dim, "--dim", 2)), has_decimals(numbers, line_sum)
    if as_json or form or out:
        limits.WRITTEN_CELLS.require(shape.size)
    picture_form = plot and require_picture(plot, shape)
    result = constructing.build(
        shape.order, shape.dim, kind or (), method=method, numbers=numbers, line_sum=line_sum, seed=seed
    )
    body = result.body
    if body is None and out is not None:  # the file is for a body alone
        output.spare_file("There is no body to write")
        output = Output(output.form == "json", None, None)
    if body and plot and picture_form:
        with writing(plot, "wb") as file:
            file.write(picture(body, picture_form, decimals))
    output.show(
        lambda: construction_document(result, explain, decimals),
        lambda: construction_json(result, explain, decimals),
        csv=lambda: csv_lines(body, decimals) if body else [result.reason + "\n"],
    )
    return {"built": 0, "none": 1, "no-method": 3}[result.status]
