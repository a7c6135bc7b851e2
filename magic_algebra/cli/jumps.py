"""``jumps check``, ``jumps locate`` and ``jumps list``."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.domain import DomainFlags, ShapeFlags, SpaceFlags
from magic_algebra.cli.output import Output, OutputFlags
from magic_algebra.cli.streams import write_list
from magic_algebra.core.errors import InputError
from magic_algebra.core.kinds import read_kinds, rules_of
from magic_algebra.core.shapes import Cell, Shape

if TYPE_CHECKING:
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


@dataclass(frozen=True)
class RecipeFlags:
    """Moves, spelled out or by name, and where they start."""

    vectors: Vectors = None
    name: Named = None
    notation: Notation = "step"
    start: Start = None

    def read(self, domain: DomainFlags) -> tuple[Moves, Cell | None]:
        """The moves, and the start that was given or that goes with their name."""
        from magic_algebra.jumps.named import named_moves
        from magic_algebra.jumps.recipes import read_moves, require_notation

        require_notation(self.notation)
        order, dim = domain.read_order(), domain.dim
        if self.vectors is not None and self.name is None:
            moves, usual_start = read_moves(self.vectors, order, self.notation), None
        elif self.name is not None and self.vectors is None:
            moves, usual_start = named_moves(self.name, order, None if dim is None else domain.read_dim())
        else:
            raise InputError('give either --moves, such as "-1,1; 1,0", or --recipe, such as siamese')
        if domain.read_dim(moves.shape.dim) != moves.shape.dim:
            raise InputError(
                f"--dim {dim} needs {dim} vectors of {dim} components, but these moves have dimension {moves.shape.dim}"
            )
        return moves, usual_start if self.start is None else _cell(self.start)


def check(
    *,
    recipe: RecipeFlags,
    steps: Annotated[bool, Option("--steps", help="Show the fill, jump by jump.")] = False,
    domain: SpaceFlags,
    destination: OutputFlags,
) -> int:
    """Do these jumps give a magic body, and from where?

    \b
    Examples:
      magic-algebra jumps check --order 5 --moves "-1,1; 1,0"
      magic-algebra jumps check --recipe knight --order 5 --steps
    """
    from magic_algebra.jumps.checking import check_jumps

    output = Output(destination)
    moves, start = recipe.read(domain)
    result = check_jumps(moves, start, domain.kinds)
    output.show(result, steps=steps)
    if not result.valid or result.magic is False:
        return 1
    return 3 if result.start and result.magic is None else 0


def locate(
    *,
    recipe: RecipeFlags,
    value: Annotated[str | None, Option("--value", metavar="K", help="Find the cell of this number.")] = None,
    at: Annotated[str | None, Option("--at", metavar="CELL", help="Find the number in this cell.")] = None,
    domain: ShapeFlags,
    destination: OutputFlags,
) -> int:
    """Map a number to its cell, or back, at any size.

    \b
    Example:
      magic-algebra jumps locate --recipe siamese --order 10^9+1 --value 2026
    """
    from magic_algebra.jumps.checking import check_jumps
    from magic_algebra.jumps.recipes import Recipe
    from magic_algebra.views.notices import location_notice, no_location_notice

    output = Output(destination)
    moves, start = recipe.read(domain)
    if start is None or (value is None) == (at is None):
        raise InputError("give --start CELL, and either --value K or --at CELL")
    if moves.digit_rows is None:
        output.show(no_location_notice(check_jumps(moves, start).reason))
        return 1
    walk = Recipe(moves, start)
    number = walk.value_at(_cell(at)) if at is not None else o.whole(value, "--value", 1)
    output.show(location_notice(number, walk.cell_of(number)))
    return 0


def listing(
    *,
    domain: SpaceFlags,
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

    \b
    Examples:
      magic-algebra jumps list --order 5 --first-move -1,1
      magic-algebra jumps list --dim 4 --classes --limit 5
    """
    from magic_algebra.formats.numbers import read_vector
    from magic_algebra.jumps.criterion import why_no_jumps
    from magic_algebra.jumps.listing import list_jumps
    from magic_algebra.views.jumps import combination_writer
    from magic_algebra.views.notices import no_combinations_text

    output = Output(destination, ("text", "json", "csv"))
    order = domain.read_order()
    usual_dim = 2 if first_move is None else len(read_vector(first_move))
    shape = Shape(order, domain.read_dim(usual_dim))
    found = list_jumps(
        shape.order,
        shape.dim,
        domain.kinds,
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
        if (first := next(rest, None)) is not None:
            yield header + first
            yield from rest

    def if_empty() -> str:
        return no_combinations_text(why_no_jumps(shape, rules_of(read_kinds(domain.kinds, shape))))

    return write_list(output, lines(), if_empty)
