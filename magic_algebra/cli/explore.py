"""``explore``."""

from typing import Annotated

from typer import Option

from magic_algebra.cli.console import reads_a_terminal
from magic_algebra.cli.domain import OpenDomainFlags


def explore(
    *,
    domain: OpenDomainFlags,
    echo: Annotated[bool, Option("--echo", help="Write each line of a script before its answer.")] = False,
) -> int:
    """Stay at a prompt, and type commands or claims.

    The flags choose the domain to start with. Without a terminal, the lines come from standard input.

    \b
    Examples:
      magic-algebra explore
      magic-algebra explore --order 4 --normal
      magic-algebra explore --echo < lesson.txt
    """
    from magic_algebra.cli.explorer.script import run_script
    from magic_algebra.cli.explorer.session import Session

    with Session(domain) as session:
        if not reads_a_terminal():
            return run_script(session, echo)
        from magic_algebra.cli.explorer.prompt import converse

        return converse(session)
