"""``jumps check`` and ``jumps locate``."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.domain import DomainFlags, JumpFlags, ShapeFlags
from magic_algebra.cli.files import require_apart, write_bytes
from magic_algebra.cli.output import Output, OutputFlags
from magic_algebra.core.errors import InputError
from magic_algebra.core.shapes import Cell

if TYPE_CHECKING:
    from magic_algebra.jumps.checking import JumpCheck
    from magic_algebra.jumps.recipes import Moves

Vectors = Annotated[
    str | None, Option("--moves", metavar="V", help='The move and breakmoves, as (..., row, column): "-1,1; 1,0".')
]
Named = Annotated[str | None, Option("--recipe", metavar="NAME", help="siamese, bachet, knight, cube or universal.")]
Notation = Annotated[
    str,
    Option(
        "--notation",
        metavar="step|block",
        help="Measure a breakmove from the last number (step, the default), or from the block's first.",
    ),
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
        from magic_algebra.jumps.recipes import read_combination, read_moves, require_notation

        require_notation(self.notation)
        order, dim = domain.read_order(), None if domain.dim is None else domain.read_dim()
        if self.vectors is not None and self.name is None:
            moves, usual_start = (
                read_moves(read_combination(self.vectors, self.notation, dim), order, self.notation),
                None,
            )
        elif self.name is not None and self.vectors is None:
            moves, usual_start = named_moves(self.name, order, dim)
        else:
            raise InputError('give either --moves, such as "-1,1; 1,0", or --recipe, such as siamese')
        return moves, usual_start if self.start is None else _cell(self.start)


def _check_all_orders(recipe: RecipeFlags, domain: DomainFlags, output: Output) -> int:
    from magic_algebra.jumps.any_order import jump_orders

    result = jump_orders(
        recipe.vectors,
        domain.kinds,
        recipe=recipe.name,
        dim=None if domain.dim is None else domain.read_dim(),
        order=str(domain.order),
        notation=recipe.notation,
    )
    output.show(result)
    return 0 if result.valid else 1


def _draw(result: JumpCheck, path: Path) -> None:
    from magic_algebra.views.pictures import require_picture, walk_picture

    form = require_picture(path, result.moves.shape)
    write_bytes(path, walk_picture(result.moves, result.shown_start, form))


def check(
    *,
    recipe: RecipeFlags,
    steps: Annotated[bool, Option("--steps", help="Show the fill, run by run.")] = False,
    plot: o.Plot = None,
    domain: JumpFlags,
    destination: OutputFlags,
) -> int:
    """Do these jumps give a magic body? At which orders, and from where?

    \b
    Examples:
      magic-algebra jumps check --order 5 --moves "-1,1; 1,0"
      magic-algebra jumps check --recipe knight --order any
      magic-algebra jumps check --recipe siamese --order 5 --steps
    """
    from magic_algebra.jumps.checking import check_jumps
    from magic_algebra.jumps.whole_moves import orders_named, require_one_order

    output = Output(destination)
    require_apart({"--plot": plot, "--out": destination.out})
    for flag, is_given in (("--start", recipe.start is not None), ("--steps", steps), ("--plot", plot is not None)):
        if is_given:
            require_one_order(domain.order, flag)
    if orders_named(domain.order):
        return _check_all_orders(recipe, domain, output)
    moves, start = recipe.read(domain)
    result = check_jumps(moves, start, domain.kinds)
    if plot:
        _draw(result, plot)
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
    from magic_algebra.jumps.whole_moves import require_one_order
    from magic_algebra.views.notices import location_notice, no_location_notice

    output = Output(destination)
    require_one_order(domain.order, "jumps locate")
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
