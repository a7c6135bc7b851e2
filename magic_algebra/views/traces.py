"""The classroom algorithm at work: each move, and the totals."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.text import Text

from magic_algebra.core.reasons import Figure
from magic_algebra.core.values import plural, show
from magic_algebra.search.classroom import Event
from magic_algebra.search.problems import Problem
from magic_algebra.views.documents import Json, place_json
from magic_algebra.views.enumerations import event_line
from magic_algebra.views.terminal import Screen

__all__ = ["Totals", "event_json", "frame", "totals_json", "totals_line"]


class Totals(NamedTuple):
    """The bodies that were found, and the nodes that each of the two searches visits for them."""

    found: int
    nodes: int
    tuned_nodes: int


def event_json(event: Event, problem: Problem) -> Json:
    """One move, for programs."""
    text = event_line(event, problem)
    return {"event": event.what, "cell": place_json(event.cell), "value": show(event.number), "text": text}


def frame(screen: Screen, event: Event, problem: Problem, recent: Iterable[Text], nodes: int) -> list[Text]:
    """The grid after a move, above the recent moves and the nodes so far."""
    texts = {cell: show(x) for cell, x in event.filled.items()}
    figure = Figure(problem.shape, texts, frozenset([event.cell]))
    return [*screen.figures([figure]), *recent, Text(f"nodes: {nodes:,}")]


def totals_line(totals: Totals) -> str:
    """The last line."""
    found, nodes, tuned_nodes = totals
    return f"Found {plural(found, 'body')}. Nodes: classroom algorithm {nodes:,}, tuned search {tuned_nodes:,}."


def totals_json(totals: Totals) -> Json:
    """The same for programs."""
    found, nodes, tuned_nodes = totals
    return {"event": "end", "count": str(found), "nodes": str(nodes), "tuned_nodes": str(tuned_nodes)}
