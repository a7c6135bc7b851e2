"""The solution of a puzzle."""

from collections.abc import Iterable
from dataclasses import replace

from magic_algebra.core.forms import SUM
from magic_algebra.core.limits import about
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Cell
from magic_algebra.core.values import Decimals, Value, listing, pretty, show
from magic_algebra.formats.grids import Grid
from magic_algebra.puzzles.statement import Asked, Solution
from magic_algebra.views.documents import (
    Document,
    Figures,
    Json,
    Paragraph,
    Steps,
    cells_json,
    count_json,
    evidence_line,
    place_json,
    steps_json,
)

__all__ = ["grid_figure", "solution_document", "solution_json"]

_SYMBOLIC_CELLS = 64
_LISTED_VALUES = 30
_SPELLED_COUNT = 10**30
_TRUTHS: dict[tuple[Value, ...], str] = {
    (True,): "is true",
    (False,): "is false",
    (False, True): "is true of some solutions, and false of others",
}


def grid_figure(grid: Grid, caption: str = "", marked: Iterable[Cell] = ()) -> Figure:
    """A grid as it was posed."""
    texts = {cell: pretty(x, grid.decimals) for cell, x in grid.givens.items()} | dict.fromkeys(grid.asked, "?")
    return Figure(grid.shape, texts, frozenset(marked), caption)


def _amount(count: int) -> str:
    return f"{count:,}" if count < _SPELLED_COUNT else about(count)


def _headline(solution: Solution) -> Paragraph:
    match solution.status:
        case "unique":
            return Paragraph("There is exactly one solution.", "yes")
        case "several" if solution.count is None:
            return Paragraph("There is more than one solution.", "yes")
        case "several":
            return Paragraph(f"There are {_amount(solution.count or 0)} solutions.", "yes")
        case "family":
            noun = "values" if solution.free > 1 else "value"
            return Paragraph(f"There is a family of solutions, with {solution.free} free {noun}.", "yes")
        case "none":
            return Paragraph("There is no solution.", "no")
        case "undecided":
            if solution.solvable:
                found = "Here is a solution." if solution.solutions else "There is a solution."
                return Paragraph(f"{found} It is not known whether there are others.", "yes")
            return Paragraph("Undecided.", "open")


def _answer(asked: Asked, decimals: Decimals) -> Paragraph:
    if not asked.is_settled:
        return Paragraph(f"It is not known whether {asked.what} is fixed.", "open")
    if asked.values is None:
        return Paragraph(f"{asked.what} is not fixed.", "open")
    if all(isinstance(x, bool) for x in asked.values):
        return Paragraph(f"{asked.what} {_TRUTHS[asked.values]}.", "yes" if all(asked.values) else "open")
    texts = [pretty(x, decimals) for x in asked.values]
    if len(texts) > _LISTED_VALUES:
        some = listing([*texts[:10], "...", texts[-1]], decimals=decimals)
        return Paragraph(f"{asked.what} can take {len(texts):,} values: {some}. --json lists them all.", "yes")
    return Paragraph(f"{asked.what} = {listing(texts, 'or', decimals)}", "yes")


def _bodies(solution: Solution) -> Document:
    grid, decimals = solution.grid, solution.grid.decimals
    if solution.example is None:
        return [Figures([Figure.of(body, marked=grid.asked, decimals=decimals) for body in solution.solutions])]
    easiest = Figure.of(
        solution.example, "one of them" if solution.conditions else "the easiest one", grid.asked, decimals
    )
    if grid.shape.size > _SYMBOLIC_CELLS:
        return [Figures([easiest]), Paragraph("--json has the general solution.", "aside")]
    caption = "all of them, up to signs" if solution.product else "all of them"
    if solution.conditions:
        caption = "their form"
    return [Figures([*(Figure.of(body, caption, grid.asked, decimals) for body in solution.solutions), easiest])]


def _clashing_clues(solution: Solution) -> Figures:
    grid = solution.grid
    clues = {cell: x for cell, x in grid.givens.items() if cell in solution.clash}
    if not clues:
        return Figures([])
    alone = replace(Grid.of(grid.shape, clues), decimals=grid.decimals)
    return Figures([grid_figure(alone, "these clues alone", clues)])


def _closing(solution: Solution) -> Paragraph:
    """The letters and the line sum, and how to see more."""
    decimals = solution.grid.decimals
    clauses = [f"{name} = {pretty(x, decimals)}" for name, x in solution.letters.items() if name != SUM]
    if solution.line_sum is not None:
        verb = "multiplies" if solution.product else "adds up"
        modulus = f" mod {solution.modulus}" if solution.modulus else ""
        clauses.append(f"each line {verb} to {pretty(solution.line_sum, decimals)}{modulus}")
    sentences = [f"Here {listing(clauses, decimals=decimals)}."] if clauses else []
    if solution.status == "several" and len(solution.solutions) == 1:
        sentences.append("--all shows the other solutions.")
    return Paragraph(" ".join(sentences))


def solution_document(solution: Solution) -> Document:
    """The verdict and the answers first, then the steps and the bodies."""
    grid, decimals = solution.grid, solution.grid.decimals
    document: Document = [Paragraph(" ".join([f"Read a {grid.shape}.", *grid.notes]), "aside")]
    if solution.is_hint:
        return [*document, Paragraph("Hint: " + (solution.steps[0].text if solution.steps else solution.reason))]
    document += [_headline(solution), Paragraph(solution.reason)]
    if solution.status == "family" and solution.conditions:
        document.append(Paragraph(f"The free values must be such that {listing(map(pretty, solution.conditions))}."))
    if solution.partial_count is not None:
        document.append(Paragraph(f"The count is partial: at least {solution.partial_count:,}.", "open"))
    if solution.solvable:
        document += [_answer(asked, decimals) for asked in solution.asked]
    if solution.clash:
        document.append(_clashing_clues(solution))
    document += [Steps(solution.steps), *_bodies(solution), _closing(solution)]
    if solution.evidence in ("solver", "exhaustive"):
        document.append(evidence_line(solution.evidence))
    return document


def _asked_json(asked: Asked, decimals: Decimals) -> Json:
    values = None if asked.values is None else [x if isinstance(x, bool) else show(x, decimals) for x in asked.values]
    return {"what": asked.what, "values": values, "settled": asked.is_settled}


def solution_json(solution: Solution) -> Json:
    """The same for programs."""
    decimals = solution.grid.decimals
    return {
        "status": solution.status,
        "solvable": solution.solvable,
        "order": solution.grid.shape.order,
        "dim": solution.grid.shape.dim,
        "solutions": [cells_json(body, bool(decimals)) for body in solution.solutions],
        "free": solution.free,
        "parameters": solution.parameters,
        "conditions": solution.conditions,
        "modulus": solution.modulus,
        "example": cells_json(solution.example, bool(decimals)),
        "sum": None if solution.line_sum is None else show(solution.line_sum, decimals),
        "letters": {name: show(x, decimals) for name, x in solution.letters.items()},
        "asked": [_asked_json(asked, decimals) for asked in solution.asked],
        "count": count_json(solution.count),
        "partial_count": count_json(solution.partial_count),
        "steps": steps_json(solution.steps),
        "reason": solution.reason or None,
        "clash": [place_json(v) if isinstance(v, tuple) else v for v in solution.clash],
        "evidence": solution.evidence,
        "notes": solution.grid.notes,
    }
