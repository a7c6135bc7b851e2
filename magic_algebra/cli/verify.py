"""``verify``."""

from typing import Annotated

from typer import Argument

from magic_algebra.cli import options as o
from magic_algebra.cli.files import require_apart
from magic_algebra.cli.output import Output, OutputFlags


def verify(
    file: Annotated[str, Argument(metavar="FILE", help="JSON from claim, prove or discover; - for standard input.")],
    *,
    timeout: o.Timeout = None,
    destination: OutputFlags,
) -> int:
    """Re-check a saved claim, or saved certificates.

    \b
    Example:
      magic-algebra claim "corners = S" --order 4 --out corners.json
      magic-algebra verify corners.json
    """
    from magic_algebra.saved import verifying

    output = Output(destination)
    require_apart({"the input": file, "--out": destination.out})
    result = verifying.verify(file, timeout=timeout)
    output.show(result)
    if not result.sound:
        return 1
    return 3 if result.claim_gap else 0
