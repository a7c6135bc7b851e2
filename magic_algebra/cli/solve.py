"""``solve``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.console import tell
from magic_algebra.cli.domain import DomainFlags
from magic_algebra.cli.effort import EffortFlags
from magic_algebra.cli.files import is_same_file, require_apart
from magic_algebra.cli.formats import DOCUMENTS
from magic_algebra.cli.grids import GridFlags, OptionalGridText
from magic_algebra.cli.output import Output, OutputFlags
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import InputError

if TYPE_CHECKING:
    from magic_algebra.puzzles.statement import Solution


def _grid_text(argument: str | None, flag: str | None) -> str:
    if argument is not None and flag is not None:
        raise InputError("give the grid once: after solve, or with --grid")
    if (text := flag if argument is None else argument) is None:
        raise InputError('solve needs a grid, such as "8 * *; * 5 *; * * *", or a file that holds one')
    return text


def _write_csv(output: Output, solution: Solution) -> None:
    if not solution.solutions and solution.reason:
        tell(solution.reason)
    output.write_csv(solution.solutions, solution.grid.decimals)


def _exit_code(solution: Solution, wants_all: bool, wants_count: bool, wants_hint: bool) -> int:
    if solution.status == "none":
        return 1
    if solution.status == "undecided":
        return 3
    if solution.status != "several" or wants_hint:
        return 0
    lacks_solutions = wants_all and len(solution.solutions) != solution.count
    lacks_count = wants_count and solution.count is None
    return 3 if lacks_solutions or lacks_count else 0


def solve(
    text: OptionalGridText = None,
    *,
    ask: Annotated[
        list[str] | None, Option("--ask", metavar="EXPR", help="Ask for an expression, such as x+y. Repeatable.")
    ] = None,
    domain: DomainFlags,
    product: Annotated[bool, Option("--product", help="Lines have one product, not one sum.")] = False,
    show_all: Annotated[bool, Option("--all", help="Show all solutions.")] = False,
    count: Annotated[bool, Option("--count", help="Count the solutions.")] = False,
    hint: Annotated[bool, Option("--hint", help="Give the next step only.")] = False,
    method: Annotated[
        str,
        Option(
            "--method",
            metavar="NAME",
            help="lines (the default), or form: find M, A and B, and put them into the general form of order 3.",
        ),
    ] = "lines",
    limit: o.Limit = None,
    running: EffortFlags,
    reading: GridFlags,
    destination: OutputFlags,
) -> int:
    """Complete a grid, and show the steps.

    Write * for a blank and ? for the cell that you ask about. Cells may hold letters.

    \b
    Examples:
      magic-algebra solve "? * *; * * 47; * 63 *"
      magic-algebra solve "15 * 35; 50 * ?; 25 * *" --method form
      magic-algebra solve "2x 3 2; * * -3; 0 x *" --ask x
      magic-algebra solve "? * *; * * *; * * 14" --numbers 7..15
      magic-algebra solve "* * *; * ? *; * * *" --normal --where "a11 > a13"
    """
    grid, keywords = _grid_text(text, domain.grid), domain.keywords()
    output, out = Output(destination, (*DOCUMENTS, "csv")), destination.out
    require_apart({"--checkpoint": running.checkpoint, "--out": out})
    deadline = Deadline(running.timeout)
    read = deadline.run(lambda: reading.read(grid, domain))

    from magic_algebra.puzzles import solving

    if limit is None and not show_all:
        limit = 1
    with running.watched(deadline) as effort:
        solution = solving.solve(
            read,
            domain.kinds,
            line_sum=domain.line_sum,
            ask=ask or (),
            numbers=domain.numbers,
            normal=keywords["normal"],
            integers=domain.integers,
            positive=domain.positive,
            distinct=domain.distinct,
            nonnegative=domain.nonnegative,
            repeats=domain.repeats,
            modulus=domain.modulus,
            where=keywords["where"],
            product=product,
            limit=limit,
            count=count,
            hint=hint,
            effort=effort,
            method=method,
        )

    # JSON has a status for every outcome, and a program must not find an old answer there.
    if out and not solution.solutions and (output.form != "json" or is_same_file(grid, out)):
        output.spare_file("There is no completed grid to write")
    if output.form == "csv":
        _write_csv(output, solution)
    else:
        output.show(solution)
    return _exit_code(solution, wants_all=limit is None, wants_count=count, wants_hint=hint)
