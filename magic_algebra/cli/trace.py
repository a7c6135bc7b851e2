"""``enumerate --trace``: the classroom algorithm, played on a terminal and as lines elsewhere."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from magic_algebra.cli.console import reads_a_terminal
from magic_algebra.cli.output import Output
from magic_algebra.cli.player import Moment, play
from magic_algebra.cli.shown import note_body
from magic_algebra.cli.streams import write_list
from magic_algebra.core.bodies import Body
from magic_algebra.core.clock import Deadline
from magic_algebra.core.errors import InputError
from magic_algebra.core.values import Decimals
from magic_algebra.search.classroom import classroom, tuned_nodes
from magic_algebra.search.problems import Problem
from magic_algebra.views.documents import Document
from magic_algebra.views.traces import Totals, TraceView, totals_document, totals_json

__all__ = ["run_trace"]


@dataclass
class _Trace:
    problem: Problem
    limit: int | None
    deadline: Deadline
    output: Output
    view: TraceView
    nodes: int = 0
    found: int = 0
    nodes_at_last_find: int = 0
    is_over: bool = False

    def moments(self) -> Iterator[Moment]:
        if self.limit == 0:
            return
        visits = classroom(self.problem)
        first = self.deadline.run(lambda: list(islice(visits, 1)))  # it waits for all equations to be set up
        for number, visit in enumerate(chain(first, visits)):
            self.deadline.check()
            self.nodes += visit.nodes
            if visit.completes:
                self.found += 1
                self.nodes_at_last_find = self.nodes
                note_body(Body.from_flat(self.problem.shape, visit.board), self.view.decimals)
            yield Moment(number, visit, self.nodes)
            if self.found == self.limit:
                return
        self.is_over = True

    def totals(self) -> Totals:
        """Both searches on one job: the whole search if it came to its end, else finding as many as were found."""
        tuned = self.deadline.run(lambda: tuned_nodes(self.problem, None if self.is_over else self.found))
        nodes = self.nodes_at_last_find if self.found and not self.is_over else self.nodes
        return Totals(self.problem.shape, self.found, nodes, tuned, self.is_over)

    def _typeset(self, document: Document) -> str:
        return "".join(self.output.styled(self.view.screen.lines(document)))

    def lines(self) -> Iterator[str]:
        yield self._typeset(self.view.opening())
        for moment in self.moments():
            yield "\n".join(["", *self.view.lines(moment.visit), ""])
        yield "\n" + self._typeset(totals_document(self.totals()))

    def json_lines(self) -> Iterator[str]:
        for moment in self.moments():
            for event in self.view.events(moment.visit):
                yield json.dumps(event) + "\n"
        yield json.dumps(totals_json(self.totals())) + "\n"

    def live(self, is_paused: bool) -> Iterator[str]:
        yield self._typeset(self.view.opening())
        play(self.moments(), self.view, is_paused, self.deadline)
        yield "\n" + self._typeset(totals_document(self.totals()))


def run_trace(
    output: Output, problem: Problem, limit: int | None, deadline: Deadline, *, decimals: Decimals, step: bool
) -> int:
    """Show each visit to a field, then the node counts of both searches. With ``step``, wait for keys."""
    is_live = output.form == "text" and output.is_terminal and reads_a_terminal()
    if step and not is_live:
        raise InputError("--step waits for keys, so it needs a terminal and text. --trace alone writes every step")
    view = TraceView(problem.shape, problem.numbers, decimals, output.screen)
    trace = _Trace(problem, limit, deadline, output, view)
    if output.form == "json":
        chunks = trace.json_lines()
    elif is_live:
        chunks = trace.live(is_paused=step)
    else:
        chunks = trace.lines()
    return write_list(output, chunks, lambda: "")
