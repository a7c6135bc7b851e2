"""``solve``."""

from typing import Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.console import tell
from magic_algebra.cli.files import is_same_file, require_apart
from magic_algebra.cli.formats import DOCUMENTS
from magic_algebra.cli.output import Output
from magic_algebra.cli.progress import watched_effort
from magic_algebra.core.clock import Deadline


def solve(
    grid: o.GridText,
    line_sum: o.Sum = None,
    ask: Annotated[
        list[str] | None, Option("--ask", metavar="EXPR", help="Ask for an expression, such as x+y. Repeatable.")
    ] = None,
    numbers: o.Numbers = None,
    normal: Annotated[bool, Option("--normal", help="Use each of 1..n^d once.")] = False,
    integers: Annotated[bool, Option("--integers", help="Whole numbers only.")] = False,
    positive: Annotated[bool, Option("--positive", help="Numbers above 0 only.")] = False,
    distinct: Annotated[bool, Option("--distinct", help="No number twice.")] = False,
    product: Annotated[bool, Option("--product", help="Lines have one product, not one sum.")] = False,
    show_all: Annotated[bool, Option("--all", help="Show all solutions.")] = False,
    count: Annotated[bool, Option("--count", help="Count the solutions.")] = False,
    hint: Annotated[bool, Option("--hint", help="Give the next step only.")] = False,
    kind: o.Kind = None,
    order: o.Order = None,
    dim: o.Dim = None,
    limit: o.Limit = None,
    timeout: o.Timeout = None,
    force: o.Force = False,
    jobs: o.Jobs = None,
    checkpoint: o.Checkpoint = None,
    scheduler: o.Scheduler = None,
    delimiter: o.Delimiter = None,
    decimal: o.Decimal = None,
    header: o.Header = None,
    blank: o.Blank = None,
    as_json: o.Json = False,
    form: o.Format = None,
    out: o.Out = None,
) -> int:
    """Complete a grid, and show the steps.

    Write * for a blank and ? for the cell that you ask about. Cells may hold letters.

    \b
    Examples:
      magic-algebra solve "? * *; * * 47; * 63 *"
      magic-algebra solve "2x 3 2; * * -3; 0 x *" --ask x
      magic-algebra solve "? * *; * * *; * * 14" --numbers 7..15
    """
    output = Output(as_json, form, out, (*DOCUMENTS, "csv"))
    require_apart({"--checkpoint": checkpoint, "--out": out})
    deadline = Deadline(timeout)
    read = deadline.run(lambda: o.grid_from(grid, order, dim, delimiter, decimal, header, blank))

    from magic_algebra.puzzles import solving
    from magic_algebra.views.puzzles import solution_document, solution_json

    with watched_effort(jobs, checkpoint, scheduler, deadline.timeout, force) as effort:
        solution = solving.solve(
            read,
            kind or (),
            line_sum=line_sum,
            ask=ask or (),
            numbers=numbers,
            normal=normal,
            integers=integers,
            positive=positive,
            distinct=distinct,
            product=product,
            limit=limit if show_all or limit is not None else 1,
            count=count,
            hint=hint,
            effort=effort,
        )

    # JSON has a status for every outcome, and a program must not find an old answer there.
    if out and not solution.solutions and (output.form != "json" or is_same_file(grid, out)):
        output.spare_file("There is no completed grid to write")

    def csv() -> list[str]:
        from magic_algebra.views.bodies import csv_lines

        if not solution.solutions and solution.reason:
            tell(solution.reason)
        return ["\n".join("".join(csv_lines(body, solution.grid.decimals)) for body in solution.solutions)]

    output.show(lambda: solution_document(solution), lambda: solution_json(solution), csv=csv)
    cut_short = show_all and limit is None and len(solution.solutions) != solution.count
    unfinished = solution.status == "several" and (cut_short or (count and solution.count is None))
    return 1 if solution.status == "none" else 3 if solution.status == "undecided" or (unfinished and not hint) else 0
