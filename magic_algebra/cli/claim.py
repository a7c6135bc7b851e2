"""``claim``."""

from typing import Annotated

from typer import Argument, Option

from magic_algebra.cli import options as o
from magic_algebra.cli.formats import DOCUMENTS
from magic_algebra.cli.output import Output
from magic_algebra.core.errors import InputError


def claim(
    text: Annotated[str | None, Argument(metavar="TEXT", help="A statement, or the name of one.")] = None,
    over: Annotated[
        str | None, Option("--over", metavar="DOMAIN", help="space (all real bodies), normal or jumps.")
    ] = None,
    show_list: Annotated[bool, Option("--list", help="List the named claims and the language.")] = False,
    order: o.Orders = None,
    dim: o.Dims = None,
    kind: o.Kind = None,
    timeout: o.Timeout = None,
    as_json: o.Json = False,
    form: o.Format = None,
    out: o.Out = None,
) -> int:
    """Prove a statement, or find a counterexample.

    \b
    Examples:
      magic-algebra claim "highest number point-symmetric to 1"
      magic-algebra claim "corners = S" --order 3..8
      magic-algebra claim "a11 != 1" --over normal
    """
    from magic_algebra.claims import deciding
    from magic_algebra.views import claims as view

    output = Output(as_json, form, out, DOCUMENTS if show_list else (*DOCUMENTS, "lean"))
    if show_list:
        output.show(view.language_document, view.language_json)
        return 0
    if text is None:
        raise InputError('give a claim, such as "a11 + a33 = 2a22", or --list to see the named ones')
    seconds = deciding.DEFAULT_TIMEOUT if timeout is None else timeout
    verdict = deciding.claim(
        text, o.span(order, "--order"), o.span(dim, "--dim"), kind or (), over=over, timeout=seconds
    )

    def lean() -> list[str]:
        from magic_algebra.views.lean import lean_verdict

        return [lean_verdict(verdict)]

    output.show(lambda: view.verdict_document(verdict), lambda: view.verdict_json(verdict), lean=lean)
    return {"proved": 0, "refuted": 1}.get(verdict.verdict, 3)
