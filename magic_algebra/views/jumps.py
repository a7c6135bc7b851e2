"""Jump checks, lists and censuses."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from magic_algebra.core import limits
from magic_algebra.core.facts import Step, written
from magic_algebra.core.kinds import describe
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Shape, place, vector_text
from magic_algebra.core.values import plural, pretty, sentence, show
from magic_algebra.jumps.census import Census, JumpFormula
from magic_algebra.jumps.checking import JumpCheck
from magic_algebra.jumps.listing import Combination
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


def _walked(result: JumpCheck) -> list[Step]:
    moves = result.moves
    limits.JUMP_CELLS.require(moves.shape.size, "Leave out --steps")
    steps = []
    for number, (cell, used) in enumerate(walk(moves, result.shown_start), 1):
        how = "the start" if not used else f"move {vector_text(moves.step[0])}"
        how = how if used < 2 else f"blocked, so BREAKMOVE {used - 1}, {vector_text(moves.step[used - 1])}"
        steps.append(
            written(f"{number} goes to {place(cell)}: {how}.", ("start", "move", "breakmove")[min(used, 2)], cell=cell)
        )
    return steps


def _picture(result: JumpCheck) -> Document:
    shape, start = result.moves.shape, result.shown_start
    if body := result.body:
        return [Figures([Figure.of(body, f"from {place(start)}", [start])])]
    if result.fills or shape.size > 1000:
        return []
    numbers = {cell: str(k) for k, (cell, _) in enumerate(islice(walk(result.moves, start), shape.size), 1)}
    return [Figures([Figure(shape, numbers, frozenset([list(numbers)[-1]]), "stuck")])]


def jump_check_document(result: JumpCheck, steps: bool = False) -> Document:
    """The verdict, its reason, the body and the starts that work."""
    what = f"{'an' if result.kinds[0][0] == 'a' else 'a'} {describe(result.moves.shape, result.kinds, plural=False)}"
    if not result.valid:
        headline = Paragraph(f"Not valid: these jumps never give {what}.", "no")
    elif result.start is None or result.magic:
        headline = Paragraph(
            f"Valid: these jumps give {what}" + (f" from {place(result.start)}." if result.start else "."), "yes"
        )
    elif result.magic is None:
        headline = Paragraph(f"Valid, but whether they give {what} from {place(result.start)} is undecided.", "open")
    else:
        headline = Paragraph(f"Not from {place(result.start)}. From other starts these jumps give {what}.", "no")
    document: Document = [headline, _moves_table(result.moves), Paragraph(result.reason), *_picture(result)]
    if result.starts and result.start_count:
        shown = result.starts[: _LISTED_STARTS if result.moves.shape.dim < 5 else 3]
        more = f", and {result.start_count - len(shown):,} more" if result.start_count > len(shown) else ""
        document.append(Paragraph(f"Starts that work: {' '.join(map(place, shown))}{more}."))
    return document + ([Code([step.text for step in _walked(result)])] if steps else [])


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
    return found | ({"steps": steps_json(_walked(result))} if steps else {})


def combination_writer(form: str, shape: Shape) -> tuple[str, Callable[[Combination], str]]:
    """The header and the line for each combination, in text, JSON Lines or CSV."""
    gap = "," if form == "json" else " "
    vector = lru_cache(maxsize=1 << 14)(
        (lambda v: json.dumps(v, separators=(",", ":"))) if form == "json" else vector_text
    )
    cell = lru_cache(maxsize=1 << 14)(lambda start: vector(tuple(x + 1 for x in start)))
    width = shape.dim * (shape.dim * (len(str(shape.order // 2)) + 2) + 2) - 1
    fits = 2 * width + len(place(shape.corners()[-1] if shape.dim < 9 else ())) + 14 < 80 and shape.dim < 9
    start_width = max(5, shape.dim * (len(str(shape.order)) + 1) + 1)
    header, template = {
        "json": ("", '{{"moves":{{"step":[{}],"block":[{}]}},"start":{},"start_count":{}}}\n'),
        "csv": ("step,block,start,start_count\n", '"{}","{}","{}",{}\n'),
        "text": (
            "",
            f"{{:{width}}}  {{:{width}}}  {{:{start_width}}}  {{}}\n"
            if fits
            else "step  {}\nblock {}\nstart {}, one of {}\n\n",
        ),
    }[form]
    header = template.format("step", "block", "start", "starts") if form == "text" and fits else header
    known, unknown = ('"{}"', "null") if form == "json" else ("{}", "" if form == "csv" else "?")

    def line(combination: Combination) -> str:
        moves, start, count = combination
        starts = unknown if count is None else known.format(count)
        return template.format(
            gap.join(map(vector, moves.step)), gap.join(map(vector, moves.block)), cell(start), starts
        )

    return header, line


def census_row(census: Census, grouping: str = ",") -> list[str]:
    """The cells of a row of the table."""
    missing = census.note.partition(":")[0] if grouping else ""
    counts = (census.combinations, census.bodies, census.classes)
    return [
        str(census.shape.order),
        str(census.shape.dim),
        *(missing if x is None else format(x, grouping) for x in counts),
    ]


def census_notes(rows: Sequence[Census]) -> Iterator[Paragraph | Code]:
    """Why rows are 0, and how to get those that were skipped."""
    skipped = [row.note.removeprefix("skipped: ") for row in rows if row.note.startswith("skipped")]
    for note in dict.fromkeys(row.note for row in rows if row.note and not row.note.startswith("skipped")):
        yield Paragraph(
            f"{sentence(note)}." if note.startswith(("partial", "out of reach")) else f"0, because {note}.", "aside"
        )
    if skipped:
        yield Paragraph(
            f"Skipped {plural(len(skipped), 'row')} that would take more than a few seconds. To count them:", "aside"
        )
        yield Code(skipped)


def census_document(rows: Sequence[Census]) -> Document:
    """The table with its notes."""
    return [Table(CENSUS_HEADER, list(map(census_row, rows))), *census_notes(rows)]


def census_json(rows: Sequence[Census]) -> Json:
    """The same for programs."""
    return {
        "rows": [
            {"order": row.shape.order, "dim": row.shape.dim}
            | {name: count_json(getattr(row, name)) for name in CENSUS_HEADER[2:]}
            | {"complete": row.complete, "note": row.note or None}
            for row in rows
        ]
    }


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
