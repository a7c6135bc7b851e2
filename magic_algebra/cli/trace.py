"""``enumerate --trace``: the classroom algorithm, live on a terminal and as lines elsewhere."""

import json
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from time import sleep

from rich.console import Group
from rich.live import Live
from rich.text import Text

from magic_algebra.cli.output import Output
from magic_algebra.cli.streams import write_list
from magic_algebra.core.clock import Deadline
from magic_algebra.search.classroom import Event, classroom, tuned_nodes
from magic_algebra.search.problems import Problem
from magic_algebra.views.enumerations import event_line
from magic_algebra.views.traces import Totals, event_json, frame, totals_json, totals_line

__all__ = ["run_trace"]

_SLOW_EVENTS, _PACED_EVENTS = 30, 100_000
_SLOW_SECONDS, _FRAME_SECONDS = 0.2, 0.04
_RECENT_LINES = 8


def _pause(number: int) -> float:
    """How long the frame for the event with this number stays."""
    if number < _SLOW_EVENTS:
        return _SLOW_SECONDS
    return _FRAME_SECONDS if number < _PACED_EVENTS else 0


def _next_shown(number: int) -> int:
    """The event that gets the next frame. Ever more are passed over."""
    return number + 1 + min(number // 25, 5_000)


@dataclass
class _Trace:
    problem: Problem
    limit: int | None
    deadline: Deadline
    nodes: int = 0
    found: int = 0

    def events(self) -> Iterator[Event]:
        if self.limit == 0:
            return
        moves = classroom(self.problem)
        first = self.deadline.run(lambda: list(islice(moves, 1)))  # it waits for all equations to be set up
        for event in chain(first, moves):
            self.deadline.check()
            if event.what in ("place", "wrong"):
                self.nodes += 1
            elif event.what == "found":
                self.found += 1
            yield event
            if self.found == self.limit:
                return

    def totals(self) -> Totals:
        tuned = self.deadline.run(lambda: tuned_nodes(self.problem, self.limit)) if self.limit != 0 else 0
        return Totals(self.found, self.nodes, tuned)

    def lines(self) -> Iterator[str]:
        for event in self.events():
            yield event_line(event, self.problem) + "\n"
        yield totals_line(self.totals()) + "\n"

    def json_lines(self) -> Iterator[str]:
        for event in self.events():
            yield json.dumps(event_json(event, self.problem)) + "\n"
        yield json.dumps(totals_json(self.totals())) + "\n"

    def live(self, output: Output) -> Iterator[str]:
        """Slowly at first, so that it can be followed, then ever faster."""
        screen = output.screen  # asked before Live takes over the stream
        recent = deque[Text](maxlen=_RECENT_LINES)
        due = 0
        with Live(auto_refresh=False) as live:
            for number, event in enumerate(self.events()):
                recent.append(Text(event_line(event, self.problem)))
                if event.what == "found":
                    live.console.print(recent[-1])
                if number >= due or event.what == "found":
                    live.update(Group(*frame(screen, event, self.problem, recent, self.nodes)), refresh=True)
                    sleep(_pause(number))
                    due = _next_shown(number)
        yield totals_line(self.totals()) + "\n"


def run_trace(output: Output, problem: Problem, limit: int | None, deadline: Deadline) -> int:
    """Show each placement and retreat, then the node counts of both searches."""
    trace = _Trace(problem, limit, deadline)
    if output.form == "json":
        chunks = trace.json_lines()
    elif output.is_terminal:
        chunks = trace.live(output)
    else:
        chunks = trace.lines()
    return write_list(output, chunks, lambda: "")
