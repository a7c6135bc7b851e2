"""``basis``."""

from typing import Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.files import require_apart
from magic_algebra.cli.output import Output


def basis(
    order: o.Order = None,
    dim: o.Dim = None,
    kind: o.Kind = None,
    express: Annotated[str | None, Option("--express", metavar="GRID", help="Give this body's coefficients.")] = None,
    full: Annotated[bool, Option("--full", help="Print a large basis too.")] = False,
    delimiter: o.Delimiter = None,
    decimal: o.Decimal = None,
    header: o.Header = None,
    as_json: o.Json = False,
    form: o.Format = None,
    out: o.Out = None,
) -> int:
    """Show what every body of a kind looks like.

    \b
    Examples:
      magic-algebra basis --order 4 --kind pandiagonal
      magic-algebra basis --express "8 1 6; 3 5 7; 4 9 2"
    """
    from magic_algebra.core import limits
    from magic_algebra.core.shapes import Shape
    from magic_algebra.core.values import listing, show
    from magic_algebra.formats.grids import read_body
    from magic_algebra.linear import spaces
    from magic_algebra.views.documents import Paragraph
    from magic_algebra.views.spaces import require_writable, space_document, space_json

    output = Output(as_json, form, out)
    if express is None:
        shape = Shape(o.whole(order, "--order", 3), o.whole(dim, "--dim", 2))
        if (full or output.form == "json") and shape.size <= limits.LINEAR_CELLS.most:
            require_writable(shape.size // 2, shape)  # at such sizes, about half the cells or more are free
        space = spaces.basis(shape.order, shape.dim, kind or ())
        output.show(lambda: space_document(space, full), lambda: space_json(space))
        return 0
    require_apart({"the grid": express, "--out": out})
    grid = o.grid_from(express, order, dim, delimiter, decimal, header, None)
    body = read_body(grid)
    space = spaces.basis(body.order, body.dim, kind or ())
    if flaw := space.why_outside(body):
        reason = f"This {body.shape.noun} is not {listing(space.kinds)}, so it has no coefficients: {flaw}."
        output.show(
            lambda: [Paragraph(reason, "no")], lambda: space_json(space) | {"coefficients": None, "reason": reason}
        )
        return 1
    values = space.express(body)
    output.show(
        lambda: [*map(Paragraph, grid.notes), *space_document(space, full, values)],
        lambda: space_json(space) | {"coefficients": [show(x, grid.decimals) for x in values]},
    )
    return 0
