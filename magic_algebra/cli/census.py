"""``jumps count``."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Option

from magic_algebra.cli.domain import RangedDomainFlags
from magic_algebra.cli.effort import EffortFlags, clear_progress
from magic_algebra.cli.files import require_apart
from magic_algebra.cli.formats import DOCUMENTS
from magic_algebra.cli.groups import Only
from magic_algebra.cli.output import Output, OutputFlags
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import InputError
from magic_algebra.core.kinds import read_kinds
from magic_algebra.core.shapes import Shape, shapes_in

if TYPE_CHECKING:
    from magic_algebra.jumps.census import Census, JumpFormula

_MOMENT, _FEW_SECONDS = 0.1, 3


def _is_slow(shapes: Sequence[Shape], kinds: Sequence[str]) -> bool:
    from magic_algebra.jumps.census import census_seconds

    return any(census_seconds(shape, read_kinds(kinds, shape)) > _MOMENT for shape in shapes)


def _live_widths(header: Sequence[str], shapes: Sequence[Shape]) -> list[int]:
    """Columns as wide as the largest counts could need: there are n^(d*d) combinations, each with n^d starts."""

    def room(exponent: Callable[[int], int]) -> int:
        return max(len(f"{shape.order ** min(exponent(shape.dim), 99):,}") for shape in shapes)

    combinations, bodies = room(lambda d: d * d), room(lambda d: d * d + d)
    needed = [len(str(shapes[-1].order)), len(str(limits.DIMENSION.most)), combinations, bodies, bodies]
    return [max(len(name), width) for name, width in zip(header, needed, strict=True)]


def _live_table(output: Output, shapes: Sequence[Shape], rows: Iterable[Census]) -> Iterator[str]:
    """Each row as it finishes, then the notes."""
    from rich.text import Text

    from magic_algebra.views.census import CENSUS_HEADER, census_notes, census_row
    from magic_algebra.views.terminal import table_row

    screen, widths = output.screen, _live_widths(CENSUS_HEADER, shapes)
    header = table_row(CENSUS_HEADER, widths, ())
    fits = len(header) <= screen.width
    if fits:
        yield from output.styled([Text(header, "bold")])
    finished = []
    for row in rows:
        finished.append(row)
        clear_progress()
        cells = census_row(row)
        yield from output.styled([Text(table_row(cells, widths, ()))] if fits else screen.record(CENSUS_HEADER, cells))
        yield ""
    if notes := list(screen.lines(census_notes(finished))):
        yield from output.styled([Text(), *notes])


def _live_csv(rows: Iterable[Census]) -> Iterator[str]:
    from magic_algebra.views.census import CENSUS_HEADER, census_row

    yield ",".join(CENSUS_HEADER) + "\n"
    for row in rows:
        yield ",".join(census_row(row, grouping="")) + "\n"
        yield ""


def _show_formula(output: Output, formula: JumpFormula, rows: Iterable[Census], with_table: bool) -> None:
    """The JSON always has the rows; a document has them on request."""
    from magic_algebra.views.census import CensusTable
    from magic_algebra.views.notices import Notice
    from magic_algebra.views.results import document_of, json_of

    if with_table or output.form == "json":
        table = CensusTable(rows)
        output.show(Notice(document_of(formula) + document_of(table), json_of(table) | json_of(formula)))
    else:
        output.show(formula)


def _show_table(
    output: Output, shapes: Sequence[Shape], kinds: Sequence[str], rows: Iterable[Census], may_time_out: bool
) -> None:
    from magic_algebra.views.census import CensusTable

    is_slow = may_time_out or _is_slow(shapes, kinds)
    if output.form == "csv":
        output.write(_live_csv(rows))
    elif output.form == "text" and is_slow:
        output.write(_live_table(output, shapes, rows))
    else:
        output.show(CensusTable(rows))


def _recorded(rows: Iterable[Census], record: list[Census]) -> Iterator[Census]:
    for row in rows:
        record.append(row)
        yield row


def count(
    *,
    domain: Annotated[RangedDomainFlags, Only("order", "dim", "kind")],
    formula: Annotated[bool, Option("--formula", help="Give the closed form in a prime order p.")] = False,
    running: EffortFlags,
    destination: OutputFlags,
) -> int:
    """Count combinations, bodies and classes, exactly.

    A body is a combination with a start that works; classes are bodies up to rotation and reflection.
    With no --order, the table runs from 3 to 15 and skips what would take long.

    \b
    Examples:
      magic-algebra jumps count --dim 3
      magic-algebra jumps count --order 3 --dim 2..8 --format csv
    """
    from magic_algebra.jumps.census import USUAL_ORDERS, jump_formula, tabulate_jumps
    from magic_algebra.jumps.whole_moves import orders_named

    if word := orders_named(domain.order):
        raise InputError(
            f"jumps count needs one order or a range, such as --order 3..15. --formula serves all prime orders, "
            f"and jumps list --order {word} --reach 1 lists the short jumps"
        )
    output = Output(destination, DOCUMENTS if formula else (*DOCUMENTS, "csv"))
    require_apart({"--checkpoint": running.checkpoint, "--out": destination.out})
    orders = domain.read_orders() or USUAL_ORDERS
    dims = domain.read_dims() or [2]
    if formula and len(dims) > 1:
        raise InputError("--formula takes one dimension, 2 or 3")
    deadline = Deadline(running.timeout)
    closed = deadline.run(lambda: jump_formula(dims[0], domain.kinds)) if formula else None
    skip_after = None if domain.order or running.force else _FEW_SECONDS
    finished: list[Census] = []
    with running.watched(deadline) as effort:
        rows = _recorded(tabulate_jumps(orders, dims, domain.kinds, skip_after=skip_after, effort=effort), finished)
        if closed:
            _show_formula(output, closed, rows, with_table=bool(domain.order))
        else:
            _show_table(output, shapes_in(orders, dims), domain.kinds, rows, may_time_out=running.timeout is not None)
    return 3 if any(row.timed_out for row in finished) else 0
