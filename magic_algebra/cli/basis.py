"""``basis``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Option

from magic_algebra.cli.domain import DomainFlags
from magic_algebra.cli.effort import EffortFlags
from magic_algebra.cli.files import require_apart
from magic_algebra.cli.grids import GridFlags
from magic_algebra.cli.groups import Only
from magic_algebra.cli.output import Output, OutputFlags
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline, TimeUpError
from magic_algebra.core.errors import InputError, clip

if TYPE_CHECKING:
    from magic_algebra.cones.generators import Generators
    from magic_algebra.core.bodies import Body
    from magic_algebra.formats.grids import Grid
    from magic_algebra.linear.spaces import Space


def _asks_for_formula(domain: DomainFlags) -> bool:
    """Are the orders an open range? One with an end is refused."""
    from magic_algebra.formats.numbers import read_open_range

    order = domain.order or ""
    if read_open_range(order) is not None:
        return True
    if ".." in order or order.strip().isalpha():
        raise InputError(
            f"basis takes one order at a time, such as --order 4, and not --order {clip(order)}. For the dimension "
            "as a formula, give --order all, odd or even, or a range with no end such as 5.."
        )
    return False


def _show_formula(domain: DomainFlags, own_flags: dict[str, bool], output: Output) -> int:
    """The dimension at every order. ``own_flags`` says which of the flags of this command alone were given."""
    from magic_algebra.theorems.dimension_formulas import dimension_formula

    keywords = domain.keywords()
    line_sum, integers = keywords.pop("line_sum"), keywords.pop("integers")
    given = own_flags | {f"--{name}": value not in (None, False, ()) for name, value in keywords.items()}
    for flag, is_given in given.items():
        if is_given:
            raise InputError(
                f"{flag} needs one order, such as --order 4. With --order {clip(str(domain.order))}, basis gives only "
                "the dimension, and takes only --dim, --kind, --sum and --integers"
            )
    found = dimension_formula(str(domain.order), domain.read_dim(), domain.kinds, line_sum=line_sum, integers=integers)
    output.show(found)
    return 3 if found.formula is None else 0


def _require_printable(domain: DomainFlags) -> None:
    """Refuse at once a basis that will be too large to write out. A grid or a condition may keep it small."""
    from magic_algebra.views.spaces import require_printable

    shape = domain.read_shape()
    is_narrowed = domain.grid is not None or domain.where or domain.positive or domain.nonnegative
    if not is_narrowed and shape.size <= limits.LINEAR_CELLS.most:
        require_printable(shape.size // 2, shape)  # at such sizes, about half the cells or more are free


def _expressed(found: Space | Generators, grid: Grid, body: Body, flaw: str | None) -> object:
    """The result that shows a body in the basis, or its flaw."""
    from magic_algebra.linear.spaces import Space

    if isinstance(found, Space):
        from magic_algebra.views.expansions import Expansion
        from magic_algebra.views.spaces import Outsider

        return Outsider(found, flaw) if flaw else Expansion(found, grid, found.express(body))
    from magic_algebra.views.generators import GeneratorSum

    return GeneratorSum(found, grid, flaw or found.decompose(body))


def basis(
    *,
    domain: DomainFlags,
    express: Annotated[
        str | None, Option("--express", metavar="GRID", help="Take this body apart in the basis.")
    ] = None,
    full: Annotated[bool, Option("--full", help="Print a large basis, and every step, too.")] = False,
    reading: Annotated[GridFlags, Only("delimiter", "decimal", "header", "encoding")],
    running: Annotated[EffortFlags, Only("timeout", "force", "jobs")],
    destination: OutputFlags,
) -> int:
    """Show what every body of a kind looks like.

    --sum, --grid and linear equations in --where narrow the space down. --integers gives a basis of the whole bodies,
    and --modulus one mod a prime.

    --nonnegative gives the generators: the fewest bodies of which all those on whole numbers from 0 up are sums. It
    takes inequalities in --where too, and so does --positive. The other conditions leave no basis, and are refused.

    --order all, odd, even or A.. gives the dimension as a formula in the order n, where one is proved.

    \b
    Examples:
      magic-algebra basis --order 4 --kind pandiagonal
      magic-algebra basis --order all --kind associative
      magic-algebra basis --order 4 --integers --where "a = transpose(a)"
      magic-algebra basis --order 4 --nonnegative
      magic-algebra basis --express "8 1 6; 3 5 7; 4 9 2"
    """
    deadline, output = Deadline(running.timeout), Output(destination)

    from magic_algebra.cones import bases
    from magic_algebra.formats.reading import read_body

    if _asks_for_formula(domain):
        own_flags = {
            "--express": express is not None,
            "--full": full,
            "--delimiter": reading.delimiter is not None,
            "--decimal": reading.decimal is not None,
            "--header": reading.header is not None,
            "--encoding": reading.encoding is not None,
        }
        return _show_formula(domain, own_flags, output)
    require_apart({"--grid": domain.grid, "--out": destination.out})
    require_apart({"the grid": express, "--out": destination.out})
    grid = None if express is None else reading.read(express, domain)
    body = None if grid is None else read_body(grid)
    if body is None and (full or output.form == "json"):
        _require_printable(domain)
    order, dim = domain.given_sizes() if body is None else (body.order, body.dim)
    try:
        with running.watched(deadline, stopped="Stopped.") as effort:
            found: Space | Generators = bases.basis(order, dim, domain.kinds, effort=effort, **domain.keywords())
    except TimeUpError:
        return output.show_time_up("basis")
    if grid is None or body is None:
        output.show(found, full=full)
        return 1 if found.reason else 0
    flaw = found.why_outside(body)
    output.show(_expressed(found, grid, body, flaw), full=full)
    return 1 if flaw else 0
