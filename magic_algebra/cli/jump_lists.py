"""``jumps list``."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Annotated, TypedDict, TypeVar

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.console import tell
from magic_algebra.cli.domain import JumpFlags
from magic_algebra.cli.jumps import Notation
from magic_algebra.cli.output import Output, OutputFlags
from magic_algebra.cli.streams import write_list
from magic_algebra.core.kinds import read_kinds, rules_of
from magic_algebra.core.shapes import Shape

Item = TypeVar("Item")


class _Filters(TypedDict):
    """The keywords of ``list_jumps``."""

    classes: bool
    first_move: str | None
    reach: int | None
    notation: str
    sample: int | None
    seed: int | None
    timeout: float | None


def _lines(found: Iterator[Item], limit: int | None, header: str, line: Callable[[Item], str]) -> Iterator[str]:
    rest = map(line, islice(found, limit))
    if (first := next(rest, None)) is not None:
        yield header + first
        yield from rest


def listing(
    *,
    domain: JumpFlags,
    classes: Annotated[bool, Option("--classes", help="One of each set of mirror images.")] = False,
    first_move: Annotated[
        str | None, Option("--first-move", metavar="V", help="Only those that begin with this move.")
    ] = None,
    reach: Annotated[int | None, Option("--reach", metavar="K", help="No component beyond K, in the notation.")] = None,
    notation: Notation = "step",
    sample: Annotated[
        int | None, Option("--sample", metavar="K", help="K different ones, uniformly at random.")
    ] = None,
    seed: o.Seed = None,
    limit: o.Limit = None,
    timeout: o.Timeout = None,
    destination: OutputFlags,
) -> int:
    """List the valid jump combinations.

    With --order odd or any, and a --reach, it lists whole-number moves with the orders at which they work.

    \b
    Examples:
      magic-algebra jumps list --order 5 --first-move -1,1
      magic-algebra jumps list --dim 4 --classes --limit 5
      magic-algebra jumps list --order odd --dim 3 --reach 1
    """
    from magic_algebra.formats.numbers import read_vector
    from magic_algebra.jumps.criterion import why_no_jumps
    from magic_algebra.jumps.listing import list_jumps
    from magic_algebra.jumps.whole_lists import why_no_whole_moves
    from magic_algebra.jumps.whole_moves import orders_named, read_kinds_at_any_order
    from magic_algebra.views.jump_lists import combination_writer, whole_combination_writer
    from magic_algebra.views.notices import no_combinations_text, no_whole_moves_text
    from magic_algebra.views.wording.jumps import same_moves_text

    output = Output(destination, ("text", "json", "csv"))
    orders = orders_named(domain.order)
    usual_dim = 2 if first_move is None else len(read_vector(first_move))
    dim = domain.read_dim(usual_dim)
    filters: _Filters = {
        "classes": classes,
        "first_move": first_move,
        "reach": reach,
        "notation": notation,
        "sample": sample,
        "seed": seed,
        "timeout": timeout,
    }
    if orders is None:
        shape = Shape(domain.read_order(), dim)
        found = list_jumps(shape.order, dim, domain.kinds, **filters)
        if first_move is not None and (same := same_moves_text([read_vector(first_move)], shape.order)):
            tell(same)
        obstacle = why_no_jumps(shape, rules_of(read_kinds(domain.kinds, shape)))
        lines = _lines(found, limit, *combination_writer(output.form, shape))
        return write_list(output, lines, partial(no_combinations_text, obstacle))

    whole = list_jumps(orders, dim, domain.kinds, **filters)
    lines = _lines(whole, limit, *whole_combination_writer(output.form, dim, reach or 0))
    if 0 in (limit, sample):
        return write_list(output, lines, partial(no_combinations_text, None))
    obstacle = why_no_whole_moves(orders, dim, rules_of(read_kinds_at_any_order(domain.kinds, dim)))
    return write_list(output, lines, partial(no_whole_moves_text, orders, reach or 0, obstacle, first_move is not None))
