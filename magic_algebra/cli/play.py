"""``play``."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Annotated

from typer import Option

from magic_algebra.cli import options as o
from magic_algebra.cli.output import Output
from magic_algebra.core.errors import InputError

if TYPE_CHECKING:
    from magic_algebra.puzzles.game import Challenge
    from magic_algebra.views.documents import Block

_ROUND, _TRIES = 5, 3


@dataclass
class _Game:
    output: Output
    right: int = 0
    played: int = 0

    def say(self, *blocks: Block) -> None:
        self.output.write(["\n", *self.output.styled(self.output.screen.lines(blocks))])

    def read(self, challenge: Challenge) -> str:
        """An answer; a whole square may come row by row."""
        if sys.stdin is None or not self.output.has_reader:
            raise EOFError
        n, rows = challenge.grid.shape.order, [input("> ").strip()]
        while not challenge.grid.asked and len(rows) < n and len(rows[-1].replace(",", " ").split()) == n:
            rows.append(input("  ").strip())
        return "; ".join(rows)

    def ask(self, challenge: Challenge, title: str) -> None:
        """Play one puzzle. Raises ``EOFError`` when the player leaves."""
        from magic_algebra.core.facts import written
        from magic_algebra.core.reasons import Figure
        from magic_algebra.core.values import sentence
        from magic_algebra.views.documents import Figures, Paragraph, Steps
        from magic_algebra.views.puzzles import grid_figure

        grid, hints, misses = challenge.grid, iter(challenge.hints), 0
        task = (
            "Which number belongs where the ? is?"
            if grid.asked
            else "Complete it any way you like, as 8 1 6; 3 5 7; 4 9 2."
        )
        self.say(Paragraph(f"{title}. {task}"), Figures([grid_figure(grid)]))
        while misses < _TRIES:
            text = self.read(challenge)
            if text.lower() in ("quit", "q", "exit"):
                raise EOFError
            if text.lower() in ("skip", "s"):
                break
            if text.lower() in ("hint", "h", "?"):
                self.say(Paragraph("Hint: " + next(hints, "that was the last one.")))
                continue
            try:
                miss = challenge.miss(text)
            except InputError as error:
                self.say(Paragraph(f"{sentence(str(error))}. Or type hint, skip or quit."))
                continue
            if miss is None:
                self.right, self.played = self.right + 1, self.played + 1
                self.say(Paragraph("Right!", "yes"))
                return
            misses += 1
            self.say(Paragraph("Not quite.", "no"), Paragraph(miss + " Try again." * (misses < _TRIES)))
        self.played += 1
        self.say(
            Steps(list(map(written, challenge.hints))),
            Figures([Figure.of(challenge.solution, "a solution", grid.asked)]),
        )


def play(
    level: Annotated[
        int, Option("--level", metavar="L", help="1 to 4 as for puzzle; 5 is two givens and any completion.")
    ] = 1,
    order: o.Order = None,
    limit: o.Limit = None,
    seed: o.Seed = None,
) -> int:
    """Play a round of puzzles in the terminal.

    \b
    Example:
      magic-algebra play --level 3
    """
    from magic_algebra.puzzles.game import challenges
    from magic_algebra.views.documents import Paragraph

    game, rounds = _Game(Output(False, None, None)), _ROUND if limit is None else limit
    puzzles = islice(challenges(level, o.whole(order, "--order", 3), seed), rounds)
    try:
        for number, challenge in enumerate(puzzles, 1):
            if number == 1:
                game.say(
                    Paragraph(
                        "Every row, column and diagonal has the same sum. Type your answer, or hint, skip or quit."
                    )
                )
            game.ask(challenge, f"Puzzle {number} of {rounds}")
    except EOFError:
        pass
    except KeyboardInterrupt:
        game.say(Paragraph(f"Score: {game.right} of {game.played}."))
        raise
    game.say(Paragraph(f"Score: {game.right} of {game.played}."))
    return 0
