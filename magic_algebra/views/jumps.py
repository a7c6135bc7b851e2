"""Jump checks, lists and censuses."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from magic_algebra.core import limits
from magic_algebra.core.facts import Step, written
from magic_algebra.core.kinds import describe
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Cell, Shape, place, vector_text
from magic_algebra.core.values import plural, pretty, sentence, show
from magic_algebra.jumps.census import Census, JumpFormula
from magic_algebra.jumps.checking import JumpCheck
from magic_algebra.jumps.facts import CountCutShort, CountSkipped, TablesTooLarge
from magic_algebra.jumps.listing import Combination
from magic_algebra.jumps.modular import Vector
from magic_algebra.jumps.recipes import Moves, Recipe
from magic_algebra.jumps.walking import walk
from magic_algebra.views.documents import (
    Code,
    Document,
    Figures,
    Json,
    Paragraph,
    Table,
    cells_json,
    count_json,
    place_json,
    steps_json,
)
from magic_algebra.views.wording.jumps import counting_command

__all__ = [
    "CENSUS_HEADER",
    "census_document",
    "census_json",
    "census_notes",
    "census_row",
    "combination_writer",
    "formula_document",
    "formula_json",
    "jump_check_document",
    "jump_check_json",
    "recipe_blocks",
    "recipe_json",
]

CENSUS_HEADER = ("order", "dim", "combinations", "bodies", "classes")
_LISTED_STARTS = 25
_IN_PLACE_OF_COUNTS: dict[type, str] = {
    CountCutShort: "partial",
    TablesTooLarge: "out of reach",
    CountSkipped: "skipped",
}


def moves_json(moves: Moves) -> Json:
    """Both notations."""
    return {"step": moves.step, "block": moves.block}


def recipe_json(recipe: Recipe) -> Json:
    """The moves and the start."""
    return {"moves": moves_json(recipe.moves), "start": place_json(recipe.start)}


def _moves_table(moves: Moves) -> Table:
    rows = [("step", moves.text("step")), ("block", moves.text("block"))]
    return Table(("notation", "move, then breakmoves"), rows, words=(0, 1))


def recipe_blocks(recipe: Recipe) -> Document:
    """Where 1 stands, and the moves in both notations."""
    return [Paragraph(f"Its recipe: write 1 in cell {place(recipe.start)}, then jump."), _moves_table(recipe.moves)]


def _jump(moves: Moves, number: int, cell: Cell, used: int) -> Step:
    """How a number got to its cell: by the move with this number, from 1, or as the start for 0."""
    if used == 0:
        rule, how = "start", "the start"
    elif used == 1:
        rule, how = "move", f"move {vector_text(moves.step[0])}"
    else:
        rule, how = "breakmove", f"blocked, so BREAKMOVE {used - 1}, {vector_text(moves.step[used - 1])}"
    return written(f"{number} goes to {place(cell)}: {how}.", rule, cell=cell)


def _walked(result: JumpCheck) -> list[Step]:
    moves = result.moves
    limits.JUMP_CELLS.require(moves.shape.size, "Leave out --steps")
    path = walk(moves, result.shown_start)
    return [_jump(moves, number, cell, used) for number, (cell, used) in enumerate(path, 1)]


def _picture(result: JumpCheck) -> Document:
    shape, start = result.moves.shape, result.shown_start
    if body := result.body:
        return [Figures([Figure.of(body, f"from {place(start)}", [start])])]
    if result.fills or shape.size > 1000:
        return []
    numbers = {cell: str(k) for k, (cell, _) in enumerate(islice(walk(result.moves, start), shape.size), 1)}
    return [Figures([Figure(shape, numbers, frozenset([list(numbers)[-1]]), "stuck")])]


def _headline(result: JumpCheck) -> Paragraph:
    body = describe(result.moves.shape, result.kinds, plural=False)
    what = f"an {body}" if body.startswith("a") else f"a {body}"
    if not result.valid:
        return Paragraph(f"Not valid: these jumps never give {what}.", "no")
    if result.start is None:
        return Paragraph(f"Valid: these jumps give {what}.", "yes")
    start = place(result.start)
    if result.magic is None:
        return Paragraph(f"Valid, but whether they give {what} from {start} is undecided.", "open")
    if result.magic:
        return Paragraph(f"Valid: these jumps give {what} from {start}.", "yes")
    return Paragraph(f"Not from {start}. From other starts these jumps give {what}.", "no")


def _working_starts(result: JumpCheck) -> Document:
    if not result.starts or not result.start_count:
        return []
    shown = result.starts[: _LISTED_STARTS if result.moves.shape.dim < 5 else 3]
    unshown = result.start_count - len(shown)
    more = f", and {unshown:,} more" if unshown else ""
    return [Paragraph(f"Starts that work: {' '.join(map(place, shown))}{more}.")]


def jump_check_document(result: JumpCheck, steps: bool = False) -> Document:
    """The verdict, its reason, the body and the starts that work."""
    document: Document = [_headline(result), _moves_table(result.moves), Paragraph(result.reason)]
    document += _picture(result)
    document += _working_starts(result)
    if steps:
        document.append(Code([step.text for step in _walked(result)]))
    return document


def jump_check_json(result: JumpCheck, steps: bool = False) -> Json:
    """The same for programs."""
    found: Json = {
        "order": result.moves.shape.order,
        "dim": result.moves.shape.dim,
        "fills": result.fills,
        "valid": result.valid,
        "moves": moves_json(result.moves),
        "reason": result.reason,
        "start_count": count_json(result.start_count),
        "starts": None if result.starts is None else list(map(place_json, result.starts)),
    }
    if result.start is not None:
        found |= {"start": place_json(result.start), "magic": result.magic, "cells": cells_json(result.body)}
    if steps:
        found["steps"] = steps_json(_walked(result))
    return found


class _Layout(NamedTuple):
    """How a list of combinations is written. ``line`` takes both notations, the start and the number of starts."""

    header: str
    line: str
    unknown_count: str
    known_count: str = "{}"
    vector: Callable[[Vector], str] = vector_text
    between_vectors: str = " "


_JSON_LINES = _Layout(
    header="",
    line='{{"moves":{{"step":[{}],"block":[{}]}},"start":{},"start_count":{}}}\n',
    unknown_count="null",
    known_count='"{}"',
    vector=lambda vector: json.dumps(vector, separators=(",", ":")),
    between_vectors=",",
)
_CSV = _Layout(header="step,block,start,start_count\n", line='"{}","{}","{}",{}\n', unknown_count="")
_RECORDS = _Layout(header="", line="step  {}\nblock {}\nstart {}, one of {}\n\n", unknown_count="?")


def _text_layout(shape: Shape) -> _Layout:
    """Columns where they fit into 80 characters, and else a record for each combination."""
    n, d = shape.order, shape.dim
    vector_width = d * (len(str(n // 2)) + 2) + 1
    moves_width = d * (vector_width + 1) - 1
    start_width = len(place((n - 1,) * d))
    if 2 * moves_width + start_width + 14 >= 80:
        return _RECORDS
    line = f"{{:{moves_width}}}  {{:{moves_width}}}  {{:{start_width}}}  {{}}\n"
    return _Layout(header=line.format("step", "block", "start", "starts"), line=line, unknown_count="?")


def combination_writer(form: str, shape: Shape) -> tuple[str, Callable[[Combination], str]]:
    """The header and the line for each combination, in text, JSON Lines or CSV."""
    layout = {"json": _JSON_LINES, "csv": _CSV, "text": _text_layout(shape)}[form]
    vector = lru_cache(maxsize=1 << 14)(layout.vector)
    cell = lru_cache(maxsize=1 << 14)(lambda start: vector(tuple(x + 1 for x in start)))
    join = layout.between_vectors.join

    def line(combination: Combination) -> str:
        moves, start, count = combination
        starts = layout.unknown_count if count is None else layout.known_count.format(count)
        return layout.line.format(join(map(vector, moves.step)), join(map(vector, moves.block)), cell(start), starts)

    return layout.header, line


def census_row(census: Census, grouping: str = ",") -> list[str]:
    """The cells of a row of the table. Without a mark for ``grouping`` digits, unknown counts are left empty."""
    missing = _IN_PLACE_OF_COUNTS.get(type(census.cause), "") if grouping else ""
    counts = (census.combinations, census.bodies, census.classes)
    return [
        str(census.shape.order),
        str(census.shape.dim),
        *(missing if x is None else format(x, grouping) for x in counts),
    ]


def census_notes(rows: Sequence[Census]) -> Iterator[Paragraph | Code]:
    """Why rows are 0, and how to get those that were skipped."""
    causes = [row.cause for row in rows if row.cause]
    for cause in dict.fromkeys(causes):
        if isinstance(cause, CountCutShort | TablesTooLarge):
            yield Paragraph(f"{sentence(str(cause))}.", "aside")
        elif not isinstance(cause, CountSkipped):
            yield Paragraph(f"0, because {cause}.", "aside")
    commands = [counting_command(cause) for cause in causes if isinstance(cause, CountSkipped)]
    if commands:
        yield Paragraph(
            f"Skipped {plural(len(commands), 'row')} that would take more than a few seconds. To count them:", "aside"
        )
        yield Code(commands)


def census_document(rows: Sequence[Census]) -> Document:
    """The table with its notes."""
    return [Table(CENSUS_HEADER, list(map(census_row, rows))), *census_notes(rows)]


def _census_row_json(row: Census) -> Json:
    return {
        "order": row.shape.order,
        "dim": row.shape.dim,
        "combinations": count_json(row.combinations),
        "bodies": count_json(row.bodies),
        "classes": count_json(row.classes),
        "complete": row.complete,
        "note": row.note or None,
    }


def census_json(rows: Sequence[Census]) -> Json:
    """The same for programs."""
    return {"rows": list(map(_census_row_json, rows))}


def _derivation(formula: JumpFormula) -> str:
    return (
        "Derived, not fitted: the Moebius sum of jump-census, with its subspaces sorted into finitely many classes, "
        f"added up by sympy. Confirmed by the sum over subspaces at p = {', '.join(map(str, formula.confirmed))}."
    )


def formula_document(formula: JumpFormula) -> Document:
    """The closed forms, and what they rest on."""
    noun = Shape(3, formula.dim).noun
    return [
        Paragraph(f"For {' '.join(formula.kinds)} {noun}s of prime order p from {formula.least_prime} on:", "yes"),
        Paragraph(f"combinations = {pretty(formula.combinations)}"),
        Paragraph(f"bodies = {pretty(formula.bodies)}"),
        Paragraph(_derivation(formula), "aside"),
    ]


def formula_json(formula: JumpFormula) -> Json:
    """The same for programs."""
    return {
        "formula": show(formula.bodies),
        "combinations_formula": show(formula.combinations),
        "least_prime": formula.least_prime,
        "evidence": "symbolic",
        "rests_on": _derivation(formula),
    }
