"""A body in the basis of a space: its coefficients, and the subtractions that find them."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from magic_algebra.core.facts import Step, written
from magic_algebra.core.reasons import Figure
from magic_algebra.core.values import Decimals, Value, listing, show
from magic_algebra.formats.grids import Grid
from magic_algebra.formats.reading import read_body
from magic_algebra.linear.spaces import Space
from magic_algebra.linear.subtractions import Subtraction, residues_of
from magic_algebra.puzzles.statement import letters_in
from magic_algebra.views.documents import Document, Figures, Json, Paragraph, Steps, cells_json, place_json, steps_json
from magic_algebra.views.spaces import space_document, space_json
from magic_algebra.views.wording.phrases import letter_values, mod_clause
from magic_algebra.views.wording.subtractions import reading_text, subtraction_figures, subtraction_text

__all__ = ["Expansion", "expansion_document", "expansion_json"]

_TOLD_CELLS = 150  # in all that is left, step after step, for every subtraction to be told unasked
_FULLY_TOLD_CELLS = 200_000  # the same, with --full
_DRAWN_CELLS = 150  # in one body
_FIRST_FEW = 3


class Expansion(NamedTuple):
    """A body, as it was read, with its coefficients in the basis of a space."""

    space: Space
    grid: Grid
    coefficients: Sequence[Value]


def _count_subtractions(space: Space) -> int:
    return space.dimension if space.offset is None else space.dimension + 1


def _told(expansion: Expansion, full: bool) -> list[Subtraction]:
    """All subtractions, or the first few where all would fill pages."""
    space, grid, _ = expansion
    count = _count_subtractions(space)
    if count * space.shape.size > (_FULLY_TOLD_CELLS if full else _TOLD_CELLS) and count > _FIRST_FEW + 1:
        count = _FIRST_FEW
    return list(islice(space.subtractions(grid), count))


def _step(subtraction: Subtraction, decimals: Decimals, is_drawn: bool) -> Step:
    part = subtraction.part
    reading = "" if part.parameter is None else f"{reading_text(part, decimals)} "
    if part.coefficient == 0:
        return written(f"{reading}There is nothing to subtract.", "subtraction", cell=part.cell)
    figures = subtraction_figures(subtraction, decimals) if is_drawn else ()
    return written(reading + subtraction_text(part, decimals), "subtraction", figures, part.cell)


def _steps(expansion: Expansion, told: Sequence[Subtraction], is_drawn: bool) -> list[Step]:
    space, grid, _ = expansion
    steps = [_step(subtraction, grid.decimals, is_drawn) for subtraction in told]
    count = _count_subtractions(space)
    if untold := count - len(told):
        pointer = " --full shows each step." if count * space.shape.size <= _FULLY_TOLD_CELLS else ""
        steps.append(written(f"Go on in the same way with the other {untold:,} parameters.{pointer}", "subtraction"))
    return steps


def _subtractions_document(expansion: Expansion, full: bool) -> Document:
    space, grid, _ = expansion
    if not space.parameters:
        return []
    noun, is_drawn = space.shape.noun, full or space.shape.size <= _DRAWN_CELLS
    modulus = space.domain.modulus
    mod = mod_clause(modulus)
    start = Figure.of(residues_of(read_body(grid), modulus), f"your {noun}{mod}", decimals=grid.decimals)
    return [
        Paragraph(f"Now take your {noun} apart{mod}. Each step goes on from what is left."),
        *([Figures([start])] if is_drawn else []),
        Steps(_steps(expansion, _told(expansion, full), is_drawn)),
        Paragraph(f"The zero {noun} is left. So your {noun} is the sum{mod} of what was subtracted."),
    ]


def _namesakes(expansion: Expansion) -> Document:
    """A warning where the user's letters are also the names of parameters, and mean something else."""
    space, grid, coefficients = expansion
    letters = letters_in(grid.givens.values())
    pairs = zip(space.parameters, coefficients, strict=True)
    if not (shared := [name for name, x in pairs if name in letters and show(x) != name]):
        return []
    return [
        Paragraph(
            f"Your letters include {listing(shared)}. In these equations, each left side is a parameter of the general "
            "form, and each right side is in your letters."
        )
    ]


def expansion_document(expansion: Expansion, full: bool = False) -> Document:
    """How the body was read, the space, the subtractions, and the value of each parameter."""
    space, grid, coefficients = expansion
    values = letter_values(zip(space.parameters, coefficients, strict=True), grid.decimals)
    answer = Paragraph(f"Your {space.shape.noun} {f'has {values}' if values else 'is that one'}.", "yes")
    subtractions = _subtractions_document(expansion, full)
    return [*map(Paragraph, grid.notes), *space_document(space, full), *subtractions, answer, *_namesakes(expansion)]


def _subtraction_json(subtraction: Subtraction, decimals: Decimals) -> Json:
    return {
        "parameter": subtraction.part.parameter,
        "coefficient": show(subtraction.part.coefficient, decimals),
        "cell": place_json(subtraction.part.cell),
        "left": cells_json(subtraction.left, decimals),
    }


def expansion_json(expansion: Expansion, full: bool = True) -> Json:
    """The same for programs. ``subtractions`` holds those that the ``steps`` tell."""
    space, grid, coefficients = expansion
    keys, told = space_json(space, full), _told(expansion, full)
    return keys | {
        "coefficients": [show(x, grid.decimals) for x in coefficients],
        "steps": steps_json(_steps(expansion, told, is_drawn=False)),
        "subtractions": [_subtraction_json(subtraction, grid.decimals) for subtraction in told],
    }
