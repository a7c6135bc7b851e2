"""The explorer on a terminal: a prompt that shows the domain, with history and completion."""

import sys
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.shortcuts import CompleteStyle
from typer import get_app_dir

from magic_algebra.cli.console import tell, tell_raw
from magic_algebra.cli.explorer.completion import Completions
from magic_algebra.cli.explorer.session import Session
from magic_algebra.cli.running import INTERRUPTED

__all__ = ["converse"]

_GREETING = "Type a claim such as corners = S, or a command. help shows more; quit leaves."
_LONGEST_PROMPT = 36  # a longer domain gets a line of its own


def _history() -> History:
    """The lines of this stay and of earlier ones. Where no file can be written, they last for this stay."""
    path = Path(get_app_dir("magic-algebra"), "history")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.open("a+b").close()
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


def _screen() -> Output:
    """Where the prompt is drawn, even if the answers go to a file."""
    output = create_output(always_prefer_tty=True)
    if isinstance(output, Vt100_Output):
        output.enable_cpr = False  # a terminal that does not say where its cursor is would delay every line
    return output


def _message(session: Session) -> StyleAndTextTuples:
    domain = str(session.standing)
    return [("bold", f"{domain}> " if len(domain) <= _LONGEST_PROMPT else f"{domain}\n> ")]


def _answer(session: Session, typed: str) -> None:
    """A paste may hold several lines. Ctrl-C drops the rest of them."""
    for line in typed.splitlines():
        if session.is_over:
            break
        if session.run(line) == INTERRUPTED:
            tell_raw("\n")
            break
    sys.stdout.flush()


def converse(session: Session) -> int:
    """Answer lines until the user leaves."""
    prompt = PromptSession[str](
        history=_history(),
        completer=Completions(session),
        complete_style=CompleteStyle.READLINE_LIKE,
        complete_while_typing=False,
        output=_screen(),
    )
    tell(_GREETING)
    while not session.is_over:
        try:
            _answer(session, prompt.prompt(_message(session), pre_run=session.warm_up.start))
        except KeyboardInterrupt:
            continue
        except EOFError:
            break
    return 0
