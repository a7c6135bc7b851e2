"""``puzzle``."""

from typing import Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.domain import OrderFlag
from magic_algebra.cli.output import Output, OutputFlags

_LEVELS = "1 line sums; 2 S = 3M; 3 Lemmas 2 and 3; 4 elimination."


def puzzle(
    *,
    level: Annotated[int, Option("--level", metavar="L", help=_LEVELS)] = 1,
    domain: OrderFlag,
    limit: o.Limit = None,
    seed: o.Seed = None,
    destination: OutputFlags,
) -> int:
    """Set puzzles, as a worksheet with an answer key.

    \b
    Example:
      magic-algebra puzzle --level 2 --limit 6 --seed 1 --out worksheet.tex
    """
    from magic_algebra.puzzles.setting import Exercise, make_puzzles
    from magic_algebra.views.results import Several

    output = Output(destination)
    exercises = make_puzzles(1 if limit is None else limit, level, domain.read_order(), seed=seed)
    output.show(Several(Exercise, exercises))
    return 0
