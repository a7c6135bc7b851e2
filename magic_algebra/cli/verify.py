"""``verify``."""

from typing import Annotated

from typer import Argument

from magic_algebra.cli import options as o
from magic_algebra.cli.files import require_apart
from magic_algebra.cli.output import Output


def verify(
    file: Annotated[str, Argument(metavar="FILE", help="JSON from claim, prove or discover; - for standard input.")],
    timeout: o.Timeout = None,
    as_json: o.Json = False,
    form: o.Format = None,
    out: o.Out = None,
) -> int:
    """Re-check a saved claim, or saved certificates.

    \b
    Example:
      magic-algebra claim "corners = S" --order 4 --out corners.json
      magic-algebra verify corners.json
    """
    from magic_algebra.claims import saved
    from magic_algebra.views.certificates import verification_document, verification_json

    output = Output(as_json, form, out)
    require_apart({"the input": file, "--out": out})
    result = saved.verify(file, timeout=timeout)
    output.show(lambda: verification_document(result), lambda: verification_json(result))
    return 1 if not result.sound else 3 if result.claim_gap else 0
