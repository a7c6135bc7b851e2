"""``discover``."""

from typing import Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.domain import DomainFlags
from magic_algebra.cli.files import require_apart
from magic_algebra.cli.output import Output, OutputFlags


def discover(
    *,
    size: Annotated[
        int | None, Option("--size", metavar="K", help="Find the minimal relations among at most K cells.")
    ] = None,
    patterns: Annotated[bool, Option("--patterns", help="Find the sets of n cells that always add up to S.")] = False,
    certificates: Annotated[bool, Option("--certificates", help="Give the proof of each.")] = False,
    domain: DomainFlags,
    limit: o.Limit = None,
    timeout: o.Timeout = None,
    destination: OutputFlags,
) -> int:
    """Find the lemmas that hold for a size and kind.

    The domain flags narrow the bodies down, so that more holds for them.

    \b
    Examples:
      magic-algebra discover --size 3 --certificates
      magic-algebra discover --patterns --order 4
      magic-algebra discover --size 2 --normal
    """
    from magic_algebra.claims import discovery

    output = Output(destination)
    require_apart({"--grid": domain.grid, "--out": destination.out})
    found = discovery.discover(
        *domain.given_sizes(),
        domain.kinds,
        size=size,
        patterns=patterns,
        certificates=certificates,
        timeout=timeout,
        **domain.keywords(),
    )
    output.show(found, limit=limit)
    if found.reason:
        return 1
    return 0 if found.complete else 3
