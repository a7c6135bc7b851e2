"""``basis``."""

from typing import Annotated

from typer import Option

from magic_algebra.cli.domain import SpaceFlags
from magic_algebra.cli.files import require_apart
from magic_algebra.cli.grids import GridFlags
from magic_algebra.cli.groups import Only
from magic_algebra.cli.output import Output, OutputFlags
from magic_algebra.core import limits


def basis(
    *,
    domain: SpaceFlags,
    express: Annotated[str | None, Option("--express", metavar="GRID", help="Give this body's coefficients.")] = None,
    full: Annotated[bool, Option("--full", help="Print a large basis too.")] = False,
    reading: Annotated[GridFlags, Only("delimiter", "decimal", "header")],
    destination: OutputFlags,
) -> int:
    """Show what every body of a kind looks like.

    \b
    Examples:
      magic-algebra basis --order 4 --kind pandiagonal
      magic-algebra basis --express "8 1 6; 3 5 7; 4 9 2"
    """
    from magic_algebra.formats.grids import read_body
    from magic_algebra.linear import spaces
    from magic_algebra.views.spaces import Expansion, Outsider, require_printable

    output = Output(destination)
    if express is None:
        shape = domain.read_shape()
        if (full or output.form == "json") and shape.size <= limits.LINEAR_CELLS.most:
            require_printable(shape.size // 2, shape)  # at such sizes, about half the cells or more are free
        output.show(spaces.basis(shape.order, shape.dim, domain.kinds), full=full)
        return 0
    require_apart({"the grid": express, "--out": destination.out})
    grid = reading.read(express, domain)
    body = read_body(grid)
    space = spaces.basis(body.order, body.dim, domain.kinds)
    if flaw := space.why_outside(body):
        output.show(Outsider(space, str(flaw)))
        return 1
    output.show(Expansion(space, grid, space.express(body)), full=full)
    return 0
