"""One stay in the explorer: its domain, its last body, and the few commands that are its own."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from textwrap import fill
from typing import Annotated, Self

from typer import Argument

from magic_algebra.cli.commands import COMMANDS, Commands, command_line
from magic_algebra.cli.console import tell
from magic_algebra.cli.domain import OpenDomainFlags
from magic_algebra.cli.explorer import lines
from magic_algebra.cli.explorer.patience import WarmUp, careful_interrupts
from magic_algebra.cli.explorer.standing import Standing
from magic_algebra.cli.running import call, exit_code_of
from magic_algebra.cli.shown import SHOWN, Shown
from magic_algebra.core.errors import InputError

__all__ = ["Session"]

_HELP = """\
Type a statement to test it, or any command without magic-algebra before it.

  corners = S                      a claim: a proof or a counterexample
  solve ? * *; * * 47; * 63 *      a command; its grid needs no quotes here
  check @last                      @last is the last square or cube shown

  use --order 4 --normal           set flags of the domain for the lines to come
  assume a11 = 1                   add a condition to the domain
  reset                            back to all magic squares of order 3
  help solve                       the flags of a command
  quit                             leave; so does Ctrl-D

Tab completes, the arrow keys bring back earlier lines, and Ctrl-C stops a line.

Commands: {commands}
"""
_BAD_INPUT = 2


class Session:
    """Runs lines. Use it in a ``with`` statement, so that it learns which bodies are shown."""

    def __init__(self, start: OpenDomainFlags) -> None:
        self.standing = Standing(start)
        self.standing.require_sense()
        self.is_over = False
        self.warm_up = WarmUp()
        self._own: Commands = {
            "use": self.use,
            "assume": self.assume,
            "reset": self.reset,
            "help": self.help,
            "quit": self.quit,
            "exit": self.quit,
        }
        self.parser = command_line({**COMMANDS, **self._own})
        self._shown = Shown()
        self._advice = ""

    def __enter__(self) -> Self:
        self._token = SHOWN.set(self._shown)
        return self

    def __exit__(self, *_: object) -> None:
        SHOWN.reset(self._token)

    def use(self, *, domain: OpenDomainFlags) -> int:
        """Set flags of the domain for the lines to come. With none, show the domain."""
        if not Standing(domain).given:
            sys.stdout.write(f"{self.standing}\n")
            return 0
        self.warm_up.wait()
        changed = self.standing.changed(domain)
        changed.require_sense()
        self.standing = changed
        return 0

    def assume(self, statement: Annotated[str, Argument(metavar="STATEMENT", help="Such as a11 = 1.")]) -> int:
        """Keep to the bodies that meet a statement, as --where does."""
        return self.use(domain=OpenDomainFlags(where=[statement]))

    def reset(self) -> int:
        """Go back to all magic squares of order 3."""
        self.standing = Standing(OpenDomainFlags())
        return 0

    def help(
        self, names: Annotated[list[str] | None, Argument(metavar="COMMAND", help="Such as solve.")] = None
    ) -> int:
        """Show what can be typed, or the flags of a command."""
        if names:
            return call(self.parser, [*names, "--help"])
        commands = [name for name in self.parser.commands if name not in self._own]
        sys.stdout.write(_HELP.format(commands=fill(", ".join(commands), 68, subsequent_indent=" " * 10)))
        return 0

    def quit(self) -> int:
        """Leave the explorer."""
        self.is_over = True
        return 0

    def _with_domain(self, arguments: Sequence[str]) -> list[str]:
        """The arguments of one of the usual commands. Nothing of the domain is passed over in silence."""
        self.warm_up.wait()
        applied, left_aside = self.standing.apply(self.parser, arguments)
        if left_aside:
            tell(f"Note: this command has no {' and no '.join(left_aside)}, so it goes without.")
        if len(applied) > len(arguments) and not self._advice:
            self._advice = f"This line was run with the domain: {self.standing}. reset clears it."
        return applied

    def _run(self, line: str) -> int:
        if not (words := lines.split(line)):
            return 0
        if words[0].lower() == "explore":
            raise InputError("this is the explorer already. To change its domain, type use and the flags")
        arguments = lines.arguments_of(words, self.parser.commands)
        if arguments[0] != words[0].lower():
            self._advice = lines.hint_for_claim(words, self.parser.commands)
        lines.require_no_standard_input(arguments)
        arguments = lines.with_last(arguments, self._shown)
        if arguments[0] not in self._own:
            arguments = self._with_domain(arguments)
        elif arguments[0] in ("use", "assume") and self.standing.given:
            self._advice = f"The domain is still: {self.standing}. reset clears it."
        return call(self.parser, arguments)

    def run(self, line: str) -> int:
        """Run a line, and return its exit code. An error or Ctrl-C ends no more than that."""
        self._advice = ""
        with careful_interrupts():
            exit_code = exit_code_of(lambda: self._run(line))
        if exit_code == _BAD_INPUT and self._advice:
            tell(self._advice)
        return exit_code
