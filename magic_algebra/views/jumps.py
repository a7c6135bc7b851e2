"""Recipes, and the verdict on jumps at one order."""

from magic_algebra.core import limits
from magic_algebra.core.facts import Step, written
from magic_algebra.core.kinds import describe
from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import Cell, place, vector_text
from magic_algebra.jumps import facts
from magic_algebra.jumps.checking import JumpCheck
from magic_algebra.jumps.modular import Matrix
from magic_algebra.jumps.recipes import Moves, Recipe
from magic_algebra.jumps.walking import walk
from magic_algebra.jumps.whole_moves import WholeMoves
from magic_algebra.views.documents import (
    Code,
    Document,
    Figures,
    Json,
    Paragraph,
    Table,
    cells_json,
    column_widths,
    count_json,
    place_json,
    steps_json,
)
from magic_algebra.views.fills import fill_document
from magic_algebra.views.wording.jumps import one_of_kind, same_moves_text

__all__ = [
    "cause_blocks",
    "jump_check_document",
    "jump_check_json",
    "matrix_lines",
    "moves_json",
    "moves_table",
    "recipe_blocks",
    "recipe_json",
]

_LISTED_STARTS = 25
_ADDENDS = 15
_STUCK_CELLS = 1_000
_PAGE_WIDTH = 78


def moves_json(moves: Moves | WholeMoves) -> Json:
    """Both notations."""
    return {"step": moves.step, "block": moves.block}


def recipe_json(recipe: Recipe) -> Json:
    """The moves and the start."""
    return {"moves": moves_json(recipe.moves), "start": place_json(recipe.start)}


def moves_table(moves: Moves | WholeMoves) -> Table:
    """Both notations."""
    rows = [("step", moves.text("step")), ("block", moves.text("block"))]
    return Table(("notation", "move, then breakmoves"), rows, words=(0, 1))


def recipe_blocks(recipe: Recipe, first: int = 1) -> Document:
    """Where the first number stands, and the moves in both notations."""
    return [
        Paragraph(f"Its recipe: write {first} in cell {place(recipe.start)}, then jump."),
        moves_table(recipe.moves),
    ]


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


def matrix_lines(name: str, rows: Matrix) -> list[str]:
    """A matrix with its name in front, or nothing if it would not fit a page."""
    texts = [list(map(str, row)) for row in rows]
    widths = column_widths(texts)
    lines = ["[ " + "  ".join(map(str.rjust, row, widths)) + " ]" for row in texts]
    lead = f"{name} = "
    if len(lead + lines[0]) > _PAGE_WIDTH:
        return []
    return [lead + lines[0], *(" " * len(lead) + line for line in lines[1:])]


def _example_of(result: JumpCheck) -> facts.WrongLine | facts.WrongCentre | None:
    return result.cause.example if isinstance(result.cause, facts.NoStartWorks | facts.StartFails) else None


def _addition(recipe: Recipe, line: facts.WrongLine) -> str:
    """The numbers of a line and their sum. A long line is cut short."""
    n = line.shape.order

    def number(distance: int) -> str:
        return str(recipe.value_at(line.cell(distance)))

    addends = list(map(number, range(n))) if n <= _ADDENDS else [*map(number, range(3)), "...", number(n - 1)]
    return f"{' + '.join(addends)} = {line.total}, not {line.shape.magic_constant}"


def _marked(result: JumpCheck) -> list[Cell]:
    shape = result.moves.shape
    match _example_of(result):
        case facts.WrongLine() as line:
            return list(map(line.cell, range(shape.order)))
        case facts.WrongCentre():
            return [(shape.order // 2,) * shape.dim]
    return [result.shown_start]


def _grid(result: JumpCheck) -> Document:
    shape, start = result.moves.shape, result.shown_start
    if body := result.body:
        caption, marked = f"from {place(start)}", _marked(result)
        has_room_for_marks = shape.order * (len(str(shape.size)) + 3) < _PAGE_WIDTH + 2
        if has_room_for_marks or _example_of(result) is None:
            return [Figures([Figure.of(body, caption, marked)])]
        alone = dict.fromkeys(shape.cells(), ".") | {cell: str(body[cell]) for cell in marked}
        return [Figures([Figure(shape, alone, frozenset(marked), f"{caption}, with dots for the other numbers")])]
    if result.fills or shape.size > _STUCK_CELLS:
        return []
    numbers = {cell: str(k) for k, (cell, _) in enumerate(walk(result.moves, start), 1)}
    return [Figures([Figure(shape, numbers, frozenset([list(numbers)[-1]]), "stuck")])]


def cause_blocks(result: JumpCheck, with_grid: bool = True) -> Document:
    """What the walk does, in words and drawn: the line that fails is marked and added up."""
    document: Document = [Paragraph(str(result.cause))]
    if with_grid:
        document += _grid(result)
    if isinstance(line := _example_of(result), facts.WrongLine):
        document.append(Paragraph(_addition(Recipe(result.moves, line.start), line), "no"))
    return document


def _condition(result: JumpCheck) -> Document:
    """The algebra behind the verdict, with the matrix A if it is named."""
    if result.condition is None:
        return []
    words = Paragraph(str(result.condition), "aside")
    if result.moves.digit_rows is None:
        return [words]
    lines = matrix_lines("A", result.moves.digit_rows)
    return [words, Code(lines) if lines else Paragraph("A is too wide to show. --json has it.", "aside")]


def _headline(result: JumpCheck) -> Paragraph:
    what = one_of_kind(describe(result.moves.shape, result.kinds, plural=False))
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
    """The verdict, what the walk does, the starts that work, and the algebra behind it."""
    document: Document = [_headline(result), moves_table(result.moves)]
    if same := same_moves_text(result.moves.typed, result.moves.shape.order):
        document.append(Paragraph(same, "aside"))
    document += cause_blocks(result)
    document += _working_starts(result)
    document += _condition(result)
    if steps:
        document += fill_document(result.moves, result.shown_start)
    return document


def _line_json(line: facts.WrongLine) -> Json:
    return {
        "start": place_json(line.start),
        "first": place_json(line.first),
        "direction": line.direction,
        "sum": str(line.total),
    }


def jump_check_json(result: JumpCheck, steps: bool = False) -> Json:
    """The same for programs."""
    example = _example_of(result)
    found: Json = {
        "order": result.moves.shape.order,
        "dim": result.moves.shape.dim,
        "fills": result.fills,
        "valid": result.valid,
        "moves": moves_json(result.moves),
        "reason": result.reason,
        "start_count": count_json(result.start_count),
        "starts": None if result.starts is None else list(map(place_json, result.starts)),
        "inverse": result.moves.digit_rows,
        "wrong_line": _line_json(example) if isinstance(example, facts.WrongLine) else None,
    }
    if result.start is not None:
        found |= {"start": place_json(result.start), "magic": result.magic, "cells": cells_json(result.body)}
    if steps:
        found["steps"] = steps_json(_walked(result))
    return found
