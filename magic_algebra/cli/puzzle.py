"""``puzzle``."""

from pathlib import Path
from typing import Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.choices import ChoiceFlags
from magic_algebra.cli.files import require_apart
from magic_algebra.cli.output import Output, OutputFlags
from magic_algebra.core.errors import InputError

_KEY = "Write the answer key to this file, and not under the puzzles; its ending picks the format."


def _is_file(path: Path | None) -> bool:
    return path is not None and path != Path("-")


def _key_output(key: Path, out: Path | None) -> Output:
    """Where the key goes. It is refused now if it could not be written, or would take the place of the sheet."""
    if not _is_file(key) and not _is_file(out):
        raise InputError("the sheet and the key would both go to standard output. Name a file for --key or --out")
    sheet = {"--out": out} if _is_file(out) else {"standard output": "/dev/stdout"}
    require_apart({**sheet, "--key": key})
    try:
        return Output(OutputFlags(out=key))
    except InputError as error:
        raise InputError(f"for --key, as for --out: {error}") from None


def puzzle(
    *,
    flags: ChoiceFlags,
    limit: Annotated[
        int | None, Option("--limit", metavar="K", min=0, help="So many puzzles. Default: one for each level.")
    ] = None,
    seed: o.Seed = None,
    destination: OutputFlags,
    key: Annotated[Path | None, Option("--key", metavar="FILE", help=_KEY)] = None,
) -> int:
    """Set puzzles, as a worksheet with an answer key.

    \b
    Example:
      magic-algebra puzzle --level 1..3 --numbers 1..20 --limit 12 --seed 1
    """
    from magic_algebra.puzzles.setting import Worksheet, exercises
    from magic_algebra.puzzles.sheets.choices import LEVELS, spread

    output = Output(destination)
    key_output = None if key is None else _key_output(key, destination.out)
    choices = flags.read(hardest=max(LEVELS))
    levels = spread(choices.levels, len(choices.levels) if limit is None else limit)
    puzzles = Worksheet(exercises(choices, levels, seed))
    if key_output:
        key_output.show(puzzles, part="key")
    is_for_a_program = output.form == "json" and not _is_file(destination.out)
    part = "sheet" if key_output and not is_for_a_program else "both"
    output.show(puzzles, part=part, paper=output.form != "text" or _is_file(destination.out))
    return 0
