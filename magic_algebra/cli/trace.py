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
from magic_algebra.core.reasons import Figure
from magic_algebra.core.values import plural, show
from magic_algebra.search.classroom import Event, classroom, tuned_nodes
from magic_algebra.search.problems import Problem
from magic_algebra.views.documents import place_json
from magic_algebra.views.enumerations import event_line

__all__ = ["run_trace"]

_SLOW_EVENTS = 30
_FRAME_SECONDS = 0.04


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
            self.nodes += event.what in ("place", "wrong")
            self.found += event.what == "found"
            yield event
            if self.found == self.limit:
                return

    def closing(self, form: str) -> str:
        tuned = self.deadline.run(lambda: tuned_nodes(self.problem, self.limit)) if self.limit != 0 else 0
        if form == "json":
            return (
                json.dumps(
                    {"event": "end", "count": str(self.found), "nodes": str(self.nodes), "tuned_nodes": str(tuned)}
                )
                + "\n"
            )
        return (
            f"Found {plural(self.found, 'body')}. Nodes: classroom algorithm {self.nodes:,}, tuned search {tuned:,}.\n"
        )

    def lines(self, form: str) -> Iterator[str]:
        for event in self.events():
            text = event_line(event, self.problem)
            data = {"event": event.what, "cell": place_json(event.cell), "value": show(event.number), "text": text}
            yield (json.dumps(data) if form == "json" else text) + "\n"
        yield self.closing(form)

    def live(self, output: Output) -> Iterator[str]:
        """Slowly at first, so that it can be followed, then ever faster."""
        recent, due, screen = deque[Text](maxlen=8), 0, output.screen  # asked before Live takes over the stream
        with Live(auto_refresh=False) as live:
            for number, event in enumerate(self.events()):
                recent.append(line := Text(event_line(event, self.problem)))
                if event.what == "found":
                    live.console.print(line)
                if number >= due or event.what == "found":
                    figure = Figure(
                        self.problem.shape, {c: show(x) for c, x in event.filled.items()}, frozenset([event.cell])
                    )
                    live.update(Group(*screen.figures([figure]), *recent, Text(f"nodes: {self.nodes:,}")), refresh=True)
                    sleep(5 * _FRAME_SECONDS if number < _SLOW_EVENTS else _FRAME_SECONDS * (number < 10**5))
                    due = number + 1 + min(number // 25, 5_000)
        yield self.closing("text")


def run_trace(output: Output, problem: Problem, limit: int | None, deadline: Deadline) -> int:
    """Show each placement and retreat, then the node counts of both searches."""
    trace = _Trace(problem, limit, deadline)
    is_live = output.is_terminal and output.form == "text"
    return write_list(output, trace.live(output) if is_live else trace.lines(output.form), lambda: "")
