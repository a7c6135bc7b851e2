"""The solution of a puzzle."""

from collections.abc import Iterable
from dataclasses import replace

from magic_algebra.core.bodies import Body
from magic_algebra.core.forms import SUM
from magic_algebra.core.limits import about
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Cell
from magic_algebra.core.values import COMMA, Decimals, Value, listing, plural, pretty, show
from magic_algebra.formats.grids import Grid
from magic_algebra.puzzles.statement import Asked, Solution, letters_in
from magic_algebra.puzzles.steps import Assignment, LineTotal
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
from magic_algebra.views.wording.phrases import letter_values, mod_clause
from magic_algebra.views.wording.puzzles.form import form_legend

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


def _amount(count: int, decimals: Decimals) -> str:
    """A count. Beside decimal commas, it has none between its thousands."""
    if count >= _SPELLED_COUNT:
        return about(count)
    return str(count) if decimals == COMMA else f"{count:,}"


def _shows_both(solution: Solution) -> bool:
    """With no blank to fill, the tied letters are the unknowns: the grid is shown as typed, and solved."""
    return bool(solution.relations) and None not in solution.grid.values


def _in_terms_of(solution: Solution) -> str:
    """The user's letters in the solution that is shown, as the end of a clause."""
    letters = set(solution.free_letters)
    if not _shows_both(solution):
        letters |= letters_in(solution.typed.values()) - {asked.what.strip() for asked in solution.asked}
    return f" in terms of {listing(sorted(letters))}" if letters else ""


def _headline(solution: Solution) -> Paragraph:
    terms = _in_terms_of(solution)
    match solution.status:
        case "unique":
            return Paragraph(f"The solution is{terms}." if terms else "There is exactly one solution.", "yes")
        case "several":
            if solution.count is None:
                return Paragraph(f"There is more than one solution{terms}.", "yes")
            return Paragraph(f"There are {_amount(solution.count, solution.grid.decimals)} solutions{terms}.", "yes")
        case "family":
            values = plural(solution.free, "more free value" if terms else "free value")
            return Paragraph(f"There is a family of solutions{terms}, with {values}.", "yes")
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
        return Paragraph(
            f"{asked.what} can take {_amount(len(texts), decimals)} values: {some}. --json lists them all.", "yes"
        )
    return Paragraph(f"{asked.what} = {listing(texts, 'or', decimals)}", "yes")


def _filters(solution: Solution) -> list[str]:
    return [condition for condition in solution.conditions if condition not in solution.relations]


def _relations(solution: Solution) -> Paragraph:
    """The conditions on the user's letters."""
    decimals, relations = solution.grid.decimals, solution.relations
    if not relations:
        return Paragraph("")
    texts = listing((pretty(relation, decimals) for relation in relations), decimals=decimals)
    return Paragraph(f"{'Conditions' if len(relations) > 1 else 'Condition'}: the lines agree only if {texts}.")


def _bodies(solution: Solution) -> Document:
    grid = solution.grid

    def figure(body: Body, caption: str = "") -> Figure:
        return Figure.of(solution.as_typed(body), caption, grid.asked, grid.decimals)

    if _shows_both(solution):
        solved = (
            Figure.of(body, _in_terms_of(solution).strip(), decimals=grid.decimals) for body in solution.solutions
        )
        return [Figures([grid_figure(grid, "as typed"), *solved])]
    if solution.example is None:
        return [Figures(list(map(figure, solution.solutions)))]
    easiest = figure(solution.example, "one of them" if _filters(solution) else "the easiest one")
    if grid.shape.size > _SYMBOLIC_CELLS:
        return [Figures([easiest]), Paragraph("--json has the general solution.", "aside")]
    caption = "all of them, up to signs" if solution.product else "all of them"
    if _filters(solution):
        caption = "their form"
    return [Figures([*(figure(body, caption) for body in solution.solutions), easiest])]


