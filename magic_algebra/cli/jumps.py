"""``jumps check``, ``jumps locate`` and ``jumps list``."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.output import Output
from magic_algebra.cli.streams import write_list
from magic_algebra.core.errors import InputError

if TYPE_CHECKING:
    from magic_algebra.core.shapes import Cell
    from magic_algebra.jumps.recipes import Moves

Vectors = Annotated[
    str | None, Option("--moves", metavar="V", help='The move and breakmoves, as (..., row, column): "-1,1; 1,0".')
]
Named = Annotated[str | None, Option("--recipe", metavar="NAME", help="siamese, bachet, knight, cube or universal.")]
Notation = Annotated[
    str, Option("--notation", metavar="step|block", help="Measure from the last number, or from the block's first.")
]
Start = Annotated[str | None, Option("--start", metavar="CELL", help="The cell of 1, counted from 1, such as 1,3.")]


def _cell(text: str) -> Cell:
    from magic_algebra.formats.numbers import read_vector

    return tuple(x - 1 for x in read_vector(text))


def _recipe(
    vectors: str | None, name: str | None, notation: str, start: str | None, order: str | None, dim: str | None
) -> tuple[Moves, Cell | None]:
    from magic_algebra.jumps.named import named_moves
    from magic_algebra.jumps.recipes import read_moves, require_notation

    require_notation(notation)
    n, usual = o.whole(order, "--order", 3), None
    if vectors is not None and name is None:
        moves = read_moves(vectors, n, notation)
    elif name is not None and vectors is None:
        moves, usual = named_moves(name, n, None if dim is None else o.whole(dim, "--dim", 2))
    else:
        raise InputError('give either --moves, such as "-1,1; 1,0", or --recipe, such as siamese')
    if o.whole(dim, "--dim", moves.shape.dim) != moves.shape.dim:
        raise InputError(
            f"--dim {dim} needs {dim} vectors of {dim} components, but these moves have dimension {moves.shape.dim}"
        )
    return moves, usual if start is None else _cell(start)


def check(
    moves: Vectors = None,
    recipe: Named = None,
    notation: Notation = "step",
    start: Start = None,
    steps: Annotated[bool, Option("--steps", help="Show the fill, jump by jump.")] = False,
    order: o.Order = None,
    dim: o.Dim = None,
    kind: o.Kind = None,
    as_json: o.Json = False,
    form: o.Format = None,
    out: o.Out = None,
) -> int:
    """Do these jumps give a magic body, and from where?

    \b
    Examples:
      magic-algebra jumps check --order 5 --moves "-1,1; 1,0"
      magic-algebra jumps check --recipe knight --order 5 --steps
    """
    from magic_algebra.jumps.checking import check_jumps
    from magic_algebra.views.jumps import jump_check_document, jump_check_json

    output = Output(as_json, form, out)
    result = check_jumps(*_recipe(moves, recipe, notation, start, order, dim), kind or ())
    output.show(lambda: jump_check_document(result, steps), lambda: jump_check_json(result, steps))
    return 1 if not result.valid or result.magic is False else 3 if result.start and result.magic is None else 0


def locate(
    moves: Vectors = None,
    recipe: Named = None,
    notation: Notation = "step",
    start: Start = None,
    value: Annotated[str | None, Option("--value", metavar="K", help="Find the cell of this number.")] = None,
    at: Annotated[str | None, Option("--at", metavar="CELL", help="Find the number in this cell.")] = None,
    order: o.Order = None,
    dim: o.Dim = None,
    as_json: o.Json = False,
    form: o.Format = None,
    out: o.Out = None,
) -> int:
    """Map a number to its cell, or back, at any size.

    \b
    Example:
      magic-algebra jumps locate --recipe siamese --order 10^9+1 --value 2026
    """
    from magic_algebra.core.shapes import place
    from magic_algebra.jumps.checking import check_jumps
    from magic_algebra.jumps.recipes import Recipe
    from magic_algebra.views.documents import Paragraph, place_json

    output = Output(as_json, form, out)
    combination, first = _recipe(moves, recipe, notation, start, order, dim)
    if first is None or (value is None) == (at is None):
        raise InputError("give --start CELL, and either --value K or --at CELL")
    if combination.digit_rows is None:
        reason = check_jumps(combination, first).reason
        output.show(lambda: [Paragraph(reason, "no")], lambda: {"value": None, "cell": None, "reason": reason})
        return 1
    walk = Recipe(combination, first)
    number = walk.value_at(_cell(at)) if at is not None else o.whole(value, "--value", 1)
    cell = walk.cell_of(number)
    output.show(
        lambda: [Paragraph(f"{number} stands in cell {place(cell)}.")],
        lambda: {"value": str(number), "cell": place_json(cell)},
    )
    return 0


def listing(
    order: o.Order = None,
    dim: o.Dim = None,
    kind: o.Kind = None,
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
    as_json: o.Json = False,
    form: o.Format = None,
    out: o.Out = None,
) -> int:
    """List the valid jump combinations.

    \b
    Examples:
      magic-algebra jumps list --order 5 --first-move -1,1
      magic-algebra jumps list --dim 4 --classes --limit 5
    """
    from magic_algebra.core.kinds import read_kinds, rules_of
    from magic_algebra.core.shapes import Shape
    from magic_algebra.formats.numbers import read_vector
    from magic_algebra.jumps.criterion import why_no_jumps
    from magic_algebra.jumps.listing import list_jumps
    from magic_algebra.views.jumps import combination_writer

    output = Output(as_json, form, out, ("text", "json", "csv"))
    shape = Shape(
        o.whole(order, "--order", 3), o.whole(dim, "--dim", 2 if first_move is None else len(read_vector(first_move)))
    )
    found = list_jumps(
        shape.order,
        shape.dim,
        kind or (),
        classes=classes,
        first_move=first_move,
        reach=reach,
        notation=notation,
        sample=sample,
        seed=seed,
        timeout=timeout,
    )
    header, line = combination_writer(output.form, shape)

    def lines() -> Iterator[str]:
        rest = map(line, islice(found, limit))
        for first in islice(rest, 1):
            yield header + first
            yield from rest

    def if_empty() -> str:
        reason = why_no_jumps(shape, rules_of(read_kinds(kind or (), shape)))
        return f"No combination is valid here: {reason}." if reason else "No combination is listed."

    return write_list(output, lines(), if_empty)
