"""``jumps count``."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.files import require_apart
from magic_algebra.cli.formats import DOCUMENTS
from magic_algebra.cli.output import Output
from magic_algebra.cli.progress import clear_progress, watched_effort
from magic_algebra.core.errors import InputError

if TYPE_CHECKING:
    from magic_algebra.core.shapes import Shape
    from magic_algebra.jumps.census import Census

_MOMENT, _FEW_SECONDS = 0.1, 3


def _live_table(output: Output, shapes: Sequence[Shape], rows: Iterable[Census]) -> Iterator[str]:
    """Each row as it finishes, in columns that are as wide as the largest count could need."""
    from rich.text import Text

    from magic_algebra.views.jumps import CENSUS_HEADER, census_notes, census_row
    from magic_algebra.views.terminal import table_row

    screen, finished = output.screen, []
    digits = [max(len(f"{s.order ** min(s.dim * (s.dim + extra), 99):,}") for s in shapes) for extra in (0, 1, 1)]
    widths = [
        max(len(name), size) for name, size in zip(CENSUS_HEADER, [len(str(shapes[-1].order)), 3, *digits], strict=True)
    ]
    fits = sum(widths) + 2 * len(widths) - 2 <= screen.width
    yield from output.styled([Text(table_row(CENSUS_HEADER, widths, ()), "bold")] * fits)
    for row in rows:
        finished.append(row)
        clear_progress()
        cells = census_row(row)
        yield from output.styled([Text(table_row(cells, widths, ()))] if fits else screen.record(CENSUS_HEADER, cells))
        yield ""
    if notes := list(screen.lines(census_notes(finished))):
        yield from output.styled([Text(), *notes])


def count(
    order: o.Orders = None,
    dim: o.Dims = None,
    kind: o.Kind = None,
    formula: Annotated[bool, Option("--formula", help="Give the closed form in a prime order p.")] = False,
    timeout: o.Timeout = None,
    force: o.Force = False,
    jobs: o.Jobs = None,
    checkpoint: o.Checkpoint = None,
    scheduler: o.Scheduler = None,
    as_json: o.Json = False,
    form: o.Format = None,
    out: o.Out = None,
) -> int:
    """Count combinations, bodies and classes, exactly.

    A body is a combination with a start that works; classes are bodies up to rotation and reflection.
    With no --order, the table runs from 3 to 15 and skips what would take long.

    \b
    Examples:
      magic-algebra jumps count --dim 3
      magic-algebra jumps count --order 3 --dim 2..8 --format csv
    """
    from magic_algebra.core.clock import Deadline
    from magic_algebra.core.kinds import read_kinds
    from magic_algebra.core.shapes import shapes_in
    from magic_algebra.jumps.census import USUAL_ORDERS, census_seconds, jump_formula, tabulate_jumps
    from magic_algebra.views import jumps as view

    output = Output(as_json, form, out, DOCUMENTS if formula else (*DOCUMENTS, "csv"))
    require_apart({"--checkpoint": checkpoint, "--out": out})
    orders, dims = o.span(order, "--order") or USUAL_ORDERS, o.span(dim, "--dim") or [2]
    if formula and len(dims) > 1:
        raise InputError("--formula takes one dimension, 2 or 3")
    deadline = Deadline(timeout)
    closed = deadline.run(lambda: jump_formula(dims[0], kind or ())) if formula else None
    finished: list[Census] = []
    with watched_effort(jobs, checkpoint, scheduler, deadline.timeout, force) as effort:
        table = tabulate_jumps(
            orders, dims, kind or (), skip_after=None if order or force else _FEW_SECONDS, effort=effort
        )

        def rows() -> Iterator[Census]:
            for row in table:
                finished.append(row)
                yield row

        def csv() -> Iterator[str]:
            yield ",".join(view.CENSUS_HEADER) + "\n"
            for row in rows():
                yield from (",".join(view.census_row(row, grouping="")) + "\n", "")

        if closed:
            output.show(
                lambda: view.formula_document(closed) + (view.census_document(list(rows())) if order else []),
                lambda: view.census_json(list(rows())) | view.formula_json(closed),
            )
        else:
            shapes = shapes_in(orders, dims)
            estimates = (census_seconds(shape, read_kinds(kind or (), shape)) for shape in shapes)
            slow = timeout is not None or any(seconds > _MOMENT for seconds in estimates)
            live = {"text": lambda: _live_table(output, shapes, rows())} if slow else {}
            output.show(
                lambda: view.census_document(list(rows())), lambda: view.census_json(list(rows())), csv=csv, **live
            )
    return 3 if any(row.timed_out for row in finished) else 0
