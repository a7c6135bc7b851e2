"""``find``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from magic_algebra.cli import options as o
from magic_algebra.cli.console import tell
from magic_algebra.cli.domain import DomainFlags
from magic_algebra.cli.files import require_apart, write_bytes
from magic_algebra.cli.formats import DOCUMENTS
from magic_algebra.cli.output import Output, OutputFlags

if TYPE_CHECKING:
    from magic_algebra.core.values import Decimals
    from magic_algebra.finding.results import Find
    from magic_algebra.formats.grids import Grid

Maximize = Annotated[str | None, Option("--maximize", metavar="EXPR", help="Make this as great as it can be.")]
Minimize = Annotated[str | None, Option("--minimize", metavar="EXPR", help="Make this as small as it can be.")]
Nearest = Annotated[
    str | None, Option("--nearest", metavar="GRID", help="Change this grid as little as possible, all cells added up.")
]


def _write_csv(output: Output, result: Find, decimals: Decimals) -> None:
    from magic_algebra.views.findings import headline

    if result.body is None or result.optimal is False:
        tell(f"{headline(result).text} {result.reason}".strip())
    bodies = [] if result.body is None else [result.body, *result.further.values()]
    output.write_csv(bodies, decimals)


def _decimals(domain: DomainFlags, givens: Grid | None, result: Find) -> Decimals:
    from magic_algebra.formats.numbers import decimals_of

    nearest = result.quest.goal.grid if result.quest.goal else None
    typed = (grid.decimals for grid in (givens, nearest) if grid is not None)
    return decimals_of(*typed, numbers=domain.numbers, line_sum=domain.line_sum)


def _exit_code(result: Find) -> int:
    if result.status in ("none", "unbounded"):
        return 1
    return 3 if result.status == "undecided" or result.optimal is False else 0


def find(
    text: Annotated[str | None, Argument(metavar="STATEMENT", help="What the body must meet.")] = None,
    *,
    maximize: Maximize = None,
    minimize: Minimize = None,
    nearest: Nearest = None,
    domain: DomainFlags,
    timeout: o.Timeout = None,
    plot: o.Plot = None,
    destination: OutputFlags,
) -> int:
    """Find a body that meets a statement, or the best one.

    \b
    Examples:
      magic-algebra find "a11 = 1 and a44 = 2" --order 4 --normal
      magic-algebra find --numbers primes:200 --minimize S
      magic-algebra find --normal --nearest "4 8 2; 4 5 7; 6 1 6"
    """
    from magic_algebra.finding import seeking
    from magic_algebra.formats.reading import read_grid
    from magic_algebra.views.pictures import picture, require_picture

    output = Output(destination, (*DOCUMENTS, "csv"))
    for flag, grid in (("--grid", domain.grid), ("--nearest", nearest)):
        require_apart({flag: grid, "--plot": plot, "--out": destination.out})
    picture_form = require_picture(plot, domain.read_shape()) if plot else ""
    order, dim = domain.given_sizes()
    keywords = domain.keywords(takes_jumps=True)
    keywords["grid"] = givens = None if domain.grid is None else read_grid(o.unshielded(domain.grid))
    result = seeking.find(
        text,
        order,
        dim,
        domain.kinds,
        maximize=maximize,
        minimize=minimize,
        nearest=None if nearest is None else o.unshielded(nearest),
        over=domain.over,
        timeout=seeking.DEFAULT_TIMEOUT if timeout is None else timeout,
        **keywords,
    )
    decimals = _decimals(domain, givens, result)
    if plot and result.body:
        write_bytes(plot, picture(result.body, picture_form, decimals))
    elif plot:
        tell(f"There is no body to draw, so {plot} is not written.")
    if result.body is None and output.form != "json":  # a program must not find an old answer there
        output.spare_file("There is no body to write")
    if output.form == "csv":
        _write_csv(output, result, decimals)
    else:
        output.show(result, decimals=decimals)
    return _exit_code(result)
