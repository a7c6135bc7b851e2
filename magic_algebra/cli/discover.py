"""``discover``."""

from typing import Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.domain import SpaceFlags
from magic_algebra.cli.output import Output, OutputFlags


def discover(
    *,
    size: Annotated[
        int | None, Option("--size", metavar="K", help="Find the minimal relations among at most K cells.")
    ] = None,
    patterns: Annotated[bool, Option("--patterns", help="Find the sets of n cells that always add up to S.")] = False,
    certificates: Annotated[bool, Option("--certificates", help="Give the proof of each.")] = False,
    domain: SpaceFlags,
    limit: o.Limit = None,
    destination: OutputFlags,
) -> int:
    """Find the lemmas that hold for a size and kind.

    \b
    Examples:
      magic-algebra discover --size 3 --certificates
      magic-algebra discover --patterns --order 4
    """
    from magic_algebra.claims import discovery

    output = Output(destination)
    found = discovery.discover(
        domain.read_order(), domain.read_dim(), domain.kinds, size=size, patterns=patterns, certificates=certificates
    )
    output.show(found, limit=limit)
    return 0