def _legend(solution: Solution) -> Paragraph:
    """What the letters of the form (13) mean, where they are parameters or are asked for, and the easiest values."""
    names = solution.form_names
    if names is None:
        return Paragraph("")
    asked = {x.what.strip() for x in solution.asked if solution.solvable}
    spoken_of = set(solution.parameters) | (asked & {names.left, names.right})
    if spoken_of.isdisjoint(names):
        return Paragraph("")
    sentences = [] if solution.method == "form" else [form_legend(names, spoken_of, solution.product)]
    is_family = not set(names).isdisjoint(solution.parameters)
    if is_family and solution.example is not None and not solution.product and not _filters(solution):
        values = names.values_in(solution.example)
        chosen = (Assignment(name, values[name]) for name in solution.parameters)
        sentences.append(f"The easiest one has {letter_values(chosen, solution.grid.decimals)}.")
    return Paragraph(" ".join(sentences))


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
    values = {name: x for name, x in solution.letters.items() if name != SUM and name not in solution.tied}
    if solution.method == "form" and solution.status != "family" and len(solution.solutions) == 1:
        values = (solution.form or {}) | values
    clauses = [f"{name} = {pretty(x, decimals)}" for name, x in values.items() if pretty(x) != name]
    if solution.line_sum is not None:
        verb = "multiplies" if solution.product else "adds up"
        clauses.append(f"each line {verb} to {pretty(solution.line_sum, decimals)}{mod_clause(solution.modulus)}")
    sentences = [f"Here {listing(clauses, decimals=decimals)}."] if clauses else []
    if solution.status == "several" and len(solution.solutions) == 1:
        sentences.append("--all shows the other solutions.")
    return Paragraph(" ".join(sentences))


def _hint(solution: Solution) -> Document:
    if not solution.steps:
        return [Paragraph(f"Hint: {solution.reason}")]
    (step,) = solution.steps
    return [Paragraph(f"Hint: {step.text}"), Figures(step.figures)]


def _about_zeros(solution: Solution) -> Paragraph:
    """Some people write 0 for a blank, and then the lines do not agree."""
    values = solution.grid.values
    may_be_blanks = solution.status == "none" and None not in values and values.count(0) > 1
    return Paragraph("If 0 stands for a blank, add --blank 0." if may_be_blanks else "", "aside")


def solution_document(solution: Solution) -> Document:
    """The verdict and the answers first, then the steps and the bodies."""
    grid, decimals = solution.grid, solution.grid.decimals
    document: Document = [Paragraph(" ".join([f"Read a {grid.shape}.", *grid.notes]), "aside")]
    if solution.is_hint:
        return [*document, *_hint(solution)]
    if solution.steps and all(isinstance(step.fact, LineTotal) for step in solution.steps):
        slip = Paragraph(" ".join(step.text for step in solution.steps))  # two sums that differ need no more
        return [*document, _headline(solution), slip, _about_zeros(solution)]
    document += [_headline(solution), Paragraph(solution.reason)]
    if solution.status == "family" and (filters := _filters(solution)):
        texts = listing((pretty(condition, decimals) for condition in filters), decimals=decimals)
        document.append(Paragraph(f"The free values must be such that {texts}."))
    if solution.partial_count is not None:
        document.append(
            Paragraph(f"The count is partial: at least {_amount(solution.partial_count, decimals)}.", "open")
        )
    if solution.solvable:
        document += [_answer(asked, decimals) for asked in solution.asked]
    if solution.clash:
        document.append(_clashing_clues(solution))
    working = [Steps(solution.steps), *_bodies(solution)]
    document += [*working, _relations(solution)] if _shows_both(solution) else [_relations(solution), *working]
    document += [_closing(solution), _legend(solution)]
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
        "solutions": [cells_json(body, decimals) for body in solution.solutions],
        "free": solution.free,
        "parameters": solution.parameters,
        "conditions": solution.conditions,
        "modulus": solution.modulus,
        "example": cells_json(solution.example, decimals),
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
        "method": solution.method,
        "form": solution.form and {name: show(x, decimals) for name, x in solution.form.items()},
        "free_letters": solution.free_letters,
        "relations": solution.relations,
        "as_typed": [cells_json(solution.as_typed(body), decimals) for body in solution.solutions if solution.typed],
    }
