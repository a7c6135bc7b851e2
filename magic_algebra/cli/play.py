"""``play``."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.choices import ChoiceFlags
from magic_algebra.cli.output import Output, OutputFlags
from magic_algebra.core.errors import InputError

if TYPE_CHECKING:
    from magic_algebra.puzzles.game import Challenge
    from magic_algebra.puzzles.sheets.choices import Choices
    from magic_algebra.views.documents import Document

_ROUND, _TRIES = 5, 3
_QUIT, _SKIP, _HINT = ("quit", "q", "exit"), ("skip", "s"), ("hint", "h", "help", "?")


@dataclass
class _Game:
    output: Output
    choices: Choices
    solved: int = 0
    played: int = 0

    def say(self, document: Document) -> None:
        self.output.write(["\n", *self.output.styled(self.output.screen.lines(document))])

    def read(self, challenge: Challenge) -> str:
        """An answer; a whole square may come row by row. Raises ``EOFError`` when the player leaves."""
        if sys.stdin is None or not self.output.has_reader:
            raise EOFError
        order = challenge.grid.shape.order
        rows = [input("> ").strip()]
        while len(rows) < order and challenge.is_row(rows[-1]):
            rows.append(input("  ").strip())
        command = rows[-1].lower()
        if command in _QUIT:
            raise EOFError
        return command if command in (*_SKIP, *_HINT) else "; ".join(rows)

    def is_solved(self, challenge: Challenge) -> bool:
        """Take answers until one is right, or the player skips or runs out of tries."""
        from magic_algebra.views import game as view

        hints, tries_left = iter(challenge.hints), _TRIES
        while tries_left:
            text = self.read(challenge)
            if text in _SKIP:
                break
            if text in _HINT:
                self.say(view.hint(next(hints, None)))
                continue
            try:
                miss = challenge.miss(text)
            except InputError as error:
                self.say(view.unreadable(error))
                continue
            if miss is None:
                return True
            tries_left -= 1
            self.say(view.miss(miss, may_retry=tries_left > 0))
        return False

    def play(self, challenges: Iterable[Challenge], rounds: int) -> None:
        """Put the puzzles, of which there are so many, to the player, and keep the score."""
        from magic_algebra.views import game as view

        for number, challenge in enumerate(challenges, 1):
            if number == 1:
                self.say(view.rules(self.choices))
            self.say(view.question(challenge, number, rounds))
            is_solved = self.is_solved(challenge)
            self.played += 1
            if is_solved:
                self.solved += 1
            self.say(view.right() if is_solved else view.solution(challenge))


def play(
    *,
    flags: ChoiceFlags,
    limit: Annotated[int, Option("--limit", metavar="K", min=0, help=f"So many puzzles. Default: {_ROUND}.")] = _ROUND,
    seed: o.Seed = None,
) -> int:
    """Play a round of puzzles in the terminal.

    Beyond the levels of puzzle there is level 5: two givens, and any completion is right.

    \b
    Example:
      magic-algebra play --level 3
    """
    from magic_algebra.puzzles.game import HARDEST, challenges
    from magic_algebra.views.game import score

    choices = flags.read(hardest=HARDEST)
    game = _Game(Output(OutputFlags()), choices)
    try:
        game.play(challenges(choices, limit, seed), limit)
    except EOFError:
        pass
    except KeyboardInterrupt:
        game.say(score(game.solved, game.played))
        raise
    game.say(score(game.solved, game.played))
    return 0
