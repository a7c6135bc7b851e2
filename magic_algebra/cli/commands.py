"""The table of commands, and the one parser that the shell and the explorer share."""

import sys
from collections.abc import Callable, Mapping
from typing import Annotated, TypeAlias, cast

import typer
from typer.core import TyperGroup
from typer.main import get_command

from magic_algebra.cli import (
    basis,
    build,
    census,
    check,
    claim,
    discover,
    jump_lists,
    jumps,
    play,
    prove,
    puzzle,
    solve,
    verify,
)
from magic_algebra.cli.enumerate import enumerate_bodies
from magic_algebra.cli.find import find
from magic_algebra.cli.groups import spread_groups
from magic_algebra.cli.help import CommandWithHeadings

__all__ = ["COMMANDS", "Commands", "command_line"]

Commands: TypeAlias = Mapping[str, Callable[..., int]]

TOUR = """\
magic-algebra: exact mathematics of magic squares, cubes and hypercubes

Read a checked proof       magic-algebra prove lemma-2
Complete a square          magic-algebra solve "? * *; * * 47; * 63 *"
See which jumps work       magic-algebra jumps list --dim 3 --classes
At which orders?           magic-algebra jumps check --recipe knight --order any
Test a claim               magic-algebra claim "corners = S" --order 3..6
Prove it for every order   magic-algebra claim "sum(a) = n*S" --order all
Find the best one          magic-algebra find --numbers primes:200 --minimize S
Count them                 magic-algebra enumerate --order 4 --count
Build one                  magic-algebra build --order 4 --dim 3
Ask what one is            magic-algebra check @durer
Set a worksheet            magic-algebra puzzle --level 1..3 --numbers 1..20
Play                       magic-algebra play
Stay in, and explore       magic-algebra explore

magic-algebra --help lists all commands, and each has its own --help.
"""

COMMANDS: Commands = {
    "prove": prove.prove,
    "basis": basis.basis,
    "solve": solve.solve,
    "claim": claim.claim,
    "find": find,
    "discover": discover.discover,
    "verify": verify.verify,
    "enumerate": enumerate_bodies,
    "build": build.build,
    "check": check.check,
    "puzzle": puzzle.puzzle,
    "play": play.play,
}
_JUMP_COMMANDS: Commands = {
    "check": jumps.check,
    "list": jump_lists.listing,
    "count": census.count,
    "locate": jumps.locate,
}


def command_line(commands: Commands) -> TyperGroup:
    """The parser for these commands and for ``jumps``."""
    app = typer.Typer(
        rich_markup_mode=None, pretty_exceptions_enable=False, context_settings={"help_option_names": ["--help", "-h"]}
    )

    @app.callback(invoke_without_command=True)
    def tour(
        context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False
    ) -> None:
        """Exact mathematics of magic squares, cubes and hypercubes.

        A body is a square, a cube or a hypercube. With no command, you get a short tour.

        \b
        Example:
          magic-algebra prove lemma-2
        """
        if version:
            from importlib.metadata import version as version_of

            sys.stdout.write(f"magic-algebra {version_of('magic-algebra')}\n")
        elif context.invoked_subcommand is None:
            sys.stdout.write(TOUR)

    group = typer.Typer(
        rich_markup_mode=None,
        help="Check, list and count jump combinations.\n\n\b\nExample:\n  magic-algebra jumps list --order 5 --classes",
    )
    for name, command in _JUMP_COMMANDS.items():
        group.command(name, cls=CommandWithHeadings)(spread_groups(command))
    for name, command in commands.items():
        app.command(name, cls=CommandWithHeadings)(spread_groups(command))
    app.add_typer(group, name="jumps")
    return cast("TyperGroup", get_command(app))
