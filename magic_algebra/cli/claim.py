"""``claim``."""

from typing import Annotated

from typer import Argument, Option

from magic_algebra.cli import options as o
from magic_algebra.cli.domain import OpenDomainFlags
from magic_algebra.cli.formats import DOCUMENTS
from magic_algebra.cli.output import Output, OutputFlags
from magic_algebra.core.errors import InputError


def claim(
    text: Annotated[str | None, Argument(metavar="CLAIM", help="A statement, or the name of one.")] = None,
    *,
    show_list: Annotated[bool, Option("--list", help="List the named claims and the language.")] = False,
    domain: OpenDomainFlags,
    timeout: o.Timeout = None,
    destination: OutputFlags,
) -> int:
    """Prove a statement, or find a counterexample.

    \b
    Examples:
      magic-algebra claim "highest number point-symmetric to 1"
      magic-algebra claim "corners = S" --order 3..8
      magic-algebra claim "sum(a) = n*S" --order all
      magic-algebra claim "3 divides S" --integers
      magic-algebra claim "a11 != 1" --normal
    """
    from magic_algebra.claims import deciding
    from magic_algebra.views.claims import language_document, language_json
    from magic_algebra.views.notices import Notice

    output = Output(destination, DOCUMENTS if show_list else (*DOCUMENTS, "lean"))
    if show_list:
        output.show(Notice(language_document(), language_json()))
        return 0
    if text is None:
        raise InputError('give a claim, such as "a11 + a33 = 2a22", or --list to see the named ones')
    seconds = deciding.DEFAULT_TIMEOUT if timeout is None else timeout
    orders, dims, keywords = domain.read_any_orders(), domain.read_dims(), domain.keywords(takes_jumps=True)
    verdict = deciding.claim(text, orders, dims, domain.kinds, over=domain.over, timeout=seconds, **keywords)
    if output.form == "lean":
        from magic_algebra.views.lean import lean_verdict

        output.write([lean_verdict(verdict)])
    else:
        output.show(verdict)
    return {"proved": 0, "refuted": 1}.get(verdict.verdict, 3)
