"""Short answers of commands that are no result of the library."""

from collections.abc import Collection
from typing import NamedTuple

from magic_algebra.core.facts import Fact
from magic_algebra.core.shapes import Cell, place
from magic_algebra.jumps.facts import EvenOrder
from magic_algebra.views.documents import Document, Json, Paragraph, place_json

__all__ = [
    "NO_RESULT_IN_TIME",
    "Notice",
    "book_notice",
    "location_notice",
    "no_bodies_text",
    "no_combinations_text",
    "no_location_notice",
    "no_whole_moves_text",
    "notice_document",
    "notice_json",
    "time_up_notice",
]

NO_RESULT_IN_TIME = "The time ran out before there was any result."


class Notice(NamedTuple):
    """An answer that is already at hand for people and for programs."""

    document: Document
    json: Json


def notice_document(notice: Notice) -> Document:
    """The notice for people."""
    return notice.document


def notice_json(notice: Notice) -> Json:
    """The same for programs."""
    return notice.json


def book_notice(files: Collection[str]) -> Notice:
    """The files of the proof book were written."""
    return Notice([Paragraph(f"Wrote {len(files)} files of the proof book.")], {"files": sorted(files)})


def time_up_notice(*missing_keys: str) -> Notice:
    """Work that has no partial result was cut short."""
    keys = {**dict.fromkeys(missing_keys), "complete": False, "reason": NO_RESULT_IN_TIME}
    return Notice([Paragraph(NO_RESULT_IN_TIME, "open")], keys)


def location_notice(number: int, cell: Cell) -> Notice:
    """Where a recipe puts a number."""
    line = Paragraph(f"{number} stands in cell {place(cell)}.")
    return Notice([line], {"value": str(number), "cell": place_json(cell)})


def no_location_notice(reason: str) -> Notice:
    """The moves get stuck, so there is nothing to locate."""
    return Notice([Paragraph(reason, "no")], {"value": None, "cell": None, "reason": reason})


def no_bodies_text(obstacle: Fact | str | None) -> str:
    """In place of an empty list of bodies."""
    return f"There is none: {obstacle}." if obstacle else "None is listed."


def no_combinations_text(obstacle: Fact | None) -> str:
    """In place of an empty list of jump combinations."""
    from magic_algebra.jumps.criterion import theorem_for  # it loads numpy

    if obstacle is None:
        return "No combination is listed."
    return f"No combination is valid here: {obstacle} (prove {theorem_for(obstacle)})."


def no_whole_moves_text(orders: str, reach: int, obstacle: Fact | None, has_first_move: bool) -> str:
    """In place of a list of whole-number moves that has run to its end with none."""
    if isinstance(obstacle, EvenOrder):
        return f"No combination is valid, because this kind needs an even order: {obstacle}."
    if obstacle:
        return f"No combination is valid at every odd order, because none is at order 3: {obstacle}."
    which = f"within reach {reach} that begins with this move" if has_first_move else f"within reach {reach}"
    return f"No combination {which} is valid at {'every odd order' if orders == 'odd' else 'any order above 1'}."
