"""A trace on a terminal. It plays by itself, slowly at first, and keys pause it or step through it."""

from collections import deque
from collections.abc import Iterator
from time import monotonic, sleep
from typing import Literal, NamedTuple, TypeAlias

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.keys import Keys
from rich.console import Group
from rich.live import Live
from rich.text import Text

from magic_algebra.core.clock import Deadline
from magic_algebra.search.classroom import Visit
from magic_algebra.views.traces import TraceView

__all__ = ["Moment", "play"]

Action: TypeAlias = Literal["next", "back", "find", "toggle", "quit", "interrupt"]

_ACTIONS: dict[str, Action] = {
    **dict.fromkeys((Keys.ControlM, Keys.ControlJ, Keys.Right, Keys.Down, "n"), "next"),
    **dict.fromkeys((Keys.Backspace, Keys.Left, Keys.Up, "b"), "back"),
    **dict.fromkeys((Keys.ControlD, "q"), "quit"),
    "f": "find",
    " ": "toggle",
    Keys.ControlC: "interrupt",
}
_SLOW_VISITS, _PACED_VISITS = 12, 100_000
_SLOW_SECONDS, _FRAME_SECONDS, _POLL_SECONDS = 0.5, 0.04, 0.01
_LONGEST_STRIDE = 5_000
_REMEMBERED = 1_000  # the visits that one can step back through


class Moment(NamedTuple):
    """A visit with its place in the trace, from 0, and the nodes up to its end."""

    number: int
    visit: Visit
    nodes: int


def _pause(moment: Moment) -> float:
    """How long a frame stays while the trace plays."""
    if moment.number < _SLOW_VISITS:
        return _SLOW_SECONDS
    return _FRAME_SECONDS if moment.number < _PACED_VISITS else 0


def _stride(moment: Moment) -> int:
    """How many visits lie between this frame and the next. Ever more are passed over."""
    return 1 + min(moment.number // 25, _LONGEST_STRIDE)


class _Player:
    def __init__(self, moments: Iterator[Moment], view: TraceView, live: Live, is_paused: bool) -> None:
        self._moments, self._view, self._live = moments, view, live
        self._past = deque[Moment](maxlen=_REMEMBERED)
        self._undone: list[Moment] = []
        self._seeks_a_find = False
        self._is_paused = is_paused

    def _forward(self, visits: int) -> bool:
        """Go on by so many visits, but never past a find. False once the trace is over."""
        for _ in range(visits):
            is_new = not self._undone
            if (moment := next(self._moments, None) if is_new else self._undone.pop()) is None:
                return False
            self._past.append(moment)
            if moment.visit.completes:
                if is_new:
                    self._live.console.print(Text(self._view.found_line(moment.visit)), soft_wrap=True)
                self._seeks_a_find = False
                break
        return True

    def _obey(self, action: Action | None) -> bool:
        """Act on a key, or on none for the time of a frame. False once the trace is over."""
        if action is None:
            return self._forward(_LONGEST_STRIDE if self._seeks_a_find else _stride(self._past[-1]))
        if action == "interrupt":  # a terminal in raw mode sends no signal
            raise KeyboardInterrupt
        self._is_paused = not (action == "toggle" and self._is_paused)
        self._seeks_a_find = action == "find"
        if action == "back" and len(self._past) > 1:
            self._undone.append(self._past.pop())
        if action == "next":
            return self._forward(1)
        return action != "quit"

    def _wait(self, keyboard: Input, deadline: Deadline) -> list[Action | None]:
        """The keys that come while this frame stays."""
        end = monotonic() + (0 if self._seeks_a_find else _pause(self._past[-1]))
        while not keyboard.closed:
            deadline.check()
            if actions := [_ACTIONS[press.key] for press in keyboard.read_keys() if press.key in _ACTIONS]:
                return list(actions)
            if self._seeks_a_find or (not self._is_paused and monotonic() >= end):
                return [None]
            sleep(_POLL_SECONDS)
        return ["quit"]

    def run(self, keyboard: Input, deadline: Deadline) -> None:
        goes_on = self._forward(1)
        while goes_on:
            self._draw()
            goes_on = all(map(self._obey, self._wait(keyboard, deadline)))
        if self._past:
            self._draw()

    def _draw(self) -> None:
        _, visit, nodes = self._past[-1]
        self._live.update(Group(*self._view.frame(visit, nodes, self._is_paused)), refresh=True)


def play(moments: Iterator[Moment], view: TraceView, is_paused: bool, deadline: Deadline) -> None:
    """Show the moments until they end or the viewer quits. Each find stays on the screen."""
    keyboard = create_input()
    with keyboard.raw_mode(), Live(auto_refresh=False) as live:
        _Player(moments, view, live, is_paused).run(keyboard, deadline)
